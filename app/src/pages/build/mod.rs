//! The Build page: the shared editor, with what only the site adds to it.

mod check;
mod findings;
mod overview;
mod pins;
mod tools;

use crate::components::{Button, Select};
use crate::editor::{ConflictStepper, EditorHandle, PaneSwitch, Panes, Tester, UndoButtons};
use crate::parts::{Analysis, bytes_of};
use crate::services::{Answer, Bench, Dialog, Dialogs, Workers, browser};
pub use check::UrlCheck;
use findings::FindingList;
use leptos::prelude::*;
use leptos::task::spawn_local;
use pins::{PinBadge, PinList, UrlTools};
use robotsmith_analysis::tasks::Task;
use robotsmith_messages::{phrase, t};
use robotsmith_workbench::Workbench;
use robotsmith_workbench::editor::Command;
use robotsmith_workbench::rows::Order;
use robotsmith_worker::analysis::DescribeMove;
use tools::{ConflictTools, GroupTools};

/// Says for whom a move changed anything.
fn report_moves(editor: EditorHandle) {
    let analysis = expect_context::<Analysis>();
    let last_move = editor.select(|editor| editor.last_move().cloned());
    let report = Answer::follow(expect_context::<Workers>().analysis, move || {
        let last_move = last_move.get()?;
        let line = last_move.line.and_then(|id| editor.file.read().line_of(id));
        Some(DescribeMove { old: bytes_of(&last_move.before.document), new: analysis.subject(), line })
    });
    Effect::new(move || {
        if let Some(report) = report.fresh() {
            editor.run(Command::ReportMove((*report).clone()));
        }
    });
}

#[component]
fn OrderMenu() -> impl IntoView {
    const ORDERS: [Order; 3] = [Order::File, Order::Precedence, Order::AsCrawler];
    let editor = expect_context::<EditorHandle>();
    let order = editor.select(|editor| editor.arrangement().order());
    let label = move |order| match order {
        Order::File | Order::Outline => t::order_file().into(),
        Order::Precedence => t::order_precedence().into(),
        Order::AsCrawler => t::order_as(&phrase::crawler(&editor.agent.read())),
    };
    view! {
        <Select
            name=t::show_in()
            options=Signal::derive(move || ORDERS.map(label).to_vec())
            chosen=Signal::derive(move || ORDERS.iter().position(|known| *known == order.get()).unwrap_or_default())
            on_choose=move |position: usize| editor.run(Command::SetOrder(ORDERS[position]))
        />
    }
}

#[component]
pub fn BuildPage() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    report_moves(expect_context());
    let is_example = bench.select(|bench| bench.site().is_example());
    let shows_outline = bench.of_site(|site| site.editor.shows_outline());
    let copy = move || {
        if bench.act(Workbench::is_ready_to_hand_out) {
            let bytes = bench.peek(|bench| bench.site().editor.finished().own_bytes());
            spawn_local(async move {
                let outcome = browser::copy(String::from_utf8_lossy_owned(bytes)).await;
                bench.act(|bench| bench.say(outcome));
            });
        }
    };
    view! {
        <Show when=move || !is_example.get()>
            <overview::Overview />
        </Show>
        <div class="columns">
            <div>
                <div class="toolbar">
                    <PaneSwitch with_outline=true />
                    <span class="fill" />
                    <Button on_press=move || dialogs.open(Dialog::Templates)>{t::templates()}</Button>
                    <Button on_press=move || dialogs.propose(t::tidy(), Task::Tidy)>{t::tidy()}</Button>
                    <Button on_press=move || dialogs.propose(t::annotate(), Task::Annotate)>{t::annotate()}</Button>
                    <Button on_press=copy>{t::copy()}</Button>
                    <UndoButtons />
                </div>
                <div class="toolbar second">
                    <ConflictStepper />
                    <span class="fill" />
                    <Show when=move || !shows_outline.get()>
                        <OrderMenu />
                    </Show>
                </div>
                <Panes
                    group_tools=|group| view! { <GroupTools group /> }.into_any()
                    conflict_tools=|seen| view! { <ConflictTools seen /> }.into_any()
                />
            </div>
            <div class="side">
                <Tester
                    url_badges=|url| view! { <PinBadge url /> }.into_any()
                    url_tools=|url| view! { <UrlTools url /> }.into_any()
                />
                <PinList />
                <FindingList />
            </div>
        </div>
    }
}
