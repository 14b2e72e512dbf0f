//! A rule's pattern: its normal form, and whether it matches a path.

use crate::dialect::{Dialect, Ranking, Syntax};
use crate::path::{self, escaped_byte, is_unreserved, push_escape};
use crate::scan::{find, has_odd_byte_or_slash_dot};
use std::ops::Range;

/// Why no URL can match a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    /// It starts with neither `/` nor `*`.
    NoLeadingSlash,
    /// It holds a space, a control character, `"`, `<` or `>`, which a URL holds only as escapes.
    RawSymbol,
    /// It holds a non-ASCII character that this dialect does not encode.
    RawNonAscii,
    /// It holds a lower-case escape that this dialect leaves as it is.
    LowerCaseEscape,
    /// It holds `/./` or `/../`, which are resolved before a URL is requested.
    DotSegment,
}

impl Flaw {
    /// What keeps a non-empty rule value from matching any URL in a dialect.
    pub fn of(value: &[u8], dialect: Dialect) -> Option<Self> {
        compile(value, &dialect.syntax(), &mut Vec::new()).err()
    }
}

/// A pattern in normal form: ASCII, with no repeated or trailing `*`, and the final `$` held apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern<'a> {
    /// Literal bytes, and `*` for any run of bytes.
    pub text: &'a [u8],
    /// Whether the path must end where the pattern does.
    pub anchored: bool,
    pub(crate) prefix_length: usize,
}

pub(crate) struct Compiled {
    pub anchored: bool,
    pub prefix_length: usize,
    /// The length that the dialect ranks by.
    pub length: usize,
}

/// Whether a value is its own normal form, with no wildcard.
#[inline]
fn is_plain(value: &[u8]) -> bool {
    !has_odd_byte_or_slash_dot(value, |b| (b <= b'*') | (b >= 0x7F) | (b | 2 == b'>'))
}

/// Appends the normal form of a non-empty value to `out`, which a flawed value leaves as it was.
#[inline]
pub(crate) fn compile(value: &[u8], syntax: &Syntax, out: &mut Vec<u8>) -> Result<Compiled, Flaw> {
    if !matches!(value.first(), Some(b'/' | b'*')) {
        return Err(Flaw::NoLeadingSlash);
    }
    if is_plain(value) {
        out.extend_from_slice(value);
        return Ok(Compiled { anchored: false, prefix_length: value.len(), length: value.len() });
    }
    let start = out.len();
    normalise(value, syntax, out).inspect_err(|_| out.truncate(start))
}

fn normalise(value: &[u8], syntax: &Syntax, out: &mut Vec<u8>) -> Result<Compiled, Flaw> {
    let start = out.len();
    let (body, mut anchored) = value.strip_suffix(b"$").map_or((value, false), |body| (body, true));
    let (mut length, mut stars, mut at) = (value.len(), 0, 0);
    while let Some(&byte) = body.get(at) {
        match byte {
            b'+'..=b';' | b'?'..=b'~' => out.push(byte),
            b'*' => {
                stars += 1;
                if out[start..].last() != Some(&b'*') {
                    out.push(b'*');
                }
            }
            b'%' if escaped_byte(&body[at..]).is_some() => {
                if !syntax.upper_cases_escapes && body[at..at + 3].iter().any(u8::is_ascii_lowercase) {
                    return Err(Flaw::LowerCaseEscape);
                }
                match escaped_byte(&body[at..]).unwrap_or_default() {
                    decoded if syntax.decodes_escapes && is_unreserved(decoded) => out.push(decoded),
                    decoded => push_escape(out, decoded),
                }
                at += 2;
            }
            b'$' if syntax.decodes_escapes => push_escape(out, byte),
            0x80.. if syntax.encodes_non_ascii => {
                push_escape(out, byte);
                length += 2;
            }
            0x80.. => return Err(Flaw::RawNonAscii),
            _ if path::must_escape(byte) => return Err(Flaw::RawSymbol),
            _ => out.push(byte),
        }
        at += 1;
    }
    if syntax.ranking == Ranking::LiteralLength {
        length = (length - stars - usize::from(anchored)).max(1);
    }
    if out.last() == Some(&b'*') {
        out.pop();
        anchored = false;
    }
    if out.len() == start {
        out.push(b'/');
    }
    let text = &out[start..];
    let prefix_length = text.iter().position(|&byte| byte == b'*').unwrap_or(text.len());
    if path::has_dot_segment(&text[..prefix_length], anchored && prefix_length == text.len()) {
        return Err(Flaw::DotSegment);
    }
    Ok(Compiled { anchored, prefix_length, length })
}

impl<'a> Pattern<'a> {
    /// The literal bytes before the first `*`.
    pub fn prefix(&self) -> &'a [u8] {
        &self.text[..self.prefix_length]
    }

    /// Whether a `*` stands inside the pattern.
    pub fn has_wildcard(&self) -> bool {
        self.prefix_length < self.text.len()
    }

    /// Whether the pattern matches a path in the [spelling](crate::RuleSet::spell) of its rule set.
    #[inline]
    pub fn matches(&self, path: &[u8]) -> bool {
        // The last byte of the prefix turns most paths away without a call to compare the rest.
        let last = self.prefix_length.wrapping_sub(1);
        let has_prefix = self.prefix_length == 0
            || (path.get(last) == self.text.get(last) && (last == 0 || path.starts_with(self.prefix())));
        has_prefix && self.matches_after_prefix(path, |_| ())
    }

    /// The parts of the path that the literal pieces match.
    pub fn spans(&self, path: &[u8]) -> Option<Vec<Range<usize>>> {
        let mut spans = Vec::new();
        spans.push(0..self.prefix_length);
        (path.starts_with(self.prefix()) && self.matches_after_prefix(path, |span| spans.push(span))).then_some(spans)
    }

    /// Taking the leftmost place for each piece never needs a second try.
    #[inline]
    pub(crate) fn matches_after_prefix(&self, path: &[u8], mut found: impl FnMut(Range<usize>)) -> bool {
        let mut at = self.prefix_length;
        let mut rest = &self.text[at..];
        while let [b'*', after_star @ ..] = rest {
            let (piece, later) = after_star.split_at(after_star.iter().take_while(|&&byte| byte != b'*').count());
            let offset = if later.is_empty() && self.anchored {
                path[at..].strip_suffix(piece).map(<[u8]>::len)
            } else {
                find(&path[at..], piece)
            };
            let Some(offset) = offset else { return false };
            found(at + offset..at + offset + piece.len());
            at += offset + piece.len();
            rest = later;
        }
        !self.anchored || at == path.len()
    }
}
