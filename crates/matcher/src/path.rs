//! A URL's path and query, spelt as a crawler would request them.

use crate::scan::has_odd_byte_or_slash_dot;
use std::borrow::Cow;

/// The path and query of a URL: escaped, with dot segments resolved and no fragment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<'a> {
    text: Cow<'a, str>,
    /// No byte in it has a second spelling.
    plain: bool,
}

/// What the URL Standard escapes in both path and query.
pub(crate) fn must_escape(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b'"' | b'<' | b'>' | 0x7F..)
}

/// What some clients escape and others send raw.
fn may_escape(byte: u8) -> bool {
    matches!(byte, b'`' | b'{' | b'}' | b'\'' | b'^' | b'|' | b'\\')
}

pub(crate) fn is_unreserved(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_' | b'~')
}

/// The byte that a leading `%XX` stands for.
pub(crate) fn escaped_byte(text: &[u8]) -> Option<u8> {
    let [b'%', high, low, ..] = *text else { return None };
    Some((char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?) as u8)
}

pub(crate) fn push_escape(out: &mut Vec<u8>, byte: u8) {
    out.extend_from_slice(percent_encoding::percent_encode_byte(byte).as_bytes());
}

/// 1 for `.`, 2 for `..`, in any spelling.
fn dots(segment: &[u8]) -> Option<usize> {
    match segment {
        b"." | b"%2E" => Some(1),
        b".." | b".%2E" | b"%2E." | b"%2E%2E" => Some(2),
        _ => None,
    }
}

/// Whether a dot segment stands before the query. Unless `complete`, more may follow the last segment.
pub(crate) fn has_dot_segment(text: &[u8], complete: bool) -> bool {
    let query = memchr::memchr(b'?', text);
    let mut segments = text[..query.unwrap_or(text.len())].rsplit(|&byte| byte == b'/');
    if !complete && query.is_none() {
        segments.next();
    }
    segments.any(|segment| dots(segment).is_some())
}

fn without_dot_segments(text: &[u8]) -> Vec<u8> {
    let (path, query) = text.split_at(memchr::memchr(b'?', text).unwrap_or(text.len()));
    let mut kept: Vec<&[u8]> = Vec::new();
    let mut segments = path[1..].split(|&byte| byte == b'/').peekable();
    while let Some(segment) = segments.next() {
        match dots(segment) {
            Some(count) => {
                kept.truncate(kept.len().saturating_sub(count - 1));
                if segments.peek().is_none() {
                    kept.push(b"");
                }
            }
            None => kept.push(segment),
        }
    }
    [b"/", &kept.join(&b'/')[..], query].concat()
}

/// Copies `text` with its escapes in upper case, decoding some and escaping some raw bytes.
pub(crate) fn respell(text: &[u8], decode: impl Fn(u8) -> bool, escape: impl Fn(u8) -> bool) -> Vec<u8> {
    let mut out = Vec::with_capacity(text.len() + 8);
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        let escaped = escaped_byte(&text[at..]);
        match escaped {
            Some(byte) if decode(byte) => out.push(byte),
            Some(byte) => push_escape(&mut out, byte),
            None if escape(byte) => push_escape(&mut out, byte),
            None => out.push(byte),
        }
        at += if escaped.is_some() { 3 } else { 1 };
    }
    out
}

/// Whether a path can be taken as it is: it has no byte to escape, no escape, and none with a second spelling.
#[inline]
fn is_plain(text: &[u8]) -> bool {
    let is_odd = |b: u8| ((b <= b'*') & (b != b'&')) | (b >= b'{') | (b | 2 == b'>') | (b | 2 == b'^') | (b == b'`');
    !has_odd_byte_or_slash_dot(text, is_odd)
}

impl<'a> Path<'a> {
    /// Prepares what follows a URL's host.
    ///
    /// ```
    /// assert_eq!(robotsmith_matcher::Path::prepare("/a/../ü b#top").as_str(), "/%C3%BC%20b");
    /// ```
    #[inline]
    pub fn prepare(typed: &'a str) -> Self {
        Self::as_typed(typed, typed).unwrap_or_else(|| Self::respelt(typed))
    }

    /// The path, if the text that it stands `within` needs no preparation. Scanning the whole URL
    /// is quicker than scanning its path alone, because the scan works on blocks and a path is often shorter than one.
    #[inline]
    pub(crate) fn as_typed(typed: &'a str, within: &str) -> Option<Self> {
        (typed.starts_with('/') && is_plain(within.as_bytes()))
            .then_some(Self { text: Cow::Borrowed(typed), plain: true })
    }

    /// The text for people: with non-ASCII letters as themselves.
    pub fn readable(&self) -> String {
        let decoded = String::from_utf8(respell(self.text.as_bytes(), |byte| !byte.is_ascii(), |_| false)).ok();
        decoded
            .filter(|text| text.chars().all(|c| c.is_ascii() || c.is_alphanumeric()))
            .unwrap_or_else(|| self.text.to_string())
    }

    fn respelt(typed: &'a str) -> Self {
        let requested = typed.split('#').next().unwrap_or_default();
        let mut text = respell(requested.as_bytes(), |_| false, must_escape);
        if text.first() != Some(&b'/') {
            text.insert(0, b'/');
        }
        if has_dot_segment(&text, true) {
            text = without_dot_segments(&text);
        }
        let plain = !text.iter().any(|&byte| may_escape(byte) || matches!(byte, b'%' | b'*' | b'$'));
        Self { text: Cow::Owned(String::from_utf8(text).unwrap_or_default()), plain }
    }

    /// Whether some request has this path, where a non-ASCII byte stands for any filler.
    pub fn is_requestable(bytes: &[u8]) -> bool {
        // A filler can hold a `?`, after which dot segments stay.
        let literal = bytes.iter().take_while(|byte| byte.is_ascii()).count();
        !has_dot_segment(&bytes[..literal], literal == bytes.len())
            && (!bytes.contains(&b'%') || respell(bytes, |_| false, |_| false) == bytes)
    }

    /// The prepared text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The same path, owning its text.
    pub fn into_owned(self) -> Path<'static> {
        Path { text: Cow::Owned(self.text.into_owned()), plain: self.plain }
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.plain
    }

    /// The spelling of a client that decodes all it may and escapes all it may.
    pub(crate) fn other_spelling(&self) -> Option<Vec<u8>> {
        let text = self.text.as_bytes();
        (!self.plain).then(|| respell(text, is_unreserved, may_escape)).filter(|other| other != text)
    }
}
