//! One file being edited: its history, what is selected, and the commands that change them.

mod command;
mod moving;
mod navigation;
mod selection;
mod typing;
mod unfinished;

pub use command::{Command, Focus, Part};
pub use moving::{DropPlace, Move, Side};
pub use selection::{Batch, Selection};
pub use typing::TypedField;

use crate::rows::{Arrangement, Order, RowKey};
use crate::tester::Tester;
use crate::{File, Millis};
use robotsmith_matcher::edit::{Action, History, LineId};
use robotsmith_matcher::{Document, Field, MAX_FILE_BYTES};
use robotsmith_messages::t;
use std::sync::Arc;
use typing::Typing;

/// A file with more rules than this opens as an outline.
const MOST_RULES_IN_A_LIST: usize = 50;

/// How the file is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pane {
    #[default]
    Rules,
    Text,
    Both,
}

/// A button beside a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Offer {
    /// Sort the group that holds this line.
    SortGroup(LineId),
    /// Bring back what was just removed.
    Restore,
    /// Give the file that was just opened a site of its own.
    OwnSite,
}

/// A passing message. What it offers goes when it does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub text: String,
    pub offer: Option<Offer>,
}

#[derive(Debug, Default)]
pub struct Editor {
    file: Arc<File>,
    history: History,
    pub tester: Tester,
    /// The position of the tested URL whose verdict is explained.
    pub selected_url: Option<usize>,
    pub pane: Pane,
    pub read_only: bool,
    pub message: Option<Message>,
    arrangement: Arrangement,
    /// The rule whose conflicts are spelt out.
    opened: Option<LineId>,
    lists_all_conflicts: bool,
    selection: Selection,
    focus: Option<Focus>,
    typing: Option<Typing>,
    /// Lines that were added or typed in, and are removed if they are left empty.
    unfinished: Vec<LineId>,
    last_move: Option<Move>,
}

impl Editor {
    /// An editor with nothing to undo.
    pub fn new(document: impl Into<Arc<Document>>) -> Self {
        let file = Arc::new(File::default().changed_to(document.into(), None));
        Self { file, selected_url: Some(0), ..Self::default() }
    }

    pub fn file(&self) -> &Arc<File> {
        &self.file
    }

    pub fn arrangement(&self) -> &Arrangement {
        &self.arrangement
    }

    pub fn opened(&self) -> Option<LineId> {
        self.opened
    }

    /// The rule whose every conflict the user has asked for.
    pub fn opened_in_full(&self) -> Option<LineId> {
        self.opened.filter(|_| self.lists_all_conflicts)
    }

    pub fn shows_outline(&self) -> bool {
        self.pane == Pane::Rules && self.arrangement.order() == Order::Outline
    }

    pub(crate) fn show_outline_if_long(&mut self) {
        let mut rules = self.file.document.sparse_lines().filter(|line| line.field().is_rule());
        if self.pane == Pane::Rules && rules.nth(MOST_RULES_IN_A_LIST).is_some() {
            self.arrangement.set_order(Order::Outline);
        }
    }

    pub(crate) fn set_pane(&mut self, pane: Pane) {
        if self.arrangement.order() == Order::Outline {
            self.arrangement.set_order(Order::File);
        }
        self.pane = pane;
    }

    fn explain(&mut self, id: LineId, part: Part) -> Option<()> {
        self.go_to(self.file.line_of(id)?, part);
        self.opened = Some(id);
        self.lists_all_conflicts = false;
        Some(())
    }

    /// Where the focus should go, until [`Command::Focused`] says that it has.
    pub fn focus(&self) -> Option<Focus> {
        self.focus
    }

    /// The move that made the file what it is now, until the user has been told what it did.
    pub fn last_move(&self) -> Option<&Move> {
        self.last_move.as_ref().filter(|last| !last.is_reported)
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), offer: None });
    }

    pub fn offer(&mut self, text: impl Into<String>, offer: Offer) {
        self.message = Some(Message { text: text.into(), offer: Some(offer) });
    }

    /// Carries out a command. One about a line that is gone does nothing.
    pub fn run(&mut self, command: Command, now: Millis) {
        if self.read_only && command.changes_file() {
            return;
        }
        if command.changes_file() && !matches!(command, Command::Type(..)) {
            self.arrangement.release();
        }
        self.dispatch(command, now);
    }

    fn dispatch(&mut self, command: Command, now: Millis) -> Option<()> {
        match command {
            Command::Type(field, text) => self.type_in(field, text, now)?,
            Command::Leave(field) => self.leave(field),
            Command::RemoveUnfinished { in_use } => self.remove_unfinished(in_use),
            Command::Flip(id) => self.edit_line(id, Action::Flip)?,
            Command::SetEnabled(id, enabled) => self.edit_line(id, |line| Action::SetEnabled { line, enabled })?,
            Command::Delete(id) => self.delete(id)?,
            Command::DeleteGroup(id) => self.delete_group(id)?,
            Command::AddRule { group } => {
                let action = Action::AddRule { card: self.file.group_of(group)?, allow: false, typed: String::new() };
                self.add_rule(&action, RowKey::Foot(group))?
            }
            Command::AddRuleBelow(id) => {
                self.add_rule(&Action::AddRuleBelow(self.file.line_of(id)?), RowKey::Line(id))?
            }
            Command::AddLine { group, field } => {
                let card = match group {
                    Some(group) => Some(self.file.group_of(group)?),
                    None => None,
                };
                self.add(&Action::AddLine { card, field, typed: String::new() })?
            }
            Command::AddGroup => {
                let agent = if self.file.outline.cards.is_empty() { "*" } else { "" };
                self.add(&Action::AddGroup { agent: agent.into() })?
            }
            Command::Nudge { row, side } => self.nudge(row, side)?,
            Command::Drop { row, place } => self.drop_at(row, place)?,
            Command::Undo => self.travel(History::undo)?,
            Command::Redo => self.travel(History::redo)?,
            Command::Step { from, side } => self.step(from, side)?,
            Command::GoTo(id) => self.go_to(self.file.line_of(id)?, Part::Value),
            Command::ToggleExplanation(id) if self.opened == Some(id) => self.opened = None,
            Command::Show(id) | Command::ToggleExplanation(id) => self.explain(id, Part::None)?,
            Command::Explain(id) => self.explain(id, Part::Explain)?,
            Command::ListAllConflicts => self.lists_all_conflicts = true,
            Command::ToggleFold(row) => {
                let fold = self.listing().folds.get(&row)?.clone();
                self.arrangement.set_open(&fold, !fold.is_open);
            }
            Command::Select { row, is_selected, as_range } => self.select(row, is_selected, as_range)?,
            Command::ClearSelection => self.selection = Selection::default(),
            Command::OnSelected(batch) => self.on_selected(batch)?,
            Command::Focused => self.focus = None,
            Command::Search(words) => self.search(words),
            Command::SetOrder(order) => self.arrangement.set_order(order),
            Command::SetPane(pane) => self.set_pane(pane),
            Command::ShowOutline => {
                self.pane = Pane::Rules;
                self.arrangement.set_order(Order::Outline);
            }
            Command::SetUrls { text, selected } => {
                self.tester.urls = text.into();
                self.selected_url = Some(selected);
            }
            Command::SelectUrl(position) => self.selected_url = position,
            Command::Test { path, agent } => {
                if let Some(agent) = agent {
                    self.tester.agent = agent;
                }
                self.selected_url = Some(self.tester.include(&path));
            }
            Command::SetAgent(token) => self.tester.agent = token,
            Command::SetStaging(is_staging) => self.tester.is_staging = is_staging,
            Command::ReportMove(report) => self.report_move(report),
            Command::Say(text) => self.say(text),
            Command::DismissMessage => self.message = None,
        }
        Some(())
    }

    /// Changes the file in one step that can be undone. Gives whether it changed.
    pub fn change_to(&mut self, document: Arc<Document>) -> bool {
        self.arrangement.release();
        self.commit(document, None, false)
    }

    /// As [`Editor::change_to`], for another file: the search and the open explanation were about the one before.
    pub fn replace(&mut self, document: Arc<Document>) -> bool {
        self.arrangement = Arrangement::default();
        self.opened = None;
        self.selection = Selection::default();
        self.unfinished.clear();
        self.change_to(document)
    }

    /// Undoes the last change, so that not even Redo brings it again.
    pub(crate) fn take_back(&mut self) {
        self.travel(History::take_back);
    }

    /// Shows another file, with nothing to undo.
    pub fn start_over(&mut self, document: Arc<Document>) {
        self.replace(document);
        self.history = History::default();
    }

    /// A change that `continues` the last one is undone together with it.
    fn commit(&mut self, document: Arc<Document>, edited: Option<(usize, usize)>, continues: bool) -> bool {
        if document.bytes().len() > MAX_FILE_BYTES {
            self.say(t::too_large(&t::the_text()));
            return false;
        }
        if document == self.file.document {
            return false;
        }
        self.history.record(&self.file.document, &document, continues);
        self.show(document, edited);
        true
    }

    fn show(&mut self, document: Arc<Document>, edited: Option<(usize, usize)>) {
        self.file = Arc::new(self.file.changed_to(document, edited));
        self.arrangement.follow(&self.file);
        self.select_lines(&self.selected_lines());
        self.message = None;
        self.typing = None;
        self.last_move = None;
    }

    /// Does an action, and gives the line that it was about. The line `kept` keeps its identity.
    fn apply(&mut self, action: &Action, kept: Option<usize>) -> Option<usize> {
        let edited = action.apply(&self.file.document);
        self.commit(edited.document.into(), kept.zip(edited.line), false).then_some(edited.line)?
    }

    fn edit_line(&mut self, id: LineId, action: impl FnOnce(usize) -> Action) -> Option<()> {
        let line = self.file.line_of(id)?;
        self.arrangement.keep_in_view(id);
        self.apply(&action(line), Some(line));
        self.arrangement.unfold(&self.file, &self.tester.agent, id);
        Some(())
    }

    /// In the outline a new rule stays where it was added until it is written, since only then has it a place.
    fn add_rule(&mut self, action: &Action, beside: RowKey) -> Option<()> {
        if !self.shows_outline() || self.arrangement.is_searching() {
            return self.add(action);
        }
        if let RowKey::Line(id) = beside {
            // What was just typed there may have taken that rule into a closed branch.
            self.arrangement.unfold(&self.file, &self.tester.agent, id);
        }
        self.arrangement.hold(&self.file, &self.tester.agent);
        let line = self.apply(action, None)?;
        self.unfinished.push(self.file.id_of(line)?);
        self.arrangement.hold_new_rule(&self.file, line, beside);
        self.go_to(line, Part::Value);
        Some(())
    }

    /// Adds an empty line, ready to be typed in.
    fn add(&mut self, action: &Action) -> Option<()> {
        let line = self.apply(action, None)?;
        self.unfinished.push(self.file.id_of(line)?);
        self.arrangement.set_order(Order::File);
        self.go_to(line, Part::Value);
        Some(())
    }

    fn delete(&mut self, id: LineId) -> Option<()> {
        let (line, before) = (self.file.line_of(id)?, self.file.clone());
        let field = before.document.line(line).field();
        let next = self.focus_after_deleting(RowKey::Line(id));
        self.apply(&Action::Delete(line), None);
        if self.file != before {
            self.focus = next;
            // Deleting a rule does what it says. Deleting any other line can change who reads which group.
            if !field.is_rule() && field != Field::Comment {
                self.last_move = Some(Move { before, line: None, is_reported: false });
            }
        }
        Some(())
    }

    fn delete_group(&mut self, id: LineId) -> Option<()> {
        self.apply(&Action::DeleteGroup(self.file.group_of(id)?), None);
        Some(())
    }

    fn travel(&mut self, step: fn(&mut History, &Document) -> Option<Document>) -> Option<()> {
        let (document, before) = (step(&mut self.history, &self.file.document)?, self.file.clone());
        self.show(document.into(), None);
        self.watch_lines_new_since(&before);
        Some(())
    }
}
