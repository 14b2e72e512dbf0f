//! The sums of a bulk test: by verdict, rule, crawler and origin.

use crate::collection::Collection;
use crate::harm::Harm;
use crate::judge::{Flag, Judge, Outcome};
use crate::migration::Migration;
use crate::record::Source;
use crate::results::Results;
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

    pub(crate) fn count(&mut self, outcome: Outcome) {
        self.allowed += u64::from(outcome == Outcome::Allowed);
        self.blocked += u64::from(outcome == Outcome::Blocked);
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
    /// The redirect maps among the files.
    pub migration: Migration,
    /// Log hits by crawler.
    pub hits: Vec<(String, Tally)>,
    /// The commonest origins that are set aside.
    pub origins: Vec<(String, u64)>,
}

pub(crate) fn largest<T: Copy>(
    items: impl IntoIterator<Item = (impl AsRef<str>, T)>,
    size: fn(T) -> u64,
) -> Vec<(String, T)> {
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
        let mut set_aside = vec![0; urls.authorities.len()];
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
            if let Some(line) = judged.line().filter(|_| judged.is_own()) {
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
            hits: largest(
                hits.into_iter().map(|(crawler, tally)| (&Crawler::catalogue()[usize::from(crawler)].token, tally)),
                Tally::total,
            ),
            origins: largest(origins, |count| count),
            ..totals
        }
    }
}
