//! What the checks share, worked out once.

use super::{Finding, Fix, Observation, Remedy, Scope, Severity, Spoils};
use crate::conflicts::{Conflict, Conflicts, conflicts, names_asset};
use crate::difference::are_alike;
use crate::effect::IdleLines;
use crate::example::instances;
use crate::glob::Glob;
use crate::meaning::{MeantPatterns, OwnHost};
use crate::prover::Prover;
use crate::reader::{Reader, every_crawler, readers};
use crate::rule_lists::RuleLists;
use crate::tasks::LineEdit;
use robotsmith_matcher::edit::Outline;
use robotsmith_matcher::{Crawler, Document, Field, Line, Path, Rule, Selection};
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

/// What is proven about one reader's rules.
pub(super) struct Analysis {
    pub idle: Rc<IdleLines>,
    pub conflicts: Conflicts,
}

pub(super) struct SearchEngine {
    pub token: String,
    /// Its position in `Context::readers`.
    pub reader: usize,
}

pub(super) struct Context<'a> {
    pub prover: &'a Prover,
    pub document: &'a Document,
    pub scope: &'a Scope,
    pub own_host: OwnHost,
    pub outline: Outline,
    pub lists: &'a RuleLists<'a>,
    pub readers: Vec<Reader>,
    /// For each reader; those with the same rules share one.
    pub analyses: Vec<Rc<Analysis>>,
    /// Some question about the file as a whole ran out of budget.
    undecided: Cell<bool>,
    is_text: bool,
    /// The rules that are more than a path of letters, digits and `/-_.`. Only they can hold a slip in the syntax.
    pub rules_with_symbols: Vec<Line<'a>>,
    readers_by_card: Vec<Vec<usize>>,
    /// The lines whose slip a check has named.
    explained: BTreeSet<usize>,
    /// See [`super::faulty_lines`].
    faulty: BTreeMap<usize, usize>,
    /// The groups whose Allows, Disallows or (with none) all rules are already among those.
    faulty_cards: BTreeSet<(usize, Option<bool>)>,
}

fn is_simple_path(value: &[u8]) -> bool {
    value.starts_with(b"/")
        && value.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'/' | b'-' | b'_' | b'.'))
}

fn analyses(prover: &Prover, lists: &RuleLists, readers: &[Reader]) -> Vec<Rc<Analysis>> {
    // No check reads an ordinary exception or crossing, unless its Allow is about assets.
    let opens_assets = |line| names_asset(lists.document.line(line).value());
    let mut analyses: Vec<Rc<Analysis>> = Vec::new();
    let mut by_first_line = BTreeMap::new();
    for (position, reader @ Reader { rules, selection, .. }) in readers.iter().enumerate() {
        let twin = *by_first_line.entry(rules.rules().first().map(Rule::line)).or_insert(position);
        let twins_rules = &readers[twin].rules;
        analyses.push(if twin < position && twins_rules.rules() == rules.rules() && are_alike(twins_rules, rules) {
            analyses[twin].clone()
        } else {
            let idle = lists.idle_lines(prover, reader.dialect(), selection);
            Rc::new(Analysis { idle, conflicts: conflicts(prover, rules, opens_assets) })
        });
    }
    analyses
}

impl<'a> Context<'a> {
    pub fn new(prover: &'a Prover, lists: &'a RuleLists<'a>, scope: &'a Scope) -> Self {
        let (document, outline) = (lists.document, Outline::of(lists.document));
        let crawlers = scope.crawler.clone().map_or_else(|| every_crawler(&[document]), |crawler| vec![crawler]);
        let found = readers(prover, lists, crawlers);
        let undecided = Cell::new(found.is_err());
        let readers = found.unwrap_or_default();
        let mut readers_by_card = vec![Vec::new(); outline.cards.len()];
        for (position, reader) in readers.iter().enumerate() {
            for card in reader.selection.groups.iter().filter_map(|group| outline.position_of(group.start)) {
                readers_by_card[card].push(position);
            }
        }
        let mut context = Self {
            prover,
            document,
            scope,
            own_host: OwnHost::new(scope.site.as_ref(), document),
            outline,
            lists,
            analyses: analyses(prover, lists, &readers),
            readers,
            undecided,
            is_text: document.disguise().is_none(),
            rules_with_symbols: Vec::new(),
            readers_by_card,
            explained: BTreeSet::new(),
            faulty: BTreeMap::new(),
            faulty_cards: BTreeSet::new(),
        };
        context.rules_with_symbols = context.rule_lines().filter(|line| !is_simple_path(line.value())).collect();
        context
    }

    /// The lines worth checking one by one: those that crawlers reach, in a file that is a robots.txt at all.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let end = self.document.first_unread_line().unwrap_or(self.document.line_count() + 1);
        let is_text = self.is_text;
        self.document
            .sparse_lines_in(1..end)
            .filter(move |line| is_text || (!line.field().key().is_empty() && line.has_colon()))
    }

    pub fn agent_lines(&self) -> impl Iterator<Item = Line<'a>> {
        self.lines().filter(|line| line.field() == Field::UserAgent && self.outline.is_editable(line.number))
    }

    /// The non-empty rules inside groups.
    pub fn rule_lines(&self) -> impl Iterator<Item = Line<'a>> {
        let first_group = self.outline.cards.first().map_or(usize::MAX, |card| card.lines.start);
        self.lines().filter(move |line| line.field().is_rule() && !line.value().is_empty() && line.number > first_group)
    }

    pub fn everyone(&self) -> Range<usize> {
        0..self.readers.len()
    }

    /// The readers whose groups hold a line; all of them for a line that is in none.
    pub fn readers_of(&self, line: usize) -> Vec<usize> {
        let is_file_wide = matches!(self.document.line(line).field(), Field::Sitemap | Field::CleanParam);
        let Some(card) = self.outline.position_of(line).filter(|_| !is_file_wide) else {
            return self.everyone().collect();
        };
        let mut readers = self.readers_by_card[card].clone();
        readers.retain(|&reader| self.readers[reader].selection.contains(line));
        readers.dedup();
        readers
    }

    /// The readers of a line for whom a path is blocked.
    pub fn readers_blocked_at(&self, line: usize, path: &str) -> Vec<usize> {
        self.readers_of(line).into_iter().filter(|&reader| self.blocker(reader, path).is_some()).collect()
    }

    /// The groups that a crawler obeys.
    pub fn select(&self, crawler: &Crawler) -> Selection {
        self.lists.readings.select(crawler)
    }

    pub fn reader_named(&self, token: &str) -> Option<usize> {
        self.readers.iter().position(|reader| reader.tokens().any(|known| known == token))
    }

    /// The two that few sites can do without, or the one crawler that was asked about.
    pub fn search_engines(&self) -> Vec<SearchEngine> {
        let tokens = match &self.scope.crawler {
            Some(crawler) => vec![&*crawler.token],
            None => vec!["Googlebot", "bingbot"],
        };
        let engine = |token: &str| Some(SearchEngine { token: token.into(), reader: self.reader_named(token)? });
        tokens.into_iter().filter_map(engine).collect()
    }

    /// Each conflict, with its reader.
    pub fn conflicts(&self) -> impl Iterator<Item = (usize, &Conflict)> {
        let of_reader = |reader: usize| self.analyses[reader].conflicts.found.iter().map(move |found| (reader, found));
        self.everyone().flat_map(of_reader)
    }

    /// The Disallow that blocks a path for a reader.
    pub fn blocker(&self, reader: usize, path: &str) -> Option<&Rule> {
        let (rules, path) = (&self.readers[reader].rules, Path::prepare(path));
        rules.winner(&rules.spell(&path)).filter(|rule| !rule.allow && !path.is_robots_txt())
    }

    /// A URL that a rule's line matches for a reader.
    pub fn example_of(&self, reader: usize, line: usize) -> Option<String> {
        let rules = &self.readers[reader].rules;
        let glob = Glob::rooted(rules.pattern(rules.on_line(line).first()?)).next()?;
        instances(&glob).next()
    }

    /// The repair of every slip in a rule's pattern at once, if what was meant can be told.
    pub fn pattern_repair(&self, line: &Line) -> Option<Fix> {
        let meant = MeantPatterns::of(str::from_utf8(line.value()).ok()?, &self.own_host)?;
        let label = if meant.patterns.len() > 1 { Remedy::Split } else { Remedy::Repair };
        Some(Fix::repair(label, LineEdit::one_a_line(line, &meant.patterns)).unless(meant.is_in_doubt))
    }

    pub fn note_undecided(&self, is_undecided: bool) {
        self.undecided.set(self.undecided.get() || is_undecided);
    }

    pub fn is_undecided(&self) -> bool {
        self.undecided.get()
    }

    pub fn is_faulty(&self, line: usize) -> bool {
        self.faulty.contains_key(&line)
    }

    pub fn into_faulty_lines(self) -> BTreeMap<usize, usize> {
        self.faulty
    }

    /// Drops what an earlier check has explained, and remembers which lines the rest puts in doubt.
    pub fn take_note_of(&mut self, observations: &mut Vec<Observation>) {
        observations.retain(|observation| observation.spoils.is_none() || self.explained.insert(observation.line));
        for observation in observations.iter().filter(|observation| observation.severity != Severity::Note) {
            let Some(line) = self.document.get(observation.line) else { continue };
            self.faulty.entry(line.number).or_insert(line.number);
            // A repaired rule can give work to rules of the other kind that have none now.
            let only_allows = match observation.spoils {
                Some(Spoils::Group) => None,
                Some(Spoils::Line) if line.field().is_rule() => Some(line.field() == Field::Disallow),
                _ => continue,
            };
            // A spoilt last line is not part of its card.
            let Some(card) = self.outline.cards.partition_point(|card| card.agents[0] <= line.number).checked_sub(1)
            else {
                continue;
            };
            if self.faulty_cards.insert((card, only_allows)) {
                let is_affected = |rule: &Line| only_allows.is_none_or(|allow| rule.field() == Field::rule(allow));
                for rule in self.document.sparse_lines_in(self.outline.cards[card].body()).filter(is_affected) {
                    self.faulty.entry(rule.number).or_insert(line.number);
                }
            }
        }
    }

    /// Joins the observations that say the same to different readers, and names their crawlers.
    pub fn findings_from(&self, code: &'static str, mut observations: Vec<Observation>) -> Vec<Finding> {
        observations.sort_by(|a, b| (a.line, &a.message).cmp(&(b.line, &b.message)));
        let mut agent_lists: BTreeMap<Vec<usize>, Rc<[String]>> = BTreeMap::new();
        let tokens = |holders: &Vec<usize>| {
            holders.iter().flat_map(|&reader| self.readers[reader].tokens()).map(str::to_owned).collect()
        };
        let mut findings = Vec::new();
        for same in observations.chunk_by(|a, b| a.line == b.line && a.message == b.message) {
            let (first, readers) = (&same[0], self.readers_of(same[0].line));
            let mut holders: Vec<usize> =
                same.iter().flat_map(|each| each.readers.as_ref().unwrap_or(&readers)).copied().collect();
            holders.sort_unstable();
            holders.dedup();
            if holders.is_empty() && self.scope.crawler.is_some() {
                continue;
            }
            findings.push(Finding {
                code,
                severity: same.iter().map(|each| each.severity).min().unwrap_or(first.severity),
                line: first.line,
                is_about_line: first.is_about_line,
                is_housekeeping: same.iter().all(|each| each.is_housekeeping),
                other_line: first.other_line,
                message: first.message.clone(),
                partial: !first.names_crawlers && readers.iter().any(|reader| holders.binary_search(reader).is_err()),
                agents: agent_lists.entry(holders).or_insert_with_key(tokens).clone(),
                example: first.example.clone(),
                fix: same.iter().find_map(|each| each.fix.clone()).filter(|_| self.outline.is_editable(first.line)),
                dismissed: false,
            });
        }
        findings
    }
}
