//! Several crawlers on one User-agent line.

use super::{Context, Draft, Severity, one_a_line};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    // A pasted User-Agent header has commas too, inside brackets.
    for line in context.agent_lines().filter(|line| line.value().contains(&b',') && !line.value().contains(&b'(')) {
        let value = line.value_text();
        let names = || value.split(',').map(str::trim).filter(|name| !name.is_empty());
        if names().count() > 1 {
            found.push(Severity::Warning.at(line.number, "crawler-list").among(0..context.audiences.len()).editing("fix.split", one_a_line(&line, names())));
        }
    }
}
