//! Blocks crawlers or lets them in, and leaves every other crawler's verdicts as they were.

use super::{Note, Proposal, line_text, rewritten};
use crate::access::Access;
use crate::compare::{compare, is_safe};
use crate::glob::Glob;
use crate::prover::Prover;
use crate::reader::{Readings, token_of};
use crate::text::short_list;
use robotsmith_matcher::edit::{Card, Outline, Rewrite};
use robotsmith_matcher::{Basis, Crawler, Dialect, Document, Field, Line, Obedience, Rule, RuleSet};
use std::collections::BTreeMap;

type Lines = Vec<Vec<u8>>;

// Blocking leaves these comments, from which letting in again puts the file back as it was.
const PARKED: &str = "# When let in: ";
const BLOCK_OVER_OWN_RULES: &str = "Disallow: / # Its own rules apply again when it is let in.";
const SHIELD: &str = "# These keep their rules, and do not follow another crawler's group.";

fn parked(line: &Line) -> Vec<u8> {
    [PARKED.as_bytes(), line.bytes].concat()
}

fn unparked<'a>(line: &Line<'a>) -> Option<&'a [u8]> {
    line.bytes.strip_prefix(PARKED.as_bytes())
}

/// What a target had in groups that name it.
#[derive(Default)]
struct Former {
    /// The rules that it takes along from groups that it leaves.
    rules: Lines,
    /// Its rules are as they were before it was blocked, and need nothing added.
    is_restored: bool,
}

/// The Disallow that closes everything no Allow opens.
pub(crate) fn block_all_rule(rules: &RuleSet) -> Option<&Rule> {
    rules.winner(&Glob::everything().generic()).filter(|rule| !rule.allow)
}

/// Whether a line is `Disallow: /` in one of its spellings.
pub(crate) fn blocks_all(line: &Line) -> bool {
    let value = line.value().trim_suffix(b"*$");
    let only_stars = value.trim_prefix(b"/").iter().all(|&byte| byte == b'*');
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
fn add_groups(rewrite: &mut Rewrite, heading: Option<&str>, wanted: impl IntoIterator<Item = (String, Lines)>) {
    let mut groups: BTreeMap<(bool, Lines), Lines> = BTreeMap::new();
    for (token, rules) in wanted {
        // A usage token is no crawler, and its draft wants it in a group of its own.
        groups
            .entry((Crawler::named(&token).is_draft_token(), rules))
            .or_default()
            .push(line_text(Field::UserAgent, &token));
    }
    for ((_, rules), agents) in groups {
        rewrite.insert_group(None, [heading.into_iter().map(Vec::from).collect(), agents, rules].concat());
    }
}

fn is_settled(prover: &Prover, readings: &Readings, crawler: &Crawler, allow: bool) -> bool {
    let rules = readings.rules_for(crawler);
    if allow { block_all_rule(&rules).is_none() } else { Access::of(prover, &rules) == Access::Closed }
}

fn is_setting(line: &Line) -> bool {
    !blocks_all(line) && !matches!(line.field(), Field::Blank | Field::Comment | Field::Sitemap | Field::CleanParam)
}

/// Turns round a group that names nobody but targets.
fn turn_round(rewrite: &mut Rewrite, document: &Document, card: &Card, allow: bool) {
    let body: Vec<Line> = document.lines_in(card.body()).collect();
    if allow && !body.iter().any(|line| is_setting(line) || unparked(line).is_some()) {
        return rewrite.remove_card(card, true);
    }
    for line in &body {
        let opens = line.field() == Field::Allow || (line.field() == Field::Disallow && line.value().is_empty());
        match unparked(line) {
            Some(rule) if allow => rewrite.replace(line.number, rule),
            _ if allow && blocks_all(line) => rewrite.remove(line.number),
            _ if !allow && opens => rewrite.replace(line.number, parked(line)),
            _ => {}
        }
    }
    if !allow {
        rewrite.insert(card.lines.end, BLOCK_OVER_OWN_RULES);
    }
}

/// Takes the targets out of groups that they share, and turns round the groups that are theirs alone.
fn edit_own_groups(
    rewrite: &mut Rewrite,
    outline: &Outline,
    document: &Document,
    targets: &[Crawler],
    allow: bool,
) -> BTreeMap<String, Former> {
    let mut formers: BTreeMap<String, Former> = BTreeMap::new();
    let target_on = |line: usize| {
        targets.iter().find(|target| target.token.eq_ignore_ascii_case(&token_of(document.line(line).value())))
    };
    for card in outline.cards.iter().filter(|card| outline.is_editable(card.agents[0])) {
        let named: Vec<_> = card.agents.iter().filter_map(|&line| Some((line, target_on(line)?))).collect();
        let body = || document.lines_in(card.body());
        if named.is_empty() || (allow && !body().any(|line| blocks_all(&line))) {
            continue;
        }
        let is_shared = named.len() < card.agents.len();
        if !is_shared {
            turn_round(rewrite, document, card, allow);
        }
        let is_restored = body().any(|line| line.bytes == BLOCK_OVER_OWN_RULES.as_bytes());
        let take_along = |line: Line| match unparked(&line) {
            Some(rule) => allow.then(|| rule.to_vec()),
            None if allow => is_setting(&line).then(|| line.bytes.to_vec()),
            None => (is_setting(&line) || blocks_all(&line)).then(|| parked(&line)),
        };
        for (line, target) in named {
            let former = formers.entry(target.token.to_string()).or_default();
            former.is_restored |= is_restored;
            if is_shared {
                rewrite.remove(line);
                former.rules.extend(body().filter_map(take_along));
            }
        }
    }
    formers
}

/// Removes the groups that shielded other crawlers, wherever that changes nothing any more.
fn without_idle_shields(prover: &Prover, mut document: Document) -> Document {
    let is_shield = |document: &Document, card: &Card| document.line(card.lines.start).bytes == SHIELD.as_bytes();
    // From the end, so that the lines of the others stay where they are.
    for card in Outline::of(&document).cards.into_iter().rev() {
        if is_shield(&document, &card) {
            let shorter = rewritten(&document, |rewrite, _| rewrite.remove_card(&card, true));
            if is_safe(&prover.renewed(), &document, &shorter) {
                document = shorter;
            }
        }
    }
    document
}

/// What a crawler that is let in still lacks: the `*` rules, less any that close everything.
fn missing_star_rules(readings: &Readings, crawler: &Crawler, carried: Lines) -> Option<Lines> {
    let selection = readings.select(crawler);
    let inherits = selection.basis != Basis::Own && crawler.reads_star;
    if inherits && carried.is_empty() && block_all_rule(&readings.rules_for(crawler)).is_none() {
        return None;
    }
    let own = if selection.basis == Basis::Own { rules_read(readings, crawler) } else { Lines::new() };
    let star = rules_read(readings, &Crawler::unnamed().in_dialect(Dialect::Google));
    let is_wanted = |text: &Vec<u8>| {
        let line = Line::read(0, text);
        line.field().is_rule() && !line.value().is_empty() && !blocks_all(&line) && !own.contains(text)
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
) -> (Document, Vec<Note>) {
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
    let shielded =
        rewritten(&new, |rewrite, _| add_groups(rewrite, Some(SHIELD), groupless.iter().copied().map(former)));
    let mut notes = Vec::new();
    if !groupless.is_empty() {
        notes.push(Note::PolicyShielded { crawlers: short_list(&groupless) });
    }
    let left = bystanders(&shielded);
    notes.push(if left.is_empty() { Note::PolicyProven } else { Note::PolicySpills { crawlers: short_list(left) } });
    (shielded, notes)
}

pub(super) fn propose(prover: &Prover, document: &Document, tokens: &[String], allow: bool) -> Proposal {
    let before = Readings::new(document);
    let (deaf, hearing): (Vec<_>, Vec<_>) =
        tokens.iter().map(|token| Crawler::named(token)).partition(|crawler| crawler.obedience == Obedience::Ignores);
    let managed = document.managed_lines();
    let is_held = |crawler: &Crawler| {
        allow && block_all_rule(&before.rules_for(crawler)).is_some_and(|rule| managed.contains(&rule.line()))
    };
    let (held, targets): (Vec<_>, Vec<_>) =
        hearing.iter().filter(|crawler| !is_settled(prover, &before, crawler, allow)).cloned().partition(is_held);

    let mut formers = BTreeMap::new();
    let edited =
        rewritten(document, |rewrite, outline| formers = edit_own_groups(rewrite, outline, document, &targets, allow));
    let after = Readings::new(&edited);
    let lacking = targets.iter().filter_map(|crawler| {
        let is_blocked = || after.select(crawler).basis == Basis::Own && is_settled(prover, &after, crawler, false);
        let Former { rules: mut carried, is_restored } = formers.remove(&*crawler.token).unwrap_or_default();
        let rules = if allow && is_restored {
            Some(carried).filter(|rules| !rules.is_empty())?
        } else if allow {
            missing_star_rules(&after, crawler, carried)?
        } else if is_blocked() {
            return None;
        } else {
            carried.push(if carried.is_empty() {
                line_text(Field::Disallow, "/")
            } else {
                BLOCK_OVER_OWN_RULES.into()
            });
            carried
        };
        Some((crawler.token.to_string(), rules))
    });
    let completed = rewritten(&edited, |rewrite, _| add_groups(rewrite, None, lacking));
    let is_target = |token: &str| targets.iter().any(|target| target.token.eq_ignore_ascii_case(token));
    let (result, mut notes) = shield_bystanders(prover, document, completed, is_target);
    let result = if allow { without_idle_shields(prover, result) } else { result };

    let readings = Readings::new(&result);
    let unmet: Vec<_> =
        targets.iter().filter(|crawler| !is_settled(prover, &readings, crawler, allow)).cloned().collect();
    let unsure: Vec<_> = hearing.into_iter().filter(|crawler| crawler.obedience == Obedience::Unsure).collect();
    let names = |crawlers: &[Crawler]| {
        Some(crawlers.iter().map(|crawler| &*crawler.token).collect::<Vec<_>>().join(", "))
            .filter(|all| !all.is_empty())
    };
    notes.extend(names(&unmet).map(|crawlers| Note::PolicyUnmet { crawlers }));
    notes.extend(names(&held).map(|crawlers| Note::PolicyManaged { crawlers }));
    if !allow {
        notes.extend(names(&deaf).map(|crawlers| Note::PolicyDeaf { crawlers }));
        notes.extend(names(&unsure).map(|crawlers| Note::PolicyUnsure { crawlers }));
    }
    drop(readings);
    Proposal::new(result, notes)
}
