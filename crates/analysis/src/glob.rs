//! Patterns as sets of paths, and the intersection of two.

use crate::prover::{Answer, Prover};
use robotsmith_matcher::Pattern;

/// Closes every glob. No pattern holds a control byte, so only another `END` lines up with it.
const END: u8 = b'\n';

/// Stands for a `*` in a generic path. No pattern holds it, so only a `*` can absorb it.
const FRESH: u8 = 0xFF;

/// A whole-path pattern: literal bytes and `*`, closed by [`END`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Glob(Vec<u8>);

impl Glob {
    pub(crate) fn new(text: &[u8], anchored: bool) -> Self {
        Self([text, if anchored { &[END] } else { &[b'*', END] }].concat())
    }

    pub(crate) fn everything() -> Self {
        Self::new(b"/", false)
    }

    pub(crate) fn of(pattern: Pattern) -> Self {
        Self::new(pattern.text, pattern.anchored)
    }

    /// The pattern as globs that start with `/`, as every path does. `*/a` takes two.
    pub(crate) fn rooted(pattern: Pattern) -> impl Iterator<Item = Self> {
        let Some(rest) = pattern.text.strip_prefix(b"*") else {
            return Some(Self::of(pattern)).into_iter().chain(None);
        };
        let at_root = rest.starts_with(b"/").then(|| Self::new(rest, pattern.anchored));
        at_root.into_iter().chain(Some(Self::new(&[b"/", pattern.text].concat(), pattern.anchored)))
    }

    /// The glob without its end mark.
    pub(crate) fn text(&self) -> &[u8] {
        &self.0[..self.0.len() - 1]
    }

    /// The path that only a rule covering this whole glob can match.
    pub(crate) fn generic(&self) -> Vec<u8> {
        self.text().iter().map(|&byte| if byte == b'*' { FRESH } else { byte }).collect()
    }

    /// The glob as the value of a rule.
    pub(crate) fn as_rule(&self) -> String {
        let text = String::from_utf8_lossy(self.text());
        text.strip_suffix('*').map_or_else(|| format!("{text}$"), str::to_owned)
    }

    /// Whether the two agree before their first `*` and after their last.
    pub(crate) fn ends_agree(&self, other: &Self) -> bool {
        let literal = |(a, b): &(&u8, &u8)| **a != b'*' && **b != b'*';
        self.0.iter().zip(&other.0).take_while(literal).all(|(a, b)| a == b)
            && self.0.iter().rev().zip(other.0.iter().rev()).take_while(literal).all(|(a, b)| a == b)
    }

    /// Offers each way in which the two globs' literal pieces can interleave and overlap, until one serves.
    /// Together these merges hold exactly the paths that both globs do.
    pub(crate) fn find_merge<T>(
        &self,
        other: &Self,
        prover: &Prover,
        mut serves: impl FnMut(&Self) -> Answer<Option<T>>,
    ) -> Answer<Option<T>> {
        if !self.ends_agree(other) {
            return Ok(None);
        }
        let (a, b) = (&self.0, &other.0);
        let mut merge = Self(Vec::with_capacity(a.len() + b.len()));
        // Each step writes one byte: how much of the merge stays, the byte, and where the two globs then stand.
        let mut steps = Vec::with_capacity(32);
        let mut next = Some((0, None, 0, 0));
        while let Some((kept, byte, i, j)) = next.take().or_else(|| steps.pop()) {
            prover.spend(1)?;
            merge.0.truncate(kept);
            merge.0.extend(byte);
            if byte == Some(END) {
                match serves(&merge)? {
                    Some(found) => return Ok(Some(found)),
                    None => continue,
                }
            }
            let (a_open, b_open) = (a[i] == b'*', b[j] == b'*');
            if a_open && b_open {
                merge.0.push(b'*');
            }
            let (next_i, next_j) = (i + usize::from(a_open), j + usize::from(b_open));
            // The last one is taken next, and is mostly the only one.
            let mut step = |possible: bool, byte, i, j| {
                if possible && let Some(earlier) = next.replace((merge.0.len(), Some(byte), i, j)) {
                    steps.push(earlier);
                }
            };
            step(a[next_i] == b[next_j], a[next_i], next_i + 1, next_j + 1);
            step(a_open && b[next_j] != END, b[next_j], i, next_j + 1);
            step(b_open && a[next_i] != END, a[next_i], next_i + 1, j);
        }
        Ok(None)
    }
}

/// Whether `outer` matches every path that `inner` does.
pub(crate) fn covers(outer: Pattern, inner: Pattern) -> bool {
    Glob::rooted(inner).all(|glob| outer.matches(&glob.generic()))
}
