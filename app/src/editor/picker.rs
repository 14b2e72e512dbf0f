//! Chooses the crawler: from the catalogue, by any token, or by a pasted User-Agent header.

use super::state::Editor;
use crate::ui::*;
use leptos::prelude::*;
use robotsmith_matcher::Crawler;
use robotsmith_messages::{phrase, t};

/// The exact match first, then the catalogue's, then the text itself as a token.
fn choices(typed: &str) -> Vec<Crawler> {
    let meant = Some(Crawler::from_input(typed)).filter(|crawler| !crawler.token.is_empty());
    let (exact, other): (Vec<_>, Vec<_>) = meant.clone().into_iter().partition(|crawler| !crawler.operator.is_empty());
    let found =
        Crawler::catalogue().iter().filter(|crawler| crawler.answers_to(typed) && Some(*crawler) != meant.as_ref());
    exact.into_iter().chain(found.cloned()).chain(other).collect()
}

pub fn picker(editor: Editor) -> AnyView {
    let (typed, active) = (RwSignal::new(None::<String>), RwSignal::new(0));
    let choose = move |token: &str| {
        editor.agent.set(token.to_owned());
        typed.set(None);
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        let all = choices(&typed.get_untracked().unwrap_or_default());
        match event.key().as_str() {
            "ArrowDown" if typed.get_untracked().is_none() => typed.set(Some(String::new())),
            "ArrowDown" => active.set((active.get_untracked() + 1).min(all.len().saturating_sub(1))),
            "ArrowUp" => active.set(active.get_untracked().saturating_sub(1)),
            "Enter" => all
                .get(active.get_untracked())
                .filter(|_| typed.get_untracked().is_some())
                .into_iter()
                .for_each(|crawler| choose(&crawler.token)),
            "Escape" => typed.set(None),
            _ => return,
        }
        event.prevent_default();
        let picker = closest(&event_target(&event), ".picker");
        after_redraw(move || {
            picker.and_then(|picker| find(&picker, "[aria-selected='true']")).iter().for_each(|option| reveal(option))
        });
    };
    let option = move |(at, crawler): (usize, Crawler)| {
        let about = if crawler.operator.is_empty() {
            t::use_as_token().to_owned()
        } else {
            format!("{} · {}", crawler.operator, phrase::purpose(crawler.purpose))
        };
        let content = all([span("", &*crawler.token), span("hint", about)]);
        view! { <div role="option" id=format!("crawler-{at}") aria-selected=(active.get() == at).to_string() on:click=move |_| choose(&crawler.token)>{content}</div> }.into_any()
    };
    let list = live(move || {
        maybe(typed.get(), |typed| {
            // Pressing the list must not take the focus from the field, which would close it.
            view! {
                <div class="options" id="crawlers" role="listbox" tabindex="-1" aria-label=t::crawlers() on:mousedown=|event| event.prevent_default()>
                    {all(choices(&typed).into_iter().enumerate().map(option))}
                </div>
            }
            .into_any()
        })
    });
    let open = move |text: String| {
        active.set(0);
        typed.set(Some(text));
    };
    let left = move |_| match typed.try_get_untracked().flatten().filter(|typed| !typed.trim().is_empty()) {
        Some(typed) => choose(&Crawler::from_input(&typed).token),
        None => drop(typed.try_set(None)),
    };
    let field = view! {
        <input type="text" role="combobox" aria-label=t::crawler() aria-autocomplete="list" aria-controls="crawlers" spellcheck="false" autocomplete="off"
            aria-expanded=move || typed.get().is_some().to_string()
            aria-activedescendant=move || typed.get().map(|_| format!("crawler-{}", active.get()))
            placeholder=t::picker_hint() prop:value=move || typed.get().unwrap_or_else(|| editor.agent.get())
            on:click=move |_| if typed.get_untracked().is_none() { open(String::new()) }
            on:input=move |event| open(value_of(&event)) on:keydown=on_key on:blur=left/>
    };
    div("picker", [field.into_any(), list])
}
