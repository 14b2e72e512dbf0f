//! Results on standard output, in the chosen format, and notices on standard error.

use crate::Finding;
use crate::arguments::Format;
use std::borrow::Cow;
use std::io::{self, BufWriter, StdoutLock, Write};

/// A value in a row of machine output.
#[derive(serde::Serialize)]
#[serde(untagged)]
pub enum Cell<'a> {
    Text(Option<&'a str>),
    Number(Option<usize>),
    Amount(Option<f32>),
    List(&'a [String]),
    Numbers(&'a [usize]),
    Flag(bool),
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Some(text))
    }
}

impl Cell<'_> {
    fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.unwrap_or_default().into(),
            Self::Number(number) => number.map_or_default(|number| number.to_string()).into(),
            Self::Amount(amount) => amount.map_or_default(|amount| amount.to_string()).into(),
            Self::Numbers(numbers) => numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ").into(),
            Self::Flag(flag) => flag.to_string().into(),
            Self::List(items) => items.join(" ").into(),
        }
    }
}

/// A file's text must not steer the terminal.
fn printable(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().fold(true, |plain, byte| plain & (b' '..0x7F).contains(&byte));
    if is_plain { text.into() } else { text.replace(|c: char| c.is_control() && c != '\t', "\u{FFFD}").into() }
}

pub fn notice(text: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", printable(text.as_ref()));
}

pub fn print(bytes: &[u8]) -> anyhow::Result<Finding> {
    io::stdout().write_all(bytes)?;
    Ok(Finding::Fine)
}

/// Rows for machines, or lines for people; whichever the format does not use is dropped.
pub struct Table {
    format: Format,
    keys: &'static [&'static str],
    out: BufWriter<StdoutLock<'static>>,
    csv: String,
}

impl Table {
    pub fn new(format: Format, keys: &'static [&'static str]) -> io::Result<Self> {
        let mut table =
            Self { format, keys, out: BufWriter::with_capacity(1 << 16, io::stdout().lock()), csv: String::new() };
        if format == Format::Csv {
            table.row(&keys.iter().map(|&key| key.into()).collect::<Vec<_>>())?;
        }
        Ok(table)
    }

    pub fn is_text(&self) -> bool {
        self.format == Format::Text
    }

    pub fn line(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        if self.is_text() {
            self.out.write_all(printable(text.as_ref()).as_bytes())?;
            self.out.write_all(b"\n")?;
        }
        Ok(())
    }

    pub fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        match self.format {
            Format::Text => Ok(()),
            Format::Csv => {
                let texts: Vec<_> = cells.iter().map(Cell::text).collect();
                self.csv.clear();
                robotsmith_bulk::push_row(&mut self.csv, &texts.iter().map(|text| &**text).collect::<Vec<_>>());
                self.out.write_all(self.csv.as_bytes())
            }
            Format::Jsonl => {
                serde::Serializer::collect_map(
                    &mut serde_json::Serializer::new(&mut self.out),
                    self.keys.iter().zip(cells),
                )?;
                self.out.write_all(b"\n")
            }
        }
    }

    pub fn finish(mut self, failed: bool) -> anyhow::Result<Finding> {
        self.out.flush()?;
        Ok(Finding::failed_if(failed))
    }
}
