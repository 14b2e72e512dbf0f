//! The pages, and the ways in and out: load, open, share, download.

use super::jumps::JumpBar;
use crate::components::{Button, FileButton, Look, Select, TextField};
use crate::services::{Bench, Dialog, Dialogs, Files, LiveFiles, Speech, browser};
use leptos::prelude::*;
use robotsmith_messages::{Language, t};
use robotsmith_workbench::intake::Door;
use robotsmith_workbench::{Download, Page, Workbench};

#[component]
pub fn Header() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let files = expect_context::<Files>();
    let live = expect_context::<LiveFiles>();
    let speech = expect_context::<Speech>();
    let title = bench.of_site(|site| site.title().trim_prefix("https://").to_owned());
    let current = bench.select(|bench| bench.page);
    let tab = move |page: Page| {
        view! {
            <a href=format!("#page={}", page.name()) aria-current=move || (current.get() == page).then_some("page")>
                {page.title()}
            </a>
        }
    };
    let hand_out = move |dialog: Dialog| {
        move || {
            if bench.act(Workbench::is_ready_to_hand_out) {
                dialogs.open(dialog.clone());
            }
        }
    };
    let download = move || match bench.act(Workbench::plan_download) {
        Download::AtOnce => browser::download("robots.txt", &bench.act(Workbench::download)),
        Download::AfterReview => dialogs.open(Dialog::Download),
        Download::Refused => {}
    };
    view! {
        <header>
            <JumpBar />
            <h1>"Robotsmith"</h1>
            <nav>{Page::ALL.map(tab)}</nav>
            <div class="toolbar actions">
                <TextField
                    class="site"
                    name=t::site()
                    placeholder="example.com"
                    value=bench.select(|bench| bench.address.clone())
                    on_input=move |typed| bench.act(|bench| bench.address = typed)
                    on_enter=move || live.load_address()
                />
                <Button on_press=move || live.load_address()>{t::load()}</Button>
                <FileButton label=t::open() name=t::open_robots() on_pick=move |file| files.take(file, Door::Open) />
                <Button
                    class="site-name"
                    name=Signal::derive(move || t::this_site(&title.get()))
                    on_press=move || dialogs.open(Dialog::Sites)
                >
                    {move || format!("▾ {}", title.get())}
                </Button>
                <Button on_press=hand_out(Dialog::Report)>{t::report()}</Button>
                <Button on_press=hand_out(Dialog::Share)>{t::share()}</Button>
                <Button on_press=hand_out(Dialog::Publish)>{t::publish()}</Button>
                <Button look=Look::Primary on_press=download>
                    {t::download_robots()}
                </Button>
                <Select
                    name=t::language()
                    options=Language::ALL.map(|language| language.tag().to_ascii_uppercase()).to_vec()
                    chosen=Language::ALL
                        .iter()
                        .position(|language| *language == Language::current())
                        .unwrap_or_default()
                    on_choose=move |position: usize| speech.choose(Language::ALL[position])
                />
            </div>
        </header>
    }
}
