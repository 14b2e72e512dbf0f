//! A long file folded to a few rows: each Allow under its Disallow, and rules of one kind or folder together.

use crate::conflicts::enclosing_disallow;
use crate::reader::Readings;
use robotsmith_matcher::edit::{Card, Outline};
use robotsmith_matcher::{Basis, Crawler, Dialect, Document, Field, Line, Selection};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Past this many rows of folders and pages in a group, the smallest fold into one.
const MOST_PLACES: usize = 32;

/// What a branch stands for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// The groups of these crawlers, which have the same rules. The first of them starts on this line.
    Crawlers {
        names: Vec<String>,
        line: usize,
    },
    /// The rules that stand outside every group.
    Ungrouped,
    Parameters,
    FileTypes,
    /// Other rules that match anywhere.
    Words,
    /// The rules that start with this text.
    Folder(String),
    /// The rest of a long list of folders and pages.
    Others,
    /// One rule, with its copies under this many locales.
    Rule {
        allow: bool,
        pattern: String,
        locales: usize,
    },
}

/// A row of the outline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// What it stands for.
    pub topic: Topic,
    /// The lines of every rule in or under it, its own first.
    pub lines: Vec<usize>,
    /// The rows under it.
    pub children: Vec<Branch>,
    /// Whether those are shown only on request.
    pub is_folded: bool,
}

impl Branch {
    /// For a rule, its line and those of its copies.
    pub fn own_lines(&self) -> &[usize] {
        &self.lines[..self.lines.len() - self.children.iter().map(|child| child.lines.len()).sum::<usize>()]
    }

    fn fold(topic: Topic, children: Vec<Self>) -> Self {
        Self {
            topic,
            lines: children.iter().flat_map(|child| &child.lines).copied().collect(),
            children,
            is_folded: true,
        }
    }
}

/// The locale in a first folder such as `/de/`, `/en-gb/` or `/*/`, and the pattern without it.
fn split_locale(pattern: &str) -> Option<(&str, &str)> {
    let end = pattern.strip_prefix('/')?.bytes().position(|byte| byte == b'/')? + 1;
    let is_code = |part: &[u8]| part.len() == 2 && part.iter().all(u8::is_ascii_alphabetic);
    let (locale, rest) = (&pattern[1..end], &pattern[end..]);
    (rest.len() > 1 && (locale == "*" || locale.as_bytes().split(|byte| b"-_".contains(byte)).all(is_code)))
        .then_some((locale, rest))
}

/// A pattern without its first folder, if that is a locale. Copies of one rule are then equal.
pub fn without_locale(pattern: &str) -> &str {
    split_locale(pattern).map_or(pattern, |(_, rest)| rest)
}

/// One branch for each rule and its copies, in file order.
fn distinct_rules(lines: &[Line]) -> Vec<Branch> {
    let values: Vec<Cow<str>> = lines.iter().map(Line::value_text).collect();
    let mut positions = FxHashMap::with_capacity_and_hasher(lines.len(), FxBuildHasher);
    let mut sets: Vec<Vec<usize>> = Vec::with_capacity(lines.len());
    for (position, line) in lines.iter().enumerate() {
        let set =
            *positions.entry((line.field() == Field::Allow, without_locale(&values[position]))).or_insert(sets.len());
        match sets.get_mut(set) {
            Some(copies) => copies.push(position),
            None => sets.push(vec![position]),
        }
    }
    let branch = |mut copies: Vec<usize>| {
        let mut locales = 0;
        if copies.len() > 1 {
            locales = copies.iter().map(|&copy| &*values[copy]).collect::<FxHashSet<_>>().len() - 1;
            // Without the plain rule, the row shows a pattern that the file really has.
            let shown = copies.iter().position(|&copy| split_locale(&values[copy]).is_none()).unwrap_or_default();
            copies[..=shown].rotate_right(1);
        }
        let (allow, pattern) = (lines[copies[0]].field() == Field::Allow, values[copies[0]].to_string());
        Branch {
            topic: Topic::Rule { allow, pattern, locales },
            lines: copies.into_iter().map(|copy| lines[copy].number).collect(),
            children: Vec::new(),
            is_folded: false,
        }
    };
    let mut branches: Vec<Branch> = sets.into_iter().map(branch).collect();
    branches.sort_by_key(|branch| branch.lines[0]);
    branches
}

/// Moves each Allow under the longest Disallow that holds all of it.
fn nest_exceptions(readings: &Readings, card: &Card, mut branches: Vec<Branch>) -> Vec<Branch> {
    let alone = Selection { basis: Basis::Own, agent_lines: Vec::new(), groups: Vec::from_iter([card.body()]) };
    let rules = readings.groups(Dialect::Google).rules(&alone);
    let opened_by = |line: usize| {
        let allow = rules.on_line(line).first().filter(|rule| rule.allow)?;
        enclosing_disallow(&rules, allow).map(|disallow| disallow.line())
    };
    let mut exceptions: BTreeMap<usize, Vec<Branch>> = BTreeMap::new();
    for branch in branches.extract_if(.., |branch| opened_by(branch.lines[0]).is_some()) {
        exceptions.entry(opened_by(branch.lines[0]).unwrap_or_default()).or_default().push(branch);
    }
    for branch in &mut branches {
        branch.children = branch.lines.iter().filter_map(|line| exceptions.remove(line)).flatten().collect();
        branch.lines.extend(branch.children.iter().flat_map(|child| &child.lines));
        branch.is_folded = branch.children.len() > 2;
    }
    branches
}

fn topic_of(pattern: &str) -> Topic {
    let plain = without_locale(pattern);
    let Some(anywhere) = plain.trim_start_matches('/').strip_prefix('*').or(plain.strip_prefix("/?").map(|_| "?"))
    else {
        let length = plain.split_inclusive(['/', '?', '*']).take(2).map(str::len).sum();
        return Topic::Folder(plain[..length].trim_end_matches(['/', '?', '*', '$']).into());
    };
    if anywhere.contains(['?', '&', '=']) {
        Topic::Parameters
    } else if anywhere.starts_with('.') {
        Topic::FileTypes
    } else {
        Topic::Words
    }
}

fn of_group(readings: &Readings, card: &Card, lines: &[Line]) -> Vec<Branch> {
    let mut by_topic: BTreeMap<Topic, Vec<Branch>> = BTreeMap::new();
    let mut branches = distinct_rules(lines);
    if lines.iter().any(|line| line.field() == Field::Allow) {
        branches = nest_exceptions(readings, card, branches);
    }
    for branch in branches {
        if let Topic::Rule { pattern, .. } = &branch.topic {
            by_topic.entry(topic_of(pattern)).or_default().push(branch);
        }
    }
    let (mut rows, mut places) = (Vec::new(), Vec::new());
    for (topic, branches) in by_topic {
        let list = if matches!(topic, Topic::Folder(_)) { &mut places } else { &mut rows };
        if branches.len() > 1 {
            list.push(Branch::fold(topic, branches));
        } else {
            list.extend(branches);
        }
    }
    if places.len() > MOST_PLACES {
        let mut sizes: Vec<usize> = places.iter().map(|place| place.lines.len()).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let small = places.extract_if(.., |place| place.lines.len() <= sizes[MOST_PLACES - 1]).collect();
        places.push(Branch::fold(Topic::Others, small));
    }
    rows.extend(places);
    rows
}

/// One branch for each distinct list of rules. Only those that `chosen` obeys are unfolded, and come first.
pub fn tree(document: &Document, chosen: &Crawler) -> Vec<Branch> {
    grow(document, chosen, |line| line)
}

/// As [`tree`], with the rules that are commented out, which an editor can switch on again.
pub fn tree_with_disabled(document: &Document, chosen: &Crawler) -> Vec<Branch> {
    grow(document, chosen, |line| line.disabled_rule().unwrap_or(line))
}

/// The cards that have the same rules, together.
fn alike_cards<'a, 'd>(cards: &'a [Card], rules_of: impl Fn(&Card) -> Vec<Line<'d>>) -> Vec<Vec<&'a Card>> {
    if let [only] = cards {
        return vec![vec![only]];
    }
    let (mut alike, mut positions) = (Vec::<Vec<&Card>>::new(), BTreeMap::new());
    for card in cards {
        let mut rules: Vec<_> =
            rules_of(card).iter().map(|line| (line.field() == Field::Allow, line.value())).collect();
        rules.sort();
        rules.dedup();
        let position = *positions.entry(rules).or_insert(alike.len());
        alike.resize_with(alike.len().max(position + 1), Vec::new);
        alike[position].push(card);
    }
    alike
}

fn grow(document: &Document, chosen: &Crawler, read: fn(Line) -> Line) -> Vec<Branch> {
    let (readings, outline) = (Readings::new(document), Outline::of(document));
    let rules_of = |card: &Card| document.sparse_lines_in(card.body()).map(read).filter(|line| line.field().is_rule());
    let (obeyed, mut groups) = (readings.select(chosen), Vec::new());
    for cards in alike_cards(&outline.cards, |card| rules_of(card).collect()) {
        let agents = || cards.iter().flat_map(|card| card.agents.iter().copied());
        let names = agents().map(|line| document.line(line).value_text().into_owned()).collect();
        let lines: Vec<Line> = cards.iter().flat_map(|card| rules_of(card)).collect();
        let group =
            Branch::fold(Topic::Crawlers { names, line: cards[0].agents[0] }, of_group(&readings, cards[0], &lines));
        groups.push(Branch { is_folded: !agents().any(|line| obeyed.contains(line)), ..group });
    }
    let loose: Vec<Line> = document
        .sparse_lines()
        .filter(|line| line.field().is_rule() && outline.card_of(line.number).is_none())
        .collect();
    if !loose.is_empty() {
        groups.push(Branch::fold(Topic::Ungrouped, distinct_rules(&loose)));
    }
    groups.sort_by_key(|group| group.is_folded);
    groups
}
