//! A file or a rule that is not UTF-8.

use super::{Context, Draft, Severity};
use robotsmith_matcher::Disguise;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    if context.document.disguise() == Some(Disguise::Utf16) {
        found.push(Severity::Error.at(1, "wrong-encoding.utf16").among(0..context.audiences.len()));
    }
    let broken = context.rule_lines().filter(|line| str::from_utf8(line.value()).is_err());
    found.extend(broken.map(|line| Severity::Warning.at(line.number, "wrong-encoding.rule")));
}
