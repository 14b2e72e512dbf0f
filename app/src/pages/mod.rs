//! One module for each page. No page imports another.

mod build;
mod bulk;
mod compare;
mod crawlers;
mod guide;
mod sites;

pub use build::{BuildPage, UrlCheck};
pub use bulk::BulkPage;
pub use compare::ComparePage;
pub use crawlers::CrawlersPage;
pub use guide::GuidePage;
pub use sites::SitesPage;
