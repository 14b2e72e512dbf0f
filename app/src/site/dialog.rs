//! The one modal dialog.

use super::app::app;
use crate::ui::*;
use leptos::prelude::*;
use robotsmith_messages::t;
use std::sync::Arc;

#[derive(Clone)]
pub struct Dialog {
    title: String,
    body: Arc<dyn Fn() -> AnyView + Send + Sync>,
}

pub fn open(title: impl Into<String>, body: impl Fn() -> AnyView + Send + Sync + 'static) {
    app().dialog.set(Some(Dialog { title: title.into(), body: Arc::new(body) }));
}

pub fn close() {
    app().dialog.set(None);
}

pub fn host() -> AnyView {
    let element = NodeRef::<leptos::html::Dialog>::new();
    effect(move || {
        let (is_wanted, Some(element)) = (app().dialog.with(Option::is_some), element.get()) else { return };
        after_redraw(move || match (is_wanted, element.open()) {
            (true, false) => {
                let _ = element.show_modal();
                let _ = find(&element, "input[type=text], textarea:not([readonly])").map(|field| field.focus());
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
    let closed = move |_| element.get_untracked().filter(|element| !element.open()).into_iter().for_each(|_| close());
    view! { <dialog node_ref=element aria-label=name on:close=closed>{content}</dialog> }.into_any()
}
