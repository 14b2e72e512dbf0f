//! What a user can ask of the editor.

use super::{Batch, DropPlace, Pane, Side, TypedField};
use crate::changes::MoveReport;
use crate::rows::{Order, RowKey};
use robotsmith_matcher::Field;
use robotsmith_matcher::edit::LineId;

/// Lines go by identity, so a command that comes late cannot hit the line that took another's number.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// A key was pressed in a field, which now holds this text.
    Type(TypedField, String),
    /// The focus left a field.
    Leave(TypedField),
    /// Removes the lines that were left empty, except in the row that has the focus.
    RemoveUnfinished {
        in_use: Option<RowKey>,
    },
    /// Switches Allow and Disallow.
    Flip(LineId),
    /// Comments a rule out, or back in.
    SetEnabled(LineId, bool),
    Delete(LineId),
    DeleteGroup(LineId),
    AddRule {
        group: LineId,
    },
    AddRuleBelow(LineId),
    /// Adds a line that is no rule, to a group or else to the file.
    AddLine {
        group: Option<LineId>,
        field: Field,
    },
    AddGroup,
    /// Moves a line or a group by one place.
    Nudge {
        row: RowKey,
        side: Side,
    },
    Drop {
        row: RowKey,
        place: DropPlace,
    },
    /// Does something to every selected rule.
    OnSelected(Batch),
    Undo,
    Redo,

    /// Takes the focus to the next row above or below.
    Step {
        from: RowKey,
        side: Side,
    },
    GoTo(LineId),
    /// Goes to a rule and spells out its conflicts.
    Explain(LineId),
    /// As [`Command::Explain`], but the keyboard stays where it is.
    Show(LineId),
    ToggleExplanation(LineId),
    /// Spells out every conflict of the rule that is explained.
    ListAllConflicts,
    ToggleFold(RowKey),
    /// Selects or deselects the rules of a row; with `as_range`, of all rows from the one selected last.
    Select {
        row: RowKey,
        is_selected: bool,
        as_range: bool,
    },
    ClearSelection,
    /// The focus has gone where [`Editor::focus`](super::Editor::focus) asked.
    Focused,
    Search(String),
    SetOrder(Order),
    SetPane(Pane),
    ShowOutline,

    SetUrls {
        text: String,
        selected: usize,
    },
    SelectUrl(Option<usize>),
    /// Shows a path's verdict in the tester, as this crawler if one is given.
    Test {
        path: String,
        agent: Option<String>,
    },
    SetAgent(String),
    SetStaging(bool),

    /// What [`Editor::last_move`](super::Editor::last_move) did has been worked out.
    ReportMove(Option<MoveReport>),
    Say(String),
    DismissMessage,
}

impl Command {
    pub fn changes_file(&self) -> bool {
        matches!(
            self,
            Self::Type(..)
                | Self::Flip(_)
                | Self::SetEnabled(..)
                | Self::Delete(_)
                | Self::DeleteGroup(_)
                | Self::AddRule { .. }
                | Self::AddRuleBelow(_)
                | Self::AddLine { .. }
                | Self::AddGroup
                | Self::Nudge { .. }
                | Self::Drop { .. }
                | Self::OnSelected(_)
                | Self::Undo
                | Self::Redo
        )
    }
}

/// A control in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Grip,
    /// A line's first field, or the button that adds a rule.
    Value,
    /// The field of this User-agent line in a group's head.
    Agent(LineId),
    Explain,
    Delete,
    /// No control: the row is only brought into view.
    None,
}

/// A control to bring into view and focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Focus {
    pub row: RowKey,
    pub part: Part,
}
