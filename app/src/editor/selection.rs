//! Selecting several rules, and what can then be done to them.

use super::EditorHandle;
use super::row::RowContext;
use crate::components::{Button, Look, Select};
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use robotsmith_matcher::edit::LineId;
use robotsmith_messages::t;
use robotsmith_workbench::editor::{Batch, Command};
use robotsmith_workbench::rows::RowKey;

/// With Shift, it selects all rows from the one selected last.
#[component]
pub(super) fn SelectBox(key: RowKey, #[prop(into)] name: Signal<String>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let RowContext { selection, .. } = expect_context();
    let select = move |event: MouseEvent| {
        editor.run(Command::Select { row: key, is_selected: event_target_checked(&event), as_range: event.shift_key() })
    };
    view! {
        <label class="select">
            <input
                type="checkbox"
                aria-label=name
                prop:checked=move || selection.read().holds(key.id())
                on:click=select
            />
        </label>
    }
}

#[derive(Clone, PartialEq)]
struct Destination {
    group: LineId,
    name: String,
}

#[component]
pub(super) fn SelectionBar() -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let groups = Memo::new(move |_| {
        let file = editor.file.get();
        let editable =
            file.outline.cards.iter().enumerate().filter(|(_, card)| file.outline.is_editable(card.agents[0]));
        editable
            .filter_map(|(position, card)| {
                Some(Destination {
                    group: file.group_id(card)?,
                    name: t::group_on_line(&file.group_name(position)?, &card.agents[0]),
                })
            })
            .collect::<Vec<_>>()
    });
    // The menu's first entry is its label.
    let options = move || {
        [t::move_to_group().to_owned()]
            .into_iter()
            .chain(groups.get().into_iter().map(|group| group.name))
            .collect::<Vec<_>>()
    };
    let move_to = move |position: usize| {
        if let Some(destination) = position.checked_sub(1).and_then(|position| groups.get().get(position).cloned()) {
            editor.run(Command::OnSelected(Batch::MoveTo(destination.group)));
        }
    };
    let on_selected = move |batch: Batch| move || editor.run(Command::OnSelected(batch));
    view! {
        <div class="toolbar selection">
            <span class="title" role="status">
                {move || t::rules_selected(&editor.selection.read().count())}
            </span>
            <Button on_press=on_selected(Batch::Flip)>{t::switch_selected()}</Button>
            <Button on_press=on_selected(Batch::SetEnabled(false))>{t::disable_selected()}</Button>
            <Button on_press=on_selected(Batch::SetEnabled(true))>{t::enable_selected()}</Button>
            <Button on_press=on_selected(Batch::Delete)>{t::delete()}</Button>
            <Select name=t::move_to_group() options=Signal::derive(options) chosen=0 on_choose=move_to />
            <Button look=Look::Tool name=t::clear_selection() on_press=move || editor.run(Command::ClearSelection)>
                "×"
            </Button>
        </div>
    }
}
