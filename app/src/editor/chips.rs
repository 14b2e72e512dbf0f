//! Small marks that stand in rows and sentences.

use leptos::prelude::*;
use robotsmith_workbench::rows::{Badge, Tone};

pub(super) fn badge_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Error => "badge error",
        Tone::Warning => "badge warning",
        Tone::Info => "badge info",
        Tone::Plain => "badge",
        Tone::Quiet => "badge quiet",
        Tone::Aside => "badge wide",
        Tone::Count => "badge count",
    }
}

#[component]
pub fn BadgeView(badge: Badge) -> impl IntoView {
    view! { <span class=badge_class(badge.tone)>{badge.text}</span> }
}

/// A verdict as a sign and a word, so that colour never stands alone.
#[component]
pub fn VerdictChip(allowed: bool, #[prop(into)] label: String) -> impl IntoView {
    let (class, sign) = if allowed { ("verdict allow", '✓') } else { ("verdict disallow", '✕') };
    view! { <span class=class>{format!("{sign} {label}")}</span> }
}

/// A bar that fills a share of its gauge.
#[component]
pub fn Bar(allowed: bool, percent: usize) -> impl IntoView {
    view! { <span class=if allowed { "bar allow" } else { "bar disallow" } style:width=format!("{percent}%") /> }
}

/// A pattern with its `*` and final `$` set off.
#[component]
pub fn Pattern(#[prop(into)] text: String) -> impl IntoView {
    let body = text.trim_suffix('$');
    let mut pieces: Vec<(&str, &str)> = body.split('*').map(|literal| (literal, "*")).collect();
    if let Some(last) = pieces.last_mut() {
        last.1 = &text[body.len()..];
    }
    let piece = |(literal, wildcard): (&str, &str)| {
        view! {
            <span>{literal.to_owned()}</span>
            <span class="wild">{wildcard.to_owned()}</span>
        }
    };
    pieces.into_iter().map(piece).collect_view()
}

/// A field that grows with its text: a hidden copy gives it its width and its colours.
#[component]
pub(super) fn Growing(
    class: &'static str,
    #[prop(into)] text: Signal<String>,
    #[prop(into)] placeholder: Signal<&'static str>,
    children: Children,
) -> impl IntoView {
    let copy = move || {
        let text = text.get();
        if text.is_empty() {
            view! { <span class="blank">{placeholder.get()}</span> }.into_any()
        } else {
            view! { <Pattern text /> }.into_any()
        }
    };
    view! {
        <span class=class>
            <span class="copy" aria-hidden="true">
                {copy}
            </span>
            {children()}
        </span>
    }
    .into_any()
}
