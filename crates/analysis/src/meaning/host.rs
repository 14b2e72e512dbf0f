//! Whose host a pattern starts with, if any.

use robotsmith_matcher::{Document, Field, Origin, Url};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Host {
    /// The pattern names none.
    None,
    Own,
    /// It is the host of all the file's sitemaps.
    LikelyOwn,
    Other,
    Unknown,
}

/// What is known of the host that serves a file.
pub(crate) struct OwnHost {
    name: Option<String>,
    is_given: bool,
}

/// The URL in a pattern, which may stand behind the slash that a rule needs.
pub(super) fn url_in(pattern: &str) -> Url<'_> {
    Url::prepare(pattern.strip_prefix('/').filter(|rest| !rest.starts_with('/')).unwrap_or(pattern))
}

impl OwnHost {
    pub fn new(site: Option<&Origin>, document: &Document) -> Self {
        if let Some(site) = site {
            return Self { name: Some(site.host().into()), is_given: true };
        }
        let sitemaps = document.sparse_lines().filter(|line| line.field() == Field::Sitemap);
        let mut origins: BTreeSet<String> =
            sitemaps.filter_map(|line| Some(Url::prepare(&line.value_text()).origin()?.host().into())).collect();
        Self { name: origins.pop_first().filter(|_| origins.is_empty()), is_given: false }
    }

    pub fn judge(&self, pattern: &str) -> Host {
        let is_rooted = pattern.starts_with(['/', '*']);
        // Nearly every pattern ends here.
        if is_rooted && !self.name.as_ref().is_some_and(|name| pattern.contains(name)) {
            return Host::None;
        }
        let url = url_in(pattern);
        let origin = url.origin();
        let name = origin.as_ref().map_or("", Origin::host);
        // Alone, `backup.zip` is a file.
        let is_host = url.has_scheme()
            || (origin.is_some() && !url.typed_path.is_empty())
            || name.starts_with("www.")
            || [".com", ".org", ".net"].iter().any(|ending| name.ends_with(ending));
        match &self.name {
            Some(own) if own == name && self.is_given => Host::Own,
            Some(own) if own == name => Host::LikelyOwn,
            _ if is_rooted || !is_host => Host::None,
            Some(_) => Host::Other,
            None => Host::Unknown,
        }
    }
}
