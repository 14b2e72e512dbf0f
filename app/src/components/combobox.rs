//! A field with a list of choices that follows what is typed.

use super::dom::{find, reveal};
use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Choice {
    pub value: String,
    pub hint: String,
}

#[component]
pub fn Combobox(
    name: &'static str,
    /// The accessible name of the list.
    list_name: &'static str,
    placeholder: &'static str,
    #[prop(into)] value: Signal<String>,
    choices_for: fn(&str) -> Vec<Choice>,
    /// Gets the chosen value, or the typed text if the user leaves without choosing.
    #[prop(into)]
    on_choose: Callback<(String,)>,
) -> impl IntoView {
    // What is typed; none while the list is closed.
    let typed = RwSignal::new(None::<String>);
    let active = RwSignal::new(0_usize);
    let choices = Memo::new(move |_| typed.read().as_deref().map_or_default(choices_for));
    let is_open = move || typed.read().is_some();
    let frame = NodeRef::<html::Div>::new();

    let open = move |text: String| {
        active.set(0);
        typed.set(Some(text));
    };
    let choose = move |value: String| {
        typed.set(None);
        on_choose.try_run((value,));
    };
    let on_key = move |event: KeyboardEvent| {
        let (position, count) = (active.get_untracked(), choices.read_untracked().len());
        match event.key().as_str() {
            "ArrowDown" if !is_open() => open(String::new()),
            "ArrowDown" => active.set((position + 1).min(count.saturating_sub(1))),
            "ArrowUp" => active.set(position.saturating_sub(1)),
            "Enter" if position < count => choose(choices.with_untracked(|choices| choices[position].value.clone())),
            "Escape" if is_open() => typed.set(None),
            _ => return,
        }
        event.prevent_default();
    };
    let leave = move |_| match typed.try_get_untracked().flatten() {
        Some(text) if !text.trim().is_empty() => choose(text),
        Some(_) => typed.set(None),
        None => {}
    };
    Effect::new(move || {
        if let Some(option) = frame.get().and_then(|frame| find(&frame, &format!("#choice-{}", active.get()))) {
            reveal(&option);
        }
    });

    let option = move |(position, choice): (usize, Choice)| {
        let value = choice.value.clone();
        view! {
            <div
                role="option"
                id=format!("choice-{position}")
                aria-selected=move || (active.get() == position).to_string()
                on:click=move |_| choose(value.clone())
            >
                <span>{choice.value}</span>
                <span class="hint">{choice.hint}</span>
            </div>
        }
    };
    view! {
        <div class="picker" node_ref=frame>
            <input
                type="text"
                role="combobox"
                aria-label=name
                aria-autocomplete="list"
                aria-controls="choices"
                aria-expanded=move || is_open().to_string()
                aria-activedescendant=move || is_open().then(|| format!("choice-{}", active.get()))
                placeholder=placeholder
                spellcheck="false"
                autocomplete="off"
                autocapitalize="off"
                prop:value=move || typed.get().unwrap_or_else(|| value.get())
                on:click=move |_| {
                    if !is_open() {
                        open(String::new())
                    }
                }
                on:input=move |event| open(event_target_value(&event))
                on:keydown=on_key
                on:blur=leave
            />
            <Show when=is_open>
                // Pressing the list must not take the focus from the field, which would close it.
                <div
                    class="options"
                    id="choices"
                    role="listbox"
                    tabindex="-1"
                    aria-label=list_name
                    on:mousedown=|event| event.prevent_default()
                >
                    {move || choices.get().into_iter().enumerate().map(option).collect_view()}
                </div>
            </Show>
        </div>
    }
    .into_any()
}
