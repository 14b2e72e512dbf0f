//! The crawler grid, summed up by what the crawlers are for.

use robotsmith_analysis::Access;
use robotsmith_matcher::{Crawler, Obedience, Purpose};
use robotsmith_messages::{GridRow, phrase, t};

/// Search comes last, since hardly anyone should switch it off.
const SWITCHED: [Purpose; 7] = [
    Purpose::AiTraining,
    Purpose::AiSearch,
    Purpose::UserTriggered,
    Purpose::SeoTool,
    Purpose::Ads,
    Purpose::Preview,
    Purpose::Search,
];
const WELL_KNOWN: [&str; 12] = [
    "Googlebot",
    "bingbot",
    "YandexBot",
    "Applebot",
    "GPTBot",
    "ClaudeBot",
    "Google-Extended",
    "CCBot",
    "OAI-SearchBot",
    "PerplexityBot",
    "AhrefsBot",
    "SemrushBot",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PurposeState {
    pub purpose: Purpose,
    pub sentence: String,
    /// Whether any of its crawlers may.
    pub may_crawl: bool,
    /// The crawlers that its switch lets in or blocks.
    pub tokens: Vec<String>,
}

/// A name from a draft standard is no bot, and matters only where the file uses it.
pub fn rows_of(grid: &[GridRow], purpose: Purpose) -> Vec<GridRow> {
    let is_listed = |row: &&GridRow| {
        let crawler = Crawler::named(&row.token);
        crawler.purpose == purpose && (!crawler.is_draft_token() || row.group.starts_with(&row.token))
    };
    grid.iter().filter(is_listed).cloned().collect()
}

pub fn well_known(grid: &[GridRow]) -> Vec<GridRow> {
    WELL_KNOWN.iter().filter_map(|token| grid.iter().find(|row| row.token == *token).cloned()).collect()
}

/// Crawlers that robots.txt cannot stop are left out.
pub fn states(grid: &[GridRow]) -> Vec<PurposeState> {
    let state = |purpose| {
        let mut rows = rows_of(grid, purpose);
        rows.retain(|row| {
            let crawler = Crawler::named(&row.token);
            crawler.obedience != Obedience::Ignores && !crawler.is_draft_token()
        });
        let closed: Vec<String> =
            rows.iter().filter(|row| row.access == Access::Closed).map(|row| row.token.clone()).collect();
        let sentence = match closed.len() {
            _ if rows.iter().any(|row| row.access == Access::Undecided) => t::overview_undecided().into(),
            0 if rows.iter().all(|row| row.access == Access::Open) => t::purpose_all_open(&rows.len()),
            0 => t::purpose_all_partly(&rows.len()),
            count if count == rows.len() => t::purpose_all_closed(&count),
            count => t::purpose_mixed(&count, &rows.len(), &phrase::crawlers(&closed)),
        };
        PurposeState {
            purpose,
            sentence,
            may_crawl: closed.len() < rows.len(),
            tokens: rows.into_iter().map(|row| row.token).collect(),
        }
    };
    SWITCHED.map(state).into()
}
