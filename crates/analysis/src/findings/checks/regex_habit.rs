//! Regular-expression syntax, which crawlers take literally.

use crate::findings::{Check, Context, Observation, Severity, Spoils};
use crate::meaning::regex_syntax_in;
use crate::text::Text;
use robotsmith_matcher::Field;

pub(super) const CHECK: Check = Check {
    code: "regex-habit",
    title: Text::fixed("Regular-expression syntax", "Düzenli ifade sözdizimi"),
    about: Text::fixed(
        "Only * and a final $ are special. Every other character stands for itself.",
        "Yalnızca * ve sondaki $ özeldir. Diğer her karakter kendisini temsil eder.",
    ),
    before: "User-agent: *\nDisallow: ^/search.*$",
    after: "User-agent: *\nDisallow: /search",
    run,
};

struct RegexHabit {
    syntax: String,
}

impl From<RegexHabit> for Text {
    fn from(RegexHabit { syntax }: RegexHabit) -> Self {
        Text::new(
            format!("“{syntax}” is not a regular expression here: the URL must contain those very characters."),
            format!("“{syntax}” burada düzenli ifade değildir: URL tam olarak bu karakterleri içermelidir."),
        )
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for line in &context.rules_with_symbols {
        let Some(syntax) = regex_syntax_in(&line.value_text()) else { continue };
        let blocks_nothing = line.field() == Field::Disallow && !matches!(line.value()[0], b'/' | b'*');
        let severity = if blocks_nothing { Severity::Error } else { Severity::Warning };
        let observation = severity.at(line.number, RegexHabit { syntax: syntax.into() });
        found.push(observation.spoiling(Spoils::Line).fixed_by(context.pattern_repair(line)));
    }
}
