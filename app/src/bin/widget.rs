//! What `static/widget-element.js` calls for each `<robots-tester>`.

#![cfg_attr(not(test), no_main)]

use robotsmith_app::widget;
use wasm_bindgen::prelude::*;

// Smaller than the standard allocator.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
pub struct Tester(widget::Mounted);

#[wasm_bindgen]
impl Tester {
    /// `changed` is called with the file's text after each edit.
    #[wasm_bindgen(constructor)]
    pub fn new(parent: web_sys::HtmlElement, app_url: String, changed: js_sys::Function) -> Self {
        Self(widget::Mounted::new(parent, app_url, changed))
    }

    /// Sets an attribute, or with the name `text` the file.
    pub fn set(&self, name: &str, value: Option<String>) {
        self.0.set(name, value);
    }
}

#[wasm_bindgen(js_name = learnTurkish)]
pub fn learn_turkish(messages: String) {
    widget::learn_turkish(messages);
}
