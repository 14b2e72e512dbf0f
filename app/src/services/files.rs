//! Files that the user hands over. The workbench says where each goes, and the bulk worker reads those with URLs.

use super::fetching::Fetched;
use super::worker::{NoAnswer, Worker};
use super::{Bench, browser, fetching};
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_bulk::Problem;
use robotsmith_messages::t;
use robotsmith_workbench::intake::{self, AtSight, Door};
use robotsmith_workbench::url_files::{FileId, SourceId, Step, UrlFile};
use robotsmith_workbench::{Ticket, Workbench};
use robotsmith_worker::Bytes;
use robotsmith_worker::bulk::{AddFile, PackFile, RemoveFile};
use std::collections::HashMap;
use web_sys::Blob;

#[derive(Clone, Copy)]
pub struct Files {
    bench: Bench,
    reader: Worker,
    /// The bytes of every site's URL files, which the worker reads again whenever that site is opened.
    sources: StoredValue<HashMap<SourceId, Blob>, LocalStorage>,
}

impl Files {
    pub fn new(bench: Bench, reader: Worker) -> Self {
        let files = Self { bench, reader, sources: StoredValue::new_local(HashMap::new()) };
        let next_step = bench.select(Workbench::next_reading_step);
        Effect::new(move || {
            if let Some(step) = next_step.get() {
                files.take_step(&step);
            }
        });
        files
    }

    fn take_step(self, step: &Step) {
        self.bench.act(|bench| bench.begin_reading_step(step));
        match step {
            Step::Read(file) => self.read(file),
            Step::Pack { id, source, room } => self.pack(*id, *source, *room),
            Step::Forget(id) => {
                let done = self.reader.ask(&RemoveFile(*id), None, None);
                spawn_local(async move { done.await.unwrap_or_default() });
            }
        }
    }

    fn pack(self, id: FileId, source: SourceId, room: usize) {
        let reply = self.reader.ask(&PackFile(room), None, self.sources.read_value().get(&source).cloned());
        spawn_local(async move {
            match reply.await {
                Err(NoAnswer::Dropped) => {}
                packed => self.bench.act(|bench| bench.file_was_packed(id, packed.ok().flatten().map(Bytes::into_vec))),
            }
        });
    }

    fn read(self, file: &UrlFile) {
        if let Some(kept) = file.kept() {
            self.sources.write_value().entry(file.source).or_insert_with(|| browser::blob(&kept.bytes));
        }
        let tester = self.bench.peek(|bench| bench.site().editor.tester.clone());
        let (id, columns) = (file.id, file.columns.clone());
        let question = AddFile { id, name: file.name.clone(), columns, site: tester.site, agent: tester.agent };
        self.reader.progress.set(0.0);
        let reply = self.reader.ask(&question, None, self.sources.read_value().get(&file.source).cloned());
        spawn_local(async move {
            match reply.await {
                Ok(outcome) => self.bench.act(|bench| bench.file_was_read(id, outcome)),
                Err(NoAnswer::Failed) => self.bench.act(|bench| bench.file_was_read(id, Err(Problem::Stopped))),
                Err(NoAnswer::Dropped) => {}
            }
        });
    }

    fn add_urls_under(self, ticket: &Ticket, name: &str, content: Blob) {
        let source = self.bench.act(|bench| bench.add_url_file(ticket, name));
        self.sources.write_value().insert(source, content);
    }

    /// Adds a file that is known to hold URLs.
    pub fn add_urls(self, name: &str, content: Blob) {
        self.add_urls_under(&self.bench.act(Workbench::ticket), name, content);
    }

    /// Takes a file of any kind.
    pub fn take(self, file: web_sys::File, door: Door) {
        let (ticket, page) = self.bench.act(|bench| (bench.ticket(), bench.page));
        let name = file.name();
        match intake::at_sight(&name, file.size() as u64, page) {
            AtSight::Urls => self.add_urls_under(&ticket, &name, file.into()),
            AtSight::TooLarge => self.bench.act(|bench| bench.alert(t::too_large(&name))),
            AtSight::HasToBeRead => spawn_local(async move {
                let Some(bytes) = browser::bytes_of(file.clone().into()).await else {
                    return self.bench.act(|bench| bench.alert(t::not_read(&name, &t::file_unreadable())));
                };
                if self.bench.act(|bench| bench.receive(&ticket, door, &name, bytes)) {
                    self.add_urls_under(&ticket, &name, file.into());
                }
            }),
        }
    }

    pub fn paste(self, text: &str) {
        if self.bench.act(|bench| bench.paste(text)) {
            self.add_urls(t::pasted_text(), browser::blob(text.as_bytes()));
        }
    }

    /// Fetches the sitemaps that the open site lacks. One that fails is named, and the rest go on.
    pub fn fetch_sitemaps(self, addresses: &[String]) {
        let (site, claimed) = self.bench.act(|bench| (bench.site().id, bench.claim_sitemaps(addresses)));
        spawn_local(async move {
            for address in claimed {
                if !self.bench.peek(|bench| bench.is_fetching(site, &address)) {
                    continue;
                }
                let fetched = fetching::fetch(&address).await;
                if !self.bench.act(|bench| bench.release_sitemap(site, &address)) {
                    continue;
                }
                match fetched {
                    Ok(Fetched { body, .. }) => {
                        let source = self.bench.act(|bench| bench.add_url_file_to(site, &address));
                        self.sources.write_value().insert(source, browser::blob(&body));
                    }
                    Err(failure) => self.bench.act(|bench| bench.alert(failure.in_words(&address))),
                }
            }
        });
    }

    /// Gives up the files that are not read yet. Those that are stay.
    pub fn cancel(self) {
        if self.bench.act(Workbench::cancel_reading) {
            self.reader.stop();
        }
    }
}
