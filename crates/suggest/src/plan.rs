//! All suggestions for a site, checked with the real matcher.

use crate::blocking::Blocking;
use crate::cost::Urls;
use crate::opening::Opening;
use crate::pattern::{Matcher, fixed_start};
use crate::picture::Picture;
use crate::placing::{readers, rules_for, write};
use crate::suggestion::Suggestion;
use crate::survey::{Evidence, Label, Survey};
use robotsmith_bulk::Page;
use robotsmith_matcher::{Crawler, Dialect, Document, RuleSet, SEARCH_ENGINES};
use robotsmith_messages::phrase::number;
use robotsmith_messages::t;
use robotsmith_project::Pin;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

const MOST_ROUNDS: usize = 12;
/// Yandex states a limit of 2,048 rules, and the file has its own too.
const MOST_FOR_A_LIST: usize = 1_000;
const MOST_FOR_OTHER_EVIDENCE: usize = 40;

/// What to offer, and what no rule can settle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Those that open URLs first, and then the largest.
    pub suggestions: Vec<Suggestion>,
    /// What stays crawlable.
    pub picture: Picture,
    /// How many URLs are protected.
    pub protected: u64,
    /// URLs that must be blocked but are protected too, and so stay open.
    pub on_both_sides: Urls,
    /// Other URLs that must be blocked, but stay open with the suggestions that are ticked from the start.
    pub left_open: Urls,
    /// URLs that must stay open, but stay blocked.
    pub left_blocked: Urls,
    /// The file is past the size limit. New rules would go unread, or push others out, so none are suggested.
    pub is_file_full: bool,
    agent: String,
}

impl Plan {
    /// Which suggestions are ticked from the start.
    pub fn chosen(&self) -> Vec<bool> {
        self.suggestions.iter().map(|suggestion| suggestion.is_chosen).collect()
    }

    /// Which are ticked, given the user's own choices by [`Suggestion::identity`].
    pub fn ticked(&self, choices: &HashMap<String, bool>) -> Vec<bool> {
        self.suggestions.iter().map(|one| choices.get(&one.identity()).copied().unwrap_or(one.is_chosen)).collect()
    }

    /// What the check has shown. The home page is always protected, so it alone is no assurance.
    pub fn assurance(&self) -> String {
        if self.is_guarded() { t::suggestions_safe(&number(self.protected)) } else { t::suggestions_unguarded().into() }
    }

    /// Whether the user's files protect any URL.
    pub fn is_guarded(&self) -> bool {
        self.protected > 1
    }

    /// The file that the plan was made for, with the ticked suggestions.
    pub fn apply(&self, document: &Document, ticked: &[bool]) -> Document {
        let taken =
            self.suggestions.iter().zip(ticked).filter(|(_, is_ticked)| **is_ticked).map(|(suggestion, _)| suggestion);
        write(document, &readers(document, &Crawler::named(&self.agent)), taken)
    }
}

struct Planner<'a> {
    survey: &'a Survey<'a>,
    document: &'a Document,
    readers: Vec<Crawler>,
    suggestions: Vec<Suggestion>,
}

impl Planner<'_> {
    fn rules_with(&self, is_taken: impl Fn(usize, &Suggestion) -> bool) -> Vec<RuleSet> {
        let taken: Vec<&Suggestion> = self
            .suggestions
            .iter()
            .enumerate()
            .filter(|(place, suggestion)| is_taken(*place, suggestion))
            .map(|(_, suggestion)| suggestion)
            .collect();
        let document = write(self.document, &self.readers, taken);
        self.readers.iter().map(|crawler| rules_for(&document, crawler)).collect()
    }

    fn is_open_to_any(&self, readings: &[RuleSet], position: usize) -> bool {
        readings.iter().any(|rules| self.survey.is_open(rules, position))
    }

    fn open(&mut self, label: Label) {
        let pages = self.survey.labelled(label);
        let opening = Opening {
            survey: self.survey,
            document: self.document,
            readers: &self.readers,
            may_remove: label == Label::AskedFor,
        };
        let mut found = opening.suggestions(&self.suggestions, |_| pages.clone());
        for suggestion in &mut found {
            suggestion.is_chosen = label == Label::AskedFor;
            if !suggestion.is_chosen {
                suggestion.reason = t::reason_open_presumed().into();
            }
        }
        self.suggestions.extend(found);
    }

    fn block(&mut self, evidence: Evidence, was_open: &[bool]) {
        let (mut blocking, first) = (Blocking::new(self.survey, was_open, evidence), self.suggestions.len());
        if !blocking.has_urls() {
            return;
        }
        let end = first + if evidence == Evidence::Listed { MOST_FOR_A_LIST } else { MOST_FOR_OTHER_EVIDENCE };
        for crawler in &self.readers {
            for _ in 0..MOST_ROUNDS {
                let current = write(self.document, &self.readers, &self.suggestions);
                let found = blocking.round(&current, &rules_for(&current, crawler), end - self.suggestions.len());
                if found.is_empty() {
                    break;
                }
                self.suggestions.extend(found);
            }
        }
        self.drop_needless(if evidence.is_enough() { 0 } else { first });
    }

    /// Drops each blocking suggestion from this place on whose URLs the others block anyway, the smallest first.
    fn drop_needless(&mut self, first: usize) {
        self.suggestions[first..]
            .sort_by_key(|suggestion| (!suggestion.opens, std::cmp::Reverse(suggestion.urls.count)));
        for place in (first..self.suggestions.len()).rev() {
            let suggestion = &self.suggestions[place];
            if suggestion.opens || suggestion.name == t::name_pages() {
                continue;
            }
            let (with, without) = (self.rules_with(|_, _| true), self.rules_with(|other, _| other != place));
            let matcher = Matcher::any_of(&suggestion.disallows);
            let depends_on_it = |position: usize| {
                matches!(self.survey.labels[position], Label::Unwanted(evidence) if evidence.is_enough() || !suggestion.is_chosen)
                    && matcher.matches(self.survey.path(position))
                    && with.iter().zip(&without).any(|(with, without)| {
                        self.survey.is_open(without, position) && !self.survey.is_open(with, position)
                    })
            };
            if !self.survey.under(fixed_start(&suggestion.disallows[0])).any(depends_on_it) {
                self.suggestions.remove(place);
            }
        }
    }

    /// The search reads patterns as Google does. This drops what would block a protected URL in any engine's own reading.
    fn drop_unsafe(&mut self) {
        let survey = self.survey;
        let standard =
            self.readers.iter().take(SEARCH_ENGINES.len()).map(|crawler| crawler.clone().in_dialect(Dialect::Rfc9309));
        let judges: Vec<Crawler> = self.readers.iter().cloned().chain(standard).collect();
        let read = |suggestions: &[Suggestion]| -> Vec<RuleSet> {
            let document = write(self.document, &self.readers, suggestions);
            judges.iter().map(|crawler| rules_for(&document, crawler)).collect()
        };
        let before = read(&[]);
        let loses = |after: &[RuleSet], position: usize| {
            before
                .iter()
                .zip(after)
                .any(|(before, after)| !survey.is_open(after, position) && survey.is_open(before, position))
        };

        // Without their exceptions, the new rules show which pages are at risk at all.
        let bare: Vec<Suggestion> = self
            .suggestions
            .iter()
            .map(|suggestion| Suggestion { allows: Vec::new(), removes: None, ..suggestion.clone() })
            .collect();
        let bare = read(&bare);
        let at_risk: Vec<usize> = (0..survey.labels.len())
            .filter(|&position| survey.labels[position].is_protected() && loses(&bare, position))
            .collect();
        let harms = |suggestions: &[Suggestion]| {
            !at_risk.is_empty() && {
                let after = read(suggestions);
                at_risk.iter().any(|&position| loses(&after, position))
            }
        };
        self.suggestions.retain(|suggestion| !harms(std::slice::from_ref(suggestion)));
        // Together they can still push an Allow past the size that crawlers read.
        while harms(&self.suggestions) {
            self.suggestions.pop();
        }
    }

    fn finish(mut self, agent: &str) -> Plan {
        Suggestion::gather_single_pages(&mut self.suggestions);
        let has_hits = self.suggestions.iter().any(|suggestion| suggestion.hits > 0);
        self.suggestions.sort_by_key(|one| {
            (!one.is_chosen, !one.opens, std::cmp::Reverse(if has_hits { one.hits } else { one.urls.count }))
        });
        let after = self.rules_with(|_, suggestion| suggestion.is_chosen);
        let mut plan = Plan { agent: agent.into(), ..Plan::default() };
        for (position, (page, label)) in self.survey.pages.iter().zip(&self.survey.labels).enumerate() {
            plan.protected += u64::from(label.is_protected());
            if page.must_be_blocked && self.is_open_to_any(&after, position) {
                (if label.is_protected() { &mut plan.on_both_sides } else { &mut plan.left_open }).add(page.path);
            } else if *label == Label::AskedFor && after.iter().any(|rules| !self.survey.is_open(rules, position)) {
                plan.left_blocked.add(page.path);
            }
        }
        Plan {
            picture: Picture::of(self.survey, self.document, &self.readers, &self.suggestions),
            suggestions: self.suggestions,
            ..plan
        }
    }
}

/// The same pages, with their paths taken from a text that holds them one after another.
fn pointing_into<'a>(mut paths: &'a str, mut pages: Vec<Page<'a>>) -> Vec<Page<'a>> {
    for page in &mut pages {
        (page.path, paths) = paths.split_at(page.path.len());
    }
    pages
}

/// Works out rules for a site's `pages`, which are in the order of their paths. `progress` is told how far it is, from 0 to 1.
pub fn suggest(document: &Document, chosen: &Crawler, pages: Vec<Page>, pins: &[Pin], progress: impl Fn(f64)) -> Plan {
    // Each path is visited dozens of times, in this order. That is much quicker if they lie in memory in this order too.
    let paths = pages.iter().map(|page| page.path).collect::<Vec<_>>().concat();
    let survey = Survey::new(pointing_into(&paths, pages), pins);
    let mut planner =
        Planner { survey: &survey, document, readers: readers(document, chosen), suggestions: Vec::new() };
    if document.first_unread_line().is_some() {
        return Plan { is_file_full: true, ..planner.finish(&chosen.token) };
    }
    let before = planner.rules_with(|_, _| false);
    let was_open: Vec<bool> =
        (0..survey.pages.len()).map(|position| planner.is_open_to_any(&before, position)).collect();
    planner.open(Label::AskedFor);
    for (step, evidence) in Evidence::ALL.into_iter().enumerate() {
        progress((step + 2) as f64 / (Evidence::ALL.len() + 3) as f64);
        planner.block(evidence, &was_open);
    }
    // The new rules can leave an old Disallow with no work but to block protected pages.
    planner.open(Label::AskedFor);
    planner.open(Label::Presumed);
    planner.drop_unsafe();
    planner.finish(&chosen.token)
}
