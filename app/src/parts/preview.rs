//! What a task would do, with the button that applies it.

use super::flips::UrlImpact;
use super::{
    Analysis, Answered, ChangeCost, CostNotice, FilePair, Headline, TextChanges, UrlResults, VerdictChanges, bytes_of,
};
use crate::components::{Button, Folded, Look};
use crate::services::{Answer, Bench, Dialogs, Workers};
use leptos::prelude::*;
use robotsmith_analysis::tasks::Task;
use robotsmith_matcher::Document;
use robotsmith_messages::t;
use robotsmith_worker::analysis::{Preview, Propose, Subject};
use std::sync::Arc;

const AREAS_LISTED: usize = 12;

/// With more notes than this, all but the first are folded away so that the outcome stays in view.
const NOTES_SHOWN: usize = 5;

#[component]
pub fn TaskPreview(#[prop(into)] task: Signal<Task>) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let analysis = expect_context::<Analysis>();
    let results = expect_context::<UrlResults>();
    let base = Memo::new(move |_| bench.with(|bench| bench.base_for(&task.read())));
    let starts_a_site = Memo::new(move |_| bench.with(|bench| bench.starts_a_site(&task.read())));
    let preview = Answer::follow(expect_context::<Workers>().analysis, move || {
        Some(Propose { subject: Subject { robots: bytes_of(&base.read()), ..analysis.subject() }, task: task.get() })
    });
    let changes_file = move |preview: &Preview| preview.robots[..] != *base.read().bytes();
    let files = Memo::new(move |_| {
        let preview = preview.latest().filter(|preview| changes_file(preview) && !starts_a_site.get())?;
        let is_harmless =
            preview.changes.verdicts.is_empty() && preview.changes.undecided.is_empty() && !results.has_files.get();
        (!is_harmless).then(|| FilePair { old: base.get(), new: Document::parse(&preview.robots[..]).into() })
    });
    let change = ChangeCost::follow(files.into());
    let is_due = Memo::new(move |_| preview.is_stale() || change.is_due());
    let apply = move || {
        if let Some(preview) = preview.fresh() {
            let (task, base) = (task.get_untracked(), base.get_untracked());
            dialogs.close();
            bench.act(|bench| bench.apply(&task, &base, Document::parse(&preview.robots[..])));
        }
    };
    let outcome = move |preview: Arc<Preview>| {
        let notes = view! { <Notes notes=preview.notes.clone() /> };
        if !changes_file(&preview) {
            return (notes, view! { <p class="notice">{t::nothing_to_change()}</p> }).into_any();
        }
        let has_urls = results.has_files.get() && !starts_a_site.get();
        view! {
            <Headline changes=Arc::new(preview.changes.clone()) />
            {notes}
            {has_urls.then(|| view! { <UrlImpact proposed=preview.robots.clone() /> })}
            <VerdictChanges changes=preview.changes.clone() listed=AREAS_LISTED />
            <TextChanges changes=preview.changes.clone() />
        }
        .into_any()
    };
    view! {
        <Show when=move || starts_a_site.get()>
            <p class="notice">{t::template_starts_site()}</p>
        </Show>
        <CostNotice change />
        <Answered answer=preview children=outcome />
        <div class="toolbar end bottom">
            <Button on_press=move || dialogs.close()>{t::cancel()}</Button>
            <Show when=move || preview.latest().is_some_and(|preview| changes_file(&preview))>
                <Button look=Look::Primary disabled=is_due on_press=apply>
                    {t::apply()}
                </Button>
            </Show>
        </div>
    }
    .into_any()
}

#[component]
fn Notes(mut notes: Vec<String>) -> impl IntoView {
    let rest = if notes.len() > NOTES_SHOWN { notes.split_off(1) } else { Vec::new() };
    let listed = |notes: Vec<String>| notes.into_iter().map(|note| view! { <p>{note}</p> }).collect_view();
    let summary = t::more_notes(&rest.len());
    view! {
        {listed(notes)}
        {(!rest.is_empty()).then(move || view! { <Folded summary>{listed(rest)}</Folded> })}
    }
}
