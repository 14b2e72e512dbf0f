//! One type for every view.
//!
//! Leptos compiles each `view!` into code of its own, which the download has no room for. Here there are four kinds of
//! view in all: text, an element, a list,  and a view that follows signals.

use leptos::prelude::*;

use std::any::Any;

use web_sys::{Element, Node};

/// Boxed twice so that it fits a register, which shortens every function that passes one.
pub struct View(Box<Box<dyn Kind>>);

/// A view as it stands on the page.
pub struct Drawn(Box<dyn State>);

trait State: Mountable + Any {}

impl<T: Mountable + Any> State for T {}

trait Kind {
    fn draw(self: Box<Self>) -> Drawn;
    fn redraw(self: Box<Self>, drawn: &mut Drawn);
}

impl<T: Render<State: 'static>> Kind for T {
    fn draw(self: Box<Self>) -> Drawn {
        Drawn(Box::new(self.build()))
    }

    fn redraw(self: Box<Self>, drawn: &mut Drawn) {
        match (&mut *drawn.0 as &mut dyn Any).downcast_mut() {
            Some(state) => self.rebuild(state),
            None => replace(drawn, self.draw()),
        }
    }
}

pub(super) fn replace<T: Mountable>(old: &mut T, mut new: T) {
    old.insert_before_this(&mut new);
    old.unmount();
    *old = new;
}

impl View {
    pub(super) fn of(view: impl Render + 'static) -> Self {
        Self(Box::new(Box::new(view)))
    }
}

impl Render for View {
    type State = Drawn;

    fn build(self) -> Drawn {
        (*self.0).draw()
    }

    fn rebuild(self, drawn: &mut Drawn) {
        (*self.0).redraw(drawn);
    }
}

impl Mountable for Drawn {
    fn unmount(&mut self) {
        self.0.unmount();
    }

    fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
        self.0.mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.0.insert_before_this(child)
    }

    fn elements(&self) -> Vec<Element> {
        self.0.elements()
    }
}

pub fn text(text: impl Into<String>) -> View {
    View::of(text.into())
}

pub fn nothing() -> View {
    text("")
}

pub fn when(shown: bool, view: impl FnOnce() -> View) -> View {
    if shown { view() } else { nothing() }
}

pub fn maybe<T>(value: Option<T>, view: impl FnOnce(T) -> View) -> View {
    value.map_or_else(nothing, view)
}

pub fn all(views: impl IntoIterator<Item = View>) -> View {
    #[inline(never)]
    fn list(views: &mut dyn Iterator<Item = View>) -> View {
        View::of(Vec::from_iter(views))
    }
    list(&mut views.into_iter())
}

/// A view that is redrawn in place when the signals that it reads change.
pub fn live(view: impl Fn() -> View + Send + 'static) -> View {
    #[inline(never)]
    fn boxed(view: Box<dyn Fn() -> View + Send>) -> View {
        // A redraw can already be waiting when an outer view goes, and with it the signals that this one reads.
        let owned = super::Signal::new(());
        View::of(move || if owned.read_if_alive().is_some() { view() } else { nothing() })
    }
    boxed(Box::new(view))
}
