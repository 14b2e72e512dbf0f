//! Going from one conflict to the next.

use super::EditorHandle;
use crate::components::{Button, Look};
use leptos::prelude::*;
use robotsmith_messages::t;
use robotsmith_workbench::editor::{Command, Editor};

#[component]
pub fn ConflictStepper() -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let stops = Memo::new(move |_| editor.annotations.read().conflict_stops());
    let opened = editor.select(Editor::opened);
    let place = Memo::new(move |_| stops.read().iter().position(|&id| Some(id) == opened.get()));
    let step = move |forwards: bool| {
        let stops = stops.get_untracked();
        let next = match place.get_untracked() {
            Some(place) if forwards => Some(place + 1).filter(|&next| next < stops.len()).unwrap_or(0),
            None if forwards => 0,
            place => place.and_then(|place| place.checked_sub(1)).unwrap_or(stops.len().saturating_sub(1)),
        };
        if let Some(&id) = stops.get(next) {
            editor.run(Command::Show(id));
        }
    };
    let has_none = Signal::derive(move || stops.read().is_empty());
    let label = Memo::new(move |_| match place.get() {
        Some(place) => t::conflict_place(&(place + 1), &stops.read().len()),
        None => t::conflict_count(&stops.read().len()),
    });
    view! {
        <span class="stepper">
            <span class="hint" aria-live="polite">
                {label}
            </span>
            <Button
                look=Look::Tool
                name=t::previous_conflict()
                repeats=true
                disabled=has_none
                on_press=move || step(false)
            >
                "‹"
            </Button>
            <Button look=Look::Tool name=t::next_conflict() repeats=true disabled=has_none on_press=move || step(true)>
                "›"
            </Button>
        </span>
    }
}
