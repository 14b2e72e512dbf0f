//! A Sitemap line points to a URL that the file blocks.

use super::{Context, Draft, Severity};
use crate::tasks::Task;
use robotsmith_matcher::{Field, Url};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for (position, _, crawler) in context.vital().into_iter().filter(|(position, ..)| context.blocker(*position, "/").is_none()) {
        for line in context.lines().filter(|line| line.field() == Field::Sitemap) {
            let value = line.value_text();
            let url = Url::prepare(&value);
            let is_here = url.has_scheme() && context.scope.site.as_ref().is_none_or(|site| site.holds(&url));
            if let Some(rule) = context.blocker(position, url.path.as_str()).filter(|_| is_here) {
                let path = url.path.as_str().to_owned();
                let task = Task::Decide { agent: crawler.token.to_string(), path: path.clone(), allow: true, folder: false };
                // Without the site, the sitemap may lie on another host, with a robots.txt of its own.
                let severity = if context.scope.site.is_some() { Severity::Error } else { Severity::Warning };
                found.push(severity.at(line.number, "sitemap-blocked").with("other", rule.line()).among([position]).shown_by(path).offering("fix.allow", task));
            }
        }
    }
}
