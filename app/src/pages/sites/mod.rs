//! The Sites page: every host's live file against its approved one, the worst first.

mod files;
mod row;

use crate::components::{Button, Look, Select, Table, TextField};
use crate::services::{Answer, Bench, Dialog, Dialogs, Storage, Workers, check_sites};
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_messages::t;
use robotsmith_project::Watch;
use robotsmith_watch::Urgency;
use robotsmith_workbench::site::SiteId;
use robotsmith_workbench::{HostRow, Workbench};
use robotsmith_worker::analysis::{AssessHosts, Assessed, WatchedHost};
use row::HostRowView;
use std::collections::BTreeSet;

fn urgency_of(assessed: &[Assessed], id: SiteId) -> Urgency {
    assessed.iter().find(|one| one.id == id).map_or(Urgency::Minor, |one| one.assessment.urgency)
}

/// The order is set when hosts come or go and when checks come in, so that no row moves under a click on Approve.
fn use_order(rows: Memo<Vec<HostRow>>, assessed: Answer<Vec<Assessed>>) -> Memo<Vec<SiteId>> {
    let checks = Memo::new(move |_| {
        assessed.latest().map(|all| all.iter().map(|one| (one.id, one.seen_at)).collect::<Vec<_>>())
    });
    Memo::new(move |_| {
        // Reading it, unlike tracking it, makes the memo run and follow its own sources.
        checks.with(|_| ());
        let (assessed, mut rows) = (untrack(|| assessed.latest()).unwrap_or_default(), rows.get_untracked());
        rows.sort_by_cached_key(|row| {
            (urgency_of(&assessed, row.id), row.watch.client.to_lowercase(), row.host.host().to_owned())
        });
        rows.into_iter().map(|row| row.id).collect()
    })
}

#[component]
pub fn SitesPage() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    spawn_local(expect_context::<Storage>().sync());
    let rows = bench.select(Workbench::host_rows);
    let assessed = Answer::follow(expect_context::<Workers>().analysis, move || {
        Some(AssessHosts(
            rows.read()
                .iter()
                .map(|row| WatchedHost { id: row.id, watch: Watch::clone(&row.watch), pins: row.pins.clone() })
                .collect(),
        ))
    });
    let order = use_order(rows, assessed);
    let (search, client) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    let clients = Memo::new(move |_| {
        Vec::from_iter(
            rows.read()
                .iter()
                .map(|row| row.watch.client.clone())
                .filter(|client| !client.is_empty())
                .collect::<BTreeSet<_>>(),
        )
    });
    let shown = Memo::new(move |_| {
        let is_shown = |row: &HostRow| {
            row.answers_to(&search.read()) && client.read().as_ref().is_none_or(|client| *client == row.watch.client)
        };
        let rows = rows.read();
        order.get().into_iter().filter(|id| rows.iter().any(|row| row.id == *id && is_shown(row))).collect::<Vec<_>>()
    });
    let count = Memo::new(move |_| rows.read().len());
    let pending = Memo::new(move |_| rows.read().iter().filter(|row| row.is_being_checked).count());
    let summary = Memo::new(move |_| {
        let urgent = assessed.latest().map_or(0, |all| all.iter().filter(|one| one.assessment.needs_look()).count());
        match (pending.get(), rows.read().iter().filter(|row| row.seen_at().is_none()).count()) {
            (0, 0) => format!("{}.", t::watch_summary(&count.get(), &urgent)),
            (0, unchecked) => {
                format!("{}. {}", t::watch_summary(&count.get(), &urgent), t::watch_unchecked_count(&unchecked))
            }
            (pending, _) => t::checks_done(&count.get().saturating_sub(pending), &count.get()),
        }
    });
    let check_all = move || check_sites(bench, &rows.get_untracked().iter().map(|row| row.id).collect::<Vec<_>>());
    let heads = || {
        [t::host_column(), t::client(), t::live_file(), t::since_approved(), t::pins(), t::action()]
            .map(IntoAny::into_any)
            .into()
    };
    view! {
        <div class="page">
            <div class="toolbar">
                <h2>{t::sites()}</h2>
                <span class="hint fill" role="status">
                    {summary}
                </span>
                <Show when=move || { pending.get() > 0 }>
                    <progress
                        aria-label=t::checking()
                        max=count
                        value=move || count.get().saturating_sub(pending.get())
                    />
                </Show>
                <TextField
                    name=t::find_site()
                    placeholder=t::find_site()
                    value=search
                    on_input=move |typed| search.set(typed)
                />
                <Select
                    name=t::client()
                    options=Signal::derive(move || {
                        [t::all_clients().to_owned()].into_iter().chain(clients.get()).collect::<Vec<_>>()
                    })
                    chosen=Signal::derive(move || {
                        clients
                            .read()
                            .iter()
                            .position(|known| Some(known) == client.read().as_ref())
                            .map_or(0, |place| place + 1)
                    })
                    on_choose=move |position: usize| {
                        client.set(position.checked_sub(1).and_then(|place| clients.get().get(place).cloned()))
                    }
                />
                <Button on_press=move || dialogs.open(Dialog::AddSites)>{t::add_sites()}</Button>
                <Button look=Look::Primary disabled=Signal::derive(move || count.get() == 0) on_press=check_all>
                    {t::check_all()}
                </Button>
            </div>
            <Show when=move || assessed.has_failed()>
                <p class="notice bad">
                    {t::answer_failed()} " " <Button on_press=move || assessed.try_again()>{t::try_again()}</Button>
                </p>
            </Show>
            <Show when=move || { count.get() > 0 } fallback=|| view! { <p class="card padded">{t::no_hosts()}</p> }>
                <div class="card hosts" aria-busy=move || (pending.get() == 0 && assessed.is_stale()).to_string()>
                    <Table heads=heads()>
                        <For each=move || shown.get() key=|id| *id let(id)>
                            <HostRowView id rows assessed />
                        </For>
                    </Table>
                </div>
            </Show>
            <files::SiteFiles />
        </div>
    }
}
