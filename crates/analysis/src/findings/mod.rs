//! What is wrong with a file, or worth knowing about it. Each code has a file in `checks/`.

mod checks;
mod context;
mod dismissal;
mod fix;
mod observation;
mod remedy;

pub use checks::CHECKS;
pub use dismissal::dismissal;
pub use fix::{Fix, FixKind};
pub use remedy::Remedy;

use crate::prover::Prover;
use crate::rule_lists::RuleLists;
use crate::text::Text;
use context::Context;
use observation::{Observation, Spoils};
use robotsmith_matcher::{Crawler, Disguise, Document, Origin};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

/// One kind of finding.
#[derive(Debug)]
pub struct Check {
    /// Its stable code.
    pub code: &'static str,
    /// The code in words.
    pub title: Text,
    /// Why it matters.
    pub about: Text,
    /// A file that raises it.
    pub before: &'static str,
    /// That file put right.
    pub after: &'static str,
    run: fn(&Context, &mut Vec<Observation>),
}

impl Check {
    /// The check with this code.
    pub fn named(code: &str) -> Option<&'static Self> {
        CHECKS.iter().find(|check| check.code == code)
    }
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    /// The file does harm, or plainly not what it says.
    Error,
    /// It deserves a look.
    Warning,
    /// It is harmless.
    Note,
}

impl Severity {
    /// The name used in machine output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// One finding on one line.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Its stable code.
    pub code: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// The line that it is about.
    pub line: usize,
    /// False for something that the file lacks, which has a line only so as to have a place.
    pub is_about_line: bool,
    /// Whether it is a note that makes no difference to the site.
    pub is_housekeeping: bool,
    /// The other line that the message speaks of.
    pub other_line: Option<usize>,
    /// What to say.
    pub message: Text,
    /// The crawlers that it holds for; `*` stands for any not named.
    pub agents: Rc<[String]>,
    /// Whether those are only some of the crawlers that read the line, and the message does not say so.
    pub partial: bool,
    /// A URL that shows it.
    pub example: Option<String>,
    /// How to settle it.
    pub fix: Option<Fix>,
    /// A comment in the file dismisses it.
    pub dismissed: bool,
}

/// Whom and what to lint for.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// One crawler, or else every crawler.
    pub crawler: Option<Crawler>,
    /// The site that the file belongs to, if known.
    pub site: Option<Origin>,
}

fn run_checks(context: &mut Context) -> Vec<Finding> {
    // Source code has lines that look like faulty rules. Only what the file is matters then.
    let is_code = matches!(context.document.disguise(), Some(Disguise::Php | Disguise::Liquid | Disguise::Script));
    let mut findings = Vec::new();
    for check in CHECKS.iter().filter(|check| !is_code || check.code == "not-robots-txt") {
        let mut observations = Vec::new();
        (check.run)(context, &mut observations);
        context.take_note_of(&mut observations);
        findings.extend(context.findings_from(check.code, observations));
    }
    findings
}

/// Every finding, by severity and then line.
pub fn lint(prover: &Prover, document: &Document, scope: &Scope) -> Vec<Finding> {
    lint_with_lists(prover, &RuleLists::new(document), scope)
}

pub(crate) fn lint_with_lists<'a>(prover: &'a Prover, lists: &'a RuleLists<'a>, scope: &'a Scope) -> Vec<Finding> {
    let mut context = Context::new(prover, lists, scope);
    let mut findings = run_checks(&mut context);
    dismissal::mark(lists.document, &context.outline, &mut findings);
    findings.sort_by_key(|finding| (finding.severity, finding.line));
    findings
}

/// The lines that will act differently once the file's errors and warnings are settled, each with the line at fault.
pub(crate) fn faulty_lines(prover: &Prover, document: &Document) -> BTreeMap<usize, usize> {
    let (scope, lists) = (Scope::default(), RuleLists::new(document));
    let mut context = Context::new(prover, &lists, &scope);
    run_checks(&mut context);
    context.into_faulty_lines()
}
