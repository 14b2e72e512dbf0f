//! The world outside the views: the workbench, workers, storage, the network and the clipboard.

mod answer;
mod bench;
pub mod browser;
mod checks;
mod database;
mod dialogs;
mod fetching;
mod files;
mod language;
mod live_file;
mod saving;
mod worker;

pub use answer::{Answer, TypingBurst};
pub use bench::Bench;
pub use checks::check_sites;
pub use dialogs::{Dialog, Dialogs, Served};
pub use fetching::relay;
pub use files::Files;
pub use language::Speech;
pub use live_file::LiveFiles;
pub use saving::Storage;
pub use worker::Workers;
