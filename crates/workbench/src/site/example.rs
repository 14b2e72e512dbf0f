//! The invented shop that a first visit shows. It can be played with, but it is not one of the user's sites.

use super::Contents;
use crate::editor::{Command, Editor};
use crate::tester::Tester;
use robotsmith_matcher::Document;
use robotsmith_messages::Language;
use std::sync::Arc;

/// Its key in storage, where a visitor's edits to it are kept.
pub(crate) const KEY: &str = "example";

pub const TEXT: &str = include_str!("example.txt");
const URLS: &str = "/products/boots\n/products/sale/?sort=price\n/faq";
const TURKISH_TEXT: &str = include_str!("example.tr.txt");
const TURKISH_URLS: &str = "/urunler/bot\n/urunler/indirim/?sirala=fiyat\n/sss";
const SITE: &str = "https://shop.example.com";

/// The line of the rule whose conflicts are spelt out at first, and the position of the URL that shows them.
const OPENED_LINE: usize = 5;
const SELECTED_URL: usize = 1;

pub(crate) fn contents() -> Contents {
    let (text, urls) = match Language::current() {
        Language::English => (TEXT, URLS),
        Language::Turkish => (TURKISH_TEXT, TURKISH_URLS),
    };
    let tester = Tester { urls: Arc::new(urls.into()), site: SITE.into(), ..Tester::default() };
    Contents { draft: Document::parse(text).into(), tester, ..Contents::default() }
}

/// Whether a file still holds at least half of the example's lines.
pub(crate) fn lives_on_in(document: &Document) -> bool {
    [TEXT, TURKISH_TEXT].into_iter().any(|example| {
        let lines: Vec<&str> = example.lines().filter(|line| !line.is_empty()).collect();
        let kept = lines.iter().filter(|text| document.sparse_lines().any(|line| line.bytes == text.as_bytes()));
        kept.count() * 2 >= lines.len()
    })
}

pub(crate) fn has_url(url: &str) -> bool {
    URLS.lines().chain(TURKISH_URLS.lines()).any(|own| own == url)
}

pub(crate) fn open_its_conflict(editor: &mut Editor) {
    editor.selected_url = Some(SELECTED_URL);
    if let Some(rule) = editor.file().id_of(OPENED_LINE) {
        editor.run(Command::Explain(rule), 0);
        // A first visit starts at the top of the page, not at this rule.
        editor.run(Command::Focused, 0);
    }
}
