//! XML sitemaps, sitemap indexes, RSS and Atom.

use super::limits::{Rationed, problem_in};
use super::{Outcome, Output, corrupt};
use crate::record::{Problem, Record, Source};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use std::io::{BufReader, Read};

const MAX_DEPTH: usize = 64;
const MAX_CHILDREN: usize = 50_000;

/// Whether the root element is a sitemap's or a feed's.
pub(super) fn is_one(sample: &str) -> bool {
    let mut reader = Reader::from_str(sample);
    loop {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => {
                return matches!(root.local_name().as_ref(), "urlset" | "sitemapindex" | "rss" | "feed");
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    Some(unescape(&value).map_or_else(|_| value.to_string(), Into::into))
}

/// The page that an Atom entry's link points to.
fn entry_link(tag: &BytesStart, open: &[String]) -> Option<String> {
    let is_entry_link = tag.local_name().as_ref() == "link" && open.last().is_some_and(|parent| parent == "entry");
    attribute(tag, "href").filter(|_| is_entry_link && attribute(tag, "rel").is_none_or(|rel| rel == "alternate"))
}

pub(super) fn read(input: &mut dyn Read, out: &mut Output) -> Outcome {
    let mut reader = Reader::from_reader(BufReader::new(Rationed::new(input)));
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut open, mut text, mut entries) = (Vec::new(), Vec::<String>::new(), String::new(), 0);
    let mut emit = |out: &mut Output, text: &str, source| {
        entries += 1;
        // The first entry of a sitemap is no heading.
        out.url_in(text.as_bytes(), entries.max(2)).map_or(Ok(()), |url| out.record(Record::new(url, source)))
    };
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(|error| match &error {
            quick_xml::Error::Io(cause) => problem_in(cause).unwrap_or_else(|| corrupt(&error)),
            _ => corrupt(&error),
        })?;
        match event {
            Event::Start(_) if open.len() == MAX_DEPTH => return Err(Problem::TooDeep),
            Event::Start(tag) => {
                entry_link(&tag, &open).map_or(Ok(()), |url| emit(out, &url, Source::Sitemap))?;
                open.push(tag.local_name().as_ref().to_owned());
                text.clear();
            }
            Event::Text(part) => text.push_str(&part),
            Event::CData(part) => text.push_str(&part),
            Event::GeneralRef(name) => text.push_str(&unescape(&format!("&{};", &*name)).map_err(corrupt)?),
            Event::End(_) => {
                let name = open.pop().unwrap_or_default();
                match (open.last().map_or("", String::as_str), name.as_str()) {
                    ("sitemap", "loc") if out.summary.children.len() == MAX_CHILDREN => {
                        return Err(Problem::TooManySitemaps);
                    }
                    ("sitemap", "loc") => {
                        out.summary.children.push(text.trim().to_owned());
                        emit(out, &text, Source::Sitemap)?;
                    }
                    ("url", "loc") => emit(out, &text, Source::Sitemap)?,
                    ("item", "link") if !text.trim().is_empty() => emit(out, &text, Source::Sitemap)?,
                    ("image", "loc") => emit(out, &text, Source::Image)?,
                    _ => {}
                }
                text.clear();
                reader.get_mut().get_mut().renew();
            }
            Event::Eof => return open.last().map_or(Ok(()), |name| Err(corrupt(format!("it ends inside <{name}>")))),
            _ => {}
        }
    }
}
