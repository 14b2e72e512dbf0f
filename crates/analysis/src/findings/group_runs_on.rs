//! A group with no rule of its own takes the next group's rules.

use super::{Context, Draft, Severity};
use crate::access::example_with;
use crate::tasks::{LineEdit, blanket};
use robotsmith_matcher::Field;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let document = context.document;
    for pair in context.outline.cards.iter().flat_map(|card| card.agents.windows(2)) {
        let is_setting = |line: &robotsmith_matcher::Line| line.has_colon() || line.disabled_rule().is_some();
        let Some(last) = document.lines_in(pair[0] + 1..pair[1]).rfind(is_setting) else { continue };
        let reaches_on = |&reader: &usize| context.audiences[reader].selection.contains(pair[1]);
        let is_above = |reader: usize| context.audiences[reader].crawlers.iter().any(|crawler| context.readings.select(crawler).agent_lines.iter().any(|&line| line <= pair[0] && context.outline.position_of(line) == context.outline.position_of(pair[0])));
        let affected: Vec<usize> = context.readers(pair[0]).into_iter().filter(|reader| reaches_on(reader) && is_above(*reader)).take(50).collect();
        let Some(&first) = affected.first() else { continue };
        let closes = |position: usize| blanket(&context.audiences[position].rules).is_some();
        let is_vital = context.vital().iter().any(|(position, ..)| affected.contains(position) && closes(*position));
        let example = example_with(context.prover, &context.audiences[first].rules, false).ok().flatten();
        let severity = match () {
            () if is_vital || (closes(first) && document.line(pair[0]).value() == b"*") => Severity::Error,
            () if example.is_none() || last.field() == Field::Comment => Severity::Note,
            () => Severity::Warning,
        };
        let draft = severity.at(pair[0], "group-runs-on").with("agent", document.line(pair[0]).value_text()).with("other", pair[1]);
        found.push(draft.among(affected).shown_by(example).editing("fix.close-group", [LineEdit::Insert(last.number + 1, b"Allow:".to_vec())]));
    }
}
