//! Fetches from the user's site: through `robotsmith serve` or the relay where there is one, and otherwise directly.

use gloo_net::http::{Request, RequestBuilder, Response};
use leptos::prelude::{document, window};
use robotsmith_matcher::MAX_FILE_BYTES;
use robotsmith_messages::{phrase, t};
use web_sys::{AbortSignal, RequestCache, RequestCredentials};

const TIME_LIMIT_MS: u32 = 40_000;

pub struct Fetched {
    pub status: u16,
    pub body: Vec<u8>,
    /// Where it came from, after redirects.
    pub address: String,
}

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
            Self::Status(status) => phrase::answered(address, *status),
            Self::Refused(why) => t::fetch_refused(&address, why),
            Self::Unreachable => t::fetch_unreachable(&address),
            Self::TooLarge => t::too_large(&address),
        }
    }
}

fn without_state(request: RequestBuilder) -> RequestBuilder {
    let deadline = AbortSignal::timeout_with_u32(TIME_LIMIT_MS);
    request.cache(RequestCache::NoStore).credentials(RequestCredentials::Omit).abort_signal(Some(&deadline))
}

/// `status` is the site's, or the word `failed` from the local fetcher.
async fn body_of(status: &str, response: Response) -> Result<Fetched, Failure> {
    let body = response.binary().await.map_err(|_| Failure::Unreachable)?;
    match status.parse() {
        Ok(status @ 200..300) => {
            Ok(Fetched { status, body, address: response.headers().get("x-landed").unwrap_or_else(|| response.url()) })
        }
        Ok(status) => Err(Failure::Status(status)),
        Err(_) => Err(Failure::Refused(String::from_utf8_lossy_owned(body))),
    }
}

/// The address of the relay, if the deployer has named one.
pub fn relay() -> Option<String> {
    let setting = document().query_selector("meta[name=robotsmith-relay]").ok()??;
    setting.get_attribute("content").filter(|address| !address.is_empty())
}

/// Gives nothing if no fetcher answers at `endpoint`.
async fn through(endpoint: &str, address: &str, crawler: &str) -> Option<Result<Fetched, Failure>> {
    let request = without_state(Request::post(endpoint)).header("x-crawler", crawler).body(address).ok()?;
    let response = request.send().await.ok()?;
    let status = response.headers().get("x-fetched")?;
    Some(body_of(&status, response).await)
}

/// Fetches through the local fetcher, as a crawler if one is named. Gives nothing if this page has no fetcher.
pub async fn through_fetcher(address: &str, crawler: &str) -> Option<Result<Fetched, Failure>> {
    let is_local = matches!(window().location().hostname().ok()?.as_str(), "localhost" | "127.0.0.1");
    if is_local && relay().is_none() { through("api/fetch", address, crawler).await } else { None }
}

/// The body of a successful answer. Any other answer is a failure, never an empty file.
pub async fn fetch(address: &str) -> Result<Fetched, Failure> {
    if let Some(outcome) = through_fetcher(address, "").await {
        return outcome;
    }
    let response = without_state(Request::get(address)).send().await.map_err(|_| Failure::Unreachable)?;
    body_of(&response.status().to_string(), response).await
}

/// Only this goes through the relay, which is to learn no other URL.
pub async fn fetch_robots(address: &str) -> Result<Fetched, Failure> {
    let relayed = match relay() {
        Some(relay) => through(&relay, address, "").await,
        None => None,
    };
    let fetched = match relayed {
        Some(outcome) => outcome?,
        None => fetch(address).await?,
    };
    if fetched.body.len() > MAX_FILE_BYTES { Err(Failure::TooLarge) } else { Ok(fetched) }
}
