//! Which dialog is open. A page names one here, and so needs to know nothing of how it is drawn.

use leptos::prelude::*;
use robotsmith_analysis::tasks::Task;
use robotsmith_matcher::Origin;
use robotsmith_matcher::edit::LineId;
use robotsmith_workbench::intake::Door;
use robotsmith_workbench::site::SiteId;

/// What one imitated crawler was served.
#[derive(Clone, PartialEq)]
pub struct Served {
    pub sentence: String,
    /// Its file, if that is not the one that others get.
    pub other_file: Option<Vec<u8>>,
}

#[derive(Clone, PartialEq)]
pub enum Dialog {
    /// Previews a task before it is applied.
    Task {
        title: String,
        task: Task,
    },
    /// Allows or blocks one URL, or its folder.
    DecideUrl {
        path: String,
        allow: bool,
    },
    Templates,
    NewFile,
    Report,
    RuleHelper {
        group: LineId,
    },
    Download,
    Share,
    Embed,
    Sites,
    AddSites,
    /// Takes what a host serves, where the page cannot fetch it.
    PasteLiveFile {
        site: SiteId,
        host: Origin,
    },
    Publish,
    PasteUrls,
    /// The other ways to bring in a file that could not be fetched.
    NotLoaded {
        host: Origin,
        why: String,
        door: Door,
    },
    ServedDifferently(Vec<Served>),
}

#[derive(Clone, Copy)]
pub struct Dialogs(RwSignal<Option<Dialog>>);

impl Dialogs {
    pub fn new() -> Self {
        Self(RwSignal::new(None))
    }

    pub fn current(self) -> Option<Dialog> {
        self.0.get()
    }

    pub fn open(self, dialog: Dialog) {
        self.0.set(Some(dialog));
    }

    /// Previews a task, under the label of the button that asked for it.
    pub fn propose(self, label: &str, task: Task) {
        self.open(Dialog::Task { title: label.trim_end_matches('…').into(), task });
    }

    pub fn close(self) {
        self.0.set(None);
    }
}
