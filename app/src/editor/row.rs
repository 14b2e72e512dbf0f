//! One line of the file as a row: a rule, a setting, a comment, or text that crawlers skip.

use super::badges::badges;
use super::detail::detail;
use super::head::{Typing, growing};
use super::layout::Item;
use super::state::{Badge, Editor, Order};
use crate::ui::{self, *};
use robotsmith_analysis::other_lines::is_valid;
use robotsmith_matcher::edit::{Action, input};
use robotsmith_matcher::{Field as Key, Flaw};
use robotsmith_messages::{phrase, t};

const VALUE: u32 = 0;
const COMMENT: u32 = 1;

#[derive(Clone, PartialEq)]
struct Row {
    line: usize,
    card: Option<usize>,
    key: Key,
    enabled: bool,
    value: String,
    comment: String,
    class: String,
    locked: bool,
    movable: bool,
    badges: Vec<Badge>,
    conflict: bool,
    idle: bool,
    open: bool,
}

fn describe(editor: Editor, item: Item) -> Row {
    let (file, annotations) = (editor.file.get(), editor.annotations.read());
    let written = file.document.line(item.line);
    let disabled = written.disabled_rule().filter(|_| item.card.is_some());
    let line = disabled.unwrap_or(written);
    let (key, is_keyed) = (line.field(), !line.field().key().is_empty());
    let value = if is_keyed {
        line.value_text()
    } else if key == Key::Comment {
        "".into()
    } else {
        line.text()
    }
    .into_owned();
    let marks = annotations.marks.get(item.id).filter(|_| disabled.is_none());
    let is_unread = file.document.first_unread_line().is_some_and(|first| item.line >= first);
    let is_flawed = key.is_rule()
        && disabled.is_none()
        && !value.is_empty()
        && Flaw::of(line.value(), editor.panel.get().chosen.crawler.dialect).is_some();

    let mut shown = marks
        .map(|marks| badges(marks, |conflict| annotations.file.ids.of(conflict.winner) == item.id))
        .unwrap_or_default();
    let own = match () {
        () if is_unread => Some(("badge warning", t::unread())),
        () if is_flawed => Some(("badge warning", t::never_matches())),
        () if disabled.is_some() => (!value.is_empty()).then(|| ("badge", t::disabled())),
        () if key.is_rule() => value.is_empty().then(|| ("badge", t::empty_rule())),
        () if key == Key::Comment => None,
        () if !is_valid(key, &value) => Some(("badge warning", t::invalid_value())),
        () => Some(("badge wide", phrase::honoured_by(key))),
    };
    let finding = annotations.findings.get(item.id).filter(|_| own.is_none_or(|(class, _)| class != "badge warning"));
    shown.extend(
        own.map(|(class, text)| Badge { class, text: text.into() })
            .into_iter()
            .chain(finding.cloned())
            .chain(annotations.coverage.get(item.id).cloned()),
    );

    let (lit, open) =
        (editor.lit.get().iter().position(|&line| line == item.line), editor.opened.get() == item.id && key.is_rule());
    let idle = marks.is_some_and(|marks| marks.idle.is_some());
    let classes = [
        (item.card.is_none(), " loose"),
        (key == Key::Comment, " note"),
        (idle || is_unread || disabled.is_some(), " faint"),
        (lit.is_some(), " lit"),
        (lit == Some(0), " winner"),
        (open, " open"),
        (open && shown.iter().any(|badge| badge.class == "badge warning"), " loud"),
    ];
    let locked = editor.read_only.get() || !file.outline.is_editable(item.line);
    Row {
        line: item.line,
        card: item.card,
        enabled: disabled.is_none(),
        comment: line.comment().filter(|_| is_keyed || key == Key::Comment).unwrap_or_default().into_owned(),
        class: classes.into_iter().filter(|(on, _)| *on).fold("row".to_owned(), |all, (_, class)| all + class),
        movable: !locked && editor.order.get() == Order::File && (item.card.is_some() || key.is_rule()),
        conflict: marks.is_some_and(|marks| marks.conflict_count > 0),
        badges: shown,
        key,
        value,
        locked,
        idle,
        open,
    }
}

/// A rule that is cleared while typing is commented out; `was_on` remembers whether to switch it back on.
fn value_field(editor: Editor, id: u32, row: &Row, typing: Typing, was_on: Signal<Option<bool>>) -> View {
    let (is_rule, locked) = (row.key.is_rule(), row.locked);
    let is_on = row.enabled || row.value.is_empty();
    let value = typing.shown(VALUE, &row.value);
    let placeholder = match row.key {
        Key::Allow | Key::Disallow if !row.enabled => "/path/",
        Key::Sitemap | Key::License => "https://…",
        Key::CrawlDelay => "5",
        Key::CleanParam => "utm_source&ref /path/",
        Key::ContentSignal => "search=yes, ai-train=no",
        Key::ContentUsage => "train-ai=n",
        _ => "",
    };
    let shown = if value.is_empty() { span("blank", placeholder) } else { ui::pattern(&value) };
    let field = ui::Field {
        class: "value",
        name: if is_rule { t::pattern_on(&row.line) } else { t::value_on(&row.key.key(), &row.line) },
        placeholder,
        value,
        locked,
    };
    let field = field.on(move |how, typed| {
        let Some(line) = editor.current().ids.line(id).filter(|_| !locked) else { return };
        match how {
            Typed::Input if is_rule => {
                let enabled = was_on.get_untracked().unwrap_or(is_on);
                was_on.set(Some(enabled));
                let became = input::pattern(&typed);
                // A URL or rule that arrives whole was pasted, and shows as its pattern at once.
                let is_pasted = (typed.contains("://") || typed.contains("llow:"))
                    && typed.len() > typing.shown(VALUE, &editor.current().document.line(line).value_text()).len() + 4;
                typing.set(VALUE, if is_pasted { became.clone() } else { typed.clone() }, became);
                editor.type_in(line, &Action::SetPattern { line, typed, enabled });
                (editor.order.get_untracked() != Order::File).then(|| editor.focus.set(Some((id, ".value"))));
            }
            Typed::Input => {
                typing.set(VALUE, typed.clone(), input::value(&typed));
                editor.type_in(line, &Action::SetValue { line, typed });
            }
            Typed::Enter if typed.is_empty() => {}
            Typed::Enter => editor.act(&Action::AddRuleBelow(line), Some(".value")),
            Typed::Left => {
                was_on.set(None);
                typing.end();
            }
        }
    });
    growing("grow main", shown, field)
}

fn draw(editor: Editor, id: u32, row: &Row, typing: Typing, was_on: Signal<Option<bool>>) -> View {
    let Row { line, key, enabled, locked, open, .. } = *row;
    let toggle = move || editor.opened.set(if open { 0 } else { id });
    let label = match key {
        Key::Allow => Button::new("kind verdict allow", "✓ Allow").named(t::switch_kind(&"Allow", &line)),
        _ => Button::new("kind verdict disallow", "✕ Disallow").named(t::switch_kind(&"Disallow", &line)),
    };
    let content = match key {
        Key::Allow | Key::Disallow => all([
            label.disabled(locked).on(move || editor.act(&Action::Flip(line), Some(".kind"))),
            value_field(editor, id, row, typing, was_on),
        ]),
        Key::Comment => nothing(),
        Key::Unknown | Key::Junk => span("raw", &row.value),
        _ => all([span("key", key.key()), value_field(editor, id, row, typing, was_on)]),
    };
    let comment = ui::Field {
        class: "comment",
        name: t::comment_on(&line),
        placeholder: t::comment(),
        value: typing.shown(COMMENT, &row.comment),
        locked,
    };
    let comment = comment.on_input(move |typed| {
        typing.set(COMMENT, typed.clone(), input::one_line(&typed));
        editor.type_in(line, &Action::SetComment { line, typed });
    });
    let badge = |badge: &Badge| {
        if key.is_rule() {
            Button::new(badge.class, &badge.text).expanded(open).on(toggle)
        } else {
            span(badge.class, &badge.text)
        }
    };
    let delete = move || {
        editor.act(&Action::Delete(line), None);
        editor.go_to(line.min(editor.current().document.line_count()), ".delete, .grip");
    };
    let tools = [
        when(key.is_rule(), || Button::new("tool", "?").named(t::explain_line(&line)).expanded(open).on(toggle)),
        when(key.is_rule() && !locked, || {
            let name = if enabled { t::disable_line(&line) } else { t::enable_line(&line) };
            Button::new("tool", "#")
                .named(name)
                .disabled(row.value.is_empty())
                .on(move || editor.act(&Action::SetEnabled { line, enabled: !enabled }, None))
        }),
        when(!locked, || Button::new("tool delete", "×").named(t::delete_line(&line)).on(delete)),
    ];
    let cells = [
        Button::new("grip", "").named(t::move_line(&line)).disabled(!row.movable).on(|| ()),
        span("number", line.to_string()),
        content,
        when(!matches!(key, Key::Unknown | Key::Junk), || {
            inline(if row.comment.is_empty() { "remark empty" } else { "remark" }, [comment])
        }),
        inline("badges", row.badges.iter().map(badge)),
        inline("tools", tools),
    ];
    tag("div")
        .class(&row.class)
        .number("data-id", Some(id as usize))
        .number("data-line", Some(line))
        .number("data-card", row.card)
        .flag("data-conflict", row.conflict)
        .flag("data-no-effect", row.idle)
        .with([div("line", cells), when(open, || detail(editor, id, line))])
}

pub fn row(editor: Editor, id: u32, item: impl Fn() -> Option<Item> + Send + Sync + 'static) -> View {
    let row = Derived::distinct(move || item().map(|item| describe(editor, item)));
    let (typing, was_on) = (Typing::new(), Signal::new(None));
    live(move || maybe(Option::as_ref(&row.get()), |row| draw(editor, id, row, typing, was_on)))
}
