//! Several rules at once.

use super::{Editor, Move};
use crate::rows::{Listing, RowKey};
use robotsmith_matcher::edit::{Action, LineId};
use std::collections::HashSet;
use std::sync::Arc;

/// What can be done to the selected rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Batch {
    Flip,
    SetEnabled(bool),
    Delete,
    /// To the end of this group.
    MoveTo(LineId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    rules: Arc<HashSet<LineId>>,
    /// The row at which a range starts.
    anchor: Option<RowKey>,
}

impl Selection {
    pub fn count(&self) -> usize {
        self.rules.len()
    }

    pub fn holds(&self, id: LineId) -> bool {
        self.rules.contains(&id)
    }
}

/// A rule stands for the lines under it only while those are hidden.
fn lines_of(listing: &Listing, row: RowKey) -> Vec<LineId> {
    match (row, listing.folds.get(&row)) {
        (RowKey::Fold(..), Some(fold)) => fold.lines.clone(),
        (_, Some(fold)) if !fold.is_open => fold.lines.clone(),
        _ => vec![row.id()],
    }
}

impl Editor {
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub(super) fn select(&mut self, row: RowKey, is_selected: bool, as_range: bool) -> Option<()> {
        let listing = self.listing();
        let position_of = |key| listing.items.iter().position(|item| item.key == key);
        let to = position_of(row)?;
        let from = self.selection.anchor.filter(|_| as_range).and_then(position_of).unwrap_or(to);
        let (numbers, rules) = (self.file.lines_by_id(), Arc::make_mut(&mut self.selection.rules));
        for id in listing.items[from.min(to)..=from.max(to)].iter().flat_map(|item| lines_of(&listing, item.key)) {
            let is_editable_rule =
                |&line: &usize| self.file.shown_line(line).field().is_rule() && self.file.outline.is_editable(line);
            if is_selected && numbers.get(&id).is_some_and(is_editable_rule) {
                rules.insert(id);
            } else {
                rules.remove(&id);
            }
        }
        self.selection.anchor = Some(row);
        Some(())
    }

    /// The numbers of the selected lines, in file order.
    pub(super) fn selected_lines(&self) -> Vec<usize> {
        if self.selection.count() == 0 {
            return Vec::new();
        }
        (1..=self.file.document.line_count())
            .filter(|&line| self.file.id_of(line).is_some_and(|id| self.selection.holds(id)))
            .collect()
    }

    pub(super) fn select_lines(&mut self, lines: &[usize]) {
        self.selection.rules = Arc::new(lines.iter().filter_map(|&line| self.file.id_of(line)).collect());
    }

    /// Moves the selected rules into a group, above a line or else to its end.
    pub(super) fn move_selected(&mut self, card: usize, before: Option<usize>) {
        let moves = self.selected_lines().into_iter().map(|line| Action::MoveLine { line, card, before });
        let file = self.file.clone();
        self.apply(&Action::Several(moves.collect()), None);
        if self.file != file {
            self.last_move = Some(Move { before: file, line: None, is_reported: false });
        }
    }

    pub(super) fn on_selected(&mut self, batch: Batch) -> Option<()> {
        let (lines, line_count) = (self.selected_lines(), self.file.document.line_count());
        let action = |&line: &usize| match batch {
            Batch::Flip => Action::Flip(line),
            Batch::SetEnabled(enabled) => Action::SetEnabled { line, enabled },
            _ => Action::Delete(line),
        };
        if let Batch::MoveTo(group) = batch {
            self.move_selected(self.file.group_of(group)?, None);
        } else {
            self.apply(&Action::Several(lines.iter().map(action).collect()), None);
        }
        // Rewritten lines get new identities, but keep their numbers.
        if matches!(batch, Batch::Flip | Batch::SetEnabled(_)) && self.file.document.line_count() == line_count {
            self.select_lines(&lines);
        } else {
            self.selection = Selection::default();
        }
        Some(())
    }
}
