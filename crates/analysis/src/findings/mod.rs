//! What is wrong with a file, or worth knowing about it. Each code has a file here, and its text in the message catalogue.

mod context;
mod dismissal;

pub use dismissal::dismissal;

use crate::message::Message;
use crate::prover::Prover;
use crate::tasks::{LineEdit, Task};
use context::Context;
use robotsmith_matcher::{Crawler, Document, Line, Origin};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

macro_rules! checks {
    ($($module:ident $code:literal,)*) => {
        $(mod $module;)*
        const CHECKS: &[(&str, fn(&Context, &mut Vec<Draft>))] = &[$(($code, $module::check)),*];
    };
}

checks! {
    not_text "not-robots-txt",
    wrong_encoding "wrong-encoding",
    size_limit "size-limit",
    invisible_character "invisible-character",
    joined_lines "joined-lines",
    site_blocked "site-blocked",
    home_blocked "home-blocked",
    assets_blocked "assets-blocked",
    sitemap_blocked "sitemap-blocked",
    cloudflare_undoes_block "cloudflare-undoes-block",
    group_runs_on "group-runs-on",
    group_loses_rules "group-loses-rules",
    rule_outside_group "rule-outside-group",
    repeated_group "repeated-group",
    misspelt_crawler "misspelt-crawler",
    retired_crawler "retired-crawler",
    crawler_list "crawler-list",
    never_matches "never-matches",
    needs_escaping "needs-escaping",
    several_paths "several-paths",
    regex_habit "regex-habit",
    dollar_inside "dollar-inside",
    parameter_gap "parameter-gap",
    no_effect "no-effect",
    allow_in_other_group "allow-in-other-group",
    tie "tie",
    allow_loses "allow-loses",
    allow_too_wide "allow-too-wide",
    engines_disagree "engines-disagree",
    order_matters "order-matters",
    key_typo "key-typo",
    key_prefix "key-prefix",
    missing_colon "missing-colon",
    ignored_line "ignored-line",
    bad_value "bad-value",
    undecided "undecided",
}

/// Every finding code.
pub fn codes() -> impl Iterator<Item = &'static str> {
    CHECKS.iter().map(|(code, _)| *code)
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
        ["error", "warning", "note"][self as usize]
    }
}

/// A way to settle a finding.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fix {
    /// The catalogue key of its button.
    pub label: &'static str,
    /// What it does.
    pub task: Task,
    /// Whether "fix all" may apply it, once it is proven to change no verdict.
    pub automatic: bool,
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
    /// What to say.
    pub message: Message,
    /// The crawlers that it holds for; `*` stands for any not named.
    pub agents: Rc<[String]>,
    /// Whether those are only some of the crawlers that read the line.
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

/// A finding as a check reports it.
#[derive(Clone)]
struct Draft {
    severity: Severity,
    line: usize,
    message: Message,
    /// Positions in `Context::audiences`; nothing for all that read the line.
    audiences: Option<Vec<usize>>,
    example: Option<String>,
    fix: Option<Fix>,
}

impl Severity {
    fn at(self, line: usize, key: &'static str) -> Draft {
        Draft { severity: self, line, message: Message::new(key), audiences: None, example: None, fix: None }
    }
}

impl Draft {
    fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.message = self.message.with(name, value);
        self
    }

    fn among(self, audiences: impl IntoIterator<Item = usize>) -> Self {
        Self { audiences: Some(audiences.into_iter().collect()), ..self }
    }

    fn shown_by(self, example: impl Into<Option<String>>) -> Self {
        Self { example: example.into(), ..self }
    }

    fn offering(self, label: &'static str, task: Task) -> Self {
        Self { fix: Some(Fix { label, task, automatic: false }), ..self }
    }

    fn editing(self, label: &'static str, edits: impl IntoIterator<Item = LineEdit>) -> Self {
        self.offering(label, Task::Edit(edits.into_iter().collect()))
    }

    /// Offers the line with another value.
    fn revaluing(self, label: &'static str, line: &Line, value: &str) -> Self {
        self.editing(label, [LineEdit::Replace(line.number, with_value(line, value))])
    }

    fn automatic(mut self) -> Self {
        self.fix.iter_mut().for_each(|fix| fix.automatic = true);
        self
    }
}

fn with_value(line: &Line, value: &str) -> Vec<u8> {
    [&line.bytes[..line.value_range().start], value.as_bytes(), &line.bytes[line.value_range().end..]].concat()
}

/// The line with its key properly spelt.
fn respelt(line: &Line) -> LineEdit {
    LineEdit::Replace(
        line.number,
        [line.field().key().as_bytes(), b": ", &line.bytes[line.value_range().start..]]
            .concat()
            .trim_ascii_end()
            .to_vec(),
    )
}

/// One line for each value, the first in the line's own place.
fn one_a_line<'a>(line: &Line, values: impl Iterator<Item = &'a str>) -> Vec<LineEdit> {
    let edit = |(at, value)| match at {
        0 => LineEdit::Replace(line.number, with_value(line, value)),
        _ => LineEdit::Insert(line.number + 1, crate::tasks::line_text(line.field(), value)),
    };
    values.enumerate().map(edit).collect()
}

/// Every finding, by severity and then line.
pub fn lint(prover: &Prover, document: &Document, scope: &Scope) -> Vec<Finding> {
    let context = Context::new(prover, document, scope);
    let mut findings = Vec::new();
    for (code, check) in CHECKS {
        let mut drafts = Vec::new();
        check(&context, &mut drafts);
        findings.extend(context.finish(code, drafts));
    }
    dismissal::mark(document, &context.outline, &mut findings);
    findings.sort_by_key(|finding| (finding.severity, finding.line));
    findings
}
