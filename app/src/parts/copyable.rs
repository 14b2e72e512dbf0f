//! Text to read and copy.

use crate::components::{Button, Look, TextArea};
use crate::services::browser;
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_messages::t;

/// A browser takes a noticeable time to lay out more than this, so it is shown only on request.
const MOST_BYTES_SHOWN: usize = 100_000;

#[component]
pub fn Copyable(
    name: &'static str,
    rows: usize,
    #[prop(into)] text: Signal<String>,
    /// More buttons.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let outcome = RwSignal::new("");
    let copy = move || {
        // The dialog may be gone by the time that the task runs.
        let text = text.get_untracked();
        spawn_local(async move {
            outcome.try_set(browser::copy(text).await);
        })
    };
    let is_wanted = RwSignal::new(false);
    let offer = move || {
        view! {
            <Button look=Look::Link on_press=move || is_wanted.set(true)>
                {t::show_long_text()}
            </Button>
        }
    };
    view! {
        <Show when=move || { is_wanted.get() || text.read().len() <= MOST_BYTES_SHOWN } fallback=offer>
            <TextArea name rows value=text />
        </Show>
        <div class="toolbar end">
            <div class="status" role="status">
                {outcome}
            </div>
            {children.map(|children| children())}
            <Button look=Look::Primary on_press=copy>
                {t::copy()}
            </Button>
        </div>
    }
}
