//! The report for a client, with the user's own note.

use crate::components::{Button, Look, TextArea};
use crate::editor::EditorHandle;
use crate::parts::{Analysis, UrlResults, bytes_of};
use crate::services::browser::{self, Memory};
use crate::services::{Bench, Workers};
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_messages::t;
use robotsmith_worker::analysis::{Subject, WriteReport};

/// A draft of format 2 has its note in `localStorage`. This moves it into the site.
fn adopt_separate_note(bench: Bench) {
    let key = bench.peek(|bench| format!("robotsmith.note.{}", bench.open_key()));
    let Some(note) = Memory::ThisBrowser.get(&key) else { return };
    Memory::ThisBrowser.remove(&key);
    if bench.peek(|bench| bench.site().note.is_empty()) {
        bench.act(|bench| bench.set_note(note));
    }
}

#[component]
pub fn ReportForm() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let analysis = expect_context::<Analysis>();
    let results = expect_context::<UrlResults>();
    let worker = expect_context::<Workers>().analysis;
    if bench.peek(|bench| bench.site().is_example()) {
        return view! { <p class="notice">{t::example_has_no_report()}</p> }.into_any();
    }
    let editor = expect_context::<EditorHandle>();
    let note = bench.of_site(|site| site.note.clone());
    let write_note = move |text: String| bench.act(|bench| bench.set_note(text));
    request_animation_frame(move || adopt_separate_note(bench));
    let download = move || {
        let (subject, evaluation) =
            (analysis.subject(), results.evaluation.fresh().filter(|_| results.has_files.get()));
        let guessed_site = evaluation.as_ref().and_then(|evaluation| evaluation.guessed_site.clone());
        let urls = editor.urls.get_untracked();
        let guessed_site = guessed_site.or_else(|| urls.site.origin().map(ToString::to_string));
        let question = bench.peek(|bench| {
            let site = bench.site();
            WriteReport {
                subject: Subject { robots: bytes_of(&site.editor.finished()), ..subject },
                old: site.old_file.as_ref().map(|old| bytes_of(&old.document)),
                old_name: site.old_file.as_ref().map_or_default(|old| old.name.clone()),
                name: if site.name.is_empty() { guessed_site.unwrap_or_default() } else { site.name.clone() },
                date: browser::today(),
                note: site.note.clone(),
                pins: site.pins.clone(),
                totals: evaluation.map(|evaluation| evaluation.totals.clone()),
                skipped: site.url_files.untested(),
                urls_on_other_hosts: urls.on_other_hosts,
            }
        });
        let html = worker.ask(&question, None, None);
        spawn_local(async move {
            if let Ok(html) = html.await {
                browser::download("robots-report.html", html.as_bytes());
            }
        });
    };
    view! {
        <p class="hint">{t::report_hint()}</p>
        <TextArea name=t::report_note() placeholder=t::report_note() rows=5 wraps=true value=note on_input=write_note />
        <div class="toolbar end">
            <Button look=Look::Primary disabled=Signal::derive(move || results.is_stale()) on_press=download>
                {t::download_report()}
            </Button>
        </div>
    }
    .into_any()
}
