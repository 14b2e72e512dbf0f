//! The site's frame: the services, the header, and the open site's page.

mod header;
mod inputs;
mod jumps;
mod notices;

use crate::components::keep_focus_within;
use crate::dialogs::OpenDialog;
use crate::editor::EditorHandle;
use crate::pages::{BuildPage, BulkPage, ComparePage, CrawlersPage, GuidePage, SitesPage, UrlCheck};
use crate::parts::{Analysis, UrlResults};
use crate::services::browser::Memory;
use crate::services::{Bench, Dialogs, Files, LiveFiles, Speech, Storage, TypingBurst, Workers};
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_messages::t;
use robotsmith_workbench::site::SiteId;
use robotsmith_workbench::{Page, Workbench};
use wasm_bindgen::JsCast;

/// Set by `boot.js` when it reloads the page after a crash.
const RESTARTED_KEY: &str = "robotsmith.restarted";

pub fn start() {
    let root = document().get_element_by_id("app").expect("index.html has the app's element");
    leptos::mount::mount_to(root.unchecked_into(), App).forget();
}

#[component]
fn App() -> impl IntoView {
    let speech = Speech::new();
    let bench = Bench::new();
    let dialogs = Dialogs::new();
    let workers = Workers::new(bench);
    let storage = Storage::new(bench);
    let files = Files::new(bench, workers.bulk);
    provide_context(speech);
    provide_context(bench);
    provide_context(dialogs);
    provide_context(workers);
    provide_context(storage);
    provide_context(files);
    provide_context(LiveFiles { bench, dialogs, storage });

    if Memory::ThisTab.get(RESTARTED_KEY).is_some() {
        Memory::ThisTab.remove(RESTARTED_KEY);
        bench.act(|bench| bench.alert(t::restarted()));
    }
    let is_ready = RwSignal::new(false);
    spawn_local(async move {
        storage.resume().await;
        inputs::follow_link(bench, speech, files);
        if let Ok(Some(splash)) = document().query_selector(".splash") {
            splash.remove();
        }
        is_ready.set(true);
    });
    view! {
        <Show when=move || is_ready.get()>
            <Frame />
        </Show>
    }
}

#[component]
fn Frame() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let speech = expect_context::<Speech>();
    expect_context::<Storage>().keep_saving();
    inputs::listen();
    Effect::new(move || {
        speech.language();
        bench.act(Workbench::translate_example);
    });
    let root = NodeRef::new();
    keep_focus_within(root);
    let open_site = bench.of_site(|site| site.id);
    // Keyed lists of one: all that was drawn and asked for one site or language is dropped with it.
    view! {
        <div node_ref=root>
            <For each=move || [speech.language()] key=|language| *language let(_)>
                <header::Header />
                <For each=move || [open_site.get()] key=|site| *site let(id)>
                    <OpenSite id />
                </For>
            </For>
        </div>
    }
}

#[component]
fn OpenSite(id: SiteId) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let workers = expect_context::<Workers>();
    let dialogs = expect_context::<Dialogs>();
    let editor =
        EditorHandle::new(move || Box::new(bench.editor(id)), move |command| bench.act(|bench| bench.edit(command)));
    provide_context(editor);
    provide_context(TypingBurst(editor.is_bursting));
    provide_context(Analysis::new(editor, workers));
    provide_context(UrlResults::new(bench, editor, workers));
    // A dialog that is still open was about the site before.
    dialogs.close();

    let page = bench.select(|bench| bench.page);
    let content = move || match page.get() {
        Page::Build => view! { <BuildPage /> }.into_any(),
        Page::Bulk => view! { <BulkPage /> }.into_any(),
        Page::Compare => view! { <ComparePage /> }.into_any(),
        Page::Crawlers => view! { <CrawlersPage /> }.into_any(),
        Page::Sites => view! { <SitesPage /> }.into_any(),
        Page::Guide => view! { <GuidePage /> }.into_any(),
    };
    let is_saving = bench.select(|bench| bench.has_unsaved_work() && !bench.is_saving_failed());
    view! {
        <main data-saving=is_saving>
            <notices::Alerts />
            <Show when=move || page.get() == Page::Build>
                <UrlCheck />
            </Show>
            <notices::SiteNotices />
            {content}
            <notices::StorageHint />
            <notices::Toast />
        </main>
        <OpenDialog />
    }
}
