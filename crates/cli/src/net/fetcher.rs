//! Fetches over HTTP(S) as a crawler would: five redirects, no cookies, and caps on size and time.

use crate::output::notice;
use anyhow::{Result, anyhow, bail, ensure};
use robotsmith_matcher::{IMITATED, is_public_address};
use robotsmith_messages::{phrase, t};
use std::io::Read;
use std::time::{Duration, Instant};
use ureq::config::Config;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use url::Url;

const MAX_REDIRECTS: usize = 5;
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// The most that a sitemap may hold.
const MAX_BODY_BYTES: u64 = 52_428_800;

/// Checks the very addresses that are then connected to, so a name cannot change its answer in between.
#[derive(Debug)]
struct Guard {
    allow_private: bool,
    /// A host that the user typed, and so means wherever it is.
    trusted_host: Option<String>,
}

impl Resolver for Guard {
    fn resolve(&self, uri: &Uri, config: &Config, timeout: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let addresses = DefaultResolver::default().resolve(uri, config, timeout)?;
        let is_trusted =
            self.allow_private || (self.trusted_host.is_some() && uri.host() == self.trusted_host.as_deref());
        if is_trusted || addresses.iter().all(|address| is_public_address(address.ip())) {
            return Ok(addresses);
        }
        Err(std::io::Error::other("it leads to a private address; --allow-private permits that").into())
    }
}

pub struct Response {
    pub status: u16,
    pub body: Vec<u8>,
    /// Where it came from, after redirects.
    pub address: String,
}

/// An answer that is not a file.
#[derive(Debug)]
pub struct Refusal {
    pub status: u16,
    address: String,
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&phrase::answered(&self.address, self.status))
    }
}

impl std::error::Error for Refusal {}

#[derive(Clone)]
pub struct Fetcher {
    agent: ureq::Agent,
    time_limit: Duration,
}

impl Fetcher {
    fn guarded_by(guard: Guard) -> Self {
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
        // A proxy would resolve names itself, out of the guard's sight.
        let config = Config::builder().tls_config(tls).proxy(None).max_redirects(0).http_status_as_error(false).build();
        Self { agent: ureq::Agent::with_parts(config, DefaultConnector::default(), guard), time_limit: TIME_LIMIT }
    }

    /// For addresses that a page asks for.
    pub fn new(allow_private: bool) -> Self {
        Self::guarded_by(Guard { allow_private, trusted_host: None })
    }

    /// For an address typed on the command line. Its own host may be private; where it leads on to may not.
    pub fn for_typed(address: &str, allow_private: bool) -> Self {
        Self::guarded_by(Guard {
            allow_private,
            trusted_host: Url::parse(address).ok().and_then(|url| url.host_str().map(str::to_owned)),
        })
    }

    pub fn within(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Gives the answer's status, and follows no redirect.
    pub fn post_json(&self, address: &str, json: &str) -> Result<u16> {
        let request =
            self.agent.post(address).content_type("application/json").config().timeout_global(Some(self.time_limit));
        Ok(request.build().send(json)?.status().as_u16())
    }

    /// The last answer, whatever its status. `crawler` is a token to imitate.
    pub fn get(&self, address: &str, crawler: Option<&str>) -> Result<Response> {
        let known =
            IMITATED.iter().find(|(token, _)| crawler.is_some_and(|crawler| crawler.eq_ignore_ascii_case(token)));
        let header =
            known.map(|(_, header)| *header).or(crawler).unwrap_or(concat!("Robotsmith/", env!("CARGO_PKG_VERSION")));
        let (mut url, deadline, mut redirects) = (Url::parse(address)?, Instant::now() + self.time_limit, 0);
        loop {
            ensure!(matches!(url.scheme(), "http" | "https"), "only http and https addresses are fetched");
            let request = self.agent.get(url.as_str()).header("User-Agent", header).config();
            let mut response =
                request.timeout_global(Some(deadline.saturating_duration_since(Instant::now()))).build().call()?;
            let location = response
                .headers()
                .get("Location")
                .filter(|_| response.status().is_redirection() && redirects < MAX_REDIRECTS);
            if let Some(location) = location {
                (url, redirects) = (url.join(&String::from_utf8_lossy(location.as_bytes()))?, redirects + 1);
                continue;
            }
            let mut body = Vec::new();
            response.body_mut().as_reader().take(MAX_BODY_BYTES + 1).read_to_end(&mut body)?;
            ensure!(body.len() as u64 <= MAX_BODY_BYTES, "the answer is over 50 MiB");
            return Ok(Response { status: response.status().as_u16(), body, address: url.into() });
        }
    }

    /// A 2xx answer. Any other is an error that says what crawlers would make of it.
    pub fn file(&self, address: &str, crawler: Option<&str>) -> Result<Response> {
        let response = self.get(address, crawler).map_err(|error| {
            let meaning = if address.ends_with("/robots.txt") { t::network_failure() } else { "" };
            anyhow!("cannot fetch {address}: {error:#}. {meaning}")
        })?;
        match response.status {
            200 => {}
            201..300 => notice(phrase::answered(address, response.status)),
            status => bail!(Refusal { status, address: address.into() }),
        }
        Ok(response)
    }
}
