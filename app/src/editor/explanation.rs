//! Why a URL got its verdict: the group, every matching rule, and what the other engines say.

use super::state::Editor;
use crate::ui::{self, *};
use robotsmith_analysis::Opinion;
use robotsmith_matcher::{Field as Key, Rule, Url, Verdict, verdict_name};
use robotsmith_messages::{phrase, t};

const RULES_LISTED: usize = 12;

/// The four engines side by side; `compact` shows just their initials.
pub fn engines(opinions: &[Opinion], compact: bool) -> View {
    let chip = |opinion: &Opinion| {
        let (name, verdict) = (phrase::dialect(opinion.dialect), opinion.verdict);
        let shown = if compact { name.chars().take(1).collect() } else { name.to_owned() };
        let label = format!(
            "{} {shown}{}",
            if verdict.allowed { '✓' } else { '✕' },
            if verdict.doubt.is_some() { "?" } else { "" }
        );
        let class = format!(
            "engine {}{}",
            verdict_name(verdict.allowed),
            if opinion.cause.is_some() { " differs" } else { "" }
        );
        let unsure = verdict.doubt.map(|_| format!(" ({})", t::uncertain())).unwrap_or_default();
        let title =
            format!("{name}: {}{unsure}, {}", phrase::verdict(verdict.allowed), phrase::deciding_line(verdict.line));
        tag("span")
            .class(&class)
            .attr("role", "img")
            .attr("aria-label", &title)
            .attr("title", &title)
            .holding(text(label))
    };
    inline(if compact { "engines compact" } else { "engines" }, opinions.iter().map(chip))
}

pub fn explanation(editor: Editor, url: &Url, verdict: Verdict, opinions: &[Opinion]) -> View {
    let (file, panel) = (editor.file.get(), editor.panel.get());
    let (reading, rules) = (&panel.chosen, &panel.chosen.rules);
    let path = rules.spell(&url.path);
    let matching = if url.path.is_robots_txt() { Vec::new() } else { rules.matching(&path) };
    let outcome = match &matching[..] {
        _ if url.path.is_robots_txt() => t::why_robots_txt().into(),
        [] => t::why_no_rule().into(),
        [_] => t::why_one_rule().into(),
        [first, second, ..] if first.length() == second.length() && first.allow != second.allow => {
            t::why_tie(&matching.len())
        }
        _ => t::why_longest(&matching.len()),
    };
    let longest = matching.iter().map(Rule::length).max().unwrap_or(1);
    let rule = |(place, rule): (usize, &Rule)| {
        let (line, pattern) = (rule.line(), rules.pattern(rule));
        let written = file.document.line(line).value_text();
        let shown = if rule.implied {
            format!("{}{}", String::from_utf8_lossy(pattern.text), if pattern.anchored { "$" } else { "" })
        } else {
            written.into_owned()
        };
        let name = all([
            text(format!("{} ", Key::rule(rule.allow).key())),
            ui::pattern(&shown),
            when(rule.implied, || span("hint", t::implied())),
        ]);
        div(
            if place == 0 { "match first" } else { "match" },
            [
                Button::holding("plain url", name).on(move || editor.go_to(line, ".value")),
                inline("gauge", [bar(rule.allow, rule.length() * 100 / longest)]),
                span("length", if place == 0 { t::length_wins(&rule.length()) } else { rule.length().to_string() }),
                marked(&String::from_utf8_lossy(&path), &pattern.spans(&path).unwrap_or_default()),
            ],
        )
    };
    let causes = opinions.iter().filter_map(|opinion| {
        Some(para("hint", t::differs_because(&phrase::dialect(opinion.dialect), &phrase::cause(opinion.cause?))))
    });
    div(
        "explanation",
        [
            when(url.typed_path != url.path.as_str() && !url.typed_path.is_empty(), || {
                sentence("hint", [text(t::requested_as()), code(url.path.as_str())])
            }),
            para("hint", format!("{} {outcome}", phrase::basis(&file.document, &reading.crawler, &reading.selection))),
            all(matching.iter().take(RULES_LISTED).enumerate().map(rule)),
            when(matching.len() > RULES_LISTED, || para("hint", t::more(&(matching.len() - RULES_LISTED)))),
            maybe(verdict.doubt, |doubt| para("notice", phrase::doubt(doubt, &reading.crawler))),
            engines(opinions, false),
            all(causes),
            maybe(editor.extras, |extras| (extras.url_tools)(url.path.as_str(), verdict.allowed)),
        ],
    )
}
