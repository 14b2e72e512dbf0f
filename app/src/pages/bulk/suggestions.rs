//! Suggested rules, each with a tick box, and what stays crawlable with the ticked ones.

use crate::components::{Button, Checkbox, Folded, Look, Scroller};
use crate::editor::{EditorHandle, Pattern};
use crate::parts::{Answered, UrlResults};
use crate::services::{Answer, Bench, Dialogs, Workers};
use leptos::prelude::*;
use robotsmith_analysis::tasks::Task;
use robotsmith_messages::phrase::number;
use robotsmith_messages::t;
use robotsmith_suggest::{Crawlable, Plan, Suggestion, Urls};
use robotsmith_worker::bulk::Suggest;
use std::sync::Arc;

const RULES_SHOWN: usize = 8;

#[component]
pub fn Suggestions() -> impl IntoView {
    let results = expect_context::<UrlResults>();
    let worker = expect_context::<Workers>().bulk;
    let pins = expect_context::<Bench>().of_site(|site| site.pins.clone());
    let is_cancelled = RwSignal::new(false);
    let plan = Answer::follow(worker, move || {
        (!is_cancelled.get()).then(|| results.question())?.map(|question| Suggest(question, pins.get()))
    });
    let cancel = move || {
        is_cancelled.set(true);
        worker.stop();
    };
    let again = move || view! { <Button on_press=move || is_cancelled.set(false)>{t::suggest_again()}</Button> };
    view! {
        <Show when=move || !is_cancelled.get() fallback=again>
            <Show when=move || plan.is_stale() && !plan.has_failed()>
                <div class="area">
                    <span>{t::suggesting()}</span>
                    <progress aria-label=t::suggesting() value=worker.progress />
                    <Button on_press=cancel>{t::cancel()}</Button>
                </div>
            </Show>
            <Answered answer=plan let(found)>
                <PlanView plan=found is_stale=Signal::derive(move || plan.is_stale()) />
            </Answered>
        </Show>
    }
}

#[component]
fn PlanView(plan: Arc<Plan>, is_stale: Signal<bool>) -> impl IntoView {
    let (choices, own_plan) = (expect_context::<UrlResults>().choices, plan.clone());
    let ticked = Memo::new(move |_| own_plan.ticked(&choices.read()));
    let largest = plan.suggestions.iter().map(|suggestion| suggestion.urls.count).max().unwrap_or(1);
    let row = |(place, suggestion): (usize, &Suggestion)| view! { <SuggestionRow suggestion=suggestion.clone() place ticked largest /> };
    let why_none = if plan.is_file_full { t::no_room_for_rules() } else { t::no_suggestions() };
    let rows = plan.suggestions.iter().enumerate().map(row).collect_view();
    view! {
        <div class="columns">
            <div>
                <Leftover urls=plan.on_both_sides.clone() sentence=t::left_both />
                <Leftover urls=plan.left_open.clone() sentence=t::left_open />
                <Leftover urls=plan.left_blocked.clone() sentence=t::left_blocked />
                <div class="card suggestions">
                    {rows} {plan.suggestions.is_empty().then(|| view! { <p class="suggestion">{why_none}</p> })}
                </div>
            </div>
            <Outcome plan=plan.clone() ticked is_stale />
        </div>
    }
}

#[component]
fn UrlList(paths: Vec<String>, count: u64) -> impl IntoView {
    let unlisted = count - paths.len() as u64;
    view! {
        <Folded summary=t::examples().to_owned()>
            <Scroller class="skipped url" name=t::examples()>
                {paths.join("\n")}
                {(unlisted > 0).then(|| format!("\n{}", t::more(&number(unlisted))))}
            </Scroller>
        </Folded>
    }
}

#[component]
fn Leftover(urls: Urls, sentence: fn(&dyn std::fmt::Display) -> String) -> impl IntoView {
    (urls.count > 0).then(|| view! { <div class="notice">{sentence(&number(urls.count))}<UrlList paths=urls.examples count=urls.count /></div> })
}

#[component]
fn SuggestionRow(suggestion: Suggestion, place: usize, ticked: Memo<Vec<bool>>, largest: u64) -> impl IntoView {
    let choices = expect_context::<UrlResults>().choices;
    let (rules, identity) = (suggestion.rules(), suggestion.identity());
    let choose = move |is_on| {
        choices.write().insert(identity.clone(), is_on);
    };
    let Suggestion { name, reason, urls, hits, opens, .. } = suggestion;
    let size = if opens { t::opens_urls(&number(urls.count)) } else { t::url_count(&number(urls.count)) };
    view! {
        <div class="suggestion">
            <Checkbox checked=Signal::derive(move || ticked.read()[place]) on_change=choose>
                <span class="title">{name}</span>
            </Checkbox>
            <div class="size">
                <span class="title">{size}</span>
                {(hits > 0).then(|| view! { <span class="hint">{t::hit_count(&number(hits))}</span> })}
                <span class="gauge">
                    <span class="bar" style:width=format!("{}%", (urls.count * 100).div_ceil(largest)) />
                </span>
            </div>
            <div class="why">
                {rules
                    .iter()
                    .take(RULES_SHOWN)
                    .map(|rule| {
                        view! {
                            <div class="url">
                                <Pattern text=rule.clone() />
                            </div>
                        }
                    })
                    .collect_view()}
                {(rules.len() > RULES_SHOWN)
                    .then(|| view! { <div class="hint">{t::more(&(rules.len() - RULES_SHOWN))}</div> })}
                <p class="hint">{reason}</p> <UrlList paths=urls.examples count=urls.count />
            </div>
        </div>
    }
}

#[component]
fn CrawlableBar(label: &'static str, #[prop(into)] crawlable: Signal<Crawlable>, all: u64) -> impl IntoView {
    let width = move |count: u64| format!("{}%", count as f64 * 100.0 / all.max(1) as f64);
    view! {
        <div class="crawlable">
            <span class="hint">{label}</span>
            <span class="gauge">
                <span class="bar allow" style:width=move || width(crawlable.get().protected) />
                <span class="bar" style:width=move || width(crawlable.get().urls - crawlable.get().protected) />
            </span>
            <span class="title">{move || number(crawlable.get().urls)}</span>
        </div>
    }
}

#[component]
fn Outcome(plan: Arc<Plan>, ticked: Memo<Vec<bool>>, is_stale: Signal<bool>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let dialogs = expect_context::<Dialogs>();
    let skipped = expect_context::<Bench>().of_site(|site| site.url_files.untested());
    let (now, assurance, is_guarded) = (plan.picture.crawlable(&[]), plan.assurance(), plan.is_guarded());
    let all =
        plan.picture.crawlable(&plan.suggestions.iter().map(|one| one.opens).collect::<Vec<_>>()).urls.max(now.urls);
    let plan = StoredValue::new(plan);
    let after = Memo::new(move |_| plan.read_value().picture.crawlable(&ticked.read()));
    let rule_count = Memo::new(move |_| {
        plan.read_value()
            .suggestions
            .iter()
            .zip(ticked.get())
            .filter(|(_, is_ticked)| *is_ticked)
            .map(|(one, _)| one.rules().len())
            .sum::<usize>()
    });
    let preview = move || {
        let file = plan.read_value().apply(&editor.file.get_untracked().document, &ticked.read_untracked());
        dialogs.propose(t::tab_suggestions(), Task::Become(file.bytes().to_vec()));
    };
    view! {
        <div class="card padded outcome">
            <h2>{move || t::with_ticked(&ticked.read().iter().filter(|is_ticked| **is_ticked).count())}</h2>
            <CrawlableBar label=t::now() crawlable=now all />
            <CrawlableBar label=t::after() crawlable=after all />
            <p class="hint">{move || t::picture_hint(&number(now.protected), &number(after.get().protected))}</p>
            <p class="notice" class:good=move || is_guarded && skipped.get() == 0>
                {assurance}
                {move || (skipped.get() > 0).then(|| format!(" {}", t::overview_skipped(&number(skipped.get()))))}
            </p>
            <div class="toolbar">
                <Button
                    look=Look::Primary
                    disabled=Signal::derive(move || is_stale.get() || rule_count.get() == 0)
                    on_press=preview
                >
                    {move || t::preview_rules(&rule_count.get())}
                </Button>
            </div>
        </div>
    }
}
