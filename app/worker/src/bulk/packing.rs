//! Files that are packed, to be stored or handed out.

use super::Session;
use crate::Bytes;
use serde::{Deserialize, Serialize};
use std::io::{Cursor, Write};
use wasm_bindgen::UnwrapThrowExt;
use zip::write::SimpleFileOptions;

/// The file that comes with the question, as a site keeps it; nothing if that takes more than this many bytes.
#[derive(Serialize, Deserialize)]
pub struct PackFile(pub usize);

impl PackFile {
    pub(super) fn answer(self, session: &mut Session) -> Option<Bytes> {
        robotsmith_bulk::packed(session.reader()?, self.0).ok()?.map(Bytes::from)
    }
}

/// A ZIP of these files, by their paths.
#[derive(Serialize, Deserialize)]
pub struct Archive(pub Vec<(String, Bytes)>);

impl Archive {
    pub(super) fn answer(self, _: &mut Session) -> Bytes {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in self.0 {
            archive.start_file(path, SimpleFileOptions::DEFAULT).unwrap_throw();
            archive.write_all(&bytes).unwrap_throw();
        }
        archive.finish().unwrap_throw().into_inner().into()
    }
}
