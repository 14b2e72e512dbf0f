//! A pattern that Google escapes for its author, and Bing or Yandex does not.

use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity, Spoils};
use crate::helper::read_back;
use crate::tasks::LineEdit;
use crate::text::Text;
use robotsmith_matcher::edit::input;
use robotsmith_matcher::{Dialect, Flaw};

pub(super) const CHECK: Check = Check {
    code: "needs-escaping",
    title: Text::fixed("A rule that needs escaping", "Kodlanması gereken kural"),
    about: Text::fixed(
        "Percent escapes in upper case work for every crawler. Google converts other spellings itself; in their \
         testers, Yandex and often Bing did not.",
        "Büyük harfli yüzde kodları her botta çalışır. Google diğer yazımları kendi dönüştürür; test araçlarında \
         Yandex ve çoğu kez Bing dönüştürmedi.",
    ),
    before: "User-agent: *\nDisallow: /ürün/",
    after: "User-agent: *\nDisallow: /%C3%BCr%C3%BCn/",
    run,
};

enum Problem {
    NonAscii,
    LowerCase,
}

impl From<Problem> for Text {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::NonAscii => Text::fixed(
                "The non-ASCII characters in this rule are not escaped, so it matches nothing.",
                "Bu kuraldaki ASCII dışı karakterler kodlanmamış; kural eşleşmez.",
            ),
            Problem::LowerCase => Text::fixed(
                "The escapes in this rule are in lower case, so it matches nothing.",
                "Bu kuraldaki yüzde kodları küçük harfli; kural eşleşmez.",
            ),
        }
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for line in
        context.rules_with_symbols.iter().filter(|line| !line.value().is_ascii() || line.value().contains(&b'%'))
    {
        let flaw_for = |dialect| Flaw::of(line.value(), dialect);
        let problem = match (flaw_for(Dialect::Google), flaw_for(Dialect::Yandex)) {
            (None, Some(Flaw::RawNonAscii)) => Problem::NonAscii,
            (None, Some(Flaw::LowerCaseEscape)) => Problem::LowerCase,
            _ => continue,
        };
        let mut readers = context.readers_of(line.number);
        readers.retain(|&reader| flaw_for(context.readers[reader].dialect()).is_some());
        if readers.is_empty() {
            continue;
        }
        let escaped = input::escaped(line.value());
        let example = read_back(escaped.as_bytes()).map(|meant| meant.matching);
        let fix = Fix::spelling(Remedy::Escape, LineEdit::revalued(line, &escaped));
        let observation = Severity::Warning.at(line.number, problem).among(readers).shown_by(example);
        found.push(observation.spoiling(Spoils::Line).fixed_by(fix));
    }
}
