//! Writes above each Allow a comment that names the Disallow it overrides, and keeps the reason that the user adds.

use super::{Note, Proposal, rewritten};
use crate::compare::is_safe;
use crate::conflicts::{Conflict, conflicts, enclosing_disallow};
use crate::glob::Glob;
use crate::prover::Prover;
use crate::reader::{Readings, named_tokens};
use crate::text::Text;
use robotsmith_matcher::{Crawler, Dialect, Document, Field, Line, Rule, RuleSet};
use std::collections::{BTreeMap, BTreeSet};

const OPENING: Text = Text::fixed("# Overrides ", "# Şunu aşar: ");
const REASON: Text = Text::fixed(" | Why:", " | Neden:");
const SEVERAL: Text = Text::fixed("each shorter Disallow that it meets", "karşılaştığı her daha kısa Disallow");
const NOTHING: Text = Text::fixed("nothing", "hiçbir kural");

/// Rules that start alike for fewer characters than this only happen to cross.
const TELLING_START: usize = 3;

/// What the user wrote at the end of an annotation, in whichever language that is.
fn reason_in(line: &Line) -> Option<String> {
    let text = line.text();
    [(OPENING.english, REASON.english), (OPENING.turkish, REASON.turkish)]
        .into_iter()
        .find_map(|(opening, mark)| Some(text.strip_prefix(&*opening)?.split_once(&*mark)?.1.to_owned()))
}

pub(super) fn is_annotation(line: &Line) -> bool {
    reason_in(line).is_some()
}

/// The line of the Disallow that an Allow is an exception to, if the Allow wins anywhere.
fn enclosing(rules: &RuleSet, allow: &Rule) -> Option<usize> {
    let wins_somewhere = Glob::rooted(rules.pattern(allow)).any(|glob| rules.winner(&glob.generic()) == Some(allow));
    enclosing_disallow(rules, allow).filter(|_| wins_somewhere).map(Rule::line)
}

/// How many characters two rules start with alike.
fn shared_start(document: &Document, conflict: &Conflict) -> usize {
    let text = |line| document.line(line).value().iter().skip_while(|byte| b"/*".contains(byte));
    text(conflict.winner).zip(text(conflict.loser)).take_while(|(a, b)| a == b).count()
}

#[derive(Default)]
struct Overrides {
    /// For the line of each Allow, the line of its Disallow; nothing if it only crosses several.
    lines: BTreeMap<usize, Option<usize>>,
    undecided: BTreeSet<usize>,
}

impl Overrides {
    fn add(&mut self, prover: &Prover, document: &Document, rules: &RuleSet) {
        let mut unenclosed = BTreeSet::new();
        for allow in rules.rules().iter().filter(|rule| rule.allow && !rule.implied) {
            if let Some(disallow) = enclosing(rules, allow) {
                self.lines.entry(allow.line()).or_insert(Some(disallow));
            } else {
                unenclosed.insert(allow.line());
            }
        }
        if unenclosed.is_empty() {
            return;
        }
        let met = conflicts(prover, rules, |line| unenclosed.contains(&line));
        let mut crossings: Vec<&Conflict> =
            met.found.iter().filter(|found| unenclosed.contains(&found.winner)).collect();
        crossings
            .sort_by_key(|found| (found.winner, std::cmp::Reverse((shared_start(document, found), found.lengths.1))));
        for of_one in crossings.chunk_by(|a, b| a.winner == b.winner) {
            let is_meant = of_one.len() == 1 || shared_start(document, of_one[0]) >= TELLING_START;
            self.lines.entry(of_one[0].winner).or_insert(is_meant.then_some(of_one[0].loser));
        }
        self.undecided.extend(met.undecided.into_iter().filter(|line| !self.lines.contains_key(line)));
    }

    fn of(prover: &Prover, document: &Document) -> Self {
        let (readings, mut overrides, mut seen) = (Readings::new(document), Self::default(), BTreeSet::new());
        for token in named_tokens(document) {
            let selection = readings.select(&Crawler::named(&token).in_dialect(Dialect::Google));
            if seen.insert(selection.groups.iter().map(|group| group.start).collect::<Vec<_>>()) {
                overrides.add(prover, document, &readings.groups(Dialect::Google).rules(&selection));
            }
        }
        overrides
    }
}

pub(super) fn propose(prover: &Prover, document: &Document) -> Proposal {
    let overrides = Overrides::of(prover, document);
    let mut count = 0;
    let annotated = rewritten(document, |rewrite, outline| {
        for line in document.lines().filter(|line| line.field().is_rule()).map(|line| line.number) {
            if !outline.is_editable(line) || overrides.undecided.contains(&line) {
                continue;
            }
            let existing = document.lines_in(outline.with_comment(document, line).start..line).rfind(is_annotation);
            let reason = existing.and_then(|old| reason_in(&old)).unwrap_or_default();
            let subject = match overrides.lines.get(&line) {
                Some(None) => Some(SEVERAL.spoken().into_owned()),
                Some(&Some(disallow)) => Some(Field::Disallow.line(&document.line(disallow).value_text())),
                None => (!reason.trim().is_empty()).then(|| NOTHING.spoken().into_owned()),
            };
            match (existing, subject.map(|subject| format!("{}{subject}{}{reason}", OPENING.spoken(), REASON.spoken())))
            {
                (Some(old), Some(new)) if old.text() != new => rewrite.replace(old.number, new),
                (Some(old), None) => rewrite.remove(old.number),
                (None, Some(new)) => rewrite.insert(line, new),
                _ => continue,
            }
            count += 1;
        }
    });
    // Comments take up bytes, and can push rules past the read limit.
    if !is_safe(&prover.renewed(), document, &annotated) {
        return Proposal::failure(document, Note::AnnotateUnsafe);
    }
    let mut notes = vec![Note::Annotated { count }];
    if !overrides.undecided.is_empty() {
        notes.push(Note::AnnotateUndecided { count: overrides.undecided.len() });
    }
    Proposal::new(annotated, notes)
}
