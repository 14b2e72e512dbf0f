//! The whole site is closed to a search engine.

use super::{Context, Draft, Severity};
use crate::tasks::{LineEdit, blanket};
use robotsmith_matcher::Basis;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for (position, audience, crawler) in context.vital() {
        // With the home page open, the rest is a list of chosen pages, not a forgotten staging rule.
        let Some(rule) = blanket(&audience.rules).filter(|_| context.blocker(position, "/").is_some()) else { continue };
        let is_chosen = audience.selection.basis == Basis::Own && crawler.token != "Googlebot";
        let google_is_in = context.audience_of("Googlebot").is_some_and(|(_, google)| blanket(&google.rules).is_none());
        let severity = if is_chosen || google_is_in { Severity::Warning } else { Severity::Error };
        let key = if audience.rules.rules().iter().any(|other| other.allow) { "site-blocked.nearly" } else { "site-blocked.all" };
        let also = context.readers_blocked_at(rule.line(), "/");
        found.push(severity.at(rule.line(), key).among(also).shown_by("/".to_owned()).editing("fix.remove", [LineEdit::Remove(rule.line())]));
    }
}
