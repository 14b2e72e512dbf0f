//! The verdicts for the open site's URL files, which follow every edit.

use super::{FilePair, bytes_of};
use crate::editor::EditorHandle;
use crate::services::{Answer, Bench, Workers};
use leptos::prelude::*;
use robotsmith_bulk::{FileRole, Filter, Query, SortKey};
use robotsmith_matcher::Origin;
use robotsmith_project::Watch;
use robotsmith_suggest::Guards;
use robotsmith_workbench::site::HostFile;
use robotsmith_workbench::url_files::FileId;
use robotsmith_workbench::{File, Workbench};
use robotsmith_worker::bulk::{CheckGuards, Evaluate, Evaluation, FindFlips};
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Inputs {
    editor: EditorHandle,
    files: Memo<Option<Vec<FileId>>>,
    host_files: Memo<Vec<HostFile>>,
    client_files: Memo<Vec<(Origin, Arc<Watch>)>>,
    roles: Memo<Vec<(FileId, FileRole)>>,
    site: Memo<String>,
    is_staging: Memo<bool>,
}

impl Inputs {
    fn question(self) -> Option<Evaluate> {
        self.files.read().as_ref().filter(|files| !files.is_empty())?;
        let host_file = |file: &HostFile| (file.origin.to_string(), bytes_of(&file.document));
        let client_file =
            |(host, watch): &(Origin, Arc<Watch>)| Some((host.to_string(), watch.live_file()?.bytes().to_vec().into()));
        Some(Evaluate {
            robots: bytes_of(&self.editor.file.read().document),
            agent: self.editor.agent.get(),
            site: self.site.get(),
            any_site: self.is_staging.get(),
            origins: self
                .host_files
                .read()
                .iter()
                .map(host_file)
                .chain(self.client_files.read().iter().filter_map(client_file))
                .collect(),
            roles: self.roles.get(),
        })
    }
}

/// The parts of the Bulk test page.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum BulkTab {
    #[default]
    Results,
    Folders,
    Suggestions,
}

#[derive(Clone, Copy)]
pub struct UrlResults {
    inputs: Inputs,
    /// Whether any file has been read.
    pub has_files: Memo<bool>,
    pub evaluation: Answer<Evaluation>,
    /// Whether any file must stay open or be blocked.
    pub has_roles: Memo<bool>,
    pub guards: Answer<Guards>,
    pub tab: RwSignal<BulkTab>,
    /// Which rows the Bulk test page lists.
    pub query: RwSignal<Query>,
    /// The suggestions that the user has ticked or unticked.
    pub choices: RwSignal<HashMap<String, bool>>,
}

impl UrlResults {
    pub fn new(bench: Bench, editor: EditorHandle, workers: Workers) -> Self {
        let inputs = Inputs {
            editor,
            files: bench.select(Workbench::files_to_judge),
            host_files: bench.of_site(|site| site.host_files.clone()),
            client_files: bench.select(Workbench::client_files),
            roles: bench.of_site(|site| site.url_files.roles()),
            site: bench.of_site(|site| site.editor.tester.site.clone()),
            is_staging: bench.of_site(|site| site.editor.tester.is_staging),
        };
        let has_roles = bench.of_site(|site| site.url_files.has_roles());
        let results = Self {
            inputs,
            has_roles,
            tab: RwSignal::default(),
            choices: RwSignal::default(),
            guards: Answer::follow(workers.bulk, move || has_roles.get().then(|| inputs.question())?.map(CheckGuards)),
            has_files: bench.of_site(|site| site.url_files.read().any(|file| !file.is_unreadable)),
            evaluation: Answer::follow(workers.bulk, move || inputs.question()),
            query: RwSignal::new(Query { folder: "/".into(), ..Query::default() }),
        };
        results.count_urls_on_rules();
        results.keep_filter_on_its_rule();
        results.keep_query_fit_for(bench);
        results
    }

    /// The last verdicts, as long as there are files.
    pub fn latest(self) -> Option<Arc<Evaluation>> {
        self.evaluation.latest().filter(|_| self.has_files.get())
    }

    /// Whether there are files whose verdicts are still being worked out.
    pub fn is_stale(self) -> bool {
        self.has_files.get() && self.evaluation.is_stale()
    }

    /// The question for the draft as it is; none until the worker holds the site's files.
    pub fn question(self) -> Option<Evaluate> {
        self.inputs.question()
    }

    /// The question for a change from one file to another.
    pub fn change(self, files: &FilePair) -> Option<FindFlips> {
        Some(FindFlips {
            old: bytes_of(&files.old),
            new: Evaluate { robots: bytes_of(&files.new), ..self.question()? },
        })
    }

    fn count_urls_on_rules(self) {
        let editor = self.inputs.editor;
        Effect::new(move || {
            let evaluation = self.evaluation.fresh();
            if evaluation.is_some() || !self.has_files.get() {
                let totals = evaluation.as_ref().map(|evaluation| &evaluation.totals);
                editor.annotations.write().set_url_counts(&editor.file.get_untracked(), totals);
            }
        });
    }

    /// An edit renumbers the lines, and the filter names its rule by number.
    fn keep_filter_on_its_rule(self) {
        Effect::new(move |before: Option<Arc<File>>| {
            let now = self.inputs.editor.file.get();
            let filter = self.query.read_untracked().filter.clone();
            if let (Some(before), Filter::Line(line)) = (before, filter) {
                let moved = before.id_of(line).and_then(|id| now.line_of(id));
                self.query.write().filter = moved.map_or(Filter::All, Filter::Line);
            }
            now
        });
    }

    /// A filter goes with the file that it was set on, and clicks sort the table once a file has them.
    fn keep_query_fit_for(self, bench: Bench) {
        let read = bench.of_site(|site| site.url_files.read().map(|file| file.id).collect::<Vec<_>>());
        let has_weights = bench.of_site(|site| site.url_files.has_weights());
        Effect::new(move |before: Option<Vec<FileId>>| {
            let now = read.get();
            let mut query = self.query.write();
            if before.is_some_and(|before| before.iter().any(|id| !now.contains(id))) {
                *query = Query { folder: "/".into(), ..Query::default() };
            }
            if has_weights.get() && query.sort == SortKey::Input {
                query.sort = SortKey::Weight;
                query.descending = true;
            }
            now
        });
    }
}
