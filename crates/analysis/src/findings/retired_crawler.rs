//! A name that its operator no longer lists.

use super::{Context, Draft, Severity};
use crate::audience::token_of;
use crate::tasks::{LineEdit, line_text};
use robotsmith_matcher::{Basis, Crawler, Field};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for line in context.agent_lines() {
        let token = token_of(line.value());
        let Some(successor) = Crawler::retired(&token) else { continue };
        let draft = match successor.filter(|crawler| !matches!(context.readings.select(crawler).basis, Basis::Own | Basis::IgnoresFile)) {
            Some(crawler) => Severity::Note.at(line.number, "retired-crawler.replaced").with("successor", &crawler.token)
                .among(context.readers(line.number).into_iter().chain(context.audience_of(&crawler.token).map(|(at, _)| at)))
                .editing("fix.add-name", [LineEdit::Insert(line.number + 1, line_text(Field::UserAgent, &crawler.token))]),
            None => Severity::Note.at(line.number, "retired-crawler.gone"),
        };
        found.push(draft.with("agent", token));
    }
}
