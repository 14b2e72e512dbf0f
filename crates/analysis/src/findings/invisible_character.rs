//! Characters that an editor does not show and a crawler does not skip.

use super::{Context, Draft, Severity};
use crate::tasks::LineEdit;
use robotsmith_matcher::{Dialect, Field, Line};

fn is_invisible(c: char) -> bool {
    (c.is_control() && !c.is_ascii_whitespace())
        || (c.is_whitespace() && !c.is_ascii())
        || matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{FEFF}')
}

/// The line without them, and the first of them. A lone byte A0 is the non-breaking space of older encodings.
fn cleaned(content: &[u8]) -> Option<(Vec<u8>, char)> {
    let (mut text, mut first) = (Vec::new(), None);
    for chunk in content.utf8_chunks() {
        let lone_space = (chunk.invalid() == b"\xA0").then_some('\u{A0}');
        for c in chunk.valid().chars().chain(lone_space) {
            first = first.or(is_invisible(c).then_some(c));
            let shown = if is_invisible(c) { c.is_whitespace().then_some(' ') } else { Some(c) };
            text.extend(shown.iter().flat_map(|c| c.to_string().into_bytes()));
        }
        text.extend(chunk.invalid().iter().filter(|_| lone_space.is_none()));
    }
    Some((text, first?))
}

pub(super) fn has_invisible(line: &Line) -> bool {
    split(line).is_some_and(|(content, _)| cleaned(content).is_some())
}

/// The content and the comment, unless the content is plain ASCII.
fn split<'a>(line: &Line<'a>) -> Option<(&'a [u8], &'a [u8])> {
    let (content, comment) = line.bytes.split_at(line.bytes.iter().position(|&byte| byte == b'#').unwrap_or(line.bytes.len()));
    content.iter().any(|byte| !matches!(byte, b' '..=b'~' | b'\t')).then_some((content, comment))
}

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let first = context.document.line(1);
    if context.document.has_bom() && !first.field().key().is_empty() {
        let bing = (0..context.audiences.len()).filter(|&at| context.audiences[at].dialect() == Dialect::Bing);
        let draft = Severity::Warning.at(1, "invisible-character.bom").among(bing);
        found.push(draft.editing("fix.shield-line", [LineEdit::Insert(1, b"# robots.txt".to_vec())]));
    }
    for line in context.lines() {
        let Some(((text, character), comment)) = split(&line).and_then(|(content, comment)| Some((cleaned(content)?, comment))) else { continue };
        let text = [&text, comment].concat().trim_ascii().to_vec();
        let meant = Line::read(line.number, &text);
        let (severity, key) = match meant.field() {
            field if (field, meant.value()) == (line.field(), line.value()) => continue,
            Field::UserAgent => (Severity::Error, "invisible-character.agent"),
            Field::Allow | Field::Disallow => (Severity::Error, "invisible-character.rule"),
            Field::Sitemap => (Severity::Warning, "invisible-character.other"),
            _ => (Severity::Note, "invisible-character.other"),
        };
        let draft = severity.at(line.number, key).with("character", format!("U+{:04X}", u32::from(character))).among(0..context.audiences.len());
        found.push(draft.editing("fix.remove-character", [LineEdit::Replace(line.number, text)]).automatic());
    }
}
