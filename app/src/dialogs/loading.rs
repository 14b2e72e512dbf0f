//! Dialogs on the way in: pasting, and saying what a file is for.

use crate::components::{Button, Look, TextArea};
use crate::parts::{PasteForm, UrlResults};
use crate::services::{Bench, Dialogs, Files, Served, browser};
use leptos::prelude::*;
use robotsmith_matcher::Origin;
use robotsmith_messages::t;
use robotsmith_workbench::intake::Door;
use robotsmith_workbench::site::NamedFile;

/// The other ways to bring in a host's file. `door` is where the fetched file would have gone.
#[component]
pub fn NotLoaded(host: Origin, why: String, door: Door) -> impl IntoView {
    let address = format!("{host}/robots.txt");
    let script = include_str!("../../static/bookmarklet.js").replace("ROBOTSMITH", &browser::base());
    view! {
        <p class="notice">{why}</p>
        <p>
            <span class="title">{t::way_paste()}</span>
            " "
            <a href=address.clone() target="_blank" rel="noopener">
                {address.clone()}
            </a>
        </p>
        <PasteForm door />
        <p>
            <span class="title">{t::way_bookmarklet()}</span>
            " "
            <a
                class="button"
                href=format!("javascript:{}", js_sys::encode_uri_component(&script))
                on:click=|event| event.prevent_default()
            >
                {t::bookmarklet()}
            </a>
        </p>
        <p class="hint">{t::bookmarklet_hint()}</p>
    }
}

#[component]
pub fn ServedDifferently(served: Vec<Served>) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let compare_button = move |bytes: Vec<u8>| {
        let compare = move || {
            dialogs.close();
            bench.act(|bench| bench.compare_with(NamedFile::new("", &*bytes)));
        };
        view! { <Button on_press=compare>{t::page_compare()}</Button> }
    };
    let row = |served: Served| {
        view! {
            <div class="area">
                <span class="fill">{served.sentence}</span>
                {served.other_file.map(compare_button)}
            </div>
        }
    };
    served.into_iter().map(row).collect_view()
}

#[component]
pub fn PasteUrls() -> impl IntoView {
    let files = expect_context::<Files>();
    let dialogs = expect_context::<Dialogs>();
    let pasted = RwSignal::new(String::new());
    let add = move || {
        files.add_urls(t::pasted_text(), browser::blob(pasted.read_untracked().as_bytes()));
        dialogs.close();
    };
    view! {
        <TextArea name=t::paste_urls() rows=12 value=pasted on_input=move |text| pasted.set(text) />
        <div class="toolbar end">
            <Button look=Look::Primary on_press=add>
                {t::add()}
            </Button>
        </div>
    }
}

/// For a robots.txt that was dropped on the bulk test, where it may well be a CDN's.
#[component]
pub fn WhoseFile() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let results = expect_context::<UrlResults>();
    let hosts = move || {
        let evaluation = results.latest();
        let waiting = evaluation.iter().flat_map(|evaluation| &evaluation.totals.origins);
        let given =
            bench.peek(|bench| bench.site().host_files.iter().map(|file| file.origin.clone()).collect::<Vec<_>>());
        waiting.filter_map(|(origin, _)| Origin::parse(origin)).chain(given).collect::<Vec<_>>()
    };
    let button = move |host: Origin| {
        let label = host.to_string();
        view! { <Button on_press=move || bench.act(|bench| bench.place_dropped(Some(host.clone())))>{label}</Button> }
    };
    view! {
        <p class="hint">{t::whose_file_hint()}</p>
        <div class="toolbar">
            <For each=hosts key=Origin::clone children=button />
            <Button on_press=move || bench.act(|bench| bench.place_dropped(None))>{t::replace_draft()}</Button>
        </div>
    }
}
