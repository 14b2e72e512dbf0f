//! A short list whose entries keep their elements and signals while others come, go and move.

use super::view::Drawn;
use super::{View, tag};
use leptos::prelude::{Mountable, Owner, Render, untrack};
use std::cell::RefCell;

/// A view for each key. It is drawn once, and stays for as long as its key is listed.
pub fn each<K: Copy + PartialEq + 'static>(
    keys: impl Fn() -> Vec<K> + 'static,
    draw: impl Fn(K) -> View + 'static,
) -> View {
    let (outer, shown) = (Owner::current().unwrap_or_default(), RefCell::new(Vec::<(K, Drawn, Owner)>::new()));
    let arrange = move |parent: &web_sys::HtmlElement| {
        let (keys, mut unplaced) = (keys(), shown.take());
        while let Some(gone) = unplaced.iter().position(|(key, ..)| !keys.contains(key)) {
            unplaced.remove(gone).1.unmount();
        }
        for key in keys {
            let position = unplaced.iter().position(|(known, ..)| *known == key);
            let mut entry = position.map(|at| unplaced.remove(at)).unwrap_or_else(|| {
                let owner = outer.child();
                (key, owner.with(|| untrack(|| draw(key).build())), owner)
            });
            // One that is in its place is left alone, since moving an element takes the focus from it.
            if position != Some(0) && !unplaced.first().is_some_and(|next| next.1.insert_before_this(&mut entry.1)) {
                entry.1.mount(parent, None);
            }
            shown.borrow_mut().push(entry);
        }
    };
    tag("div").follow(arrange).empty()
}
