//! The files that the bulk worker holds, and the questions that follow each edit.

use crate::editor::{Badge, ById};
use crate::site::app::{Page, app};
use crate::site::browser::storage;
use crate::site::client::{Answered, BULK};
use crate::ui::*;
use robotsmith_bulk::{Filter, Query, SortKey, Summary, Tally, Totals};
use robotsmith_messages::{bulk, phrase, t};
use robotsmith_worker::Bytes;
use robotsmith_worker::bulk::{AddFile, Evaluate, RemoveFile, Select};
use std::cell::RefCell;
use web_sys::Blob;

thread_local! {
    /// Each loaded file and how it was read, in the worker's order, so that a new worker can read them again.
    static SOURCES: RefCell<Vec<(AddFile, Blob)>> = RefCell::default();
}

const NAMES_KEY: &str = "robotsmith.files";

pub fn names_before_reload() -> Option<String> {
    storage(true)?.get_item(NAMES_KEY).ok()?.filter(|names| !names.is_empty())
}

fn remember_names() {
    let names = SOURCES.with_borrow(|sources| {
        sources.iter().map(|(question, _)| question.name.as_str()).collect::<Vec<_>>().join(", ")
    });
    let _ = storage(true).map(|storage| storage.set_item(NAMES_KEY, &names));
}

#[derive(Clone, Copy)]
pub struct Bulk {
    pub files: Signal<Vec<(String, Summary)>>,
    /// The names of the files being read.
    pub reading: Signal<Vec<String>>,
    /// How much of the first of those is read.
    pub progress: Signal<f64>,
    pub origins: Signal<Vec<(String, Bytes)>>,
    pub query: Signal<Query>,
    /// The totals, and the site if it was guessed.
    pub totals: Answered<(Totals, Option<String>)>,
    /// The number of rows that the query shows, and the folders in its folder.
    pub view: Answered<(usize, Vec<(String, Tally)>)>,
}

impl Bulk {
    pub fn new() -> Self {
        Self {
            files: Signal::default(),
            reading: Signal::default(),
            progress: Signal::new(0.0),
            origins: Signal::default(),
            query: Signal::new(Query { folder: "/".into(), ..Query::default() }),
            totals: Answered::new(),
            view: Answered::new(),
        }
    }

    /// Reads a file. Once that has worked, it takes the place of any earlier reading of the same file.
    pub fn add(self, name: String, file: Blob, column: Option<String>) {
        let editor = app().editor;
        self.reading.update(|names| names.push(name.clone()));
        let question = AddFile { name, column, site: editor.site.get_untracked(), agent: editor.agent.get_untracked() };
        BULK.ask(question.clone(), Some(file.clone()), move |outcome| {
            let name = self.reading.read_untracked()[0].clone();
            self.reading.update(|names| drop(names.remove(0)));
            self.progress.set(0.0);
            match outcome {
                Ok(summary) => {
                    let earlier = SOURCES.with_borrow(|sources| sources.iter().position(|(_, known)| *known == file));
                    SOURCES.with_borrow_mut(|sources| sources.push((question, file)));
                    remember_names();
                    if summary.columns.as_ref().is_some_and(|columns| columns.weight.is_some())
                        && self.query.read_untracked().sort == SortKey::Input
                    {
                        self.query.update(|query| (query.sort, query.descending) = (SortKey::Weight, true));
                    }
                    self.files.update(|files| files.push((name, summary)));
                    earlier.into_iter().for_each(|position| self.remove(position));
                }
                Err(problem) => app().notice.update(|notice| {
                    *notice = format!("{notice} {}", bulk::problem(&name, &problem)).trim().to_owned()
                }),
            }
        });
    }

    pub fn choose_column(self, position: usize, column: usize) {
        let (question, file) = SOURCES.with_borrow(|sources| sources[position].clone());
        self.add(question.name, file, Some(column.to_string()));
    }

    pub fn remove(self, position: usize) {
        BULK.ask(RemoveFile(position), None, |()| ());
        SOURCES.with_borrow_mut(|sources| sources.remove(position));
        remember_names();
        self.files.update(|files| drop(files.remove(position)));
    }

    /// Starts over after the worker was ended, with the files that it had finished.
    pub fn recover(self, read_again: bool) {
        let sources = SOURCES.take();
        self.reading.set(Vec::new());
        self.files.set(Vec::new());
        sources
            .into_iter()
            .filter(|_| read_again)
            .for_each(|(question, file)| self.add(question.name, file, question.column));
    }

    pub fn cancel(self) {
        BULK.stop();
        self.recover(true);
    }

    /// The question for the file as it is now; nothing while no URLs are loaded.
    pub fn evaluation(self) -> Option<Evaluate> {
        let editor = app().editor;
        (!self.files.read().is_empty()).then(|| Evaluate {
            robots: app().file().document.bytes().to_vec().into(),
            agent: editor.agent.get(),
            site: editor.site.get(),
            any_site: editor.any_site.get(),
            origins: self.origins.get(),
        })
    }
}

/// An edit renumbers the lines, and the filter names its rule by number.
fn keep_filter_on_its_rule() {
    let (query, last) = (app().bulk.query, Signal::new(app().editor.current()));
    effect(move || {
        let (before, now) = (last.get_untracked(), app().file());
        if let Filter::Line(line) = query.get_untracked().filter {
            let moved = now.ids.line(before.ids.of(line)).map_or(Filter::All, Filter::Line);
            query.update(|query| query.filter = moved);
        }
        last.set(now);
    });
}

/// Judges the loaded URLs again after each edit, and shows on each rule's row how many it decides.
pub fn follow_file() {
    let (app, bulk) = (app(), app().bulk);
    keep_filter_on_its_rule();
    bulk.totals.follow(BULK, move || bulk.evaluation());
    bulk.view.follow(BULK, move || {
        bulk.totals.get().filter(|_| app.page.get() == Page::Bulk).map(|_| Select(bulk.query.get()))
    });
    effect(move || {
        let (totals, false) = (bulk.totals.get(), bulk.totals.is_stale()) else { return };
        let badge = |count| Badge { class: "badge count", text: t::url_count(&phrase::number(count)) };
        let badges = totals
            .iter()
            .flat_map(|totals| &totals.0.coverage)
            .map(|(line, coverage)| (*line, badge(coverage.decides)));
        let coverage = ById::new(&app.editor.current(), badges.collect());
        app.editor.annotations.update(|all| all.coverage = coverage);
    });
}
