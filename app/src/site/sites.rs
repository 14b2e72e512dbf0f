//! The dialog of stored sites, and of this one's earlier versions.

use super::app::app;
use super::browser::{self, Fallible, spawn};
use super::store::{DRAFTS, STAMPS, VERSIONS};
use super::{compare_page, dialog, drafts};
use crate::ui::*;
use robotsmith_matcher::Document;
use robotsmith_messages::{bulk, t};
use robotsmith_project::{Draft, Project, Version};
use std::sync::Arc;

type Stored = Vec<(String, Vec<u8>)>;

async fn read() -> Fallible<[Stored; 2]> {
    let transaction = drafts::store()?.begin()?;
    Ok([
        transaction.entries(DRAFTS, "").await?,
        transaction.entries(VERSIONS, &format!("{}/", drafts::current_key())).await?,
    ])
}

async fn delete(key: &str) -> Fallible<()> {
    let transaction = drafts::store()?.begin()?;
    [DRAFTS, STAMPS, VERSIONS].into_iter().try_for_each(|table| transaction.delete(table, key))?;
    transaction.finish().await
}

fn site(key: &str, bytes: &[u8], doomed: Signal<String>) -> View {
    let draft = match Draft::from_bytes(bytes) {
        Ok(draft) => draft,
        Err(error) => return para("hint", t::draft_unreadable(&bulk::format_error(error))),
    };
    let name = [&draft.name, &draft.project.site]
        .into_iter()
        .find(|name| !name.is_empty())
        .map_or(t::untitled(), String::as_str);
    let (opened, removed, is_doomed) = (key.to_owned(), key.to_owned(), doomed.get() == key);
    let resume = move || {
        let key = opened.clone();
        dialog::close();
        spawn(async { drop(drafts::resume(Some(key)).await) });
    };
    // This is the one thing that Undo cannot bring back, so it takes two presses.
    let remove = move || {
        let key = removed.clone();
        if is_doomed {
            spawn(async move { delete(&key).await.into_iter().for_each(|()| open()) })
        } else {
            doomed.set(key)
        }
    };
    let buttons = match key == drafts::current_key() {
        true => span("badge info", t::this_one()),
        false => all([
            button("", t::open_site(), resume),
            button("", if is_doomed { t::delete_for_good() } else { t::delete() }, remove),
        ]),
    };
    div("area", [span("title", name), span("hint fill", browser::time(draft.saved_at)), buttons])
}

fn version(bytes: &[u8]) -> View {
    let Ok(version) = Version::from_bytes(bytes) else {
        return para("hint", t::draft_unreadable(&t::stored_damaged()));
    };
    let (app, document) = (app(), Arc::new(Document::parse(version.robots)));
    let (compared, lines) = (document.clone(), document.line_count());
    let compare = move || compare_page::open_with(&browser::time(version.saved_at), compared.bytes().to_vec());
    let restore = move || {
        drafts::keep_version();
        app.editor.commit(Document::clone(&document), None, None);
        app.file_names.update(|[_, new]| new.clear());
        dialog::close();
    };
    div(
        "area",
        [
            span("", browser::time(version.saved_at)),
            span("hint fill", t::on_lines(&lines)),
            button("", t::page_compare(), compare),
            button("", t::restore(), restore),
        ],
    )
}

fn show([sites, versions]: &[Stored; 2], doomed: Signal<String>) -> View {
    let keep = || {
        drafts::keep_version();
        dialog::close();
        app().editor.status.set(t::version_kept().into());
    };
    let new = || {
        drafts::begin(
            Project { robots: b"User-agent: *\nAllow:\n".to_vec(), urls: "/".into(), ..Project::default() },
            false,
        );
        dialog::close();
    };
    all([
        div("toolbar", [span("title fill", t::versions()), button("", t::keep_version(), keep)]),
        if versions.is_empty() {
            para("hint", t::no_versions())
        } else {
            div("card padded", versions.iter().rev().map(|(_, bytes)| version(bytes)))
        },
        div("toolbar", [span("title fill", t::sites_here()), button("", t::new_site(), new)]),
        when(!sites.is_empty(), || div("card padded", sites.iter().rev().map(|(key, bytes)| site(key, bytes, doomed)))),
        para("hint", t::sites_hint()),
    ])
}

pub fn open() {
    spawn(async {
        let stored = read().await.ok().map(Arc::new);
        dialog::open(t::sites(), move || {
            let (name, doomed, stored) = (app().name, Signal::new(String::new()), stored.clone());
            let field = Field::filling(t::site_name(), name.get());
            let lists = live(move || {
                stored.as_ref().map_or_else(|| para("notice bad", t::storage_failed()), |stored| show(stored, doomed))
            });
            all([div("toolbar", [field.on_input(move |typed| name.set(typed))]), lists])
        });
    });
}
