//! A key and value with no colon between, which only Google is known to accept.

use super::{Context, Draft, Severity, respelt};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for line in context.lines().filter(|line| !line.has_colon() && !line.field().key().is_empty()) {
        found.push(Severity::Warning.at(line.number, "missing-colon").editing("fix.correct", [respelt(&line)]).automatic());
    }
}
