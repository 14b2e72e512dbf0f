//! A rule's pattern, matched by the real matcher, and the parts of a path.

use robotsmith_matcher::{Crawler, Dialect, Document, Reading, RuleSet};

pub(crate) struct Matcher {
    rules: RuleSet,
}

impl Matcher {
    /// Matches what any of the patterns matches, as Google reads them.
    pub fn any_of(patterns: &[impl AsRef<str>]) -> Self {
        Self::in_dialect(patterns, Dialect::Google)
    }

    pub fn in_dialect(patterns: &[impl AsRef<str>], dialect: Dialect) -> Self {
        let lines: String = patterns.iter().map(|pattern| format!("Disallow: {}\n", pattern.as_ref())).collect();
        let file = Document::parse(format!("User-agent: *\n{lines}"));
        Self { rules: Reading::new(&file, &Crawler::unnamed().in_dialect(dialect)).rules }
    }

    pub fn matches(&self, path: &str) -> bool {
        let path = self.rules.spell_bytes(path.as_bytes());
        self.rules.rules().iter().any(|rule| self.rules.pattern(rule).matches(&path))
    }

    /// Whether the text has an escape that this dialect decodes.
    pub fn decodes(&self, text: &str) -> bool {
        // It also escapes these two, which would hide that the rest got shorter.
        text.contains('%') && {
            let text = text.replace(['*', '$'], "");
            self.rules.spell_bytes(text.as_bytes()).len() < text.len()
        }
    }
}

/// What every match starts with.
pub(crate) fn fixed_start(pattern: &str) -> &str {
    pattern.split(['*', '$']).next().unwrap_or_default()
}

/// The length as Google counts it, and as Yandex does.
fn lengths(pattern: &str) -> [usize; 2] {
    [pattern.len(), pattern.trim_end_matches('$').len() - pattern.matches('*').count()]
}

/// Whether an Allow wins against a Disallow, for every engine.
pub(crate) fn allow_wins(allow: &str, disallow: &str) -> bool {
    lengths(allow).into_iter().zip(lengths(disallow)).all(|(allow, disallow)| allow >= disallow)
}

/// Whether a Disallow wins against an Allow, for every engine.
pub(crate) fn disallow_wins(disallow: &str, allow: &str) -> bool {
    lengths(disallow).into_iter().zip(lengths(allow)).all(|(disallow, allow)| disallow > allow)
}

/// A path, split where a person would split it.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    /// All before the query.
    pub page: &'a str,
    pub query: Option<&'a str>,
}

impl<'a> Parts<'a> {
    pub fn of(path: &'a str) -> Self {
        path.split_once('?').map_or(Self { page: path, query: None }, |(page, query)| Self { page, query: Some(query) })
    }

    /// Each folder that holds the page, the outermost first, without the root.
    pub fn folders(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.page.match_indices('/').filter(|(at, _)| *at > 0).map(move |(at, _)| &self.page[..=at])
    }

    /// What follows the last slash.
    pub fn file(self) -> &'a str {
        self.page.rsplit('/').next().unwrap_or_default()
    }

    pub fn ending(self) -> Option<&'a str> {
        let (_, ending) = self.file().rsplit_once('.')?;
        ((2..=5).contains(&ending.len())
            && ending.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !is_number(ending))
        .then_some(ending)
    }

    /// Each parameter's name, and its value if it has one.
    pub fn parameters(self) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
        let pairs = self.query.into_iter().flat_map(|query| query.split('&'));
        pairs
            .map(|pair| pair.split_once('=').map_or((pair, None), |(name, value)| (name, Some(value))))
            .filter(|(name, _)| !is_number(name))
    }
}

/// The name of a folder, or of a page that ends in a slash or has none.
pub(crate) fn last_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

pub(crate) fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Up to `count` items, spread evenly.
pub(crate) fn spread<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    items.iter().copied().step_by(items.len().div_ceil(count).max(1)).collect()
}
