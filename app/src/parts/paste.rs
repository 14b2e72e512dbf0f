//! The form that takes a pasted robots.txt.

use crate::components::{Button, Look, TextArea};
use crate::services::{Bench, Dialogs};
use leptos::prelude::*;
use robotsmith_messages::t;
use robotsmith_workbench::intake::Door;

#[component]
pub fn PasteForm(door: Door, #[prop(optional)] keeps_dialog: bool) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let pasted = RwSignal::new(String::new());
    let use_pasted = move || {
        let text = pasted.get_untracked();
        if !keeps_dialog {
            dialogs.close();
        }
        bench.act(|bench| bench.place_pasted(door.clone(), &text));
    };
    view! {
        <TextArea
            name=t::paste_here()
            placeholder=t::paste_here()
            rows=6
            value=pasted
            on_input=move |text| pasted.set(text)
        />
        <div class="toolbar end">
            <Button look=Look::Primary disabled=Signal::derive(move || pasted.read().is_empty()) on_press=use_pasted>
                {t::use_pasted()}
            </Button>
        </div>
    }
}
