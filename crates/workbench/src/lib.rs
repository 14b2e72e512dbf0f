//! What the app knows and decides. The views draw these types and send them commands.
//!
//! ```
//! use robotsmith_workbench::editor::{Command, Editor};
//! use robotsmith_matcher::Document;
//!
//! let mut editor = Editor::new(Document::parse("User-agent: *\nDisallow: /a\n"));
//! let rule = editor.file().id_of(2).unwrap();
//! editor.run(Command::Flip(rule), 0);
//! assert_eq!(editor.file().document.bytes(), b"User-agent: *\nAllow: /a\n");
//! ```
//!
//! Nothing here touches a page, a database, a socket or a clock.

mod bench;
pub mod changes;
pub mod editor;
mod file;
pub mod intake;
mod page;
pub mod pins;
pub mod purposes;
pub mod queue;
mod reading;
pub mod rows;
pub mod saving;
pub mod site;
pub mod starter;
pub mod tester;
pub mod url_files;
pub mod versions;

pub use bench::{Check, Download, HostRow, Question, Ruling, Ticket, Workbench};
pub use file::File;
pub use page::Page;

/// A time, in milliseconds since 1970.
pub type Millis = u64;
