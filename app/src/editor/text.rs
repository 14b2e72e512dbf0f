//! The text editor: a transparent textarea over a drawing of the lines that are in view.

use super::badges::badges;
use super::state::{Editor, File, Pane};
use crate::ui::{self, *};
use robotsmith_matcher::edit::shared_ends;
use robotsmith_matcher::{Field as Key, Line};
use robotsmith_messages::t;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

/// As `--code-line` in the style sheet.
const LINE_PX: i32 = 22;
const LINES_DRAWN: usize = 60;
const BYTES_DRAWN: usize = 20_000;

/// Stands for the textarea in the undo history, where other fields go by their line's identity.
const FIELD: u32 = u32::MAX;

fn coloured(line: &Line) -> View {
    let part = |bytes: &[u8]| String::from_utf8_lossy(&bytes[..bytes.len().min(BYTES_DRAWN)]).into_owned();
    let value = line.value_range();
    let class = match line.field() {
        Key::Allow => "is-allow",
        Key::Disallow => "is-disallow",
        Key::UserAgent => "is-agent",
        Key::Comment => "is-comment",
        Key::Unknown | Key::Junk => "is-unknown",
        _ => "is-setting",
    };
    let shown = part(line.value());
    all([
        span(class, part(&line.bytes[..value.start])),
        if line.field().is_rule() { ui::pattern(&shown) } else { text(shown) },
        span("is-comment", part(&line.bytes[value.end..])),
    ])
}

fn backdrop(editor: Editor, (top, left): (i32, i32)) -> View {
    let (file, annotations, lit) = (editor.file.get(), editor.annotations.read(), editor.lit.get());
    let first = (top.max(0) / LINE_PX) as usize + 1;
    let numbers = first.saturating_sub(1).max(1)..(first + LINES_DRAWN).min(file.document.line_count() + 2);
    let offset = (numbers.start as i32 - 1) * LINE_PX - top;
    let draw = |line: Line| {
        let id = file.ids.of(line.number);
        let own = annotations.marks.get(id).and_then(|marks| {
            badges(marks, |conflict| annotations.file.ids.of(conflict.winner) == id).into_iter().next()
        });
        let class = match () {
            () if lit.first() == Some(&line.number) => "code-line lit winner",
            () if lit.contains(&line.number) => "code-line lit",
            () if !file.outline.is_editable(line.number)
                || file.document.first_unread_line().is_some_and(|first| line.number >= first) =>
            {
                "code-line inert"
            }
            () => "code-line",
        };
        div(
            class,
            [
                span("number", line.number.to_string()),
                inline(
                    "source",
                    [
                        coloured(&line),
                        maybe(annotations.findings.get(id).cloned().or(own), |badge| span(badge.class, badge.text)),
                    ],
                ),
            ],
        )
    };
    let class = if editor.stale.get() { "backdrop stale" } else { "backdrop" };
    tag("div")
        .class(class)
        .attr("aria-hidden", "true")
        .style("top", format!("{offset}px"))
        .style("--scrolled", format!("{left}px"))
        .with(file.document.lines_in(numbers).map(draw))
}

/// Puts the caret at the start of a line.
fn go_to(area: &HtmlTextAreaElement, line: usize) {
    let offset = area.value().split_inclusive('\n').take(line - 1).map(|line| line.encode_utf16().count() as u32).sum();
    let _ = (area.set_selection_range(offset, offset), area.focus());
    area.set_scroll_top((line as i32 - 4) * LINE_PX);
}

pub fn text_editor(editor: Editor) -> View {
    let (area, scroll) = (Handle::default(), Signal::new((0, 0)));
    // The file that the textarea is known to show, so that typing never writes the whole text back.
    let showing = Signal::new(None::<Arc<File>>);
    let show = move |area: &HtmlTextAreaElement, file: Arc<File>| {
        let (old, new, top) = (area.value(), file.document.display(), area.scroll_top());
        // The caret goes to the end of what changed.
        let (same_start, same_end) = shared_ends(old.as_bytes(), new.as_bytes());
        let end = if old.is_empty() || same_start == old.len().max(new.len()) {
            0
        } else {
            new.floor_char_boundary(new.len() - same_end)
        };
        let caret = new[..end].encode_utf16().count() as u32;
        area.set_value(&new);
        let _ = area.set_selection_range(caret, caret);
        area.set_scroll_top(top);
        showing.set(Some(file));
    };
    effect(move || {
        let (file, Some(area)) = (editor.file.get(), area.get()) else { return };
        let area: HtmlTextAreaElement = area.unchecked_into();
        if !showing.get_untracked().is_some_and(|shown| Arc::ptr_eq(&shown, &file)) {
            show(&area, file.clone());
        }
        if let Some(line) = editor
            .focus
            .get()
            .filter(|_| editor.pane.get_untracked() == Pane::Text)
            .and_then(|(id, _)| file.ids.line(id))
        {
            editor.focus.set_quietly(None);
            go_to(&area, line);
        }
    });
    let typed = move |event: &web_sys::Event| {
        let (area, before) = (event_target::<HtmlTextAreaElement>(event), editor.current());
        match before.document.with_display(&area.value()) {
            Some(document) => editor.commit(document, None, Some(FIELD)),
            None => editor.status.set(t::managed_read_only().into()),
        }
        let now = editor.current();
        if Arc::ptr_eq(&before, &now) { show(&area, now) } else { showing.set(Some(now)) }
    };
    let scrolled = move |event: &web_sys::Event| {
        let area = event_target::<HtmlTextAreaElement>(event);
        scroll.set((area.scroll_top(), area.scroll_left()));
    };
    let height = move || format!("{}px", (editor.file.get().document.line_count() as i32 + 3).clamp(8, 36) * LINE_PX);
    let field = uncorrected("textarea", "robots.txt")
        .attr("wrap", "off")
        .handle(area)
        .follow(move |area| set_attribute(area, "readonly", editor.read_only.get().then_some("")))
        .on("input", typed)
        .on("scroll", scrolled);
    tag("div")
        .class("text-editor")
        .follow(move |frame| set_style(frame, "height", &height()))
        .with([live(move || backdrop(editor, scroll.get())), field.empty()])
}
