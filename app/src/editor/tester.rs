//! URLs and their verdicts, on every key.

use super::chips::VerdictChip;
use super::explanation::Why;
use super::{CrawlerPicker, EditorHandle};
use crate::components::{Button, Checkbox, Look, TextArea};
use leptos::html;
use leptos::prelude::*;
use robotsmith_matcher::{Origin, Site, verdict_name};
use robotsmith_messages::{phrase, t};
use robotsmith_workbench::editor::Command;
use robotsmith_workbench::tester::{TestedUrl, url_at_caret};

/// Results drawn at a time.
const PAGE: usize = 25;

/// In a longer file the other engines are asked once the analysis has caught up with the typing.
const MOST_LINES_ON_EVERY_KEY: usize = 3_000;

#[component]
pub fn Tester(
    /// More badges beside a URL of this site.
    #[prop(optional, into)]
    url_badges: Option<Callback<(Memo<TestedUrl>,), AnyView>>,
    /// Buttons under the URL that is explained.
    #[prop(optional, into)]
    url_tools: Option<Callback<(Memo<TestedUrl>,), AnyView>>,
) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let text = Memo::new(move |_| editor.tester.read().urls.to_string());
    let area = NodeRef::<html::Textarea>::new();
    // The line that the caret is on is the URL to explain.
    let typed = move |text: String| {
        let caret = area.get_untracked().and_then(|area| area.selection_start().ok()?).unwrap_or_default();
        editor.run(Command::SetUrls { selected: url_at_caret(&text, caret as usize), text });
    };
    let guessed = move || match &editor.urls.read().site {
        Site::Guessed(origin) => Some(t::site_guessed(origin)),
        _ => None,
    };
    let caveat = Memo::new(move |_| phrase::caveat(&editor.readings.read().chosen.crawler));

    let page = RwSignal::new(0);
    let selected = editor.select(|editor| editor.selected_url);
    Effect::new(move || {
        if let Some(position) = selected.get() {
            page.set(position / PAGE);
        }
    });
    let count = Memo::new(move |_| editor.urls.read().count);
    let positions = Memo::new(move |_| {
        let first = page.get().min(count.get().saturating_sub(1) / PAGE) * PAGE;
        first..count.get().min(first + PAGE)
    });
    let shown = Memo::new(move |_| editor.urls.read().typed(positions.get()).map(str::to_owned).collect::<Vec<_>>());
    let result = move |position: usize| {
        let typed = Memo::new(move |_| shown.read().get(position % PAGE).cloned().unwrap_or_default());
        view! { <UrlResult position typed selected url_badges url_tools /> }
    };
    view! {
        <div class="tester">
            <div class="toolbar">
                <span class="title">{t::test_as()}</span>
                <CrawlerPicker />
            </div>
            {move || caveat.get().map(|caveat| view! { <p class="hint">{caveat}</p> })}
            <div class="card">
                <div class="urls">
                    <TextArea
                        name=t::urls_to_test()
                        placeholder=t::urls_hint()
                        value=text
                        rows=Signal::derive(move || text.read().split('\n').take(5).count().max(2))
                        node_ref=area
                        on_input=typed
                    />
                    {move || guessed().map(|guessed| view! { <p class="hint">{guessed}</p> })}
                    <Show when=move || { editor.urls.read().on_other_hosts > 0 || editor.tester.read().is_staging }>
                        <StagingSwitch />
                    </Show>
                </div>
                <For each=move || positions.get() key=|position| *position children=result />
                <Show when=move || { count.get() > PAGE }>
                    <div class="toolbar pager">
                        <Button
                            name=t::previous()
                            repeats=true
                            disabled=Signal::derive(move || positions.read().start == 0)
                            on_press=move || page.set(positions.get_untracked().start / PAGE - 1)
                        >
                            "‹"
                        </Button>
                        <span class="hint">
                            {move || t::page_of(&(positions.read().start + 1), &positions.read().end, &count.get())}
                        </span>
                        <Button
                            name=t::next()
                            repeats=true
                            disabled=Signal::derive(move || positions.read().end == count.get())
                            on_press=move || page.set(positions.get_untracked().start / PAGE + 1)
                        >
                            "›"
                        </Button>
                    </div>
                </Show>
            </div>
        </div>
    }
    .into_any()
}

#[component]
pub fn StagingSwitch() -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    view! {
        <Checkbox
            checked=Signal::derive(move || editor.tester.read().is_staging)
            on_change=move |is_on| editor.run(Command::SetStaging(is_on))
        >
            {t::any_site()}
        </Checkbox>
    }
}

#[component]
fn UrlResult(
    position: usize,
    typed: Memo<String>,
    selected: Memo<Option<usize>>,
    url_badges: Option<Callback<(Memo<TestedUrl>,), AnyView>>,
    url_tools: Option<Callback<(Memo<TestedUrl>,), AnyView>>,
) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let url = Memo::new(move |last: Option<&TestedUrl>| {
        let (file, readings) = (editor.file.get(), editor.readings.read());
        let url = TestedUrl::of(&typed.read(), &editor.urls.read().site, &readings);
        let has_to_wait = file.document.line_count() > MOST_LINES_ON_EVERY_KEY && editor.is_stale.get();
        if has_to_wait { url.with_opinions_of(last) } else { url.with_opinions(&file.document, &readings) }
    });
    let verdict = Memo::new(move |_| url.read().verdict);
    let is_open = Memo::new(move |_| selected.get() == Some(position));
    let is_own = move || verdict.read().is_some();
    let chip = move || match verdict.get() {
        Some(verdict) => {
            view! { <VerdictChip allowed=verdict.allowed label=phrase::verdict(verdict.allowed) /> }.into_any()
        }
        None => view! { <span class="verdict other">{t::other_site()}</span> }.into_any(),
    };
    let other_host = move || {
        view! { <p>{move || t::other_site_why(&editor.urls.read().site.origin().map_or("?", Origin::as_str))}</p> }
    };
    let toggle = move || editor.run(Command::SelectUrl((!is_open.get_untracked()).then_some(position)));
    view! {
        <div
            class="result"
            class:open=is_open
            data-url=typed
            data-verdict=move || verdict.get().map_or("other-site", |verdict| verdict_name(verdict.allowed))
        >
            <Button look=Look::Plain expanded=is_open on_press=toggle>
                <span class="summary">
                    {chip} <span class="url">{typed}</span>
                    <Show when=move || verdict.get().is_some_and(|verdict| verdict.doubt.is_some())>
                        <span class="badge warning">{t::uncertain()}</span>
                    </Show>
                    {move || {
                        url.read().disagreement().map(|words| view! { <span class="badge warning">{words}</span> })
                    }} <Show when=is_own>{url_badges.map(|badges| badges.run((url,)))}</Show>
                    {move || verdict.get()?.line.map(|line| view! { <span class="hint">{t::line(&line)}</span> })}
                </span>
            </Button>
            <Show when=move || is_open.get()>
                <div class="explanation">
                    <Show when=is_own fallback=other_host>
                        <Why url />
                        {url_tools.map(|tools| tools.run((url,)))}
                    </Show>
                </div>
            </Show>
        </div>
    }
    .into_any()
}
