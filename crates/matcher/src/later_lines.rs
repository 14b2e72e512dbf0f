//! Where the lines far down a huge file start. They are parsed when asked for, so that millions take little memory.

use std::ops::Range;

/// One line with text, or several empty lines in a row that end alike.
#[derive(Clone, Copy)]
struct Run {
    number: u32,
    start: u32,
}

#[derive(Clone, Default)]
pub(crate) struct LaterLines {
    runs: Vec<Run>,
    count: usize,
}

/// The length of the line end that `bytes` start with.
#[inline]
pub(crate) fn ending_length(bytes: &[u8]) -> usize {
    if bytes.starts_with(b"\r\n") { 2 } else { 1 }
}

impl LaterLines {
    /// The lines from the one that has the number `first` and begins at `start`.
    pub fn of(bytes: &[u8], mut start: usize, first: usize) -> Self {
        let mut lines = Self::default();
        while start < bytes.len() {
            lines.runs.push(Run { number: (first + lines.count) as u32, start: start as u32 });
            let rest = &bytes[start..];
            let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            let ending = ending_length(&rest[length..]);
            let repeats = |ending: u8| rest.iter().take_while(|&&byte| byte == ending).count();
            let copies = match rest {
                [b'\r', b'\n', ..] => rest.as_chunks().0.iter().take_while(|&pair| pair == b"\r\n").count(),
                // The last CR may be half of a CRLF.
                [b'\r', ..] => (repeats(b'\r') - 1).max(1),
                [b'\n', ..] => repeats(b'\n'),
                _ => 1,
            };
            lines.count += copies;
            start += (length + ending) * copies;
        }
        lines.runs.shrink_to_fit();
        lines
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Where the line with this number starts, if it is one of these.
    pub fn start(&self, bytes: &[u8], number: usize) -> Option<usize> {
        let first = self.runs.first()?.number as usize;
        if !(first..first + self.count).contains(&number) {
            return None;
        }
        let run = self.runs[self.runs.partition_point(|run| run.number as usize <= number) - 1];
        let start = run.start as usize;
        Some(start + (number - run.number as usize) * ending_length(&bytes[start..]))
    }

    /// The first number of each run that starts among `numbers`.
    pub fn sparse(&self, numbers: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
        let place = |bound: usize| self.runs.partition_point(|run| (run.number as usize) < bound);
        let among = self.runs.get(place(numbers.start)..place(numbers.end)).unwrap_or_default();
        among.iter().map(|run| run.number as usize)
    }
}
