//! What to write when, and what it means when another tab has written first.
//!
//! The caller does one thing at a time: it reads the whole database, or makes one write and reports its outcome.

use super::Workbench;
use crate::saving::{Change, Outcome, Record, Rescue, SaveState, StoredVersion, Write, Writing};
use crate::site::{Contents, Site, SiteId, example};
use robotsmith_messages::{bulk, t};
use robotsmith_project::Draft;

impl Site {
    pub(super) fn has_changed(&self) -> bool {
        self.save.saved.as_ref() != Some(&self.contents())
    }

    /// This tab's changes together with another's. Nothing if they clash.
    fn joined_with(&self, theirs: &Contents) -> Option<Contents> {
        let ours = self.contents();
        match &self.save.saved {
            Some(base) => Contents::join(base, &ours, theirs),
            None => (ours == *theirs).then_some(ours),
        }
    }

    /// Shows contents that were worked on elsewhere. Undo would take back that work, so the history starts anew.
    pub(super) fn take_over(&mut self, contents: Contents) {
        if contents.draft != self.editor.finished() {
            self.editor.start_over(contents.draft.clone());
        }
        self.set_surroundings(contents);
    }

    pub(crate) fn needs_saving(&self) -> bool {
        if self.is_deleted() {
            self.save.stamp.is_some()
        } else {
            self.save.has_unsaved_versions() || self.has_changed()
        }
    }
}

impl Workbench {
    /// Takes in what is stored and what a closed page left unsaved. Opens the site `wanted`, or else the newest.
    pub fn resume(&mut self, stored: &[Record], rescues: Vec<Rescue>, wanted: Option<&str>) {
        self.sync(stored);
        self.site_mut().editor.message = None;
        let is_wanted = |record: &&Record| (Some(record.key.as_str()) == wanted, record.stamp.clone());
        let last = stored.iter().max_by_key(is_wanted);
        let last_key = wanted.filter(|key| *key == example::KEY).or(last.map(|record| record.key.as_str()));
        let mut id = last_key.and_then(|key| self.site_under(key));
        if let Some(Err(error)) = last.filter(|_| id.is_none()).map(|record| Draft::from_bytes(&record.draft)) {
            self.alert(t::draft_unreadable(&bulk::format_error(error)));
        }
        for rescue in rescues {
            let was_open = wanted.is_none_or(|key| key == rescue.key);
            id = self.take_up(rescue).filter(|_| was_open).or(id);
        }
        if let Some(id) = id.filter(|&id| self.find(id).is_some_and(|site| !site.is_deleted())) {
            self.switch_to(id);
        }
    }

    pub(super) fn site_under(&self, key: &str) -> Option<SiteId> {
        self.sites.iter().find(|site| site.save.key == key).map(|site| site.id)
    }

    /// Gives the site that now holds the rescued work.
    fn take_up(&mut self, rescue: Rescue) -> Option<SiteId> {
        let draft = Draft::from_bytes(&rescue.draft).ok()?;
        let contents = Contents::of_draft(draft);
        let known = self.site_under(&rescue.key).and_then(|id| self.find(id));
        let is_as_left = known.is_some_and(|site| {
            let is_own_stamp = site.save.stamp.as_ref().is_none_or(|stamp| rescue.stamps.contains(stamp));
            (is_own_stamp && !site.has_changed()) || site.contents() == contents
        });
        let site = match known.map(|site| site.id) {
            Some(id) if is_as_left => self.find_mut(id)?,
            _ if rescue.is_deleted => return None,
            Some(_) => {
                let copy = self.add(contents.clone());
                copy.save.versions_from = Some(rescue.key);
                copy.name = t::copy_of(&copy.title());
                copy.save.unsaved_versions = rescue.versions;
                return Some(copy.id);
            }
            None => self.add_under(rescue.key, contents.clone()),
        };
        site.take_over(contents);
        site.save.unsaved_versions.extend(rescue.versions);
        site.save.is_deleted = rescue.is_deleted;
        Some(site.id)
    }

    /// Takes in what other tabs have stored or deleted.
    pub fn sync(&mut self, stored: &[Record]) {
        let address_was_own = self.other_address().is_none();
        let (site_before, draft_before) = (self.site().editor.tester.site.clone(), self.site().draft().clone());
        self.unreadable.clear();
        for record in stored {
            self.take_in(record);
        }
        let open = self.open;
        self.sites.retain_mut(|site| {
            let is_gone = site.save.stamp.is_some() && !stored.iter().any(|record| record.key == site.save.key);
            if !is_gone {
                return true;
            }
            // Work that is on the screen or unsaved stays, and is stored again once it changes.
            site.save.stamp = None;
            site.id == open || site.is_example() || site.is_deleted() || site.needs_saving()
        });
        if address_was_own && self.site().editor.tester.site != site_before {
            self.show_own_address();
        }
        if *self.site().draft() != draft_before {
            self.arrivals.move_on();
            self.say(t::changed_in_other_tab());
        }
    }

    fn take_in(&mut self, record: &Record) {
        let known = self.site_under(&record.key);
        if known.and_then(|id| self.find(id)).is_some_and(|site| site.save.stamp.as_ref() == Some(&record.stamp)) {
            return;
        }
        let draft = match Draft::from_bytes(&record.draft) {
            Ok(draft) => draft,
            Err(error) => {
                self.unreadable.push(error);
                return self.step_aside(known);
            }
        };
        let (saved_at, theirs) = (draft.saved_at, Contents::of_draft(draft));
        if known.and_then(|id| self.find(id)).is_some_and(|site| site.joined_with(&theirs).is_none()) {
            self.alert(t::other_tab());
            self.step_aside(known);
        }
        let site = match self.sites.iter().position(|site| site.save.key == record.key) {
            Some(position) => &mut self.sites[position],
            None => self.add_under(record.key.clone(), theirs.clone()),
        };
        if let Some(joined) = site.joined_with(&theirs) {
            site.take_over(joined);
        }
        // Someone is still working on it.
        site.save.is_deleted = false;
        site.save.stamp = Some(record.stamp.clone());
        site.save.saved = Some(theirs);
        site.save.saved_at = Some(saved_at);
    }

    /// Leaves a site's key to what another tab stored there. This tab's work goes on as a copy, with the versions.
    fn step_aside(&mut self, id: Option<SiteId>) {
        let key = self.unique();
        let Some(site) = id.and_then(|id| self.find_mut(id)) else { return };
        let was_example = site.is_example();
        site.name = t::copy_of(&site.title());
        let before = std::mem::replace(&mut site.save, SaveState::new(key));
        site.save.versions_from = Some(before.key);
        site.save.new_versions = before.new_versions;
        site.save.unsaved_versions = before.unsaved_versions;
        if was_example {
            self.add_example();
        }
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.sites.iter().any(Site::needs_saving)
    }

    /// Whether the last write failed and there is still something to write.
    pub fn is_saving_failed(&self) -> bool {
        self.is_saving_failed
    }

    /// Gives each new version its key, so that it is stored once however often it is written.
    fn key_versions(&mut self, position: usize) {
        for version in std::mem::take(&mut self.sites[position].save.new_versions) {
            let stored = StoredVersion { key: self.unique(), bytes: version.to_bytes() };
            self.sites[position].save.unsaved_versions.push(stored);
        }
    }

    /// The next write to make. Its outcome goes to [`Workbench::finish_write`] before this is asked again.
    pub fn next_write(&mut self) -> Option<Write> {
        let Some(position) = self.sites.iter().position(Site::needs_saving) else {
            self.is_saving_failed = false;
            return None;
        };
        self.key_versions(position);
        let (stamp, now) = (self.unique(), self.now);
        let site = &mut self.sites[position];
        let (key, expected) = (site.save.key.clone(), site.save.stamp.clone());
        if site.is_deleted() {
            return Some(Write { key, expected, change: Change::Delete });
        }
        let mut record = None;
        if site.has_changed() || expected.is_none() {
            let contents = site.contents();
            record = Some(Record {
                key: key.clone(),
                stamp: stamp.clone(),
                draft: contents.clone().into_draft(now).to_bytes(),
            });
            site.save.writing = Some(Writing { stamp, contents });
        }
        let (versions, versions_from) = (site.save.unsaved_versions.clone(), site.save.versions_from.clone());
        Some(Write {
            key,
            expected,
            change: Change::Save {
                record,
                versions,
                versions_from,
                removed_versions: site.save.removed_versions.clone(),
            },
        })
    }

    pub fn finish_write(&mut self, write: &Write, outcome: Outcome) {
        self.is_saving_failed = outcome == Outcome::Failed;
        let now = self.now;
        // The state goes with the key, which the example hands to a fresh one when it becomes a site.
        let Some(save) = self.sites.iter_mut().map(|site| &mut site.save).find(|save| save.key == write.key) else {
            return;
        };
        let written = save.writing.take();
        match (outcome, &write.change) {
            (Outcome::Saved, Change::Save { versions, removed_versions, .. }) => {
                save.removed_versions.retain(|key| !removed_versions.contains(key));
                save.unsaved_versions.retain(|version| !versions.contains(version));
                save.versions_from = None;
                if let Some(Writing { stamp, contents }) = written {
                    save.stamp = Some(stamp);
                    save.saved = Some(contents);
                    save.saved_at = Some(now);
                }
            }
            (Outcome::Deleted(versions), _) => {
                save.stamp = None;
                save.saved = None;
                save.unsaved_versions.extend(versions);
            }
            (Outcome::Overtaken(stored), _) => self.sync(&stored),
            _ => {}
        }
    }

    /// All that is not saved yet, for a page that is about to close.
    pub fn rescue(&mut self) -> Vec<Rescue> {
        let mut rescues = Vec::new();
        for position in 0..self.sites.len() {
            self.key_versions(position);
            let site = &self.sites[position];
            if site.needs_saving() || site.save.writing.is_some() {
                let under_way = site.save.writing.as_ref().map(|writing| &writing.stamp);
                rescues.push(Rescue {
                    key: site.save.key.clone(),
                    stamps: site.save.stamp.iter().chain(under_way).cloned().collect(),
                    draft: site.contents().into_draft(self.now).to_bytes(),
                    versions: site.save.unsaved_versions.clone(),
                    is_deleted: site.is_deleted(),
                });
            }
        }
        rescues
    }
}
