//! The Compare page: an old file against the draft.

use super::app::{Page, app};
use super::client::{ANALYSIS, Answered};
use super::{browser, bulk, dialog, drafts, effect, live_file, opening};
use crate::ui::*;
use robotsmith_matcher::Document;
use robotsmith_messages::t;
use robotsmith_worker::analysis::Compare;

/// Goes to the page, with this as the old file.
pub fn open_with(name: &str, old: Vec<u8>) {
    drafts::compare_with(name, old);
    dialog::close();
    Page::Compare.open();
}

/// Never a green "identical", which would pass for a finished check.
fn same_file() -> View {
    let replaced = app().replaced.get().filter(|(_, file)| file.document != app().editor.current().document);
    let offer = maybe(replaced, |(name, file)| {
        button("primary", t::compare_with_replaced(), move || {
            drafts::compare_with(&name, file.document.bytes().to_vec())
        })
    });
    all([para("notice", t::same_file()), offer])
}

pub fn page() -> View {
    let app = app();

    let set_new = move |name: &str, bytes: Vec<u8>| {
        drafts::keep_version();
        app.editor.commit(Document::parse(bytes), None, None);
        app.file_names.update(|[_, new]| *new = name.into());
        app.editor.status.set(t::opened(&name));
    };
    let size = move |side: usize, document: Option<&Document>| {
        let lines = document.map_or_else(|| t::none_yet().into(), |document| t::on_lines(&document.line_count()));
        let name = &app.file_names.read()[side];
        all([when(!name.is_empty(), || span("url", name)), span("hint fill", lines)])
    };
    let old = div(
        "card padded toolbar",
        [
            span("title", t::old_file()),
            live(move || size(0, app.baseline.get().as_deref())),
            browser::file_button(t::open(), t::open_old(), false, move |file| {
                opening::read_robots(file, drafts::compare_with)
            }),
            button("", t::load_live(), || live_file::load(true)),
            button("", t::use_draft(), move || {
                drafts::compare_with("", app.editor.current().document.bytes().to_vec())
            }),
        ],
    );
    let new = div(
        "card padded toolbar",
        [
            span("title", t::new_file()),
            live(move || size(1, Some(&app.file().document))),
            browser::file_button(t::open(), t::open_new(), false, move |file| opening::read_robots(file, set_new)),
        ],
    );
    let answer = Answered::new().follow(ANALYSIS, move || Some(Compare(app.baseline_bytes()?, app.subject())));
    let changed = move || {
        answer.get().iter().flat_map(|found| &found.changes).flat_map(|change| change.crawlers.clone()).collect()
    };
    let differs = Derived::distinct(move || app.baseline.get().map(|old| *old != app.file().document));
    let outcome = live(move || match *differs.get() {
        None => para("notice", t::no_old_file()),
        Some(false) => same_file(),
        Some(true) => div(
            "halves",
            [
                div("", [heading(t::in_effect()), answer.view(|found| effect::verdict_changes(found, 100))]),
                div("", [bulk::flips(changed), heading(t::text_changes()), answer.view(effect::text_changes)]),
            ],
        ),
    });
    div("page", [div("halves", [old, new]), outcome])
}
