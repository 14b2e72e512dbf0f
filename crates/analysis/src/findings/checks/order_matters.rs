//! A parser that stops at the first matching line gets another verdict.

use crate::difference::differences;
use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::tasks::Task;
use crate::text::Text;
use robotsmith_matcher::{Dialect, Rule};
use std::collections::BTreeSet;

pub(super) const CHECK: Check = Check {
    code: "order-matters",
    title: Text::fixed("Order matters to first-match parsers", "İlk eşleşmeyi alanlar için sıra önemli"),
    about: Text::fixed(
        "Google, Bing and Yandex ignore the order of rules. Older libraries, and perhaps Baidu, stop at the first \
         line that matches.",
        "Google, Bing ve Yandex kural sırasını önemsemez. Eski kütüphaneler ve belki Baidu eşleşen ilk satırda durur.",
    ),
    before: "User-agent: *\nDisallow: /docs/\nAllow: /docs/public/",
    after: "User-agent: *\nAllow: /docs/public/\nDisallow: /docs/",
    run,
};

struct OrderMatters {
    other: usize,
}

impl From<OrderMatters> for Text {
    fn from(OrderMatters { other }: OrderMatters) -> Self {
        Text::new(
            format!("First-match parsers stop at line {other} and never reach this rule."),
            format!("İlk eşleşmeyi alanlar {other}. satırda durur ve bu kurala hiç ulaşmaz."),
        )
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    let mut asked = BTreeSet::new();
    for reader in &context.readers {
        let rules = reader.rules.rules();
        if !rules.iter().any(|rule| rule.allow) || !asked.insert(rules.first().map(Rule::line)) {
            continue;
        }
        let read_as = |dialect| context.lists.rules_uncharged(dialect, &reader.selection);
        let differing = differences(context.prover, &read_as(Dialect::Rfc9309), &read_as(Dialect::FirstMatch), 1);
        context.note_undecided(differing.undecided);
        let Some(area) = differing.areas.first() else { continue };
        let Some((line, other)) = area.old_line.zip(area.new_line) else { continue };
        let in_one_group = context.outline.position_of(line) == context.outline.position_of(other);
        let fix = in_one_group.then(|| Fix::choice(Remedy::Sort, Task::Sort(line)));
        found.push(
            Severity::Note.at(line, OrderMatters { other }).against(other).shown_by(area.example.clone()).fixed_by(fix),
        );
    }
}
