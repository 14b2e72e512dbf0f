//! An Allow that opens more than it seems to.

use super::{Context, Draft, Severity};
use crate::conflicts::Overlap;
use crate::tasks::Task;
use std::collections::BTreeSet;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let mut reported = BTreeSet::new();
    for (position, conflict) in context.conflicts().filter(|(_, conflict)| conflict.allow_wins) {
        let value = context.document.line(conflict.winner).value_text();
        let json = conflict.example.replacen(".js", ".json", 1);
        let opens_json = value.trim_end_matches('*').ends_with("*.js") && context.blocker(position, &json).is_none();
        let crosses = conflict.surprising && conflict.overlap == Overlap::Crossing;
        if !(opens_json || crosses) || !reported.insert((position, conflict.winner)) {
            continue;
        }
        let draft = if crosses {
            let task = Task::reversing(conflict, &context.audiences[position].crawlers[0].token);
            let draft = Severity::Warning.at(conflict.winner, "allow-too-wide.crossing").with("other", conflict.loser);
            draft.shown_by(conflict.example.clone()).offering("fix.block", task)
        } else {
            Severity::Note.at(conflict.winner, "allow-too-wide.json").shown_by(json)
        };
        found.push(draft.among([position]));
    }
}
