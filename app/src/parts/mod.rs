//! What several pages and dialogs show or need to know about the open site.

mod analysis;
mod answered;
mod changes;
mod copyable;
mod cost;
mod flips;
mod paste;
mod pins;
mod preview;
mod url_results;
mod url_rows;
mod urls;

pub use analysis::{Analysis, bytes_of};
pub use answered::Answered;
pub use changes::{Headline, TextChanges, VerdictChanges};
pub use copyable::Copyable;
pub use cost::{ChangeCost, CostNotice, FilePair};
pub use flips::flips_summary;
pub use paste::PasteForm;
pub use pins::{BrokenGuards, BrokenPins, ExportPinsButton, use_broken_pins};
pub use preview::TaskPreview;
pub use url_results::{BulkTab, UrlResults};
pub use url_rows::{UrlRow, url_column_names};
pub use urls::{AddUrlFiles, ForgottenFiles, TestLink, test_path};
