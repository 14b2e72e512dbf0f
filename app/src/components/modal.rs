//! A modal dialog, which is open for as long as it is drawn.

use super::dom::{find, focus_in_place, is_focus_lost};
use super::{Button, Look};
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

#[component]
pub fn Modal(
    #[prop(into)] title: String,
    close_label: &'static str,
    /// Called when the user asks to close it.
    #[prop(into)]
    on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    let node_ref = NodeRef::<html::Dialog>::new();
    node_ref.on_load(|dialog| {
        let _ = dialog.show_modal();
        let first = find(&dialog, "input[type=text], textarea:not([readonly])").or_else(|| find(&dialog, "select"));
        if let Some(field) = first {
            let _ = field.focus();
        }
    });
    // A dialog that is removed, and not closed, leaves the focus nowhere.
    let opener =
        StoredValue::new_local(document().active_element().and_then(|active| active.dyn_into::<HtmlElement>().ok()));
    on_cleanup(move || {
        if let Some(dialog) = node_ref.try_get_untracked().flatten() {
            dialog.close();
        }

        if let Some(opener) = opener.try_get_value().flatten().filter(|_| is_focus_lost()) {
            focus_in_place(&opener);
        }
    });
    let closed = move |_: web_sys::Event| {
        on_close.try_run(());
    };
    view! {
        <dialog aria-label=title.clone() node_ref=node_ref on:cancel=closed on:close=closed>
            <div class="toolbar top">
                <h2>{title.clone()}</h2>
                <Button look=Look::Tool name=close_label on_press=on_close>
                    "×"
                </Button>
            </div>
            {children()}
        </dialog>
    }
}
