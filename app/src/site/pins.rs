//! Pins, and the other buttons under a tested URL.

use super::app::app;
use super::effect::preview;
use super::{browser, dialog, helper};
use crate::ui::*;
use robotsmith_analysis::tasks::Task;
use robotsmith_matcher::{Crawler, Path, Reading};
use robotsmith_messages::{phrase, t};
use robotsmith_project::{Pin, write_pins};

const ALARMS_SHOWN: usize = 5;

fn is_for(pin: &Pin, path: &str) -> bool {
    pin.path == path && pin.agent == app().editor.agent.get()
}

pub fn is_pinned(path: &str) -> bool {
    app().pins.read().iter().any(|pin| is_for(pin, path))
}

/// The pins that do not hold, each with its deciding line.
pub fn broken() -> Vec<(Pin, Option<usize>)> {
    let (file, panel, mut others) = (app().file(), app().editor.panel.get(), Vec::<Reading>::new());
    let check = |pin: Pin| {
        let reads = |reading: &Reading| reading.crawler.token.eq_ignore_ascii_case(&pin.agent);
        if !reads(&panel.chosen) && !others.iter().any(reads) {
            others.push(Reading::new(&file.document, &Crawler::named(&pin.agent)));
        }
        let verdict =
            others.iter().find(|reading| reads(reading)).unwrap_or(&panel.chosen).judge(&Path::prepare(&pin.path));
        (verdict.allowed != pin.allow).then_some((pin, verdict.line))
    };
    app().pins.get().into_iter().filter_map(check).collect()
}

fn path_button(pin: &Pin) -> View {
    let Pin { path, agent, .. } = pin.clone();
    button("link url", &pin.path, move || {
        dialog::close();
        app().test(&path, std::slice::from_ref(&agent));
    })
}

pub fn alarm() -> View {
    live(|| {
        let broken = broken();
        let line = |(pin, line): &(Pin, _)| {
            let (crawler, line) = (phrase::crawler(&pin.agent), phrase::deciding_line(*line));
            sentence(
                "",
                [
                    span("title", format!("✕ {}", t::pin_broken())),
                    path_button(pin),
                    text(if pin.allow {
                        t::pin_now_blocked(&crawler, &line)
                    } else {
                        t::pin_now_allowed(&crawler, &line)
                    }),
                ],
            )
        };
        let more = when(broken.len() > ALARMS_SHOWN, || para("", t::more(&(broken.len() - ALARMS_SHOWN))));
        when(!broken.is_empty(), || div("notice bad", [all(broken.iter().take(ALARMS_SHOWN).map(line)), more]))
    })
}

pub fn url_tools(path: &str, allowed: bool) -> View {
    let (app, pinned, pin_path, decide_path) = (app(), is_pinned(path), path.to_owned(), path.to_owned());
    let toggle = move || {
        let mut pins = app.pins.get_untracked();
        pins.retain(|pin| !is_for(pin, &pin_path));
        pins.extend((!pinned).then(|| Pin {
            allow: allowed,
            path: pin_path.clone(),
            agent: app.editor.agent.get_untracked(),
        }));
        app.pins.set(pins);
    };
    let label = if allowed { t::block_url() } else { t::allow_url() };
    let decide = move || {
        let path = decide_path.clone();
        dialog::open(label, move || {
            let (scope, path) = (Signal::new(0), path.clone());
            let choice = div(
                "toolbar",
                [code(&path), helper::choice(t::what(), vec![t::scope_url().into(), t::scope_folder().into()], scope)],
            );
            all([
                choice,
                preview(move || {
                    Some(Task::Decide {
                        agent: app.editor.agent.get(),
                        path: path.clone(),
                        allow: !allowed,
                        folder: scope.get() == 1,
                    })
                }),
            ])
        });
    };
    let pin_label = match (pinned, allowed) {
        (true, _) => t::unpin(),
        (false, true) => t::pin_allowed(),
        (false, false) => t::pin_blocked(),
    };
    div("toolbar", [button("", label, decide), button("", pin_label, toggle)])
}

/// Adds the pins of a pin file.
pub fn import(new: Vec<Pin>) {
    app().pins.update(|pins| {
        pins.retain(|pin| !new.iter().any(|other| (&other.path, &other.agent) == (&pin.path, &pin.agent)));
        pins.extend(new);
    });
}

pub fn list() -> View {
    let pins = app().pins;
    let row = move |(at, pin): (usize, &Pin)| {
        let remove = Button::new("tool", "×")
            .named(t::unpin_path(&pin.path))
            .on(move || pins.update(|pins| drop(pins.remove(at))));
        div(
            "area",
            [
                span("badge", if pin.allow { t::must_allow() } else { t::must_block() }),
                path_button(pin),
                span("hint fill", phrase::crawler(&pin.agent)),
                remove,
            ],
        )
    };
    let export = move || browser::download("robots.pins", write_pins(&pins.read_untracked()).as_bytes());
    live(move || {
        let toolbar = || div("toolbar", [heading(t::pins()), span("fill", ""), button("", t::export_pins(), export)]);
        when(!pins.read().is_empty(), || all([toolbar(), div("card padded", pins.read().iter().enumerate().map(row))]))
    })
}
