//! One host on the Sites page.

use crate::components::{Button, Checkbox, Look, TextField};
use crate::services::{Answer, Bench, Dialog, Dialogs, browser, check_sites};
use leptos::prelude::*;
use robotsmith_messages::t;
use robotsmith_watch::{Assessment, State, Urgency};
use robotsmith_workbench::site::SiteId;
use robotsmith_workbench::{HostRow, Page};
use robotsmith_worker::analysis::Assessed;

#[component]
pub fn HostRowView(id: SiteId, rows: Memo<Vec<HostRow>>, assessed: Answer<Vec<Assessed>>) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let Some(first) = rows.read_untracked().iter().find(|row| row.id == id).cloned() else { return ().into_any() };
    let name = first.host.as_str().trim_start_matches("https://").to_owned();
    let row = Memo::new(move |last: Option<&HostRow>| {
        rows.read().iter().find(|row| row.id == id).or(last).unwrap_or(&first).clone()
    });
    // What was found for an earlier check is not shown.
    let found = Memo::new(move |_| {
        let (all, row) = (assessed.latest()?, row.get());
        Some(
            all.iter()
                .find(|one| one.id == id && one.seen_at == row.seen_at() && !row.is_being_checked)?
                .assessment
                .clone(),
        )
    });
    let status = move || {
        row.get().watch.seen.as_ref().filter(|_| !row.read().is_being_checked).map(|seen| {
            let code = seen
                .status
                .map_or_else(|| if seen.file.is_ok() { t::pasted() } else { "–" }.into(), |status| status.to_string());
            view! {
                <span>{seen.was_redirected.then_some("→ ")} {code}</span>
                " "
                <span class="hint">{browser::time(seen.at)}</span>
            }
        })
    };
    let sentence = move || match found.get() {
        None => view! { <span class="hint">{t::checking()}</span> }.into_any(),
        Some(Assessment { urgency, message, .. }) => {
            let (class, sign) = match urgency {
                Urgency::Grave => ("state grave", "✕ "),
                Urgency::NeedsLook => ("state needs-look", "⚠ "),
                Urgency::Minor => ("state", ""),
                Urgency::None => ("state same", "✓ "),
            };
            view! { <span class=class>{sign} {message}</span> }.into_any()
        }
    };
    let pins = Memo::new(move |_| {
        let (count, broken) = (row.read().pins.len(), found.get()?.broken_pins?);
        (count > 0).then(|| {
            if broken > 0 { ("badge error", t::pins_broken(&broken)) } else { ("badge", t::pins_hold(&count)) }
        })
    });
    view! {
        <tr data-state=move || found.get().map(|found| found.state.name())>
            <td>
                <Button
                    look=Look::Link
                    class="title"
                    on_press=move || {
                        bench
                            .act(|bench| {
                                bench.open(id);
                                bench.page = Page::Build;
                            })
                    }
                >
                    {name.clone()}
                </Button>
                <Checkbox
                    checked=Signal::derive(move || row.read().watch.is_staging)
                    on_change=move |is_on| bench.act(|bench| bench.change_watch(id, |watch| watch.is_staging = is_on))
                >
                    {t::staging()}
                </Checkbox>
            </td>
            <td>
                <TextField
                    name=t::client_of(&row.read_untracked().host)
                    placeholder=t::client()
                    value=Signal::derive(move || row.read().watch.client.clone())
                    on_input=move |name| bench.act(|bench| bench.change_watch(id, |watch| watch.client = name))
                />
            </td>
            <td>{status}</td>
            <td>
                {sentence}
                {move || {
                    row.read()
                        .has_unpublished_draft
                        .then(|| {
                            view! {
                                " "
                                <span class="hint">{t::draft_unpublished()}</span>
                            }
                        })
                }}
            </td>
            <td>{move || pins.get().map(|(class, text)| view! { <span class=class>{text}</span> })}</td>
            <td>
                <span class="pair">
                    {move || found.get().map(|found| view! { <Actions row=row.get_untracked() state=found.state /> })}
                </span>
            </td>
        </tr>
    }
    .into_any()
}

#[component]
fn Actions(row: HostRow, state: State) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let (id, seen_at) = (row.id, row.seen_at());
    match state {
        State::Failed => view! {
            <Button on_press=move || check_sites(
                bench,
                &[id],
            )>{if seen_at.is_some() { t::try_again() } else { t::check() }}</Button>
            <Button on_press=move || {
                dialogs
                    .open(Dialog::PasteLiveFile {
                        site: id,
                        host: row.host.clone(),
                    })
            }>{t::paste()}</Button>
        }
        .into_any(),
        State::Same => ().into_any(),
        State::New | State::TextOnly | State::Changed => view! {
            <Button on_press=move || bench.act(|bench| bench.review(id))>{t::page_compare()}</Button>
            <Button on_press=move || bench.act(|bench| bench.approve(id, seen_at))>{t::approve()}</Button>
        }
        .into_any(),
    }
}
