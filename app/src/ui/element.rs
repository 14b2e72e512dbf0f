//! An element with any tag and attributes. Redrawing it changes only what differs, so it keeps the focus.

use super::view::{Drawn, View, all, replace};
use gloo_events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Event, HtmlElement, Node};

/// An element, once it is drawn.
pub type Handle = super::Signal<Option<HtmlElement>>;

pub struct Tag(Box<Description>);

struct Description {
    name: &'static str,
    attributes: Vec<(&'static str, Option<String>)>,
    /// What is done to the element each time it is drawn. Each gives what has to be kept until the next time.
    steps: Vec<Step>,
    /// It changes between redraws, so no other tag can take its element over.
    follows_signals: bool,
}

type Step = Box<dyn FnOnce(&HtmlElement) -> Kept>;
type Kept = Option<Box<dyn std::any::Any>>;

pub fn tag(name: &'static str) -> Tag {
    Tag(Box::new(Description { name, attributes: Vec::new(), steps: Vec::new(), follows_signals: false }))
}

pub fn set_attribute(element: &Element, name: &str, value: Option<&str>) {
    let _ = value.map_or_else(|| element.remove_attribute(name), |value| element.set_attribute(name, value));
}

/// Through the style object, since the Content-Security-Policy refuses a `style` attribute.
pub fn set_style(element: &HtmlElement, name: &str, value: &str) {
    let _ = HtmlElement::style(element).set_property(name, value);
}

pub fn set_property(element: &Element, name: &str, value: &JsValue) {
    let _ = js_sys::Reflect::set(element, &name.into(), value);
}

impl Tag {
    #[inline(never)]
    pub fn optional(mut self, name: &'static str, value: Option<&str>) -> Self {
        self.0.attributes.push((name, value.map(str::to_owned)));
        self
    }

    pub fn attr(self, name: &'static str, value: &str) -> Self {
        self.optional(name, Some(value))
    }

    pub fn class(self, class: &str) -> Self {
        self.optional("class", Some(class).filter(|class| !class.is_empty()))
    }

    /// An attribute that counts by being there.
    pub fn flag(self, name: &'static str, on: bool) -> Self {
        self.optional(name, on.then_some(""))
    }

    /// An attribute that reads `true` or `false`.
    pub fn state(self, name: &'static str, on: bool) -> Self {
        self.attr(name, if on { "true" } else { "false" })
    }

    #[inline(never)]
    pub fn number(self, name: &'static str, value: Option<usize>) -> Self {
        self.optional(name, value.map(|value| value.to_string()).as_deref())
    }

    #[inline(never)]
    fn step(mut self, step: Step) -> Self {
        self.0.steps.push(step);
        self
    }

    fn apply(self, change: impl FnOnce(&HtmlElement) + 'static) -> Self {
        self.step(Box::new(|element| {
            change(element);
            None
        }))
    }

    pub fn style(self, name: &'static str, value: String) -> Self {
        self.apply(move |element| set_style(element, name, &value))
    }

    pub fn property(self, name: &'static str, value: JsValue) -> Self {
        self.apply(move |element| set_property(element, name, &value))
    }

    pub fn handle(self, handle: Handle) -> Self {
        self.apply(move |element| handle.set(Some(element.clone())))
    }

    /// Changes the element whenever the signals that `change` reads do, and leaves its content alone.
    pub fn follow(self, change: impl Fn(&HtmlElement) + 'static) -> Self {
        self.follow_boxed(Box::new(change))
    }

    fn follow_boxed(mut self, change: Box<dyn Fn(&HtmlElement)>) -> Self {
        self.0.follows_signals = true;
        self.apply(move |element| {
            let element = element.clone();
            untrack(|| change(&element));
            super::effect(move || change(&element));
        })
    }

    pub fn on<E: JsCast>(self, kind: &'static str, handle: impl Fn(&E) + 'static) -> Self {
        self.on_boxed(kind, Box::new(move |event| handle(event.unchecked_ref())))
    }

    fn on_boxed(self, kind: &'static str, handle: Box<dyn Fn(&Event)>) -> Self {
        self.step(Box::new(move |element| Some(Box::new(listen(element, kind, handle)))))
    }

    pub fn holding(self, content: View) -> View {
        View::of(Filled(self, content))
    }

    pub fn with(self, children: impl IntoIterator<Item = View>) -> View {
        self.holding(all(children))
    }

    pub fn empty(self) -> View {
        self.holding(super::nothing())
    }
}

/// The handler runs under the present owner, which is how a widget knows its language.
pub fn listen(target: &web_sys::EventTarget, kind: &'static str, handle: Box<dyn Fn(&Event)>) -> EventListener {
    let owner = Owner::current().unwrap_or_default();
    EventListener::new_with_options(target, kind, EventListenerOptions::enable_prevent_default(), move |event| {
        owner.with(|| handle(event));
    })
}

struct Filled(Tag, View);

struct DrawnElement {
    element: HtmlElement,
    /// What it was last drawn from, without the steps.
    tag: Tag,
    kept: Vec<Kept>,
    content: Drawn,
}

impl DrawnElement {
    fn update(&mut self, mut tag: Tag) {
        for (at, (name, value)) in tag.0.attributes.iter().enumerate() {
            if value.as_ref() != self.tag.0.attributes.get(at).and_then(|(_, old)| old.as_ref()) {
                set_attribute(&self.element, name, value.as_deref());
            }
        }
        self.kept.clear();
        for step in std::mem::take(&mut tag.0.steps) {
            self.kept.push(step(&self.element));
        }
        self.tag = tag;
    }

    /// Whether the tag is this element again, and not another that happens to stand in its place.
    fn fits(&self, tag: &Tag) -> bool {
        let (old, new) = (&self.tag.0.attributes, &tag.0.attributes);
        (self.tag.0.name, old.len(), self.kept.len()) == (tag.0.name, new.len(), tag.0.steps.len())
            && !(self.tag.0.follows_signals || tag.0.follows_signals)
            && old.iter().zip(new).all(|(old, new)| old.0 == new.0)
    }
}

impl Render for Filled {
    type State = DrawnElement;

    fn build(self) -> DrawnElement {
        let element: HtmlElement = document().create_element(self.0.0.name).expect("a valid tag").unchecked_into();
        let mut drawn = DrawnElement { element, tag: tag(""), kept: Vec::new(), content: self.1.build() };
        drawn.content.mount(&drawn.element, None);
        drawn.update(self.0);
        drawn
    }

    fn rebuild(self, drawn: &mut DrawnElement) {
        if drawn.fits(&self.0) {
            self.1.rebuild(&mut drawn.content);
            drawn.update(self.0);
        } else {
            replace(drawn, self.build());
        }
    }
}

impl Mountable for DrawnElement {
    fn unmount(&mut self) {
        self.element.remove();
    }

    fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
        let _ = parent.insert_before(&self.element, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        Element::insert_before_this(&self.element, child)
    }

    fn elements(&self) -> Vec<Element> {
        vec![self.element.clone().into()]
    }
}
