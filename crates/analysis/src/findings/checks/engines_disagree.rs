//! Bing or Yandex reads its groups differently from how Google would.

use crate::difference::differences;
use crate::disagreement::{Cause, cause};
use crate::findings::{Check, Context, Observation, Severity};
use crate::text::Text;
use robotsmith_matcher::{Dialect, Path};
use std::collections::BTreeSet;

pub(super) const CHECK: Check = Check {
    code: "engines-disagree",
    title: Text::fixed("Engines disagree", "Arama motorları ayrışıyor"),
    about: Text::fixed(
        "Google, Bing and Yandex read a few things differently. Here that gives the same URL different verdicts.",
        "Google, Bing ve Yandex bazı şeyleri farklı okur. Burada bu, aynı URL'ye farklı sonuçlar veriyor.",
    ),
    before: "User-agent: *\nAllow: /page\nDisallow: /page$",
    after: "User-agent: *\nDisallow: /page$",
    run,
};

enum Problem {
    Grouping { engine: String },
    EmptyDisallow { engine: String },
    IndexPage { engine: String },
    Length { engine: String },
}

impl From<Problem> for Text {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Grouping { engine } => Text::new(
                format!(
                    "{engine} and Google end this group or its list of User-agent lines in different places, so they \
                     get different rules."
                ),
                format!(
                    "{engine} ve Google bu grubu ya da User-agent listesini farklı yerlerde bitirir; bu yüzden farklı \
                     kurallar alırlar."
                ),
            ),
            Problem::EmptyDisallow { engine } => Text::new(
                format!("{engine} reads this empty Disallow as Allow: /, which cancels Disallow: /."),
                format!("{engine} bu boş Disallow'u Allow: / olarak okur; bu da Disallow: / kuralını geçersiz kılar."),
            ),
            Problem::IndexPage { engine } => Text::new(
                format!("Google lets this Allow open its folder too; {engine} is not known to."),
                format!("Google bu Allow ile klasörü de açar; {engine} için böyle bir bilgi yok."),
            ),
            Problem::Length { engine } => Text::new(
                format!("This rule wins for Google but not for {engine}, which does not count * or a final $."),
                format!("Bu kural Google'da kazanır ama * ve sondaki $ işaretini saymayan {engine} için kazanmaz."),
            ),
        }
    }
}

const MOST_AREAS: usize = 200;

fn run(context: &Context, found: &mut Vec<Observation>) {
    let (document, google) = (context.document, context.lists.readings.groups(Dialect::Google));
    let has_wildcard = |line: Option<usize>| line.is_some_and(|line| document.line(line).value().contains(&b'*'));
    for (position, reader) in context.readers.iter().enumerate() {
        let name = match reader.dialect() {
            Dialect::Bing => "Bing",
            Dialect::Yandex => "Yandex",
            _ => continue,
        };
        let Some(&agent_line) = reader.selection.agent_lines.first() else { continue };
        let agent = document.line(agent_line).value_text();
        let Some(selection) = google.naming(&agent, reader.selection.basis) else { continue };
        let rules = context.lists.rules_uncharged(Dialect::Google, &selection);
        let differing = differences(context.prover, &rules, &reader.rules, MOST_AREAS);
        context.note_undecided(differing.undecided);
        let mut reported = BTreeSet::new();
        for area in differing.areas {
            let (engine, sides) = (name.to_owned(), [(&selection, &*rules), (&reader.selection, &*reader.rules)]);
            let observation = match cause(document, sides, &Path::prepare(&area.example)) {
                Cause::Grouping => Severity::Warning.at(agent_line, Problem::Grouping { engine }),
                Cause::EmptyDisallow(line) => Severity::Warning.at(line, Problem::EmptyDisallow { engine }),
                Cause::IndexPage(line) => Severity::Note.at(line, Problem::IndexPage { engine }),
                Cause::Length => {
                    // Two wildcard rules that cross meet mostly on URLs that no site has.
                    let is_rare = has_wildcard(area.old_line) || has_wildcard(area.new_line);
                    let severity = if is_rare { Severity::Note } else { Severity::Warning };
                    severity.at(area.old_line.unwrap_or(agent_line), Problem::Length { engine })
                }
                // These have findings of their own.
                Cause::OwnGroup | Cause::Size | Cause::Key(_) | Cause::Encoding(_) | Cause::Order => continue,
            };
            if reported.insert(observation.line) {
                found.push(observation.among([position]).shown_by(area.example));
            }
        }
    }
}
