//! Paths joined by commas, semicolons or bars are read as one. With spaces they match nothing: see `never_matches`.

use crate::findings::{Check, Context, Observation, Severity, Spoils};
use crate::meaning::listed_paths;
use crate::text::Text;

pub(super) const CHECK: Check = Check {
    code: "several-paths",
    title: Text::fixed("Several paths on one line", "Tek satırda birden çok yol"),
    about: Text::fixed(
        "A rule takes one pattern. Commas and semicolons are part of it.",
        "Bir kural tek desen alır. Virgül ve noktalı virgül desenin parçasıdır.",
    ),
    before: "User-agent: *\nDisallow: /cart/,/checkout/",
    after: "User-agent: *\nDisallow: /cart/\nDisallow: /checkout/",
    run,
};

struct SeveralPaths;

impl From<SeveralPaths> for Text {
    fn from(_: SeveralPaths) -> Self {
        Text::fixed("This list is read as one long path.", "Bu liste tek bir uzun yol olarak okunur.")
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for line in context.rules_with_symbols.iter().filter(|line| listed_paths(&line.value_text()).is_some()) {
        let observation = Severity::Warning.at(line.number, SeveralPaths);
        found.push(observation.spoiling(Spoils::Line).fixed_by(context.pattern_repair(line)));
    }
}
