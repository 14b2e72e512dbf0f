//! Adding files, and what was read from each.

use crate::site::app::app;
use crate::site::browser::{self, spawn};
use crate::site::effect::{folded, scroller};
use crate::site::{dialog, live_file};
use crate::ui::*;
use robotsmith_bulk::{Skipped, Summary};
use robotsmith_matcher::{Field as Key, Url};
use robotsmith_messages::{bulk, phrase, t};

/// Sitemaps fetched by one press.
const MOST_FETCHED: usize = 500;

/// Names the files that a reload dropped.
pub fn forgotten() -> View {
    live(|| {
        maybe(app().bulk.files.read().is_empty().then(super::state::names_before_reload).flatten(), |names| {
            para("notice", t::add_again(&names))
        })
    })
}

pub fn add_button() -> View {
    browser::file_button(t::add_files(), t::add_url_files(), true, |file| {
        app().bulk.add(file.name(), file.into(), None)
    })
}

/// Fetches the sitemaps that are not loaded yet, and stops at the first that fails.
fn fetch_button(label: fn(&dyn std::fmt::Display) -> String, mut addresses: Vec<String>) -> View {
    let bulk = app().bulk;
    addresses.retain(|address| {
        Url::prepare(address).has_scheme() && !bulk.files.read().iter().any(|(name, _)| name == address)
    });
    addresses.truncate(MOST_FETCHED);
    let count = addresses.len();
    let fetch = move || {
        let addresses = addresses.clone();
        spawn(async move {
            for address in addresses {
                app().editor.status.set(t::loading(&address));
                match live_file::fetch(&address).await {
                    Ok(body) => bulk.add(address, body, None),
                    Err(failure) => {
                        app().notice.set(failure.in_words(&address));
                        break;
                    }
                }
            }
            app().editor.status.set(String::new());
        });
    };
    when(count > 0, || button("", label(&count), fetch))
}

fn skipped(skipped: &Skipped) -> View {
    let (title, rows, unlisted) = (
        t::skipped(&phrase::number(skipped.count), &bulk::skip(skipped.reason)),
        skipped.rows.clone(),
        skipped.count - skipped.rows.len() as u64,
    );
    let list: String = rows.iter().map(|(row, text)| format!("{row:>6}  {text}\n")).collect();
    folded(
        title,
        scroller(
            "skipped url",
            t::skipped_rows(),
            all([text(list), when(unlisted > 0, || text(t::more(&phrase::number(unlisted))))]),
        ),
    )
}

fn file(position: usize, name: &str, summary: &Summary, is_busy: bool) -> View {
    let bulk = app().bulk;
    let columns = maybe(summary.columns.as_ref(), |columns| {
        let names = [t::whole_line().to_owned()].into_iter().chain(columns.names.iter().cloned()).collect();
        let weight = maybe(columns.weight, |weight| span("hint", t::weighted_by(&columns.names[weight])));
        all([
            span("hint", t::url_column()),
            select(t::url_column(), names, columns.url + 1, move |column| bulk.choose_column(position, column)),
            weight,
            maybe(bulk::other_columns(columns), |others| span("hint", others)),
        ])
    });
    let remove =
        Button::new("tool", "×").named(t::remove_file(&name)).disabled(is_busy).on(move || bulk.remove(position));
    div(
        "loaded",
        [
            div(
                "area",
                [
                    span("title url", name),
                    span("hint", bulk::summary(summary)),
                    columns,
                    fetch_button(t::fetch_children, summary.children.clone()),
                ],
            ),
            div("skips", summary.skipped.iter().map(skipped)),
            remove,
        ],
    )
}

fn paste() -> View {
    let pasted = Signal::new(String::new());
    let add = move || {
        app().bulk.add(t::pasted_text().into(), browser::blob(pasted.get_untracked().as_bytes()), None);
        dialog::close();
    };
    all([
        uncorrected("textarea", t::paste_urls())
            .attr("rows", "12")
            .attr("wrap", "off")
            .on("input", move |event| pasted.set(value_of(event)))
            .empty(),
        div("toolbar end", [button("primary", t::add(), add)]),
    ])
}

pub fn panel() -> View {
    let bulk = app().bulk;
    let sitemaps = live(|| {
        let file = app().file();
        fetch_button(
            t::fetch_sitemaps,
            file.document
                .lines()
                .filter(|line| line.field() == Key::Sitemap)
                .map(|line| line.value_text().into_owned())
                .collect(),
        )
    });
    let reading = live(move || {
        maybe(bulk.reading.read().first(), |name| {
            let bar = tag("progress")
                .attr("aria-label", &t::loading(name))
                .attr("max", "100")
                .number("value", Some((bulk.progress.get() * 100.0) as usize))
                .empty();
            div("area", [span("url", t::loading(name)), bar, button("", t::cancel(), move || bulk.cancel())])
        })
    });
    let loaded = live(move || {
        all(bulk
            .files
            .read()
            .iter()
            .enumerate()
            .map(|(at, (name, summary))| file(at, name, summary, !bulk.reading.read().is_empty())))
    });
    let invitation = div(
        "toolbar",
        [
            add_button(),
            button("", t::paste_urls(), || dialog::open(t::paste_urls(), paste)),
            sitemaps,
            span("hint fill", t::drop_hint()),
        ],
    );
    div("card padded dropzone", [invitation, forgotten(), reading, loaded, super::origins::given()])
}
