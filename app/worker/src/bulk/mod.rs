//! Questions about the user's URLs, which the worker keeps between them.

mod packing;
mod protecting;

pub use packing::{Archive, PackFile};
pub use protecting::{CheckGuards, ExportPins, FindCost, Spare, Suggest};

use crate::Bytes;
use js_sys::Uint8Array;
use robotsmith_bulk::{
    Collection, FileRole, Flips, Judge, Options, Problem, Query, Results, Role, Row, Share, Summary, Totals,
};
use robotsmith_matcher::{Crawler, Document, Origin, Site};
use robotsmith_suggest::{Cost, Guards, Plan};
use robotsmith_workbench::url_files::FileId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, BufReader, Read};
use std::rc::Rc;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{Blob, FileReaderSync};

const CHUNK_BYTES: usize = 4 << 20;
const FLIPS_LISTED: usize = 100;

crate::questions! { Session;
    0 AddFile -> Result<Summary, Problem>,
    1 RemoveFile -> (),
    2 Evaluate -> Evaluation,
    3 Select -> usize,
    4 Rows -> Vec<Row>,
    5 Export -> String,
    6 FindFlips -> Flips,
    7 ExportFlips -> String,
    8 PackFile -> Option<Bytes>,
    9 CheckGuards -> Guards,
    10 FindCost -> Cost,
    11 Spare -> Option<Bytes>,
    12 Suggest -> Plan,
    13 ExportPins -> String,
    14 Archive -> Bytes,
    15 ListFolders -> Vec<(String, Share)>,
    16 ListParameters -> Vec<(String, Share)>,
}

#[derive(Default)]
pub struct Session {
    /// The file that came with the question.
    pub file: Option<Blob>,
    urls: Collection,
    /// In the order of their URLs.
    files: Vec<HeldFile>,
    /// Dropped whenever the URLs change.
    evaluated: Option<Evaluated>,
    shown: Vec<u32>,
}

struct Evaluated {
    question: Evaluate,
    results: Rc<Results>,
}

struct HeldFile {
    id: FileId,
    /// Its number in the collection.
    number: u16,
    urls: usize,
}

impl Session {
    /// The file that came with the question.
    fn reader(&mut self) -> Option<impl Read + use<>> {
        Some(BufReader::with_capacity(CHUNK_BYTES, BlobReader { blob: self.file.take()?, offset: 0.0 }))
    }
}

/// Reads a file piece by piece, and tells the page how far it is.
struct BlobReader {
    blob: Blob,
    offset: f64,
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = self.blob.slice_with_f64_and_f64(self.offset, self.offset + buffer.len() as f64);
        let piece = piece.and_then(|piece| FileReaderSync::new()?.read_as_array_buffer(&piece));
        let bytes = Uint8Array::new(&piece.map_err(|_| io::Error::other("it was changed or moved"))?.into());
        let count = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..count]);
        self.offset += count as f64;
        crate::post(&(self.offset / self.blob.size().max(1.0)).into());
        Ok(count)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AddFile {
    pub id: FileId,
    pub name: String,
    pub columns: BTreeMap<Role, usize>,
    pub site: String,
    pub agent: String,
}

impl AddFile {
    fn answer(self, session: &mut Session) -> Result<Summary, Problem> {
        let reader = session.reader().ok_or(Problem::NoUrls)?;
        let columns = self.columns.into_iter().map(|(role, column)| (role, column.to_string())).collect();
        let options = Options { site: Origin::parse(&self.site), name: self.name, columns, agent: self.agent };
        let summary = session.urls.add(reader, &options)?;
        session.files.push(HeldFile { id: self.id, number: session.urls.last_file(), urls: summary.urls as usize });
        session.evaluated = None;
        Ok(summary)
    }
}

#[derive(Serialize, Deserialize)]
pub struct RemoveFile(pub FileId);

impl RemoveFile {
    fn answer(self, session: &mut Session) {
        if let Some(position) = session.files.iter().position(|file| file.id == self.0) {
            let start: usize = session.files[..position].iter().map(|file| file.urls).sum();
            session.urls.remove(start..start + session.files.remove(position).urls);
            session.evaluated = None;
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Evaluation {
    pub totals: Totals,
    /// The site, if it had to be guessed.
    pub guessed_site: Option<String>,
}

/// Judges every URL.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Evaluate {
    pub robots: Bytes,
    pub agent: String,
    pub site: String,
    pub any_site: bool,
    /// Other origins, each with its own file.
    pub origins: Vec<(String, Bytes)>,
    pub roles: Vec<(FileId, FileRole)>,
}

impl Evaluate {
    fn set_roles(&self, Session { urls, files, .. }: &mut Session) {
        for &(id, role) in &self.roles {
            if let Some(file) = files.iter().find(|file| file.id == id) {
                urls.set_role(file.number, role);
            }
        }
    }

    fn judge(self, session: &mut Session) -> Judge {
        self.set_roles(session);
        let site = if self.any_site { Site::Any } else { session.urls.site(Origin::parse(&self.site)) };
        let mut judge = Judge::new(Document::parse(self.robots.into_vec()).into(), Crawler::named(&self.agent), site);
        for (origin, robots) in
            self.origins.into_iter().filter_map(|(origin, robots)| Some((Origin::parse(&origin)?, robots)))
        {
            judge.add_origin(origin, Document::parse(robots.into_vec()).into());
        }
        judge
    }

    /// The results at hand if they answer this very question, or else fresh ones.
    fn results(self, session: &mut Session) -> Rc<Results> {
        self.set_roles(session);
        if let Some(known) = session.evaluated.as_ref().filter(|known| known.question == self) {
            return known.results.clone();
        }
        let mut judge = self.judge(session);
        session.urls.judge(&mut judge).into()
    }

    fn answer(self, session: &mut Session) -> Evaluation {
        let mut judge = self.clone().judge(session);
        session.shown.clear();
        let results = session.urls.judge(&mut judge);
        let totals = results.totals(&session.urls, &mut judge);
        session.evaluated = Some(Evaluated { question: self, results: results.into() });
        let guessed_site = if let Site::Guessed(origin) = judge.site() { Some(origin.to_string()) } else { None };
        Evaluation { totals, guessed_site }
    }
}

/// Sets which rows are listed, and in what order, and counts them.
#[derive(Serialize, Deserialize)]
pub struct Select(pub Query);

impl Select {
    fn answer(self, session: &mut Session) -> usize {
        session.shown =
            session.evaluated.as_ref().map_or_default(|evaluated| evaluated.results.select(&session.urls, &self.0));
        session.shown.len()
    }
}

/// The folders inside this one.
#[derive(Serialize, Deserialize)]
pub struct ListFolders(pub String);

impl ListFolders {
    fn answer(self, session: &mut Session) -> Vec<(String, Share)> {
        session.evaluated.as_ref().map_or_default(|evaluated| evaluated.results.folders(&session.urls, &self.0))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ListParameters;

impl ListParameters {
    fn answer(self, session: &mut Session) -> Vec<(String, Share)> {
        session.evaluated.as_ref().map_or_default(|evaluated| evaluated.results.parameters(&session.urls))
    }
}

/// So many rows of the view, from this one.
#[derive(Serialize, Deserialize)]
pub struct Rows {
    pub first: usize,
    pub count: usize,
}

impl Rows {
    fn answer(self, session: &mut Session) -> Vec<Row> {
        let positions = session.shown.iter().skip(self.first).take(self.count);
        positions
            .filter_map(|&position| Some(session.evaluated.as_ref()?.results.row(&session.urls, position as usize)))
            .collect()
    }
}

/// The address of a file with this text, which never stands in the worker's memory whole.
fn as_file(produce: impl FnOnce(&mut dyn FnMut(&str))) -> String {
    let pieces = js_sys::Array::new();
    produce(&mut |piece| {
        pieces.push(&Uint8Array::from(piece.as_bytes()));
    });
    Blob::new_with_u8_array_sequence(&pieces)
        .and_then(|file| web_sys::Url::create_object_url_with_blob(&file))
        .unwrap_throw()
}

/// A view as the address of a CSV file.
#[derive(Serialize, Deserialize)]
pub struct Export(pub Evaluate, pub Query);

impl Export {
    fn answer(self, session: &mut Session) -> String {
        let (results, urls) = (self.0.results(session), &session.urls);
        as_file(|write| results.csv(urls, &results.select(urls, &self.1), None, write))
    }
}

/// The URLs that flip from an older file.
#[derive(Serialize, Deserialize)]
pub struct FindFlips {
    pub old: Bytes,
    pub new: Evaluate,
}

impl FindFlips {
    fn before_and_after(self, session: &mut Session) -> [Rc<Results>; 2] {
        [Evaluate { robots: self.old, ..self.new.clone() }, self.new].map(|question| question.results(session))
    }

    fn answer(self, session: &mut Session) -> Flips {
        let ([before, after], urls) = (self.before_and_after(session), &session.urls);
        after.flips(urls, &before, FLIPS_LISTED)
    }
}

/// The same as CSV.
#[derive(Serialize, Deserialize)]
pub struct ExportFlips(pub FindFlips);

impl ExportFlips {
    fn answer(self, session: &mut Session) -> String {
        let ([before, after], urls) = (self.0.before_and_after(session), &session.urls);
        let positions: Vec<u32> = after.flipped(urls, &before).iter().map(|url| url.position).collect();
        as_file(|write| after.csv(urls, &positions, Some(&before), write))
    }
}
