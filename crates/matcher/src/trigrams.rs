//! Finds the wildcard rules that might match a path, by three literal bytes of each.

use crate::pattern::Pattern;
use crate::rules::RuleSet;

/// Up to eight bytes of a literal piece, the last three of which are the trigram. The last byte is the lowest.
#[derive(Clone, Copy, Debug, Default)]
struct Fragment {
    bytes: u64,
    mask: u64,
}

/// The fragments of the pieces after a pattern's first `*`.
fn fragments(pattern: Pattern) -> impl Iterator<Item = Fragment> {
    let slide = |last: &mut Fragment, &byte: &u8| {
        *last = if byte == b'*' {
            Fragment { bytes: 0, mask: 0 }
        } else {
            Fragment { bytes: last.bytes << 8 | u64::from(byte), mask: last.mask << 8 | 0xFF }
        };
        Some(*last)
    };
    let rest = &pattern.text[pattern.prefix().len()..];
    rest.iter().scan(Fragment { bytes: 0, mask: 0 }, slide).filter(|fragment| fragment.mask >= 0xFF_FFFF)
}

pub(crate) fn has_trigram(pattern: Pattern) -> bool {
    fragments(pattern).next().is_some()
}

impl Fragment {
    /// A rough weight for how often URLs hold it, from its length and the letters that English words use most.
    fn commonness(self) -> u32 {
        let weight = |byte: &u8| match byte {
            b'/' | b'e' | b't' | b'a' | b'o' | b'i' | b'n' | b's' | b'r' => 3,
            b'a'..=b'z' | b'-' | b'0'..=b'9' => 2,
            _ => 1,
        };
        self.bytes.to_le_bytes()[..3].iter().map(weight).product::<u32>() << (self.mask.leading_zeros() / 8)
    }
}

const FILTER_SIZE: usize = 1 << 14;
const FILTER_SHIFT: u32 = 32 - FILTER_SIZE.ilog2();

/// Of the lowest three bytes.
#[inline]
fn hash(bytes: u32) -> usize {
    bytes.wrapping_mul(0x9E37_79B1 << 8) as usize
}

/// A rule as it is filed.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    fragment: Fragment,
    /// The bit of the trie node that its leading literal ends at.
    node_bit: u32,
    position: u32,
}

/// A hash table from a trigram to the rules filed under it.
#[derive(Debug, Default)]
pub(crate) struct Trigrams {
    shift: u32,
    /// Whether some filed trigram has this hash.
    filter: Vec<bool>,
    /// Where each slot's entries start.
    slots: Vec<u32>,
    entries: Vec<Entry>,
}

impl Trigrams {
    /// Files rules, each given as its position and its node's bit.
    pub(crate) fn new(set: &RuleSet, rules: &[(u32, u32)]) -> Self {
        if rules.is_empty() {
            return Self::default();
        }
        let size = (rules.len() * 16).next_power_of_two().max(1024);
        let mut table = Self {
            shift: 32 - size.ilog2(),
            filter: vec![false; FILTER_SIZE],
            slots: vec![0; size + 1],
            entries: vec![Entry::default(); rules.len()],
        };
        let of = |position: u32| fragments(set.pattern(&set.rules()[position as usize]));
        let mut uses = vec![0u32; size];
        for fragment in rules.iter().flat_map(|&(position, _)| of(position)) {
            uses[table.slot(fragment.bytes)] += 1;
        }
        let mut chosen = Vec::new();
        for &(position, node_bit) in rules {
            let cost = |fragment: &Fragment| uses[table.slot(fragment.bytes)].saturating_mul(fragment.commonness());
            let fragment = of(position).min_by_key(cost).unwrap_or_default();
            let slot = table.slot(fragment.bytes);
            table.filter[hash(fragment.bytes as u32) >> FILTER_SHIFT] = true;
            table.slots[slot] += 1;
            chosen.push((slot, Entry { fragment, node_bit, position }));
        }
        for slot in 1..=size {
            table.slots[slot] += table.slots[slot - 1];
        }
        // Each slot fills from its end, so that it starts with the strongest and spares the rest a match.
        for &(slot, entry) in chosen.iter().rev() {
            table.slots[slot] -= 1;
            table.entries[table.slots[slot] as usize] = entry;
        }
        table
    }

    #[inline]
    fn slot(&self, bytes: u64) -> usize {
        hash(bytes as u32) >> self.shift
    }

    /// A bit for each of the text's last 64 bytes that may end a filed trigram, the last one lowest. It has no branch
    /// for the processor to guess.
    #[inline(never)]
    fn hits(&self, text: &[u8]) -> u64 {
        let Some(filter) = self.filter.first_chunk::<FILTER_SIZE>() else { return 0 };
        let mut window = 0;
        text.iter().fold(0, |hits, &byte| {
            window = window << 8 | u32::from(byte);
            hits << 1 | u64::from(filter[hash(window) >> FILTER_SHIFT])
        })
    }

    /// Visits each rule whose fragment the path holds, and whose node's bit is among `nodes`.
    #[inline]
    pub(crate) fn candidates(&self, path: &[u8], nodes: u32, mut visit: impl FnMut(u32)) {
        for start in (0..path.len()).step_by(64) {
            let end = path.len().min(start + 64);
            let mut hits = self.hits(&path[start.saturating_sub(2)..end]);
            while hits != 0 {
                let so_far = &path[..end - hits.trailing_zeros() as usize];
                let short = || so_far.iter().fold(0, |window, &byte| window << 8 | u64::from(byte));
                let window = so_far.last_chunk().map_or_else(short, |&last| u64::from_be_bytes(last));
                let slot = self.slot(window);
                for entry in &self.entries[self.slots[slot] as usize..self.slots[slot + 1] as usize] {
                    if (window & entry.fragment.mask == entry.fragment.bytes) & (entry.node_bit & nodes != 0) {
                        visit(entry.position);
                    }
                }
                hits &= hits - 1;
            }
        }
    }
}
