//! The one modal dialog.

use super::app::app;
use crate::ui::*;
use robotsmith_messages::t;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement};

#[derive(Clone)]
pub struct Dialog {
    title: String,
    body: Arc<dyn Fn() -> View + Send + Sync>,
}

pub fn open(title: impl Into<String>, body: impl Fn() -> View + Send + Sync + 'static) {
    app().dialog.set(Some(Dialog { title: title.into(), body: Arc::new(body) }));
}

pub fn close() {
    app().dialog.set(None);
}

pub fn host() -> View {
    let element = Handle::default();
    effect(move || {
        let (is_wanted, Some(element)) = (app().dialog.read().is_some(), element.get()) else { return };
        let element: HtmlDialogElement = element.unchecked_into();
        after_redraw(move || match (is_wanted, element.open()) {
            (true, false) => {
                let _ = element.show_modal();
                let _ = find(&element, "input[type=text], textarea:not([readonly])").map(|field| field.focus());
            }
            // Another dialog took this one's place, and with it the control that had the focus.
            (true, true) if find(&element, ":focus").is_none() => {
                super::browser::focus("dialog :is(select, input, textarea, .primary)")
            }
            (false, true) => element.close(),
            _ => {}
        });
    });
    let content = live(|| {
        maybe(app().dialog.get(), |dialog| {
            all([
                div("toolbar top", [heading(dialog.title), Button::new("tool", "×").named(t::close()).on(close)]),
                untrack(|| (dialog.body)()),
            ])
        })
    });
    let name = || app().dialog.get().map(|dialog| dialog.title);
    // A dialog that was closed and at once opened again still gets its close event.
    let closed = |event: &Event| {
        if !event_target::<HtmlDialogElement>(event).open() {
            close()
        }
    };
    tag("dialog")
        .handle(element)
        .follow(move |dialog| set_attribute(dialog, "aria-label", name().as_deref()))
        .on("close", closed)
        .holding(content)
}
