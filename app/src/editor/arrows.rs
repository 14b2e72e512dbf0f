//! ↑ and ↓ go from row to row. On a grip they move the row instead.

use super::layout::{Item, Kind};
use super::state::Editor;
use crate::ui::*;
use robotsmith_matcher::Field as Key;
use web_sys::KeyboardEvent;

pub fn step(editor: Editor, items: &[Item], event: &KeyboardEvent) -> Option<()> {
    let (key, target, file) = (event.key(), event_target(event), editor.current());
    let is_down = key == "ArrowDown";
    ((is_down || key == "ArrowUp") && !event.is_composing() && closest(&target, ".grip").is_none()).then_some(())?;
    let id = number_in(&closest(&target, ".row")?.into(), "data-id")?;
    let mut at = items.iter().position(|item| item.id as usize == id)?;
    event.prevent_default();
    loop {
        at = if is_down { at + 1 } else { at.checked_sub(1)? };
        let item = items.get(at)?;
        if item.kind != Kind::Foot && !matches!(file.document.line(item.line).field(), Key::Unknown | Key::Junk) {
            editor.go_to(item.line, "input");
            return Some(());
        }
    }
}
