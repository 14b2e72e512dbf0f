//! The outline in words.

use crate::{phrase, t};
use robotsmith_analysis::{Branch, Topic};
use robotsmith_matcher::Field;
use serde::{Deserialize, Serialize};

/// A folded row names this many of its rules.
const RULES_NAMED: usize = 3;

/// A row of the outline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OutlineRow {
    /// What it stands for.
    pub label: String,
    /// The lines of every rule in or under it, its own first.
    pub lines: Vec<usize>,
    /// The rows under it.
    pub children: Vec<OutlineRow>,
    /// Whether those are shown only on request.
    pub is_folded: bool,
}

/// What a row of the outline says.
pub fn label(branch: &Branch) -> String {
    let count = phrase::number(branch.lines.len() as u64);
    let who = |names: &[String]| if names == ["*"] { t::outline_star().into() } else { phrase::crawlers(names) };
    let first = || {
        let patterns = branch.children.iter().filter_map(|child| match &child.topic {
            Topic::Rule { pattern, .. } => Some(pattern.as_str()),
            _ => None,
        });
        let more = (branch.children.len() > RULES_NAMED).then_some("…");
        patterns.take(RULES_NAMED).chain(more).collect::<Vec<_>>().join("  ")
    };
    match &branch.topic {
        Topic::Ungrouped => t::outline_loose(&count),
        Topic::Crawlers { names, .. } => match &branch.children[..] {
            [] => t::outline_no_rules(&who(names)),
            [Branch { topic: Topic::Rule { allow: false, pattern, .. }, children, .. }]
                if pattern == "/" && children.is_empty() =>
            {
                t::outline_closed(&phrase::crawlers(names))
            }
            [only] if only.children.is_empty() => format!("{}: {}", who(names), label(only)),
            _ => t::outline_rules(&who(names), &count),
        },
        Topic::Parameters => t::outline_parameters(&count, &first()),
        Topic::FileTypes => t::outline_file_types(&count, &first()),
        Topic::Words => t::outline_anywhere(&count, &first()),
        Topic::Folder(start) => t::outline_rules(&format!("{start}…"), &count),
        Topic::Others => t::outline_others(&count),
        Topic::Rule { allow, pattern, locales: 0 } => Field::rule(*allow).line(pattern),
        Topic::Rule { allow, pattern, locales } => t::outline_locales(&Field::rule(*allow).line(pattern), locales),
    }
}

/// The branches in words.
pub fn outline_rows(branches: Vec<Branch>) -> Vec<OutlineRow> {
    let row = |branch: Branch| OutlineRow {
        label: label(&branch),
        lines: branch.lines,
        children: outline_rows(branch.children),
        is_folded: branch.is_folded,
    };
    branches.into_iter().map(row).collect()
}
