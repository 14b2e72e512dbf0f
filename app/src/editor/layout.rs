//! The builder as one flat list of rows, so that a long file can show just a window of it.

use super::state::{File, Order};
use robotsmith_matcher::{Basis, Field, Groups, Reading, Selection};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Head,
    Line,
    Foot,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Item {
    pub kind: Kind,
    /// For a head or foot, the card's first User-agent line.
    pub line: usize,
    pub id: u32,
    /// The position of the card that holds it.
    pub card: Option<usize>,
}

/// The rows in the file's order.
pub fn items(file: &File) -> Vec<Item> {
    let document = &file.document;
    let item = |kind, line, card| Item { kind, line, id: file.ids.of(line), card };
    // Cloudflare's policy text is thirty lines of comment that nobody can change.
    let is_shown = |line: usize| match document.line(line).field() {
        Field::Blank | Field::UserAgent => false,
        Field::Comment => file.outline.is_editable(line),
        _ => true,
    };
    let (mut items, mut next) = (Vec::with_capacity(document.line_count()), 1);
    let loose =
        |lines: std::ops::Range<usize>| lines.filter(|&line| is_shown(line)).map(|line| item(Kind::Line, line, None));
    for (position, card) in file.outline.cards.iter().enumerate() {
        items.extend(loose(next..card.agents[0]));
        items.push(item(Kind::Head, card.agents[0], Some(position)));
        let lines = (card.agents[0]..card.lines.end).filter(|&line| is_shown(line));
        items.extend(lines.map(|line| item(Kind::Line, line, Some(position))));
        items.push(item(Kind::Foot, card.agents[0], Some(position)));
        next = card.lines.end;
    }
    items.extend(loose(next..document.line_count() + 1));
    items
}

/// The rows with each card's strongest rule first, or only the rules of the reading.
pub fn ranked(file: &File, order: Order, reading: &Reading) -> Vec<Item> {
    if order == Order::AsCrawler {
        let rules = &reading.rules;
        let written = rules.by_precedence().into_iter().filter(|rule| rules.on_line(rule.line())[0] == *rule);
        return written
            .map(|rule| Item { kind: Kind::Line, line: rule.line(), id: file.ids.of(rule.line()), card: None })
            .collect();
    }
    let (mut items, groups) = (items(file), Groups::new(&file.document, reading.crawler.dialect));
    for run in items.chunk_by_mut(|a, b| (a.kind, a.card) == (b.kind, b.card)).filter(|run| run.len() > 1) {
        let Some(card) = run[0].card.map(|position| &file.outline.cards[position]) else { continue };
        let lines = Vec::from_iter(std::iter::once(card.agents[0]..card.lines.end));
        let rules = groups.rules(&Selection { basis: Basis::Own, agent_lines: Vec::new(), groups: lines });
        run.sort_by_cached_key(|item| u64::MAX - rules.on_line(item.line).first().map_or(0, |rule| rule.rank));
    }
    items
}

/// The lines that hold some words, each under its card's head. Lines that are being `edited` stay.
pub fn found(mut items: Vec<Item>, file: &File, words: &str, edited: &[u32]) -> Vec<Item> {
    let words = words.trim().as_bytes();
    if !words.is_empty() {
        let holds = |item: &Item| {
            file.document.line(item.line).bytes.windows(words.len()).any(|part| part.eq_ignore_ascii_case(words))
        };
        items.retain(|item| item.kind != Kind::Line || holds(item) || edited.contains(&item.id));
        let is_empty_card =
            |pair: &[Item]| (pair[0].kind, pair[1].kind) == (Kind::Head, Kind::Foot) && !holds(&pair[0]);
        let mut dropped = vec![false; file.outline.cards.len()];
        items
            .windows(2)
            .filter(|pair| is_empty_card(pair))
            .filter_map(|pair| pair[0].card)
            .for_each(|card| dropped[card] = true);
        items.retain(|item| item.card.is_none_or(|card| !dropped[card]));
    }
    items
}
