//! `robotsmith diff`

use crate::Finding;
use crate::arguments::{Common, Lists};
use crate::input::{Robots, for_each_url};
use crate::output::{Cell, Table, notice};
use anyhow::{Result, ensure};
use robotsmith_analysis::{Area, Comparison, Prover, compare};
use robotsmith_matcher::{Url, verdict_name};
use robotsmith_messages::{phrase, t};

/// One of the user's URLs that changes verdict.
struct Flipped {
    url: String,
    agent: String,
    weight: Option<f32>,
    area: Area,
}

fn flipped(common: &Common, old: &Robots, new: &Robots, lists: &Lists) -> Result<Vec<Flipped>> {
    let (mut flipped, mut set_aside) = (Vec::new(), 0);
    for_each_url(common, [old, new], &[], lists, |[old, new], record| {
        let url = Url::prepare(record.url);
        match old.verdict(&url, record.source).zip(new.verdict(&url, record.source)) {
            Some((was, now)) if was.allowed != now.allowed => {
                let area = Area {
                    now_allowed: now.allowed,
                    old_line: was.line,
                    new_line: now.line,
                    example: url.path.as_str().to_owned(),
                };
                flipped.push(Flipped {
                    url: record.url.to_owned(),
                    agent: new.crawler(record.source).token.to_string(),
                    weight: record.weight,
                    area,
                });
            }
            Some(_) => {}
            None => set_aside += 1,
        }
        Ok(())
    })?;
    (set_aside > 0).then(|| notice(format!("{set_aside} on other sites were not tested")));
    flipped.sort_by(|a, b| b.weight.unwrap_or(0.0).total_cmp(&a.weight.unwrap_or(0.0)));
    let mut seen = std::collections::HashSet::new();
    flipped.retain(|one| seen.insert((one.area.example.clone(), one.agent.clone())));
    Ok(flipped)
}

fn row(table: &mut Table, agent: &str, area: &Area, url: Option<&str>, weight: Option<f32>) -> std::io::Result<()> {
    let [old, new] = [!area.now_allowed, area.now_allowed].map(|allowed| verdict_name(allowed).into());
    let [old_line, new_line] = [area.old_line, area.new_line].map(Cell::Number);
    table.row(&[
        agent.into(),
        (&*area.example).into(),
        old,
        new,
        old_line,
        new_line,
        Cell::Text(url),
        Cell::Amount(weight),
    ])
}

fn describe(table: &mut Table, comparison: &Comparison, old: &Robots, new: &Robots) -> std::io::Result<()> {
    if comparison.same_verdicts() {
        table.line(t::identical())?;
    }
    for change in &comparison.changes {
        table.line(format!("{}:", phrase::crawlers(&change.crawlers)))?;
        for area in &change.areas {
            table.line(format!("  {}: {}", phrase::direction(area.now_allowed), area.example))?;
            table.line(format!("    {}", phrase::area_lines(area, &old.document, &new.document)))?;
        }
        change.more.then(|| notice(t::more_areas()));
    }
    comparison.other_lines.iter().try_for_each(|change| table.line(phrase::line_change(change)))
}

pub fn run(common: &Common, old: &str, new: &str, lists: &Lists) -> Result<Finding> {
    let (old, new) = (Robots::load(old, common)?, Robots::load(new, common)?);
    let comparison = compare(&Prover::new(), &old.document, &new.document, common.only_crawler().as_ref());
    let mut table =
        Table::new(common.format, &["agent", "example", "old", "new", "old_line", "new_line", "url", "weight"])?;
    describe(&mut table, &comparison, &old, &new)?;
    let mut differ = !comparison.changes.is_empty();
    if lists.files.is_empty() {
        for change in &comparison.changes {
            change.crawlers.iter().try_for_each(|agent| {
                change.areas.iter().try_for_each(|area| row(&mut table, agent, area, None, None))
            })?;
        }
    } else {
        let flipped = flipped(common, &old, &new, lists)?;
        differ |= !flipped.is_empty();
        table.line(t::flips_summary(&flipped.len()))?;
        if differ && !table.is_text() {
            notice(format!(
                "The files differ. {} Without --urls, every changed area is listed.",
                t::flips_summary(&flipped.len())
            ));
        }
        for Flipped { url, agent, weight, area } in &flipped {
            let weight_text = weight.map(|weight| format!("  {weight}")).unwrap_or_default();
            table.line(format!(
                "  {}: {url}{weight_text}  {}",
                phrase::direction(area.now_allowed),
                phrase::deciding_line(area.new_line)
            ))?;
            row(&mut table, agent, area, Some(url), *weight)?;
        }
    }
    let finding = table.finish(differ)?;
    if !comparison.undecided.is_empty() {
        let undecided = t::undecided_for(&phrase::crawlers(&comparison.undecided));
        ensure!(differ, undecided);
        notice(undecided);
    }
    Ok(finding)
}
