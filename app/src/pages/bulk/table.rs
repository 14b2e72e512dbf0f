//! The table of URLs. It draws one screenful and asks the worker for each, whatever the number of rows.

use crate::components::{Button, Look, Table, TextField};
use crate::editor::EditorHandle;
use crate::parts::{Answered, UrlResults, UrlRow, url_column_names};
use crate::services::{Answer, Workers, browser};
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_bulk::{Filter, Row, SortKey};
use robotsmith_messages::{phrase, t};
use robotsmith_worker::bulk::{Export, Rows};
use std::sync::Arc;

const SCREENFUL: usize = 16;
const ROW_PX: usize = 34;

/// Browsers stop at a few times this height, so past it a pixel stands for more than a row's share.
const MOST_PX: usize = 5_000_000;

#[component]
fn SortButton(name: &'static str, key: SortKey) -> impl IntoView {
    let query = expect_context::<UrlResults>().query;
    let is_on = Memo::new(move |_| query.read().sort == key);
    let sort = move || {
        query.update(|query| {
            query.descending = if query.sort == key { !query.descending } else { key == SortKey::Weight };
            query.sort = key;
        })
    };
    let label = move || match (is_on.get(), query.read().descending) {
        (false, _) => name.to_owned(),
        (true, true) => format!("{name} ↓"),
        (true, false) => format!("{name} ↑"),
    };
    view! {
        <Button look=Look::Plain pressed=is_on on_press=sort>
            {label}
        </Button>
    }
}

#[component]
pub fn UrlTable(row_count: Answer<usize>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let results = expect_context::<UrlResults>();
    let worker = expect_context::<Workers>().bulk;
    let query = results.query;
    // How far the table is scrolled, from 0 to 1.
    let position = RwSignal::new(0.0);
    let count = Memo::new(move |_| row_count.latest().map_or(0, |count| *count));
    let hidden_rows = move || count.get().saturating_sub(SCREENFUL);
    let rows = Answer::follow(worker, move || {
        row_count
            .fresh()
            .map(|_| Rows { first: (position.get() * hidden_rows() as f64).round() as usize, count: SCREENFUL })
    });
    let frame = NodeRef::<html::Div>::new();
    Effect::new(move || {
        query.track();
        if let Some(frame) = frame.get_untracked() {
            frame.set_scroll_top(0);
        }
    });
    let scrolled = move |event| {
        let frame = event_target::<web_sys::Element>(&event);
        let room = (frame.scroll_height() - frame.client_height()).max(1);
        position.set((f64::from(frame.scroll_top()) / f64::from(room)).clamp(0.0, 1.0));
    };
    let export = move || {
        let Some(question) = results.question() else { return };
        let csv = worker.ask(&Export(question, query.get()), None, None);
        spawn_local(async move {
            if let Ok(address) = csv.await {
                browser::download_from("robots-verdicts.csv", address);
            }
        });
    };
    let widen = move || {
        query.update(|query| {
            query.filter = Filter::All;
            query.folder = "/".into();
        })
    };
    let deciding_rule = move || match query.read().filter {
        Filter::Line(line) => Some(t::decided_by(&phrase::quoted_line(&editor.file.read().document, Some(line)))),
        _ => None,
    };
    let table = |rows: Arc<Vec<Row>>| {
        let keys = [SortKey::Outcome, SortKey::Url, SortKey::Line, SortKey::Weight];
        let heads =
            url_column_names().into_iter().zip(keys).map(|(name, key)| view! { <SortButton name key /> }.into_any());
        view! {
            <Table heads=heads
                .collect()>{rows.iter().map(|row| view! { <UrlRow row=row.clone() /> }).collect_view()}</Table>
        }
    };
    let is_unweighted = move || results.evaluation.latest().is_none_or(|found| found.totals.blocked_weight.is_none());
    view! {
        <div class="side" data-unweighted=is_unweighted>
            <div class="toolbar">
                <TextField
                    class="fill"
                    name=t::search_urls()
                    placeholder=t::search_urls()
                    value=Signal::derive(move || query.read().search.clone())
                    on_input=move |typed| query.write().search = typed
                />
                <span class="hint row-count">{move || t::url_count(&phrase::number(count.get() as u64))}</span>
                {move || deciding_rule().map(|rule| view! { <span class="hint">{rule}</span> })}
                <Show when=move || query.read().filter != Filter::All || query.read().folder != "/">
                    <Button look=Look::Link on_press=widen>
                        {t::clear_filter()}
                    </Button>
                </Show>
                <Button on_press=export>{t::export_csv()}</Button>
            </div>
            <div
                class="card urls-table"
                role="group"
                tabindex="0"
                aria-label=t::all_urls()
                node_ref=frame
                on:scroll=scrolled
            >
                <Answered answer=rows children=table />
                <div style:height=move || format!("{}px", (hidden_rows() * ROW_PX).min(MOST_PX)) />
            </div>
        </div>
    }
}
