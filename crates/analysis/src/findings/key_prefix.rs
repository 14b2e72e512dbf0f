//! A key that merely starts like a known one, which is enough for Google.

use super::{Context, Draft, Severity, respelt};
use crate::tasks::LineEdit;
use robotsmith_matcher::{Field, Spelling};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for line in context.lines().filter(|line| line.spelling() == Spelling::Extended && !super::invisible_character::has_invisible(line)) {
        // `Disallowed` is a slip; `DisallowAITraining` means something else altogether.
        let is_slip = line.key().len() <= line.field().key().len() + 2;
        let severity = if !is_slip && line.field() == Field::Disallow && !line.value().is_empty() { Severity::Error } else { Severity::Warning };
        let draft = severity.at(line.number, "key-prefix").with("key", line.key()).with("meant", line.field().key());
        found.push(match is_slip {
            true => draft.editing("fix.correct", [respelt(&line)]).automatic(),
            false => draft.editing("fix.comment-out", [LineEdit::Replace(line.number, [b"# ", line.bytes].concat())]),
        });
    }
}
