//! Patterns for people who do not think in wildcards, and patterns read back.

use crate::example::{FIRST_PARAMETER, instances};
use crate::glob::Glob;
use robotsmith_matcher::edit::input;
use robotsmith_matcher::{Crawler, Document, Path, Reading};

/// What a user wants a rule to cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Folder,
    Page,
    FileType,
    Parameter,
    Word,
}

impl Intent {
    /// Every intent, in the order offered.
    pub const ALL: [Self; 5] = [Self::Folder, Self::Page, Self::FileType, Self::Parameter, Self::Word];

    /// The patterns that cover it, or each item of a list; none for empty input.
    ///
    /// ```
    /// use robotsmith_analysis::helper::Intent;
    /// assert_eq!(Intent::Parameter.patterns("?sort=price"), ["/*?sort=", "/*&sort="]);
    /// assert_eq!(Intent::FileType.patterns("pdf, doc"), ["/*.pdf$", "/*.pdf?", "/*.doc$", "/*.doc?"]);
    /// ```
    pub fn patterns(self, typed: &str) -> Vec<String> {
        let typed = input::one_line(typed);
        // A path or a word can hold a comma or a space, but hardly both together.
        let items: Vec<&str> = match self {
            Self::FileType | Self::Parameter => typed.split([',', ';', ' ', '|']).collect(),
            Self::Folder | Self::Page | Self::Word => typed.split(", ").collect(),
        };
        items.into_iter().flat_map(|item| self.patterns_for_one(item.trim())).collect()
    }

    fn patterns_for_one(self, typed: &str) -> Vec<String> {
        let text = match self {
            // A name such as `.git` is a folder or a page here, not a file type.
            Self::Folder | Self::Page if typed.starts_with(['.', '?']) => input::pattern(&format!("/{typed}")),
            Self::Folder | Self::Page => input::pattern(typed),
            Self::FileType => {
                input::escaped(typed.rsplit('.').next().unwrap_or_default().trim_end_matches('$').as_bytes())
            }
            Self::Parameter => {
                let name = typed.split('=').next().and_then(|name| name.rsplit(['?', '&']).next());
                input::escaped(name.unwrap_or_default().as_bytes())
            }
            Self::Word => input::escaped(typed.trim_matches('*').as_bytes()),
        };
        match self {
            _ if text.is_empty() => Vec::new(),
            Self::Folder => {
                vec![format!("{}/", text.split('?').next().unwrap_or_default().trim_end_matches(['/', '*']))]
            }
            Self::Page => vec![format!("{}$", text.trim_end_matches('$'))],
            Self::FileType => vec![format!("/*.{text}$"), format!("/*.{text}?")],
            Self::Parameter => vec![format!("/*?{text}="), format!("/*&{text}=")],
            Self::Word => vec![format!("/*{text}")],
        }
    }
}

/// A pattern, ready to be put in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadBack {
    /// What a URL starts with, then what it holds, in order.
    pub pieces: Vec<String>,
    /// Whether it ends with the last piece.
    pub anchored: bool,
    /// A URL that the pattern matches.
    pub matching: String,
    /// A similar URL that it does not.
    pub near_miss: Option<String>,
}

/// Reads a rule's value back as Google takes it; nothing if no URL matches it.
pub fn read_back(value: &[u8]) -> Option<ReadBack> {
    let file = Document::parse([b"User-agent: *\nDisallow: ", value].concat());
    let rules = Reading::new(&file, &Crawler::named("Googlebot")).rules;
    let pattern = rules.pattern(rules.rules().first()?);
    let matches = |text: &String| pattern.matches(Path::prepare(text).as_str().as_bytes());
    let matching = instances(&Glob::rooted(pattern).next()?).find(matches)?;
    let end = pattern.spans(matching.as_bytes())?.last()?.end;
    let cut = |at: usize| matching[..at.max(1)].to_owned();
    let tries = [
        format!("{matching}{}page=2", if matching.contains('?') { '&' } else { '?' }),
        matching.replacen('?', &format!("?{FIRST_PARAMETER}&"), 1),
        cut(end - 1),
        format!("/en{matching}"),
    ];
    let near_miss = tries.into_iter().find(|text| !matches(text) && Path::prepare(text).as_str() == text);
    let pieces =
        pattern.text.split(|&byte| byte == b'*').map(|piece| String::from_utf8_lossy(piece).into_owned()).collect();
    Some(ReadBack { pieces, anchored: pattern.anchored, matching, near_miss })
}
