//! Questions about robots.txt files. None depends on an earlier one.

use crate::Bytes;
use robotsmith_analysis::findings::{Scope, lint};
use robotsmith_analysis::tasks::{Task, Template};
use robotsmith_analysis::{DiffLine, Marks, Prover, compare, differences, grid, marks, text_diff};
use robotsmith_matcher::{Crawler, Dialect, Document, Origin, Path, Reading};
use robotsmith_messages::{FindingGroup, GridRow, Report, digest, grid_rows, guide, lookup, phrase, say};
use robotsmith_project::{FormatError, Link, MAX_LINK_LENGTH, Project};
use serde::{Deserialize, Serialize};

const FINDINGS_LISTED: usize = 50;
const AREAS_LISTED: usize = 200;
const DIFF_LINES_LISTED: usize = 600;

crate::questions! { ();
    0 MarkRules -> Vec<(usize, Marks)>,
    1 Lint -> (Vec<FindingGroup>, usize),
    2 Compare -> Effect,
    3 Propose -> Preview,
    4 Grid -> Vec<GridRow>,
    5 WriteReport -> String,
    6 Pack -> (Option<String>, Bytes),
    7 Unpack -> Result<Project, FormatError>,
    8 Guide -> Vec<guide::Section>,
    9 Templates -> Vec<[String; 2]>,
}

/// The file, and what the user has set around it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Subject {
    pub robots: Bytes,
    pub agent: String,
    pub site: String,
    /// The tester's URLs on this site.
    pub paths: Vec<String>,
}

impl Subject {
    fn document(&self) -> Document {
        Document::parse(&self.robots[..])
    }

    fn paths(&self) -> Vec<Path<'_>> {
        self.paths.iter().map(|path| Path::prepare(path)).collect()
    }

    fn prover(&self) -> Prover {
        Prover::new().preferring(self.paths())
    }
}

#[derive(Serialize, Deserialize)]
pub struct MarkRules(pub Subject);

impl MarkRules {
    fn answer(self, (): &mut ()) -> Vec<(usize, Marks)> {
        marks(&self.0.prover(), &self.0.document(), &Crawler::named(&self.0.agent))
    }
}

/// The findings, and how many more are dismissed.
#[derive(Serialize, Deserialize)]
pub struct Lint(pub Subject);

impl Lint {
    fn answer(self, (): &mut ()) -> (Vec<FindingGroup>, usize) {
        let findings =
            lint(&self.0.prover(), &self.0.document(), &Scope { crawler: None, site: Origin::parse(&self.0.site) });
        (digest(&findings, FINDINGS_LISTED), findings.iter().filter(|finding| finding.dismissed).count())
    }
}

/// Crawlers that changed alike.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ChangeView {
    pub crawlers: Vec<String>,
    /// Whether now allowed, an example, and the deciding lines.
    pub areas: Vec<(bool, String, String)>,
    pub more: bool,
}

/// What an edit changes, in text and in effect.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub changes: Vec<ChangeView>,
    pub undecided: Vec<String>,
    pub other_lines: Vec<String>,
    /// A URL that changes for the chosen crawler as a first-match parser, and whether it is now allowed.
    pub first_match: Option<(String, bool)>,
    pub diff: Vec<DiffLine>,
    pub diff_lines_left_out: usize,
}

fn effect(subject: &Subject, old: &Document, new: &Document) -> Effect {
    let comparison = compare(&subject.prover(), old, new, None);
    let in_words = |change: robotsmith_analysis::Change| ChangeView {
        more: change.more || change.areas.len() > AREAS_LISTED,
        areas: change
            .areas
            .iter()
            .take(AREAS_LISTED)
            .map(|area| (area.now_allowed, area.example.clone(), phrase::area_lines(area, old, new)))
            .collect(),
        crawlers: change.crawlers,
    };
    let mut diff = text_diff(old, new);
    let diff_lines_left_out = diff.drain(DIFF_LINES_LISTED.min(diff.len())..).count();
    // The group to ask about is the one in which the text changed.
    let changed = diff.iter().find(|line| line.old.is_none()).and_then(|line| line.new).unwrap_or(0);
    let agent =
        robotsmith_matcher::edit::Outline::of(new).card_of(changed).map(|card| new.line(card.agents[0]).value_text());
    let parser = Crawler::from_input(agent.as_deref().unwrap_or(&subject.agent)).in_dialect(Dialect::FirstMatch);
    let first_match =
        differences(&subject.prover(), &Reading::new(old, &parser).rules, &Reading::new(new, &parser).rules, 1);
    Effect {
        other_lines: comparison.other_lines.iter().take(AREAS_LISTED).map(phrase::line_change).collect(),
        changes: comparison.changes.into_iter().map(in_words).collect(),
        undecided: comparison.undecided,
        first_match: first_match.areas.into_iter().next().map(|area| (area.example, area.now_allowed)),
        diff,
        diff_lines_left_out,
    }
}

/// From an older file to the subject's.
#[derive(Serialize, Deserialize)]
pub struct Compare(pub Bytes, pub Subject);

impl Compare {
    fn answer(self, (): &mut ()) -> Effect {
        effect(&self.1, &Document::parse(self.0.into_vec()), &self.1.document())
    }
}

/// What a task would do.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub robots: Bytes,
    pub notes: Vec<String>,
    pub effect: Effect,
}

#[derive(Serialize, Deserialize)]
pub struct Propose(pub Subject, pub Task);

impl Propose {
    fn answer(self, (): &mut ()) -> Preview {
        let (Self(subject, task), document) = (&self, self.0.document());
        let proposal = task.propose(&subject.prover(), &document);
        let notes = proposal.notes.iter().take(AREAS_LISTED).map(say).collect();
        Preview {
            robots: proposal.document.bytes().to_vec().into(),
            notes,
            effect: effect(subject, &document, &proposal.document),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Grid(pub Subject);

impl Grid {
    fn answer(self, (): &mut ()) -> Vec<GridRow> {
        let document = self.0.document();
        grid_rows(&document, grid(&self.0.prover(), &document, &self.0.paths()))
    }
}

/// The HTML report, with the changes from an older file.
#[derive(Serialize, Deserialize)]
pub struct WriteReport(pub Subject, pub Option<Bytes>);

impl WriteReport {
    fn answer(self, (): &mut ()) -> String {
        let baseline = self.1.map(|bytes| Document::parse(bytes.into_vec()));
        Report {
            document: &self.0.document(),
            baseline: baseline.as_ref(),
            site: Origin::parse(&self.0.site),
            paths: &self.0.paths(),
        }
        .html()
    }
}

/// A link under this address if one is short enough, and a project file.
#[derive(Serialize, Deserialize)]
pub struct Pack(pub String, pub Project);

impl Pack {
    fn answer(self, (): &mut ()) -> (Option<String>, Bytes) {
        let link = |project: &Project| {
            Some(format!("{}#{}", self.0, Link::pack(project))).filter(|link| link.len() <= MAX_LINK_LENGTH)
        };
        (link(&self.1).or_else(|| link(&Project { baseline: None, ..self.1.clone() })), self.1.to_file().into())
    }
}

#[derive(Serialize, Deserialize)]
pub enum Unpack {
    Link(String),
    File(Bytes),
}

impl Unpack {
    fn answer(self, (): &mut ()) -> Result<Project, FormatError> {
        match self {
            Self::Link(packed) => Link::unpack(&packed),
            Self::File(bytes) => Project::from_file(&bytes),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Guide;

impl Guide {
    fn answer(self, (): &mut ()) -> Vec<guide::Section> {
        guide::sections()
    }
}

/// Each template's name and title.
#[derive(Serialize, Deserialize)]
pub struct Templates;

impl Templates {
    fn answer(self, (): &mut ()) -> Vec<[String; 2]> {
        let describe =
            |template: Template| [template.name.into(), lookup(&format!("template.{}", template.name)).into()];
        Template::ALL.map(describe).into()
    }
}
