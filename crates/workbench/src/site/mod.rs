//! One host and all that belongs to it: its draft and undo history, old file, pins, tested URLs and URL files.

mod contents;
pub mod example;

pub(crate) use contents::Contents;

use crate::Millis;
use crate::editor::Editor;
use crate::saving::SaveState;
use crate::tester::Tester;
use crate::url_files::UrlFiles;
use robotsmith_matcher::{Document, Field, Origin};
use robotsmith_messages::t;
use robotsmith_project::{LeftOut, Pin, Project, Version, Watch};
use std::sync::Arc;

/// Names a site for as long as this tab lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct SiteId(pub(crate) u32);

/// A robots.txt, with the name that it was opened under if that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedFile {
    pub name: String,
    pub document: Arc<Document>,
}

impl NamedFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), document: Document::parse(bytes).into() }
    }
}

/// The robots.txt of another host, which judges that host's URLs in the bulk test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostFile {
    pub origin: Origin,
    pub document: Arc<Document>,
}

/// Tester settings that a link put on show. They become the site's only if the user changes them.
#[derive(Clone, Debug)]
struct Borrowed {
    shown: Tester,
    own: Tester,
}

#[derive(Debug)]
pub struct Site {
    pub id: SiteId,
    pub name: String,
    pub editor: Editor,
    /// The file that the draft is compared with.
    pub old_file: Option<NamedFile>,
    /// The name that the draft was opened under.
    pub draft_name: String,
    /// The draft that the last opened file replaced.
    pub replaced: Option<NamedFile>,
    pub pins: Vec<Pin>,
    pub url_files: UrlFiles,
    pub host_files: Vec<HostFile>,
    pub watch: Arc<Watch>,
    /// The user's own words for the report.
    pub note: String,
    /// Whether its live file is being fetched.
    pub is_being_checked: bool,
    borrowed: Option<Borrowed>,
    last_version: Option<Arc<Document>>,
    pub(crate) save: SaveState,
}

fn nameless_groups(document: &Document) -> Vec<usize> {
    let agents = document.sparse_lines().filter(|line| line.field() == Field::UserAgent);
    agents.filter(|line| line.value().is_empty()).map(|line| line.number).collect()
}

impl Site {
    pub(crate) fn new(id: SiteId, key: String, contents: Contents) -> Self {
        let mut site = Self {
            id,
            name: String::new(),
            editor: Editor::new(contents.draft.clone()),
            old_file: None,
            draft_name: String::new(),
            replaced: None,
            pins: Vec::new(),
            url_files: UrlFiles::default(),
            host_files: Vec::new(),
            watch: Arc::default(),
            note: String::new(),
            is_being_checked: false,
            borrowed: None,
            last_version: None,
            save: SaveState::new(key),
        };
        site.set_surroundings(contents);
        site.editor.show_outline_if_long();
        site
    }

    pub fn is_example(&self) -> bool {
        self.save.key == example::KEY
    }

    pub fn is_deleted(&self) -> bool {
        self.save.is_deleted
    }

    /// When it was last saved; none if it never was.
    pub fn saved_at(&self) -> Option<Millis> {
        self.save.saved_at
    }

    /// The host whose robots.txt this is. The example stands for none.
    pub fn host(&self) -> Option<Origin> {
        if self.is_example() {
            return None;
        }
        self.own_tester().origin().or_else(|| Origin::parse(&self.name).filter(|_| self.name.contains("://")))
    }

    /// What lists call it.
    pub fn title(&self) -> &str {
        if self.is_example() {
            return t::the_example();
        }
        [&self.name, &self.own_tester().site]
            .into_iter()
            .find(|name| !name.is_empty())
            .map_or(t::untitled(), |name| name)
    }

    /// The draft as it is on the screen.
    pub fn draft(&self) -> &Arc<Document> {
        &self.editor.file().document
    }

    /// What a link or a project file carries.
    pub fn project(&self) -> Project {
        let mut project = Contents { tester: self.editor.tester.clone(), ..self.contents() }.into_project();
        project.left_out.extend(self.url_files.unkept_names().into_iter().map(LeftOut::UrlFile));
        if *self.watch != Watch::default() {
            project.left_out.push(LeftOut::Watch);
        }
        project
    }

    /// What the last check found, or else the file that was opened or loaded.
    pub fn last_known_live_file(&self) -> Option<Arc<Document>> {
        let checked = self.watch.live_file().map(|file| Document::parse(file.bytes()).into());
        checked.or_else(|| Some(self.old_file.as_ref()?.document.clone()))
    }

    /// Whether there is an old file, and the draft is not that file.
    pub fn differs_from_old_file(&self) -> bool {
        self.old_file.as_ref().is_some_and(|old| old.document != self.editor.finished())
    }

    /// The line of a group that the user left without a name. One that the file came with is the file's own fault.
    pub(crate) fn nameless_group(&self) -> Option<usize> {
        let came_with = self.old_file.as_ref().map_or(0, |old| nameless_groups(&old.document).len());
        let is_unfinished = nameless_groups(&self.editor.finished()).len() > came_with;
        nameless_groups(self.draft()).pop().filter(|_| is_unfinished)
    }

    fn own_tester(&self) -> &Tester {
        let untouched = self.borrowed.as_ref().filter(|borrowed| borrowed.shown == self.editor.tester);
        untouched.map_or(&self.editor.tester, |borrowed| &borrowed.own)
    }

    /// Shows a link's URLs above the site's own, and its crawler, without saving them.
    pub(crate) fn borrow(&mut self, urls: &[String], agent: Option<String>) {
        let own = self.own_tester().clone();
        let mut shown = own.clone();
        if !urls.is_empty() {
            let kept = own.urls.lines().filter(|url| !self.is_example() && !urls.iter().any(|linked| linked == url));
            shown.urls = Arc::new(urls.iter().map(String::as_str).chain(kept).collect::<Vec<_>>().join("\n"));
            self.editor.selected_url = Some(0);
        }
        if let Some(agent) = agent {
            shown.agent = agent;
        }
        self.editor.tester = shown.clone();
        self.borrowed = Some(Borrowed { shown, own });
    }

    /// What is saved of it.
    pub(crate) fn contents(&self) -> Contents {
        Contents {
            name: self.name.clone(),
            draft: self.editor.finished(),
            old_file: self.old_file.as_ref().map(|old| old.document.clone()),
            tester: self.own_tester().clone(),
            pins: self.pins.clone(),
            url_files: self.url_files.kept(),
            watch: self.watch.clone(),
            note: self.note.clone(),
        }
    }

    /// Sets all but the draft, which only the editor changes.
    pub(crate) fn set_surroundings(&mut self, contents: Contents) {
        let Contents { name, draft: _, old_file, tester, pins, url_files, watch, note } = contents;
        if old_file.as_ref() != self.old_file.as_ref().map(|old| &old.document) {
            self.old_file = old_file.map(|document| NamedFile { name: String::new(), document });
        }
        if tester != *self.own_tester() {
            self.editor.tester = tester;
        }
        self.name = name;
        self.pins = pins;
        self.watch = watch;
        self.note = note;
        self.url_files.keep_exactly(&url_files);
    }

    /// Adds a file to the site's history, unless it is the one that was added last.
    pub(crate) fn keep_version(&mut self, document: Arc<Document>, now: Millis) {
        if self.last_version.as_ref() != Some(&document) {
            self.save.add_version(Version { saved_at: now, robots: document.bytes().to_vec(), name: String::new() });
            self.last_version = Some(document);
        }
    }

    pub(crate) fn forget_version(&mut self, keys: &[String]) {
        self.save.unsaved_versions.retain(|version| !keys.contains(&version.key));
        self.save.removed_versions.extend_from_slice(keys);
        self.last_version = None;
    }

    /// The one way in which another file takes the draft's place. The draft becomes a version, and Undo brings it back.
    pub(crate) fn replace_draft(&mut self, file: NamedFile, now: Millis) {
        let before =
            NamedFile { name: std::mem::replace(&mut self.draft_name, file.name), document: self.editor.finished() };
        if before.document != file.document {
            self.keep_version(before.document.clone(), now);
            self.replaced = Some(before);
            self.editor.replace(file.document);
            self.editor.show_outline_if_long();
        }
    }

    /// Sets the file to compare with. Gives whether the one before it had to be kept as a version.
    pub(crate) fn compare_with(&mut self, file: NamedFile, now: Millis) -> bool {
        let new = file.document.clone();
        let Some(NamedFile { document: old, .. }) = self.old_file.replace(file) else { return false };
        let would_be_lost = old != new && old != self.editor.finished();
        if would_be_lost {
            self.keep_version(old, now);
        }
        would_be_lost
    }

    pub(crate) fn set_host_file(&mut self, file: HostFile) {
        self.host_files.retain(|known| known.origin != file.origin);
        self.host_files.push(file);
    }
}
