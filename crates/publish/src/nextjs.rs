//! `app/robots.ts`, whose object holds groups, a Crawl-delay for each, sitemaps and a host.

use crate::Export;
use robotsmith_analysis::{Prover, is_safe};
use robotsmith_matcher::edit::{Card, Outline};
use robotsmith_matcher::{Document, Field, Line};
use robotsmith_messages::t;
use std::collections::HashSet;

const LINES_NAMED: usize = 5;

struct Group {
    agents: Vec<String>,
    allow: Vec<String>,
    disallow: Vec<String>,
    crawl_delay: Option<(usize, f64)>,
}

fn values<'a>(lines: impl Iterator<Item = Line<'a>>, field: Field) -> Vec<String> {
    lines.filter(|line| line.field() == field).map(|line| line.value_text().into_owned()).collect()
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn property(indent: &str, name: &str, values: &[String]) -> String {
    let items: String = values.iter().map(|value| format!("{indent}  {},\n", quoted(value))).collect();
    if values.is_empty() { String::new() } else { format!("{indent}{name}: [\n{items}{indent}],\n") }
}

impl Group {
    fn of(draft: &Document, card: &Card) -> Self {
        let lines = || draft.lines_in(card.lines.clone());
        // Next.js prints no Crawl-delay of 0.
        let delay = |line: Line| {
            Some((line.number, line.value_text().parse().ok().filter(|delay: &f64| delay.is_finite() && *delay > 0.0)?))
        };
        Self {
            agents: values(lines(), Field::UserAgent),
            allow: values(lines(), Field::Allow),
            disallow: values(lines(), Field::Disallow),
            crawl_delay: lines().filter(|line| line.field() == Field::CrawlDelay).find_map(delay),
        }
    }

    fn code(&self) -> String {
        let lists = [("userAgent", &self.agents), ("allow", &self.allow), ("disallow", &self.disallow)];
        let delay = self.crawl_delay.map_or_default(|(_, delay)| format!("        crawlDelay: {delay},\n"));
        format!(
            "      {{\n{}{delay}      }},\n",
            lists.map(|(name, values)| property("        ", name, values)).concat()
        )
    }

    /// The lines that Next.js makes of it.
    fn served(&self) -> String {
        let lists = [(Field::UserAgent, &self.agents), (Field::Allow, &self.allow), (Field::Disallow, &self.disallow)];
        let lines = lists.into_iter().flat_map(|(field, values)| values.iter().map(move |value| field.line(value)));
        lines
            .chain(self.crawl_delay.map(|(_, delay)| Field::CrawlDelay.line(&delay.to_string())))
            .map(|line| line + "\n")
            .collect::<String>()
            + "\n"
    }
}

pub(crate) fn export(draft: &Document) -> Export {
    let groups: Vec<Group> = Outline::of(draft).cards.iter().map(|card| Group::of(draft, card)).collect();
    if !is_safe(&Prover::new(), draft, &Document::parse(groups.iter().map(Group::served).collect::<String>())) {
        return Export { code: None, notes: vec![t::nextjs_changes_verdicts().into()], is_incomplete: true };
    }
    let host = draft.lines().find(|line| line.field() == Field::Unknown && line.key().eq_ignore_ascii_case("host"));
    let kept_delays: HashSet<usize> = groups.iter().filter_map(|group| Some(group.crawl_delay?.0)).collect();
    let is_lost = |line: &Line| match line.field() {
        Field::UserAgent | Field::Allow | Field::Disallow | Field::Sitemap | Field::Comment | Field::Blank => false,
        Field::CrawlDelay => !kept_delays.contains(&line.number),
        _ => host.is_none_or(|host| host.number != line.number),
    };
    let lost: Vec<String> =
        draft.lines().filter(is_lost).map(|line| format!("“{}” ({})", line.text(), t::line(&line.number))).collect();
    let mut notes = vec![t::nextjs_order().to_owned()];
    if !lost.is_empty() {
        notes.insert(0, t::nextjs_lacks(&lost.len(), &lost[..lost.len().min(LINES_NAMED)].join(", ")));
    }

    let rules: String = groups.iter().map(Group::code).collect();
    let sitemaps = property("    ", "sitemap", &values(draft.lines(), Field::Sitemap));
    let host = host.map_or_default(|line| format!("    host: {},\n", quoted(&line.value_text())));
    let code = format!(
        "import type {{ MetadataRoute }} from \"next\";\n\nexport default function robots(): MetadataRoute.Robots {{\n  return {{\n    rules: [\n{rules}    ],\n{sitemaps}{host}  }};\n}}\n"
    );
    Export { code: Some(code), notes, is_incomplete: !lost.is_empty() }
}
