//! A comment in the manner of a programming language.

use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity, Spoils};
use crate::tasks::LineEdit;
use crate::text::Text;
use robotsmith_matcher::Field;

pub(super) const CHECK: Check = Check {
    code: "comment-style",
    title: Text::fixed("A comment that does not start with #", "# ile başlamayan yorum"),
    about: Text::fixed(
        "Only # starts a comment. After //, ; or /* crawlers go on reading the value.",
        "Yorumu yalnızca # başlatır. Botlar //, ; veya /* sonrasında değeri okumayı sürdürür.",
    ),
    before: "User-agent: *\nDisallow: /cart/ // no carts",
    after: "User-agent: *\nDisallow: /cart/ # no carts",
    run,
};

struct CommentStyle {
    marker: String,
}

impl From<CommentStyle> for Text {
    fn from(CommentStyle { marker }: CommentStyle) -> Self {
        Text::new(
            format!("“{marker}” does not start a comment, so the words after it are read as part of the value."),
            format!("“{marker}” yorum başlatmaz; ardından gelen sözcükler değerin parçası sayılır."),
        )
    }
}

/// Where such a comment starts in a value, and its marker.
fn marker_in(value: &str) -> Option<(usize, &'static str)> {
    // Such a comment needs white space, which most values lack, so that is checked first.
    if !value.contains(char::is_whitespace) {
        return None;
    }
    let is_comment = |&(at, marker): &(usize, &str)| {
        let (before, after) = (&value[..at], &value[at + marker.len()..]);
        let follows_space = before.ends_with(char::is_whitespace);
        // Without a space before it, a marker may be part of the URL, unless words follow.
        let has_words = after.contains(' ');
        let is_one_word = !before.trim().is_empty() && !before.trim().contains(char::is_whitespace);
        is_one_word
            && match marker {
                // `/a; /b` is a list.
                ";" => (follows_space || has_words) && !after.trim_start().starts_with(['/', '*']),
                "//" => follows_space || after.starts_with(' '),
                "/*" => follows_space && has_words && after.ends_with("*/"),
                _ => follows_space,
            }
    };
    let places = |marker| value.rmatch_indices(marker).map(move |(at, _)| (at, marker));
    ["//", ";", "/*", "--", "<!--"].into_iter().flat_map(places).filter(is_comment).min()
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    for line in context.lines().filter(|line| !line.field().key().is_empty()) {
        let Ok(value) = str::from_utf8(line.value()) else { continue };
        let Some((at, marker)) = marker_in(value) else { continue };
        // A header pasted as a name has semicolons, and so have lists of names and of preferences.
        if marker == ";" && !line.field().is_rule() && !value[..at].ends_with(' ') {
            continue;
        }
        let words = value[at + marker.len()..].trim_end_matches("*/").trim_end_matches("-->").trim();
        let edit = LineEdit::revalued(&line, format!("{} # {words}", value[..at].trim_end()).trim_end());
        let severity = if line.field() == Field::Disallow { Severity::Error } else { Severity::Warning };
        let observation = severity.at(line.number, CommentStyle { marker: marker.into() });
        found.push(observation.spoiling(Spoils::Line).fixed_by(Fix::repair(Remedy::Repair, edit)));
    }
}
