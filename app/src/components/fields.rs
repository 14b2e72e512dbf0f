//! Text fields, menus and checkboxes. The browser must not correct what is typed here, since it is code.

use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;

#[component]
pub fn TextField(
    /// The accessible name.
    #[prop(into)]
    name: Signal<String>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_input: Callback<(String,)>,
    #[prop(optional)] class: &'static str,
    #[prop(optional, into)] placeholder: MaybeProp<&'static str>,
    #[prop(optional, into)] readonly: MaybeProp<bool>,
    #[prop(optional, into)] on_enter: Option<Callback<()>>,
    #[prop(optional, into)] on_leave: Option<Callback<()>>,
    #[prop(optional)] node_ref: NodeRef<html::Input>,
) -> impl IntoView {
    // Setting the same text again would disturb the caret and an input method.
    let value = Memo::new(move |_| value.get());
    let on_key = move |event: KeyboardEvent| {
        if let Some(on_enter) = on_enter.filter(|_| event.key() == "Enter" && !event.is_composing()) {
            on_enter.try_run(());
        }
    };
    view! {
        <input
            type="text"
            class=class
            aria-label=name
            placeholder=move || placeholder.get()
            readonly=move || readonly.get() == Some(true)
            spellcheck="false"
            autocomplete="off"
            autocapitalize="off"
            node_ref=node_ref
            prop:value=value
            on:input=move |event| {
                on_input.try_run((event_target_value(&event),));
            }
            on:keydown=on_key
            on:blur=move |_| {
                if let Some(on_leave) = on_leave {
                    on_leave.try_run(());
                }
            }
        />
    }
    .into_any()
}

/// A menu of options, known by their positions.
#[component]
pub fn Select(
    #[prop(into)] name: String,
    #[prop(into)] options: Signal<Vec<String>>,
    #[prop(into)] chosen: Signal<usize>,
    #[prop(into)] on_choose: Callback<(usize,)>,
) -> impl IntoView {
    let node_ref = NodeRef::<html::Select>::new();
    let changes = Trigger::new();
    // The menu shows `chosen` even where choosing left that as it was.
    Effect::new(move || {
        changes.track();
        if let Some(menu) = node_ref.get().filter(|_| !options.read().is_empty()) {
            menu.set_selected_index(chosen.get() as i32);
        }
    });
    let change = move |event| {
        on_choose.run((event_target_value(&event).parse().unwrap_or_default(),));
        changes.notify();
    };
    let option = |(position, label): (usize, String)| view! { <option value=position>{label}</option> };
    view! {
        <select aria-label=name node_ref=node_ref on:change=change>
            {move || options.get().into_iter().enumerate().map(option).collect_view()}
        </select>
    }
    .into_any()
}

#[component]
pub fn Checkbox(
    #[prop(into)] checked: Signal<bool>,
    #[prop(into)] on_change: Callback<(bool,)>,
    children: Children,
) -> impl IntoView {
    view! {
        <label class="check">
            <input
                type="checkbox"
                prop:checked=checked
                on:change=move |event| on_change.run((event_target_checked(&event),))
            />
            {children()}
        </label>
    }
}
