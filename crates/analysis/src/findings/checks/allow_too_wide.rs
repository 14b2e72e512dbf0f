//! An Allow that opens more than it seems to.

use crate::conflicts::Overlap;
use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::tasks::Task;
use crate::text::Text;
use std::collections::BTreeSet;

pub(super) const CHECK: Check = Check {
    code: "allow-too-wide",
    title: Text::fixed("An Allow opens more than it seems to", "Allow göründüğünden fazlasını açıyor"),
    about: Text::fixed(
        "A longer Allow beats every shorter Disallow that it meets, not only the one it was written for.",
        "Daha uzun bir Allow yalnızca hedeflediğini değil, karşılaştığı tüm kısa Disallow'ları yener.",
    ),
    before: "User-agent: *\nAllow: /*?page=\nDisallow: /cart/",
    after: "User-agent: *\nDisallow: /cart/*?page=\nAllow: /*?page=\nDisallow: /cart/",
    run,
};

enum Problem {
    Crossing { other: usize },
    Json,
}

impl From<Problem> for Text {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Crossing { other } => Text::new(
                format!("This Allow also opens URLs that line {other} blocks."),
                format!("Bu Allow, {other}. satırın engellediği URL'leri de açıyor."),
            ),
            Problem::Json => Text::fixed(
                "Without a final $, this Allow for .js also opens .json and .jsp.",
                "Sonunda $ olmadığından .js için yazılan bu Allow .json ve .jsp dosyalarını da açıyor.",
            ),
        }
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    let mut reported = BTreeSet::new();
    for (reader, conflict) in context.conflicts().filter(|(_, conflict)| conflict.allow_wins) {
        let allow = context.document.line(conflict.winner);
        let json = conflict.example.replacen(".js", ".json", 1);
        let observation = if conflict.surprising && conflict.overlap == Overlap::Crossing {
            let fix = Fix::choice(Remedy::Block, Task::reversing(conflict, &context.readers[reader].crawlers[0].token));
            let problem = Problem::Crossing { other: conflict.loser };
            Severity::Warning
                .at(allow.number, problem)
                .against(conflict.loser)
                .shown_by(conflict.example.clone())
                .fixed_by(fix)
        } else if allow.value_text().trim_end_matches('*').ends_with("*.js") && context.blocker(reader, &json).is_none()
        {
            Severity::Note.at(allow.number, Problem::Json).shown_by(json)
        } else {
            continue;
        };
        if reported.insert((reader, allow.number)) {
            found.push(observation.among([reader]));
        }
    }
}
