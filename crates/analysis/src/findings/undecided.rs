//! A question that ran out of budget.

use super::{Context, Draft, Severity};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let open = context.analyses.iter().filter_map(|analysis| analysis.0.undecided.iter().chain(&analysis.1.undecided).min()).min();
    if open.is_some() || context.undecided.get() {
        found.push(Severity::Warning.at(open.copied().unwrap_or(1), "undecided").among(0..context.audiences.len()));
    }
}
