//! The inside of `<robots-tester>`. It has no worker, so it analyses on the page's thread within a small budget.

use crate::clock::now;
use crate::components::{Button, keep_focus_within};
use crate::editor::{ConflictStepper, EditorHandle, PaneSwitch, Panes, Tester, UndoButtons, undo_command};
use leptos::prelude::*;
use robotsmith_analysis::{Prover, marks_with_all_of};
use robotsmith_matcher::{Crawler, Document, MAX_FILE_BYTES, Path};
use robotsmith_messages::{Language, t};
use robotsmith_project::Embed;
use robotsmith_workbench::editor::{Command, Editor, Pane};
use robotsmith_workbench::tester::{self, agent_named};
use std::any::Any;
use std::sync::Arc;
use wasm_bindgen::JsValue;

/// A few milliseconds' worth. What does not fit is marked undecided.
const STEP_BUDGET: usize = 150_000;

/// What the page's author gave, which Reset goes back to.
#[derive(Clone, Default)]
struct Given {
    file: Arc<Document>,
    tester: tester::Tester,
}

#[derive(Clone, Copy)]
struct State {
    model: RwSignal<Editor>,
    given: StoredValue<Given>,
    language: RwSignal<Language>,
    /// The text that the page was last told of, or gave.
    reported: StoredValue<Arc<Document>>,
}

impl State {
    fn set_tester(self, change: impl Fn(&mut tester::Tester)) {
        self.given.update_value(|given| change(&mut given.tester));
        self.model.update(|model| change(&mut model.tester));
    }

    fn set_text(self, text: String) {
        if text.len() > MAX_FILE_BYTES {
            return self.model.update(|model| model.say(t::too_large(&t::the_text())));
        }
        let file = Arc::new(Document::parse(text));
        self.given.update_value(|given| given.file = file.clone());
        self.reported.set_value(file.clone());
        self.model.update(|model| model.start_over(file));
    }

    /// Puts back the edits of a widget that was moved on the page, or started again.
    fn resume(self, text: String) {
        let file = Arc::new(Document::parse(text));
        self.reported.set_value(file.clone());
        self.model.write().change_to(file);
    }

    fn reset(self) {
        let Given { file, tester } = self.given.get_value();
        self.model.update(|model| {
            model.replace(file);
            model.tester = tester;
        });
    }
}

#[component]
fn Widget(state: State, app_url: String) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let language = state.language.get_untracked().tag();
    let link = move || {
        let (robots, tester) = (editor.with(Editor::finished), editor.tester.get());
        let tester::Tester { urls, agent, site, is_staging } = &tester;
        let embed = Embed { base: &app_url, robots: &robots, urls, agent, site, is_staging: *is_staging, language };
        format!("{app_url}#{}", embed.fragment())
    };
    let read_only = editor.select(|editor| editor.read_only);
    let message = editor.select(|editor| editor.message.as_ref().map(|message| message.text.clone()));
    let root = NodeRef::new();
    keep_focus_within(root);
    let on_key = move |event| {
        if let Some(command) = undo_command(&event) {
            editor.run(command);
        }
    };
    view! {
        <div lang=language node_ref=root on:keydown=on_key>
            <div class="columns">
                <div>
                    <div class="toolbar views">
                        <PaneSwitch />
                        <ConflictStepper />
                        <span class="fill" />
                        <Show when=move || !read_only.get()>
                            <UndoButtons />
                        </Show>
                        <Button on_press=move || state.reset()>{t::reset()}</Button>
                    </div>
                    <Panes />
                    <div class="status" role="status">
                        {message}
                    </div>
                </div>
                <div>
                    <Tester />
                    <div class="toolbar end onwards">
                        <a href=link target="_blank" rel="noopener">
                            {t::open_in_app()}
                        </a>
                    </div>
                </div>
            </div>
        </div>
    }
}

fn analyse_each_edit(editor: EditorHandle) {
    Effect::new(move || {
        let (file, agent, urls) = (editor.file.get(), editor.agent.get(), editor.urls.get());
        let prover = Prover::with_budget(STEP_BUDGET).preferring(urls.paths.iter().map(|path| Path::prepare(path)));
        let found = marks_with_all_of(&prover, &file.document, &Crawler::named(&agent), editor.line_in_full.get());
        editor.annotations.write().set(file, agent, found, &[]);
    });
}

fn report_each_edit(state: State, editor: EditorHandle, changed: js_sys::Function) {
    let finished = editor.select(Editor::finished);
    Effect::new(move || {
        let file = finished.get();
        if file != state.reported.get_value() {
            state.reported.set_value(file.clone());
            let _ = changed.call1(&JsValue::NULL, &file.display().into());
        }
    });
}

/// A widget on a page. Dropping it takes it off.
pub struct Mounted {
    state: State,
    _view: Box<dyn Any>,
    owner: Owner,
}

impl Mounted {
    pub fn new(parent: web_sys::HtmlElement, app_url: String, changed: js_sys::Function) -> Self {
        // Each widget on a page has its own language, which messages find through the reactive owner.
        Language::follow(|| {
            use_context::<RwSignal<Language>>().and_then(|own| own.try_get_untracked()).unwrap_or_default()
        });
        let owner = Owner::new();
        let state = owner.with(|| State {
            model: RwSignal::new(Editor::new(Document::default())),
            given: StoredValue::default(),
            language: RwSignal::default(),
            reported: StoredValue::default(),
        });
        let content = move || {
            let run = move |command: Command| state.model.update(|model| model.run(command, now()));
            let editor = EditorHandle::new(move || Box::new(state.model.read()), run);
            provide_context(editor);
            analyse_each_edit(editor);
            report_each_edit(state, editor, changed);
            view! {
                <For each=move || [state.language.get()] key=|language| *language let(_)>
                    <Widget state app_url=app_url.clone() />
                </For>
            }
        };
        let view = owner.with(|| {
            provide_context(state.language);
            leptos::mount::mount_to(parent, content)
        });
        Self { state, _view: Box::new(view), owner }
    }

    /// Takes an attribute's value, or none if it is absent.
    pub fn set(&self, name: &str, value: Option<String>) {
        let (state, is_present, value) = (self.state, value.is_some(), value.unwrap_or_default());
        self.owner.with(|| match name {
            "text" => state.set_text(value),
            "edited" => state.resume(value),
            "restarted" => state.model.update(|model| model.say(t::restarted())),
            "urls" => {
                let urls = Arc::new(value.split_ascii_whitespace().collect::<Vec<_>>().join("\n"));
                state.set_tester(|tester| tester.urls = urls.clone());
            }
            "agent" => state.set_tester(|tester| tester.agent = agent_named(&value)),
            "site" => state.set_tester(|tester| tester.site = value.clone()),
            "staging" => state.set_tester(|tester| tester.is_staging = is_present),
            "lang" => state.language.set(Language::from_tag(&value).unwrap_or_default()),
            "compact" => state.model.update(|model| model.selected_url = (!is_present).then_some(0)),
            "readonly" => state.model.update(|model| model.read_only = is_present),
            "view" => state.model.update(|model| model.pane = if value == "text" { Pane::Text } else { Pane::Rules }),
            _ => {}
        });
    }
}
