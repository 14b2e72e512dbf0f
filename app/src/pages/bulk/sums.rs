//! The totals of the bulk test.

use super::hosts::WaitingHosts;
use crate::components::{Button, Look};
use crate::parts::{Answered, UrlResults};
use crate::services::Bench;
use leptos::prelude::*;
use robotsmith_bulk::{Filter, Flag, Outcome};
use robotsmith_messages::phrase::number;
use robotsmith_messages::{bulk, t};
use robotsmith_worker::bulk::Evaluation;
use std::sync::Arc;

/// A button that narrows the table, or widens it again.
#[component]
pub(super) fn FilterButton(
    #[prop(optional)] look: Look,
    class: &'static str,
    filter: Filter,
    children: Children,
) -> impl IntoView {
    let query = expect_context::<UrlResults>().query;
    let filter = StoredValue::new(filter);
    let is_on = Memo::new(move |_| query.read().filter == *filter.read_value());
    let toggle = move || {
        let next = if is_on.get() { Filter::All } else { filter.get_value() };
        query.write().filter = next;
    };
    view! {
        <Button look class pressed=is_on on_press=toggle>
            {children()}
        </Button>
    }
}

#[component]
fn Tile(class: &'static str, count: u64, #[prop(into)] label: String, filter: Filter) -> impl IntoView {
    view! {
        <FilterButton class filter>
            <span class="figure">{number(count)}</span>
            <span>{label}</span>
        </FilterButton>
    }
}

#[component]
pub fn Tiles() -> impl IntoView {
    let skipped = expect_context::<Bench>().of_site(|site| site.url_files.untested());
    let flagged = |&(flag, count): &(Flag, u64)| {
        let bulk::FlagText { title, advice } = bulk::flag(flag);
        view! {
            <FilterButton look=Look::Plain class="area" filter=Filter::Flag(flag)>
                <span class="badge warning">{number(count)}</span>
                <span class="title">{title}</span>
                <span class="hint">{advice}</span>
            </FilterButton>
        }
    };
    let draw = move |evaluation: Arc<Evaluation>| {
        let totals = &evaluation.totals;
        let blocked = totals
            .blocked_weight
            .map_or_else(|| t::blocked().into(), |weight| t::blocked_weighing(&number(weight as u64)));
        let map = totals.migration;
        let go_or_not = move || {
            bulk::migration(&map, skipped.get()).map(|sentence| {
                view! {
                    <p class="notice title" class:good=map.is_go(skipped.get()) class:bad=!map.is_go(skipped.get())>
                        {sentence}
                    </p>
                }
            })
        };
        let optional = |count: u64, label: &'static str, filter| {
            (count > 0).then(|| view! { <Tile class="tile" count label filter /> })
        };
        view! {
            <div class="tiles">
                <Tile
                    class="tile"
                    count=totals.all.total() + totals.other_site
                    label=t::all_urls()
                    filter=Filter::All
                />
                <Tile
                    class="tile allow"
                    count=totals.all.allowed
                    label=format!("✓ {}", t::allowed())
                    filter=Filter::Outcome(Outcome::Allowed)
                />
                <Tile
                    class="tile disallow"
                    count=totals.all.blocked
                    label=format!("✕ {blocked}")
                    filter=Filter::Outcome(Outcome::Blocked)
                />
                {optional(totals.other_site, t::other_site(), Filter::Outcome(Outcome::OtherSite))}
                {optional(totals.uncertain, t::uncertain(), Filter::Uncertain)}
            </div>
            {evaluation.guessed_site.as_ref().map(|origin| view! { <p class="hint">{t::site_guessed(origin)}</p> })}
            {(!totals.flags.is_empty())
                .then(|| view! { <div class="card padded">{totals.flags.iter().map(flagged).collect_view()}</div> })}
            <WaitingHosts hosts=totals.origins.clone() />
            {go_or_not}
        }
    };
    let evaluation = expect_context::<UrlResults>().evaluation;
    view! { <Answered answer=evaluation children=draw /> }
}
