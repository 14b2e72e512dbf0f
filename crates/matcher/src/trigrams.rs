//! Finds the wildcard rules that might match a path, by three literal bytes of each.

use crate::pattern::Pattern;
use crate::rules::RuleSet;

/// Up to eight bytes of a literal piece, the last three of which are the trigram. The last byte is the lowest.
#[derive(Clone, Copy, Debug)]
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

/// A hash table from a trigram to the rules filed under it.
#[derive(Debug, Default)]
pub(crate) struct Trigrams {
    shift: u32,
    /// Whether some filed trigram has this hash.
    filter: Vec<bool>,
    /// For each slot, 1 more than the position of its first entry, or 0.
    slots: Vec<u32>,
    /// A fragment, its rule's position, and 1 more than the position of the slot's next entry, or 0.
    entries: Vec<(Fragment, u32, u32)>,
}

impl Trigrams {
    pub(crate) fn new(set: &RuleSet, positions: &[u32]) -> Self {
        if positions.is_empty() {
            return Self::default();
        }
        // Mostly empty, so that a path's other trigrams seldom land on a used slot.
        let size = (positions.len() * 16).next_power_of_two().max(1024);
        let mut table = Self {
            shift: 32 - size.ilog2(),
            filter: vec![false; FILTER_SIZE],
            slots: vec![0; size],
            entries: Vec::new(),
        };
        let of = |position: u32| fragments(set.pattern(&set.rules()[position as usize]));
        let mut uses = vec![0u32; size];
        positions.iter().flat_map(|&position| of(position)).for_each(|fragment| uses[table.slot(fragment.bytes)] += 1);
        // Filed last to first, so that a chain starts with the strongest and spares the rest a match.
        for &position in positions.iter().rev() {
            let cost = |fragment: &Fragment| uses[table.slot(fragment.bytes)].saturating_mul(fragment.commonness());
            let Some(fragment) = of(position).min_by_key(cost) else { continue };
            let slot = table.slot(fragment.bytes);
            table.filter[hash(fragment.bytes as u32) >> FILTER_SHIFT] = true;
            table.entries.push((fragment, position, table.slots[slot]));
            table.slots[slot] = table.entries.len() as u32;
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

    /// Visits each rule whose fragment the path holds.
    #[inline]
    pub(crate) fn candidates(&self, path: &[u8], mut visit: impl FnMut(u32)) {
        for start in (0..path.len()).step_by(64) {
            let end = path.len().min(start + 64);
            let mut hits = self.hits(&path[start.saturating_sub(2)..end]);
            while hits != 0 {
                let so_far = &path[..end - hits.trailing_zeros() as usize];
                let short = || so_far.iter().fold(0, |window, &byte| window << 8 | u64::from(byte));
                let window = so_far.last_chunk().map_or_else(short, |&last| u64::from_be_bytes(last));
                let mut next = self.slots[self.slot(window)];
                while let Some(&(fragment, position, after)) = self.entries.get((next as usize).wrapping_sub(1)) {
                    if window & fragment.mask == fragment.bytes {
                        visit(position);
                    }
                    next = after;
                }
                hits &= hits - 1;
            }
        }
    }
}
