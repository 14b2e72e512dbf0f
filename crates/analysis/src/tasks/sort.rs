//! Reorders a group, as little as it takes, so that the first matching line is the one that Google picks.

use super::{Proposal, rewritten};
use crate::audience::{Readings, token_of};
use crate::difference::differences;
use crate::glob::Glob;
use crate::message::Message;
use crate::prover::Prover;
use robotsmith_matcher::edit::Outline;
use robotsmith_matcher::{Basis, Crawler, Dialect, Document, Rule, RuleSet, Selection};
use std::collections::BTreeSet;

/// The lines in file order, except that each comes after every stronger rule of the other kind that it meets.
fn order(rules: &RuleSet) -> Vec<usize> {
    let (mut placed, mut lines) = (BTreeSet::new(), Vec::new());
    for first in rules.rules().iter().filter(|rule| !rule.implied) {
        let mut batch: Vec<&Rule> = placed.insert(first.line()).then_some(first).into_iter().collect();
        let mut next = 0;
        while let Some(&rule) = batch.get(next) {
            let glob = Glob::of(rules.pattern(rule));
            let stronger = rules
                .near(rules.pattern(rule))
                .filter(|other| other.allow != rule.allow && other.rank > rule.rank && !other.implied);
            batch.extend(
                stronger
                    .filter(|other| glob.ends_agree(&Glob::of(rules.pattern(other))) && placed.insert(other.line())),
            );
            next += 1;
        }
        batch.sort_unstable_by_key(|rule| std::cmp::Reverse(rule.rank));
        lines.extend(batch.iter().map(|rule| rule.line()));
    }
    lines
}

pub(super) fn propose(prover: &Prover, document: &Document, line: usize) -> Proposal {
    let outline = Outline::of(document);
    let Some(card) = outline.card_of(line).filter(|_| outline.is_editable(line)) else {
        return Proposal::failure(document, Message::new("note.managed"));
    };
    let alone =
        Selection { basis: Basis::Own, agent_lines: card.agents.clone(), groups: Vec::from_iter([card.body()]) };
    let wanted = order(&Readings::new(document).groups(Dialect::Google).rules(&alone));
    let sorted = rewritten(document, |rewrite, outline| {
        // A line stays if nothing after it in the new order stands above it now; any other moves up to the next that stays.
        let mut anchors = Vec::new();
        for &line in wanted.iter().rev() {
            anchors.push(anchors.last().map_or(line, |&anchor: &usize| anchor.min(line)));
        }
        for (&line, &anchor) in wanted.iter().zip(anchors.iter().rev()).filter(|(line, anchor)| line != anchor) {
            for moved in document.lines_in(outline.with_comment(document, line)) {
                rewrite.remove(moved.number);
                rewrite.insert(outline.with_comment(document, anchor).start, moved.bytes);
            }
        }
    });

    let crawler = Crawler::named(&token_of(document.line(card.agents[0]).value()));
    let readings = Readings::new(&sorted);
    let [google, first_match] =
        [Dialect::Google, Dialect::FirstMatch].map(|dialect| readings.rules_for(&crawler.clone().in_dialect(dialect)));
    let left = differences(prover, &google, &first_match, 5);
    let mut notes: Vec<_> =
        left.areas.iter().map(|area| Message::new("note.sort-remains").with("url", &area.example)).collect();
    notes.extend(left.undecided.then(|| Message::new("note.sort-undecided")));
    notes.extend(left.are_none().then(|| Message::new("note.sort-agrees")));
    Proposal::new(sorted, notes)
}
