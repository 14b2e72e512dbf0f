//! The rules that one crawler obeys, merged and ranked.

use crate::dialect::{Ranking, Syntax};
use crate::index::Index;
use crate::line::{Field, Line};
use crate::path::{Path, is_unreserved, respell};
use crate::pattern::{Pattern, compile};
use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// An editor parses on every key and asks about a few URLs; building the index pays only after this many.
const QUERIES_BEFORE_INDEX: usize = 32;

/// An Allow or Disallow that can match some URL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Of two matching rules, the one with the higher rank wins. No two are equal, and none is 0.
    pub rank: u64,
    /// Allow, or else Disallow.
    pub allow: bool,
    /// The dialect reads this into the line, beside or in place of what it says.
    pub implied: bool,
    anchored: bool,
    line: u32,
    length: u32,
    start: u32,
    prefix_length: u32,
    end: u32,
}

impl Rule {
    /// The number of the rule's line.
    pub fn line(&self) -> usize {
        self.line as usize
    }

    /// Its position in [`RuleSet::rules`].
    pub fn position(&self) -> usize {
        !(self.rank as u32) as usize
    }

    /// The length as the dialect counts it.
    pub fn length(&self) -> usize {
        self.length as usize
    }
}

/// Rules in file order, with an index that is built once it is worth it.
#[derive(Debug)]
pub struct RuleSet {
    syntax: Syntax,
    rules: Vec<Rule>,
    patterns: Vec<u8>,
    queries: AtomicUsize,
    index: OnceLock<Index>,
}

/// `/d/` for `/d/index.html`.
pub(crate) fn index_folder(value: &[u8]) -> Option<&[u8]> {
    let (folder, file) = value.split_at(memchr::memrchr(b'/', value)? + 1);
    file.starts_with(b"index.htm").then_some(folder)
}

fn strongest_first(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.sort_unstable_by_key(|rule| std::cmp::Reverse(rule.rank));
    rules
}

impl RuleSet {
    pub(crate) fn with_capacity(syntax: Syntax, rules: usize, bytes: usize) -> Self {
        let (rules, patterns) = (Vec::with_capacity(rules), Vec::with_capacity(bytes));
        Self { syntax, rules, patterns, queries: AtomicUsize::new(0), index: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn add_line(&mut self, line: &Line) {
        if !line.field().is_rule() {
            return;
        }
        let (allow, value) = (line.field() == Field::Allow, line.value());
        if value.is_empty() && !allow && self.syntax.empty_disallow_allows_all {
            self.add(line.number, true, b"/", true);
        }
        if value.len() <= self.syntax.longest_rule {
            self.add(line.number, allow, value, false);
        }
        if allow
            && self.syntax.index_html_allows_folder
            && let Some(folder) = index_folder(value)
        {
            self.add(line.number, true, &[folder, b"$"].concat(), true);
        }
    }

    #[inline]
    fn add(&mut self, line: usize, allow: bool, value: &[u8], implied: bool) {
        let start = self.patterns.len() as u32;
        let Ok(compiled) = compile(value, &self.syntax, &mut self.patterns) else { return };
        let earliness = u64::from(u32::MAX - self.rules.len() as u32);
        let strength = (compiled.length as u64) << 1 | u64::from(allow);
        self.rules.push(Rule {
            rank: if self.ranks_by_order() { earliness } else { strength << 32 | earliness },
            allow,
            implied,
            anchored: compiled.anchored,
            line: line as u32,
            length: compiled.length as u32,
            start,
            prefix_length: compiled.prefix_length as u32,
            end: self.patterns.len() as u32,
        });
    }

    /// Whether the first matching line wins, not the longest.
    pub fn ranks_by_order(&self) -> bool {
        self.syntax.ranking == Ranking::FileOrder
    }

    /// The rules in file order.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The rules that a line gives: none, one, or one and an implied one.
    pub fn on_line(&self, line: usize) -> &[Rule] {
        let rest = &self.rules[self.rules.partition_point(|rule| rule.line() < line)..];
        &rest[..rest.iter().take_while(|rule| rule.line() == line).count()]
    }

    /// The rules, strongest first.
    pub fn by_precedence(&self) -> Vec<Rule> {
        strongest_first(self.rules.clone())
    }

    /// The pattern of one of these rules.
    #[inline]
    pub fn pattern(&self, rule: &Rule) -> Pattern<'_> {
        let text = &self.patterns[rule.start as usize..rule.end as usize];
        Pattern { text, anchored: rule.anchored, prefix_length: rule.prefix_length as usize }
    }

    /// A path as this dialect compares it with patterns.
    #[inline]
    pub fn spell<'p>(&self, path: &'p Path) -> Cow<'p, [u8]> {
        let bytes = path.as_str().as_bytes();
        if path.is_plain() { Cow::Borrowed(bytes) } else { self.spell_bytes(bytes) }
    }

    /// [`RuleSet::spell`] for bytes that need not be a real path.
    pub fn spell_bytes<'p>(&self, path: &'p [u8]) -> Cow<'p, [u8]> {
        if self.syntax.decodes_escapes && memchr::memchr3(b'%', b'*', b'$', path).is_some() {
            return Cow::Owned(respell(path, is_unreserved, |byte| matches!(byte, b'*' | b'$')));
        }
        Cow::Borrowed(path)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self))
    }

    /// The strongest rule that matches a spelt path.
    #[inline]
    pub fn winner(&self, path: &[u8]) -> Option<&Rule> {
        self.winner_among(path, |_| true)
    }

    /// The strongest matching rule that `counts`. That is asked once before each attempt to match.
    #[inline]
    pub fn winner_among(&self, path: &[u8], mut counts: impl FnMut(&Rule) -> bool) -> Option<&Rule> {
        if let Some(index) = self.index.get() {
            return index.winner(self, path, counts);
        }
        if self.queries.fetch_add(1, Ordering::Relaxed) >= QUERIES_BEFORE_INDEX {
            return self.index().winner(self, path, counts);
        }
        let mut best: Option<&Rule> = None;
        for rule in &self.rules {
            let fits = rule.prefix_length as usize <= path.len() && best.is_none_or(|best| rule.rank > best.rank);
            if fits && counts(rule) && self.pattern(rule).matches(path) {
                best = Some(rule);
            }
        }
        best
    }

    /// Every rule that matches a spelt path, strongest first.
    pub fn matching(&self, path: &[u8]) -> Vec<Rule> {
        strongest_first(self.rules.iter().filter(|rule| self.pattern(rule).matches(path)).copied().collect())
    }

    /// The rules that might share a path with `pattern`: one's leading literal starts with the other's.
    pub fn near(&self, pattern: Pattern) -> impl Iterator<Item = &Rule> {
        self.index().near(pattern.prefix()).map(|position| &self.rules[position as usize])
    }
}
