//! What a file does to the site, in a few words for each kind of visitor.

use crate::phrase::{crawlers, number};
use crate::t;
use robotsmith_analysis::findings::Severity;
use robotsmith_analysis::{Access, CrawlerRow};
use robotsmith_bulk::{Flag, Totals};
use robotsmith_matcher::{Basis, Dialect, Obedience, Purpose, SEARCH_ENGINES};
use serde::{Deserialize, Serialize};

/// One part of the summary.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    /// Whom it is about.
    pub subject: String,
    /// How things stand.
    pub state: String,
    /// A sentence more.
    pub detail: String,
    /// Whether that is a cause for worry.
    pub alarm: Option<Severity>,
}

fn tokens(rows: &[&CrawlerRow], is_wanted: impl Fn(&CrawlerRow) -> bool) -> Vec<String> {
    rows.iter().filter(|row| is_wanted(row)).map(|row| row.crawler.token.to_string()).collect()
}

/// An example of what is blocked, with whom it holds for unless that is all of them. Nothing if all is open.
fn blocked_areas(rows: &[&CrawlerRow]) -> Option<String> {
    // A token that counts only where a file names it would be the exception on nearly every site.
    let rows: &[&CrawlerRow] =
        &rows.iter().copied().filter(|row| row.selection.basis != Basis::IgnoresStar).collect::<Vec<_>>();
    let blocked = |row: &CrawlerRow| match &row.access {
        Access::Partly { blocked, .. } => Some((blocked.clone(), row.disallow_count)),
        _ => None,
    };
    let first = rows.iter().find_map(|row| blocked(row))?;
    let alike = tokens(rows, |row| blocked(row).as_ref() == Some(&first));
    let (example, count) = (first.0, number(first.1 as u64));
    if alike.len() == rows.len() {
        return Some(t::overview_example(&count, &example));
    }
    let open = tokens(rows, |row| row.access == Access::Open);
    let areas = t::overview_example_for(&count, &example, &crawlers(&alike));
    Some(if open.is_empty() { areas } else { format!("{} {areas}", t::overview_open_for(&crawlers(&open))) })
}

/// How these crawlers stand.
fn tile(subject: &str, rows: &[&CrawlerRow], alarm: Option<Severity>) -> Tile {
    let closed = tokens(rows, |row| row.access == Access::Closed);
    // With the home page blocked, what is left open is a list of exceptions.
    let mostly_closed = tokens(rows, |row| row.is_home_blocked);
    let (state, detail) = if rows.iter().any(|row| row.access == Access::Undecided) {
        (t::overview_undecided(), String::new())
    } else if closed.len() == rows.len() {
        (t::overview_blocked(), t::overview_all_of(&rows.len()))
    } else if !closed.is_empty() {
        (t::overview_some_blocked(), t::overview_cannot_crawl(&crawlers(&closed)))
    } else if !mostly_closed.is_empty() {
        (t::overview_home_blocked(), t::only_for(&crawlers(&mostly_closed)))
    } else if let Some(areas) = blocked_areas(rows) {
        (t::overview_partly(), areas)
    } else {
        (t::overview_open(), t::overview_every_url().into())
    };
    Tile { subject: subject.into(), state: state.into(), detail, alarm: alarm.filter(|_| !mostly_closed.is_empty()) }
}

/// Search engines, AI training and AI search.
pub fn overview(grid: &[CrawlerRow]) -> Vec<Tile> {
    let can_be_told = |row: &&CrawlerRow| row.crawler.obedience != Obedience::Ignores && !row.crawler.is_draft_token();
    let with_purpose =
        |purpose| grid.iter().filter(can_be_told).filter(|row| row.crawler.purpose == purpose).collect::<Vec<_>>();
    let engines: Vec<_> = grid.iter().filter(|row| SEARCH_ENGINES.contains(&&*row.crawler.token)).collect();
    // Many sites shut out Yandex on purpose.
    let is_grave = engines.iter().any(|row| row.is_home_blocked && row.crawler.dialect != Dialect::Yandex);
    vec![
        tile(t::overview_search(), &engines, Some(if is_grave { Severity::Error } else { Severity::Warning })),
        tile(t::overview_training(), &with_purpose(Purpose::AiTraining), None),
        tile(t::overview_ai_search(), &with_purpose(Purpose::AiSearch), Some(Severity::Warning)),
    ]
}

/// The user's own URLs, if any are loaded. `skipped` counts the rows and sitemaps that were not tested.
pub fn urls_tile(totals: Option<&Totals>, skipped: u64) -> Tile {
    let subject = t::your_urls().into();
    let Some(totals) = totals else {
        return Tile {
            subject,
            state: t::overview_no_urls().into(),
            detail: t::overview_add_urls().into(),
            alarm: None,
        };
    };
    let in_sitemap = totals.flags.iter().find(|(flag, _)| *flag == Flag::BlockedInSitemap).map(|(_, count)| *count);
    let clicks = totals.blocked_weight.filter(|clicks| *clicks > 0.0);
    let state = match in_sitemap {
        Some(count) => t::overview_sitemap_blocked(&number(count)),
        None if totals.all.total() == 0 => t::overview_none_tested().into(),
        None => t::overview_urls_blocked(&number(totals.all.blocked), &number(totals.all.total())),
    };
    let lost = clicks.map(|clicks| t::overview_clicks(&number(clicks.round() as u64)));
    let untested = (totals.other_site > 0).then(|| t::flips_set_aside(&number(totals.other_site)));
    let unread = (skipped > 0).then(|| t::overview_skipped(&number(skipped)));
    let alarm = if in_sitemap.is_some() || clicks.is_some() {
        Some(Severity::Error)
    } else {
        unread.as_ref().or(untested.as_ref()).map(|_| Severity::Warning)
    };
    Tile { subject, state, detail: lost.into_iter().chain(untested).chain(unread).collect::<Vec<_>>().join(" "), alarm }
}
