//! An Allow and a Disallow of equal length, where the Disallow is left with nothing.

use crate::conflicts::Overlap;
use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::glob::covers;
use crate::tasks::LineEdit;
use crate::text::Text;

pub(super) const CHECK: Check = Check {
    code: "tie",
    title: Text::fixed("Allow and Disallow tie", "Allow ile Disallow berabere"),
    about: Text::fixed(
        "Of two equally long rules, Google, Bing and Yandex all let the Allow win.",
        "Eşit uzunluktaki iki kuraldan Google, Bing ve Yandex hep Allow'u seçer.",
    ),
    before: "User-agent: *\nAllow: /search\nDisallow: /search",
    after: "User-agent: *\nDisallow: /search",
    run,
};

struct Tie {
    other: usize,
}

impl From<Tie> for Text {
    fn from(Tie { other }: Tie) -> Self {
        Text::new(
            format!("This Disallow ties with the Allow on line {other}, so it blocks nothing."),
            format!("Bu Disallow {other}. satırdaki Allow ile berabere; hiçbir şeyi engellemiyor."),
        )
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for (reader, conflict) in context.conflicts().filter(|(_, conflict)| conflict.overlap == Overlap::Tie) {
        let (allow, disallow) = (conflict.winner, conflict.loser);
        let rules = &context.readers[reader].rules;
        let pattern = |line| rules.pattern(&rules.on_line(line)[0]);
        // Unrelated rules that happen to be equally long are no news; Cloudflare's ties have their own finding.
        let is_own = context.outline.is_editable(allow) && context.outline.is_editable(disallow);
        if is_own && covers(pattern(allow), pattern(disallow)) && !context.document.line(allow).value().is_empty() {
            let fix = Fix::choice(Remedy::LetDisallowWin, LineEdit::Remove(allow));
            let observation = Severity::Warning.at(disallow, Tie { other: allow }).against(allow).among([reader]);
            found.push(observation.shown_by(conflict.example.clone()).fixed_by(fix));
        }
    }
}
