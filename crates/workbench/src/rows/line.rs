//! One line of the file as a row: a rule, a setting, a comment, or text that crawlers skip.

use super::badges::{self, Badge, Tone};
use super::{Annotations, Item, Order};
use crate::editor::{Editor, TypedField};
use robotsmith_analysis::other_lines::is_valid;
use robotsmith_matcher::{Dialect, Field, Flaw, Line};
use robotsmith_messages::{phrase, t};

/// What kind of line a row shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    /// An Allow or Disallow, which may be commented out.
    Rule,
    /// A line such as Sitemap or Crawl-delay.
    Setting(Field),
    #[default]
    Comment,
    /// Text that is neither, and can only be deleted here.
    Unreadable,
}

/// How a line bears on the URL that is selected in the tester.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Highlight {
    #[default]
    None,
    Matches,
    Decides,
}

impl Highlight {
    /// `matching` holds the lines that match the URL, the winner first.
    pub fn of(line: usize, matching: &[usize]) -> Self {
        match matching.iter().position(|&other| other == line) {
            None => Self::None,
            Some(0) => Self::Decides,
            Some(_) => Self::Matches,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    pub depth: u8,
    pub content: Content,
    pub is_allow: bool,
    /// False for a rule that is commented out.
    pub is_enabled: bool,
    pub value: String,
    /// What the empty value field suggests.
    pub placeholder: &'static str,
    pub comment: String,
    pub badges: Vec<Badge>,
    pub is_in_group: bool,
    pub is_locked: bool,
    pub is_movable: bool,
    pub has_conflict: bool,
    pub has_no_effect: bool,
    /// It decides nothing, for whatever reason.
    pub is_faint: bool,
    /// Its conflicts are spelt out below it.
    pub is_open: bool,
}

fn placeholder(field: Field, is_enabled: bool) -> &'static str {
    match field {
        Field::Allow | Field::Disallow if !is_enabled => "/path/",
        Field::Sitemap | Field::License => "https://…",
        Field::CrawlDelay => "5",
        Field::CleanParam => "utm_source&ref /path/",
        Field::ContentSignal => "search=yes, ai-train=no",
        Field::ContentUsage => "train-ai=n",
        _ => "",
    }
}

/// What can be said of a line by reading it alone.
fn own_badge(line: &Line, is_enabled: bool, dialect: Dialect) -> Option<Badge> {
    let is_empty = line.value().is_empty();
    match line.field() {
        Field::Allow | Field::Disallow if !is_enabled => (!is_empty).then(|| Badge::new(Tone::Plain, t::disabled())),
        Field::Allow | Field::Disallow if is_empty => Some(Badge::new(Tone::Plain, t::empty_rule())),
        Field::Allow | Field::Disallow => {
            Flaw::of(line.value(), dialect).map(|_| Badge::new(Tone::Warning, t::never_matches()))
        }
        Field::Comment => None,
        field if !is_valid(field, &line.value_text()) => Some(Badge::new(Tone::Warning, t::invalid_value())),
        field => Some(Badge::new(Tone::Aside, phrase::honoured_by(field))),
    }
}

impl Row {
    /// The row as crawlers of this dialect read it; nothing if its line is gone.
    pub fn of(editor: &Editor, annotations: &Annotations, dialect: Dialect, item: Item) -> Option<Self> {
        let (file, id) = (editor.file(), item.key.id());
        if file.id_of(item.line) != Some(id) {
            return None;
        }
        let line = file.shown_line(item.line);
        let is_enabled = line.field() == file.document.line(item.line).field();
        let content = match line.field() {
            Field::Allow | Field::Disallow => Content::Rule,
            Field::Comment => Content::Comment,
            Field::Unknown | Field::Junk => Content::Unreadable,
            field => Content::Setting(field),
        };
        let value = if content == Content::Unreadable { line.text() } else { line.value_text() };
        let comment = line.comment().unwrap_or_default();
        let marked = annotations.marks.get(&id).filter(|_| is_enabled);
        let is_unread = file.is_unread(item.line);

        let own = if is_unread {
            Some(Badge::new(Tone::Warning, t::unread()))
        } else {
            own_badge(&line, is_enabled, dialect)
        };
        let is_warned = own.as_ref().is_some_and(|badge| badge.tone == Tone::Warning);
        let mut badges = marked.map_or_default(|marked| badges::of_marks(&marked.marks, marked.line));
        badges.extend(own);
        badges.extend(annotations.findings.get(&id).filter(|_| !is_warned).cloned());
        badges.extend(annotations.url_count_badge(id));

        let is_locked = editor.read_only || !file.outline.is_editable(item.line);
        let has_no_effect = marked.is_some_and(|marked| marked.marks.idle.is_some());
        let can_move = item.group.is_some() || content == Content::Rule;
        Some(Self {
            line: item.line,
            depth: item.depth,
            content,
            is_allow: line.field() == Field::Allow,
            is_enabled,
            value: editor.typed_in(TypedField::Value(id)).unwrap_or(&value).to_owned(),
            placeholder: placeholder(line.field(), is_enabled),
            comment: editor.typed_in(TypedField::Comment(id)).unwrap_or(&comment).to_owned(),
            badges,
            is_in_group: item.group.is_some(),
            is_locked,
            is_movable: can_move && !is_locked && editor.arrangement().order() == Order::File,
            has_conflict: marked.is_some_and(|marked| marked.marks.conflict_count > 0),
            has_no_effect,
            is_faint: has_no_effect || is_unread || !is_enabled,
            is_open: content == Content::Rule && editor.opened() == Some(id),
        })
    }

    pub fn has_warning(&self) -> bool {
        self.badges.iter().any(|badge| badge.tone == Tone::Warning)
    }
}
