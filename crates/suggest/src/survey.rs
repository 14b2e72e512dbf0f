//! The site's URLs, each labelled as protected, unwanted or neither.

use crate::pattern::{Matcher, Parts};
use crate::topic::Topic;
use crate::variants::Variants;
use robotsmith_bulk::Page;
use robotsmith_matcher::{Dialect, Path, RuleSet};
use robotsmith_project::Pin;
use std::ops::Range;

/// Why a URL is unwanted, the strongest reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    /// The user said so.
    Listed,
    Canonicalised,
    /// It is one of many variants of a page.
    Variant,
    Noindex,
    Redirect,
    Calendar,
    Pagination,
}

impl Evidence {
    pub const ALL: [Self; 7] = [
        Self::Listed,
        Self::Canonicalised,
        Self::Variant,
        Self::Noindex,
        Self::Redirect,
        Self::Calendar,
        Self::Pagination,
    ];

    /// Whether rules for it are ticked from the start.
    pub fn is_enough(self) -> bool {
        self <= Self::Variant
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// The user's files ask for it to be crawled.
    AskedFor,
    /// It is indexable, a resource or the home page. It is never newly blocked, but a block may be meant.
    Presumed,
    Neutral,
    Unwanted(Evidence),
}

impl Label {
    pub fn is_protected(self) -> bool {
        matches!(self, Self::AskedFor | Self::Presumed)
    }
}

/// Pages go by their positions, which are in the order of their paths.
pub(crate) struct Survey<'a> {
    pub pages: Vec<Page<'a>>,
    pub labels: Vec<Label>,
    /// The protected pages that some engines spell with fewer escapes.
    pub respelt: Vec<usize>,
}

fn label(page: &Page, variants: &Variants) -> Label {
    let parts = Parts::of(page.path);
    let is_later_page =
        || parts.query.is_some() && parts.parameters().all(|(name, _)| variants.topic(name) == Some(Topic::Pagination));
    if page.is_asked_for() {
        Label::AskedFor
    } else if page.is_protected() || (page.path == "/" && !page.must_be_blocked) {
        Label::Presumed
    } else if page.must_be_blocked {
        Label::Unwanted(Evidence::Listed)
    } else if page.says_noindex {
        Label::Unwanted(Evidence::Noindex)
    } else if is_later_page() {
        Label::Unwanted(Evidence::Pagination)
    } else if page.is_canonicalised {
        Label::Unwanted(Evidence::Canonicalised)
    } else if page.redirects {
        Label::Unwanted(Evidence::Redirect)
    } else {
        variants.evidence(parts).map_or(Label::Neutral, Label::Unwanted)
    }
}

/// The page with this path, which is added if the files lack it.
fn entry<'a, 'p>(pages: &'p mut Vec<Page<'a>>, path: &'a str) -> &'p mut Page<'a> {
    let position = pages.partition_point(|page| page.path < path);
    if pages.get(position).is_none_or(|page| page.path != path) {
        pages.insert(position, Page { path, ..Page::default() });
    }
    &mut pages[position]
}

impl<'a> Survey<'a> {
    pub fn new(mut pages: Vec<Page<'a>>, pins: &'a [Pin]) -> Self {
        pages.retain(|page| page.path != "/robots.txt");
        entry(&mut pages, "/");
        for pin in pins.iter().filter(|pin| pin.allow) {
            entry(&mut pages, &pin.path).must_stay_open = true;
        }
        // A URL that is pinned as blocked has to be known, so that no exception opens it.
        for pin in pins.iter().filter(|pin| !pin.allow) {
            entry(&mut pages, &pin.path);
        }
        let variants = Variants::among(&pages);
        let labels: Vec<Label> = pages.iter().map(|page| label(page, &variants)).collect();
        let standard = Matcher::in_dialect(&["/"], Dialect::Rfc9309);
        let is_respelt = |&position: &usize| labels[position].is_protected() && standard.decodes(pages[position].path);
        let respelt = (0..pages.len()).filter(is_respelt).collect();
        Self { pages, labels, respelt }
    }

    pub fn path(&self, position: usize) -> &'a str {
        self.pages[position].path
    }

    /// The positions of the pages that start with this text.
    pub fn under(&self, start: &str) -> Range<usize> {
        let first = self.pages.partition_point(|page| page.path < start);
        first..first + self.pages[first..].partition_point(|page| page.path.starts_with(start))
    }

    pub fn labelled(&self, label: Label) -> Vec<usize> {
        (0..self.labels.len()).filter(|&position| self.labels[position] == label).collect()
    }

    /// The line that decides a page, and whether it allows it.
    pub fn winner(&self, rules: &RuleSet, position: usize) -> Option<(usize, bool)> {
        rules.winner(&rules.spell(&Path::prepare(self.path(position)))).map(|rule| (rule.line(), rule.allow))
    }

    pub fn is_open(&self, rules: &RuleSet, position: usize) -> bool {
        self.winner(rules, position).is_none_or(|(_, allow)| allow)
    }
}
