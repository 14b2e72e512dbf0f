//! The ways a file comes in: the first visit, a link, the picker, a drop and a paste.

use super::app::{Page, app};
use super::browser::{self, listen, spawn};
use super::client::ANALYSIS;
use super::{drafts, pins};
use crate::ui::*;
use robotsmith_matcher::{Crawler, Document, MAX_FILE_BYTES};
use robotsmith_messages::{Language, bulk, t};
use robotsmith_project::{Link, PinError, Project, read_pins};
use robotsmith_worker::analysis::Unpack;

use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent};

const EXAMPLE: &str = include_str!("example.txt");
const EXAMPLE_URLS: &str = "/products/boots\n/products/sale/?sort=price\n/faq";

/// Opened or dropped on any page, these go to the bulk test.
const URL_FILE_ENDINGS: [&str; 9] = ["csv", "tsv", "xlsx", "zip", "gz", "xml", "log", "jsonl", "har"];

fn show_example() {
    drafts::begin(
        Project {
            robots: EXAMPLE.into(),
            baseline: Some(EXAMPLE.into()),
            urls: EXAMPLE_URLS.into(),
            ..Project::default()
        },
        false,
    );
    let editor = app().editor;
    editor.selected.set(Some(1));
    editor.opened.set(editor.current().ids.of(5));
}

pub fn is_example(document: &Document) -> bool {
    document.bytes() == EXAMPLE.as_bytes()
}

/// Replaces the file. The draft before it goes into the history.
///
/// It also becomes the one to compare with, except on the Compare page, where an old file is there to be kept.
pub fn open_robots(name: &str, bytes: Vec<u8>) {
    let (app, before) = (app(), app().editor.current());
    if !is_example(&before.document) {
        drafts::keep_version();
        app.replaced.set(Some((app.file_names.get_untracked()[1].clone(), before)));
    }
    let has_old = app.baseline.get_untracked().is_some_and(|old| !is_example(&old));
    if !(has_old && app.page.get_untracked() == Page::Compare) {
        drafts::compare_with(name, bytes.clone());
    }
    app.file_names.update(|[_, new]| *new = name.into());
    if app.editor.urls.get_untracked() == EXAMPLE_URLS {
        app.editor.urls.set("/".into());
        app.editor.selected.set(Some(0));
    }
    app.editor.commit(Document::parse(bytes), None, None);
    app.editor.opened.set(0);
    app.editor.status.set(t::opened(&name));
}

/// Reads a file that may be a robots.txt, unless it is too large.
pub fn read_robots(file: web_sys::File, then: impl FnOnce(&str, Vec<u8>) + 'static) {
    if file.size() > MAX_FILE_BYTES as f64 {
        return app().notice.set(t::too_large(&file.name()));
    }
    spawn(async move {
        match browser::bytes_of(&file).await {
            Ok(bytes) => then(&file.name(), bytes),
            Err(_) => app().notice.set(t::not_read(&file.name(), &t::file_unreadable())),
        }
    });
}

/// Shows the stored draft or the example, unless something is showing already.
async fn show_something() {
    if !app().ready.get_untracked() && !drafts::resume(None).await.unwrap_or(false) {
        show_example();
    }
}

fn unpack(name: String, packed: Unpack) {
    ANALYSIS.ask(packed, None, move |project| match project {
        Ok(project) => drafts::begin(project, true),
        Err(error) => app().notice.set(t::not_read(&name, &bulk::format_error(error))),
    });
}

fn add_urls(file: web_sys::File) {
    (app().page.get_untracked() != Page::Compare).then(|| Page::Bulk.open());
    app().bulk.add(file.name(), file.into(), None);
}

/// Opens a file of URLs by its ending, and a robots.txt, a project file or a pin file by what it holds.
pub fn open_file(file: web_sys::File) {
    if URL_FILE_ENDINGS.contains(&file.name().to_ascii_lowercase().rsplit('.').next().unwrap_or_default()) {
        return add_urls(file);
    }
    read_robots(file, |name, bytes| match read_pins(&String::from_utf8_lossy(&bytes)) {
        Ok(new) => pins::import(new),
        Err(PinError::NotPins) if Project::is_file(&bytes) => unpack(name.to_owned(), Unpack::File(bytes.into())),
        Err(PinError::NotPins) => open_robots(name, bytes),
        Err(error) => app().notice.set(t::not_read(&name, &bulk::pin_error(&error))),
    });
}

async fn follow_link() {
    let (app, link) = (app(), Link::parse(&window().location().hash().unwrap_or_default()));
    link.lang.as_deref().and_then(Language::from_tag).into_iter().for_each(|language| app.speak(language));
    let place = link.page.clone().unwrap_or_default();
    let (name, section) = place.split_once('/').unwrap_or((&place, ""));
    let page = Page::ALL.into_iter().find(|page| page.name() == name).unwrap_or(Page::Build);
    (app.page.get_untracked() != page).then(|| app.page.set(page));
    app.section.set(section.to_owned());
    // What the link carried now lives in a draft, and a reload must not bring it back over later edits.
    let rest =
        if place.is_empty() { window().location().pathname().unwrap_or_default() } else { format!("#page={place}") };
    let _ = window()
        .history()
        .and_then(|history| history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(&rest)));

    match link.robots {
        Some(robots) if robots.len() > MAX_FILE_BYTES => app.notice.set(t::too_large(&t::the_link())),
        Some(robots) => drafts::begin(
            Project { robots: robots.clone().into(), baseline: Some(robots.into()), ..Project::default() },
            true,
        ),
        None => {}
    }
    show_something().await;
    if !link.urls.is_empty() {
        let kept = app.editor.urls.get_untracked().replace(EXAMPLE_URLS, "");
        app.editor.urls.set(format!("{}\n{kept}", link.urls.join("\n")).trim().to_owned());
        app.editor.selected.set(Some(0));
    }
    link.agent
        .filter(|agent| !agent.trim().is_empty())
        .into_iter()
        .for_each(|agent| app.editor.agent.set(Crawler::from_input(&agent).token.into_owned()));
    link.site.into_iter().for_each(|site| app.editor.site.set(site));
    link.resources
        .into_iter()
        .for_each(|page| app.bulk.add(t::format_page().into(), browser::blob(page.as_bytes()), None));
    link.packed.into_iter().for_each(|packed| unpack(t::the_link().into(), Unpack::Link(packed)));
}

fn take_drop(file: web_sys::File) {
    if app().page.get_untracked() == Page::Bulk && !file.name().to_ascii_lowercase().starts_with("robots") {
        add_urls(file);
    } else {
        open_file(file);
    }
}

fn take_paste(event: &ClipboardEvent) -> Option<()> {
    closest(&event_target(event), "input, textarea, dialog, robots-tester").is_none().then_some(())?;
    let data = event.clipboard_data()?;
    browser::files_in(data.files()).into_iter().filter(|file| !file.type_().starts_with("image/")).for_each(take_drop);
    let text = data.get_data("text/plain").ok().filter(|text| !text.trim().is_empty())?;
    match app().page.get_untracked() {
        Page::Bulk => app().bulk.add(t::pasted_text().into(), browser::blob(text.as_bytes()), None),
        _ if text.len() > MAX_FILE_BYTES => app().notice.set(t::too_large(&t::pasted_text())),
        _ if Document::parse(&*text).lines().all(|line| line.field().key().is_empty()) => {
            app().editor.status.set(t::paste_not_robots().into())
        }
        _ => open_robots(t::pasted_text(), text.into_bytes()),
    }
    Some(())
}

pub fn start() {
    spawn(async {
        drafts::connect().await;
        follow_link().await;
        listen("hashchange", |_| spawn(follow_link()));
    });
    drafts::follow_changes();
    listen("dragover", web_sys::Event::prevent_default);
    listen("drop", |event| {
        let files = browser::files_in(event.unchecked_ref::<DragEvent>().data_transfer().and_then(|data| data.files()));
        (!files.is_empty()).then(|| event.prevent_default());
        files.into_iter().for_each(take_drop);
    });
    listen("paste", |event| take_paste(event.unchecked_ref()).unwrap_or_default());
}
