//! A `$` ends a pattern only as its last character.

use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity, Spoils};
use crate::tasks::LineEdit;
use crate::text::Text;

pub(super) const CHECK: Check = Check {
    code: "dollar-inside",
    title: Text::fixed("$ inside a pattern", "Desenin içinde $"),
    about: Text::fixed(
        "$ means the end of the URL only as the last character.",
        "$ yalnızca son karakter olduğunda URL'nin sonu anlamına gelir.",
    ),
    before: "User-agent: *\nDisallow: /*.pdf$/",
    after: "User-agent: *\nDisallow: /*.pdf$",
    run,
};

struct DollarInside;

impl From<DollarInside> for Text {
    fn from(_: DollarInside) -> Self {
        Text::fixed(
            "This $ is not last, so it matches only a real dollar sign.",
            "Bu $ sonda değil; yalnızca gerçek bir dolar işaretiyle eşleşir.",
        )
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for line in &context.rules_with_symbols {
        let value = line.value_text();
        let Some((head, tail)) = value.split_once('$').filter(|(_, tail)| !tail.is_empty()) else { continue };
        // Before a word, a dollar sign is often really part of the URL.
        if tail.chars().all(|c| matches!(c, '*' | '/' | '$')) {
            let fix = Fix::choice(Remedy::Repair, LineEdit::revalued(line, &format!("{head}$")));
            found.push(Severity::Warning.at(line.number, DollarInside).spoiling(Spoils::Line).fixed_by(fix));
        } else {
            found.push(Severity::Note.at(line.number, DollarInside).spoiling(Spoils::Line));
        }
    }
}
