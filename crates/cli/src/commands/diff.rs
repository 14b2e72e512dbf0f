//! `robotsmith diff`

use crate::Finding;
use crate::arguments::{Common, Lists};
use crate::input::{Robots, for_each_url};
use crate::output::{Cell, Table, notice};
use anyhow::{Result, anyhow, ensure};
use robotsmith_analysis::{Area, Comparison, Prover, compare};
use robotsmith_bulk::{Collection, FlippedUrl, Outcome, Results, Row};
use robotsmith_matcher::{Url, verdict_name};
use robotsmith_messages::{phrase, t};

/// The user's URLs that change verdict, and both files' verdicts for them.
struct Changed {
    urls: Collection,
    verdicts: [Results; 2],
}

fn changed_urls(common: &Common, old: &Robots, new: &Robots, lists: &Lists) -> Result<Changed> {
    let (mut urls, mut set_aside) = (Collection::large(), 0);
    let tested = for_each_url(common, [old, new], &[], lists, |[old, new], record| {
        let url = Url::prepare(record.url);
        match old.verdict(&url, record.source).zip(new.verdict(&url, record.source)) {
            Some((was, now)) if was.allowed != now.allowed => {
                urls.push(record).map_err(|_| anyhow!("the URLs that change verdict are over 4 GiB"))?;
            }
            Some(_) => {}
            None => set_aside += 1,
        }
        Ok(())
    })?;
    if set_aside > 0 {
        notice(format!("{set_aside} on other sites were not tested"));
    }
    Ok(Changed { verdicts: tested.judges.map(|mut judge| urls.judge(&mut judge)), urls })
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
        if change.more {
            notice(t::more_areas());
        }
    }
    for change in &comparison.other_lines {
        table.line(phrase::line_change(change))?;
    }
    Ok(())
}

pub fn run(common: &Common, old: &str, new: &str, lists: &Lists) -> Result<Finding> {
    let (old, mut new) = (Robots::load(old, common)?, Robots::load(new, common)?);
    new.serve_below(old.document.managed_bytes());
    let comparison = compare(&Prover::new(), &old.document, &new.document, common.only_crawler().as_ref());
    let mut table =
        Table::new(common.format, &["agent", "example", "old", "new", "old_line", "new_line", "url", "weight"])?;
    describe(&mut table, &comparison, &old, &new)?;
    let mut differ = !comparison.changes.is_empty();
    if lists.files.is_empty() {
        for change in &comparison.changes {
            for agent in &change.crawlers {
                for area in &change.areas {
                    row(&mut table, agent, area, None, None)?;
                }
            }
        }
    } else {
        let Changed { urls, verdicts: [before, after] } = changed_urls(common, &old, &new, lists)?;
        let flipped = after.flipped(&urls, &before);
        differ |= !flipped.is_empty();
        table.line(t::flips_summary(&flipped.len()))?;
        if differ && !table.is_text() {
            notice(format!(
                "The files differ. {} Without --urls, every changed area is listed.",
                t::flips_summary(&flipped.len())
            ));
        }
        for FlippedUrl { position, weight } in &flipped {
            let Row { url, agent, outcome, line, .. } = &after.row(&urls, *position as usize);
            let area = &Area {
                now_allowed: *outcome == Outcome::Allowed,
                old_line: before.row(&urls, *position as usize).line,
                new_line: *line,
                example: Url::prepare(url).path.as_str().to_owned(),
            };
            let weight_text = weight.map_or_default(|weight| format!("  {weight}"));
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
