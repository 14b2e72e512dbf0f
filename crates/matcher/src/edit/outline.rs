//! The file as a person sees it: cards that follow Google's grouping, with loose lines between them.

use crate::dialect::{Dialect, Syntax};
use crate::document::Document;
use crate::groups::Groups;
use crate::line::{Field, Line};
use std::ops::Range;

/// A group, from the comment above it to its last own line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    /// All of its lines.
    pub lines: Range<usize>,
    /// Its User-agent lines; at least one.
    pub agents: Vec<usize>,
}

impl Card {
    /// The lines below the last User-agent line, where rules go.
    pub fn body(&self) -> Range<usize> {
        self.agents[self.agents.len() - 1] + 1..self.lines.end
    }
}

/// A document's cards, past the read limit too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// The cards in file order.
    pub cards: Vec<Card>,
    /// The lines that Cloudflare adds.
    pub managed: Range<usize>,
}

fn belongs_to_group(line: &Line) -> bool {
    match line.field() {
        Field::Sitemap | Field::CleanParam | Field::Junk | Field::Blank => false,
        Field::Comment => line.disabled_rule().is_some(),
        Field::Unknown => !line.key().eq_ignore_ascii_case("host"),
        _ => true,
    }
}

impl Outline {
    /// Finds the cards.
    pub fn of(document: &Document) -> Self {
        let whole_file = Syntax { read_limit: usize::MAX, cuts_lines: false, ..Dialect::Google.syntax() };
        let mut outline = Self { cards: Vec::new(), managed: document.managed_lines() };
        for span in Groups::with_syntax(document, whole_file).spans() {
            let lines = || document.sparse_lines_in(span.clone());
            let stack = lines().take_while(|line| !line.field().is_rule());
            let agents = stack.filter(|line| line.field() == Field::UserAgent).map(|line| line.number).collect();
            let end = lines().rfind(belongs_to_group).map_or(span.end, |line| line.number + 1);
            outline.cards.push(Card { lines: outline.with_comment(document, span.start).start..end, agents });
        }
        outline
    }

    /// A line, with the comment lines directly above it.
    pub fn with_comment(&self, document: &Document, line: usize) -> Range<usize> {
        let floor = if line >= self.managed.end { self.managed.end } else { 1 };
        line - document.lines_in(floor..line).rev().take_while(Line::is_note).count()..line + 1
    }

    /// The position of the card that holds a line.
    pub fn position_of(&self, line: usize) -> Option<usize> {
        let position = self.cards.partition_point(|card| card.lines.end <= line);
        self.cards.get(position).is_some_and(|card| card.lines.contains(&line)).then_some(position)
    }

    /// The card that holds a line.
    pub fn card_of(&self, line: usize) -> Option<&Card> {
        self.position_of(line).map(|position| &self.cards[position])
    }

    /// Whether the owner can change a line.
    pub fn is_editable(&self, line: usize) -> bool {
        !self.managed.contains(&line)
    }
}
