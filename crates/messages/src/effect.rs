//! What a change does to the site, in one sentence.

use crate::{phrase, t};
use robotsmith_analysis::{Access, Change, Comparison, Prover};
use robotsmith_matcher::{Crawler, Document, Path, Reading, SEARCH_ENGINES};
use serde::{Deserialize, Serialize};

/// The gist of a comparison.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    /// The change that matters most.
    pub sentence: String,
    /// Whether a search engine loses the home page, or the whole site.
    pub is_grave: bool,
}

fn areas(change: &Change) -> String {
    let blocked = change.areas.iter().filter(|area| !area.now_allowed).count();
    let (opened, crawlers) = (change.areas.len() - blocked, phrase::crawlers(&change.crawlers));
    let example = &change.areas.iter().find(|area| !area.now_allowed).unwrap_or(&change.areas[0]).example;
    match (blocked, opened) {
        (_, 0) => t::effect_blocks(&blocked, &crawlers, example),
        (0, _) => t::effect_opens(&opened, &crawlers, example),
        _ => t::effect_both(&blocked, &opened, &crawlers, example),
    }
}

/// Sums up the `comparison` of two files. Search engines come before other crawlers, and a loss before a gain.
pub fn effect(prover: &Prover, old: &Document, new: &Document, comparison: &Comparison) -> Effect {
    let has_engine = |change: &Change| change.crawlers.iter().any(|token| SEARCH_ENGINES.contains(&&**token));
    let blocks = |change: &Change| change.areas.iter().any(|area| !area.now_allowed);
    let Some(change) = comparison.changes.iter().min_by_key(|change| (!has_engine(change), !blocks(change))) else {
        let sentence = if comparison.undecided.is_empty() {
            t::identical().into()
        } else {
            t::undecided_for(&phrase::crawlers(&comparison.undecided))
        };
        return Effect { sentence, is_grave: false };
    };
    let token = change.crawlers.iter().find(|token| SEARCH_ENGINES.contains(&&***token)).unwrap_or(&change.crawlers[0]);
    let [before, after] = [old, new].map(|file| Reading::new(file, &Crawler::named(token)));
    let home = Path::prepare("/");
    let loses_home = before.judge(&home).allowed && !after.judge(&home).allowed;
    let crawlers = phrase::crawlers(&change.crawlers);
    let access = Access::of(prover, &after.rules);
    let mut sentence = match access {
        Access::Closed => t::effect_closed(&crawlers),
        Access::Open => t::effect_open(&crawlers),
        _ if loses_home => t::effect_home(&crawlers),
        _ => areas(change),
    };
    if comparison.changes.len() > 1 {
        sentence = format!("{sentence} {}", t::effect_others());
    }
    Effect { sentence, is_grave: has_engine(change) && (loses_home || access == Access::Closed) }
}
