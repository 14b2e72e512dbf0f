//! The findings, grouped by code.

use super::app::app;
use super::client::ANALYSIS;
use super::effect::propose;
use crate::editor::{Badge, ById};
use crate::ui::*;
use robotsmith_analysis::findings::{Severity, dismissal};
use robotsmith_analysis::tasks::Task;
use robotsmith_messages::{FindingGroup, FindingItem, guide, phrase, t};
use robotsmith_worker::analysis::Lint;

/// Rows show these as conflicts already.
const SHOWN_AS_CONFLICTS: [&str; 3] = ["allow-too-wide", "allow-loses", "tie"];

fn badge_class(severity: Severity) -> &'static str {
    ["badge error", "badge warning", "badge"][severity as usize]
}

/// Keeps the findings, and their badges on the rows, in step with the file.
pub fn follow_file() {
    let app = app();
    app.findings.follow(ANALYSIS, move || Some(Lint(app.subject())));
    effect(move || {
        let Some(answer) = app.findings.get().filter(|_| !app.findings.is_stale()) else { return };
        let on_rows = answer
            .0
            .iter()
            .filter(|group| group.severity != Severity::Note && !SHOWN_AS_CONFLICTS.contains(&&*group.code));
        let badge = |group: &FindingGroup| Badge { class: badge_class(group.severity), text: group.title.clone() };
        let badges = on_rows.flat_map(|group| group.lines.iter().map(move |&line| (line, badge(group))));
        let findings = ById::new(&app.editor.current(), badges.collect());
        app.editor.annotations.update(|all| all.findings = findings);
    });
}

/// A button that does nothing while the findings are for an earlier file, whose lines have moved.
fn fresh(class: &'static str, label: impl Into<String>, action: impl Fn() + 'static) -> View {
    button(class, label, move || {
        if !app().findings.is_stale() {
            action()
        }
    })
}

fn dismiss(code: &str, line: Option<usize>, label: &'static str) -> View {
    let code = code.to_owned();
    fresh("link", label, move || propose(label.into(), dismissal(&app().editor.current().document, &code, line)))
}

fn item(group: &FindingGroup, item: &FindingItem) -> View {
    let (editor, line, agents) = (app().editor, item.line, Vec::from_iter(item.agent.clone()));
    let show = move || {
        editor.opened.set(editor.current().ids.of(line));
        editor.go_to(line, "input");
    };
    let example =
        maybe(item.example.clone(), |path| button("link url", path.clone(), move || app().test(&path, &agents)));
    div(
        "finding",
        [
            para("url quoted", editor.current().document.line(line).text().chars().take(120).collect::<String>()),
            sentence(
                "",
                [
                    fresh("link", t::line(&line), show),
                    text(&item.message),
                    maybe(item.only_for.as_ref(), |crawlers| span("hint", t::only_for(crawlers))),
                    example,
                ],
            ),
            div(
                "toolbar",
                [
                    maybe(item.fix.clone(), |(label, task)| {
                        fresh("", label.clone(), move || propose(label.clone(), task.clone()))
                    }),
                    dismiss(&group.code, Some(line), t::dismiss()),
                ],
            ),
        ],
    )
}

fn group(group: &FindingGroup, opened: Signal<String>) -> View {
    let (key, count) = (format!("{}{}", group.code, group.severity.name()), group.lines.len());
    let is_open = opened.get() == key;
    let summary = inline(
        "summary",
        [
            span(badge_class(group.severity), phrase::severity(group.severity)),
            span("fill", &group.title),
            span("hint", if count == 1 { t::line(&group.lines[0]) } else { t::on_lines(&count) }),
        ],
    );
    let guide_link = maybe(guide::section_for(&group.code), |id| super::guide_page::link_to(id, t::read_in_guide()));
    let details = when(is_open, || {
        div(
            "explanation",
            [
                sentence("hint", [text(&group.about), guide_link]),
                all(group.items.iter().map(|one| item(group, one))),
                when(count > group.items.len(), || para("hint", t::more(&(count - group.items.len())))),
                div("toolbar", [code(&group.code), when(count > 1, || dismiss(&group.code, None, t::dismiss_all()))]),
            ],
        )
    });
    let toggle = Button::holding("plain", summary)
        .expanded(is_open)
        .on(move || opened.set(if is_open { String::new() } else { key.clone() }));
    div(if is_open { "entry open" } else { "entry" }, [toggle, details])
}

pub fn panel() -> View {
    let opened = Signal::new(String::new());
    app().findings.view(move |(groups, dismissed)| {
        let count = |severity| {
            groups.iter().filter(|group| group.severity == severity).map(|group| group.lines.len()).sum::<usize>()
        };
        let counts = t::finding_counts(&count(Severity::Error), &count(Severity::Warning), &count(Severity::Note));
        let has_fixes = groups.iter().flat_map(|group| &group.items).any(|item| item.fix.is_some());
        all([
            div(
                "toolbar",
                [
                    heading(t::findings()),
                    span(
                        "hint fill",
                        if *dismissed > 0 { format!("{counts}, {}", t::dismissed_count(dismissed)) } else { counts },
                    ),
                    when(has_fixes, || button("", t::fix_all(), || propose(t::fix_all().into(), Task::FixAll))),
                ],
            ),
            if groups.is_empty() {
                para("notice good", t::no_findings())
            } else {
                div("card findings", groups.iter().map(|one| group(one, opened)))
            },
        ])
    })
}
