//! Bing or Yandex reads its groups differently from how Google would.

use super::{Context, Draft, Severity};
use crate::difference::differences;
use crate::disagreement::{Cause, cause};
use robotsmith_matcher::{Dialect, Path};
use std::collections::BTreeSet;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let document = context.document;
    for (position, audience) in context.audiences.iter().enumerate() {
        let engine = match audience.dialect() {
            Dialect::Bing => "Bing",
            Dialect::Yandex => "Yandex",
            _ => continue,
        };
        let Some(&agent_line) = audience.selection.agent_lines.first() else { continue };
        let google = context.readings.groups(Dialect::Google);
        let Some(selection) = google.naming(&document.line(agent_line).value_text(), audience.selection.basis) else { continue };
        let rules = google.rules(&selection);
        let differing = differences(context.prover, &rules, &audience.rules, 200);
        context.undecided.set(context.undecided.get() || differing.undecided);
        let mut reported = BTreeSet::new();
        for area in differing.areas {
            let deciding = area.old_line.unwrap_or(agent_line);
            let is_crossing = |line: Option<usize>| line.is_some_and(|line| document.line(line).value().contains(&b'*'));
            let (severity, line, key) = match cause(document, [(&selection, &rules), (&audience.selection, &audience.rules)], &Path::prepare(&area.example)) {
                Cause::Grouping => (Severity::Warning, agent_line, "engines-disagree.grouping"),
                Cause::EmptyDisallow(line) => (Severity::Warning, line, "engines-disagree.empty-disallow"),
                Cause::IndexPage(line) => (Severity::Note, line, "engines-disagree.index-page"),
                // Two wildcard rules that cross meet mostly on URLs that no site has.
                Cause::Length if is_crossing(area.old_line) || is_crossing(area.new_line) => (Severity::Note, deciding, "engines-disagree.length"),
                Cause::Length => (Severity::Warning, deciding, "engines-disagree.length"),
                // These have findings of their own.
                Cause::OwnGroup | Cause::Size | Cause::Key(_) | Cause::Encoding(_) | Cause::Order => continue,
            };
            if reported.insert(line) {
                found.push(severity.at(line, key).with("engine", engine).among([position]).shown_by(area.example));
            }
        }
    }
}
