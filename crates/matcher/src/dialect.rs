//! The ways of reading a robots.txt, each a small description that feeds the one matcher.

use crate::document::READ_LIMIT;
use crate::line::{Field, Spelling};

/// A family of crawlers that read the file alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dialect {
    Google,
    Bing,
    Yandex,
    /// The standard, assumed for a crawler that publishes nothing else.
    Rfc9309,
    /// The standard's syntax, but the first matching line wins, as in older libraries.
    FirstMatch,
}

/// What, apart from a rule, parts one User-agent line from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StackEnd {
    RulesOnly,
    AnyKey,
    AnyKeyBlankOrComment,
}

/// How a User-agent value is compared with a crawler's token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    /// Its leading letters, `_` and `-` count.
    LeadingWord,
    /// All but a `/version` counts.
    ProductToken,
    /// It is a prefix of the robot's name, and no shorter than `Yandex`.
    YandexPrefix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    Length,
    /// Length without any `*` or a final `$`.
    LiteralLength,
    FileOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Syntax {
    pub loosest_key: Spelling,
    pub needs_colon: bool,
    pub skips_bom: bool,
    /// Lines pass through a fixed C buffer: a NUL or great length ends them.
    pub cuts_lines: bool,
    pub read_limit: usize,
    /// A larger file is dropped whole.
    pub open_above_bytes: usize,
    /// With more rules than this, all are dropped.
    pub open_above_rules: usize,
    pub longest_rule: usize,
    pub stack_end: StackEnd,
    pub naming: Naming,
    pub ranking: Ranking,
    pub encodes_non_ascii: bool,
    pub upper_cases_escapes: bool,
    /// `%7E` equals `~`, and `%2A` and `%24` equal a literal `*` and `$`.
    pub decodes_escapes: bool,
    pub empty_disallow_allows_all: bool,
    pub index_html_allows_folder: bool,
}

const STANDARD: Syntax = Syntax {
    loosest_key: Spelling::Exact,
    needs_colon: true,
    skips_bom: true,
    cuts_lines: false,
    read_limit: READ_LIMIT,
    open_above_bytes: usize::MAX,
    open_above_rules: usize::MAX,
    longest_rule: usize::MAX,
    stack_end: StackEnd::RulesOnly,
    naming: Naming::ProductToken,
    ranking: Ranking::Length,
    encodes_non_ascii: true,
    upper_cases_escapes: true,
    decodes_escapes: true,
    empty_disallow_allows_all: false,
    index_html_allows_folder: false,
};

impl Dialect {
    /// Every dialect.
    pub const ALL: [Self; 5] = [Self::Google, Self::Bing, Self::Yandex, Self::Rfc9309, Self::FirstMatch];

    /// The name used on the command line and in the catalogue.
    pub fn name(self) -> &'static str {
        match self {
            Self::Google => "google",
            Self::Bing => "bing",
            Self::Yandex => "yandex",
            Self::Rfc9309 => "rfc9309",
            Self::FirstMatch => "first-match",
        }
    }

    /// The dialect with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.name() == name)
    }

    pub(crate) fn syntax(self) -> Syntax {
        match self {
            Self::Google => Syntax {
                loosest_key: Spelling::Extended,
                needs_colon: false,
                cuts_lines: true,
                naming: Naming::LeadingWord,
                decodes_escapes: false,
                index_html_allows_folder: true,
                ..STANDARD
            },
            Self::Bing => Syntax {
                loosest_key: Spelling::Typo,
                skips_bom: false,
                stack_end: StackEnd::AnyKey,
                naming: Naming::LeadingWord,
                encodes_non_ascii: false,
                decodes_escapes: false,
                ..STANDARD
            },
            Self::Yandex => Syntax {
                open_above_bytes: READ_LIMIT,
                open_above_rules: 9_999,
                stack_end: StackEnd::AnyKeyBlankOrComment,
                naming: Naming::YandexPrefix,
                ranking: Ranking::LiteralLength,
                encodes_non_ascii: false,
                upper_cases_escapes: false,
                decodes_escapes: false,
                empty_disallow_allows_all: true,
                ..STANDARD
            },
            Self::Rfc9309 => STANDARD,
            Self::FirstMatch => Syntax { ranking: Ranking::FileOrder, ..STANDARD },
        }
    }
}

impl StackEnd {
    pub(crate) fn is_reached_by(self, field: Field) -> bool {
        match field {
            Field::Allow | Field::Disallow => true,
            Field::UserAgent | Field::Junk => false,
            Field::Blank | Field::Comment => self == Self::AnyKeyBlankOrComment,
            _ => self != Self::RulesOnly,
        }
    }
}
