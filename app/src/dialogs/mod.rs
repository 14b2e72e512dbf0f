//! The dialogs, one at a time.

mod adding;
mod download;
mod hosts;
mod loading;
mod new_file;
mod publish;
mod report;
mod share;
mod sites;
mod versions;

use crate::components::Modal;
use crate::parts::TaskPreview;
use crate::services::{Bench, Dialog, Dialogs};
use leptos::prelude::*;
use robotsmith_messages::t;

fn title(dialog: &Dialog) -> &str {
    match dialog {
        Dialog::Task { title, .. } => title,
        Dialog::DecideUrl { allow: true, .. } => t::allow_url(),
        Dialog::DecideUrl { allow: false, .. } => t::block_url(),
        Dialog::Templates => t::templates(),
        Dialog::RuleHelper { .. } => t::rule_helper().trim_end_matches('…'),
        Dialog::NewFile => t::start_a_file(),
        Dialog::Report => t::report(),
        Dialog::Download => t::before_download(),
        Dialog::Share => t::share(),
        Dialog::Embed => t::embed(),
        Dialog::Sites => t::sites(),
        Dialog::AddSites => t::add_sites().trim_end_matches('…'),
        Dialog::PasteLiveFile { .. } => t::paste_a_file(),
        Dialog::Publish => t::publish(),
        Dialog::PasteUrls => t::paste_urls(),
        Dialog::NotLoaded { .. } => t::not_loaded(),
        Dialog::ServedDifferently(_) => t::served_differently(),
    }
}

fn body(dialog: Dialog) -> AnyView {
    match dialog {
        Dialog::Task { task, .. } => view! { <TaskPreview task /> }.into_any(),
        Dialog::DecideUrl { path, allow } => view! { <adding::DecideUrl path allow /> }.into_any(),
        Dialog::Templates => view! { <adding::TemplateChoice /> }.into_any(),
        Dialog::RuleHelper { group } => view! { <adding::RuleHelper group /> }.into_any(),
        Dialog::NewFile => view! { <new_file::NewFile /> }.into_any(),
        Dialog::Report => view! { <report::ReportForm /> }.into_any(),
        Dialog::Download => view! { <download::DownloadReview /> }.into_any(),
        Dialog::Share => view! { <share::Share /> }.into_any(),
        Dialog::Embed => view! { <share::EmbedSnippets /> }.into_any(),
        Dialog::Sites => view! { <sites::Sites /> }.into_any(),
        Dialog::AddSites => view! { <hosts::AddSites /> }.into_any(),
        Dialog::PasteLiveFile { site, host } => view! { <hosts::PasteLiveFile site host /> }.into_any(),
        Dialog::Publish => view! { <publish::Publish /> }.into_any(),
        Dialog::PasteUrls => view! { <loading::PasteUrls /> }.into_any(),
        Dialog::NotLoaded { host, why, door } => view! { <loading::NotLoaded host why door /> }.into_any(),
        Dialog::ServedDifferently(served) => view! { <loading::ServedDifferently served /> }.into_any(),
    }
}

#[component]
pub fn OpenDialog() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let has_unplaced_file = bench.select(|bench| bench.unplaced.is_some());
    let current = Memo::new(move |_| dialogs.current());
    view! {
        <For each=move || current.get() key=|dialog| title(dialog).to_owned() let(dialog)>
            <Modal title=title(&dialog).to_owned() close_label=t::close() on_close=move || dialogs.close()>
                {body(dialog)}
            </Modal>
        </For>
        <Show when=move || has_unplaced_file.get()>
            <Modal
                title=t::whose_file()
                close_label=t::close()
                on_close=move || bench.act(|bench| bench.unplaced = None)
            >
                <loading::WhoseFile />
            </Modal>
        </Show>
    }
}
