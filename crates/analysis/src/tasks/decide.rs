//! The narrowest edit that gives some URLs the other verdict.

use super::{Note, Proposal, line_text, rewritten};
use crate::glob::Glob;
use crate::helper::Intent;
use crate::prover::{Prover, allows, regions};
use crate::reader::Readings;
use robotsmith_matcher::{Basis, Crawler, Document, Field, Path, Pattern, READ_LIMIT, Reading, Rule, RuleSet};
use std::collections::BTreeSet;

/// Each step beats or removes one rule, and few rules meet at one URL.
const MOST_STEPS: usize = 16;

/// The rules that a pattern would give on its own.
fn compiled(crawler: &Crawler, allow: bool, pattern: &str) -> RuleSet {
    let file = Document::parse([&b"User-agent: *\n"[..], &line_text(Field::rule(allow), pattern)].concat());
    Readings::new(&file).rules_for(&Crawler::unnamed().in_dialect(crawler.dialect))
}

/// The paths that two globs share, as one pattern that matches `path`.
fn shared(prover: &Prover, crawler: &Crawler, a: &Glob, b: Pattern, path: &[u8]) -> Option<String> {
    let matches = |pattern: &String| compiled(crawler, false, pattern).winner(path).is_some();
    a.find_merge(&Glob::of(b), prover, |merge| Ok(Some(merge.as_rule()).filter(matches))).ok()?
}

fn out_of_reach(document: &Document, crawler: &Crawler) -> Proposal {
    Proposal::failure(document, Note::CannotDecide { crawler: crawler.token.to_string() })
}

enum Step {
    Reached,
    Edited(Document),
    Stuck,
}

struct Goal<'a> {
    prover: &'a Prover,
    crawler: &'a Crawler,
    /// The URLs that may change.
    region: String,
    allow: bool,
}

impl Goal<'_> {
    fn beats(&self, pattern: &str, winner: Option<&Rule>) -> bool {
        let length = compiled(self.crawler, self.allow, pattern).rules().first().map_or(0, Rule::length);
        winner.is_none_or(|rule| length + usize::from(self.allow) > rule.length())
    }

    /// Adds a rule above the one that it beats, so that first-match parsers agree.
    fn add(&self, document: &Document, reading: &Reading, winner: Option<&Rule>, pattern: &str) -> Document {
        let text = line_text(Field::rule(self.allow), pattern);
        let has_room_at_end = document.bytes().len() + text.len() + "\r\n".len() <= READ_LIMIT;
        rewritten(document, |rewrite, outline| {
            let own_card = reading
                .selection
                .groups
                .iter()
                .rev()
                .find_map(|group| outline.card_of(group.start).filter(|_| outline.is_editable(group.start)));
            match (winner.map(Rule::line).filter(|&line| outline.is_editable(line)), own_card) {
                (Some(line), _) => rewrite.insert(outline.with_comment(document, line).start, text),
                (None, Some(card)) if !has_room_at_end && reading.selection.contains(card.body().start) => {
                    rewrite.insert(card.body().start, text)
                }
                (None, Some(card)) if reading.selection.contains(card.lines.end - 1) => {
                    rewrite.insert(card.lines.end, text)
                }
                _ => {
                    let named = reading.selection.agent_lines.first().map(|&line| document.line(line).value_text());
                    let unnamed = if reading.selection.basis == Basis::NoGroup { "*" } else { &self.crawler.token };
                    rewrite.insert_group(
                        None,
                        vec![line_text(Field::UserAgent, named.as_deref().unwrap_or(unnamed)), text],
                    );
                }
            }
        })
    }

    /// One edit towards the goal at `path`.
    fn step(&self, document: &Document, path: &[u8]) -> Step {
        let reading = Reading::new(document, self.crawler);
        let path = reading.rules.spell_bytes(path);
        let winner = reading.rules.winner(&path);
        if allows(winner) == self.allow {
            return Step::Reached;
        }
        let region_rules = compiled(self.crawler, false, &self.region);
        let Some(region) = region_rules.rules().first().map(|rule| region_rules.pattern(rule)) else {
            return Step::Stuck;
        };
        let is_inside = |rule: &&Rule| {
            let own = reading.rules.on_line(rule.line());
            own.iter().all(|rule| crate::glob::covers(region, reading.rules.pattern(rule)))
                && !document.managed_lines().contains(&rule.line())
        };
        if let Some(rule) = winner.filter(is_inside) {
            return Step::Edited(rewritten(document, |rewrite, _| rewrite.remove(rule.line())));
        }
        let narrowed = winner
            .and_then(|rule| shared(self.prover, self.crawler, &Glob::of(region), reading.rules.pattern(rule), &path));
        // Stars add length for most crawlers. At an open end they add nothing else; before a `$` they widen least at the front.
        let base = narrowed.clone().unwrap_or_else(|| self.region.clone());
        let stars = "*".repeat((winner.map_or(0, Rule::length) + usize::from(!self.allow)).saturating_sub(base.len()));
        let padded = if base.ends_with('$') { format!("{stars}{base}") } else { format!("{base}{stars}") };
        let pattern = [Some(self.region.clone()), narrowed, Some(padded)]
            .into_iter()
            .flatten()
            .find(|pattern| self.beats(pattern, winner));
        pattern.map_or(Step::Stuck, |pattern| Step::Edited(self.add(document, &reading, winner, &pattern)))
    }

    fn reach(&self, original: &Document, paths: &[&[u8]]) -> Proposal {
        let mut document = original.clone();
        for _ in 0..MOST_STEPS {
            match paths.iter().map(|path| self.step(&document, path)).find(|step| !matches!(step, Step::Reached)) {
                None => return Proposal::new(document, Vec::new()),
                Some(Step::Edited(next)) => document = next,
                Some(_) => break,
            }
        }
        out_of_reach(original, self.crawler)
    }
}

/// A URL whose verdict changed although `is_meant` does not hold for it.
fn side_effect(prover: &Prover, old: &RuleSet, new: &RuleSet, is_meant: impl Fn(&[u8]) -> bool) -> Option<String> {
    let flips =
        |path: &[u8]| Ok(!is_meant(path) && allows(prover.winner(old, path)?) != allows(prover.winner(new, path)?));
    for (one, other) in [(old, new), (new, old)] {
        let in_other: BTreeSet<_> =
            other.rules().iter().map(|rule| (rule.allow, other.pattern(rule).text, rule.length())).collect();
        let changed =
            one.rules().iter().filter(|rule| !in_other.contains(&(rule.allow, one.pattern(rule).text, rule.length())));
        for glob in changed.flat_map(|rule| Glob::rooted(one.pattern(rule))) {
            let example = regions(other).find_map(|(_, region)| prover.example(&glob, &region, flips).ok().flatten());
            if example.is_some() {
                return example;
            }
        }
    }
    None
}

pub(super) fn url(
    prover: &Prover,
    document: &Document,
    crawler: &Crawler,
    path: &Path,
    allow: bool,
    folder: bool,
) -> Proposal {
    let text = path.as_str();
    if path.is_robots_txt()
        || matches!(Readings::new(document).select(crawler).basis, Basis::IgnoresFile | Basis::Oversize)
    {
        return out_of_reach(document, crawler);
    }
    let before_query = text.split('?').next().unwrap_or(text);
    let its_folder = &before_query[..before_query.rfind('/').map_or(0, |at| at + 1)];
    let mut proposal = if folder {
        let start = Glob::new(its_folder.trim_end_matches(['*', '/']).as_bytes(), true).generic();
        let anywhere_in_it = [start, Glob::everything().generic()].concat();
        Goal { prover, crawler, region: its_folder.to_owned(), allow }
            .reach(document, &[&anywhere_in_it, text.as_bytes()])
    } else {
        Goal { prover, crawler, region: format!("{text}$"), allow }.reach(document, &[text.as_bytes()])
    };
    // A `*` in the URL is a wildcard in the rule, and so is one that was added for its length.
    let is_meant =
        |other: &[u8]| if folder { other.starts_with(its_folder.as_bytes()) } else { other == text.as_bytes() };
    let [old, new] = [document, &proposal.document].map(|file| Readings::new(file).rules_for(crawler));
    proposal.notes.extend(side_effect(prover, &old, &new, is_meant).map(|url| Note::ReachesFurther { url }));
    proposal
}

pub(super) fn parameter(prover: &Prover, document: &Document, crawler: &Crawler, name: &str, allow: bool) -> Proposal {
    let decide = |proposal: Proposal, region: String| {
        let anywhere = Glob::new(region.as_bytes(), false).generic();
        if proposal.failed {
            proposal
        } else {
            Goal { prover, crawler, region, allow }.reach(&proposal.document, &[&anywhere])
        }
    };
    Intent::Parameter.patterns(name).into_iter().fold(Proposal::new(document.clone(), Vec::new()), decide)
}

pub(super) fn conflict(
    prover: &Prover,
    document: &Document,
    crawler: &Crawler,
    lines: [usize; 2],
    example: &Path,
) -> Proposal {
    let rules = Readings::new(document).rules_for(crawler);
    let path = rules.spell(example);
    let goal = || {
        let [winner, loser] =
            lines.map(|line| rules.on_line(line).iter().find(|rule| rules.pattern(rule).matches(&path)));
        let (winner, loser) = (rules.pattern(winner?), loser?);
        let region =
            Glob::rooted(winner).find_map(|glob| shared(prover, crawler, &glob, rules.pattern(loser), &path))?;
        Some(Goal { prover, crawler, region, allow: loser.allow })
    };
    match goal() {
        Some(goal) => goal.reach(document, &[example.as_str().as_bytes()]),
        None => out_of_reach(document, crawler),
    }
}
