//! What the checks share, worked out once.

use super::{Draft, Finding, Scope};
use crate::audience::{Audience, Readings, audiences, every_crawler};
use crate::conflicts::{Conflict, Conflicts, conflicts, names_asset};
use crate::effect::{IdleLines, idle_lines};
use crate::example::instances;
use crate::glob::Glob;
use crate::prover::Prover;
use robotsmith_matcher::edit::Outline;
use robotsmith_matcher::{Crawler, Dialect, Document, Field, Line, Path, Rule};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

pub(super) struct Context<'a> {
    pub prover: &'a Prover,
    pub document: &'a Document,
    pub scope: &'a Scope,
    pub outline: Outline,
    pub readings: Readings<'a>,
    pub audiences: Vec<Audience>,
    /// For each audience; those with the same rules share one.
    pub analyses: Vec<Rc<(IdleLines, Conflicts)>>,
    /// Some question about the file as a whole ran out of budget.
    pub undecided: Cell<bool>,
    is_text: bool,
    audiences_by_card: Vec<Vec<usize>>,
    agent_lists: RefCell<BTreeMap<Vec<usize>, Rc<[String]>>>,
}

impl<'a> Context<'a> {
    pub(super) fn new(prover: &'a Prover, document: &'a Document, scope: &'a Scope) -> Self {
        let (outline, readings) = (Outline::of(document), Readings::new(document));
        let crawlers = scope.crawler.clone().map_or_else(|| every_crawler(&[document]), |crawler| vec![crawler]);
        let found = audiences(prover, &readings, crawlers);
        let undecided = Cell::new(found.is_err());
        let audiences = found.unwrap_or_default();

        // No check reads an ordinary exception or crossing, unless its Allow is about assets.
        let opens_assets = |line| names_asset(document.line(line).value());
        let mut audiences_by_card = vec![Vec::new(); outline.cards.len()];
        let mut analyses: Vec<Rc<(IdleLines, Conflicts)>> = Vec::new();
        let mut by_first_line: BTreeMap<Option<usize>, usize> = BTreeMap::new();
        for (position, audience) in audiences.iter().enumerate() {
            for card in audience.selection.groups.iter().filter_map(|group| outline.position_of(group.start)) {
                audiences_by_card[card].push(position);
            }
            let rules = &audience.rules;
            let twin = *by_first_line.entry(rules.rules().first().map(Rule::line)).or_insert(position);
            let is_same = twin < position
                && audiences[twin].rules.rules() == rules.rules()
                && crate::difference::are_alike(&audiences[twin].rules, rules);
            analyses.push(if is_same {
                analyses[twin].clone()
            } else {
                Rc::new((idle_lines(prover, document, rules), conflicts(prover, rules, opens_assets)))
            });
        }
        Self {
            prover,
            document,
            scope,
            outline,
            readings,
            audiences,
            analyses,
            undecided,
            audiences_by_card,
            is_text: document.disguise().is_none(),
            agent_lists: RefCell::default(),
        }
    }

    /// The lines worth checking one by one: those that crawlers reach, in a file that is a robots.txt at all.
    pub(super) fn lines(&self) -> impl Iterator<Item = Line<'a>> {
        let end = self.document.first_unread_line().unwrap_or(self.document.line_count() + 1);
        let is_text = self.is_text;
        self.document
            .lines_in(1..end)
            .filter(move |line| is_text || (!line.field().key().is_empty() && line.has_colon()))
    }

    pub(super) fn agent_lines(&self) -> impl Iterator<Item = Line<'a>> {
        self.lines().filter(|line| line.field() == Field::UserAgent && self.outline.is_editable(line.number))
    }

    /// The non-empty rules inside groups.
    pub(super) fn rule_lines(&self) -> impl Iterator<Item = Line<'a>> {
        let first_group = self.outline.cards.first().map_or(usize::MAX, |card| card.lines.start);
        self.lines().filter(move |line| line.field().is_rule() && !line.value().is_empty() && line.number > first_group)
    }

    /// The audiences whose groups hold a line; all of them for a line that is in none.
    pub(super) fn readers(&self, line: usize) -> Vec<usize> {
        let is_file_wide = matches!(self.document.line(line).field(), Field::Sitemap | Field::CleanParam);
        let Some(card) = self.outline.position_of(line).filter(|_| !is_file_wide) else {
            return (0..self.audiences.len()).collect();
        };
        let mut readers = self.audiences_by_card[card].clone();
        readers.retain(|&position| self.audiences[position].selection.contains(line));
        readers.dedup();
        readers
    }

    pub(super) fn readers_where(&self, line: usize, holds: impl Fn(Dialect) -> bool) -> Vec<usize> {
        self.readers(line).into_iter().filter(|&position| holds(self.audiences[position].dialect())).collect()
    }

    /// The readers of a line for whom a path is blocked.
    pub(super) fn readers_blocked_at(&self, line: usize, path: &str) -> Vec<usize> {
        self.readers(line).into_iter().filter(|&reader| self.blocker(reader, path).is_some()).collect()
    }

    pub(super) fn audience_of(&self, token: &str) -> Option<(usize, &Audience)> {
        self.audiences.iter().enumerate().find(|(_, audience)| audience.tokens().any(|known| known == token))
    }

    /// The two search crawlers that few sites can do without, or the one crawler that was asked about.
    pub(super) fn vital(&self) -> Vec<(usize, &Audience, Crawler)> {
        let crawlers = self
            .scope
            .crawler
            .clone()
            .map_or_else(|| ["Googlebot", "bingbot"].map(Crawler::named).to_vec(), |crawler| vec![crawler]);
        crawlers
            .into_iter()
            .filter_map(|crawler| self.audience_of(&crawler.token).map(|(at, audience)| (at, audience, crawler)))
            .collect()
    }

    pub(super) fn conflicts(&self) -> impl Iterator<Item = (usize, &Conflict)> {
        self.analyses
            .iter()
            .enumerate()
            .flat_map(|(at, analysis)| analysis.1.found.iter().map(move |conflict| (at, conflict)))
    }

    /// The Disallow that blocks a path for an audience.
    pub(super) fn blocker(&self, audience: usize, path: &str) -> Option<&Rule> {
        let (rules, path) = (&self.audiences[audience].rules, Path::prepare(path));
        rules.winner(&rules.spell(&path)).filter(|rule| !rule.allow && !path.is_robots_txt())
    }

    /// A URL that a rule's line matches for an audience.
    pub(super) fn example_of(&self, audience: usize, line: usize) -> Option<String> {
        let rules = &self.audiences[audience].rules;
        let glob = Glob::rooted(rules.pattern(rules.on_line(line).first()?)).next()?;
        instances(&glob).next()
    }

    /// Joins the drafts that say the same to different audiences, and names their crawlers.
    pub(super) fn finish(&self, code: &'static str, mut drafts: Vec<Draft>) -> Vec<Finding> {
        drafts.sort_by(|a, b| (a.line, &a.message).cmp(&(b.line, &b.message)));
        let join = |same: &[Draft]| {
            let draft = &same[0];
            let readers = self.readers(draft.line);
            let mut holders: Vec<usize> =
                same.iter().flat_map(|draft| draft.audiences.as_ref().unwrap_or(&readers)).copied().collect();
            holders.sort_unstable();
            holders.dedup();
            if holders.is_empty() && self.scope.crawler.is_some() {
                return None;
            }
            let partial = readers.iter().any(|reader| holders.binary_search(reader).is_err());
            let tokens = |holders: &Vec<usize>| {
                holders.iter().flat_map(|&at| self.audiences[at].tokens()).map(str::to_owned).collect()
            };
            let agents = self.agent_lists.borrow_mut().entry(holders).or_insert_with_key(tokens).clone();
            let fix = same.iter().find_map(|draft| draft.fix.clone()).filter(|_| self.outline.is_editable(draft.line));
            let severity = same.iter().map(|draft| draft.severity).min()?;
            Some(Finding {
                code,
                severity,
                line: draft.line,
                message: draft.message.clone(),
                agents,
                partial,
                example: draft.example.clone(),
                fix,
                dismissed: false,
            })
        };
        drafts.chunk_by(|a, b| a.line == b.line && a.message == b.message).filter_map(join).collect()
    }
}
