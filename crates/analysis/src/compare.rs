//! Two files, compared by what they do.

use crate::difference::{Area, Differences, differences};
use crate::prover::Prover;
use crate::reader::{Readings, every_crawler, partition};
use robotsmith_matcher::edit::Outline;
use robotsmith_matcher::{Crawler, Document, Field};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Areas listed for one set of crawlers.
const MOST_AREAS: usize = 1_000;

/// Crawlers whose verdicts changed alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// Their tokens; `*` stands for any crawler not named.
    pub crawlers: Vec<String>,
    /// Where the verdicts differ.
    pub areas: Vec<Area>,
    /// There are more areas than these.
    pub more: bool,
}

/// A line other than a rule or User-agent that only one of the files has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineChange {
    /// Whether the new file has it.
    pub added: bool,
    /// The key and value.
    pub text: String,
    /// The crawler whose group holds it, if it belongs to one.
    pub agent: Option<String>,
}

/// How two files differ in effect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comparison {
    /// Changed verdicts.
    pub changes: Vec<Change>,
    /// Crawlers for which the question stays open.
    pub undecided: Vec<String>,
    /// Changed Sitemap, Crawl-delay and other lines.
    pub other_lines: Vec<LineChange>,
}

impl Comparison {
    /// Whether every verdict is proven the same.
    pub fn same_verdicts(&self) -> bool {
        self.changes.is_empty() && self.undecided.is_empty()
    }
}

fn by_reader<'a>(
    prover: &'a Prover,
    readings: &'a [Readings; 2],
    crawlers: Vec<Crawler>,
    limit: usize,
) -> impl Iterator<Item = (Vec<Crawler>, Differences)> {
    partition(crawlers, &[&readings[0], &readings[1]]).into_iter().map(move |crawlers| {
        let found =
            match readings.each_ref().map(|file| file.rules(prover, crawlers[0].dialect, &file.select(&crawlers[0]))) {
                [Ok(old), Ok(new)] => differences(prover, &old, &new, limit),
                _ => Differences { undecided: true, ..Differences::default() },
            };
        (crawlers, found)
    })
}

fn other_lines(document: &Document) -> BTreeSet<(String, Option<String>)> {
    const AGENTS_NAMED: usize = 100;
    let outline = Outline::of(document);
    let mut lines = BTreeSet::new();
    for line in document
        .sparse_lines()
        .filter(|line| !line.field().is_rule() && line.field() != Field::UserAgent && line.has_colon())
    {
        let key = if line.field() == Field::Unknown {
            line.key().to_ascii_lowercase()
        } else {
            line.field().key().to_owned()
        };
        let text = format!("{key}: {}", line.value_text());
        match outline.card_of(line.number).filter(|_| !matches!(line.field(), Field::Sitemap | Field::CleanParam)) {
            Some(card) => {
                let agents = card
                    .agents
                    .iter()
                    .take(AGENTS_NAMED)
                    .map(|&agent| document.line(agent).value_text().to_ascii_lowercase());
                lines.extend(agents.map(|agent| (text.clone(), Some(agent))));
            }
            None => lines.extend([(text, None)]),
        }
    }
    lines
}

/// Compares two files for one crawler, or for [every crawler](every_crawler).
pub fn compare(prover: &Prover, old: &Document, new: &Document, only: Option<&Crawler>) -> Comparison {
    let mut comparison = Comparison::default();
    if old == new {
        return comparison;
    }
    let crawlers = only.map_or_else(|| every_crawler(&[old, new]), |crawler| vec![crawler.clone()]);
    let mut positions = BTreeMap::new();
    for (crawlers, found) in by_reader(prover, &[Readings::new(old), Readings::new(new)], crawlers, MOST_AREAS) {
        let tokens = || crawlers.iter().map(|crawler| crawler.token.to_string());
        if found.undecided {
            comparison.undecided.extend(tokens());
        }
        if !found.areas.is_empty() {
            let position = *positions.entry(found.areas.clone()).or_insert(comparison.changes.len());
            if position == comparison.changes.len() {
                comparison.changes.push(Change { crawlers: Vec::new(), areas: found.areas, more: found.more });
            }
            comparison.changes[position].crawlers.extend(tokens());
        }
    }
    let (before, after) = (other_lines(old), other_lines(new));
    let change = |added| {
        move |(text, agent): &(String, Option<String>)| LineChange { added, text: text.clone(), agent: agent.clone() }
    };
    comparison.other_lines =
        before.difference(&after).map(change(false)).chain(after.difference(&before).map(change(true))).collect();
    comparison
}

/// Whether an edit is proven to change no verdict for any crawler, with Cloudflare's block and without it.
pub fn is_safe(prover: &Prover, old: &Document, new: &Document) -> bool {
    let agree = |old: &Document, new: &Document| {
        let readings = [Readings::new(old), Readings::new(new)];
        by_reader(prover, &readings, every_crawler(&[old, new]), 0).all(|(_, found)| found.are_none())
    };
    agree(old, new) && old.without_managed().zip(new.without_managed()).is_none_or(|(old, new)| agree(&old, &new))
}
