//! The summary above the editor. Each part leads to its evidence.

use crate::components::dom::closest;
use crate::parts::{Analysis, UrlResults};
use crate::services::Bench;
use leptos::html;
use leptos::prelude::*;
use robotsmith_analysis::findings::Severity;
use robotsmith_messages::{Tile, urls_tile};
use robotsmith_workbench::Page;
use web_sys::HtmlElement;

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

/// A pattern that is being typed passes through `/`, which changes the summary twice. The field below must stay put.
fn keep_field_in_place(frame: NodeRef<html::Div>, tiles: Memo<Vec<Tile>>) {
    let last_height = StoredValue::new(0);
    let make_up_for_change = move || {
        let Some(frame) = frame.try_get_untracked().flatten() else { return };
        let is_typing = document().active_element().is_some_and(|field| closest(&field, ".panes").is_some());
        let least = if is_typing { last_height.get_value() } else { 0 };
        let _ = HtmlElement::style(&frame).set_property("min-height", &format!("{least}px"));
        // Further down the page, the browser does this itself.
        if is_typing && least > 0 && window().scroll_y() == Ok(0.0) {
            window().scroll_by_with_x_and_y(0.0, f64::from(frame.offset_height() - least));
        }
        last_height.set_value(frame.offset_height());
    };
    Effect::new(move || {
        tiles.track();
        request_animation_frame(make_up_for_change);
    });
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
    let frame = NodeRef::new();
    keep_field_in_place(frame, crawlers);
    view! {
        <div class="overview" node_ref=frame>
            {move || {
                crawlers
                    .get()
                    .into_iter()
                    .map(|tile| view! { <OverviewTile tile page=Page::Crawlers is_stale /> })
                    .collect_view()
            }}
            {move || view! { <OverviewTile tile=urls.get() page=Page::Bulk is_stale=are_urls_stale /> }}
        </div>
    }
}
