//! One state of a robots.txt, with its groups and an identity for each line.

use robotsmith_matcher::edit::{Card, LineId, LineIds, Outline};
use robotsmith_matcher::{Document, Line};
use robotsmith_messages::phrase;
use std::collections::HashMap;
use std::sync::Arc;

/// A file as the editor holds it. An edit makes a new one.
#[derive(Debug, Default)]
pub struct File {
    pub document: Arc<Document>,
    pub outline: Outline,
    ids: LineIds,
}

impl File {
    /// The file that follows this one. `edited` pairs an old line with the new one that it is known to have become.
    pub(crate) fn changed_to(&self, document: Arc<Document>, edited: Option<(usize, usize)>) -> Self {
        let ids = self.ids.follow(&self.document, &document, edited);
        Self { outline: Outline::of(&document), ids, document }
    }

    /// The identity of the line with this number.
    pub fn id_of(&self, line: usize) -> Option<LineId> {
        self.ids.of(line)
    }

    /// The number of the line with this identity, unless it was deleted.
    pub fn line_of(&self, id: LineId) -> Option<usize> {
        self.ids.line(id)
    }

    /// The lines' numbers by their identity, for when many are needed. Empty lines may be missing.
    pub fn lines_by_id(&self) -> HashMap<LineId, usize> {
        self.document.sparse_lines().filter_map(|line| Some((self.id_of(line.number)?, line.number))).collect()
    }

    /// The crawlers of the group at a position, in words.
    pub fn group_name(&self, position: usize) -> Option<String> {
        let agents = &self.outline.cards.get(position)?.agents;
        Some(phrase::crawlers(
            &agents.iter().map(|&line| self.document.line(line).value_text().into_owned()).collect::<Vec<_>>(),
        ))
    }

    /// The position of the group that holds a line.
    pub fn group_of(&self, id: LineId) -> Option<usize> {
        self.outline.position_of(self.line_of(id)?)
    }

    /// A group goes by the identity of its first User-agent line.
    pub fn group_id(&self, group: &Card) -> Option<LineId> {
        self.id_of(group.agents[0])
    }

    /// What a line's row shows: the line itself, or the rule that it would be without its `#`.
    pub fn shown_line(&self, number: usize) -> Line<'_> {
        let written = self.document.line(number);
        written.disabled_rule().filter(|_| self.outline.card_of(number).is_some()).unwrap_or(written)
    }

    /// Whether crawlers stop reading before the end of this line.
    pub fn is_unread(&self, line: usize) -> bool {
        self.document.first_unread_line().is_some_and(|first| line >= first)
    }
}

/// Two files are equal only if they are the same state, which is quick to tell.
impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
