//! The one mechanism behind every structured edit: whole lines removed, replaced and inserted.
//!
//! A group left without rules would run into the next, so it is held open by an empty `Allow:`, which means nothing
//! in any dialect. The group's first real rule takes that line's place.

use super::outline::{Card, Outline};
use crate::document::Document;
use crate::line::{Field, Line};
use std::collections::BTreeSet;

const HOLDER: &str = "Allow:";

/// The result of an edit.
#[derive(Clone, Debug)]
pub struct Edited {
    /// The new file.
    pub document: Document,
    /// Where the line that the edit was about now stands.
    pub line: Option<usize>,
}

#[derive(Default)]
struct Slot {
    /// New lines that go on from the line above.
    inserted: Vec<Vec<u8>>,
    /// Whole new groups, after those.
    groups: Vec<Vec<u8>>,
    fate: Fate,
}

/// What becomes of a line itself.
#[derive(Default, PartialEq)]
enum Fate {
    #[default]
    Kept,
    Removed,
    Replaced(Vec<u8>),
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Inserted(usize),
    Group(usize),
    Itself,
}

/// A batch of changes, all in the line numbers of the document as it is.
pub struct Rewrite<'a> {
    document: &'a Document,
    outline: &'a Outline,
    /// By line number.
    slots: Vec<Option<Box<Slot>>>,
    touched_cards: BTreeSet<usize>,
    latest: Option<(usize, Place)>,
    followed: Option<(usize, Place)>,
}

impl<'a> Rewrite<'a> {
    /// Starts with no changes.
    pub fn new(document: &'a Document, outline: &'a Outline) -> Self {
        Self { document, outline, slots: Vec::new(), touched_cards: BTreeSet::new(), latest: None, followed: None }
    }

    fn slot(&self, line: usize) -> Option<&Slot> {
        self.slots.get(line)?.as_deref()
    }

    fn slot_mut(&mut self, line: usize) -> &mut Slot {
        self.slots.resize_with(self.slots.len().max(line + 1), || None);
        self.slots[line].get_or_insert_default()
    }

    fn touch_card(&mut self, position: Option<usize>) {
        self.touched_cards.extend(position);
    }

    /// Whether a line is already being removed or replaced.
    pub fn touches(&self, line: usize) -> bool {
        self.slot(line).is_some_and(|slot| slot.fate != Fate::Kept)
    }

    fn set(&mut self, line: usize, text: Option<Vec<u8>>) {
        if self.outline.is_editable(line) && self.document.get(line).is_some() {
            self.slot_mut(line).fate = text.map_or(Fate::Removed, Fate::Replaced);
            self.latest = Some((line, Place::Itself));
            if self.document.line(line).field().is_rule() || self.current(line).is_some_and(|new| new.field().is_rule())
            {
                self.touch_card(self.outline.position_of(line));
            }
        }
    }

    /// Removes a line.
    pub fn remove(&mut self, line: usize) {
        self.set(line, None);
    }

    /// Gives a line new text, which holds no line end.
    pub fn replace(&mut self, line: usize, text: impl Into<Vec<u8>>) {
        self.set(line, Some(text.into()));
    }

    /// Adds a line above line `before`, and below any already added there.
    pub fn insert(&mut self, before: usize, text: impl Into<Vec<u8>>) {
        let text = text.into();
        if before > self.outline.managed.start && before < self.outline.managed.end {
            return;
        }
        if Line::read(0, &text).field().is_rule() {
            self.touch_card(self.outline.position_of(before - 1));
        }
        let inserted = &mut self.slot_mut(before).inserted;
        inserted.push(text);
        self.latest = Some((before, Place::Inserted(inserted.len() - 1)));
    }

    /// Removes a card and the gap below it. Its file-wide lines stay, unless it is only being moved.
    pub fn remove_card(&mut self, card: &Card, keep_file_wide: bool) {
        for line in self.document.lines_in(card.lines.clone()) {
            if !(keep_file_wide && matches!(line.field(), Field::Sitemap | Field::CleanParam)) {
                self.remove(line.number);
            }
        }
        let is_gap = |number| {
            self.document.get(number).is_some_and(|line| line.field() == Field::Blank) && !self.touches(number)
        };
        if let Some(gap) = [card.lines.end, card.lines.start - 1].into_iter().find(|&number| is_gap(number)) {
            self.remove(gap);
        }
    }

    /// Adds a whole group above the card at `position`, or below the last card.
    pub fn insert_group(&mut self, position: Option<usize>, mut lines: Vec<Vec<u8>>) {
        let cards = &self.outline.cards;
        let position = position.unwrap_or(cards.len()).min(cards.len());
        let below_last = cards.last().map_or(self.document.line_count() + 1, |card| card.lines.end);
        let before = cards.get(position).map_or(below_last, |card| card.lines.start).max(self.outline.managed.end);
        self.touch_card(position.checked_sub(1));
        if !lines.iter().any(|text| Line::read(0, text).field().is_rule()) {
            lines.push(HOLDER.into());
        }
        let groups = &mut self.slot_mut(before).groups;
        if !groups.is_empty() {
            groups.push(Vec::new());
        }
        let agent = lines.iter().position(|text| Line::read(0, text).field() == Field::UserAgent);
        let place = Place::Group(groups.len() + agent.unwrap_or(0));
        groups.extend(lines);
        self.latest = Some((before, place));
    }

    /// Reports in [`Edited::line`] where the latest new line ends up.
    pub fn follow_latest(&mut self) {
        self.followed = self.latest;
    }

    fn current(&self, number: usize) -> Option<Line<'_>> {
        match self.slot(number).map(|slot| &slot.fate) {
            Some(Fate::Replaced(text)) => Some(Line::read(number, text)),
            Some(Fate::Removed) => None,
            Some(Fate::Kept) | None => self.document.get(number),
        }
    }

    fn hold_open(&mut self, card: &Card) {
        if card.agents.iter().all(|&agent| self.current(agent).is_none()) {
            return;
        }
        let body = card.body();
        let added = (body.start..body.end + 1)
            .filter_map(|line| self.slot(line))
            .flat_map(|slot| &slot.inserted)
            .map(|text| Line::read(0, text));
        let lines = body.clone().filter_map(|number| self.current(number)).chain(added);
        let (empty, real): (Vec<Line>, Vec<Line>) =
            lines.filter(|line| line.field().is_rule()).partition(|line| line.value().is_empty());
        let old_rules = || self.document.lines_in(body.clone()).filter(|line| line.field().is_rule());
        let is_held = empty.iter().chain(&real).any(Line::is_proper_rule);
        if !is_held && (empty.is_empty() && real.is_empty() || old_rules().any(|line| line.is_proper_rule())) {
            self.insert(old_rules().next_back().map_or(body.end, |line| line.number + 1), HOLDER);
        } else if real.iter().any(Line::is_proper_rule) && old_rules().all(|line| line.value().is_empty()) {
            let holders: Vec<_> =
                empty.iter().map(|line| (line.number, line.comment().map(|text| format!("# {text}")))).collect();
            for (line, comment) in holders {
                self.set(line, comment.map(String::into_bytes));
            }
        }
    }

    /// Makes the changes.
    pub fn finish(mut self) -> Edited {
        for position in std::mem::take(&mut self.touched_cards) {
            self.hold_open(&self.outline.cards[position]);
        }
        let source = self.document;
        let mut out = Output {
            bytes: source.bytes()[..source.offset(1)].to_vec(),
            ending: source.usual_ending(),
            lines: 0,
            last_blank: true,
        };
        let (mut next, mut followed) = (1, None);
        for (number, slot) in self.slots.iter().enumerate() {
            let Some(slot) = slot else { continue };
            out.copy(source, next..number);
            let mut push = |out: &mut Output, text: &[u8], ending: &[u8], place| {
                out.push(text, ending);
                if followed.is_none() && self.followed == Some((number, place)) {
                    followed = Some(out.lines);
                }
            };
            for (at, text) in slot.inserted.iter().enumerate() {
                push(&mut out, text, b"", Place::Inserted(at));
            }
            if !slot.groups.is_empty() {
                out.leave_gap();
                for (at, text) in slot.groups.iter().enumerate() {
                    push(&mut out, text, b"", Place::Group(at));
                }
                let following = (number..=source.line_count()).find_map(|number| self.current(number));
                if following.is_some_and(|line| line.field() != Field::Blank) {
                    out.leave_gap();
                }
            }
            if let Fate::Replaced(text) = &slot.fate {
                push(&mut out, text, source.ending(number), Place::Itself);
            }
            next = number + usize::from(slot.fate != Fate::Kept);
        }
        out.copy(source, next..source.line_count() + 1);
        let was_unfinished = source.line_count() > 0 && source.ending(source.line_count()).is_empty();
        if was_unfinished && !out.last_blank && out.bytes.ends_with(out.ending) {
            out.bytes.truncate(out.bytes.len() - out.ending.len());
        }
        Edited { document: Document::parse(out.bytes), line: followed }
    }
}

struct Output<'a> {
    bytes: Vec<u8>,
    ending: &'a [u8],
    lines: usize,
    last_blank: bool,
}

impl Output<'_> {
    fn push(&mut self, text: &[u8], ending: &[u8]) {
        let ending = if ending.is_empty() { self.ending } else { ending };
        // A lone CR and a blank line's LF would fuse into one line end.
        let fuses = text.is_empty() && ending == b"\n" && self.bytes.ends_with(b"\r");
        self.bytes.extend_from_slice(text);
        self.bytes.extend_from_slice(if fuses { b"\r" } else { ending });
        self.lines += 1;
        self.last_blank = text.trim_ascii().is_empty();
    }

    fn copy(&mut self, source: &Document, numbers: std::ops::Range<usize>) {
        for line in source.lines_in(numbers) {
            self.push(line.bytes, source.ending(line.number));
        }
    }

    fn leave_gap(&mut self) {
        if !self.last_blank {
            self.push(b"", b"");
        }
    }
}
