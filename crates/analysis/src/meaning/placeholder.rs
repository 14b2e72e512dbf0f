//! The placeholders of routers and templates.

/// The name in a segment such as `:id`, `[slug]`, `[...path]`, `{id}` or `<int:id>`.
fn route_name(segment: &str) -> Option<&str> {
    let between = |open, close| segment.strip_circumfix(open, close);
    let name = match segment.strip_prefix(':') {
        Some(name) => name.trim_end_matches(['*', '+']),
        None => between("[[", "]]").or(between("[", "]")).or(between("{", "}")).or(between("<", ">"))?,
    };
    let name = name.trim_start_matches("...");
    // `[a-z]` is a range of letters.
    let is_range = name.split('-').any(|word| word.len() == 1) && name.contains('-');
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-:".contains(c));
    (is_name && !is_range).then_some(name)
}

/// A variable such as `{{ path }}` or `${path}` that a template should have filled in.
pub(super) fn variable_in(pattern: &str) -> Option<&str> {
    let between = |open: &str, close: &str| {
        let rest = &pattern[pattern.find(open)?..];
        Some(&rest[..rest.find(close)? + close.len()])
    };
    between("{{", "}}").or(between("${", "}")).or(between("<%", "%>")).or(between("<?", "?>"))
}

/// The parts of a pattern that a placeholder can fill, each with the text that follows it.
fn segments(pattern: &str) -> impl Iterator<Item = (&str, &str)> {
    const ENDS: [char; 5] = ['/', '?', '=', '&', '$'];
    let parts = pattern.split_inclusive(ENDS).map(|part| part.split_at(part.trim_end_matches(ENDS).len()));
    // Braces can also stand inside a name, as in `item-{id}.html`.
    parts.flat_map(|(segment, end)| match (segment.find('{'), segment.find('}')) {
        (Some(open), Some(close)) if open < close => {
            vec![("", &segment[..open]), (&segment[open..=close], &segment[close + 1..]), ("", end)]
        }
        _ => vec![(segment, end)],
    })
}

pub(crate) fn placeholder_in(pattern: &str) -> Option<&str> {
    if !pattern.contains([':', '[', '{', '<']) {
        return None;
    }
    // A rule that is all variable, as in `/{{url}}`, is there for broken links that really read so.
    let variable = variable_in(pattern).filter(|_| !pattern.starts_with(['/', '*']));
    variable.or_else(|| {
        segments(pattern)
            .filter(|_| !pattern.contains("{{"))
            .map(|(segment, _)| segment)
            .find(|segment| route_name(segment).is_some())
    })
}

/// The pattern with a `*` for each placeholder.
pub(super) fn starred(pattern: &str) -> String {
    segments(pattern)
        .flat_map(|(segment, end)| [if route_name(segment).is_some() { "*" } else { segment }, end])
        .collect()
}
