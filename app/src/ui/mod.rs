//! What all views are made of.

mod controls;
mod dom;
mod element;
mod keyed;
mod prose;
mod signal;
mod view;

pub use controls::*;
pub use dom::*;
pub use element::*;
pub use keyed::each;
pub use prose::*;
pub use signal::{Derived, Signal};
pub use view::{View, all, live, maybe, nothing, text, when};

pub use leptos::prelude::{Owner, document, event_target, on_cleanup, set_timeout, untrack, window};
