//! Reads a robots.txt the way each real crawler does, and edits it without disturbing a byte it was not asked to.
//!
//! ```
//! # use robotsmith_matcher::Robots;
//! assert!(!Robots::parse("User-agent: *\nDisallow: /shop/").is_allowed("Googlebot", "/shop/cart"));
//! ```
//!
//! A [`Reading`] judges many URLs for one crawler, and names the deciding line:
//!
//! ```
//! use robotsmith_matcher::{Crawler, Document, Reading, Url};
//!
//! let file = Document::parse("User-agent: *\nDisallow: /shop/\nAllow: /shop/sale\n");
//! let googlebot = Reading::new(&file, &Crawler::named("Googlebot"));
//!
//! let verdict = googlebot.judge(&Url::prepare("https://example.com/shop/sale?page=2").path);
//! assert!(verdict.allowed);
//! assert_eq!(verdict.line, Some(3));
//! ```
//!
//! Line numbers start at 1 throughout. Nothing here touches a file, socket or clock.

mod address;
mod crawler;
mod dialect;
mod disguise;
mod document;
mod doubt;
pub mod edit;
mod groups;
mod index;
mod later_lines;
mod line;
mod managed;
mod path;
mod pattern;
mod reading;
mod robots;
mod rules;
mod scan;
mod site;
mod trigrams;

pub use address::is_public_address;
pub use crawler::{Crawler, IMITATED, Obedience, Purpose, SEARCH_ENGINES};
pub use dialect::Dialect;
pub use disguise::Disguise;
pub use document::{Document, MAX_FILE_BYTES, READ_LIMIT};
pub use doubt::Doubt;
pub use groups::{Basis, Groups, Selection, product_token};
pub use line::{Field, Line, Spelling};
pub use path::Path;
pub use pattern::{Flaw, Pattern};
pub use reading::{Reading, Verdict, verdict_name};
pub use robots::Robots;
pub use rules::{Rule, RuleSet};
pub use site::{GUESS_SAMPLE, Origin, Site, Url};
