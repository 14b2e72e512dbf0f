//! Findings and the crawler grid in words, for the page, the terminal and the report alike.

use crate::{phrase, say, t};
use robotsmith_analysis::findings::{CHECKS, Check, Finding, FixKind, Severity};
use robotsmith_analysis::tasks::Task;
use robotsmith_analysis::{Access, CrawlerRow, without_locale};
use robotsmith_matcher::{Document, Field, Line};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

const QUOTED_LENGTH: usize = 120;

/// One finding in words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindingItem {
    /// Its line, if it lies in one of this file.
    pub line: Option<usize>,
    /// That line and any other that it speaks of, quoted.
    pub quotes: Vec<String>,
    /// On how many more lines the same mistake stands, such as under other locales.
    pub copies: usize,
    /// What is wrong.
    pub message: String,
    /// For whom it holds, when that is not all who read the line.
    pub only_for: Option<String>,
    /// A crawler to test the example with.
    pub agent: Option<String>,
    /// A URL that shows it.
    pub example: Option<String>,
    /// A button's label and its task.
    pub fix: Option<(String, Task)>,
}

/// The findings with one code and severity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindingGroup {
    /// The code.
    pub code: String,
    /// The severity.
    pub severity: Severity,
    /// The code in words.
    pub title: String,
    /// Why it matters.
    pub about: String,
    /// The first few.
    pub items: Vec<FindingItem>,
    /// How many there are, counting the copies of a mistake once.
    pub count: usize,
    /// The lines of all.
    pub lines: Vec<usize>,
    /// Whether `--repair` would settle any of them.
    pub has_repairs: bool,
    /// Whether it comes from the file alone, so that a comment can dismiss it.
    pub is_of_file: bool,
    /// Whether it concerns only Yandex's crawlers.
    pub is_for_yandex: bool,
    /// Whether it makes no difference to the site.
    pub is_housekeeping: bool,
}

impl FindingItem {
    /// The message, with whom it holds for and how often it is repeated.
    pub fn sentence(&self) -> String {
        let copies = (self.copies > 0).then(|| t::finding_copies(&self.copies));
        let only_for = self.only_for.as_ref().map(|crawlers| t::only_for(crawlers));
        [Some(self.message.clone()), only_for, copies].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// Lines with their numbers, each cut to a length that fits a list.
pub(crate) fn quotes(document: &Document, lines: impl IntoIterator<Item = usize>) -> Vec<String> {
    let quote = |line: Line| {
        format!("{} ({})", line.text().trim().chars().take(QUOTED_LENGTH).collect::<String>(), t::line(&line.number))
    };
    lines
        .into_iter()
        .filter_map(|number| document.get(number))
        .filter(|line| line.field() != Field::Blank)
        .map(quote)
        .collect()
}

/// The findings of one code, with those together whose rules are the same but for a locale or their group.
fn distinct_mistakes<'a>(document: &Document, findings: &[&'a Finding]) -> Vec<Vec<&'a Finding>> {
    let rule = |number: usize| {
        let line = document.get(number).filter(|line| line.field().is_rule())?;
        Some(line.field().line(without_locale(&line.value_text())))
    };
    let (mut mistakes, mut positions) = (Vec::<Vec<&Finding>>::new(), HashMap::new());
    for &finding in findings {
        let next = mistakes.len();
        let position = match rule(finding.line) {
            Some(own) => *positions.entry((own, finding.other_line.and_then(rule))).or_insert(next),
            None => next,
        };
        mistakes.resize_with(next.max(position + 1), Vec::new);
        mistakes[position].push(finding);
    }
    mistakes
}

fn item(document: &Document, copies: &[&Finding]) -> FindingItem {
    let first = copies[0];
    let fix = first.fix.as_ref().map(|fix| {
        let alike = copies.iter().filter_map(|copy| copy.fix.as_ref()).filter(|other| other.label == fix.label);
        let task = if copies.len() == 1 {
            fix.task.clone()
        } else {
            Task::Several(alike.map(|other| other.task.clone()).collect())
        };
        (say(&fix.label), task)
    });
    let own_line = first.is_about_line.then_some(first.line);
    let is_only_for_some = first.partial && !first.agents.is_empty();
    FindingItem {
        line: own_line,
        quotes: quotes(document, own_line.into_iter().chain(first.other_line)),
        copies: copies.len() - 1,
        message: say(&first.message),
        only_for: is_only_for_some.then(|| phrase::crawlers(&first.agents)),
        agent: first.agents.first().cloned(),
        example: first.example.clone(),
        fix,
    }
}

/// Groups a file's findings that are not dismissed, and puts the first `listed` of each group in words.
pub fn digest(document: &Document, findings: &[Finding], listed: usize) -> Vec<FindingGroup> {
    let mut kinds: Vec<Vec<&Finding>> = Vec::new();
    for finding in findings.iter().filter(|finding| !finding.dismissed) {
        match kinds.iter_mut().find(|kind| kind[0].code == finding.code && kind[0].severity == finding.severity) {
            Some(kind) => kind.push(finding),
            None => kinds.push(vec![finding]),
        }
    }
    let group = |kind: Vec<&Finding>| {
        let (check, mistakes) = (Check::named(kind[0].code)?, distinct_mistakes(document, &kind));
        let mut fixes = kind.iter().filter_map(|finding| finding.fix.as_ref());
        let is_for_yandex =
            kind.iter().all(|finding| finding.partial && finding.agents.iter().all(|agent| agent.starts_with("Ya")));
        Some(FindingGroup {
            code: check.code.into(),
            severity: kind[0].severity,
            title: if is_for_yandex { t::only_yandex(&say(&check.title)) } else { say(&check.title) },
            about: say(&check.about),
            items: mistakes.iter().take(listed).map(|copies| item(document, copies)).collect(),
            count: mistakes.len(),
            lines: kind.iter().filter(|finding| finding.is_about_line).map(|finding| finding.line).collect(),
            has_repairs: fixes.any(|fix| matches!(fix.kind, FixKind::Spelling | FixKind::Repair)),
            is_of_file: true,
            is_for_yandex,
            is_housekeeping: kind.iter().all(|finding| finding.is_housekeeping),
        })
    };
    kinds.into_iter().filter_map(group).collect()
}

/// A row of the crawler grid in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridRow {
    /// The crawler.
    pub token: String,
    /// The whole site.
    pub access: Access,
    /// The deciding group.
    pub group: String,
    /// One for each URL.
    pub verdicts: Vec<GridVerdict>,
}

/// A cell of the crawler grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridVerdict {
    /// Whether the URL is allowed.
    pub allowed: bool,
    /// The deciding line.
    pub line: Option<usize>,
    /// Why it is uncertain, if it is.
    pub doubt: Option<String>,
}

/// The grid in words.
pub fn grid_rows(document: &Document, rows: Vec<CrawlerRow>) -> Vec<GridRow> {
    let in_words = |row: CrawlerRow| GridRow {
        group: phrase::deciding_group(document, &row.selection),
        verdicts: row
            .verdicts
            .iter()
            .map(|verdict| GridVerdict {
                allowed: verdict.allowed,
                line: verdict.line,
                doubt: verdict.doubt.map(|doubt| phrase::doubt(doubt, &row.crawler)),
            })
            .collect(),
        token: row.crawler.token.into_owned(),
        access: row.access,
    };
    rows.into_iter().map(in_words).collect()
}

/// The reference of all finding codes, as Markdown.
pub fn reference() -> String {
    // A character that cannot be seen is shown by its number.
    let shown = |c: char| if c == '\0' || c == '\u{200B}' { format!("<U+{:04X}>", u32::from(c)) } else { c.into() };
    let file = |text: &str| format!("```\n{}\n```", text.chars().map(shown).collect::<String>());
    let mut page = format!("# Findings\n\n{}\n", t::reference_opening());
    for check in CHECKS {
        let (title, about) = (say(&check.title), say(&check.about));
        let words = format!("**{title}.** {}", about.replace('*', "\\*").replace('<', "\\<"));
        let (before, after) = (file(check.before), file(check.after));
        page += &format!("\n## `{}`\n\n{words}\n\n{before}\n\n{}\n\n{after}\n", check.code, t::reference_after());
    }
    page
}
