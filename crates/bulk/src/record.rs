//! What the readers give: records, a summary of each file, or the reason that it was refused.

use robotsmith_matcher::{Crawler, GUESS_SAMPLE, Origin, Site};
use serde::{Deserialize, Serialize};

/// Where a URL came from, which decides the crawler that it is tested as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// A list or an export.
    Listed,
    /// A page or child sitemap in a sitemap or feed.
    Sitemap,
    /// An image in a sitemap.
    Image,
    /// Something that a page needs.
    Resource,
    /// A request in a log, with its crawler's position in the catalogue if the log has user agents.
    Hit(Option<u8>),
}

impl Source {
    /// The given origin, or else the commonest among the first pages. Images and scripts often lie on a CDN, so they
    /// count only if there is nothing else.
    pub fn choose_site<'a>(given: Option<Origin>, urls: impl Iterator<Item = (&'a str, Self)>) -> Site {
        let (assets, pages): (Vec<_>, Vec<_>) =
            urls.take(GUESS_SAMPLE).partition(|(_, source)| matches!(source, Self::Image | Self::Resource));
        Site::choose(given, if pages.is_empty() { assets } else { pages }.into_iter().map(|(url, _)| url))
    }

    /// The crawler to test as, where that is not the chosen one.
    pub fn crawler(self, chosen: &Crawler) -> Option<&'static Crawler> {
        match (self, &*chosen.token) {
            (Self::Hit(Some(position)), _) => Crawler::catalogue().get(usize::from(position)),
            (Self::Image, "Googlebot") => Crawler::known("Googlebot-Image"),
            (Self::Image, "YandexBot") => Crawler::known("YandexImages"),
            (Self::Image, "Baiduspider") => Crawler::known("Baiduspider-image"),
            _ => None,
        }
    }
}

/// One URL and what its file says about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record<'a> {
    /// The URL as written.
    pub url: &'a str,
    /// Where it came from.
    pub source: Source,
    /// Clicks or a like figure.
    pub weight: Option<f32>,
    /// The HTTP status that it answered with.
    pub status: Option<u16>,
    /// Whether a robots meta tag or header says noindex, where that is known.
    pub noindex: Option<bool>,
}

impl<'a> Record<'a> {
    /// A URL with nothing else known.
    pub fn new(url: &'a str, source: Source) -> Self {
        Self { url, source, weight: None, status: None, noindex: None }
    }
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The user's site: it helps to choose the URL column, and is the base of a saved page that names none.
    pub site: Option<Origin>,
    /// The URL column, by header or by number from 1. `0` takes each line whole.
    pub column: Option<String>,
    /// The crawler whose own robots meta tags count beside the general ones.
    pub agent: String,
}

/// The kind of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    #[default]
    List,
    Table,
    Sitemap,
    Log,
    Har,
    Page,
}

/// Why a row gave no URL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Skip {
    /// It is a title or header.
    Heading,
    NoUrl,
    /// The URL is not UTF-8, so its letters cannot be known.
    Encoding,
    /// It has more cells than the header, so a separator may have cut the URL.
    ExtraCells,
    /// A log line that is no request.
    Unreadable,
    /// A request by something that is not in the catalogue.
    NotCrawler,
    /// A sheet or archive member with no URL column.
    NoUrlColumn,
}

/// The rows skipped for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    /// The reason.
    pub reason: Skip,
    /// How many.
    pub count: u64,
    /// The first of them: row number and text.
    pub rows: Vec<(u64, String)>,
}

/// The columns of a table, and which were used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Columns {
    /// Their headers; their numbers where there are none.
    pub names: Vec<String>,
    /// The position of the URL column.
    pub url: usize,
    /// The positions of the other columns that hold URLs.
    pub other_urls: Vec<usize>,
    /// The position of the weight column.
    pub weight: Option<usize>,
}

/// What was read from one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Its kind.
    pub format: Format,
    /// How many URLs it gave.
    pub urls: u64,
    /// Its other rows.
    pub skipped: Vec<Skipped>,
    /// Its columns, for a table.
    pub columns: Option<Columns>,
    /// The sitemaps that it lists, for a sitemap index.
    pub children: Vec<String>,
}

impl Summary {
    /// How many skipped rows seem to hold a URL, and so went untested.
    pub fn untested(&self) -> u64 {
        let count = |skipped: &Skipped| match skipped.reason {
            Skip::Encoding | Skip::ExtraCells => skipped.count,
            Skip::NoUrl if self.format == Format::List => {
                skipped.rows.iter().filter(|(_, text)| text.contains("://") && !text.starts_with('#')).count() as u64
            }
            _ => 0,
        };
        self.skipped.iter().map(count).sum()
    }
}

/// Why a file was refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Problem {
    /// It is damaged or cannot be read; with a library's words for how.
    Corrupt(String),
    /// A line, cell or XML token is over 1 MiB.
    LineTooLong,
    /// It is, or unpacks to, more than the limit for its kind.
    TooLarge,
    /// Its XML nests deeper than 64, or its archives deeper than 2.
    TooDeep,
    /// It lists more than 50,000 sitemaps.
    TooManySitemaps,
    /// There would be more URLs than a [`Collection`](crate::Collection) holds.
    TooManyUrls,
    /// A quote opens in this row and swallows the following ones.
    UnclosedQuote(u64),
    /// It has no header, and its commas or semicolons may be separators or part of the URLs.
    AmbiguousSeparator,
    /// It holds no URL.
    NoUrls,
    /// It has no such column; with the columns that it has.
    NoSuchColumn(Vec<String>),
    /// It is a page with relative links, and neither it nor the user names its address.
    NoPageAddress,
    /// It is binary, such as an old `.xls` workbook.
    Unsupported,
    /// The receiver asked to stop.
    Stopped,
}
