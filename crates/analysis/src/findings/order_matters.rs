//! A parser that stops at the first matching line gets another verdict.

use super::{Context, Draft, Severity};
use crate::difference::differences;
use crate::tasks::Task;
use robotsmith_matcher::{Dialect, Rule};
use std::collections::BTreeSet;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let mut asked = BTreeSet::new();
    for audience in context.audiences.iter().filter(|audience| audience.rules.rules().iter().any(|rule| rule.allow)) {
        if !asked.insert(audience.rules.rules().first().map(Rule::line)) {
            continue;
        }
        let [longest, first] = [Dialect::Rfc9309, Dialect::FirstMatch].map(|dialect| context.readings.groups(dialect).rules(&audience.selection));
        let differing = differences(context.prover, &longest, &first, 1);
        context.undecided.set(context.undecided.get() || differing.undecided);
        if let Some((area, (line, other))) = differing.areas.first().and_then(|area| Some((area, area.old_line.zip(area.new_line)?))) {
            let draft = Severity::Note.at(line, "order-matters").with("other", other).shown_by(area.example.clone());
            let in_one_group = context.outline.position_of(line) == context.outline.position_of(other);
            found.push(if in_one_group { draft.offering("fix.sort", Task::Sort(line)) } else { draft });
        }
    }
}
