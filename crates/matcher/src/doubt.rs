//! What is not known about a crawler. Each doubt is a second way of reading the file; a verdict is uncertain only
//! where that second reading gives another one.

use crate::crawler::Crawler;
use crate::dialect::{Dialect, Ranking, Syntax};
use crate::document::{Document, READ_LIMIT};
use crate::line::{Field, Line, Spelling};

/// Why a verdict may not be the crawler's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// The operator does not promise to obey the file.
    MayIgnoreFile,
    /// It may also follow another crawler's group.
    Fallback,
    /// It may not read the `*` group.
    StarGroup,
    /// Sources differ on whether the first or the longest match wins.
    Order,
    /// Whether it respells this URL before matching.
    UrlSpelling,
    /// Where it stops reading a large file.
    ReadLimit,
    /// Whether Yandex's 500 KB are 500,000 bytes.
    SizeUnit,
    /// What Yandex does past its stated 2,048 rules.
    RuleCount,
    /// What Yandex does with a rule past its stated 1,024 characters.
    RuleLength,
    /// Whether an empty Disallow cancels `Disallow: /` for Bing.
    EmptyDisallow,
    /// Whether Bing reads keys by prefix, or without a colon.
    LooseKey,
    /// Whether allowing `index.html` allows its folder for Bing.
    IndexHtml,
    /// Whether a byte order mark spoils line 1 for Bing's crawler as it did in Bing's tester.
    Bom,
    /// Whether Bing matches a rule with raw non-ASCII characters.
    RawCharacters,
}

const YANDEX_STATED_RULES: usize = 2_048;
const YANDEX_STATED_LENGTH: usize = 1_024;

/// The other syntaxes that the crawler may have, where the file holds something that they would read differently.
pub(crate) fn other_syntaxes(document: &Document, crawler: &Crawler) -> Vec<(Doubt, Syntax)> {
    let usual = crawler.dialect.syntax();
    let size = document.bytes().len();
    let any = |test: fn(&Line) -> bool| document.sparse_lines().any(|line| test(&line));
    let mut others = Vec::new();
    let mut consider = |applies: bool, doubt, syntax| {
        if applies {
            others.push((doubt, syntax));
        }
    };

    consider(crawler.order_disputed, Doubt::Order, Syntax { ranking: Ranking::FileOrder, ..usual });
    let limit_known = matches!(crawler.dialect, Dialect::Google | Dialect::Yandex);
    consider(size > READ_LIMIT && !limit_known, Doubt::ReadLimit, Syntax { read_limit: usize::MAX, ..usual });
    if crawler.dialect == Dialect::Yandex && size <= READ_LIMIT {
        consider(size > 500_000, Doubt::SizeUnit, Syntax { open_above_bytes: 500_000, ..usual });
        let many = document.line_count() > YANDEX_STATED_RULES;
        consider(many, Doubt::RuleCount, Syntax { open_above_rules: YANDEX_STATED_RULES, ..usual });
        let long = any(|line| line.value().len() > YANDEX_STATED_LENGTH);
        consider(long, Doubt::RuleLength, Syntax { longest_rule: YANDEX_STATED_LENGTH, ..usual });
    }
    if crawler.dialect == Dialect::Bing {
        let empty = any(|line| line.field() == Field::Disallow && line.value().is_empty());
        consider(empty, Doubt::EmptyDisallow, Syntax { empty_disallow_allows_all: true, ..usual });
        let loose = any(|line| line.spelling() == Spelling::Extended || !(line.has_colon() || line.value().is_empty()));
        consider(loose, Doubt::LooseKey, Syntax { loosest_key: Spelling::Extended, needs_colon: false, ..usual });
        let index = any(|line| line.field() == Field::Allow && crate::rules::index_folder(line.value()).is_some());
        consider(index, Doubt::IndexHtml, Syntax { index_html_allows_folder: true, ..usual });
        consider(document.has_bom(), Doubt::Bom, Syntax { skips_bom: true, ..usual });
        let raw = !document.bytes().is_ascii() && any(|line| !line.value().is_ascii());
        consider(raw, Doubt::RawCharacters, Syntax { encodes_non_ascii: true, ..usual });
    }
    others
}
