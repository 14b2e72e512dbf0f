//! Turns a glob into URLs that a person would recognise.

use crate::glob::Glob;
use robotsmith_matcher::Path;

/// Tried for every `*` when the natural fillings fail; some rule of the file would have to hold each to spoil them all.
const FILLERS: [&str; 7] = ["page", "x", "0", "~", "zq-7", "?", "%E2%80%A2"];

/// Stands before a parameter that has to come second.
pub(crate) const FIRST_PARAMETER: &str = "lang=en";

/// A likely value for the parameter that `before` ends in.
fn value_after(before: &str) -> &'static str {
    let name =
        before.trim_end_matches('=').rsplit(['?', '&', ';', '/']).next().unwrap_or_default().to_ascii_lowercase();
    let holds = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if holds(&["sort", "order"]) {
        "price"
    } else if holds(&["search", "query", "keyword"]) || ["q", "s", "k"].contains(&&*name) {
        "shoes"
    } else if holds(&["color", "colour", "filter"]) {
        "blue"
    } else if holds(&["utm_", "ref", "source"]) {
        "newsletter"
    } else if holds(&["page", "start", "offset"]) {
        "2"
    } else if name.ends_with("id") {
        "4417"
    } else {
        "1"
    }
}

/// What would naturally stand for a `*` between the path so far and the next literal piece.
fn natural(before: &str, piece: &str, in_query: bool) -> &'static str {
    let at_segment_start = before.ends_with('/');
    match piece.as_bytes().first() {
        Some(b'&') if before.ends_with('=') => value_after(before),
        Some(b'&') if in_query => FIRST_PARAMETER,
        Some(b'&') => "?lang=en",
        Some(b'/' | b'.' | b'-' | b'_') if at_segment_start => "page",
        Some(b'?') if in_query && before.ends_with('=') => value_after(before),
        Some(first) if first.is_ascii_alphabetic() && piece.contains('=') && !piece.contains(['?', '/']) => {
            match in_query {
                false => "?",
                true if before.ends_with(['?', '&']) => "",
                true => "1&",
            }
        }
        _ => "",
    }
}

fn filled(glob: &str, filler: impl Fn(&str, &str, bool) -> &'static str) -> String {
    let mut pieces = glob.split(['*']);
    let mut path = String::with_capacity(glob.len() + 8);
    path.push_str(pieces.next().unwrap_or_default());
    let mut in_query = path.contains('?');
    for piece in pieces {
        let filling = filler(&path, piece, in_query);
        in_query |= filling.contains('?') || piece.contains('?');
        path.push_str(filling);
        path.push_str(piece);
    }
    path
}

/// Prepared paths that the glob matches, the most natural first.
pub(crate) fn instances(glob: &Glob) -> impl Iterator<Item = String> {
    let text = str::from_utf8(glob.text()).unwrap_or_default();
    let attempt = move |number: usize| match number {
        0 => filled(text, |before, piece, in_query| {
            if piece.is_empty() && before.ends_with('=') {
                value_after(before)
            } else {
                natural(before, piece, in_query)
            }
        }),
        1 => filled(
            text,
            |before, piece, in_query| if piece.is_empty() { "page" } else { natural(before, piece, in_query) },
        ),
        _ => filled(text, |_, _, _| FILLERS[number - 2]),
    };
    (0..FILLERS.len() + 2).map(attempt).filter(|text| {
        let path = Path::prepare(text);
        path.as_str() == text && !path.is_robots_txt()
    })
}
