//! Ways to add rules without writing patterns: the rule helper, templates, and the menu of other lines.

use super::app::app;
use super::client::{ANALYSIS, Answered};
use super::dialog;
use super::effect::preview;
use crate::ui::*;
use robotsmith_analysis::helper::{Intent, read_back};
use robotsmith_analysis::tasks::{LineEdit, Task};
use robotsmith_matcher::Field as Key;
use robotsmith_matcher::edit::Action;
use robotsmith_messages::{phrase, t};
use robotsmith_worker::analysis::Templates;

/// A select that follows a signal.
pub fn choice(name: &'static str, options: Vec<String>, chosen: Signal<usize>) -> View {
    live(move || select(name, options.clone(), chosen.get(), move |at| chosen.set(at)))
}

fn rule_helper(card: usize) -> View {
    let (kind, intent, typed) = (Signal::new(0), Signal::new(0), Signal::new(String::new()));
    let patterns = move || Intent::ALL[intent.get()].patterns(&typed.get());
    let intents =
        [t::intent_folder(), t::intent_page(), t::intent_file_type(), t::intent_parameter(), t::intent_word()];
    let field = live(move || {
        let placeholder = ["/cart/", "/thanks", "pdf", "sort", "preview"][intent.get()];
        Field { class: "fill", name: intents[intent.get()].into(), placeholder, value: typed.get(), locked: false }
            .on_input(move |text| typed.set(text))
    });
    let in_words = |pattern: String| {
        maybe(read_back(pattern.as_bytes()), |read| {
            let near_miss = maybe(read.near_miss.as_ref(), |path| all([text(t::but_not()), text(" "), code(path)]));
            sentence(
                "words",
                [
                    code(pattern.clone()),
                    text(phrase::read_back(&read)),
                    text(t::such_as()),
                    code(&read.matching),
                    near_miss,
                ],
            )
        })
    };
    let task = move || {
        let end = app().editor.current().outline.cards.get(card)?.lines.end;
        let line = |pattern: String| LineEdit::Insert(end, Key::rule(kind.get() == 1).line(&pattern).into_bytes());
        Some(Task::Edit(patterns().into_iter().map(line).collect()))
    };
    all([
        div(
            "toolbar",
            [
                choice(t::action(), vec![t::block().into(), t::allow().into()], kind),
                choice(t::what(), intents.map(Into::into).into(), intent),
                field,
            ],
        ),
        live(move || all(patterns().into_iter().map(in_words))),
        preview(task),
    ])
}

pub fn templates() {
    dialog::open(t::templates(), || {
        Answered::new().follow(ANALYSIS, || Some(Templates)).view(|templates| {
            let (chosen, mode) = (Signal::new(3), Signal::new(0));
            let names: Vec<String> = templates.iter().map(|[name, _]| name.clone()).collect();
            all([
                div(
                    "toolbar",
                    [
                        choice(t::template(), templates.iter().map(|[_, title]| title.clone()).collect(), chosen),
                        choice(t::action(), vec![t::template_merge().into(), t::template_replace().into()], mode),
                    ],
                ),
                preview(move || Some(Task::Template { name: names[chosen.get()].clone(), merge: mode.get() == 0 })),
            ])
        })
    });
}

pub fn card_tools(card: Option<usize>) -> View {
    let keys: &[Key] = if card.is_some() {
        &[Key::CrawlDelay, Key::ContentSignal, Key::ContentUsage, Key::License]
    } else {
        &[Key::Sitemap, Key::CleanParam, Key::License]
    };
    let options = [t::other_line()].into_iter().chain(keys.iter().map(|key| key.key())).map(str::to_owned).collect();
    let add = move |at: usize| {
        let Some(&field) = keys.get(at.wrapping_sub(1)) else { return };
        app().editor.act(&Action::AddLine { card, field, typed: String::new() }, Some(".value"));
    };
    // The menu is drawn again with the file, which puts it back to its first entry.
    let menu = live(move || {
        app().editor.file.track();
        select(t::add_other_line(), Vec::clone(&options), 0, add)
    });
    all([
        maybe(card, |card| {
            button("link", t::rule_helper(), move || {
                dialog::open(t::rule_helper().trim_end_matches('…'), move || rule_helper(card))
            })
        }),
        menu,
    ])
}
