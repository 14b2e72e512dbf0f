//! A group with no rule of its own takes the next group's rules.

use crate::access::example_with;
use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::tasks::{LineEdit, block_all_rule};
use crate::text::Text;
use robotsmith_matcher::{Field, Line};

pub(super) const CHECK: Check = Check {
    code: "group-runs-on",
    title: Text::fixed("A group runs into the next", "Bir grup sonrakine karışıyor"),
    about: Text::fixed(
        "For Google and the standard only an Allow or Disallow ends a list of User-agent lines. Crawl-delay, Sitemap \
         and blank lines do not. An empty Allow closes a group and changes nothing else.",
        "Google ve standart için User-agent listesini yalnızca Allow veya Disallow bitirir. Crawl-delay, Sitemap ve \
         boş satırlar bitirmez. Boş bir Allow grubu kapatır, başka bir şeyi değiştirmez.",
    ),
    before: "User-agent: *\nCrawl-delay: 5\n\nUser-agent: AhrefsBot\nDisallow: /",
    after: "User-agent: *\nCrawl-delay: 5\nAllow:\n\nUser-agent: AhrefsBot\nDisallow: /",
    run,
};

struct GroupRunsOn {
    agent: String,
    other: usize,
}

impl From<GroupRunsOn> for Text {
    fn from(GroupRunsOn { agent, other }: GroupRunsOn) -> Self {
        Text::new(
            format!("{agent} has no rule of its own, so it takes the rules of the group on line {other}."),
            format!("{agent} için ayrı kural yok; bu yüzden {other}. satırdaki grubun kurallarını alıyor."),
        )
    }
}

/// A long list of names is not followed further than this.
const MOST_READERS: usize = 50;

/// The readers that are named on or above line `first`, and read on to line `next`.
fn reading_on(context: &Context, first: usize, next: usize) -> Vec<usize> {
    let card = context.outline.position_of(first);
    let is_above = |&line: &usize| line <= first && context.outline.position_of(line) == card;
    let reads_on = |&position: &usize| {
        let reader = &context.readers[position];
        reader.selection.contains(next)
            && reader.crawlers.iter().any(|crawler| context.select(crawler).agent_lines.iter().any(is_above))
    };
    context.readers_of(first).into_iter().filter(reads_on).take(MOST_READERS).collect()
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    let is_closed = |reader: usize| block_all_rule(&context.readers[reader].rules).is_some();
    for pair in context.outline.cards.iter().flat_map(|card| card.agents.windows(2)) {
        let (agent, next) = (context.document.line(pair[0]), pair[1]);
        let is_setting = |line: &Line| line.has_colon() || line.disabled_rule().is_some();
        let Some(last) = context.document.lines_in(agent.number + 1..next).rfind(is_setting) else { continue };
        let affected = reading_on(context, agent.number, next);
        let Some(&first) = affected.first() else { continue };
        let shuts_out_search =
            context.search_engines().iter().any(|engine| affected.contains(&engine.reader) && is_closed(engine.reader));
        let example = example_with(context.prover, &context.readers[first].rules, false).ok().flatten();
        let severity = if shuts_out_search || (is_closed(first) && agent.value() == b"*") {
            Severity::Error
        } else if example.is_none() || last.field() == Field::Comment {
            Severity::Note
        } else {
            Severity::Warning
        };
        let problem = GroupRunsOn { agent: agent.value_text().into_owned(), other: next };
        let fix = Fix::choice(Remedy::CloseGroup, LineEdit::Insert(last.number + 1, b"Allow:".to_vec()));
        found.push(severity.at(agent.number, problem).among(affected).shown_by(example).fixed_by(fix));
    }
}
