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
    pub is_about_line: bool,
    pub names_crawlers: bool,
    pub is_housekeeping: bool,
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
            is_about_line: true,
            names_crawlers: false,
            is_housekeeping: self == Self::Note,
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

    /// For something that the file lacks. Its line is only there so that it has a place.
    pub fn about_no_line(self) -> Self {
        Self { is_about_line: false, ..self }
    }

    /// For a message that says itself which crawlers it is about.
    pub fn naming_crawlers(self) -> Self {
        Self { names_crawlers: true, ..self }
    }

    /// For a note that makes a difference to the site.
    pub fn affecting_site(self) -> Self {
        Self { is_housekeeping: false, ..self }
    }

    /// Names this as the cause of a spoilt line. Later checks then name no other.
    pub fn spoiling(self, spoils: Spoils) -> Self {
        Self { spoils: Some(spoils), ..self }
    }
}
