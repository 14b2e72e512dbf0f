//! The file's rows in file order, and ranked as a crawler ranks them.

use super::{Item, RowKey};
use crate::File;
use robotsmith_matcher::edit::LineId;
use robotsmith_matcher::{Basis, Crawler, Field, Groups, Reading, Selection};
use std::ops::Range;

pub(super) fn in_file_order(file: &File) -> Vec<Item> {
    let is_listed = |&line: &usize| match file.document.line(line).field() {
        Field::Blank | Field::UserAgent => false,
        // Cloudflare's policy text is thirty lines of comment that nobody can change.
        Field::Comment => file.outline.is_editable(line),
        _ => true,
    };
    let item =
        |key: fn(LineId) -> RowKey, line, group| Some(Item { key: key(file.id_of(line)?), line, group, depth: 0 });
    let lines = |lines: Range<usize>, group| {
        let numbers = file.document.sparse_lines_in(lines).map(|line| line.number);
        numbers.filter(is_listed).filter_map(move |line| item(RowKey::Line, line, group))
    };

    let mut items = Vec::new();
    let mut next = 1;
    for (position, group) in file.outline.cards.iter().enumerate() {
        let first = group.agents[0];
        items.extend(lines(next..first, None));
        items.extend(item(RowKey::Head, first, Some(position)));
        items.extend(lines(first..group.lines.end, Some(position)));
        items.extend(item(RowKey::Foot, first, Some(position)));
        next = group.lines.end;
    }
    items.extend(lines(next..file.document.line_count() + 1, None));
    items
}

pub(super) fn by_precedence(file: &File, crawler: &Crawler) -> Vec<Item> {
    let mut items = in_file_order(file);
    let groups = Groups::new(&file.document, crawler.dialect);
    let are_lines_of_one_group =
        |a: &Item, b: &Item| a.group == b.group && matches!((a.key, b.key), (RowKey::Line(_), RowKey::Line(_)));
    for run in items.chunk_by_mut(are_lines_of_one_group).filter(|run| run.len() > 1) {
        let Some(group) = run[0].group.map(|position| &file.outline.cards[position]) else { continue };
        let lines = group.agents[0]..group.lines.end;
        let rules = groups.rules(&Selection { basis: Basis::Own, agent_lines: Vec::new(), groups: vec![lines] });
        run.sort_by_cached_key(|item| std::cmp::Reverse(rules.on_line(item.line).first().map(|rule| rule.rank)));
    }
    items
}

pub(super) fn as_crawler(file: &File, crawler: &Crawler) -> Vec<Item> {
    let rules = Reading::new(&file.document, crawler).rules;
    let written = rules.by_precedence().into_iter().filter(|rule| rules.on_line(rule.line())[0] == *rule);
    let item = |line| Some(Item { key: RowKey::Line(file.id_of(line)?), line, group: None, depth: 0 });
    written.filter_map(|rule| item(rule.line())).collect()
}
