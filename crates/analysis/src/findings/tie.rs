//! An Allow and a Disallow of equal length, where the Disallow is left with nothing.

use super::{Context, Draft, Severity};
use crate::conflicts::Overlap;
use crate::glob::covers;
use crate::tasks::LineEdit;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for (position, conflict) in context.conflicts().filter(|(_, conflict)| conflict.overlap == Overlap::Tie) {
        let rules = &context.audiences[position].rules;
        let [allow, disallow] = [conflict.winner, conflict.loser].map(|line| rules.pattern(&rules.on_line(line)[0]));
        // Unrelated rules that happen to be equally long are no news; Cloudflare's ties have their own finding.
        let is_own = context.outline.is_editable(conflict.winner) && context.outline.is_editable(conflict.loser);
        if is_own && covers(allow, disallow) && !context.document.line(conflict.winner).value().is_empty() {
            let draft = Severity::Warning.at(conflict.loser, "tie").with("other", conflict.winner).among([position]);
            found.push(draft.shown_by(conflict.example.clone()).editing("fix.let-disallow-win", [LineEdit::Remove(conflict.winner)]));
        }
    }
}
