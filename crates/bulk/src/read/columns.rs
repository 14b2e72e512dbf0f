//! Which columns of a table hold the URL, a weight, the status and the robots rules.
//!
//! Headers follow the tool's language, so content decides; a known header only settles which of several to take.

use super::is_url;
use super::redirects::RedirectColumns;
use crate::record::{Options, Problem, Role};
use csv::ByteRecord;
use robotsmith_matcher::{Site, Url};

/// Best first. The target of a link matters, not the page that it stands on.
const URL_HEADERS: &[&str] = &[
    "url encoded address",
    "address",
    "target url",
    "link url",
    "destination",
    "to",
    "ziel",
    "destino",
    "destinazione",
    "cible",
    "hedef",
    "current url",
    "page url",
    "url",
];
/// Headers of the page that a link stands on.
const SOURCE_HEADERS: [&str; 7] = ["source", "source url", "from", "quelle", "origen", "origine", "kaynak"];
const WEIGHT_HEADERS: &[&str] = &[
    "kliknięcia",
    "klikken",
    "klick",
    "点击",
    "點擊",
    "클릭",
    "النقرات",
    "visits",
    "clicks",
    "klicks",
    "clics",
    "clic",
    "cliques",
    "tıklama",
    "クリック",
    "клик",
    "traffic",
    "sessions",
    "views",
    "aufrufe",
];
/// Figures that are about another page, another time or something else.
const NOT_WEIGHTS: [&str; 9] =
    ["domain", "previous", "referring", "page traffic", "depth", "from home", "from start", "review", "cost"];
const STATUS_HEADERS: [&str; 6] =
    ["status code", "http code", "statuscode", "code de statut", "código de respuesta", "durum kodu"];
const ROBOTS_HEADERS: [&str; 4] = ["meta robots", "x-robots", "indexability status", "indexable status"];

const INDEXABILITY_HEADERS: [&str; 4] = ["indexability", "indexable", "is indexable", "is indexable page"];
const CANONICAL_HEADERS: [&str; 3] = ["canonical link element 1", "canonical url", "canonical"];

pub(super) struct Layout {
    /// How many of the first rows are titles and the header.
    pub heading_rows: usize,
    pub names: Vec<String>,
    pub has_header: bool,
    pub url: usize,
    pub other_urls: Vec<usize>,
    /// The column of pages that link to the URLs, if those tell the site better.
    pub found_on: Option<usize>,
    pub weight: Option<usize>,
    /// Some weight has a decimal mark, so a last mark is one even before three digits.
    pub has_decimals: bool,
    pub status: Option<usize>,
    pub robots: Vec<usize>,
    pub indexability: Option<usize>,
    pub canonical: Option<usize>,
    /// In a redirect map, the column of the URLs that redirect to those in `url`.
    pub old_url: Option<usize>,
}

pub(super) fn holds_url(cell: &[u8]) -> bool {
    // A bare domain is more often a search query or a referring site.
    let text = String::from_utf8_lossy(cell);
    text.contains('/') && is_url(text.trim())
}

pub(super) fn joined(row: &ByteRecord) -> Vec<u8> {
    row.iter().collect::<Vec<_>>().join(&b", "[..])
}

/// The column with this header, or this number from 1.
pub(super) fn column_named(names: &[String], wanted: &str) -> Result<usize, Problem> {
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < names.len());
    let by_name = names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    by_name.or_else(by_number).ok_or_else(|| Problem::NoSuchColumn(names.to_vec()))
}

/// The middle one, or the lower of two.
pub(super) fn median(counts: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts: Vec<usize> = counts.collect();
    counts.sort_unstable();
    counts.get(counts.len().checked_sub(1)? / 2).copied()
}

/// A count or amount in any locale. One mark before exactly three digits separates thousands.
pub(super) fn number(cell: &[u8]) -> Option<f32> {
    amount(cell, false)
}

pub(super) fn amount(cell: &[u8], has_decimals: bool) -> Option<f32> {
    // Most are plain whole numbers, which need none of the work below.
    if (1..10).contains(&cell.len()) && cell.iter().all(u8::is_ascii_digit) {
        return str::from_utf8(cell).ok()?.parse::<u32>().ok().map(|number| number as f32);
    }
    let text: String =
        str::from_utf8(cell).ok()?.chars().filter(|c| !c.is_whitespace() && !matches!(c, '\'' | '’')).collect();
    let (whole, fraction) = text
        .rsplit_once(['.', ','])
        .filter(|(whole, last)| has_decimals || last.len() != 3 || *whole == "0")
        .unwrap_or((&text, "0"));
    format!("{}.{fraction}", whole.replace(['.', ','], ""))
        .parse()
        .ok()
        .filter(|number: &f32| !whole.is_empty() && number.is_finite())
}

/// The columns that mostly hold URLs, each with how many of those lie on one site.
fn url_columns(rows: &[&ByteRecord], width: usize, options: &Options) -> Vec<(usize, usize)> {
    let cells =
        |column: usize| rows.iter().filter_map(move |row| row.get(column)).filter(|cell| !cell.trim_ascii().is_empty());
    let on_one_site = |column: usize| {
        let urls: Vec<_> = cells(column).filter(|cell| holds_url(cell)).map(String::from_utf8_lossy).collect();
        let site = Site::choose(options.site.clone(), urls.iter().map(|url| &**url));
        (urls.len() * 2 > cells(column).count())
            .then(|| urls.iter().filter(|url| site.holds(&Url::prepare(url))).count())
    };
    (0..width).filter_map(|column| Some((column, on_one_site(column)?))).collect()
}

fn best_column(candidates: &[(usize, usize)], names: &[String]) -> Option<usize> {
    let most = candidates.iter().map(|(_, count)| *count).max()?;
    let by_header = URL_HEADERS.iter().find_map(|header| {
        candidates.iter().find(|(column, count)| names[*column] == *header && *count >= most.min(1))
    });
    by_header.or_else(|| candidates.iter().find(|(_, count)| count * 10 >= most * 9)).map(|(column, _)| *column)
}

impl Layout {
    pub(super) fn is_crawl(&self) -> bool {
        !self.robots.is_empty() || self.indexability.is_some()
    }

    pub(super) fn choose(rows: &[&ByteRecord], options: &Options) -> Result<Self, Problem> {
        let filled = |row: &ByteRecord| row.iter().filter(|cell| !cell.trim_ascii().is_empty()).count();
        let usual = median(rows.iter().filter(|row| row.iter().any(holds_url)).map(|row| filled(row))).unwrap_or(0);
        // A title row can name the site too, but has fewer cells than the data and no number.
        let is_data = |at: usize| {
            let header_follows = rows[at + 1..].iter().take(6).any(|row| {
                filled(row) >= usual.max(filled(rows[at]) + 1)
                    && !row.iter().any(|cell| holds_url(cell) || number(cell).is_some())
            });
            rows[at].iter().any(holds_url) && !header_follows
        };
        let first_url = (0..rows.len()).find(|&at| is_data(at)).ok_or(Problem::NoUrls)?;
        let is_header = |&at: &usize| {
            filled(rows[at]) >= usual.min(2) && !rows[at][0].starts_with(b"#") && !rows[at][0].starts_with(b"sep=")
        };
        let likeness = |&at: &usize| {
            (rows[at].iter().any(|cell| holds_url(cell) || number(cell).is_some()), usize::MAX - filled(rows[at]))
        };
        // Analytics exports put several tables in one file, each under comment lines.
        let section = rows[..first_url].iter().rposition(|row| row[0].starts_with(b"#")).unwrap_or(0);
        let header_row = (section..first_url).filter(is_header).min_by_key(likeness);
        let (header, heading_rows) = (header_row.map(|at| rows[at]), header_row.map_or(first_url, |at| at + 1));
        let data = &rows[heading_rows..];
        let width = data.iter().map(|row| row.len()).max().unwrap_or(0);
        let names: Vec<String> = match header {
            Some(header) => header.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_owned()).collect(),
            None => (1..=width).map(|number| number.to_string()).collect(),
        };
        let lower: Vec<String> = names.iter().map(|name| name.to_lowercase().replace(['_', '\u{A0}'], " ")).collect();

        let candidates = url_columns(data, names.len(), options);
        let url_columns: Vec<usize> = candidates.iter().map(|(column, _)| *column).collect();
        let map =
            RedirectColumns::find(&lower, &url_columns, data).filter(|_| !options.columns.contains_key(&Role::Url));
        let url = match options.columns.get(&Role::Url) {
            Some(wanted) => column_named(&names, wanted.trim())?,
            None => map.map(|map| map.new).or_else(|| best_column(&candidates, &lower)).ok_or(Problem::NoUrls)?,
        };
        let on_site = |column| candidates.iter().find(|(other, _)| *other == column).map_or(0, |(_, count)| *count);
        // In a list of backlinks it is the other way round: the sources lie on many sites.
        let found_on = (0..lower.len()).find(|&column| {
            SOURCE_HEADERS.contains(&&*lower[column]) && column != url && on_site(column) * 10 >= data.len() * 9
        });
        let named = |words: &'static [&str]| {
            words.iter().flat_map(|word| (0..lower.len()).filter(|&column| lower[column].contains(*word)))
        };
        let is_numeric =
            |&column: &usize| data.iter().filter_map(|row| number(row.get(column)?)).count() * 2 > data.len();
        // Of several status columns, such as a backlink's and its target's, the one after the URL is the URL's.
        let status = named(&STATUS_HEADERS).find(|&column| column > url || lower[url] != "target url");
        // In any language, Search Console has a page, its clicks, its impressions, a percentage and a position.
        let is_percentage = |row: &&ByteRecord| row.get(3).is_some_and(|cell| cell.contains(&b'%'));
        let is_search_console = url == 0 && names.len() == 5 && data.iter().all(is_percentage);
        let is_own = |&column: &usize| !NOT_WEIGHTS.iter().any(|word| lower[column].contains(word));
        let weight = named(WEIGHT_HEADERS).filter(is_own).chain(is_search_console.then_some(1)).find(is_numeric);
        let robots = named(&ROBOTS_HEADERS).collect();
        let old_url = map.map(|map| map.old);
        let other_urls = url_columns.into_iter().filter(|&column| column != url && Some(column) != old_url).collect();
        let exactly = |headers: &[&str]| lower.iter().position(|name| headers.contains(&&**name));
        let shows_decimals =
            |cell: &[u8]| cell.iter().rposition(|byte| b".,".contains(byte)).is_some_and(|mark| cell.len() - mark != 4);
        let has_decimals = weight.is_some_and(|column| {
            data.iter().filter_map(|row| row.get(column)).any(|cell| shows_decimals(cell.trim_ascii()))
        });
        Ok(Self {
            old_url,
            indexability: exactly(&INDEXABILITY_HEADERS),
            canonical: exactly(&CANONICAL_HEADERS),
            other_urls,
            found_on,
            has_decimals,
            heading_rows,
            has_header: header.is_some(),
            url,
            weight,
            status,
            robots,
            names,
        })
    }
}
