//! A pattern that Google escapes for its author, and Bing or Yandex does not.

use super::{Context, Draft, Severity};
use robotsmith_matcher::edit::input;
use robotsmith_matcher::{Dialect, Flaw};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for line in context.rule_lines().filter(|line| (!line.value().is_ascii() || line.value().contains(&b'%')) && !super::invisible_character::has_invisible(line)) {
        let key = match Flaw::of(line.value(), Dialect::Yandex) {
            _ if Flaw::of(line.value(), Dialect::Google).is_some() => continue,
            Some(Flaw::RawNonAscii) => "needs-escaping.non-ascii",
            Some(Flaw::LowerCaseEscape) => "needs-escaping.lower-case",
            _ => continue,
        };
        let readers = context.readers_where(line.number, |dialect| Flaw::of(line.value(), dialect).is_some());
        let escaped = input::escaped(line.value());
        let example = crate::helper::read_back(escaped.as_bytes()).map(|meant| meant.matching);
        if !readers.is_empty() {
            found.push(Severity::Warning.at(line.number, key).among(readers).shown_by(example).revaluing("fix.escape", &line, &escaped).automatic());
        }
    }
}
