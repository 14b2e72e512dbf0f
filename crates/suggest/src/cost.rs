//! What a change costs, and whether the files with roles still hold. Both are judged for Google, Bing and Yandex.

use crate::placing::is_shut_out;
use robotsmith_bulk::{Page, Source};
use robotsmith_matcher::{Crawler, Document, Path, Reading, SEARCH_ENGINES};
use robotsmith_messages::phrase::{number, percent};
use robotsmith_messages::t;
use serde::{Deserialize, Serialize};

/// A number of URLs, with a few of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Urls {
    /// How many.
    pub count: u64,
    /// Their paths; all of them only if they are few.
    pub examples: Vec<String>,
}

impl Urls {
    pub(crate) const EXAMPLES: usize = 5;
    const LISTED: usize = 200;

    pub(crate) fn add(&mut self, path: &str) {
        self.count += 1;
        if self.examples.len() < Self::LISTED {
            self.examples.push(path.into());
        }
    }
}

/// A file as one engine reads it. Its image crawler speaks for the images of a sitemap.
struct Engine {
    pages: Reading,
    images: Reading,
}

impl Engine {
    fn new(document: &Document, token: &str) -> Self {
        let crawler = Crawler::named(token);
        Self {
            images: Reading::new(document, Source::Image.crawler(&crawler).unwrap_or(&crawler)),
            pages: Reading::new(document, &crawler),
        }
    }

    fn allows(&self, page: &Page, path: &Path) -> bool {
        (if page.is_image { &self.images } else { &self.pages }).judge(path).allowed
    }
}

/// The protected URLs that a change newly blocks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    /// Those URLs, with the most clicks first.
    pub blocked: Urls,
    /// Their clicks.
    pub clicks: f64,
    /// How many of them are styles, scripts, images or fonts.
    pub resources: u64,
    /// The engines that lose them.
    pub engines: Vec<String>,
    /// How many protected URLs there are in all.
    pub protected: u64,
    /// The clicks of all.
    pub all_clicks: f64,
}

impl Cost {
    /// Judges the protected ones among `pages` by both files.
    pub fn of(old: &Document, new: &Document, pages: &[Page]) -> Self {
        let engines = SEARCH_ENGINES.map(|token| (Engine::new(old, token), Engine::new(new, token)));
        let (mut cost, mut lost, mut is_hit) = (Self::default(), Vec::new(), [false; SEARCH_ENGINES.len()]);
        for page in pages.iter().filter(|page| page.is_protected()) {
            cost.protected += 1;
            cost.all_clicks += f64::from(page.clicks);
            let path = Path::prepare(page.path);
            let loses = engines.each_ref().map(|(old, new)| !new.allows(page, &path) && old.allows(page, &path));
            if loses.contains(&true) {
                lost.push(page);
            }
            for (is_hit, loses) in is_hit.iter_mut().zip(loses) {
                *is_hit |= loses;
            }
        }
        lost.sort_by(|a, b| b.clicks.total_cmp(&a.clicks));
        for page in lost {
            cost.blocked.add(page.path);
            cost.clicks += f64::from(page.clicks);
            cost.resources += u64::from(page.is_resource);
        }
        cost.engines = SEARCH_ENGINES
            .into_iter()
            .zip(is_hit)
            .filter(|(_, is_hit)| *is_hit)
            .map(|(token, _)| token.into())
            .collect();
        cost
    }

    /// The cost in words.
    pub fn sentence(&self) -> String {
        if self.protected == 0 {
            return t::cost_unknown().into();
        }
        if self.blocked.count == 0 {
            return t::cost_none(&number(self.protected));
        }
        let urls = t::cost_urls(&number(self.blocked.count), &number(self.protected), &self.engines.join(", "));
        let clicks = (self.clicks > 0.0)
            .then(|| t::cost_clicks(&number(self.clicks.round() as u64), &percent(self.clicks, self.all_clicks)));
        let resources = (self.resources > 0).then(|| t::cost_resources(&number(self.resources)));
        [Some(urls), clicks, resources].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// The URLs that a file treats against the role of their URL file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guards {
    /// They must stay open.
    pub blocked: Urls,
    /// They must be blocked, and nothing protects them.
    pub open: Urls,
}

impl Guards {
    /// An engine that the file shuts out altogether, while Google is let in, does not count.
    pub fn of(document: &Document, pages: &[Page]) -> Self {
        let tokens = SEARCH_ENGINES.into_iter().filter(|token| !is_shut_out(document, &Crawler::named(token)));
        let engines: Vec<Engine> = tokens.map(|token| Engine::new(document, token)).collect();
        let mut guards = Self::default();
        for page in pages {
            let is_for_any = |allowed: bool| {
                let path = Path::prepare(page.path);
                engines.iter().any(|engine| engine.allows(page, &path) == allowed)
            };
            if page.must_stay_open && is_for_any(false) {
                guards.blocked.add(page.path);
            } else if page.must_be_blocked && !page.is_protected() && is_for_any(true) {
                guards.open.add(page.path);
            }
        }
        guards
    }
}
