//! A file or rule past what crawlers read.

use super::{Context, Draft, Severity};
use robotsmith_matcher::{Basis, Dialect, Field};

/// Yandex states this limit, but not what it does past it.
const YANDEX_RULES: usize = 2_048;
const YANDEX_RULE_LENGTH: usize = 1_024;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let document = context.document;
    if let Some(line) = document.first_unread_line() {
        let lost = document.lines_in(line..document.line_count() + 1).filter(|line| line.field().is_rule()).count();
        let draft = Severity::Error.at(line, "size-limit.file").with("bytes", document.bytes().len()).with("count", lost);
        found.push(draft.among(0..context.audiences.len()));
        return;
    }
    for (position, audience) in context.audiences.iter().enumerate().filter(|(_, audience)| audience.dialect() == Dialect::Yandex) {
        if let Some(rule) = audience.rules.rules().get(YANDEX_RULES) {
            found.push(Severity::Warning.at(rule.line(), "size-limit.many-rules").among([position]));
        }
        if audience.crawlers.iter().any(|crawler| context.readings.select(crawler).basis == Basis::Oversize) {
            let first_group = context.lines().find(|line| line.field() == Field::UserAgent).map_or(1, |line| line.number);
            found.push(Severity::Error.at(first_group, "size-limit.too-many-rules").among([position]));
        }
    }
    let long = context.rule_lines().filter(|line| line.value().len() > YANDEX_RULE_LENGTH);
    found.extend(long.map(|line| Severity::Warning.at(line.number, "size-limit.long-rule")));
}
