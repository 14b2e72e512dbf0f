//! Chooses the crawler: from the catalogue, by any token, or by a pasted User-Agent header.

use super::state::Editor;
use crate::ui::*;
use robotsmith_matcher::Crawler;
use robotsmith_messages::{phrase, t};
use web_sys::Event;

/// The exact match first, then the catalogue's, then the text itself as a token.
fn choices(typed: &str) -> Vec<Crawler> {
    let meant = Some(Crawler::from_input(typed)).filter(|crawler| !crawler.token.is_empty());
    let (exact, other): (Vec<_>, Vec<_>) = meant.clone().into_iter().partition(|crawler| !crawler.operator.is_empty());
    let found =
        Crawler::catalogue().iter().filter(|crawler| crawler.answers_to(typed) && Some(*crawler) != meant.as_ref());
    exact.into_iter().chain(found.cloned()).chain(other).collect()
}

pub fn picker(editor: Editor) -> View {
    let (typed, active) = (Signal::new(None::<String>), Signal::new(0));
    let choose = move |token: &str| {
        editor.agent.set(token.to_owned());
        typed.set(None);
    };
    let on_key = move |event: &web_sys::KeyboardEvent| {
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
            "Escape" if typed.get_untracked().is_some() => typed.set(None),
            _ => return,
        }
        event.prevent_default();
        let picker = closest(&event_target(event), ".picker");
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
        tag("div")
            .attr("role", "option")
            .attr("id", &format!("crawler-{at}"))
            .state("aria-selected", active.get() == at)
            .on("click", move |_: &Event| choose(&crawler.token))
            .holding(content)
    };
    let list = live(move || {
        maybe(typed.get(), |typed| {
            // Pressing the list must not take the focus from the field, which would close it.
            tag("div")
                .class("options")
                .attr("id", "crawlers")
                .attr("role", "listbox")
                .attr("tabindex", "-1")
                .attr("aria-label", t::crawlers())
                .on("mousedown", Event::prevent_default)
                .with(choices(&typed).into_iter().enumerate().map(option))
        })
    });
    let open = move |text: String| {
        active.set(0);
        typed.set(Some(text));
    };
    let left = move |_: &Event| match typed
        .read_if_alive()
        .as_deref()
        .and_then(Option::as_ref)
        .filter(|typed| !typed.trim().is_empty())
    {
        Some(typed) => choose(&Crawler::from_input(typed).token),
        None => typed.set(None),
    };
    let field = live(move || {
        let shown = typed.get();
        text_field(t::crawler())
            .attr("role", "combobox")
            .attr("aria-autocomplete", "list")
            .attr("aria-controls", "crawlers")
            .state("aria-expanded", shown.is_some())
            .optional("aria-activedescendant", shown.as_ref().map(|_| format!("crawler-{}", active.get())).as_deref())
            .attr("placeholder", t::picker_hint())
            .property("value", shown.unwrap_or_else(|| editor.agent.get()).into())
            .on("click", move |_: &Event| {
                if typed.get_untracked().is_none() {
                    open(String::new())
                }
            })
            .on("input", move |event| open(value_of(event)))
            .on("keydown", on_key)
            .on("blur", left)
            .empty()
    });
    div("picker", [field, list])
}
