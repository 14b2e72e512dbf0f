//! URLs as people type them, and the one origin that a robots.txt binds.

use crate::address::is_public_address;
use crate::path::Path;
use std::fmt;

/// With no site given, it is taken from this many URLs.
pub const GUESS_SAMPLE: usize = 1_000;

/// Endings that make a lone `name.ending` a file, not a host.
const FILE_ENDINGS: &str = "7z apk asp aspx atom avi avif bak bz2 cfm cgi css csv dmg doc docx env epub exe gif gz htm html \
    ico ics ini jpeg jpg js json jsp log mjs mov mp3 mp4 pdf php png ppt pptx rar rss shtml sql svg swf tar tgz ttf txt wav \
    webm webp woff woff2 xls xlsx xml xz yaml yml zip";

/// Endings that make a lone `name.ending` a host, beside those of countries.
const HOST_ENDINGS: &str =
    "app biz blog cloud com dev edu example gov info local net news online org shop site store tech test xyz";

/// A URL, split and prepared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Url<'a> {
    /// The scheme, host and port as typed; empty for a bare path.
    pub authority: &'a str,
    /// The path and query as typed.
    pub typed_path: &'a str,
    /// The path and query as requested.
    pub path: Path<'a>,
}

#[inline]
fn host_length(text: &str) -> usize {
    text.bytes().position(|byte| matches!(byte, b'/' | b'?' | b'#' | b'\t')).unwrap_or(text.len())
}

fn looks_like_host(word: &str) -> bool {
    let (name, port) = word.rsplit_once(':').unwrap_or((word, ""));
    let has_port = !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    let is_domain = name.rsplit_once('.').is_some_and(|(rest, ending)| {
        let is_file = FILE_ENDINGS.split(' ').any(|known| known.eq_ignore_ascii_case(ending));
        !rest.is_empty() && !rest.starts_with('.') && !ending.is_empty() && !is_file
    });
    word.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '[' || c.is_alphabetic())
        && !word.contains([' ', '\t'])
        && (has_port || is_domain || name.eq_ignore_ascii_case("localhost"))
}

fn scheme_of(text: &str) -> Option<&str> {
    let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(byte)).count();
    (length > 0 && text[length..].starts_with("://")).then(|| &text[..length])
}

#[inline]
fn authority_length(text: &str) -> usize {
    let scheme = if text.starts_with("https://") { Some("https") } else { scheme_of(text) };
    if let Some(scheme) = scheme {
        return scheme.len() + 3 + host_length(&text[scheme.len() + 3..]);
    }
    let slashes = if text.starts_with("//") { 2 } else { 0 };
    let end = slashes + host_length(&text[slashes..]);
    if end > slashes && looks_like_host(&text[slashes..end]) { end } else { 0 }
}

/// A URL without what comes along when it is copied: space, a bullet, quotes or brackets, and a spreadsheet row's other cells.
fn unwrapped(typed: &str) -> &str {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}');
    let mut cells = typed.split('\t').map(|cell| cell.trim_matches(is_blank));
    let mut text = cells
        .clone()
        .find(|cell| cell.contains('/'))
        .or_else(|| cells.find(|cell| !cell.is_empty()))
        .unwrap_or_default();
    for (open, close) in [
        ("- ", ""),
        ("* ", ""),
        ("• ", ""),
        ("\"", "\","),
        ("\"", "\""),
        ("'", "'"),
        ("<", ">"),
        ("“", "”"),
        ("`", "`"),
    ] {
        text = text.strip_circumfix(open, close).map_or(text, str::trim);
    }
    text
}

impl<'a> Url<'a> {
    /// Reads a full URL, one with no scheme, or a bare path.
    #[inline]
    pub fn prepare(typed: &'a str) -> Self {
        let (authority, typed_path) = typed.split_at(authority_length(typed));
        match Path::as_typed(typed_path, typed) {
            Some(path) => Self { authority, typed_path, path },
            None => Self::prepare_messy(typed),
        }
    }

    fn prepare_messy(typed: &'a str) -> Self {
        let typed = unwrapped(typed);
        let (authority, typed_path) = typed.split_at(authority_length(typed));
        Self { authority, typed_path, path: Path::prepare(typed_path) }
    }

    /// The text that reads back as this path. Alone, one such as `//a.b/c` would name a host, so it gets an origin.
    pub fn text_for(path: &str, origin: Option<&Origin>) -> String {
        let origin = origin.map_or("https://example.com", Origin::as_str);
        [if authority_length(path) > 0 { origin } else { "" }, path].concat()
    }

    /// Whether this is a lone `name.ending` that could be a host or a file. It is read as a host.
    pub fn is_host_or_file(&self) -> bool {
        let name = self.authority.to_ascii_lowercase();
        let Some((_, ending)) = name.rsplit_once('.') else { return false };
        let is_host =
            ending.len() == 2 || HOST_ENDINGS.split(' ').any(|known| known == ending) || name.starts_with("www.");
        self.typed_path.is_empty() && !name.contains([':', '/']) && !is_host
    }

    /// Whether the URL is absolute, with a scheme.
    pub fn has_scheme(&self) -> bool {
        scheme_of(self.authority).is_some()
    }

    /// The URL's origin, if it names a valid one.
    pub fn origin(&self) -> Option<Origin> {
        Origin::of_authority(self.authority, "https")
    }
}

/// A scheme, host and port in normal form, such as `https://example.com`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin(String);

impl Origin {
    /// Reads a site as typed: a host or any URL on it. Without a scheme it is `https`.
    pub fn parse(typed: &str) -> Option<Self> {
        let typed = typed.trim();
        let length = authority_length(typed);
        Self::of_authority(&typed[..if length == 0 { host_length(typed) } else { length }], "https")
    }

    /// The origin whose robots.txt stands at this address, if one does.
    pub fn of_robots_txt(address: &str) -> Option<Self> {
        Some(Url::prepare(address)).filter(|url| url.path.is_robots_txt())?.origin()
    }

    fn of_authority(authority: &str, default_scheme: &str) -> Option<Self> {
        let (scheme, rest) = authority.split_once("://").unwrap_or((default_scheme, authority.trim_start_matches('/')));
        let scheme = scheme.to_ascii_lowercase();
        let rest = rest.rsplit('@').next()?;
        let (host, port) = match rest.rsplit_once(':').filter(|_| !rest.ends_with(']')) {
            Some((host, "")) => (host, None),
            Some((host, port)) => (host, Some(port.parse::<u16>().ok()?)),
            None => (rest, None),
        };
        let is_valid = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || "-._:[]".contains(c);
        if host.is_empty() || !host.chars().all(is_valid) {
            return None;
        }
        let ascii = |label: &str| {
            if label.is_ascii() {
                Some(label.to_ascii_lowercase())
            } else {
                idna::punycode::encode_str(&label.to_lowercase()).map(|code| format!("xn--{code}"))
            }
        };
        let host = host.split('.').map(ascii).collect::<Option<Vec<_>>>()?.join(".");
        Some(Self(match (scheme.as_str(), port) {
            (_, None) | ("http", Some(80)) | ("https", Some(443)) | ("ftp", Some(21)) => format!("{scheme}://{host}"),
            (_, Some(port)) => format!("{scheme}://{host}:{port}"),
        }))
    }

    /// The origin as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The host, without scheme or port.
    pub fn host(&self) -> &str {
        let rest = self.0.split_once("://").map_or("", |(_, rest)| rest);
        rest.rsplit_once(':').filter(|_| !rest.ends_with(']')).map_or(rest, |(host, _)| host)
    }

    /// Whether the host is one that the open internet can have, going by its name alone.
    pub fn is_public(&self) -> bool {
        const PRIVATE_ENDINGS: [&str; 7] = ["localhost", "local", "localdomain", "internal", "lan", "test", "invalid"];
        let host = self.host().trim_matches(['[', ']', '.']);
        match host.parse() {
            Ok(address) => is_public_address(address),
            Err(_) => host.rsplit_once('.').is_some_and(|(_, ending)| !PRIVATE_ENDINGS.contains(&ending)),
        }
    }

    /// Whether a URL lies on this origin. One typed without a scheme takes this origin's.
    #[inline]
    pub fn holds(&self, url: &Url) -> bool {
        url.authority.is_empty()
            || url.authority == self.0
            || Self::of_authority(url.authority, scheme_of(&self.0).unwrap_or_default()).as_ref() == Some(self)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Which URLs a robots.txt speaks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Site {
    /// The user named it.
    Given(Origin),
    /// The commonest origin among the first [`GUESS_SAMPLE`] URLs.
    Guessed(Origin),
    /// None is named and no URL has one, so only bare paths belong.
    Unknown,
    /// Every URL counts as this site's, as for a staging copy.
    Any,
}

impl Site {
    /// The given origin, or else the commonest among the URLs; the earliest of those that tie.
    pub fn choose<'a>(given: Option<Origin>, urls: impl IntoIterator<Item = &'a str>) -> Self {
        if let Some(origin) = given {
            return Self::Given(origin);
        }
        let mut counts: Vec<(Origin, usize)> = Vec::new();
        for url in urls.into_iter().take(GUESS_SAMPLE).map(Url::prepare).filter(|url| !url.authority.is_empty()) {
            let known = counts.iter().position(|(origin, _)| origin.0 == url.authority).or_else(|| {
                let origin = url.origin()?;
                counts.iter().position(|(known, _)| *known == origin).or_else(|| {
                    counts.push((origin, 0));
                    Some(counts.len() - 1)
                })
            });
            if let Some(position) = known {
                counts[position].1 += 1;
            }
        }
        counts
            .into_iter()
            .rev()
            .max_by_key(|(_, count)| *count)
            .map_or(Self::Unknown, |(origin, _)| Self::Guessed(origin))
    }

    /// The origin, if there is just one.
    pub fn origin(&self) -> Option<&Origin> {
        match self {
            Self::Given(origin) | Self::Guessed(origin) => Some(origin),
            Self::Unknown | Self::Any => None,
        }
    }

    /// Whether the file speaks for this URL.
    #[inline]
    pub fn holds(&self, url: &Url) -> bool {
        match self {
            Self::Given(origin) | Self::Guessed(origin) => origin.holds(url),
            Self::Unknown => url.authority.is_empty(),
            Self::Any => true,
        }
    }
}
