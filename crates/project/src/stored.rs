//! The binary formats: a tag, a version byte, then the fields in postcard.
//!
//! Postcard is positional, so any change to these structs needs a new version and a migration from the old.

use crate::pins::Pin;
use crate::watch::Watch;
use crate::{version_1, version_2};
use robotsmith_matcher::MAX_FILE_BYTES;
use serde::{Deserialize, Serialize};

/// The letters that a kind of item starts with, and the version in which it is written.
#[derive(Clone, Copy)]
struct Format {
    tag: &'static [u8],
    version: u8,
}

const DRAFT: Format = Format { tag: b"RSD", version: 3 };
const VERSION: Format = Format { tag: b"RSV", version: 2 };
const PROJECT: Format = Format { tag: b"RSP", version: 2 };
const BACKUP: Format = Format { tag: b"RSB", version: 3 };

/// What a site keeps of its URL files, in packed bytes.
pub const MAX_KEPT_BYTES: usize = 3_000_000;
/// A backup may have this many bytes, and unpack to four times as many.
pub const MAX_BACKUP_BYTES: usize = 200 << 20;
/// Two files of the largest size, and as much again for URLs.
const MAX_UNPACKED_BYTES: usize = 3 * MAX_FILE_BYTES + MAX_KEPT_BYTES;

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
    /// The user's name for the site.
    pub name: String,
    /// The URL files that must stay open or be blocked.
    pub url_files: Vec<KeptFile>,
    /// What the site has that this copy lacks.
    pub left_out: Vec<LeftOut>,
}

/// A URL file with a role, as the user gave it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptFile {
    /// Its name or address.
    pub name: String,
    /// Whether its URLs must stay open, or else be blocked.
    pub must_stay_open: bool,
    /// The columns that the user chose: what each holds, and its number.
    pub columns: Vec<(String, usize)>,
    /// Its bytes, gzipped unless they were packed already.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// A part of a site that a link or project file does not carry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LeftOut {
    OldFile,
    /// A URL file, by its name.
    UrlFile(String),
    /// The approved file, the client and the last check.
    Watch,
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
    /// How the site's live file is looked after.
    pub watch: Watch,
    /// The user's own words for the report.
    pub note: String,
}

/// All of a browser's sites.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backup {
    /// The sites.
    pub sites: Vec<BackedUpSite>,
}

/// One site in a [`Backup`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BackedUpSite {
    /// Its key in storage.
    pub key: String,
    /// All that it holds now.
    pub draft: Draft,
    /// Its versions, the oldest first.
    pub versions: Vec<Version>,
}

/// An earlier state of a draft's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    /// When it was kept, in milliseconds since 1970.
    pub saved_at: u64,
    /// The file.
    #[serde(with = "serde_bytes")]
    pub robots: Vec<u8>,
    /// The user's name for it; empty if it has none.
    pub name: String,
}

/// The format's version, and what follows it.
fn payload(format: Format, bytes: &[u8]) -> Result<(u8, &[u8]), FormatError> {
    match bytes.strip_prefix(format.tag) {
        Some([version, ..]) if *version > format.version => Err(FormatError::Newer),
        Some([version @ 1..=u8::MAX, rest @ ..]) => Ok((*version, rest)),
        _ => Err(FormatError::Damaged),
    }
}

fn starts_as(format: Format, bytes: &[u8]) -> bool {
    bytes.strip_prefix(format.tag).and_then(<[u8]>::first).is_some_and(|version| *version < b'\t')
}

fn compress(format: Format, value: &impl Serialize) -> Vec<u8> {
    let fields = postcard::to_vec(value).unwrap_or_default();
    [format.tag, &[format.version], &miniz_oxide::deflate::compress_to_vec_zlib(&fields, 9)].concat()
}

fn decompress(payload: &[u8], limit: usize) -> Result<Vec<u8>, FormatError> {
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(payload, limit).map_err(|error| match error.status {
        miniz_oxide::inflate::TINFLStatus::HasMoreOutput => FormatError::TooLarge,
        _ => FormatError::Damaged,
    })
}

/// A value's bytes after a header. Growing the buffer step by step would take three times the memory, which counts for
/// a file of many megabytes.
pub fn encode_after(header: &[u8], value: &impl Serialize) -> Vec<u8> {
    let mut bytes = vec![0; header.len() + postcard::serialized_size(value).unwrap_or_default()];
    let (start, rest) = bytes.split_at_mut(header.len());
    start.copy_from_slice(header);
    if postcard::to_slice(value, rest).is_ok() { bytes } else { Vec::new() }
}

fn encode(format: Format, value: &impl Serialize) -> Vec<u8> {
    encode_after(&[format.tag, &[format.version]].concat(), value)
}

fn decode<T: for<'a> Deserialize<'a>>(payload: &[u8]) -> Result<T, FormatError> {
    postcard::from_bytes_exact(payload).map_err(|_| FormatError::Damaged)
}

impl Draft {
    /// The bytes to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(DRAFT, self)
    }

    /// Reads stored bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        match payload(DRAFT, bytes)? {
            (1, fields) => decode::<version_1::Draft>(fields).map(Self::from),
            (2, fields) => decode::<version_2::Draft>(fields).map(Self::from),
            (_, fields) => decode(fields),
        }
    }
}

impl Version {
    /// The bytes to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(VERSION, self)
    }

    /// Reads stored bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        match payload(VERSION, bytes)? {
            (1, fields) => decode::<version_1::Version>(fields).map(Self::from),
            (_, fields) => decode(fields),
        }
    }
}

impl Project {
    /// Whether bytes start as a project file does.
    pub fn is_file(bytes: &[u8]) -> bool {
        starts_as(PROJECT, bytes)
    }

    /// A project file: compressed, with a checksum.
    pub fn to_file(&self) -> Vec<u8> {
        compress(PROJECT, self)
    }

    /// Reads a project file.
    pub fn from_file(bytes: &[u8]) -> Result<Self, FormatError> {
        let (version, packed) = payload(PROJECT, bytes)?;
        let fields = decompress(packed, MAX_UNPACKED_BYTES)?;
        let project: Self = if version == 1 { decode::<version_1::Project>(&fields)?.into() } else { decode(&fields)? };
        if project.robots.len() > MAX_FILE_BYTES { Err(FormatError::TooLarge) } else { Ok(project) }
    }

    /// The same without its URL files, which hold clicks and the like, and so go in no link.
    pub fn without_url_files(mut self) -> Self {
        self.left_out.extend(self.url_files.drain(..).map(|file| LeftOut::UrlFile(file.name)));
        self
    }

    /// The same without the old file.
    pub fn without_old_file(mut self) -> Self {
        self.left_out.extend(self.baseline.take().map(|_| LeftOut::OldFile));
        self
    }
}

impl Backup {
    /// Whether bytes start as a backup does.
    pub fn is_file(bytes: &[u8]) -> bool {
        starts_as(BACKUP, bytes)
    }

    /// A backup file: compressed, with a checksum.
    pub fn to_file(&self) -> Vec<u8> {
        compress(BACKUP, self)
    }

    /// Reads a backup file.
    pub fn from_file(bytes: &[u8]) -> Result<Self, FormatError> {
        let (version, packed) = payload(BACKUP, bytes)?;
        let fields = decompress(packed, 4 * MAX_BACKUP_BYTES)?;
        if version == 2 { decode::<version_2::Backup>(&fields).map(Self::from) } else { decode(&fields) }
    }
}
