//! Exact answers about all URLs of a robots.txt, each with an example URL that the matcher has confirmed.
//!
//! ```
//! use robotsmith_analysis::{Prover, compare};
//! use robotsmith_matcher::Document;
//!
//! let old = Document::parse("User-agent: *\nDisallow: /shop/cart\n");
//! let new = Document::parse("User-agent: *\nDisallow: /shop/\n");
//! let comparison = compare(&Prover::new(), &old, &new, None);
//! assert_eq!(comparison.changes[0].areas[0].example, "/shop/");
//! ```
//!
//! Every question has three answers: yes with an example, no, and [`Undecided`] once its step budget is spent.

mod access;
mod compare;
mod conflicts;
mod difference;
mod disagreement;
mod effect;
mod example;
pub mod findings;
mod glob;
pub mod helper;
mod language;
mod marks;
mod meaning;
pub mod other_lines;
mod prover;
mod reader;
mod review;
mod rule_lists;
pub mod tasks;
mod text;
mod text_diff;
mod tree;

pub use access::{Access, CrawlerRow, grid, grid_of};
pub use compare::{Change, Comparison, LineChange, compare, is_safe};
pub use conflicts::{Conflict, Overlap};
pub use difference::{Area, Differences, differences};
pub use disagreement::{Cause, EngineReadings, Opinion};
pub use effect::Idle;
pub use language::Language;
pub use marks::{Marks, marks, marks_with_all_of};
pub use prover::{Answer, Prover, Undecided};
pub use reader::every_crawler;
pub use review::Review;
pub use text::Text;
pub use text_diff::{DiffLine, text_diff};
pub use tree::{Branch, Topic, tree, tree_with_disabled, without_locale};
