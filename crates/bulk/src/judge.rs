//! Judges each URL by the right file, for the right crawler.

use crate::record::{FileRole, Source};
use robotsmith_matcher::{Crawler, Document, Origin, Path, Reading, Site, Url, Verdict};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// What robots.txt says about a URL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    Blocked,
    Allowed,
    /// It lies on an origin whose file is not at hand.
    OtherSite,
}

impl Outcome {
    /// Whether it is the opposite of what a role asks for.
    pub fn is_against(self, role: FileRole) -> bool {
        matches!((self, role), (Self::Blocked, FileRole::MustStayOpen) | (Self::Allowed, FileRole::MustBeBlocked))
    }

    /// The outcome of a verdict, or of having none.
    pub fn of(verdict: Option<Verdict>) -> Self {
        verdict.map_or(Self::OtherSite, |verdict| if verdict.allowed { Self::Allowed } else { Self::Blocked })
    }

    /// The name used in machine output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blocked => "disallow",
            Self::Allowed => "allow",
            Self::OtherSite => "other-site",
        }
    }
}

/// Where robots.txt, the page's own tags and the server work against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Flag {
    /// A sitemap asks for a URL that is blocked.
    BlockedInSitemap,
    /// A page needs a resource that is blocked.
    BlockedResource,
    /// A crawler fetched a URL that is blocked for it.
    BlockedHit,
    /// The block keeps crawlers from seeing the page's noindex.
    HiddenNoindex,
    /// The page is blocked but indexable, so it can stay in search.
    BlockedButIndexable,
    /// The URL is allowed, but the server answers 401 or 403.
    Refused,
    /// A request for robots.txt itself failed.
    RobotsError,
    /// An old URL is blocked, so its redirect is never seen.
    BlockedRedirect,
    /// The URL that it redirects to is blocked.
    BlockedRedirectTarget,
}

impl Flag {
    /// The flag for a URL, if any.
    pub fn of(
        outcome: Outcome,
        source: Source,
        path: &Path,
        status: Option<u16>,
        noindex: Option<bool>,
    ) -> Option<Self> {
        match (outcome, source, noindex) {
            (Outcome::OtherSite, ..) => None,
            _ if status.is_some_and(|status| status >= 400) && path.is_robots_txt() => Some(Self::RobotsError),
            (Outcome::Allowed, ..) => matches!(status, Some(401 | 403)).then_some(Self::Refused),
            (_, Source::Sitemap | Source::Image | Source::Video, _) => Some(Self::BlockedInSitemap),
            (_, Source::OldUrl, _) => Some(Self::BlockedRedirect),
            (_, Source::NewUrl, _) => Some(Self::BlockedRedirectTarget),
            (_, Source::Resource, _) => Some(Self::BlockedResource),
            (_, Source::Hit(Some(_)), _) => Some(Self::BlockedHit),
            (_, _, Some(true)) => Some(Self::HiddenNoindex),
            (_, _, Some(false)) => matches!(status, None | Some(200)).then_some(Self::BlockedButIndexable),
            _ => None,
        }
    }

    /// The name used in machine output.
    pub fn name(self) -> &'static str {
        match self {
            Self::BlockedInSitemap => "blocked-in-sitemap",
            Self::BlockedResource => "blocked-resource",
            Self::BlockedHit => "blocked-hit",
            Self::HiddenNoindex => "hidden-noindex",
            Self::BlockedButIndexable => "blocked-but-indexable",
            Self::BlockedRedirect => "blocked-redirect",
            Self::BlockedRedirectTarget => "blocked-redirect-target",
            Self::Refused => "refused",
            Self::RobotsError => "robots-error",
        }
    }
}

/// The site's file, the files of other origins, and each crawler's reading of them once it is needed.
#[derive(Debug)]
pub struct Judge {
    chosen: Crawler,
    site: Site,
    /// The site's own first.
    files: Vec<(Option<Origin>, Rc<Document>)>,
    /// By file, then by [`slot`].
    readings: Vec<Vec<Option<Reading>>>,
}

fn slot(source: Source) -> usize {
    match source {
        Source::Hit(Some(position)) => usize::from(position) + 3,
        Source::Video => 2,
        Source::Image => 1,
        _ => 0,
    }
}

impl Judge {
    /// Judges a site's URLs for a crawler.
    pub fn new(document: Rc<Document>, chosen: Crawler, site: Site) -> Self {
        Self { chosen, site, files: vec![(None, document)], readings: vec![Vec::new()] }
    }

    /// Adds another origin's own robots.txt.
    pub fn add_origin(&mut self, origin: Origin, document: Rc<Document>) {
        self.files.push((Some(origin), document));
        self.readings.push(Vec::new());
    }

    pub(crate) fn documents(&self) -> Vec<Rc<Document>> {
        self.files.iter().map(|(_, document)| document.clone()).collect()
    }

    /// The site.
    pub fn site(&self) -> &Site {
        &self.site
    }

    /// The crawler that URLs from this source are tested as.
    pub fn crawler(&self, source: Source) -> &Crawler {
        source.crawler(&self.chosen).unwrap_or(&self.chosen)
    }

    /// Which file speaks for a URL: 0 is the site's own.
    #[inline]
    pub fn file_for(&self, url: &Url) -> Option<usize> {
        // A file that was given for a host outranks a guess, but never the site that the user named.
        if matches!(self.site, Site::Given(_)) && self.site.holds(url) {
            return Some(0);
        }
        let holds = |origin: &Origin| !url.authority.is_empty() && origin.holds(url);
        let other = self.files.iter().position(|(origin, _)| origin.as_ref().is_some_and(holds));
        other.or_else(|| self.site.holds(url).then_some(0))
    }

    /// A file as the crawler for this source reads it.
    #[inline]
    pub fn reading(&mut self, file: usize, source: Source) -> &Reading {
        let readings = &mut self.readings[file];
        if readings.len() <= slot(source) {
            readings.resize_with(slot(source) + 1, || None);
        }
        readings[slot(source)].get_or_insert_with(|| {
            Reading::new(&self.files[file].1, source.crawler(&self.chosen).unwrap_or(&self.chosen))
        })
    }

    /// The verdict, unless no file at hand speaks for the URL.
    #[inline]
    pub fn verdict(&mut self, url: &Url, source: Source) -> Option<Verdict> {
        let file = self.file_for(url)?;
        Some(self.reading(file, source).judge(&url.path))
    }
}
