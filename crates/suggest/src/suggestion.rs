//! One set of rules to offer, with its name and its evidence.

use crate::candidates::{Candidate, Shape};
use crate::cost::Urls;
use crate::pattern::spread;
use crate::survey::{Evidence, Survey};
use crate::topic::Topic;
use robotsmith_matcher::Field;
use robotsmith_messages::phrase::number;
use robotsmith_messages::t;
use serde::{Deserialize, Serialize};

/// Rules that belong together. Each suggestion spares the protected URLs on its own, whichever others are taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    /// What it is about. This becomes the comment above its rules.
    pub name: String,
    /// Why it is suggested, and why it is not ticked if it is not.
    pub reason: String,
    /// The URLs that it blocks, or opens.
    pub urls: Urls,
    /// How often a log has those.
    pub hits: u64,
    /// Whether it is ticked from the start.
    pub is_chosen: bool,
    /// Whether it opens protected URLs, and blocks nothing.
    pub opens: bool,
    pub(crate) allows: Vec<String>,
    pub(crate) disallows: Vec<String>,
    /// The pattern of a Disallow to comment out.
    pub(crate) removes: Option<String>,
    /// The crawlers whose groups need it; none for all.
    pub(crate) readers: Vec<String>,
}

fn name(candidate: &Candidate) -> String {
    let subject = &candidate.subject;
    match (candidate.topic.and_then(Topic::title), candidate.shape) {
        (Some(title), Shape::Depth) => title.into(),
        (Some(title), _) => format!("{title}: {subject}"),
        (_, Shape::Folder) => t::name_folder(subject),
        (
            _,
            Shape::Parameter
            | Shape::ParameterOfPage
            | Shape::LaterParameter
            | Shape::ParameterFamily
            | Shape::ParameterValue,
        ) => t::name_parameter(subject),
        (_, Shape::PageWithQuery) => t::name_query(subject),
        (_, Shape::FileType) => t::name_file_type(subject),
        (_, Shape::ExactPage) => t::name_pages().into(),
        (_, Shape::Name | Shape::Start | Shape::Stem | Shape::Depth) => t::name_like(&candidate.patterns[0]),
    }
}

fn reason(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Listed => t::reason_listed(),
        Evidence::Canonicalised => t::reason_canonicalised(),
        Evidence::Variant => t::reason_variant(),
        Evidence::Noindex => t::reason_noindex(),
        Evidence::Redirect => t::reason_redirect(),
        Evidence::Calendar => t::reason_calendar(),
        Evidence::Pagination => t::reason_pagination(),
    }
}

impl Suggestion {
    pub(crate) fn about(survey: &Survey, pages: &[usize]) -> Self {
        let examples =
            spread(pages, Urls::EXAMPLES).into_iter().map(|position| survey.path(position).to_owned()).collect();
        let hits = pages.iter().map(|&position| u64::from(survey.pages[position].hits)).sum();
        Self { urls: Urls { count: pages.len() as u64, examples }, hits, ..Self::default() }
    }

    pub(crate) fn blocking(
        survey: &Survey,
        candidate: &Candidate,
        evidence: Evidence,
        allows: Vec<String>,
        pages: &[usize],
        spared: usize,
    ) -> Self {
        let mut reason = reason(evidence).to_owned();
        if candidate.shape == Shape::LaterParameter {
            reason = format!("{reason} {}", t::reason_one_filter(&candidate.subject));
        }
        if spared > 0 {
            reason = format!("{reason} {}", t::reason_spares(&number(spared as u64)));
        }
        Self {
            name: name(candidate),
            reason,
            is_chosen: evidence.is_enough(),
            allows,
            disallows: candidate.patterns.clone(),
            ..Self::about(survey, pages)
        }
    }

    /// Joins the rules for single pages into one suggestion.
    pub(crate) fn gather_single_pages(suggestions: &mut Vec<Self>) {
        let mut singles = suggestions.extract_if(.., |suggestion| suggestion.name == t::name_pages());
        let Some(mut all) = singles.next() else { return };
        for single in singles {
            all.disallows.extend(single.disallows);
            all.allows.extend(single.allows);
            all.hits += single.hits;
            for path in &single.urls.examples {
                all.urls.add(path);
            }
        }
        suggestions.push(all);
    }

    /// The lines that it adds. The Allows come first, for parsers that take the first match.
    pub(crate) fn added_lines(&self) -> impl Iterator<Item = String> {
        self.allows
            .iter()
            .map(|pattern| Field::Allow.line(pattern))
            .chain(self.disallows.iter().map(|pattern| Field::Disallow.line(pattern)))
    }

    /// What stays the same of it when the plan is made again for a slightly different file or other URLs.
    pub fn identity(&self) -> String {
        format!("{}\n{}", self.name, self.disallows.join("\n"))
    }

    /// Its lines as they will stand in the file.
    pub fn rules(&self) -> Vec<String> {
        self.added_lines()
            .chain(self.removes.iter().map(|pattern| format!("# {}", Field::Disallow.line(pattern))))
            .collect()
    }
}
