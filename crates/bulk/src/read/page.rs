//! One page and what it needs: saved HTML, or the output of `curl -i`.

use super::limits::read_whole;
use super::{Output, Progress};
use crate::record::{Problem, Record, Source};
use html5gum::{DefaultEmitter, Token, Tokenizer};
use std::collections::BTreeSet;
use std::io::Read;
use url::Url;

/// Rules that hold a colon themselves, and so are no crawler's name.
const RULES_WITH_VALUE: [&str; 6] =
    ["max-snippet", "max-video-preview", "max-image-preview", "unavailable_after", "ai-training", "ai-grounding"];

/// How browsers end the name of the folder into which they save a page's files, in several languages.
const SAVED_FOLDERS: [&str; 10] = [
    "_files",
    "_dosyalar",
    "-Dateien",
    "_fichiers",
    "_archivos",
    "_arquivos",
    "_bestanden",
    "_pliki",
    "_file",
    "-filer",
];

/// The images of link previews.
const SOCIAL_TAGS: [&str; 5] =
    ["og:image", "og:image:url", "og:image:secure_url", "twitter:image", "twitter:image:src"];

/// Whether a crawler heeds robots rules given under this name: its own, or its engine's.
fn is_addressed(agent: &str, name: &str) -> bool {
    let (agent, name) = (agent.to_ascii_lowercase(), name.to_ascii_lowercase());
    let is_engine = ["googlebot", "yandex", "baiduspider"].contains(&&*name) && agent.starts_with(&name);
    agent == name || is_engine || (agent == "bingbot" && name == "msnbot")
}

fn is_saved_copy(link: &str) -> bool {
    let parts = link.trim_start_matches("./").split_once('/');
    parts.is_some_and(|(folder, file)| {
        !file.contains('/') && SAVED_FOLDERS.iter().any(|ending| folder.ends_with(ending))
    })
}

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
            (applies, rule) = (is_addressed(agent, name), rest);
        }
        applies && rule.split_whitespace().any(|word| matches!(word, "noindex" | "none"))
    })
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
            b"meta" if is("property", &SOCIAL_TAGS) || is("name", &SOCIAL_TAGS) => {
                self.resources.extend(attribute("content"))
            }
            b"meta" if is("name", &["robots"]) || attribute("name").is_some_and(|name| is_addressed(agent, &name)) => {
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

pub(super) fn read_html(input: &mut dyn Read, out: &mut Output) -> Progress {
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

    if page.resources.iter().any(|link| is_saved_copy(link)) {
        return Err(Problem::SavedWithFiles);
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
        if let Some(url) = url {
            out.record(Record::new(&url, Source::Resource))?;
        }
    }
    Ok(())
}
