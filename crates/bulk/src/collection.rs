//! Millions of URLs held compactly, each prepared once, so that they can be judged again after every edit.

use crate::record::{FileRole, Problem, Record, Source};
use robotsmith_matcher::{GUESS_SAMPLE, Origin, Path, Site, Url};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

/// A collection in a page holds this many URLs.
pub const MAX_ROWS: usize = 5_000_000;
const MAX_TEXT_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// Where its path ends in the text; it starts where the one before ends.
    end: u32,
    pub authority: u32,
    /// Negative for none.
    weight: f32,
    /// 0 for none.
    status: u16,
    pub source: Source,
    pub noindex: Option<bool>,
    pub is_canonicalised: bool,
    pub role: FileRole,
    pub file: u16,
}

impl Entry {
    pub(crate) fn weight(&self) -> Option<f32> {
        (self.weight >= 0.0).then_some(self.weight)
    }

    pub(crate) fn status(&self) -> Option<u16> {
        (self.status > 0).then_some(self.status)
    }
}

/// URLs from any number of files.
#[derive(Debug, Default)]
pub struct Collection {
    paths: String,
    pub(crate) entries: Vec<Entry>,
    pub(crate) authorities: Vec<String>,
    positions: FxHashMap<String, u32>,
    /// The pages that the first URLs were found on, by the positions of those.
    found_on: Vec<(usize, String)>,
    files_added: u16,
    is_large: bool,
    /// The rows that say something about their URL, in the order of their paths.
    pub(crate) telling_rows: OnceCell<Vec<u32>>,
}

impl Collection {
    /// One that is not held to [`MAX_ROWS`], but only to 4 GiB of paths.
    pub fn large() -> Self {
        Self { is_large: true, ..Self::default() }
    }

    /// How many URLs it holds.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Adds one URL.
    pub fn push(&mut self, record: Record) -> Result<(), Problem> {
        let is_past_page = self.len() == MAX_ROWS || self.paths.len() > MAX_TEXT_BYTES;
        if (is_past_page && !self.is_large) || self.paths.len() + record.url.len() * 3 >= u32::MAX as usize {
            return Err(Problem::TooManyUrls);
        }
        let url = Url::prepare(record.url);
        let as_before = self
            .entries
            .last()
            .map(|entry| entry.authority)
            .filter(|&last| self.authorities[last as usize] == url.authority);
        let authority = as_before.or_else(|| self.positions.get(url.authority).copied()).unwrap_or_else(|| {
            self.positions.insert(url.authority.to_owned(), self.authorities.len() as u32);
            self.authorities.push(url.authority.to_owned());
            self.authorities.len() as u32 - 1
        });
        self.paths.push_str(url.path.as_str());
        self.telling_rows.take();
        let Record { source, is_canonicalised, noindex, weight, status, file, found_on, .. } = record;
        if let Some(page) = found_on.filter(|_| self.len() < GUESS_SAMPLE) {
            self.found_on.push((self.len(), page.to_owned()));
        }
        self.entries.push(Entry {
            end: self.paths.len() as u32,
            authority,
            weight: weight.unwrap_or(-1.0),
            status: status.unwrap_or(0),
            source,
            noindex,
            is_canonicalised,
            role: FileRole::Site,
            file,
        });
        Ok(())
    }

    /// Adds a file's URLs: all of them, or none if it is refused.
    #[cfg(feature = "read")]
    pub fn add(&mut self, input: impl std::io::Read, options: &crate::Options) -> Result<crate::Summary, Problem> {
        self.files_added = self.files_added.wrapping_add(1);
        let (before, file) = (self.len(), self.files_added);
        crate::read(input, options, &mut |record| self.push(Record { file, ..record }))
            .inspect_err(|_| self.remove(before..self.len()))
    }

    /// The number of the file that was added last, as in [`Record::file`].
    pub fn last_file(&self) -> u16 {
        self.files_added
    }

    /// Gives the URLs of one file a role.
    pub fn set_role(&mut self, file: u16, role: FileRole) {
        for entry in self.entries.iter_mut().filter(|entry| entry.file == file && entry.role != role) {
            entry.role = role;
            self.telling_rows.take();
        }
    }

    /// Takes out the URLs at these positions.
    pub fn remove(&mut self, positions: std::ops::Range<usize>) {
        self.telling_rows.take();
        let text = self.start(positions.start)..self.start(positions.end);
        for entry in &mut self.entries[positions.end..] {
            entry.end -= text.len() as u32;
        }
        self.found_on.retain(|(position, _)| !positions.contains(position));
        for (position, _) in self.found_on.iter_mut().filter(|(position, _)| *position >= positions.end) {
            *position -= positions.len();
        }
        self.paths.drain(text);
        self.entries.drain(positions);
    }

    #[inline]
    fn start(&self, position: usize) -> usize {
        position.checked_sub(1).map_or(0, |before| self.entries[before].end as usize)
    }

    #[inline]
    pub(crate) fn path_text(&self, position: usize) -> &str {
        &self.paths[self.start(position)..self.entries[position].end as usize]
    }

    #[inline]
    pub(crate) fn path(&self, position: usize) -> Path<'_> {
        Path::prepare(self.path_text(position))
    }

    pub(crate) fn authority(&self, position: usize) -> &str {
        &self.authorities[self.entries[position].authority as usize]
    }

    /// The given origin, or else the commonest among the first URLs.
    pub fn site(&self, given: Option<Origin>) -> Site {
        let sign = |position: usize| match self.found_on.binary_search_by_key(&position, |(at, _)| *at) {
            Ok(found) => (self.found_on[found].1.as_str(), Source::Listed),
            Err(_) => (self.authority(position), self.entries[position].source),
        };
        Source::choose_site(given, (0..self.len()).map(sign))
    }
}
