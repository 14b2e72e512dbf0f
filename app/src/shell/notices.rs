//! What the site tells the user on every page.

use crate::components::{Button, Look};
use crate::editor::EditorHandle;
use crate::parts::{BrokenGuards, BrokenPins};
use crate::services::{Bench, Dialogs, Storage};
use leptos::prelude::*;
use leptos_use_timeout_fn::use_timeout_fn;
use robotsmith_analysis::tasks::Task;
use robotsmith_messages::t;
use robotsmith_workbench::Workbench;
use robotsmith_workbench::editor::{Command, Message, Offer};

/// A message stays this long, and longer for each of its characters.
const TOAST_MS: f64 = 5_000.0;
const TOAST_MS_A_CHARACTER: f64 = 50.0;

/// Problems, which stay until they are dismissed or put right.
#[component]
pub fn Alerts() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let alerts = bench.select(|bench| bench.alerts.clone());
    let is_saving_failed = bench.select(Workbench::is_saving_failed);
    view! {
        <div class="alerts" role="alert">
            <Show when=move || is_saving_failed.get()>
                <p class="notice bad">{t::storage_failed()}</p>
            </Show>
            <Show when=move || !alerts.read().is_empty()>
                <div class="notice bad banner">
                    <span class="fill">{move || alerts.read().join(" ")}</span>
                    <Button look=Look::Tool name=t::close() on_press=move || bench.act(|bench| bench.alerts.clear())>
                        "×"
                    </Button>
                </div>
            </Show>
            <BrokenPins />
            <BrokenGuards />
        </div>
    }
}

/// Says so when the file on the screen is not the user's, or not that of the host in the address field.
#[component]
pub fn SiteNotices() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let is_example = bench.select(|bench| bench.site().is_example() && bench.page.shows_draft());
    let other_host = bench.select(|bench| bench.other_address().filter(|_| !bench.site().is_example()));
    let host = move || other_host.get().map_or_default(|host| host.to_string());
    view! {
        <Show when=move || is_example.get()>
            <div class="toolbar example">
                <span class="badge info">{t::the_example()}</span>
                <span class="hint">{t::example_notice()}</span>
                <Button look=Look::Link on_press=move || bench.act(Workbench::adopt_example)>
                    {t::adopt_example()}
                </Button>
            </div>
        </Show>
        <Show when=move || other_host.read().is_some()>
            <div class="notice banner">
                <span class="fill">{move || t::other_address(&host())}</span>
                <Button class="wraps" on_press=move || bench.act(Workbench::move_to_address)>
                    {move || t::use_address(&host())}
                </Button>
            </div>
        </Show>
    }
}

#[component]
pub fn StorageHint() -> impl IntoView {
    let may_be_cleared = expect_context::<Storage>().may_be_cleared;
    move || may_be_cleared.get().then(|| view! { <p class="hint footnote">{t::storage_not_persistent()}</p> })
}

/// The passing message.
#[component]
pub fn Toast() -> impl IntoView {
    let message = expect_context::<EditorHandle>().select(|editor| editor.message.clone());
    view! {
        <div class="status" role="status">
            <For each=move || message.get() key=Message::clone let(message)>
                <ToastBody message />
            </For>
        </div>
    }
}

#[component]
fn ToastBody(message: Message) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let editor = expect_context::<EditorHandle>();
    let dismiss = move || editor.run(Command::DismissMessage);
    if message.offer.is_none() {
        let fade = use_timeout_fn(move |()| dismiss(), TOAST_MS + TOAST_MS_A_CHARACTER * message.text.len() as f64);
        (fade.start)(());
    }
    let take_up = move |offer: Offer| match offer {
        Offer::Restore => bench.act(Workbench::restore_removed),
        Offer::OwnSite => bench.act(Workbench::open_as_own_site),
        Offer::SortGroup(id) => {
            if let Some(line) = editor.file.get().line_of(id) {
                dialogs.propose(t::sort_group(), Task::Sort(line));
            }
        }
    };
    let button = move |offer: Offer| {
        let label = match offer {
            Offer::Restore => t::undo(),
            Offer::OwnSite => t::open_as_own_site(),
            Offer::SortGroup(_) => t::sort_group(),
        };
        view! {
            <Button class="wraps" on_press=move || take_up(offer)>
                {label}
            </Button>
        }
    };
    view! {
        <div class="toast">
            <span class="fill">{message.text}</span>
            {message.offer.map(button)}
            <Button look=Look::Tool name=t::close() on_press=dismiss>
                "×"
            </Button>
        </div>
    }
}
