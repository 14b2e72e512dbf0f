//! Cloudflare's `Allow: /` and the owner's `Disallow: /` tie, or the other way round.

use super::{Context, Draft, Severity, with_value};
use crate::conflicts::Overlap;
use crate::tasks::LineEdit;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let managed = &context.outline.managed;
    for (position, conflict) in context.conflicts().filter(|(_, conflict)| conflict.overlap == Overlap::Tie) {
        let draft = match (managed.contains(&conflict.winner), managed.contains(&conflict.loser)) {
            (true, false) => {
                let longer = with_value(&context.document.line(conflict.loser), "/*");
                Severity::Error.at(conflict.loser, "cloudflare-undoes-block.theirs").with("other", conflict.winner)
                    .editing("fix.lengthen", [LineEdit::Replace(conflict.loser, longer)])
            }
            (false, true) => Severity::Warning.at(conflict.winner, "cloudflare-undoes-block.yours").with("other", conflict.loser),
            _ => continue,
        };
        found.push(draft.among([position]).shown_by(conflict.example.clone()));
    }
}
