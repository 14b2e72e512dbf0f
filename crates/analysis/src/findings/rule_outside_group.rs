//! Rules above the first User-agent line belong to nobody.

use super::{Context, Draft, Severity};
use crate::tasks::LineEdit;
use robotsmith_matcher::Field;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let above = context.lines().take_while(|line| line.field() != Field::UserAgent);
    let mut rules = above.filter(|line| line.field().is_rule() && !line.value().is_empty());
    if let Some(first) = rules.next() {
        let others: Vec<_> = rules.collect();
        let blocks = others.iter().chain([&first]).any(|line| line.field() == Field::Disallow);
        let draft = if blocks { Severity::Error } else { Severity::Note }.at(first.number, "rule-outside-group").with("count", others.len() + 1);
        found.push(draft.editing("fix.add-star", [LineEdit::Insert(first.number, b"User-agent: *".to_vec())]));
    }
}
