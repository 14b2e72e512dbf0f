//! What opens under a rule: its conflicts with an example each, and the rule in plain words.

use super::EditorHandle;
use crate::components::{Button, Look};
use leptos::prelude::*;
use robotsmith_matcher::edit::LineId;
use robotsmith_messages::{phrase, t};
use robotsmith_workbench::editor::Command;
use robotsmith_workbench::rows::{ConflictView, Detail};

#[component]
pub(super) fn RuleDetail(id: LineId, conflict_tools: Option<Callback<(ConflictView,), AnyView>>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let detail = Memo::new(move |_| {
        let lists_all = editor.line_in_full.read().is_some();
        Detail::of(&editor.file.read(), &editor.annotations.read(), &editor.agent.read(), id, lists_all)
    });
    let draw = move |detail: Detail| {
        let count = detail.conflicts.len() + detail.unlisted;
        view! {
            {detail.notes.into_iter().map(|note| view! { <p>{note}</p> }).collect_view()}
            {detail.conflicts.into_iter().map(|seen| view! { <Conflict seen tools=conflict_tools /> }).collect_view()}
            {(detail.unlisted > 0)
                .then(|| {
                    view! {
                        <Button look=Look::Link on_press=move || editor.run(Command::ListAllConflicts)>
                            {t::show_all_conflicts(&count)}
                        </Button>
                    }
                })}
            <p class="words">
                {detail.words.sentence}
                {detail.words.matching.map(|path| view! { <Example label=t::such_as() path /> })}
                {detail.words.near_miss.map(|path| view! { <Example label=t::but_not() path /> })}
            </p>
        }
    };
    view! { <div class="detail">{move || detail.get().map(draw)}</div> }.into_any()
}

#[component]
fn Conflict(seen: ConflictView, tools: Option<Callback<(ConflictView,), AnyView>>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let ConflictView { conflict, agent, other, other_line, other_rule } = seen.clone();
    let test = Command::Test { path: conflict.example.clone(), agent: Some(agent) };
    view! {
        <div class="conflict">
            <p>
                <span class="url hit">{conflict.example.clone()}</span>
                " "
                {t::both_match(&other_rule)}
                " "
                {phrase::conflict_outcome(&conflict)}
            </p>
            <div class="toolbar">
                <Button on_press=move || editor.run(test.clone())>{t::test_url()}</Button>
                <Button on_press=move || editor.run(Command::Explain(other))>{t::go_to_line(&other_line)}</Button>
                {tools.map(|tools| tools.run((seen,)))}
            </div>
        </div>
    }
    .into_any()
}

/// A URL that one press puts in the tester.
#[component]
fn Example(label: &'static str, path: String) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let test = Command::Test { path: path.clone(), agent: None };
    view! {
        {format!(" {label} ")}
        <Button look=Look::Link class="url" on_press=move || editor.run(test.clone())>
            {path}
        </Button>
    }
}
