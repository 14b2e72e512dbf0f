//! Regular-expression syntax, which crawlers take literally.

use super::{Context, Draft, Severity};
use robotsmith_matcher::Line;

const HABITS: [&str; 11] = ["\\.", "\\?", "\\/", "\\d", "\\w", "[0-9", "[a-z", "[A-Z", "[^", "(.*)", ".+"];

fn may_hold_one(line: &Line) -> bool {
    matches!(line.value()[0], b'/' | b'*') && line.value().iter().any(|byte| matches!(byte, b'\\' | b'[' | b'(' | b'+' | b'*'))
}

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for line in context.rule_lines().filter(may_hold_one) {
        let value = line.value_text();
        let is_choice = || value.split_once('(').and_then(|(_, rest)| rest.split_once(')')).is_some_and(|(inside, _)| inside.contains('|'));
        // A closing `/.*` is the usual way to block hidden files, so only one with more after it counts.
        let is_any = || value.split_once("/.*").is_some_and(|(_, rest)| !rest.is_empty() && rest != "/");
        let habit = HABITS.into_iter().find(|habit| value.contains(habit)).or_else(|| is_choice().then_some("(|)")).or_else(|| is_any().then_some(".*"));
        let Some(habit) = habit else { continue };
        let draft = Severity::Warning.at(line.number, "regex-habit").with("syntax", habit);
        let plain = value.replace("(.*)", "*").replace("/.*", "/*").replace("\\.", ".").replace("\\?", "?").replace("\\/", "/");
        let is_cured = !plain.contains(['\\', '[', '(', '+']);
        found.push(if is_cured { draft.revaluing("fix.repair", &line, &plain) } else { draft });
    }
}
