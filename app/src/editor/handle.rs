//! The views' hold on an [`Editor`]: its state as signals, and the way to send it a command.

use leptos::prelude::*;
use leptos_use_timeout_fn::{UseTimeoutFnReturn, use_timeout_fn};
use robotsmith_analysis::EngineReadings;
use robotsmith_matcher::Crawler;
use robotsmith_workbench::File;
use robotsmith_workbench::editor::{Command, Editor, Focus, Selection};
use robotsmith_workbench::rows::Annotations;
use robotsmith_workbench::tester::{self, UrlList};
use std::ops::Deref;
use std::sync::Arc;

/// After a key, slow work waits for a frame, so that the key is painted first.
const FRAME_MS: f64 = 16.0;

/// Handing a larger file to the worker would hold up the next key, so that waits for a pause in the typing.
const MOST_BYTES_ANALYSED_BETWEEN_KEYS: usize = 1 << 20;
const PAUSE_MS: f64 = 160.0;

/// Read access to an editor, wherever it is held.
pub type EditorGuard = Box<dyn Deref<Target = Editor>>;

#[derive(Clone, Copy)]
pub struct EditorHandle {
    source: Callback<(), EditorGuard>,
    on_command: Callback<Command>,
    extend_burst: Callback<()>,
    pub file: Memo<Arc<File>>,
    pub tester: Memo<tester::Tester>,
    pub agent: Memo<String>,
    pub urls: Memo<UrlList>,
    /// The file as the chosen crawler and the other engines read it.
    pub readings: Memo<EngineReadings>,
    /// The lines that match the selected URL, the winner first.
    pub matching_lines: Memo<Vec<usize>>,
    pub focus: Memo<Option<Focus>>,
    /// The line whose every conflict the user has asked for.
    pub line_in_full: Memo<Option<usize>>,
    pub selection: Memo<Selection>,
    pub annotations: RwSignal<Annotations>,
    /// Whether the annotations are for an earlier file or crawler.
    pub is_stale: Memo<bool>,
    /// Whether a key was pressed so recently that slow work should wait.
    pub is_bursting: Memo<bool>,
}

impl EditorHandle {
    pub fn new(
        source: impl Fn() -> EditorGuard + Copy + Send + Sync + 'static,
        on_command: impl Fn(Command) + Send + Sync + 'static,
    ) -> Self {
        let file = Memo::new(move |_| source().file().clone());
        let tester = Memo::new(move |_| source().tester.clone());
        let agent = Memo::new(move |_| tester.read().agent.clone());
        let urls = Memo::new(move |_| UrlList::of(&tester.read()));
        let selected = Memo::new(move |_| source().selected_url);
        let readings = Memo::new_with_compare(
            move |_| EngineReadings::new(&file.read().document, &Crawler::named(&agent.read())),
            |_, _| true,
        );
        let annotations = RwSignal::new(Annotations::default());
        let is_large = move || file.read_untracked().document.bytes().len() > MOST_BYTES_ANALYSED_BETWEEN_KEYS;
        let wait = Signal::derive(move || if is_large() { PAUSE_MS } else { FRAME_MS });
        let UseTimeoutFnReturn { start, is_pending, .. } = use_timeout_fn(|()| (), wait);
        Self {
            source: Callback::new(move |()| source()),
            on_command: Callback::new(on_command),
            extend_burst: Callback::new(start),
            file,
            tester,
            agent,
            urls,
            readings,
            matching_lines: Memo::new(move |_| match selected.get() {
                Some(position) => urls.read().matching_lines(position, &readings.read().chosen),
                None => Vec::new(),
            }),
            focus: Memo::new(move |_| source().focus()),
            line_in_full: Memo::new(move |_| {
                let editor = source();
                editor.file().line_of(editor.opened_in_full()?)
            }),
            selection: Memo::new(move |_| source().selection().clone()),
            annotations,
            is_stale: Memo::new(move |_| annotations.read().is_stale(&file.read(), &agent.read())),
            is_bursting: Memo::new(move |_| is_pending.get()),
        }
    }

    /// Reads the editor, and follows every change to it.
    pub fn with<T>(self, read: impl FnOnce(&Editor) -> T) -> T {
        read(&self.source.run(()))
    }

    /// A part of the editor's state, which wakes its readers only when it changes.
    pub fn select<T: PartialEq + Send + Sync + 'static>(self, read: fn(&Editor) -> T) -> Memo<T> {
        Memo::new(move |_| self.with(read))
    }

    /// Sends a command. One from a view that is already gone is dropped.
    pub fn run(self, command: Command) {
        if matches!(command, Command::Type(..) | Command::Nudge { .. }) {
            self.extend_burst.try_run(());
        }
        self.on_command.try_run(command);
    }
}
