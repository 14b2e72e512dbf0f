//! A collection's verdicts, to filter and sort.

use crate::collection::Collection;
use crate::judge::{Flag, Judge, Outcome};
use crate::record::Source;
use robotsmith_matcher::{Crawler, Document, Url};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Judged {
    /// 0 for none.
    line: u32,
    pub outcome: Outcome,
    pub flag: Option<Flag>,
    pub uncertain: bool,
    /// The file that decides: 0 is the site's own.
    pub file: Option<u16>,
}

impl Judged {
    pub(crate) fn is_own(&self) -> bool {
        self.file == Some(0)
    }

    pub(crate) fn line(&self) -> Option<usize> {
        (self.line > 0).then_some(self.line as usize)
    }
}

/// The verdicts for a [`Collection`], which must stay as it was.
#[derive(Debug)]
pub struct Results {
    pub(crate) judged: Vec<Judged>,
    chosen: Crawler,
    pub(crate) documents: Vec<Rc<Document>>,
}

/// Which rows to show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Filter {
    #[default]
    All,
    Outcome(Outcome),
    Flag(Flag),
    Uncertain,
    /// Against the role of their file.
    AgainstRole,
    /// Decided by this line of the site's file.
    Line(usize),
    /// With this query parameter.
    Parameter(String),
    /// Blocked hits by this crawler.
    BlockedHits(String),
}

/// What to sort rows by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SortKey {
    #[default]
    Input,
    Url,
    Outcome,
    Line,
    Weight,
}

/// A view of the rows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    /// Which rows.
    pub filter: Filter,
    /// What the path starts with.
    pub folder: String,
    /// What the URL contains, in any case.
    pub search: String,
    /// Their order.
    pub sort: SortKey,
    /// Whether it is reversed.
    pub descending: bool,
}

/// One URL with its verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The URL as requested.
    pub url: String,
    /// The verdict.
    pub outcome: Outcome,
    /// The deciding line.
    pub line: Option<usize>,
    /// Whether something unknown about the crawler would change it.
    pub uncertain: bool,
    /// The crawler that it was tested as.
    pub agent: String,
    /// Its clicks or like figure.
    pub weight: Option<f32>,
    /// Its HTTP status.
    pub status: Option<u16>,
    /// What is odd about it.
    pub flag: Option<Flag>,
}

/// Puts the names of a path's query parameters in `names`, each once.
pub(crate) fn list_parameters<'a>(path: &'a str, names: &mut Vec<&'a str>) {
    /// A repeat is looked for among this many names, so that an endless query takes no quadratic time.
    const MOST_COMPARED: usize = 64;
    names.clear();
    let Some(mut separator) = memchr::memchr(b'?', path.as_bytes()) else { return };
    while separator < path.len() {
        let rest = &path[separator + 1..];
        let name = &rest[..memchr::memchr2(b'=', b'&', rest.as_bytes()).unwrap_or(rest.len())];
        // A bare number, as in `?1700000000`, is a version and no name.
        if !name.bytes().all(|byte| byte.is_ascii_digit()) && !names[..names.len().min(MOST_COMPARED)].contains(&name) {
            names.push(name);
        }
        separator += 1 + memchr::memchr(b'&', rest.as_bytes()).unwrap_or(rest.len());
    }
}

impl Collection {
    /// For each authority, the file that speaks for it.
    pub(crate) fn files(&self, judge: &Judge) -> Vec<Option<usize>> {
        self.authorities.iter().map(|authority| judge.file_for(&Url { authority, ..Url::prepare("/") })).collect()
    }

    // A browser optimises a function only between calls, so the work for one URL must not be inlined into the loop.
    #[inline(never)]
    fn judge_one(&self, judge: &mut Judge, file: Option<usize>, position: usize) -> Judged {
        let (entry, path) = (&self.entries[position], self.path(position));
        let verdict = file.map(|file| judge.reading(file, entry.source).judge(&path));
        let outcome = Outcome::of(verdict);
        Judged {
            line: verdict.and_then(|verdict| verdict.line).unwrap_or(0) as u32,
            outcome,
            flag: Flag::of(outcome, entry.source, &path, entry.status(), entry.noindex),
            uncertain: verdict.is_some_and(|verdict| verdict.doubt.is_some()),
            file: file.map(|file| file as u16),
        }
    }

    /// Judges every URL.
    pub fn judge(&self, judge: &mut Judge) -> Results {
        let files = self.files(judge);
        let one = |position: usize| self.judge_one(judge, files[self.entries[position].authority as usize], position);
        Results {
            judged: (0..self.len()).map(one).collect(),
            documents: judge.documents(),
            chosen: judge.crawler(Source::Listed).clone(),
        }
    }
}

/// Sorts by twelve bytes of the path at a time, as one number with the position, so that each text is seldom visited.
pub(crate) fn by_path(urls: &Collection, positions: &[u32]) -> Vec<u32> {
    const STEP: usize = 12;
    let mut keys: Vec<u128> = positions.iter().map(|&position| position.into()).collect();
    let mut tied = vec![(0..keys.len(), 0)];
    while let Some((range, depth)) = tied.pop() {
        let (mut start, keys) = (range.start, &mut keys[range]);
        for key in keys.iter_mut() {
            let (mut bytes, position) = ([0; 16], *key as u32);
            let rest = &urls.path_text(position as usize).as_bytes()[depth..];
            let length = rest.len().min(STEP);
            bytes[..length].copy_from_slice(&rest[..length]);
            *key = u128::from_be_bytes(bytes) | u128::from(position);
        }
        keys.sort_unstable();
        for same in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
            // A path holds no zero byte, so one here means that it has ended.
            let goes_on = same.len() > 1 && (same[0] >> 32) as u8 != 0;
            if goes_on {
                tied.push((start..start + same.len(), depth + STEP));
            }
            start += same.len();
        }
    }
    keys.into_iter().map(|key| key as u32).collect()
}

impl Results {
    pub(crate) fn agent(&self, source: Source) -> &str {
        &source.crawler(&self.chosen).unwrap_or(&self.chosen).token
    }

    /// The positions of the rows that a query shows, in its order.
    pub fn select(&self, urls: &Collection, query: &Query) -> Vec<u32> {
        let wanted = Url::prepare(&query.search);
        let (host, search) =
            if wanted.has_scheme() { (wanted.authority, wanted.typed_path) } else { ("", query.search.trim()) };
        let search = robotsmith_matcher::edit::input::escaped(search.as_bytes());
        let holds =
            |text: &str| text.as_bytes().windows(search.len()).any(|part| part.eq_ignore_ascii_case(search.as_bytes()));
        let mut names = Vec::new();
        let shows = |&position: &u32| {
            let position = position as usize;
            let (judged, path) = (&self.judged[position], urls.path_text(position));
            let passes = match &query.filter {
                Filter::All => true,
                Filter::Outcome(outcome) => judged.outcome == *outcome,
                Filter::Flag(flag) => judged.flag == Some(*flag),
                Filter::AgainstRole => judged.outcome.is_against(urls.entries[position].role),
                Filter::Uncertain => judged.uncertain,
                Filter::Line(line) => judged.is_own() && judged.line() == Some(*line),
                Filter::Parameter(name) => {
                    list_parameters(path, &mut names);
                    judged.is_own() && names.contains(&name.as_str())
                }
                Filter::BlockedHits(token) => {
                    judged.flag == Some(Flag::BlockedHit) && self.agent(urls.entries[position].source) == token
                }
            };
            let in_folder = query.folder.len() <= 1 || (judged.is_own() && path.starts_with(&query.folder));
            passes
                && in_folder
                && urls.authority(position).starts_with(host)
                && (search.is_empty() || holds(path) || holds(urls.authority(position)))
        };
        let all = 0..self.judged.len() as u32;
        let is_unfiltered = query.filter == Filter::All && query.folder.len() <= 1 && query.search.is_empty();
        let mut positions: Vec<u32> = if is_unfiltered { all.collect() } else { all.filter(shows).collect() };
        let by_number = |positions: &mut Vec<u32>, key: &dyn Fn(usize) -> u32| {
            positions.sort_by_cached_key(|&position| key(position as usize))
        };
        match query.sort {
            SortKey::Input => {}
            SortKey::Url => positions = by_path(urls, &positions),
            SortKey::Outcome => by_number(&mut positions, &|position| self.judged[position].outcome as u32),
            SortKey::Line => by_number(&mut positions, &|position| self.judged[position].line),
            SortKey::Weight => {
                by_number(&mut positions, &|position| urls.entries[position].weight().map_or(0, f32::to_bits))
            }
        }
        if query.descending {
            positions.reverse();
        }
        positions
    }

    /// The row at a position.
    pub fn row(&self, urls: &Collection, position: usize) -> Row {
        let (judged, entry) = (&self.judged[position], &urls.entries[position]);
        Row {
            url: [urls.authority(position), urls.path_text(position)].concat(),
            outcome: judged.outcome,
            line: judged.line(),
            uncertain: judged.uncertain,
            agent: self.agent(entry.source).to_owned(),
            weight: entry.weight(),
            status: entry.status(),
            flag: judged.flag,
        }
    }
}
