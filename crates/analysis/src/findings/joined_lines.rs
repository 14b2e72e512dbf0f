//! Lines that lost their breaks, so that a User-agent line swallows its rules.

use super::{Context, Draft, Severity};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for line in context.agent_lines().filter(|line| line.value_text().to_ascii_lowercase().contains("allow:")) {
        found.push(Severity::Error.at(line.number, "joined-lines").among(0..context.audiences.len()));
    }
}
