//! The inside of `<robots-tester>`. It has no worker, so it analyses on the page's thread within a small budget.

use crate::editor::{self, Editor, Pane};
use crate::ui::*;
use leptos::prelude::{provide_context, use_context};
use robotsmith_analysis::{Prover, marks};
use robotsmith_matcher::{Crawler, Document, MAX_FILE_BYTES};
use robotsmith_messages::{Language, t};
use robotsmith_project::{Link, dedent};
use std::any::Any;

/// A few milliseconds' worth. What does not fit is marked undecided.
const STEP_BUDGET: usize = 150_000;

#[derive(Clone, Copy)]
struct Widget {
    editor: Editor,
    language: Signal<Language>,
    /// The text, URLs and crawler that the page's author gave.
    given: [Signal<String>; 3],
}

impl Widget {
    fn reset(self) {
        let [text, urls, agent] = self.given.map(|given| given.get_untracked());
        self.editor.commit(Document::parse(text), None, None);
        self.editor.urls.set(urls);
        self.editor.agent.set(agent);
    }

    fn view(self, app_url: String) -> View {
        let editor = self.editor;
        let open = live(move || {
            let fragment = Link::plain(&editor.file.get().document.display(), &editor.urls.get(), &editor.agent.get());
            link(t::open_in_app(), format!("{app_url}#{fragment}&lang={}", self.language.get().tag()))
        });
        let edits = live(move || when(!editor.read_only.get(), || editor::undo_buttons(editor)));
        let toolbar = div(
            "toolbar",
            [editor::pane_switch(editor), span("fill", ""), edits, button("", t::reset(), move || self.reset())],
        );
        let status = announcer(live(move || text(editor.status.get())));
        let content = [
            div("", [toolbar, editor::panes(editor), status]),
            div("", [editor::tester(editor), div("toolbar end", [open])]),
        ];
        tag("div")
            .attr("lang", self.language.get().tag())
            .on("keydown", move |event| editor::undo_keys(editor, event))
            .holding(div("columns", content))
    }
}

/// Takes the Turkish messages, one a line. From then on each widget speaks its own language.
pub fn learn_turkish(messages: String) {
    let own = || use_context::<Signal<Language>>().and_then(Signal::read_if_alive).map(|own| *own).unwrap_or_default();
    Language::follow_with(own, Vec::from_iter(messages.leak().split('\n')).leak());
}

/// A widget on a page. Dropping it takes it off.
pub struct Mounted {
    widget: Widget,
    owner: Owner,
    _view: Box<dyn Any>,
}

impl Mounted {
    pub fn new(parent: web_sys::HtmlElement, app_url: String, changed: js_sys::Function) -> Self {
        let owner = Owner::new();
        let widget =
            owner.with(|| Widget { editor: Editor::new(None), language: Signal::default(), given: Default::default() });
        owner.with(|| provide_context(widget.language));
        let editor = widget.editor;
        let inside = move || {
            effect(move || {
                let (file, prover) = (editor.file.get(), Prover::with_budget(STEP_BUDGET).preferring(editor.paths()));
                let found = marks(&prover, &file.document, &Crawler::named(&editor.agent.get()));
                editor.set_marks(file, found);
            });
            let last = Signal::new(None);
            effect(move || {
                let text = editor.file.get().document.display();
                let has_changed = last.get_untracked().is_some_and(|last| last != text)
                    && (editor.history.read_untracked().can_undo() || editor.history.read_untracked().can_redo());
                has_changed.then(|| changed.call1(&wasm_bindgen::JsValue::NULL, &text.as_str().into()));
                last.set(Some(text));
            });
            live(move || {
                widget.language.track();
                untrack(|| widget.view(app_url.clone()))
            })
        };
        Self { widget, _view: Box::new(owner.with(|| leptos::mount::mount_to_renderer(&parent, inside))), owner }
    }

    pub fn set(&self, name: &str, value: Option<String>) {
        let Widget { editor, language, given: [given_text, given_urls, given_agent] } = self.widget;
        let (is_present, value) = (value.is_some(), value.unwrap_or_default());
        self.owner.with(|| match name {
            "text" if value.len() > MAX_FILE_BYTES => editor.status.set(t::too_large(&t::the_text())),
            "text" => {
                given_text.set(dedent(&value));
                editor.reset(Document::parse(given_text.get_untracked()));
            }
            "edited" => editor.commit(Document::parse(value), None, None),
            "restarted" => editor.status.set(t::restarted().into()),
            "urls" => {
                given_urls.set(value.split_whitespace().collect::<Vec<_>>().join("\n"));
                editor.urls.set(given_urls.get_untracked());
            }
            "agent" => {
                given_agent.set(
                    Crawler::from_input(if value.trim().is_empty() { "Googlebot" } else { &value }).token.into_owned(),
                );
                editor.agent.set(given_agent.get_untracked());
            }
            "lang" => language.set(Language::from_tag(&value).unwrap_or_default()),
            "readonly" => editor.read_only.set(is_present),
            "view" => editor.pane.set(if value == "text" { Pane::Text } else { Pane::Rules }),
            _ => {}
        });
    }
}
