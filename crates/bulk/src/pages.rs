//! Each URL of the site once, with all that the user's files say about it.

use crate::collection::{Collection, Entry};
use crate::judge::Judge;
use crate::record::{FileRole, Source};
use crate::results::by_path;
use crate::weights::Weight;

const CODE_ENDINGS: [&str; 3] = ["css", "js", "mjs"];
const MEDIA_ENDINGS: [&str; 12] =
    ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "ico", "woff", "woff2", "ttf", "otf"];

/// The file extension, without its dot; empty if there is none, or if it is longer than any of those above.
fn ending_of(path: &str) -> &[u8] {
    let file = &path.as_bytes()[..memchr::memchr(b'?', path.as_bytes()).unwrap_or(path.len())];
    let length = file.iter().rev().take(".woff2".len()).position(|&byte| byte == b'.');
    &file[file.len() - length.unwrap_or(0)..]
}

fn is_among(ending: &[u8], known: &[&str]) -> bool {
    !ending.is_empty() && known.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(ending))
}

pub(crate) fn is_style_or_script(path: &str) -> bool {
    is_among(ending_of(path), &CODE_ENDINGS)
}

/// One URL of the site.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Page<'a> {
    /// Its prepared path.
    pub path: &'a str,
    /// Its clicks.
    pub clicks: f32,
    /// How often a log has it.
    pub hits: u32,
    /// A file with that role lists it.
    pub must_stay_open: bool,
    /// A file with that role lists it.
    pub must_be_blocked: bool,
    /// A sitemap or a redirect map lists it, or a page needs it.
    pub is_wanted: bool,
    /// It is a style, script, image or font, by its source or its ending.
    pub is_resource: bool,
    /// A sitemap lists it as an image.
    pub is_image: bool,
    /// A crawl says so.
    pub is_indexable: bool,
    /// A crawl says so.
    pub is_canonicalised: bool,
    /// A crawl says so.
    pub says_noindex: bool,
    /// It answered with a redirect.
    pub redirects: bool,
}

impl Page<'_> {
    /// Whether the user's files ask for it to be crawled.
    pub fn is_asked_for(&self) -> bool {
        self.must_stay_open || self.is_wanted || self.clicks > 0.0
    }

    /// Whether a change should not block it.
    pub fn is_protected(&self) -> bool {
        self.is_asked_for() || self.is_indexable || (self.is_resource && !self.must_be_blocked)
    }

    /// The role "must be blocked" outweighs what that same file says of its URLs.
    fn add(&mut self, entry: &Entry) {
        self.hits += u32::from(matches!(entry.source, Source::Hit(_)));
        self.must_be_blocked |= entry.role == FileRole::MustBeBlocked;
        if entry.role != FileRole::MustBeBlocked {
            self.must_stay_open |= entry.role == FileRole::MustStayOpen;
            self.is_wanted |= !matches!(entry.source, Source::Listed | Source::Hit(_));
            self.is_resource |= matches!(entry.source, Source::Resource | Source::Image | Source::Video);
            self.is_image |= entry.source == Source::Image;
            self.is_indexable |= entry.is_indexable();
            self.is_canonicalised |= entry.is_canonicalised;
            self.says_noindex |= entry.noindex == Some(true);
            self.redirects |= matches!(entry.status(), Some(301..=303 | 307 | 308));
        }
    }
}

/// The rows of other hosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetAside {
    /// How many.
    pub all: u64,
    /// Those in files with that role.
    pub must_be_blocked: u64,
}

impl Entry {
    pub(crate) fn is_indexable(&self) -> bool {
        self.noindex == Some(false) && matches!(self.status(), None | Some(200))
    }
}

impl Collection {
    fn page(&self, rows: &[u32]) -> Page<'_> {
        let path = self.path_text(rows[0] as usize);
        let ending = ending_of(path);
        let is_resource = is_among(ending, &CODE_ENDINGS) || is_among(ending, &MEDIA_ENDINGS);
        let mut page = Page { path, is_resource, ..Page::default() };
        let mut weight = Weight::default();
        for entry in rows.iter().map(|&row| &self.entries[row as usize]) {
            page.add(entry);
            if entry.role != FileRole::MustBeBlocked {
                weight.add(entry);
            }
        }
        Page { clicks: weight.total().unwrap_or(0.0), ..page }
    }

    fn merged(&self, sorted: &[u32], is_own: impl Fn(usize) -> bool) -> Vec<Page<'_>> {
        let own: Vec<u32> = sorted.iter().copied().filter(|&row| is_own(row as usize)).collect();
        own.chunk_by(|&a, &b| self.path_text(a as usize) == self.path_text(b as usize))
            .map(|rows| self.page(rows))
            .collect()
    }

    pub(crate) fn marked_among(&self, is_own: impl Fn(usize) -> bool) -> Vec<Page<'_>> {
        let is_telling = |&row: &u32| {
            let page = self.page(&[row]);
            page.is_protected() || page.must_be_blocked
        };
        let rows = self
            .telling_rows
            .get_or_init(|| by_path(self, &(0..self.len() as u32).filter(is_telling).collect::<Vec<_>>()));
        self.merged(rows, is_own)
    }

    /// The site's own URLs, each once, in the order of their paths.
    pub fn pages(&self, judge: &Judge) -> Vec<Page<'_>> {
        let files = self.files(judge);
        self.merged(&by_path(self, &(0..self.len() as u32).collect::<Vec<_>>()), |row| {
            files[self.entries[row].authority as usize] == Some(0)
        })
    }

    /// How many rows are not the site's own, and so are not among its pages.
    pub fn set_aside(&self, judge: &Judge) -> SetAside {
        let files = self.files(judge);
        let foreign = || self.entries.iter().filter(|entry| files[entry.authority as usize] != Some(0));
        SetAside {
            all: foreign().count() as u64,
            must_be_blocked: foreign().filter(|entry| entry.role == FileRole::MustBeBlocked).count() as u64,
        }
    }

    /// As [`Collection::pages`], but only those that are protected or must be blocked, which is quicker.
    pub fn marked_pages(&self, judge: &Judge) -> Vec<Page<'_>> {
        let files = self.files(judge);
        self.marked_among(|row| files[self.entries[row].authority as usize] == Some(0))
    }
}
