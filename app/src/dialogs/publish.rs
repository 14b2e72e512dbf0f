//! Getting the draft onto the site: the code for each platform, the steps, and a check that it has arrived.

use crate::components::{Button, Look, Select};
use crate::parts::{
    Analysis, Answered, BrokenGuards, BrokenPins, ChangeCost, Copyable, CostNotice, FilePair, Headline, PasteForm,
    TextChanges, bytes_of,
};
use crate::services::{Answer, Bench, Workers, browser, check_sites};
use leptos::prelude::*;
use robotsmith_matcher::Document;
use robotsmith_messages::t;
use robotsmith_publish::{Export, Platform};
use robotsmith_workbench::Workbench;
use robotsmith_workbench::changes::Changes;
use robotsmith_workbench::intake::Door;
use robotsmith_workbench::site::Site;
use robotsmith_worker::analysis::{Compare, Subject, WriteCode};
use std::sync::Arc;

#[component]
pub fn Publish() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let platform = RwSignal::new(Platform::PlainFile);
    let draft = bench.of_site(|site| site.editor.finished());
    let live = bench.of_site(Site::last_known_live_file);
    let change = ChangeCost::follow(Signal::derive(move || {
        Some(FilePair { old: live.get().unwrap_or_default(), new: draft.get() })
    }));
    let export = Answer::follow(expect_context::<Workers>().analysis, move || {
        Some(WriteCode {
            platform: platform.get(),
            draft: bytes_of(&draft.read()),
            live: live.get().map(|file| bytes_of(&file)),
        })
    });
    let choose = move |position: usize| {
        platform.set(Platform::ALL[position]);
        // Shopify's defaults change, so the template is worked out against today's.
        if Platform::ALL[position] == Platform::Shopify {
            check_sites(bench, &[bench.peek(|bench| bench.site().id)]);
        }
    };
    let draw = move |export: Arc<Export>| {
        let chosen = platform.get_untracked();
        let notes = export
            .notes
            .iter()
            .map(|note| {
                view! {
                    <p class="hint" class:notice=export.is_incomplete || export.code.is_none()>
                        {note.clone()}
                    </p>
                }
            })
            .collect_view();
        let plain_file = export.is_incomplete.then(
            || view! { <Button on_press=move || platform.set(Platform::PlainFile)>{t::use_plain_file()}</Button> },
        );
        view! {
            {export.code.clone().map(|code| view! { <Code platform=chosen code /> })}
            {notes}
            {plain_file}
        }
    };
    view! {
        <CostNotice change names_pins=false />
        <BrokenPins />
        <BrokenGuards />
        <div class="toolbar">
            <span class="title">{t::platform()}</span>
            <Select
                name=t::platform()
                options=Platform::ALL.map(|platform| platform.title().to_owned()).to_vec()
                chosen=Signal::derive(move || {
                    Platform::ALL.iter().position(|known| *known == platform.get()).unwrap_or_default()
                })
                on_choose=choose
            />
        </div>
        // The code for another platform or an earlier draft must not be copied or downloaded.
        <div inert=move || export.is_stale() && !export.has_failed()>
            <Answered answer=export children=draw />
        </div>
        <LiveCheck />
    }
}

#[component]
fn Code(platform: Platform, code: String) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let text = code.clone();
    let download = move || {
        let file = bench.act(Workbench::download);
        browser::download(platform.file_name(), if platform == Platform::PlainFile { &file } else { code.as_bytes() });
    };
    view! {
        <ol>{platform.steps().into_iter().map(|step| view! { <li>{step}</li> }).collect_view()}</ol>
        <Copyable name=t::the_code() rows=9 text>
            <Button on_press=download>{t::download_named(&platform.file_name())}</Button>
        </Copyable>
    }
}

#[component]
fn LiveCheck() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let analysis = expect_context::<Analysis>();
    let (id, host) = bench.peek(|bench| (bench.site().id, bench.site().host()));
    let Some(host) = host else { return view! { <p class="hint">{t::publish_needs_host()}</p> }.into_any() };
    let is_checking = bench.of_site(|site| site.is_being_checked);
    let seen = bench.of_site(|site| site.watch.seen.clone().filter(|_| !site.is_being_checked));
    let was_asked = RwSignal::new(false);
    let outcome = Memo::new(move |_| seen.get().filter(|_| was_asked.get()).map(|seen| seen.file));
    let changes = Answer::follow(expect_context::<Workers>().analysis, move || {
        let served = Document::parse(outcome.get()?.ok()?.bytes());
        let draft = bench.peek(|bench| Document::parse(bench.site().editor.finished().own_bytes()));
        let draft = draft.served_below(served.managed_bytes()).unwrap_or(draft);
        Some(Compare { old: bytes_of(&served), new: Subject { robots: bytes_of(&draft), ..analysis.subject() } })
    });
    let host = StoredValue::new(host);
    let verdict = move |changes: Arc<Changes>| {
        if changes.verdicts.is_empty() && changes.undecided.is_empty() && changes.other_lines.is_empty() {
            view! { <p class="notice good">"✓ " {t::is_live(&host.get_value())}</p> }.into_any()
        } else {
            view! {
                <p class="notice">{t::is_not_live(&host.get_value())}</p>
                <Headline changes=changes.clone() />
                <TextChanges changes=(*changes).clone() />
            }
            .into_any()
        }
    };
    let result = move || match outcome.get() {
        None => ().into_any(),
        Some(Ok(_)) => view! { <Answered answer=changes children=verdict /> }.into_any(),
        Some(Err(why)) => view! {
            <p class="notice bad">{why}</p>
            <PasteForm door=Door::Seen(id) keeps_dialog=true />
        }
        .into_any(),
    };
    view! {
        <div class="toolbar">
            <Button
                look=Look::Primary
                disabled=is_checking
                on_press=move || {
                    check_sites(bench, &[id]);
                    was_asked.set(true);
                }
            >
                {t::check_is_live()}
            </Button>
            <span class="hint">{move || is_checking.get().then(t::checking)}</span>
        </div>
        <div aria-live="polite">{result}</div>
    }
    .into_any()
}
