//! Chooses Disallow rules: again and again, the one that blocks most of what is left for the lines that it costs.

use crate::candidates::{Candidate, Shape, candidates};
use crate::exceptions::Exceptions;
use crate::pattern::{Matcher, fixed_start, spread};
use crate::suggestion::Suggestion;
use crate::survey::{Evidence, Label, Survey};
use crate::topic::Topic;
use robotsmith_matcher::{Dialect, Document, RuleSet};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BinaryHeap;

/// Candidates come from this many URLs a round. Each is then checked against all.
const URLS_A_ROUND: usize = 3_000;
const MOST_EXCEPTIONS: usize = 6;
const COST_OF_AN_EXCEPTION: f64 = 2.0;
/// Without the user's word, a rule is worth a line only for this many URLs.
const FEWEST_URLS: usize = 3;

/// The search for rules against URLs that are unwanted for one reason.
pub(crate) struct Blocking<'a> {
    survey: &'a Survey<'a>,
    evidence: Evidence,
    /// By position, whether any crawler may fetch the page as the user's file stands.
    was_open: &'a [bool],
    unwanted: Vec<usize>,
    some_protected: Vec<usize>,
    /// Each candidate is taken or turned down once.
    settled: FxHashSet<Candidate>,
}

/// A candidate that spares all that is protected.
struct Checked {
    allows: Vec<String>,
    /// The unwanted pages that it blocks.
    blocked: Vec<usize>,
    spared: usize,
    cost: f64,
}

/// A candidate with the sampled pages that named it.
struct Offer {
    candidate: Candidate,
    members: Vec<usize>,
    checked: Option<Checked>,
}

impl<'a> Blocking<'a> {
    pub fn new(survey: &'a Survey, was_open: &'a [bool], evidence: Evidence) -> Self {
        let mut blocking = Self {
            survey,
            evidence,
            was_open,
            unwanted: survey.labelled(Label::Unwanted(evidence)),
            some_protected: Vec::new(),
            settled: FxHashSet::default(),
        };
        if !blocking.unwanted.is_empty() {
            blocking.some_protected = spread(
                &(0..was_open.len()).filter(|&position| blocking.is_guarded(position)).collect::<Vec<_>>(),
                URLS_A_ROUND,
            );
        }
        blocking
    }

    pub fn has_urls(&self) -> bool {
        !self.unwanted.is_empty()
    }

    fn is_guarded(&self, position: usize) -> bool {
        match self.survey.labels[position] {
            Label::AskedFor => true,
            Label::Presumed => self.was_open[position],
            _ => false,
        }
    }

    fn exceptions(&self, candidate: &Candidate, guarded: Vec<usize>) -> Option<Vec<String>> {
        let must_stay_blocked = |allow: &str, position: usize| match self.survey.labels[position] {
            // An opened folder can have variants too. The next round blocks those with a longer rule.
            Label::Unwanted(evidence) if evidence == self.evidence => {
                !(allow.ends_with('/') && !allow.contains('*') && self.survey.path(position).contains('?'))
            }
            Label::Unwanted(evidence) if evidence < self.evidence => true,
            label => label != Label::AskedFor && !self.was_open[position],
        };
        Exceptions {
            survey: self.survey,
            disallows: &candidate.patterns,
            must_stay_blocked: &must_stay_blocked,
            expects_more: true,
        }
        .freeing(guarded, MOST_EXCEPTIONS)
    }

    /// A page that is wanted itself, or of which nothing is known, may well have other queries that are wanted too.
    fn may_have_good_queries(&self, candidate: &Candidate) -> bool {
        let is_wanted = || {
            self.survey
                .under(&candidate.subject)
                .next()
                .is_some_and(|first| self.survey.path(first) == candidate.subject && self.is_guarded(first))
        };
        candidate.shape == Shape::PageWithQuery
            && candidate.topic.is_none()
            && (self.some_protected.len() <= 1 || is_wanted())
    }

    /// The guarded pages that a candidate matches for engines that decode escapes, in the page or in the rule.
    fn guarded_in_other_spelling(&self, candidate: &Candidate) -> Vec<usize> {
        let standard = Matcher::in_dialect(&candidate.patterns, Dialect::Rfc9309);
        let is_hit = |position: &usize| self.is_guarded(*position) && standard.matches(self.survey.path(*position));
        if candidate.patterns.iter().any(|pattern| standard.decodes(pattern)) {
            (0..self.was_open.len()).filter(is_hit).collect()
        } else {
            self.survey.respelt.iter().copied().filter(is_hit).collect()
        }
    }

    fn check(&self, candidate: &Candidate) -> Option<Checked> {
        let matcher = Matcher::any_of(&candidate.patterns);
        let range = self.survey.under(fixed_start(&candidate.patterns[0]));
        let matches = |position: &usize| range.contains(position) && matcher.matches(self.survey.path(*position));
        // Most candidates fail on a few protected URLs already, which saves going through all.
        self.exceptions(candidate, self.some_protected.iter().copied().filter(matches).collect())?;

        let (mut guarded, mut blocked, mut neutral, mut doubtful) = (Vec::new(), Vec::new(), 0_usize, 0_usize);
        for position in range.clone().filter(matches) {
            match self.survey.labels[position] {
                _ if self.is_guarded(position) => guarded.push(position),
                _ if !self.was_open[position] => {}
                Label::Unwanted(evidence) if evidence == self.evidence => blocked.push(position),
                Label::Unwanted(evidence) if evidence.is_enough() || !self.evidence.is_enough() => {}
                Label::Unwanted(_) => doubtful += 1,
                _ => neutral += 1,
            }
        }
        guarded.extend(self.guarded_in_other_spelling(candidate).into_iter().filter(|position| !matches(position)));
        let is_known_waste = candidate.topic.is_some_and(Topic::is_waste);
        let bystanders = (neutral + doubtful) as f64 / blocked.len().max(1) as f64;
        let goes_too_far = match self.evidence {
            Evidence::Variant | Evidence::Calendar | Evidence::Pagination => neutral > 0 || bystanders > 0.1,
            Evidence::Listed => !is_known_waste && bystanders > 3.0,
            _ => neutral as f64 > blocked.len() as f64 * 3.0 && !is_known_waste || doubtful > blocked.len(),
        };
        let fewest = candidate.fewest_urls().max(if self.evidence == Evidence::Listed { 1 } else { FEWEST_URLS });
        if goes_too_far || blocked.len() < fewest {
            return None;
        }
        let spared = guarded.len();
        let allows = self.exceptions(candidate, guarded).filter(|allows| blocked.len() > allows.len() * 2)?;
        let caution = if self.may_have_good_queries(candidate) { 1.5 } else { 1.0 };
        let cost =
            (candidate.cost() * caution + allows.len() as f64 * COST_OF_AN_EXCEPTION) * (1.0 + bystanders.min(1.0));
        Some(Checked { allows, blocked, spared, cost })
    }

    fn offers(&self, document: &Document, rules: &RuleSet, sample: &[usize]) -> Vec<Offer> {
        let mut members: FxHashMap<Candidate, Vec<usize>> = FxHashMap::default();
        for &position in sample {
            let allow = self.survey.winner(rules, position).map(|(line, _)| document.line(line).value_text());
            for candidate in candidates(self.survey.path(position)) {
                let is_on_offer = self.evidence == Evidence::Listed
                    || (candidate.shape != Shape::ExactPage
                        && (candidate.topic == Some(Topic::Pagination)) == (self.evidence == Evidence::Pagination));
                let candidate = match &allow {
                    Some(allow) => candidate.against(allow),
                    None => Some(candidate),
                };
                if let Some(candidate) = candidate.filter(|candidate| is_on_offer && !self.settled.contains(candidate))
                {
                    members.entry(candidate).or_default().push(position);
                }
            }
        }
        let mut offers: Vec<Offer> =
            members.into_iter().map(|(candidate, members)| Offer { candidate, members, checked: None }).collect();
        // Of equal offers the heap gives the last, which should be the most natural.
        offers.sort_unstable_by(|a, b| b.candidate.cmp(&a.candidate));
        offers
    }

    /// Up to `limit` rules for what is still open under `rules`. None means that no further round would find any.
    pub fn round(&mut self, document: &Document, rules: &RuleSet, limit: usize) -> Vec<Suggestion> {
        let open: Vec<usize> =
            self.unwanted.iter().copied().filter(|&position| self.survey.is_open(rules, position)).collect();
        let sample = spread(&open, URLS_A_ROUND);
        let mut offers = self.offers(document, rules, &sample);
        let mut is_covered = vec![false; self.was_open.len()];
        let gain = |offer: &Offer, is_covered: &[bool]| {
            offer.members.iter().filter(|&&position| !is_covered[position]).count()
        };
        let score = |offer: &Offer, gain: usize| {
            (gain as f64 * 1e6 / offer.checked.as_ref().map_or(offer.candidate.cost(), |checked| checked.cost)) as u64
        };

        // Scores only fall, so one that is still the best when it is worked out again is the best of all.
        let mut heap: BinaryHeap<(u64, usize)> =
            offers.iter().enumerate().map(|(place, offer)| (score(offer, offer.members.len()), place)).collect();
        let (mut found, mut has_common_rule) = (Vec::new(), false);
        while let Some((expected, place)) = heap.pop().filter(|_| found.len() < limit) {
            let offer = &mut offers[place];
            let left = gain(offer, &is_covered);
            // What is rare in a sample is left to the next round, which sees more of it.
            let is_too_rare = sample.len() < open.len() && left < FEWEST_URLS && has_common_rule;
            if left == 0 || is_too_rare {
                continue;
            }
            if score(offer, left) < expected {
                heap.push((score(offer, left), place));
            } else if let Some(checked) = offer.checked.take() {
                has_common_rule |= left >= FEWEST_URLS;
                for &position in &checked.blocked {
                    is_covered[position] = true;
                }
                found.push(Suggestion::blocking(
                    self.survey,
                    &offer.candidate,
                    self.evidence,
                    checked.allows,
                    &checked.blocked,
                    checked.spared,
                ));
                self.settled.insert(offer.candidate.clone());
            } else if let Some(checked) = self.check(&offer.candidate) {
                offer.checked = Some(checked);
                heap.push((score(offer, left), place));
            } else {
                self.settled.insert(offer.candidate.clone());
            }
        }
        found
    }
}
