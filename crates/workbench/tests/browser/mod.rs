//! A stand-in for the browser: a database in memory, and tabs that share it.

#![allow(dead_code, reason = "each test file uses its own part")]

use robotsmith_matcher::Origin;
use robotsmith_project::{Draft, Link, Version};
use robotsmith_workbench::Workbench;
use robotsmith_workbench::editor::{Command, TypedField};
use robotsmith_workbench::intake::Door;
use robotsmith_workbench::saving::{Change, Outcome, Record, Rescue, StoredVersion, Write};
use robotsmith_workbench::site::NamedFile;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Browser {
    pub records: BTreeMap<String, Record>,
    pub versions: BTreeMap<String, BTreeMap<String, Vec<u8>>>,
    pub rescues: Vec<Rescue>,
    pub is_full: bool,
    clock: u64,
}

impl Browser {
    pub fn stored(&self) -> Vec<Record> {
        self.records.values().cloned().collect()
    }

    pub fn tick(&mut self) -> u64 {
        self.clock += 10_000;
        self.clock
    }

    pub fn write(&mut self, write: &Write) -> Outcome {
        if self.is_full {
            return Outcome::Failed;
        }
        if self.records.get(&write.key).map(|record| &record.stamp) != write.expected.as_ref() {
            return Outcome::Overtaken(self.stored());
        }
        match &write.change {
            Change::Save { record, versions, versions_from, removed_versions } => {
                self.records.extend(record.clone().map(|record| (write.key.clone(), record)));
                let inherited =
                    versions_from.as_ref().and_then(|key| self.versions.get(key)).cloned().unwrap_or_default();
                let own = self.versions.entry(write.key.clone()).or_default();
                own.extend(inherited);
                own.extend(versions.iter().map(|version| (version.key.clone(), version.bytes.clone())));
                own.retain(|key, _| !removed_versions.contains(key));
                Outcome::Saved
            }
            Change::Delete => {
                self.records.remove(&write.key);
                let versions = self.versions.remove(&write.key).unwrap_or_default();
                Outcome::Deleted(versions.into_iter().map(|(key, bytes)| StoredVersion { key, bytes }).collect())
            }
        }
    }

    /// Makes all of a tab's writes.
    pub fn save(&mut self, tab: &mut Workbench) {
        for _ in 0..100 {
            tab.set_time(self.tick());
            let Some(write) = tab.next_write() else { return };
            let outcome = self.write(&write);
            tab.finish_write(&write, outcome);
            if self.is_full {
                return;
            }
        }
        panic!("saving never ends");
    }

    pub fn open_tab(&mut self) -> Workbench {
        self.resume(None)
    }

    /// Reloads a tab at once, without waiting for its writes.
    pub fn reload(&mut self, tab: &mut Workbench) {
        self.rescues.extend(tab.rescue());
        *tab = self.resume(Some(tab.open_key()));
    }

    fn resume(&mut self, wanted: Option<&str>) -> Workbench {
        let now = self.tick();
        let mut tab = Workbench::new(now as u32, now);
        tab.resume(&self.stored(), std::mem::take(&mut self.rescues), wanted);
        tab
    }

    pub fn drafts(&self) -> Vec<Draft> {
        self.records.values().filter_map(|record| Draft::from_bytes(&record.draft).ok()).collect()
    }

    /// A stored site's versions as text, the oldest first.
    pub fn versions_of(&self, key: &str) -> Vec<String> {
        let stored = self.versions.get(key).into_iter().flat_map(BTreeMap::values);
        stored.map(|bytes| String::from_utf8(Version::from_bytes(bytes).unwrap().robots).unwrap()).collect()
    }
}

pub fn file(path: &str) -> String {
    format!("User-agent: *\nDisallow: {path}\n")
}

pub fn host(name: &str) -> Origin {
    Origin::parse(name).unwrap()
}

pub fn text(tab: &Workbench) -> String {
    tab.site().draft().display()
}

pub fn follow(tab: &mut Workbench, fragment: &str) {
    tab.follow_link(&Link::parse(fragment));
}

/// Loads a host whose file blocks one path.
pub fn load(tab: &mut Workbench, name: &str, path: &str) {
    let door = Door::Live(host(name));
    let ticket = tab.begin_load(&host(name), &door);
    tab.place_robots(ticket, door, NamedFile::new(name, file(path)));
}

/// Types the pattern on line 2.
pub fn type_pattern(tab: &mut Workbench, pattern: &str) {
    let field = TypedField::Value(tab.site().editor.file().id_of(2).unwrap());
    tab.edit(Command::Type(field, pattern.into()));
    tab.edit(Command::Leave(field));
}

pub fn open_host(tab: &mut Workbench, name: &str) {
    let id = tab.sites().find(|site| site.host() == Some(host(name))).unwrap().id;
    tab.open(id);
}
