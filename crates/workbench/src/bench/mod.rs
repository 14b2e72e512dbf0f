//! All of a tab's sites, and which of them is open. Only this module opens, switches, restores or removes a site.

mod actions;
mod arrivals;
mod backup;
mod checking;
mod links;
mod storing;
mod watching;

pub use actions::Download;
pub use arrivals::Ticket;
pub use checking::{Check, Question, Ruling};
pub use watching::HostRow;

use crate::editor::{Command, Offer, Part, TypedField};
use crate::reading::Reader;
use crate::site::{Contents, HostFile, NamedFile, Site, SiteId, example};
use crate::tester::Tester;
use crate::url_files::UrlFile;
use crate::{Millis, Page};
use robotsmith_matcher::{Document, Origin};
use robotsmith_messages::t;
use robotsmith_project::{FormatError, Pin};
use std::sync::Arc;

const NEW_FILE: &str = "User-agent: *\nAllow:\n";

/// What [`Offer::Restore`] brings back to the open site.
#[derive(Debug)]
enum Removed {
    UrlFile { position: usize, file: UrlFile },
    HostFile(HostFile),
    Pin { position: usize, pin: Pin },
}

#[derive(Debug)]
pub struct Workbench {
    /// The example is always among them.
    sites: Vec<Site>,
    open: SiteId,
    pub page: Page,
    /// The lesson of the guide to scroll to.
    pub lesson: String,
    /// What the header's site field holds. Typing there changes no site.
    pub address: String,
    /// How far the check of a live URL is.
    pub check: Check,
    /// Problems that stay on the screen until they are dismissed.
    pub alerts: Vec<String>,
    /// A robots.txt that was dropped on the bulk test, until the user says whose it is.
    pub unplaced: Option<NamedFile>,
    /// Why each stored site that could not be read was left untouched.
    pub unreadable: Vec<FormatError>,
    /// Whether the Compare page shows the approved file against the live one, and not the draft.
    is_reviewing: bool,
    is_saving_failed: bool,
    removed: Option<Removed>,
    replacement: Option<arrivals::Replacement>,
    reader: Reader,
    arrivals: arrivals::Order,
    now: Millis,
    /// Tells this tab's keys and stamps from another tab's.
    tab: u32,
    issued: u32,
}

impl Workbench {
    /// A workbench that shows the example. `tab` is a random number.
    pub fn new(tab: u32, now: Millis) -> Self {
        let mut bench = Self {
            sites: Vec::new(),
            open: SiteId(0),
            page: Page::default(),
            lesson: String::new(),
            address: String::new(),
            check: Check::None,
            alerts: Vec::new(),
            unplaced: None,
            unreadable: Vec::new(),
            is_reviewing: false,
            is_saving_failed: false,
            removed: None,
            replacement: None,
            reader: Reader::default(),
            arrivals: arrivals::Order::default(),
            now,
            tab,
            issued: 0,
        };
        bench.open = bench.add_example();
        bench
    }

    /// Tells the workbench the time, before any change.
    pub fn set_time(&mut self, now: Millis) {
        self.now = now;
    }

    /// The open site.
    pub fn site(&self) -> &Site {
        self.find(self.open).expect("the open site is never removed")
    }

    /// The site with this id, or the open one if it is gone.
    pub fn site_or_open(&self, id: SiteId) -> &Site {
        self.find(id).unwrap_or_else(|| self.site())
    }

    fn site_mut(&mut self) -> &mut Site {
        self.find_mut(self.open).expect("the open site is never removed")
    }

    /// The user's sites, the newest first. One that was just deleted is still among them, so that it can be restored.
    pub fn sites(&self) -> impl Iterator<Item = &Site> {
        let is_worth_listing =
            |site: &Site| site.id == self.open || site.save.saved_at.is_some() || site.needs_saving();
        self.sites.iter().rev().filter(move |site| !site.is_example() && is_worth_listing(site))
    }

    /// Where the open site is stored.
    pub fn open_key(&self) -> &str {
        &self.site().save.key
    }

    fn find(&self, id: SiteId) -> Option<&Site> {
        self.sites.iter().find(|site| site.id == id)
    }

    fn find_mut(&mut self, id: SiteId) -> Option<&mut Site> {
        self.sites.iter_mut().find(|site| site.id == id)
    }

    fn example(&self) -> SiteId {
        self.sites.iter().find(|site| site.is_example()).expect("the example is never removed").id
    }

    /// Of several sites with one host, the open one, or else the one that was saved last.
    fn site_of(&self, host: &Origin) -> Option<SiteId> {
        let sites = self.sites().filter(|site| !site.is_deleted() && site.host().as_ref() == Some(host));
        sites.max_by_key(|site| (site.id == self.open, site.saved_at())).map(|site| site.id)
    }

    /// A key that no other tab can make, and that sorts after all earlier ones.
    fn unique(&mut self) -> String {
        self.issued += 1;
        format!("{:014}-{:010}-{:08}", self.now, self.tab, self.issued)
    }

    fn add_under(&mut self, key: String, contents: Contents) -> &mut Site {
        self.issued += 1;
        self.sites.push_mut(Site::new(SiteId(self.issued), key, contents))
    }

    fn add(&mut self, contents: Contents) -> &mut Site {
        let key = self.unique();
        self.add_under(key, contents)
    }

    fn add_example(&mut self) -> SiteId {
        let site = self.add_under(example::KEY.into(), example::contents());
        site.save.saved = Some(example::contents());
        example::open_its_conflict(&mut site.editor);
        site.id
    }

    /// Puts the example in the current language, unless the visitor has changed it.
    pub fn translate_example(&mut self) {
        let Some(site) = self.find_mut(self.example()) else { return };
        let contents = example::contents();
        if site.save.stamp.is_none() && !site.needs_saving() && site.contents() != contents {
            site.editor.start_over(contents.draft.clone());
            site.set_surroundings(contents.clone());
            site.save.saved = Some(contents);
            example::open_its_conflict(&mut site.editor);
        }
    }

    fn switch_to(&mut self, id: SiteId) {
        if id != self.open {
            let pane = self.site().editor.pane;
            self.site_mut().editor.run(Command::RemoveUnfinished { in_use: None }, 0);
            self.open = id;
            let editor = &mut self.site_mut().editor;
            if editor.pane != pane {
                editor.set_pane(pane);
                editor.show_outline_if_long();
            }
            self.site_mut().editor.message = None;
            self.removed = None;
            self.replacement = None;
            self.unplaced = None;
            self.is_reviewing = false;
            self.check = Check::None;
        }
        self.show_own_address();
    }

    fn show_own_address(&mut self) {
        self.address = if self.site().is_example() { String::new() } else { self.site().editor.tester.site.clone() };
    }

    /// Opens a new site with this file. The URLs that the user brought to the example go with it.
    fn open_new(&mut self, file: NamedFile, host: Option<&Origin>) {
        let was_on_example = self.site().is_example();
        let brought = self.site().editor.tester.clone();
        let url_files =
            if was_on_example { std::mem::take(&mut self.site_mut().url_files) } else { Default::default() };
        let site = self.add_with_file(file, host);
        site.url_files = url_files;
        if was_on_example {
            let own: Vec<&str> = brought.urls.lines().filter(|url| !example::has_url(url)).collect();
            if !own.is_empty() {
                site.editor.tester.urls = Arc::new(own.join("\n"));
            }
            site.editor.tester.agent = brought.agent;
        }
        let id = site.id;
        self.switch_to(id);
    }

    fn add_with_file(&mut self, file: NamedFile, host: Option<&Origin>) -> &mut Site {
        let address = host.map_or_default(Origin::to_string);
        let tester = Tester { urls: Arc::new("/".into()), site: address, ..Tester::default() };
        let site = self.add(Contents { draft: file.document.clone(), tester, ..Contents::default() });
        if host.is_none() {
            site.name = crate::intake::host_in_file_name(&file.name).unwrap_or_default().into();
        }
        site.draft_name.clone_from(&file.name);
        site.old_file = Some(file);
        site
    }

    /// Opens one of the listed sites.
    pub fn open(&mut self, id: SiteId) {
        if self.find(id).is_some_and(|site| !site.is_deleted()) {
            self.arrivals.move_on();
            self.switch_to(id);
        } else {
            self.alert(t::site_deleted_elsewhere());
        }
    }

    pub fn open_example(&mut self) {
        self.open(self.example());
    }

    /// Starts a site with an empty file. It is saved once something is put in it.
    pub fn new_site(&mut self) {
        let tester = Tester { urls: Arc::new("/".into()), ..Tester::default() };
        let contents = Contents { draft: Document::parse(NEW_FILE).into(), tester, ..Contents::default() };
        let site = self.add(contents.clone());
        site.save.saved = Some(contents);
        site.editor.go_to(2, Part::Value);
        let id = site.id;
        self.open(id);
        self.page = Page::Build;
    }

    /// Starts a site with a file that was made for it.
    pub fn start_site_with(&mut self, file: Document) {
        self.arrivals.move_on();
        self.open_new(NamedFile { name: String::new(), document: file.into() }, None);
        self.site_mut().old_file = None;
        self.say(t::started_from_template());
    }

    /// Makes the example, as it now stands, a site of the user's own. A fresh example takes its place.
    pub fn adopt_example(&mut self) {
        if !self.site().is_example() {
            return;
        }
        let key = self.unique();
        let site = self.site_mut();
        let stored_example = std::mem::replace(&mut site.save, crate::saving::SaveState::new(key));
        site.editor.tester.site.clear();
        if site.editor.tester.urls.lines().all(example::has_url) {
            site.editor.tester.urls = Arc::new("/".into());
            site.editor.selected_url = Some(0);
        }
        let fresh = self.add_example();
        if let Some(fresh) = self.find_mut(fresh) {
            fresh.save = stored_example;
        }
    }

    /// Deletes a site other than the open one. [`Workbench::undelete`] brings it back, with its versions.
    pub fn delete(&mut self, id: SiteId) {
        if id != self.open
            && let Some(site) = self.find_mut(id).filter(|site| !site.is_example())
        {
            site.save.is_deleted = true;
        }
    }

    pub fn undelete(&mut self, id: SiteId) {
        if let Some(site) = self.find_mut(id) {
            site.save.is_deleted = false;
        }
    }

    pub fn rename(&mut self, name: String) {
        self.site_mut().name = name;
    }

    pub fn set_note(&mut self, note: String) {
        self.site_mut().note = note;
    }

    /// Sends a command to the open site's editor.
    pub fn edit(&mut self, command: Command) {
        let is_undo_or_redo = matches!(command, Command::Undo | Command::Redo);
        if is_undo_or_redo && !self.page.shows_draft() {
            return;
        }
        let is_text = matches!(command, Command::Type(TypedField::Text, _));
        let (before, changes_file, now) = (self.site().editor.file().clone(), command.changes_file(), self.now);
        self.site_mut().editor.run(command, now);
        if !changes_file || *self.site().editor.file() == before {
            return;
        }
        self.arrivals.move_on();
        if is_undo_or_redo && self.page != Page::Build {
            self.say(t::draft_changed());
        }
        // Whoever pastes their own file over the example has started a site.
        if is_text && self.site().is_example() && !example::lives_on_in(self.site().draft()) {
            self.adopt_example();
        }
    }

    /// Shows a passing message.
    pub fn say(&mut self, text: impl Into<String>) {
        self.site_mut().editor.say(text);
    }

    /// Shows a problem until the user dismisses it.
    pub fn alert(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !self.alerts.contains(&text) {
            self.alerts.push(text);
        }
    }

    fn offer_to_restore(&mut self, name: &str, removed: Removed) {
        self.removed = Some(removed);
        self.site_mut().editor.offer(t::removed(&name), Offer::Restore);
    }

    /// Brings back the URL file, other host's file or pin that was removed last.
    pub fn restore_removed(&mut self) {
        let removed = self.removed.take();
        let site = self.site_mut();
        match removed {
            Some(Removed::UrlFile { position, file }) => site.url_files.restore(position, file),
            Some(Removed::HostFile(file)) => site.set_host_file(file),
            Some(Removed::Pin { position, pin }) if !site.pins.contains(&pin) => {
                site.pins.insert(position.min(site.pins.len()), pin)
            }
            _ => {}
        }
        site.editor.message = None;
    }
}
