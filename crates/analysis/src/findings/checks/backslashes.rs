//! A path written as on Windows.

use crate::findings::{Check, Context, Observation, Severity, Spoils};
use crate::meaning::is_windows_path;
use crate::text::Text;

pub(super) const CHECK: Check = Check {
    code: "backslashes",
    title: Text::fixed("Backslashes in a path", "Yolda ters eğik çizgi"),
    about: Text::fixed(
        "The folders of a URL are divided by /, on Windows servers too.",
        "URL'deki klasörler Windows sunucularında da / ile ayrılır.",
    ),
    before: "User-agent: *\nDisallow: \\admin\\",
    after: "User-agent: *\nDisallow: /admin/",
    run,
};

struct Backslashes;

impl From<Backslashes> for Text {
    fn from(_: Backslashes) -> Self {
        Text::fixed(
            "This pattern has \\ where URLs have /, so it misses them.",
            "Bu desende URL'lerdeki / yerine \\ var; onları kaçırır.",
        )
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for line in context.rules_with_symbols.iter().filter(|line| is_windows_path(&line.value_text())) {
        let observation = Severity::Warning.at(line.number, Backslashes);
        found.push(observation.spoiling(Spoils::Line).fixed_by(context.pattern_repair(line)));
    }
}
