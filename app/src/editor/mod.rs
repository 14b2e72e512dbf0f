//! The builder, the text editor and the tester: all that the site and the widget share.

mod arcs;
mod builder;
mod chips;
mod conflicts;
mod detail;
mod drag;
mod explanation;
mod folds;
mod group;
mod handle;
mod panes;
mod picker;
mod row;
mod selection;
mod tester;
mod text;

pub use chips::{BadgeView, Bar, Pattern, VerdictChip};
pub use conflicts::ConflictStepper;
pub use handle::EditorHandle;
pub use panes::{PaneSwitch, Panes, UndoButtons, undo_command};
pub use picker::CrawlerPicker;
pub use tester::{StagingSwitch, Tester};
