//! The results of a bulk test by folder and by query parameter.

use crate::collection::{Collection, Entry};
use crate::judge::Outcome;
use crate::pages::{Page, is_style_or_script};
use crate::record::Source;
use crate::results::{Results, list_parameters};
use crate::totals::{Tally, largest};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// What lies in a folder, or has a parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// Its rows by verdict.
    pub tally: Tally,
    /// Those of them that are hits in a log.
    pub hits: u64,
    /// Those that are styles or scripts.
    pub styles_and_scripts: u64,
    /// Those of which a crawl says whether they are indexable.
    pub crawled: u64,
    /// Those that are.
    pub indexable: u64,
    /// Its protected URLs, each counted once.
    pub protected: u64,
    /// Their clicks.
    pub clicks: f64,
}

impl Share {
    fn count(&mut self, outcome: Outcome, entry: &Entry, is_code: bool) {
        self.tally.count(outcome);
        self.hits += u64::from(matches!(entry.source, Source::Hit(_)));
        self.styles_and_scripts += u64::from(is_code);
        self.crawled += u64::from(entry.noindex.is_some() || entry.is_canonicalised);
        self.indexable += u64::from(entry.is_indexable());
    }

    fn count_protected(&mut self, page: &Page) {
        self.protected += 1;
        self.clicks += f64::from(page.clicks);
    }

    fn rows(self) -> u64 {
        self.tally.total()
    }
}

impl Results {
    /// The commonest query parameters.
    pub fn parameters(&self, urls: &Collection) -> Vec<(String, Share)> {
        let (mut by_name, mut names) = (FxHashMap::<&str, Share>::default(), Vec::new());
        for (position, judged) in self.judged.iter().enumerate().filter(|(_, judged)| judged.is_own()) {
            let path = urls.path_text(position);
            list_parameters(path, &mut names);
            let is_code = !names.is_empty() && is_style_or_script(path);
            for name in &names {
                by_name.entry(name).or_default().count(judged.outcome, &urls.entries[position], is_code);
            }
        }
        for page in self.protected(urls) {
            list_parameters(page.path, &mut names);
            for name in &names {
                by_name.entry(name).or_default().count_protected(&page);
            }
        }
        largest(by_name, Share::rows)
    }

    /// The largest folders directly inside `folder`. An empty name stands for the pages that lie in it themselves.
    pub fn folders(&self, urls: &Collection, folder: &str) -> Vec<(String, Share)> {
        let mut children: FxHashMap<&str, Share> = FxHashMap::default();
        for (position, judged) in self.judged.iter().enumerate().filter(|(_, judged)| judged.is_own()) {
            if let Some(child) = child_of(folder, urls.path_text(position)) {
                children.entry(child).or_default().count(judged.outcome, &urls.entries[position], false);
            }
        }
        for page in self.protected(urls) {
            if let Some(child) = child_of(folder, page.path) {
                children.entry(child).or_default().count_protected(&page);
            }
        }
        largest(children, Share::rows)
    }

    fn protected<'a>(&self, urls: &'a Collection) -> impl Iterator<Item = Page<'a>> {
        urls.marked_among(|row| self.judged[row].is_own()).into_iter().filter(Page::is_protected)
    }
}

fn child_of<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    let end = rest.bytes().position(|byte| matches!(byte, b'/' | b'?')).filter(|&at| rest.as_bytes()[at] == b'/');
    Some(end.map_or("", |at| &rest[..=at]))
}
