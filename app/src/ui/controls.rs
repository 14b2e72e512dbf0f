//! Buttons, fields and menus.

use super::*;
use web_sys::{Element, Event, KeyboardEvent};

/// Runs a control's action. If that removes the control, the focus goes to the first control near where it was.
pub fn keeping_focus(event: &Event, action: &dyn Fn()) {
    let pressed = event_target::<Element>(event);
    let areas = [".card, .builder", ".columns, .page"].map(|selector| closest(&pressed, selector));
    action();
    after_redraw(move || {
        let is_lost =
            !pressed.is_connected() && document().active_element().is_none_or(|active| active.tag_name() == "BODY");
        let near = areas
            .iter()
            .flatten()
            .filter(|area| is_lost && area.is_connected())
            .find_map(|area| find(area, "button:enabled, input"));
        let options = web_sys::FocusOptions::new();
        options.set_prevent_scroll(true);
        let _ = near.map(|control| control.focus_with_options(&options));
    });
}

pub struct Button(Tag, View);

impl Button {
    pub fn new(class: &'static str, label: impl Into<String>) -> Self {
        Self::holding(class, text(label))
    }

    pub fn holding(class: &'static str, content: View) -> Self {
        Self(tag("button").attr("type", "button").class(class), content)
    }

    /// The tooltip and accessible name, for a button whose label is a symbol or says too little.
    pub fn named(self, name: impl AsRef<str>) -> Self {
        Self(self.0.attr("title", name.as_ref()).attr("aria-label", name.as_ref()), self.1)
    }

    pub fn pressed(self, pressed: bool) -> Self {
        Self(self.0.state("aria-pressed", pressed), self.1)
    }

    pub fn expanded(self, expanded: bool) -> Self {
        Self(self.0.state("aria-expanded", expanded), self.1)
    }

    pub fn disabled(self, disabled: bool) -> Self {
        Self(self.0.flag("disabled", disabled), self.1)
    }

    pub fn on(self, action: impl Fn() + 'static) -> View {
        self.build(Box::new(action))
    }

    #[inline(never)]
    fn build(self, action: Box<dyn Fn()>) -> View {
        self.0.on("click", move |event| keeping_focus(event, &action)).holding(self.1)
    }
}

pub fn button(class: &'static str, label: impl Into<String>, action: impl Fn() + 'static) -> View {
    Button::new(class, label).on(action)
}

/// An input or textarea for code, which the browser must not correct.
pub fn uncorrected(name: &'static str, label: &str) -> Tag {
    tag(name)
        .attr("aria-label", label)
        .attr("spellcheck", "false")
        .attr("autocomplete", "off")
        .attr("autocapitalize", "off")
}

pub fn text_field(label: &str) -> Tag {
    uncorrected("input", label).attr("type", "text")
}

/// When a [`Field`] reports its text.
#[derive(Clone, Copy, PartialEq)]
pub enum Typed {
    /// On every key.
    Input,
    /// On Enter.
    Enter,
    /// On leaving it.
    Left,
}

#[derive(Default)]
pub struct Field {
    pub class: &'static str,
    pub name: String,
    pub placeholder: &'static str,
    pub value: String,
    pub locked: bool,
}

impl Field {
    /// A field that takes the room left in its row, with its name as the placeholder.
    pub fn filling(name: &'static str, value: String) -> Self {
        Self { class: "fill", name: name.into(), placeholder: name, value, locked: false }
    }

    /// For a field that has nothing to do on Enter or on leaving.
    pub fn on_input(self, action: impl Fn(String) + 'static) -> View {
        self.on(move |how, typed| {
            if how == Typed::Input {
                action(typed)
            }
        })
    }

    pub fn on(self, action: impl Fn(Typed, String) + 'static) -> View {
        self.build(std::rc::Rc::new(action))
    }

    #[inline(never)]
    fn build(self, action: std::rc::Rc<dyn Fn(Typed, String)>) -> View {
        let (entered, left) = (action.clone(), action.clone());
        text_field(&self.name)
            .class(self.class)
            .attr("placeholder", self.placeholder)
            .flag("readonly", self.locked)
            .property("value", self.value.into())
            .on("input", move |event| action(Typed::Input, value_of(event)))
            .on("keydown", move |event: &KeyboardEvent| {
                if event.key() == "Enter" && !event.is_composing() {
                    entered(Typed::Enter, value_of(event))
                }
            })
            .on("blur", move |event| left(Typed::Left, value_of(event)))
            .empty()
    }
}

pub fn select(name: &'static str, options: Vec<String>, chosen: usize, choose: impl Fn(usize) + 'static) -> View {
    #[inline(never)]
    fn build(name: &'static str, options: Vec<String>, chosen: usize, choose: Box<dyn Fn(usize)>) -> View {
        let option = |(at, label): (usize, String)| tag("option").number("value", Some(at)).holding(text(label));
        let options = all(options.into_iter().enumerate().map(option));
        tag("select")
            .attr("aria-label", name)
            .property("selectedIndex", chosen.into())
            .on("change", move |event| choose(value_of(event).parse().unwrap_or(0)))
            .holding(options)
    }
    build(name, options, chosen, Box::new(choose))
}
