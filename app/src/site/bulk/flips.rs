//! On the Compare page: which of the loaded URLs change verdict.

use super::{files, rows};
use crate::site::app::app;
use crate::site::client::{Answered, BULK};
use crate::site::effect::scroller;
use crate::site::{browser, crawlers_page};
use crate::ui::*;
use robotsmith_bulk::{Flip, Flips, Outcome, Row};
use robotsmith_messages::phrase::{self, number};
use robotsmith_messages::t;
use robotsmith_worker::Bytes;
use robotsmith_worker::bulk::{Evaluate, ExportFlips, FindFlips};

const PAIRS_LISTED: usize = 20;
const URLS_PREVIEWED: usize = 5;

fn question() -> Option<FindFlips> {
    Some(FindFlips(app().baseline_bytes()?, app().bulk.evaluation()?))
}

fn pair(flip: &Flip) -> View {
    let (old, new) = (app().baseline.get_untracked().unwrap_or_default(), app().editor.current());
    let lines =
        format!("{} → {}", phrase::quoted_line(&old, flip.old_line), phrase::quoted_line(&new.document, flip.new_line));
    let weight = when(flip.weight > 0.0, || span("badge", format!("{} {}", t::weight(), number(flip.weight as u64))));
    div(
        "area",
        [
            verdict_chip(flip.now_allowed, phrase::direction(flip.now_allowed)),
            span("title", t::url_count(&number(flip.count))),
            weight,
            span("hint url", lines),
        ],
    )
}

fn summary(flips: &Flips) -> String {
    let total = app().bulk.totals.get().map_or(0, |totals| totals.0.all.total());
    let percent = (flips.with_repeats * 100 + total / 2).checked_div(total).filter(|_| flips.count > 0);
    let share = percent.map(|percent| {
        let percent = match percent {
            0 => "<1".into(),
            100 if flips.with_repeats < total => ">99".into(),
            _ => percent.to_string(),
        };
        t::flips_share(&number(flips.with_repeats), &number(total), &percent)
    });
    format!("{} {}", t::flips_summary(&number(flips.count)), share.unwrap_or_default())
}

/// In a preview: what the file as it would be does to the loaded URLs.
pub fn impact(robots: Bytes) -> View {
    let question = move || {
        let now = app().bulk.evaluation()?;
        Some(FindFlips(now.robots.clone(), Evaluate { robots: robots.clone(), ..now }))
    };
    let row = |row: &Row| {
        let allowed = row.outcome == Outcome::Allowed;
        div(
            "area",
            [verdict_chip(allowed, phrase::direction(allowed)), span("url fill", &row.url), span("hint", &row.agent)],
        )
    };
    when(!app().bulk.files.read().is_empty(), || {
        Answered::new().follow(BULK, question).view(move |flips| {
            div(
                "card padded impact",
                [para("title", summary(flips)), all(flips.rows.iter().take(URLS_PREVIEWED).map(row))],
            )
        })
    })
}

fn found(flips: &Flips) -> View {
    let export = || {
        question().into_iter().for_each(|question| {
            BULK.ask(ExportFlips(question), None, |csv| browser::download_from("robots-changes.csv", csv))
        })
    };
    let set_aside = app().bulk.totals.get().map_or(0, |totals| totals.0.other_site);
    all([
        div("toolbar", [span("fill", summary(flips)), when(flips.count > 0, || button("", t::export_csv(), export))]),
        when(set_aside > 0, || para("notice", t::flips_set_aside(&number(set_aside)))),
        when(flips.count > 0, || {
            all([
                div("card padded", flips.by_lines.iter().take(PAIRS_LISTED).map(pair)),
                scroller(
                    "card urls-table flips",
                    t::your_urls(),
                    crawlers_page::table(rows::column_names().map(text), flips.rows.iter().map(rows::cells)),
                ),
            ])
        }),
    ])
}

/// `changed` gives the crawlers whose verdicts differ anywhere.
pub fn flips(changed: impl Fn() -> Vec<String> + Send + 'static) -> View {
    let (bulk, answer) = (app().bulk, Answered::new().follow(BULK, question));
    let content = live(move || {
        if bulk.files.read().is_empty() && bulk.reading.read().is_empty() {
            para("hint", t::flips_hint())
        } else {
            answer.view(found)
        }
    });
    let others = live(move || {
        let changed = changed();
        let is_missed =
            !changed.is_empty() && !changed.contains(&app().editor.agent.get()) && !bulk.files.read().is_empty();
        when(is_missed, || para("notice", t::flips_others(&phrase::crawlers(&changed))))
    });
    all([
        div(
            "toolbar",
            [heading(t::your_urls()), crate::editor::picker(app().editor), span("fill", ""), files::add_button()],
        ),
        files::forgotten(),
        others,
        content,
    ])
}
