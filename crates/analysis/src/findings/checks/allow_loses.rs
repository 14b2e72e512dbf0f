//! An Allow that a longer Disallow beats where its author wanted it to win.

use crate::conflicts::{Overlap, names_asset};
use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::tasks::Task;
use crate::text::Text;
use std::collections::BTreeSet;

pub(super) const CHECK: Check = Check {
    code: "allow-loses",
    title: Text::fixed("An Allow loses to a longer Disallow", "Allow daha uzun bir Disallow'a yeniliyor"),
    about: Text::fixed(
        "The longest matching pattern wins, wherever it stands in the file.",
        "Dosyanın neresinde olursa olsun, eşleşen en uzun desen kazanır.",
    ),
    before: "User-agent: *\nAllow: /*.css\nDisallow: /includes/",
    after: "User-agent: *\nAllow: /includes/*.css\nDisallow: /includes/",
    run,
};

enum Problem {
    Everywhere { other: usize },
    Somewhere { other: usize },
}

impl From<Problem> for Text {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Everywhere { other } => Text::new(
                format!("The longer Disallow on line {other} covers all of this Allow."),
                format!("{other}. satırdaki daha uzun Disallow bu Allow'un tamamını kapsıyor."),
            ),
            Problem::Somewhere { other } => Text::new(
                format!("These files stay blocked wherever a longer Disallow matches, such as line {other}."),
                format!("Satır {other} gibi daha uzun bir Disallow'un eşleştiği yerlerde bu dosyalar engelli kalır."),
            ),
        }
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    let mut reported = BTreeSet::new();
    for (reader, conflict) in context.conflicts().filter(|(_, conflict)| !conflict.allow_wins) {
        let (allow, other) = (context.document.line(conflict.loser), conflict.winner);
        let opens_assets_anywhere =
            (allow.value().starts_with(b"*.") || allow.value().starts_with(b"/*.")) && names_asset(allow.value());
        let observation = match conflict.overlap {
            Overlap::Overrules if !allow.value().is_empty() && context.outline.is_editable(allow.number) => {
                Severity::Warning.at(allow.number, Problem::Everywhere { other }).against(other)
            }
            Overlap::Crossing if opens_assets_anywhere && !context.document.line(other).value().contains(&b'*') => {
                Severity::Note.at(allow.number, Problem::Somewhere { other }).against(other)
            }
            _ => continue,
        };
        if reported.insert((reader, allow.number)) {
            let fix = Fix::choice(Remedy::Allow, Task::reversing(conflict, &context.readers[reader].crawlers[0].token));
            found.push(observation.among([reader]).shown_by(conflict.example.clone()).fixed_by(fix));
        }
    }
}
