//! A rule's marks in a few words. Only what is news gets a badge of its own; the rest is counted.

use super::state::Badge;
use robotsmith_analysis::{Conflict, Marks, Overlap};
use robotsmith_messages::{phrase, t};

fn of_conflict(conflict: &Conflict, wins: bool) -> Option<Badge> {
    let (winner, loser) = (&conflict.winner, &conflict.loser);
    let (class, text) = match (conflict.overlap, wins) {
        (Overlap::Exception, true) => ("badge info", t::exception_to(loser)),
        (Overlap::Exception, false) => ("badge", t::has_exception(winner)),
        _ if !conflict.surprising && conflict.overlap == Overlap::Crossing => return None,
        (Overlap::Tie, _) => (
            if conflict.surprising { "badge warning" } else { "badge" },
            t::ties_with(if wins { loser } else { winner }),
        ),
        (Overlap::Overrules, true) => ("badge warning", t::overrules(loser)),
        (Overlap::Overrules, false) => ("badge warning", t::loses_to(winner)),
        (Overlap::Crossing, true) => ("badge warning", t::also_overrides(loser)),
        (Overlap::Crossing, false) => ("badge warning", t::loses_on_some(winner)),
    };
    Some(Badge { class, text })
}

/// `wins` says whether this rule is a conflict's winner.
pub fn badges(marks: &Marks, wins: impl Fn(&Conflict) -> bool) -> Vec<Badge> {
    let mut badges: Vec<Badge> = Vec::new();
    for badge in marks.conflicts.iter().filter_map(|conflict| of_conflict(conflict, wins(conflict))) {
        let is_enough = badges.iter().any(|shown| shown.class == badge.class)
            || (!badges.is_empty() && (badge.class == "badge" || marks.idle.is_some()));
        badges.extend((!is_enough && badges.len() < 2).then_some(badge));
    }
    let more = marks.conflict_count - badges.len();
    let plain = |text| Badge { class: "badge", text };
    badges.extend(marks.idle.map(|idle| plain(phrase::idle(idle))));
    badges.extend((more > 0).then(|| Badge { class: "badge quiet", text: t::more_overlaps(&more) }));
    badges.extend(marks.undecided.then(|| Badge { class: "badge warning", text: t::undecided().into() }));
    badges
}
