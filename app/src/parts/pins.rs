//! The alarms for pins and URL files that the draft breaks, and their export.

use super::{BulkTab, TestLink, UrlResults};
use crate::components::{Button, Look};
use crate::editor::EditorHandle;
use crate::services::{Bench, Workers, browser};
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_bulk::Filter;
use robotsmith_messages::{phrase, t};
use robotsmith_project::{PinCheck, write_pins, write_served_block};
use robotsmith_suggest::Urls;
use robotsmith_workbench::{Page, pins};
use robotsmith_worker::bulk::ExportPins;

const MOST_SHOWN: usize = 3;

pub fn use_broken_pins() -> Memo<Vec<PinCheck>> {
    let editor = expect_context::<EditorHandle>();
    let pins = expect_context::<Bench>().of_site(|site| site.pins.clone());
    Memo::new(move |_| pins::broken(&editor.file.read().document, &pins.read()))
}

#[component]
pub fn BrokenPins() -> impl IntoView {
    let broken = use_broken_pins();
    let sentence = |check: PinCheck| {
        let (fault, pin) = (phrase::broken_pin(&check), check.pin);
        view! {
            <p>
                <span class="title">"✕ " {t::pin_broken()}</span>
                " "
                <TestLink path=pin.path.clone() agents=vec![pin.agent.clone()] />
                " "
                {fault}
            </p>
        }
    };
    let unlisted = move || broken.read().len().checked_sub(MOST_SHOWN).filter(|&count| count > 0);
    view! {
        <Show when=move || !broken.read().is_empty()>
            <div class="notice bad">
                {move || broken.get().into_iter().take(MOST_SHOWN).map(sentence).collect_view()}
                {move || unlisted().map(|count| view! { <p>{t::more(&count)}</p> })}
            </div>
        </Show>
    }
}

#[component]
pub fn BrokenGuards() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let results = expect_context::<UrlResults>();
    let guards = Memo::new(move |_| results.guards.latest().filter(|_| results.has_roles.get()));
    let show = move || {
        results.query.update(|query| {
            query.filter = Filter::AgainstRole;
            query.folder = "/".into();
        });
        results.tab.set(BulkTab::Results);
        bench.act(|bench| bench.page = Page::Bulk);
    };
    let line = move |urls: &Urls, sentence: fn(&dyn std::fmt::Display) -> String| {
        let (words, path) = (sentence(&phrase::number(urls.count)), urls.examples.first()?.clone());
        Some(view! {
            <p class="notice bad">
                <span class="title">"✕ " {words}</span>
                " "
                <TestLink path agents=Vec::new() />
                " · "
                <Button look=Look::Link on_press=show>
                    {t::see_the_urls()}
                </Button>
            </p>
        })
    };
    move || guards.get().map(|guards| (line(&guards.blocked, t::guards_blocked), line(&guards.open, t::guards_open)))
}

/// Downloads the pins, together with the URLs that have a role.
#[component]
pub fn ExportPinsButton() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let results = expect_context::<UrlResults>();
    let worker = expect_context::<Workers>().bulk;
    let export = move || {
        let (pins, block) = bench.peek(|bench| (bench.site().pins.clone(), write_served_block(bench.site().draft())));
        let download = move |text: String| browser::download("robots.pins", (text + &block).as_bytes());
        match results.question().filter(|_| results.has_roles.get()) {
            None => download(write_pins(&pins)),
            Some(question) => {
                let text = worker.ask(&ExportPins(question, pins), None, None);
                spawn_local(async move {
                    if let Ok(text) = text.await {
                        download(text);
                    }
                });
            }
        }
    };
    view! {
        <Button disabled=Signal::derive(move || results.has_roles.get() && results.guards.is_stale()) on_press=export>
            {t::export_pins()}
        </Button>
    }
}
