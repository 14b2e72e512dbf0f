//! XML sitemaps, sitemap indexes, RSS and Atom.

use super::limits::{Rationed, problem_in};
use super::{Output, Progress, corrupt};
use crate::record::{Problem, Skip, Source};
use quick_xml::Reader;
use quick_xml::encoding::DecodingReader;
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
                return matches!(root.local_name().as_ref(), "urlset" | "sitemapindex" | "rss" | "RDF" | "feed");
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

/// The URL that a tag gives in an attribute.
fn link_in(tag: &BytesStart, parent: &str) -> Option<(String, Source)> {
    let media = || match attribute(tag, "medium").or_else(|| attribute(tag, "type")).unwrap_or_default() {
        kind if kind.starts_with("image") => Source::Image,
        kind if kind.starts_with("video") => Source::Video,
        _ => Source::Sitemap,
    };
    let (name, source) = match (parent, tag.local_name().as_ref(), attribute(tag, "rel").as_deref()) {
        ("url" | "entry", "link", None | Some("alternate" | "amphtml")) => ("href", Source::Sitemap),
        ("entry", "link", Some("enclosure")) => ("href", media()),
        (_, "enclosure" | "content" | "player", _) => ("url", media()),
        (_, "thumbnail", _) => ("url", Source::Image),
        _ => return None,
    };
    Some((attribute(tag, name)?, source))
}

/// What kind of URL an element holds as its text, if any.
fn source_of(parent: &str, name: &str) -> Option<Source> {
    match (parent, name) {
        ("url" | "sitemap", "loc") | ("item" | "entry", "link" | "mobile_link") => Some(Source::Sitemap),
        ("image", "loc") | ("video", "thumbnail_loc") | ("item" | "entry", "image_link" | "additional_image_link") => {
            Some(Source::Image)
        }
        ("video", "content_loc" | "player_loc") | ("item" | "entry", "video_link") => Some(Source::Video),
        _ => None,
    }
}

/// Feeds are full of HTML's entities, and of ampersands that nobody escaped.
fn entity(name: &str) -> String {
    let written = format!("&{name};");
    if name == "nbsp" { " ".into() } else { unescape(&written).map_or(written.clone(), Into::into) }
}

pub(super) fn read(input: &mut dyn Read, out: &mut Output) -> Progress {
    let input = Rationed::new(input);
    let ration = input.ration();
    let mut reader = Reader::from_reader(DecodingReader::new(BufReader::new(input)));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut buffer, mut open, mut text, mut entries) = (Vec::new(), Vec::<String>::new(), String::new(), 0);
    let mut emit = |out: &mut Output, text: &str, source| {
        entries += 1;
        if text.trim().is_empty() {
            out.skip(Skip::Doubtful, entries, b"");
            return Ok(());
        }
        // The first entry of a sitemap is no heading.
        out.record_cell(text.as_bytes(), entries.max(2), source)
    };
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(|error| match &error {
            quick_xml::Error::Io(cause) => problem_in(cause).unwrap_or_else(|| corrupt(&error)),
            _ => corrupt(&error),
        })?;
        match event {
            // A file with a byte order mark is UTF-8 by now, whatever it declares.
            Event::Decl(declaration) if !out.has_bom => {
                if let Some(encoding) = declaration.encoder() {
                    reader.get_mut().set_encoding(encoding.output_encoding());
                }
            }
            Event::Start(_) if open.len() == MAX_DEPTH => return Err(Problem::TooDeep),
            Event::Start(tag) => {
                if let Some((url, source)) = link_in(&tag, open.last().map_or("", String::as_str)) {
                    emit(out, &url, source)?;
                }
                open.push(tag.local_name().as_ref().to_owned());
                text.clear();
            }
            Event::Text(part) => text.push_str(&part),
            Event::CData(part) => text.push_str(&part),
            Event::GeneralRef(name) => text.push_str(&entity(&name)),
            Event::End(_) => {
                let name = open.pop().unwrap_or_default();
                let parent = open.last().map_or("", String::as_str);
                if parent == "sitemap" && name == "loc" {
                    if out.summary.children.len() == MAX_CHILDREN {
                        return Err(Problem::TooManySitemaps);
                    }
                    out.summary.children.push(text.trim().to_owned());
                }
                if let Some(source) = source_of(parent, &name).filter(|_| name == "loc" || !text.trim().is_empty()) {
                    emit(out, &text, source)?;
                }
                text.clear();
                ration.renew();
            }
            Event::Eof if let Some(name) = open.last() => return Err(corrupt(format!("it ends inside <{name}>"))),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
