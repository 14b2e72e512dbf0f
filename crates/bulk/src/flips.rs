//! The URLs whose verdict differs between two files.

use crate::collection::Collection;
use crate::judge::Outcome;
use crate::results::{Results, Row, by_path};
use crate::weights::Weight;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One URL that changes verdict for one crawler.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlippedUrl {
    /// Its first row in the collection.
    pub position: u32,
    /// The weight of all its rows.
    pub weight: Option<f32>,
}

/// The URLs that flip between one pair of deciding lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flip {
    /// Whether they are now allowed.
    pub now_allowed: bool,
    /// The deciding line before.
    pub old_line: Option<usize>,
    /// The deciding line now.
    pub new_line: Option<usize>,
    /// How many.
    pub count: u64,
    /// Their weight in all.
    pub weight: f64,
}

/// The URLs whose verdict an edit changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flips {
    /// How many.
    pub count: u64,
    /// How many rows hold them, such as hits in a log.
    pub with_repeats: u64,
    /// By deciding lines, heaviest first.
    pub by_lines: Vec<Flip>,
    /// The heaviest.
    pub rows: Vec<Row>,
}

impl Results {
    /// The URLs whose verdict differs from `before`, heaviest first. One that several rows hold counts once.
    pub fn flipped(&self, urls: &Collection, before: &Self) -> Vec<FlippedUrl> {
        let differs = |&position: &usize| self.judged[position].outcome != before.judged[position].outcome;
        let mut flipped = self.distinct(urls, (0..self.judged.len()).filter(differs));
        let weight = |url: &FlippedUrl| url.weight.unwrap_or(0.0);
        flipped.sort_unstable_by(|a, b| weight(b).total_cmp(&weight(a)).then(a.position.cmp(&b.position)));
        flipped
    }

    /// Each URL and crawler among these rows once, with its weight. Sorting finds the repeats in little memory.
    pub(crate) fn distinct(&self, urls: &Collection, positions: impl Iterator<Item = usize>) -> Vec<FlippedUrl> {
        let same_path = |&a: &u32, &b: &u32| urls.path_text(a as usize) == urls.path_text(b as usize);
        let reader = |&row: &u32| (self.judged[row as usize].file, self.agent(urls.entries[row as usize].source));
        let one = |rows: &[u32]| {
            let mut weight = Weight::default();
            for &row in rows {
                weight.add(&urls.entries[row as usize]);
            }
            FlippedUrl { position: rows[0], weight: weight.total() }
        };
        let mut distinct = Vec::new();
        for rows in
            by_path(urls, &positions.map(|position| position as u32).collect::<Vec<_>>()).chunk_by_mut(same_path)
        {
            rows.sort_by_key(reader);
            distinct.extend(rows.chunk_by(|a, b| reader(a) == reader(b)).map(one));
        }
        distinct
    }

    /// The flipped URLs by deciding lines, with the first `listed` in full.
    pub fn flips(&self, urls: &Collection, before: &Self, listed: usize) -> Flips {
        let flipped = self.flipped(urls, before);
        let mut by_lines = BTreeMap::new();
        for url in &flipped {
            let (old, new) = (before.judged[url.position as usize], self.judged[url.position as usize]);
            let (now_allowed, old_line, new_line) = (new.outcome == Outcome::Allowed, old.line(), new.line());
            let none_yet = Flip { now_allowed, old_line, new_line, count: 0, weight: 0.0 };
            let flip = by_lines.entry((now_allowed, old_line, new_line)).or_insert(none_yet);
            flip.count += 1;
            flip.weight += f64::from(url.weight.unwrap_or(0.0));
        }
        let mut by_lines: Vec<Flip> = by_lines.into_values().collect();
        by_lines.sort_by(|a, b| b.weight.total_cmp(&a.weight).then(b.count.cmp(&a.count)));
        let row = |url: &FlippedUrl| Row { weight: url.weight, ..self.row(urls, url.position as usize) };
        let with_repeats =
            self.judged.iter().zip(&before.judged).filter(|(new, old)| new.outcome != old.outcome).count();
        Flips {
            count: flipped.len() as u64,
            with_repeats: with_repeats as u64,
            by_lines,
            rows: flipped.iter().take(listed).map(row).collect(),
        }
    }
}
