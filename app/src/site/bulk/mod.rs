//! The Bulk test page. The URLs live in a worker; the page holds only sums and the rows in view.

mod files;
mod flips;
mod origins;
mod rows;
mod state;
mod sums;

pub use flips::{flips, impact};
pub use state::{Bulk, follow_file};

use super::app::app;
use crate::editor;
use crate::ui::*;
use robotsmith_messages::t;

pub fn page() -> View {
    let (bulk, editor) = (app().bulk, app().editor);
    let has_files = Derived::distinct(move || !bulk.files.read().is_empty());
    let report = live(move || {
        when(*has_files.get(), || {
            untrack(|| all([sums::totals(), div("columns reversed", [sums::breakdown(), rows::table()])]))
        })
    });
    let options = div(
        "toolbar",
        [span("title", t::test_as()), editor::picker(editor), live(move || editor::staging_switch(editor))],
    );
    div("page", [options, files::panel(), report])
}
