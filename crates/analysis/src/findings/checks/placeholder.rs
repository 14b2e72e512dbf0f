//! A router's or template's placeholder, which crawlers take literally.

use crate::findings::{Check, Context, Observation, Severity, Spoils};
use crate::meaning::placeholder_in;
use crate::text::Text;

pub(super) const CHECK: Check = Check {
    code: "placeholder",
    title: Text::fixed("A placeholder in a pattern", "Desende yer tutucu"),
    about: Text::fixed(
        "Routers and templates write :id, [slug] or {name} for a part that varies. In a robots.txt that is written as \
         *.",
        "Yönlendiriciler ve şablonlar değişen kısım için :id, [slug] veya {name} yazar. robots.txt dosyasında bunun \
         karşılığı * işaretidir.",
    ),
    before: "User-agent: *\nDisallow: /orders/:id/invoice",
    after: "User-agent: *\nDisallow: /orders/*/invoice",
    run,
};

struct Placeholder {
    placeholder: String,
}

impl From<Placeholder> for Text {
    fn from(Placeholder { placeholder }: Placeholder) -> Self {
        Text::new(
            format!(
                "Crawlers take “{placeholder}” literally, so this rule matches only URLs with those very characters."
            ),
            format!(
                "Botlar “{placeholder}” ifadesini olduğu gibi alır; bu kural yalnızca tam bu karakterleri içeren \
                 URL'lerle eşleşir."
            ),
        )
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for line in &context.rules_with_symbols {
        let Some(placeholder) = placeholder_in(&line.value_text()).map(str::to_owned) else { continue };
        let observation = Severity::Warning.at(line.number, Placeholder { placeholder });
        found.push(observation.spoiling(Spoils::Line).fixed_by(context.pattern_repair(line)));
    }
}
