//! The few Allow rules that free protected URLs from a Disallow.

use crate::pattern::{Matcher, Parts, allow_wins, fixed_start, is_number, last_name, spread};
use crate::survey::Survey;

/// The choice between two Allows is made on this many URLs.
const URLS_COMPARED: usize = 200;

/// The Allows that would free a path, the narrowest first.
fn openers(path: &str, disallow: &str) -> Vec<String> {
    let (parts, start) = (Parts::of(path), fixed_start(disallow));
    let mut found = vec![format!("{path}$")];
    if let Some(query) = parts.query {
        found.push(format!("{start}*?{query}$"));
        found.push(if parts.ending().is_some() { parts.page.into() } else { format!("{}?", parts.page) });
    }
    // Against a Disallow with a wildcard, a folder opens only what that rule blocks in it.
    let tail = &disallow[start.len()..];
    let folders = parts.folders().rev().filter(|folder| folder.len() > start.len());
    found.extend(folders.map(|folder| format!("{folder}{}", if tail.starts_with('*') { tail } else { "" })));
    if !tail.starts_with('*') {
        let end = if parts.query.is_some() { '?' } else { '$' };
        found.push(format!("{start}*/{}{end}", parts.file()));
        found.extend(
            parts.folders().map(last_name).filter(|name| !is_number(name)).map(|name| format!("{start}*/{name}/")),
        );
        found.extend(parts.ending().map(|ending| format!("{start}*.{ending}{end}")));
        found.extend(parts.parameters().take(1).map(|(name, _)| format!("{start}*?{name}=")));
    } else if let Some(ending) = parts.ending().filter(|_| parts.query.is_some()) {
        found.push(format!("{start}*.{ending}{tail}"));
    }
    found
}

pub(crate) struct Exceptions<'a> {
    pub survey: &'a Survey<'a>,
    /// The patterns to win against.
    pub disallows: &'a [String],
    /// Whether an Allow, with this pattern, must not match the page at a position.
    pub must_stay_blocked: &'a dyn Fn(&str, usize) -> bool,
    /// Whether a lone page is freed together with the rest of its folder, which may hold more pages like it.
    pub expects_more: bool,
}

/// An Allow that frees a page.
struct Opener {
    pattern: String,
    matcher: Matcher,
    /// More for each other page that it frees too.
    worth: usize,
}

impl Exceptions<'_> {
    fn best_for(&self, path: &str, others: &[usize]) -> Option<Opener> {
        let disallow = self
            .disallows
            .iter()
            .find(|pattern| Matcher::any_of(&[pattern]).matches(path))
            .unwrap_or(&self.disallows[0]);
        let mut options = Vec::new();
        for pattern in openers(path, disallow).into_iter().filter(|pattern| allow_wins(pattern, disallow)) {
            let matcher = Matcher::any_of(&[&pattern]);
            if matcher.matches(path) {
                let freed = others.iter().filter(|&&other| matcher.matches(self.survey.path(other))).count();
                let is_own_folder = self.expects_more && pattern.ends_with('/') && !pattern.contains('*');
                options.push(Opener { pattern, matcher, worth: freed * 2 + usize::from(is_own_folder) });
            }
        }
        options.sort_by_key(|opener| std::cmp::Reverse(opener.worth));
        let opens_too_much = |Opener { pattern, matcher, .. }: &Opener| {
            self.survey.under(fixed_start(pattern)).any(|position| {
                (self.must_stay_blocked)(pattern, position) && matcher.matches(self.survey.path(position))
            })
        };
        options.into_iter().find(|opener| !opens_too_much(opener))
    }

    /// Allows for all of these pages; nothing if it would take more than `limit`.
    pub fn freeing(&self, mut pages: Vec<usize>, limit: usize) -> Option<Vec<String>> {
        let mut allows = Vec::new();
        while let Some(&first) = pages.first() {
            if allows.len() == limit {
                return None;
            }
            let Opener { pattern, matcher, .. } =
                self.best_for(self.survey.path(first), &spread(&pages, URLS_COMPARED))?;
            pages.retain(|&position| !matcher.matches(self.survey.path(position)));
            allows.push(pattern);
        }
        Some(allows)
    }
}
