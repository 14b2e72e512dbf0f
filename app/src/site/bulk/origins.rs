//! Other origins among the URLs, each of which can be given its own robots.txt.

use crate::site::app::app;
use crate::site::browser::{self, spawn};
use crate::site::effect::{folded, scroller};
use crate::site::{live_file, opening};
use crate::ui::*;
use robotsmith_messages::phrase::number;
use robotsmith_messages::t;
use robotsmith_worker::Bytes;

/// Lines of a given file that are shown.
const LINES_SHOWN: usize = 2_000;

fn set_aside(origin: &str, count: u64) -> View {
    let give =
        |origin: String, bytes: Vec<u8>| app().bulk.origins.update(|origins| origins.push((origin, bytes.into())));
    let (picked, fetched) = (origin.to_owned(), origin.to_owned());
    let pick = move |file| {
        let origin = picked.clone();
        opening::read_robots(file, move |_, bytes| give(origin, bytes));
    };
    let fetch = move || {
        let (origin, address) = (fetched.clone(), format!("{fetched}/robots.txt"));
        spawn(async move {
            live_file::fetch_robots(&address)
                .await
                .map_or_else(|failure| app().notice.set(failure.in_words(&address)), |bytes| give(origin, bytes))
        });
    };
    div(
        "area",
        [
            span("url", origin),
            span("hint fill", t::url_count(&number(count))),
            button("", t::load(), fetch),
            browser::file_button(t::open(), t::open_robots_of(&origin), false, pick),
        ],
    )
}

/// The origins that have no file yet, with how many URLs wait for it.
pub fn waiting(origins: &[(String, u64)]) -> View {
    when(!origins.is_empty(), || {
        folded(t::origins_aside(), div("card padded", origins.iter().map(|(name, count)| set_aside(name, *count))))
    })
}

/// The files that were given, to read and to remove.
pub fn given() -> View {
    let origins = app().bulk.origins;
    let file = move |(position, (origin, bytes)): (usize, &(String, Bytes))| {
        let (name, document) = (format!("{origin}/robots.txt"), robotsmith_matcher::Document::parse(&bytes[..]));
        let lines = document.lines().take(LINES_SHOWN).map(|line| format!("{:>4}  {}\n", line.number, line.text()));
        let remove = Button::new("tool", "×")
            .named(t::remove_file(&name))
            .on(move || origins.update(|origins| drop(origins.remove(position))));
        let content = scroller("skipped url", "robots.txt", text(lines.collect::<String>()));
        div(
            "loaded",
            [
                div("area", [span("title url", name), span("hint", t::origin_file())]),
                div("skips", [folded(t::on_lines(&document.line_count()), content)]),
                remove,
            ],
        )
    };
    live(move || all(origins.read().iter().enumerate().map(file)))
}
