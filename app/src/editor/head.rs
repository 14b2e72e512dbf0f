//! A card's first and last row: its crawlers, and the buttons that add to it.

use super::layout::Item;
use super::state::{Editor, Order};
use crate::ui::*;
use robotsmith_matcher::edit::Action;
use robotsmith_messages::{phrase, t};

/// More crawlers than this in one group are left to the text editor.
const MOST_CHIPS: usize = 150;

/// Text that grows with what is typed: a hidden copy gives the field its width.
pub fn growing(class: &'static str, shown: View, field: View) -> View {
    inline(class, [tag("span").class("copy").attr("aria-hidden", "true").holding(shown), field])
}

/// What is in the focused field, which may not be in the file yet or may stand there in another form.
#[derive(Clone, Copy)]
pub struct Typing(Signal<Option<(u32, String, String)>>);

impl Typing {
    pub fn new() -> Self {
        Self(Signal::new(None))
    }

    /// The typed text, for as long as the file still holds what that text became.
    pub fn shown(self, field: u32, in_file: &str) -> String {
        self.0
            .get()
            .filter(|(typed_in, _, became)| *typed_in == field && became == in_file)
            .map_or_else(|| in_file.to_owned(), |(_, typed, _)| typed)
    }

    pub fn set(self, field: u32, typed: String, became: String) {
        self.0.set(Some((field, typed, became)));
    }

    /// Whether anything had been typed.
    pub fn end(self) -> bool {
        let was_typing = self.0.read_if_alive().is_some_and(|typed| typed.is_some());
        was_typing.then(|| self.0.set(None));
        was_typing
    }
}

fn chip(editor: Editor, typing: Typing, id: u32, name: &str, [is_last, is_only]: [bool; 2], locked: bool) -> View {
    let value = typing.shown(id, name);
    let field = Field {
        class: "agent",
        name: t::crawler_name().into(),
        placeholder: t::crawler_name(),
        value: value.clone(),
        locked,
    };
    let remove =
        move || editor.current().ids.line(id).into_iter().for_each(|line| editor.act(&Action::Delete(line), None));
    let field = field.on(move |how, typed| {
        let Some(line) = editor.current().ids.line(id).filter(|_| !locked) else { return };
        if how == Typed::Input {
            typing.set(id, typed.clone(), robotsmith_matcher::edit::input::value(&typed));
            editor.type_in(line, &Action::SetValue { line, typed });
        } else if typed.contains('(') && typing.end() {
            editor.type_in(
                line,
                &Action::SetValue { line, typed: robotsmith_matcher::Crawler::from_input(&typed).token.into_owned() },
            );
        }
    });
    let shown = text(if value.is_empty() { t::crawler_name() } else { &value });
    let class = if is_last { "chip newest" } else { "chip" };
    inline(
        class,
        [
            growing("grow", shown, field),
            when(!locked && !is_only, || Button::new("remove", "×").named(t::remove_crawler(&name)).on(remove)),
        ],
    )
}

pub fn head(editor: Editor, item: impl Fn() -> Option<Item> + Send + 'static) -> View {
    let typing = Typing::new();
    live(move || {
        let (file, panel) = (editor.file.get(), editor.panel.get());
        let Some((position, card, id)) =
            item().and_then(|item| Some((item.card?, file.outline.cards.get(item.card?)?, item.id)))
        else {
            return nothing();
        };
        let is_managed = !file.outline.is_editable(card.agents[0]);
        let locked = is_managed || editor.read_only.get();
        let name = |line: usize| file.document.line(line).value_text();
        let chips = card.agents.iter().take(MOST_CHIPS).map(|&line| {
            chip(
                editor,
                typing,
                file.ids.of(line),
                &name(line),
                [line + 1 == card.body().start, card.agents.len() == 1],
                locked,
            )
        });
        let is_star = card.agents.iter().any(|&line| name(line) == "*");
        let add =
            Action::AddLine { card: Some(position), field: robotsmith_matcher::Field::UserAgent, typed: String::new() };
        let is_read = card.agents.iter().any(|&line| {
            panel.chosen.selection.contains(line) && panel.chosen.selection.contains(card.body().start - 1)
        });
        let finding =
            card.agents.iter().find_map(|&line| editor.annotations.read().findings.get(file.ids.of(line)).cloned());
        let content = [
            Button::new("grip", "")
                .named(t::move_group())
                .disabled(locked || editor.order.get() != Order::File)
                .on(|| ()),
            inline(
                "chips",
                [
                    all(chips),
                    when(card.agents.len() > MOST_CHIPS, || span("hint", t::more(&(card.agents.len() - MOST_CHIPS)))),
                    when(is_star, || span("hint wide", t::star_hint())),
                    when(!locked, || {
                        button("link", t::add_crawler(), move || editor.act(&add, Some(".newest .agent")))
                    }),
                ],
            ),
            inline(
                "badges",
                [
                    maybe(finding, |badge| span(badge.class, badge.text)),
                    when(is_managed, || span("badge", t::managed_badge())),
                    match (is_read, is_star) {
                        (true, _) => span("badge info", t::reads_this(&phrase::crawler(&panel.chosen.crawler.token))),
                        (false, false) => span("badge wide", t::no_inheritance()),
                        (false, true) => nothing(),
                    },
                ],
            ),
            inline(
                "tools",
                [when(!locked, || {
                    Button::new("tool", "×")
                        .named(t::delete_group())
                        .on(move || editor.act(&Action::DeleteGroup(position), None))
                })],
            ),
        ];
        tag("div")
            .class("row head")
            .number("data-id", Some(id as usize))
            .number("data-card", Some(position))
            .number("data-body", Some(card.body().start))
            .holding(div("line", content))
    })
}

pub fn foot(editor: Editor, item: impl Fn() -> Option<Item> + Send + 'static) -> View {
    live(move || {
        let Some((card, line)) = item().and_then(|item| Some((item.card?, item.line))) else { return nothing() };
        let add = move || editor.act(&Action::AddRule { card, allow: false, typed: String::new() }, Some(".value"));
        let is_editable = !editor.read_only.get() && editor.current().outline.is_editable(line);
        let content = when(is_editable, || {
            all([button("link", t::add_rule(), add), maybe(editor.extras, |extras| (extras.card_tools)(Some(card)))])
        });
        tag("div").class("row foot").number("data-card", Some(card)).holding(div("line", [content]))
    })
}
