//! The editor's signals. The file's bytes are the only state of the file; all else is derived, or is about the view.

use super::by_id::ById;
use super::layout::Item;
use crate::ui::*;

use robotsmith_analysis::{Conflict, Marks, Panel};
use robotsmith_matcher::edit::{Action, History, LineIds, Outline};
use robotsmith_matcher::{Crawler, Document, MAX_FILE_BYTES, Origin, Path, Reading, Site, Url};
use robotsmith_messages::t;

use std::sync::Arc;
use std::time::Duration;

/// Keys this far apart are undone separately.
const TYPING_PAUSE_MS: f64 = 1_500.0;

/// While keys come this fast in a file this large, or with bulk URLs loaded, slow work waits for a pause.
const BURST: Duration = Duration::from_millis(160);
const BURST_FROM_BYTES: usize = 4_000;

/// One state of the file.
#[derive(Default)]
pub struct File {
    pub document: Document,
    pub outline: Outline,
    pub ids: LineIds,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Rules,
    Text,
    Both,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    File,
    Precedence,
    /// Only the rules that the chosen crawler obeys, merged.
    AsCrawler,
}

#[derive(Clone, PartialEq)]
pub struct Badge {
    pub class: &'static str,
    pub text: String,
}

/// What is known about rows, by line identity, so that it stays on them while a newer answer is on its way.
#[derive(Default)]
pub struct Annotations {
    /// The file that the marks were worked out for.
    pub file: Arc<File>,
    pub marks: ById<Marks>,
    pub findings: ById<Badge>,
    pub coverage: ById<Badge>,
}

/// What only the site adds. These are plain functions, so the widget links none of their code.
#[derive(Clone, Copy)]
pub struct Extras {
    /// More buttons under a conflict that holds for a crawler.
    pub conflict_tools: fn(&Conflict, &str) -> View,
    /// Says whose verdicts a move or deletion changed, given the file before it and the line that moved.
    pub report_effect: fn(Arc<File>, Option<usize>),
    /// More buttons under the card at a position, or under the file.
    pub card_tools: fn(Option<usize>) -> View,
    /// Buttons for a tested path that is allowed or not.
    pub url_tools: fn(&str, bool) -> View,
    pub is_pinned: fn(&str) -> bool,
    /// The rows in an order other than the file's.
    pub ranked: fn(&File, Order, &Reading) -> Vec<Item>,
}

/// What the chosen crawler and the tester make of the file.
pub struct Tested {
    pub site: Site,
    pub urls: Vec<String>,
}

/// Nearly every view and handler holds the editor, so it is one pointer. The few hundred bytes behind it are never
/// freed; the values in its signals go with their owner.
#[derive(Clone, Copy)]
pub struct Editor(&'static Signals);

impl std::ops::Deref for Editor {
    type Target = Signals;

    fn deref(&self) -> &Signals {
        self.0
    }
}

pub struct Signals {
    pub file: Signal<Arc<File>>,
    pub history: Signal<History>,
    pub agent: Signal<String>,
    pub urls: Signal<String>,
    pub site: Signal<String>,
    pub any_site: Signal<bool>,
    pub read_only: Signal<bool>,
    pub pane: Signal<Pane>,
    pub order: Signal<Order>,
    pub annotations: Signal<Annotations>,
    /// Whether the marks are for an earlier file or crawler.
    pub stale: Signal<bool>,
    /// Whether the user is in the middle of typing in a large file.
    pub in_burst: Signal<bool>,
    /// The position of the URL whose verdict is explained.
    pub selected: Signal<Option<usize>>,
    /// The identity of the row whose details are open; 0 for none.
    pub opened: Signal<u32>,
    /// A line's identity and a selector within its row, to be shown and focused.
    pub focus: Signal<Option<(u32, &'static str)>>,
    /// A passing message.
    pub status: Signal<String>,
    pub panel: Derived<Panel>,
    pub tested: Derived<Tested>,
    /// The lines that match the selected URL, the winner first.
    pub lit: Derived<Vec<usize>>,
    pub extras: Option<Extras>,
    /// The identities of lines that were added or typed in, and are removed if left empty.
    pub unfinished: Signal<Vec<u32>>,
    /// Which field was last typed in, and when.
    typing: Signal<(Option<u32>, f64)>,
}

impl Editor {
    pub fn new(extras: Option<Extras>) -> Self {
        let (file, agent) = (Signal::new(Arc::<File>::default()), Signal::new("Googlebot".to_owned()));
        let (urls, site, any_site) = (Signal::new(String::new()), Signal::new(String::new()), Signal::new(false));
        let selected = Signal::new(Some(0));
        let panel = Derived::new(move || Panel::new(&file.get().document, &Crawler::named(&agent.get())));
        let tested = Derived::new(move || {
            let urls: Vec<String> =
                urls.get().lines().map(str::trim).filter(|url| !url.is_empty()).map(str::to_owned).collect();
            let site = if any_site.get() {
                Site::Any
            } else {
                Site::choose(Origin::parse(&site.get()), urls.iter().map(String::as_str))
            };
            Tested { site, urls }
        });
        let lit = Derived::distinct(move || {
            let (tested, panel) = (tested.get(), panel.get());
            let url = selected.get().and_then(|at| tested.urls.get(at)).map(|url| Url::prepare(url));
            let (url, rules) =
                (url.filter(|url| tested.site.holds(url) && !url.path.is_robots_txt()), &panel.chosen.rules);
            url.map(|url| rules.matching(&rules.spell(&url.path)).iter().map(|rule| rule.line()).collect())
                .unwrap_or_default()
        });
        Self(Box::leak(Box::new(Signals {
            file,
            agent,
            urls,
            site,
            any_site,
            selected,
            panel,
            tested,
            lit,
            extras,
            history: Signal::default(),
            read_only: Signal::new(false),
            pane: Signal::new(Pane::Rules),
            order: Signal::new(Order::File),
            annotations: Signal::default(),
            stale: Signal::new(false),
            in_burst: Signal::new(false),
            opened: Signal::new(0),
            focus: Signal::new(None),
            status: Signal::default(),
            unfinished: Signal::default(),
            typing: Signal::default(),
        })))
    }

    pub fn current(self) -> Arc<File> {
        self.file.get_untracked()
    }

    fn show(self, document: Document, edited: Option<(usize, usize)>) {
        let old = self.current();
        let ids = old.ids.follow(&old.document, &document, edited);
        self.file.set(Arc::new(File { outline: Outline::of(&document), ids, document }));
    }

    /// Starts over with a file, with nothing to undo.
    pub fn reset(self, document: Document) {
        self.history.set(History::default());
        self.show(document, None);
    }

    /// Makes an undoable change. Changes from the same `field` in quick succession are one step.
    pub fn commit(self, document: Document, edited: Option<(usize, usize)>, field: Option<u32>) {
        let (old, now) = (self.current(), js_sys::Date::now());
        if document.bytes().len() > MAX_FILE_BYTES {
            return self.status.set(t::too_large(&t::the_text()));
        }
        if document != old.document {
            let (last_field, last_time) = self.typing.get_untracked();
            self.typing.set((field, now));
            let goes_on = field.is_some() && field == last_field && now - last_time < TYPING_PAUSE_MS;
            self.history.update(|history| history.record(&old.document, &document, goes_on));
            self.status.set(String::new());
            let is_heavy =
                document.bytes().len() > BURST_FROM_BYTES || !self.annotations.read_untracked().coverage.is_empty();
            if field.is_some() && (is_heavy || self.in_burst.get_untracked()) {
                self.extend_burst(now);
            }
            self.show(document, edited);
        }
    }

    fn extend_burst(self, key_time: f64) {
        if !self.in_burst.get_untracked() {
            self.in_burst.set(true);
        }
        let end = move || {
            if self.typing.read_if_alive().is_some_and(|last| last.0.is_none() || last.1 == key_time) {
                self.in_burst.set(false);
            }
        };
        set_timeout(end, BURST);
    }

    /// Does a builder action, and focuses a part of the row that it was about.
    pub fn act(self, action: &Action, focus: Option<&'static str>) {
        let before = self.current();
        let edited = action.apply(&before.document);
        let (kept, is_reported) = match action {
            Action::Flip(line) | Action::SetEnabled { line, .. } => (Some(*line), false),
            Action::MoveLine { line, .. } => (Some(*line), true),
            Action::MoveGroup { card, .. } => (before.outline.cards.get(*card).map(|card| card.agents[0]), true),
            Action::Delete(line) => (None, !before.document.line(*line).field().is_rule()),
            _ => (None, false),
        };
        self.commit(edited.document, kept.zip(edited.line), None);
        if let Some((line, selector)) = edited.line.zip(focus) {
            self.go_to(line, selector);
        }
        if matches!(action, Action::AddRule { .. } | Action::AddRuleBelow(_) | Action::AddLine { .. }) {
            self.watch(edited.line);
        }
        if let Some(extras) = self.extras.filter(|_| is_reported && !Arc::ptr_eq(&before, &self.current())) {
            (extras.report_effect)(before, edited.line);
        }
    }

    /// Does an action that a key press in a line's field caused.
    pub fn type_in(self, line: usize, action: &Action) {
        let file = self.current();
        let edited = action.apply(&file.document);
        self.commit(edited.document, edited.line.map(|now| (line, now)), Some(file.ids.of(line)));
        self.watch(edited.line.filter(|_| !matches!(action, Action::SetComment { .. })));
    }

    fn watch(self, line: Option<usize>) {
        let id = line.map(|line| self.current().ids.of(line));
        self.unfinished.update(|ids| ids.extend(id.filter(|id| ids.last() != Some(id))));
    }

    /// Redoes or undoes a step.
    pub fn travel(self, forward: bool) {
        let file = self.current();
        let mut step = None;
        self.history
            .update(|history| step = if forward { history.redo(&file.document) } else { history.undo(&file.document) });
        if let Some(document) = step {
            self.typing.set((None, 0.0));
            self.status.set(String::new());
            self.show(document, None);
        }
    }

    /// Scrolls to a line, and focuses a part of its row.
    pub fn go_to(self, line: usize, selector: &'static str) {
        self.focus.set(Some((self.current().ids.of(line), selector)));
    }

    /// Adds a path to the tester if it is new, and selects it.
    pub fn test(self, path: &str, agent: Option<&str>) {
        if let Some(agent) = agent.filter(|agent| *agent != self.agent.get_untracked()) {
            self.agent.set(agent.to_owned());
        }
        let tested = self.tested.get_untracked();
        let is_same = |url: &String| {
            Some(Url::prepare(url)).is_some_and(|url| url.path.as_str() == path && tested.site.holds(&url))
        };
        let position = tested.urls.iter().position(is_same).unwrap_or_else(|| {
            let url = Url::text_for(path, tested.site.origin());
            self.urls.set(format!("{}\n{url}", self.urls.get_untracked().trim_end()).trim_start().to_owned());
            tested.urls.len()
        });
        self.selected.set(Some(position));
    }

    /// The tester's first few paths on this site.
    pub fn paths(self) -> Vec<Path<'static>> {
        const MOST: usize = 12;
        let tested = self.tested.get();
        tested
            .urls
            .iter()
            .map(|url| Url::prepare(url))
            .filter(|url| tested.site.holds(url))
            .take(MOST)
            .map(|url| url.path.into_owned())
            .collect()
    }

    /// Takes the marks that were worked out for `file`.
    pub fn set_marks(self, file: Arc<File>, marks: Vec<(usize, Marks)>) {
        self.stale.set(!Arc::ptr_eq(&file, &self.current()));
        let marks = ById::new(&file, marks);
        self.annotations.update(|all| (all.marks, all.file) = (marks, file));
    }
}
