//! What a file does to a site, as one printable page for a client.

use crate::{
    FindingGroup, Language, OutlineRow, bulk, digest, effect, outline_rows, overview, phrase, t, urls_tile, what_to_do,
};
use maud::{DOCTYPE, Html, html};
use robotsmith_analysis::findings::{Scope, lint};
use robotsmith_analysis::{Access, Area, CrawlerRow, Prover, compare, grid, tree};
use robotsmith_bulk::Totals;
use robotsmith_matcher::{Crawler, Document, Obedience, Origin, Path, Purpose, SEARCH_ENGINES};
use robotsmith_project::{Pin, check_pins};

const FIRST_ACTIONS: usize = 3;
const FINDINGS_LISTED: usize = 25;
const AREAS_LISTED: usize = 100;
/// Rows of a list that are printed. The rest is folded.
const ROWS_PRINTED: usize = 12;
const OUTLINE_ROWS_PRINTED: usize = 70;
const URL_CRAWLERS: [&str; 4] = [SEARCH_ENGINES[0], SEARCH_ENGINES[1], SEARCH_ENGINES[2], "GPTBot"];

/// What a report is about.
#[derive(Clone, Debug)]
pub struct Report<'a> {
    /// The file.
    pub document: &'a Document,
    /// An earlier file to list the changes from.
    pub baseline: Option<&'a Document>,
    /// What to call that file; empty if it has no name.
    pub baseline_name: &'a str,
    /// What to call the site, where its host is not known.
    pub name: &'a str,
    /// The site, if known.
    pub site: Option<Origin>,
    /// The day, as it is to be shown.
    pub date: &'a str,
    /// The user's own words for page one.
    pub note: &'a str,
    /// URLs to give verdicts for.
    pub paths: &'a [Path<'a>],
    /// How many more URLs were given that lie on other hosts.
    pub urls_on_other_hosts: usize,
    /// Verdicts that must hold.
    pub pins: &'a [Pin],
    /// The results of the user's URL files.
    pub totals: Option<&'a Totals>,
    /// How many of their rows went untested.
    pub skipped: u64,
}

/// The first rows, and the others folded.
fn first_of(rows: &[Html], printed: usize) -> Html {
    let (first, rest) = rows.split_at(printed.min(rows.len()));
    html! {
        @for row in first { (row) }
        @if !rest.is_empty() {
            p.note { (t::report_not_printed(&rest.len())) }
            details { summary { (t::clear_filter()) } @for row in rest { (row) } }
        }
    }
}

fn action(group: &FindingGroup, listed: usize) -> Html {
    html! {
        div.action {
            h3 { span class=(group.severity.name()) { (phrase::severity(group.severity)) ": " } (group.title) }
            p.note { (group.about) }
            @for item in group.items.iter().take(listed) {
                p { (item.sentence()) @if let Some(example) = &item.example { " " (t::example()) " " code { (example) } } }
                @for quote in &item.quotes { p { code { (quote) } } }
            }
            @if group.count > listed { p.note { (t::more(&(group.count - listed))) } }
        }
    }
}

fn flatten(rows: &[OutlineRow], depth: usize, lines: &mut Vec<Html>) {
    for row in rows {
        lines.push(html! { div.outline style=(format!("margin-left:{}em", depth * 2)) { (row.label) } });
        if !row.is_folded {
            flatten(&row.children, depth + 1, lines);
        }
    }
}

fn crawler_name(crawler: &Crawler) -> String {
    let mark = if crawler.obedience == Obedience::Unsure { " †" } else { "" };
    format!("{}{mark}", phrase::crawler(&crawler.token))
}

/// One row for each purpose and state, naming its crawlers.
fn access_table(grid: &[CrawlerRow], purposes: &[Purpose]) -> Html {
    let mut rows = Vec::new();
    for &purpose in purposes {
        let mut crawlers: Vec<&CrawlerRow> = grid.iter().filter(|row| row.crawler.purpose == purpose).collect();
        crawlers.retain(|row| !(row.crawler.is_draft_token() && row.access == Access::Open));
        crawlers.sort_by_key(|row| row.access.name());
        for alike in crawlers.chunk_by(|a, b| a.access.name() == b.access.name()) {
            let names: Vec<String> = alike.iter().map(|row| crawler_name(&row.crawler)).collect();
            rows.push(html! { tr {
                th { (phrase::purpose(purpose)) }
                td class=(alike[0].access.name()) { (phrase::access(&alike[0].access)) }
                td colspan="3" { (names.join(", ")) }
            } });
        }
    }
    html! { table { @for row in rows { (row) } } }
}

impl<'a> Report<'a> {
    /// A report on the file alone.
    pub fn of(document: &'a Document) -> Self {
        Self {
            document,
            baseline: None,
            baseline_name: "",
            name: "",
            site: None,
            date: "",
            note: "",
            paths: &[],
            urls_on_other_hosts: 0,
            pins: &[],
            totals: None,
            skipped: 0,
        }
    }

    /// The page. It loads nothing and runs nothing.
    pub fn html(&self) -> String {
        let name = self.site.as_ref().map_or(self.name, Origin::as_str);
        let title = t::report_title(&if name.is_empty() { "robots.txt" } else { name });
        let grid = grid(&Prover::new(), self.document, self.paths);
        let groups = self.what_to_do();
        let ai = [Purpose::AiTraining, Purpose::AiSearch, Purpose::UserTriggered];
        let others: Vec<Purpose> = Purpose::ALL.into_iter().filter(|purpose| !ai.contains(purpose)).collect();
        html! {
            (DOCTYPE)
            html lang=(Language::current().tag()) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width,initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (title) }
                    style { (Html::from_already_escaped_const(include_str!("report.css"))) }
                }
                body {
                    div.first-page { h1 { (title) } p.note { (self.date) } (self.first_page(&grid, &groups)) }
                    @if let Some(baseline) = self.baseline.filter(|baseline| *baseline != self.document) { (self.changes(baseline)) }
                    (self.pin_results())
                    (self.url_results(&grid))
                    (self.outline())
                    h2 { (t::report_ai()) }
                    (access_table(&grid, &ai))
                    p.note { "† " (t::caveat_unsure()) }
                    details { summary { (t::report_other_crawlers()) } (access_table(&grid, &others)) }
                    details { summary { (t::report_all_findings()) } @for group in &groups { (action(group, FINDINGS_LISTED)) } }
                    details {
                        summary { "robots.txt" }
                        pre { @for line in self.document.sparse_lines() { (format!("{:>5}  {}\n", line.number, line.text())) } }
                    }
                }
            }
        }.into_string()
    }

    fn what_to_do(&self) -> Vec<FindingGroup> {
        let findings = lint(&Prover::new(), self.document, &Scope { crawler: None, site: self.site.clone() });
        let mut broken = check_pins(self.document, self.pins, Crawler::named);
        broken.retain(|check| !check.holds());
        let harms = self.totals.map_or(&[][..], |totals| &totals.harms);
        what_to_do(self.document, &digest(self.document, &findings, FINDINGS_LISTED), harms, &broken)
    }

    fn first_page(&self, grid: &[CrawlerRow], groups: &[FindingGroup]) -> Html {
        let mut tiles = overview(grid);
        tiles.extend(self.totals.map(|totals| urls_tile(Some(totals), self.skipped)));
        let actions: Vec<&FindingGroup> = groups.iter().filter(|group| !group.is_housekeeping).collect();
        html! {
            h2 { (t::report_summary()) }
            table { @for tile in &tiles { tr {
                th { (tile.subject) }
                td class=[tile.alarm.map(|alarm| alarm.name())] { b { (tile.state) } }
                td colspan="2" { (tile.detail) }
            } } }
            h2 { (t::what_to_do()) }
            @if actions.is_empty() { p { (t::report_no_actions()) } }
            @for group in actions.iter().take(FIRST_ACTIONS) { (action(group, 1)) }
            @if actions.len() > FIRST_ACTIONS {
                p.note { (t::report_more_actions(&actions[FIRST_ACTIONS..].iter().map(|group| &*group.title).collect::<Vec<_>>().join("; "))) }
            }
            @if !self.note.trim().is_empty() { h2 { (t::note()) } p.own-note { (self.note.trim()) } }
        }
    }

    fn changes(&self, baseline: &Document) -> Html {
        let comparison = compare(&Prover::new(), baseline, self.document, None);
        let row = |crawlers: &[String], area: &Area| {
            html! {
                p {
                    b class=(area.now_allowed) { (phrase::direction(area.now_allowed)) ": " }
                    code { (area.example) } " " (t::only_for(&phrase::crawlers(crawlers))) " "
                    code.note { (phrase::area_lines(area, baseline, self.document)) }
                }
            }
        };
        let mut rows: Vec<Html> =
            comparison.other_lines.iter().map(|change| html! { p { (phrase::line_change(change)) } }).collect();
        let areas = comparison
            .changes
            .iter()
            .flat_map(|change| change.areas.iter().take(AREAS_LISTED).map(|area| row(&change.crawlers, area)));
        rows.splice(..0, areas);
        let has_more = comparison.changes.iter().any(|change| change.more || change.areas.len() > AREAS_LISTED);
        let name = if self.baseline_name.is_empty() { t::report_earlier_file() } else { self.baseline_name };
        html! {
            h2 { (t::changes()) }
            p.note { (t::report_against(&name, &baseline.line_count())) }
            p { b { (effect(&Prover::new(), baseline, self.document, &comparison).sentence) } }
            @if !comparison.changes.is_empty() && !comparison.undecided.is_empty() { p { (t::undecided_for(&phrase::crawlers(&comparison.undecided))) } }
            (first_of(&rows, ROWS_PRINTED))
            @if has_more { p.note { (t::more_areas()) } }
        }
    }

    fn pin_results(&self) -> Html {
        let checks = check_pins(self.document, self.pins, Crawler::named);
        let broken: Vec<Html> = checks
            .iter()
            .filter(|check| !check.holds())
            .map(|check| html! { p.error { code { (check.pin.path) } " " (phrase::broken_pin(check)) } })
            .collect();
        html! {
            @if !checks.is_empty() {
                h2 { (t::pins()) }
                p { (t::report_pins(&broken.len(), &checks.len())) }
                (first_of(&broken, ROWS_PRINTED))
            }
        }
    }

    /// A URL is a row, so that any number of them fits the page's width.
    fn url_results(&self, grid: &[CrawlerRow]) -> Html {
        let columns: Vec<&CrawlerRow> =
            URL_CRAWLERS.iter().filter_map(|token| grid.iter().find(|row| row.crawler.token == *token)).collect();
        html! {
            @if !self.paths.is_empty() || self.totals.is_some() || self.urls_on_other_hosts > 0 { h2 { (t::your_urls()) } }
            @if let Some(totals) = self.totals {
                p {
                    @if totals.all.total() > 0 { (t::report_urls(&phrase::number(totals.all.blocked), &phrase::number(totals.all.total()))) " " }
                    (urls_tile(Some(totals), self.skipped).detail)
                }
                @if let Some(verdict) = bulk::migration(&totals.migration, self.skipped) { p { b { (verdict) } } }
                @for &(flag, count) in &totals.flags { p { b { (bulk::flag(flag).title) ": " (phrase::number(count)) ". " } (bulk::flag(flag).advice) } }
            }
            @if self.urls_on_other_hosts > 0 { p { (t::report_other_hosts(&self.urls_on_other_hosts)) } }
            @if !self.paths.is_empty() {
                table.urls {
                    thead { tr { th { "URL" } @for column in &columns { th { (column.crawler.token) } } } }
                    @for (position, path) in self.paths.iter().enumerate() { tr {
                        td { code { (path.as_str()) } }
                        @for verdict in columns.iter().map(|column| column.verdicts[position]) {
                            td class=(verdict.allowed) { (phrase::verdict(verdict.allowed)) @if verdict.doubt.is_some() { " (" (t::uncertain()) ")" } }
                        }
                    } }
                }
            }
        }
    }

    fn outline(&self) -> Html {
        let mut lines = Vec::new();
        flatten(&outline_rows(tree(self.document, &Crawler::named(SEARCH_ENGINES[0]))), 0, &mut lines);
        html! { @if !lines.is_empty() { h2 { (t::outline()) } (first_of(&lines, OUTLINE_ROWS_PRINTED)) } }
    }
}
