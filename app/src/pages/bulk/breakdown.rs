//! The URLs by folder, parameter, crawler and rule.

use super::sums::FilterButton;
use crate::components::{Button, Folded, Look};
use crate::editor::{Bar, EditorHandle};
use crate::parts::{Answered, UrlResults};
use crate::services::{Answer, Dialogs, Workers};
use leptos::prelude::*;
use robotsmith_analysis::tasks::Task;
use robotsmith_bulk::{Coverage, Filter, Share, Tally};
use robotsmith_matcher::Field;
use robotsmith_messages::phrase::number;
use robotsmith_messages::{bulk, t};
use robotsmith_worker::bulk::{ListFolders, ListParameters};

const RULES_LISTED: usize = 40;
const UNUSED_LISTED: usize = 300;

/// A name, a bar of allowed against blocked, and the two figures.
#[component]
fn ShareBar(#[prop(into)] name: String, tally: Tally, largest: u64, #[prop(optional)] facts: String) -> impl IntoView {
    let percent = |count: u64| (count * 100).div_ceil(largest.max(1)) as usize;
    view! {
        <span class="share">
            <span class="url">{name}</span>
            <span class="gauge">
                <Bar allowed=true percent=percent(tally.allowed) />
                <Bar allowed=false percent=percent(tally.blocked) />
            </span>
            <span class="hint">{format!("✓ {}  ✕ {}", number(tally.allowed), number(tally.blocked))}</span>
            {(!facts.is_empty()).then(|| view! { <span class="hint facts">{facts}</span> })}
        </span>
    }
}

#[component]
fn Listed(title: &'static str, children: Children) -> impl IntoView {
    view! {
        <div class="toolbar">
            <h2>{title}</h2>
        </div>
        <div class="card padded list">{children()}</div>
    }
}

#[component]
pub fn FoldersAndParameters() -> impl IntoView {
    let UrlResults { evaluation, query, .. } = expect_context();
    let folder = Memo::new(move |_| query.read().folder.clone());
    let worker = expect_context::<Workers>().bulk;
    let folders = Answer::follow(worker, move || evaluation.fresh().map(|_| ListFolders(folder.get())));
    let parameters = Answer::follow(worker, move || evaluation.fresh().map(|_| ListParameters));
    let parameter_list = |all: Vec<(String, Share)>| {
        let largest = all.first()?.1.tally.total();
        Some(view! {
            <Listed title=t::by_parameter()>
                {all.into_iter().map(|(name, share)| view! { <Parameter name share largest /> }).collect_view()}
            </Listed>
        })
    };
    view! {
        <div>
            <Answered answer=folders let(folders)>
                <Folders folders=folders.to_vec() />
            </Answered>
            <Answered answer=parameters let(parameters)>
                {parameter_list(parameters.to_vec())}
            </Answered>
        </div>
    }
}

#[component]
pub fn RulesAndCrawlers() -> impl IntoView {
    let evaluation = expect_context::<UrlResults>().evaluation;
    let crawlers = |all: Vec<(String, Tally)>| {
        let largest = all.first()?.1.total();
        let row = move |(name, tally): (String, Tally)| {
            view! {
                <FilterButton look=Look::Plain class="area" filter=Filter::BlockedHits(name.clone())>
                    <ShareBar name tally largest />
                </FilterButton>
            }
        };
        Some(view! { <Listed title=t::by_crawler()>{all.into_iter().map(row).collect_view()}</Listed> })
    };
    view! {
        <Answered answer=evaluation let(evaluation)>
            <Rules coverage=evaluation.totals.coverage.clone() />
            {crawlers(evaluation.totals.hits.clone())}
        </Answered>
    }
}

/// Previews a task, unless no URL would change.
#[component]
fn TaskButton(label: &'static str, title: String, task: Task, urls: u64) -> impl IntoView {
    let dialogs = expect_context::<Dialogs>();
    view! {
        <Button name=title.clone() disabled=urls == 0 on_press=move || dialogs.propose(&title, task.clone())>
            {label}
        </Button>
    }
}

#[component]
fn Folders(folders: Vec<(String, Share)>) -> impl IntoView {
    let query = expect_context::<UrlResults>().query;
    let agent = expect_context::<EditorHandle>().agent.get_untracked();
    let current = query.read_untracked().folder.clone();
    let largest = folders.first().map_or(0, |(_, share)| share.tally.total());
    let enter = move |folder: String| move || query.write().folder.clone_from(&folder);
    let ends = current.match_indices('/').map(|(at, _)| at + 1);
    let crumb = |(name, end): (&str, usize)| {
        let name = name.to_owned();
        view! {
            <Button look=Look::Link class="url" on_press=enter(current[..end].to_owned())>
                {name}
            </Button>
        }
    };
    let folder = |(name, share): (String, Share)| {
        let (tally, facts, path) = (share.tally, bulk::share(&share), format!("{current}{name}"));
        if name.is_empty() {
            return view! {
                <div class="area">
                    <ShareBar name=t::pages_here() tally largest facts />
                </div>
            }
            .into_any();
        }
        let task = |allow| Task::Decide { agent: agent.clone(), path: path.clone(), allow, folder: true };
        view! {
            <div class="area">
                <Button look=Look::Plain class="fill" on_press=enter(path.clone())>
                    <ShareBar name tally largest facts />
                </Button>
                <TaskButton
                    label=t::block_it_short()
                    title=t::block_folder(&path)
                    task=task(false)
                    urls=tally.allowed
                />
                <TaskButton label=t::allow_it_short() title=t::open_folder(&path) task=task(true) urls=tally.blocked />
            </div>
        }
        .into_any()
    };
    view! {
        <div class="toolbar">
            <h2>{t::by_folder()}</h2>
            <span class="crumbs">{current.split_inclusive('/').zip(ends).map(crumb).collect_view()}</span>
        </div>
        <div class="card padded list">{folders.into_iter().map(folder).collect_view()}</div>
    }
}

#[component]
fn Parameter(name: String, share: Share, largest: u64) -> impl IntoView {
    let agent = expect_context::<EditorHandle>().agent.get_untracked();
    let (tally, shown, mut facts) = (share.tally, name.clone(), bulk::share(&share));
    if share.styles_and_scripts > 0 {
        facts = format!("⚠ {}. {facts}", t::used_by_code());
    }
    view! {
        <div class="area">
            <FilterButton look=Look::Plain class="fill" filter=Filter::Parameter(name.clone())>
                <ShareBar name=shown tally largest facts />
            </FilterButton>
            <TaskButton
                label=t::block_it_short()
                title=t::block_parameter(&name)
                task=Task::BlockParameter {
                    agent: agent.clone(),
                    name: name.clone(),
                }
                urls=tally.allowed
            />
            <TaskButton
                label=t::allow_it_short()
                title=t::open_parameter(&name)
                task=Task::OpenParameter {
                    agent,
                    name: name.clone(),
                }
                urls=tally.blocked
            />
        </div>
    }
}

#[component]
fn Rules(coverage: Vec<(usize, Coverage)>) -> impl IntoView {
    let file = expect_context::<EditorHandle>().file.get_untracked();
    let quote = |number: usize| {
        let line = file.document.line(number);
        format!("{number:>4}  {}", line.field().line(&line.value_text()))
    };
    let (mut used, unused): (Vec<_>, Vec<_>) = coverage.into_iter().partition(|(_, coverage)| coverage.decides > 0);
    used.sort_by_key(|(_, coverage)| std::cmp::Reverse(coverage.decides));
    let rule = |&(line, coverage): &(usize, Coverage)| {
        let (text, is_allow) = (quote(line), file.document.line(line).field() == Field::Allow);
        view! {
            <FilterButton look=Look::Plain class="area" filter=Filter::Line(line)>
                <span class="url fill">{text}</span>
                {is_allow.then(|| view! { <span class="badge info">{t::opens(&number(coverage.opens))}</span> })}
                <span class="hint">{number(coverage.decides)}</span>
            </FilterButton>
        }
    };
    let unused_list = (!unused.is_empty()).then(|| {
        let lines = unused
            .iter()
            .take(UNUSED_LISTED)
            .map(|(line, _)| view! { <p class="url">{quote(*line)}</p> })
            .collect_view();
        view! {
            <Folded summary=t::unused_rules(&unused.len())>
                <p class="hint">{t::unused_hint()}</p>
                <div>{lines}</div>
            </Folded>
        }
    });
    view! {
        <div class="toolbar">
            <h2>{t::by_rule()}</h2>
        </div>
        {(!used.is_empty())
            .then(|| {
                view! { <div class="card padded list">{used.iter().take(RULES_LISTED).map(rule).collect_view()}</div> }
            })}
        {unused_list}
    }
}
