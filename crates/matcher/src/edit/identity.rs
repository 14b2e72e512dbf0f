//! An identity for each line that lasts through edits, so that a row keeps its focus while its number changes.

use super::history::shared_ends;
use crate::document::Document;
use std::ops::Range;

/// Names one line for as long as it is in the file, wherever it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineId(u32);

/// Lines in a row whose identities follow each other too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    line: usize,
    id: usize,
    length: usize,
}

/// One identity a line. They are held as runs, so that a huge file takes no more room than a small one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineIds {
    runs: Vec<Run>,
    issued: usize,
}

impl LineIds {
    /// The runs from the one that holds this line.
    fn runs_from(&self, line: usize) -> &[Run] {
        &self.runs[self.runs.partition_point(|run| run.line + run.length <= line)..]
    }

    /// The identity of the line with this number.
    pub fn of(&self, line: usize) -> Option<LineId> {
        let run = self.runs_from(line).first()?;
        Some(LineId((run.id + line.checked_sub(run.line)?) as u32))
    }

    /// The line that has an identity.
    pub fn line(&self, id: LineId) -> Option<usize> {
        let id = id.0 as usize;
        let run = self.runs.iter().find(|run| (run.id..run.id + run.length).contains(&id))?;
        Some(run.line + (id - run.id))
    }

    fn next_line(&self) -> usize {
        self.runs.last().map_or(1, |run| run.line + run.length)
    }

    fn push(&mut self, id: usize, length: usize) {
        match self.runs.last_mut() {
            Some(last) if last.id + last.length == id => last.length += length,
            _ if length > 0 => self.runs.push(Run { line: self.next_line(), id, length }),
            _ => {}
        }
    }

    /// Adds lines with new identities, up to but not including the line `end`.
    fn issue_up_to(&mut self, end: usize) {
        let count = end - self.next_line();
        self.push(self.issued + 1, count);
        self.issued += count;
    }

    /// Adds lines with the identities that these had before.
    fn copy(&mut self, old: &Self, lines: Range<usize>) {
        for run in old.runs_from(lines.start).iter().take_while(|run| run.line < lines.end) {
            let (first, end) = (run.line.max(lines.start), (run.line + run.length).min(lines.end));
            self.push(run.id + (first - run.line), end - first);
        }
    }

    /// The identities after an edit. A moved line keeps its own, and so does an edited one.
    ///
    /// `edited` pairs an old line with the new one that it is known to have become.
    pub fn follow(&self, old: &Document, new: &Document, edited: Option<(usize, usize)>) -> Self {
        let mut ids = Self { runs: Vec::new(), issued: self.issued };
        if old.line_count() == 0 {
            ids.issue_up_to(new.line_count() + 1);
            return ids;
        }
        let (same_start, same_end) = shared_ends(old.bytes(), new.bytes());
        let shortest = old.line_count().min(new.line_count());
        let mut head = old.lines_starting_before(same_start).saturating_sub(1).min(shortest);
        let before_tail = old.lines_starting_before(old.bytes().len() - same_end + 1);
        let mut tail = (old.line_count() - before_tail).min(shortest - head);
        if let Some((was, now)) = edited {
            head = head.min(was.min(now) - 1);
            tail = tail.min((old.line_count() - was).min(new.line_count() - now));
        }
        let (old_lines, new_lines) = (head + 1..old.line_count() + 1 - tail, head + 1..new.line_count() + 1 - tail);

        // Sorted by text. A claimed line's number becomes 0, and those with one text are claimed in order.
        let mut unclaimed: Vec<(&[u8], usize)> = (old.sparse_lines_in(old_lines.clone()))
            .filter(|line| edited.is_none_or(|(was, _)| was != line.number))
            .map(|line| (line.bytes, line.number))
            .collect();
        unclaimed.sort_unstable();
        let sources: Vec<Option<usize>> = (new.sparse_lines_in(new_lines.clone()))
            .map(|line| match edited {
                Some((was, now)) if now == line.number => Some(was),
                _ => {
                    let next = unclaimed.partition_point(|old| *old <= (line.bytes, 0));
                    unclaimed.get_mut(next).filter(|old| old.0 == line.bytes).map(|old| std::mem::take(&mut old.1))
                }
            })
            .collect();
        let mut left_over: Vec<usize> = unclaimed.iter().map(|old| old.1).filter(|&line| line > 0).collect();
        // One line gone and one line new is that line, edited.
        if left_over.len() != 1 || edited.is_some() {
            left_over.clear();
        }

        ids.copy(self, 1..old_lines.start);
        for (line, source) in new.sparse_lines_in(new_lines.clone()).zip(sources) {
            if let Some(source) = source.or_else(|| left_over.pop()) {
                ids.issue_up_to(line.number);
                ids.copy(self, source..source + 1);
            }
        }
        ids.issue_up_to(new_lines.end);
        ids.copy(self, old_lines.end..old.line_count() + 1);
        ids
    }
}
