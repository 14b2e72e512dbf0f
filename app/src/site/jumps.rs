//! Shortcuts across a page for the keyboard. They show only while they have the focus, and Escape leads to them.

use super::app::{Page, app};
use super::browser;
use crate::ui::*;
use robotsmith_matcher::Purpose;
use robotsmith_messages::{phrase, t};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

/// A page's parts, each with a selector for its first control.
fn stops(page: Page) -> Vec<(&'static str, String)> {
    let parts: &[_] = match page {
        Page::Build => &[
            (t::pane_rules(), ".panes :is(input, textarea)"),
            (t::urls_to_test(), ".tester textarea"),
            (t::findings(), ".findings button"),
        ],
        Page::Bulk => &[
            (t::add_files(), ".dropzone input"),
            (t::by_folder(), ".crumbs button"),
            (t::all_urls(), ".reversed .side input"),
        ],
        Page::Compare => &[(t::old_file(), "main input"), (t::your_urls(), ".picker input")],
        Page::Crawlers => &[(t::find_crawler(), "main input")],
        Page::Guide => &[(t::page_guide(), ".contents a")],
    };
    let purposes = Purpose::ALL.into_iter().filter(|_| page == Page::Crawlers);
    let purposes = purposes.map(|purpose| (phrase::purpose(purpose), format!("#{} button", purpose.name())));
    parts.iter().map(|&(name, selector)| (name, selector.to_owned())).chain(purposes).collect()
}

pub fn bar() -> View {
    let stop = |(name, selector): (&'static str, String)| button("", name, move || browser::focus(&selector));
    let stops = live(move || all(stops(app().page.get()).into_iter().map(stop)));
    tag("div").class("jumps toolbar").attr("role", "group").attr("aria-label", t::jump_to()).with([
        span("title", t::jump_to()),
        stops,
        span("hint", t::jump_hint()),
    ])
}

/// Escape goes to the bar, and from there back.
pub fn follow_keys() {
    let came_from = Signal::new(None::<HtmlElement>);
    browser::listen("keydown", move |event| {
        let (key, target) = (event.unchecked_ref::<KeyboardEvent>(), event_target::<HtmlElement>(event));
        if key.key() != "Escape" || key.is_composing() || key.default_prevented() || app().dialog.read().is_some() {
            return;
        }
        if closest(&target, ".jumps").is_some() {
            let _ = (target.blur(), came_from.get_untracked().map(|control| control.focus()));
        } else {
            came_from.set(Some(target));
            browser::focus(".jumps button");
        }
    });
}
