//! A name that is nearly a known crawler's.

use super::{Context, Draft, Severity};
use crate::audience::token_of;
use robotsmith_matcher::{Basis, Crawler, Dialect};
use std::sync::LazyLock;

fn letters(token: &str) -> String {
    token.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    static KNOWN: LazyLock<Vec<(String, &Crawler)>> = LazyLock::new(|| Crawler::catalogue().iter().map(|crawler| (letters(&crawler.token), crawler)).collect());
    for line in context.agent_lines().filter(|line| !super::invisible_character::has_invisible(line)) {
        let token = token_of(line.value());
        if token.is_empty() || (token.starts_with('*') && token.len() > 1 && !token.contains(' ')) {
            found.push(Severity::Warning.at(line.number, "misspelt-crawler.nameless").among(0..context.audiences.len()));
            continue;
        }
        if Crawler::known(&token).is_some() || Crawler::retired(&token).is_some() || token.contains(',') {
            continue;
        }
        let written = letters(&token);
        // Short names differ by a letter and are still different crawlers.
        let is_near = |name: &String| *name == written || (name.len() >= 9 && name.len().abs_diff(written.len()) <= 1 && (name[..3] == written[..3] || name.ends_with(&written[written.len() - 3..])) && strsim::osa_distance(name, &written) == 1);
        let Some((_, meant)) = KNOWN.iter().find(|(name, _)| is_near(name)) else { continue };
        let is_read = |crawler: &Crawler| Some(context.readings.select(crawler)).is_some_and(|own| own.basis == Basis::Own && own.agent_lines.contains(&line.number));
        // An operator's variants, such as SemrushBot-SA and -BA, differ by a letter on purpose.
        let is_variant = token.rsplit_once('-').is_some_and(|(family, ending)| ending.len() <= 3 && Crawler::known(family).is_some());
        if is_variant || is_read(meant) {
            continue;
        }
        let mistaken = Crawler::catalogue().iter().filter(|crawler| crawler.dialect == Dialect::Google).find(|crawler| is_read(crawler));
        let draft = match mistaken {
            Some(crawler) => Severity::Error.at(line.number, "misspelt-crawler.other").with("reader", &crawler.token),
            None => Severity::Warning.at(line.number, "misspelt-crawler.nobody"),
        };
        let draft = draft.with("agent", &token).with("meant", &meant.token).revaluing("fix.correct", &line, &meant.token);
        found.push(draft.among(context.readers(line.number).into_iter().chain(context.audience_of(&meant.token).map(|(at, _)| at))));
    }
}
