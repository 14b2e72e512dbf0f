//! Where two rule lists give different verdicts.

use crate::glob::Glob;
use crate::prover::{Answer, Prover, allows, rank, regions};
use robotsmith_matcher::{Rule, RuleSet};
use serde::{Deserialize, Serialize};

/// The URLs that one line decides in the old list and another decides the other way in the new.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Area {
    /// Whether the new list allows them.
    pub now_allowed: bool,
    /// The deciding line in the old list, if a rule matches.
    pub old_line: Option<usize>,
    /// The deciding line in the new list.
    pub new_line: Option<usize>,
    /// One of the URLs.
    pub example: String,
}

/// What a search for differences found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Differences {
    /// The areas, newly blocked ones first.
    pub areas: Vec<Area>,
    /// There are more than were asked for.
    pub more: bool,
    /// Part of the search ran out of budget, so there may be more.
    pub undecided: bool,
}

impl Differences {
    /// Whether the lists are proven to agree on every URL.
    pub fn are_none(&self) -> bool {
        self.areas.is_empty() && !self.more && !self.undecided
    }
}

/// Whether two lists hold the same rules with the same ranks, on whatever lines.
pub(crate) fn are_alike(old: &RuleSet, new: &RuleSet) -> bool {
    let same = |(a, b): (&Rule, &Rule)| a.rank == b.rank && a.allow == b.allow && old.pattern(a) == new.pattern(b);
    old.rules().len() == new.rules().len() && old.rules().iter().zip(new.rules()).all(same)
}

struct Search<'a> {
    prover: &'a Prover,
    old: &'a RuleSet,
    new: &'a RuleSet,
    wanted: &'a dyn Fn(bool) -> bool,
    limit: usize,
    /// For each new rule, once known: the weakest old rank that can win where it does.
    old_floors: Vec<Option<u64>>,
    found: Differences,
}

impl Search<'_> {
    fn old_floor(&mut self, rule: &Rule) -> Answer<u64> {
        if let Some(floor) = self.old_floors[rule.position()] {
            return Ok(floor);
        }
        let mut floor = u64::MAX;
        for generic in Glob::rooted(self.new.pattern(rule)).map(|glob| glob.generic()) {
            if rank(self.prover.winner(self.new, &generic)?) <= rule.rank {
                floor = floor.min(rank(self.prover.winner(self.old, &generic)?));
            }
        }
        self.old_floors[rule.position()] = Some(floor);
        Ok(floor)
    }

    fn try_pair(&mut self, glob: &Glob, old: Option<&Rule>, new: Option<&Rule>, covering: bool) {
        let prover = self.prover;
        let holds = |path: &[u8]| {
            Ok(rank(prover.winner(self.old, path)?) == rank(old) && rank(prover.winner(self.new, path)?) == rank(new))
        };
        let example = match new.filter(|_| !covering) {
            Some(rule) => prover.example(glob, &Glob::of(self.new.pattern(rule)), holds),
            None => prover.example_in(glob, holds),
        };
        let (old_line, new_line) = (old.map(Rule::line), new.map(Rule::line));
        let areas = &mut self.found.areas;
        let is_known =
            || areas.iter().rev().take_while(|area| area.old_line == old_line).any(|area| area.new_line == new_line);
        match example {
            Ok(Some(_)) if is_known() => {}
            Ok(Some(_)) if areas.len() >= self.limit => self.found.more = true,
            Ok(Some(example)) => areas.push(Area { now_allowed: allows(new), old_line, new_line, example }),
            Ok(None) => {}
            Err(_) => self.found.undecided = true,
        }
    }

    fn explore(&mut self, old: Option<&Rule>, glob: &Glob) -> Answer<()> {
        let generic = glob.generic();
        if !(self.wanted)(!allows(old)) || rank(self.prover.winner(self.old, &generic)?) > rank(old) {
            return Ok(());
        }
        // This rule covers the whole glob in the new list, so only stronger ones can win inside it.
        let cover = self.prover.winner(self.new, &generic)?;
        if allows(cover) != allows(old) {
            self.try_pair(glob, old, cover, true);
        }
        let new_rules = self.new;
        let near: Box<dyn Iterator<Item = &Rule>> = match old {
            Some(rule) => Box::new(new_rules.near(self.old.pattern(rule))),
            None => Box::new(new_rules.rules().iter()),
        };
        for new in near {
            self.prover.spend(1)?;
            if !self.found.more
                && new.allow != allows(old)
                && new.rank > rank(cover)
                && self.old_floor(new)? <= rank(old)
            {
                self.try_pair(glob, old, Some(new), false);
            }
        }
        Ok(())
    }
}

/// Up to `limit` areas in which two rule lists differ.
pub fn differences(prover: &Prover, old: &RuleSet, new: &RuleSet, limit: usize) -> Differences {
    differences_where(prover, old, new, limit, &|_| true)
}

/// As [`differences`], for the areas whose new verdict is `wanted`.
pub(crate) fn differences_where(
    prover: &Prover,
    old: &RuleSet,
    new: &RuleSet,
    limit: usize,
    wanted: &dyn Fn(bool) -> bool,
) -> Differences {
    if are_alike(old, new) {
        return Differences::default();
    }
    let mut search = Search {
        prover,
        old,
        new,
        wanted,
        limit,
        old_floors: vec![None; new.rules().len()],
        found: Differences::default(),
    };
    for (rule, glob) in regions(old) {
        if search.explore(rule, &glob).is_err() {
            search.found.undecided = true;
            break;
        }
        if search.found.more {
            break;
        }
    }
    search.found.areas.sort_unstable();
    search.found
}
