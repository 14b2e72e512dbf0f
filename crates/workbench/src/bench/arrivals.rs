//! The one door by which files come in. A file that takes time carries a ticket, which says what it was asked for.

use super::Workbench;
use crate::Page;
use crate::editor::Offer;
use crate::intake::{self, Door, Intake};
use crate::site::{Contents, HostFile, NamedFile, SiteId};
use crate::url_files::{FileId, SourceId};
use robotsmith_matcher::{Document, MAX_FILE_BYTES, Origin};
use robotsmith_messages::{bulk, t};
use robotsmith_project::Project;
use std::sync::Arc;

/// Where the user was when they asked for a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticket {
    site: SiteId,
    page: Page,
    /// The host in the address field, if it was not the site's own.
    other_host: Option<Origin>,
    serial: u32,
}

impl Ticket {
    pub fn site(&self) -> SiteId {
        self.site
    }
}

/// A file that took the open site's draft's place, and what the site had before it.
#[derive(Debug)]
pub(super) struct Replacement {
    file: NamedFile,
    draft: Arc<Document>,
    draft_name: String,
    replaced: Option<NamedFile>,
    old_file: Option<NamedFile>,
}

/// Tells a file that the user is still waiting for from one that they have moved on from.
#[derive(Debug, Default)]
pub(super) struct Order {
    issued: u32,
    /// Tickets with a lower serial are out of date.
    valid_from: u32,
}

impl Order {
    /// The user edited the file or went to another site.
    pub fn move_on(&mut self) {
        self.valid_from = self.issued + 1;
    }

    fn is_awaited(&self, ticket: &Ticket) -> bool {
        ticket.serial >= self.valid_from
    }

    /// From now on, nothing that was asked for before this ticket may land.
    fn supersede_older(&mut self, ticket: &Ticket) {
        self.valid_from = self.valid_from.max(ticket.serial);
    }
}

impl Workbench {
    /// To be taken when the user picks, drops or pastes something, and handed in with it.
    pub fn ticket(&mut self) -> Ticket {
        self.arrivals.issued += 1;
        Ticket { site: self.open, page: self.page, other_host: self.other_address(), serial: self.arrivals.issued }
    }

    /// Starts loading a host's live file. An earlier load that is still on its way will not take the screen.
    pub fn begin_load(&mut self, host: &Origin, door: &Door) -> Ticket {
        let ticket = self.ticket();
        if matches!(door, Door::Live(_)) {
            self.arrivals.supersede_older(&ticket);
        }
        self.say(t::loading(&format!("{host}/robots.txt")));
        ticket
    }

    /// Whether the user has done nothing since that would make this file a surprise.
    pub fn is_awaited(&self, ticket: &Ticket) -> bool {
        self.arrivals.is_awaited(ticket)
    }

    /// An awaited file follows the user into a site that an earlier file opened. A late one stays with the site that asked.
    fn destination(&self, ticket: &Ticket) -> SiteId {
        if self.is_awaited(ticket) { self.open } else { ticket.site }
    }

    /// Takes in a file. Gives true if it holds URLs, for the caller to hand to [`Workbench::add_url_file`].
    #[must_use]
    pub fn receive(&mut self, ticket: &Ticket, door: Door, name: &str, bytes: Vec<u8>) -> bool {
        match intake::sort(name, bytes, &door, ticket.page) {
            Intake::Urls => return true,
            Intake::Robots(file) => self.place_robots(ticket.clone(), door, file),
            Intake::Project(project) => self.place_project(ticket, project),
            Intake::Backup(backup) => self.restore_backup(backup),
            Intake::Pins(pins) => {
                let count = pins.len();
                if let Some(site) = self.find_mut(self.destination(ticket)) {
                    crate::pins::add(&mut site.pins, pins);
                    site.editor.say(t::pins_added(&count));
                }
            }
            Intake::Refused(why) => self.alert(why),
        }
        false
    }

    /// Takes in text that was pasted on the page. Gives true if it is for the bulk test.
    #[must_use]
    pub fn paste(&mut self, text: &str) -> bool {
        let is_robots = intake::has_robots_lines(text.as_bytes());
        match self.page {
            Page::Sites | Page::Guide => {}
            Page::Bulk if !is_robots => return true,
            _ if !is_robots && text.len() <= MAX_FILE_BYTES => self.say(t::paste_not_robots()),
            _ => self.place_pasted(Door::Drop, text),
        }
        false
    }

    /// Adds a file of URLs to the site that asked for it. The caller keeps its bytes under the identity given.
    pub fn add_url_file(&mut self, ticket: &Ticket, name: &str) -> SourceId {
        if self.destination(ticket) == self.open && self.page == ticket.page && self.page != Page::Compare {
            self.page = Page::Bulk;
        }
        self.add_url_file_to(self.destination(ticket), name)
    }

    pub fn add_url_file_to(&mut self, site: SiteId, name: &str) -> SourceId {
        let id = FileId::next();
        if let Some(site) = self.find_mut(site) {
            site.url_files.add(id, name);
        }
        id.into()
    }

    /// Says whose the [unplaced](Workbench::unplaced) file is: another host's, or else this site's own.
    pub fn place_dropped(&mut self, host: Option<Origin>) {
        if let Some(file) = self.unplaced.take() {
            let ticket = self.ticket();
            self.place_robots(ticket, host.map_or(Door::Open, Door::OtherHost), file);
        }
    }

    /// Puts a fetched file where its door leads. A site is opened where it landed, and the user is told so.
    pub fn place_fetched(&mut self, ticket: &Ticket, door: Door, asked: &str, landed: &str, bytes: &[u8]) {
        let new_host = Origin::of_robots_txt(landed).filter(|host| matches!(&door, Door::Live(old) if old != host));
        let sentence =
            new_host.as_ref().filter(|_| self.is_awaited(ticket)).map(|_| t::was_redirected(&asked, &landed));
        let file = NamedFile::new(if new_host.is_some() { landed } else { asked }, bytes);
        self.place_robots(ticket.clone(), new_host.map_or(door, Door::Live), file);
        if let Some(sentence) = sentence {
            self.say(sentence);
        }
    }

    /// Puts a robots.txt where its door leads.
    pub fn place_robots(&mut self, ticket: Ticket, door: Door, file: NamedFile) {
        let (is_awaited, now) = (self.is_awaited(&ticket), self.now);
        let host = match &door {
            Door::Live(host) => Some(host.clone()),
            Door::Open | Door::Drop => ticket.other_host.clone(),
            _ => None,
        };
        match door {
            Door::OtherHost(origin) => {
                if let Some(site) = self.find_mut(ticket.site) {
                    site.set_host_file(HostFile { origin, document: file.document });
                    site.editor.message = None;
                }
                return;
            }
            Door::Seen(site) => return self.note_pasted_file(site, file.document.bytes().to_vec()),
            _ if !is_awaited => return self.file_away(&ticket, host.as_ref(), file),
            Door::Drop if ticket.page == Page::Bulk => return self.unplaced = Some(file),
            _ => self.arrivals.supersede_older(&ticket),
        }

        self.is_reviewing = false;
        let name = file.name.clone();
        let site = match &host {
            Some(host) => self.site_of(host),
            None => (!self.site().is_example()).then_some(self.open),
        };
        if door == Door::OldFile {
            self.page = Page::Compare;
        } else if !self.page.shows_draft() {
            self.page = Page::Build;
        }
        let Some(id) = site else {
            self.open_new(file, host.as_ref());
            return self.say(t::opened_as_site(&name));
        };
        self.switch_to(id);
        let is_comparing = self.page == Page::Compare && host.is_none() && self.site().old_file.is_some();
        let site = self.site_mut();
        if door == Door::OldFile {
            // Cloudflare will put its block above the draft too.
            if let Some(served) = site.editor.file().document.served_below(file.document.managed_bytes()) {
                site.editor.replace(served.into());
            }
            let was_kept = site.compare_with(file, now);
            return self.say(if was_kept { t::old_file_kept().into() } else { t::opened_as_old(&name) });
        }
        let replacement = Replacement {
            file: file.clone(),
            draft: site.draft().clone(),
            draft_name: site.draft_name.clone(),
            replaced: site.replaced.clone(),
            old_file: site.old_file.clone(),
        };
        let block =
            site.old_file.as_ref().filter(|_| !matches!(door, Door::Live(_))).map(|old| old.document.managed_bytes());
        let file = match block.and_then(|block| file.document.served_below(block)) {
            Some(served) if is_comparing || door == Door::NewFile || site.host().is_some() => {
                NamedFile { document: served.into(), ..file }
            }
            _ => file,
        };
        if !is_comparing && door != Door::NewFile {
            site.compare_with(file.clone(), now);
        }
        site.replace_draft(file, now);
        // A file does not say whose it is, so it may be another client's.
        if host.is_none() && !is_comparing && door != Door::NewFile {
            site.editor.offer(t::opened(&name), Offer::OwnSite);
            self.replacement = Some(replacement);
        } else {
            self.say(t::opened(&name));
        }
    }

    /// Takes up [`Offer::OwnSite`]: the file that was just opened becomes a new site, and this one is as it was before.
    pub fn open_as_own_site(&mut self) {
        let is_on_offer =
            self.site().editor.message.as_ref().is_some_and(|message| message.offer == Some(Offer::OwnSite));
        let Some(Replacement { file, draft, draft_name, replaced, old_file }) =
            self.replacement.take().filter(|_| is_on_offer)
        else {
            return;
        };
        let (site, name) = (self.site_mut(), file.name.clone());
        if *site.draft() != draft {
            site.editor.take_back();
        }
        site.draft_name = draft_name;
        site.replaced = replaced;
        site.old_file = old_file;
        site.editor.message = None;
        self.arrivals.move_on();
        self.open_new(file, None);
        self.say(t::opened_as_site(&name));
    }

    /// Keeps a file that came too late under its own site, and leaves the screen and every draft alone.
    fn file_away(&mut self, ticket: &Ticket, host: Option<&Origin>, file: NamedFile) {
        let own = match host {
            Some(host) => self.site_of(host),
            None => self.find(ticket.site).filter(|site| !site.is_example() && !site.is_deleted()).map(|site| site.id),
        };
        let (name, now) = (file.name.clone(), self.now);
        let message = match own.and_then(|id| self.find_mut(id)) {
            Some(site) if is_known_to(&site.contents(), &file.document) => return,
            Some(site) => {
                site.keep_version(file.document, now);
                t::late_file_kept(&name, &site.title())
            }
            None => {
                self.add_with_file(file, host);
                t::late_site_added(&name)
            }
        };
        // The user is busy with something else, and their next key would clear a passing message.
        self.alert(message);
    }

    /// A project opens as a site of its own, unless the user has that very site already.
    pub(super) fn place_project(&mut self, ticket: &Ticket, project: Project) {
        let (left_out, contents) = (bulk::left_out(&project.left_out), Contents::of_project(project));
        let is_same = |site: &&crate::site::Site| {
            let as_shared = Contents { watch: Default::default(), note: String::new(), ..site.contents() };
            !site.is_deleted() && Contents { name: contents.name.clone(), ..as_shared } == contents
        };
        let known = self.sites().find(is_same).map(|site| site.id);
        let id = known.unwrap_or_else(|| self.add(contents).id);
        if self.is_awaited(ticket) {
            self.arrivals.supersede_older(ticket);
            self.switch_to(id);
            if let Some(left_out) = left_out {
                self.say(left_out);
            }
        } else {
            self.alert(t::late_site_added(&t::project_file()));
        }
    }
}

pub(super) fn is_known_to(site: &Contents, document: &Document) -> bool {
    *site.draft == *document || site.old_file.as_deref() == Some(document)
}
