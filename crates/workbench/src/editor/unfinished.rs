//! Lines and groups that were added or cleared, and then left empty. They are never saved or handed out.

use super::Editor;
use crate::File;
use crate::rows::RowKey;
use robotsmith_matcher::edit::{Card, LineId, Rewrite};
use robotsmith_matcher::{Document, Field};
use robotsmith_messages::t;
use std::collections::HashSet;
use std::sync::Arc;

/// Whether a line has a key and no value. An empty rule that is switched on means something, so it does not count.
fn is_empty(file: &File, line: usize) -> bool {
    let shown = file.shown_line(line);
    let is_keyed = shown.has_colon() && shown.field() != Field::Unknown;
    is_keyed && shown.value().is_empty() && !file.document.line(line).field().is_rule()
}

fn holds_nothing(file: &File, group: &Card) -> bool {
    let mut lines = group.lines.clone().map(|line| file.shown_line(line));
    lines.all(|line| line.value().is_empty() && line.comment().is_none() && line.field() != Field::Junk)
}

/// The file without these empty lines. A group that has lost its only name stays while it holds anything.
fn without(file: &File, lines: &[usize]) -> Document {
    let mut rewrite = Rewrite::new(&file.document, &file.outline);
    for &line in lines {
        let nameless_group = (file.outline.card_of(line))
            .filter(|group| group.agents.contains(&line) && group.agents.iter().all(|agent| lines.contains(agent)));
        match (nameless_group, file.shown_line(line).comment()) {
            _ if rewrite.touches(line) => {}
            (Some(group), _) if holds_nothing(file, group) => rewrite.remove_card(group, true),
            (Some(_), _) => {}
            (None, Some(comment)) => rewrite.replace(line, format!("# {comment}")),
            (None, None) => rewrite.remove(line),
        }
    }
    rewrite.finish().document
}

impl Editor {
    fn empty_lines(&self, ids: &[LineId]) -> Vec<usize> {
        ids.iter().filter_map(|&id| self.file.line_of(id)).filter(|&line| is_empty(&self.file, line)).collect()
    }

    /// The file to save, download or share.
    pub fn finished(&self) -> Arc<Document> {
        let lines = self.empty_lines(&self.unfinished);
        if lines.is_empty() { self.file.document.clone() } else { without(&self.file, &lines).into() }
    }

    pub(super) fn remove_unfinished(&mut self, in_use: Option<RowKey>) {
        let file = self.file.clone();
        let is_in_use = |id: &LineId| {
            let Some(row) = in_use else { return false };
            // A new group is left alone while the user fills in any part of it.
            let is_agent = file.line_of(*id).is_some_and(|line| file.document.line(line).field() == Field::UserAgent);
            row == RowKey::Line(*id) || (is_agent && file.group_of(row.id()) == file.group_of(*id))
        };
        let (kept, left): (Vec<LineId>, Vec<LineId>) = self.unfinished.iter().copied().partition(is_in_use);
        self.unfinished = kept;
        if self.unfinished.is_empty() {
            self.arrangement.release();
            // A rule may have been typed into another branch, and should not vanish there.
            for &id in left.iter().filter(|&&id| file.line_of(id).is_some_and(|line| !is_empty(&file, line))) {
                self.arrangement.unfold(&file, &self.tester.agent, id);
            }
        }
        let lines = self.empty_lines(&left);
        if !lines.is_empty() {
            let was_removed = self.commit(without(&file, &lines).into(), None, false);
            self.say(if was_removed { t::empty_removed() } else { t::name_needed() });
        }
    }

    /// Undo and Redo can bring an empty line back, under a new identity.
    pub(super) fn watch_lines_new_since(&mut self, before: &File) {
        let empty_in = |file: &File| -> HashSet<LineId> {
            let lines = (1..=file.document.line_count()).filter(|&line| is_empty(file, line));
            lines.filter_map(|line| file.id_of(line)).collect()
        };
        self.unfinished.extend(empty_in(&self.file).difference(&empty_in(before)));
    }
}
