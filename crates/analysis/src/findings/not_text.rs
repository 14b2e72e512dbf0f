//! A web page, a word-processor file or binary data in place of a robots.txt.

use super::{Context, Draft, Severity};
use robotsmith_matcher::Disguise;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let key = match context.document.disguise() {
        Some(Disguise::Html) => "not-robots-txt.html",
        Some(Disguise::RichText) => "not-robots-txt.rich-text",
        Some(Disguise::Binary) => "not-robots-txt.binary",
        Some(Disguise::Utf16) | None => return,
    };
    found.push(Severity::Error.at(1, key).among(0..context.audiences.len()));
}
