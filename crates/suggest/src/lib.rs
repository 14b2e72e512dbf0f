//! Writes the few rules that block unwanted URLs and spare the protected ones, and says what any change costs.
//!
//! ```
//! use robotsmith_bulk::Page;
//! use robotsmith_matcher::{Crawler, Document};
//!
//! let pages = ["/cart/1", "/cart/2", "/cart/3"].map(|path| Page { path, must_be_blocked: true, ..Page::default() });
//! let file = Document::parse("User-agent: *\nDisallow: /tmp/\n");
//! let plan = robotsmith_suggest::suggest(&file, &Crawler::named("Googlebot"), pages.into(), &[], |_| ());
//! assert_eq!(plan.suggestions[0].rules(), ["Disallow: /cart/"]);
//! ```

mod blocking;
mod candidates;
mod cost;
mod exceptions;
mod opening;
mod pattern;
mod picture;
mod placing;
mod plan;
mod suggestion;
mod survey;
mod topic;
mod variants;

pub use cost::{Cost, Guards, Urls};
pub use opening::spare;
pub use picture::{Crawlable, Picture};
pub use plan::{Plan, suggest};
pub use suggestion::Suggestion;
