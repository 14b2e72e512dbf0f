//! All that an editor shows after an edit, worked out together.

use crate::access::{CrawlerRow, grid_with_lists};
use crate::findings::{Finding, Scope, lint_with_lists};
use crate::marks::{Marks, marks_with_lists};
use crate::prover::Prover;
use crate::reader::every_crawler;
use crate::rule_lists::RuleLists;
use robotsmith_matcher::{Crawler, Document};

/// The answers of [`marks_with_all_of`](crate::marks_with_all_of), [`lint`](crate::findings::lint) and
/// [`grid`](crate::grid), which come sooner together than one by one.
#[derive(Debug)]
pub struct Review {
    /// The marks of each line that has any.
    pub marks: Vec<(usize, Marks)>,
    /// Every finding.
    pub findings: Vec<Finding>,
    /// Every crawler against the whole site.
    pub grid: Vec<CrawlerRow>,
}

impl Review {
    /// Each of the three gets the prover's whole budget. `in_full` is the line whose every conflict is wanted.
    pub fn of(prover: &Prover, document: &Document, chosen: &Crawler, in_full: Option<usize>, scope: &Scope) -> Self {
        let lists = RuleLists::new(document);
        Self {
            marks: marks_with_lists(&prover.renewed(), &lists, chosen, in_full),
            findings: lint_with_lists(&prover.renewed(), &lists, scope),
            grid: grid_with_lists(&prover.renewed(), &lists, every_crawler(&[document]), &[]),
        }
    }
}
