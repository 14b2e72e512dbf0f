//! A crawler is named in more than one group.

use super::{Context, Draft, Severity};
use crate::audience::token_of;
use std::collections::BTreeMap;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let mut first_lines = BTreeMap::new();
    for line in context.agent_lines() {
        let first = *first_lines.entry(token_of(line.value()).to_ascii_lowercase()).or_insert(line.number);
        if context.outline.position_of(first) != context.outline.position_of(line.number) {
            found.push(Severity::Note.at(line.number, "repeated-group").with("agent", line.value_text()).with("other", first));
        }
    }
}
