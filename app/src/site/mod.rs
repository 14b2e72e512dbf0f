//! The site: five pages around one file.

mod app;
mod browser;
mod build_page;
mod bulk;
mod client;
mod compare_page;
mod crawlers_page;
mod dialog;
mod drafts;
mod effect;
mod findings;
mod guide_page;
mod header;
mod helper;
mod jumps;
mod live_file;
mod opening;
mod pins;
mod share;
mod sites;
mod store;

use crate::editor;
use crate::ui::*;
use app::{App, Page, app};
use robotsmith_messages::t;

fn screen() -> View {
    let app = app();
    let notice = live(move || {
        let (text, dismiss) = (app.notice.get(), move || app.notice.set(String::new()));
        when(!text.is_empty(), || {
            div("notice bad banner", [span("fill", text), Button::new("tool", "×").named(t::close()).on(dismiss)])
        })
    });
    let page = live(move || match app.page.get() {
        Page::Build => untrack(build_page::page),
        Page::Bulk => untrack(bulk::page),
        Page::Compare => untrack(compare_page::page),
        Page::Crawlers => untrack(crawlers_page::page),
        Page::Guide => untrack(guide_page::page),
    });
    let alerts = tag("div").attr("role", "alert").with([notice, pins::alarm()]);
    let status = announcer(live(move || {
        when(!app.editor.status.get().is_empty(), || build_page::toast(app.editor.status.get()))
    }));
    all([header::header(), tag("main").with([alerts, page, status]), dialog::host()])
}

pub fn start() {
    let Some(root) = browser::element("#app") else { return };
    let mounted = leptos::mount::mount_to_renderer(&root.clone(), move || {
        let app = App::start();
        browser::listen("keydown", move |event| {
            editor::undo_keys(app.editor, wasm_bindgen::JsCast::unchecked_ref(event))
        });
        jumps::follow_keys();
        opening::start();
        bulk::follow_file();
        live(move || {
            app.language.track();
            let is_ready = app.ready.get();
            is_ready.then(|| find(&root, ".splash").map(|splash| splash.remove()));
            when(is_ready, || untrack(screen))
        })
    });
    mounted.forget();
}
