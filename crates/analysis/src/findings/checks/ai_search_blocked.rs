//! Crawlers that fetch pages in order to cite them in AI answers are shut out, often along with those that train models.

use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::tasks::{Task, block_all_rule};
use crate::text::Text;
use crate::text::short_list;
use robotsmith_matcher::Purpose;

pub(super) const CHECK: Check = Check {
    code: "ai-search-blocked",
    title: Text::fixed("AI search cannot crawl the site", "Yapay zekâ araması siteyi tarayamıyor"),
    about: Text::fixed(
        "These crawlers fetch pages in order to cite and link them in answers. Training uses other crawlers, which \
         can be blocked alone.",
        "Bu botlar sayfaları yanıtlarda kaynak gösterip bağlantı vermek için çeker. Eğitim için başka botlar \
         kullanılır; onlar tek başına engellenebilir.",
    ),
    before: "User-agent: GPTBot\nUser-agent: OAI-SearchBot\nDisallow: /",
    after: "User-agent: GPTBot\nDisallow: /",
    run,
};

struct AiSearchBlocked {
    crawlers: String,
}

impl From<AiSearchBlocked> for Text {
    fn from(AiSearchBlocked { crawlers }: AiSearchBlocked) -> Self {
        Text::new(
            format!("The site is closed to {crawlers}. Is that intended?"),
            format!("Site şunlara kapalı: {crawlers}. İstenen bu mu?"),
        )
    }
}

fn run(context: &Context, found: &mut Vec<Observation>) {
    // Where search engines are shut out too, that is the finding.
    if context.search_engines().iter().any(|engine| context.blocker(engine.reader, "/").is_some()) {
        return;
    }
    let (mut tokens, mut readers, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    for (position, reader) in context.readers.iter().enumerate() {
        let Some(rule) = block_all_rule(&reader.rules).filter(|_| context.blocker(position, "/").is_some()) else {
            continue;
        };
        for crawler in reader.crawlers.iter().filter(|crawler| crawler.purpose == Purpose::AiSearch) {
            tokens.push(crawler.token.to_string());
            readers.push(position);
            lines.push(rule.line());
        }
    }
    if let Some(&line) = lines.iter().min() {
        let observation = Severity::Note.at(line, AiSearchBlocked { crawlers: short_list(&tokens) }).among(readers);
        let fix = Fix::choice(Remedy::Allow, Task::Policy { tokens, allow: true });
        found.push(observation.naming_crawlers().affecting_site().fixed_by(fix));
    }
}
