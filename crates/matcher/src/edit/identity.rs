//! An identity for each line that lasts through edits, so that a row keeps its focus while its number changes.

use super::history::shared_ends;
use crate::document::Document;

/// Names one line for as long as it is in the file, wherever it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineId(u32);

/// One identity a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineIds {
    ids: Vec<LineId>,
    issued: u32,
}

impl LineIds {
    /// The identity of the line with this number.
    pub fn of(&self, line: usize) -> Option<LineId> {
        self.ids.get(line.checked_sub(1)?).copied()
    }

    /// The line that has an identity.
    pub fn line(&self, id: LineId) -> Option<usize> {
        self.ids.iter().position(|&known| known == id).map(|at| at + 1)
    }

    /// The identities after an edit. A moved line keeps its own, and so does an edited one.
    ///
    /// `edited` pairs an old line with the new one that it is known to have become.
    pub fn follow(&self, old: &Document, new: &Document, edited: Option<(usize, usize)>) -> Self {
        if old.line_count() == 0 {
            let issued = self.issued + new.line_count() as u32;
            return Self { ids: (self.issued + 1..issued + 1).map(LineId).collect(), issued };
        }
        let (same_start, same_end) = shared_ends(old.bytes(), new.bytes());
        let shortest = old.line_count().min(new.line_count());
        let mut head = (1..=shortest).take_while(|&line| old.offset(line + 1) < same_start).count();
        let from_end = |back: usize| old.bytes().len() - old.offset(old.line_count() - back);
        let mut tail = (0..shortest - head).take_while(|&back| from_end(back) < same_end).count();
        if let Some((was, now)) = edited {
            head = head.min(was.min(now) - 1);
            tail = tail.min((old.line_count() - was).min(new.line_count() - now));
        }
        let (old_lines, new_lines) = (head + 1..old.line_count() + 1 - tail, head + 1..new.line_count() + 1 - tail);

        // Sorted by text. A claimed line's number becomes 0, and those with one text are claimed in order.
        let mut unclaimed: Vec<(&[u8], usize)> = (old.sparse_lines_in(old_lines))
            .filter(|line| edited.is_none_or(|(was, _)| was != line.number))
            .map(|line| (line.bytes, line.number))
            .collect();
        unclaimed.sort_unstable();
        let sources: Vec<Option<usize>> = (new.lines_in(new_lines.clone()))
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
        left_over.truncate(if left_over.len() == 1 && edited.is_none() { 1 } else { 0 });

        let (mut ids, mut issued) = (self.ids[..head].to_vec(), self.issued);
        for source in sources {
            match source.or_else(|| left_over.pop()) {
                Some(line) => ids.push(self.ids[line - 1]),
                None => {
                    issued += 1;
                    ids.push(LineId(issued));
                }
            }
        }
        ids.extend(&self.ids[self.ids.len() - tail..]);
        Self { ids, issued }
    }
}
