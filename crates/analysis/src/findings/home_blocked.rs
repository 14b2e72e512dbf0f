//! The home page is closed to a search engine while the rest is not.

use super::{Context, Draft, Severity};
use crate::tasks::{Task, blanket};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for (position, _, crawler) in context.vital().into_iter().filter(|(_, audience, _)| blanket(&audience.rules).is_none()) {
        if let Some(rule) = context.blocker(position, "/") {
            let task = Task::Decide { agent: crawler.token.into_owned(), path: "/".into(), allow: true, folder: false };
            let also = context.readers_blocked_at(rule.line(), "/");
            found.push(Severity::Error.at(rule.line(), "home-blocked").among(also).shown_by("/".to_owned()).offering("fix.allow", task));
        }
    }
}
