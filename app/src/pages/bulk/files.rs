//! Adding files, and what was read from each.

use super::hosts::HostFiles;
use crate::components::{Button, Folded, Look, Scroller, Select};
use crate::editor::EditorHandle;
use crate::parts::{AddUrlFiles, ForgottenFiles};
use crate::services::{Bench, Dialog, Dialogs, Files, Workers};
use leptos::prelude::*;
use robotsmith_bulk::{Columns, FileRole, Role, Skipped};
use robotsmith_matcher::Field;
use robotsmith_messages::{bulk, phrase, t};
use robotsmith_project::MAX_KEPT_BYTES;
use robotsmith_workbench::url_files::{FileId, Keeping, UrlFile};
use std::fmt::Display;

#[component]
pub fn FilePanel() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let editor = expect_context::<EditorHandle>();
    let files = expect_context::<Files>();
    let progress = expect_context::<Workers>().bulk.progress;
    let read = bench.of_site(|site| site.url_files.outermost());
    let awaited = bench.of_site(|site| site.url_files.awaited().map(|name| t::loading(&name)));
    let sitemaps = Memo::new(move |_| {
        let file = editor.file.get();
        let lines = file.document.sparse_lines().filter(|line| line.field() == Field::Sitemap);
        lines.map(|line| line.value_text().into_owned()).collect::<Vec<_>>()
    });
    view! {
        <div class="card padded dropzone">
            <div class="toolbar">
                <AddUrlFiles />
                <Button on_press=move || dialogs.open(Dialog::PasteUrls)>{t::paste_urls()}</Button>
                <FetchSitemaps label=t::fetch_sitemaps addresses=sitemaps />
                <span class="hint fill">{t::drop_hint()}</span>
            </div>
            <ForgottenFiles />
            <Show when=move || awaited.read().is_some()>
                <div class="area">
                    <span class="url">{awaited}</span>
                    <progress aria-label=awaited value=progress />
                    <Button on_press=move || files.cancel()>{t::cancel()}</Button>
                </div>
            </Show>
            <For each=move || read.get() key=|file| file.id let(file)>
                <LoadedFile file=file.clone() />
                <ChildSitemaps listed=file.summary.unwrap_or_default().children />
            </For>
            <HostFiles />
        </div>
    }
}

/// Fetches those of these sitemaps that the site lacks, if there are any.
#[component]
fn FetchSitemaps(label: fn(&dyn Display) -> String, #[prop(into)] addresses: Signal<Vec<String>>) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let files = expect_context::<Files>();
    let count = Memo::new(move |_| {
        addresses.with(|addresses| bench.with(|bench| bench.site().url_files.lacking(addresses).len()))
    });
    view! {
        <Show when=move || { count.get() > 0 }>
            <Button on_press=move || files.fetch_sitemaps(&addresses.get())>{move || label(&count.get())}</Button>
        </Show>
    }
}

/// The sitemaps of an index, folded into one line.
#[component]
fn ChildSitemaps(listed: Vec<String>) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let total = listed.len();
    let read =
        Memo::new(
            move |_| if total == 0 { Vec::new() } else { bench.with(|bench| bench.site().url_files.among(&listed)) },
        );
    let progress = move || {
        let urls = read.read().iter().filter_map(|file| Some(file.summary.as_ref()?.urls)).sum();
        t::children_read(&read.read().len(), &total, &phrase::number(urls))
    };
    view! {
        <Show when=move || !read.read().is_empty()>
            <Folded summary=Signal::derive(progress)>
                <For each=move || read.get() key=|file| file.id let(file)>
                    <LoadedFile file />
                </For>
            </Folded>
        </Show>
    }
}

#[component]
fn LoadedFile(file: UrlFile) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let UrlFile { id, name, summary, is_unreadable, .. } = file;
    let summary = summary.unwrap_or_default();
    view! {
        <div class="loaded">
            <div class="area">
                <span class="title url">{name.clone()}</span>
                <span class="hint">
                    {if is_unreadable { t::kept_file_unreadable().into() } else { bulk::summary(&summary) }}
                </span>
                <RoleChoice id name=name.clone() />
                {summary.columns.map(|columns| view! { <ColumnChoice id columns /> })}
                {summary.lacks_agents.then(|| view! { <span class="hint">{t::lacks_agents()}</span> })}
                <FetchSitemaps label=t::fetch_children addresses=summary.children />
            </div>
            <div class="skips">
                {summary.skipped.into_iter().map(|skipped| view! { <SkippedRows skipped /> }).collect_view()}
            </div>
            <Button
                look=Look::Tool
                name=t::remove_file(&name)
                on_press=move || bench.act(|bench| bench.remove_url_file(id))
            >
                "×"
            </Button>
        </div>
    }
}

#[component]
fn RoleChoice(id: FileId, name: String) -> impl IntoView {
    const ROLES: [FileRole; 3] = [FileRole::Site, FileRole::MustStayOpen, FileRole::MustBeBlocked];
    let bench = expect_context::<Bench>();
    let file = Memo::new(move |_| {
        bench
            .with(|bench| {
                bench
                    .site()
                    .url_files
                    .read()
                    .find(|file| file.id == id)
                    .map(|file| (file.role.unwrap_or_default(), file.keeping.clone()))
            })
            .unwrap_or_default()
    });
    let note = move || match file.get() {
        (FileRole::Site, _) => ().into_any(),
        (_, Keeping::NotYet) => view! { <span class="hint working">{t::working()}</span> }.into_any(),
        (_, Keeping::TooLarge) => {
            view! { <span class="notice">{t::too_large_to_keep(&(MAX_KEPT_BYTES / 1_000_000))}</span> }.into_any()
        }
        (_, Keeping::Kept(_)) => view! { <span class="hint">{t::kept_with_site()}</span> }.into_any(),
    };
    view! {
        <Select
            name=t::role_of(&name)
            options=ROLES.map(|role| bulk::file_role(role).to_owned()).to_vec()
            chosen=Signal::derive(move || ROLES.iter().position(|role| *role == file.read().0).unwrap_or_default())
            on_choose=move |position: usize| bench.act(|bench| bench.set_file_role(id, ROLES[position]))
        />
        {note}
    }
}

#[component]
fn ColumnChoice(id: FileId, columns: Columns) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let hint = |text: String| view! { <span class="hint">{text}</span> };
    let choice = |(role, column): (Role, Option<usize>)| {
        let none = if role == Role::Url { t::whole_line() } else { t::no_column() };
        let options: Vec<String> = [none.to_owned()].into_iter().chain(columns.names.iter().cloned()).collect();
        view! {
            <label class="check">
                {hint(bulk::role(role).into())}
                <Select
                    name=bulk::role(role)
                    options
                    chosen=column.map_or(0, |column| column + 1)
                    on_choose=move |column| bench.act(|bench| bench.choose_column(id, role, column))
                />
            </label>
        }
    };
    view! {
        {columns.roles().into_iter().map(choice).collect_view()}
        {columns.weight.map(|weight| hint(t::weighted_by(&columns.names[weight])))}
        {bulk::other_columns(&columns).map(hint)}
    }
}

#[component]
fn SkippedRows(skipped: Skipped) -> impl IntoView {
    let mut list: String = skipped.rows.iter().map(|(row, text)| format!("{row:>6}  {text}\n")).collect();
    let unlisted = skipped.count - skipped.rows.len() as u64;
    if unlisted > 0 {
        list += &t::more(&phrase::number(unlisted));
    }
    view! {
        <Folded summary=t::skipped(&phrase::number(skipped.count), &bulk::skip(skipped.reason))>
            <Scroller class="skipped url" name=t::skipped_rows()>
                {list}
            </Scroller>
        </Folded>
    }
}
