//! An identity for each line that lasts through edits, so that a row keeps its focus while its number changes.

use super::history::shared_ends;
use crate::document::Document;
use std::collections::{BTreeMap, VecDeque};

/// One identity a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineIds {
    ids: Vec<u32>,
    issued: u32,
}

impl LineIds {
    /// The identity of a line; 0 outside the file.
    pub fn of(&self, line: usize) -> u32 {
        self.ids.get(line.wrapping_sub(1)).copied().unwrap_or(0)
    }

    /// The line that has an identity.
    pub fn line(&self, id: u32) -> Option<usize> {
        self.ids.iter().position(|&known| known == id).map(|at| at + 1)
    }

    /// The identities after an edit. A moved line keeps its own, and so does an edited one.
    ///
    /// `edited` pairs an old line with the new one that it is known to have become.
    pub fn follow(&self, old: &Document, new: &Document, edited: Option<(usize, usize)>) -> Self {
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

        let mut unclaimed: BTreeMap<&[u8], VecDeque<usize>> = BTreeMap::new();
        for line in old.lines_in(old_lines).filter(|line| edited.is_none_or(|(was, _)| was != line.number)) {
            unclaimed.entry(line.bytes).or_default().push_back(line.number);
        }
        let sources: Vec<Option<usize>> = (new.lines_in(new_lines.clone()))
            .map(|line| match edited {
                Some((was, now)) if now == line.number => Some(was),
                _ => unclaimed.get_mut(line.bytes)?.pop_front(),
            })
            .collect();
        let mut left_over: Vec<usize> = unclaimed.into_values().flatten().collect();
        // One line gone and one line new is that line, edited.
        left_over.truncate(if left_over.len() == 1 && edited.is_none() { 1 } else { 0 });

        let mut issued = self.issued;
        let middle = sources.into_iter().map(|source| {
            source.or_else(|| left_over.pop()).map_or_else(
                || {
                    issued += 1;
                    issued
                },
                |line| self.of(line),
            )
        });
        let ids = self.ids[..head]
            .iter()
            .copied()
            .chain(middle)
            .chain(self.ids[self.ids.len() - tail..].iter().copied())
            .collect();
        Self { ids, issued }
    }
}
