//! Plain lists, and tables with any separator.

use super::columns::{Layout, holds_url, median, number};
use super::limits::Rationed;
use super::page::says_noindex;
use super::{Outcome, Output, corrupt, for_each_line};
use crate::record::{Columns, Format, Problem, Record, Skip, Source};
use csv::{ByteRecord, ReaderBuilder};
use std::io::Read;

/// The columns are chosen from this many rows.
const SAMPLE_ROWS: usize = 200;

fn reader(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}

/// How many columns the sample has with this separator, if it is a table at all.
fn width_with(sample: &str, separator: u8) -> Option<usize> {
    let rows: Vec<ByteRecord> =
        reader(separator).from_reader(sample.as_bytes()).into_byte_records().flatten().take(SAMPLE_ROWS).collect();
    let data: Vec<&ByteRecord> = rows.iter().filter(|row| row.iter().any(holds_url)).collect();
    let width = median(data.iter().map(|row| row.len())).or_else(|| rows.first().map(ByteRecord::len))?;
    let has_header = rows
        .iter()
        .take(12)
        .any(|row| row.len() >= width.max(2) && !row.iter().any(holds_url) && !row[0].starts_with(b"#"));
    let is_even = data.iter().filter(|row| row.len() == width).count() * 10 >= data.len() * 8;
    // URLs hold commas and semicolons too. With no header, what follows the URL has to look like cells.
    let is_cell = |cell: &[u8]| cell.is_empty() || cell.contains(&b' ') || holds_url(cell) || number(cell).is_some();
    let looks_split = |row: &&ByteRecord| !holds_url(&row[0]) || row.iter().skip(1).all(is_cell);
    let is_plain_table =
        is_even && (separator == b'\t' || sample.starts_with('"') || (data.len() > 1 && data.iter().all(looks_split)));
    ((has_header || is_plain_table) && width > 1).then_some(width)
}

pub(super) fn read_text(input: &mut dyn Read, sample: &str, out: &mut Output) -> Outcome {
    let stated = sample.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let found = || {
        [b'|', b',', b';', b'\t']
            .into_iter()
            .filter_map(|separator| Some((separator, width_with(sample, separator)?)))
            .max_by_key(|(_, width)| *width)
    };
    let Some(separator) = stated.or_else(|| Some(found()?.0)).filter(|_| out.options.column.as_deref() != Some("0"))
    else {
        return read_list(input, out);
    };
    let mut rows = reader(separator).from_reader(Rationed::new(input));
    let (mut table, mut row, mut number) = (Table::default(), ByteRecord::new(), 0);
    while rows.read_byte_record(&mut row).map_err(problem)? {
        rows.get_mut().renew();
        number += 1;
        let last = row.iter().next_back().unwrap_or_default();
        if last.contains(&b'\n')
            && last
                .split(|&byte| byte == b'\n')
                .skip(1)
                .any(|line| line.split(|&byte| byte == separator).any(holds_url) && line.contains(&separator))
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

fn read_list(input: &mut dyn Read, out: &mut Output) -> Outcome {
    for_each_line(input, |line, number| {
        let unquoted = line.strip_prefix(b"\"").and_then(|line| line.strip_suffix(b"\"")).unwrap_or(line);
        // With one URL a line there is no column to mistake, so a path may lack its leading slash.
        let is_path = |text: &&str| {
            text.contains(['/', '.']) && text.starts_with(char::is_alphabetic) && !text.contains([' ', '@', '\u{A0}'])
        };
        let bare = str::from_utf8(unquoted).ok().filter(|text| !text.starts_with("http")).filter(is_path);
        bare.or_else(|| out.url_in(unquoted, number)).map_or(Ok(()), |url| out.record(Record::new(url, Source::Listed)))
    })
}

/// Holds the first rows back until they show which columns to take.
#[derive(Default)]
pub(super) struct Table {
    waiting: Vec<(ByteRecord, u64)>,
    layout: Option<Layout>,
}

fn joined(row: &ByteRecord) -> Vec<u8> {
    row.iter().collect::<Vec<_>>().join(&b", "[..])
}

impl Table {
    pub(super) fn push(&mut self, row: &ByteRecord, number: u64, out: &mut Output) -> Outcome {
        if row.as_slice().trim_ascii().is_empty() {
            return Ok(());
        }
        if let Some(layout) = &self.layout {
            return take(layout, row, number, out);
        }
        self.waiting.push((row.clone(), number));
        if self.waiting.len() < SAMPLE_ROWS { Ok(()) } else { self.finish(out) }
    }

    pub(super) fn finish(&mut self, out: &mut Output) -> Outcome {
        if self.layout.is_some() {
            return Ok(());
        }
        let layout = Layout::choose(&self.waiting.iter().map(|(row, _)| row).collect::<Vec<_>>(), out.options)?;
        out.summary.format = Format::Table;
        out.summary.columns.get_or_insert_with(|| Columns {
            names: layout.names.clone(),
            url: layout.url,
            weight: layout.weight,
        });
        let (heading, data) = self.waiting.split_at(layout.heading_rows);
        heading.iter().for_each(|(row, number)| out.skip(Skip::Heading, *number, &joined(row)));
        data.iter().try_for_each(|(row, number)| take(&layout, row, *number, out))?;
        self.layout = Some(layout);
        Ok(())
    }
}

fn take(layout: &Layout, row: &ByteRecord, row_number: u64, out: &mut Output) -> Outcome {
    let cell = |column: usize| row.get(column).unwrap_or_default().trim_ascii();
    let skip = match () {
        () if layout.has_header && row.iter().skip(layout.names.len()).any(|cell| !cell.trim_ascii().is_empty()) => {
            Some(Skip::ExtraCells)
        }
        () if cell(layout.url).is_empty() => Some(Skip::NoUrl),
        () => None,
    };
    if let Some(reason) = skip {
        out.skip(reason, row_number, &joined(row));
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
    let noindex = (noindex || (!layout.robots.is_empty() && status == Some(200))).then_some(noindex);
    out.record(Record {
        url,
        source: Source::Listed,
        weight: layout.weight.and_then(|column| number(cell(column))),
        status,
        noindex,
    })
}
