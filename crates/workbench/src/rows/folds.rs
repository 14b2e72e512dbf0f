//! Rows that stand for several lines: the branches of the outline, and runs of comments.

use super::{Item, RowKey};
use crate::File;
use robotsmith_analysis::{Branch, Topic, tree_with_disabled};
use robotsmith_matcher::edit::LineId;
use robotsmith_matcher::{Crawler, Field};
use robotsmith_messages::{outline_label, t};
use std::collections::HashMap;
use std::sync::Arc;

/// No branch lies this deep, so a run of comments shares its key with none.
const COMMENTS_DEPTH: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FoldKind {
    Group,
    #[default]
    Rules,
    Settings,
    Comments,
}

/// The lines behind a row, which it shows on request.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fold {
    pub kind: FoldKind,
    pub label: String,
    pub lines: Vec<LineId>,
    pub is_open: bool,
    depth: u8,
}

/// The rows of the builder. A rule that has copies or many exceptions is a fold as well as a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub items: Arc<Vec<Item>>,
    pub folds: HashMap<RowKey, Arc<Fold>>,
}

impl Listing {
    pub(super) fn fits(&self, file: &File) -> bool {
        self.items.iter().all(|item| file.id_of(item.line) == Some(item.key.id()))
    }

    pub(super) fn renumber(&mut self, file: &File) {
        let lines = file.lines_by_id();
        let items = self.items.iter().filter_map(|item| Some(Item { line: *lines.get(&item.key.id())?, ..*item }));
        self.items = Arc::new(items.collect());
    }

    /// Puts a line below a rule's row, or above a group's foot.
    pub(super) fn insert(&mut self, file: &File, line: usize, beside: RowKey) {
        if let Some((position, id)) = self.items.iter().position(|item| item.key == beside).zip(file.id_of(line)) {
            let item = Item { key: RowKey::Line(id), line, ..self.items[position] };
            Arc::make_mut(&mut self.items).insert(position + usize::from(matches!(beside, RowKey::Line(_))), item);
        }
    }
}

/// What the user has opened or closed. It is noted for each line, so that it outlasts the loss of a fold's first one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Folding(Arc<HashMap<(LineId, u8), bool>>);

/// A listing that is being written.
struct Rows<'a> {
    file: &'a File,
    folding: &'a Folding,
    items: Vec<Item>,
    folds: HashMap<RowKey, Arc<Fold>>,
}

impl Rows<'_> {
    fn push(&mut self, key: impl Fn(LineId) -> RowKey, line: usize, depth: u8) {
        let group = self.file.outline.position_of(line);
        self.items.extend(self.file.id_of(line).map(|id| Item { key: key(id), line, group, depth }));
    }

    /// Makes the last row a fold, and gives whether that is open.
    fn fold(&mut self, fold: Fold, lines: &[usize]) -> bool {
        let lines: Vec<LineId> = lines.iter().filter_map(|&line| self.file.id_of(line)).collect();
        let is_open =
            lines.iter().find_map(|&id| self.folding.0.get(&(id, fold.depth)).copied()).unwrap_or(fold.is_open);
        self.folds.extend(self.items.last().map(|item| (item.key, Arc::new(Fold { lines, is_open, ..fold }))));
        is_open
    }

    fn push_rule(&mut self, branch: &Branch, depth: u8) {
        let (own, copies) = (branch.own_lines(), branch.own_lines().len() - 1);
        self.push(RowKey::Line, own[0], depth);
        let mut labels = Vec::new();
        if copies > 0 {
            labels.push(t::outline_copies(&copies));
        }
        if branch.is_folded {
            labels.push(t::outline_exceptions(&branch.children.len()));
        }
        let fold = Fold { label: labels.join(", "), depth, ..Fold::default() };
        let is_open = labels.is_empty() || self.fold(fold, if branch.is_folded { &branch.lines } else { own });
        if is_open {
            for &copy in &own[1..] {
                self.push(RowKey::Line, copy, depth + 1);
            }
        }
        if is_open || !branch.is_folded {
            for child in &branch.children {
                self.push_branch(child, depth + 1);
            }
        }
    }

    fn push_branch(&mut self, branch: &Branch, depth: u8) {
        let (kind, head) = match branch.topic {
            Topic::Rule { .. } => return self.push_rule(branch, depth),
            Topic::Crawlers { line, .. } => (FoldKind::Group, Some(line)),
            Topic::Ungrouped => (FoldKind::Group, None),
            _ => (FoldKind::Rules, None),
        };
        let lines: Vec<usize> = head.into_iter().chain(branch.lines.iter().copied()).collect();
        self.push(|id| RowKey::Fold(id, depth), lines[0], depth);
        let fold = Fold { kind, label: outline_label(branch), is_open: !branch.is_folded, depth, lines: Vec::new() };
        if self.fold(fold, &lines) {
            for child in &branch.children {
                self.push_branch(child, depth + 1);
            }
            if let Some(line) = head {
                self.push(RowKey::Foot, line, depth + 1);
            }
        }
    }

    fn finish(self) -> Listing {
        Listing { items: self.items.into(), folds: self.folds }
    }
}

impl Folding {
    pub fn set_open(&mut self, fold: &Fold, is_open: bool) {
        Arc::make_mut(&mut self.0).extend(fold.lines.iter().map(|&id| ((id, fold.depth), is_open)));
    }

    fn rows<'a>(&'a self, file: &'a File) -> Rows<'a> {
        Rows { file, folding: self, items: Vec::new(), folds: HashMap::new() }
    }

    pub fn outline(&self, file: &File, crawler: &Crawler) -> Listing {
        let mut rows = self.rows(file);
        for branch in tree_with_disabled(&file.document, crawler) {
            rows.push_branch(&branch, 0);
        }
        let is_setting =
            |field: Field| !field.is_rule() && !matches!(field, Field::UserAgent | Field::Blank | Field::Comment);
        let settings: Vec<usize> =
            file.document.sparse_lines().filter(|line| is_setting(line.field())).map(|line| line.number).collect();
        if let Some(&first) = settings.first() {
            rows.push(|id| RowKey::Fold(id, 0), first, 0);
            if rows.fold(
                Fold { kind: FoldKind::Settings, label: t::outline_settings(&settings.len()), ..Fold::default() },
                &settings,
            ) {
                for line in settings {
                    rows.push(RowKey::Line, line, 1);
                }
            }
        }
        rows.finish()
    }

    pub fn with_comments_folded(&self, file: &File, items: Vec<Item>) -> Listing {
        let is_comment =
            |item: &Item| matches!(item.key, RowKey::Line(_)) && file.shown_line(item.line).field() == Field::Comment;
        let mut rows = self.rows(file);
        for run in items.chunk_by(|a, b| is_comment(a) && is_comment(b) && a.group == b.group) {
            if run.len() > 1 {
                let lines: Vec<usize> = run.iter().map(|item| item.line).collect();
                let mut texts = lines.iter().filter_map(|&line| file.document.line(line).comment());
                let first = texts.find(|text| text.contains(char::is_alphanumeric)).unwrap_or_default();
                let label = t::comment_run(&format!("# {first}"), &run.len());
                rows.items.push(Item { key: RowKey::Fold(run[0].key.id(), COMMENTS_DEPTH), ..run[0] });
                if !rows
                    .fold(Fold { kind: FoldKind::Comments, label, depth: COMMENTS_DEPTH, ..Fold::default() }, &lines)
                {
                    continue;
                }
            }
            rows.items.extend(run);
        }
        rows.finish()
    }
}
