//! `robotsmith serve`: the static site, and a fetcher that answers only that site's own page.

use super::fetcher::Fetcher;
use crate::Finding;
use anyhow::{Context, Result, ensure};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing};
use std::net::Ipv4Addr;
use std::path::Path;
use tower_http::services::ServeDir;

/// A page elsewhere can point its own name at this machine, so any other name is refused.
fn is_own_host(host: &str, port: u16) -> bool {
    let (name, given) = host.rsplit_once(':').unwrap_or((host, "80"));
    matches!(name, "localhost" | "127.0.0.1") && given.parse() == Ok(port)
}

fn text_of(headers: &HeaderMap, name: impl header::AsHeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_own_host(text_of(request.headers(), header::HOST), port) {
        return StatusCode::FORBIDDEN.into_response();
    }
    let mut response = next.run(request).await;
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}

/// Lets a page on another origin load the widget. The fetcher's answers never get this header.
async fn share(mut response: Response) -> Response {
    response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    response
}

/// Takes an address as the body. Gives the fetched body as plain data, its status or `failed` in `X-Fetched`,
/// and its address after redirects in `X-Landed`.
async fn fetch(State(fetcher): State<Fetcher>, headers: HeaderMap, address: String) -> Response {
    if text_of(&headers, header::ORIGIN).strip_prefix("http://") != Some(text_of(&headers, header::HOST)) {
        return StatusCode::FORBIDDEN.into_response();
    }
    let crawler = Some(text_of(&headers, "x-crawler").to_owned()).filter(|token| !token.is_empty());
    let fetched = tokio::task::spawn_blocking(move || fetcher.get(&address, crawler.as_deref())).await;
    let (status, landed, body) = match fetched.map_err(anyhow::Error::from).flatten() {
        Ok(response) => (response.status.to_string(), response.address, response.body),
        Err(error) => ("failed".to_owned(), String::new(), format!("{error:#}").into_bytes()),
    };
    ([("x-fetched", &*status), ("x-landed", &landed), ("content-type", "application/octet-stream")], body)
        .into_response()
}

fn files(dist: Option<&Path>) -> Result<Router> {
    #[cfg(feature = "site")]
    if dist.is_none() {
        return Ok(super::carried::files());
    }
    let dist = dist.unwrap_or(Path::new("dist"));
    ensure!(
        dist.join("index.html").is_file(),
        "{} holds no index.html. `./dev install` installs a command that carries the site",
        dist.display()
    );
    Ok(Router::new().fallback_service(ServeDir::new(dist)))
}

pub fn run(dist: Option<&Path>, port: u16, allow_private: bool) -> Result<Finding> {
    let files = files(dist)?.layer(middleware::map_response(share));
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
        let listener = listener.with_context(|| format!("cannot listen on port {port}; --port takes another"))?;
        let port = listener.local_addr()?.port();
        let routes = Router::new().route("/api/fetch", routing::post(fetch)).with_state(Fetcher::new(allow_private));
        let routes = routes.fallback_service(files).layer(middleware::from_fn_with_state(port, guard));
        println!("Robotsmith is at http://127.0.0.1:{port}/");
        axum::serve(listener, routes).await?;
        Ok(Finding::Fine)
    })
}
