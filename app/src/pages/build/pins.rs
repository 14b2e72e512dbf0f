//! Pins, and the other buttons under a tested URL.

use crate::components::{Button, Look};
use crate::editor::EditorHandle;
use crate::parts::{ExportPinsButton, TestLink, use_broken_pins};
use crate::services::{Bench, Dialog, Dialogs};
use leptos::prelude::*;
use robotsmith_messages::{phrase, t};
use robotsmith_project::Pin;
use robotsmith_workbench::tester::TestedUrl;

fn use_is_pinned(url: Memo<TestedUrl>) -> Memo<bool> {
    let agent = expect_context::<EditorHandle>().agent;
    let pins = expect_context::<Bench>().of_site(|site| site.pins.clone());
    Memo::new(move |_| pins.read().iter().any(|pin| pin.path == url.read().path && pin.agent == *agent.read()))
}

#[component]
pub fn PinBadge(url: Memo<TestedUrl>) -> impl IntoView {
    let is_pinned = use_is_pinned(url);
    move || is_pinned.get().then(|| view! { <span class="badge info">{t::pinned()}</span> })
}

#[component]
pub fn UrlTools(url: Memo<TestedUrl>) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let agent = expect_context::<EditorHandle>().agent;
    let is_pinned = use_is_pinned(url);
    let is_allowed = move || url.read().verdict.is_some_and(|verdict| verdict.allowed);
    let decide = move || dialogs.open(Dialog::DecideUrl { path: url.read().path.clone(), allow: !is_allowed() });
    let toggle_pin = move || {
        let pin = Pin { allow: is_allowed(), path: url.read().path.clone(), agent: agent.get() };
        if is_pinned.get() {
            bench.act(|bench| bench.unpin(&pin.path, &pin.agent));
        } else {
            bench.act(|bench| bench.pin(vec![pin]));
        }
    };
    let pin_label = move || match (is_pinned.get(), is_allowed()) {
        (true, _) => t::unpin(),
        (false, true) => t::pin_allowed(),
        (false, false) => t::pin_blocked(),
    };
    view! {
        <div class="toolbar">
            <Button on_press=decide>{move || if is_allowed() { t::block_url() } else { t::allow_url() }}</Button>
            <Button on_press=toggle_pin>{pin_label}</Button>
        </div>
    }
}

#[component]
pub fn PinList() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let pins = bench.of_site(|site| site.pins.clone());
    let broken = use_broken_pins();
    let row = move |pin: Pin| {
        let own = pin.clone();
        let is_broken = move || broken.read().iter().any(|check| check.pin == own);
        let (path, agent) = (pin.path.clone(), pin.agent.clone());
        view! {
            <div class="area">
                <span class="badge">{if pin.allow { t::must_allow() } else { t::must_block() }}</span>
                <TestLink path=pin.path.clone() agents=vec![pin.agent.clone()] />
                <span class="hint fill">{phrase::crawler(&pin.agent).to_owned()}</span>
                <Show when=is_broken>
                    <span class="badge error">{t::pin_is_broken()}</span>
                </Show>
                <Button
                    look=Look::Tool
                    name=t::unpin_path(&pin.path)
                    on_press=move || bench.act(|bench| bench.unpin(&path, &agent))
                >
                    "×"
                </Button>
            </div>
        }
    };
    view! {
        <Show when=move || !pins.read().is_empty()>
            <div class="toolbar">
                <h2>{t::pins()}</h2>
                <span class="fill" />
                <ExportPinsButton />
            </div>
            <div class="card padded">
                <For each=move || pins.get() key=Pin::clone children=row />
            </div>
        </Show>
    }
}
