//! What a site remembers of its live file. These are stored, so a change needs a new format version.

use serde::{Deserialize, Serialize};

/// What a host serves at `/robots.txt`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LiveFile {
    Text(#[serde(with = "serde_bytes")] Vec<u8>),
    /// It answers 404 or 410, which leaves the whole site open.
    Missing,
}

impl LiveFile {
    /// Its bytes; none if it is missing.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(bytes) => bytes,
            Self::Missing => &[],
        }
    }
}

/// One look at a host's live file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    /// When, in milliseconds since 1970.
    pub at: u64,
    /// The last HTTP status; none if there was no answer, or the file was pasted.
    pub status: Option<u16>,
    /// Whether that answer came from another address.
    pub was_redirected: bool,
    /// The file, or in words why it is not known.
    pub file: Result<LiveFile, String>,
}

/// How a host is looked after.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Watch {
    /// Whose it is.
    pub client: String,
    /// On a staging host a full block is right, and being open is the fault.
    pub is_staging: bool,
    /// The file that it should serve.
    pub approved: Option<LiveFile>,
    /// The last check.
    pub seen: Option<Sighting>,
}

impl Watch {
    /// What the last check found, unless it failed.
    pub fn live_file(&self) -> Option<&LiveFile> {
        self.seen.as_ref()?.file.as_ref().ok()
    }
}
