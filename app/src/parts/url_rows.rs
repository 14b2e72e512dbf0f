//! A loaded URL with its verdict, as a row of a table.

use super::test_path;
use crate::components::{Button, Look};
use crate::editor::{EditorHandle, VerdictChip};
use crate::services::Bench;
use leptos::prelude::*;
use robotsmith_bulk::{Outcome, Row};
use robotsmith_matcher::Url;
use robotsmith_messages::{bulk, phrase, t};

pub fn url_column_names() -> [&'static str; 4] {
    [t::verdict(), "URL", t::line_column(), t::weight()]
}

#[component]
pub fn UrlRow(row: Row) -> impl IntoView {
    let bench = expect_context::<Bench>();
    let chosen_agent = expect_context::<EditorHandle>().agent.get_untracked();
    let url = Url::prepare(&row.url);
    let has_own_file = bench.peek(|bench| {
        url.origin().is_some_and(|host| {
            bench.site().host_files.iter().any(|file| file.origin == host)
                || bench.client_files().iter().any(|(other, _)| *other == host)
        })
    });
    let verdict = match row.outcome {
        Outcome::OtherSite => view! { <span class="verdict other">{t::other_site()}</span> }.into_any(),
        outcome => {
            let label = format!("{}{}", bulk::outcome(outcome), if row.uncertain { "?" } else { "" });
            view! { <VerdictChip allowed=outcome == Outcome::Allowed label /> }.into_any()
        }
    };
    let whole = row.url.clone();
    let address = if row.outcome == Outcome::OtherSite || has_own_file {
        view! { <span class="url">{format!("{}{}", url.authority, url.path.readable())}</span> }.into_any()
    } else {
        let (path, readable, agents) = (url.path.as_str().to_owned(), url.path.readable(), [row.agent.clone()]);
        view! {
            <Button look=Look::Plain class="url" on_press=move || test_path(bench, &path, &agents)>
                <span title=whole>{readable}</span>
            </Button>
        }
        .into_any()
    };
    let badge = |text: String| view! { <span class="badge">{text}</span> };
    view! {
        <tr>
            <td>{verdict}</td>
            <td>
                <span class="who">
                    {address} {(row.agent != chosen_agent).then(|| badge(row.agent.clone()))}
                    {(has_own_file && row.line.is_some()).then(|| badge(t::origin_line().into()))}
                    {row.status.filter(|&status| status != 200).map(|status| badge(status.to_string()))}
                    {row.flag.map(|flag| view! { <span class="badge warning">{bulk::flag(flag).title}</span> })}
                </span>
            </td>
            <td>{row.line}</td>
            <td>{row.weight.map(|weight| phrase::number(weight.round() as u64))}</td>
        </tr>
    }
    .into_any()
}
