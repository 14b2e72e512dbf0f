//! A Crawl-delay that holds Bing to few pages a day.

use crate::findings::{Check, Context, Fix, Observation, Remedy, Severity};
use crate::tasks::LineEdit;
use crate::text::Text;
use robotsmith_matcher::Field;

pub(super) const CHECK: Check = Check {
    code: "long-crawl-delay",
    title: Text::fixed("A long Crawl-delay", "Uzun bir Crawl-delay"),
    about: Text::fixed(
        "Bing fetches at most one URL in each delay, so on a large site new pages take long to appear. Google and \
         Yandex ignore the line.",
        "Bing her bekleme süresinde en çok bir URL çeker; büyük bir sitede yeni sayfaların görünmesi uzun sürer. \
         Google ve Yandex bu satırı yok sayar.",
    ),
    before: "User-agent: *\nCrawl-delay: 60\nDisallow: /cart/",
    after: "User-agent: *\nDisallow: /cart/",
    run,
};

struct LongCrawlDelay {
    count: usize,
}

impl From<LongCrawlDelay> for Text {
    fn from(LongCrawlDelay { count }: LongCrawlDelay) -> Self {
        Text::new(
            format!("With this delay, Bing fetches at most {count} URLs a day."),
            format!("Bu beklemeyle Bing günde en çok {count} URL çeker."),
        )
    }
}

const LONG_FROM_SECONDS: f64 = 10.0;
const SECONDS_A_DAY: f64 = 86_400.0;

fn run(context: &Context, found: &mut Vec<Observation>) {
    let Some(bing) = context.reader_named("bingbot") else { return };
    for line in context.lines().filter(|line| line.field() == Field::CrawlDelay) {
        let seconds = line.value_text().parse().unwrap_or(0.0);
        if seconds >= LONG_FROM_SECONDS && context.readers[bing].selection.contains(line.number) {
            let problem = LongCrawlDelay { count: (SECONDS_A_DAY / seconds) as usize };
            found.push(
                Severity::Note
                    .at(line.number, problem)
                    .affecting_site()
                    .fixed_by(Fix::choice(Remedy::Remove, LineEdit::Remove(line.number))),
            );
        }
    }
}
