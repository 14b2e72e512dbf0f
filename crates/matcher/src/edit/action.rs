//! What a user can do in the builder.

use super::input;
use super::outline::Outline;
use super::rewrite::{Edited, Rewrite};
use crate::document::Document;
use crate::line::{Field, Line};

/// One builder action. Numbers are lines, unless they are named as a card's position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Gives a rule a pattern. Without one it is commented out, since an empty Disallow has a meaning.
    SetPattern { line: usize, typed: String, enabled: bool },
    /// Gives a User-agent, Sitemap or other line a value.
    SetValue { line: usize, typed: String },
    /// Sets the comment at the end of a line, or the text of a comment line.
    SetComment { line: usize, typed: String },
    /// Switches Allow and Disallow.
    Flip(usize),
    /// Comments a rule out, or back in.
    SetEnabled { line: usize, enabled: bool },
    /// Deletes a line; not a group's only User-agent line.
    Delete(usize),
    /// Adds a rule at the end of a card; without a pattern, commented out.
    AddRule { card: usize, allow: bool, typed: String },
    /// Adds a commented-out Disallow with no pattern below a rule.
    AddRuleBelow(usize),
    /// Adds a line that is not a rule, to a card or else to the file.
    AddLine { card: Option<usize>, field: Field, typed: String },
    /// Adds a group for one crawler, with no rules.
    AddGroup { agent: String },
    /// Deletes the card at this position.
    DeleteGroup(usize),
    /// Moves a line and the comment above it into a card, above line `before` or else to the end.
    MoveLine { line: usize, card: usize, before: Option<usize> },
    /// Moves a card above the card at position `before`, or past the last.
    MoveGroup { card: usize, before: usize },
    /// Does each of these, to different lines, as one edit.
    Several(Vec<Action>),
}

/// A line in pieces, so that changing one leaves the spelling of the others.
struct Pieces {
    enabled: bool,
    head: Vec<u8>,
    value: Vec<u8>,
    tail: Vec<u8>,
}

impl Pieces {
    fn of(line: Line) -> Self {
        let disabled = line.disabled_rule();
        let line = disabled.unwrap_or(line);
        let value = line.value_range();
        let (head, tail) = (line.bytes[..value.start].to_vec(), line.bytes[value.end..].to_vec());
        Self { enabled: disabled.is_none(), head, value: line.value().to_vec(), tail }
    }

    fn set_value(&mut self, value: String) {
        if self.head.ends_with(b":") && self.value.is_empty() {
            self.head.push(b' ');
        }
        if self.tail.starts_with(b"#") {
            self.tail.insert(0, b' ');
        }
        if value.is_empty() && !self.head.contains(&b':') {
            self.head = [self.head.trim_ascii_end(), b": "].concat();
        }
        self.value = value.into_bytes();
    }

    fn join(&self) -> Vec<u8> {
        let mark: &[u8] = if self.enabled { b"" } else { b"# " };
        [mark, &self.head, &self.value, &self.tail].concat().trim_ascii_end().to_vec()
    }
}

impl Action {
    /// The move that takes a line one place up or down; past the end of its card, into the next.
    pub fn nudge(document: &Document, line: usize, up: bool) -> Option<Self> {
        let outline = Outline::of(document);
        let card = outline.position_of(line)?;
        let body = outline.cards[card].body();
        let is_place = |other: &Line| other.field() != Field::Blank && !other.is_note();
        let (card, before) = if up {
            let above = document.lines_in(body.start..line).rfind(is_place);
            above.map(|above| (card, Some(above.number))).or_else(|| Some((card.checked_sub(1)?, None)))?
        } else {
            let below = document.lines_in(line + 1..body.end).find(is_place);
            below
                .map(|below| (card, Some(below.number + 1)))
                .or_else(|| Some((card + 1, Some(outline.cards.get(card + 1)?.body().start))))?
        };
        Some(Self::MoveLine { line, card, before })
    }

    /// Does the action. One that does not fit the document, or touches Cloudflare's block, changes nothing.
    pub fn apply(&self, document: &Document) -> Edited {
        let outline = Outline::of(document);
        let mut rewrite = Rewrite::new(document, &outline);
        self.plan(document, &outline, &mut rewrite);
        rewrite.finish()
    }

    fn plan(&self, document: &Document, outline: &Outline, rewrite: &mut Rewrite) -> Option<()> {
        let editable_card =
            |position: usize| outline.cards.get(position).filter(|card| outline.is_editable(card.agents[0]));
        let rule_on = |line| {
            document.get(line).map(|line| line.disabled_rule().unwrap_or(line)).filter(|line| line.field().is_rule())
        };
        let mut change = |line: usize, change: &dyn Fn(&mut Pieces)| {
            let mut pieces = Pieces::of(document.line(line));
            change(&mut pieces);
            rewrite.replace(line, pieces.join());
        };
        match self {
            Self::SetPattern { line, typed, enabled } => change(rule_on(*line)?.number, &|pieces| {
                pieces.set_value(input::pattern(typed));
                pieces.enabled = *enabled && !pieces.value.is_empty();
            }),
            Self::SetValue { line, typed } => {
                let line =
                    document.get(*line).filter(|line| !line.field().key().is_empty() && !line.field().is_rule())?;
                change(line.number, &|pieces| pieces.set_value(input::value(typed)));
            }
            Self::SetComment { line, typed } if document.line(*line).is_note() => {
                rewrite.replace(*line, format!("# {}", input::one_line(typed)).trim_end());
            }
            Self::SetComment { line, typed } => change(*line, &|pieces| {
                let text = input::one_line(typed);
                pieces.tail = if text.is_empty() { Vec::new() } else { format!(" # {text}").into_bytes() };
            }),
            Self::Flip(line) => {
                let flipped = Field::rule(rule_on(*line)?.field() != Field::Allow);
                change(*line, &|pieces| {
                    pieces.head = format!("{}: ", flipped.key()).into_bytes();
                    pieces.enabled &= flipped == Field::Allow || !pieces.value.is_empty();
                });
            }
            Self::SetEnabled { line, enabled } => {
                change(rule_on(*line)?.number, &|pieces| pieces.enabled = *enabled && !pieces.value.is_empty());
            }
            Self::Several(actions) => {
                for action in actions {
                    action.plan(document, outline, rewrite);
                }
                return None;
            }
            Self::Delete(line) if outline.card_of(*line).is_some_and(|card| card.agents == [*line]) => return None,
            Self::Delete(line) => {
                rewrite.remove(*line);
                return None;
            }
            Self::AddRule { card, allow, typed } => {
                let pattern = input::pattern(typed);
                let mark = if pattern.is_empty() { "# " } else { "" };
                rewrite
                    .insert(editable_card(*card)?.lines.end, format!("{mark}{}", Field::rule(*allow).line(&pattern)));
            }
            Self::AddRuleBelow(line) => {
                editable_card(outline.position_of(rule_on(*line)?.number)?)?;
                rewrite.insert(line + 1, "# Disallow:");
            }
            Self::AddLine { card: Some(card), field, typed } => {
                let body = editable_card(*card)?.body();
                rewrite.insert(
                    if *field == Field::UserAgent { body.start } else { body.end },
                    field.line(&input::value(typed)),
                );
            }
            Self::AddLine { card: None, field, typed } => {
                let end = document.line_count() + 1;
                // A License below a group would belong to that group alone.
                let before = if *field == Field::License { outline.managed.end } else { end };
                if before == end && outline.card_of(end - 1).is_some() {
                    rewrite.insert(end, "");
                }
                rewrite.insert(before, field.line(&input::value(typed)));
            }
            Self::AddGroup { agent } => {
                rewrite.insert_group(None, vec![Field::UserAgent.line(&input::value(agent)).into_bytes()])
            }
            Self::DeleteGroup(card) => {
                rewrite.remove_card(editable_card(*card)?, true);
                return None;
            }
            Self::MoveLine { line, card, before } => {
                let body = editable_card(*card)?.body();
                let moved = outline.with_comment(
                    document,
                    document.get(*line).filter(|line| line.field() != Field::UserAgent)?.number,
                );
                let to = before
                    .map_or(body.end, |before| outline.with_comment(document, before).start)
                    .clamp(body.start, body.end);
                if !outline.is_editable(*line) {
                    return None;
                }
                for line in document.lines_in(moved) {
                    rewrite.remove(line.number);
                    rewrite.insert(to, line.bytes);
                }
            }
            Self::MoveGroup { card, before } => {
                let moved = editable_card(*card).filter(|_| *before != *card && *before != *card + 1)?;
                rewrite.remove_card(moved, false);
                rewrite.insert_group(
                    Some(*before),
                    document.lines_in(moved.lines.clone()).map(|line| line.bytes.to_vec()).collect(),
                );
            }
        }
        rewrite.follow_latest();
        None
    }
}
