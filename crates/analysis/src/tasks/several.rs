//! Several tasks as one edit, such as the fixes for all copies of one mistake.

use super::{Proposal, Task, line_edit};
use crate::prover::Prover;
use robotsmith_matcher::Document;
use robotsmith_matcher::edit::LineIds;

/// The task with its lines where earlier tasks have moved them; nothing if one of them is gone.
fn renumbered(task: &Task, moved: impl Fn(usize) -> Option<usize>) -> Option<Task> {
    Some(match task.clone() {
        Task::Prefer { agent, winner, loser, example } => {
            Task::Prefer { agent, winner: moved(winner)?, loser: moved(loser)?, example }
        }
        Task::Sort(line) => Task::Sort(moved(line)?),
        other => other,
    })
}

pub(super) fn propose(prover: &Prover, document: &Document, tasks: &[Task]) -> Proposal {
    let (mut edits, mut others) = (Vec::new(), Vec::new());
    for task in tasks {
        match task {
            Task::Edit(lines) => edits.extend(lines),
            other => others.push(other),
        }
    }
    let first_ids = LineIds::default().follow(&Document::default(), document, None);
    let mut result = Proposal::new(line_edit::edited(document, edits), Vec::new());
    let mut ids = first_ids.follow(document, &result.document, None);
    for task in others {
        let Some(task) = renumbered(task, |line| ids.line(first_ids.of(line)?)) else { continue };
        let step = task.propose(&prover.renewed(), &result.document);
        ids = ids.follow(&result.document, &step.document, None);
        result.document = step.document;
        result.notes.extend(step.notes);
        result.notes.dedup();
    }
    result
}
