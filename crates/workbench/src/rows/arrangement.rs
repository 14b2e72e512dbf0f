//! Which rows the builder lists, and in what order. The list is flat, so that a long one can be drawn in part.

use super::folds::{Fold, Folding, Listing};
use super::orders::{as_crawler, by_precedence, in_file_order};
use crate::File;
use robotsmith_matcher::Crawler;
use robotsmith_matcher::edit::LineId;
use std::sync::Arc;

/// A list with more rows than this scrolls on its own, and can be searched.
pub const LONG_LIST: usize = 80;

/// A row's identity, which lasts through edits. A group goes by its first User-agent line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RowKey {
    /// A group's crawlers.
    Head(LineId),
    Line(LineId),
    /// The buttons that add to a group.
    Foot(LineId),
    /// Several lines in one row. It goes by the first of them, and by how deep it lies.
    Fold(LineId, u8),
}

impl RowKey {
    pub fn id(self) -> LineId {
        let (Self::Head(id) | Self::Line(id) | Self::Foot(id) | Self::Fold(id, _)) = self;
        id
    }
}

/// A row in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub key: RowKey,
    /// The number of the line that `key` names.
    pub line: usize,
    /// The position of the group that it is drawn in.
    pub group: Option<usize>,
    /// How far it is indented in the outline.
    pub depth: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    File,
    /// Each group's strongest rule first.
    Precedence,
    /// Only the rules that the chosen crawler obeys, merged, strongest first.
    AsCrawler,
    /// Folded to a few rows, with each Allow under the Disallow that it opens.
    Outline,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrangement {
    order: Order,
    words: String,
    /// Lines that stay in a search whatever they hold, because the user has worked on them.
    kept: Vec<LineId>,
    /// The row to show once the search is cleared.
    place: Option<RowKey>,
    folding: Folding,
    /// The rows as they stood when typing began, so that none jumps or vanishes as its rank changes.
    held: Option<Arc<Listing>>,
}

impl Arrangement {
    pub fn order(&self) -> Order {
        self.order
    }

    /// What the search field holds.
    pub fn words(&self) -> &str {
        &self.words
    }

    pub fn is_searching(&self) -> bool {
        !self.words.trim().is_empty()
    }

    /// The row that the user had reached in the search that was just cleared.
    pub fn place(&self) -> Option<RowKey> {
        self.place.filter(|_| !self.is_searching())
    }

    pub(crate) fn set_order(&mut self, order: Order) {
        self.order = order;
        self.held = None;
    }

    pub(crate) fn search(&mut self, file: &File, words: String) {
        // Deleting the words letter by letter must not move the place to whatever matches the last letter.
        let is_narrowing = words.len() >= self.words.len();
        self.words = words;
        self.kept.clear();
        if self.is_searching() && is_narrowing {
            let first = in_file_order(file).into_iter().find(|item| self.finds(file, item));
            self.place = first.map(|item| item.key).or(self.place);
        }
    }

    pub(crate) fn keep_in_view(&mut self, id: LineId) {
        if self.is_searching() {
            self.place = Some(RowKey::Line(id));
            if !self.kept.contains(&id) {
                self.kept.push(id);
            }
        }
    }

    pub(crate) fn hold(&mut self, file: &File, agent: &str) {
        if self.order != Order::File && self.held.is_none() && !self.is_searching() {
            self.held = Some(self.listing(file, agent));
        }
    }

    pub(crate) fn release(&mut self) {
        self.held = None;
    }

    /// Gives the held rows their line numbers in a new file.
    pub(crate) fn follow(&mut self, file: &File) {
        if let Some(held) = self.held.as_mut().filter(|held| !held.fits(file)) {
            Arc::make_mut(held).renumber(file);
        }
    }

    /// Holds a new rule's row next to another row, until the rule has been written.
    pub(crate) fn hold_new_rule(&mut self, file: &File, line: usize, beside: RowKey) {
        if let Some(held) = &mut self.held {
            Arc::make_mut(held).insert(file, line, beside);
        }
    }

    pub(crate) fn set_open(&mut self, fold: &Fold, is_open: bool) {
        self.folding.set_open(fold, is_open);
        self.held = None;
    }

    /// Opens the folds that hide a line.
    pub(crate) fn unfold(&mut self, file: &File, agent: &str, id: LineId) {
        // Each pass opens one level, and shows the folds of the next.
        loop {
            let listing = self.listing(file, agent);
            let is_shown = listing.items.iter().any(|item| item.key == RowKey::Line(id));
            match listing.folds.values().find(|fold| !is_shown && !fold.is_open && fold.lines.contains(&id)) {
                Some(fold) => self.set_open(fold, true),
                None => return,
            }
        }
    }

    /// The rows to list, with the rules ranked as the crawler `agent` ranks them.
    pub fn listing(&self, file: &File, agent: &str) -> Arc<Listing> {
        let crawler = Crawler::named(agent);
        let items = match (self.order, &self.held) {
            (_, Some(held)) if !self.is_searching() => return held.clone(),
            (Order::Outline, _) if !self.is_searching() => return self.folding.outline(file, &crawler).into(),
            (Order::File, _) if !self.is_searching() => {
                return self.folding.with_comments_folded(file, in_file_order(file)).into();
            }
            (Order::File | Order::Outline, _) => in_file_order(file),
            (Order::Precedence, _) => by_precedence(file, &crawler),
            (Order::AsCrawler, _) => as_crawler(file, &crawler),
        };
        let items = if self.is_searching() { self.found(file, items) } else { items };
        Arc::new(Listing { items: items.into(), ..Listing::default() })
    }

    /// Whether the search finds none of these rows.
    pub fn finds_nothing(&self, file: &File, items: &[Item]) -> bool {
        self.is_searching() && !items.iter().any(|item| self.finds(file, item))
    }

    fn finds(&self, file: &File, item: &Item) -> bool {
        let words = self.words.trim().as_bytes();
        let holds =
            |line| file.document.line(line).bytes.windows(words.len()).any(|part| part.eq_ignore_ascii_case(words));
        match (item.key, item.group) {
            (RowKey::Line(id), _) => self.kept.contains(&id) || holds(item.line),
            (RowKey::Head(_), Some(group)) => file.outline.cards[group].agents.iter().copied().any(holds),
            _ => false,
        }
    }

    /// The matching rows in their groups. The other groups follow without their rules, as places to drop a rule.
    fn found(&self, file: &File, mut items: Vec<Item>) -> Vec<Item> {
        let mut has_match = vec![false; file.outline.cards.len()];
        items.retain(|item| {
            let is_match = self.finds(file, item);
            if let Some(group) = item.group {
                has_match[group] |= is_match;
            }
            is_match || !matches!(item.key, RowKey::Line(_))
        });
        let (found, others): (Vec<Item>, Vec<Item>) =
            items.into_iter().partition(|item| item.group.is_none_or(|group| has_match[group]));
        [found, others].concat()
    }
}
