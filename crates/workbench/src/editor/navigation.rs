//! Where the focus goes.

use super::{Editor, Focus, Part, Selection, Side};
use crate::rows::{Item, Listing, Order, RowKey};
use robotsmith_matcher::Field;
use std::sync::Arc;

impl Editor {
    /// The builder's rows, as they are ordered and searched now.
    pub fn listing(&self) -> Arc<Listing> {
        self.arrangement.listing(&self.file, &self.tester.agent)
    }

    pub fn items(&self) -> Arc<Vec<Item>> {
        self.listing().items.clone()
    }

    /// Brings a line's row into view, even if the search or the order was hiding it.
    pub(crate) fn go_to(&mut self, line: usize, part: Part) {
        let Some(id) = self.file.id_of(line) else { return };
        let head = self.file.outline.card_of(line).filter(|group| group.agents.contains(&line));
        let focus = match head.and_then(|group| self.file.group_id(group)) {
            Some(group) => Focus { row: RowKey::Head(group), part: Part::Agent(id) },
            None => Focus { row: RowKey::Line(id), part },
        };
        self.arrangement.keep_in_view(id);
        self.arrangement.unfold(&self.file, &self.tester.agent, id);
        if matches!(self.arrangement.order(), Order::AsCrawler | Order::Outline)
            && !self.items().iter().any(|item| item.key == focus.row)
        {
            self.arrangement.set_order(Order::File);
            self.arrangement.unfold(&self.file, &self.tester.agent, id);
        }
        self.focus = Some(focus);
    }

    pub(super) fn step(&mut self, from: RowKey, side: Side) -> Option<()> {
        let items = self.items();
        let at = items.iter().position(|item| item.key == from)?;
        let has_field = |item: &&Item| {
            let field = self.file.document.line(item.line).field();
            !matches!(item.key, RowKey::Foot(_)) && !matches!(field, Field::Unknown | Field::Junk)
        };
        let next = match side {
            Side::Above => items[..at].iter().rfind(has_field),
            Side::Below => items[at + 1..].iter().find(has_field),
        };
        match next? {
            Item { key: row @ RowKey::Fold(..), .. } => self.focus = Some(Focus { row: *row, part: Part::Value }),
            item => self.go_to(item.line, Part::Value),
        }
        Some(())
    }

    /// Never a grip, where the next arrow key would move a rule.
    pub(super) fn focus_after_deleting(&self, row: RowKey) -> Option<Focus> {
        let items = self.items();
        let at = items.iter().position(|item| item.key == row)?;
        let near = items.get(at + 1).or_else(|| items.get(at.checked_sub(1)?))?;
        let part = match near.key {
            RowKey::Line(_) => Part::Delete,
            RowKey::Head(id) => Part::Agent(id),
            RowKey::Foot(_) | RowKey::Fold(..) => Part::Value,
        };
        Some(Focus { row: near.key, part })
    }

    pub(super) fn search(&mut self, words: String) {
        // The search may hide selected rules, which would then be changed unseen.
        self.selection = Selection::default();
        self.arrangement.search(&self.file, words);
    }
}
