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

/// Whether a pattern starts with a host. Without a scheme it takes a path after a name such as `example.com`.
fn starts_with_host(url: &Url) -> bool {
    let name = url.authority.split(':').next().unwrap_or_default();
    let has_top_level_domain = name.rsplit('.').next().is_some_and(|ending| ending.chars().all(char::is_alphabetic));
    url.has_scheme() || (!name.is_empty() && has_top_level_domain && url.typed_path.starts_with('/'))
}

/// What has to come before a pattern that starts with neither `/` nor `*`.
fn missing_start(path: &str) -> &'static str {
    let is_file_type = path.starts_with('.') && !path.contains('/');
    if path.starts_with(['/', '*']) {
        ""
    } else if is_file_type || path.starts_with(['?', '&']) {
        "/*"
    } else {
        "/"
    }
}

/// The pattern that was meant, in a form that every crawler reads alike.
///
/// ```
/// use robotsmith_matcher::edit::input::pattern;
///
/// assert_eq!(pattern("example.com/admin/"), "/admin/");
/// assert_eq!(pattern("Disallow: my files"), "/my%20files");
/// assert_eq!([".pdf", "?sort=", ".git/"].map(pattern), ["/*.pdf", "/*?sort=", "/.git/"]);
/// ```
pub fn pattern(typed: &str) -> String {
    let typed = one_line(typed);
    let line = Line::read(0, typed.as_bytes());
    let typed = if line.is_proper_rule() { line.value_text() } else { typed.as_str().into() };
    if typed.is_empty() {
        return String::new();
    }
    let url = Url::prepare(&typed);
    if starts_with_host(&url) && !typed.starts_with('/') {
        let path = url.typed_path.split('#').next().unwrap_or_default();
        return format!("/{}", escaped(path.trim_prefix('/').as_bytes()));
    }
    format!("{}{}", missing_start(&typed), escaped(typed.as_bytes()))
}
