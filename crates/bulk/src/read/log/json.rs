//! Logs in JSON: an object on each line, or one array of them. Nested keys become names such as `request.uri`.

use super::fields::NamedRows;
use crate::read::limits::read_whole;
use crate::read::{Output, Progress, corrupt, for_each_line};
use crate::record::{Format, Skip, Source};
use csv::ByteRecord;
use rustc_hash::FxHashMap;
use serde_json::Value;
use serde_json::value::RawValue;
use std::io::Read;

/// Keys that are made up anew for each request must not fill the memory.
const MOST_NAMES: usize = 500;

#[derive(Default)]
struct Objects {
    rows: NamedRows,
    columns: FxHashMap<String, usize>,
    cells: Vec<String>,
}

impl Objects {
    fn fill(&mut self, name: &mut String, value: Value) {
        let text = match value {
            Value::Object(object) => {
                for (key, inner) in object {
                    let outer = name.len();
                    name.extend([if outer == 0 { "" } else { "." }, &key]);
                    self.fill(name, inner);
                    name.truncate(outer);
                }
                return;
            }
            // Caddy gives each header as a list.
            Value::Array(items) => return self.fill(name, items.into_iter().next().unwrap_or_default()),
            Value::Null => String::new(),
            Value::String(text) => text,
            other => other.to_string(),
        };
        if let Some(&column) = self.columns.get(name) {
            self.cells[column] = text;
        } else if !self.rows.is_settled() && self.cells.len() < MOST_NAMES {
            self.columns.insert(name.clone(), self.cells.len());
            self.rows.add_name(name);
            self.cells.push(text);
        }
    }

    fn push(&mut self, text: &[u8], number: u64, out: &mut Output) -> Progress {
        match serde_json::from_slice(text) {
            Ok(object @ Value::Object(_)) => {
                self.cells.fill(String::new());
                self.fill(&mut String::new(), object);
                self.rows.push(&ByteRecord::from(&self.cells[..]), number, out)
            }
            Ok(Value::String(url)) => {
                out.summary.format = Format::List;
                out.record_cell(url.as_bytes(), number.max(2), Source::Listed)
            }
            _ => {
                out.skip(if text.starts_with(b"{") { Skip::Doubtful } else { Skip::Unreadable }, number, text);
                Ok(())
            }
        }
    }
}

pub(super) fn read_lines(input: &mut dyn Read, out: &mut Output) -> Progress {
    let mut objects = Objects::default();
    for_each_line(input, |line, number| objects.push(line, number, out))?;
    objects.rows.finish(out)
}

pub(in crate::read) fn is_array(sample: &str) -> bool {
    sample.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '"']))
}

pub(in crate::read) fn read_array(input: &mut dyn Read, out: &mut Output) -> Progress {
    let bytes = read_whole(input)?;
    let mut objects = Objects::default();
    for (item, number) in serde_json::from_slice::<Vec<&RawValue>>(&bytes).map_err(corrupt)?.into_iter().zip(1..) {
        objects.push(item.get().as_bytes(), number, out)?;
    }
    objects.rows.finish(out)
}
