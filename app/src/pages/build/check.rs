//! "Is this URL blocked?": the first thing on a first visit, and a line above the editor afterwards.

use crate::components::{Button, FileButton, Look, TextField};
use crate::editor::VerdictChip;
use crate::parts::PasteForm;
use crate::services::{Bench, Dialog, Dialogs, Files, LiveFiles, relay};
use leptos::prelude::*;
use robotsmith_matcher::Document;
use robotsmith_messages::{phrase, t};
use robotsmith_workbench::intake::Door;
use robotsmith_workbench::{Check, Question, Ruling};
use std::sync::Arc;

#[component]
pub fn UrlCheck() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let live = expect_context::<LiveFiles>();
    let is_first_visit = bench.select(|bench| bench.site().is_example());
    let check = bench.select(|bench| bench.check.clone());
    let typed = RwSignal::new(String::new());
    let ask = move || live.check(&typed.get_untracked());
    let step = move || match check.get() {
        Check::None => ().into_any(),
        Check::Fetching(question) => {
            view! { <p class="hint">{t::loading(&format!("{}/robots.txt", question.host))}</p> }.into_any()
        }
        Check::Paste(question, why) => view! { <PasteStep question why /> }.into_any(),
        Check::Answered(question, file) => view! { <CheckAnswer question file /> }.into_any(),
    };
    view! {
        <div class="check-url" class:first=is_first_visit>
            <Show when=move || is_first_visit.get()>
                <h2>{t::check_heading()}</h2>
            </Show>
            <div class="toolbar">
                <Show when=move || !is_first_visit.get()>
                    <span class="hint">{t::check_live_url()}</span>
                </Show>
                <TextField
                    class="fill"
                    name=t::url_to_check()
                    placeholder=t::check_placeholder()
                    value=typed
                    on_input=move |text| typed.set(text)
                    on_enter=ask
                />
                <Button look=if is_first_visit.get_untracked() { Look::Primary } else { Look::Normal } on_press=ask>
                    {t::check()}
                </Button>
            </div>
            <Show when=move || is_first_visit.get()>
                <OtherWays />
            </Show>
            <div aria-live="polite">{step}</div>
        </div>
    }
}

#[component]
fn OtherWays() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let files = expect_context::<Files>();
    view! {
        <div class="toolbar ways">
            <Button on_press=move || {
                bench.act(|bench| bench.check = Check::Paste(None, String::new()))
            }>{t::paste_a_file()}</Button>
            <FileButton label=t::open_a_file() name=t::open_a_file() on_pick=move |file| files.take(file, Door::Open) />
            <Button on_press=move || dialogs.open(Dialog::NewFile)>{t::start_a_file()}</Button>
        </div>
        <p class="hint">{t::check_privacy()} " " {relay().map(|_| t::check_relay())}</p>
    }
}

#[component]
fn CloseCheck() -> impl IntoView {
    let bench = expect_context::<Bench>();
    view! {
        <Button look=Look::Tool name=t::close_check() on_press=move || bench.act(|bench| bench.check = Check::None)>
            "×"
        </Button>
    }
}

#[component]
fn PasteStep(question: Option<Question>, why: String) -> impl IntoView {
    let door = question.as_ref().map_or(Door::Open, |question| Door::Live(question.host.clone()));
    let link = question.map(|question| {
        let address = format!("{}/robots.txt", question.host);
        view! {
            {t::check_paste()}
            " "
            <a href=address.clone() target="_blank" rel="noopener">
                {address.clone()}
            </a>
        }
    });
    view! {
        <div class="card padded">
            <div class="banner">
                <p class="fill">{why} " " {link}</p>
                <CloseCheck />
            </div>
            <PasteForm door />
        </div>
    }
}

#[component]
fn CheckAnswer(question: Question, file: Arc<Document>) -> impl IntoView {
    let line = |Ruling { allowed, sentence }| {
        view! {
            <p>
                <VerdictChip allowed label=phrase::verdict(allowed) />
                " "
                {sentence}
            </p>
        }
    };
    view! {
        <div class="card padded checked">
            <div class="banner">
                <p class="fill">
                    <span class="title url">{format!("{}{}", question.host, question.path)}</span>
                    " "
                    <span class="hint">
                        {if file.bytes().is_empty() { t::check_no_file() } else { t::check_live() }}
                    </span>
                </p>
                <CloseCheck />
            </div>
            {file.disguise().map(|disguise| view! { <p class="notice bad">{phrase::disguise(disguise)}</p> })}
            {question.rulings(&file).into_iter().map(line).collect_view()}
        </div>
    }
}
