//! Undo and redo, as byte-range splices.

use crate::document::Document;

/// How many bytes two texts share at their start, and then at their end.
pub fn shared_ends(old: &[u8], new: &[u8]) -> (usize, usize) {
    // Whole words, since WebAssembly compares slices a byte at a time.
    let same = |(a, b): &(&[u8; 16], &[u8; 16])| u128::from_ne_bytes(**a) == u128::from_ne_bytes(**b);
    let words = old.as_chunks().0.iter().zip(new.as_chunks().0).take_while(same).count() * 16;
    let start = words + old[words..].iter().zip(&new[words..]).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[start..], &new[start..]);
    let words = old.as_rchunks().1.iter().rev().zip(new.as_rchunks().1.iter().rev()).take_while(same).count() * 16;
    let rest = old[..old.len() - words].iter().rev().zip(new[..new.len() - words].iter().rev());
    (start, words + rest.take_while(|(a, b)| a == b).count())
}

/// Turns one text into another.
#[derive(Debug)]
struct Splice {
    start: usize,
    length: usize,
    text: Vec<u8>,
}

impl Splice {
    fn between(from: &[u8], to: &[u8]) -> Self {
        let (start, end) = shared_ends(from, to);
        Self { start, length: from.len() - start - end, text: to[start..to.len() - end].to_vec() }
    }

    fn apply(&self, from: &[u8]) -> Vec<u8> {
        [&from[..self.start], &self.text, &from[self.start + self.length..]].concat()
    }
}

/// The steps that led to a document, and those undone since.
#[derive(Debug, Default)]
pub struct History {
    undo: Vec<Splice>,
    redo: Vec<Splice>,
}

impl History {
    /// Notes a change. One that `continues` the last, as typing does, is undone together with it.
    pub fn record(&mut self, old: &Document, new: &Document, continues: bool) {
        let earlier = self.undo.pop_if(|_| continues).map(|step| step.apply(old.bytes()));
        let step = Splice::between(new.bytes(), earlier.as_deref().unwrap_or(old.bytes()));
        self.undo.extend(Some(step).filter(|step| step.length + step.text.len() > 0));
        self.redo.clear();
    }

    /// The document before the last step.
    pub fn undo(&mut self, current: &Document) -> Option<Document> {
        step(&mut self.undo, &mut self.redo, current)
    }

    /// As [`History::undo`], but the step is forgotten and cannot be redone.
    pub fn take_back(&mut self, current: &Document) -> Option<Document> {
        step(&mut self.undo, &mut Vec::new(), current)
    }

    /// The document after the last undone step.
    pub fn redo(&mut self, current: &Document) -> Option<Document> {
        step(&mut self.redo, &mut self.undo, current)
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }
}

fn step(from: &mut Vec<Splice>, to: &mut Vec<Splice>, current: &Document) -> Option<Document> {
    let bytes = from.pop()?.apply(current.bytes());
    to.push(Splice::between(&bytes, current.bytes()));
    Some(Document::parse(bytes))
}
