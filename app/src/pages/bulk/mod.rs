//! The Bulk test page. The URLs live in a worker, and the page holds only sums and the rows in view.

mod breakdown;
mod files;
mod hosts;
mod suggestions;
mod sums;
mod table;

use crate::components::Button;
use crate::editor::{CrawlerPicker, StagingSwitch};
use crate::parts::{BulkTab, ExportPinsButton, UrlResults};
use crate::services::{Answer, Workers};
use leptos::prelude::*;
use robotsmith_messages::t;
use robotsmith_worker::bulk::Select;

#[component]
pub fn BulkPage() -> impl IntoView {
    let results = expect_context::<UrlResults>();
    let worker = expect_context::<Workers>().bulk;
    // The program loads while the user picks a file.
    worker.start();
    let row_count = Answer::follow(worker, move || results.evaluation.fresh().map(|_| Select(results.query.get())));
    let tabs = move || {
        [
            (BulkTab::Results, t::tab_results()),
            (BulkTab::Folders, t::tab_folders()),
            (BulkTab::Suggestions, t::tab_suggestions()),
        ]
        .map(|(tab, label)| {
            view! {
                <Button pressed=Signal::derive(move || results.tab.get() == tab) on_press=move || results.tab.set(tab)>
                    {label}
                </Button>
            }
        })
    };
    let content = move || match results.tab.get() {
        BulkTab::Results => view! {
            <sums::Tiles />
            <div class="columns reversed">
                <breakdown::RulesAndCrawlers />
                <table::UrlTable row_count />
            </div>
        }
        .into_any(),
        BulkTab::Folders => view! {
            <div class="columns reversed wide-first">
                <breakdown::FoldersAndParameters />
                <table::UrlTable row_count />
            </div>
        }
        .into_any(),
        BulkTab::Suggestions => view! { <suggestions::Suggestions /> }.into_any(),
    };
    view! {
        <div class="page">
            <div class="toolbar">
                <span class="title">{t::test_as()}</span>
                <CrawlerPicker />
                <StagingSwitch />
            </div>
            <files::FilePanel />
            <Show when=move || results.has_files.get()>
                <div class="toolbar">
                    <div class="switch tabs">{tabs()}</div>
                    <span class="fill" />
                    <Show when=move || results.has_roles.get()>
                        <ExportPinsButton />
                    </Show>
                </div>
                {content}
            </Show>
        </div>
    }
}
