//! A web page, a word-processor file or binary data in place of a robots.txt.

use crate::findings::{Check, Context, Observation, Severity};
use crate::text::Text;
use robotsmith_matcher::Disguise;

pub(super) const CHECK: Check = Check {
    code: "not-robots-txt",
    title: Text::fixed("Not a robots.txt", "Bu bir robots.txt değil"),
    about: Text::fixed(
        "Servers often answer with an error page or a login form. Crawlers scan it for valid lines, usually find \
         none, and crawl everything.",
        "Sunucular sıkça hata sayfası veya giriş formu döndürür. Botlar içinde geçerli satır arar, çoğunlukla bulamaz \
         ve her şeyi tarar.",
    ),
    before: "<html><body>Page not found</body></html>",
    after: "User-agent: *\nDisallow: /admin/",
    run,
};

enum Problem {
    Html,
    RichText,
    Binary,
    Code { language: &'static str },
}

impl From<Problem> for Text {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Html => Text::fixed("The file is HTML, not plain text.", "Dosya düz metin değil, HTML."),
            Problem::RichText => Text::fixed(
                "The file is rich text (RTF), not plain text.",
                "Dosya düz metin değil, zengin metin (RTF).",
            ),
            Problem::Code { language } => Text::new(
                format!(
                    "The file is {language} code that makes a robots.txt. Test the file that the site serves instead."
                ),
                format!("Dosya, robots.txt üreten bir {language} kodu. Bunun yerine sitenin sunduğu dosyayı sınayın."),
            ),
            Problem::Binary => Text::fixed("The file is binary data, not text.", "Dosya metin değil, ikili veri."),
        }
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    let problem = match context.document.disguise() {
        Some(Disguise::Html) => Problem::Html,
        Some(Disguise::RichText) => Problem::RichText,
        Some(Disguise::Binary) => Problem::Binary,
        Some(Disguise::Php) => Problem::Code { language: "PHP" },
        Some(Disguise::Liquid) => Problem::Code { language: "Shopify Liquid" },
        Some(Disguise::Script) => Problem::Code { language: "Next.js" },
        Some(Disguise::Utf16) | None => return,
    };
    found.push(Severity::Error.at(1, problem).among(context.everyone()));
}
