//! The narrowest way to open protected URLs that a file blocks.

use crate::exceptions::Exceptions;
use crate::placing::{rules_for, write};
use crate::suggestion::Suggestion;
use crate::survey::Survey;
use robotsmith_bulk::Page;
use robotsmith_matcher::{Crawler, Document, SEARCH_ENGINES};
use robotsmith_messages::t;
use robotsmith_project::Pin;
use std::collections::BTreeMap;

/// So few pages are each opened alone.
const MOST_SINGLE_PAGES: usize = 3;
/// With more Allows than this, the Disallow itself is the mistake.
const MOST_EXCEPTIONS: usize = 25;
/// Where the Disallow has to stay.
const MOST_EXCEPTIONS_IF_NEED_BE: usize = 300;
/// Under a Disallow that was removed or beaten, another can lie.
const ROUNDS: usize = 3;

pub(crate) struct Opening<'a> {
    pub survey: &'a Survey<'a>,
    pub document: &'a Document,
    pub readers: &'a [Crawler],
    /// Whether a Disallow may be commented out.
    pub may_remove: bool,
}

impl Opening<'_> {
    fn of_rule(&self, current: &Document, crawler: &Crawler, line: usize, pages: &[usize]) -> Option<Suggestion> {
        let (survey, rules) = (self.survey, rules_for(current, crawler));
        let disallow = current.line(line).value_text().into_owned();
        let is_meant_blocked = |position: usize| {
            pages.binary_search(&position).is_err()
                && !survey.labels[position].is_protected()
                && !survey.is_open(&rules, position)
        };
        let must_stay_blocked = |allow: &str, position: usize| {
            is_meant_blocked(position)
                || (pages.len() <= MOST_SINGLE_PAGES && !allow.ends_with('$') && pages.contains(&position))
        };
        let exceptions = Exceptions {
            survey,
            disallows: std::slice::from_ref(&disallow),
            must_stay_blocked: &must_stay_blocked,
            expects_more: false,
        };
        let suggestion = Suggestion {
            name: t::name_opening(&disallow),
            opens: true,
            readers: vec![crawler.token.to_string()],
            ..Suggestion::about(survey, pages)
        };

        let few = exceptions.freeing(pages.to_vec(), MOST_EXCEPTIONS);
        let does_useful_work = || {
            (0..survey.pages.len())
                .any(|position| survey.winner(&rules, position) == Some((line, false)) && is_meant_blocked(position))
        };
        if few.is_none()
            && self.may_remove
            && !current.managed_lines().contains(&line)
            && (disallow == "/" || !does_useful_work())
        {
            return Some(Suggestion { reason: t::reason_remove().into(), removes: Some(disallow), ..suggestion });
        }
        let allows = few.or_else(|| exceptions.freeing(pages.to_vec(), MOST_EXCEPTIONS_IF_NEED_BE))?;
        Some(Suggestion { reason: t::reason_open().into(), allows, ..suggestion })
    }

    /// Suggestions, on top of `earlier` ones, that open the pages which `wanted` gives for each crawler.
    pub fn suggestions(&self, earlier: &[Suggestion], wanted: impl Fn(&Crawler) -> Vec<usize>) -> Vec<Suggestion> {
        let mut found: Vec<Suggestion> = Vec::new();
        for crawler in self.readers {
            let mut pages = wanted(crawler);
            for _ in 0..ROUNDS {
                let current = write(self.document, self.readers, earlier.iter().chain(&found));
                let (rules, mut by_line) = (rules_for(&current, crawler), BTreeMap::<usize, Vec<usize>>::new());
                for position in std::mem::take(&mut pages) {
                    if let Some((line, false)) = self.survey.winner(&rules, position) {
                        by_line.entry(line).or_default().push(position);
                    }
                }
                for (line, blocked) in by_line {
                    let Some(new) = self.of_rule(&current, crawler, line, &blocked) else { continue };
                    match found.iter_mut().find(|known| known.allows == new.allows && known.removes == new.removes) {
                        Some(known) => known.readers.extend(new.readers),
                        None => found.push(new),
                    }
                    pages.extend(blocked);
                }
                pages.sort_unstable();
            }
        }
        found
    }
}

/// The `new` file with exceptions for the protected URLs that the `old` one left open. Nothing if they cannot all be spared.
pub fn spare(old: &Document, new: &Document, pages: Vec<Page>, pins: &[Pin]) -> Option<Document> {
    let (survey, readers) = (Survey::new(pages, pins), SEARCH_ENGINES.map(Crawler::named));
    let open_before = |crawler: &Crawler| -> Vec<usize> {
        let rules = rules_for(old, crawler);
        (0..survey.pages.len())
            .filter(|&position| survey.labels[position].is_protected() && survey.is_open(&rules, position))
            .collect()
    };
    let found =
        Opening { survey: &survey, document: new, readers: &readers, may_remove: false }.suggestions(&[], open_before);
    let spared = write(new, &readers, &found);
    let keeps_all = |crawler: &Crawler| {
        let rules = rules_for(&spared, crawler);
        open_before(crawler).into_iter().all(|position| survey.is_open(&rules, position))
    };
    readers.iter().all(keeps_all).then_some(spared)
}
