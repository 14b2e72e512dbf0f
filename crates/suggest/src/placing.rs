//! Which groups get new rules, and writing them there.

use crate::suggestion::Suggestion;
use robotsmith_matcher::edit::{Outline, Rewrite};
use robotsmith_matcher::{
    Basis, Crawler, Document, Field, Groups, Path, Purpose, Reading, RuleSet, SEARCH_ENGINES, Selection, product_token,
};
use std::collections::{BTreeMap, BTreeSet};

/// Whether a crawler is kept out on purpose. Googlebot never is: that it cannot fetch the home page is a fault to show.
pub(crate) fn is_shut_out(document: &Document, crawler: &Crawler) -> bool {
    let has_home = |crawler: &Crawler| Reading::new(document, crawler).judge(&Path::prepare("/")).allowed;
    !has_home(crawler) && has_home(&Crawler::named(SEARCH_ENGINES[0]))
}

/// Those that crawl whole sites. Ads and link previews have to fetch URLs with tracking parameters, so their own groups stay.
fn crawls_the_site(crawler: &Crawler) -> bool {
    matches!(crawler.purpose, Purpose::Search | Purpose::AiSearch | Purpose::AiTraining | Purpose::SeoTool)
}

/// One crawler for each different reading of the file that should get new rules.
pub(crate) fn readers(document: &Document, chosen: &Crawler) -> Vec<Crawler> {
    let named = document
        .lines()
        .filter(|line| line.field() == Field::UserAgent)
        .filter_map(|line| Crawler::known(str::from_utf8(product_token(line.value())).ok()?));
    let mut tokens = BTreeSet::new();
    let others =
        named.chain([chosen]).filter(|crawler| crawls_the_site(crawler) && tokens.insert(&crawler.token)).cloned();
    let mut crawlers: Vec<Crawler> =
        SEARCH_ENGINES.map(Crawler::named).into_iter().chain(others).chain([Crawler::unnamed()]).collect();
    let mut seen = BTreeSet::new();
    crawlers.retain(|crawler| {
        let selection = Groups::new(document, crawler.dialect).select(crawler);
        let starts: Vec<usize> = selection.groups.iter().map(|group| group.start).collect();
        let is_engine = SEARCH_ENGINES.contains(&&*crawler.token);
        let is_closed = if is_engine {
            is_shut_out(document, crawler)
        } else {
            !Reading::new(document, crawler).judge(&Path::prepare("/")).allowed
        };
        selection.basis <= Basis::NoGroup && !is_closed && (seen.insert(starts) || is_engine)
    });
    crawlers
}

pub(crate) fn rules_for(document: &Document, crawler: &Crawler) -> RuleSet {
    let groups = Groups::new(document, crawler.dialect);
    groups.rules(&groups.select(crawler))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// Above this line.
    Before(usize),
    /// In a new group with this name.
    NewGroup(String),
}

/// The end of the crawler's last group that can be edited, and that all engines end in the same place.
fn place(document: &Document, outline: &Outline, selection: &Selection) -> Place {
    let cards = selection.groups.iter().rev().filter_map(|group| outline.card_of(group.start));
    let mut usable = cards.filter(|card| outline.is_editable(card.agents[0]) && selection.contains(card.lines.end - 1));
    let name =
        || selection.agent_lines.first().map_or("*".into(), |&line| document.line(line).value_text().into_owned());
    usable.next().map_or_else(|| Place::NewGroup(name()), |card| Place::Before(card.lines.end))
}

/// The file with these suggestions, each under a comment, in the groups of these crawlers. No group gets a rule twice.
pub(crate) fn write<'a>(
    document: &Document,
    readers: &[Crawler],
    suggestions: impl IntoIterator<Item = &'a Suggestion> + Clone,
) -> Document {
    let outline = Outline::of(document);
    let mut rewrite = Rewrite::new(document, &outline);
    let mut additions: BTreeMap<Place, Vec<String>> = BTreeMap::new();
    let mut written = BTreeSet::new();
    for crawler in readers {
        let groups = Groups::new(document, crawler.dialect);
        let selection = groups.select(crawler);
        let existing: Vec<(usize, String)> = groups
            .lines_of(&selection)
            .filter(|line| line.field().is_rule())
            .map(|line| (line.number, line.field().line(&line.value_text())))
            .collect();
        let has_already: BTreeSet<&String> = existing.iter().map(|(_, text)| text).collect();
        let place = place(document, &outline, &selection);
        let is_for_crawler = |suggestion: &&Suggestion| {
            suggestion.readers.is_empty() || suggestion.readers.iter().any(|token| *token == crawler.token)
        };
        for suggestion in suggestions.clone().into_iter().filter(is_for_crawler) {
            let new: Vec<String> = suggestion
                .added_lines()
                .filter(|line| !has_already.contains(line) && written.insert((place.clone(), line.clone())))
                .collect();
            if !new.is_empty() {
                additions
                    .entry(place.clone())
                    .or_default()
                    .extend([format!("# {}", suggestion.name)].into_iter().chain(new));
            }
            let Some(removed) = suggestion.removes.as_ref().map(|pattern| Field::Disallow.line(pattern)) else {
                continue;
            };
            for (number, _) in existing.iter().filter(|(_, text)| *text == removed) {
                rewrite.replace(*number, [b"# ", document.line(*number).bytes].concat());
            }
        }
    }
    for (place, lines) in additions {
        match place {
            Place::Before(line) => {
                for text in lines {
                    rewrite.insert(line, text);
                }
            }
            Place::NewGroup(name) => rewrite.insert_group(
                None,
                [Field::UserAgent.line(&name)].into_iter().chain(lines).map(String::into_bytes).collect(),
            ),
        }
    }
    rewrite.finish().document
}
