//! What the analysis has found about rows. It is filed by identity, so it stays on its row while a newer answer is due.

use super::badges::{Badge, Tone};
use super::{Item, RowKey};
use crate::File;
use robotsmith_analysis::findings::Severity;
use robotsmith_analysis::{Marks, Overlap, without_locale};
use robotsmith_bulk::Totals;
use robotsmith_matcher::Field;
use robotsmith_matcher::edit::LineId;
use robotsmith_messages::{FindingGroup, phrase, t};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Findings that a row shows as a conflict already.
const SHOWN_AS_CONFLICTS: [&str; 3] = ["allow-too-wide", "allow-loses", "tie"];

/// With more arcs than this, only those of the open row are drawn.
const MOST_ARCS: usize = 8;

#[derive(Debug)]
pub(super) struct Marked {
    /// The rule's line in the file that was analysed.
    pub line: usize,
    pub marks: Marks,
}

#[derive(Debug, Default)]
pub struct Annotations {
    /// The file and crawler that the marks were worked out for.
    pub(super) analysed: Arc<File>,
    agent: String,
    pub(super) marks: HashMap<LineId, Marked>,
    pub(super) findings: HashMap<LineId, Badge>,
    pub(super) url_counts: HashMap<LineId, u64>,
}

/// A curve in the margin that joins the two rows of a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConflictArc {
    pub winner: LineId,
    pub loser: LineId,
    pub is_surprising: bool,
}

impl Annotations {
    pub fn set(&mut self, file: Arc<File>, agent: String, marks: Vec<(usize, Marks)>, findings: &[FindingGroup]) {
        self.set_findings(&file, findings);
        let by_id = marks.into_iter().filter_map(|(line, marks)| Some((file.id_of(line)?, Marked { line, marks })));
        self.marks = by_id.collect();
        self.analysed = file;
        self.agent = agent;
    }

    /// Each line gets the badge of its most severe finding.
    fn set_findings(&mut self, file: &File, groups: &[FindingGroup]) {
        self.findings.clear();
        for group in groups.iter().filter(|group| group.severity != Severity::Note) {
            if SHOWN_AS_CONFLICTS.contains(&group.code.as_str()) {
                continue;
            }
            for id in group.lines.iter().filter_map(|&line| file.id_of(line)) {
                self.findings.entry(id).or_insert_with(|| Badge::new(group.severity.into(), &group.title));
            }
        }
    }

    /// Notes how many of the loaded URLs each rule decides.
    pub fn set_url_counts(&mut self, file: &File, totals: Option<&Totals>) {
        let counts = totals.iter().flat_map(|totals| &totals.coverage);
        self.url_counts = counts.filter_map(|(line, rule)| Some((file.id_of(*line)?, rule.decides))).collect();
    }

    /// Whether the marks are for another file or crawler than these.
    pub fn is_stale(&self, file: &File, agent: &str) -> bool {
        *self.analysed != *file || self.agent != agent
    }

    pub(super) fn url_count_badge(&self, id: LineId) -> Option<Badge> {
        self.url_counts.get(&id).map(|&count| Badge::new(Tone::Count, t::url_count(&phrase::number(count))))
    }

    /// The sums of what is known about a fold's lines.
    pub fn fold_badges(&self, lines: &[LineId]) -> Vec<Badge> {
        let is_surprising = |id: &LineId| {
            self.marks.get(id).is_some_and(|marked| marked.marks.conflicts.iter().any(|conflict| conflict.surprising))
        };
        let to_check = lines.iter().filter(|id| self.findings.contains_key(id) || is_surprising(id)).count();
        let urls = lines.iter().filter_map(|id| self.url_counts.get(id)).copied().reduce(|a, b| a + b);
        let warning = (to_check > 0).then(|| Badge::new(Tone::Warning, t::rules_to_check(&to_check)));
        warning
            .into_iter()
            .chain(urls.map(|count| Badge::new(Tone::Count, t::url_count(&phrase::number(count)))))
            .collect()
    }

    /// The rules to visit for their conflicts: each Allow that has any, the surprising ones first, without its copies.
    pub fn conflict_stops(&self) -> Vec<LineId> {
        let document = &self.analysed.document;
        let has_conflicts =
            |marked: &Marked| marked.marks.conflict_count > 0 && document.line(marked.line).field() == Field::Allow;
        let mut stops: Vec<_> = self.marks.iter().filter(|(_, marked)| has_conflicts(marked)).collect();
        stops.sort_by_key(|(_, marked)| (!marked.marks.conflicts[0].surprising, marked.line));
        let mut seen = HashSet::new();
        stops.retain(|(_, marked)| {
            seen.insert((&marked.marks.agent, without_locale(&document.line(marked.line).value_text()).to_owned()))
        });
        stops.into_iter().map(|(id, _)| *id).collect()
    }

    /// The arcs to draw beside these rows: exceptions, surprises, and every conflict of the open row.
    pub fn arcs(&self, shown: &[Item], opened: Option<LineId>) -> Vec<ConflictArc> {
        let mut arcs = Vec::new();
        for item in shown {
            let RowKey::Line(id) = item.key else { continue };
            let Some(marked) = self.marks.get(&id) else { continue };
            for conflict in &marked.marks.conflicts {
                let is_news = conflict.surprising || conflict.overlap == Overlap::Exception;
                if (opened == Some(id) || (is_news && conflict.winner == marked.line))
                    && let Some(winner) = self.analysed.id_of(conflict.winner)
                    && let Some(loser) = self.analysed.id_of(conflict.loser)
                {
                    arcs.push(ConflictArc { winner, loser, is_surprising: conflict.surprising });
                }
            }
        }
        if arcs.len() > MOST_ARCS {
            arcs.retain(|arc| opened == Some(arc.winner) || opened == Some(arc.loser));
        }
        arcs
    }
}
