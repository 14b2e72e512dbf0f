//! Every sentence that Robotsmith shows, in English and Turkish.
//!
//! ```
//! use robotsmith_messages::t;
//! assert_eq!(t::line(&5), "line 5");
//! ```

pub mod bulk;
mod digest;
pub mod guide;
pub mod phrase;
mod report;

pub use digest::{FindingGroup, FindingItem, GridRow, digest, grid_rows, reference};
pub use report::Report;

use robotsmith_analysis::Message;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::fmt::Display;

/// One function a message, generated from `catalogue/`.
pub mod t {
    include!(concat!(env!("OUT_DIR"), "/functions.rs"));
}

const TURKISH: &[&str] = include!(concat!(env!("OUT_DIR"), "/turkish.rs"));
const ANALYSIS: &[(&str, [&str; 2])] = include!(concat!(env!("OUT_DIR"), "/table.rs"));

/// A language of the catalogue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    Turkish,
}

thread_local! {
    static SOURCE: Cell<fn() -> Language> = const { Cell::new(Language::default) };
static TRANSLATIONS: Cell<&[&str]> = const { Cell::new(&[]) };
}

impl Language {
    /// The language of a tag such as `tr-TR`, if the catalogue has it.
    pub fn from_tag(tag: &str) -> Option<Self> {
        [Self::English, Self::Turkish]
            .into_iter()
            .find(|language| tag.split('-').next().is_some_and(|code| code.eq_ignore_ascii_case(language.tag())))
    }

    /// Its two-letter tag.
    pub fn tag(self) -> &'static str {
        ["en", "tr"][self as usize]
    }

    /// The language that messages come out in now.
    pub fn current() -> Self {
        SOURCE.get()()
    }

    /// Asks `source` for the language of each message on this thread, as widgets on one page can differ.
    pub fn follow(source: fn() -> Self) {
        Self::follow_with(source, TURKISH);
    }

    /// As [`Language::follow`], for a program that fetches the Turkish of [`t`] instead of holding it.
    pub fn follow_with(source: fn() -> Self, turkish: &'static [&'static str]) {
        SOURCE.set(source);
        TRANSLATIONS.set(turkish);
    }

    /// Uses this language on this thread.
    pub fn select(self) {
        Self::follow(match self {
            Self::English => || Self::English,
            Self::Turkish => || Self::Turkish,
        });
    }
}

#[inline(never)]
fn pick(position: usize, english: &'static str) -> &'static str {
    TRANSLATIONS.get().get(position).filter(|_| Language::current() == Language::Turkish).unwrap_or(&english)
}

/// `values` has one for each placeholder of the English, in its order.
#[inline(never)]
fn pick_and_fill(position: usize, english: &'static str, values: &[&dyn Display]) -> String {
    let names = || english.split('{').skip(1).map(|rest| rest.split(['}', '|']).next());
    fill(pick(position, english), |name| Some(values[names().position(|known| known == Some(name))?].to_string()))
}

fn fill(template: &str, value_of: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = template.split(['{', '}']);
    let mut text = pieces.next().unwrap_or_default().to_owned();
    while let Some(placeholder) = pieces.next() {
        let mut words = placeholder.split('|');
        let name = words.next().unwrap_or_default();
        let value = value_of(name).unwrap_or_else(|| ["{", name, "}"].concat());
        let word = if placeholder == name { Some(&*value) } else { words.nth(usize::from(value != "1")) };
        text += word.unwrap_or_default();
        text += pieces.next().unwrap_or_default();
    }
    text
}

/// The text under one of the analyser's keys, or the key itself if there is none.
pub fn lookup(key: &str) -> &str {
    ANALYSIS.iter().find(|(known, _)| *known == key).map_or(key, |(_, texts)| texts[Language::current() as usize])
}

/// One of the analyser's messages as a sentence.
pub fn say(message: &Message) -> String {
    fill(lookup(message.key), |name| Some(message.arguments.iter().find(|(known, _)| *known == name)?.1.to_string()))
}

/// Every key that [`lookup`] knows.
pub fn keys() -> impl Iterator<Item = &'static str> {
    ANALYSIS.iter().map(|(key, _)| *key)
}
