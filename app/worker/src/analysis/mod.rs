//! Questions about robots.txt files. None depends on an earlier one.

mod sites;

pub use sites::{AssessHosts, Assessed, DescribeVersions, PackBackup, WatchedHost, WriteCode};

use crate::Bytes;
use robotsmith_analysis::findings::Scope;
use robotsmith_analysis::tasks::{Task, Template};
use robotsmith_analysis::{Marks, Prover, Review, grid};
use robotsmith_bulk::Totals;
use robotsmith_matcher::{Crawler, Document, Origin, Path};
use robotsmith_messages::{FindingGroup, GridRow, Report, Tile, bulk, digest, grid_rows, guide, overview, say};
use robotsmith_project::{Link, MAX_LINK_LENGTH, Pin, Project};
use robotsmith_publish::Export;
use robotsmith_workbench::changes::{Changes, MoveReport};
use serde::{Deserialize, Serialize};

const FINDINGS_LISTED: usize = 50;
const NOTES_LISTED: usize = 200;

crate::questions! { ();
    0 ReviewFile -> Reviewed,
    1 Compare -> Changes,
    2 Propose -> Preview,
    3 Grid -> Vec<GridRow>,
    4 WriteReport -> String,
    5 Pack -> Packed,
    6 DescribeMove -> Option<MoveReport>,
    7 Guide -> Vec<guide::Section>,
    8 Templates -> Vec<TemplateName>,
    9 AssessHosts -> Vec<Assessed>,
    10 DescribeVersions -> Vec<String>,
    11 PackBackup -> Option<Bytes>,
    12 WriteCode -> Export,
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

/// What follows every edit.
#[derive(Serialize, Deserialize)]
pub struct ReviewFile {
    pub subject: Subject,
    /// The line whose every conflict is wanted.
    pub in_full: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Reviewed {
    pub marks: Vec<(usize, Marks)>,
    pub findings: Findings,
    pub summary: Vec<Tile>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub groups: Vec<FindingGroup>,
    /// How many more there are that the user has dismissed.
    pub dismissed: usize,
}

impl ReviewFile {
    fn answer(self, (): &mut ()) -> Reviewed {
        let Self { subject, in_full } = self;
        let (document, chosen) = (subject.document(), Crawler::named(&subject.agent));
        let scope = Scope { crawler: None, site: Origin::parse(&subject.site) };
        let Review { marks, findings, grid } = Review::of(&subject.prover(), &document, &chosen, in_full, &scope);
        let dismissed = findings.iter().filter(|finding| finding.dismissed).count();
        let findings = Findings { groups: digest(&document, &findings, FINDINGS_LISTED), dismissed };
        Reviewed { marks, findings, summary: overview(&grid) }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Compare {
    pub old: Bytes,
    pub new: Subject,
}

impl Compare {
    fn answer(self, (): &mut ()) -> Changes {
        Changes::between(&self.new.prover(), &Document::parse(self.old.into_vec()), &self.new.document())
    }
}

#[derive(Serialize, Deserialize)]
pub struct DescribeMove {
    pub old: Bytes,
    pub new: Subject,
    /// Where the line that moved is now; none if it was deleted.
    pub line: Option<usize>,
}

impl DescribeMove {
    fn answer(self, (): &mut ()) -> Option<MoveReport> {
        MoveReport::of(&self.new.prover(), &Document::parse(self.old.into_vec()), &self.new.document(), self.line)
    }
}

/// What a task would do.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub robots: Bytes,
    pub notes: Vec<String>,
    pub changes: Changes,
}

#[derive(Serialize, Deserialize)]
pub struct Propose {
    pub subject: Subject,
    pub task: Task,
}

impl Propose {
    fn answer(self, (): &mut ()) -> Preview {
        let document = self.subject.document();
        let proposal = self.task.propose(&self.subject.prover(), &document);
        Preview {
            robots: proposal.document.bytes().to_vec().into(),
            notes: proposal.notes.iter().take(NOTES_LISTED).map(say).collect(),
            changes: Changes::between(&self.subject.prover(), &document, &proposal.document),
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
pub struct WriteReport {
    pub subject: Subject,
    pub old: Option<Bytes>,
    pub old_name: String,
    pub name: String,
    pub date: String,
    pub note: String,
    pub pins: Vec<Pin>,
    pub totals: Option<Totals>,
    pub skipped: u64,
    pub urls_on_other_hosts: usize,
}

impl WriteReport {
    fn answer(self, (): &mut ()) -> String {
        let baseline = self.old.map(|bytes| Document::parse(bytes.into_vec()));
        Report {
            document: &self.subject.document(),
            baseline: baseline.as_ref(),
            site: Origin::parse(&self.subject.site),
            paths: &self.subject.paths(),
            baseline_name: &self.old_name,
            name: &self.name,
            date: &self.date,
            note: &self.note,
            pins: &self.pins,
            totals: self.totals.as_ref(),
            skipped: self.skipped,
            urls_on_other_hosts: self.urls_on_other_hosts,
        }
        .html()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Pack {
    /// The app's address.
    pub base: String,
    pub project: Project,
}

#[derive(Serialize, Deserialize)]
pub struct Packed {
    /// None if it would be too long.
    pub link: Option<String>,
    /// What the link lacks, in words, and then the file.
    pub left_out_of_link: Option<String>,
    pub left_out_of_file: Option<String>,
    pub file: Bytes,
}

impl Pack {
    fn answer(self, (): &mut ()) -> Packed {
        let link_to = |project: &Project| {
            Some(format!("{}#{}", self.base, Link::pack(project))).filter(|link| link.len() <= MAX_LINK_LENGTH)
        };
        let mut linked = self.project.clone().without_url_files();
        let mut link = link_to(&linked);
        if link.is_none() {
            linked = linked.without_old_file();
            link = link_to(&linked);
        }
        Packed {
            link,
            left_out_of_link: bulk::left_out(&linked.left_out),
            left_out_of_file: bulk::left_out(&self.project.left_out),
            file: self.project.to_file().into(),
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

#[derive(Serialize, Deserialize)]
pub struct Templates;

#[derive(Clone, Serialize, Deserialize)]
pub struct TemplateName {
    pub name: String,
    pub title: String,
}

impl Templates {
    fn answer(self, (): &mut ()) -> Vec<TemplateName> {
        let describe = |template: Template| TemplateName { name: template.name.into(), title: say(&template.title) };
        Template::ALL.map(describe).into()
    }
}
