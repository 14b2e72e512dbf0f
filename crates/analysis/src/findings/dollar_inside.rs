//! A `$` ends a pattern only as its last character.

use super::{Context, Draft, Severity};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for line in context.rule_lines().filter(|line| line.value().contains(&b'$')) {
        let value = line.value_text();
        let Some((head, tail)) = value.split_once('$').filter(|(_, tail)| !tail.is_empty()) else { continue };
        // Before a word, a dollar sign is often really part of the URL.
        let is_slip = tail.chars().all(|c| matches!(c, '*' | '/' | '$'));
        let draft = if is_slip { Severity::Warning } else { Severity::Note }.at(line.number, "dollar-inside");
        found.push(if is_slip { draft.revaluing("fix.repair", &line, &format!("{head}$")) } else { draft });
    }
}
