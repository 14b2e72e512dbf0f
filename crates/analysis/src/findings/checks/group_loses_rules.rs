//! A named group replaces the `*` group, so its crawler may fetch what `*` blocks.

use crate::difference::differences_where;
use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::tasks::{LineEdit, block_all_rule};
use crate::text::{Text, plural};
use robotsmith_matcher::edit::Card;
use robotsmith_matcher::{Basis, Crawler, Dialect, Document, Field, Purpose, RuleSet};
use std::collections::BTreeSet;

pub(super) const CHECK: Check = Check {
    code: "group-loses-rules",
    title: Text::fixed("A named group loses the * rules", "Adlı bir grup * kurallarını kaybediyor"),
    about: Text::fixed(
        "A crawler with its own group reads nothing of the * group. Repeat the rules that should still hold.",
        "Kendi grubu olan bot * grubundan hiçbir şey okumaz. Geçerli kalması gereken kuralları yineleyin.",
    ),
    before: "User-agent: *\nDisallow: /admin/\n\nUser-agent: Googlebot\nDisallow:",
    after: "User-agent: *\nDisallow: /admin/\n\nUser-agent: Googlebot\nDisallow: /admin/",
    run,
};

struct GroupLosesRules {
    agent: String,
    count: usize,
}

impl From<GroupLosesRules> for Text {
    fn from(GroupLosesRules { agent, count }: GroupLosesRules) -> Self {
        Text::new(
            format!(
                "{agent} may fetch what {count} {} of the * group {}.",
                plural(count, "rule", "rules"),
                plural(count, "blocks", "block")
            ),
            format!("{agent}, * grubundaki {count} kuralın engellediği yerleri tarayabiliyor."),
        )
    }
}

const MOST_AREAS: usize = 1_000;

/// Whether a rule is about some URLs in particular, unlike `Allow: /`.
fn is_particular(document: &Document, line: usize) -> bool {
    !matches!(document.line(line).value(), b"" | b"/" | b"/*")
}

/// Copies the lost rules into a group, with their exceptions.
fn copies(document: &Document, star: &RuleSet, lost: &BTreeSet<usize>, card: &Card) -> Vec<LineEdit> {
    let mut edits = Vec::new();
    for rule in star.rules().iter().filter(|rule| !rule.implied) {
        if lost.contains(&rule.line()) || (rule.allow && is_particular(document, rule.line())) {
            edits.push(LineEdit::Insert(card.lines.end, document.line(rule.line()).bytes.to_vec()));
        }
    }
    let empty =
        document.sparse_lines_in(card.body()).filter(|line| line.field() == Field::Disallow && line.value().is_empty());
    edits.extend(empty.map(|line| LineEdit::Remove(line.number)));
    edits
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    let document = context.document;
    let star = context
        .lists
        .rules_uncharged(Dialect::Google, &context.select(&Crawler::unnamed().in_dialect(Dialect::Google)));
    // Where `*` closes everything, named groups exist to differ from it.
    if block_all_rule(&star).is_some() {
        return;
    }
    let is_named = |crawler: &&Crawler| {
        crawler.reads_star && !crawler.operator.is_empty() && context.select(crawler).basis == Basis::Own
    };
    let names_star = |card: &Card| card.agents.iter().any(|&agent| document.line(agent).value() == b"*");
    let mut reported = BTreeSet::new();
    for (position, reader) in context.readers.iter().enumerate() {
        let Some(crawler) = reader.crawlers.iter().find(is_named) else { continue };
        let line = context.select(crawler).agent_lines[0];
        let Some(card) = context.outline.card_of(line).filter(|card| !names_star(card)) else { continue };
        let mut opened = differences_where(context.prover, &star, &reader.rules, MOST_AREAS, &|allowed| allowed);
        context.note_undecided(opened.undecided);
        // What the group opens with an Allow of its own is meant.
        opened.areas.retain(|area| !area.new_line.is_some_and(|line| is_particular(document, line)));
        if opened.areas.is_empty() || !reported.insert(card.lines.start) {
            continue;
        }
        let lost: BTreeSet<usize> = opened.areas.iter().filter_map(|area| area.old_line).collect();
        let blocks_nothing = reader.rules.rules().iter().all(|rule| rule.allow);
        let reads_pages = matches!(
            crawler.purpose,
            Purpose::Search | Purpose::AiSearch | Purpose::AiTraining | Purpose::UserTriggered
        );
        let severity = if blocks_nothing && reads_pages { Severity::Warning } else { Severity::Note };
        let problem = GroupLosesRules { agent: crawler.token.to_string(), count: lost.len() };
        let observation = severity.at(line, problem).among([position]).shown_by(opened.areas[0].example.clone());
        found.push(observation.fixed_by(Fix::choice(Remedy::CopyRules, copies(document, &star, &lost, card))));
    }
}
