//! A site's files of URLs, and the steps that keep the worker holding exactly the open site's.

use robotsmith_bulk::{Format, Role, Summary};
use robotsmith_matcher::Url;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// Sitemaps that one press fetches.
const MOST_FETCHED: usize = 500;

/// One reading of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileId(pub(crate) u32);

/// A file's bytes, which the browser holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SourceId(u32);

/// A file's bytes go by the identity of their first reading.
impl From<FileId> for SourceId {
    fn from(first_reading: FileId) -> Self {
        Self(first_reading.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UrlFile {
    pub id: FileId,
    pub source: SourceId,
    pub name: String,
    /// The columns that the user chose, counted from 1.
    pub columns: BTreeMap<Role, usize>,
    /// None until it has been read.
    pub summary: Option<Summary>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UrlFiles {
    files: Vec<UrlFile>,
    /// The addresses of sitemaps that are on their way.
    fetching: Vec<String>,
}

impl UrlFiles {
    /// The files that have been read.
    pub fn read(&self) -> impl Iterator<Item = &UrlFile> {
        self.files.iter().filter(|file| file.summary.is_some())
    }

    /// The files that have been read, without those that a sitemap index among them lists.
    pub fn outermost(&self) -> Vec<UrlFile> {
        let summaries = self.read().filter_map(|file| Some((&file.name, file.summary.as_ref()?)));
        let mut listed = HashSet::new();
        for (name, summary) in summaries {
            // An index that lists itself, or the one above it, must not hide both.
            if !listed.contains(name) {
                listed.extend(summary.children.iter().filter(|child| *child != name));
            }
        }
        self.read().filter(|file| !listed.contains(&file.name)).cloned().collect()
    }

    /// The files that have been read and are among these sitemaps.
    pub fn among(&self, sitemaps: &[String]) -> Vec<UrlFile> {
        let (sitemaps, outermost): (HashSet<_>, _) = (sitemaps.iter().collect(), self.outermost());
        let is_inner =
            |file: &&UrlFile| sitemaps.contains(&file.name) && outermost.iter().all(|outer| outer.id != file.id);
        self.read().filter(is_inner).cloned().collect()
    }

    /// The name of the file that the user is waiting for.
    pub fn awaited(&self) -> Option<&str> {
        let unread = self.files.iter().find(|file| file.summary.is_none());
        unread.map(|file| &file.name).or(self.fetching.first()).map(String::as_str)
    }

    /// How many rows with a URL were skipped, and how many listed sitemaps are not loaded.
    pub fn untested(&self) -> u64 {
        let summaries = || self.files.iter().filter_map(|file| file.summary.as_ref());
        let listed: HashSet<&String> = summaries().flat_map(|summary| &summary.children).collect();
        let sitemaps =
            summaries().filter(|summary| summary.format == Format::Sitemap && summary.children.is_empty()).count();
        summaries().map(Summary::untested).sum::<u64>() + listed.len().saturating_sub(sitemaps) as u64
    }

    /// Whether a file says how many clicks its URLs have.
    pub fn has_weights(&self) -> bool {
        self.read().any(|file| file.summary.as_ref().and_then(|summary| summary.columns.as_ref()?.weight).is_some())
    }

    /// Of these sitemaps, those that are neither loaded nor on their way.
    pub fn lacking(&self, addresses: &[String]) -> Vec<String> {
        let mut lacking = Vec::new();
        for address in addresses.iter().filter(|address| Url::prepare(address).has_scheme()) {
            let is_known = self.fetching.contains(address) || self.files.iter().any(|file| file.name == *address);
            if lacking.len() == MOST_FETCHED {
                break;
            } else if !is_known && !lacking.contains(address) {
                lacking.push(address.clone());
            }
        }
        lacking
    }

    pub(crate) fn claim(&mut self, addresses: &[String]) -> Vec<String> {
        let claimed = self.lacking(addresses);
        self.fetching.extend(claimed.iter().cloned());
        claimed
    }

    /// Whether a claimed sitemap is still wanted.
    pub fn is_fetching(&self, address: &str) -> bool {
        self.fetching.iter().any(|claimed| claimed == address)
    }

    pub(crate) fn release(&mut self, address: &str) -> bool {
        let was_wanted = self.is_fetching(address);
        self.fetching.retain(|claimed| claimed != address);
        was_wanted
    }

    pub(crate) fn has(&self, id: FileId) -> bool {
        self.files.iter().any(|file| file.id == id)
    }

    pub(crate) fn add(&mut self, id: FileId, name: &str) {
        self.files.push(UrlFile { id, source: id.into(), name: name.into(), columns: BTreeMap::new(), summary: None });
    }

    pub(crate) fn read_again(&mut self, id: FileId, new_id: FileId, role: Role, column: usize) {
        if let Some(position) = self.files.iter().position(|file| file.id == id) {
            let mut again = UrlFile { id: new_id, summary: None, ..self.files[position].clone() };
            again.columns.insert(role, column);
            self.files.insert(position + 1, again);
        }
    }

    /// A reading that worked takes the place of any earlier reading of the same bytes.
    pub(crate) fn set_summary(&mut self, id: FileId, summary: Summary) {
        let Some(file) = self.files.iter_mut().find(|file| file.id == id) else { return };
        file.summary = Some(summary);
        let source = file.source;
        self.files.retain(|file| file.id == id || file.source != source || file.summary.is_none());
    }

    pub(crate) fn remove(&mut self, id: FileId) -> Option<(usize, UrlFile)> {
        let position = self.files.iter().position(|file| file.id == id)?;
        Some((position, self.files.remove(position)))
    }

    pub(crate) fn restore(&mut self, position: usize, file: UrlFile) {
        self.files.insert(position.min(self.files.len()), file);
    }

    pub(crate) fn drop_unread(&mut self) -> Vec<FileId> {
        self.fetching.clear();
        self.files.extract_if(.., |file| file.summary.is_none()).map(|file| file.id).collect()
    }
}

/// Something for the worker to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Read(Box<UrlFile>),
    Forget(FileId),
}

/// What the worker holds.
#[derive(Debug, Default)]
pub(crate) struct Reader {
    held: Vec<FileId>,
    reading: Option<FileId>,
}

impl Reader {
    pub fn next_step(&self, wanted: &UrlFiles) -> Option<Step> {
        if self.reading.is_some() {
            return None;
        }
        let unwanted = self.held.iter().find(|&&id| !wanted.has(id));
        let lacking = || wanted.files.iter().find(|file| !self.held.contains(&file.id));
        unwanted.copied().map(Step::Forget).or_else(|| lacking().map(|file| Step::Read(file.clone().into())))
    }

    pub fn begin(&mut self, step: &Step) {
        match step {
            Step::Read(file) => self.reading = Some(file.id),
            Step::Forget(id) => self.held.retain(|held| held != id),
        }
    }

    pub fn finish(&mut self, id: FileId, has_worked: bool) {
        if self.reading.take_if(|reading| *reading == id).is_some() && has_worked {
            self.held.push(id);
        }
    }

    pub fn is_reading_one_of(&self, ids: &[FileId]) -> bool {
        self.reading.is_some_and(|id| ids.contains(&id))
    }

    pub fn settled(&self, wanted: &UrlFiles) -> Option<Vec<FileId>> {
        let is_foreign = self.held.iter().chain(&self.reading).any(|&id| !wanted.has(id));
        let is_lacking = wanted.read().any(|file| !self.held.contains(&file.id));
        (!is_foreign && !is_lacking).then(|| self.held.clone())
    }
}
