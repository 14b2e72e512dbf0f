//! `robots.txt.liquid`, which loops over Shopify's defaults and holds only what the user added or removed.
//!
//! The template prints comments that mark those changes, so that the defaults can be told from the live file next time.

use crate::Export;
use robotsmith_analysis::{Prover, is_safe};
use robotsmith_matcher::edit::Outline;
use robotsmith_matcher::{Document, Field, Line, READ_LIMIT};
use robotsmith_messages::t;
use std::collections::{HashMap, HashSet};

const DEFAULTS_MARK: &str = "# Shopify's default groups";
const ADDED_MARK: &str = "# Added with Robotsmith";
const REMOVED_MARK: &str = "# Removed with Robotsmith:";

/// One crawler's lines, each as `Key: value`.
#[derive(Default)]
struct Group {
    agent: String,
    lines: Vec<String>,
}

#[derive(Default)]
struct Parts {
    groups: Vec<Group>,
    /// Where each crawler's group is, by its name in lower case.
    positions: HashMap<String, usize>,
    /// Sitemaps, and other lines that belong to no group.
    loose: Vec<String>,
    /// The crawlers whose default groups an earlier template left out, so that their rules are not known.
    hidden: Vec<String>,
}

fn text_of(line: &Line) -> String {
    format!("{}: {}", line.key(), line.value_text()).trim_end().into()
}

/// Text that Liquid prints as it is. Every tag starts with a brace.
fn literal(text: &str) -> String {
    text.replace('{', "{{ '{' }}")
}

fn each_on_a_line<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    lines.into_iter().map(|line| format!("\n{}", literal(line))).collect()
}

impl Parts {
    fn group(&self, agent: &str) -> Option<&Group> {
        self.positions.get(&agent.to_ascii_lowercase()).map(|&position| &self.groups[position])
    }

    fn group_or_new(&mut self, agent: String) -> &mut Group {
        let position = *self.positions.entry(agent.to_ascii_lowercase()).or_insert(self.groups.len());
        if position == self.groups.len() {
            self.groups.push(Group { agent, lines: Vec::new() });
        }
        &mut self.groups[position]
    }

    fn of_draft(draft: &Document) -> Self {
        let (outline, mut parts) = (Outline::of(draft), Self::default());
        let is_in_group = |line: &Line| {
            outline.card_of(line.number).is_some() && !matches!(line.field(), Field::Sitemap | Field::CleanParam)
        };
        let is_setting =
            |line: &Line| line.has_colon() && !matches!(line.field(), Field::UserAgent | Field::Comment | Field::Junk);
        parts.loose =
            draft.lines().filter(|line| is_setting(line) && !is_in_group(line)).map(|line| text_of(&line)).collect();
        for card in &outline.cards {
            let lines = draft.lines_in(card.lines.clone()).filter(|line| is_setting(line) && is_in_group(line));
            let lines: Vec<String> = lines.map(|line| text_of(&line)).collect();
            for &agent_line in &card.agents {
                parts.group_or_new(draft.line(agent_line).value_text().into_owned()).lines.extend_from_slice(&lines);
            }
        }
        parts
    }

    /// Nothing if the file has a form that Shopify's defaults never have.
    fn defaults_in(live: &Document) -> Option<Self> {
        let start = live.lines().find(|line| line.text() == DEFAULTS_MARK).map_or(1, |line| line.number);
        let (mut parts, mut is_added) = (Self::default(), false);
        for written in live.lines_in(start..live.line_count() + 1) {
            let removed = written.bytes.strip_prefix(REMOVED_MARK.as_bytes());
            let line = removed.map_or(written, |bytes| Line::read(0, bytes));
            match line.field() {
                Field::UserAgent if removed.is_some() => parts.hidden.push(line.value_text().into_owned()),
                Field::UserAgent => {
                    let agent = line.value_text().into_owned();
                    if parts.group(&agent).is_some()
                        || agent.contains(['\'', '{', '%'])
                        || parts.groups.last().is_some_and(|last| last.lines.is_empty())
                    {
                        return None;
                    }
                    parts.group_or_new(agent);
                    is_added = false;
                }
                Field::Comment => is_added |= line.text() == ADDED_MARK,
                Field::Sitemap => parts.loose.push(text_of(&line)),
                _ if is_added || !line.has_colon() => {}
                _ => parts.groups.last_mut()?.lines.push(text_of(&line)),
            }
        }
        (!parts.groups.is_empty()).then_some(parts)
    }
}

fn lacking<'a>(lines: &'a [String], other: &[String]) -> Vec<&'a String> {
    let other: HashSet<&String> = other.iter().collect();
    lines.iter().filter(|line| !other.contains(line)).collect()
}

/// The template, if what it serves is proven to give every URL the draft's verdict.
fn with_defaults(draft: &Document, defaults: &Parts) -> Option<String> {
    // The template repeats a group's lines for each of its crawlers. Past this, no crawler would read them all.
    let repeated: u64 =
        Outline::of(draft).cards.iter().map(|card| card.agents.len() as u64 * card.body().len() as u64).sum();
    if repeated > READ_LIMIT as u64 {
        return None;
    }
    let wanted = Parts::of_draft(draft);
    let mut own: Vec<String> = lacking(&wanted.loose, &defaults.loose).into_iter().cloned().collect();
    for group in wanted.groups.iter().filter(|group| defaults.group(&group.agent).is_none()) {
        own.extend(
            [Field::UserAgent.line(&group.agent)].into_iter().chain(group.lines.iter().cloned()).chain([String::new()]),
        );
    }
    let dropped = defaults.groups.iter().map(|group| &group.agent).filter(|agent| wanted.group(agent).is_none());
    let dropped: Vec<String> =
        dropped.chain(&defaults.hidden).map(|agent| Field::UserAgent.line(&agent.to_lowercase())).collect();
    let mut removed = each_on_a_line(dropped.iter().chain(lacking(&defaults.loose, &wanted.loose)));
    let (mut added, mut served) = (String::new(), own.clone());
    for default in &defaults.groups {
        let Some(group) = wanted.group(&default.agent) else { continue };
        let only_here =
            |text: String| format!("\n{{%- if agent == '{}' %}}{text}\n{{%- endif %}}", default.agent.to_lowercase());
        let (gone, new) = (lacking(&default.lines, &group.lines), lacking(&group.lines, &default.lines));
        served.extend([String::new(), Field::UserAgent.line(&default.agent)]);
        let is_gone: HashSet<&String> = gone.iter().copied().collect();
        served.extend(default.lines.iter().filter(|line| !is_gone.contains(line)).chain(new.iter().copied()).cloned());
        if !gone.is_empty() {
            removed += &only_here(each_on_a_line(gone));
        }
        if !new.is_empty() {
            added += &only_here(format!("\n{ADDED_MARK}{}", each_on_a_line(new)));
        }
    }
    let frame =
        include_str!("shopify.liquid").replace("DEFAULTS_MARK", DEFAULTS_MARK).replace("REMOVED_MARK", REMOVED_MARK);
    // The user's text goes in last and once, so that it cannot be taken for one of the frame's blanks.
    let (head, rest) = frame.split_once("OWN_GROUPS")?;
    let (before_removed, rest) = rest.split_once("REMOVED")?;
    let (before_added, tail) = rest.split_once("ADDED")?;
    let code = [head, each_on_a_line(&own).trim_start(), before_removed, &removed, before_added, &added, tail].concat();
    is_safe(&Prover::new(), draft, &Document::parse(served.join("\n"))).then_some(code)
}

pub(crate) fn export(draft: &Document, live: Option<&Document>) -> Export {
    let done = |code: String, note: &str| Export { code: Some(code), notes: vec![note.into()], is_incomplete: false };
    if let Some(code) = live.and_then(Parts::defaults_in).and_then(|defaults| with_defaults(draft, &defaults)) {
        return done(code, t::shopify_defaults());
    }
    let text = draft.display();
    if !is_safe(&Prover::new(), draft, &Document::parse(&*text)) {
        return Export { code: None, notes: vec![t::shopify_not_text().into()], is_incomplete: false };
    }
    let code =
        format!("{{% comment %}}The whole robots.txt. Written with Robotsmith.{{% endcomment %}}{}", literal(&text));
    done(code, if live.is_some() { t::shopify_whole() } else { t::shopify_no_live_file() })
}
