//! The Crawlers page: each purpose with its switch, the well-known crawlers, and all others on request.

mod table;

use crate::components::{Button, TextField};
use crate::parts::{Analysis, Answered};
use crate::services::{Answer, Dialogs, Workers};
use leptos::prelude::*;
use robotsmith_analysis::tasks::Task;
use robotsmith_matcher::Purpose;
use robotsmith_messages::{GridRow, phrase, t};
use robotsmith_workbench::purposes::{self, PurposeState};
use robotsmith_worker::analysis::Grid;
use std::sync::Arc;
use table::{CrawlerTable, PurposeSection, policy_title};

#[component]
pub fn CrawlersPage() -> impl IntoView {
    let analysis = expect_context::<Analysis>();
    let search = RwSignal::new(String::new());
    let wants_all = RwSignal::new(false);
    let shows_all = Memo::new(move |_| wants_all.get() || !search.read().is_empty());
    let grid = Answer::follow(expect_context::<Workers>().analysis, move || Some(Grid(analysis.subject())));
    let switches = |grid: Arc<Vec<GridRow>>| {
        purposes::states(&grid).into_iter().map(|state| view! { <PurposeCard state /> }).collect_view()
    };
    let tables = move |grid: Arc<Vec<GridRow>>| {
        move || {
            if shows_all.get() {
                Purpose::ALL
                    .map(|purpose| view! { <PurposeSection purpose rows=purposes::rows_of(&grid, purpose) search /> })
                    .into_any()
            } else {
                view! { <CrawlerTable name=t::well_known_crawlers() rows=purposes::well_known(&grid) /> }.into_any()
            }
        }
    };
    let toggle = move || {
        wants_all.set(!shows_all.get_untracked());
        search.set(String::new());
    };
    view! {
        <div class="page">
            <p class="hint">{t::purposes_intro()}</p>
            <div class="purposes">
                <Answered answer=grid children=switches />
            </div>
            <div class="toolbar">
                <h2>{move || if shows_all.get() { t::crawlers() } else { t::well_known_crawlers() }}</h2>
                <p class="hint fill">{t::crawlers_intro()}</p>
                <TextField
                    name=t::find_crawler()
                    placeholder=t::find_crawler()
                    value=search
                    on_input=move |typed| search.set(typed)
                />
                <Button on_press=toggle>
                    {move || if shows_all.get() { t::fewer_crawlers() } else { t::all_crawlers_table() }}
                </Button>
            </div>
            <Answered answer=grid children=tables />
        </div>
    }
}

/// The switch previews its change, and moves only once that is applied.
#[component]
fn PurposeCard(state: PurposeState) -> impl IntoView {
    let dialogs = expect_context::<Dialogs>();
    let PurposeState { purpose, sentence, may_crawl, tokens } = state;
    let name = phrase::purpose(purpose);
    let propose = move |_| {
        dialogs.propose(&policy_title(!may_crawl, name), Task::Policy { tokens: tokens.clone(), allow: !may_crawl })
    };
    view! {
        <div class="card padded">
            <div class="banner">
                <span class="title fill">{name}</span>
                <button
                    type="button"
                    role="switch"
                    aria-checked=may_crawl.to_string()
                    aria-label=t::purpose_switch(&name)
                    on:click=propose
                >
                    {t::may_crawl()}
                </button>
            </div>
            <p class="hint">{sentence}</p>
        </div>
    }
}
