//! Text in its usual wrappings.

use super::*;

fn tagged(name: &'static str, class: &'static str, content: View) -> View {
    tag(name).class(class).holding(content)
}

pub fn div(class: &'static str, children: impl IntoIterator<Item = View>) -> View {
    tagged("div", class, all(children))
}

pub fn inline(class: &'static str, children: impl IntoIterator<Item = View>) -> View {
    tagged("span", class, all(children))
}

pub fn sentence(class: &'static str, children: impl IntoIterator<Item = View>) -> View {
    let spaced: fn(View) -> View = |child| all([child, text(" ")]);
    tagged("p", class, all(children.into_iter().map(spaced)))
}

pub fn span(class: &'static str, content: impl Into<String>) -> View {
    tagged("span", class, text(content))
}

pub fn para(class: &'static str, content: impl Into<String>) -> View {
    tagged("p", class, text(content))
}

pub fn code(content: impl Into<String>) -> View {
    tagged("code", "", text(content))
}

pub fn heading(content: impl Into<String>) -> View {
    tagged("h2", "", text(content))
}

/// Opens in a new tab.
pub fn link(label: impl Into<String>, address: String) -> View {
    tag("a").attr("href", &address).attr("target", "_blank").attr("rel", "noopener").holding(text(label))
}

/// A status line that screen readers announce.
pub fn announcer(content: View) -> View {
    tag("div").class("status").attr("role", "status").holding(content)
}

/// A verdict as a sign and a word, so that colour never stands alone.
pub fn verdict_chip(allowed: bool, label: &str) -> View {
    span(
        if allowed { "verdict allow" } else { "verdict disallow" },
        format!("{} {label}", if allowed { '✓' } else { '✕' }),
    )
}

/// A bar that fills a share of its gauge.
pub fn bar(allowed: bool, percent: usize) -> View {
    tag("span").class(if allowed { "bar allow" } else { "bar disallow" }).style("width", format!("{percent}%")).empty()
}

/// A pattern with its `*` and final `$` set off.
pub fn pattern(value: &str) -> View {
    let (body, end) = value.strip_suffix('$').map_or((value, ""), |body| (body, "$"));
    let piece = |piece: &str| {
        piece.strip_suffix('*').map_or_else(|| text(piece), |plain| all([text(plain), span("wild", "*")]))
    };
    all(body.split_inclusive('*').map(piece).chain((!end.is_empty()).then(|| span("wild", end))))
}

/// An ASCII path with some ranges highlighted.
pub fn marked(path: &str, ranges: &[std::ops::Range<usize>]) -> View {
    let (mut parts, mut at) = (Vec::new(), 0);
    for range in ranges.iter().filter(|range| !range.is_empty()) {
        parts.extend([span("", &path[at..range.start]), span("hit", &path[range.clone()])]);
        at = range.end;
    }
    parts.push(span("", &path[at..]));
    inline("url", parts)
}
