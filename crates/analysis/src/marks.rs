//! What the builder shows on its rows: conflicts and idle rules, in every group.

use crate::conflicts::{Conflict, conflicts};
use crate::effect::Idle;
use crate::prover::Prover;
use crate::reader::named_tokens;
use crate::rule_lists::RuleLists;
use robotsmith_matcher::{Crawler, Document};
use serde::{Deserialize, Serialize};

/// Conflicts listed for one line; the rest are counted.
const MOST_LISTED: usize = 8;

/// What is known about one rule line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// The crawler that this holds for.
    pub agent: String,
    /// Why the rule has no effect, if so.
    pub idle: Option<Idle>,
    /// Its conflicts, the most notable first.
    pub conflicts: Vec<Conflict>,
    /// How many were found. Where a file has tens of thousands, not all are looked for.
    pub conflict_count: usize,
    /// A question about it ran out of budget.
    pub undecided: bool,
}

/// The marks of each line that has any: as `chosen` reads the groups that it obeys, and as their own first crawler reads the others.
pub fn marks(prover: &Prover, document: &Document, chosen: &Crawler) -> Vec<(usize, Marks)> {
    marks_with_all_of(prover, document, chosen, None)
}

/// As [`marks`], with every conflict of one line listed.
pub fn marks_with_all_of(
    prover: &Prover,
    document: &Document,
    chosen: &Crawler,
    line: Option<usize>,
) -> Vec<(usize, Marks)> {
    marks_with_lists(prover, &RuleLists::new(document), chosen, line)
}

pub(crate) fn marks_with_lists(
    prover: &Prover,
    lists: &RuleLists,
    chosen: &Crawler,
    line: Option<usize>,
) -> Vec<(usize, Marks)> {
    let document = lists.document;
    let mut all = Vec::new();
    let mut marked = vec![false; document.line_count() + 1];
    // The `*` group is still what the chosen crawler's engine would make of it.
    let reader = |token: String| {
        if token == "*" { Crawler::unnamed().in_dialect(chosen.dialect) } else { Crawler::named(&token) }
    };
    for crawler in std::iter::once(chosen.clone()).chain(named_tokens(document).map(reader)) {
        let selection = lists.readings.select(&crawler);
        if selection.groups.iter().all(|group| marked[group.end - 1]) {
            continue;
        }
        let Ok(rules) = lists.rules(prover, crawler.dialect, &selection) else { break };
        let idle = lists.idle_lines(prover, crawler.dialect, &selection);
        let conflicts = conflicts(prover, &rules, |_| true);
        let mut by_rule: Vec<(Marks, Vec<&Conflict>)> = Vec::new();
        by_rule.resize_with(rules.rules().len(), Default::default);
        let position = |line| rules.on_line(line)[0].position();
        for (&line, &why) in &idle.reasons {
            by_rule[position(line)].0.idle = Some(why);
        }
        for &line in idle.undecided.iter().chain(&conflicts.undecided) {
            by_rule[position(line)].0.undecided = true;
        }
        for conflict in &conflicts.found {
            by_rule[position(conflict.winner)].1.push(conflict);
            by_rule[position(conflict.loser)].1.push(conflict);
        }
        for (rule, (mut marks, met)) in rules.rules().iter().zip(by_rule) {
            if !marked[rule.line()] && (marks.idle.is_some() || marks.undecided || !met.is_empty()) {
                marks.agent = crawler.token.to_string();
                marks.conflict_count = met.len();
                let listed = if line == Some(rule.line()) { met.len() } else { MOST_LISTED };
                marks.conflicts = most_notable(rule.line(), met, listed);
                all.push((rule.line(), marks));
            }
        }
        for group in selection.groups {
            marked[group].fill(true);
        }
    }
    all
}

fn most_notable(line: usize, mut conflicts: Vec<&Conflict>, count: usize) -> Vec<Conflict> {
    let notability =
        |c: &Conflict| (!c.surprising, c.overlap, c.winner != line, usize::MAX - c.lengths.1, c.winner, c.loser);
    if count < conflicts.len() {
        conflicts.select_nth_unstable_by_key(count, |conflict| notability(conflict));
        conflicts.truncate(count);
    }
    conflicts.sort_unstable_by_key(|conflict| notability(conflict));
    conflicts.into_iter().cloned().collect()
}
