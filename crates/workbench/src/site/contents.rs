//! The part of a site that is saved, and how two tabs' changes to it are joined.

use super::example;
use crate::tester::{DEFAULT_AGENT, Tester};
use robotsmith_matcher::Document;
use robotsmith_project::{Draft, KeptFile, Pin, Project, Watch};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Contents {
    pub name: String,
    pub draft: Arc<Document>,
    pub old_file: Option<Arc<Document>>,
    pub tester: Tester,
    pub pins: Vec<Pin>,
    pub url_files: Vec<Arc<KeptFile>>,
    pub watch: Arc<Watch>,
    pub note: String,
}

/// Whichever side changed a value. Nothing if both changed it, differently.
fn joined<T: Clone + PartialEq>(base: &T, ours: &T, theirs: &T) -> Option<T> {
    if ours == base { Some(theirs.clone()) } else { (theirs == base || theirs == ours).then(|| ours.clone()) }
}

impl Contents {
    pub fn of_draft(draft: Draft) -> Self {
        Self { name: draft.name, watch: draft.watch.into(), note: draft.note, ..Self::of_project(draft.project) }
    }

    pub fn into_draft(self, saved_at: u64) -> Draft {
        let (name, note) = (self.name.clone(), self.note.clone());
        Draft { name, saved_at, watch: Watch::clone(&self.watch), note, project: self.into_project() }
    }

    pub fn of_project(project: Project) -> Self {
        let Project { robots, baseline, urls, agent, site, any_site, pins, name, url_files, left_out: _ } = project;
        let agent = if agent.is_empty() { DEFAULT_AGENT.into() } else { agent };
        // A draft of format 1 can hold the example as its old file.
        let old_file = baseline.filter(|bytes| bytes != example::TEXT.as_bytes());
        Self {
            name,
            draft: Document::parse(robots).into(),
            old_file: old_file.map(|bytes| Document::parse(bytes).into()),
            tester: Tester { urls: urls.into(), agent, site, is_staging: any_site },
            pins,
            url_files: url_files.into_iter().map(Arc::new).collect(),
            watch: Arc::default(),
            note: String::new(),
        }
    }

    pub fn into_project(self) -> Project {
        Project {
            robots: self.draft.bytes().to_vec(),
            baseline: self.old_file.map(|document| document.bytes().to_vec()),
            urls: Arc::unwrap_or_clone(self.tester.urls),
            agent: self.tester.agent,
            site: self.tester.site,
            any_site: self.tester.is_staging,
            pins: self.pins,
            name: self.name,
            url_files: self.url_files.into_iter().map(Arc::unwrap_or_clone).collect(),
            left_out: Vec::new(),
        }
    }

    /// Both tabs' changes since `base`. Nothing if joining them would lose one of them.
    pub fn join(base: &Self, ours: &Self, theirs: &Self) -> Option<Self> {
        let tester = Tester {
            urls: joined(&base.tester.urls, &ours.tester.urls, &theirs.tester.urls)?,
            // Which crawler is on show is no one's work, so it cannot clash.
            agent: joined(&base.tester.agent, &ours.tester.agent, &theirs.tester.agent)
                .unwrap_or_else(|| ours.tester.agent.clone()),
            site: joined(&base.tester.site, &ours.tester.site, &theirs.tester.site)?,
            is_staging: joined(&base.tester.is_staging, &ours.tester.is_staging, &theirs.tester.is_staging)?,
        };
        let watch = Watch {
            client: joined(&base.watch.client, &ours.watch.client, &theirs.watch.client)?,
            is_staging: joined(&base.watch.is_staging, &ours.watch.is_staging, &theirs.watch.is_staging)?,
            approved: joined(&base.watch.approved, &ours.watch.approved, &theirs.watch.approved)?,
            // Of two checks, the later counts.
            seen: [ours, theirs].into_iter().filter_map(|side| side.watch.seen.clone()).max_by_key(|seen| seen.at),
        };
        Some(Self {
            name: joined(&base.name, &ours.name, &theirs.name)?,
            draft: joined(&base.draft, &ours.draft, &theirs.draft)?,
            old_file: joined(&base.old_file, &ours.old_file, &theirs.old_file)?,
            pins: joined(&base.pins, &ours.pins, &theirs.pins)?,
            url_files: joined(&base.url_files, &ours.url_files, &theirs.url_files)?,
            note: joined(&base.note, &ours.note, &theirs.note)?,
            watch: watch.into(),
            tester,
        })
    }
}
