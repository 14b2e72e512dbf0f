//! A Sitemap, Crawl-delay or other line with a value that cannot be used.

use super::{Context, Draft, Severity};
use crate::other_lines::is_valid;
use robotsmith_matcher::Field;

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    let checked = context.lines().filter(|line| !line.field().is_rule() && !super::invisible_character::has_invisible(line));
    for line in checked.filter(|line| !is_valid(line.field(), &line.value_text())) {
        let key = match line.field() {
            Field::Sitemap => "bad-value.sitemap",
            Field::CrawlDelay => "bad-value.crawl-delay",
            Field::CleanParam => "bad-value.clean-param",
            Field::ContentSignal => "bad-value.content-signal",
            Field::ContentUsage => "bad-value.content-usage",
            _ => "bad-value.license",
        };
        let draft = Severity::Warning.at(line.number, key);
        let is_relative = matches!(line.field(), Field::Sitemap | Field::License) && line.value().starts_with(b"/") && !line.value().starts_with(b"//");
        found.push(match context.scope.site.as_ref().filter(|_| is_relative) {
            Some(site) => draft.revaluing("fix.repair", &line, &format!("{site}{}", line.value_text())),
            None => draft,
        });
    }
}
