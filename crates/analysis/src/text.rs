//! Sentences in each language. They stand beside the code that says them, so the compiler checks their arguments.

use crate::language::Language;
use std::borrow::Cow;

/// Something to tell the user.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text {
    /// In English.
    pub english: Cow<'static, str>,
    /// In Turkish.
    pub turkish: Cow<'static, str>,
}

impl Text {
    /// The words in the current language.
    pub fn spoken(self) -> Cow<'static, str> {
        match Language::current() {
            Language::English => self.english,
            Language::Turkish => self.turkish,
        }
    }

    pub(crate) fn new(english: String, turkish: String) -> Self {
        Self { english: english.into(), turkish: turkish.into() }
    }

    pub(crate) const fn fixed(english: &'static str, turkish: &'static str) -> Self {
        Self { english: Cow::Borrowed(english), turkish: Cow::Borrowed(turkish) }
    }
}

pub(crate) fn plural(count: usize, one: &'static str, many: &'static str) -> &'static str {
    if count == 1 { one } else { many }
}

/// Up to four names, then how many more.
pub(crate) fn short_list<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(4).map(|name| name.as_ref().to_owned()).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} (+{more})", shown.join(", ")),
    }
}
