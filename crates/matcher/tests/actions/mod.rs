//! Builder actions by number, for the property tests and the fuzzer.

use robotsmith_matcher::Field;
use robotsmith_matcher::edit::Action;

pub fn numbered(kind: i32, [line, card, other]: [usize; 3], field: Field, typed: String, flag: bool) -> Action {
    match kind {
        0 => Action::SetPattern { line, typed, enabled: flag },
        1 => Action::SetValue { line, typed },
        2 => Action::SetComment { line, typed },
        3 => Action::Flip(line),
        4 => Action::SetEnabled { line, enabled: flag },
        5 => Action::Delete(line),
        6 if flag && typed.is_empty() => Action::AddRuleBelow(line),
        6 => Action::AddRule { card, allow: flag, typed },
        7 => Action::AddLine { card: flag.then_some(card), field, typed },
        8 => Action::AddGroup { agent: typed },
        9 => Action::DeleteGroup(card),
        10 => Action::MoveLine { line, card, before: flag.then_some(other) },
        _ => Action::MoveGroup { card, before: other },
    }
}
