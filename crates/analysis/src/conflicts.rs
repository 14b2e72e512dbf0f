//! Where an Allow and a Disallow match the same URL, and one of the two decides it.

use crate::glob::{Glob, covers};
use crate::prover::{Answer, Prover, Undecided, rank};
use robotsmith_matcher::{Rule, RuleSet};
use serde::{Deserialize, Serialize};

/// Past this many conflicts in one rule list the rest is left undecided, since nobody could read it.
const MOST_CONFLICTS: usize = 50_000;

/// How two rules of opposite kinds lie to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Overlap {
    /// The winner covers all of the loser.
    Overrules,
    /// They are equally long, so Allow wins.
    Tie,
    /// The winner lies within the loser.
    Exception,
    /// Neither covers the other.
    Crossing,
}

/// An Allow and a Disallow that share URLs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conflict {
    /// How they lie.
    pub overlap: Overlap,
    /// The line that decides.
    pub winner: usize,
    /// The line that gives way.
    pub loser: usize,
    /// Whether the winner is the Allow.
    pub allow_wins: bool,
    /// The winner's and loser's lengths, as the dialect counts.
    pub lengths: (usize, usize),
    /// Whether the author probably did not mean it.
    pub surprising: bool,
    /// A URL that both match and the winner decides.
    pub example: String,
}

/// Endings of files that pages need in order to render, which authors open everywhere on purpose.
const ASSET_ENDINGS: &str = "css js mjs png jpg jpeg gif svg webp avif ico woff woff2 ttf eot otf";

pub(crate) fn names_asset(pattern: &[u8]) -> bool {
    let mut endings = pattern
        .split(|&byte| byte == b'.')
        .skip(1)
        .filter_map(|rest| rest.split(|byte| !byte.is_ascii_alphanumeric()).next());
    endings.any(|ending| ASSET_ENDINGS.split(' ').any(|known| known.as_bytes().eq_ignore_ascii_case(ending)))
}

/// A crossing surprises when an Allow punches through a Disallow that was written with something else in mind: a
/// site-wide wildcard Allow through a closed folder, or an opened folder through a site-wide parameter rule.
fn surprises(rules: &RuleSet, winner: &Rule, loser: &Rule) -> bool {
    let (allow, disallow) = (rules.pattern(winner), rules.pattern(loser));
    let is_site_wide = |pattern: robotsmith_matcher::Pattern| pattern.has_wildcard() && pattern.prefix().len() <= 1;
    let is_folder = |pattern: robotsmith_matcher::Pattern| {
        !pattern.has_wildcard() && !pattern.anchored && pattern.text.ends_with(b"/")
    };
    let opens_closed_folder =
        is_site_wide(allow) && is_folder(disallow) && !allow.text[1..].contains(&b'/') && !names_asset(allow.text);
    let opens_parameter =
        is_folder(allow) && is_site_wide(disallow) && disallow.text.ends_with(b"=") && disallow.text.contains(&b'?');
    winner.allow && (opens_closed_folder || opens_parameter)
}

fn between(prover: &Prover, rules: &RuleSet, winner: &Rule, loser: &Rule) -> Answer<Option<Conflict>> {
    let (strong, weak) = (rules.pattern(winner), rules.pattern(loser));
    // Every Disallow is an exception to `Allow: /`, which only restates the default.
    if loser.allow && weak.text == b"/" && !weak.anchored && strong != weak {
        return Ok(None);
    }
    let holds =
        |path: &[u8]| Ok(weak.matches(&rules.spell_bytes(path)) && rank(prover.winner(rules, path)?) == winner.rank);
    let other = Glob::of(weak);
    for glob in Glob::rooted(strong) {
        let Some(example) = prover.example(&glob, &other, holds)? else { continue };
        let is_tie = winner.length() == loser.length() && !rules.ranks_by_order();
        let (inside, around) = (covers(weak, strong), covers(strong, weak));
        let overlap = match () {
            () if is_tie => Overlap::Tie,
            () if around => Overlap::Overrules,
            () if inside => Overlap::Exception,
            () => Overlap::Crossing,
        };
        return Ok(Some(Conflict {
            overlap,
            winner: winner.line(),
            loser: loser.line(),
            allow_wins: winner.allow,
            lengths: (winner.length(), loser.length()),
            surprising: around || (!inside && surprises(rules, winner, loser)),
            example,
        }));
    }
    Ok(None)
}

#[derive(Debug, Default)]
pub(crate) struct Conflicts {
    /// By the line of the Allow.
    pub found: Vec<Conflict>,
    /// The Allow lines with a question left open.
    pub undecided: Vec<usize>,
}

pub(crate) fn conflicts(prover: &Prover, rules: &RuleSet) -> Conflicts {
    let mut all = Conflicts::default();
    let mut last_met = vec![(0, 0); rules.rules().len()];
    let mut known = vec![None; rules.rules().len()];
    // The rank of the strongest rule that covers all of this one.
    let mut cover = |rule: &Rule| {
        let strongest = |glob: Glob| prover.winner(rules, &glob.generic()).map_or(0, rank);
        *known[rule.position()]
            .get_or_insert_with(|| Glob::rooted(rules.pattern(rule)).map(strongest).min().unwrap_or(0))
    };
    for allow in rules.rules().iter().filter(|rule| rule.allow) {
        let mut open = false;
        for disallow in rules.near(rules.pattern(allow)) {
            if prover.spend(1).is_err() || all.found.len() >= MOST_CONFLICTS {
                open = true;
                break;
            }
            if !disallow.allow {
                let (winner, loser) = if allow.rank > disallow.rank { (allow, disallow) } else { (disallow, allow) };
                // A stronger rule that covers either one leaves nothing for the winner to decide.
                let is_open = [allow, disallow].into_iter().all(|rule| cover(rule) <= winner.rank);
                match if is_open { between(prover, rules, winner, loser) } else { Ok(None) } {
                    Ok(conflict) => {
                        // A line and its implied rule can both meet the same Disallow.
                        let is_new = |new: &Conflict| {
                            let lines = (new.winner, new.loser);
                            std::mem::replace(&mut last_met[disallow.position()], lines) != lines
                        };
                        all.found.extend(conflict.filter(is_new));
                    }
                    Err(Undecided) => open = true,
                }
            }
        }
        all.undecided.extend(open.then_some(allow.line()));
    }
    all
}
