//! A rule for `?p=` misses the same parameter in second place.

use crate::example::FIRST_PARAMETER;
use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::tasks::{LineEdit, line_text};
use crate::text::Text;
use robotsmith_matcher::Field;

pub(super) const CHECK: Check = Check {
    code: "parameter-gap",
    title: Text::fixed(
        "A parameter is blocked after ?, but not after &",
        "Parametre ? sonrasında engelleniyor, & sonrasında engellenmiyor",
    ),
    about: Text::fixed(
        "The first parameter follows a ? and later ones an &. Blocking a parameter takes a rule for each.",
        "İlk parametre ? işaretini, sonrakiler & işaretini izler. Bir parametreyi engellemek için ikisine de kural \
         gerekir.",
    ),
    before: "User-agent: *\nDisallow: /*?sort=",
    after: "User-agent: *\nDisallow: /*?sort=\nDisallow: /*&sort=",
    run,
};

struct ParameterGap {
    name: String,
}

impl From<ParameterGap> for Text {
    fn from(ParameterGap { name }: ParameterGap) -> Self {
        Text::new(
            format!("?{name}= is blocked, but &{name}= is not."),
            format!("?{name}= engelleniyor ama &{name}= engellenmiyor."),
        )
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for line in context.rule_lines().filter(|line| line.field() == Field::Disallow && line.value().contains(&b'?')) {
        let value = line.value_text();
        let parts = value.trim_end_matches('*').strip_suffix('=').and_then(|rest| rest.rsplit_once("*?"));
        let Some((head, name)) = parts.filter(|(_, name)| !name.contains(['*', '&', '='])) else { continue };
        let mut readers = context.readers_of(line.number);
        let Some(&first) = readers.first() else { continue };
        let Some(blocked) = context.example_of(first, line.number) else { continue };
        let missed = blocked.replacen('?', &format!("?{FIRST_PARAMETER}&"), 1);
        if context.blocker(first, &blocked).is_none() || context.blocker(first, &missed).is_some() {
            continue;
        }
        readers.retain(|&reader| context.blocker(reader, &missed).is_none());
        let twin = LineEdit::Insert(line.number + 1, line_text(Field::Disallow, &format!("{head}*&{name}=")));
        let observation = Severity::Note.at(line.number, ParameterGap { name: name.into() }).among(readers);
        found.push(observation.shown_by(missed).fixed_by(Fix::choice(Remedy::AddRule, twin)));
    }
}
