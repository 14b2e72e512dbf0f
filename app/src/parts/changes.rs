//! What an edit changes, in effect and in text.

use super::TestLink;
use crate::components::{Folded, Scroller};
use crate::editor::VerdictChip;
use leptos::prelude::*;
use robotsmith_analysis::DiffLine;
use robotsmith_messages::{phrase, t};
use robotsmith_workbench::changes::{ChangedArea, Changes, CrawlerChange};
use std::sync::Arc;

/// More crawlers than this are named in full only on request.
const CRAWLERS_NAMED: usize = 5;

/// The change in one sentence, unless there is none.
#[component]
pub fn Headline(changes: Arc<Changes>) -> impl IntoView {
    let sign = changes.effect.is_grave.then_some("✕ ");
    (!changes.verdicts.is_empty()).then(|| {
        view! {
            <p class="headline" class:grave=sign.is_some()>
                {sign}
                {changes.effect.sentence.clone()}
            </p>
        }
    })
}

#[component]
pub fn VerdictChanges(
    changes: Changes,
    /// How many areas to list.
    listed: usize,
    /// Whether the draft is the new file already, so that the tester can show an example.
    #[prop(optional)]
    can_test: bool,
) -> impl IntoView {
    let Changes { verdicts, undecided, other_lines, .. } = changes;
    let has_more = verdicts.len() > listed;
    let other_line = |line: String| view! { <p class="url">{line}</p> };
    view! {
        {(verdicts.is_empty() && undecided.is_empty())
            .then(|| view! { <p class="notice good">"✓ " {t::identical()}</p> })}
        {(!undecided.is_empty())
            .then(|| view! { <p class="notice">{t::undecided_for(&phrase::crawlers(&undecided))}</p> })}
        {verdicts.into_iter().take(listed).map(|change| view! { <Change change listed can_test /> }).collect_view()}
        {has_more.then(|| view! { <p class="hint">{t::more_areas()}</p> })}
        {(!other_lines.is_empty())
            .then(|| view! { <div class="card padded">{other_lines.into_iter().map(other_line).collect_view()}</div> })}
    }
    .into_any()
}

#[component]
fn Change(change: CrawlerChange, listed: usize, can_test: bool) -> impl IntoView {
    let CrawlerChange { crawlers, areas, has_more } = change;
    let has_more = has_more || areas.len() > listed;
    let area = |area: ChangedArea| {
        let example = if can_test {
            view! { <TestLink path=area.example agents=crawlers.clone() /> }.into_any()
        } else {
            view! { <span class="url">{area.example}</span> }.into_any()
        };
        view! {
            <div class="area">
                <VerdictChip allowed=area.now_allowed label=phrase::direction(area.now_allowed) />
                {example}
                <span class="hint url">{area.lines}</span>
            </div>
        }
    };
    let everyone = (crawlers.len() > CRAWLERS_NAMED).then(|| {
        let (summary, names) = (t::all_crawlers(&crawlers.len()), crawlers.join(", "));
        view! {
            <Folded summary>
                <p class="hint">{names}</p>
            </Folded>
        }
    });
    view! {
        <div class="card padded">
            <p class="title">{phrase::crawlers(&crawlers)}</p>
            {everyone}
            {areas.into_iter().take(listed).map(area).collect_view()}
            {has_more.then(|| view! { <p class="hint">{t::more_areas()}</p> })}
        </div>
    }
    .into_any()
}

#[component]
pub fn TextChanges(changes: Changes) -> impl IntoView {
    let Changes { diff, diff_lines_left_out, .. } = changes;
    if diff.is_empty() {
        return view! { <p class="hint">{t::same_lines()}</p> }.into_any();
    }
    let draw = |line: DiffLine| {
        let (class, sign) = match (line.old, line.new) {
            (None, None) => ("diff-line", "⋯"),
            (None, _) => ("diff-line added", "+"),
            (_, None) => ("diff-line removed", "−"),
            _ => ("diff-line", ""),
        };
        view! {
            <div class=class>
                <span class="number">{line.new.or(line.old)}</span>
                <span class="sign">{sign}</span>
                <span class="url">{line.text}</span>
            </div>
        }
    };
    view! {
        <Scroller class="card diff" name=t::text_changes()>
            {diff.into_iter().map(draw).collect_view()}
            {(diff_lines_left_out > 0).then(|| view! { <p class="hint">{t::more(&diff_lines_left_out)}</p> })}
        </Scroller>
    }
    .into_any()
}
