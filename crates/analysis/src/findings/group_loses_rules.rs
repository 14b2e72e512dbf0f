//! A named group replaces the `*` group, so its crawler may fetch what `*` blocks.

use super::{Context, Draft, Severity};
use crate::difference::differences_where;
use crate::tasks::{LineEdit, blanket};
use robotsmith_matcher::{Basis, Crawler, Dialect, Field, Purpose};
use std::collections::BTreeSet;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let star = context.readings.rules_for(&Crawler::unnamed().in_dialect(Dialect::Google));
    // Where `*` closes everything, named groups exist to differ from it.
    if blanket(&star).is_some() {
        return;
    }
    let mut reported = BTreeSet::new();
    for (position, audience) in context.audiences.iter().enumerate() {
        let is_named = |crawler: &&Crawler| crawler.reads_star && !crawler.operator.is_empty() && context.readings.select(crawler).basis == Basis::Own;
        let Some(crawler) = audience.crawlers.iter().find(is_named) else { continue };
        let line = context.readings.select(crawler).agent_lines[0];
        let Some(card) = context.outline.card_of(line).filter(|card| card.agents.iter().all(|&agent| context.document.line(agent).value() != b"*")) else { continue };
        let opened = differences_where(context.prover, &star, &audience.rules, 1_000, &|allowed| allowed);
        context.undecided.set(context.undecided.get() || opened.undecided);
        // What the group opens with an Allow of its own is meant, unless that Allow is just `/`.
        let is_meant = |line: usize| !matches!(context.document.line(line).value(), b"" | b"/" | b"/*");
        let lost: Vec<_> = opened.areas.iter().filter(|area| !area.new_line.is_some_and(is_meant)).collect();
        let lines: BTreeSet<usize> = lost.iter().filter_map(|area| area.old_line).collect();
        if lost.is_empty() || !reported.insert(card.lines.start) {
            continue;
        }
        let blocks_nothing = audience.rules.rules().iter().all(|rule| rule.allow);
        let is_indexer = matches!(crawler.purpose, Purpose::Search | Purpose::AiSearch | Purpose::AiTraining | Purpose::UserTriggered);
        let severity = if blocks_nothing && is_indexer { Severity::Warning } else { Severity::Note };
        let is_copied = |rule: &&robotsmith_matcher::Rule| !rule.implied && (lines.contains(&rule.line()) || (rule.allow && is_meant(rule.line())));
        let copies = star.rules().iter().filter(is_copied).map(|rule| LineEdit::Insert(card.lines.end, context.document.line(rule.line()).bytes.to_vec()));
        let empties = context.document.lines_in(card.body()).filter(|line| line.field() == Field::Disallow && line.value().is_empty());
        let draft = severity.at(line, "group-loses-rules").with("agent", &crawler.token).with("count", lines.len()).among([position]);
        found.push(draft.shown_by(lost[0].example.clone()).editing("fix.copy-rules", copies.chain(empties.map(|line| LineEdit::Remove(line.number)))));
    }
}
