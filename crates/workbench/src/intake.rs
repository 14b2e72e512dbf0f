//! What a dropped, picked or fetched file is, judged by its name and content and by where it was put.

use crate::Page;
use crate::site::{NamedFile, SiteId};
use robotsmith_matcher::{Disguise, Document, Field, MAX_FILE_BYTES, Origin};
use robotsmith_messages::{bulk, phrase, t};
use robotsmith_project::{Backup, MAX_BACKUP_BYTES, Pin, PinError, Project, read_pins};

const URL_FILE_ENDINGS: [&str; 10] = ["csv", "tsv", "xlsx", "zip", "gz", "xml", "log", "json", "jsonl", "har"];
const PAGE_ENDINGS: [&str; 2] = ["html", "htm"];

/// A file's kind shows within this many bytes.
const SAMPLE_BYTES: usize = 64 * 1024;

/// How a file was handed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Door {
    /// The Open button.
    Open,
    /// Dropped or pasted anywhere on a page.
    Drop,
    /// Fetched from this host, or pasted as its file.
    Live(Origin),
    /// As the old file on the Compare page.
    OldFile,
    /// As the new file on the Compare page.
    NewFile,
    /// As the file of another host among the bulk test's URLs.
    OtherHost(Origin),
    /// As what a site's host serves now, on the Sites page.
    Seen(SiteId),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Intake {
    Robots(NamedFile),
    Urls,
    Pins(Vec<Pin>),
    Project(Project),
    Backup(Backup),
    /// With the reason in words.
    Refused(String),
}

/// What can be told of a file before it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtSight {
    Urls,
    TooLarge,
    HasToBeRead,
}

fn is_named_robots(name: &str) -> bool {
    name.to_ascii_lowercase().starts_with("robots")
}

/// Files of URLs can be far too large to read on the page's own thread.
pub fn at_sight(name: &str, size: u64, page: Page) -> AtSight {
    let lower_case = name.to_ascii_lowercase();
    let ending = lower_case.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_page = PAGE_ENDINGS.contains(&ending) && !is_named_robots(name);
    if URL_FILE_ENDINGS.contains(&ending) || is_page {
        AtSight::Urls
    } else if size <= if ending == "robotsmith" { MAX_BACKUP_BYTES } else { MAX_FILE_BYTES } as u64 {
        AtSight::HasToBeRead
    } else if page == Page::Bulk && !is_named_robots(name) {
        AtSight::Urls
    } else {
        AtSight::TooLarge
    }
}

fn sample(bytes: &[u8]) -> Document {
    Document::parse(&bytes[..bytes.len().min(SAMPLE_BYTES)])
}

/// Whether any line is one that a robots.txt has.
pub(crate) fn has_robots_lines(bytes: &[u8]) -> bool {
    sample(bytes).lines().any(|line| line.has_colon() && line.field() != Field::Unknown)
}

fn is_mostly_urls(document: &Document) -> bool {
    let lines: Vec<_> =
        document.sparse_lines().filter(|line| !matches!(line.field(), Field::Blank | Field::Comment)).collect();
    let with_url = lines.iter().filter(|line| line.bytes.contains(&b'/'));
    with_url.count() * 2 > lines.len()
}

pub(crate) fn sort(name: &str, bytes: Vec<u8>, door: &Door, page: Page) -> Intake {
    if Project::is_file(&bytes) {
        return match Project::from_file(&bytes) {
            Ok(project) => Intake::Project(project),
            Err(error) => Intake::Refused(t::not_read(&name, &bulk::format_error(error))),
        };
    }
    if Backup::is_file(&bytes) {
        return Backup::from_file(&bytes)
            .map_or_else(|error| Intake::Refused(t::not_read(&name, &bulk::format_error(error))), Intake::Backup);
    }
    if bytes.len() > MAX_FILE_BYTES {
        return Intake::Refused(t::too_large(&name));
    }
    match read_pins(&String::from_utf8_lossy(&bytes)) {
        Ok(pins) => return Intake::Pins(pins),
        Err(PinError::NotPins) => {}
        Err(error) => return Intake::Refused(t::not_read(&name, &bulk::pin_error(&error))),
    }
    if let Some(code @ (Disguise::Php | Disguise::Liquid | Disguise::Script)) = sample(&bytes).disguise() {
        return Intake::Refused(format!("{name}: {}", phrase::disguise(code)));
    }
    if !is_named_robots(name) && !has_robots_lines(&bytes) {
        let start = sample(&bytes);
        match start.disguise() {
            _ if *door == Door::Drop && page == Page::Bulk => return Intake::Urls,
            None if is_mostly_urls(&start) => return Intake::Urls,
            Some(Disguise::Binary) => return Intake::Refused(t::not_read(&name, &t::not_a_text_file())),
            _ => {}
        }
    }
    Intake::Robots(NamedFile::new(name, bytes))
}

/// The host in a name such as `www.example.com.txt`.
pub(crate) fn host_in_file_name(name: &str) -> Option<&str> {
    let url = robotsmith_matcher::Url::prepare(name.trim_suffix(".txt"));
    (!url.authority.is_empty() && !url.has_scheme() && !url.is_host_or_file()).then_some(url.authority)
}
