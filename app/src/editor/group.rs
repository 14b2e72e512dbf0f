//! A group's first and last row: its crawlers, and the buttons that add to it.

use super::EditorHandle;
use super::chips::{BadgeView, Growing};
use super::drag::{Drag, Grip};
use super::row::follow_focus;
use crate::components::dom::{focus_in_place, reveal};
use crate::components::{Button, Look, TextField, shielded};
use leptos::html;
use leptos::prelude::*;
use robotsmith_matcher::Field;
use robotsmith_matcher::edit::LineId;
use robotsmith_messages::t;
use robotsmith_workbench::editor::{Command, Part, TypedField};
use robotsmith_workbench::rows::{Badge, GroupHead, Item, RowKey};

#[component]
pub(super) fn GroupHeadRow(id: LineId, item: Memo<Item>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let drag = expect_context::<Drag>();
    let key = RowKey::Head(id);
    let head = shielded(Memo::new(move |last: Option<&GroupHead>| {
        let (item, readings) = (item.get(), editor.readings.read());
        let now = editor.with(|model| GroupHead::of(model, &editor.annotations.read(), &readings.chosen, item));
        now.or_else(|| last.cloned()).unwrap_or_default()
    }));
    let is_editable = move || !head.read().is_locked;
    let add_crawler = move || editor.run(Command::AddLine { group: Some(id), field: Field::UserAgent });
    let node_ref = NodeRef::new();
    follow_focus(editor, key, node_ref);
    view! {
        <div
            class="row head"
            data-held=move || drag.held.get() == Some(key)
            data-drop=move || drag.mark(key)
            node_ref=node_ref
        >
            <div class="line">
                <Grip name=t::move_group() is_movable=Signal::derive(move || head.read().is_movable) />
                <span class="chips">
                    <For each=move || head.read().agents.clone() key=|agent| agent.id let(agent)>
                        <AgentField id=agent.id head />
                    </For>
                    <Show when=move || { head.read().unlisted > 0 }>
                        <span class="hint">{move || t::more(&head.read().unlisted)}</span>
                    </Show>
                    <Show when=move || head.read().names_star>
                        <span class="hint wide">{t::star_hint()}</span>
                    </Show>
                    <Show when=is_editable>
                        <Button look=Look::Link on_press=add_crawler>
                            {t::add_crawler()}
                        </Button>
                    </Show>
                </span>
                <span class="badges">
                    <For each=move || head.read().badges.clone() key=Badge::clone let(badge)>
                        <BadgeView badge />
                    </For>
                </span>
                <span class="tools">
                    <Show when=is_editable>
                        <Button
                            look=Look::Tool
                            name=t::delete_group()
                            on_press=move || editor.run(Command::DeleteGroup(id))
                        >
                            "×"
                        </Button>
                    </Show>
                </span>
            </div>
        </div>
    }
    .into_any()
}

/// One crawler's name.
#[component]
fn AgentField(id: LineId, head: ReadSignal<GroupHead>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let field = TypedField::Value(id);
    let name = Memo::new(move |_| {
        head.read().agents.iter().find(|agent| agent.id == id).map_or_default(|agent| agent.name.clone())
    });
    let node_ref = NodeRef::<html::Input>::new();
    Effect::new(move || {
        if let Some(input) =
            node_ref.get().filter(|_| editor.focus.get().is_some_and(|focus| focus.part == Part::Agent(id)))
        {
            focus_in_place(&input);
            editor.run(Command::Focused);
            request_animation_frame(move || reveal(&input));
        }
    });
    view! {
        <span class="chip">
            <Growing class="grow" text=name placeholder=t::crawler_name()>
                <TextField
                    class="agent"
                    name=t::crawler_name()
                    placeholder=t::crawler_name()
                    value=name
                    node_ref
                    readonly=Signal::derive(move || head.read().is_locked)
                    on_input=move |text| editor.run(Command::Type(field, text))
                    on_leave=move || editor.run(Command::Leave(field))
                />
            </Growing>
            <Show when=move || { !head.read().is_locked && head.read().agents.len() > 1 }>
                <Button
                    class="remove"
                    name=Signal::derive(move || t::remove_crawler(&name.get()))
                    on_press=move || editor.run(Command::Delete(id))
                >
                    "×"
                </Button>
            </Show>
        </span>
    }
}

#[component]
pub(super) fn GroupFoot(
    id: LineId,
    item: Memo<Item>,
    tools: Option<Callback<(Option<LineId>,), AnyView>>,
) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let drag = expect_context::<Drag>();
    let key = RowKey::Foot(id);
    let is_editable = move || {
        let line = item.read().line;
        editor.with(|model| !model.read_only && model.file().outline.is_editable(line))
    };
    let node_ref = NodeRef::new();
    follow_focus(editor, key, node_ref);
    view! {
        <div class="row foot" data-drop=move || drag.mark(key) node_ref=node_ref>
            <div class="line">
                <Show when=is_editable>
                    <Button look=Look::Link class="add" on_press=move || editor.run(Command::AddRule { group: id })>
                        {t::add_rule()}
                    </Button>
                    {tools.map(|tools| tools.run((Some(id),)))}
                </Show>
            </div>
        </div>
    }
}
