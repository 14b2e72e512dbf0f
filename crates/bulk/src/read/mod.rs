//! Finds out from its content what a file is, and hands it to the reader for that.

mod archive;
mod columns;
mod har;
mod limits;
mod log;
mod page;
mod redirects;
mod sitemap;
mod table;

use crate::record::{Format, Options, Problem, Record, Skip, Skipped, Source, Summary};
use limits::{Lines, Unpacking};
use robotsmith_matcher::Url;
use std::io::{self, Read};

/// This much of a file's start tells its format.
const SAMPLE_BYTES: u64 = 64 * 1024;
/// The columns are chosen from this many rows.
const SAMPLE_ROWS: usize = 200;
const SKIPPED_ROWS_KEPT: usize = 1_000;
const MOST_NESTED_ARCHIVES: usize = 2;

/// Takes each record, and can stop the reading.
pub type Sink<'a> = &'a mut dyn FnMut(Record) -> Result<(), Problem>;

/// Whether reading can go on.
type Progress = Result<(), Problem>;

/// Where a reader puts what it finds.
struct Output<'a> {
    options: &'a Options,
    sink: Sink<'a>,
    summary: Summary,
    visitors: log::Visitors,
    has_bom: bool,
}

impl Output<'_> {
    fn record(&mut self, record: Record) -> Progress {
        self.summary.urls += 1;
        (self.sink)(record)
    }

    fn skip(&mut self, reason: Skip, row: u64, text: &[u8]) {
        self.skip_with(reason, row, || text.to_vec());
    }

    fn skip_with(&mut self, reason: Skip, row: u64, text: impl FnOnce() -> Vec<u8>) {
        let all = &mut self.summary.skipped;
        let position = all.iter().position(|skipped| skipped.reason == reason).unwrap_or_else(|| {
            all.push(Skipped { reason, count: 0, rows: Vec::new() });
            all.len() - 1
        });
        all[position].count += 1;
        if all[position].rows.len() < SKIPPED_ROWS_KEPT {
            let text = text();
            all[position].rows.push((row, String::from_utf8_lossy(&text[..text.len().min(200)]).into_owned()));
        }
    }

    /// Records the URL in a cell, or skips the row.
    fn record_cell(&mut self, cell: &[u8], row: u64, source: Source) -> Progress {
        match self.url_in(cell, row) {
            Some(url) => self.record(Record::new(url, source)),
            None => Ok(()),
        }
    }

    /// The URL in a cell; otherwise the row is skipped, with its reason.
    fn url_in<'c>(&mut self, cell: &'c [u8], row: u64) -> Option<&'c str> {
        match str::from_utf8(cell).map(str::trim) {
            Ok(text) if is_url(text) && !is_in_doubt(text) => return Some(text),
            Ok(text) if may_be_url(text) && (row > 1 || !text.contains(' ')) => self.skip(Skip::Doubtful, row, cell),
            Ok(_) => self.skip(if row == 1 { Skip::Heading } else { Skip::NoUrl }, row, cell),
            Err(_) => self.skip(Skip::Encoding, row, cell),
        }
        None
    }
}

/// Whether a URL was shortened for display, has no host, or may be a file's name.
fn is_in_doubt(url: &str) -> bool {
    let is_cut = url.ends_with("...") || url.ends_with("://") || (!url.is_ascii() && url.contains('…'));
    is_cut || (!url.contains('/') && Url::prepare(url).is_host_or_file())
}

/// Whether text that cannot be judged was perhaps meant as a URL, unlike a comment, a date or a word.
fn may_be_url(text: &str) -> bool {
    let is_one_word =
        !text.contains([' ', '@']) && text.contains(['/', '.']) && text.matches(char::is_alphabetic).count() > 2;
    !text.starts_with('#') && (text.contains("://") || text.starts_with('/') || is_one_word)
}

/// Whether text is a full URL, a path, or a host and path; not a date, a number or a word.
fn is_url(text: &str) -> bool {
    if text.starts_with("https://") || text.starts_with('/') {
        return !text.contains('\n');
    }
    let url = Url::prepare(text);
    let is_named_host = url.authority.rsplit('.').next().is_some_and(|ending| ending.starts_with(char::is_alphabetic));
    !text.contains('\n')
        && (url.has_scheme() && text.starts_with(char::is_alphabetic)
            || url.typed_path.starts_with('/') && url.authority.is_empty()
            || is_named_host && !url.authority.contains(['@', '+']))
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        limits::problem_in(&error).unwrap_or_else(|| Self::Corrupt(error.to_string()))
    }
}

fn corrupt(error: impl ToString) -> Problem {
    Problem::Corrupt(error.to_string())
}

fn with_sample<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, impl Read + 'a)> {
    let mut sample = Vec::new();
    input.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
    Ok((sample.clone(), io::Cursor::new(sample).chain(input)))
}

fn read_any(input: &mut dyn Read, out: &mut Output, depth: usize) -> Progress {
    let (sample, mut input) = with_sample(input)?;
    out.has_bom = matches!(sample[..], [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    match &sample[..] {
        [0x1F, 0x8B, ..] | [b'P', b'K', 3, 4, ..] if depth >= MOST_NESTED_ARCHIVES => Err(Problem::TooDeep),
        [0x1F, 0x8B, ..] => read_any(&mut Unpacking::gzip(input), out, depth + 1),
        [b'P', b'K', 3, 4, ..] => archive::read(&mut input, out, depth + 1),
        _ => read_text(
            encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
            out,
        ),
    }
}

fn read_text(input: impl Read, out: &mut Output) -> Progress {
    let (sample, mut input) = with_sample(input)?;
    let is_whole = (sample.len() as u64) < SAMPLE_BYTES;
    let sample = String::from_utf8_lossy(&sample);
    let start = sample.trim_start();
    if sample.matches('\0').count() > 8 || start.starts_with("%PDF") {
        return Err(Problem::Unsupported);
    }
    if let Some((format, read)) = reader_for(start) {
        out.summary.format = format;
        return read(&mut input, out);
    }
    let whole_lines =
        if is_whole { &sample } else { sample.rsplit_once(['\n', '\r']).map_or(&*sample, |(lines, _)| lines) };
    table::read_text(&mut input, whole_lines, out)
}

type Reader = fn(&mut dyn Read, &mut Output) -> Progress;

/// The format and reader of a file that starts like this, unless it is a list or table.
fn reader_for(start: &str) -> Option<(Format, Reader)> {
    Some(if start.starts_with('<') && sitemap::is_one(start) {
        (Format::Sitemap, sitemap::read)
    } else if start.starts_with('<') || start.starts_with("HTTP/") {
        (Format::Page, page::read_html)
    } else if har::is_one(start) {
        (Format::Har, har::read)
    } else if log::is_array(start) {
        (Format::Log, log::read_array)
    } else {
        (Format::Log, log::reader_for(start)?)
    })
}

/// Reads a list, export, sitemap, log, HAR file or page, packed or not, and passes on each URL as it comes.
pub fn read(mut input: impl Read, options: &Options, sink: Sink) -> Result<Summary, Problem> {
    let mut out =
        Output { options, sink, summary: Summary::default(), visitors: log::Visitors::default(), has_bom: false };
    read_any(&mut input, &mut out, 0)?;
    let is_explained = out
        .summary
        .skipped
        .iter()
        .any(|skipped| matches!(skipped.reason, Skip::NotCrawler | Skip::Encoding | Skip::Doubtful));
    if out.summary.urls == 0 && !is_explained { Err(Problem::NoUrls) } else { Ok(out.summary) }
}

/// A file in the form in which a site keeps it: gzipped, unless it is packed already. Nothing if that is over `limit` bytes.
pub fn packed(input: impl Read, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let (sample, input) = with_sample(input)?;
    let is_packed = matches!(sample[..], [0x1F, 0x8B, ..] | [b'P', b'K', 3, 4, ..]);
    let source: Box<dyn Read> = if is_packed {
        Box::new(input)
    } else {
        Box::new(flate2::read::GzEncoder::new(input, flate2::Compression::default()))
    };
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

fn for_each_line(input: &mut dyn Read, mut visit: impl FnMut(&[u8], u64) -> Progress) -> Progress {
    let mut lines = Lines::new(input);
    while let Some((line, number)) = lines.next_line()? {
        if !line.trim_ascii().is_empty() {
            visit(line.trim_ascii(), number)?;
        }
    }
    Ok(())
}
