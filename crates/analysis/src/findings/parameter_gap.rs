//! A rule for `?p=` misses the same parameter in second place.

use super::{Context, Draft, Severity};
use crate::tasks::{LineEdit, line_text};
use robotsmith_matcher::Field;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for line in context.rule_lines().filter(|line| line.value().contains(&b'?')).filter(|line| line.field() == Field::Disallow) {
        let value = line.value_text();
        let Some((head, name)) = value.trim_end_matches('*').strip_suffix('=').and_then(|rest| rest.rsplit_once("*?")) else { continue };
        let Some(&reader) = context.readers(line.number).first().filter(|_| !name.contains(['*', '&', '='])) else { continue };
        let Some(blocked) = context.example_of(reader, line.number).filter(|path| context.blocker(reader, path).is_some()) else { continue };
        let missed = blocked.replacen('?', "?a=1&", 1);
        if context.blocker(reader, &missed).is_none() {
            let twin = LineEdit::Insert(line.number + 1, line_text(Field::Disallow, &format!("{head}*&{name}=")));
            let readers = context.readers(line.number).into_iter().filter(|&reader| context.blocker(reader, &missed).is_none());
            found.push(Severity::Note.at(line.number, "parameter-gap").with("name", name).among(readers).shown_by(missed).editing("fix.add-rule", [twin]));
        }
    }
}
