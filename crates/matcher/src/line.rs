//! One line, split as the most forgiving crawler splits it. Each dialect then accepts or drops what was found.

use std::borrow::Cow;
use std::ops::Range;

/// What a line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    UserAgent,
    Allow,
    Disallow,
    Sitemap,
    CrawlDelay,
    CleanParam,
    ContentSignal,
    ContentUsage,
    License,
    /// `key: value` with any other key.
    Unknown,
    /// Text that is no key and value.
    Junk,
    Comment,
    Blank,
}

/// How a line's key relates to the proper one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spelling {
    Exact,
    /// A slip that Google and Bing forgive, such as `Disalow`.
    Typo,
    /// A known key with more after it, such as `Disallowed`. Google reads keys by prefix.
    Extended,
}

const KEYS: [(&str, Field, Spelling); 17] = [
    ("User-agent", Field::UserAgent, Spelling::Exact),
    ("Disallow", Field::Disallow, Spelling::Exact),
    ("Allow", Field::Allow, Spelling::Exact),
    ("Sitemap", Field::Sitemap, Spelling::Exact),
    ("Crawl-delay", Field::CrawlDelay, Spelling::Exact),
    ("Clean-param", Field::CleanParam, Spelling::Exact),
    ("Content-Signal", Field::ContentSignal, Spelling::Exact),
    ("Content-Usage", Field::ContentUsage, Spelling::Exact),
    ("License", Field::License, Spelling::Exact),
    ("useragent", Field::UserAgent, Spelling::Typo),
    ("user agent", Field::UserAgent, Spelling::Typo),
    ("dissallow", Field::Disallow, Spelling::Typo),
    ("dissalow", Field::Disallow, Spelling::Typo),
    ("disalow", Field::Disallow, Spelling::Typo),
    ("diasllow", Field::Disallow, Spelling::Typo),
    ("disallaw", Field::Disallow, Spelling::Typo),
    ("site-map", Field::Sitemap, Spelling::Typo),
];

impl Field {
    /// The properly spelt key, or nothing for a line that has none.
    pub fn key(self) -> &'static str {
        KEYS.iter().find(|(_, field, _)| *field == self).map_or("", |(key, ..)| key)
    }

    /// A line with this key and a value.
    pub fn line(self, value: &str) -> String {
        format!("{}: {value}", self.key()).trim_end().to_owned()
    }

    /// Allow or Disallow.
    pub fn rule(allow: bool) -> Self {
        if allow { Self::Allow } else { Self::Disallow }
    }

    /// Whether this is Allow or Disallow.
    pub fn is_rule(self) -> bool {
        matches!(self, Self::Allow | Self::Disallow)
    }

    fn of_key(key: &[u8]) -> (Self, Spelling) {
        for (known, field, spelling) in KEYS {
            if key.get(..known.len()).is_some_and(|start| start.eq_ignore_ascii_case(known.as_bytes())) {
                if key.len() == known.len() {
                    return (field, spelling);
                }
                if matches!(field, Self::UserAgent | Self::Allow | Self::Disallow | Self::Sitemap) {
                    return (field, Spelling::Extended);
                }
            }
        }
        (Self::Unknown, Spelling::Exact)
    }
}

/// What the parser keeps of a line. Offsets count from the line's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub field: Field,
    pub spelling: Spelling,
    pub has_colon: bool,
    value: (u32, u32),
}

impl Shape {
    /// `content` is the line up to its comment.
    #[inline]
    pub(crate) fn of(content: &[u8], commented: bool) -> Self {
        let exact = |field, key: &str| Key { field, spelling: Spelling::Exact, has_colon: true, value_from: key.len() };
        let Key { field, spelling, has_colon, value_from } = if content.starts_with(b"Disallow:") {
            exact(Field::Disallow, "Disallow:")
        } else if content.starts_with(b"Allow:") {
            exact(Field::Allow, "Allow:")
        } else {
            read_key(content, commented)
        };
        let value = trimmed(content, value_from..content.len());
        Self { field, spelling, has_colon, value: (value.start as u32, value.end as u32) }
    }
}

struct Key {
    field: Field,
    spelling: Spelling,
    has_colon: bool,
    value_from: usize,
}

fn read_key(content: &[u8], commented: bool) -> Key {
    let keyless = |field| Key { field, spelling: Spelling::Exact, has_colon: false, value_from: content.len() };
    let words = trimmed(content, 0..content.len());
    if words.is_empty() {
        return keyless(if commented { Field::Comment } else { Field::Blank });
    }
    if let Some(colon) = content.iter().position(|&byte| byte == b':') {
        let (field, spelling) = Field::of_key(&content[trimmed(content, 0..colon)]);
        return Key { field, spelling, has_colon: true, value_from: colon + 1 };
    }
    let mut parts = content[words.clone()].split(|byte| matches!(byte, b' ' | b'\t')).filter(|part| !part.is_empty());
    match (parts.next(), parts.next(), parts.next()) {
        (Some(key), Some(_), None) => match Field::of_key(key) {
            (Field::Unknown, _) => keyless(Field::Junk),
            (field, spelling) => Key { field, spelling, has_colon: false, value_from: words.start + key.len() },
        },
        _ => keyless(Field::Junk),
    }
}

/// White space as C has it: unlike Rust's, it includes the vertical tab.
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[inline]
fn trimmed(text: &[u8], mut range: Range<usize>) -> Range<usize> {
    while range.start < range.end && is_space(text[range.start]) {
        range.start += 1;
    }
    while range.start < range.end && is_space(text[range.end - 1]) {
        range.end -= 1;
    }
    range
}

/// A line of a [`Document`](crate::Document), without its line end.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// The line's number, from 1.
    pub number: usize,
    /// The line as it stands in the file.
    pub bytes: &'a [u8],
    pub(crate) shape: Shape,
}

impl<'a> Line<'a> {
    /// Reads bytes that hold no line end.
    pub fn read(number: usize, bytes: &'a [u8]) -> Self {
        let hash = memchr::memchr(b'#', bytes);
        Self { number, bytes, shape: Shape::of(&bytes[..hash.unwrap_or(bytes.len())], hash.is_some()) }
    }

    /// What the line says to Google, the most forgiving reader.
    pub fn field(&self) -> Field {
        self.shape.field
    }

    /// How the key is spelt.
    pub fn spelling(&self) -> Spelling {
        self.shape.spelling
    }

    /// Whether a colon follows the key.
    pub fn has_colon(&self) -> bool {
        self.shape.has_colon
    }

    /// Where the value stands in [`Line::bytes`].
    pub fn value_range(&self) -> Range<usize> {
        self.shape.value.0 as usize..self.shape.value.1 as usize
    }

    /// The value, without comment or surrounding space.
    pub fn value(&self) -> &'a [u8] {
        &self.bytes[self.value_range()]
    }

    /// The value for display.
    pub fn value_text(&self) -> Cow<'a, str> {
        // Checking first is several times faster for valid text.
        str::from_utf8(self.value()).map_or_else(|_| String::from_utf8_lossy(self.value()), Cow::from)
    }

    /// The key as written.
    pub fn key(&self) -> Cow<'a, str> {
        let head = &self.bytes[..self.value_range().start];
        let end = memchr::memchr(b':', head).unwrap_or(head.len());
        String::from_utf8_lossy(&head[trimmed(head, 0..end)])
    }

    /// Where the comment starts in [`Line::bytes`]; at their end if there is none.
    pub fn comment_start(&self) -> usize {
        memchr::memchr(b'#', self.bytes).unwrap_or(self.bytes.len())
    }

    /// What follows the first `#`.
    pub fn comment(&self) -> Option<Cow<'a, str>> {
        let hash = memchr::memchr(b'#', self.bytes)?;
        Some(String::from_utf8_lossy(self.bytes[hash + 1..].trim_ascii()))
    }

    /// The whole line for display.
    pub fn text(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.bytes)
    }

    /// The rule that this line would be without its leading `#`.
    pub fn disabled_rule(&self) -> Option<Line<'a>> {
        let rest = self.bytes.trim_ascii_start().strip_prefix(b"#")?;
        let inner = Line::read(self.number, rest.trim_ascii_start());
        let value = inner.value();
        let is_path = matches!(value.first(), Some(b'/' | b'*'));
        let is_prose =
            !is_path && (value.contains(&b' ') || !inner.has_colon() || inner.spelling() == Spelling::Extended);
        (inner.field().is_rule() && !is_prose).then_some(inner)
    }

    /// Whether this is an Allow or Disallow that every dialect reads, and so ends a list of User-agent lines for all.
    pub fn is_proper_rule(&self) -> bool {
        self.field().is_rule() && self.has_colon() && self.spelling() == Spelling::Exact
    }

    /// Whether this is a comment in words, not a disabled rule.
    pub fn is_note(&self) -> bool {
        self.field() == Field::Comment && self.disabled_rule().is_none()
    }
}
