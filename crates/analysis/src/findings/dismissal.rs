//! Comments that dismiss findings: `# robotsmith-ignore: code` on or above a line, `# robotsmith-ignore-file: code` anywhere.

use super::Finding;
use crate::tasks::{LineEdit, Task};
use robotsmith_matcher::edit::Outline;
use robotsmith_matcher::{Document, Line};
use std::collections::BTreeSet;

const ON_LINE: &str = "robotsmith-ignore:";
const IN_FILE: &str = "robotsmith-ignore-file:";

fn codes_after(line: &Line, marker: &str) -> Vec<String> {
    let Some(comment) = line.comment() else { return Vec::new() };
    let lists = comment.split(marker).skip(1);
    lists.flat_map(|list| list.split([',', ' ', '\t'])).map(str::to_owned).collect()
}

pub(super) fn mark(document: &Document, outline: &Outline, findings: &mut [Finding]) {
    let everywhere: BTreeSet<String> = document.sparse_lines().flat_map(|line| codes_after(&line, IN_FILE)).collect();
    for finding in findings {
        let mut lines = document.lines_in(outline.with_comment(document, finding.line));
        finding.dismissed = everywhere.contains(finding.code)
            || lines.any(|line| codes_after(&line, ON_LINE).iter().any(|code| code == finding.code));
    }
}

/// The edit that dismisses a code on one line, or in the whole file.
///
/// The comment goes at the line's end, since a comment line between User-agent lines would split them for Yandex.
pub fn dismissal(document: &Document, code: &str, line: Option<usize>) -> Task {
    let edit = match line
        .and_then(|line| document.get(line))
        .filter(|line| !document.managed_lines().contains(&line.number))
    {
        Some(line) => LineEdit::Replace(
            line.number,
            [line.bytes.trim_ascii_end(), format!(" # {ON_LINE} {code}").as_bytes()].concat(),
        ),
        None => LineEdit::Insert(document.line_count() + 1, format!("# {IN_FILE} {code}").into_bytes()),
    };
    Task::Edit(vec![edit])
}
