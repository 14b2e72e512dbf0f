//! Moving lines and groups, by dragging or by the keyboard.

use super::{Editor, Focus, Message, Offer, Part};
use crate::File;
use crate::changes::MoveReport;
use crate::rows::RowKey;
use robotsmith_matcher::edit::{Action, LineId};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Above,
    Below,
}

/// A gap between two rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DropPlace {
    pub row: RowKey,
    pub side: Side,
}

impl DropPlace {
    /// Where a `held` row would land, with the pointer on one side of the row `over`.
    pub fn aim(file: &File, held: RowKey, over: RowKey, side: Side) -> Option<Self> {
        let target = file.group_of(over.id())?;
        let group = file.group_id(&file.outline.cards[target])?;
        Some(match (held, over) {
            (RowKey::Line(_), RowKey::Line(_)) => Self { row: over, side },
            (RowKey::Line(_), RowKey::Head(_)) => Self { row: over, side: Side::Below },
            (RowKey::Line(_), RowKey::Foot(_) | RowKey::Fold(..)) => Self { row: over, side: Side::Above },
            _ if target > file.group_of(held.id())? => Self { row: RowKey::Foot(group), side: Side::Below },
            _ => Self { row: RowKey::Head(group), side: Side::Above },
        })
    }
}

/// An edit whose effect on verdicts is not obvious, and so is worked out and told.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// The file before it, or before the first of several moves of one row.
    pub before: Arc<File>,
    /// The line that moved; none if a line was deleted, or several moved.
    pub line: Option<LineId>,
    pub(super) is_reported: bool,
}

impl Editor {
    /// Tells the user what the last move did, once that has been worked out.
    pub(super) fn report_move(&mut self, report: Option<MoveReport>) {
        let Some((last_move, report)) = self.last_move.as_mut().filter(|last| !last.is_reported).zip(report) else {
            return;
        };
        last_move.is_reported = true;
        let offer = last_move.line.filter(|_| report.can_sort).map(Offer::SortGroup);
        self.message = Some(Message { text: report.text, offer });
    }

    pub(super) fn nudge(&mut self, row: RowKey, side: Side) -> Option<()> {
        let action = match (row, side) {
            (RowKey::Line(id), _) => Action::nudge(&self.file.document, self.file.line_of(id)?, side == Side::Above)?,
            (_, Side::Above) => {
                let card = self.file.group_of(row.id())?;
                Action::MoveGroup { card, before: card.checked_sub(1)? }
            }
            (_, Side::Below) => {
                let card = self.file.group_of(row.id()).filter(|card| card + 1 < self.file.outline.cards.len())?;
                Action::MoveGroup { card, before: card + 2 }
            }
        };
        self.move_row(row, &action)
    }

    pub(super) fn drop_at(&mut self, row: RowKey, place: DropPlace) -> Option<()> {
        let (file, past) = (&self.file, usize::from(place.side == Side::Below));
        let card = file.group_of(place.row.id())?;
        let action = match row {
            RowKey::Line(id) => {
                let before = match place.row {
                    RowKey::Line(over) | RowKey::Fold(over, _) => Some(file.line_of(over)? + past),
                    RowKey::Head(_) => Some(file.outline.cards[card].body().start),
                    RowKey::Foot(_) => None,
                };
                if self.selection.holds(id) && self.selection.count() > 1 {
                    self.move_selected(card, before);
                    return Some(());
                }
                Action::MoveLine { line: file.line_of(id)?, card, before }
            }
            _ => Action::MoveGroup { card: file.group_of(row.id())?, before: card + past },
        };
        self.move_row(row, &action)
    }

    fn move_row(&mut self, row: RowKey, action: &Action) -> Option<()> {
        let line = Some(row.id());
        let earlier = self.last_move.clone().filter(|earlier| earlier.line == line);
        let before = earlier.map_or_else(|| self.file.clone(), |earlier| earlier.before);
        self.apply(action, self.file.line_of(row.id()))?;
        self.last_move = Some(Move { before, line, is_reported: false });
        self.focus = Some(Focus { row, part: Part::Grip });
        Some(())
    }
}
