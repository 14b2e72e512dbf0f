//! Any action on any file can be undone, and adds at most the lines that it says.
#![no_main]

#[path = "../../matcher/tests/actions/mod.rs"]
mod actions;

use robotsmith_matcher::edit::{Action, History, LineIds};
use robotsmith_matcher::{Document, Field};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [kind, line, card, other, length, rest @ ..] = bytes else { return };
    let (typed, file) = rest.split_at(usize::from(length % 16).min(rest.len()));
    let (line, card, other, flag) =
        (usize::from(line % 16), usize::from(card % 4), usize::from(other % 16), kind & 16 > 0);
    let (typed, document) = (String::from_utf8_lossy(typed).into_owned(), Document::parse(file));
    document.with_display(&(document.display() + &typed));
    let action = match kind % 13 {
        11 => Action::nudge(&document, line, flag).unwrap_or(Action::Flip(line)),
        number => actions::numbered(number.into(), [line, card, other], Field::License, typed, flag),
    };
    let edited = action.apply(&document).document;
    assert!(edited.line_count() <= document.line_count() + 5);
    LineIds::default().follow(&Document::default(), &document, None).follow(&document, &edited, None);
    let mut history = History::default();
    history.record(&document, &edited, false);
    assert_eq!(history.undo(&edited).unwrap_or(edited), document);
});
