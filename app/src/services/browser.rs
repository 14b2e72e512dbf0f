//! Downloads, the clipboard, and what the browser remembers.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use robotsmith_messages::{Language, t};
use robotsmith_workbench::Millis;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlAnchorElement, Url};

/// By then the browser has begun the download.
const FREE_DOWNLOAD_AFTER_MS: u32 = 60_000;

/// Where a small value is remembered. Either can be switched off, and then nothing is.
#[derive(Clone, Copy)]
pub enum Memory {
    ThisTab,
    ThisBrowser,
}

impl Memory {
    fn storage(self) -> Option<web_sys::Storage> {
        match self {
            Self::ThisTab => window().session_storage().ok()?,
            Self::ThisBrowser => window().local_storage().ok()?,
        }
    }

    pub fn get(self, key: &str) -> Option<String> {
        self.storage()?.get_item(key).ok()?
    }

    /// Gives whether it worked.
    pub fn set(self, key: &str, value: &str) -> bool {
        self.storage().is_some_and(|storage| storage.set_item(key, value).is_ok())
    }

    pub fn remove(self, key: &str) {
        if let Some(storage) = self.storage() {
            let _ = storage.remove_item(key);
        }
    }

    pub fn keys(self) -> Vec<String> {
        let Some(storage) = self.storage() else { return Vec::new() };
        (0..storage.length().unwrap_or_default()).filter_map(|position| storage.key(position).ok()?).collect()
    }
}

/// The address of the site's folder.
pub fn base() -> String {
    Url::new_with_base(".", &window().location().href().unwrap_or_default()).map_or_default(|url| url.href())
}

/// The address of one of this release's own files. `boot.js` notes where they are.
pub fn asset(name: &str) -> String {
    let folder = document().document_element().and_then(|root| root.get_attribute("data-assets"));
    format!("{}{name}", folder.unwrap_or_default())
}

pub fn blob(bytes: &[u8]) -> web_sys::Blob {
    gloo_file::Blob::new(bytes).into()
}

pub async fn bytes_of(blob: web_sys::Blob) -> Option<Vec<u8>> {
    gloo_file::futures::read_as_bytes(&blob.into()).await.ok()
}

pub fn download(name: &str, bytes: &[u8]) {
    if let Ok(address) = Url::create_object_url_with_blob(&blob(bytes)) {
        download_from(name, address);
    }
}

/// Saves the file at an object URL, and then frees that.
pub fn download_from(name: &str, address: String) {
    let Ok(link) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) else { return };
    link.set_href(&address);
    link.set_download(name);
    link.click();
    Timeout::new(FREE_DOWNLOAD_AFTER_MS, move || drop(Url::revoke_object_url(&address))).forget();
}

/// Copies text, and says in words whether that worked.
pub async fn copy(text: String) -> &'static str {
    // Outside a secure context there is no clipboard.
    let clipboard = window().navigator().clipboard();
    let has_worked = !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(&text)).await.is_ok();
    if has_worked { t::copied() } else { t::copy_failed() }
}

/// A time as the user's language writes it.
pub fn time(at: Millis) -> String {
    js_sys::Date::new(&(at as f64).into()).to_locale_string(Language::current().tag(), &JsValue::UNDEFINED).into()
}

/// Today, as the user's language writes it. The month is a word, since the order of numbers differs by country.
pub fn today() -> String {
    let options = js_sys::Object::new();
    let _ = js_sys::Reflect::set(&options, &"dateStyle".into(), &"long".into());
    js_sys::Date::new_0().to_locale_date_string(Language::current().tag(), &options).into()
}
