//! A site's files of URLs, with their roles.

pub use crate::reading::Step;
use robotsmith_bulk::{FileRole, Format, Role, Summary};
use robotsmith_matcher::Url;
use robotsmith_project::KeptFile;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// Sitemaps that one press fetches.
const MOST_FETCHED: usize = 500;

/// One reading of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileId(u32);

impl FileId {
    pub(crate) fn next() -> Self {
        static ISSUED: AtomicU32 = AtomicU32::new(0);
        Self(ISSUED.fetch_add(1, Ordering::Relaxed))
    }
}

/// Whether a file with a role is stored with its site.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Keeping {
    #[default]
    NotYet,
    TooLarge,
    Kept(Arc<KeptFile>),
}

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
    /// None until the user has chosen one, or the file has been read.
    pub role: Option<FileRole>,
    pub keeping: Keeping,
    /// It is stored with the site, but reading it has failed in this tab.
    pub is_unreadable: bool,
}

impl UrlFile {
    fn new(id: FileId, name: &str) -> Self {
        Self {
            id,
            source: id.into(),
            name: name.into(),
            columns: BTreeMap::new(),
            summary: None,
            role: None,
            keeping: Keeping::NotYet,
            is_unreadable: false,
        }
    }

    fn restored(kept: &Arc<KeptFile>) -> Self {
        let column =
            |(name, number): &(String, usize)| Some((Role::ALL.into_iter().find(|role| role.name() == name)?, *number));
        let role = if kept.must_stay_open { FileRole::MustStayOpen } else { FileRole::MustBeBlocked };
        Self {
            columns: kept.columns.iter().filter_map(column).collect(),
            role: Some(role),
            keeping: Keeping::Kept(kept.clone()),
            ..Self::new(FileId::next(), &kept.name)
        }
    }

    pub fn kept(&self) -> Option<&Arc<KeptFile>> {
        if let Keeping::Kept(kept) = &self.keeping { Some(kept) } else { None }
    }

    pub fn has_role(&self) -> bool {
        self.role.unwrap_or_default() != FileRole::Site
    }

    fn keep(&mut self, bytes: Vec<u8>) {
        let columns = self.columns.iter().map(|(role, number)| (role.name().into(), *number)).collect();
        let kept = KeptFile {
            name: self.name.clone(),
            must_stay_open: self.role == Some(FileRole::MustStayOpen),
            columns,
            bytes,
        };
        self.keeping = if self.has_role() { Keeping::Kept(kept.into()) } else { Keeping::NotYet };
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UrlFiles {
    pub(crate) files: Vec<UrlFile>,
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
        summaries().map(Summary::untested).sum::<u64>()
            + (listed.len().saturating_sub(sitemaps) + self.files.iter().filter(|file| file.is_unreadable).count())
                as u64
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

    /// Each file's role, once it has been read.
    pub fn roles(&self) -> Vec<(FileId, FileRole)> {
        self.read().map(|file| (file.id, file.role.unwrap_or_default())).collect()
    }

    pub fn has_roles(&self) -> bool {
        self.files.iter().any(UrlFile::has_role)
    }

    /// The files that a reload would lose.
    pub fn unkept_names(&self) -> Vec<String> {
        self.read().filter(|file| file.kept().is_none()).map(|file| file.name.clone()).collect()
    }

    pub(crate) fn kept(&self) -> Vec<Arc<KeptFile>> {
        self.files.iter().filter_map(UrlFile::kept).cloned().collect()
    }

    /// Makes these the kept files, as they were stored. The files without a role stay.
    pub(crate) fn keep_exactly(&mut self, stored: &[Arc<KeptFile>]) {
        if self.kept() != stored {
            self.files.retain(|file| file.kept().is_none());
            self.files.splice(..0, stored.iter().map(UrlFile::restored));
        }
    }

    fn try_large_ones_again(&mut self) {
        for file in self.files.iter_mut().filter(|file| file.keeping == Keeping::TooLarge) {
            file.keeping = Keeping::NotYet;
        }
    }

    /// The sitemaps of an index follow its role.
    pub(crate) fn set_role(&mut self, id: FileId, role: FileRole) {
        let index = self.files.iter().find(|file| file.id == id).and_then(|file| file.summary.as_ref());
        let children = index.map_or_default(|summary| summary.children.clone());
        for file in self.files.iter_mut().filter(|file| file.id == id || children.contains(&file.name)) {
            file.role = Some(role);
            if let Some(kept) = file.kept() {
                file.keep(kept.bytes.clone());
            }
        }
        self.try_large_ones_again();
    }

    pub(crate) fn set_packed(&mut self, id: FileId, bytes: Option<Vec<u8>>) {
        match (self.files.iter_mut().find(|file| file.id == id), bytes) {
            (Some(file), Some(bytes)) => file.keep(bytes),
            (Some(file), None) => file.keeping = Keeping::TooLarge,
            (None, _) => {}
        }
    }

    /// A file that could not be read goes, unless it is stored with the site. Gives its name.
    pub(crate) fn give_up(&mut self, id: FileId) -> Option<String> {
        let file = self.files.iter_mut().find(|file| file.id == id)?;
        let name = file.name.clone();
        if file.kept().is_some() {
            file.is_unreadable = true;
            file.summary = Some(Summary::default());
        } else {
            self.remove(id);
        }
        Some(name)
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
        self.files.push(UrlFile::new(id, name));
    }

    pub(crate) fn read_again(&mut self, id: FileId, new_id: FileId, role: Role, column: usize) {
        if let Some(position) = self.files.iter().position(|file| file.id == id) {
            let mut again =
                UrlFile { id: new_id, summary: None, keeping: Keeping::NotYet, ..self.files[position].clone() };
            again.columns.insert(role, column);
            self.files.insert(position + 1, again);
        }
    }

    /// A reading that worked takes the place of any earlier reading of the same bytes.
    pub(crate) fn set_summary(&mut self, id: FileId, summary: Summary) {
        let Some(file) = self.files.iter_mut().find(|file| file.id == id) else { return };
        file.role = file.role.or(Some(summary.likely_role(&file.name)));
        file.summary = Some(summary);
        let source = file.source;
        self.files.retain(|file| file.id == id || file.source != source || file.summary.is_none());
    }

    pub(crate) fn remove(&mut self, id: FileId) -> Option<(usize, UrlFile)> {
        let position = self.files.iter().position(|file| file.id == id)?;
        self.try_large_ones_again();
        Some((position, self.files.remove(position)))
    }

    pub(crate) fn restore(&mut self, position: usize, file: UrlFile) {
        self.files.insert(position.min(self.files.len()), file);
    }

    pub(crate) fn drop_unread(&mut self) -> Vec<FileId> {
        self.fetching.clear();
        self.files.extract_if(.., |file| file.summary.is_none() && file.kept().is_none()).map(|file| file.id).collect()
    }
}
