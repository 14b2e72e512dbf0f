//! A misspelt key that only Google and Bing forgive.

use super::{Context, Draft, Severity, respelt};
use robotsmith_matcher::Spelling;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for line in context.lines().filter(|line| line.spelling() == Spelling::Typo) {
        let draft = Severity::Warning.at(line.number, "key-typo").with("key", line.key()).with("meant", line.field().key());
        found.push(draft.editing("fix.correct", [respelt(&line)]).automatic());
    }
}
