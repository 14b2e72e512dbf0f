//! A name that its operator no longer lists.

use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::reader::token_of;
use crate::tasks::{LineEdit, line_text};
use crate::text::Text;
use robotsmith_matcher::{Basis, Crawler, Field};

pub(super) const CHECK: Check = Check {
    code: "retired-crawler",
    title: Text::fixed("Retired crawler name", "Kullanımdan kalkmış bot adı"),
    about: Text::fixed(
        "The operator no longer lists this name. The group does no harm, but may no longer reach anyone.",
        "İşletmeci bu adı artık listelemiyor. Grup zarar vermez ama artık kimseye ulaşmıyor olabilir.",
    ),
    before: "User-agent: anthropic-ai\nDisallow: /",
    after: "User-agent: ClaudeBot\nDisallow: /",
    run,
};

enum Problem {
    Replaced { agent: String, successor: String },
    Gone { agent: String },
}

impl From<Problem> for Text {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Replaced { agent, successor } => Text::new(
                format!("{agent} is no longer listed. Its operator now uses {successor}, which has no group here."),
                format!(
                    "{agent} artık listelenmiyor. İşletmecisi şimdi {successor} kullanıyor ve onun burada grubu yok."
                ),
            ),
            Problem::Gone { agent } => Text::new(
                format!("{agent} is no longer listed by its operator."),
                format!("{agent} artık işletmecisi tarafından listelenmiyor."),
            ),
        }
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    let lacks_group = |crawler: &&Crawler| !matches!(context.select(crawler).basis, Basis::Own | Basis::IgnoresFile);
    for line in context.agent_lines() {
        let agent = token_of(line.value());
        if !Crawler::is_retired(&agent) {
            continue;
        }
        let Some(successor) =
            Crawler::successor_of(&agent).filter(lacks_group).map(|crawler| crawler.token.to_string())
        else {
            found.push(Severity::Note.at(line.number, Problem::Gone { agent }));
            continue;
        };
        let readers = context.readers_of(line.number).into_iter().chain(context.reader_named(&successor));
        let fix =
            Fix::choice(Remedy::AddName, LineEdit::Insert(line.number + 1, line_text(Field::UserAgent, &successor)));
        found.push(Severity::Note.at(line.number, Problem::Replaced { agent, successor }).among(readers).fixed_by(fix));
    }
}
