//! Finding things on the page, and work that waits for it to be drawn.

use leptos::prelude::*;
use std::task::Poll;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, HtmlInputElement};

pub fn effect(work: impl Fn() + 'static) {
    #[inline(never)]
    fn boxed(work: Box<dyn Fn()>) {
        Effect::new(work);
    }
    boxed(Box::new(work));
}

/// Lets the tasks that are waiting run first.
pub fn next_turn() -> impl Future<Output = ()> {
    let mut has_waited = false;
    std::future::poll_fn(move |task| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        task.waker().wake_by_ref();
        Poll::Pending
    })
}

/// Runs once the views that changed have been redrawn, and before they are painted.
pub fn after_redraw(work: impl FnOnce() + 'static) {
    request_animation_frame(Box::new(work) as Box<dyn FnOnce()>);
}

/// The value of the input, textarea or select that an event came from.
pub fn value_of(event: &Event) -> String {
    event_target::<HtmlInputElement>(event).value()
}

pub fn find(root: &Element, selector: &str) -> Option<HtmlElement> {
    root.query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

pub fn closest(element: &Element, selector: &str) -> Option<HtmlElement> {
    element.closest(selector).ok().flatten().map(JsCast::unchecked_into)
}

pub fn number_in(element: &Element, attribute: &str) -> Option<usize> {
    element.get_attribute(attribute)?.parse().ok()
}

pub fn reveal(element: &Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}
