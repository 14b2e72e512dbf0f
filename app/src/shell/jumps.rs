//! Shortcuts across a page for the keyboard. They show only while they have the focus, and Escape leads to them.

use crate::components::Button;
use crate::components::dom::{closest, focus_on_page};
use crate::services::Bench;
use leptos::ev;
use leptos::prelude::*;
use leptos_use_event_listener::use_event_listener;
use robotsmith_messages::t;
use robotsmith_workbench::Page;
use web_sys::HtmlElement;

/// A part of a page.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Stop {
    name: &'static str,
    /// Finds its first control.
    selector: String,
}

fn stops(page: Page) -> Vec<Stop> {
    let stop = |name, selector: &str| Stop { name, selector: selector.into() };
    match page {
        Page::Build => vec![
            stop(t::the_editor(), ".panes :is(input[type=text], textarea)"),
            stop(t::urls_to_test(), ".tester textarea"),
            stop(t::findings(), ".findings button"),
        ],
        Page::Bulk => vec![
            stop(t::add_files(), ".dropzone input"),
            stop(t::tab_results(), ".tabs button"),
            stop(t::all_urls(), ".reversed .side input"),
        ],
        Page::Compare => vec![stop(t::old_file(), "main input"), stop(t::your_urls(), ".picker input")],
        Page::Crawlers => vec![stop(t::purpose(), "[role=switch]"), stop(t::find_crawler(), "main input")],
        Page::Sites => vec![stop(t::find_site(), "main input[type=text]"), stop(t::hosts(), ".hosts button")],
        Page::Guide => vec![stop(t::page_guide(), ".contents a")],
    }
}

/// Escape goes to the bar, and from there back.
fn follow_escape() {
    let came_from = StoredValue::new_local(None::<HtmlElement>);
    let _ = use_event_listener(window(), ev::keydown, move |event| {
        let is_dialog_open = matches!(document().query_selector("dialog[open]"), Ok(Some(_)));
        if event.key() != "Escape" || event.is_composing() || event.default_prevented() || is_dialog_open {
            return;
        }
        let target = event_target::<HtmlElement>(&event);
        if closest(&target, ".jumps").is_some() {
            let _ = target.blur();
            if let Some(control) = came_from.get_value() {
                let _ = control.focus();
            }
        } else {
            came_from.set_value(Some(target));
            focus_on_page(".jumps button");
        }
    });
}

#[component]
pub fn JumpBar() -> impl IntoView {
    let page = expect_context::<Bench>().select(|bench| bench.page);
    follow_escape();
    view! {
        <div class="jumps toolbar" role="group" aria-label=t::jump_to()>
            <span class="title">{t::jump_to()}</span>
            <For each=move || stops(page.get()) key=Stop::clone let(stop)>
                <Button on_press=move || drop(focus_on_page(&stop.selector))>{stop.name}</Button>
            </For>
            <span class="hint">{t::jump_hint()}</span>
        </div>
    }
}
