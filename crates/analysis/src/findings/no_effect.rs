//! A rule that changes no verdict.

use super::{Context, Draft, Severity};
use crate::effect::Idle;
use crate::tasks::LineEdit;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for (position, analysis) in context.analyses.iter().enumerate() {
        for &(line, why) in analysis.0.idle.iter().filter(|(line, _)| context.outline.is_editable(*line)) {
            let is_last_rule = context.outline.card_of(line).is_some_and(|card| {
                context.document.lines_in(card.body()).all(|other| other.number == line || !other.is_proper_rule())
            });
            let note = |key| Severity::Note.at(line, key);
            let draft = match why {
                _ if is_last_rule => note("no-effect.holds-group"),
                Idle::Duplicate(other) => note("no-effect.duplicate").with("other", other),
                Idle::Covered(other) => note("no-effect.covered").with("other", other),
                Idle::Overruled(other) => note("no-effect.overruled").with("other", other),
                Idle::OpensNothing => note("no-effect.opens-nothing"),
            };
            let draft = draft.among([position]).shown_by(context.example_of(position, line));
            let is_idle_for = |&reader: &usize| {
                context.analyses[reader].0.idle.binary_search_by_key(&line, |(line, _)| *line).is_ok() || context.audiences[reader].rules.on_line(line).is_empty()
            };
            found.push(match (context.readers(line).iter().all(is_idle_for), why) {
                (false, _) => draft,
                // An overruled rule records a wish that is not met, which deserves a decision.
                (true, Idle::Overruled(_)) => draft.editing("fix.remove", [LineEdit::Remove(line)]),
                // Whether a comment still applies without its rule is for its author to say.
                (true, _) if context.document.line(line).comment().is_some() || context.document.line(line - 1).is_note() => draft.editing("fix.remove", [LineEdit::Remove(line)]),
                (true, _) => draft.editing("fix.remove", [LineEdit::Remove(line)]).automatic(),
            });
        }
    }
}
