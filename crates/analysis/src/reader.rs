//! Crawlers that read the same rules in the same way, so that each question is asked once for all of them.

use crate::prover::{Answer, Prover};
use crate::rule_lists::RuleLists;
use robotsmith_matcher::{Crawler, Dialect, Document, Field, Groups, RuleSet, Selection, product_token};
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The crawler token that a User-agent value names.
pub(crate) fn token_of(value: &[u8]) -> String {
    String::from_utf8_lossy(product_token(value)).into_owned()
}

/// The tokens that a file names, each once, in the file's order.
pub(crate) fn named_tokens(document: &Document) -> impl Iterator<Item = String> {
    let agents = document.sparse_lines().filter(|line| line.field() == Field::UserAgent);
    let mentions: Vec<(&[u8], usize)> = agents.map(|line| (product_token(line.value()), line.number)).collect();
    let mut sorted = mentions.clone();
    sorted.sort_unstable();
    let is_first =
        move |mention: &(&[u8], usize)| sorted[sorted.partition_point(|other| other.0 < mention.0)].1 == mention.1;
    mentions.into_iter().filter(is_first).map(|(token, _)| token_of(token))
}

/// The catalogue, every other token that the files name, and one crawler that nobody names.
pub fn every_crawler(documents: &[&Document]) -> Vec<Crawler> {
    let mut crawlers = Crawler::catalogue().to_vec();
    let mut seen: BTreeSet<String> = crawlers.iter().map(|crawler| crawler.token.to_ascii_lowercase()).collect();
    let tokens = documents
        .iter()
        .flat_map(|document| named_tokens(document))
        .filter(|token| !token.is_empty() && !token.starts_with('*'));
    crawlers.extend(tokens.filter(|token| seen.insert(token.to_ascii_lowercase())).map(|token| Crawler::named(&token)));
    crawlers.push(Crawler::unnamed());
    crawlers
}

/// Merging rules counts against the budget, since a file can make thousands of crawlers each merge thousands of them.
pub(crate) fn charge_for(prover: &Prover, selection: &Selection) -> Answer<()> {
    prover.spend(selection.groups.iter().map(|group| group.len() * 16).sum())
}

/// A document's groups in each dialect, found when first needed.
pub(crate) struct Readings<'a> {
    document: &'a Document,
    groups: [OnceCell<Groups<'a>>; Dialect::ALL.len()],
}

impl<'a> Readings<'a> {
    pub(crate) fn new(document: &'a Document) -> Self {
        Self { document, groups: Default::default() }
    }

    pub(crate) fn groups(&self, dialect: Dialect) -> &Groups<'a> {
        self.groups[dialect as usize].get_or_init(|| Groups::new(self.document, dialect))
    }

    pub(crate) fn select(&self, crawler: &Crawler) -> Selection {
        self.groups(crawler.dialect).select(crawler)
    }

    pub(crate) fn rules(&self, prover: &Prover, dialect: Dialect, selection: &Selection) -> Answer<RuleSet> {
        charge_for(prover, selection)?;
        Ok(self.groups(dialect).rules(selection))
    }

    pub(crate) fn rules_for(&self, crawler: &Crawler) -> RuleSet {
        self.groups(crawler.dialect).rules(&self.select(crawler))
    }
}

/// Splits crawlers into those with the same dialect and the same groups in every one of the documents.
pub(crate) fn partition(crawlers: Vec<Crawler>, documents: &[&Readings]) -> Vec<Vec<Crawler>> {
    let mut parts: Vec<Vec<Crawler>> = Vec::new();
    let mut positions = BTreeMap::new();
    for crawler in crawlers {
        let starts =
            |readings: &&Readings| readings.select(&crawler).groups.into_iter().map(|group| group.start).chain([0]);
        let key: Vec<usize> = documents.iter().flat_map(starts).chain([crawler.dialect as usize]).collect();
        let position = *positions.entry(key).or_insert(parts.len());
        parts.resize_with(parts.len().max(position + 1), Vec::new);
        parts[position].push(crawler);
    }
    parts
}

/// Crawlers that obey the same rules in the same dialect.
pub(crate) struct Reader {
    pub crawlers: Vec<Crawler>,
    pub selection: Selection,
    pub rules: Rc<RuleSet>,
}

impl Reader {
    pub(crate) fn dialect(&self) -> Dialect {
        self.crawlers[0].dialect
    }

    pub(crate) fn tokens(&self) -> impl Iterator<Item = &str> {
        self.crawlers.iter().map(|crawler| &*crawler.token)
    }
}

pub(crate) fn readers(prover: &Prover, lists: &RuleLists, crawlers: Vec<Crawler>) -> Answer<Vec<Reader>> {
    let reader = |crawlers: Vec<Crawler>| {
        let selection = lists.readings.select(&crawlers[0]);
        Ok(Reader { rules: lists.rules(prover, crawlers[0].dialect, &selection)?, crawlers, selection })
    };
    partition(crawlers, &[&lists.readings]).into_iter().map(reader).collect()
}
