//! How much of the site each crawler may fetch.

use crate::prover::{Answer, Prover, allows, regions};
use crate::reader::{every_crawler, partition};
use crate::rule_lists::RuleLists;
use robotsmith_matcher::{Crawler, Document, Path, Reading, RuleSet, Selection, Verdict};
use serde::{Deserialize, Serialize};

/// How much of a site is open to a crawler, `/robots.txt` aside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    Open,
    /// With a URL of each kind.
    Partly {
        allowed: String,
        blocked: String,
    },
    Closed,
    Undecided,
}

/// A URL with this verdict. Any rule that wins somewhere wins at its own generic path, so those are enough to try.
pub(crate) fn example_with(prover: &Prover, rules: &RuleSet, allowed: bool) -> Answer<Option<String>> {
    for (_, glob) in regions(rules).filter(|(rule, _)| allows(*rule) == allowed) {
        if let Some(example) = prover.example_in(&glob, |path| Ok(allows(prover.winner(rules, path)?) == allowed))? {
            return Ok(Some(example));
        }
    }
    Ok(None)
}

impl Access {
    /// Decides it for a rule list.
    pub fn of(prover: &Prover, rules: &RuleSet) -> Self {
        match (example_with(prover, rules, true), example_with(prover, rules, false)) {
            (_, Ok(None)) => Self::Open,
            (Ok(None), _) => Self::Closed,
            (Ok(Some(allowed)), Ok(Some(blocked))) => Self::Partly { allowed, blocked },
            _ => Self::Undecided,
        }
    }

    /// The name used in machine output.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Partly { .. } => "partly-open",
            Self::Closed => "closed",
            Self::Undecided => "undecided",
        }
    }
}

/// One crawler's row of the grid.
#[derive(Clone, Debug)]
pub struct CrawlerRow {
    /// The crawler.
    pub crawler: Crawler,
    /// The groups that decide.
    pub selection: Selection,
    /// The whole site.
    pub access: Access,
    /// Whether `/` is blocked.
    pub is_home_blocked: bool,
    /// How many Disallow rules it reads.
    pub disallow_count: usize,
    /// The given paths, in order.
    pub verdicts: Vec<Verdict>,
}

/// Every crawler against the whole site and some paths, by purpose.
pub fn grid(prover: &Prover, document: &Document, paths: &[Path]) -> Vec<CrawlerRow> {
    grid_of(prover, document, every_crawler(&[document]), paths)
}

/// As [`grid`], for these crawlers.
pub fn grid_of(prover: &Prover, document: &Document, crawlers: Vec<Crawler>, paths: &[Path]) -> Vec<CrawlerRow> {
    grid_with_lists(prover, &RuleLists::new(document), crawlers, paths)
}

pub(crate) fn grid_with_lists(
    prover: &Prover,
    lists: &RuleLists,
    crawlers: Vec<Crawler>,
    paths: &[Path],
) -> Vec<CrawlerRow> {
    let readings = &lists.readings;
    let mut rows = Vec::new();
    for crawlers in partition(crawlers, &[readings]) {
        let rules = lists.rules(prover, crawlers[0].dialect, &readings.select(&crawlers[0]));
        let disallow_count = rules.as_ref().map_or(0, |rules| rules.rules().iter().filter(|rule| !rule.allow).count());
        let is_home_blocked = rules.as_ref().is_ok_and(|rules| !allows(rules.winner(b"/")));
        let access = rules.map_or(Access::Undecided, |rules| Access::of(prover, &rules));
        // Crawlers that read alike can still differ in what is unknown about them.
        let mut judged: Vec<(_, Vec<Verdict>)> = Vec::new();
        for crawler in crawlers {
            let unknowns = (crawler.obedience, crawler.order_disputed, crawler.possible_fallback, crawler.star_unsure);
            let verdicts = match judged.iter().find(|(known, _)| *known == unknowns) {
                Some((_, verdicts)) => verdicts.clone(),
                None if paths.is_empty() => Vec::new(),
                None => {
                    let reading = Reading::among(readings.groups(crawler.dialect), &crawler);
                    let verdicts: Vec<Verdict> = paths.iter().map(|path| reading.judge(path)).collect();
                    judged.push((unknowns, verdicts.clone()));
                    verdicts
                }
            };
            rows.push(CrawlerRow {
                selection: readings.select(&crawler),
                crawler,
                access: access.clone(),
                is_home_blocked,
                disallow_count,
                verdicts,
            });
        }
    }
    let place = |crawler: &Crawler| {
        Crawler::catalogue().iter().position(|known| known.token == crawler.token).unwrap_or(usize::MAX)
    };
    rows.sort_by_cached_key(|row| (row.crawler.purpose, place(&row.crawler), row.crawler.token == "*"));
    rows
}
