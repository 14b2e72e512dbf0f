//! Finds out from its content what a file is, and hands it to the reader for that.

mod archive;
mod columns;
mod limits;
mod log;
mod page;
mod sitemap;
mod table;

use crate::record::{Format, Options, Problem, Record, Skip, Skipped, Summary};
use limits::{Lines, Unpacking};
use robotsmith_matcher::Url;
use std::io::{self, Read};

/// This much of a file's start tells its format.
const SAMPLE_BYTES: u64 = 64 * 1024;
const SKIPPED_ROWS_KEPT: usize = 1_000;
const MOST_NESTED_ARCHIVES: usize = 2;

/// Takes each record, and can stop the reading.
pub type Sink<'a> = &'a mut dyn FnMut(Record) -> Result<(), Problem>;

type Outcome = Result<(), Problem>;

/// Where a reader puts what it finds.
struct Output<'a> {
    options: &'a Options,
    sink: Sink<'a>,
    summary: Summary,
}

impl Output<'_> {
    fn record(&mut self, record: Record) -> Outcome {
        self.summary.urls += 1;
        (self.sink)(record)
    }

    fn skip(&mut self, reason: Skip, row: u64, text: &[u8]) {
        let all = &mut self.summary.skipped;
        let position = all.iter().position(|skipped| skipped.reason == reason).unwrap_or_else(|| {
            all.push(Skipped { reason, count: 0, rows: Vec::new() });
            all.len() - 1
        });
        all[position].count += 1;
        if all[position].rows.len() < SKIPPED_ROWS_KEPT {
            all[position].rows.push((row, String::from_utf8_lossy(&text[..text.len().min(200)]).into_owned()));
        }
    }

    /// The URL in a cell; otherwise the row is skipped, with its reason.
    fn url_in<'c>(&mut self, cell: &'c [u8], row: u64) -> Option<&'c str> {
        match str::from_utf8(cell).map(str::trim) {
            Ok(text) if is_url(text) => return Some(text),
            Ok(text) => {
                self.skip(if row == 1 && !text.contains("://") { Skip::Heading } else { Skip::NoUrl }, row, cell)
            }
            Err(_) => self.skip(Skip::Encoding, row, cell),
        }
        None
    }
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

fn read_any(input: &mut dyn Read, out: &mut Output, depth: usize) -> Outcome {
    let (sample, mut input) = with_sample(input)?;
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

fn read_text(input: impl Read, out: &mut Output) -> Outcome {
    let (sample, mut input) = with_sample(input)?;
    let is_whole = (sample.len() as u64) < SAMPLE_BYTES;
    let sample = String::from_utf8_lossy(&sample);
    let start = sample.trim_start();
    let (format, read): (_, fn(&mut dyn Read, &mut Output) -> Outcome) = match () {
        () if sample.matches('\0').count() > 8 || start.starts_with("%PDF") => return Err(Problem::Unsupported),
        () if start.starts_with("HTTP/") => (Format::Page, page::read_html),
        () if start.starts_with('<') && sitemap::is_one(start) => (Format::Sitemap, sitemap::read),
        () if start.starts_with('<') => (Format::Page, page::read_html),
        () if page::is_har(start) => (Format::Har, page::read_har),
        () if log::is_one(start) => (Format::Log, log::read),
        () => {
            let whole_lines =
                if is_whole { &sample } else { sample.rsplit_once(['\n', '\r']).map_or(&*sample, |(lines, _)| lines) };
            return table::read_text(&mut input, whole_lines, out);
        }
    };
    out.summary.format = format;
    read(&mut input, out)
}

/// Reads a list, export, sitemap, log, HAR file or page, packed or not, and passes on each URL as it comes.
pub fn read(mut input: impl Read, options: &Options, sink: Sink) -> Result<Summary, Problem> {
    let mut out = Output { options, sink, summary: Summary::default() };
    read_any(&mut input, &mut out, 0)?;
    let is_explained =
        out.summary.skipped.iter().any(|skipped| matches!(skipped.reason, Skip::NotCrawler | Skip::Encoding));
    if out.summary.urls == 0 && !is_explained { Err(Problem::NoUrls) } else { Ok(out.summary) }
}

fn for_each_line(input: &mut dyn Read, mut visit: impl FnMut(&[u8], u64) -> Outcome) -> Outcome {
    let mut lines = Lines::new(input);
    while let Some((line, number)) = lines.next_line()? {
        if !line.trim_ascii().is_empty() {
            visit(line.trim_ascii(), number)?;
        }
    }
    Ok(())
}
