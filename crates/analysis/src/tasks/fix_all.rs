//! Applies the fixes that are proven, on the resulting text, to change no verdict.

use super::{LineEdit, Proposal, Task, edited};
use crate::compare::is_safe;
use crate::findings::{Scope, lint};
use crate::message::Message;
use crate::prover::Prover;
use robotsmith_matcher::Document;

/// Bytes of file that may be proven over in all, so that a large file full of unsafe fixes ends soon.
const PROOF_ALLOWANCE: usize = 8_000_000;

/// Adds to `accepted` as many of `fixes` as keep it safe, halving a batch that does not.
fn accept<'a>(
    prover: &Prover,
    document: &Document,
    accepted: &mut Vec<&'a [LineEdit]>,
    fixes: &[&'a [LineEdit]],
    allowance: &mut usize,
) {
    if fixes.is_empty() || *allowance == 0 {
        return;
    }
    *allowance = allowance.saturating_sub(document.bytes().len() + 1_000);
    if is_safe(&prover.renewed(), document, &edited(document, accepted.iter().chain(fixes).copied().flatten())) {
        accepted.extend(fixes);
    } else if fixes.len() > 1 {
        let (first, second) = fixes.split_at(fixes.len() / 2);
        accept(prover, document, accepted, first, allowance);
        accept(prover, document, accepted, second, allowance);
    }
}

pub(super) fn propose(prover: &Prover, original: &Document) -> Proposal {
    let (mut document, mut applied, mut allowance) = (original.clone(), 0, PROOF_ALLOWANCE);
    loop {
        let findings = lint(&prover.renewed(), &document, &Scope::default());
        let automatic = findings
            .iter()
            .filter(|finding| !finding.dismissed)
            .filter_map(|finding| finding.fix.as_ref())
            .filter(|fix| fix.automatic);
        let mut fixes: Vec<&[LineEdit]> = automatic
            .filter_map(|fix| if let Task::Edit(edits) = &fix.task { Some(&edits[..]) } else { None })
            .collect();
        fixes.dedup();
        let mut accepted = Vec::new();
        accept(prover, &document, &mut accepted, &fixes, &mut allowance);
        let next = edited(&document, accepted.iter().copied().flatten());
        if next == document {
            let left = findings.iter().filter(|finding| finding.fix.is_some() && !finding.dismissed).count();
            let mut notes = vec![Message::new("note.fixed").with("count", applied)];
            notes.extend((left > 0).then(|| Message::new("note.fixes-left").with("count", left)));
            return Proposal::new(document, notes);
        }
        applied += accepted.len();
        document = next;
    }
}
