//! Cloudflare's `Allow: /` and the owner's `Disallow: /` tie, or the other way round.

use crate::conflicts::Overlap;
use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::tasks::LineEdit;
use crate::text::Text;
use robotsmith_matcher::Dialect;

pub(super) const CHECK: Check = Check {
    code: "cloudflare-undoes-block",
    title: Text::fixed("Cloudflare's block and yours cancel out", "Cloudflare bölümü sizinkiyle çakışıyor"),
    about: Text::fixed(
        "Cloudflare's managed groups merge with yours for the same crawler. Allow: / and Disallow: / are equally \
         long, and Allow wins a tie.",
        "Cloudflare'in yönettiği gruplar aynı bot için sizinkilerle birleşir. Allow: / ile Disallow: / eşit \
         uzunluktadır ve eşitlikte Allow kazanır.",
    ),
    before: "# BEGIN Cloudflare Managed content\n\
        User-agent: *\n\
        Allow: /\n\
        # END Cloudflare Managed Content\n\
        User-agent: *\n\
        Disallow: /",
    after: "# With the managed robots.txt switched off:\nUser-agent: *\nDisallow: /",
    run,
};

enum Problem {
    Theirs { other: usize },
    Yours { other: usize },
    ForGood { other: usize },
}

impl From<Problem> for Text {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Theirs { other } => Text::new(
                format!(
                    "Cloudflare's Allow on line {other} undoes this Disallow. With a * at its end, the Disallow is \
                     longer and wins again."
                ),
                format!(
                    "Cloudflare'in {other}. satırdaki Allow kuralı bu Disallow'u geçersiz kılıyor. Sonuna * eklenirse \
                     Disallow uzar ve yeniden kazanır."
                ),
            ),
            Problem::Yours { other } => Text::new(
                format!("This Allow undoes Cloudflare's Disallow on line {other}."),
                format!("Bu Allow, Cloudflare'in {other}. satırdaki Disallow kuralını geçersiz kılıyor."),
            ),
            Problem::ForGood { other } => Text::new(
                format!(
                    "Cloudflare's Allow on line {other} undoes this Disallow, and a * would not make it longer. \
                     Switch off the managed robots.txt in Cloudflare's dashboard."
                ),
                format!(
                    "Cloudflare'in {other}. satırdaki Allow kuralı bu Disallow'u geçersiz kılıyor; * eklemek de onu \
                     uzatmaz. Cloudflare panelinden yönetilen robots.txt özelliğini kapatın."
                ),
            ),
        }
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    let managed = &context.outline.managed;
    for (reader, conflict) in context.conflicts().filter(|(_, conflict)| conflict.overlap == Overlap::Tie) {
        let (allow, disallow) = (conflict.winner, context.document.line(conflict.loser));
        // After a `$` a star would change what the rule matches, and Yandex does not count stars.
        let can_lengthen = !disallow.value().ends_with(b"$") && context.readers[reader].dialect() != Dialect::Yandex;
        let observation = match (managed.contains(&allow), managed.contains(&disallow.number)) {
            (true, false) if can_lengthen => {
                let longer = LineEdit::revalued(&disallow, &format!("{}*", disallow.value_text()));
                let fix = Fix::choice(Remedy::Lengthen, longer);
                Severity::Error.at(disallow.number, Problem::Theirs { other: allow }).against(allow).fixed_by(fix)
            }
            (true, false) => Severity::Warning.at(disallow.number, Problem::ForGood { other: allow }).against(allow),
            (false, true) => {
                Severity::Warning.at(allow, Problem::Yours { other: disallow.number }).against(disallow.number)
            }
            _ => continue,
        };
        found.push(observation.among([reader]).shown_by(conflict.example.clone()));
    }
}
