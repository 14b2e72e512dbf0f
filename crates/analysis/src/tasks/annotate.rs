//! Writes above each Allow a comment that names the Disallow it overrides, and keeps the reason that the user adds.

use super::{Proposal, rewritten};
use crate::compare::is_safe;
use crate::conflicts::{Conflict, Overlap};
use crate::marks::marks;
use crate::message::Message;
use crate::prover::Prover;
use robotsmith_matcher::{Crawler, Document, Field};
use std::collections::BTreeMap;

const OPENING: &str = "# Overrides ";
const REASON: &str = " | Why:";

pub(super) fn propose(prover: &Prover, document: &Document) -> Proposal {
    let marks: BTreeMap<_, _> = marks(prover, document, &Crawler::named("Googlebot")).into_iter().collect();
    let mut changed = 0;
    let annotated = rewritten(document, |rewrite, outline| {
        for line in document.lines().filter(|line| line.field().is_rule() && outline.is_editable(line.number)) {
            let mark = marks.get(&line.number);
            if mark.is_some_and(|mark| mark.undecided) {
                continue;
            }
            let won = mark
                .iter()
                .flat_map(|mark| &mark.conflicts)
                .filter(|conflict| conflict.winner == line.number && conflict.allow_wins);
            let closest =
                won.max_by_key(|conflict: &&Conflict| (conflict.overlap != Overlap::Crossing, conflict.lengths.1));
            let subject = closest
                .map(|conflict| format!("{}: {}", Field::Disallow.key(), document.line(conflict.loser).value_text()));

            let mut above = document.lines_in(outline.with_comment(document, line.number).start..line.number);
            let existing =
                above.rfind(|comment| comment.text().starts_with(OPENING) && comment.text().contains(REASON));
            let reason =
                existing.and_then(|comment| Some(comment.text().split_once(REASON)?.1.to_owned())).unwrap_or_default();
            let subject = subject.or_else(|| (!reason.trim().is_empty()).then(|| "nothing".to_owned()));
            match (existing, subject.map(|subject| format!("{OPENING}{subject}{REASON}{reason}"))) {
                (Some(old), Some(new)) if old.text() != new => rewrite.replace(old.number, new),
                (Some(old), None) => rewrite.remove(old.number),
                (None, Some(new)) => rewrite.insert(line.number, new),
                _ => continue,
            }
            changed += 1;
        }
    });
    // Comments take up bytes, and can push rules past the read limit.
    if !is_safe(&prover.renewed(), document, &annotated) {
        return Proposal::failure(document, Message::new("note.annotate-unsafe"));
    }
    Proposal::new(annotated, vec![Message::new("note.annotated").with("count", changed)])
}
