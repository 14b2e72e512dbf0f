//! What is written to the browser's database, and what comes back.
//!
//! Each stored site has a stamp that changes whenever it is saved. A write goes through only if the stamp is the one
//! that this tab last saw. Otherwise the tab first takes in what the other tab did, so neither overwrites the other.

use crate::Millis;
use crate::site::Contents;
use robotsmith_project::Version;
use serde::{Deserialize, Serialize};

/// Marks one save. Stamps sort by time.
pub type Stamp = String;

/// A site as the database holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub key: String,
    pub stamp: Stamp,
    /// A [`Draft`](robotsmith_project::Draft), unless it is damaged or a later release wrote it.
    pub draft: Vec<u8>,
}

/// A version with the key that it has among its site's. Writing it twice stores it once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredVersion {
    pub key: String,
    pub bytes: Vec<u8>,
}

/// One change to one site, to be made in a single transaction.
#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    pub key: String,
    /// The stamp that the site must have; none if it must not exist yet.
    pub expected: Option<Stamp>,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Save {
        /// None if only versions are added, which no other tab needs to know.
        record: Option<Record>,
        versions: Vec<StoredVersion>,
        /// The key of a site whose versions this one starts with.
        versions_from: Option<String>,
        /// The keys of versions to delete.
        removed_versions: Vec<String>,
    },
    Delete,
}

/// How a [`Write`] ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Saved,
    /// With the versions that went, so that Undo can bring them back.
    Deleted(Vec<StoredVersion>),
    /// The stamp was another, so nothing was written. With all that is stored now.
    Overtaken(Vec<Record>),
    Failed,
}

/// A site's unsaved work, put aside in an instant as the page closes. The next page takes it up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rescue {
    pub(crate) key: String,
    /// The stamps of this tab's own last saves, one of which may have been under way.
    pub(crate) stamps: Vec<Stamp>,
    pub(crate) draft: Vec<u8>,
    pub(crate) versions: Vec<StoredVersion>,
    pub(crate) is_deleted: bool,
}

/// How a site stands with the database.
#[derive(Debug)]
pub(crate) struct SaveState {
    pub key: String,
    /// None while it is not stored.
    pub stamp: Option<Stamp>,
    /// What was last read or written. A site that still has these contents needs no saving.
    pub saved: Option<Contents>,
    pub saved_at: Option<Millis>,
    /// What a write that is under way carries.
    pub writing: Option<Writing>,
    pub new_versions: Vec<Version>,
    pub unsaved_versions: Vec<StoredVersion>,
    pub versions_from: Option<String>,
    pub removed_versions: Vec<String>,
    pub is_deleted: bool,
}

#[derive(Debug)]
pub(crate) struct Writing {
    pub stamp: Stamp,
    pub contents: Contents,
}

impl SaveState {
    pub fn new(key: String) -> Self {
        Self {
            key,
            stamp: None,
            saved: None,
            saved_at: None,
            writing: None,
            new_versions: Vec::new(),
            unsaved_versions: Vec::new(),
            versions_from: None,
            removed_versions: Vec::new(),
            is_deleted: false,
        }
    }

    pub fn add_version(&mut self, version: Version) {
        self.new_versions.push(version);
    }

    pub fn has_unsaved_versions(&self) -> bool {
        !self.new_versions.is_empty() || !self.unsaved_versions.is_empty() || !self.removed_versions.is_empty()
    }
}
