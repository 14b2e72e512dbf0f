//! Small wrappers around the browser's APIs.

use super::app::app;
use crate::ui::{self, *};
use js_sys::{Array, Promise, Uint8Array};
use robotsmith_messages::t;
use std::pin::Pin;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, FileList, HtmlAnchorElement, HtmlInputElement, Url};

pub type Fallible<T> = Result<T, JsValue>;

/// Listens on the window for as long as the page lives.
pub fn listen(kind: &'static str, handle: impl Fn(&web_sys::Event) + 'static) {
    ui::listen(&window(), kind, Box::new(handle)).forget();
}

pub fn spawn(work: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(Box::pin(work) as Pin<Box<dyn Future<Output = ()>>>);
}

pub async fn wait(promise: Promise) -> Fallible<JsValue> {
    JsFuture::from(promise).await
}

/// The first element that a selector finds on the page.
pub fn element(selector: &str) -> Option<web_sys::HtmlElement> {
    find(&document().body()?.into(), selector)
}

pub fn focus(selector: &str) {
    let _ = element(selector).map(|element| element.focus());
}

pub fn storage(for_this_tab: bool) -> Option<web_sys::Storage> {
    if for_this_tab { window().session_storage() } else { window().local_storage() }.ok().flatten()
}

/// The address of the site's folder.
pub fn base() -> String {
    Url::new_with_base(".", &window().location().href().unwrap_or_default()).map(|url| url.href()).unwrap_or_default()
}

pub fn blob(bytes: &[u8]) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).unwrap_throw()
}

pub async fn bytes_of(blob: &Blob) -> Fallible<Vec<u8>> {
    Ok(Uint8Array::new(&wait(blob.array_buffer()).await?).to_vec())
}

pub fn download(name: &str, bytes: &[u8]) {
    download_from(name, Url::create_object_url_with_blob(&blob(bytes)).unwrap_throw());
}

/// Saves the file at an object URL, and then frees that.
pub fn download_from(name: &str, address: String) {
    let anchor: HtmlAnchorElement = document().create_element("a").unwrap_throw().unchecked_into();
    anchor.set_href(&address);
    anchor.set_download(name);
    anchor.click();
    gloo_timers::callback::Timeout::new(60_000, move || drop(Url::revoke_object_url(&address))).forget();
}

/// Copies text, and says whether that worked.
pub fn copy(text: &str, report: impl FnOnce(&'static str) + 'static) {
    // Outside a secure context there is no clipboard.
    let clipboard = Some(window().navigator().clipboard()).filter(|clipboard| !clipboard.is_undefined());
    let Some(writing) = clipboard.map(|clipboard| clipboard.write_text(text)) else { return report(t::copy_failed()) };
    spawn(async move { report(if wait(writing).await.is_ok() { t::copied() } else { t::copy_failed() }) });
}

pub fn files_in(list: Option<FileList>) -> Vec<web_sys::File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|at| list.get(at))).collect()
}

/// A button that opens the file picker.
pub fn file_button(
    label: &'static str,
    name: impl Into<String>,
    several: bool,
    take: impl Fn(web_sys::File) + 'static,
) -> View {
    #[inline(never)]
    fn build(label: &'static str, name: String, several: bool, take: Box<dyn Fn(web_sys::File)>) -> View {
        let picked = move |event: &web_sys::Event| {
            let input = event_target::<HtmlInputElement>(event);
            files_in(input.files()).into_iter().for_each(&take);
            input.set_value("");
        };
        let input =
            tag("input").attr("type", "file").attr("aria-label", &name).flag("multiple", several).on("change", picked);
        inline("button file", [tag("span").attr("aria-hidden", "true").holding(text(label)), input.empty()])
    }
    build(label, name.into(), several, Box::new(take))
}

pub fn time(milliseconds: u64) -> String {
    js_sys::Date::new(&(milliseconds as f64).into())
        .to_locale_string(app().language.get_untracked().tag(), &JsValue::UNDEFINED)
        .into()
}
