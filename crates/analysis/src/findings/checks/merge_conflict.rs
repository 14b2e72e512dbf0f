//! The markers of a merge that nobody finished.

use crate::findings::{Check, Context, Observation, Severity, Spoils};
use crate::text::Text;
use robotsmith_matcher::Line;

pub(super) const CHECK: Check = Check {
    code: "merge-conflict",
    title: Text::fixed("An unfinished merge", "Tamamlanmamış birleştirme"),
    about: Text::fixed(
        "Version control writes <<<<<<<, ======= and >>>>>>> around two versions of the same lines. Crawlers skip \
         these markers and obey both versions.",
        "Sürüm denetimi aynı satırların iki sürümünün çevresine <<<<<<<, ======= ve >>>>>>> yazar. Botlar bu \
         işaretleri atlar ve iki sürüme de uyar.",
    ),
    before: "User-agent: *\n<<<<<<< HEAD\nDisallow: /old/\n=======\nDisallow: /new/\n>>>>>>> main",
    after: "User-agent: *\nDisallow: /new/",
    run,
};

struct MergeConflict;

impl From<MergeConflict> for Text {
    fn from(_: MergeConflict) -> Self {
        Text::fixed(
            "This marker is left from a merge, so both versions are being served. Keep one and delete the markers.",
            "Bu işaret bir birleştirmeden kalmış; iki sürüm de yayında. Birini tutun ve işaretleri silin.",
        )
    }
}

fn is_marker(line: &Line, symbol: u8) -> bool {
    let text = line.bytes.trim_ascii();
    text.starts_with(&[symbol; 7]) && text.get(7).is_none_or(|&next| next == b' ')
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    let is_outer = |line: &Line| is_marker(line, b'<') || is_marker(line, b'>');
    // A row of equals signs alone may be decoration.
    if !context.document.sparse_lines().any(|line| is_outer(&line)) {
        return;
    }
    for line in
        context.document.sparse_lines().filter(|line| is_outer(line) || is_marker(line, b'=') || is_marker(line, b'|'))
    {
        found.push(Severity::Error.at(line.number, MergeConflict).among(context.everyone()).spoiling(Spoils::Group));
    }
}
