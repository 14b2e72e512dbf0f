//! The totals, and the URLs by folder, parameter, rule, crawler and origin.

use crate::site::app::app;

use crate::site::effect::{folded, propose};

use crate::ui::*;
use robotsmith_analysis::tasks::Task;
use robotsmith_bulk::{Coverage, Filter, Outcome, Tally, Totals};
use robotsmith_matcher::Field as Key;
use robotsmith_messages::phrase::number;
use robotsmith_messages::{bulk, t};

const RULES_LISTED: usize = 40;
const UNUSED_LISTED: usize = 300;

/// A button that narrows the table, or widens it again.
fn filter_button(class: &'static str, content: View, filter: Filter) -> View {
    let query = app().bulk.query;
    let is_on = query.read().filter == filter;
    Button::holding(class, content)
        .pressed(is_on)
        .on(move || query.update(|query| query.filter = if is_on { Filter::All } else { filter.clone() }))
}

pub fn totals() -> View {
    let tile = |class, count, label: &str, filter| {
        filter_button(class, all([span("figure", number(count)), span("", label)]), filter)
    };
    app().bulk.totals.view(move |(totals, guessed)| {
        let blocked = totals
            .blocked_weight
            .map_or_else(|| t::blocked().into(), |weight| t::blocked_weighing(&number(weight as u64)));
        let flag = |&(flag, count): &(_, u64)| {
            let (title, advice) = bulk::flag(flag);
            filter_button(
                "plain area",
                all([span("badge warning", number(count)), span("title", title), span("hint", advice)]),
                Filter::Flag(flag),
            )
        };
        all([
            div(
                "tiles",
                [
                    tile("tile", totals.all.total() + totals.other_site, t::all_urls(), Filter::All),
                    tile(
                        "tile allow",
                        totals.all.allowed,
                        &format!("✓ {}", t::allowed()),
                        Filter::Outcome(Outcome::Allowed),
                    ),
                    tile(
                        "tile disallow",
                        totals.all.blocked,
                        &format!("✕ {blocked}"),
                        Filter::Outcome(Outcome::Blocked),
                    ),
                    when(totals.other_site > 0, || {
                        tile("tile", totals.other_site, t::other_site(), Filter::Outcome(Outcome::OtherSite))
                    }),
                    when(totals.uncertain > 0, || tile("tile", totals.uncertain, t::uncertain(), Filter::Uncertain)),
                ],
            ),
            maybe(guessed.as_ref(), |origin| para("hint", t::site_guessed(origin))),
            when(!totals.flags.is_empty(), || div("card padded", totals.flags.iter().map(flag))),
            super::origins::waiting(&totals.origins),
        ])
    })
}

/// A name, a bar of allowed against blocked, and the two figures.
fn share(name: &str, tally: Tally, largest: u64) -> View {
    let part = |allowed: bool, count: u64| bar(allowed, (count * 100).div_ceil(largest.max(1)) as usize);
    let figures = format!("✓ {}  ✕ {}", number(tally.allowed), number(tally.blocked));
    inline(
        "share",
        [
            span("url", name),
            inline("gauge", [part(true, tally.allowed), part(false, tally.blocked)]),
            span("hint", figures),
        ],
    )
}

fn folders() -> View {
    let bulk = app().bulk;
    let enter = move |folder: String| move || bulk.query.update(|query| query.folder.clone_from(&folder));
    bulk.view.view(move |(_, children)| {
        let (folder, largest) =
            (bulk.query.read_untracked().folder.clone(), children.first().map_or(0, |(_, tally)| tally.total()));
        let ends = folder.match_indices('/').map(|(at, _)| at + 1);
        let crumbs = folder
            .split_inclusive('/')
            .zip(ends)
            .map(|(name, end)| button("link url", name, enter(folder[..end].to_owned())));
        let child = |(name, tally): &(String, Tally)| match name.as_str() {
            "" => div("area", [share(t::pages_here(), *tally, largest)]),
            _ => Button::holding("plain area", share(name, *tally, largest)).on(enter(format!("{folder}{name}"))),
        };
        all([
            div("toolbar", [heading(t::by_folder()), inline("crumbs", crumbs)]),
            div("card padded list", children.iter().map(child)),
        ])
    })
}

fn parameter(name: &str, tally: Tally, largest: u64) -> View {
    let (title, task) =
        (t::block_parameter(&name), Task::BlockParameter { agent: app().editor.agent.get(), name: name.to_owned() });
    let block = Button::new("", t::block())
        .named(&title)
        .disabled(tally.allowed == 0)
        .on(move || propose(title.clone(), task.clone()));
    div("area", [filter_button("plain fill", share(name, tally, largest), Filter::Parameter(name.to_owned())), block])
}

fn coverage(totals: &Totals) -> View {
    let file = app().editor.current();
    let rule_text = |line: usize| {
        format!("{line:>4}  {}: {}", file.document.line(line).field().key(), file.document.line(line).value_text())
    };
    let (mut used, unused): (Vec<&(usize, Coverage)>, Vec<_>) =
        totals.coverage.iter().partition(|(_, coverage)| coverage.decides > 0);
    used.sort_unstable_by_key(|(_, coverage)| u64::MAX - coverage.decides);
    let rule = |&&(line, coverage): &&(usize, Coverage)| {
        let opens = when(file.document.line(line).field() == Key::Allow, || {
            span("badge info", t::opens(&number(coverage.opens)))
        });
        filter_button(
            "plain area",
            all([span("url fill", rule_text(line)), opens, span("hint", number(coverage.decides))]),
            Filter::Line(line),
        )
    };
    let idle = all([
        para("hint", t::unused_hint()),
        div("", unused.iter().take(UNUSED_LISTED).map(|(line, _)| para("url", rule_text(*line)))),
    ]);
    all([
        div("toolbar", [heading(t::by_rule())]),
        when(!used.is_empty(), || div("card padded list", used.iter().take(RULES_LISTED).map(rule))),
        when(!unused.is_empty(), || folded(t::unused_rules(&unused.len()), idle)),
    ])
}

pub fn breakdown() -> View {
    let rest = app().bulk.totals.view(|(totals, _)| {
        let list = |title: &str, items: &[(String, Tally)], row: &dyn Fn(&str, Tally, u64) -> View| {
            let rows = items.iter().map(|(name, tally)| row(name, *tally, items[0].1.total()));
            when(!items.is_empty(), || all([div("toolbar", [heading(title)]), div("card padded list", rows)]))
        };
        let crawler = |token: &str, tally, largest| {
            filter_button("plain area", share(token, tally, largest), Filter::BlockedHits(token.to_owned()))
        };
        all([
            list(t::by_parameter(), &totals.parameters, &parameter),
            list(t::by_crawler(), &totals.hits, &crawler),
            coverage(totals),
        ])
    });
    div("", [folders(), rest])
}
