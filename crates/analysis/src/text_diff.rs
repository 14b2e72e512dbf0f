//! The lines in which two files differ, with a little context.

use robotsmith_matcher::Document;
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffOp, DiffTag};

const CONTEXT: usize = 2;

/// A line diff is quadratic at worst, so a stretch with more shared lines than this is shown as replaced whole.
const MOST_LINES_DIFFED: usize = 4_000;

/// A line of a diff. One with both numbers is context; one with neither marks a gap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiffLine {
    /// Its number in the old file.
    pub old: Option<usize>,
    /// Its number in the new file.
    pub new: Option<usize>,
    /// Its text.
    pub text: String,
}

/// Lines that only one file has need no search, and leaving them out keeps the search small for any usual edit.
fn matched_lines(old: &[&[u8]], new: &[&[u8]]) -> Vec<(usize, usize)> {
    let shared = |lines: &[&[u8]], others: &[&[u8]]| {
        let others: std::collections::BTreeSet<_> = others.iter().collect();
        (0..lines.len()).filter(|&at| others.contains(&lines[at])).collect::<Vec<_>>()
    };
    let (old_at, new_at) = (shared(old, new), shared(new, old));
    let (a, b): (Vec<_>, Vec<_>) =
        (old_at.iter().map(|&at| old[at]).collect(), new_at.iter().map(|&at| new[at]).collect());
    let out_of_step =
        a.windows(2).collect::<std::collections::BTreeSet<_>>().symmetric_difference(&b.windows(2).collect()).count();
    if out_of_step + a.len().abs_diff(b.len()) > MOST_LINES_DIFFED {
        return Vec::new();
    }
    let steps = similar::capture_diff_slices(Algorithm::Myers, &a, &b);
    let equal = steps.iter().map(DiffOp::as_tag_tuple).filter(|(tag, ..)| *tag == DiffTag::Equal);
    equal.flat_map(|(_, a, b)| a.zip(b)).map(|(a, b)| (old_at[a], new_at[b])).collect()
}

/// The diff of two files' lines. Line ends do not count.
pub fn text_diff(old: &Document, new: &Document) -> Vec<DiffLine> {
    let [old_lines, new_lines] = [old, new].map(|document| document.lines().map(|line| line.bytes).collect::<Vec<_>>());
    let mut all = Vec::new();
    let (mut next_old, mut next_new) = (0, 0);
    for (a, b) in matched_lines(&old_lines, &new_lines).into_iter().chain([(old_lines.len(), new_lines.len())]) {
        all.extend((next_old..a).map(|at| (Some(at + 1), None)).chain((next_new..b).map(|at| (None, Some(at + 1)))));
        all.push((Some(a + 1), Some(b + 1)));
        (next_old, next_new) = (a + 1, b + 1);
    }
    all.pop();
    let is_near_change = |at: usize| {
        all[at.saturating_sub(CONTEXT)..all.len().min(at + CONTEXT + 1)].iter().any(|(a, b)| a.is_none() || b.is_none())
    };
    let mut lines = Vec::new();
    for (at, &(in_old, in_new)) in all.iter().enumerate().filter(|(at, _)| is_near_change(*at)) {
        if !lines.is_empty() && !is_near_change(at - 1) {
            lines.push(DiffLine { old: None, new: None, text: String::new() });
        }
        let line = in_new.map_or_else(|| old.line(in_old.unwrap_or(0)), |number| new.line(number));
        lines.push(DiffLine { old: in_old, new: in_new, text: line.text().into_owned() });
    }
    lines
}
