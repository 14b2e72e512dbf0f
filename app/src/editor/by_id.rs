//! Something for some of the lines, found by a line's identity.

use super::state::File;

pub struct ById<T> {
    values: Vec<(usize, T)>,
    /// Identities in order, each with a position in `values`.
    positions: Vec<(u32, usize)>,
}

impl<T> ById<T> {
    /// Takes values by their line in `file`. Of two for one line, the first counts.
    pub fn new(file: &File, values: Vec<(usize, T)>) -> Self {
        let mut positions: Vec<_> = values.iter().enumerate().map(|(at, (line, _))| (file.ids.of(*line), at)).collect();
        positions.sort_unstable();
        Self { values, positions }
    }

    pub fn get(&self, id: u32) -> Option<&T> {
        let &(found, at) = self.positions.get(self.positions.partition_point(|(known, _)| *known < id))?;
        (found == id).then(|| &self.values[at].1)
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }
}

impl<T> Default for ById<T> {
    fn default() -> Self {
        Self { values: Vec::new(), positions: Vec::new() }
    }
}
