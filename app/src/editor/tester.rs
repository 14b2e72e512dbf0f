//! URLs and their verdicts, on every key.

use super::explanation::{engines, explanation};
use super::picker::picker;
use super::state::Editor;
use crate::ui::*;
use robotsmith_matcher::{Dialect, Site, Url, verdict_name};
use robotsmith_messages::{phrase, t};
use web_sys::HtmlTextAreaElement;

/// Results drawn at a time.
const PAGE: usize = 25;

/// In a longer file the other engines are asked in a pause.
const MOST_LINES_ON_EVERY_KEY: usize = 3_000;

fn result(editor: Editor, position: usize, typed: &str) -> View {
    let (file, panel, tested) = (editor.file.get(), editor.panel.get(), editor.tested.get());
    let (url, is_open) = (Url::prepare(typed), editor.selected.get() == Some(position));
    let verdict = tested.site.holds(&url).then(|| panel.chosen.judge(&url.path));
    let waits = file.document.line_count() > MOST_LINES_ON_EVERY_KEY && editor.in_burst.get();
    let opinions = verdict.filter(|_| !waits).map(|_| panel.opinions(&file.document, &url.path)).unwrap_or_default();
    let engines_differ =
        opinions.iter().any(|opinion| opinion.cause.is_some() && opinion.dialect != Dialect::FirstMatch);
    let is_pinned = verdict.is_some() && editor.extras.is_some_and(|extras| (extras.is_pinned)(url.path.as_str()));
    let summary = inline(
        "summary",
        [
            verdict.map_or_else(
                || span("verdict other", t::other_site()),
                |verdict| verdict_chip(verdict.allowed, phrase::verdict(verdict.allowed)),
            ),
            span("url", typed),
            when(verdict.is_some_and(|verdict| verdict.doubt.is_some()), || span("badge warning", t::uncertain())),
            when(engines_differ, || span("badge warning", t::engines_differ())),
            when(is_pinned, || span("badge info", t::pinned())),
            when(!is_open, || engines(&opinions, true)),
            maybe(verdict.and_then(|verdict| verdict.line), |line| span("hint", t::line(&line))),
        ],
    );
    let details = when(is_open, || match verdict {
        Some(verdict) => explanation(editor, &url, verdict, &opinions),
        None => div(
            "explanation",
            [para("", t::other_site_why(&tested.site.origin().map_or("?", |origin| origin.as_str())))],
        ),
    });
    let name = verdict.map_or("other-site", |verdict| verdict_name(verdict.allowed));
    tag("div")
        .class(if is_open { "result open" } else { "result" })
        .attr("data-url", typed)
        .attr("data-verdict", name)
        .with([
            Button::holding("plain", summary)
                .expanded(is_open)
                .on(move || editor.selected.set((!is_open).then_some(position))),
            details,
        ])
}

fn results(editor: Editor) -> View {
    let page = Signal::new(0);
    effect(move || editor.selected.get().into_iter().for_each(|position| page.set(position / PAGE)));
    live(move || {
        let tested = editor.tested.get();
        let last_page = tested.urls.len().saturating_sub(1) / PAGE;
        let current = page.get().min(last_page);
        let shown = tested.urls.iter().enumerate().skip(current * PAGE).take(PAGE);
        let pager = || {
            div(
                "toolbar pager",
                [
                    Button::new("", "‹").named(t::previous()).disabled(current == 0).on(move || page.set(current - 1)),
                    span(
                        "hint",
                        t::page_of(
                            &(current * PAGE + 1),
                            &tested.urls.len().min((current + 1) * PAGE),
                            &tested.urls.len(),
                        ),
                    ),
                    Button::new("", "›")
                        .named(t::next())
                        .disabled(current == last_page)
                        .on(move || page.set(current + 1)),
                ],
            )
        };
        all([all(shown.map(|(position, typed)| result(editor, position, typed))), when(last_page > 0, pager)])
    })
}

pub fn staging_switch(editor: Editor) -> View {
    let on = editor.any_site.get();
    let checkbox = tag("input")
        .attr("type", "checkbox")
        .property("checked", on.into())
        .on("change", move |_: &web_sys::Event| editor.any_site.set(!on));
    tag("label").class("check").with([checkbox.empty(), text(t::any_site())])
}

pub fn tester(editor: Editor) -> View {
    // The line that the caret is on is the URL to explain.
    let typed = move |event: &web_sys::Event| {
        let area = event_target::<HtmlTextAreaElement>(event);
        let (value, caret) = (area.value(), area.selection_start().ok().flatten().unwrap_or(0) as usize);
        let before: String = char::decode_utf16(value.encode_utf16().take(caret)).flatten().collect();
        editor.selected.set(before.lines().filter(|line| !line.trim().is_empty()).count().checked_sub(1).or(Some(0)));
        editor.urls.set(value);
    };
    let input = live(move || {
        let urls = editor.urls.get();
        uncorrected("textarea", t::urls_to_test())
            .attr("placeholder", t::urls_hint())
            .attr("wrap", "off")
            .number("rows", Some(urls.split('\n').count().clamp(2, 5)))
            .property("value", urls.into())
            .on("input", typed)
            .empty()
    });
    let site = live(move || {
        let tested = editor.tested.get();
        let has_others = tested.urls.iter().any(|url| !tested.site.holds(&Url::prepare(url)));
        all([
            maybe(if let Site::Guessed(origin) = &tested.site { Some(origin) } else { None }, |origin| {
                para("hint", t::site_guessed(origin))
            }),
            when(has_others || tested.site == Site::Any, || staging_switch(editor)),
        ])
    });
    let caveat = live(move || maybe(phrase::caveat(&editor.panel.get().chosen.crawler), |caveat| para("hint", caveat)));
    div(
        "tester",
        [
            div("toolbar", [span("title", t::test_as()), picker(editor)]),
            caveat,
            div("card", [div("urls", [input, site]), results(editor)]),
        ],
    )
}
