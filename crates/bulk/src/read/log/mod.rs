//! Access logs. Each request is judged for the crawler that made it.

mod combined;
mod fields;
mod json;
mod w3c;

pub(super) use fields::LogFields;
pub(super) use json::{is_array, read_array};

use super::{Output, Progress, Reader, for_each_line};
use crate::record::{Record, Skip, Source};
use robotsmith_matcher::Crawler;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::io::Read;

/// Headers whose crawler is remembered. The common ones come early, and a log of nothing but new ones gains nothing.
const REMEMBERED_HEADERS: usize = 2_000;

struct Hit<'a> {
    url: Cow<'a, str>,
    status: Option<u16>,
    /// Nothing if the log has no such field.
    header: Option<Cow<'a, str>>,
}

/// The target of `GET /path HTTP/1.1`.
fn target(request: &str) -> Option<&str> {
    let (method, rest) = request.split_once(' ')?;
    let version = rest.rmatch_indices(' ').find(|(at, _)| rest[*at..].starts_with(" HTTP/"));
    let target = version.map_or(rest, |(at, _)| &rest[..at]);
    let is_method = !method.is_empty() && method.bytes().all(|byte| byte.is_ascii_uppercase());
    (is_method && (target.starts_with('/') || target.starts_with("http"))).then_some(target)
}

fn status_in(word: &str) -> Option<u16> {
    word.parse().ok().filter(|status| (100..600).contains(status))
}

/// The host in a name such as `example.com:443`. An address is none.
fn host_in(word: &str) -> Option<&str> {
    let host = word.trim_suffix(":443").trim_suffix(":80");
    let (_, ending) = host.split(':').next()?.rsplit_once('.')?;
    let is_name = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.:".contains(&byte));
    (is_name && ending.starts_with(char::is_alphabetic)).then_some(host)
}

fn on_host<'a>(host: Option<&str>, url: Cow<'a, str>) -> Cow<'a, str> {
    match host {
        Some(host) if url.starts_with('/') => format!("//{host}{url}").into(),
        _ => url,
    }
}

/// Whether text has the form of a User-Agent header, such as `name/1.0 (details)`.
fn is_header(text: &str) -> bool {
    // Every line's referrer comes through here, so its usual forms are ruled out first.
    if text == "-" || text.starts_with("https://") {
        return false;
    }
    let product =
        text.split_once('/').filter(|(name, _)| name.starts_with(char::is_alphabetic) && !name.contains([':', '.']));
    let has_version = product.is_some_and(|(name, rest)| {
        rest.starts_with(|c: char| c.is_ascii_digit()) && name.len() < 30 && !name.ends_with("HTTP") && name != "app"
    });
    has_version || Crawler::known(text.split([' ', '/']).next().unwrap_or_default()).is_some()
}

/// The crawler of each header seen so far, as its position in the catalogue.
#[derive(Default)]
pub(super) struct Visitors(FxHashMap<String, Option<u8>>);

impl Visitors {
    fn crawler(&mut self, header: &str) -> Option<u8> {
        if let Some(&known) = self.0.get(header) {
            return known;
        }
        let position = Crawler::position_in_header(header).and_then(|position| u8::try_from(position).ok());
        if self.0.len() < REMEMBERED_HEADERS {
            self.0.insert(header.to_owned(), position);
        }
        position
    }
}

impl Output<'_> {
    /// Takes what was read from a row, or notes why nothing was.
    fn hit(&mut self, hit: Result<Hit, Skip>, row: u64, text: impl FnOnce() -> Vec<u8>) -> Progress {
        let judged = hit.and_then(|hit| {
            let crawler = match hit.header.as_deref() {
                Some(header) => Some(self.visitors.crawler(header).ok_or(Skip::NotCrawler)?),
                None => None,
            };
            if hit.url.contains('\u{FFFD}') { Err(Skip::Encoding) } else { Ok((crawler, hit)) }
        });
        match judged {
            Ok((crawler, hit)) => {
                self.summary.lacks_agents |= crawler.is_none();
                self.record(Record { status: hit.status, ..Record::new(&hit.url, Source::Hit(crawler)) })
            }
            Err(reason) => {
                self.skip_with(reason, row, text);
                Ok(())
            }
        }
    }
}

fn is_w3c(sample: &str) -> bool {
    sample.lines().take(20).any(|line| line.starts_with(w3c::FIELDS))
}

/// The reader for a file that starts like this, if it is a log.
pub(super) fn reader_for(sample: &str) -> Option<Reader> {
    if sample.starts_with('{') || sample.lines().take(5).any(|line| line.starts_with("{\"")) {
        Some(json::read_lines)
    } else if is_w3c(sample) {
        Some(w3c::read)
    } else if sample.lines().take(20).any(combined::is_request) {
        Some(read_combined)
    } else {
        None
    }
}

fn read_combined(input: &mut dyn Read, out: &mut Output) -> Progress {
    for_each_line(input, |bytes, number| {
        // Checking first is several times faster for valid text.
        let line = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        out.hit(combined::hit(&line), number, || bytes.to_vec())
    })
}
