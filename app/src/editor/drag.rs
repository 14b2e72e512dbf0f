//! Moving rows and cards by mouse, touch and keyboard.
//!
//! The list takes the pointer, not the grip, since a long list drops the grip's row once it scrolls away.

use super::state::Editor;
use crate::ui::*;
use gloo_timers::callback::Interval;
use robotsmith_matcher::edit::Action;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, PointerEvent};

const EDGE_PX: f64 = 48.0;

#[derive(Clone, Copy)]
enum Held {
    Line(usize),
    Card(usize),
}

struct Drag {
    held: Held,
    row: HtmlElement,
    y: f64,
    target: Option<(HtmlElement, Action)>,
    _scrolling: Interval,
}

fn held_by(event: &Event) -> Option<(Held, HtmlElement)> {
    let row = closest(&closest(&event_target::<Element>(event), ".grip:enabled")?.into(), ".row")?;
    let held = number_in(&row, "data-line").map(Held::Line).or_else(|| number_in(&row, "data-card").map(Held::Card))?;
    Some((held, row))
}

impl Drag {
    /// Marks where a drop at the pointer's height would go.
    fn aim(&mut self, list: &Element) -> Option<()> {
        self.target.take().into_iter().for_each(|(row, _)| drop(row.remove_attribute("data-drop")));
        let rows = list.query_selector_all(".row[data-card]").ok()?;
        let mut rows = (0..rows.length()).filter_map(|at| rows.item(at)).map(JsCast::unchecked_into::<HtmlElement>);
        let row =
            rows.clone().find(|row| row.get_bounding_client_rect().bottom() > self.y).or_else(|| rows.next_back())?;
        let (card, bounds) = (number_in(&row, "data-card")?, row.get_bounding_client_rect());
        let is_low = self.y > bounds.top() + bounds.height() / 2.0;
        let (row, below, action) = match (self.held, number_in(&row, "data-line"), number_in(&row, "data-body")) {
            (Held::Line(line), Some(over), _) => {
                (row, is_low, Action::MoveLine { line, card, before: Some(over + usize::from(is_low)) })
            }
            (Held::Line(line), None, body) => (row, body.is_some(), Action::MoveLine { line, card, before: body }),
            (Held::Card(held), ..) => {
                let edge = find(list, &format!(".{}[data-card='{card}']", if card > held { "foot" } else { "head" }))
                    .unwrap_or(row);
                (edge, card > held, Action::MoveGroup { card: held, before: card + usize::from(card > held) })
            }
        };
        row.set_attribute("data-drop", if below { "below" } else { "above" }).ok()?;
        self.target = Some((row, action));
        Some(())
    }

    fn scroll(&mut self, list: &Element) {
        let bounds = list.get_bounding_client_rect();
        let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
        let past =
            |top: f64, bottom: f64| ((self.y - bottom + EDGE_PX).max(0.0) + (self.y - top - EDGE_PX).min(0.0)) * 1.5;
        list.set_scroll_top(list.scroll_top() + past(bounds.top(), bounds.bottom()) as i32);
        window().scroll_by_with_x_and_y(0.0, past(0.0, height));
        self.aim(list);
    }

    fn end(self) -> Option<Action> {
        let _ = self.row.remove_attribute("data-held");
        self.target.map(|(row, action)| (row.remove_attribute("data-drop"), action).1)
    }
}

fn nudge(editor: Editor, held: Held, up: bool) -> Option<Action> {
    match held {
        Held::Line(line) => Action::nudge(&editor.current().document, line, up),
        Held::Card(card) if up => Some(Action::MoveGroup { card, before: card.checked_sub(1)? }),
        Held::Card(card) => {
            (card + 1 < editor.current().outline.cards.len()).then_some(Action::MoveGroup { card, before: card + 2 })
        }
    }
}

/// Gives the move to make, if the event completes one.
fn handle(editor: Editor, list: &Element, state: &Rc<RefCell<Option<Drag>>>, event: &Event) -> Option<Action> {
    let pointer: &PointerEvent = event.unchecked_ref();
    match event.type_().as_str() {
        "pointerdown" => {
            let (held, row) = held_by(event).filter(|_| pointer.button() == 0)?;
            list.set_pointer_capture(pointer.pointer_id()).ok()?;
            row.set_attribute("data-held", "").ok()?;
            let (ticking, scrolled) = (Rc::downgrade(state), list.clone());
            let scroll = move || {
                ticking.upgrade().iter().for_each(|state| {
                    state
                        .borrow_mut()
                        .iter_mut()
                        .filter(|drag| drag.target.is_some())
                        .for_each(|drag| drag.scroll(&scrolled))
                })
            };
            state.replace(Some(Drag {
                held,
                row,
                y: pointer.client_y().into(),
                target: None,
                _scrolling: Interval::new(30, scroll),
            }));
        }
        "pointermove" => state.borrow_mut().iter_mut().for_each(|drag| {
            drag.y = pointer.client_y().into();
            drag.aim(list);
        }),
        "pointerup" => return state.take()?.end(),
        "pointercancel" => drop(state.take()?.end()),
        _ => match event.unchecked_ref::<KeyboardEvent>().key().as_str() {
            "Escape" => {
                state.take()?.end();
                event.prevent_default();
            }
            key @ ("ArrowUp" | "ArrowDown") => {
                let (held, _) = held_by(event)?;
                event.prevent_default();
                return nudge(editor, held, key == "ArrowUp");
            }
            _ => {}
        },
    }
    None
}

/// Makes the rows in a list movable.
pub fn movable(editor: Editor, list: Tag) -> Tag {
    let state = Rc::new(RefCell::new(None));
    ["pointerdown", "pointermove", "pointerup", "pointercancel", "keydown"].into_iter().fold(list, |list, kind| {
        let state = state.clone();
        list.on(kind, move |event: &Event| {
            let list = closest(&event_target(event), ".rules");
            if let Some(action) = list.and_then(|list| handle(editor, &list, &state, event)) {
                editor.act(&action, Some(".grip"));
            }
        })
    })
}
