//! The one primitive: look for a path with some property among those that two patterns share, within a budget.

use crate::example::instances;
use crate::glob::Glob;
use robotsmith_matcher::{Path, Rule, RuleSet};
use std::cell::Cell;

/// The step budget ran out before an answer was found. Nothing may be concluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undecided;

/// An answer, or [`Undecided`].
pub type Answer<T> = Result<T, Undecided>;

const STEPS_IN_ALL: usize = 60_000_000;
const STEPS_A_SEARCH: usize = 2_000_000;
const MOST_HINTS: usize = 20;

/// A step budget, and the user's own URLs to prefer as examples.
#[derive(Debug)]
pub struct Prover {
    budget: usize,
    left: Cell<usize>,
    /// The search under way gives up when `left` falls to this.
    floor: Cell<usize>,
    hints: Vec<String>,
}

/// Asked about a merge and its generic path.
type Serves<'a> = dyn FnMut(&Glob, &[u8]) -> Answer<Option<String>> + 'a;

impl Default for Prover {
    fn default() -> Self {
        Self::new()
    }
}

pub(crate) fn allows(winner: Option<&Rule>) -> bool {
    winner.is_none_or(|rule| rule.allow)
}

pub(crate) fn rank(winner: Option<&Rule>) -> u64 {
    winner.map_or(0, |rule| rule.rank)
}

impl Prover {
    /// A prover with a budget that no real file comes near.
    pub fn new() -> Self {
        Self::with_budget(STEPS_IN_ALL)
    }

    /// A prover that gives up after this many steps.
    pub fn with_budget(steps: usize) -> Self {
        Self { budget: steps, left: Cell::new(steps), floor: Cell::new(0), hints: Vec::new() }
    }

    /// Prefers these paths as examples wherever one serves.
    pub fn preferring<'a>(mut self, paths: impl IntoIterator<Item = Path<'a>>) -> Self {
        let usable = paths.into_iter().filter(|path| !path.is_robots_txt());
        self.hints = usable.take(MOST_HINTS).map(|path| path.as_str().to_owned()).collect();
        self
    }

    /// The same prover with its whole budget again.
    pub(crate) fn renewed(&self) -> Self {
        Self { hints: self.hints.clone(), ..Self::with_budget(self.budget) }
    }

    pub(crate) fn spend(&self, steps: usize) -> Answer<()> {
        self.left.set(self.left.get().saturating_sub(steps));
        if self.left.get() > self.floor.get() { Ok(()) } else { Err(Undecided) }
    }

    /// The winner at a generic or prepared path, among the rules that `count`.
    pub(crate) fn winner_among<'r>(
        &self,
        rules: &'r RuleSet,
        path: &[u8],
        counts: impl Fn(&Rule) -> bool,
    ) -> Answer<Option<&'r Rule>> {
        self.spend(1)?;
        let mut tried = 1;
        let winner = rules.winner_among(&rules.spell_bytes(path), |rule| {
            tried += 1;
            counts(rule)
        });
        self.spend(tried * (1 + path.len() / 16)).map(|()| winner)
    }

    pub(crate) fn winner<'r>(&self, rules: &'r RuleSet, path: &[u8]) -> Answer<Option<&'r Rule>> {
        self.winner_among(rules, path, |_| true)
    }

    fn search(&self, a: &Glob, b: &Glob, serves: &mut Serves) -> Answer<Option<String>> {
        self.floor.set(self.left.get().saturating_sub(STEPS_A_SEARCH));
        let found = a.find_merge(b, self, |merge| {
            let generic = merge.generic();
            if generic != b"/robots.txt" && Path::is_requestable(&generic) { serves(merge, &generic) } else { Ok(None) }
        });
        self.floor.set(0);
        found
    }

    /// Whether `holds` for the generic path of some merge of the two globs.
    pub(crate) fn exists(&self, a: &Glob, b: &Glob, holds: impl Fn(&[u8]) -> Answer<bool>) -> Answer<bool> {
        Ok(self.search(a, b, &mut |_, generic| Ok(holds(generic)?.then(String::new)))?.is_some())
    }

    /// As [`Prover::exists`], with a real path for which `holds` was asked again.
    pub(crate) fn example(&self, a: &Glob, b: &Glob, holds: impl Fn(&[u8]) -> Answer<bool>) -> Answer<Option<String>> {
        let mut cannot_show = false;
        let found = self.search(a, b, &mut |merge, generic| {
            if !holds(generic)? {
                return Ok(None);
            }
            let fixed = merge.text().split(|&byte| byte == b'*').next().unwrap_or_default();
            for path in
                self.hints.iter().filter(|hint| hint.as_bytes().starts_with(fixed)).cloned().chain(instances(merge))
            {
                if holds(path.as_bytes())? {
                    return Ok(Some(path));
                }
            }
            cannot_show = true;
            Ok(None)
        })?;
        if found.is_none() && cannot_show { Err(Undecided) } else { Ok(found) }
    }

    /// An example within one glob.
    pub(crate) fn example_in(&self, glob: &Glob, holds: impl Fn(&[u8]) -> Answer<bool>) -> Answer<Option<String>> {
        self.example(glob, glob_of_anything(), holds)
    }
}

/// Merges with any glob to give just that glob.
fn glob_of_anything() -> &'static Glob {
    static ANYTHING: std::sync::LazyLock<Glob> = std::sync::LazyLock::new(|| Glob::new(b"", false));
    &ANYTHING
}

/// Each rule as rooted globs, after the default that applies where none matches.
pub(crate) fn regions(rules: &RuleSet) -> impl Iterator<Item = (Option<&Rule>, Glob)> {
    let of_rules =
        rules.rules().iter().flat_map(|rule| Glob::rooted(rules.pattern(rule)).map(move |glob| (Some(rule), glob)));
    std::iter::once((None, Glob::everything())).chain(of_rules)
}
