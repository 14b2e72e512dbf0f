//! The open site's earlier versions, each with what it changed.

use crate::components::{Button, TextField};
use crate::services::{Answer, Bench, Dialogs, Storage, Workers, browser};
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_messages::{bulk, t};
use robotsmith_project::FormatError;
use robotsmith_workbench::Workbench;
use robotsmith_workbench::site::NamedFile;
use robotsmith_workbench::versions::ListedVersion;
use robotsmith_worker::analysis::DescribeVersions;

#[component]
pub fn Unreadable(error: FormatError) -> impl IntoView {
    view! { <p class="hint">{t::draft_unreadable(&bulk::format_error(error))}</p> }
}

#[component]
pub fn Versions() -> impl IntoView {
    let storage = expect_context::<Storage>();
    let versions = RwSignal::new(None::<Vec<Result<ListedVersion, FormatError>>>);
    spawn_local(async move {
        versions.try_set(Some(storage.versions().await));
    });
    let changes = Answer::follow(expect_context::<Workers>().analysis, move || {
        Some(DescribeVersions(
            versions.get()?.into_iter().flatten().map(|listed| listed.version.robots.into()).collect(),
        ))
    });
    move || match versions.get() {
        None => view! { <p class="hint working">{t::working()}</p> }.into_any(),
        Some(versions) if versions.is_empty() => view! { <p class="hint">{t::no_versions()}</p> }.into_any(),
        Some(versions) => {
            let unreadable = versions
                .iter()
                .filter_map(|version| version.as_ref().err())
                .map(|&error| view! { <Unreadable error /> })
                .collect_view();
            let row = |(place, listed): (usize, ListedVersion)| view! { <VersionRow listed change=Signal::derive(move || changes.latest().and_then(|all| all.get(place).cloned())) /> };
            view! {
                <div class="card padded">
                    {versions.into_iter().flatten().enumerate().map(row).collect_view()} {unreadable}
                </div>
            }
            .into_any()
        }
    }
}

#[component]
fn VersionRow(listed: ListedVersion, change: Signal<Option<String>>) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let time = browser::time(listed.version.saved_at);
    let (listed, is_deleted) = (RwSignal::new(listed), RwSignal::new(false));
    let with_file = move |act: fn(&mut Workbench, NamedFile)| {
        move || {
            let version = listed.get_untracked().version;
            let name = if version.name.is_empty() { browser::time(version.saved_at) } else { version.name };
            dialogs.close();
            bench.act(|bench| act(bench, NamedFile::new(name, version.robots)));
        }
    };
    let rename = move |name: String| {
        listed.write().version.name = name;
        bench.act(|bench| bench.store_version(&listed.read_untracked()));
    };
    let delete_or_undo = move || {
        let act = if is_deleted.get_untracked() { Workbench::store_version } else { Workbench::delete_version };
        bench.act(|bench| act(bench, &listed.read_untracked()));
        is_deleted.update(|is_deleted| *is_deleted = !*is_deleted);
    };
    view! {
        <div class="area version">
            <span>{time.clone()}</span>
            <TextField
                class="fill"
                name=t::version_name(&time)
                placeholder=t::name_placeholder()
                readonly=is_deleted
                value=Signal::derive(move || listed.read().version.name.clone())
                on_input=rename
            />
            <Button on_press=with_file(Workbench::compare_with)>{t::page_compare()}</Button>
            <Button on_press=with_file(Workbench::restore)>{t::restore()}</Button>
            <Button on_press=delete_or_undo>{move || if is_deleted.get() { t::undo() } else { t::delete() }}</Button>
            <span class="hint">
                {move || if is_deleted.get() { Some(t::version_deleted().into()) } else { change.get() }}
            </span>
        </div>
    }
}
