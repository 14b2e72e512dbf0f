//! `robotsmith crawlers`

use crate::Finding;
use crate::arguments::Common;
use crate::input::Robots;
use crate::output::{Cell, Table};
use anyhow::Result;
use robotsmith_analysis::{Access, Prover, every_crawler, grid_of};
use robotsmith_matcher::{Crawler, Obedience, verdict_name};
use robotsmith_messages::{GridVerdict, grid_rows, phrase, t};

pub fn run(common: &Common, robots: &str, urls: &[String]) -> Result<Finding> {
    let robots = Robots::load(robots, common)?;
    let paths = super::paths_on_site(robots.site.as_ref(), urls)?;
    let crawlers = match common.agent {
        Some(_) => vec![common.crawler()],
        None => every_crawler(&[&robots.document]).into_iter().map(|crawler| common.reading_as(crawler)).collect(),
    };
    let rows = grid_rows(&robots.document, grid_of(&Prover::new(), &robots.document, crawlers, &paths));

    let mut table = Table::new(
        common.format,
        &["agent", "purpose", "access", "group", "allowed_example", "blocked_example", "verdicts"],
    )?;
    let mut heading = None;
    for row in &rows {
        let crawler = Crawler::named(&row.token);
        if heading.replace(crawler.purpose) != Some(crawler.purpose) {
            table.line(phrase::purpose(crawler.purpose))?;
        }
        let verdicts: Vec<String> =
            row.verdicts.iter().map(|verdict| verdict_name(verdict.allowed).to_owned()).collect();
        let [allowed, blocked] = match &row.access {
            Access::Partly { allowed, blocked } => [Some(&**allowed), Some(&**blocked)],
            _ => [None, None],
        };
        table.row(&[
            (&*row.token).into(),
            crawler.purpose.name().into(),
            row.access.name().into(),
            (&*row.group).into(),
            Cell::Text(allowed),
            Cell::Text(blocked),
            Cell::List(&verdicts),
        ])?;
        let name = format!(
            "{}{}",
            phrase::crawler(&row.token),
            if crawler.obedience == Obedience::Unsure { " †" } else { "" }
        );
        let cell = |verdict: &GridVerdict| {
            format!(
                "{:10}",
                format!("{}{}", verdict_name(verdict.allowed), if verdict.doubt.is_some() { "?" } else { "" })
            )
        };
        table.line(format!(
            "  {name:28}{:13}{}{}",
            phrase::access(&row.access),
            row.verdicts.iter().map(cell).collect::<String>(),
            row.group
        ))?;
    }
    table.line(format!("† {}", t::caveat_unsure()))?;
    table.finish(false)
}
