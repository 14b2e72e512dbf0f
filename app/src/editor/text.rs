//! The text editor: a transparent textarea over a drawing of the lines that are in view.

use super::EditorHandle;
use super::chips::{BadgeView, Pattern};
use leptos::html;
use leptos::prelude::*;
use robotsmith_matcher::Field;
use robotsmith_workbench::File;
use robotsmith_workbench::editor::{Command, Pane, Part, TypedField};
use robotsmith_workbench::rows::{Highlight, TextLine, caret_after_change, caret_at_line};
use std::sync::Arc;
use web_sys::HtmlTextAreaElement;

/// As `--code-line` in the style sheet.
const LINE_PX: i32 = 22;
const LINES_DRAWN: usize = 44;

#[derive(Clone, Copy, Default)]
struct Scroll {
    top: i32,
    left: i32,
}

/// Writes a file into the textarea, with the caret at the end of what changed.
fn show(area: &HtmlTextAreaElement, file: &File) {
    let (text, top) = (file.document.display(), area.scroll_top());
    let caret = caret_after_change(&area.value(), &text);
    area.set_value(&text);
    let _ = area.set_selection_range(caret, caret);
    area.set_scroll_top(top);
}

fn go_to(area: &HtmlTextAreaElement, line: usize) {
    let caret = caret_at_line(&area.value(), line);
    let _ = area.set_selection_range(caret, caret);
    area.set_scroll_top((line as i32 - 4) * LINE_PX);
}

#[component]
pub(super) fn TextEditor() -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let area = NodeRef::<html::Textarea>::new();
    let scroll = RwSignal::new(Scroll::default());
    // The file that the textarea is known to show, so that typing never writes the whole text back.
    let showing = StoredValue::new(None::<Arc<File>>);
    let is_alone = editor.select(|editor| editor.pane == Pane::Text);
    Effect::new(move || {
        let (file, Some(area)) = (editor.file.get(), area.get()) else { return };
        if showing.get_value().as_ref() != Some(&file) {
            show(&area, &file);
            showing.set_value(Some(file.clone()));
        }
        if let Some(focus) = editor.focus.get().filter(|_| is_alone.get()) {
            let id = if let Part::Agent(id) = focus.part { id } else { focus.row.id() };
            go_to(&area, file.line_of(id).unwrap_or(1));
            if focus.part != Part::None {
                let _ = area.focus();
            }
            editor.run(Command::Focused);
        }
    });
    let typed = move |event| {
        let (area, before) = (event_target::<HtmlTextAreaElement>(&event), editor.file.get_untracked());
        editor.run(Command::Type(TypedField::Text, area.value()));
        let after = editor.file.get_untracked();
        if after == before {
            // The edit was refused.
            show(&area, &after);
        }
        showing.set_value(Some(after));
    };
    let scrolled = move |event| {
        let area = event_target::<HtmlTextAreaElement>(&event);
        scroll.set(Scroll { top: area.scroll_top().max(0), left: area.scroll_left() });
    };
    let line_count = Memo::new(move |_| editor.file.read().document.line_count());
    let first = Memo::new(move |_| ((scroll.get().top / LINE_PX) as usize).max(1));
    view! {
        <div
            class="text-editor"
            style:height=move || format!("{}px", (line_count.get() as i32 + 3).clamp(8, 36) * LINE_PX)
        >
            <div
                class="backdrop"
                class:stale=editor.is_stale
                aria-hidden="true"
                style:top=move || format!("{}px", (first.get() as i32 - 1) * LINE_PX - scroll.get().top)
                style=("--scrolled", move || format!("{}px", scroll.get().left))
            >
                <For
                    each=move || first.get()..(first.get() + LINES_DRAWN).min(line_count.get() + 2)
                    key=|number| *number
                    let(number)
                >
                    <CodeLine number />
                </For>
            </div>
            <textarea
                aria-label="robots.txt"
                wrap="off"
                spellcheck="false"
                autocomplete="off"
                autocapitalize="off"
                readonly=editor.select(|editor| editor.read_only)
                node_ref=area
                on:input=typed
                on:scroll=scrolled
            />
        </div>
    }
    .into_any()
}

#[component]
fn CodeLine(number: usize) -> impl IntoView {
    let editor = expect_context::<EditorHandle>();
    let line = Memo::new(move |_| {
        TextLine::of(&editor.file.read(), &editor.annotations.read(), &editor.matching_lines.read(), number)
    });
    move || {
        let line = line.get();
        let colour = match line.field {
            Field::Allow => "is-allow",
            Field::Disallow => "is-disallow",
            Field::UserAgent => "is-agent",
            Field::Comment => "is-comment",
            Field::Unknown | Field::Junk => "is-unknown",
            _ => "is-setting",
        };
        let value =
            if line.field.is_rule() { view! { <Pattern text=line.value /> }.into_any() } else { line.value.into_any() };
        view! {
            <div
                class="code-line"
                class:lit=line.highlight != Highlight::None
                class:winner=line.highlight == Highlight::Decides
                class:inert=line.is_inert
            >
                <span class="number">{number}</span>
                <span class="source">
                    <span class=colour>{line.key}</span>
                    {value}
                    <span class="is-comment">{line.comment}</span>
                    {line.badge.map(|badge| view! { <BadgeView badge /> })}
                </span>
            </div>
        }
    }
}
