//! What a user does with the open site, beyond editing its rules.

use super::{Removed, Workbench};
use crate::Page;
use crate::editor::{Command, Part};
use crate::intake::Door;
use crate::site::{HostFile, NamedFile, SiteId};
use crate::url_files::{FileId, Step};
use robotsmith_analysis::tasks::Task;
use robotsmith_bulk::{FileRole, Problem, Role, Summary};
use robotsmith_matcher::{Document, Origin};
use robotsmith_messages::{bulk, t};
use robotsmith_project::Pin;
use std::sync::Arc;

/// What pressing Download leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Download {
    AtOnce,
    /// The draft changes something or breaks a pin, which the user sees first.
    AfterReview,
    /// It cannot be handed out yet, and a message says why.
    Refused,
}

impl Workbench {
    /// The host that the address field names, if that is not the open site's.
    pub fn other_address(&self) -> Option<Origin> {
        Origin::parse(&self.address).filter(|typed| Some(typed) != self.site().host().as_ref())
    }

    /// Makes the open site's file the file of the host in the address field.
    pub fn move_to_address(&mut self) {
        if !self.site().is_example() {
            self.site_mut().editor.tester.site = self.address.trim().to_owned();
        }
    }

    /// Shows a path in the tester, as the chosen crawler if that is one of `agents`, or else as the first of them.
    pub fn test(&mut self, path: &str, agents: &[String]) {
        let agent = agents.first().filter(|_| !agents.contains(&self.site().editor.tester.agent)).cloned();
        self.edit(Command::Test { path: path.into(), agent });
        self.page = Page::Build;
    }

    /// The file that a task starts from. A template never builds on the example.
    pub fn base_for(&self, task: &Task) -> Arc<Document> {
        if self.starts_a_site(task) { Arc::default() } else { self.site().draft().clone() }
    }

    pub fn starts_a_site(&self, task: &Task) -> bool {
        self.site().is_example() && matches!(task, Task::Template { .. })
    }

    /// Takes a task's previewed result, unless the file that it started from has changed since.
    pub fn apply(&mut self, task: &Task, base: &Document, result: Document) {
        if *self.base_for(task) != *base {
            return self.say(t::preview_outdated());
        }
        if self.starts_a_site(task) {
            return self.start_site_with(result);
        }
        let (file, now) = (NamedFile { name: String::new(), document: result.into() }, self.now);
        self.arrivals.move_on();
        if matches!(task, Task::Template { merge: false, .. }) {
            self.site_mut().replace_draft(file, now);
        } else {
            self.site_mut().editor.change_to(file.document);
        }
        self.say(t::applied());
    }

    pub fn keep_version(&mut self) {
        let (document, now) = (self.site().editor.finished(), self.now);
        self.site_mut().keep_version(document, now);
    }

    /// Makes an earlier version the draft.
    pub fn restore(&mut self, version: NamedFile) {
        let now = self.now;
        self.arrivals.move_on();
        let message = t::opened(&version.name);
        self.site_mut().replace_draft(version, now);
        self.say(message);
    }

    /// Goes to the Compare page, with this as the old file.
    pub fn compare_with(&mut self, file: NamedFile) {
        let ticket = self.ticket();
        self.place_robots(ticket, Door::OldFile, file);
    }

    /// Whether the draft can leave the app. If it cannot, the user is taken to what is missing.
    pub fn is_ready_to_hand_out(&mut self) -> bool {
        let Some(line) = self.site().nameless_group() else { return true };
        self.page = Page::Build;
        self.site_mut().editor.go_to(line, Part::Value);
        self.say(t::name_needed());
        false
    }

    pub fn plan_download(&mut self) -> Download {
        if !self.is_ready_to_hand_out() {
            Download::Refused
        } else if self.site().differs_from_old_file()
            || self.site().url_files.has_roles()
            || (self.site().old_file.is_none() && self.site().url_files.read().next().is_some())
            || !crate::pins::broken(self.site().draft(), &self.site().pins).is_empty()
        {
            Download::AfterReview
        } else {
            Download::AtOnce
        }
    }

    /// The bytes to put on the server. The draft is kept as a version.
    pub fn download(&mut self) -> Vec<u8> {
        let document = self.site().editor.finished();
        if !self.site().is_example() {
            self.keep_version();
        }
        if !document.managed_lines().is_empty() {
            self.say(t::downloaded_without_managed());
        }
        document.own_bytes()
    }

    /// Adds pins. Each takes the place of an earlier one for its URL and crawler.
    pub fn pin(&mut self, new: Vec<Pin>) {
        crate::pins::add(&mut self.site_mut().pins, new);
    }

    pub fn unpin(&mut self, path: &str, agent: &str) {
        let pins = &mut self.site_mut().pins;
        if let Some(position) = pins.iter().position(|pin| pin.path == path && pin.agent == agent) {
            let pin = pins.remove(position);
            self.offer_to_restore(path, Removed::Pin { position, pin });
        }
    }

    pub fn remove_host_file(&mut self, origin: &Origin) {
        let files = &mut self.site_mut().host_files;
        if let Some(position) = files.iter().position(|file| file.origin == *origin) {
            let file: HostFile = files.remove(position);
            self.offer_to_restore(&format!("{origin}/robots.txt"), Removed::HostFile(file));
        }
    }

    pub fn remove_url_file(&mut self, id: FileId) {
        if let Some((position, file)) = self.site_mut().url_files.remove(id) {
            self.offer_to_restore(&file.name.clone(), Removed::UrlFile { position, file });
        }
    }

    /// Reads a table again by another column. The earlier reading stays until that has worked.
    pub fn choose_column(&mut self, id: FileId, role: Role, column: usize) {
        let new_id = FileId::next();
        self.site_mut().url_files.read_again(id, new_id, role, column);
    }

    pub fn set_file_role(&mut self, id: FileId, role: FileRole) {
        self.site_mut().url_files.set_role(id, role);
    }

    /// Takes a file's packed bytes; none if they did not fit.
    pub fn file_was_packed(&mut self, id: FileId, bytes: Option<Vec<u8>>) {
        self.reader.finish_packing();
        if let Some(site) = self.sites.iter_mut().find(|site| site.url_files.has(id)) {
            site.url_files.set_packed(id, bytes);
        }
    }

    /// Claims the sitemaps that are neither loaded nor on their way, for the caller to fetch.
    pub fn claim_sitemaps(&mut self, addresses: &[String]) -> Vec<String> {
        self.site_mut().url_files.claim(addresses)
    }

    /// Whether a claimed sitemap is still wanted.
    pub fn is_fetching(&self, site: SiteId, address: &str) -> bool {
        self.find(site).is_some_and(|site| site.url_files.is_fetching(address))
    }

    /// Notes that a claimed sitemap has arrived or failed. Gives whether it is still wanted.
    pub fn release_sitemap(&mut self, site: SiteId, address: &str) -> bool {
        self.find_mut(site).is_some_and(|site| site.url_files.release(address))
    }

    /// Drops the files that have not been read yet, and those on their way. Gives whether the reader has to be stopped.
    pub fn cancel_reading(&mut self) -> bool {
        let dropped = self.site_mut().url_files.drop_unread();
        self.reader.is_reading_one_of(&dropped)
    }

    /// What the reader has to do next, so that it holds the open site's URL files and no others.
    pub fn next_reading_step(&self) -> Option<Step> {
        self.reader.next_step(&self.site().url_files)
    }

    pub fn begin_reading_step(&mut self, step: &Step) {
        self.reader.begin(step);
    }

    /// Files a reading under the site whose file it is, which need not be open any more.
    pub fn file_was_read(&mut self, id: FileId, outcome: Result<Summary, Problem>) {
        self.reader.finish(id, outcome.is_ok());
        let Some(site) = self.sites.iter_mut().find(|site| site.url_files.has(id)) else { return };
        match outcome {
            Ok(summary) => site.url_files.set_summary(id, summary),
            Err(problem) => {
                let name = site.url_files.give_up(id).unwrap_or_default();
                self.alert(bulk::problem(&name, &problem));
            }
        }
    }

    /// The reader was stopped or crashed, and its successor holds nothing.
    pub fn reader_was_replaced(&mut self) {
        self.reader = Default::default();
    }

    /// The open site's files that the reader holds, once it holds all that were ever read and none of another site.
    pub fn files_to_judge(&self) -> Option<Vec<FileId>> {
        self.reader.settled(&self.site().url_files)
    }
}
