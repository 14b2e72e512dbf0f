//! Makes what a user types safe to put on one line of a robots.txt.

use crate::line::Line;
use crate::path::{must_escape, respell};
use crate::site::Url;

/// Text with nothing that any parser takes for a line end.
pub fn one_line(typed: &str) -> String {
    typed.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ").trim().to_owned()
}

/// The value of a line that is not a rule. A `#` would start a comment, so it is escaped.
pub fn value(typed: &str) -> String {
    one_line(typed).replace('#', "%23")
}

/// Rule text with every byte escaped that a URL holds only as an escape.
pub fn escaped(pattern: &[u8]) -> String {
    String::from_utf8(respell(pattern, |_| false, |byte| must_escape(byte) || byte == b'#')).unwrap_or_default()
}

/// A pattern that every crawler reads alike: a full URL becomes its path and a whole rule its pattern, with a leading slash and escapes.
pub fn pattern(typed: &str) -> String {
    let typed = one_line(typed);
    let line = Line::read(0, typed.as_bytes());
    let typed = if line.is_proper_rule() { line.value_text() } else { typed.as_str().into() };
    let url = Url::prepare(&typed);
    let has_host = url.has_scheme() || (url.typed_path.starts_with('/') && url.authority.starts_with("www."));
    let path = if has_host { url.typed_path.split('#').next().unwrap_or_default() } else { &typed };
    let slash = if typed.is_empty() || path.starts_with(['/', '*']) { "" } else { "/" };
    format!("{slash}{}", escaped(path.as_bytes()))
}
