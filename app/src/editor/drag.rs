//! Moving rows and groups with a mouse or a finger.
//!
//! The list takes the pointer, not the grip, since a long list drops the grip's row once it scrolls away.

use super::EditorHandle;
use super::builder::Rows;
use crate::components::dom::closest;
use leptos::ev::{self, PointerEvent};
use leptos::prelude::*;
use leptos_use_event_listener::use_event_listener;
use leptos_use_interval_fn::{UseIntervalFnOptions, use_interval_fn_with_options};
use robotsmith_messages::t;
use robotsmith_workbench::editor::{Command, DropPlace, Side};
use robotsmith_workbench::rows::RowKey;

/// Within this distance of an edge, the list or the page scrolls.
const EDGE_PX: f64 = 48.0;
const SCROLL_EVERY_MS: u64 = 30;

/// A drop further than this outside the list moves nothing.
const REACH_PX: f64 = 60.0;

#[derive(Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Drag {
    editor: EditorHandle,
    rows: Rows,
    pub held: RwSignal<Option<RowKey>>,
    /// Where the held row would land.
    place: RwSignal<Option<DropPlace>>,
    /// None until the pointer has moved.
    pointer: RwSignal<Option<Point>>,
}

impl Drag {
    pub fn new(editor: EditorHandle, rows: Rows) -> Self {
        let drag =
            Self { editor, rows, held: RwSignal::new(None), place: RwSignal::new(None), pointer: RwSignal::new(None) };
        let options = UseIntervalFnOptions::default().immediate(false);
        let scrolling = use_interval_fn_with_options(move || drag.scroll(), SCROLL_EVERY_MS, options);
        Effect::new(move || if drag.held.read().is_some() { (scrolling.resume)() } else { (scrolling.pause)() });

        let _ = use_event_listener(rows.frame, ev::pointerdown, move |event| drag.start(&event));
        let _ = use_event_listener(rows.frame, ev::pointermove, move |event| {
            if drag.is_on() {
                drag.pointer.set(Some(Point { x: event.client_x().into(), y: event.client_y().into() }));
                drag.aim();
            }
        });
        let _ = use_event_listener(rows.frame, ev::pointerup, move |_| {
            if let Some(command) = drag.end() {
                editor.run(command);
            }
        });
        let _ = use_event_listener(rows.frame, ev::pointercancel, move |_| drop(drag.end()));
        let _ = use_event_listener(rows.frame, ev::keydown, move |event| {
            if event.key() == "Escape" && drag.is_on() {
                drag.end();
                event.prevent_default();
            }
        });
        drag
    }

    /// The value of a row's `data-drop`, which draws the line where the held row would land.
    pub fn mark(self, row: RowKey) -> Option<&'static str> {
        self.place.get().filter(|place| place.row == row).map(|place| match place.side {
            Side::Above => "above",
            Side::Below => "below",
        })
    }

    fn is_on(self) -> bool {
        self.held.read_untracked().is_some()
    }

    fn start(self, event: &PointerEvent) {
        if let Some(grip) = closest(&event_target(event), ".grip:enabled").filter(|_| event.button() == 0)
            && let Some(item) = self.rows.item_at(&grip)
            && let Some(frame) = self.rows.frame.get_untracked()
            && frame.set_pointer_capture(event.pointer_id()).is_ok()
        {
            self.held.set(Some(item.key));
        }
    }

    fn end(self) -> Option<Command> {
        let (row, place) = (self.held.get_untracked()?, self.place.get_untracked());
        self.held.set(None);
        self.place.set(None);
        self.pointer.set(None);
        Some(Command::Drop { row, place: place? })
    }

    fn aim(self) {
        let place = self.place_under_pointer();
        if place != self.place.get_untracked() {
            self.place.set(place);
        }
    }

    fn place_under_pointer(self) -> Option<DropPlace> {
        let Point { x, y } = self.pointer.get_untracked()?;
        let list = self.rows.frame.get_untracked()?.get_bounding_client_rect();
        let is_near = |at: f64, from: f64, to: f64| (from - REACH_PX..to + REACH_PX).contains(&at);
        if !is_near(x, list.left(), list.right()) || !is_near(y, list.top(), list.bottom()) {
            return None;
        }
        let y = y.clamp(list.top(), list.bottom() - 1.0);
        let in_groups = self.rows.drawn().into_iter().filter(|(item, _)| item.group.is_some());
        let rows: Vec<_> = in_groups.map(|(item, row)| (item, row.get_bounding_client_rect())).collect();
        let (over, bounds) = rows.iter().find(|(_, bounds)| bounds.bottom() > y).or(rows.last())?;
        let side = if y > bounds.top() + bounds.height() / 2.0 { Side::Below } else { Side::Above };
        DropPlace::aim(&self.editor.file.read_untracked(), self.held.get_untracked()?, over.key, side)
    }

    fn scroll(self) {
        let (Some(Point { y, .. }), Some(frame)) = (self.pointer.get_untracked(), self.rows.frame.get_untracked())
        else {
            return;
        };
        let speed = |top: f64, bottom: f64| ((y - bottom + EDGE_PX).max(0.0) + (y - top - EDGE_PX).min(0.0)) * 1.5;
        let list = frame.get_bounding_client_rect();
        let window_height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
        frame.scroll_by_with_x_and_y(0.0, speed(list.top(), list.bottom()));
        window().scroll_by_with_x_and_y(0.0, speed(0.0, window_height));
        self.aim();
    }
}

/// What is being dragged and into which group, beside the pointer.
#[component]
pub(super) fn DragPreview() -> impl IntoView {
    let Drag { editor, held, place, pointer, .. } = expect_context();
    let load = move || {
        let (file, selection, row) = (editor.file.get(), editor.selection.get(), held.get()?);
        Some(if selection.holds(row.id()) && selection.count() > 1 {
            t::dragged_rules(&selection.count())
        } else {
            file.document.line(file.line_of(row.id())?).text().into_owned()
        })
    };
    let group = move || {
        let (file, place) = (editor.file.get(), place.get().filter(|_| matches!(held.get(), Some(RowKey::Line(_))))?);
        Some(t::in_group(&file.group_name(file.group_of(place.row.id())?)?))
    };
    let position = move || pointer.get().map(|Point { x, y }| format!("{x}px {y}px"));
    view! {
        <Show when=move || pointer.read().is_some()>
            <div class="drag-preview card" aria-hidden="true" style:translate=position>
                <span class="url">{load}</span>
                <span class="hint">{group}</span>
            </div>
        </Show>
    }
}

/// The handle by which a row is dragged. The arrow keys move the row while it has the focus.
#[component]
pub(super) fn Grip(#[prop(into)] name: Signal<String>, #[prop(into)] is_movable: Signal<bool>) -> impl IntoView {
    view! { <button type="button" class="grip" title=name aria-label=name disabled=move || !is_movable.get() /> }
}
