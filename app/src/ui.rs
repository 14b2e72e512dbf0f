//! The few elements that most views are made of.
//!
//! Each distinct `view!` and closure type is compiled separately. Going through these keeps the download small, and
//! lets Leptos update a redrawn view in place, so that focus survives.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, HtmlInputElement};

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn when(shown: bool, view: impl FnOnce() -> AnyView) -> AnyView {
    if shown { view() } else { nothing() }
}

pub fn maybe<T>(value: Option<T>, view: impl FnOnce(T) -> AnyView) -> AnyView {
    value.map_or_else(nothing, view)
}

pub fn all(views: impl IntoIterator<Item = AnyView>) -> AnyView {
    fragment(views.into_iter().collect())
}

#[inline(never)]
fn fragment(views: Vec<AnyView>) -> AnyView {
    views.into_any()
}

/// A view that is redrawn when the signals that it reads change.
pub fn live(view: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    #[inline(never)]
    fn boxed(view: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        view.into_any()
    }
    boxed(Box::new(view))
}

pub fn effect(work: impl Fn() + 'static) {
    #[inline(never)]
    fn boxed(work: Box<dyn Fn()>) {
        Effect::new(work);
    }
    boxed(Box::new(work));
}

/// Runs once the views that changed have been redrawn, and before they are painted.
pub fn after_redraw(work: impl FnOnce() + 'static) {
    request_animation_frame(Box::new(work) as Box<dyn FnOnce()>);
}

#[inline(never)]
fn tagged(tag: &'static str, class: &'static str, content: AnyView) -> AnyView {
    // Leptos reuses an element for any view of the same type, so each tag needs its own.
    macro_rules! among {
        ($($name:ident)*) => {
            match tag {
                $(stringify!($name) => leptos::html::$name().attr("class", class).child(content).into_any(),)*
                _ => leptos::html::div().attr("class", class).child(content).into_any(),
            }
        };
    }
    among!(span p code h2)
}

pub fn div(class: &'static str, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    tagged("div", class, all(children))
}

pub fn inline(class: &'static str, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    tagged("span", class, all(children))
}

pub fn sentence(class: &'static str, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    tagged("p", class, all(children.into_iter().flat_map(|child| [child, text(" ")])))
}

pub fn text(text: impl Into<String>) -> AnyView {
    text.into().into_any()
}

pub fn span(class: &'static str, content: impl Into<String>) -> AnyView {
    tagged("span", class, text(content))
}

pub fn para(class: &'static str, content: impl Into<String>) -> AnyView {
    tagged("p", class, text(content))
}

pub fn code(content: impl Into<String>) -> AnyView {
    tagged("code", "", text(content))
}

pub fn heading(content: impl Into<String>) -> AnyView {
    tagged("h2", "", text(content))
}

/// Runs a button's action. If that removes the button, the focus goes to the first control near where it was.
fn keeping_focus(event: &Event, action: &dyn Fn()) {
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

pub struct Button {
    class: &'static str,
    content: AnyView,
    name: Option<String>,
    state: [Option<bool>; 2],
    disabled: bool,
}

impl Button {
    pub fn new(class: &'static str, label: impl Into<String>) -> Self {
        Self::holding(class, text(label))
    }

    pub fn holding(class: &'static str, content: AnyView) -> Self {
        Self { class, content, name: None, state: [None; 2], disabled: false }
    }

    /// The tooltip and accessible name, for a button whose label is a symbol or says too little.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub fn pressed(self, pressed: bool) -> Self {
        Self { state: [Some(pressed), None], ..self }
    }

    pub fn expanded(self, expanded: bool) -> Self {
        Self { state: [None, Some(expanded)], ..self }
    }

    pub fn disabled(self, disabled: bool) -> Self {
        Self { disabled, ..self }
    }

    pub fn on(self, action: impl Fn() + 'static) -> AnyView {
        self.build(Box::new(action))
    }

    #[inline(never)]
    fn build(self, action: Box<dyn Fn()>) -> AnyView {
        let [pressed, expanded] = self.state.map(|state| state.map(|on| on.to_string()));
        view! {
            <button type="button" class=self.class title=self.name.clone() aria-label=self.name aria-pressed=pressed
                aria-expanded=expanded disabled=self.disabled on:click=move |event| keeping_focus(&event, &action)>{self.content}</button>
        }
        .into_any()
    }
}

pub fn button(class: &'static str, label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
    Button::new(class, label).on(action)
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
    pub fn on_input(self, action: impl Fn(String) + 'static) -> AnyView {
        self.on(move |how, typed| {
            if how == Typed::Input {
                action(typed)
            }
        })
    }

    pub fn on(self, action: impl Fn(Typed, String) + 'static) -> AnyView {
        self.build(std::rc::Rc::new(action))
    }

    #[inline(never)]
    fn build(self, action: std::rc::Rc<dyn Fn(Typed, String)>) -> AnyView {
        let (entered, left) = (action.clone(), action.clone());
        view! {
            <input type="text" class=self.class aria-label=self.name placeholder=self.placeholder readonly=self.locked
                spellcheck="false" autocomplete="off" autocapitalize="off" prop:value=self.value
                on:input=move |event| action(Typed::Input, value_of(&event))
                on:keydown=move |event| if event.key() == "Enter" && !event.is_composing() { entered(Typed::Enter, value_of(&event)) }
                on:blur=move |event| left(Typed::Left, value_of(&event))/>
        }
        .into_any()
    }
}

pub fn select(name: &'static str, options: Vec<String>, chosen: usize, choose: impl Fn(usize) + 'static) -> AnyView {
    #[inline(never)]
    fn build(name: &'static str, options: Vec<String>, chosen: usize, choose: Box<dyn Fn(usize)>) -> AnyView {
        let option = |(at, label): (usize, String)| {
            view! { <option value=at.to_string() prop:selected=at == chosen>{label}</option> }.into_any()
        };
        let options = all(options.into_iter().enumerate().map(option));
        view! { <select aria-label=name on:change=move |event| choose(value_of(&event).parse().unwrap_or(0))>{options}</select> }.into_any()
    }
    build(name, options, chosen, Box::new(choose))
}

/// Opens in a new tab.
pub fn link(label: impl Into<String>, address: String) -> AnyView {
    view! { <a href=address target="_blank" rel="noopener">{label.into()}</a> }.into_any()
}

/// A status line that screen readers announce.
pub fn announcer(content: AnyView) -> AnyView {
    view! { <div class="status" role="status">{content}</div> }.into_any()
}

/// The value of the input, textarea or select that an event came from.
pub fn value_of(event: &Event) -> String {
    event_target::<HtmlInputElement>(event).value()
}

pub fn find(root: &Element, selector: &str) -> Option<HtmlElement> {
    root.query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

pub fn closest(element: &Element, selector: &str) -> Option<HtmlElement> {
    element.closest(selector).ok().flatten().map(JsCast::unchecked_into)
}

pub fn number_in(element: &Element, attribute: &str) -> Option<usize> {
    element.get_attribute(attribute)?.parse().ok()
}

pub fn reveal(element: &Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// A verdict as a sign and a word, so that colour never stands alone.
pub fn verdict_chip(allowed: bool, label: &str) -> AnyView {
    span(
        if allowed { "verdict allow" } else { "verdict disallow" },
        format!("{} {label}", if allowed { '✓' } else { '✕' }),
    )
}

/// A pattern with its `*` and final `$` set off.
pub fn pattern(value: &str) -> AnyView {
    let (body, end) = value.strip_suffix('$').map_or((value, ""), |body| (body, "$"));
    let piece = |piece: &str| {
        piece.strip_suffix('*').map_or_else(|| text(piece), |plain| all([text(plain), span("wild", "*")]))
    };
    all(body.split_inclusive('*').map(piece).chain((!end.is_empty()).then(|| span("wild", end))))
}

/// An ASCII path with some ranges highlighted.
pub fn marked(path: &str, ranges: &[std::ops::Range<usize>]) -> AnyView {
    let (mut parts, mut at) = (Vec::new(), 0);
    for range in ranges.iter().filter(|range| !range.is_empty()) {
        parts.extend([span("", &path[at..range.start]), span("hit", &path[range.clone()])]);
        at = range.end;
    }
    parts.push(span("", &path[at..]));
    inline("url", parts)
}
