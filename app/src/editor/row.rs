//! One line of the file as a row.

use super::EditorHandle;
use super::chips::{BadgeView, Growing, badge_class};
use super::detail::RuleDetail;
use super::drag::{Drag, Grip};
use super::folds::RuleFold;
use super::selection::SelectBox;
use crate::components::dom::{find, focus_in_place, reveal};
use crate::components::{Button, Look, TextField, shielded};
use leptos::html;
use leptos::prelude::*;
use robotsmith_matcher::Field;
use robotsmith_matcher::edit::LineId;
use robotsmith_messages::t;
use robotsmith_workbench::editor::{Command, Part, Selection, TypedField};
use robotsmith_workbench::rows::{Badge, ConflictView, Content, Highlight, Item, Listing, Row, RowKey};
use std::sync::Arc;

/// What every row reads, besides its own line.
#[derive(Clone, Copy)]
pub(super) struct RowContext {
    pub listing: ReadSignal<Arc<Listing>>,
    pub selection: ReadSignal<Selection>,
    pub matching_lines: ReadSignal<Vec<usize>>,
}

/// Focuses a row's control when the editor asks for it. A row that is drawn because of that does so as it appears.
pub(super) fn follow_focus(editor: EditorHandle, key: RowKey, row: NodeRef<html::Div>) {
    Effect::new(move || {
        let Some((focus, row)) = editor.focus.get().filter(|focus| focus.row == key).zip(row.get()) else { return };
        let selector = match focus.part {
            Part::Grip => Some(".grip"),
            Part::Value => Some("input[type=text],.add,.unfold"),
            Part::Explain => Some(".explain"),
            Part::Delete => Some(".delete"),
            Part::None => None,
            // A group's head has a field for each crawler, which sees to this itself.
            Part::Agent(_) => return,
        };
        if let Some(control) =
            selector.and_then(|selector| find(&row, selector).or_else(|| find(&row, "input[type=text],.tool")))
        {
            focus_in_place(&control);
        }
        editor.run(Command::Focused);
        request_animation_frame(move || reveal(&row));
    });
}

#[component]
pub(super) fn LineRow(
    id: LineId,
    item: Memo<Item>,
    conflict_tools: Option<Callback<(ConflictView,), AnyView>>,
) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let drag = expect_context::<Drag>();
    let key = RowKey::Line(id);
    let RowContext { matching_lines, .. } = expect_context();
    let row = shielded(Memo::new(move |last: Option<&Row>| {
        // It follows from the editor, which is tracked below.
        let dialect = editor.readings.read_untracked().chosen.crawler.dialect;
        let now = editor.with(|model| Row::of(model, &editor.annotations.read(), dialect, item.get()));
        now.or_else(|| last.cloned()).unwrap_or_default()
    }));
    let line = Memo::new(move |_| row.read().line);
    let depth = Memo::new(move |_| row.read().depth);
    let content = Memo::new(move |_| row.read().content);
    let is_open = Memo::new(move |_| row.read().is_open);
    let highlight = Memo::new(move |_| Highlight::of(line.get(), &matching_lines.read()));
    let node_ref = NodeRef::new();
    follow_focus(editor, key, node_ref);

    let fields = move || match content.get() {
        Content::Rule => view! {
            <KindSwitch id row />
            <ValueField id row />
        }
        .into_any(),
        Content::Setting(field) => view! {
            <span class="key">{field.key()}</span>
            <ValueField id row />
        }
        .into_any(),
        Content::Comment => ().into_any(),
        Content::Unreadable => view! { <span class="raw">{move || row.read().value.clone()}</span> }.into_any(),
    };
    let badge = move |badge: Badge| {
        if content.get_untracked() == Content::Rule {
            let toggle = move || editor.run(Command::ToggleExplanation(id));
            view! {
                <Button class=badge_class(badge.tone) expanded=is_open on_press=toggle>
                    {badge.text}
                </Button>
            }
            .into_any()
        } else {
            view! { <BadgeView badge /> }.into_any()
        }
    };
    view! {
        <div
            class="row"
            class:loose=move || !row.read().is_in_group
            class:note=move || content.get() == Content::Comment
            class:faint=move || row.read().is_faint
            class:lit=move || highlight.get() != Highlight::None
            class:winner=move || highlight.get() == Highlight::Decides
            class:open=is_open
            class:loud=move || is_open.get() && row.read().has_warning()
            style=("--depth", move || depth.get().to_string())
            data-line=line
            data-conflict=move || row.read().has_conflict
            data-no-effect=move || row.read().has_no_effect
            data-held=move || drag.held.get() == Some(key)
            data-drop=move || drag.mark(key)
            node_ref=node_ref
        >
            <div class="line">
                <Grip
                    name=Signal::derive(move || t::move_line(&line.get()))
                    is_movable=Signal::derive(move || row.read().is_movable)
                />
                <Show when=move || content.get() == Content::Rule && !row.read().is_locked>
                    <SelectBox key name=Signal::derive(move || t::select_line(&line.get())) />
                </Show>
                <span class="number">{line}</span>
                {fields}
                <RuleFold key />
                <Show when=move || content.get() != Content::Unreadable>
                    <CommentField id row />
                </Show>
                <span class="badges">
                    <For each=move || row.read().badges.clone() key=Badge::clone children=badge />
                </span>
                <RowTools id row />
            </div>
            <Show when=move || is_open.get()>
                <RuleDetail id conflict_tools />
            </Show>
        </div>
    }
    .into_any()
}

#[component]
fn KindSwitch(id: LineId, row: ReadSignal<Row>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let is_allow = Memo::new(move |_| row.read().is_allow);
    view! {
        <Button
            class=Signal::derive(move || if is_allow.get() { "kind verdict allow" } else { "kind verdict disallow" })
            name=Signal::derive(move || t::switch_kind(&Field::rule(is_allow.get()).key(), &row.read().line))
            disabled=Signal::derive(move || row.read().is_locked)
            on_press=move || editor.run(Command::Flip(id))
        >
            {move || if is_allow.get() { "✓ Allow" } else { "✕ Disallow" }}
        </Button>
    }
}

#[component]
fn ValueField(id: LineId, row: ReadSignal<Row>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let field = TypedField::Value(id);
    let value = Memo::new(move |_| row.read().value.clone());
    let placeholder = Memo::new(move |_| row.read().placeholder);
    let name = move || match row.read().content {
        Content::Setting(field) => t::value_on(&field.key(), &row.read().line),
        _ => t::pattern_on(&row.read().line),
    };
    let add_below = move || {
        if !value.read_untracked().is_empty() {
            editor.run(Command::AddRuleBelow(id));
        }
    };
    view! {
        <Growing class="grow main" text=value placeholder>
            <TextField
                class="value"
                name=Signal::derive(name)
                value
                placeholder
                readonly=Signal::derive(move || row.read().is_locked)
                on_input=move |text| editor.run(Command::Type(field, text))
                on_enter=add_below
                on_leave=move || editor.run(Command::Leave(field))
            />
        </Growing>
    }
}

#[component]
fn CommentField(id: LineId, row: ReadSignal<Row>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let field = TypedField::Comment(id);
    view! {
        <span class="remark" class:empty=move || row.read().comment.is_empty()>
            <TextField
                class="comment"
                name=Signal::derive(move || t::comment_on(&row.read().line))
                value=Signal::derive(move || row.read().comment.clone())
                placeholder=t::comment()
                readonly=Signal::derive(move || row.read().is_locked)
                on_input=move |text| editor.run(Command::Type(field, text))
                on_leave=move || editor.run(Command::Leave(field))
            />
        </span>
    }
}

#[component]
fn RowTools(id: LineId, row: ReadSignal<Row>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let is_rule = move || row.read().content == Content::Rule;
    let switch_name = move || {
        let row = row.read();
        if row.is_enabled { t::disable_line(&row.line) } else { t::enable_line(&row.line) }
    };
    let switch = move || {
        let is_enabled = row.read_untracked().is_enabled;
        editor.run(Command::SetEnabled(id, !is_enabled));
    };
    view! {
        <span class="tools">
            <Show when=is_rule>
                <Button
                    look=Look::Tool
                    class="explain"
                    name=Signal::derive(move || t::explain_line(&row.read().line))
                    expanded=Signal::derive(move || row.read().is_open)
                    on_press=move || editor.run(Command::ToggleExplanation(id))
                >
                    "?"
                </Button>
            </Show>
            <Show when=move || is_rule() && !row.read().is_locked>
                <Button
                    look=Look::Tool
                    name=Signal::derive(switch_name)
                    disabled=Signal::derive(move || row.read().value.is_empty())
                    on_press=switch
                >
                    "#"
                </Button>
            </Show>
            <Show when=move || !row.read().is_locked>
                <Button
                    look=Look::Tool
                    class="delete"
                    name=Signal::derive(move || t::delete_line(&row.read().line))
                    on_press=move || editor.run(Command::Delete(id))
                >
                    "×"
                </Button>
            </Show>
        </span>
    }
    .into_any()
}
