//! Several lines of text, which may be very many.

use leptos::prelude::*;
use leptos::{ev, html};
use leptos_use_event_listener::{UseEventListenerOptions, use_event_listener_with_options};
use leptos_use_timeout_fn::use_timeout_fn;

/// A browser takes longer than a frame to give out a longer text, so it is asked only in a pause.
const MOST_BYTES_READ_ON_EVERY_KEY: usize = 200_000;
const PAUSE_MS: f64 = 400.0;

/// Without `on_input` it is read-only.
#[component]
pub fn TextArea(
    name: &'static str,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] rows: Signal<usize>,
    #[prop(optional, into)] on_input: Option<Callback<(String,)>>,
    #[prop(optional)] placeholder: &'static str,
    /// Whether it holds prose, whose lines wrap.
    #[prop(optional)]
    wraps: bool,
    #[prop(optional)] node_ref: NodeRef<html::Textarea>,
) -> impl IntoView {
    // Writing a long text back after each key is slow, so it is written only when it came from elsewhere.
    let typed = StoredValue::new(None::<String>);
    Effect::new(move || {
        let (value, typed) = (value.read(), typed.write_value().take());
        if let Some(area) = node_ref.get().filter(|_| typed.as_ref() != Some(&*value)) {
            area.set_value(&value);
        }
    });

    let has_unread_keys = StoredValue::new(false);
    let read_keys = move || {
        if has_unread_keys.try_update_value(std::mem::take) == Some(true)
            && let Some(area) = node_ref.get_untracked()
        {
            let text = area.value();
            typed.set_value(Some(text.clone()));
            if let Some(on_input) = on_input {
                on_input.try_run((text,));
            }
        }
    };
    let read_in_pause = use_timeout_fn(move |()| read_keys(), PAUSE_MS).start;
    let input = move |_| {
        has_unread_keys.set_value(true);
        if value.read_untracked().len() > MOST_BYTES_READ_ON_EVERY_KEY { read_in_pause(()) } else { read_keys() }
    };
    // Capturing puts these before the listeners that leave the page, or save its work as it closes.
    let first = || UseEventListenerOptions::default().capture(true);
    let _ = use_event_listener_with_options(window(), ev::beforeunload, move |_| read_keys(), first());
    let _ = use_event_listener_with_options(window(), ev::popstate, move |_| read_keys(), first());
    let _ = use_event_listener_with_options(document(), ev::visibilitychange, move |_| read_keys(), first());
    view! {
        <textarea
            aria-label=name
            placeholder=placeholder
            rows=rows
            readonly=on_input.is_none()
            wrap=if on_input.is_some() && !wraps { "off" } else { "soft" }
            spellcheck="false"
            autocomplete="off"
            autocapitalize="off"
            node_ref=node_ref
            on:input=input
            on:blur=move |_| read_keys()
        />
    }
    .into_any()
}
