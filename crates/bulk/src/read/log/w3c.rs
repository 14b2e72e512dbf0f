//! The W3C extended format of IIS and CloudFront. A `#Fields:` line names the values of the lines below it.

use super::fields::NamedRows;
use crate::read::{Output, Progress, for_each_line};
use crate::record::Skip;
use csv::ByteRecord;
use std::io::Read;

pub(super) const FIELDS: &str = "#Fields:";

/// Splits at tabs, or else at the spaces outside quotes.
fn split(line: &[u8], row: &mut ByteRecord) {
    let has_tabs = line.contains(&b'\t');
    let mut is_quoted = false;
    let is_gap = |&byte: &u8| {
        is_quoted ^= byte == b'"';
        if has_tabs { byte == b'\t' } else { byte == b' ' && !is_quoted }
    };
    row.clear();
    for value in line.split(is_gap).filter(|value| has_tabs || !value.is_empty()) {
        row.push_field(value.strip_circumfix(b"\"", b"\"").unwrap_or(value));
    }
}

pub(super) fn read(input: &mut dyn Read, out: &mut Output) -> Progress {
    let (mut rows, mut row) = (NamedRows::default(), ByteRecord::new());
    for_each_line(input, |line, number| {
        if let Some(names) = line.strip_prefix(FIELDS.as_bytes()) {
            let names: Vec<String> = String::from_utf8_lossy(names).split_whitespace().map(str::to_owned).collect();
            if names != rows.names {
                std::mem::take(&mut rows).finish(out)?;
                rows.names = names;
            }
        }
        if line.starts_with(b"#") || rows.names.is_empty() {
            out.skip(Skip::Heading, number, line);
            return Ok(());
        }
        split(line, &mut row);
        rows.push(&row, number, out)
    })?;
    rows.finish(out)
}
