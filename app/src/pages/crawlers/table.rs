//! Crawlers against the whole site and the tester's URLs, with the policy buttons.

use crate::components::{Button, Scroller, Table};
use crate::editor::{EditorHandle, VerdictChip};
use crate::parts::test_path;
use crate::services::{Bench, Dialogs};
use leptos::prelude::*;
use robotsmith_analysis::Access;
use robotsmith_analysis::tasks::Task;
use robotsmith_matcher::{Crawler, Obedience, Purpose};
use robotsmith_messages::{GridRow, GridVerdict, phrase, t};

/// A file can name thousands of crawlers of its own. The search finds the rest.
const ROWS_A_PURPOSE: usize = 150;

pub fn policy_title(allow: bool, subject: &str) -> String {
    format!("{}: {subject}", if allow { t::allow() } else { t::block() })
}

/// Previews letting these crawlers in, or blocking them.
#[component]
fn PolicyButton(label: &'static str, #[prop(into)] subject: String, tokens: Vec<String>, allow: bool) -> impl IntoView {
    let dialogs = expect_context::<Dialogs>();
    let title = policy_title(allow, &subject);
    view! {
        <Button
            name=format!("{}: {subject}", label.trim_end_matches('…'))
            on_press=move || {
                dialogs
                    .propose(
                        &title,
                        Task::Policy {
                            tokens: tokens.clone(),
                            allow,
                        },
                    )
            }
        >
            {label}
        </Button>
    }
}

/// The counts and the buttons are about all of the purpose's crawlers, whatever the search shows.
#[component]
pub fn PurposeSection(purpose: Purpose, rows: Vec<GridRow>, search: RwSignal<String>) -> impl IntoView {
    let name = phrase::purpose(purpose);
    let count = |wanted: Access| rows.iter().filter(|row| row.access == wanted).count();
    let (open, closed) = (count(Access::Open), count(Access::Closed));
    let counts = t::access_counts(&open, &(rows.len() - open - closed), &closed);
    let tokens: Vec<String> =
        rows.iter().map(|row| row.token.clone()).filter(|token| !Crawler::named(token).is_draft_token()).collect();
    let found = Memo::new(move |_| {
        rows.iter().filter(|row| Crawler::named(&row.token).answers_to(&search.read())).cloned().collect::<Vec<_>>()
    });
    let unlisted = move || found.read().len().checked_sub(ROWS_A_PURPOSE).filter(|&count| count > 0);
    let buttons = (purpose != Purpose::Other).then(|| {
        view! {
            <span class="pair">
                <PolicyButton label=t::let_all_in() subject=name tokens=tokens.clone() allow=true />
                {(purpose != Purpose::Search)
                    .then(|| {
                        view! { <PolicyButton label=t::block_all() subject=name tokens=tokens.clone() allow=false /> }
                    })}
            </span>
        }
    });
    view! {
        <div id=purpose.name() hidden=move || found.read().is_empty()>
            <div class="toolbar purpose">
                <h2>{name}</h2>
                <span class="hint fill">{counts}</span>
                {buttons}
            </div>
            <CrawlerTable
                name
                rows=Signal::derive(move || found.get().into_iter().take(ROWS_A_PURPOSE).collect::<Vec<_>>())
            />
            {move || unlisted().map(|count| view! { <p class="hint">{t::more(&count)}</p> })}
        </div>
    }
    .into_any()
}

#[component]
pub fn CrawlerTable(name: &'static str, #[prop(into)] rows: Signal<Vec<GridRow>>) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let titles = [t::crawler(), t::whole_site(), t::policy(), t::deciding_group()].map(IntoAny::into_any);
    let paths = editor.urls.get_untracked().paths.into_iter().map(|path| view! { <code>{path}</code> }.into_any());
    let heads = titles.into_iter().chain(paths).collect();
    view! {
        <Scroller class="card grid" name>
            <Table heads>{move || rows.get().into_iter().map(|row| view! { <CrawlerRow row /> }).collect_view()}</Table>
        </Scroller>
    }
}

#[component]
fn CrawlerName(crawler: Crawler) -> impl IntoView {
    let name = phrase::crawler(&crawler.token).to_owned();
    let title = match crawler.documentation {
        "" => view! { <span class="title">{name}</span> }.into_any(),
        address => view! {
            <a href=address target="_blank" rel="noopener">
                {name}
            </a>
        }
        .into_any(),
    };
    let note = match crawler.obedience {
        Obedience::Ignores => Some(("badge error", t::cannot_be_stopped())),
        Obedience::Unsure if crawler.is_draft_token() => Some(("badge", t::draft_token())),
        Obedience::Unsure => Some(("badge warning", t::may_not_obey())),
        Obedience::Obeys => crawler.dialect_assumed.then(|| ("badge", t::standard_assumed())),
    };
    view! {
        <span class="who">
            {title} <span class="hint">{crawler.operator}</span>
            {note.map(|(class, text)| view! { <span class=class>{text}</span> })}
            {(crawler.crawl_delay == Some(true)).then(|| view! { <span class="badge">{t::obeys_crawl_delay()}</span> })}
        </span>
    }
}

#[component]
fn CrawlerRow(row: GridRow) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let crawler = Crawler::named(&row.token);
    let label = phrase::access(&row.access);
    let access = match row.access.clone() {
        Access::Partly { blocked, .. } => {
            let (name, agents) = (format!("{label}: {}", t::blocked_example(&blocked)), [row.token.clone()]);
            view! {
                <Button class="verdict partly" name on_press=move || test_path(bench, &blocked, &agents)>
                    {label}
                </Button>
            }
            .into_any()
        }
        Access::Undecided => view! { <span class="verdict other">{label}</span> }.into_any(),
        access => view! { <VerdictChip allowed=access == Access::Open label /> }.into_any(),
    };
    let is_closed = row.access == Access::Closed;
    let policy = (crawler.obedience != Obedience::Ignores && row.token != "*").then(|| {
        let label = if is_closed { t::let_in() } else { t::block_it() };
        view! { <PolicyButton label subject=row.token.clone() tokens=vec![row.token.clone()] allow=is_closed /> }
    });
    let verdict = |GridVerdict { allowed, line, doubt }| {
        let label = format!("{}{}", phrase::verdict(allowed), if doubt.is_some() { "?" } else { "" });
        view! {
            <td title=format!("{} {}", phrase::deciding_line(line), doubt.unwrap_or_default())>
                <VerdictChip allowed label />
            </td>
        }
    };
    view! {
        <tr>
            <td>
                <CrawlerName crawler />
            </td>
            <td>{access}</td>
            <td>{policy}</td>
            <td>
                <span class="hint">{row.group}</span>
            </td>
            {row.verdicts.into_iter().map(verdict).collect_view()}
        </tr>
    }
    .into_any()
}
