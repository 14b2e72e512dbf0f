//! How many URLs stay crawlable, for any choice of suggestions, without judging them again.

use crate::placing::{rules_for, write};
use crate::suggestion::Suggestion;
use crate::survey::Survey;
use robotsmith_matcher::{Crawler, Document, Path};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

/// The URLs that a crawler may fetch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crawlable {
    /// How many.
    pub urls: u64,
    /// How many of those are protected.
    pub protected: u64,
}

/// A rule, and the suggestions on which it depends whether the file has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Condition {
    allow: bool,
    added_by: Vec<usize>,
    removed_by: Vec<usize>,
}

impl Condition {
    fn is_certain(&self) -> bool {
        self.added_by.is_empty() && self.removed_by.is_empty()
    }

    fn holds(&self, ticked: &[bool]) -> bool {
        let any_ticked = |places: &[usize]| places.iter().any(|&place| ticked.get(place) == Some(&true));
        (self.added_by.is_empty() || any_ticked(&self.added_by)) && !any_ticked(&self.removed_by)
    }
}

/// The site's URLs, grouped by the rules that match them, the strongest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    slices: Vec<(Vec<Condition>, Crawlable)>,
}

impl Picture {
    pub(crate) fn of(survey: &Survey, document: &Document, readers: &[Crawler], suggestions: &[Suggestion]) -> Self {
        let Some(crawler) = readers.first() else { return Self::default() };
        let text_of = |document: &Document, number: usize| {
            let line = document.line(number);
            line.field().line(&line.value_text())
        };
        let rules_in = |document: &Document| -> FxHashSet<String> {
            rules_for(document, crawler).rules().iter().map(|rule| text_of(document, rule.line())).collect()
        };
        let original = rules_in(document);
        let mut by_text: FxHashMap<String, Condition> = FxHashMap::default();
        for (place, suggestion) in suggestions.iter().enumerate() {
            // One that is for certain crawlers counts only where it lands in this crawler's groups.
            let alone = (!suggestion.readers.is_empty()).then(|| rules_in(&write(document, readers, [suggestion])));
            let is_added =
                |line: &String| !original.contains(line) && alone.as_ref().is_none_or(|rules| rules.contains(line));
            for line in suggestion.added_lines().filter(is_added) {
                by_text.entry(line).or_default().added_by.push(place);
            }
            let removed = suggestion.removes.as_ref().map(|pattern| format!("Disallow: {pattern}"));
            if let Some(line) = removed.filter(|line| alone.as_ref().is_none_or(|rules| !rules.contains(line))) {
                by_text.entry(line).or_default().removed_by.push(place);
            }
        }
        let additions: Vec<Suggestion> =
            suggestions.iter().map(|suggestion| Suggestion { removes: None, ..suggestion.clone() }).collect();
        let with_all = write(document, readers, &additions);
        let rules = rules_for(&with_all, crawler);
        let conditions: Vec<Condition> = rules
            .rules()
            .iter()
            .map(|rule| Condition {
                allow: rule.allow,
                ..by_text.get(&text_of(&with_all, rule.line())).cloned().unwrap_or_default()
            })
            .collect();

        let (mut slices, mut chain) = (FxHashMap::<Vec<usize>, Crawlable>::default(), Vec::new());
        for (page, label) in survey.pages.iter().zip(&survey.labels) {
            let path = Path::prepare(page.path);
            let (path, mut below) = (rules.spell(&path), u64::MAX);
            chain.clear();
            while let Some(rule) = rules.winner_among(&path, |rule| rule.rank < below) {
                chain.push(rule.position());
                if conditions[rule.position()].is_certain() {
                    break;
                }
                below = rule.rank;
            }
            let slice = match slices.get_mut(&chain) {
                Some(slice) => slice,
                None => slices.entry(chain.clone()).or_default(),
            };
            slice.urls += 1;
            slice.protected += u64::from(label.is_protected());
        }
        let in_full = |(chain, size): (Vec<usize>, Crawlable)| {
            (chain.into_iter().map(|position| conditions[position].clone()).collect(), size)
        };
        Self { slices: slices.into_iter().map(in_full).collect() }
    }

    /// What Googlebot may fetch with the suggestions that are ticked, by their places in the plan.
    pub fn crawlable(&self, ticked: &[bool]) -> Crawlable {
        let mut sum = Crawlable::default();
        for (chain, size) in &self.slices {
            if chain.iter().find(|rule| rule.holds(ticked)).is_none_or(|rule| rule.allow) {
                sum.urls += size.urls;
                sum.protected += size.protected;
            }
        }
        sum
    }
}
