//! The guide's sections, each with an example whose verdicts the tests check.

use crate::t;
use serde::{Deserialize, Serialize};

/// One section.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    /// Its anchor.
    pub id: String,
    /// Its heading.
    pub title: String,
    /// Its paragraphs.
    pub paragraphs: Vec<String>,
    /// The example file.
    pub robots: String,
    /// The crawler to test it as.
    pub agent: String,
    /// The example's URLs, and whether the text says that each is allowed.
    pub urls: Vec<(String, bool)>,
}

/// The section that explains a finding code, if one does.
pub fn section_for(code: &str) -> Option<&'static str> {
    Some(match code {
        "no-effect" => "exception",
        "allow-in-other-group" | "group-loses-rules" | "group-runs-on" | "repeated-group" | "rule-outside-group" => {
            "groups"
        }
        "allow-loses" | "allow-too-wide" | "order-matters" => "longest",
        "tie" | "engines-disagree" => "ties",
        "never-matches" | "regex-habit" | "dollar-inside" | "several-paths" => "wildcards",
        "assets-blocked" => "wordpress",
        "site-blocked" | "home-blocked" => "staging",
        "parameter-gap" => "facets",
        "ignored-line" => "indexing",
        "sitemap-blocked" => "sitemaps",
        "cloudflare-undoes-block" => "cdns",
        "size-limit" => "short",
        _ => return None,
    })
}

/// In `urls`, `+` marks an allowed one and `-` a blocked one.
fn section(id: &str, [title, text]: [&str; 2], agent: &str, robots: &str, urls: &str) -> Section {
    Section {
        id: id.into(),
        title: title.into(),
        paragraphs: text.split(" ¶ ").map(str::to_owned).collect(),
        robots: robots.replace("; ", "\n") + "\n",
        agent: agent.into(),
        urls: urls.split(' ').map(|url| (url[1..].to_owned(), url.starts_with('+'))).collect(),
    }
}

/// The guide in the current language.
pub fn sections() -> Vec<Section> {
    let google =
        |id, words, rules: &str, urls| section(id, words, "Googlebot", &format!("User-agent: *; {rules}"), urls);
    vec![
        google(
            "exception",
            [t::guide_exception(), t::guide_exception_text()],
            "Allow: /about; Allow: /private/brochure.pdf; Disallow: /private/",
            "+/about +/contact +/private/brochure.pdf -/private/notes",
        ),
        google(
            "groups",
            [t::guide_groups(), t::guide_groups_text()],
            "Allow: /press/kit; Disallow: /drafts/; ; User-agent: Googlebot; Disallow: /press/",
            "-/press/kit +/drafts/one",
        ),
        google(
            "longest",
            [t::guide_longest(), t::guide_longest_text()],
            "Disallow: /shop/; Allow: /shop/sale/; Disallow: /shop/sale/preview",
            "+/shop/sale/boots -/shop/boots -/shop/sale/preview",
        ),
        section(
            "ties",
            [t::guide_ties(), t::guide_ties_text()],
            "YandexBot",
            "User-agent: *; Disallow: /news; Allow: /news; Disallow: /blog; Allow: /blo*",
            "+/news -/blog",
        ),
        google(
            "wildcards",
            [t::guide_wildcards(), t::guide_wildcards_text()],
            "Allow: /api/docs; Disallow: /api/; Disallow: /*.pdf$",
            "+/api/docs/v2/intro -/api/users -/files/a.pdf +/files/a.pdf?download",
        ),
        google(
            "wordpress",
            [t::guide_wordpress(), t::guide_wordpress_text()],
            "Allow: /wp-admin/admin-ajax.php; Disallow: /wp-admin/",
            "+/wp-admin/admin-ajax.php -/wp-admin/edit.php +/wp-includes/js/a.js",
        ),
        section(
            "images",
            [t::guide_images(), t::guide_images_text()],
            "Googlebot-Image",
            "User-agent: *; Disallow: /gallery/; ; User-agent: Googlebot-Image; Allow: /gallery/*.jpg$; Disallow: /gallery/",
            "+/gallery/cat.jpg -/gallery/list +/logo.png",
        ),
        google(
            "staging",
            [t::guide_staging(), t::guide_staging_text()],
            "Allow: /health$; Disallow: /",
            "+/health -/health/details -/",
        ),
        google(
            "shops",
            [t::guide_shops(), t::guide_shops_text()],
            "Allow: /checkout/return; Disallow: /checkout/; Disallow: /*?sort=; Disallow: /*&sort=",
            "+/checkout/return?order=7 -/checkout/pay -/boots?page=2&sort=price",
        ),
        google(
            "facets",
            [t::guide_facets(), t::guide_facets_text()],
            "Disallow: /*&brand=; Disallow: /*&colour=; Disallow: /*?sort=; Disallow: /*&sort=",
            "+/boots?brand=acme -/boots?brand=acme&colour=red -/boots?sort=price",
        ),
        google(
            "indexing",
            [t::guide_indexing(), t::guide_indexing_text()],
            "Allow: /old/removed-page; Disallow: /old/",
            "+/old/removed-page -/old/other",
        ),
        google(
            "sitemaps",
            [t::guide_sitemaps(), t::guide_sitemaps_text()],
            "Allow: /sitemap.xml; Disallow: /*.xml$; ; Sitemap: https://example.com/sitemap.xml",
            "+/sitemap.xml -/feed.xml",
        ),
        google(
            "cdns",
            [t::guide_cdns(), t::guide_cdns_text()],
            "Allow: /; ; User-agent: *; Disallow: /",
            "+/ +/staging-page",
        ),
        google(
            "short",
            [t::guide_short(), t::guide_short_text()],
            "Disallow: /tmp/; Disallow: /tmp/cache/; Disallow: /tmp/logs/",
            "-/tmp/cache/1 +/tmpl",
        ),
    ]
}

#[cfg(test)]
mod tests {
    use robotsmith_matcher::{Crawler, Document, Path, Reading};

    #[test]
    fn every_example_gives_the_verdicts_that_the_text_claims() {
        for section in super::sections() {
            let reading = Reading::new(&Document::parse(section.robots), &Crawler::named(&section.agent));
            for (url, allowed) in section.urls {
                assert_eq!(reading.judge(&Path::prepare(&url)).allowed, allowed, "{}: {url}", section.id);
            }
        }
    }

    #[test]
    fn findings_link_to_sections_that_exist() {
        let linked: Vec<_> =
            robotsmith_analysis::findings::CHECKS.iter().filter_map(|check| super::section_for(check.code)).collect();
        assert!(linked.len() > 20 && linked.iter().all(|id| super::sections().iter().any(|section| section.id == *id)));
    }
}
