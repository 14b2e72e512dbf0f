//! The sentences that Robotsmith shows, in English and Turkish. Those of findings stand beside their checks.
//!
//! ```
//! use robotsmith_messages::t;
//! assert_eq!(t::line(&5), "line 5");
//! ```

pub mod bulk;
mod digest;
mod effect;
pub mod guide;
mod outline;
mod overview;
pub mod phrase;
mod report;
mod todo;

pub use digest::{FindingGroup, FindingItem, GridRow, GridVerdict, digest, grid_rows, reference};
pub use effect::{Effect, effect};
pub use outline::{OutlineRow, label as outline_label, outline_rows};
pub use overview::{Tile, overview, urls_tile};
pub use report::Report;
pub use robotsmith_analysis::Language;
pub use todo::what_to_do;

use robotsmith_analysis::Text;
use std::fmt::Display;

/// One function a message, generated from `catalogue/`.
pub mod t {
    include!(concat!(env!("OUT_DIR"), "/functions.rs"));
}

fn pick([english, turkish]: [&'static str; 2]) -> &'static str {
    match Language::current() {
        Language::English => english,
        Language::Turkish => turkish,
    }
}

/// Puts values in the place of `{name}`, and picks a word for `{name|one|many}`.
fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = template.split(['{', '}']);
    let mut text = pieces.next().unwrap_or_default().to_owned();
    while let Some(placeholder) = pieces.next() {
        let mut words = placeholder.split('|');
        let name = words.next().unwrap_or_default();
        let value = values.iter().find(|(known, _)| *known == name);
        let value = value.map_or_else(|| format!("{{{name}}}"), |(_, value)| value.to_string());
        let word = if placeholder == name { Some(&*value) } else { words.nth(usize::from(value != "1")) };
        text += word.unwrap_or_default();
        text += pieces.next().unwrap_or_default();
    }
    text
}

/// What the analyser has to say, in the current language.
pub fn say(text: &(impl Clone + Into<Text>)) -> String {
    text.clone().into().spoken().into_owned()
}
