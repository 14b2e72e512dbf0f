//! Which rules change no verdict.

use crate::glob::Glob;
use crate::prover::{Answer, Prover, Undecided, allows, rank};
use robotsmith_matcher::{Document, Field, Line, Rule, RuleSet};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Why a rule has no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Idle {
    /// This line says the same.
    Duplicate(usize),
    /// This line gives its URLs the same verdict.
    Covered(usize),
    /// This line, of the other kind, wins wherever both match.
    Overruled(usize),
    /// An Allow that overrides no Disallow.
    OpensNothing,
}

impl Idle {
    /// The line that makes the rule idle.
    pub(crate) fn other_line(self) -> Option<usize> {
        match self {
            Self::Duplicate(line) | Self::Covered(line) | Self::Overruled(line) => Some(line),
            Self::OpensNothing => None,
        }
    }
}

/// Whether dropping a line changes a verdict once the lines that are `gone` are left out.
pub(crate) fn has_effect(prover: &Prover, rules: &RuleSet, line: usize, gone: &dyn Fn(usize) -> bool) -> Answer<bool> {
    let stays = |rule: &Rule| !gone(rule.line());
    let is_other = |rule: &Rule| rule.line() != line && stays(rule);
    let mut undecided = false;
    for rule in rules.on_line(line) {
        let decides = |path: &[u8]| {
            Ok(rank(prover.winner_among(rules, path, stays)?) == rule.rank
                && allows(prover.winner_among(rules, path, is_other)?) != rule.allow)
        };
        for glob in Glob::rooted(rules.pattern(rule)) {
            let generic = glob.generic();
            let cover = prover.winner_among(rules, &generic, is_other)?;
            if rank(cover) > rule.rank {
                continue;
            }
            let is_plain_path = !rules.pattern(rule).has_wildcard();
            if allows(cover) != rule.allow && (is_plain_path || prover.exists(&glob, &Glob::everything(), decides)?) {
                return Ok(true);
            }
            for other in rules.near(rules.pattern(rule)) {
                prover.spend(1)?;
                if other.allow != rule.allow && (rank(cover) + 1..rule.rank).contains(&other.rank) && is_other(other) {
                    match prover.exists(&glob, &Glob::of(rules.pattern(other)), decides) {
                        Ok(true) => return Ok(true),
                        Ok(false) => {}
                        Err(Undecided) => undecided = true,
                    }
                }
            }
        }
    }
    if undecided { Err(Undecided) } else { Ok(false) }
}

/// The lines worth asking about: not empty rules, nor an `Allow: /` that is all there is. Those are ways to write "open".
pub(crate) fn candidates(document: &Document, rules: &RuleSet) -> Vec<usize> {
    let written = || rules.rules().iter().filter(|rule| !document.line(rule.line()).value().is_empty());
    let is_allow_all = |rule: &Rule| rule.allow && !rules.pattern(rule).anchored && rules.pattern(rule).text == b"/";
    let is_about_robots_txt = |rule: &Rule| rules.pattern(rule).anchored && rules.pattern(rule).text == b"/robots.txt";
    let stands_alone = |rule: &Rule| {
        let is_agent = |line: &Line| line.field() == Field::UserAgent;
        let above = document.sparse_lines_in(1..rule.line()).rev().take_while(|line| !is_agent(line));
        let below =
            document.sparse_lines_in(rule.line() + 1..document.line_count() + 1).take_while(|line| !is_agent(line));
        // A later copy does not count: it is the one to flag.
        let is_copy = |line: &Line| line.number > rule.line() && rules.on_line(line.number).iter().any(is_allow_all);
        !above.chain(below).any(|line| line.field().is_rule() && !line.value().is_empty() && !is_copy(&line))
    };
    let mut lines: Vec<usize> = written()
        .filter(|rule| !(is_about_robots_txt(rule) || is_allow_all(rule) && stands_alone(rule)))
        .map(Rule::line)
        .collect();
    lines.dedup();
    lines
}

/// Drops as many of `lines` as can go together, later ones first, so that of two duplicates the first stays.
pub(crate) fn drop_together(
    mut lines: Vec<usize>,
    can_go: impl Fn(usize, &BTreeSet<usize>) -> bool,
) -> BTreeSet<usize> {
    let mut removed = BTreeSet::new();
    lines.reverse();
    loop {
        let before = lines.len();
        lines.retain(|&line| !(can_go(line, &removed) && removed.insert(line)));
        if lines.len() == before {
            return removed;
        }
    }
}

fn reason(prover: &Prover, rules: &RuleSet, line: usize, gone: &dyn Fn(usize) -> bool) -> Answer<Idle> {
    let rule = &rules.on_line(line)[0];
    let generic = Glob::rooted(rules.pattern(rule)).last().map_or_default(|glob| glob.generic());
    Ok(match prover.winner_among(rules, &generic, |other| other.line() != line && !gone(other.line()))? {
        Some(other) if other.allow != rule.allow => Idle::Overruled(other.line()),
        Some(other) if rules.pattern(other) == rules.pattern(rule) && !other.implied => Idle::Duplicate(other.line()),
        Some(other) if !rule.allow || rules.pattern(other).text != b"/" => Idle::Covered(other.line()),
        _ => Idle::OpensNothing,
    })
}

/// The lines of one rule list that do nothing.
#[derive(Debug, Default)]
pub(crate) struct IdleLines {
    /// Each can go alone, and all can go together.
    pub reasons: BTreeMap<usize, Idle>,
    pub undecided: Vec<usize>,
}

pub(crate) fn idle_lines(prover: &Prover, document: &Document, rules: &RuleSet) -> IdleLines {
    let mut found = IdleLines::default();
    // What the size limit leaves of a rule can cover thousands that are needed as soon as the file is short enough.
    // So a rule has to be idle both with that remnant and without it.
    let cut = document.cut_rule().map(|rule| rule.number);
    let is_needed = |line: usize, removed: &BTreeSet<usize>| -> Answer<bool> {
        let is_needed_uncut =
            || has_effect(prover, rules, line, &|other| Some(other) == cut || removed.contains(&other));
        Ok((cut.is_some() && is_needed_uncut()?) || has_effect(prover, rules, line, &|other| removed.contains(&other))?)
    };
    let mut lines = candidates(document, rules);
    lines.retain(|&line| Some(line) != cut);
    lines.retain(|&line| {
        let answer = is_needed(line, &BTreeSet::new());
        if answer.is_err() {
            found.undecided.push(line);
        }
        answer == Ok(false)
    });
    let removed = drop_together(lines, |line, removed| removed.is_empty() || is_needed(line, removed) == Ok(false));
    for line in removed.iter().copied() {
        // The reason names a line that stays, unless every Allow that overrules this Disallow goes with it.
        let why = match reason(prover, rules, line, &|other| Some(other) == cut || removed.contains(&other)) {
            Ok(Idle::OpensNothing) if !rules.on_line(line)[0].allow => {
                reason(prover, rules, line, &|other| Some(other) == cut)
            }
            why => why,
        };
        match why {
            Ok(idle) => {
                found.reasons.insert(line, idle);
            }
            Err(Undecided) => found.undecided.push(line),
        }
    }
    found
}
