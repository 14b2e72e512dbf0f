//! The summary above the editor. Each part leads to its evidence.

use crate::parts::{Analysis, UrlResults};
use crate::services::Bench;
use leptos::prelude::*;
use robotsmith_analysis::findings::Severity;
use robotsmith_messages::{Tile, urls_tile};
use robotsmith_workbench::Page;

#[component]
fn OverviewTile(tile: Tile, page: Page, #[prop(into)] is_stale: Signal<bool>) -> impl IntoView {
    let sign = tile.alarm.map(|alarm| if alarm == Severity::Error { "✕ " } else { "⚠ " });
    view! {
        <a
            class="card"
            class:stale=is_stale
            data-alarm=tile.alarm.map(Severity::name)
            href=format!("#page={}", page.name())
        >
            <span class="hint">{tile.subject}</span>
            <span class="state">{sign} {tile.state}</span>
            <span class="hint">{tile.detail}</span>
        </a>
    }
}

#[component]
pub fn Overview() -> impl IntoView {
    let review = expect_context::<Analysis>().review;
    let results = expect_context::<UrlResults>();
    let crawlers = Memo::new(move |_| review.latest().map_or_default(|review| review.summary.clone()));
    let untested = expect_context::<Bench>().of_site(|site| site.url_files.untested());
    let urls = Memo::new(move |_| {
        let evaluation = results.latest();
        urls_tile(evaluation.as_ref().map(|evaluation| &evaluation.totals), untested.get())
    });
    let is_stale = Signal::derive(move || review.is_stale());
    let are_urls_stale = Signal::derive(move || results.is_stale());
    view! {
        <div class="overview">
            {move || {
                crawlers
                    .get()
                    .into_iter()
                    .map(|tile| view! { <OverviewTile tile page=Page::Crawlers is_stale /> })
                    .collect_view()
            }} {move || view! { <OverviewTile tile=urls.get() page=Page::Bulk is_stale=are_urls_stale /> }}
        </div>
    }
}
