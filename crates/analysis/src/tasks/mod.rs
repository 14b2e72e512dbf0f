//! Edits that need the analyser. Each gives a new document to preview, and notes on what it did or could not do.

mod annotate;
mod comments;
mod decide;
mod fix_all;
mod line_edit;
mod note;
mod policy;
mod several;
mod sort;
mod templates;
mod tidy;

pub use line_edit::LineEdit;
pub use note::Note;
pub(crate) use policy::{block_all_rule, blocks_all};
pub use templates::{Expectation, Template};

use crate::conflicts::Conflict;
use crate::findings::Scope;
use crate::prover::Prover;
use robotsmith_matcher::edit::{Outline, Rewrite};
use robotsmith_matcher::{Crawler, Document, Field, Origin, Path};
use serde::{Deserialize, Serialize};

/// Something to do to a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Task {
    /// Makes these changes.
    Edit(Vec<LineEdit>),
    /// Applies every fix that is proven to change no verdict.
    FixAll,
    /// Also writes each repair whose meaning is not in doubt, though it changes verdicts. The site may be empty.
    Repair { site: String },
    /// Removes every rule that does nothing for any crawler.
    Tidy,
    /// Writes above each Allow which Disallow it overrides.
    Annotate,
    /// Orders the group that holds this line so that first-match parsers agree with Google.
    Sort(usize),
    /// Lets these crawlers in, or blocks them.
    Policy { tokens: Vec<String>, allow: bool },
    /// Replaces the file with a template, or merges that into it.
    Template { name: String, merge: bool },
    /// Gives a URL, or its folder, a verdict.
    Decide { agent: String, path: String, allow: bool, folder: bool },
    /// Blocks a query parameter, in first place and later.
    BlockParameter { agent: String, name: String },
    /// Opens it again.
    OpenParameter { agent: String, name: String },
    /// Puts a file that was worked out elsewhere in its place.
    Become(Vec<u8>),
    /// Does each of these tasks, whose lines all count in the file as it is now.
    Several(Vec<Task>),
    /// Lets the loser of a conflict win where both lines match.
    Prefer { agent: String, winner: usize, loser: usize, example: String },
}

/// The outcome of a [`Task`].
#[derive(Clone, Debug)]
pub struct Proposal {
    /// The file afterwards; the same if there was nothing to do.
    pub document: Document,
    /// What was done, kept or out of reach.
    pub notes: Vec<Note>,
    /// The task could not be done, for the reason in the notes.
    pub failed: bool,
}

impl Proposal {
    fn new(document: Document, notes: Vec<Note>) -> Self {
        Self { document, notes, failed: false }
    }

    fn failure(document: &Document, why: Note) -> Self {
        Self { document: document.clone(), notes: vec![why], failed: true }
    }
}

/// Runs one batch of changes.
fn rewritten(document: &Document, plan: impl FnOnce(&mut Rewrite, &Outline)) -> Document {
    let outline = Outline::of(document);
    let mut rewrite = Rewrite::new(document, &outline);
    plan(&mut rewrite, &outline);
    rewrite.finish().document
}

pub(crate) fn line_text(field: Field, value: &str) -> Vec<u8> {
    field.line(value).into_bytes()
}

impl From<Vec<LineEdit>> for Task {
    fn from(edits: Vec<LineEdit>) -> Self {
        Self::Edit(edits)
    }
}

impl From<LineEdit> for Task {
    fn from(edit: LineEdit) -> Self {
        Self::Edit(vec![edit])
    }
}

impl Task {
    /// Lets the loser of a conflict win, for a crawler.
    pub fn reversing(conflict: &Conflict, agent: &str) -> Self {
        let Conflict { winner, loser, .. } = *conflict;
        Self::Prefer { agent: agent.to_owned(), winner, loser, example: conflict.example.clone() }
    }

    /// Works the task out. Nothing is changed until the caller takes the proposal's document.
    pub fn propose(&self, prover: &Prover, document: &Document) -> Proposal {
        match self {
            Self::Edit(edits) => Proposal::new(line_edit::edited(document, edits), Vec::new()),
            Self::BlockParameter { agent, name } => {
                decide::parameter(prover, document, &Crawler::named(agent), name, false)
            }
            Self::OpenParameter { agent, name } => {
                decide::parameter(prover, document, &Crawler::named(agent), name, true)
            }
            Self::Become(bytes) => Proposal::new(Document::parse(&bytes[..]), Vec::new()),
            Self::FixAll => fix_all::safe_fixes(prover, document, &Scope::default()),
            Self::Repair { site } => fix_all::repairs(prover, document, Origin::parse(site)),
            Self::Several(tasks) => several::propose(prover, document, tasks),
            Self::Tidy => tidy::propose(prover, document),
            Self::Annotate => annotate::propose(prover, document),
            Self::Sort(line) => sort::propose(prover, document, *line),
            Self::Policy { tokens, allow } => policy::propose(prover, document, tokens, *allow),
            Self::Template { name, merge } => templates::propose(prover, document, name, *merge),
            Self::Decide { agent, path, allow, folder } => {
                decide::url(prover, document, &Crawler::named(agent), &Path::prepare(path), *allow, *folder)
            }
            Self::Prefer { agent, winner, loser, example } => {
                decide::conflict(prover, document, &Crawler::named(agent), [*winner, *loser], &Path::prepare(example))
            }
        }
    }
}
