//! The language of sentences, and of the comments that are written into files.

use serde::{Deserialize, Serialize};
use std::cell::Cell;

/// A language that Robotsmith speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    Turkish,
}

thread_local! {
    static SOURCE: Cell<fn() -> Language> = const { Cell::new(Language::default) };
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 2] = [Self::English, Self::Turkish];

    /// The language of a tag such as `tr-TR`, if Robotsmith speaks it.
    pub fn from_tag(tag: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|language| tag.split('-').next().is_some_and(|code| code.eq_ignore_ascii_case(language.tag())))
    }

    /// Its two-letter tag.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Turkish => "tr",
        }
    }

    /// The language that messages come out in now.
    pub fn current() -> Self {
        SOURCE.get()()
    }

    /// Asks `source` for the language of each message on this thread, as widgets on one page can differ.
    pub fn follow(source: fn() -> Self) {
        SOURCE.set(source);
    }

    /// Uses this language on this thread.
    pub fn select(self) {
        Self::follow(match self {
            Self::English => || Self::English,
            Self::Turkish => || Self::Turkish,
        });
    }
}
