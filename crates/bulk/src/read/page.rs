//! One page and what it needs: a HAR file, saved HTML, or the output of `curl -i`.

use super::limits::read_whole;
use super::{Outcome, Output, corrupt};
use crate::record::{Problem, Record, Source};
use html5gum::{DefaultEmitter, Token, Tokenizer};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::io::{BufReader, Read};
use url::Url;

/// Rules that hold a colon themselves, and so are no crawler's name.
const RULES_WITH_VALUE: [&str; 6] =
    ["max-snippet", "max-video-preview", "max-image-preview", "unavailable_after", "ai-training", "ai-grounding"];

/// Whether a robots meta tag or X-Robots-Tag value says noindex to a crawler.
pub(super) fn says_noindex(rules: &str, agent: &str) -> bool {
    let mut applies = true;
    rules.to_ascii_lowercase().split([',', ';']).any(|mut rule| {
        if let Some((name, rest)) =
            rule.split_once(':').map(|(name, rest)| (name.trim(), rest)).filter(|(name, _)| !name.contains(' '))
        {
            if RULES_WITH_VALUE.contains(&name) {
                return false;
            }
            (applies, rule) = (name.eq_ignore_ascii_case(agent), rest);
        }
        applies && rule.split_whitespace().any(|word| matches!(word, "noindex" | "none"))
    })
}

pub(super) fn is_har(sample: &str) -> bool {
    sample.split_whitespace().take(4).collect::<String>().starts_with("{\"log\":{")
}

#[derive(Deserialize)]
struct Har {
    log: HarLog,
}

#[derive(Deserialize)]
struct HarLog {
    entries: Vec<HarEntry>,
}

#[derive(Deserialize)]
struct HarEntry {
    request: HarRequest,
    response: Option<HarResponse>,
}

#[derive(Deserialize)]
struct HarRequest {
    url: String,
}

#[derive(Deserialize)]
struct HarResponse {
    status: i32,
}

pub(super) fn read_har(input: &mut dyn Read, out: &mut Output) -> Outcome {
    let har: Har = serde_json::from_reader(BufReader::new(input))
        .map_err(|error| if error.is_io() { std::io::Error::from(error).into() } else { corrupt(error) })?;
    let mut seen = BTreeSet::new();
    for entry in
        har.log.entries.iter().filter(|entry| entry.request.url.starts_with("http") && seen.insert(&entry.request.url))
    {
        let status = entry
            .response
            .as_ref()
            .and_then(|response| u16::try_from(response.status).ok())
            .filter(|&status| status > 0);
        // The first request is the page itself.
        let source = if out.summary.urls == 0 { Source::Listed } else { Source::Resource };
        out.record(Record { status, ..Record::new(&entry.request.url, source) })?;
    }
    Ok(())
}

#[derive(Default)]
struct Page {
    status: Option<u16>,
    noindex: bool,
    /// Where the page was fetched from, if the file says so.
    fetched_from: Option<String>,
    canonical: Option<String>,
    base: Option<String>,
    resources: Vec<String>,
}

impl Page {
    /// Takes the header blocks that `curl -iL` prints, and gives the body. The last block counts.
    fn read_headers<'t>(&mut self, mut text: &'t str, agent: &str) -> &'t str {
        while text.trim_start().starts_with("HTTP/") {
            text = text.trim_start();
            let length = text.split_inclusive('\n').take_while(|line| !line.trim().is_empty()).map(str::len).sum();
            (self.status, self.noindex) =
                (text.split_whitespace().nth(1).and_then(|status| status.parse().ok()), false);
            for (name, value) in text[..length].lines().filter_map(|line| line.split_once(':')) {
                self.noindex |= name.eq_ignore_ascii_case("x-robots-tag") && says_noindex(value, agent);
                if name.eq_ignore_ascii_case("location") {
                    self.fetched_from = Some(value.trim().to_owned());
                }
            }
            text = &text[length..];
        }
        text
    }

    fn read_tag(&mut self, name: &[u8], attribute: impl Fn(&str) -> Option<String>, agent: &str) {
        let is = |key: &str, words: &[&str]| {
            attribute(key).is_some_and(|value| {
                value.split_whitespace().any(|word| words.iter().any(|known| word.eq_ignore_ascii_case(known)))
            })
        };
        match name {
            b"meta" if is("name", &["robots", agent]) => {
                self.noindex |= says_noindex(&attribute("content").unwrap_or_default(), agent)
            }
            b"meta" if is("property", &["og:url"]) => {
                self.canonical = self.canonical.take().or_else(|| attribute("content"))
            }
            b"base" => self.base = self.base.take().or_else(|| attribute("href")),
            b"link" if is("rel", &["canonical"]) => self.canonical = attribute("href"),
            b"link" if is("rel", &["stylesheet", "preload", "modulepreload", "icon"]) => {
                self.resources.extend(attribute("href"))
            }
            b"script" | b"img" | b"source" | b"iframe" | b"video" | b"audio" | b"embed" => {
                self.resources.extend(["src", "poster"].into_iter().filter_map(&attribute));
                let candidates = attribute("srcset").unwrap_or_default();
                let is_size = |word: &str| {
                    word.starts_with(|c: char| c.is_ascii_digit()) && word.ends_with(['w', 'x']) && word.len() < 7
                };
                let words = candidates
                    .split_whitespace()
                    .map(|word| word.split_once(',').filter(|(size, _)| is_size(size)).map_or(word, |(_, url)| url));
                self.resources.extend(
                    words.map(|word| word.trim_end_matches(',')).filter(|word| !is_size(word)).map(str::to_owned),
                );
            }
            _ => {}
        }
    }
}

pub(super) fn read_html(input: &mut dyn Read, out: &mut Output) -> Outcome {
    let (bytes, agent) = (read_whole(input)?, &out.options.agent);
    let (text, mut page) = (String::from_utf8_lossy(&bytes), Page::default());
    let body = page.read_headers(&text, agent);
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(body, emitter) {
        match token {
            Token::StartTag(tag) => {
                let attribute = |name: &str| {
                    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).trim().to_owned())
                };
                page.read_tag(&tag.name, attribute, agent);
            }
            // Browsers write this into a page that they save.
            Token::Comment(comment) => {
                let comment = String::from_utf8_lossy(&comment);
                let address = comment
                    .trim()
                    .strip_prefix("saved from url=")
                    .map(|rest| rest.split_once(')').map_or(rest, |(_, url)| url));
                page.fetched_from = address.map(str::to_owned).or(page.fetched_from);
            }
            _ => {}
        }
    }

    let site = out.options.site.as_ref().and_then(|site| Url::parse(site.as_str()).ok());
    let resolve = |base: Option<&Url>, link: &str| {
        Url::options().base_url(base).parse(link).ok().filter(|url| url.scheme().starts_with("http"))
    };
    let address = page.fetched_from.iter().chain(&page.canonical).find_map(|link| resolve(site.as_ref(), link));
    let base = page.base.and_then(|link| resolve(address.as_ref().or(site.as_ref()), &link)).or(address.clone());
    let depends_on_address = |link: &String| !link.is_empty() && !link.starts_with('/') && Url::parse(link).is_err();
    if (base.is_none() && page.resources.iter().any(depends_on_address))
        || (address.is_none() && (page.noindex || page.resources.is_empty()))
    {
        return Err(Problem::NoPageAddress);
    }
    if let Some(address) = &address {
        out.record(Record {
            status: page.status,
            noindex: Some(page.noindex),
            ..Record::new(address.as_str(), Source::Listed)
        })?;
    }
    let mut seen = BTreeSet::new();
    for link in page.resources.iter().filter(|link| !link.is_empty() && seen.insert(*link)) {
        let url =
            resolve(base.as_ref(), link).map(String::from).or_else(|| link.starts_with('/').then(|| link.clone()));
        url.map_or(Ok(()), |url| out.record(Record::new(&url, Source::Resource)))?;
    }
    Ok(())
}
