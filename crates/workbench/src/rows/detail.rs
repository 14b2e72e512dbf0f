//! What opens under a rule: its conflicts with an example each, and the rule in plain words.

use super::Annotations;
use crate::File;
use robotsmith_analysis::Conflict;
use robotsmith_analysis::helper::read_back;
use robotsmith_matcher::edit::LineId;
use robotsmith_messages::{phrase, t};

/// Conflicts that are spelt out until the user asks for all.
const LISTED_AT_FIRST: usize = 3;

/// A conflict, seen from one of its two rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConflictView {
    pub conflict: Conflict,
    /// The crawler that it holds for.
    pub agent: String,
    pub other: LineId,
    pub other_line: usize,
    /// The other rule, quoted with its line.
    pub other_rule: String,
}

/// A pattern read aloud.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleInWords {
    pub sentence: String,
    /// A URL that it matches.
    pub matching: Option<String>,
    /// A similar URL that it does not.
    pub near_miss: Option<String>,
}

impl RuleInWords {
    pub fn of(pattern: &[u8]) -> Self {
        let Some(read) = read_back(pattern) else {
            let sentence = if pattern.is_empty() { t::words_empty() } else { t::words_nothing() };
            return Self { sentence: sentence.into(), matching: None, near_miss: None };
        };
        Self { sentence: phrase::read_back(&read), matching: Some(read.matching), near_miss: read.near_miss }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detail {
    /// Sentences that come before the conflicts.
    pub notes: Vec<String>,
    pub conflicts: Vec<ConflictView>,
    /// How many more conflicts it has.
    pub unlisted: usize,
    pub words: RuleInWords,
}

impl Detail {
    /// `agent` is the crawler that the user has chosen.
    pub fn of(file: &File, annotations: &Annotations, agent: &str, id: LineId, lists_all: bool) -> Option<Self> {
        let words = RuleInWords::of(file.shown_line(file.line_of(id)?).value());
        let mut detail = Self { notes: Vec::new(), conflicts: Vec::new(), unlisted: 0, words };
        let Some(marked) = annotations.marks.get(&id) else { return Some(detail) };
        let marks = &marked.marks;
        if marks.agent != agent {
            detail.notes.push(t::only_for(&phrase::crawler(&marks.agent)));
        }
        if let Some(idle) = marks.idle {
            detail.notes.push(format!("{}. {}", phrase::idle(idle), t::idle_proof()));
        }
        for conflict in marks.conflicts.iter().take(if lists_all { usize::MAX } else { LISTED_AT_FIRST }) {
            let other_line = if conflict.winner == marked.line { conflict.loser } else { conflict.winner };
            let other = annotations.analysed.id_of(other_line)?;
            detail.conflicts.push(ConflictView {
                conflict: conflict.clone(),
                agent: marks.agent.clone(),
                other,
                other_line,
                other_rule: phrase::quoted_line(&annotations.analysed.document, Some(other_line)),
            });
        }
        detail.unlisted = marks.conflict_count - detail.conflicts.len();
        Some(detail)
    }
}
