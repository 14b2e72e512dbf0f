//! The table of URLs. It draws one screenful and asks the worker for each, whatever the number of rows.

use crate::site::app::app;
use crate::site::client::{Answered, BULK};
use crate::site::effect::scrolling;
use crate::site::{browser, crawlers_page};
use crate::ui::*;
use robotsmith_bulk::{Filter, Outcome, Row, SortKey};
use robotsmith_matcher::Url;
use robotsmith_messages::{bulk, phrase, t};
use robotsmith_worker::bulk::{Export, Rows};

const SCREENFUL: usize = 16;
const ROW_PX: usize = 34;

/// Browsers stop at a few times this height, so past it a pixel stands for more than a row's share.
const MOST_PX: usize = 5_000_000;

pub fn cells(row: &Row) -> Vec<View> {
    let (url, agent) = (row.url.clone(), row.agent.clone());
    let verdict = match row.outcome {
        Outcome::OtherSite => span("verdict other", t::other_site()),
        outcome => verdict_chip(
            outcome == Outcome::Allowed,
            &format!("{}{}", bulk::outcome(outcome), if row.uncertain { "?" } else { "" }),
        ),
    };
    let prepared = Url::prepare(&row.url);
    let is_own = row.outcome != Outcome::OtherSite
        && !app()
            .bulk
            .origins
            .read_untracked()
            .iter()
            .any(|(origin, _)| prepared.origin().is_some_and(|own| own.as_str() == origin));
    let explain = move || app().test(Url::prepare(&url).path.as_str(), std::slice::from_ref(&agent));
    let address = if is_own {
        Button::new("plain url", prepared.path.readable()).named(&row.url).on(explain)
    } else {
        span("url", &row.url)
    };
    let notes = [
        when(row.agent != app().editor.agent.get_untracked(), || span("badge", &row.agent)),
        when(!is_own && row.line.is_some(), || span("badge", t::origin_line())),
        maybe(row.status.filter(|&status| status != 200), |status| span("badge", status.to_string())),
        maybe(row.flag, |flag| span("badge warning", bulk::flag(flag).0)),
    ];
    let weight = row.weight.map(|weight| phrase::number(weight.round() as u64)).unwrap_or_default();
    vec![
        verdict,
        inline("who", [address].into_iter().chain(notes)),
        text(row.line.map(|line| line.to_string()).unwrap_or_default()),
        text(weight),
    ]
}

pub fn column_names() -> [&'static str; 4] {
    [t::verdict(), "URL", t::line_column(), t::weight()]
}

fn heads() -> impl Iterator<Item = View> {
    let query = app().bulk.query;
    column_names().into_iter().zip([SortKey::Outcome, SortKey::Url, SortKey::Line, SortKey::Weight]).map(
        move |(name, key)| {
            let (is_on, descending) = (query.read().sort == key, query.read().descending);
            let sort = move || {
                query.update(|query| {
                    (query.sort, query.descending) = (key, if is_on { !descending } else { key == SortKey::Weight })
                })
            };
            Button::new(
                "plain",
                format!(
                    "{name}{}",
                    if !is_on {
                        ""
                    } else if descending {
                        " ↓"
                    } else {
                        " ↑"
                    }
                ),
            )
            .pressed(is_on)
            .on(sort)
        },
    )
}

pub fn table() -> View {
    let (bulk, position) = (app().bulk, Signal::new(0.0));
    let count = move || bulk.view.get().map_or(0, |view| view.0);
    let first = move || (position.get() * count().saturating_sub(SCREENFUL) as f64).round() as usize;
    let rows = Answered::new().follow(BULK, move || bulk.view.get().map(|_| Rows { first: first(), count: SCREENFUL }));
    let frame = Handle::default();
    effect(move || {
        bulk.query.track();
        frame.get_untracked().into_iter().for_each(|frame| frame.set_scroll_top(0));
    });
    let scrolled = move |event: &web_sys::Event| {
        let frame = event_target::<web_sys::Element>(event);
        position.set(
            (f64::from(frame.scroll_top()) / f64::from((frame.scroll_height() - frame.client_height()).max(1)))
                .clamp(0.0, 1.0),
        );
    };
    let search = Field::filling(t::search_urls(), bulk.query.read_untracked().search.clone());
    let export = move || {
        bulk.evaluation().into_iter().for_each(|now| {
            BULK.ask(Export(now, bulk.query.get_untracked()), None, |csv| {
                browser::download_from("robots-verdicts.csv", csv)
            })
        })
    };
    let widen = move || bulk.query.update(|query| (query.filter, query.folder) = (Filter::All, "/".into()));
    let shown = live(move || {
        let is_narrowed = bulk.query.read().filter != Filter::All || bulk.query.read().folder != "/";
        all([
            span("hint row-count", t::url_count(&phrase::number(count() as u64))),
            match bulk.query.read().filter {
                Filter::Line(line) => {
                    span("hint", t::decided_by(&phrase::quoted_line(&app().file().document, Some(line))))
                }
                _ => nothing(),
            },
            when(is_narrowed, || button("link", t::clear_filter(), widen)),
        ])
    });
    let toolbar = div(
        "toolbar",
        [
            search.on_input(move |typed| bulk.query.update(|query| query.search = typed)),
            shown,
            button("", t::export_csv(), export),
        ],
    );
    let body = scrolling("card urls-table", t::all_urls()).handle(frame).on("scroll", scrolled).with([
        rows.view(|rows| crawlers_page::table(heads(), rows.iter().map(cells))),
        live(move || {
            tag("div")
                .style("height", format!("{}px", (count().saturating_sub(SCREENFUL) * ROW_PX).min(MOST_PX)))
                .empty()
        }),
    ]);
    let is_weighted = move || bulk.totals.get().is_some_and(|totals| totals.0.blocked_weight.is_some());
    tag("div")
        .class("side")
        .follow(move |side| set_attribute(side, "data-unweighted", (!is_weighted()).then_some("")))
        .with([toolbar, body])
}
