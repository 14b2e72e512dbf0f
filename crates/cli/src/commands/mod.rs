//! One file a command.

pub mod check;
pub mod crawlers;
pub mod diff;
pub mod export;
pub mod fetch;
pub mod lint;
pub mod outline;
pub mod report;
pub mod rewrite;
pub mod suggest;
pub mod test;
pub mod watch;

use robotsmith_matcher::{Origin, Path, Site, Url};

/// The paths of URLs that all have to lie on the file's site.
fn paths_on_site<'a>(site: Option<&Origin>, urls: &'a [String]) -> anyhow::Result<Vec<Path<'a>>> {
    let site = Site::choose(site.cloned(), urls.iter().map(String::as_str));
    let path = |typed: &'a String| {
        Some(Url::prepare(typed))
            .filter(|url| site.holds(url))
            .map(|url| url.path)
            .ok_or_else(|| anyhow::anyhow!("{typed} is on another site"))
    };
    urls.iter().map(path).collect()
}
