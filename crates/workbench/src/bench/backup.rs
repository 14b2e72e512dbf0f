//! Versions, and the one file that holds every site.

use super::Workbench;
use crate::saving::StoredVersion;
use crate::site::Contents;
use crate::versions::ListedVersion;
use robotsmith_messages::t;
use robotsmith_project::{BackedUpSite, Backup, Version};

impl Workbench {
    /// Stores a listed version of the open site anew: under a new name, or after it was deleted.
    pub fn store_version(&mut self, listed: &ListedVersion) {
        let (save, key) = (&mut self.site_mut().save, &listed.keys[0]);
        save.removed_versions.retain(|removed| removed != key);
        save.unsaved_versions.retain(|version| version.key != *key);
        save.unsaved_versions.push(StoredVersion { key: key.clone(), bytes: listed.version.to_bytes() });
    }

    pub fn delete_version(&mut self, listed: &ListedVersion) {
        self.site_mut().forget_version(&listed.keys);
    }

    /// Every site, with those versions that are not stored yet. The caller adds the stored ones.
    pub fn backup(&self) -> Backup {
        let mut sites = Vec::new();
        for site in self.sites().filter(|site| !site.is_deleted()) {
            let saved_at = site.saved_at().filter(|_| !site.needs_saving()).unwrap_or(self.now);
            let unsaved =
                site.save.unsaved_versions.iter().filter_map(|version| Version::from_bytes(&version.bytes).ok());
            sites.push(BackedUpSite {
                key: site.save.key.clone(),
                draft: site.contents().into_draft(saved_at),
                versions: unsaved.chain(site.save.new_versions.clone()).collect(),
            });
        }
        sites.reverse();
        Backup { sites }
    }

    /// Of two states of one site the later stays, and the other's draft becomes a version.
    pub(super) fn restore_backup(&mut self, backup: Backup) {
        let (mut added, mut updated, mut kept, now) = (0, 0, 0, self.now);
        for BackedUpSite { key, draft, versions } in backup.sites {
            let (backed_up_at, mut contents) = (draft.saved_at, Contents::of_draft(draft));
            // A site that was set up again after a loss has the same host, but is other work, so only the key tells.
            let site = match self.site_under(&key).and_then(|id| self.sites.iter().position(|site| site.id == id)) {
                Some(position) => &mut self.sites[position],
                None => {
                    added += 1;
                    self.add_under(key, contents).save.new_versions = versions;
                    continue;
                }
            };
            site.save.is_deleted = false;
            site.save.new_versions.extend(versions);
            let own = site.contents();
            if own != contents && !site.has_changed() && site.saved_at().is_some_and(|at| at < backed_up_at) {
                if own.draft != contents.draft {
                    site.keep_version(own.draft, now);
                }
                let backed_up_pins = std::mem::replace(&mut contents.pins, own.pins);
                crate::pins::add(&mut contents.pins, backed_up_pins);
                site.take_over(contents);
                updated += 1;
            } else {
                if own.draft != contents.draft {
                    site.keep_version(contents.draft, backed_up_at);
                }
                kept += 1;
            }
        }
        self.arrivals.move_on();
        self.say(t::backup_restored(&added, &updated, &kept));
    }
}
