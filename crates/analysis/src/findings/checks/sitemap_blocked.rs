//! A Sitemap line points to a URL that the file blocks.

use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::tasks::Task;
use crate::text::Text;
use robotsmith_matcher::{Field, Url};

pub(super) const CHECK: Check = Check {
    code: "sitemap-blocked",
    title: Text::fixed("The sitemap is blocked", "Site haritası engelli"),
    about: Text::fixed(
        "A crawler fetches a sitemap only if the rules of the sitemap's own host allow it.",
        "Bir bot site haritasını ancak haritanın bulunduğu sunucunun kuralları izin veriyorsa çeker.",
    ),
    before: "User-agent: *\nDisallow: /*.xml\nSitemap: https://example.com/sitemap.xml",
    after: "User-agent: *\nAllow: /sitemap.xml$\nDisallow: /*.xml\nSitemap: https://example.com/sitemap.xml",
    run,
};

struct SitemapBlocked {
    other: usize,
}

impl From<SitemapBlocked> for Text {
    fn from(SitemapBlocked { other }: SitemapBlocked) -> Self {
        Text::new(
            format!("Line {other} blocks this sitemap's path."),
            format!("Satır {other} bu site haritasının yolunu engelliyor."),
        )
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    let site = context.scope.site.as_ref();
    // Without the site, the sitemap may lie on another host, with a robots.txt of its own.
    let severity = if site.is_some() { Severity::Error } else { Severity::Warning };
    for engine in context.search_engines().into_iter().filter(|engine| context.blocker(engine.reader, "/").is_none()) {
        for line in context.lines().filter(|line| line.field() == Field::Sitemap) {
            let value = line.value_text();
            let url = Url::prepare(&value);
            if !url.has_scheme() || site.is_some_and(|site| !site.holds(&url)) {
                continue;
            }
            let path = url.path.as_str().to_owned();
            let Some(rule) = context.blocker(engine.reader, &path) else { continue };
            let task = Task::Decide { agent: engine.token.clone(), path: path.clone(), allow: true, folder: false };
            let observation = severity
                .at(line.number, SitemapBlocked { other: rule.line() })
                .against(rule.line())
                .among([engine.reader]);
            found.push(observation.shown_by(path).fixed_by(Fix::choice(Remedy::Allow, task)));
        }
    }
}
