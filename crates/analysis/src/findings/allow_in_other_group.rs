//! An Allow whose only opponent stands in another group.

use super::{Context, Draft, Severity};
use crate::effect::Idle;
use crate::tasks::blanket;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let others: Vec<usize> = ["*", "Googlebot"].into_iter().filter_map(|token| Some(context.audience_of(token)?.0)).collect();
    for (position, analysis) in context.analyses.iter().enumerate() {
        for &(line, _) in analysis.0.idle.iter().filter(|(line, why)| *why == Idle::OpensNothing && context.document.line(*line).value() != b"/") {
            let Some(example) = context.example_of(position, line).filter(|path| context.blocker(position, path).is_none()) else { continue };
            let elsewhere = others.iter().filter(|&&other| !context.audiences[other].selection.contains(line) && blanket(&context.audiences[other].rules).is_none());
            if let Some(rule) = elsewhere.filter_map(|&other| context.blocker(other, &example)).next() {
                found.push(Severity::Note.at(line, "allow-in-other-group").with("other", rule.line()).among([position]).shown_by(example));
            }
        }
    }
}
