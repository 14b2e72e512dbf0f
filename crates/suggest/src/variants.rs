//! Finds waste where nothing but the URLs is known, as in a log: many variants of a page that differ by one parameter.
//!
//! A name alone is no proof, since `?sid=` picks a story on some sites and `?q=` picks the page on others. The values
//! have to fit the name too.

use crate::pattern::{Parts, is_number, last_name, spread};
use crate::survey::Evidence;
use crate::topic::Topic;
use robotsmith_bulk::Page;
use rustc_hash::{FxHashMap, FxHashSet};

const URLS_LOOKED_AT: usize = 20_000;
const FEWEST_VARIANTS: usize = 5;
const MOST_SORT_ORDERS: usize = 12;
const SHORTEST_TOKEN: usize = 8;
const FEWEST_CALENDAR_PAGES: usize = 20;

/// How one parameter is used.
#[derive(Default)]
struct Usage<'a> {
    urls: usize,
    values: FxHashSet<&'a str>,
    pages: FxHashSet<&'a str>,
    /// URLs in which it is the only parameter.
    alone: usize,
    /// URLs in which it follows another, and that are known without it too.
    narrowing: usize,
    /// URLs whose page is known without any query too.
    on_known_page: usize,
}

impl Usage<'_> {
    fn mostly(&self, holds: impl Fn(&str) -> bool) -> bool {
        self.values.iter().filter(|value| holds(value)).count() * 10 >= self.values.len() * 9
    }

    fn has_tokens(&self) -> bool {
        self.mostly(|value| {
            value.len() >= SHORTEST_TOKEN
                && value.bytes().any(|byte| byte.is_ascii_digit())
                && !value.contains(['+', '/'])
        })
    }

    fn is_waste(&self, name: &str, topic: Option<Topic>) -> bool {
        let varies_pages = self.on_known_page > 0 || self.narrowing > 0 || self.pages.len() >= FEWEST_VARIANTS;
        self.urls >= FEWEST_VARIANTS
            && match topic {
                Some(Topic::Session) => self.has_tokens() && (varies_pages || name.len() > "sid".len()),
                Some(Topic::Tracking) => {
                    name.contains('_') || name.ends_with("clid") || self.pages.len() >= FEWEST_VARIANTS
                }
                Some(Topic::Sorting) => self.values.len() <= MOST_SORT_ORDERS && varies_pages,
                Some(Topic::Search) => {
                    self.mostly(|value| !value.contains('/') && !value.contains("%2F") && !is_number(value))
                }
                Some(Topic::Action) => varies_pages,
                // A token that is new on nearly every visit, to pages that exist without it.
                None | Some(Topic::Identity) => {
                    self.has_tokens()
                        && self.values.len() * 10 >= self.urls * 9
                        && self.pages.len() >= FEWEST_VARIANTS
                        && self.on_known_page * 2 > self.urls
                        && self.urls >= self.pages.len() * 3
                }
                _ => false,
            }
    }

    /// A filter works alone and after others, and has few values.
    fn is_filter(&self, topic: Option<Topic>) -> bool {
        topic.is_none() && self.alone > 0 && self.narrowing >= FEWEST_VARIANTS && self.values.len() * 2 <= self.urls
    }
}

#[derive(Default)]
pub(crate) struct Variants<'a> {
    topics: FxHashMap<&'a str, Option<Topic>>,
    waste: FxHashSet<&'a str>,
    filters: FxHashSet<&'a str>,
    dates: FxHashSet<&'a str>,
    has_calendar: bool,
}

fn is_calendar_page(parts: Parts) -> bool {
    let is_dated = |folder: &str| parts.page[folder.len()..].starts_with(|c: char| c.is_ascii_digit());
    parts.folders().any(|folder| is_dated(folder) && Topic::of_folder(last_name(folder)) == Some(Topic::Calendar))
}

impl<'a> Variants<'a> {
    /// `pages` are in the order of their paths.
    pub fn among(pages: &[Page<'a>]) -> Self {
        let is_known = |path: &str| pages.binary_search_by_key(&path, |page| page.path).is_ok();
        let with_query: Vec<&str> = pages.iter().map(|page| page.path).filter(|path| path.contains('?')).collect();
        let mut usages: FxHashMap<&str, Usage> = FxHashMap::default();
        for path in spread(&with_query, URLS_LOOKED_AT) {
            let parts = Parts::of(path);
            let (count, is_page_known) = (parts.parameters().count(), is_known(parts.page));
            for (place, (name, value)) in parts.parameters().enumerate() {
                let usage = usages.entry(name).or_default();
                usage.urls += 1;
                usage.values.extend(value);
                usage.pages.insert(parts.page);
                usage.on_known_page += usize::from(is_page_known);
                usage.narrowing += usize::from(
                    place > 0 && place + 1 == count && path.rsplit_once('&').is_some_and(|(rest, _)| is_known(rest)),
                );
            }
        }
        // URLs with one filter are few beside their combinations, so a sample would miss them.
        for path in with_query.iter().filter(|path| !path.contains('&')) {
            if let Some(usage) = Parts::of(path).parameters().next().and_then(|(name, _)| usages.get_mut(name)) {
                usage.alone += 1;
            }
        }

        let calendar_pages =
            pages.iter().filter(|page| is_calendar_page(Parts::of(page.path))).take(FEWEST_CALENDAR_PAGES);
        let mut variants = Self { has_calendar: calendar_pages.count() == FEWEST_CALENDAR_PAGES, ..Self::default() };
        for (name, usage) in usages {
            let topic = Topic::of_parameter(name);
            variants.topics.insert(name, topic);
            if usage.is_waste(name, topic) {
                variants.waste.insert(name);
            } else if usage.is_filter(topic) {
                variants.filters.insert(name);
            } else if topic == Some(Topic::Calendar) && usage.urls >= FEWEST_CALENDAR_PAGES {
                variants.dates.insert(name);
            }
        }
        variants
    }

    pub fn topic(&self, name: &str) -> Option<Topic> {
        self.topics.get(name).copied().flatten()
    }

    pub fn evidence(&self, parts: Parts) -> Option<Evidence> {
        let has_session_in_path =
            parts.page.rsplit_once(';').and_then(|(_, rest)| Topic::of_parameter(rest.split_once('=')?.0))
                == Some(Topic::Session);
        let is_variant = |(place, (name, _))| self.waste.contains(name) || (place > 0 && self.filters.contains(name));
        if has_session_in_path || parts.parameters().enumerate().any(is_variant) {
            return Some(Evidence::Variant);
        }
        let is_dated = parts.parameters().any(|(name, _)| self.dates.contains(name))
            || (self.has_calendar && is_calendar_page(parts));
        is_dated.then_some(Evidence::Calendar)
    }
}
