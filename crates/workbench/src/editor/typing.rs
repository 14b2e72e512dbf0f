//! Keys pressed in a field. The file gets a safe form of the text, while the field goes on showing what was typed.

use super::Editor;
use crate::Millis;
use robotsmith_matcher::edit::{Action, LineId, input};
use robotsmith_matcher::{Crawler, Field};
use robotsmith_messages::t;

/// Keys this far apart are undone separately.
const PAUSE: Millis = 1_500;

/// More new characters than this in one event were pasted, not typed.
const PASTED_FROM: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypedField {
    /// A rule's pattern, or the value of any other line.
    Value(LineId),
    Comment(LineId),
    /// The whole file, in the text view.
    Text,
}

#[derive(Clone, Debug)]
pub(super) struct Typing {
    pub field: TypedField,
    /// What the field shows.
    text: String,
    at: Millis,
    /// A rule is commented out while its pattern is empty, and comes back on unless the user had switched it off.
    is_rule_on: bool,
}

impl Editor {
    /// What is being typed in a field, which may stand in the file in another form.
    pub fn typed_in(&self, field: TypedField) -> Option<&str> {
        self.typing.as_ref().filter(|typing| typing.field == field).map(|typing| typing.text.as_str())
    }

    pub(super) fn type_in(&mut self, field: TypedField, mut text: String, now: Millis) -> Option<()> {
        let earlier = self.typing.take().filter(|typing| typing.field == field);
        let continues = earlier.as_ref().is_some_and(|typing| now.saturating_sub(typing.at) < PAUSE);
        let (TypedField::Value(id) | TypedField::Comment(id)) = field else {
            return self.type_text(&text, continues, now);
        };

        let (file, line) = (self.file.clone(), self.file.line_of(id)?);
        let shown = file.shown_line(line);
        let is_on = file.document.line(line).field().is_rule() || shown.value().is_empty();
        let is_rule_on = earlier.as_ref().map_or(is_on, |typing| typing.is_rule_on);
        let action = match field {
            TypedField::Comment(_) => Action::SetComment { line, typed: text.clone() },
            _ if shown.field().is_rule() => Action::SetPattern { line, typed: text.clone(), enabled: is_rule_on },
            _ => Action::SetValue { line, typed: text.clone() },
        };
        let length_before = earlier.as_ref().map_or(shown.value().len(), |typing| typing.text.len());
        let is_whole_url_or_rule = text.contains("://") || text.contains("llow:");
        if matches!(action, Action::SetPattern { .. })
            && is_whole_url_or_rule
            && text.len() > length_before + PASTED_FROM
        {
            text = input::pattern(&text);
        }

        self.arrangement.hold(&file, &self.tester.agent);
        self.arrangement.keep_in_view(id);
        let edited = action.apply(&file.document);
        let has_changed = self.commit(edited.document.into(), edited.line.map(|new| (line, new)), continues);
        if field == TypedField::Value(id) && !self.unfinished.contains(&id) {
            self.unfinished.push(id);
        }
        // A key that changed nothing opens no undo step, so the next must not join the step before it.
        let at = if has_changed || continues { now } else { 0 };
        self.typing = Some(Typing { field, text, at, is_rule_on });
        Some(())
    }

    fn type_text(&mut self, text: &str, continues: bool, now: Millis) -> Option<()> {
        let Some(document) = self.file.document.with_display(text) else {
            self.say(t::managed_read_only());
            return None;
        };
        if self.commit(document.into(), None, continues) {
            self.typing = Some(Typing { field: TypedField::Text, text: String::new(), at: now, is_rule_on: true });
        }
        Some(())
    }

    pub(super) fn leave(&mut self, field: TypedField) {
        let Some(typing) = self.typing.take_if(|typing| typing.field == field) else { return };
        let TypedField::Value(id) = field else { return };
        let Some(line) = self.file.line_of(id) else { return };
        let (file, typed) = (self.file.clone(), typing.text.trim());
        let written = file.shown_line(line);
        if written.field() == Field::UserAgent && typed.contains('(') {
            let token = Crawler::from_input(typed).token.into_owned();
            self.apply(&Action::SetValue { line, typed: token }, Some(line));
        } else if written.field().is_rule() && !typed.is_empty() && !typed.starts_with(['/', '*']) {
            self.say(t::pattern_written_as(&typed, &written.value_text()));
        }
    }
}
