//! Fetches a site's live file: through `robotsmith serve` where that serves the page, and otherwise directly.

use super::app::app;
use super::browser::{self, Fallible, spawn, wait};
use super::{compare_page, dialog, drafts, opening};
use crate::ui::*;
use robotsmith_matcher::{IMITATED, MAX_FILE_BYTES, Origin};
use robotsmith_messages::{phrase, t};
use robotsmith_project::Project;
use wasm_bindgen::JsCast;
use web_sys::{AbortSignal, Blob, Headers, RequestCache, RequestCredentials, RequestInit, Response};

const TIME_LIMIT_MS: u32 = 40_000;

pub enum Failure {
    Status(u16),
    /// In the local fetcher's words.
    Refused(String),
    /// A page cannot tell CORS from a network fault.
    Unreachable,
    TooLarge,
}

impl Failure {
    pub fn in_words(&self, address: &str) -> String {
        match self {
            Self::Status(status) if address.ends_with("/robots.txt") => {
                format!("{} {}", t::answered_with(&address, status), phrase::status(*status))
            }
            Self::Status(status) => t::answered_with(&address, status),
            Self::Refused(why) => t::fetch_refused(&address, why),
            Self::Unreachable => t::fetch_unreachable(&address),
            Self::TooLarge => t::too_large(&address),
        }
    }
}

async fn send(address: &str, request: &RequestInit) -> Fallible<(Response, Blob)> {
    request.set_cache(RequestCache::NoStore);
    request.set_credentials(RequestCredentials::Omit);
    request.set_signal(Some(&AbortSignal::timeout_with_u32(TIME_LIMIT_MS)));
    let response: Response = wait(window().fetch_with_str_and_init(address, request)).await?.unchecked_into();
    let body = wait(response.blob()?).await?.unchecked_into();
    Ok((response, body))
}

/// The local fetcher's status and body; nothing if this page has no fetcher behind it.
async fn through_fetcher(address: &str, crawler: &str) -> Option<(String, Blob)> {
    matches!(window().location().hostname().ok()?.as_str(), "localhost" | "127.0.0.1").then_some(())?;
    let (request, headers) = (RequestInit::new(), Headers::new().ok()?);
    headers.set("x-crawler", crawler).ok()?;
    request.set_method("POST");
    request.set_headers(&headers);
    request.set_body(&address.into());
    let (response, body) = send("api/fetch", &request).await.ok()?;
    Some((response.headers().get("x-fetched").ok()??, body))
}

async fn body_of(status: &str, body: Blob) -> Result<Blob, Failure> {
    match status.parse() {
        Ok(200) => Ok(body),
        Ok(status) => Err(Failure::Status(status)),
        Err(_) => Err(Failure::Refused(
            String::from_utf8_lossy(&browser::bytes_of(&body).await.unwrap_or_default()).into_owned(),
        )),
    }
}

/// The body of a 200 answer. Any other answer is a failure, never an empty file.
pub async fn fetch(address: &str) -> Result<Blob, Failure> {
    let (status, body) = match through_fetcher(address, "").await {
        Some(answer) => answer,
        None => send(address, &RequestInit::new())
            .await
            .map(|(response, body)| (response.status().to_string(), body))
            .map_err(|_| Failure::Unreachable)?,
    };
    body_of(&status, body).await
}

pub async fn fetch_robots(address: &str) -> Result<Vec<u8>, Failure> {
    let body =
        Some(fetch(address).await?).filter(|body| body.size() <= MAX_FILE_BYTES as f64).ok_or(Failure::TooLarge)?;
    browser::bytes_of(&body).await.map_err(|_| Failure::Unreachable)
}

/// Asks for the file as each crawler, and speaks up if one is served another.
async fn imitate(address: &str, file: &[u8]) -> Option<()> {
    let mut outcomes = Vec::new();
    for (crawler, _) in IMITATED {
        let (status, body) = through_fetcher(address, crawler).await?;
        let served = if status == "200" && body.size() <= MAX_FILE_BYTES as f64 {
            browser::bytes_of(&body).await.ok()
        } else {
            None
        };
        outcomes.push(phrase::served(crawler, served.ok_or(status), file));
    }
    if outcomes.iter().all(|(_, other)| other.is_none()) {
        let all: Vec<String> = outcomes.into_iter().map(|(words, _)| words).collect();
        app().editor.status.set(format!("{} {}", t::opened(&address), all.join(" ")));
    } else {
        let row = |(words, other): (String, Option<Vec<u8>>)| {
            div(
                "area",
                [
                    span("fill", words),
                    maybe(other, |bytes| {
                        button("", t::page_compare(), move || compare_page::open_with("", bytes.clone()))
                    }),
                ],
            )
        };
        dialog::open(t::served_differently(), move || all(outcomes.iter().cloned().map(row)));
    }
    Some(())
}

fn take(address: &str, bytes: Vec<u8>, as_baseline: bool) {
    if as_baseline { compare_page::open_with(address, bytes) } else { opening::open_robots(address, bytes) }
}

fn other_ways(address: String, why: String, as_baseline: bool) -> View {
    let pasted = Signal::new(String::new());
    let use_pasted = move || {
        let text = pasted.get_untracked();
        dialog::close();
        if text.len() > MAX_FILE_BYTES {
            app().notice.set(t::too_large(&t::pasted_text()))
        } else {
            take(t::pasted_text(), text.into_bytes(), as_baseline)
        }
    };
    let script = include_str!("../../static/bookmarklet.js").replace("ROBOTSMITH", &browser::base());
    let bookmarklet = format!("javascript:{}", js_sys::encode_uri_component(&script).as_string().unwrap_or_default());
    all([
        para("notice", why),
        sentence("", [span("title", t::way_paste()), link(address.clone(), address)]),
        uncorrected("textarea", t::paste_here())
            .attr("rows", "6")
            .attr("placeholder", t::paste_here())
            .on("input", move |event| pasted.set(value_of(event)))
            .empty(),
        live(move || {
            div(
                "toolbar end",
                [Button::new("primary", t::use_pasted()).disabled(pasted.read().is_empty()).on(use_pasted)],
            )
        }),
        sentence(
            "",
            [
                span("title", t::way_bookmarklet()),
                tag("a")
                    .class("button")
                    .attr("href", &bookmarklet)
                    .on("click", web_sys::Event::prevent_default)
                    .holding(text(t::bookmarklet())),
            ],
        ),
        para("hint", t::bookmarklet_hint()),
    ])
}

/// Loads the file of the site in the header, as the draft or as the file to compare it with.
pub fn load(as_baseline: bool) {
    let (app, typed) = (app(), app().editor.site.get_untracked());
    let Some(origin) = Origin::parse(&typed) else { return app.editor.status.set(t::type_a_site().into()) };
    let address = format!("{origin}/robots.txt");
    app.editor.status.set(t::loading(&address));
    spawn(async move {
        match fetch_robots(&address).await {
            Ok(bytes) if as_baseline => {
                app.editor.status.set(t::opened(&address));
                compare_page::open_with(&address, bytes);
            }
            Ok(bytes) => {
                // Another site's pins and history must not become this one's.
                let name = app.name.get_untracked();
                if name.contains("://") && name != origin.as_str() {
                    app.editor.site.set(name);
                    drafts::begin(
                        Project { robots: bytes.clone(), urls: "/".into(), site: typed, ..Project::default() },
                        true,
                    );
                }
                app.name.get_untracked().is_empty().then(|| app.name.set(origin.to_string()));
                opening::open_robots(&address, bytes.clone());
                imitate(&address, &bytes).await;
            }
            Err(failure) => {
                app.editor.status.set(String::new());
                let why = failure.in_words(&address);
                dialog::open(t::not_loaded(), move || other_ways(address.clone(), why.clone(), as_baseline));
            }
        }
    });
}
