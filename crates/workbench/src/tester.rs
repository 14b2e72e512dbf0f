//! The URLs that a user tests by hand, and why each gets its verdict.

use robotsmith_analysis::{EngineReadings, Opinion};
use robotsmith_matcher::{Crawler, Dialect, Document, Origin, Path, Reading, Rule, Site, Url, Verdict};
use robotsmith_messages::{phrase, t};
use std::ops::Range;
use std::sync::Arc;

pub const DEFAULT_AGENT: &str = "Googlebot";

/// The tester's first paths serve as examples in proofs, and as the columns of the crawler table.
const MOST_PATHS: usize = 12;
const MOST_RULES_EXPLAINED: usize = 12;

/// What the user has set around the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tester {
    /// One URL a line, as typed.
    pub urls: Arc<String>,
    /// The chosen crawler's token.
    pub agent: String,
    /// The site as typed; empty if none is given.
    pub site: String,
    /// Whether the URLs of every host count as this site's.
    pub is_staging: bool,
}

impl Default for Tester {
    fn default() -> Self {
        Self { urls: Arc::default(), agent: DEFAULT_AGENT.into(), site: String::new(), is_staging: false }
    }
}

fn urls_in(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|url| !url.is_empty())
}

/// The token of the crawler that a link or an attribute names, by token or by User-Agent header.
pub fn agent_named(typed: &str) -> String {
    if typed.trim().is_empty() { DEFAULT_AGENT.into() } else { Crawler::from_input(typed).token.into_owned() }
}

/// The position of the URL that a caret is on. The caret counts UTF-16 code units, as browsers do.
pub fn url_at_caret(text: &str, caret: usize) -> usize {
    let mut units = 0;
    let end = text.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > caret
    });
    urls_in(&text[..end.map_or(text.len(), |(at, _)| at)]).count().saturating_sub(1)
}

/// The crawlers to offer for a search: the exact match, the catalogue's other matches, then the text as a token.
pub fn crawlers_matching(typed: &str) -> Vec<Crawler> {
    let meant = Crawler::from_input(typed);
    let found = Crawler::catalogue().iter().filter(|crawler| crawler.answers_to(typed) && **crawler != meant);
    let mut crawlers: Vec<Crawler> = found.cloned().collect();
    if Crawler::known(&meant.token).is_some() {
        crawlers.insert(0, meant);
    } else if !meant.token.is_empty() {
        crawlers.push(meant);
    }
    crawlers
}

impl Tester {
    pub fn origin(&self) -> Option<Origin> {
        Origin::parse(&self.site)
    }

    fn scope(&self) -> Site {
        if self.is_staging { Site::Any } else { Site::choose(self.origin(), urls_in(&self.urls)) }
    }

    /// Adds a path unless it is listed, and gives its position.
    pub(crate) fn include(&mut self, path: &str) -> usize {
        let site = self.scope();
        let is_same = |url: Url| url.path.as_str() == path && site.holds(&url);
        if let Some(position) = urls_in(&self.urls).map(Url::prepare).position(is_same) {
            return position;
        }
        let position = urls_in(&self.urls).count();
        let text = format!("{}\n{}", self.urls.trim_end(), Url::text_for(path, site.origin()));
        self.urls = Arc::new(text.trim_start().to_owned());
        position
    }
}

/// What follows from a [`Tester`] alone, so that an edit to the file need not go through the URLs again.
#[derive(Clone, Debug, PartialEq)]
pub struct UrlList {
    text: Arc<String>,
    pub count: usize,
    /// Which URLs the file speaks for.
    pub site: Site,
    /// How many of the URLs it does not speak for.
    pub on_other_hosts: usize,
    /// The first few paths on this site.
    pub paths: Vec<String>,
}

impl UrlList {
    pub fn of(tester: &Tester) -> Self {
        let site = tester.scope();
        // Most URLs start with the site as it is written, which is much quicker to see than to prepare them.
        let start = site.origin().map(|origin| format!("{origin}/"));
        let is_own =
            |url: &&str| start.as_ref().is_some_and(|start| url.starts_with(start)) || site.holds(&Url::prepare(url));
        let own = urls_in(&tester.urls).filter(is_own).map(Url::prepare);
        Self {
            text: tester.urls.clone(),
            count: urls_in(&tester.urls).count(),
            on_other_hosts: urls_in(&tester.urls).filter(|url| !is_own(url)).count(),
            paths: own.take(MOST_PATHS).map(|url| url.path.as_str().to_owned()).collect(),
            site,
        }
    }

    /// The URLs at these positions, as typed.
    pub fn typed(&self, positions: Range<usize>) -> impl Iterator<Item = &str> {
        urls_in(&self.text).skip(positions.start).take(positions.len())
    }

    /// The lines that match the URL at a position, the winner first.
    pub fn matching_lines(&self, position: usize, reading: &Reading) -> Vec<usize> {
        let url = self.typed(position..position + 1).map(Url::prepare).find(|url| self.site.holds(url));
        url.iter().flat_map(|url| matching_rules(reading, &url.path)).map(|rule| rule.line()).collect()
    }
}

fn matching_rules(reading: &Reading, path: &Path) -> Vec<Rule> {
    if path.is_robots_txt() { Vec::new() } else { reading.rules.matching(&reading.rules.spell(path)) }
}

/// One URL with its verdict.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TestedUrl {
    pub typed: String,
    pub path: String,
    /// None for a URL of another host.
    pub verdict: Option<Verdict>,
    /// What each engine says, once they were asked.
    pub opinions: Vec<Opinion>,
}

impl TestedUrl {
    pub fn of(typed: &str, site: &Site, readings: &EngineReadings) -> Self {
        let url = Url::prepare(typed);
        let verdict = site.holds(&url).then(|| readings.chosen.judge(&url.path));
        Self { typed: typed.into(), path: url.path.as_str().into(), verdict, opinions: Vec::new() }
    }

    /// Asks the other engines too, which reads the file once more for each.
    pub fn with_opinions(mut self, document: &Document, readings: &EngineReadings) -> Self {
        if self.verdict.is_some() {
            self.opinions = readings.opinions(document, &Path::prepare(&self.path));
        }
        self
    }

    /// Keeps what the other engines said a moment ago, as long as the verdict holds, so that it does not blink.
    pub fn with_opinions_of(mut self, earlier: Option<&Self>) -> Self {
        if let Some(earlier) = earlier.filter(|earlier| earlier.path == self.path && earlier.verdict == self.verdict) {
            self.opinions.clone_from(&earlier.opinions);
        }
        self
    }

    /// Which engines give the other verdict, in words.
    pub fn disagreement(&self) -> Option<String> {
        let others =
            self.opinions.iter().filter(|opinion| opinion.cause.is_some() && opinion.dialect != Dialect::FirstMatch);
        let names: Vec<&str> = others.map(|opinion| phrase::dialect(opinion.dialect)).collect();
        (!names.is_empty()).then(|| t::engines_differ(&names.join(", "), &names.len()))
    }
}

/// A rule that matches a tested URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub line: usize,
    pub is_allow: bool,
    pub pattern: String,
    /// The engine reads this pattern into the line.
    pub is_implied: bool,
    pub length: usize,
    /// Its length beside the longest match's.
    pub percent: usize,
    /// The parts of [`Explanation::path`] that it matches.
    pub spans: Vec<Range<usize>>,
}

/// Why a URL got its verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// What a crawler asks for, where that is not what was typed.
    pub requested_as: Option<String>,
    /// The path as the engine compares it with patterns.
    pub path: String,
    /// Which group counts, and how the winner was picked.
    pub reason: String,
    /// The strongest first.
    pub matches: Vec<Match>,
    pub unlisted: usize,
    pub doubt: Option<String>,
}

impl Explanation {
    pub fn of(typed: &str, document: &Document, reading: &Reading) -> Self {
        let url = Url::prepare(typed);
        let (path, matching) = (reading.rules.spell(&url.path), matching_rules(reading, &url.path));
        let outcome = match &matching[..] {
            _ if url.path.is_robots_txt() => t::why_robots_txt().into(),
            [] => t::why_no_rule().into(),
            [_] => t::why_one_rule().into(),
            [first, second, ..] if first.length() == second.length() && first.allow != second.allow => {
                t::why_tie(&matching.len())
            }
            _ => t::why_longest(&matching.len()),
        };
        let longest = matching.iter().map(Rule::length).max().unwrap_or(1);
        let describe = |rule: &Rule| {
            let pattern = reading.rules.pattern(rule);
            let implied =
                || format!("{}{}", String::from_utf8_lossy(pattern.text), if pattern.anchored { "$" } else { "" });
            Match {
                line: rule.line(),
                is_allow: rule.allow,
                pattern: if rule.implied { implied() } else { document.line(rule.line()).value_text().into_owned() },
                is_implied: rule.implied,
                length: rule.length(),
                percent: rule.length() * 100 / longest,
                spans: pattern.spans(&path).unwrap_or_default(),
            }
        };
        let is_respelt = !url.typed_path.is_empty() && url.typed_path != url.path.as_str();
        Self {
            requested_as: is_respelt.then(|| url.path.as_str().into()),
            path: String::from_utf8_lossy(&path).into_owned(),
            reason: format!("{} {outcome}", phrase::basis(document, &reading.crawler, &reading.selection)),
            matches: matching.iter().take(MOST_RULES_EXPLAINED).map(describe).collect(),
            unlisted: matching.len().saturating_sub(MOST_RULES_EXPLAINED),
            doubt: reading.judge(&url.path).doubt.map(|doubt| phrase::doubt(doubt, &reading.crawler)),
        }
    }
}
