//! A name that is nearly a known crawler's.

use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity, Spoils};
use crate::meaning::letters;
use crate::reader::token_of;
use crate::tasks::LineEdit;
use crate::text::Text;
use robotsmith_matcher::{Basis, Crawler, Dialect};
use std::sync::LazyLock;

pub(super) const CHECK: Check = Check {
    code: "misspelt-crawler",
    title: Text::fixed("Misspelt crawler name", "Yanlış yazılmış bot adı"),
    about: Text::fixed(
        "A name must be the crawler's token, in any case. Google also stops reading a name at its first space or \
         digit.",
        "Ad, büyük küçük harf fark etmeksizin botun tam adı olmalıdır. Google ayrıca adı ilk boşlukta veya rakamda \
         keser.",
    ),
    before: "User-agent: Googelbot\nDisallow: /private/",
    after: "User-agent: Googlebot\nDisallow: /private/",
    run,
};

enum Problem {
    Nobody { agent: String, meant: String },
    Nameless,
    Other { agent: String, meant: String, reader: String },
}

impl From<Problem> for Text {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Nobody { agent, meant } => Text::new(
                format!("“{agent}” is not the token {meant}, so that crawler may skip this group."),
                format!("“{agent}”, {meant} adı değil; o bot bu grubu atlayabilir."),
            ),
            Problem::Nameless => Text::fixed(
                "This line names nobody. A name has no wildcards; only * alone stands for all.",
                "Bu satır kimseyi adlandırmıyor. Adda joker olmaz; yalnızca tek başına * herkesi temsil eder.",
            ),
            Problem::Other { agent, meant, reader } => Text::new(
                format!("“{agent}” looks like {meant}, but Google reads it as {reader}."),
                format!("“{agent}” {meant} gibi görünüyor ama Google bunu {reader} olarak okur."),
            ),
        }
    }
}

/// Shorter names can differ by a letter and still be different crawlers.
const SHORTEST_WITH_SLIP: usize = 9;

fn is_near(known: &str, written: &str) -> bool {
    if known.len() < SHORTEST_WITH_SLIP || known.len().abs_diff(written.len()) > 1 {
        return known == written;
    }
    // Comparing the ends first spares most names the slower measure.
    let shares_an_end = known[..3] == written[..3] || known.ends_with(&written[written.len() - 3..]);
    shares_an_end && strsim::osa_distance(known, written) <= 1
}

/// The crawler that a name misspells.
fn meant_by(token: &str) -> Option<&'static Crawler> {
    static KNOWN: LazyLock<Vec<(String, &Crawler)>> =
        LazyLock::new(|| Crawler::catalogue().iter().map(|crawler| (letters(&crawler.token), crawler)).collect());
    // An operator's variants, such as SemrushBot-SA and -BA, differ by a letter on purpose.
    let is_variant =
        token.rsplit_once('-').is_some_and(|(family, ending)| ending.len() <= 3 && Crawler::known(family).is_some());
    if is_variant || Crawler::known(token).is_some() || Crawler::is_retired(token) || token.contains(',') {
        return None;
    }
    let written = letters(token);
    KNOWN.iter().find(|(known, _)| is_near(known, &written)).map(|(_, crawler)| *crawler)
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for line in context.agent_lines() {
        let agent = token_of(line.value());
        if agent.is_empty() || (agent.starts_with('*') && agent.len() > 1 && !agent.contains(' ')) {
            let observation = Severity::Warning.at(line.number, Problem::Nameless);
            found.push(observation.among(context.everyone()).spoiling(Spoils::Line));
            continue;
        }
        let reads_line = |crawler: &&Crawler| {
            let selection = context.select(crawler);
            selection.basis == Basis::Own && selection.agent_lines.contains(&line.number)
        };
        let Some(crawler) = meant_by(&agent).filter(|crawler| !reads_line(crawler)) else { continue };
        let meant = crawler.token.to_string();
        // Giving a crawler a group of its own takes the `*` rules from it, so this is for the user to decide.
        let fix = Fix::choice(Remedy::Correct, LineEdit::revalued(&line, &meant));
        let readers = context.readers_of(line.number).into_iter().chain(context.reader_named(&meant));
        let mistaken = Crawler::catalogue().iter().filter(|other| other.dialect == Dialect::Google).find(reads_line);
        let observation = match mistaken {
            Some(other) => {
                Severity::Error.at(line.number, Problem::Other { agent, meant, reader: other.token.to_string() })
            }
            None => Severity::Warning.at(line.number, Problem::Nobody { agent, meant }),
        };
        found.push(observation.among(readers).spoiling(Spoils::Line).fixed_by(fix));
    }
}
