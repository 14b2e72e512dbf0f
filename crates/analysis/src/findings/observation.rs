//! A finding as a check reports it, before those for different crawlers are joined.

use super::{Fix, Severity};
use crate::text::Text;
use robotsmith_matcher::Field;

/// What a slip in how a line is written keeps crawlers from reading as it was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spoils {
    Line,
    /// The line may hold rules or names, so its whole group may act differently once it is repaired.
    Group,
}

impl Spoils {
    /// What is spoilt when a key goes unread.
    pub fn key_of(field: Field) -> Self {
        if field.is_rule() || field == Field::UserAgent { Self::Group } else { Self::Line }
    }
}

pub(super) struct Observation {
    pub severity: Severity,
    pub line: usize,
    pub message: Text,
    /// Positions in `Context::readers`; nothing for all that read the line.
    pub readers: Option<Vec<usize>>,
    pub example: Option<String>,
    pub other_line: Option<usize>,
    pub fix: Option<Fix>,
    pub spoils: Option<Spoils>,
}

impl Severity {
    pub(super) fn at(self, line: usize, problem: impl Into<Text>) -> Observation {
        Observation {
            severity: self,
            line,
            message: problem.into(),
            readers: None,
            example: None,
            other_line: None,
            fix: None,
            spoils: None,
        }
    }
}

impl Observation {
    pub fn among(self, readers: impl IntoIterator<Item = usize>) -> Self {
        Self { readers: Some(readers.into_iter().collect()), ..self }
    }

    /// Names the other line that the message speaks of, so that it can be quoted.
    pub fn against(self, other_line: usize) -> Self {
        Self { other_line: Some(other_line), ..self }
    }

    pub fn shown_by(self, example: impl Into<Option<String>>) -> Self {
        Self { example: example.into(), ..self }
    }

    pub fn fixed_by(self, fix: impl Into<Option<Fix>>) -> Self {
        Self { fix: fix.into(), ..self }
    }

    /// Names this as the cause of a spoilt line. Later checks then name no other.
    pub fn spoiling(self, spoils: Spoils) -> Self {
        Self { spoils: Some(spoils), ..self }
    }
}
