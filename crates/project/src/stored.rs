//! The binary formats: a tag, a version byte, then the fields in postcard.
//!
//! Postcard is positional, so any change to these structs needs a new version and a migration from the old.

use crate::pins::Pin;
use robotsmith_matcher::MAX_FILE_BYTES;
use serde::{Deserialize, Serialize};

const VERSION: u8 = 1;
const DRAFT_TAG: &[u8] = b"RSD";
const VERSION_TAG: &[u8] = b"RSV";
const PROJECT_TAG: &[u8] = b"RSP";

/// Two files of the largest size, and as much again for URLs.
const MAX_UNPACKED_BYTES: usize = 3 * MAX_FILE_BYTES;

/// Why stored bytes cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FormatError {
    /// They are cut short, altered, or something else.
    Damaged,
    /// A later release wrote them.
    Newer,
    /// They unpack past the limit.
    TooLarge,
}

/// A robots.txt with everything that a user set around it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Project {
    /// The file, byte for byte.
    #[serde(with = "serde_bytes")]
    pub robots: Vec<u8>,
    /// The file as first opened, to compare with.
    #[serde(with = "serde_bytes")]
    pub baseline: Option<Vec<u8>>,
    /// The tester's input.
    pub urls: String,
    /// The chosen crawler; empty for Googlebot.
    pub agent: String,
    /// The site as typed.
    pub site: String,
    /// Whether every URL counts as this site's.
    pub any_site: bool,
    /// Verdicts that must hold.
    pub pins: Vec<Pin>,
}

/// A project in the browser's storage.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    /// The user's name for it.
    pub name: String,
    /// When it was last saved, in milliseconds since 1970.
    pub saved_at: u64,
    /// Its content.
    pub project: Project,
}

/// An earlier state of a draft's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    /// When it was kept, in milliseconds since 1970.
    pub saved_at: u64,
    /// The file.
    #[serde(with = "serde_bytes")]
    pub robots: Vec<u8>,
}

fn payload<'a>(tag: &[u8], bytes: &'a [u8]) -> Result<&'a [u8], FormatError> {
    match bytes.strip_prefix(tag) {
        Some([VERSION, rest @ ..]) => Ok(rest),
        Some([version, ..]) if *version > VERSION => Err(FormatError::Newer),
        _ => Err(FormatError::Damaged),
    }
}

fn encode(tag: &[u8], value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, [tag, &[VERSION]].concat()).unwrap_or_default()
}

fn decode<T: for<'a> Deserialize<'a>>(payload: &[u8]) -> Result<T, FormatError> {
    match postcard::take_from_bytes(payload) {
        Ok((value, [])) => Ok(value),
        _ => Err(FormatError::Damaged),
    }
}

impl Draft {
    /// The bytes to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(DRAFT_TAG, self)
    }

    /// Reads stored bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        decode(payload(DRAFT_TAG, bytes)?)
    }
}

impl Version {
    /// The bytes to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(VERSION_TAG, self)
    }

    /// Reads stored bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        decode(payload(VERSION_TAG, bytes)?)
    }
}

impl Project {
    /// Whether bytes start as a project file does.
    pub fn is_file(bytes: &[u8]) -> bool {
        bytes.strip_prefix(PROJECT_TAG).and_then(<[u8]>::first).is_some_and(|version| *version < b'\t')
    }

    /// A project file: compressed, with a checksum.
    pub fn to_file(&self) -> Vec<u8> {
        let fields = postcard::to_allocvec(self).unwrap_or_default();
        [PROJECT_TAG, &[VERSION], &miniz_oxide::deflate::compress_to_vec_zlib(&fields, 9)].concat()
    }

    /// Reads a project file.
    pub fn from_file(bytes: &[u8]) -> Result<Self, FormatError> {
        let unpacked =
            miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(payload(PROJECT_TAG, bytes)?, MAX_UNPACKED_BYTES);
        let project: Self = decode(&unpacked.map_err(|error| match error.status {
            miniz_oxide::inflate::TINFLStatus::HasMoreOutput => FormatError::TooLarge,
            _ => FormatError::Damaged,
        })?)?;
        if project.robots.len() > MAX_FILE_BYTES { Err(FormatError::TooLarge) } else { Ok(project) }
    }
}
