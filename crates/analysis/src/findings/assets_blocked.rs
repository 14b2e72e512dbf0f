//! Style sheets or scripts that a search engine needs in order to see pages.

use super::{Context, Draft, Severity};
use crate::tasks::blanket;

/// Folders that hold a site's styles or scripts wherever they are used, each with a file to expect in it.
const FOLDERS: [(&str, &str); 12] = [
    ("/css", "site.css"), ("/styles", "site.css"), ("/stylesheets", "site.css"),
    ("/js", "site.js"), ("/javascript", "site.js"), ("/javascripts", "site.js"),
    ("/assets", "site.css"), ("/_next", "static/main.js"), ("/_next/static", "main.js"),
    ("/wp-content", "themes/theme/style.css"), ("/wp-content/themes", "theme/style.css"), ("/wp-includes", "js/jquery/jquery.js"),
];

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let Some((position, audience, _)) = context.vital().into_iter().next().filter(|(_, audience, _)| blanket(&audience.rules).is_none()) else { return };
    for rule in audience.rules.rules().iter().filter(|rule| !rule.allow) {
        let pattern = str::from_utf8(audience.rules.pattern(rule).text).unwrap_or_default();
        let in_folder = FOLDERS.iter().find(|(folder, _)| pattern.trim_end_matches('/') == *folder).map(|(folder, file)| format!("{folder}/{file}"));
        let by_ending = || ["css", "js"].into_iter().find(|ending| pattern.trim_start_matches('/').strip_prefix("*.") == Some(ending));
        let example = in_folder.or_else(|| by_ending().map(|ending| format!("/site.{ending}")));
        if let Some(example) = example.filter(|example| context.blocker(position, example) == Some(rule)) {
            let also = context.readers_blocked_at(rule.line(), &example);
            found.push(Severity::Warning.at(rule.line(), "assets-blocked").among(also).shown_by(example));
        }
    }
}
