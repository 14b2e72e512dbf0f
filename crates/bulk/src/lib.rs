//! Reads the files that SEO tools write, streaming, and tests all their URLs against a robots.txt.
//!
//! ```
//! use robotsmith_bulk::{Collection, Judge, Options};
//! use robotsmith_matcher::{Crawler, Document};
//!
//! let mut urls = Collection::default();
//! urls.add(&b"Top pages,Clicks\nhttps://example.com/cart,7\n"[..], &Options::default()).unwrap();
//!
//! let file = Document::parse("User-agent: *\nDisallow: /cart\n");
//! let mut judge = Judge::new(file.into(), Crawler::named("Googlebot"), urls.site(None));
//! assert_eq!(urls.judge(&mut judge).totals(&urls, &mut judge).all.blocked, 1);
//! ```

mod breakdown;
mod collection;
mod export;
mod flips;
mod harm;
mod judge;
mod migration;
mod pages;
#[cfg(feature = "read")]
mod read;
mod record;
mod results;
mod totals;
mod weights;

pub use breakdown::Share;
pub use collection::{Collection, MAX_ROWS};
pub use export::push_row;
pub use flips::{Flip, FlippedUrl, Flips};
pub use harm::{Harm, Stake};
pub use judge::{Flag, Judge, Outcome};
pub use migration::Migration;
pub use pages::{Page, SetAside};
#[cfg(feature = "read")]
pub use read::{Sink, packed, read};
pub use record::{Columns, FileRole, Format, Options, Problem, Record, Role, Skip, Skipped, Source, Summary};
pub use results::{Filter, Query, Results, Row, SortKey};
pub use totals::{Coverage, Tally, Totals};
