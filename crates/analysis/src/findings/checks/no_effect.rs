//! A rule that changes no verdict. This runs last, since its fix must not rest on a line that another check faults.

use crate::effect::Idle;
use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::tasks::LineEdit;
use crate::text::Text;

pub(super) const CHECK: Check = Check {
    code: "no-effect",
    title: Text::fixed("A rule with no effect", "Etkisiz kural"),
    about: Text::fixed(
        "Removing it is proven to change no verdict for the crawlers named. The flagged rules can go one at a time or \
         all together.",
        "Kaldırılmasının, adı geçen botlar için hiçbir sonucu değiştirmediği kanıtlandı. İşaretli kurallar tek tek \
         veya birlikte silinebilir.",
    ),
    before: "User-agent: *\nDisallow: /admin/\nDisallow: /admin/users/",
    after: "User-agent: *\nDisallow: /admin/",
    run,
};

enum Problem {
    Duplicate { other: usize },
    Covered { other: usize },
    Overruled { other: usize },
    OpensNothing,
    HoldsGroup,
}

impl From<Problem> for Text {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Duplicate { other } => {
                Text::new(format!("This rule repeats line {other}."), format!("Bu kural {other}. satırı yineliyor."))
            }
            Problem::Covered { other } => Text::new(
                format!("Line {other} already gives these URLs the same verdict."),
                format!("Satır {other} bu URL'lere zaten aynı sonucu veriyor."),
            ),
            Problem::Overruled { other } => Text::new(
                format!("Line {other} wins wherever this rule matches."),
                format!("Bu kuralın eşleştiği her yerde satır {other} kazanıyor."),
            ),
            Problem::OpensNothing => Text::fixed(
                "This Allow overrides no Disallow in its group.",
                "Bu Allow kendi grubunda hiçbir Disallow'u geçersiz kılmıyor.",
            ),
            Problem::HoldsGroup => Text::fixed(
                "This rule changes no verdict, but it still holds its group together. An empty Allow would do the \
                 same.",
                "Bu kural hiçbir sonucu değiştirmiyor ama grubunu bir arada tutuyor. Boş bir Allow da aynı işi görür.",
            ),
        }
    }
}

fn fix(context: &Context, line: usize, why: Idle) -> Option<Fix> {
    let is_idle_for = |&reader: &usize| {
        context.analyses[reader].idle.reasons.contains_key(&line)
            || context.readers[reader].rules.on_line(line).is_empty()
    };
    let rests_on_fault = |&reader: &usize| {
        let why = context.analyses[reader].idle.reasons.get(&line);
        why.and_then(|why| why.other_line()).is_some_and(|other| context.is_faulty(other))
    };
    let readers = context.readers_of(line);
    if !readers.iter().all(is_idle_for) || readers.iter().any(rests_on_fault) || context.is_faulty(line) {
        return None;
    }
    // An overruled rule records a wish that is not met, and only its author can say what a comment applies to.
    let has_comment = context.document.line(line).comment().is_some() || context.document.line(line - 1).is_note();
    Some(if has_comment || matches!(why, Idle::Overruled(_)) {
        Fix::choice(Remedy::Remove, LineEdit::Remove(line))
    } else {
        Fix::tidying(Remedy::Remove, LineEdit::Remove(line))
    })
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for (reader, analysis) in context.analyses.iter().enumerate() {
        for (&line, &why) in analysis.idle.reasons.iter().filter(|(line, _)| context.outline.is_editable(**line)) {
            let is_last_rule = context.outline.card_of(line).is_some_and(|card| {
                context
                    .document
                    .sparse_lines_in(card.body())
                    .all(|other| other.number == line || !other.is_proper_rule())
            });
            let problem = match why {
                _ if is_last_rule => Problem::HoldsGroup,
                Idle::Duplicate(other) => Problem::Duplicate { other },
                Idle::Covered(other) => Problem::Covered { other },
                Idle::Overruled(other) => Problem::Overruled { other },
                Idle::OpensNothing => Problem::OpensNothing,
            };
            let observation =
                Severity::Note.at(line, problem).among([reader]).shown_by(context.example_of(reader, line));
            found.push(Observation { other_line: why.other_line(), ..observation }.fixed_by(fix(context, line, why)));
        }
    }
}
