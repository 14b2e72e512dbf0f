//! Why a URL got its verdict: the group, every matching rule, and what the other engines say.

use super::EditorHandle;
use super::chips::{Bar, Pattern};
use crate::components::{Button, Folded, Look};
use leptos::prelude::*;
use robotsmith_analysis::Opinion;
use robotsmith_matcher::{Dialect, Field};
use robotsmith_messages::{phrase, t};
use robotsmith_workbench::editor::Command;
use robotsmith_workbench::tester::{Explanation, Match, TestedUrl};
use std::ops::Range;

/// The verdicts of today's engines side by side, or that of the older parsers, each with why it differs.
#[component]
fn Engines(url: Memo<TestedUrl>, #[prop(optional)] older: bool) -> impl IntoView {
    let opinions = Memo::new(move |_| {
        url.read()
            .opinions
            .iter()
            .filter(|opinion| (opinion.dialect == Dialect::FirstMatch) == older)
            .cloned()
            .collect::<Vec<_>>()
    });
    let chip = move |opinion: &Opinion| {
        let (name, verdict) = (phrase::dialect(opinion.dialect), opinion.verdict);
        let sign = if verdict.allowed { '✓' } else { '✕' };
        let (mark, doubt) =
            if verdict.doubt.is_some() { ("?", format!(" ({})", t::uncertain())) } else { Default::default() };
        let title =
            format!("{name}: {}{doubt}, {}", phrase::verdict(verdict.allowed), phrase::deciding_line(verdict.line));
        view! {
            <span
                class="engine"
                class:allow=verdict.allowed
                class:disallow=!verdict.allowed
                class:differs=opinion.cause.is_some()
                role="img"
                aria-label=title.clone()
                title=title.clone()
            >
                {format!("{sign} {name}{mark}")}
            </span>
        }
    };
    let cause = |opinion: &Opinion| {
        let because = t::differs_because(&phrase::dialect(opinion.dialect), &phrase::cause(opinion.cause?));
        Some(view! { <p class="hint">{because}</p> })
    };
    view! {
        <span class="engines">{move || opinions.read().iter().map(chip).collect_view()}</span>
        {move || opinions.read().iter().filter_map(cause).collect_view()}
    }
}

#[component]
pub(super) fn Why(url: Memo<TestedUrl>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let explanation = Memo::new(move |_| {
        Explanation::of(&url.read().typed, &editor.file.read().document, &editor.readings.read().chosen)
    });
    let draw = move || {
        let Explanation { requested_as, path, reason, matches, unlisted, doubt } = explanation.get();
        let matching = |(place, rule)| view! { <MatchingRule rule path=path.clone() wins=place == 0 /> };
        view! {
            {requested_as.map(|path| view! { <p class="hint">{t::requested_as()} " " <code>{path}</code></p> })}
            <p class="hint">{reason}</p>
            {matches.into_iter().enumerate().map(matching).collect_view()}
            {(unlisted > 0).then(|| view! { <p class="hint">{t::more(&unlisted)}</p> })}
            {doubt.map(|doubt| view! { <p class="notice">{doubt}</p> })}
        }
    };
    view! {
        {draw}
        <Engines url />
        <Folded summary=t::older_parsers().to_owned()>
            <Engines url older=true />
        </Folded>
    }
    .into_any()
}

#[component]
fn MatchingRule(rule: Match, path: String, wins: bool) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let go_to_rule = move || {
        if let Some(id) = editor.file.get_untracked().id_of(rule.line) {
            editor.run(Command::GoTo(id));
        }
    };
    view! {
        <div class="match" class:first=wins>
            <Button look=Look::Plain class="url" on_press=go_to_rule>
                {format!("{} ", Field::rule(rule.is_allow).key())}
                <Pattern text=rule.pattern />
                {rule.is_implied.then(|| view! { <span class="hint">{t::implied()}</span> })}
            </Button>
            <span class="gauge">
                <Bar allowed=rule.is_allow percent=rule.percent />
            </span>
            <span class="length">{if wins { t::length_wins(&rule.length) } else { rule.length.to_string() }}</span>
            <MarkedPath path spans=rule.spans />
        </div>
    }
    .into_any()
}

/// An ASCII path with some ranges highlighted.
#[component]
fn MarkedPath(path: String, spans: Vec<Range<usize>>) -> impl IntoView {
    let piece = |range: Range<usize>, is_hit: bool| view! { <span class:hit=is_hit>{path[range].to_owned()}</span> };
    let mut pieces = Vec::new();
    let mut end = 0;
    for span in spans.into_iter().filter(|span| !span.is_empty()) {
        pieces.push(piece(end..span.start, false));
        end = span.end;
        pieces.push(piece(span, true));
    }
    pieces.push(piece(end..path.len(), false));
    view! { <span class="url">{pieces}</span> }
}
