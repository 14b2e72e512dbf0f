//! Plain lists, and tables with any separator.

use super::columns::{Layout, amount, holds_url, joined, median, number};
use super::limits::Rationed;
use super::log::LogFields;
use super::page::says_noindex;
use super::{Output, Progress, SAMPLE_ROWS, corrupt, for_each_line, is_in_doubt};
use crate::record::{Columns, Format, Problem, Record, Role, Skip, Source, is_named_sitemap};
use csv::{ByteRecord, ReaderBuilder};
use std::io::Read;

fn reader(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}

#[derive(Clone, Copy)]
struct Shape {
    separator: u8,
    width: usize,
    /// The separator may as well be part of the URLs.
    is_in_doubt: bool,
}

/// The shape that the sample has with this separator, if it is a table at all.
///
/// URLs hold commas and semicolons too, so what follows one has to look like cells and not like the rest of a URL.
fn shape_with(sample: &str, separator: u8) -> Option<Shape> {
    let rows: Vec<ByteRecord> =
        reader(separator).from_reader(sample.as_bytes()).into_byte_records().flatten().take(SAMPLE_ROWS).collect();
    let first_url = rows.iter().position(|row| row.iter().any(holds_url)).unwrap_or(rows.len());
    let data: Vec<&ByteRecord> = rows.iter().filter(|row| row.iter().any(holds_url)).collect();
    let width = median(data.iter().map(|row| row.len()))
        .or_else(|| rows.first().map(ByteRecord::len))
        .filter(|&width| width > 1)?;
    let certain = Shape { separator, width, is_in_doubt: false };
    let after_url = || data.iter().filter(|row| holds_url(&row[0])).flat_map(|row| row.iter().skip(1));
    let is_cell = |cell: &[u8]| cell.is_empty() || cell.contains(&b' ') || holds_url(cell) || number(cell).is_some();
    let is_url_tail = |cell: &[u8]| !is_cell(cell) && (cell.contains(&b'?') || cell.ends_with(b".html"));

    let is_header = |row: &ByteRecord| row.len() >= width && !row.iter().any(holds_url) && !row[0].starts_with(b"#");
    let has_header = rows.iter().take(first_url + 6).any(is_header);
    let is_even = data.iter().filter(|row| row.len() == width).count() * 10 >= data.len() * 8;
    if separator == b'\t' || sample.starts_with('"') {
        return (has_header || is_even).then_some(certain);
    }
    if has_header {
        return (after_url().filter(|cell| is_url_tail(cell)).count() * 3 < data.len().max(1)).then_some(certain);
    }
    // `/product,123` is as likely one URL as a URL and its clicks.
    let is_in_doubt = after_url().next().is_some() && !after_url().any(|cell| cell.contains(&b' ') || holds_url(cell));
    (is_even && data.len() > 1 && first_url == 0 && after_url().all(is_cell))
        .then_some(Shape { is_in_doubt, ..certain })
}

pub(super) fn read_text(input: &mut dyn Read, sample: &str, out: &mut Output) -> Progress {
    let stated = sample.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let found =
        || b"|,;\t".iter().filter_map(|&separator| shape_with(sample, separator)).max_by_key(|shape| shape.width);
    let shape = stated.map(|separator| Shape { separator, width: 2, is_in_doubt: false }).or_else(found);
    let Shape { separator, width, .. } = match (shape, out.options.columns.get(&Role::Url).map(String::as_str)) {
        (None, _) | (_, Some("0")) => return read_list(input, out),
        (Some(shape), None) if shape.is_in_doubt => return Err(Problem::AmbiguousSeparator),
        (Some(shape), _) => shape,
    };
    let mut rows = reader(separator).from_reader(Rationed::new(input));
    let (mut table, mut row, mut number) = (Table::default(), ByteRecord::new(), 0);
    let is_whole_row = |line: &[u8]| {
        let cells = || line.split(|&byte| byte == separator);
        cells().count() >= width && cells().any(holds_url)
    };
    while rows.read_byte_record(&mut row).map_err(problem)? {
        rows.get_mut().renew();
        number += 1;
        if row.as_slice().contains(&b'\n')
            && row.iter().any(|cell| cell.split(|&byte| byte == b'\n').skip(1).any(is_whole_row))
        {
            return Err(Problem::UnclosedQuote(number));
        }
        table.push(&row, number, out)?;
    }
    table.finish(out)
}

fn problem(error: csv::Error) -> Problem {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        other => corrupt(format!("{other:?}")),
    }
}

/// The URLs of a line that holds nothing else, but more than one.
fn several_urls(line: &[u8]) -> Option<Vec<&str>> {
    let words: Vec<&str> =
        str::from_utf8(line).ok()?.split_whitespace().map(|word| word.trim_end_matches([',', ';'])).collect();
    words
        .iter()
        .all(|word| word.starts_with("http") && word.contains("://") || word.len() > 1 && word.starts_with('/'))
        .then_some(words)
}

fn read_list(input: &mut dyn Read, out: &mut Output) -> Progress {
    let source = if is_named_sitemap(&out.options.name) { Source::Sitemap } else { Source::Listed };
    for_each_line(input, |line, number| {
        let unquoted = line.strip_circumfix(b"\"", b"\"").unwrap_or(line);
        if memchr::memchr(b' ', line).is_some()
            && let Some(urls) = several_urls(line)
        {
            for url in urls {
                out.record(Record::new(url, source))?;
            }
            return Ok(());
        }
        // With one URL a line there is no column to mistake, so a path may lack its leading slash.
        let is_path = |text: &&str| {
            text.contains(['/', '.']) && text.starts_with(char::is_alphabetic) && !text.contains([' ', '@', '\u{A0}'])
        };
        let without_scheme = if unquoted.starts_with(b"http") { None } else { str::from_utf8(unquoted).ok() };
        let bare = without_scheme.filter(is_path).filter(|text| !is_in_doubt(text));
        match bare {
            Some(path) => out.record(Record::new(path, source)),
            None => out.record_cell(unquoted, number, source),
        }
    })
}

/// Holds the first rows back until they show which columns to take.
#[derive(Default)]
pub(super) struct Table {
    waiting: Vec<(ByteRecord, u64)>,
    kind: Option<Kind>,
}

enum Kind {
    Export(Layout),
    Log(LogFields),
}

impl Kind {
    fn take(&self, row: &ByteRecord, number: u64, out: &mut Output) -> Progress {
        match self {
            Self::Export(layout) => take(layout, row, number, out),
            Self::Log(fields) => fields.take(row, number, out),
        }
    }
}

impl Table {
    pub(super) fn push(&mut self, row: &ByteRecord, number: u64, out: &mut Output) -> Progress {
        if row.as_slice().trim_ascii().is_empty() {
            return Ok(());
        }
        if let Some(kind) = &self.kind {
            return kind.take(row, number, out);
        }
        self.waiting.push((row.clone(), number));
        if self.waiting.len() < SAMPLE_ROWS { Ok(()) } else { self.finish(out) }
    }

    pub(super) fn finish(&mut self, out: &mut Output) -> Progress {
        if self.kind.is_some() {
            return Ok(());
        }
        let rows: Vec<&ByteRecord> = self.waiting.iter().map(|(row, _)| row).collect();
        let layout = Layout::choose(&rows, out.options)?;
        let (heading, data) = self.waiting.split_at(layout.heading_rows);
        let fields = LogFields::choose(&layout.names, &rows[layout.heading_rows..], out.options);
        let is_chosen_as_log = out.options.columns.keys().any(|&role| role != Role::Url);
        let (kind, format, columns) = if is_chosen_as_log || fields.as_ref().is_ok_and(LogFields::is_of_requests) {
            let fields = fields?;
            let columns = fields.columns();
            (Kind::Log(fields), Format::Log, columns)
        } else {
            let (names, other_urls) = (layout.names.clone(), layout.other_urls.clone());
            let columns = Columns {
                names,
                url: layout.url,
                other_urls,
                weight: layout.weight,
                is_crawl: layout.is_crawl(),
                log_fields: None,
            };
            let format = if layout.old_url.is_some() { Format::Redirects } else { Format::Table };
            (Kind::Export(layout), format, columns)
        };
        out.summary.format = format;
        out.summary.columns.get_or_insert(columns);
        for (row, number) in heading {
            out.skip(Skip::Heading, *number, &joined(row));
        }
        let kind = self.kind.insert(kind);
        for (row, number) in data {
            kind.take(row, *number, out)?;
        }
        Ok(())
    }
}

fn take(layout: &Layout, row: &ByteRecord, row_number: u64, out: &mut Output) -> Progress {
    let cell = |column: usize| row.get(column).unwrap_or_default().trim_ascii();
    let has_extra_cells =
        layout.has_header && row.iter().skip(layout.names.len()).any(|cell| !cell.trim_ascii().is_empty());
    if let Some(old_url) = layout.old_url.filter(|_| !has_extra_cells) {
        for (column, source) in [(old_url, Source::OldUrl), (layout.url, Source::NewUrl)] {
            match cell(column) {
                text if text.is_empty() || holds_url(text) => out.record_cell(text, row_number, source)?,
                // Whatever stands in a map was meant as a URL, so leaving it out must not pass.
                text => out.skip(Skip::Doubtful, row_number, text),
            }
        }
        return Ok(());
    }
    if has_extra_cells || cell(layout.url).is_empty() {
        out.skip(if has_extra_cells { Skip::ExtraCells } else { Skip::NoUrl }, row_number, &joined(row));
        return Ok(());
    }
    let Some(url) = out.url_in(cell(layout.url), row_number) else { return Ok(()) };
    // A crawler that obeyed the block reports status 0, and has seen no tags.
    let status = layout
        .status
        .and_then(|column| number(cell(column)))
        .map(|status| status as u16)
        .filter(|status| (100..600).contains(status));
    let noindex =
        layout.robots.iter().any(|&column| says_noindex(&String::from_utf8_lossy(cell(column)), &out.options.agent));
    let says = |word: &str| {
        layout.robots.iter().chain(&layout.indexability).any(|&column| {
            cell(column).get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
        })
    };
    let names_other_page =
        layout.canonical.is_some_and(|column| holds_url(cell(column)) && !url.as_bytes().ends_with(cell(column)));
    let is_canonicalised = says("canonicali") || names_other_page;
    let is_denied = layout
        .indexability
        .is_some_and(|column| matches!(cell(column).first(), None | Some(b'N' | b'n' | b'F' | b'f' | b'0')));
    let is_indexable = layout.is_crawl()
        && !is_canonicalised
        && !is_denied
        && (status == Some(200) || (layout.status.is_none() && layout.indexability.is_some()));
    let noindex = (noindex || is_indexable).then_some(noindex);
    let weight = layout.weight.and_then(|column| amount(cell(column), layout.has_decimals));
    let found_on = layout.found_on.and_then(|column| str::from_utf8(cell(column)).ok());
    out.record(Record { weight, status, noindex, is_canonicalised, found_on, ..Record::new(url, Source::Listed) })
}
