//! All sites as files: a backup, and what `robotsmith watch` takes.

use crate::components::{Button, FileButton, Look};
use crate::services::{Bench, Files, Storage, Workers, browser};
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_messages::t;
use robotsmith_workbench::intake::Door;
use robotsmith_workbench::{Page, Workbench};
use robotsmith_worker::analysis::PackBackup;
use robotsmith_worker::bulk::Archive;

#[component]
pub fn SiteFiles() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let files = expect_context::<Files>();
    let storage = expect_context::<Storage>();
    let workers = expect_context::<Workers>();
    let back_up = move || {
        spawn_local(async move {
            let file = match storage.backup().await {
                Some(backup) => workers.analysis.ask(&PackBackup(backup), None, None).await.ok().flatten(),
                None => None,
            };
            match file {
                Some(file) => browser::download("all-sites.robotsmith", &file),
                None => bench.act(|bench| bench.alert(t::backup_failed())),
            }
        })
    };
    let export = move || {
        let members = bench.peek(Workbench::files_for_watch).into_iter().map(|(path, bytes)| (path, bytes.into()));
        let archive = workers.bulk.ask(&Archive(members.collect()), None, None);
        spawn_local(async move {
            if let Ok(archive) = archive.await {
                browser::download("robots-watch.zip", &archive);
            }
        });
    };
    let hostless = bench.select(|bench| {
        bench
            .sites()
            .filter(|site| site.host().is_none() && !site.is_deleted())
            .map(|site| (site.id, site.title().to_owned()))
            .collect::<Vec<_>>()
    });
    let link = move |(id, title)| {
        view! {
            <Button
                look=Look::Link
                on_press=move || {
                    bench
                        .act(|bench| {
                            bench.open(id);
                            bench.page = Page::Build;
                        })
                }
            >
                {title}
            </Button>
        }
    };
    view! {
        <Show when=move || !hostless.read().is_empty()>
            <div class="toolbar">
                <span class="hint">{t::sites_without_host()}</span>
                {move || hostless.get().into_iter().map(link).collect_view()}
            </div>
        </Show>
        <div class="toolbar">
            <Button on_press=back_up>{t::back_up_all()}</Button>
            <FileButton
                label=t::restore_backup()
                name=t::restore_backup()
                on_pick=move |file| files.take(file, Door::Open)
            />
            <Button on_press=export>{t::export_for_watch()}</Button>
        </div>
    }
}
