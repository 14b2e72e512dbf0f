//! The stored sites, and the open one's earlier versions.

use super::versions::{Unreadable, Versions};
use crate::components::{Button, TextField};
use crate::services::{Bench, Dialogs, Storage, browser};
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_messages::t;
use robotsmith_workbench::site::{Site, SiteId};
use robotsmith_workbench::{Millis, Workbench};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Listed {
    id: SiteId,
    title: String,
    saved_at: Option<Millis>,
    is_open: bool,
}

#[component]
pub fn Sites() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let storage = expect_context::<Storage>();
    let is_example = bench.of_site(Site::is_example);
    let listed = bench.select(|bench| {
        let listed = |site: &Site| Listed {
            id: site.id,
            title: site.title().to_owned(),
            saved_at: site.saved_at(),
            is_open: site.id == bench.site().id,
        };
        bench.sites().map(listed).collect::<Vec<_>>()
    });
    let unreadable = bench.select(|bench| bench.unreadable.clone());
    spawn_local(storage.sync());
    let then_close = move |change: fn(&mut Workbench)| {
        move || {
            dialogs.close();
            bench.act(change);
        }
    };
    let keep_version = then_close(|bench| {
        bench.keep_version();
        bench.say(t::version_kept());
    });

    view! {
        <Show when=move || !is_example.get()>
            <div class="toolbar">
                <TextField
                    class="fill"
                    name=t::site_name()
                    placeholder=t::site_name()
                    value=bench.of_site(|site| site.name.clone())
                    on_input=move |name| bench.act(|bench| bench.rename(name))
                />
            </div>
        </Show>
        <div class="toolbar">
            <span class="title fill">{t::sites_here()}</span>
            <Show when=move || !is_example.get()>
                <Button on_press=then_close(Workbench::open_example)>{t::open_example()}</Button>
            </Show>
            <Button on_press=then_close(Workbench::new_site)>{t::new_site()}</Button>
        </div>
        <Show when=move || !listed.read().is_empty()>
            <div class="card padded sites">
                <For each=move || listed.get() key=Listed::clone let(site)>
                    <SiteRow site />
                </For>
            </div>
        </Show>
        {move || unreadable.get().into_iter().map(|error| view! { <Unreadable error /> }).collect_view()}
        <p class="hint">{t::sites_hint()}</p>
        <div class="toolbar">
            <span class="title fill">{t::versions()}</span>
            <Button on_press=keep_version>{t::keep_version()}</Button>
        </div>
        <Versions />
    }
}

#[component]
fn SiteRow(site: Listed) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let storage = expect_context::<Storage>();
    let Listed { id, title, saved_at, is_open } = site;
    let is_deleted =
        Memo::new(move |_| bench.with(|bench| bench.sites().any(|site| site.id == id && site.is_deleted())));
    let open = move || {
        dialogs.close();
        spawn_local(async move {
            // Another tab may have changed or deleted it since the list was drawn.
            storage.sync().await;
            bench.act(|bench| bench.open(id));
        });
    };
    let delete_or_undo = move || {
        let change = if is_deleted.get_untracked() { Workbench::undelete } else { Workbench::delete };
        bench.act(|bench| change(bench, id));
    };
    let buttons = if is_open {
        view! { <span class="badge info">{t::this_one()}</span> }.into_any()
    } else {
        view! {
            <Button disabled=is_deleted on_press=open>
                {t::open_site()}
            </Button>
            <Button on_press=delete_or_undo>{move || if is_deleted.get() { t::undo() } else { t::delete() }}</Button>
        }
        .into_any()
    };
    view! {
        <div class="area">
            <span class="title">{move || if is_deleted.get() { t::site_deleted(&title) } else { title.clone() }}</span>
            <span class="hint fill">{saved_at.map(browser::time)}</span>
            {buttons}
        </div>
    }
}
