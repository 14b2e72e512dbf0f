//! Something to tell the user, as a key of the message catalogue and its arguments.

/// A key and its named arguments.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Message {
    /// The catalogue key.
    pub key: &'static str,
    /// The values for its placeholders.
    pub arguments: Vec<(&'static str, String)>,
}

impl Message {
    /// A message with no arguments yet.
    pub fn new(key: &'static str) -> Self {
        Self { key, arguments: Vec::new() }
    }

    /// Adds an argument.
    pub fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.arguments.push((name, value.to_string()));
        self
    }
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
