//! The patterns that a rule's value was meant to be.

use super::host::{Host, OwnHost, url_in};
use super::placeholder::{starred, variable_in};
use super::regex::{regex_syntax_in, sure_syntax_in, translated};
use robotsmith_matcher::edit::input;
use robotsmith_matcher::{Dialect, Flaw, Path};

/// Answers to "Disallow?" that are not paths.
const NOT_PATHS: [&str; 9] = ["all", "everything", "none", "nothing", "no", "yes", "true", "false", "null"];

/// What stands between quotes or brackets that enclose a whole value.
pub(crate) fn unquoted(value: &str) -> Option<&str> {
    const QUOTES: [char; 10] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '«', '»'];
    let quoted = value.strip_prefix(QUOTES).and_then(|rest| rest.trim_end_matches([',', ';']).strip_suffix(QUOTES));
    let bracketed = value.strip_circumfix('<', '>');
    let is_address = |inside: &&str| inside.starts_with("http") || (inside.starts_with('/') && inside.ends_with('/'));
    quoted.or(bracketed.filter(is_address)).map(str::trim)
}

/// The paths of a value that lists several.
pub(crate) fn listed_paths(value: &str) -> Option<Vec<&str>> {
    const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '|'];
    if !value.contains(SEPARATORS) {
        return None;
    }
    let paths: Vec<&str> = value.split(SEPARATORS).filter(|path| !path.is_empty()).collect();
    let has_space = value.contains([' ', '\t']);
    // `/*,*` is one pattern, about URLs with a comma.
    let is_path = |path: &&str| {
        let is_named = !path.trim_matches(['/', '*', '$']).is_empty();
        is_named && (path.starts_with('/') || (has_space && path.starts_with('*')))
    };
    (paths.len() > 1 && paths.iter().all(is_path)).then_some(paths)
}

/// Whether backslashes stand between folders, as opposed to escaping something.
pub(crate) fn is_windows_path(value: &str) -> bool {
    let starts_name = |after: &str| {
        let word = after.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        after.is_empty() || after.starts_with('*') || word.len() > 1
    };
    let has_name = value.contains(char::is_alphanumeric) && !value.ends_with("*\\");
    value.contains('\\') && (has_name || value == "\\") && value.split('\\').skip(1).all(starts_name)
}

pub(crate) struct MeantPatterns {
    pub patterns: Vec<String>,
    /// They are the likeliest reading, but not the only one.
    pub is_in_doubt: bool,
}

impl MeantPatterns {
    /// Nothing if the meaning cannot be told, or if no pattern can say it.
    pub fn of(value: &str, own_host: &OwnHost) -> Option<Self> {
        let mut meant = Self { patterns: Vec::new(), is_in_doubt: false };
        let inside = unquoted(value).unwrap_or(value);
        // In `Disallow:: /a` the colon was typed twice.
        let inside =
            inside.strip_prefix([':', '=']).map(str::trim).filter(|rest| rest.starts_with('/')).unwrap_or(inside);
        let is_regex = regex_syntax_in(inside).is_some();
        for path in listed_paths(inside).filter(|_| !is_regex).unwrap_or(vec![inside]) {
            meant.add(path, own_host)?;
        }
        let is_everything = |pattern: &String| pattern.trim_matches(['/', '*']).is_empty();
        // Only a plain `/` in quotes or turned round says "the whole site".
        let overreaches = meant.patterns.iter().any(is_everything) && !["/", "\\"].contains(&inside);
        (!overreaches && meant.patterns != [value]).then_some(meant)
    }

    fn add(&mut self, value: &str, own_host: &OwnHost) -> Option<()> {
        let host = own_host.judge(value);
        self.is_in_doubt |= host == Host::LikelyOwn;
        let path = match host {
            Host::None => value,
            Host::Own | Host::LikelyOwn => url_in(value).typed_path,
            Host::Other | Host::Unknown => return None,
        };
        let is_on_a_drive = path.get(1..3) == Some(":\\");
        if path.is_empty()
            || is_on_a_drive
            || variable_in(path).is_some()
            || NOT_PATHS.contains(&&*path.to_ascii_lowercase())
        {
            return None;
        }
        let path = starred(&if is_windows_path(path) { path.replace('\\', "/") } else { path.to_owned() });
        if regex_syntax_in(&path).is_none() {
            return self.add_plain(&path);
        }
        self.is_in_doubt |= sure_syntax_in(&path).is_none();
        for pattern in translated(&path)? {
            self.add_plain(&pattern)?;
        }
        Some(())
    }

    fn add_plain(&mut self, path: &str) -> Option<()> {
        let path = path.strip_prefix("./").map_or(path.to_owned(), |rest| format!("/{rest}"));
        if let Some((_, last_word)) = path.rsplit_once([' ', '\t']) {
            // A space inside a name has letters on both sides. Any other is a slip, or starts a remark.
            let is_gap =
                |pair: &[u8]| pair.iter().any(u8::is_ascii_whitespace) && pair.iter().any(|c| b"/*$(".contains(c));
            if path.as_bytes().windows(2).any(is_gap) {
                return None;
            }
            self.is_in_doubt |= !path.starts_with('/') || !last_word.contains(['/', '.']);
        }
        // A stray quote or bracket cannot be told from one that belongs to the URL.
        if path.contains(['"', '<', '>'])
            || path.starts_with(|c: char| c.is_ascii_punctuation() && !"/*?&._~".contains(c))
        {
            let is_about_symbols = path.starts_with(['/', '*']) && !path.ends_with('"');
            if !is_about_symbols {
                return None;
            }
            self.is_in_doubt = true;
        }
        let mut pattern = input::pattern(&path);
        if Flaw::of(pattern.as_bytes(), Dialect::Google) == Some(Flaw::DotSegment) {
            pattern = Path::prepare(&pattern).as_str().to_owned();
            self.is_in_doubt = true;
        }
        self.patterns.push(pattern);
        Some(())
    }
}
