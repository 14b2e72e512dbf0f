//! The Build page.

use super::app::app;
use super::client::ANALYSIS;
use super::effect::propose;
use super::{browser, findings, helper, pins};
use crate::editor::{self, File, Order};
use crate::ui::*;
use robotsmith_analysis::Conflict;
use robotsmith_analysis::tasks::Task;
use robotsmith_messages::{phrase, t};
use robotsmith_worker::analysis::Compare;
use std::sync::Arc;

/// Says for whom a move, or the deletion of a line that is no rule, changed anything.
pub fn report_effect(before: Arc<File>, moved: Option<usize>) {
    let (app, after) = (app(), app().editor.current());
    ANALYSIS.ask(Compare(before.document.bytes().to_vec().into(), app.subject()), None, move |effect| {
        let text = match (effect.changes.first(), &effect.first_match) {
            _ if !Arc::ptr_eq(&after, &app.editor.current()) => return,
            (Some(first), _) => {
                let crawlers: Vec<String> = effect.changes.iter().flat_map(|change| change.crawlers.clone()).collect();
                let (allowed, example, _) = &first.areas[0];
                t::move_changes(&phrase::crawlers(&crawlers), &phrase::direction(*allowed), example)
            }
            _ if !effect.undecided.is_empty() => t::undecided_for(&phrase::crawlers(&effect.undecided)),
            _ if moved.is_none() => return,
            (None, Some((example, allowed))) => t::move_first_match(&phrase::direction(*allowed), example),
            (None, None) => t::move_harmless().into(),
        };
        app.editor.status.set(text);
        app.sortable.set(moved.filter(|_| effect.first_match.is_some()));
    });
}

/// The button that gives a conflict's URLs to the other rule.
pub fn conflict_tools(conflict: &Conflict, agent: &str) -> View {
    let (task, label) =
        (Task::reversing(conflict, agent), if conflict.allow_wins { t::block_these() } else { t::allow_these() });
    Button::new("", label).disabled(app().editor.stale.get()).on(move || propose(label.into(), task.clone()))
}

pub fn toast(message: String) -> View {
    let app = app();
    on_cleanup(move || {
        app.sortable.set_quietly(app.sortable.get_untracked().filter(|_| !app.editor.status.get_untracked().is_empty()))
    });
    let shown = message.clone();
    let fade = move || {
        if app.sortable.get_untracked().is_none() && app.editor.status.get_untracked() == shown {
            app.editor.status.set(String::new());
        }
    };
    // Long enough to read it, whatever its length.
    set_timeout(fade, std::time::Duration::from_millis(5_000 + 50 * message.len() as u64));
    let sort = maybe(app.sortable.get(), |line| {
        button("", t::sort_group(), move || propose(t::sort_group().into(), Task::Sort(line)))
    });
    div(
        "toast",
        [
            span("fill", message),
            sort,
            Button::new("tool", "×").named(t::close()).on(move || app.editor.status.set(String::new())),
        ],
    )
}

pub fn page() -> View {
    let editor = app().editor;
    let orders = [Order::File, Order::Precedence, Order::AsCrawler];
    let order = live(move || {
        let names = vec![
            t::order_file().into(),
            t::order_precedence().into(),
            t::order_as(&phrase::crawler(&editor.agent.get())),
        ];
        select(t::show_in(), names, editor.order.get() as usize, move |at| editor.order.set(orders[at]))
    });
    let task = |label: &'static str, task: Task| button("", label, move || propose(label.into(), task.clone()));
    let copy = move || {
        browser::copy(&String::from_utf8_lossy(&editor.current().document.own_bytes()), move |outcome| {
            editor.status.set(outcome.into())
        })
    };
    let toolbar = div(
        "toolbar",
        [
            editor::pane_switch(editor),
            span("fill", ""),
            order,
            button("", t::templates(), helper::templates),
            task(t::tidy(), Task::Tidy),
            task(t::annotate(), Task::Annotate),
            button("", t::copy(), copy),
            editor::undo_buttons(editor),
        ],
    );
    div(
        "columns",
        [
            div("", [toolbar, editor::panes(editor)]),
            div("side", [editor::tester(editor), pins::list(), findings::panel()]),
        ],
    )
}
