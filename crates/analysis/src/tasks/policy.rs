//! Blocks crawlers or lets them in, and leaves every other crawler's verdicts as they were.

use super::{Proposal, line_text, rewritten};
use crate::access::Access;
use crate::audience::{Readings, token_of};
use crate::compare::compare;
use crate::glob::Glob;
use crate::message::{Message, short_list};
use crate::prover::Prover;
use robotsmith_matcher::edit::{Outline, Rewrite};
use robotsmith_matcher::{Basis, Crawler, Dialect, Document, Field, Line, Obedience, Rule, RuleSet};
use std::collections::BTreeMap;

type Lines = Vec<Vec<u8>>;

/// The Disallow that closes everything no Allow opens.
pub(crate) fn blanket(rules: &RuleSet) -> Option<&Rule> {
    rules.winner(&Glob::everything().generic()).filter(|rule| !rule.allow)
}

fn is_blanket(line: &Line) -> bool {
    let value = line.value().strip_suffix(b"*$").unwrap_or(line.value());
    let only_stars = value.strip_prefix(b"/").unwrap_or(value).iter().all(|&byte| byte == b'*');
    line.field() == Field::Disallow && !line.value().is_empty() && only_stars
}

/// The rule lines that a crawler obeys, as text.
pub(super) fn rules_read(readings: &Readings, crawler: &Crawler) -> Lines {
    let selection = readings.select(crawler);
    let lines = readings.groups(crawler.dialect).lines_of(&selection);
    lines
        .filter(|line| line.field().is_rule() || line.field() == Field::CrawlDelay)
        .map(|line| line.bytes.trim_ascii().to_vec())
        .collect()
}

/// Adds one group for each distinct list of rules.
fn add_groups(rewrite: &mut Rewrite, wanted: impl IntoIterator<Item = (String, Lines)>) {
    let mut groups: BTreeMap<(bool, Lines), Lines> = BTreeMap::new();
    for (token, rules) in wanted {
        // A usage token is no crawler, and its draft wants it in a group of its own.
        groups
            .entry((Crawler::named(&token).is_draft_token(), rules))
            .or_default()
            .push(line_text(Field::UserAgent, &token));
    }
    groups.into_iter().for_each(|((_, rules), agents)| rewrite.insert_group(None, [agents, rules].concat()));
}

fn is_settled(prover: &Prover, readings: &Readings, crawler: &Crawler, allow: bool) -> bool {
    let rules = readings.rules_for(crawler);
    if allow { blanket(&rules).is_none() } else { Access::of(prover, &rules) == Access::Closed }
}

/// Takes the targets out of groups that they share, and turns round the groups that are theirs alone.
/// Gives the rules that each target had in the groups it left.
fn edit_own_groups(
    rewrite: &mut Rewrite,
    outline: &Outline,
    document: &Document,
    targets: &[Crawler],
    allow: bool,
) -> BTreeMap<String, Lines> {
    let mut carried: BTreeMap<String, Lines> = BTreeMap::new();
    let target_on = |line: usize| {
        targets.iter().find(|target| target.token.eq_ignore_ascii_case(&token_of(document.line(line).value())))
    };
    for card in outline.cards.iter().filter(|card| outline.is_editable(card.agents[0])) {
        let named: Vec<_> = card.agents.iter().filter_map(|&line| Some((line, target_on(line)?))).collect();
        let body = || document.lines_in(card.body());
        let opens =
            |line: &Line| line.field() == Field::Allow || (line.field() == Field::Disallow && line.value().is_empty());
        let rest = || body().filter(|line| !is_blanket(line) && !matches!(line.field(), Field::Blank | Field::Comment));
        if named.is_empty() || (allow && !body().any(|line| is_blanket(&line))) {
            continue;
        }
        if named.len() < card.agents.len() {
            for (line, target) in named {
                rewrite.remove(line);
                carried
                    .entry(target.token.to_string())
                    .or_default()
                    .extend(rest().filter(|line| allow && line.field().is_rule()).map(|line| line.bytes.to_vec()));
            }
        } else if !allow {
            body().filter(opens).for_each(|line| rewrite.remove(line.number));
            if !body().any(|line| is_blanket(&line)) {
                rewrite.insert(card.lines.end, line_text(Field::Disallow, "/"));
            }
        } else if rest().next().is_none() {
            rewrite.remove_card(card, true);
        } else {
            body().filter(is_blanket).for_each(|line| rewrite.remove(line.number));
        }
    }
    carried
}

/// What a crawler that is let in still lacks: the `*` rules, less any that close everything.
fn missing_star_rules(readings: &Readings, crawler: &Crawler, carried: Lines) -> Option<Lines> {
    let selection = readings.select(crawler);
    let inherits = selection.basis != Basis::Own && crawler.reads_star;
    if inherits && carried.is_empty() && blanket(&readings.rules_for(crawler)).is_none() {
        return None;
    }
    let own = if selection.basis == Basis::Own { rules_read(readings, crawler) } else { Lines::new() };
    let star = rules_read(readings, &Crawler::unnamed().in_dialect(Dialect::Google));
    let is_wanted = |text: &Vec<u8>| {
        let line = Line::read(0, text);
        line.field().is_rule() && !line.value().is_empty() && !is_blanket(&line) && !own.contains(text)
    };
    let rules: Lines = carried.into_iter().chain(star).filter(is_wanted).collect();
    match (rules.is_empty(), selection.basis) {
        (true, Basis::Own | Basis::IgnoresStar) => None,
        (true, _) => Some(vec![line_text(Field::Allow, "/")]),
        (false, _) => Some(rules),
    }
}

/// Gives each other crawler whose verdicts changed, such as one that falls back to a target, its former rules.
pub(super) fn shield_bystanders(
    prover: &Prover,
    old: &Document,
    new: Document,
    is_target: impl Fn(&str) -> bool,
) -> (Document, Vec<Message>) {
    let bystanders = |new: &Document| {
        let comparison = compare(&prover.renewed(), old, new, None);
        let changed = comparison.changes.into_iter().flat_map(|change| change.crawlers).chain(comparison.undecided);
        changed.filter(|token| !is_target(token)).collect::<Vec<_>>()
    };
    let (affected, before) = (bystanders(&new), Readings::new(old));
    let former = |token: &String| {
        let rules = rules_read(&before, &Crawler::named(token));
        (token.clone(), if rules.is_empty() { vec![line_text(Field::Allow, "/")] } else { rules })
    };
    let after = Readings::new(&new);
    let groupless: Vec<&String> =
        affected.iter().filter(|token| after.select(&Crawler::named(token)).basis != Basis::Own).collect();
    let shielded = rewritten(&new, |rewrite, _| add_groups(rewrite, groupless.iter().copied().map(former)));
    let mut notes: Vec<_> = (!groupless.is_empty())
        .then(|| Message::new("note.policy-shielded").with("crawlers", short_list(&groupless)))
        .into_iter()
        .collect();
    notes.push(match bystanders(&shielded) {
        left if left.is_empty() => Message::new("note.policy-proven"),
        left => Message::new("note.policy-spills").with("crawlers", short_list(left)),
    });
    (shielded, notes)
}

pub(super) fn propose(prover: &Prover, document: &Document, tokens: &[String], allow: bool) -> Proposal {
    let before = Readings::new(document);
    let (deaf, hearing): (Vec<_>, Vec<_>) =
        tokens.iter().map(|token| Crawler::named(token)).partition(|crawler| crawler.obedience == Obedience::Ignores);
    let managed = document.managed_lines();
    let is_held = |crawler: &Crawler| {
        allow && blanket(&before.rules_for(crawler)).is_some_and(|rule| managed.contains(&rule.line()))
    };
    let (held, targets): (Vec<_>, Vec<_>) =
        hearing.iter().filter(|crawler| !is_settled(prover, &before, crawler, allow)).cloned().partition(is_held);

    let mut carried = BTreeMap::new();
    let edited =
        rewritten(document, |rewrite, outline| carried = edit_own_groups(rewrite, outline, document, &targets, allow));
    let after = Readings::new(&edited);
    let lacking = targets.iter().filter_map(|crawler| {
        let is_blocked = || after.select(crawler).basis == Basis::Own && is_settled(prover, &after, crawler, false);
        let rules = match allow {
            true => missing_star_rules(&after, crawler, carried.remove(&*crawler.token).unwrap_or_default())?,
            false => (!is_blocked()).then(|| vec![line_text(Field::Disallow, "/")])?,
        };
        Some((crawler.token.to_string(), rules))
    });
    let completed = rewritten(&edited, |rewrite, _| add_groups(rewrite, lacking));
    let is_target = |token: &str| targets.iter().any(|target| target.token.eq_ignore_ascii_case(token));
    let (result, mut notes) = shield_bystanders(prover, document, completed, is_target);

    let readings = Readings::new(&result);
    let unmet: Vec<_> =
        targets.iter().filter(|crawler| !is_settled(prover, &readings, crawler, allow)).cloned().collect();
    let unsure: Vec<_> = hearing.into_iter().filter(|crawler| crawler.obedience == Obedience::Unsure).collect();
    for (key, crawlers, applies) in [
        ("note.policy-unmet", unmet, true),
        ("note.policy-managed", held, true),
        ("note.policy-deaf", deaf, !allow),
        ("note.policy-unsure", unsure, !allow),
    ] {
        let names = || crawlers.iter().map(|crawler| &*crawler.token).collect::<Vec<_>>().join(", ");
        notes.extend((applies && !crawlers.is_empty()).then(|| Message::new(key).with("crawlers", names())));
    }
    drop(readings);
    Proposal::new(result, notes)
}
