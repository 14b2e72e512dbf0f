//! Removes a line that was added or cleared and then left empty.

use super::state::Editor;
use crate::ui::*;

use robotsmith_matcher::edit::Action;
use robotsmith_messages::t;
use std::time::Duration;
use wasm_bindgen::JsCast;

/// Rows must not shift under the click that took the focus away.
const DELAY: Duration = Duration::from_millis(250);

fn sweep(editor: Editor, list: &web_sys::Element) {
    let focused = list.get_root_node().unchecked_into::<web_sys::ShadowRoot>().active_element();
    let in_use = focused.and_then(|field| number_in(&closest(&field, ".row")?.into(), "data-id"));
    for id in editor.unfinished.get_untracked() {
        let file = editor.current();
        let written = file.document.line(file.ids.line(id).unwrap_or(0));
        let row = file
            .outline
            .card_of(written.number)
            .filter(|card| card.agents.contains(&written.number))
            .map_or(id, |card| file.ids.of(card.agents[0]));
        if in_use == Some(row as usize) {
            continue;
        }
        editor.unfinished.update(|ids| ids.retain(|&other| other != id));
        let line = written.disabled_rule().unwrap_or(written);
        if line.has_colon() && line.value().is_empty() && line.comment().is_none() && !written.field().is_rule() {
            editor.type_in(line.number, &Action::Delete(line.number));
            editor.status.set(
                if editor.current().document == file.document { t::name_needed() } else { t::empty_removed() }.into(),
            );
        }
    }
}

/// To be called when the focus leaves anything in the list.
pub fn check_soon(editor: Editor, list: web_sys::Element) {
    let owner = Owner::current().unwrap_or_default().downgrade();
    let check = move || {
        let Some(owner) = owner.upgrade() else { return };
        owner.with(|| if find(&list, ":active").is_some() { check_soon(editor, list) } else { sweep(editor, &list) });
    };
    set_timeout(check, DELAY);
}
