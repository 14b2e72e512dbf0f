//! The Compare page: an old file against the draft.

use crate::components::{Button, FileButton, Look, Scroller, Table};
use crate::editor::{CrawlerPicker, EditorHandle, VerdictChip};
use crate::parts::{
    AddUrlFiles, Analysis, Answered, ChangeCost, CostNotice, FilePair, ForgottenFiles, Headline, TextChanges,
    UrlResults, UrlRow, VerdictChanges, bytes_of, flips_summary, url_column_names,
};
use crate::services::{Answer, Bench, Files, LiveFiles, Workers, browser};
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_bulk::{Flip, Flips};
use robotsmith_messages::phrase::{self, number};
use robotsmith_messages::t;
use robotsmith_workbench::changes::Changes;
use robotsmith_workbench::intake::Door;
use robotsmith_workbench::site::{NamedFile, Site};
use robotsmith_workbench::{Page, Workbench};
use robotsmith_worker::analysis::{Compare, Subject};
use robotsmith_worker::bulk::ExportFlips;
use std::sync::Arc;

const AREAS_LISTED: usize = 100;
const RULE_PAIRS_LISTED: usize = 20;

#[component]
pub fn ComparePage() -> impl IntoView {
    let reviewed = expect_context::<Bench>().select(Workbench::reviewed_files);
    move || match reviewed.get() {
        Some([approved, live]) => view! { <Review approved live /> }.into_any(),
        None => view! { <DraftComparison /> }.into_any(),
    }
}

/// A host's approved file against its live one.
#[component]
fn Review(approved: NamedFile, live: NamedFile) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let (id, title, seen_at) = bench.peek(|bench| {
        (bench.site().id, bench.site().title().to_owned(), bench.site().watch.seen.as_ref().map(|seen| seen.at))
    });
    let files = FilePair { old: approved.document, new: live.document };
    view! {
        <div class="page">
            <div class="card padded toolbar">
                <span class="fill">{t::reviewing(&title)}</span>
                <Button on_press=move || bench.act(|bench| bench.page = Page::Sites)>{t::back_to_sites()}</Button>
                <Button
                    look=Look::Primary
                    on_press=move || {
                        bench
                            .act(|bench| {
                                bench.approve(id, seen_at);
                                bench.page = Page::Sites;
                            })
                    }
                >
                    {t::approve()}
                </Button>
            </div>
            <Differences files=Memo::new(move |_| files.clone()) is_of_draft=false />
        </div>
    }
}

#[component]
fn DraftComparison() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let files = expect_context::<Files>();
    let live = expect_context::<LiveFiles>();
    let old_file = bench.of_site(|site| site.old_file.clone());
    let draft = bench.of_site(|site| NamedFile { name: site.draft_name.clone(), document: site.editor.finished() });
    let is_example = bench.of_site(Site::is_example);
    let has_old_file = Memo::new(move |_| old_file.read().is_some());
    let differs = bench.of_site(Site::differs_from_old_file);
    let pair = bench.of_site(|site| FilePair {
        old: site.old_file.as_ref().map_or_default(|old| old.document.clone()),
        new: site.draft().clone(),
    });
    let use_draft = move || {
        let file = draft.get();
        bench.act(|bench| bench.compare_with(file));
    };
    let outcome = move || match (has_old_file.get(), differs.get()) {
        (false, _) => view! { <p class="notice">{t::no_old_file()}</p> }.into_any(),
        (true, false) => view! { <SameFile /> }.into_any(),
        (true, true) => view! { <Differences files=pair is_of_draft=true /> }.into_any(),
    };
    view! {
        <div class="page">
            <div class="halves">
                <div class="card padded toolbar">
                    <FileLabel title=t::old_file() file=old_file />
                    <FileButton
                        label=t::open()
                        name=t::open_old()
                        on_pick=move |file| files.take(file, Door::OldFile)
                    />
                    <Button on_press=move || live.load_as_old_file()>{t::load_live()}</Button>
                    <Button disabled=is_example on_press=use_draft>
                        {t::use_draft()}
                    </Button>
                </div>
                <div class="card padded toolbar">
                    <FileLabel title=t::new_file() file=Signal::derive(move || Some(draft.get())) />
                    <FileButton
                        label=t::open()
                        name=t::open_new()
                        on_pick=move |file| files.take(file, Door::NewFile)
                    />
                </div>
            </div>
            {outcome}
        </div>
    }
}

#[component]
fn FileLabel(title: &'static str, #[prop(into)] file: Signal<Option<NamedFile>>) -> impl IntoView {
    let size = move || file.get().map_or_else(|| t::none_yet().into(), |file| t::on_lines(&file.document.line_count()));
    view! {
        <span class="title">{title}</span>
        <span class="url">{move || file.get().map(|file| file.name)}</span>
        <span class="hint fill">{size}</span>
    }
}

/// Never a green "identical", which would pass for a finished check.
#[component]
fn SameFile() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let replaced = bench.of_site(|site| site.replaced.clone().filter(|file| file.document != *site.draft()));
    let offer = move |file: NamedFile| {
        view! {
            <Button look=Look::Primary on_press=move || bench.act(|bench| bench.compare_with(file.clone()))>
                {t::compare_with_replaced()}
            </Button>
        }
    };
    view! {
        <p class="notice">{t::same_file()}</p>
        {move || replaced.get().map(offer)}
    }
}

#[component]
fn Differences(files: Memo<FilePair>, is_of_draft: bool) -> impl IntoView {
    let analysis = expect_context::<Analysis>();
    let changes = Answer::follow(expect_context::<Workers>().analysis, move || {
        let FilePair { old, new } = files.get();
        Some(Compare { old: bytes_of(&old), new: Subject { robots: bytes_of(&new), ..analysis.subject() } })
    });
    let change = ChangeCost::follow(Signal::derive(move || Some(files.get())));
    view! {
        <Answered answer=changes let(changes)>
            <Headline changes />
        </Answered>
        <CostNotice change can_spare=is_of_draft names_pins=!is_of_draft />
        <div class="halves">
            <div>
                <h2>{t::in_effect()}</h2>
                <Answered answer=changes let(changes)>
                    <VerdictChanges changes=(*changes).clone() listed=AREAS_LISTED can_test=is_of_draft />
                </Answered>
            </div>
            <div>
                <YourUrls files changes />
                <h2>{t::text_changes()}</h2>
                <Answered answer=changes let(changes)>
                    <TextChanges changes=(*changes).clone() />
                </Answered>
            </div>
        </div>
    }
}

/// Which of the loaded URLs change verdict.
#[component]
fn YourUrls(files: Memo<FilePair>, changes: Answer<Changes>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let results = expect_context::<UrlResults>();
    let worker = expect_context::<Workers>().bulk;
    let is_reading = expect_context::<Bench>().of_site(|site| site.url_files.awaited().is_some());
    let question = move || results.change(&files.get());
    let flips = Answer::follow(worker, question);
    let export = move || {
        let Some(question) = question() else { return };
        let csv = worker.ask(&ExportFlips(question), None, None);
        spawn_local(async move {
            if let Ok(address) = csv.await {
                browser::download_from("robots-changes.csv", address);
            }
        });
    };
    let others_affected = move || {
        let changed = changes.latest()?.crawlers();
        let is_missed = results.has_files.get() && !changed.is_empty() && !changed.contains(&editor.agent.read());
        is_missed.then(|| view! { <p class="notice">{t::flips_others(&phrase::crawlers(&changed))}</p> })
    };
    let pair = move |flip: &Flip| {
        let FilePair { old, new } = files.get();
        let [before, after] = [phrase::quoted_line(&old, flip.old_line), phrase::quoted_line(&new, flip.new_line)];
        let weight = t::click_count(&number(flip.weight as u64));
        view! {
            <div class="area">
                <VerdictChip allowed=flip.now_allowed label=phrase::direction(flip.now_allowed) />
                <span class="title">{t::url_count(&number(flip.count))}</span>
                {(flip.weight > 0.0).then(|| view! { <span class="badge">{weight}</span> })}
                <span class="hint url">{format!("{before} → {after}")}</span>
            </div>
        }
    };
    let found = move |flips: Arc<Flips>| {
        let set_aside =
            move || results.evaluation.latest().map(|found| found.totals.other_site).filter(|&count| count > 0);
        let lists = (flips.count > 0).then(|| {
            let pairs = flips.by_lines.iter().take(RULE_PAIRS_LISTED).map(pair).collect_view();
            let rows = flips.rows.iter().map(|row| view! { <UrlRow row=row.clone() /> }).collect_view();
            let more_pairs = flips.by_lines.len().saturating_sub(RULE_PAIRS_LISTED);
            let is_cut = flips.count > flips.rows.len() as u64;
            view! {
                <div class="card padded">
                    {pairs} {(more_pairs > 0).then(|| view! { <p class="hint">{t::more(&more_pairs)}</p> })}
                </div>
                {is_cut.then(|| view! { <p class="hint">{t::first_urls(&flips.rows.len(), &number(flips.count))}</p> })}
                <Scroller class="card urls-table flips" name=t::your_urls()>
                    <Table heads=url_column_names().map(IntoAny::into_any).into()>{rows}</Table>
                </Scroller>
            }
        });
        let export_button = (flips.count > 0).then(|| view! { <Button on_press=export>{t::export_csv()}</Button> });
        view! {
            <div class="toolbar">
                <span class="fill">{move || flips_summary(&flips, results)}</span>
                {export_button}
            </div>
            {move || set_aside().map(|count| view! { <p class="notice">{t::flips_set_aside(&number(count))}</p> })}
            {lists}
        }
    };
    view! {
        <div class="toolbar">
            <h2>{t::your_urls()}</h2>
            <CrawlerPicker />
            <span class="fill" />
            <AddUrlFiles />
        </div>
        <ForgottenFiles />
        {others_affected}
        <Show
            when=move || results.has_files.get() || is_reading.get()
            fallback=|| view! { <p class="hint">{t::flips_hint()}</p> }
        >
            <Answered answer=flips children=found />
        </Show>
    }
}
