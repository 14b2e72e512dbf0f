//! A signal that keeps unrelated changes away from a large part of the view.

use leptos::prelude::*;

/// Follows a memo one step later, and wakes its readers only when the value differs.
///
/// Whenever a memo's source changes, Leptos visits all that depends on the memo, whatever its new value is. For a
/// screen of rows that takes longer than a frame.
pub fn shielded<T: Clone + PartialEq + Send + Sync + 'static>(memo: Memo<T>) -> ReadSignal<T> {
    let (copy, set_copy) = signal(memo.get_untracked());
    Effect::new(move || {
        let value = memo.read();
        if *copy.read_untracked() != *value {
            set_copy.set(value.clone());
        }
    });
    copy
}
