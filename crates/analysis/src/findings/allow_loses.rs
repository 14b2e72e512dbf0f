//! An Allow that a longer Disallow beats where its author wanted it to win.

use super::{Context, Draft, Severity};
use crate::conflicts::{Overlap, names_asset};
use crate::tasks::Task;
use std::collections::BTreeSet;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let mut reported = BTreeSet::new();
    for (position, conflict) in context.conflicts().filter(|(_, conflict)| !conflict.allow_wins) {
        let [allow, disallow] = [conflict.loser, conflict.winner].map(|line| context.document.line(line).value());
        let is_every_asset = matches!(allow, [b'*', b'.', ..] | [b'/', b'*', b'.', ..]) && names_asset(allow) && !disallow.contains(&b'*');
        let (severity, key) = match conflict.overlap {
            Overlap::Overrules if !allow.is_empty() && context.outline.is_editable(conflict.loser) => (Severity::Warning, "allow-loses.everywhere"),
            Overlap::Crossing if is_every_asset => (Severity::Note, "allow-loses.somewhere"),
            _ => continue,
        };
        if reported.insert((position, conflict.loser)) {
            let task = Task::reversing(conflict, &context.audiences[position].crawlers[0].token);
            let draft = severity.at(conflict.loser, key).with("other", conflict.winner).among([position]);
            found.push(draft.shown_by(conflict.example.clone()).offering("fix.allow", task));
        }
    }
}
