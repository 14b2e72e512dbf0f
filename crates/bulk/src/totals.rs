//! The sums of a bulk test: by verdict, rule, folder, parameter, crawler and origin.

use crate::collection::{Collection, Entry};
use crate::harm::Harm;
use crate::judge::{Flag, Judge, Outcome};
use crate::migration::Migration;
use crate::pages::{Page, is_style_or_script};
use crate::record::Source;
use crate::results::{Results, list_parameters};
use robotsmith_matcher::{Crawler, Url};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Folders, parameters and origins listed.
const MOST_LISTED: usize = 60;

/// URLs by verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Allowed ones.
    pub allowed: u64,
    /// Blocked ones.
    pub blocked: u64,
}

impl Tally {
    /// Both together.
    pub fn total(self) -> u64 {
        self.allowed + self.blocked
    }

    fn count(&mut self, outcome: Outcome) {
        self.allowed += u64::from(outcome == Outcome::Allowed);
        self.blocked += u64::from(outcome == Outcome::Blocked);
    }
}

/// What lies in a folder, or has a parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// Its rows by verdict.
    pub tally: Tally,
    /// Those of them that are hits in a log.
    pub hits: u64,
    /// Those that are styles or scripts.
    pub styles_and_scripts: u64,
    /// Those of which a crawl says whether they are indexable.
    pub crawled: u64,
    /// Those that are.
    pub indexable: u64,
    /// Its protected URLs, each counted once.
    pub protected: u64,
    /// Their clicks.
    pub clicks: f64,
}

impl Share {
    fn count(&mut self, outcome: Outcome, entry: &Entry, is_code: bool) {
        self.tally.count(outcome);
        self.hits += u64::from(matches!(entry.source, Source::Hit(_)));
        self.styles_and_scripts += u64::from(is_code);
        self.crawled += u64::from(entry.noindex.is_some() || entry.is_canonicalised);
        self.indexable += u64::from(entry.is_indexable());
    }

    fn count_protected(&mut self, page: &Page) {
        self.protected += 1;
        self.clicks += f64::from(page.clicks);
    }

    fn rows(self) -> u64 {
        self.tally.total()
    }
}

/// What one rule does to the URLs at hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// The URLs that it decides.
    pub decides: u64,
    /// For an Allow, those of them that would be blocked without it.
    pub opens: u64,
}

/// The sums.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    /// All URLs that have a verdict.
    pub all: Tally,
    /// Those that have none.
    pub other_site: u64,
    /// Those whose verdict is uncertain.
    pub uncertain: u64,
    /// The weight of the blocked ones, if any URL has a weight.
    pub blocked_weight: Option<f64>,
    /// The rules that block URLs which matter.
    pub harms: Vec<Harm>,
    /// Flagged URLs.
    pub flags: Vec<(Flag, u64)>,
    /// By line: each rule of the chosen crawler, and any other that decides a URL.
    pub coverage: Vec<(usize, Coverage)>,
    /// The commonest query parameters.
    pub parameters: Vec<(String, Share)>,
    /// The redirect maps among the files.
    pub migration: Migration,
    /// Log hits by crawler.
    pub hits: Vec<(String, Tally)>,
    /// The commonest origins that are set aside.
    pub origins: Vec<(String, u64)>,
}

fn largest<T: Copy>(items: impl IntoIterator<Item = (impl AsRef<str>, T)>, size: fn(T) -> u64) -> Vec<(String, T)> {
    let mut items: Vec<_> = items.into_iter().collect();
    let order = |a: &(_, T), b: &(_, T)| {
        size(b.1).cmp(&size(a.1)).then_with(|| AsRef::<str>::as_ref(&a.0).cmp(AsRef::<str>::as_ref(&b.0)))
    };
    if items.len() > MOST_LISTED {
        items.select_nth_unstable_by(MOST_LISTED, order);
        items.truncate(MOST_LISTED);
    }
    items.sort_unstable_by(order);
    items.into_iter().map(|(name, value)| (name.as_ref().to_owned(), value)).collect()
}

impl Results {
    fn blocked_weight(&self, urls: &Collection) -> Option<f64> {
        let weighted = || (0..urls.len()).filter(|&position| urls.entries[position].weight().is_some());
        let [first, last] = [weighted().next()?, weighted().next_back()?].map(|position| urls.entries[position].file);
        let blocked = weighted().filter(|&position| self.judged[position].outcome == Outcome::Blocked);
        // Within one file all rows add up, so repeats need not be looked for.
        let weights: Vec<f32> = if first == last {
            blocked.filter_map(|position| urls.entries[position].weight()).collect()
        } else {
            self.distinct(urls, blocked).into_iter().filter_map(|url| url.weight).collect()
        };
        Some(weights.into_iter().fold(0.0, |sum, weight| sum + f64::from(weight)))
    }

    /// Sums the results up. `judge` is the one that gave them.
    pub fn totals(&self, urls: &Collection, judge: &mut Judge) -> Totals {
        let mut totals = Totals::default();
        let mut coverage: FxHashMap<usize, Coverage> = judge
            .reading(0, Source::Listed)
            .rules
            .rules()
            .iter()
            .map(|rule| (rule.line(), Coverage::default()))
            .collect();
        let (mut flags, mut hits) = (BTreeMap::new(), BTreeMap::<u8, Tally>::new());
        let mut by_parameter: FxHashMap<&str, Share> = FxHashMap::default();
        let (mut set_aside, mut names) = (vec![0; urls.authorities.len()], Vec::new());
        for (position, (judged, entry)) in self.judged.iter().zip(&urls.entries).enumerate() {
            totals.all.count(judged.outcome);
            totals.migration.count(entry.source, judged.outcome);
            totals.uncertain += u64::from(judged.uncertain);
            set_aside[entry.authority as usize] += u64::from(judged.outcome == Outcome::OtherSite);
            if let Some(flag) = judged.flag {
                *flags.entry(flag).or_default() += 1;
            }
            if let Source::Hit(Some(crawler)) = entry.source {
                hits.entry(crawler).or_default().count(judged.outcome);
            }
            if !judged.is_own() {
                continue;
            }
            let path = urls.path_text(position);
            list_parameters(path, &mut names);
            let is_code = !names.is_empty() && is_style_or_script(path);
            for name in &names {
                by_parameter.entry(name).or_default().count(judged.outcome, entry, is_code);
            }
            if let Some(line) = judged.line() {
                let covered = coverage.entry(line).or_default();
                covered.decides += 1;
                if judged.outcome == Outcome::Allowed {
                    let (rules, path) = (&judge.reading(0, entry.source).rules, urls.path(position));
                    covered.opens += u64::from(
                        rules
                            .winner_among(&rules.spell(&path), |rule| rule.line() != line)
                            .is_some_and(|rule| !rule.allow),
                    );
                }
            }
        }
        for page in self.protected(urls) {
            list_parameters(page.path, &mut names);
            for name in &names {
                by_parameter.entry(name).or_default().count_protected(&page);
            }
        }
        let mut origins: FxHashMap<String, u64> = FxHashMap::default();
        for (authority, &count) in urls.authorities.iter().zip(&set_aside).filter(|(_, count)| **count > 0) {
            *origins
                .entry(Url::prepare(authority).origin().map_or_else(|| authority.clone(), |origin| origin.to_string()))
                .or_default() += count;
        }
        let mut coverage: Vec<_> = coverage.into_iter().collect();
        coverage.sort_unstable_by_key(|(line, _)| *line);
        Totals {
            blocked_weight: self.blocked_weight(urls),
            harms: self.harms(urls),
            other_site: set_aside.iter().sum(),
            flags: flags.into_iter().collect(),
            coverage,
            parameters: largest(by_parameter, Share::rows),
            hits: largest(
                hits.into_iter().map(|(crawler, tally)| (&Crawler::catalogue()[usize::from(crawler)].token, tally)),
                Tally::total,
            ),
            origins: largest(origins, |count| count),
            ..totals
        }
    }

    /// The largest folders directly inside `folder`. An empty name stands for the pages that lie in it themselves.
    pub fn folders(&self, urls: &Collection, folder: &str) -> Vec<(String, Share)> {
        let mut children: FxHashMap<&str, Share> = FxHashMap::default();
        for (position, judged) in self.judged.iter().enumerate().filter(|(_, judged)| judged.is_own()) {
            if let Some(child) = child_of(folder, urls.path_text(position)) {
                children.entry(child).or_default().count(judged.outcome, &urls.entries[position], false);
            }
        }
        for page in self.protected(urls) {
            if let Some(child) = child_of(folder, page.path) {
                children.entry(child).or_default().count_protected(&page);
            }
        }
        largest(children, Share::rows)
    }

    fn protected<'a>(&self, urls: &'a Collection) -> impl Iterator<Item = Page<'a>> {
        urls.marked_among(|row| self.judged[row].is_own()).into_iter().filter(Page::is_protected)
    }
}

fn child_of<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    let end = rest.bytes().position(|byte| matches!(byte, b'/' | b'?')).filter(|&at| rest.as_bytes()[at] == b'/');
    Some(end.map_or("", |at| &rest[..=at]))
}
