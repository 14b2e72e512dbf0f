//! A set of small numbers, such as lines.

/// A set of small numbers, a bit for each.
#[derive(Clone, Debug, Default)]
pub struct NumberSet(Vec<u32>);

impl NumberSet {
    /// Adds a number, and gives whether it was new.
    pub fn insert(&mut self, number: usize) -> bool {
        let is_new = !self.contains(number);
        self.0.resize(self.0.len().max(number / 32 + 1), 0);
        self.0[number / 32] |= 1 << (number % 32);
        is_new
    }

    /// Whether it holds the number.
    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.0.get(number / 32).is_some_and(|word| word >> (number % 32) & 1 == 1)
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The numbers, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let used = (0..self.0.len()).filter(|&at| self.0[at] != 0);
        used.flat_map(|at| at * 32..(at + 1) * 32).filter(|&number| self.contains(number))
    }
}
