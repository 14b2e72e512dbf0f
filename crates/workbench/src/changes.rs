//! What an edit changes, in effect and in text, put in words.

use robotsmith_analysis::{Change, DiffLine, Prover, compare, differences, text_diff};
use robotsmith_matcher::edit::Outline;
use robotsmith_matcher::{Crawler, Dialect, Document, Reading};
use robotsmith_messages::{Effect, effect, phrase, t};
use serde::{Deserialize, Serialize};

const AREAS_LISTED: usize = 200;
const DIFF_LINES_LISTED: usize = 600;

/// URLs whose verdict changed for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangedArea {
    pub now_allowed: bool,
    pub example: String,
    /// The deciding lines before and after.
    pub lines: String,
}

/// Crawlers whose verdicts changed alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CrawlerChange {
    pub crawlers: Vec<String>,
    pub areas: Vec<ChangedArea>,
    /// There are more areas than these.
    pub has_more: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes {
    pub effect: Effect,
    pub verdicts: Vec<CrawlerChange>,
    /// Crawlers for which the question stays open.
    pub undecided: Vec<String>,
    /// Changed lines that are not rules, in words.
    pub other_lines: Vec<String>,
    pub diff: Vec<DiffLine>,
    pub diff_lines_left_out: usize,
}

impl Changes {
    pub fn between(prover: &Prover, old: &Document, new: &Document) -> Self {
        let comparison = compare(prover, old, new, None);
        let in_words = |change: Change| CrawlerChange {
            has_more: change.more || change.areas.len() > AREAS_LISTED,
            areas: (change.areas.iter().take(AREAS_LISTED))
                .map(|area| ChangedArea {
                    now_allowed: area.now_allowed,
                    example: area.example.clone(),
                    lines: phrase::area_lines(area, old, new),
                })
                .collect(),
            crawlers: change.crawlers,
        };
        let mut diff = text_diff(old, new);
        let diff_lines_left_out = diff.len().saturating_sub(DIFF_LINES_LISTED);
        diff.truncate(DIFF_LINES_LISTED);
        Self {
            effect: effect(prover, old, new, &comparison),
            other_lines: comparison.other_lines.iter().take(AREAS_LISTED).map(phrase::line_change).collect(),
            verdicts: comparison.changes.into_iter().map(in_words).collect(),
            undecided: comparison.undecided,
            diff,
            diff_lines_left_out,
        }
    }

    /// Every crawler whose verdict changes for some URL.
    pub fn crawlers(&self) -> Vec<String> {
        self.verdicts.iter().flat_map(|change| change.crawlers.iter().cloned()).collect()
    }
}

/// What to tell the user after a move, or after deleting a line that is no rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveReport {
    pub text: String,
    /// Only the order within the group matters, and sorting would settle it.
    pub can_sort: bool,
}

/// One sentence for those who lose a URL, and one for those who gain one.
fn verdict_sentences(changes: &[Change]) -> Vec<String> {
    let mut sentences = Vec::new();
    for now_allowed in [false, true] {
        let mut areas = changes.iter().flat_map(|change| &change.areas);
        let Some(first) = areas.find(|area| area.now_allowed == now_allowed) else { continue };
        let has_it = |change: &&Change| {
            change.areas.iter().any(|area| area.now_allowed == now_allowed && area.example == first.example)
        };
        let crawlers: Vec<String> = changes.iter().filter(has_it).flat_map(|change| change.crawlers.clone()).collect();
        let sentence = if now_allowed { t::move_opens } else { t::move_blocks };
        sentences.push(sentence(&first.example, &phrase::crawlers(&crawlers)));
    }
    sentences
}

impl MoveReport {
    /// `moved` is the line's new number; none if it was deleted, which is worth a word only if verdicts change.
    pub fn of(prover: &Prover, old: &Document, new: &Document, moved: Option<usize>) -> Option<Self> {
        let plain = |text| Some(Self { text, can_sort: false });
        let comparison = compare(prover, old, new, None);
        if !comparison.changes.is_empty() {
            return plain(format!("{} {}", t::move_changes(), verdict_sentences(&comparison.changes).join(" ")));
        }
        if !comparison.undecided.is_empty() {
            return plain(t::undecided_for(&phrase::crawlers(&comparison.undecided)));
        }
        let outline = Outline::of(new);
        let agent = outline.card_of(moved?).map_or_default(|group| new.line(group.agents[0]).value_text());
        let parser = Crawler::from_input(&agent).in_dialect(Dialect::FirstMatch);
        let [before, after] = [old, new].map(|document| Reading::new(document, &parser).rules);
        match differences(prover, &before, &after, 1).areas.first() {
            Some(area) => Some(Self {
                text: t::move_first_match(&phrase::direction(area.now_allowed), &area.example),
                can_sort: true,
            }),
            None => plain(t::move_harmless().into()),
        }
    }
}
