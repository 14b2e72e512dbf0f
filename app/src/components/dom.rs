//! Finding things on the page.

use wasm_bindgen::JsCast;
use web_sys::{Element, FileList, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition, ShadowRoot};

/// The first element below `root` that a selector finds.
pub fn find(root: &Element, selector: &str) -> Option<HtmlElement> {
    root.query_selector(selector).ok()??.dyn_into().ok()
}

pub fn find_all(root: &Element, selector: &str) -> Vec<HtmlElement> {
    let Ok(found) = root.query_selector_all(selector) else { return Vec::new() };
    (0..found.length()).filter_map(|position| found.item(position)?.dyn_into().ok()).collect()
}

pub fn closest(element: &Element, selector: &str) -> Option<HtmlElement> {
    element.closest(selector).ok()??.dyn_into().ok()
}

/// Focuses the first element that a selector finds on the page. Not for the widget, which must stay in its shadow root.
pub fn focus_on_page(selector: &str) -> Option<HtmlElement> {
    let element = find(&leptos::prelude::document().document_element()?, selector)?;
    element.focus().ok()?;
    Some(element)
}

/// The focused element in the document or shadow root that holds `element`.
pub fn focused_near(element: &Element) -> Option<Element> {
    match element.get_root_node().dyn_into::<ShadowRoot>() {
        Ok(root) => root.active_element(),
        Err(_) => element.owner_document()?.active_element(),
    }
}

pub fn focus_in_place(element: &HtmlElement) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.focus_with_options(&options);
}

/// Scrolls as little as it takes to show an element.
pub fn reveal(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

pub fn files_in(list: Option<FileList>) -> Vec<web_sys::File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|position| list.get(position))).collect()
}

/// Whether no control has the focus.
pub fn is_focus_lost() -> bool {
    leptos::prelude::document().active_element().is_none_or(|active| active.tag_name() == "BODY")
}
