//! A line that the search engines skip.

use super::{Context, Draft, Severity};
use crate::tasks::{LineEdit, line_text};
use robotsmith_matcher::Field;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let skipped = context.lines().filter(|line| matches!(line.field(), Field::Unknown | Field::Junk));
    for line in skipped.filter(|line| !super::invisible_character::has_invisible(line)) {
        let key = if line.has_colon() { line.key().into_owned() } else { line.text().split_whitespace().next().unwrap_or_default().to_owned() };
        let lower = key.to_ascii_lowercase();
        let is_near = |field: &Field| lower.len() < 20 && strsim::osa_distance(&lower, &field.key().to_ascii_lowercase()) <= field.key().len() / 4;
        let meant = [Field::UserAgent, Field::Disallow, Field::Allow, Field::Sitemap, Field::CrawlDelay].into_iter().find(is_near);
        let draft = match (lower.as_str(), meant) {
            (_, Some(field)) if line.has_colon() => {
                let severity = if matches!(field, Field::UserAgent | Field::Disallow) { Severity::Error } else { Severity::Warning };
                let corrected = LineEdit::Replace(line.number, line_text(field, &line.value_text()));
                severity.at(line.number, "ignored-line.misspelt").with("meant", field.key()).editing("fix.correct", [corrected])
            }
            (_, Some(_)) => Severity::Warning.at(line.number, "ignored-line.junk"),
            ("noindex", _) => Severity::Warning.at(line.number, "ignored-line.noindex"),
            ("host", _) => Severity::Note.at(line.number, "ignored-line.host").editing("fix.remove", [LineEdit::Remove(line.number)]),
            _ if line.has_colon() && !key.contains([' ', '<']) => Severity::Note.at(line.number, "ignored-line.unknown"),
            _ => Severity::Note.at(line.number, "ignored-line.junk"),
        };
        found.push(draft.with("key", key));
    }
}
