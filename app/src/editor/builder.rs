//! The list of cards and rows. A long one draws only the rows near the viewport.

use super::layout::{self, Item, Kind};
use super::state::{Editor, Order};
use super::{arcs, arrows, drag, head, row, unfinished};
use crate::ui::*;
use robotsmith_matcher::edit::Action;
use robotsmith_messages::{phrase, t};

use web_sys::HtmlElement;

/// A longer list scrolls on its own, with rows of one height.
const LONG: usize = 80;
const WINDOW: usize = 44;
const OVERSCAN: usize = 8;
const REDRAW_TURNS: usize = 8;

fn row_height(list: &HtmlElement) -> usize {
    find(list, ".line").map_or(0, |line| line.offset_height()).max(1) as usize
}

fn spacer(rows: usize, extra: i32) -> View {
    tag("div").class("spacer").style("height", format!("calc(var(--row) * {rows} + {extra}px)")).empty()
}

/// Where a line is shown: its own row, or its card's head if it is a User-agent line.
fn position_of(editor: Editor, items: &[Item], id: u32) -> Option<usize> {
    let file = editor.current();
    let in_head = || {
        file.outline
            .position_of(file.ids.line(id)?)
            .and_then(|card| items.iter().position(|item| item.card == Some(card)))
    };
    items.iter().position(|item| item.id == id).or_else(in_head)
}

fn follow_focus(editor: Editor, items: Derived<Vec<Item>>, list: Handle, first: Signal<usize>, filter: Signal<String>) {
    effect(move || {
        let (Some((id, selector)), Some(list)) = (editor.focus.get(), list.get()) else { return };
        if position_of(editor, &items.get_untracked(), id).is_none() {
            editor.order.set(Order::File);
            filter.set(String::new());
        }
        let items = items.get_untracked();
        let Some(position) = position_of(editor, &items, id) else { return };
        let top = first.get_untracked();
        if items.len() > LONG && !(top..top + WINDOW).contains(&position) {
            first.set(position.saturating_sub(OVERSCAN * 2));
        }
        let row_id = items[position].id;
        leptos::task::spawn_local(async move {
            // The row is drawn within a few microtasks. Waiting for a frame would let the next key go astray.
            for _ in 0..REDRAW_TURNS {
                next_turn().await;
            }
            editor.focus.set_quietly(None);
            let Some(row) = find(&list, &format!("[data-id='{row_id}']")) else { return };
            reveal(&row);
            let _ = find(&row, selector).map(|part| part.focus());
        });
    });
}

pub fn builder(editor: Editor) -> View {
    let (list, filter) = (Handle::default(), Signal::new(String::new()));
    let items = Derived::new(move || {
        let file = editor.file.get();
        let all = match (editor.extras, editor.order.get()) {
            (None, _) | (_, Order::File) => layout::items(&file),
            (Some(extras), order) => (extras.ranked)(&file, order, &editor.panel.get().chosen),
        };
        if file.document.line_count() > LONG {
            layout::found(all, &file, &filter.get(), &editor.unfinished.get_untracked())
        } else {
            all
        }
    });
    let (first, detail_height) = (Signal::new(0), Signal::new(0));
    let window = move || {
        let count = items.get().len();
        let start = if count > LONG { first.get().min(count - WINDOW) } else { 0 };
        start..if count > LONG { start + WINDOW } else { count }
    };
    let shown = Derived::distinct(move || items.get()[window()].to_vec());
    follow_focus(editor, items, list, first, filter);
    effect(move || {
        // The selected URL's winner is worth a scroll only in a list that scrolls on its own.
        let (_, _, Some(list)) = (editor.selected.track(), editor.tested.get(), list.get()) else { return };
        let (items, winner) = (items.get_untracked(), editor.lit.get_untracked().first().copied());
        let position = items.iter().position(|item| Some(item.line) == winner).filter(|_| items.len() > LONG);
        position
            .into_iter()
            .for_each(|position| list.set_scroll_top((position.saturating_sub(3) * row_height(&list)) as i32));
    });

    let scrolled = move |event: &web_sys::Event| {
        let list = event_target::<HtmlElement>(event);
        find(&list, ".detail").into_iter().for_each(|detail| detail_height.set(detail.offset_height()));
        let top = (list.scroll_top().max(0) as usize / row_height(&list)).saturating_sub(OVERSCAN + 4) / 4 * 4;
        (top != first.get_untracked()).then(|| first.set(top));
    };
    let above = live(move || {
        let (start, opened) = (window().start, editor.opened.get());
        let holds_detail = opened != 0 && items.get()[..start].iter().any(|item| item.id == opened);
        spacer(start, if holds_detail { detail_height.get_untracked() } else { 0 })
    });
    let below = live(move || spacer(items.get().len() - window().end, 0));
    let one = move |(id, kind): (u32, Kind)| {
        let item = move || shown.get().iter().find(|item| (item.id, item.kind) == (id, kind)).copied();
        match kind {
            Kind::Head => head::head(editor, item),
            Kind::Foot => head::foot(editor, item),
            Kind::Line => row::row(editor, id, item),
        }
    };
    let class = move || {
        let classes = [
            (items.get().len() > LONG, " long"),
            (editor.stale.get(), " stale"),
            (editor.order.get() != Order::File, " ranked"),
        ];
        classes.into_iter().filter(|(on, _)| *on).fold("rules".to_owned(), |all, (_, class)| all + class)
    };
    let introduction = live(move || {
        let reading = &editor.panel.get().chosen;
        when(editor.order.get() == Order::AsCrawler, || {
            para(
                "hint",
                format!(
                    "{} {}",
                    phrase::basis(&editor.file.get().document, &reading.crawler, &reading.selection),
                    t::strongest_first()
                ),
            )
        })
    });
    let add_group = move || {
        editor.act(
            &Action::AddGroup { agent: if editor.current().outline.cards.is_empty() { "*" } else { "" }.into() },
            Some(".agent"),
        )
    };
    let tools = live(move || {
        when(!editor.read_only.get(), || {
            div(
                "toolbar",
                [button("link", t::add_group(), add_group), maybe(editor.extras, |extras| (extras.card_tools)(None))],
            )
        })
    });
    let pasted = move |event: &web_sys::ClipboardEvent| {
        let pasted = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
        if pasted.trim().contains('\n') {
            event.prevent_default();
            editor.status.set(t::one_line_only().into());
        }
    };
    let left = move |event: &web_sys::Event| {
        if let Some(list) = closest(&event_target(event), ".rules") {
            unfinished::check_soon(editor, list.into())
        }
    };
    let is_long = Derived::distinct(move || editor.file.get().document.line_count() > LONG);
    let search = live(move || {
        let field = Field::filling(t::find_rule(), filter.get());
        when(*is_long.get(), || div("toolbar search", [field.on_input(move |typed| filter.set(typed))]))
    });
    let rows = drag::movable(editor, tag("div"))
        .handle(list)
        .follow(move |list| set_attribute(list, "class", Some(&class())))
        .on("scroll", scrolled)
        .on("paste", pasted)
        .on("keydown", move |event| arrows::step(editor, &items.get_untracked(), event).unwrap_or_default())
        .on("focusout", left)
        .with([
            above,
            each(move || shown.get().iter().map(|item| (item.id, item.kind)).collect(), one),
            below,
            arcs::arcs(editor, shown, list),
        ]);
    div("builder", [introduction, search, rows, tools])
}
