//! A file or rule past what crawlers read.

use crate::findings::{Check, Context, Observation, Severity};
use crate::text::{Text, plural};
use robotsmith_matcher::{Basis, Dialect, Field};

pub(super) const CHECK: Check = Check {
    code: "size-limit",
    title: Text::fixed("Past a size limit", "Boyut sınırı aşılmış"),
    about: Text::fixed(
        "Google reads 512,000 bytes and drops the rest. Yandex treats the site as open if the file is larger, and \
         states limits of 2,048 rules and 1,024 characters a rule.",
        "Google 512.000 bayt okur, gerisini atar. Yandex dosya daha büyükse siteyi açık sayar; ayrıca 2.048 kural ve \
         kural başına 1.024 karakter sınırı bildirir.",
    ),
    before: "User-agent: *\n\
        Disallow: /product/1\n\
        Disallow: /product/2\n\
        # and so on, for more than 512,000 bytes",
    after: "User-agent: *\nDisallow: /product/",
    run,
};

enum Problem {
    File { bytes: usize, count: usize, cut_rule: Option<String> },
    ManyRules,
    TooManyRules,
    LongRule,
}

impl From<Problem> for Text {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::File { bytes, count, cut_rule } => {
                let mut english = format!(
                    "The file has {bytes} bytes. Google stops on this line and loses {count} {}; Yandex ignores the \
                     whole file.",
                    plural(count, "rule", "rules")
                );
                let mut turkish = format!(
                    "Dosya {bytes} bayt. Google bu satırda durur ve {count} kuralı kaçırır; Yandex dosyanın tamamını \
                     yok sayar."
                );
                if let Some(rule) = cut_rule {
                    english += &format!(" Google reads this line as “{rule}”, which can match far more URLs.");
                    turkish +=
                        &format!(" Google bu satırı “{rule}” olarak okur; bu çok daha fazla URL ile eşleşebilir.");
                }
                Text::new(english, turkish)
            }
            Problem::ManyRules => Text::fixed(
                "This is rule 2,049 for Yandex, which does not say what it does past 2,048.",
                "Bu, Yandex için 2.049. kural; 2.048'den sonra ne yaptığını belirtmiyor.",
            ),
            Problem::TooManyRules => Text::fixed(
                "With 10,000 rules or more, Yandex's published parser allows everything.",
                "10.000 ve üzeri kuralda Yandex'in yayımlanmış ayrıştırıcısı her şeye izin verir.",
            ),
            Problem::LongRule => Text::fixed(
                "This rule is longer than Yandex's 1,024 characters. Google cuts a line at 16,663 bytes.",
                "Bu kural Yandex'in 1.024 karakter sınırından uzun. Google satırı 16.663 baytta keser.",
            ),
        }
    }
}

/// Yandex states these limits, but not what it does past them.
const YANDEX_RULES: usize = 2_048;
const YANDEX_RULE_LENGTH: usize = 1_024;

fn run(context: &Context, found: &mut Vec<Observation>) {
    let document = context.document;
    if let Some(line) = document.first_unread_line() {
        let count =
            document.sparse_lines_in(line..document.line_count() + 1).filter(|line| line.field().is_rule()).count();
        let cut_rule = document.cut_rule().map(|rule| rule.text().into_owned());
        let example = context.readers_of(line).into_iter().find_map(|reader| context.example_of(reader, line));
        let problem = Problem::File { bytes: document.bytes().len(), count, cut_rule };
        return found.push(Severity::Error.at(line, problem).among(context.everyone()).shown_by(example));
    }
    for (position, reader) in context.readers.iter().enumerate() {
        if reader.dialect() != Dialect::Yandex {
            continue;
        }
        if let Some(rule) = reader.rules.rules().get(YANDEX_RULES) {
            found.push(Severity::Warning.at(rule.line(), Problem::ManyRules).among([position]));
        }
        if reader.crawlers.iter().any(|crawler| context.select(crawler).basis == Basis::Oversize) {
            let first_group = context.lines().find(|line| line.field() == Field::UserAgent);
            let line = first_group.map_or(1, |line| line.number);
            found.push(Severity::Error.at(line, Problem::TooManyRules).among([position]));
        }
    }
    for line in context.rule_lines().filter(|line| line.value().len() > YANDEX_RULE_LENGTH) {
        found.push(Severity::Warning.at(line.number, Problem::LongRule));
    }
}
