//! The pages, and the ways in and out: load, open, share, download.

use super::app::{Page, app};
use super::client::{ANALYSIS, Answered};
use super::{browser, dialog, drafts, effect, jumps, live_file, opening, pins, share, sites};
use crate::ui::*;
use robotsmith_messages::{Language, t};
use robotsmith_worker::analysis::Compare;

fn save_file() {
    let file = app().editor.current();
    browser::download("robots.txt", &file.document.own_bytes());
    drafts::keep_version();
    dialog::close();
    if !file.outline.managed.is_empty() {
        app().editor.status.set(t::downloaded_without_managed().into());
    }
}

/// Shows what the draft changes first, if it changes anything or breaks a pin.
fn download() {
    let app = app();
    let is_changed = app
        .baseline
        .get_untracked()
        .is_some_and(|baseline| *baseline != app.editor.current().document && !opening::is_example(&baseline));
    if !is_changed && pins::broken().is_empty() {
        return save_file();
    }
    dialog::open(t::before_download(), move || {
        let summary = when(is_changed, || {
            Answered::new()
                .follow(ANALYSIS, move || Some(Compare(app.baseline_bytes()?, app.subject())))
                .view(effect::both)
        });
        all([
            pins::alarm(),
            summary,
            div(
                "toolbar end bottom",
                [button("", t::cancel(), dialog::close), button("primary", t::download(), save_file)],
            ),
        ])
    });
}

pub fn header() -> View {
    let (app, editor) = (app(), app().editor);
    let tabs = live(move || {
        let tab = |page: Page| {
            tag("a")
                .attr("href", &format!("#page={}", page.name()))
                .optional("aria-current", (app.page.get() == page).then_some("page"))
                .holding(text(page.title()))
        };
        all(Page::ALL.map(tab))
    });
    let site = live(move || {
        let field = Field {
            class: "site",
            name: t::site().into(),
            placeholder: "example.com",
            value: editor.site.get(),
            locked: false,
        };
        field.on(move |how, typed| match how {
            Typed::Input => editor.site.set(typed),
            Typed::Enter => live_file::load(false),
            Typed::Left => {}
        })
    });
    let current = app.language.get_untracked() as usize;
    let actions = [
        site,
        button("", t::load(), || live_file::load(false)),
        browser::file_button(t::open(), t::open_robots(), false, opening::open_file),
        button("", t::sites(), sites::open),
        button("", t::share(), share::open),
        button("primary", t::download_robots(), download),
        select(t::language(), vec!["EN".into(), "TR".into()], current, move |at| {
            app.choose_language([Language::English, Language::Turkish][at])
        }),
    ];
    tag("header").with([
        jumps::bar(),
        tag("h1").holding(text("Robotsmith")),
        tag("nav").holding(tabs),
        div("toolbar actions", actions),
    ])
}
