//! Rows that stand for several lines.

use super::EditorHandle;
use super::chips::BadgeView;
use super::drag::Drag;
use super::row::{RowContext, follow_focus};
use super::selection::SelectBox;
use crate::components::{Button, Look};
use leptos::prelude::*;
use robotsmith_messages::t;
use robotsmith_workbench::editor::Command;
use robotsmith_workbench::rows::{Badge, Fold, FoldKind, Item, RowKey};
use std::sync::Arc;

fn use_fold(key: RowKey) -> Memo<Option<Arc<Fold>>> {
    let RowContext { listing, .. } = expect_context();
    Memo::new(move |_| listing.read().folds.get(&key).cloned())
}

fn label(fold: &Fold) -> String {
    format!("{} {}", if fold.is_open { '▾' } else { '▸' }, fold.label)
}

/// On a rule's row, the button that shows its copies and exceptions.
#[component]
pub(super) fn RuleFold(key: RowKey) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let fold = use_fold(key);
    view! {
        <Show when=move || fold.read().is_some()>
            <Button
                look=Look::Link
                class="copies"
                expanded=Signal::derive(move || fold.get().is_some_and(|fold| fold.is_open))
                on_press=move || editor.run(Command::ToggleFold(key))
            >
                {move || fold.get().as_deref().map(label)}
            </Button>
        </Show>
    }
}

#[component]
pub(super) fn FoldRow(key: RowKey, item: Memo<Item>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let drag = expect_context::<Drag>();
    let fold = use_fold(key);
    let fold = Memo::new(move |_| fold.get().unwrap_or_default());
    let kind = Memo::new(move |_| fold.read().kind);
    let badges = Memo::new(move |_| {
        if fold.read().is_open { Vec::new() } else { editor.annotations.read().fold_badges(&fold.read().lines) }
    });
    let is_lit = move || {
        let file = editor.file.read();
        let winner = editor.matching_lines.read().first().and_then(|&line| file.id_of(line));
        !fold.read().is_open && winner.is_some_and(|id| fold.read().lines.contains(&id))
    };
    let node_ref = NodeRef::new();
    follow_focus(editor, key, node_ref);
    view! {
        <div
            class="row fold"
            class:group=move || matches!(kind.get(), FoldKind::Group | FoldKind::Settings)
            class:note=move || kind.get() == FoldKind::Comments
            class:loose=move || kind.get() == FoldKind::Comments && item.read().group.is_none()
            class:lit=is_lit
            style=("--depth", move || item.read().depth.to_string())
            data-drop=move || drag.mark(key)
            node_ref=node_ref
        >
            <div class="line">
                <Show when=move || kind.get() == FoldKind::Rules>
                    <SelectBox key name=Signal::derive(move || t::select_rules(&fold.read().label)) />
                </Show>
                <Button
                    look=Look::Plain
                    class="unfold"
                    expanded=Signal::derive(move || fold.read().is_open)
                    on_press=move || editor.run(Command::ToggleFold(key))
                >
                    {move || label(&fold.read())}
                </Button>
                <span class="badges">
                    <For each=move || badges.get() key=Badge::clone let(badge)>
                        <BadgeView badge />
                    </For>
                </span>
            </div>
        </div>
    }
    .into_any()
}
