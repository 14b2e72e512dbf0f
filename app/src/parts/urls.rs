//! Small controls around the user's URLs.

use crate::components::dom::{focus_on_page, reveal};
use crate::components::{Button, FileButton, Look};
use crate::services::browser::Memory;
use crate::services::{Bench, Dialogs, Files};
use leptos::prelude::*;
use robotsmith_messages::t;

/// Shows a path in the tester, as the chosen crawler if that is one of `agents`.
pub fn test_path(bench: Bench, path: &str, agents: &[String]) {
    bench.act(|bench| bench.test(path, agents));
    request_animation_frame(|| {
        if let Some(result) = focus_on_page(".result.open > button").and_then(|button| button.parent_element()) {
            reveal(&result);
        }
    });
}

/// A URL that one press puts in the tester.
#[component]
pub fn TestLink(path: String, agents: Vec<String>) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let label = path.clone();
    let test = move || {
        dialogs.close();
        test_path(bench, &path, &agents);
    };
    view! {
        <Button look=Look::Link class="url" on_press=test>
            {label}
        </Button>
    }
}

#[component]
pub fn AddUrlFiles() -> impl IntoView {
    let files = expect_context::<Files>();
    let add = move |file: web_sys::File| files.add_urls(&file.name(), file.into());
    view! { <FileButton label=t::add_files() name=t::add_url_files() multiple=true on_pick=add /> }
}

/// Names the URL files that a reload dropped, until another is added.
#[component]
pub fn ForgottenFiles() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let key = bench.peek(|bench| format!("robotsmith.files.{}", bench.open_key()));
    let names = bench.of_site(|site| site.url_files.unkept_names().join(", "));
    let forgotten = RwSignal::new(Memory::ThisTab.get(&key).filter(|names| !names.is_empty()));
    Effect::new(move |had_files: Option<bool>| {
        let has_files = !names.read().is_empty();
        if has_files || had_files == Some(true) {
            Memory::ThisTab.set(&key, &names.read());
            forgotten.set(None);
        }
        has_files
    });
    move || {
        forgotten
            .get()
            .filter(|_| names.read().is_empty())
            .map(|names| view! { <p class="notice">{t::add_again(&names)}</p> })
    }
}
