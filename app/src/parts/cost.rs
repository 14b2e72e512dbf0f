//! What a change costs: the pins that it breaks, and the protected URLs, clicks and resources that it blocks.

use super::{Answered, UrlResults};
use crate::components::Button;
use crate::services::{Answer, Bench, Dialogs, Workers};
use leptos::prelude::*;
use robotsmith_analysis::tasks::Task;
use robotsmith_matcher::Document;
use robotsmith_messages::t;
use robotsmith_suggest::Cost;
use robotsmith_workbench::pins;
use robotsmith_worker::bulk::{FindCost, Spare};
use std::sync::Arc;

const URLS_NAMED: usize = 3;

/// The two files of a change.
#[derive(Clone, PartialEq)]
pub struct FilePair {
    pub old: Arc<Document>,
    pub new: Arc<Document>,
}

#[derive(Clone, Copy)]
pub struct ChangeCost {
    files: Signal<Option<FilePair>>,
    results: UrlResults,
    has_urls: Memo<bool>,
    cost: Answer<Cost>,
}

impl ChangeCost {
    pub fn follow(files: Signal<Option<FilePair>>) -> Self {
        let results = expect_context::<UrlResults>();
        let has_urls = expect_context::<Bench>().of_site(|site| {
            site.url_files.awaited().is_some() || site.url_files.read().any(|file| !file.is_unreadable)
        });
        Self {
            files,
            results,
            has_urls,
            cost: Answer::follow(expect_context::<Workers>().bulk, move || results.change(&files.get()?).map(FindCost)),
        }
    }

    /// Whether the user has yet to be told.
    pub fn is_due(self) -> bool {
        self.has_urls.get() && self.files.read().is_some() && self.cost.is_stale() && !self.cost.has_failed()
    }
}

#[component]
pub fn CostNotice(
    change: ChangeCost,
    /// Whether the new file can become the draft, with exceptions.
    #[prop(default = true)]
    can_spare: bool,
    /// False where the broken pins are on show already.
    #[prop(default = true)]
    names_pins: bool,
) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let own_pins = bench.of_site(|site| site.pins.clone());
    let untested = bench.of_site(|site| site.url_files.untested());
    let broken = Memo::new(move |_| {
        change.files.get().map_or_default(|files| pins::newly_broken(&files.old, &files.new, &own_pins.read()))
    });
    let pin_line = move || {
        let paths: Vec<String> = broken.read().iter().take(URLS_NAMED).map(|pin| pin.path.clone()).collect();
        (names_pins && !paths.is_empty())
            .then(|| view! { <p class="notice bad">"✕ " {t::cost_pins(&broken.read().len(), &paths.join("  "))}</p> })
    };
    let of_urls = move |cost: Arc<Cost>| {
        let has_cost = cost.blocked.count > 0;
        let is_clear = !has_cost && cost.protected > 0 && untested.get() == 0;
        let examples = cost
            .blocked
            .examples
            .iter()
            .take(URLS_NAMED)
            .map(|path| view! { <p class="url">{path.clone()}</p> })
            .collect_view();
        view! {
            <div class="notice cost" class:bad=has_cost class:good=is_clear>
                <p class="title">
                    {has_cost.then_some("✕ ")} {is_clear.then_some("✓ ")} {cost.sentence()}
                    {(untested.get() > 0).then(|| format!(" {}", t::overview_skipped(&untested.get())))}
                </p>
                {examples}
                {(has_cost && can_spare).then(|| view! { <SpareOffer change /> })}
            </div>
        }
    };
    view! {
        <Show when=move || {
            change.files.read().is_some()
        }>
            {pin_line}
            <Show when=move || change.has_urls.get() fallback=|| view! { <p class="hint">{t::cost_unknown()}</p> }>
                <Answered answer=change.cost children=of_urls />
            </Show>
        </Show>
    }
}

#[component]
fn SpareOffer(change: ChangeCost) -> impl IntoView {
    let dialogs = expect_context::<Dialogs>();
    let pins = expect_context::<Bench>().of_site(|site| site.pins.clone());
    let is_wanted = RwSignal::new(false);
    let spared = Answer::follow(expect_context::<Workers>().bulk, move || {
        is_wanted.get().then(|| Some(Spare(change.results.change(&change.files.get()?)?, pins.get())))?
    });
    Effect::new(move || {
        if let Some(file) = spared.fresh().and_then(|file| Option::clone(&file)) {
            dialogs.propose(t::spared_title(), Task::Become(file.into_vec()));
        }
    });
    let has_no_way = Memo::new(move |_| spared.has_failed() || spared.fresh().is_some_and(|file| file.is_none()));
    view! {
        <p>
            <Button disabled=is_wanted on_press=move || is_wanted.set(true)>
                {t::spare_them()}
            </Button>
            " "
            {move || if has_no_way.get() { t::cannot_spare() } else if is_wanted.get() { t::working() } else { "" }}
        </p>
    }
}
