//! Several crawlers on one User-agent line.

use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity, Spoils};
use crate::tasks::LineEdit;
use crate::text::Text;
use robotsmith_matcher::Crawler;

pub(super) const CHECK: Check = Check {
    code: "crawler-list",
    title: Text::fixed("Several crawlers on one line", "Tek satırda birden çok bot"),
    about: Text::fixed("Each crawler needs a User-agent line of its own.", "Her bot kendi User-agent satırını ister."),
    before: "User-agent: GPTBot, CCBot\nDisallow: /",
    after: "User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /",
    run,
};

struct CrawlerList;

impl From<CrawlerList> for Text {
    fn from(_: CrawlerList) -> Self {
        Text::fixed(
            "Google reads only the first name in this list, and Yandex none.",
            "Google bu listedeki yalnızca ilk adı okur, Yandex hiçbirini.",
        )
    }
}

fn is_listed(name: &str) -> bool {
    name == "*" || Crawler::known(name).is_some() || Crawler::is_retired(name)
}

/// The names in a value, if it is a list. Old names such as `HTTrack [NC,OR]` have commas and are none.
fn names(value: &str) -> Option<Vec<&str>> {
    let parts: Vec<&str> = value.split([',', ';', '|']).map(str::trim).filter(|name| !name.is_empty()).collect();
    let is_name = |part: &&str| is_listed(part) || part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let is_crawler = |part: &&str| {
        is_listed(part) || ["bot", "spider", "crawler"].iter().any(|word| part.to_ascii_lowercase().contains(word))
    };
    if parts.len() > 1 {
        return (parts.iter().all(is_name) && parts.iter().any(is_crawler)).then_some(parts);
    }
    let words: Vec<&str> = value.split_whitespace().collect();
    (words.len() > 1 && !is_listed(value) && words.iter().all(|word| is_listed(word))).then_some(words)
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for line in context.agent_lines() {
        let value = line.value_text();
        let Some(names) = names(&value) else { continue };
        let fix = Fix::repair(Remedy::Split, LineEdit::one_a_line(&line, &names));
        let observation = Severity::Warning.at(line.number, CrawlerList).among(context.everyone());
        found.push(observation.spoiling(Spoils::Line).fixed_by(fix));
    }
}
