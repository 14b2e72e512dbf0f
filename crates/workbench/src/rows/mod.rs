//! The file as rows, ready to draw.

mod annotations;
mod arrangement;
mod badges;
mod detail;
mod folds;
mod group;
mod line;
mod orders;
mod text;

pub use annotations::{Annotations, ConflictArc};
pub use arrangement::{Arrangement, Item, LONG_LIST, Order, RowKey};
pub use badges::{Badge, Tone};
pub use detail::{ConflictView, Detail, RuleInWords};
pub use folds::{Fold, FoldKind, Listing};
pub use group::{AgentChip, GroupHead};
pub use line::{Content, Highlight, Row};
pub use text::{TextLine, caret_after_change, caret_at_line};
