//! A list that draws only the rows near the viewport once it is long. Its rows are `var(--row)` high.
//!
//! A row that has the focus, or that the caller names, stays drawn wherever it is. Margins stand in for the rest.

use super::dom::{closest, find_all};
use super::shielded;
use leptos::prelude::*;
use leptos::{ev, html};
use leptos_use_event_listener::use_event_listener;
use std::hash::Hash;
use std::sync::Arc;
use web_sys::{Element, HtmlElement};

/// Rows drawn at a time.
const WINDOW: usize = 48;

/// The window starts this many rows above the viewport, and moves in steps of as many.
const STEP: usize = 4;

/// A row that is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot<T> {
    pub item: T,
    position: usize,
    /// How many rows directly above it are not drawn.
    gap: usize,
}

#[derive(Clone, Copy)]
pub struct VirtualList<T: Send + Sync + 'static, K: 'static> {
    /// The element that scrolls.
    pub frame: NodeRef<html::Div>,
    /// The position of the first row in view.
    pub top: RwSignal<usize>,
    pub slots: ReadSignal<Vec<Slot<T>>>,
    items: Memo<Arc<Vec<T>>>,
    key: fn(&T) -> K,
    focused: RwSignal<Option<K>>,
}

fn row_height(frame: &Element) -> usize {
    find_all(frame, ".slot").iter().map(HtmlElement::offset_height).min().unwrap_or_default().max(1) as usize
}

impl<T, K> VirtualList<T, K>
where
    T: Copy + PartialEq + Send + Sync + 'static,
    K: Copy + Eq + Hash + Send + Sync + 'static,
{
    /// A list of up to `whole_up_to` items is drawn whole.
    pub fn new(items: Memo<Arc<Vec<T>>>, key: fn(&T) -> K, kept: Signal<Vec<K>>, whole_up_to: usize) -> Self {
        let frame = NodeRef::<html::Div>::new();
        let top = RwSignal::new(0_usize);
        let first = Memo::new(move |_| top.get().saturating_sub(STEP) / STEP * STEP);
        let focused = RwSignal::new(None);
        let slots = Memo::new(move |_| {
            let items = items.get();
            let count = if items.len() > whole_up_to { WINDOW.min(items.len()) } else { items.len() };
            let start = first.get().min(items.len() - count);
            let mut positions: Vec<usize> = (start..start + count).collect();
            for wanted in kept.get().into_iter().chain(focused.get()) {
                positions.extend(items.iter().position(|item| key(item) == wanted));
            }
            positions.sort_unstable();
            positions.dedup();
            let ends = std::iter::once(0).chain(positions.iter().map(|position| position + 1));
            let slot = |(&position, end_before)| Slot { item: items[position], position, gap: position - end_before };
            positions.iter().zip(ends).map(slot).collect::<Vec<Slot<T>>>()
        });
        let _ = use_event_listener(frame, ev::scroll, move |event| {
            let frame = event_target::<Element>(&event);
            let height = row_height(&frame);
            // An expanded row adds to the height, and may lie above the viewport.
            let extra = (frame.scroll_height() as usize).saturating_sub(items.read_untracked().len() * height);
            let position = (frame.scroll_top().max(0) as usize).saturating_sub(extra) / height;
            if position != top.get_untracked() {
                top.set(position);
            }
        });
        Self { frame, top, slots: shielded(slots), items, key, focused }
    }

    /// Scrolls an item near the top.
    pub fn scroll_to(self, is_wanted: impl Fn(&T) -> bool) {
        let position = self.items.read_untracked().iter().position(is_wanted);
        if let Some((frame, position)) = self.frame.get_untracked().zip(position) {
            // The list may have grown, and has to be drawn before it can scroll that far.
            request_animation_frame(move || {
                frame.set_scroll_top((position.saturating_sub(STEP) * row_height(&frame)) as i32)
            });
        }
    }

    /// The rows that are drawn, each with its element.
    pub fn drawn(self) -> Vec<(T, HtmlElement)> {
        let frame = self.frame.try_get_untracked().flatten();
        let elements = frame.map_or_default(|frame| find_all(&frame, ".slot"));
        let slots = self.slots.try_get_untracked().unwrap_or_default();
        slots.into_iter().map(|slot| slot.item).zip(elements).collect()
    }

    /// The item whose row holds an element.
    pub fn item_at(self, element: &Element) -> Option<T> {
        let row = closest(element, ".slot")?;
        self.drawn().into_iter().find(|(_, element)| *element == row).map(|(item, _)| item)
    }
}

/// The rows of a [`VirtualList`], to go inside its frame. A row's item can change under its key.
#[component]
pub fn VirtualRows<T, K>(list: VirtualList<T, K>, #[prop(into)] row: Callback<(K, Memo<T>), AnyView>) -> impl IntoView
where
    T: Copy + PartialEq + Send + Sync + 'static,
    K: Copy + Eq + Hash + Send + Sync + 'static,
{
    let height = |rows: usize| format!("calc(var(--row) * {rows})");
    let draw = move |first: Slot<T>| {
        let key = (list.key)(&first.item);
        // This can run once more after the row has gone.
        let slot = Memo::new(move |last: Option<&Slot<T>>| {
            let now = list.slots.read().iter().find(|slot| (list.key)(&slot.item) == key).copied();
            now.or(last.copied()).unwrap_or(first)
        });
        let gap = Memo::new(move |_| slot.read().gap);
        let note_focus = move |_| {
            if list.focused.try_get_untracked() != Some(Some(key)) {
                list.focused.try_set(Some(key));
            }
        };
        view! {
            <div class="slot" style:margin-top=move || height(gap.get()) on:focusin=note_focus>
                {row.run((key, Memo::new(move |_| slot.read().item)))}
            </div>
        }
    };
    // The height holds while rows come and go, so that the browser never moves the scroll position.
    view! {
        <div style:display="flow-root" style:min-height=move || height(list.items.read().len())>
            <For each=move || list.slots.get() key=move |slot| (list.key)(&slot.item) children=draw />
        </div>
    }
}
