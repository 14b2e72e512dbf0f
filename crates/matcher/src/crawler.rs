//! The crawler catalogue, read from `crawlers.tsv`.

use crate::dialect::Dialect;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// What a crawler fetches pages for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Search,
    AiTraining,
    AiSearch,
    UserTriggered,
    SeoTool,
    Ads,
    Preview,
    Other,
}

impl Purpose {
    /// Every purpose, in the order shown.
    pub const ALL: [Self; 8] = [
        Self::Search,
        Self::AiTraining,
        Self::AiSearch,
        Self::UserTriggered,
        Self::SeoTool,
        Self::Ads,
        Self::Preview,
        Self::Other,
    ];

    /// The name used in the catalogue and in machine output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::AiTraining => "ai-training",
            Self::AiSearch => "ai-search",
            Self::UserTriggered => "user-triggered",
            Self::SeoTool => "seo-tool",
            Self::Ads => "ads",
            Self::Preview => "preview",
            Self::Other => "other",
        }
    }
}

/// What a crawler's operator says about robots.txt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obedience {
    Obeys,
    /// The operator says that it may not, or says nothing.
    Unsure,
    Ignores,
}

/// A crawler: one from the catalogue, or any other token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crawler {
    /// The name that a User-agent line uses.
    pub token: Cow<'static, str>,
    /// Who runs it; empty outside the catalogue.
    pub operator: &'static str,
    /// What for.
    pub purpose: Purpose,
    /// How it reads the file.
    pub dialect: Dialect,
    /// It publishes no rules of its own, so the dialect is assumed.
    pub dialect_assumed: bool,
    /// Sources differ on whether its first or its longest match wins.
    pub order_disputed: bool,
    /// Of several groups that name it, it obeys only the first.
    pub first_group_only: bool,
    /// Whose groups it follows when none names it, in order.
    pub fallbacks: Vec<&'static str>,
    /// Whose group it might follow too.
    pub possible_fallback: Option<&'static str>,
    /// Whether `*` applies to it.
    pub reads_star: bool,
    /// Whether `reads_star` is in doubt.
    pub star_unsure: bool,
    /// Whether it obeys the file at all.
    pub obedience: Obedience,
    /// Whether it honours Crawl-delay, where known.
    pub crawl_delay: Option<bool>,
    /// Names that its operator no longer lists.
    pub retired_names: Vec<&'static str>,
    /// The operator's page, or nothing.
    pub documentation: &'static str,
    /// When the entry's facts were last checked.
    pub checked: &'static str,
}

/// The search crawlers of Google, Bing and Yandex.
pub const SEARCH_ENGINES: [&str; 3] = ["Googlebot", "bingbot", "YandexBot"];

/// Crawlers to imitate, with headers in the form that their operators publish.
pub const IMITATED: [(&str, &str); 4] = [
    ("Googlebot", "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"),
    ("bingbot", "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)"),
    ("YandexBot", "Mozilla/5.0 (compatible; YandexBot/3.0; +http://yandex.com/bots)"),
    (
        "GPTBot",
        "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; GPTBot/1.4; +https://openai.com/gptbot",
    ),
];

/// Names that stand in a crawler's header in the place of its token.
const HEADER_NAMES: [(&str, &str); 1] = [("Pinterest/0.2", "Pinterestbot")];

/// What headers say in order to pass for a browser.
const BROWSER_PRODUCTS: &str =
    "Mozilla MSIE AppleWebKit Chrome Safari Gecko Firefox Version Mobile Trident Edg Edge OPR Build";

fn is_boundary(c: char) -> bool {
    !c.is_ascii_alphanumeric() && c != '-' && c != '_'
}

/// Names with no successor that their operators no longer list.
const RETIRED: &str = "retired";

fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    let lines = include_str!("../crawlers.tsv").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split('\t').map(|cell| if cell == "-" { "" } else { cell }).collect())
}

fn entry(row: &[&'static str]) -> Option<Crawler> {
    let &[token, operator, purpose, dialect, follows, obeys, delay, retired, documentation, checked] = row else {
        return None;
    };
    let follows = || follows.split_whitespace();
    Some(Crawler {
        token: Cow::Borrowed(token),
        operator,
        purpose: Purpose::ALL.into_iter().find(|known| known.name() == purpose)?,
        dialect: if matches!(dialect, "assumed" | "disputed" | "first-group") {
            Dialect::Rfc9309
        } else {
            Dialect::named(dialect)?
        },
        dialect_assumed: matches!(dialect, "assumed" | "disputed" | "first-group"),
        order_disputed: dialect == "disputed",
        first_group_only: dialect == "first-group",
        fallbacks: follows().filter(|name| !name.starts_with('*') && !name.ends_with('?')).collect(),
        possible_fallback: follows().filter(|name| !name.starts_with('*')).find_map(|name| name.strip_suffix('?')),
        reads_star: follows().any(|name| name.starts_with('*')),
        star_unsure: follows().any(|name| name == "*?"),
        obedience: match obeys {
            "yes" => Obedience::Obeys,
            "no" => Obedience::Ignores,
            "?" => Obedience::Unsure,
            _ => return None,
        },
        crawl_delay: matches!(delay, "yes" | "no").then_some(delay == "yes"),
        retired_names: retired.split_whitespace().collect(),
        documentation,
        checked,
    })
}

static CATALOGUE: LazyLock<Vec<Crawler>> = LazyLock::new(|| rows().filter_map(|row| entry(&row)).collect());

impl Crawler {
    /// Every known crawler.
    pub fn catalogue() -> &'static [Self] {
        &CATALOGUE
    }

    /// The catalogue's entry for a token, in any case.
    pub fn known(token: &str) -> Option<&'static Self> {
        CATALOGUE.iter().find(|crawler| crawler.token.eq_ignore_ascii_case(token))
    }

    /// Whether a token is no longer listed by its operator.
    pub fn is_retired(token: &str) -> bool {
        static ORPHANS: LazyLock<Vec<&str>> =
            LazyLock::new(|| rows().filter(|row| row[2] == RETIRED).map(|row| row[0]).collect());
        Self::successor_of(token).is_some() || ORPHANS.iter().any(|name| name.eq_ignore_ascii_case(token))
    }

    /// The crawler that took a retired token's place.
    pub fn successor_of(token: &str) -> Option<&'static Self> {
        CATALOGUE.iter().find(|crawler| crawler.retired_names.iter().any(|name| name.eq_ignore_ascii_case(token)))
    }

    /// The crawler with this token. One outside the catalogue is assumed to follow the standard.
    pub fn named(token: &str) -> Self {
        Self::known(token).cloned().unwrap_or_else(|| {
            let is_yandex = token.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("yandex"));
            Self {
                token: Cow::Owned(token.to_owned()),
                operator: "",
                purpose: Purpose::Other,
                dialect: if is_yandex { Dialect::Yandex } else { Dialect::Rfc9309 },
                dialect_assumed: !is_yandex,
                order_disputed: false,
                first_group_only: false,
                fallbacks: Vec::new(),
                possible_fallback: None,
                reads_star: true,
                star_unsure: false,
                obedience: Obedience::Obeys,
                crawl_delay: None,
                retired_names: Vec::new(),
                documentation: "",
                checked: "",
            }
        })
    }

    /// Any crawler that neither the file nor the catalogue names.
    pub fn unnamed() -> Self {
        Self::named("*")
    }

    /// The catalogue crawler that a User-Agent header names: the longest token that stands in it as a word.
    pub fn in_header(header: &str) -> Option<&'static Self> {
        Self::position_in_header(header).map(|position| &CATALOGUE[position])
    }

    /// As [`Crawler::in_header`], as a position in the catalogue.
    pub fn position_in_header(header: &str) -> Option<usize> {
        /// Tokens in lower case, by their first word.
        static BY_WORD: LazyLock<BTreeMap<String, Vec<(String, usize)>>> = LazyLock::new(|| {
            let tokens = CATALOGUE.iter().enumerate().map(|(position, crawler)| (&*crawler.token, position));
            let mut by_word: BTreeMap<String, Vec<_>> = BTreeMap::new();
            let aliases =
                HEADER_NAMES.map(|(name, token)| (name, CATALOGUE.iter().position(|known| known.token == token)));
            for (name, position) in tokens.chain(aliases.into_iter().filter_map(|(name, at)| Some((name, at?)))) {
                let name = name.to_ascii_lowercase();
                by_word
                    .entry(name.split(is_boundary).next().unwrap_or_default().into())
                    .or_default()
                    .push((name, position));
            }
            by_word
        });
        /// For each first byte, the lengths of those words, one bit each. Most words of a header fail on this already.
        static LENGTHS: LazyLock<[u64; 256]> = LazyLock::new(|| {
            let mut lengths = [0; 256];
            for word in BY_WORD.keys().filter(|word| !word.is_empty()) {
                lengths[usize::from(word.as_bytes()[0])] |= 1 << word.len().min(63);
            }
            lengths
        });
        let (header, lengths) = (header.to_ascii_lowercase(), &*LENGTHS);
        let (mut longest, mut position, mut next) = (0, None, 0);
        for word in header.as_bytes().split(|&byte| is_boundary(byte.into())) {
            let start = next;
            next += word.len() + 1;
            if word.first().is_none_or(|&first| lengths[usize::from(first)] & 1 << word.len().min(63) == 0) {
                continue;
            }
            let (before, rest) = header.split_at(start);
            for (token, at) in BY_WORD.get(&rest[..word.len()]).into_iter().flatten() {
                let is_whole =
                    rest.strip_prefix(token).is_some_and(|after| after.chars().next().is_none_or(is_boundary));
                // "like Googlebot" is another crawler's courtesy.
                if is_whole && token.len() > longest && !before.ends_with("like ") {
                    (longest, position) = (token.len(), Some(*at));
                }
            }
        }
        position
    }

    /// The crawler that a user means by a token or a pasted User-Agent header. A browser's header names none.
    pub fn from_input(input: &str) -> Self {
        let input = input.trim();
        if !input.contains(['/', '(', ';']) {
            return Self::named(input);
        }
        if let Some(known) = Self::in_header(input) {
            return known.clone();
        }
        let is_own = |name: &&str| {
            name.starts_with(char::is_alphanumeric)
                && !BROWSER_PRODUCTS.split(' ').any(|part| name.eq_ignore_ascii_case(part))
        };
        let words = || input.split([' ', ';', '(', ')', ',']).filter(|word| !word.contains([':', '@']));
        let names = || words().map(|word| word.split('/').next().unwrap_or_default()).filter(is_own);
        let is_robot =
            |name: &&str| ["bot", "spider", "crawl"].iter().any(|word| name.to_ascii_lowercase().contains(word));
        let declared =
            input.rsplit_once("compatible;").map_or(input, |(_, rest)| rest).split([';', '(', ')', '/']).next();
        let declared =
            declared.map(str::trim).filter(|name| name.split(' ').next().is_some_and(|first| is_own(&first)));
        let product = || words().filter_map(|word| Some(word.split_once('/')?.0)).find(is_own);
        declared.or_else(|| names().find(is_robot)).or_else(product).map_or_else(Self::unnamed, Self::named)
    }

    /// Whether this is no crawler, but a token from a draft standard that states a preference.
    pub fn is_draft_token(&self) -> bool {
        self.token.starts_with("__usage")
    }

    /// The same crawler, read in another dialect.
    pub fn in_dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = dialect;
        self.dialect_assumed = false;
        self.order_disputed = false;
        self.first_group_only = false;
        self
    }

    /// Whether a search for `words` should find it. Turkish `ı` and `İ` count as `i`.
    pub fn answers_to(&self, words: &str) -> bool {
        let words = words.trim().replace(['ı', 'İ'], "i").to_ascii_lowercase();
        let names = [&*self.token, self.operator].into_iter().chain(self.retired_names.iter().copied());
        names.into_iter().any(|name| name.to_ascii_lowercase().contains(&words))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_read_and_unique() {
        for row in rows().filter(|row| row[2] != RETIRED) {
            let crawler = entry(&row).unwrap_or_else(|| panic!("bad row {row:?}"));
            assert_eq!(Crawler::known(row[0]), Some(&crawler));
            assert!(crawler.fallbacks.iter().all(|token| Crawler::known(token).is_some()), "{row:?}");
        }
    }
}
