//! Removes every rule that does nothing for any crawler, and would do nothing once the file's mistakes are settled.

use super::comments::Comments;
use super::{Note, Proposal, rewritten};
use crate::compare::is_safe;
use crate::effect::{candidates, drop_together, has_effect};
use crate::findings::faulty_lines;
use crate::prover::{Answer, Prover};
use crate::reader::{Reader, Readings, every_crawler, readers};
use crate::rule_lists::RuleLists;
use crate::text::short_list;
use robotsmith_matcher::edit::Outline;
use robotsmith_matcher::{Basis, Crawler, Document};
use std::collections::{BTreeMap, BTreeSet};

/// Everyone who reads the file as it is served, and as it would be without Cloudflare's block.
fn all_readers(prover: &Prover, document: &Document) -> Answer<Vec<Reader>> {
    let mut all = readers(prover, &RuleLists::new(document), every_crawler(&[document]))?;
    if let Some(own) = document.without_managed() {
        all.extend(readers(prover, &RuleLists::new(&own), every_crawler(&[document]))?);
    }
    Ok(all)
}

/// Whether the comment above a rule would mislead without that rule.
fn is_held_by_comment(document: &Document, comments: &Comments, removed: &BTreeSet<usize>) -> bool {
    if comments.rules.iter().all(|rule| removed.contains(rule)) {
        // Of several lines, the first may head more than this section.
        comments.written.len() > 1
    } else {
        !comments.written.is_empty() && !comments.is_heading(document)
    }
}

/// A comment goes when every rule below it does.
fn without(document: &Document, removed: &BTreeSet<usize>) -> Document {
    rewritten(document, |rewrite, outline| {
        for &rule in removed {
            let comments = Comments::above(document, outline, rule);
            let is_whole_section = comments.rules.iter().all(|rule| removed.contains(rule));
            for line in if is_whole_section { comments.written.start } else { comments.annotation.start }..=rule {
                rewrite.remove(line);
            }
        }
    })
}

struct Pass {
    removed: BTreeSet<usize>,
    /// Why other rules stay.
    notes: Vec<Note>,
}

fn one_pass(prover: &Prover, document: &Document) -> Answer<Pass> {
    let (readers, outline) = (all_readers(prover, document)?, Outline::of(document));
    let faults = faulty_lines(&prover.renewed(), document);
    let faulty: BTreeSet<usize> = faults.keys().copied().collect();
    let mut by_line: BTreeMap<usize, Vec<&Reader>> = BTreeMap::new();
    for reader in &readers {
        for line in candidates(document, &reader.rules).into_iter().filter(|&line| outline.is_editable(line)) {
            by_line.entry(line).or_default().push(reader);
        }
    }
    let needs = |reader: &Reader, line, gone: &BTreeSet<usize>| {
        has_effect(prover, &reader.rules, line, &|other| gone.contains(&other)) != Ok(false)
    };
    let is_idle = |line: usize, gone: &BTreeSet<usize>| !by_line[&line].iter().any(|reader| needs(reader, line, gone));

    let mut idle: Vec<usize> = by_line.keys().copied().filter(|&line| is_idle(line, &BTreeSet::new())).collect();
    let mut notes = Vec::new();
    let mut at_fault = BTreeSet::new();
    idle.retain(|&line| {
        let waits = faulty.contains(&line) || !is_idle(line, &faulty);
        if waits {
            let in_group = |(other, _): &(&usize, &usize)| outline.position_of(**other) == outline.position_of(line);
            at_fault.extend(faults.get(&line).or(faults.iter().find(in_group).map(|(_, cause)| cause)).copied());
        }
        !waits
    });
    notes.extend(at_fault.into_iter().map(|line| Note::TidyWaits { line }));

    // A rule may not lean on a faulty line, so each is also tried with all of those gone.
    let gone_with_faulty = std::cell::RefCell::new(faulty.clone());
    let mut removed = drop_together(idle, |line, gone| {
        let can_go = is_idle(line, gone) && (faulty.is_empty() || is_idle(line, &gone_with_faulty.borrow()));
        can_go && gone_with_faulty.borrow_mut().insert(line)
    });
    let is_held = |line: &&usize| is_held_by_comment(document, &Comments::above(document, &outline, **line), &removed);
    let held: Vec<usize> = removed.iter().filter(is_held).copied().collect();
    let text_of = |line| document.line(line).text().trim().to_owned();
    for (&line, readers) in by_line.iter().filter(|(line, _)| !removed.contains(*line)) {
        let needing: Vec<_> = readers.iter().filter(|reader| needs(reader, line, &removed)).collect();
        if (1..readers.len()).contains(&needing.len()) {
            let crawlers = short_list(needing.iter().flat_map(|reader| reader.tokens()));
            notes.push(Note::TidyKept { rule: text_of(line), crawlers });
        }
    }
    // Keeping one rule can give work to another, such as its exception, so the rest is worked out again.
    if !held.is_empty() {
        let rest = removed.iter().copied().filter(|line| held.binary_search(line).is_err()).collect();
        removed = drop_together(rest, is_idle);
        notes.extend(held.into_iter().map(|line| Note::TidyCommented { rule: text_of(line) }));
    }
    prover.spend(1).map(|()| Pass { removed, notes })
}

fn comments_in(document: &Document) -> BTreeSet<String> {
    document.lines().filter_map(|line| line.comment().map(String::from)).collect()
}

pub(super) fn propose(prover: &Prover, original: &Document) -> Proposal {
    let (mut document, mut count) = (original.clone(), 0);
    // Removing rules can leave an `Allow: /` or a neighbour with nothing more to do.
    let kept = loop {
        let Ok(pass) = one_pass(&prover.renewed(), &document) else {
            return Proposal::failure(original, Note::TidyUnproven);
        };
        if pass.removed.is_empty() {
            break pass.notes;
        }
        count += pass.removed.len();
        document = without(&document, &pass.removed);
        if !is_safe(&prover.renewed(), original, &document) {
            let is_oversize = Readings::new(original).select(&Crawler::named("YandexBot")).basis == Basis::Oversize;
            return Proposal::failure(original, if is_oversize { Note::TidyOversize } else { Note::TidyUnproven });
        }
    };
    let mut notes = Vec::new();
    if count > 0 {
        notes.push(Note::Tidied { count });
    } else if kept.iter().all(|note| matches!(note, Note::TidyKept { .. })) {
        notes.push(Note::TidyAlready);
    }
    notes.extend(kept);
    let (before, after) = (comments_in(original), comments_in(&document));
    notes.extend(before.difference(&after).map(|comment| Note::TidyComment { comment: comment.clone() }));
    Proposal::new(document, notes)
}
