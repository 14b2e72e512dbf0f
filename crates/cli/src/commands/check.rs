//! `robotsmith check`

use crate::Finding;
use crate::arguments::Common;
use crate::input::{PinFile, Robots};
use crate::output::{Cell, Table, notice};
use anyhow::Result;
use robotsmith_matcher::{Crawler, verdict_name};
use robotsmith_messages::{phrase, t};
use robotsmith_project::{PinCheck, check_pins};
use std::collections::BTreeSet;

pub fn run(common: &Common, robots: &str, pin_file: &std::path::Path) -> Result<Finding> {
    let mut robots = Robots::load(robots, common)?;
    let PinFile { pins, served_block } = PinFile::load(pin_file)?;
    robots.serve_below(served_block.as_bytes());

    let mut table = Table::new(common.format, &["url", "agent", "expected", "verdict", "line", "uncertain"])?;
    for agent in pins.iter().map(|pin| &pin.agent).collect::<BTreeSet<_>>() {
        if Crawler::known(agent).is_none() {
            notice(format!("{agent}: {}", t::caveat_unknown()));
        }
    }
    let checks = check_pins(&robots.document, &pins, |agent| common.reading_as(Crawler::named(agent)));
    let broken = checks.iter().filter(|check| !check.holds()).count();
    for PinCheck { pin, verdict } in &checks {
        let doubt = verdict.doubt.map(|doubt| phrase::doubt(doubt, &Crawler::named(&pin.agent)));
        let (expected, found) = (verdict_name(pin.allow), verdict_name(verdict.allowed));
        table.row(&[
            (&*pin.path).into(),
            (&*pin.agent).into(),
            expected.into(),
            found.into(),
            Cell::Number(verdict.line),
            Cell::Text(doubt.as_deref()),
        ])?;
        let state = if expected == found { "ok    " } else { "BROKEN" };
        let doubt = doubt.map_or_default(|doubt| format!("  uncertain: {doubt}"));
        table.line(format!(
            "{state} {} for {}: {found}, {}{doubt}",
            pin.path,
            pin.agent,
            phrase::quoted_line(&robots.document, verdict.line)
        ))?;
    }
    table.finish(broken > 0).inspect(|_| notice(format!("{broken} of {} pins broken", pins.len())))
}
