//! A site that is open to search, and whose file names no sitemap.

use crate::findings::{Check, Context, Observation, Severity};
use crate::text::Text;
use robotsmith_matcher::Field;

pub(super) const CHECK: Check = Check {
    code: "no-sitemap",
    title: Text::fixed("The file names no sitemap", "Dosyada site haritası yok"),
    about: Text::fixed(
        "A Sitemap line tells every search engine where the list of your pages is, also those that you have not \
         submitted it to.",
        "Sitemap satırı, sayfa listenizin yerini onu göndermediğiniz arama motorlarına da bildirir.",
    ),
    before: "User-agent: *\nDisallow: /cart/",
    after: "User-agent: *\nDisallow: /cart/\n\nSitemap: https://example.com/sitemap.xml",
    run,
};

struct NoSitemap;

impl From<NoSitemap> for Text {
    fn from(_: NoSitemap) -> Self {
        Text::fixed(
            "Add a line with Sitemap: and the full URL of your sitemap.",
            "Sitemap: ve site haritanızın tam URL'sini içeren bir satır ekleyin.",
        )
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    let is_open = context.search_engines().iter().any(|engine| context.blocker(engine.reader, "/").is_none());
    // Without a site, the file is a sketch or a template, which has no sitemap to name.
    let is_of_a_site = context.scope.site.is_some() && context.document.line_count() > 0;
    if is_of_a_site && is_open && context.document.sparse_lines().all(|line| line.field() != Field::Sitemap) {
        let observation = Severity::Note.at(context.document.line_count(), NoSitemap).about_no_line();
        found.push(observation.among(context.everyone()).affecting_site());
    }
}
