//! Records that own their text, so that one thread can read them while another judges them.

use robotsmith_bulk::Record;
use std::range::Range;

struct Stored {
    url: Range<usize>,
    found_on: Option<Range<usize>>,
    rest: Record<'static>,
}

#[derive(Default)]
pub(super) struct Batch {
    text: String,
    stored: Vec<Stored>,
}

impl Batch {
    fn keep(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        Range { start: self.text.len() - text.len(), end: self.text.len() }
    }

    pub fn push(&mut self, record: Record) {
        let (url, found_on) = (self.keep(record.url), record.found_on.map(|page| self.keep(page)));
        self.stored.push(Stored { url, found_on, rest: Record { url: "", found_on: None, ..record } });
    }

    pub fn len(&self) -> usize {
        self.stored.len()
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        self.stored.iter().map(|stored| Record {
            url: &self.text[stored.url],
            found_on: stored.found_on.map(|page| &self.text[page]),
            ..stored.rest
        })
    }
}
