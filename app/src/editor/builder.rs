//! The list of groups and rules.

use super::EditorHandle;
use super::arcs::Arcs;
use super::drag::{Drag, DragPreview};
use super::folds::FoldRow;
use super::group::{GroupFoot, GroupHeadRow};
use super::row::{LineRow, RowContext};
use super::selection::SelectionBar;
use crate::components::dom::{closest, find, focused_near};
use crate::components::{Button, Look, TextField, VirtualList, VirtualRows, shielded};
use leptos::ev::{ClipboardEvent, KeyboardEvent};
use leptos::prelude::*;
use leptos_use_timeout_fn::use_timeout_fn;
use robotsmith_matcher::edit::LineId;
use robotsmith_messages::{phrase, t};
use robotsmith_workbench::editor::{Command, Editor, Side};
use robotsmith_workbench::rows::{ConflictView, Item, LONG_LIST, Order, RowKey};

/// Rows must not shift under the click that took the focus out of an empty one.
const REMOVAL_DELAY_MS: f64 = 250.0;

pub(super) type Rows = VirtualList<Item, RowKey>;

/// Gives the function to call whenever the focus leaves a row or a press ends.
fn use_unfinished_removal(editor: EditorHandle, rows: Rows) -> impl Fn(()) + Clone {
    // The widget finds its language through the owner, which a timer does not have.
    let owner = Owner::current().unwrap_or_default().downgrade();
    let remove = move |()| {
        let (Some(frame), Some(owner)) = (rows.frame.try_get_untracked().flatten(), owner.upgrade()) else { return };
        if find(&frame, ":active").is_none() {
            let in_use = focused_near(&frame).and_then(|element| rows.item_at(&element)).map(|item| item.key);
            owner.with(|| editor.run(Command::RemoveUnfinished { in_use }));
        }
    };
    let start = use_timeout_fn(remove, REMOVAL_DELAY_MS).start;
    // The focus also leaves when the list itself is taken away.
    move |()| {
        if !rows.frame.is_disposed() {
            start(());
        }
    }
}

/// ↑ and ↓ go from row to row. On a grip they move the row instead.
fn arrow_command(event: &KeyboardEvent, rows: Rows) -> Option<Command> {
    let side = match event.key().as_str() {
        "ArrowUp" => Side::Above,
        "ArrowDown" => Side::Below,
        _ => return None,
    };
    let target = event_target::<web_sys::Element>(event);
    if event.is_composing() || closest(&target, "select").is_some() {
        return None;
    }
    let row = rows.item_at(&target)?.key;
    event.prevent_default();
    Some(if closest(&target, ".grip").is_some() {
        Command::Nudge { row, side }
    } else {
        Command::Step { from: row, side }
    })
}

#[component]
pub(super) fn Builder(
    group_tools: Option<Callback<(Option<LineId>,), AnyView>>,
    conflict_tools: Option<Callback<(ConflictView,), AnyView>>,
) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let arrangement = editor.select(|editor| editor.arrangement().clone());
    let order = Memo::new(move |_| arrangement.read().order());
    let opened = editor.select(Editor::opened);
    let read_only = editor.select(|editor| editor.read_only);
    let listing = Memo::new(move |_| arrangement.read().listing(&editor.file.read(), &editor.agent.read()));
    provide_context(RowContext {
        listing: shielded(listing),
        selection: shielded(editor.selection),
        matching_lines: shielded(editor.matching_lines),
    });
    let items = Memo::new(move |_| listing.read().items.clone());
    let is_long = Memo::new(move |_| items.read().len() > LONG_LIST);
    let kept = Signal::derive(move || {
        editor.focus.get().map(|focus| focus.row).into_iter().chain(opened.get().map(RowKey::Line)).collect()
    });
    let rows = Rows::new(items, |item| item.key, kept, LONG_LIST);
    let drag = Drag::new(editor, rows);
    provide_context(drag);

    let selected_url = editor.select(|editor| editor.selected_url.map(|position| (position, editor.tester.clone())));
    Effect::new(move || {
        let winner = editor.matching_lines.read_untracked().first().copied();
        if selected_url.read().is_some() && is_long.get_untracked() && editor.focus.get_untracked().is_none() {
            rows.scroll_to(|item| Some(item.line) == winner);
        }
    });
    let place = Memo::new(move |_| arrangement.read().place());
    Effect::new(move || {
        if let Some(place) = place.get() {
            rows.scroll_to(|item| item.key == place);
        }
    });

    let remove_unfinished_soon = use_unfinished_removal(editor, rows);
    let after_press = remove_unfinished_soon.clone();
    let on_key = move |event: KeyboardEvent| {
        if let Some(command) = arrow_command(&event, rows) {
            editor.run(command);
        }
    };
    let on_paste = move |event: ClipboardEvent| {
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
        if text.trim().contains('\n') {
            event.prevent_default();
            editor.run(Command::Say(t::one_line_only().into()));
        }
    };
    let row = move |key: RowKey, item: Memo<Item>| match key {
        RowKey::Head(id) => view! { <GroupHeadRow id item /> }.into_any(),
        RowKey::Line(id) => view! { <LineRow id item conflict_tools /> }.into_any(),
        RowKey::Fold(..) => view! { <FoldRow key item /> }.into_any(),
        RowKey::Foot(id) => view! { <GroupFoot id item tools=group_tools /> }.into_any(),
    };
    let basis = move || {
        let reading = &editor.readings.read().chosen;
        let basis = phrase::basis(&editor.file.read().document, &reading.crawler, &reading.selection);
        format!("{basis} {}", t::strongest_first())
    };
    let group_on_top = Memo::new(move |_| items.read().get(rows.top.get()).and_then(|item| item.group));
    let group_name = Memo::new(move |_| {
        group_on_top
            .get()
            .and_then(|group| editor.file.read().group_name(group))
            .map_or(t::in_no_group().into(), |name| t::in_group(&name))
    });
    let words = Memo::new(move |_| arrangement.read().words().to_owned());
    let can_search = move || editor.file.read().document.line_count() > LONG_LIST || !words.read().is_empty();
    view! {
        <div class="builder">
            <Show when=move || order.get() == Order::AsCrawler>
                <p class="hint">{basis}</p>
            </Show>
            <Show when=can_search>
                <div class="toolbar search">
                    <TextField
                        class="fill"
                        name=t::find_rule()
                        placeholder=t::find_rule()
                        value=words
                        on_input=move |words| editor.run(Command::Search(words))
                    />
                </div>
            </Show>
            <Show when=move || arrangement.read().finds_nothing(&editor.file.read(), &items.read())>
                <p class="notice" role="status">
                    {move || t::nothing_matches(&words.read().trim())}
                </p>
            </Show>
            <Show when=move || is_long.get() && order.get() != Order::AsCrawler>
                <p class="hint group-name">{group_name}</p>
            </Show>
            <div
                class="rules"
                class:outline=move || order.get() == Order::Outline && words.read().trim().is_empty()
                class:long=is_long
                class:stale=editor.is_stale
                class:ranked=move || order.get() != Order::File
                node_ref=rows.frame
                on:keydown=on_key
                on:paste=on_paste
                on:focusout=move |_| remove_unfinished_soon(())
                on:pointerup=move |_| after_press(())
            >
                <VirtualRows list=rows row />
                <Arcs rows />
            </div>
            <DragPreview />
            <Show when=move || { editor.selection.read().count() > 0 }>
                <SelectionBar />
            </Show>
            <Show when=move || !read_only.get()>
                <div class="toolbar add-group">
                    <Button look=Look::Link on_press=move || editor.run(Command::AddGroup)>
                        {t::add_group()}
                    </Button>
                    {group_tools.map(|tools| tools.run((None,)))}
                </div>
            </Show>
        </div>
    }
    .into_any()
}
