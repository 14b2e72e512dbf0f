//! What opens under a rule: its conflicts with an example each, and the rule in plain words.

use super::state::{Annotations, Editor};
use crate::ui::*;
use robotsmith_analysis::helper::read_back;

use robotsmith_analysis::{Conflict, Marks};
use robotsmith_messages::{phrase, t};

/// Conflicts spelt out; the badge counts the rest.
const EXPLAINED: usize = 4;

fn conflict(editor: Editor, annotations: &Annotations, marks: &Marks, id: u32, conflict: &Conflict) -> View {
    let other = if annotations.file.ids.of(conflict.winner) == id { conflict.loser } else { conflict.winner };
    let other_id = annotations.file.ids.of(other);
    let (example, agent) = (conflict.example.clone(), Some(marks.agent.clone()));
    let first = conflict.winner.min(conflict.loser);
    div(
        "conflict",
        [
            sentence(
                "",
                [
                    text(t::both_match(&first, &(conflict.winner + conflict.loser - first))),
                    span("url hit", &conflict.example),
                    text(phrase::conflict_outcome(conflict)),
                ],
            ),
            div(
                "toolbar",
                [
                    button("", t::test_url(), move || editor.test(&example, agent.as_deref())),
                    button("", t::go_to_line(&other), move || {
                        editor.opened.set(other_id);
                        editor.focus.set(Some((other_id, ".badge")));
                    }),
                    maybe(editor.extras, |extras| (extras.conflict_tools)(conflict, &marks.agent)),
                ],
            ),
        ],
    )
}

pub fn detail(editor: Editor, id: u32, line: usize) -> View {
    let (file, annotations) = (editor.file.get(), editor.annotations.read());
    let written = file.document.line(line);
    let rule = written.disabled_rule().unwrap_or(written);
    let try_it = |label: &str, path: String| {
        all([text(format!("{label} ")), Button::new("link url", &path).on(move || editor.test(&path, None))])
    };
    let words = match read_back(rule.value()) {
        Some(read) => sentence(
            "words",
            [
                text(phrase::read_back(&read)),
                try_it(t::such_as(), read.matching),
                maybe(read.near_miss, |path| try_it(t::but_not(), path)),
            ],
        ),
        None => para("words", if rule.value().is_empty() { t::words_empty() } else { t::words_nothing() }),
    };
    let conflicts = maybe(annotations.marks.get(id), |marks| {
        all([
            when(marks.agent != editor.agent.get(), || para("hint", t::only_for(&phrase::crawler(&marks.agent)))),
            maybe(marks.idle, |idle| para("", format!("{}. {}", phrase::idle(idle), t::idle_proof()))),
            all(marks.conflicts.iter().take(EXPLAINED).map(|one| conflict(editor, &annotations, marks, id, one))),
            when(marks.conflict_count > EXPLAINED, || {
                para("hint", t::more_overlaps(&(marks.conflict_count - EXPLAINED)))
            }),
        ])
    });
    div("detail", [conflicts, words])
}
