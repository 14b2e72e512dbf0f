//! The file as rules, as text or both, and the controls above it.

use super::EditorHandle;
use super::builder::Builder;
use super::detail::RuleDetail;
use super::text::TextEditor;
use crate::components::Button;
use crate::components::dom::{closest, reveal};
use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;
use robotsmith_matcher::edit::LineId;
use robotsmith_messages::{phrase, t};
use robotsmith_workbench::editor::{Command, Editor, Pane};
use robotsmith_workbench::rows::ConflictView;

#[component]
pub fn Panes(
    /// More buttons under a group, or with none under the file.
    #[prop(optional, into)]
    group_tools: Option<Callback<(Option<LineId>,), AnyView>>,
    /// More buttons under a conflict.
    #[prop(optional, into)]
    conflict_tools: Option<Callback<(ConflictView,), AnyView>>,
) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let pane = editor.select(|editor| editor.pane);
    let opened = editor.select(Editor::opened);
    let disguise = Memo::new(move |_| editor.file.read().document.disguise());
    let unread_from = Memo::new(move |_| editor.file.read().document.first_unread_line());
    view! {
        {move || disguise.get().map(|disguise| view! { <p class="notice bad">{phrase::disguise(disguise)}</p> })}
        {move || unread_from.get().map(|line| view! { <p class="notice">{t::unread_from(&line)}</p> })}
        <Show when=move || !editor.file.read().outline.managed.is_empty()>
            <p class="notice">{t::managed_notice()}</p>
        </Show>
        <div class="panes" class:both=move || pane.get() == Pane::Both>
            <Show when=move || pane.get() != Pane::Text>
                <Builder group_tools conflict_tools />
            </Show>
            <Show when=move || pane.get() != Pane::Rules>
                <TextEditor />
            </Show>
            <For each=move || opened.get().filter(|_| pane.get() == Pane::Text) key=|id| *id let(id)>
                <DetailCard id conflict_tools />
            </For>
        </div>
    }
    .into_any()
}

/// Below the text, an explanation would open out of sight.
#[component]
fn DetailCard(id: LineId, conflict_tools: Option<Callback<(ConflictView,), AnyView>>) -> impl IntoView {
    let card = NodeRef::<html::Div>::new();
    card.on_load(|card| request_animation_frame(move || reveal(&card)));
    view! {
        <div class="card" node_ref=card>
            <RuleDetail id conflict_tools />
        </div>
    }
}

#[component]
pub fn PaneSwitch(#[prop(optional)] with_outline: bool) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let chosen = editor.select(|editor| (!editor.shows_outline()).then_some(editor.pane));
    let button = move |(pane, label): (Pane, &'static str)| {
        view! {
            <Button
                pressed=Signal::derive(move || chosen.get() == Some(pane))
                on_press=move || editor.run(Command::SetPane(pane))
            >
                {label}
            </Button>
        }
    };
    let panes = [(Pane::Rules, t::pane_rules()), (Pane::Text, t::pane_text()), (Pane::Both, t::pane_both())];
    let outline = with_outline.then(|| {
        view! {
            <Button
                pressed=Signal::derive(move || chosen.read().is_none())
                on_press=move || editor.run(Command::ShowOutline)
            >
                {t::outline()}
            </Button>
        }
    });
    view! { <div class="switch">{outline} {panes.map(button)}</div> }
}

#[component]
pub fn UndoButtons() -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let cannot_undo = editor.select(|editor: &Editor| !editor.can_undo());
    let cannot_redo = editor.select(|editor: &Editor| !editor.can_redo());
    view! {
        <Button name=t::undo() repeats=true disabled=cannot_undo on_press=move || editor.run(Command::Undo)>
            "↶"
        </Button>
        <Button name=t::redo() repeats=true disabled=cannot_redo on_press=move || editor.run(Command::Redo)>
            "↷"
        </Button>
    }
}

/// Takes Ctrl+Z, and Ctrl+Y or Ctrl+Shift+Z. A dialog, or a field that is not part of the file, keeps them for itself.
pub fn undo_command(event: &KeyboardEvent) -> Option<Command> {
    let target = event_target::<web_sys::Element>(event);
    let is_in_other_field =
        closest(&target, "input, textarea").is_some() && closest(&target, ".rules, .text-editor").is_none();
    if !(event.ctrl_key() || event.meta_key())
        || event.alt_key()
        || is_in_other_field
        || closest(&target, "dialog").is_some()
    {
        return None;
    }
    let command = match event.key().to_ascii_lowercase().as_str() {
        "z" if !event.shift_key() => Command::Undo,
        "z" | "y" => Command::Redo,
        _ => return None,
    };
    event.prevent_default();
    Some(command)
}
