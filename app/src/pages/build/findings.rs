//! What to do: the findings of the file, the loaded URLs and the pins.

use crate::components::{Button, Look};
use crate::editor::{BadgeView, EditorHandle};
use crate::parts::{Analysis, Answered, TestLink, UrlResults, use_broken_pins};
use crate::services::Dialogs;
use leptos::prelude::*;
use robotsmith_analysis::findings::{Severity, dismissal};
use robotsmith_analysis::tasks::Task;
use robotsmith_messages::{FindingGroup, FindingItem, guide, phrase, t, what_to_do};
use robotsmith_workbench::editor::Command;
use robotsmith_workbench::rows::Badge;
use robotsmith_worker::analysis::Findings;
use std::sync::Arc;

/// Entries that show their first case unasked.
const SPELT_OUT: usize = 3;

#[component]
pub fn FindingList() -> impl IntoView {
    let dialogs = expect_context::<Dialogs>();
    let editor = expect_context::<EditorHandle>();
    let results = expect_context::<UrlResults>();
    let broken_pins = use_broken_pins();
    let harms = Memo::new(move |_| results.latest().map_or_default(|evaluation| evaluation.totals.harms.clone()));
    let opened = RwSignal::new(None);
    let shows_housekeeping = RwSignal::new(false);
    let list = move |findings: Arc<Findings>| {
        let Findings { groups, dismissed } = &*findings;
        let count = |severity| -> usize {
            groups.iter().filter(|group| group.severity == severity).map(|group| group.count).sum()
        };
        let mut counts = t::finding_counts(&count(Severity::Error), &count(Severity::Warning), &count(Severity::Note));
        if *dismissed > 0 {
            counts += &format!(", {}", t::dismissed_count(dismissed));
        }
        let has_fixes = groups
            .iter()
            .filter(|group| group.is_of_file)
            .flat_map(|group| &group.items)
            .any(|item| item.fix.is_some());
        let entries = if groups.is_empty() {
            view! { <p class="notice good">{t::no_findings()}</p> }.into_any()
        } else {
            let entry = move |group: FindingGroup| view! { <Entry group opened /> };
            let (notes, actions): (Vec<_>, Vec<_>) = groups.iter().cloned().partition(|group| group.is_housekeeping);
            let count: usize = notes.iter().map(|group| group.count).sum();
            view! {
                <div class="card findings">
                    {actions
                        .into_iter()
                        .enumerate()
                        .map(|(place, group)| view! { <Entry group opened is_spelt_out=place < SPELT_OUT /> })
                        .collect_view()} <div class="entry" hidden=count == 0>
                        <Button
                            look=Look::Plain
                            expanded=shows_housekeeping
                            on_press=move || shows_housekeeping.update(|shows| *shows = !*shows)
                        >
                            <span class="summary hint">
                                {move || if shows_housekeeping.get() { "▾ " } else { "▸ " }}
                                {t::housekeeping(&count)}
                            </span>
                        </Button>
                    </div> {move || shows_housekeeping.get().then(|| notes.iter().cloned().map(entry).collect_view())}
                </div>
            }
            .into_any()
        };
        let fix_all = move || dialogs.propose(t::fix_all(), Task::FixAll);
        let has_repairs = groups.iter().any(|group| group.has_repairs);
        let repair_all = move || dialogs.propose(t::repair_all(), Task::Repair { site: editor.tester.get().site });
        view! {
            <div class="toolbar">
                <h2>{t::what_to_do()}</h2>
                <span class="hint fill">{counts}</span>
                {has_fixes.then(|| view! { <Button on_press=fix_all>{t::fix_all()}</Button> })}
                {has_repairs.then(|| view! { <Button on_press=repair_all>{t::repair_all()}</Button> })}
            </div>
            {entries}
        }
    };
    let findings = expect_context::<Analysis>().review.map(move |review| {
        let (file, own) = (editor.file.get_untracked(), &review.findings);
        Findings { groups: what_to_do(&file.document, &own.groups, &harms.read(), &broken_pins.read()), ..*own }
    });
    view! { <Answered answer=findings children=list /> }
}

/// A button that waits while the findings are for an earlier file, whose lines have moved.
#[component]
fn FindingButton(
    #[prop(optional)] look: Look,
    #[prop(into)] label: String,
    #[prop(into)] on_press: Callback<()>,
) -> impl IntoView {
    let review = expect_context::<Analysis>().review;
    let results = expect_context::<UrlResults>();
    let is_stale = move || review.is_stale() || results.is_stale();
    view! {
        <Button look disabled=Signal::derive(is_stale) on_press>
            {label}
        </Button>
    }
}

/// Dismisses a code on one line, or in the whole file.
#[component]
fn Dismiss(code: String, line: Option<usize>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let dialogs = expect_context::<Dialogs>();
    let label = if line.is_some() { t::dismiss() } else { t::dismiss_all() };
    let dismiss = move || dialogs.propose(label, dismissal(&editor.file.get().document, &code, line));
    view! { <FindingButton look=Look::Link label on_press=dismiss /> }
}

#[component]
fn Entry(group: FindingGroup, opened: RwSignal<Option<String>>, #[prop(optional)] is_spelt_out: bool) -> impl IntoView {
    let key = StoredValue::new(format!("{} {}", group.code, group.severity.name()));
    let is_open = Memo::new(move |_| opened.read().as_ref() == Some(&key.read_value()));
    let toggle = move || opened.set((!is_open.get()).then(|| key.get_value()));
    let badge = Badge::new(group.severity.into(), phrase::severity(group.severity));
    let (title, cases) = (group.title.clone(), group.count);
    let count = group.lines.len();
    let (first, own_code) =
        (group.items.first().filter(|_| is_spelt_out).cloned(), group.is_of_file.then(|| group.code.clone()));
    let first_case = move || {
        first.clone().map(|item| {
            view! {
                <div class="explanation">
                    <Item code=own_code.clone() item />
                </div>
            }
        })
    };
    let place = match group.lines[..] {
        [] => String::new(),
        [line] => t::line(&line),
        _ => t::on_lines(&count),
    };
    let details = move || {
        let FindingGroup { code, about, items, is_of_file, .. } = group.clone();
        let unlisted = cases - items.len();
        let lesson =
            guide::section_for(&code).map(|id| view! { <a href=format!("#page=guide/{id}")>{t::read_in_guide()}</a> });
        view! {
            <div class="explanation">
                <p class="hint">{about} " " {lesson}</p>
                {items
                    .into_iter()
                    .map(|item| view! { <Item code=is_of_file.then(|| code.clone()) item /> })
                    .collect_view()}
                {(unlisted > 0).then(|| view! { <p class="hint">{t::more(&unlisted)}</p> })}
                <div class="toolbar">
                    <code>{code.clone()}</code>
                    {(is_of_file && count > 1).then(|| view! { <Dismiss code=code.clone() line=None /> })}
                </div>
            </div>
        }
    };
    view! {
        <div class="entry" class:open=is_open>
            <Button look=Look::Plain expanded=is_open on_press=toggle>
                <span class="summary">
                    <BadgeView badge />
                    <span class="fill">{title}</span>
                    <span class="hint">{place}</span>
                </span>
            </Button>
            {move || if is_open.get() { untrack(&details).into_any() } else { untrack(&first_case).into_any() }}
        </div>
    }
    .into_any()
}

#[component]
fn Item(
    /// The code to dismiss, where a comment can.
    code: Option<String>,
    item: FindingItem,
) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let dialogs = expect_context::<Dialogs>();
    let sentence = item.sentence();
    let FindingItem { line, quotes, copies, agent, example, fix, .. } = item;
    let go_button = move |line: usize| {
        let show_line = move || {
            if let Some(id) = editor.file.get().id_of(line) {
                editor.run(Command::GoTo(id));
            }
        };
        view! { <FindingButton look=Look::Link label=t::go_to_line(&line) on_press=show_line /> }
    };
    let fix_button = move |(label, task): (String, Task)| {
        view! { <FindingButton label=label.clone() on_press=move || dialogs.propose(&label, task.clone()) /> }
    };
    view! {
        <div class="finding">
            <p>{sentence} " " {example.map(|path| view! { <TestLink path agents=agent.into_iter().collect() /> })}</p>
            {quotes.into_iter().map(|quote| view! { <p class="url quoted">{quote}</p> }).collect_view()}
            <div class="toolbar">
                {fix.map(fix_button)} {line.map(go_button)}
                {code.filter(|_| copies == 0).map(|code| view! { <Dismiss code line /> })}
            </div>
        </div>
    }
    .into_any()
}
