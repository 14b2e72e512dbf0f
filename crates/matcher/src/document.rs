//! A file's bytes and where its lines are. Parsing cannot fail.

use crate::dialect::Syntax;
use crate::later_lines::{LaterLines, ending_length};
use crate::line::{Field, Line, Shape, Spelling};
use std::ops::Range;

/// Google reads this many bytes and no more; RFC 9309 asks every crawler for at least as many.
pub const READ_LIMIT: usize = 512_000;

/// Robotsmith's interfaces refuse a larger file.
pub const MAX_FILE_BYTES: usize = 10 * 1024 * 1024;

/// Google keeps this much of a line.
const LINE_LIMIT: usize = 16_663;

/// More lines than any real file has.
const LINES_KEPT_PARSED: usize = 100_000;
const BOM: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    end: u32,
    shape: Shape,
}

impl Entry {
    #[inline]
    fn at(bytes: &[u8], start: usize) -> Self {
        let rest = &bytes[start..];
        let content = memchr::memchr3(b'\n', b'\r', b'#', rest).unwrap_or(rest.len());
        let commented = rest.get(content) == Some(&b'#');
        let length = if commented { memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()) } else { content };
        Self { start: start as u32, end: (start + length) as u32, shape: Shape::of(&rest[..content], commented) }
    }
}

/// A robots.txt, byte for byte.
#[derive(Clone, Default)]
pub struct Document {
    bytes: Vec<u8>,
    entries: Vec<Entry>,
    later: LaterLines,
    has_nul: bool,
}

impl std::fmt::Debug for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Document(\"{}\")", self.bytes.escape_ascii())
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for Document {}

impl Document {
    /// Finds the lines in any bytes, up to 4 GiB.
    pub fn parse(bytes: impl Into<Vec<u8>>) -> Self {
        Self::of(bytes.into())
    }

    fn of(bytes: Vec<u8>) -> Self {
        let mut entries = Vec::with_capacity((bytes.len() / 20 + 1).min(LINES_KEPT_PARSED));
        // Google skips even a part of a byte order mark.
        let mut start = bytes.iter().zip(BOM).take_while(|(byte, mark)| byte == mark).count();
        while start < bytes.len() && entries.len() < LINES_KEPT_PARSED {
            let entry = Entry::at(&bytes, start);
            entries.push(entry);
            start = entry.end as usize + ending_length(&bytes[entry.end as usize..]);
        }
        let later = LaterLines::of(&bytes, start, entries.len() + 1);
        Self { has_nul: memchr::memchr(0, &bytes).is_some(), bytes, entries, later }
    }

    #[cold]
    fn later_entry(&self, number: usize) -> Option<Entry> {
        Some(Entry::at(&self.bytes, self.later.start(&self.bytes, number)?))
    }

    /// The bytes that were parsed.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The number of the last line. A final line end starts no new line.
    pub fn line_count(&self) -> usize {
        self.entries.len() + self.later.count()
    }

    /// The line with this number, if there is one.
    #[inline]
    pub fn get(&self, number: usize) -> Option<Line<'_>> {
        let entry = self.entries.get(number.wrapping_sub(1)).copied().or_else(|| self.later_entry(number))?;
        Some(Line { number, bytes: &self.bytes[entry.start as usize..entry.end as usize], shape: entry.shape })
    }

    /// The line with this number, or a blank one outside the file.
    #[inline]
    pub fn line(&self, number: usize) -> Line<'_> {
        self.get(number).unwrap_or_else(|| Line::read(number, b""))
    }

    /// The lines with these numbers.
    pub fn lines_in(&self, numbers: Range<usize>) -> impl DoubleEndedIterator<Item = Line<'_>> {
        numbers.map(|number| self.line(number))
    }

    /// Every line.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = Line<'_>> {
        self.lines_in(1..self.line_count() + 1)
    }

    /// As [`Document::lines_in`], for a search that empty lines cannot change. Far down a huge file, it gives only the
    /// first of each run of them.
    pub fn sparse_lines_in(&self, numbers: Range<usize>) -> impl DoubleEndedIterator<Item = Line<'_>> {
        let parsed = numbers.start..numbers.end.min(self.entries.len() + 1);
        parsed.chain(self.later.sparse(numbers)).map(|number| self.line(number))
    }

    /// As [`Document::sparse_lines_in`], for the whole file.
    pub fn sparse_lines(&self) -> impl DoubleEndedIterator<Item = Line<'_>> {
        self.sparse_lines_in(1..self.line_count() + 1)
    }

    /// Whether a whole byte order mark leads the file.
    pub fn has_bom(&self) -> bool {
        self.bytes.starts_with(BOM)
    }

    /// The first line that does not end within [`READ_LIMIT`].
    pub fn first_unread_line(&self) -> Option<usize> {
        let begun = self.lines_starting_before(READ_LIMIT + 1);
        let is_cut = begun > 0 && self.offset(begun) + self.line(begun).bytes.len() > READ_LIMIT;
        let read = begun - usize::from(is_cut);
        (read < self.line_count()).then_some(read + 1)
    }

    /// What crawlers read of a rule whose pattern [`READ_LIMIT`] cuts short.
    pub fn cut_rule(&self) -> Option<Line<'_>> {
        let whole = self.line(self.first_unread_line()?);
        let kept = whole.bytes.get(..READ_LIMIT.checked_sub(self.offset(whole.number))?)?;
        Some(Line::read(whole.number, kept))
            .filter(|cut| cut.field().is_rule() && !cut.value().is_empty() && cut.value() != whole.value())
    }

    /// Where a line starts in the bytes; the file's length for a line past the last.
    pub(crate) fn offset(&self, number: usize) -> usize {
        match self.entries.get(number - 1) {
            Some(entry) => entry.start as usize,
            None => self.later.start(&self.bytes, number).unwrap_or(self.bytes.len()),
        }
    }

    /// The bytes that end a line; none for an unfinished last line.
    pub(crate) fn ending(&self, number: usize) -> &[u8] {
        &self.bytes[self.offset(number) + self.line(number).bytes.len()..self.offset(number + 1)]
    }

    /// The line end to give a new line: the file's first.
    pub(crate) fn usual_ending(&self) -> &[u8] {
        Some(self.ending(1)).filter(|ending| !ending.is_empty()).unwrap_or(b"\n")
    }

    pub(crate) fn lines_starting_before(&self, offset: usize) -> usize {
        if self.bytes.len() <= offset {
            return self.line_count();
        }
        let (mut fewest, mut most) = (0, self.line_count());
        while fewest < most {
            let middle = (fewest + most).div_ceil(2);
            if self.offset(middle) < offset { fewest = middle } else { most = middle - 1 }
        }
        fewest
    }

    /// The lines among `numbers` as a crawler with this syntax takes them.
    pub(crate) fn seen<'a>(&'a self, numbers: Range<usize>, syntax: &'a Syntax) -> impl Iterator<Item = Line<'a>> {
        let read = self.lines_starting_before(syntax.read_limit);
        let last = (numbers.end - 1).min(read);
        let entries = self.entries.get(numbers.start - 1..last.min(self.entries.len())).unwrap_or_default();
        let later = self.later.sparse(numbers.start..last + 1).map(move |number| self.seen_line(number, syntax));
        let longest = if self.has_nul { 0 } else { LINE_LIMIT as u32 };
        entries
            .iter()
            .zip(numbers)
            .map(move |(&Entry { start, end, shape }, number)| {
                // Nearly every line is one that all dialects take alike.
                let is_usual = number > 1
                    && shape.has_colon
                    && shape.spelling == Spelling::Exact
                    && end - start <= longest
                    && end as usize <= syntax.read_limit;
                if is_usual {
                    Line { number, bytes: &self.bytes[start as usize..end as usize], shape }
                } else {
                    self.seen_line(number, syntax)
                }
            })
            .chain(later)
    }

    fn seen_line(&self, number: usize, syntax: &Syntax) -> Line<'_> {
        let mut line = self.line(number);
        let start = self.offset(number);
        let mut kept = line.bytes.len().min(syntax.read_limit - start);
        if syntax.cuts_lines {
            kept = kept.min(LINE_LIMIT);
            if self.has_nul {
                kept = memchr::memchr(0, &line.bytes[..kept]).unwrap_or(kept);
            }
        }
        if kept < line.bytes.len() {
            line = Line::read(number, &line.bytes[..kept]);
        }
        let shape = &mut line.shape;
        let spoiled = number == 1 && start > 0 && !(syntax.skips_bom && (self.has_bom() || syntax.cuts_lines));
        if shape.has_colon {
            if spoiled || shape.spelling > syntax.loosest_key {
                shape.field = Field::Unknown;
            }
        } else if !matches!(shape.field, Field::Blank | Field::Comment) && (spoiled || syntax.needs_colon) {
            shape.field = Field::Junk;
        }
        line
    }
}
