//! The Crawlers page: every crawler against the whole site and the user's URLs, and the policy buttons.

use super::app::app;
use super::client::{ANALYSIS, Answered};
use super::effect::{propose, scroller};
use crate::ui::*;
use robotsmith_analysis::Access;
use robotsmith_analysis::tasks::Task;
use robotsmith_matcher::{Crawler, Obedience, Purpose};
use robotsmith_messages::{GridRow, phrase, t};
use robotsmith_worker::analysis::Grid;

/// A file can name thousands of crawlers of its own; the search finds the rest.
const ROWS_A_PURPOSE: usize = 150;

pub fn table(heads: impl IntoIterator<Item = View>, rows: impl IntoIterator<Item = Vec<View>>) -> View {
    let head = |head| tag("th").attr("scope", "col").holding(head);
    let row = |cells: Vec<View>| tag("tr").with(cells.into_iter().map(|cell| tag("td").holding(cell)));
    let heads = tag("tr").with(heads.into_iter().map(head));
    tag("table").with([tag("thead").holding(heads), tag("tbody").with(rows.into_iter().map(row))])
}

fn policy(label: &str, subject: &str, tokens: Vec<String>, allow: bool) -> View {
    let title = format!("{label}: {subject}");
    Button::new("", label)
        .named(&title)
        .on(move || propose(title.clone(), Task::Policy { tokens: tokens.clone(), allow }))
}

fn cells(row: &GridRow, crawler: &Crawler) -> Vec<View> {
    let token = row.token.clone();
    let test = |path: &String, class, label| {
        let (path, token) = (path.clone(), token.clone());
        Button::new(class, label)
            .named(format!("{label}: {}", t::blocked_example(&path)))
            .on(move || app().test(&path, std::slice::from_ref(&token)))
    };
    let access = match &row.access {
        Access::Partly { blocked, .. } => test(blocked, "verdict partly", phrase::access(&row.access)),
        Access::Undecided => span("verdict other", t::undecided()),
        access => verdict_chip(*access == Access::Open, phrase::access(access)),
    };
    let name = phrase::crawler(&row.token);
    let note = match crawler.obedience {
        Obedience::Ignores => span("badge error", t::cannot_be_stopped()),
        Obedience::Unsure if crawler.is_draft_token() => span("badge", t::draft_token()),
        Obedience::Unsure => span("badge warning", t::may_not_obey()),
        Obedience::Obeys => when(crawler.dialect_assumed, || span("badge", t::standard_assumed())),
    };
    let delay = when(crawler.crawl_delay == Some(true), || span("badge", "Crawl-delay"));
    let title =
        if crawler.documentation.is_empty() { span("title", name) } else { link(name, crawler.documentation.into()) };
    let is_closed = row.access == Access::Closed;
    let can_set = crawler.obedience != Obedience::Ignores && row.token != "*";
    let buttons = when(can_set, || {
        policy(if is_closed { t::let_in() } else { t::block() }, name, vec![row.token.clone()], is_closed)
    });
    let verdicts = row.verdicts.iter().map(|(allowed, line, doubt)| {
        let title = format!("{} {}", phrase::deciding_line(*line), doubt.as_deref().unwrap_or_default());
        let chip =
            verdict_chip(*allowed, &format!("{}{}", phrase::verdict(*allowed), if doubt.is_some() { "?" } else { "" }));
        tag("span").attr("title", &title).holding(chip)
    });
    [inline("who", [title, span("hint", crawler.operator), note, delay]), access, buttons, span("hint", &row.group)]
        .into_iter()
        .chain(verdicts)
        .collect()
}

fn section(purpose: Purpose, rows: &[(&GridRow, Crawler)]) -> View {
    let rows: Vec<_> = rows.iter().filter(|(_, crawler)| crawler.purpose == purpose).collect();
    let tokens =
        || rows.iter().filter(|(_, crawler)| !crawler.is_draft_token()).map(|(row, _)| row.token.clone()).collect();
    let count = |wanted: Access| rows.iter().filter(|(row, _)| row.access == wanted).count();
    let (name, open, closed) = (phrase::purpose(purpose), count(Access::Open), count(Access::Closed));
    let heads = [t::crawler(), t::whole_site(), t::policy(), t::deciding_group()].map(text).into_iter();
    let paths = untrack(|| app().editor.paths());
    when(!rows.is_empty(), || {
        tag("div").attr("id", purpose.name()).with([
            div(
                "toolbar purpose",
                [
                    heading(name),
                    span("hint fill", t::access_counts(&open, &(rows.len() - open - closed), &closed)),
                    when(purpose != Purpose::Other, || {
                        inline(
                            "pair",
                            [
                                policy(t::let_all_in(), name, tokens(), true),
                                policy(t::block_all(), name, tokens(), false),
                            ],
                        )
                    }),
                ],
            ),
            scroller(
                "card grid",
                name,
                table(
                    heads.chain(paths.iter().map(|path| code(path.as_str()))),
                    rows.iter().take(ROWS_A_PURPOSE).map(|(row, crawler)| cells(row, crawler)),
                ),
            ),
            when(rows.len() > ROWS_A_PURPOSE, || para("hint", t::more(&(rows.len() - ROWS_A_PURPOSE)))),
        ])
    })
}

pub fn page() -> View {
    let search = Signal::new(String::new());
    let field = Field { name: t::find_crawler().into(), placeholder: t::find_crawler(), ..Field::default() };
    let grid = Answered::new().follow(ANALYSIS, || Some(Grid(app().subject()))).view(move |rows| {
        let words = search.get();
        let rows: Vec<_> = rows
            .iter()
            .map(|row| (row, Crawler::named(&row.token)))
            .filter(|(_, crawler)| crawler.answers_to(&words))
            .collect();
        all(Purpose::ALL.map(|purpose| section(purpose, &rows)))
    });
    div(
        "page",
        [
            div("toolbar", [para("hint fill", t::crawlers_intro()), field.on_input(move |typed| search.set(typed))]),
            grid,
        ],
    )
}
