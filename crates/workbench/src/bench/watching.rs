//! The Sites page: many hosts, each with its last check and its approved file.

use super::Workbench;
use crate::site::{Contents, HostFile, NamedFile, Site, SiteId};
use crate::tester::Tester;
use crate::{Millis, Page};
use robotsmith_matcher::{Document, Origin};
use robotsmith_messages::t;
use robotsmith_project::{LiveFile, Pin, Sighting, Watch, write_pins};
use robotsmith_watch::{Entry, NO_FILE_ENDING, NO_FILE_TEXT, file_stem, read_list};
use std::sync::Arc;

/// A site that has a host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostRow {
    pub id: SiteId,
    pub host: Origin,
    pub name: String,
    pub watch: Arc<Watch>,
    pub pins: Vec<Pin>,
    pub is_being_checked: bool,
    /// The user has edited the draft, and it is not what the host serves.
    pub has_unpublished_draft: bool,
}

impl HostRow {
    pub fn seen_at(&self) -> Option<Millis> {
        self.watch.seen.as_ref().map(|seen| seen.at)
    }

    pub fn answers_to(&self, words: &str) -> bool {
        [self.host.as_str(), &self.name, &self.watch.client]
            .iter()
            .any(|text| text.to_lowercase().contains(&words.trim().to_lowercase()))
    }
}

impl Site {
    /// Whether the draft is still what it came as, or nothing at all.
    fn is_unedited(&self) -> bool {
        self.old_file.as_ref().map_or(self.draft().bytes().is_empty(), |old| old.document == self.editor.finished())
    }

    fn take_as_draft(&mut self, bytes: &[u8]) {
        let file = NamedFile::new(t::the_live_file(), bytes);
        self.editor.start_over(file.document.clone());
        self.editor.show_outline_if_long();
        self.old_file = Some(file);
    }

    fn note(&mut self, seen: Sighting) {
        self.is_being_checked = false;
        if let Ok(live @ LiveFile::Text(bytes)) = &seen.file {
            if self.watch.live_file() != Some(live) {
                self.keep_version(Document::parse(&bytes[..]).into(), seen.at);
            }
            if self.old_file.is_none() && self.is_unedited() {
                self.take_as_draft(bytes);
            }
        }
        Arc::make_mut(&mut self.watch).seen = Some(seen);
    }
}

impl Workbench {
    fn hosted(&self) -> impl Iterator<Item = (&Site, Origin)> {
        self.sites().filter(|site| !site.is_deleted()).filter_map(|site| Some((site, site.host()?)))
    }

    pub fn host_rows(&self) -> Vec<HostRow> {
        let row = |(site, host): (&Site, Origin)| HostRow {
            id: site.id,
            host,
            name: site.name.clone(),
            watch: site.watch.clone(),
            pins: site.pins.clone(),
            is_being_checked: site.is_being_checked,
            has_unpublished_draft: !site.is_unedited()
                && site.watch.live_file().is_some_and(|live| live.bytes() != site.draft().bytes()),
        };
        self.hosted().map(row).collect()
    }

    /// Adds the hosts of a pasted list, and gives their sites. A host that is known keeps its site, and joins the client.
    pub fn add_hosts(&mut self, list: &str, client: &str) -> Result<Vec<SiteId>, String> {
        let entries = read_list(list).map_err(|error| t::list_bad_line(&error.line))?;
        if let Some(Entry { host, pins: Some(words), .. }) = entries.iter().find(|entry| entry.pins.is_some()) {
            return Err(t::list_extra_words(words, host));
        }
        let (mut ids, mut added) = (Vec::new(), 0);
        for Entry { host, is_staging, .. } in entries {
            let id = self.site_of(&host).unwrap_or_else(|| {
                added += 1;
                let tester = Tester { urls: Arc::new("/".into()), site: host.to_string(), ..Tester::default() };
                self.add(Contents { tester, ..Contents::default() }).id
            });
            self.change_watch(id, |watch| {
                watch.is_staging |= is_staging;
                if !client.trim().is_empty() {
                    watch.client = client.trim().into();
                }
            });
            ids.push(id);
        }
        self.say(t::hosts_added(&added));
        Ok(ids)
    }

    pub fn change_watch(&mut self, id: SiteId, change: impl FnOnce(&mut Watch)) {
        if let Some(site) = self.find_mut(id) {
            change(Arc::make_mut(&mut site.watch));
        }
    }

    /// Gives the hosts to fetch: those of these sites that are not being checked already.
    pub fn begin_checks(&mut self, ids: &[SiteId]) -> Vec<(SiteId, Origin)> {
        let mut hosts = Vec::new();
        for site in self.sites.iter_mut().filter(|site| ids.contains(&site.id) && !site.is_being_checked) {
            if let Some(host) = site.host() {
                site.is_being_checked = true;
                hosts.push((site.id, host));
            }
        }
        hosts
    }

    /// An answer for a host that the site no longer has is dropped.
    pub fn finish_check(&mut self, id: SiteId, host: &Origin, seen: Sighting) {
        let Some(site) = self.find_mut(id) else { return };
        if site.host().as_ref() == Some(host) {
            site.note(seen);
        } else {
            site.is_being_checked = false;
        }
    }

    pub(super) fn note_pasted_file(&mut self, id: SiteId, bytes: Vec<u8>) {
        let seen = Sighting { at: self.now, status: None, was_redirected: false, file: Ok(LiveFile::Text(bytes)) };
        if let Some(site) = self.find_mut(id) {
            site.note(seen);
        }
    }

    /// Approves the file of the check that was made at `seen_at`, unless a later check has replaced it. An unedited draft follows.
    pub fn approve(&mut self, id: SiteId, seen_at: Option<Millis>) {
        let now = self.now;
        let Some(site) = self.find_mut(id).filter(|site| site.watch.seen.as_ref().map(|seen| seen.at) == seen_at)
        else {
            return;
        };
        let Some(live) = site.watch.live_file().cloned() else { return };
        if site.is_unedited() && site.draft().bytes() != live.bytes() {
            site.keep_version(site.editor.finished(), now);
            site.take_as_draft(live.bytes());
        }
        Arc::make_mut(&mut site.watch).approved = Some(live);
        let message = t::approved_now(&site.title());
        self.say(message);
    }

    /// Opens a site on the Compare page, with its approved file against its live one.
    pub fn review(&mut self, id: SiteId) {
        self.open(id);
        self.page = Page::Compare;
        self.is_reviewing = true;
    }

    /// The approved and the live file, while the user reviews them.
    pub fn reviewed_files(&self) -> Option<[NamedFile; 2]> {
        let watch = self.is_reviewing.then_some(&self.site().watch)?;
        let approved = watch.approved.as_ref().map_or(&[][..], LiveFile::bytes);
        Some([
            NamedFile::new(t::approved_file(), approved),
            NamedFile::new(t::the_live_file(), watch.live_file()?.bytes()),
        ])
    }

    /// The last known files of the open site's client's other hosts, except those that the user gave a file for.
    pub fn client_files(&self) -> Vec<(Origin, Arc<Watch>)> {
        let open = self.site();
        let is_given = |host: &Origin| {
            open.host().as_ref() == Some(host) || open.host_files.iter().any(|HostFile { origin, .. }| origin == host)
        };
        if open.watch.client.trim().is_empty() {
            return Vec::new();
        }
        let is_sibling = |site: &Site| {
            site.watch.client.trim().eq_ignore_ascii_case(open.watch.client.trim()) && site.watch.live_file().is_some()
        };
        self.hosted()
            .filter(|(site, host)| is_sibling(site) && !is_given(host))
            .map(|(site, host)| (host, site.watch.clone()))
            .collect()
    }

    /// The list, pin files and approved files that `robotsmith watch` takes, by their paths.
    pub fn files_for_watch(&self) -> Vec<(String, Vec<u8>)> {
        let (mut files, mut lines) = (Vec::new(), Vec::new());
        for (site, host) in self.hosted().filter(|(site, host)| self.site_of(host) == Some(site.id)) {
            let stem = file_stem(&host);
            let pins = (!site.pins.is_empty()).then(|| format!("pins/{stem}.pins"));
            files.extend(pins.clone().map(|path| (path, write_pins(&site.pins).into_bytes())));
            files.extend(site.watch.approved.as_ref().map(|approved| match approved {
                LiveFile::Text(bytes) => (format!("approved/{stem}.txt"), bytes.clone()),
                LiveFile::Missing => (format!("approved/{stem}.{NO_FILE_ENDING}"), NO_FILE_TEXT.into()),
            }));
            lines.push(Entry { host, is_staging: site.watch.is_staging, pins }.line() + "\n");
        }
        lines.sort();
        files.push(("hosts.txt".into(), lines.concat().into_bytes()));
        files
    }
}
