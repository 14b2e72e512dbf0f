//! Where an Allow and a Disallow match the same URL, and one of the two decides it.

use crate::glob::{Glob, covers};
use crate::prover::{Answer, Prover, Undecided, rank};
use robotsmith_matcher::{Pattern, Rule, RuleSet};
use serde::{Deserialize, Serialize};
use std::cell::{OnceCell, RefCell};

/// Past this many conflicts in one rule list, a pair is passed over if both rules already have a conflict like it.
const MANY_CONFLICTS: usize = 20_000;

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

/// The longest Disallow that holds all of an Allow and gives way to it.
pub(crate) fn enclosing_disallow<'a>(rules: &'a RuleSet, allow: &Rule) -> Option<&'a Rule> {
    let pattern = rules.pattern(allow);
    let gives_way = |other: &&Rule| !other.allow && other.rank < allow.rank && covers(rules.pattern(other), pattern);
    rules.near(pattern).filter(gives_way).max_by_key(|other| other.rank)
}

/// A crossing surprises when an Allow punches through a Disallow that was written with something else in mind: a
/// site-wide wildcard Allow through a closed folder, or an opened folder through a site-wide parameter rule.
fn surprises(rules: &RuleSet, winner: &Rule, loser: &Rule) -> bool {
    let (allow, disallow) = (rules.pattern(winner), rules.pattern(loser));
    let is_site_wide = |pattern: Pattern| pattern.has_wildcard() && pattern.prefix().len() <= 1;
    let is_folder = |pattern: Pattern| !pattern.has_wildcard() && !pattern.anchored && pattern.text.ends_with(b"/");
    let opens_closed_folder =
        is_site_wide(allow) && is_folder(disallow) && !allow.text[1..].contains(&b'/') && !names_asset(allow.text);
    let opens_parameter =
        is_folder(allow) && is_site_wide(disallow) && disallow.text.ends_with(b"=") && disallow.text.contains(&b'?');
    winner.allow && (opens_closed_folder || opens_parameter)
}

/// Conflicts of one kind tell a reader the same about a rule.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    overlap: Overlap,
    allow_wins: bool,
    surprising: bool,
}

#[derive(Clone, Copy)]
struct Wanted {
    /// Only ties and surprises.
    only_notable: bool,
    /// Only a kind that is new to one of the two rules.
    only_news: bool,
}

/// What is worked out once for a rule that meets many others.
struct Side<'a> {
    rule: &'a Rule,
    glob: Glob,
    /// Its rooted globs, each with its generic path.
    rooted: Vec<(Glob, Vec<u8>)>,
    /// The rank of the strongest rule that covers all of it.
    cover: u64,
    kinds_met: RefCell<Vec<Kind>>,
}

impl<'a> Side<'a> {
    fn new(prover: &Prover, rules: &RuleSet, rule: &'a Rule) -> Self {
        let (mut rooted, mut cover) = (Vec::new(), u64::MAX);
        for glob in Glob::rooted(rules.pattern(rule)) {
            let generic = glob.generic();
            cover = cover.min(prover.winner(rules, &generic).map_or(0, rank));
            rooted.push((glob, generic));
        }
        Self { rule, glob: Glob::of(rules.pattern(rule)), rooted, cover, kinds_met: RefCell::default() }
    }

    fn has_had(&self, kind: Kind) -> bool {
        self.kinds_met.borrow().contains(&kind)
    }

    fn note(&self, kind: Kind) {
        if !self.has_had(kind) {
            self.kinds_met.borrow_mut().push(kind);
        }
    }

    fn lies_within(&self, other: Pattern) -> bool {
        self.rooted.iter().all(|(_, generic)| other.matches(generic))
    }
}

fn between(prover: &Prover, rules: &RuleSet, [first, second]: [&Side; 2], wanted: Wanted) -> Answer<Option<Conflict>> {
    let (winner, loser) = (first.rule, second.rule);
    let (strong, weak) = (rules.pattern(winner), rules.pattern(loser));
    // Every Disallow is an exception to `Allow: /`, which only restates the default.
    let restates_default = loser.allow && weak.text == b"/" && !weak.anchored && strong != weak;
    // A stronger rule that covers either one leaves nothing for the winner to decide.
    if restates_default || first.cover.max(second.cover) > winner.rank {
        return Ok(None);
    }
    prover.spend((strong.text.len() + weak.text.len()) / 16)?;
    let (inside, around) = (first.lies_within(weak), second.lies_within(strong));
    let overlap = if winner.length() == loser.length() && !rules.ranks_by_order() {
        Overlap::Tie
    } else if around {
        Overlap::Overrules
    } else if inside {
        Overlap::Exception
    } else {
        Overlap::Crossing
    };
    let surprising = around || (!inside && surprises(rules, winner, loser));
    let kind = Kind { overlap, allow_wins: winner.allow, surprising };
    let is_notable = surprising || overlap == Overlap::Tie;
    if (wanted.only_notable && !is_notable) || (wanted.only_news && first.has_had(kind) && second.has_had(kind)) {
        return Ok(None);
    }
    let holds =
        |path: &[u8]| Ok(rank(prover.winner(rules, path)?) == winner.rank && weak.matches(&rules.spell_bytes(path)));
    for (glob, _) in &first.rooted {
        let Some(example) = prover.example(glob, &second.glob, holds)? else { continue };
        first.note(kind);
        second.note(kind);
        return Ok(Some(Conflict {
            overlap,
            winner: winner.line(),
            loser: loser.line(),
            allow_wins: winner.allow,
            lengths: (winner.length(), loser.length()),
            surprising,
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

/// The ties and surprises, and every other conflict of the Allow lines that are `watched`.
pub(crate) fn conflicts(prover: &Prover, rules: &RuleSet, watched: impl Fn(usize) -> bool) -> Conflicts {
    let mut all = Conflicts::default();
    let mut last_met = vec![(0, 0); rules.rules().len()];
    let sides: Vec<OnceCell<Box<Side>>> = rules.rules().iter().map(|_| OnceCell::new()).collect();
    let side = |rule: &Rule| {
        &**sides[rule.position()].get_or_init(|| Box::new(Side::new(prover, rules, &rules.rules()[rule.position()])))
    };
    for allow in rules.rules().iter().filter(|rule| rule.allow) {
        let (mut open, only_notable) = (false, !watched(allow.line()));
        for disallow in rules.near(rules.pattern(allow)) {
            if prover.spend(1).is_err() {
                open = true;
                break;
            }
            if disallow.allow {
                continue;
            }
            let pair =
                if allow.rank > disallow.rank { [side(allow), side(disallow)] } else { [side(disallow), side(allow)] };
            let wanted = Wanted { only_notable, only_news: all.found.len() >= MANY_CONFLICTS };
            match between(prover, rules, pair, wanted) {
                Ok(Some(conflict)) => {
                    // A line and its implied rule can both meet the same Disallow.
                    let lines = (conflict.winner, conflict.loser);
                    if std::mem::replace(&mut last_met[disallow.position()], lines) != lines {
                        all.found.push(conflict);
                    }
                }
                Ok(None) => {}
                Err(Undecided) => open = true,
            }
        }
        if open {
            all.undecided.push(allow.line());
        }
    }
    all
}
