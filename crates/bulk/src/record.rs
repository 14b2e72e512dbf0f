//! What the readers give: records, a summary of each file, or the reason that it was refused.

use robotsmith_matcher::{Crawler, GUESS_SAMPLE, Origin, Site};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Where a URL came from, which decides the crawler that it is tested as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// A list or an export.
    Listed,
    /// A page or child sitemap in a sitemap or feed.
    Sitemap,
    /// An image in a sitemap or feed.
    Image,
    /// A video file or player in a sitemap or feed.
    Video,
    /// Something that a page needs.
    Resource,
    /// A request in a log, with its crawler's position in the catalogue if the log has user agents.
    Hit(Option<u8>),
    /// The side of a redirect map that redirects.
    OldUrl,
    /// The side that it redirects to.
    NewUrl,
}

/// What the user wants for a file's URLs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileRole {
    /// Nothing: they are simply URLs of the site.
    #[default]
    Site,
    MustStayOpen,
    MustBeBlocked,
}

impl Source {
    /// The given origin, or else the commonest among the first pages. Images and scripts often lie on a CDN, and
    /// redirected URLs on a former host, so they count only if there is nothing else.
    pub fn choose_site<'a>(given: Option<Origin>, urls: impl Iterator<Item = (&'a str, Self)>) -> Site {
        let (assets, pages): (Vec<_>, Vec<_>) = urls
            .take(GUESS_SAMPLE)
            .partition(|(_, source)| matches!(source, Self::Image | Self::Video | Self::Resource | Self::OldUrl));
        Site::choose(given, if pages.is_empty() { assets } else { pages }.into_iter().map(|(url, _)| url))
    }

    /// The crawler to test as, where that is not the chosen one.
    pub fn crawler(self, chosen: &Crawler) -> Option<&'static Crawler> {
        match (self, &*chosen.token) {
            (Self::Hit(Some(position)), _) => Crawler::catalogue().get(usize::from(position)),
            (Self::Image, "Googlebot") => Crawler::known("Googlebot-Image"),
            (Self::Video, "Googlebot") => Crawler::known("Googlebot-Video"),
            (Self::Video, "YandexBot") => Crawler::known("YandexVideo"),
            (Self::Video, "Baiduspider") => Crawler::known("Baiduspider-video"),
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
    /// Whether a crawl says that its canonical URL is another.
    pub is_canonicalised: bool,
    /// The page that links to it or needs it. That page tells the site better than the URL itself.
    pub found_on: Option<&'a str>,
    /// Which of the user's files it is from, where several are read.
    pub file: u16,
}

impl<'a> Record<'a> {
    /// A URL with nothing else known.
    pub fn new(url: &'a str, source: Source) -> Self {
        Self {
            url,
            source,
            weight: None,
            status: None,
            noindex: None,
            is_canonicalised: false,
            found_on: None,
            file: 0,
        }
    }

    /// The URL from which to guess the site, for [`Source::choose_site`].
    pub fn sign_of_site(&self) -> (&'a str, Source) {
        self.found_on.map_or((self.url, self.source), |page| (page, Source::Listed))
    }
}

/// What a column of a table, or a field of a log, holds. Only a log has more than the URL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    Url,
    Query,
    Host,
    Agent,
    Status,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 5] = [Self::Url, Self::Query, Self::Host, Self::Agent, Self::Status];

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Url => "url",
            Self::Query => "query",
            Self::Host => "host",
            Self::Agent => "agent",
            Self::Status => "status",
        }
    }
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The user's site: it helps to choose the URL column, and is the base of a saved page that names none.
    pub site: Option<Origin>,
    /// The file's name or address. A plain list that is named as a sitemap counts as one.
    pub name: String,
    /// The columns that the user chose, by header or by number from 1. `0` is none, and for the URL each line whole.
    pub columns: BTreeMap<Role, String>,
    /// The crawler whose own robots meta tags count beside the general ones.
    pub agent: String,
}

pub(crate) fn is_named_sitemap(name: &str) -> bool {
    name.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase().contains("sitemap")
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
    /// A table of old URLs and the new ones that they redirect to.
    Redirects,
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
    /// It may hold a URL, but one that is cut short or cannot be told from a file name.
    Doubtful,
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Columns {
    /// Their headers; their numbers where there are none.
    pub names: Vec<String>,
    /// The position of the URL column.
    pub url: usize,
    /// The positions of the other columns that hold URLs.
    pub other_urls: Vec<usize>,
    /// The position of the weight column.
    pub weight: Option<usize>,
    /// Whether it says which pages are indexable, as a crawler's export does.
    pub is_crawl: bool,
    /// For a log, the positions of its other fields.
    pub log_fields: Option<BTreeMap<Role, usize>>,
}

impl Columns {
    /// Each role that this kind of file has, with its column if one was found.
    pub fn roles(&self) -> Vec<(Role, Option<usize>)> {
        let others = self
            .log_fields
            .iter()
            .flat_map(|fields| Role::ALL[1..].iter().map(|role| (*role, fields.get(role).copied())));
        [(Role::Url, Some(self.url))].into_iter().chain(others).collect()
    }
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
    /// It is a log that does not say who made its requests.
    pub lacks_agents: bool,
}

impl Summary {
    /// The role that such a file starts with: sitemaps and click reports must stay open.
    pub fn likely_role(&self, name: &str) -> FileRole {
        let is_click_report =
            self.columns.as_ref().is_some_and(|columns| columns.weight.is_some() && !columns.is_crawl);
        let is_sitemap = self.format == Format::Sitemap || (self.format == Format::List && is_named_sitemap(name));
        if is_sitemap || is_click_report { FileRole::MustStayOpen } else { FileRole::Site }
    }

    /// How many skipped rows seem to hold a URL, and so went untested.
    pub fn untested(&self) -> u64 {
        let holds_urls =
            |skipped: &&Skipped| matches!(skipped.reason, Skip::Encoding | Skip::ExtraCells | Skip::Doubtful);
        self.skipped.iter().filter(holds_urls).map(|skipped| skipped.count).sum()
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
    /// It is a page that a browser saved with its files, and so renamed them.
    SavedWithFiles,
    /// It is binary, such as an old `.xls` workbook.
    Unsupported,
    /// The receiver asked to stop.
    Stopped,
}
