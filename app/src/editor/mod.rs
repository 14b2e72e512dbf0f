//! The builder, the text editor and the tester: all that the site and the widget share.

mod arcs;
mod arrows;
mod badges;
mod builder;
mod by_id;
mod detail;
mod drag;
mod explanation;
mod head;
mod layout;
mod picker;
mod row;
mod state;
mod tester;
mod text;
mod unfinished;

pub use by_id::ById;
pub use layout::ranked;
pub use picker::picker;
pub use state::{Badge, Editor, Extras, File, Order, Pane};
pub use tester::{staging_switch, tester};

use crate::ui::*;
use robotsmith_messages::{phrase, t};

pub fn pane_switch(editor: Editor) -> View {
    let choices = [(Pane::Rules, t::pane_rules()), (Pane::Text, t::pane_text()), (Pane::Both, t::pane_both())];
    live(move || {
        div(
            "switch",
            choices.map(|(pane, label)| {
                Button::new("", label).pressed(editor.pane.get() == pane).on(move || editor.pane.set(pane))
            }),
        )
    })
}

pub fn undo_buttons(editor: Editor) -> View {
    live(move || {
        let (can_undo, can_redo) = (editor.history.read().can_undo(), editor.history.read().can_redo());
        all([
            Button::new("", "↶").named(t::undo()).disabled(!can_undo).on(move || editor.travel(false)),
            Button::new("", "↷").named(t::redo()).disabled(!can_redo).on(move || editor.travel(true)),
        ])
    })
}

/// Ctrl+Z and Ctrl+Y or Ctrl+Shift+Z, except in a field that is not part of the file.
pub fn undo_keys(editor: Editor, event: &web_sys::KeyboardEvent) {
    let target = event_target::<web_sys::Element>(event);
    let is_foreign = closest(&target, "dialog").is_some()
        || (closest(&target, "input, textarea").is_some() && closest(&target, ".panes").is_none());
    let key = event.key().to_ascii_lowercase();
    if (event.ctrl_key() || event.meta_key()) && !event.alt_key() && (key == "z" || key == "y") && !is_foreign {
        event.prevent_default();
        keeping_focus(event, &|| editor.travel(key == "y" || event.shift_key()));
    }
}

/// The file as rules, as text or both, under any notice about it as a whole.
pub fn panes(editor: Editor) -> View {
    let notices = live(move || {
        let document = &editor.file.get().document;
        all([
            maybe(document.disguise(), |disguise| para("notice bad", phrase::disguise(disguise))),
            maybe(document.first_unread_line(), |line| para("notice", t::unread_from(&line))),
            when(!document.managed_lines().is_empty(), || para("notice", t::managed_notice())),
        ])
    });
    let shown = live(move || match editor.pane.get() {
        Pane::Rules => div("panes", [builder::builder(editor)]),
        Pane::Text => div("panes", [text::text_editor(editor)]),
        Pane::Both => div("panes both", [builder::builder(editor), text::text_editor(editor)]),
    });
    all([notices, shown])
}
