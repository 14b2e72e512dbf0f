//! Ways to hand the work on: a link, a project file, a report, and markup for a docs page.

use super::app::app;
use super::client::{ANALYSIS, Answered};
use super::{browser, dialog, helper};
use crate::ui::*;
use robotsmith_messages::t;
use robotsmith_project::Embed;
use robotsmith_worker::analysis::{Pack, WriteReport};

fn copyable(name: &'static str, rows: &'static str, content: String) -> View {
    let (outcome, copied) = (Signal::new(String::new()), content.clone());
    let copy = move || browser::copy(&copied, move |words| outcome.set(words.into()));
    all([
        uncorrected("textarea", name)
            .flag("readonly", true)
            .attr("rows", rows)
            .property("value", content.into())
            .empty(),
        div("toolbar end", [announcer(live(move || text(outcome.get()))), button("primary", t::copy(), copy)]),
    ])
}

fn embed() -> View {
    let (editor, form) = (app().editor, Signal::new(0));
    let texts = [browser::base(), editor.current().document.display(), editor.urls.get(), editor.agent.get()];
    let with = move |write: fn(&Embed) -> String| {
        write(&Embed { base: &texts[0], robots: &texts[1], urls: &texts[2], agent: &texts[3] })
    };
    let preview = tag("iframe").attr("title", t::preview()).attr("src", &with(|embed| embed.frame_url())).empty();
    all([
        div("toolbar", [helper::choice(t::embed(), vec![t::embed_script().into(), t::embed_frame().into()], form)]),
        live(move || {
            copyable(
                t::snippet(),
                "7",
                with(if form.get() == 0 { |embed| embed.element() } else { |embed| embed.frame() }),
            )
        }),
        preview,
    ])
}

pub fn open() {
    let app = app();
    let report = move || {
        ANALYSIS.ask(WriteReport(app.subject(), app.baseline_bytes()), None, |html| {
            browser::download("robots-report.html", html.as_bytes())
        })
    };
    dialog::open(t::share(), move || {
        Answered::new().follow(ANALYSIS, move || Some(Pack(browser::base(), app.project()))).view(
            move |(link, file)| {
                let file = file.clone();
                let option = |label, hint, action: Box<dyn Fn()>| {
                    div("area", [button("", label, action), span("hint fill", hint)])
                };
                all([
                    link.clone().map_or_else(
                        || para("notice", t::link_too_long()),
                        |link| all([para("hint", t::link_hint()), copyable(t::the_link(), "3", link)]),
                    ),
                    option(
                        t::project_file(),
                        t::project_file_hint(),
                        Box::new(move || browser::download("project.robotsmith", &file)),
                    ),
                    option(t::report(), t::report_hint(), Box::new(report)),
                    option(t::embed(), t::embed_hint(), Box::new(|| dialog::open(t::embed(), embed))),
                ])
            },
        )
    });
}
