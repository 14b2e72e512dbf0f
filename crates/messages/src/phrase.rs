//! The core's codes in words.

use crate::{Language, t};
use robotsmith_analysis::findings::Severity;
use robotsmith_analysis::helper::ReadBack;
use robotsmith_analysis::{Access, Area, Cause, Conflict, Idle, LineChange};
use robotsmith_matcher::{Basis, Crawler, Dialect, Disguise, Document, Doubt, Field, Obedience, Purpose, Selection};
use robotsmith_project::PinCheck;

/// A count with its thousands set apart.
pub fn number(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(if Language::current() == Language::Turkish { "." } else { "," })
}

/// A share in percent, which says 0 or 100 only where that is exact.
pub fn percent(part: f64, whole: f64) -> String {
    match (part * 100.0 / whole).round() as u64 {
        0 if part > 0.0 => "<1".into(),
        100 if part < whole => ">99".into(),
        rounded => rounded.to_string(),
    }
}

/// "Allowed" or "Blocked".
pub fn verdict(allowed: bool) -> &'static str {
    if allowed { t::allowed() } else { t::blocked() }
}

/// "line 5", or that no rule matches.
pub fn deciding_line(line: Option<usize>) -> String {
    line.map_or_else(|| t::no_rule().to_owned(), |line| t::line(&line))
}

/// A crawler's token, with `*` in words.
pub fn crawler(token: &str) -> &str {
    if token == "*" { t::any_other_crawler() } else { token }
}

/// A list of crawlers, the best known first, cut short.
pub fn crawlers(tokens: &[String]) -> String {
    const FIRST: [&str; 4] = ["Googlebot", "bingbot", "YandexBot", "GPTBot"];
    let first = FIRST.into_iter().filter(|name| tokens.iter().any(|token| token == name));
    let names = first.chain(tokens.iter().map(String::as_str).filter(|token| !FIRST.contains(token))).map(crawler);
    match tokens.len() {
        0..=5 => names.collect::<Vec<_>>().join(", "),
        all => t::and_more(&names.take(4).collect::<Vec<_>>().join(", "), &(all - 4)),
    }
}

/// An engine's name.
pub fn dialect(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Google => "Google",
        Dialect::Bing => "Bing",
        Dialect::Yandex => "Yandex",
        Dialect::Rfc9309 => "RFC 9309",
        Dialect::FirstMatch => t::first_match_parsers(),
    }
}

/// Why a crawler reads the groups that it does.
pub fn basis(document: &Document, crawler: &Crawler, selection: &Selection) -> String {
    let (token, line) = (self::crawler(&crawler.token), selection.agent_lines.first().copied().unwrap_or(0));
    let reason = match selection.basis {
        Basis::Own => t::basis_own(&line, &token),
        Basis::Fallback => t::basis_fallback(&token, &document.line(line).value_text(), &line),
        Basis::Star => t::basis_star(&token),
        Basis::NoGroup => t::basis_no_group(&token),
        Basis::IgnoresStar => t::basis_ignores_star(&token),
        Basis::IgnoresFile => t::basis_ignores_file(&token),
        Basis::Oversize => t::basis_oversize(&token),
    };
    if selection.groups.len() > 1 { format!("{reason} {}", t::basis_merged(&selection.groups.len())) } else { reason }
}

/// The deciding group in a few words.
pub fn deciding_group(document: &Document, selection: &Selection) -> String {
    match (selection.basis, selection.agent_lines.first()) {
        (_, Some(&line)) => format!("{} · {}", document.line(line).value_text(), t::line(&line)),
        (Basis::IgnoresStar, _) => t::group_ignores_star().into(),
        (Basis::IgnoresFile, _) => t::group_ignores_file().into(),
        (Basis::Oversize, _) => t::group_oversize().into(),
        _ => t::group_none().into(),
    }
}

/// What is assumed or unknown about a crawler.
pub fn caveat(crawler: &Crawler) -> Option<&'static str> {
    match crawler.obedience {
        Obedience::Ignores => Some(t::caveat_ignores()),
        Obedience::Unsure if crawler.is_draft_token() => Some(t::caveat_draft()),
        Obedience::Unsure => Some(t::caveat_unsure()),
        Obedience::Obeys if crawler.dialect_assumed && crawler.operator.is_empty() && crawler.token != "*" => {
            Some(t::caveat_unknown())
        }
        Obedience::Obeys => crawler.dialect_assumed.then(t::caveat_assumed),
    }
}

/// Why a verdict is uncertain.
pub fn doubt(doubt: Doubt, crawler: &Crawler) -> String {
    match doubt {
        Doubt::Fallback => return t::doubt_fallback(&crawler.token, &crawler.possible_fallback.unwrap_or_default()),
        Doubt::MayIgnoreFile => t::caveat_unsure(),
        Doubt::StarGroup => t::doubt_star(),
        Doubt::Order => t::doubt_order(),
        Doubt::UrlSpelling => t::doubt_url_spelling(),
        Doubt::ReadLimit => t::doubt_read_limit(),
        Doubt::SizeUnit => t::doubt_size_unit(),
        Doubt::RuleCount | Doubt::RuleLength => t::doubt_yandex_limit(),
        Doubt::EmptyDisallow => t::doubt_empty_disallow(),
        Doubt::LooseKey => t::doubt_loose_key(),
        Doubt::IndexHtml => t::doubt_index_html(),
        Doubt::Bom => t::doubt_bom(),
        Doubt::RawCharacters => t::doubt_raw_characters(),
    }
    .to_owned()
}

/// Why two engines differ.
pub fn cause(cause: Cause) -> String {
    match cause {
        Cause::OwnGroup => t::cause_own_group().into(),
        Cause::Grouping => t::cause_grouping().into(),
        Cause::Size => t::cause_size().into(),
        Cause::Key(line) => t::cause_key(&line),
        Cause::Encoding(line) => t::cause_encoding(&line),
        Cause::EmptyDisallow(line) => t::cause_empty_disallow(&line),
        Cause::IndexPage(line) => t::cause_index_page(&line),
        Cause::Order => t::cause_order().into(),
        Cause::Length => t::cause_length().into(),
    }
}

/// Which of two rules wins, and why.
pub fn conflict_outcome(conflict: &Conflict) -> String {
    let (winner, loser) = conflict.lengths;
    let kind = Field::rule(conflict.allow_wins).key();
    if winner == loser { t::wins_tie(&winner) } else { t::wins_longer(&kind, &winner, &loser) }
}

/// Why a rule has no effect.
pub fn idle(idle: Idle) -> String {
    match idle {
        Idle::Duplicate(line) => t::idle_duplicate(&line),
        Idle::Covered(line) => t::idle_covered(&line),
        Idle::Overruled(line) => t::idle_overruled(&line),
        Idle::OpensNothing => t::idle_opens_nothing().into(),
    }
}

/// A pattern in plain words.
pub fn read_back(read: &ReadBack) -> String {
    let (first, mut middle) = (read.pieces[0].as_str(), &read.pieces[1..]);
    let last = middle.last().filter(|_| read.anchored);
    middle = &middle[..middle.len() - usize::from(last.is_some())];
    let mut clauses: Vec<String> = (first.len() > 1).then(|| t::words_starts(&first)).into_iter().collect();
    clauses.extend(middle.iter().map(|piece| t::words_contains(piece)).chain(last.map(|piece| t::words_ends(piece))));
    match (read.pieces.len(), read.anchored) {
        (1, true) => t::words_exact(&first),
        _ if clauses.is_empty() => t::words_everything().into(),
        _ => t::words_sentence(&clauses.join(t::words_then())),
    }
}

/// What a file is instead of a robots.txt, and what follows.
pub fn disguise(disguise: Disguise) -> &'static str {
    match disguise {
        Disguise::Html => t::disguise_html(),
        Disguise::RichText => t::disguise_rich_text(),
        Disguise::Utf16 => t::disguise_utf16(),
        Disguise::Php => t::disguise_php(),
        Disguise::Liquid => t::disguise_liquid(),
        Disguise::Script => t::disguise_script(),
        Disguise::Binary => t::disguise_binary(),
    }
}

/// Who honours a line that is not a rule.
pub fn honoured_by(field: Field) -> &'static str {
    match field {
        Field::Sitemap => t::honours_sitemap(),
        Field::CrawlDelay => t::honours_crawl_delay(),
        Field::CleanParam => t::honours_clean_param(),
        Field::ContentSignal | Field::ContentUsage | Field::License => t::honours_preference(),
        _ => t::honours_nobody(),
    }
}

/// A purpose's name.
pub fn purpose(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Search => t::purpose_search(),
        Purpose::AiTraining => t::purpose_ai_training(),
        Purpose::AiSearch => t::purpose_ai_search(),
        Purpose::UserTriggered => t::purpose_user_triggered(),
        Purpose::SeoTool => t::purpose_seo_tool(),
        Purpose::Ads => t::purpose_ads(),
        Purpose::Preview => t::purpose_preview(),
        Purpose::Other => t::purpose_other(),
    }
}

/// "Open", "Partly open" or "Closed".
pub fn access(access: &Access) -> &'static str {
    match access {
        Access::Open => t::access_open(),
        Access::Partly { .. } => t::access_partly(),
        Access::Closed => t::access_closed(),
        Access::Undecided => t::undecided(),
    }
}

/// A severity's name.
pub fn severity(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => t::error(),
        Severity::Warning => t::warning(),
        Severity::Note => t::note(),
    }
}

/// "Newly allowed" or "Newly blocked".
pub fn direction(now_allowed: bool) -> &'static str {
    if now_allowed { t::newly_allowed() } else { t::newly_blocked() }
}

/// What a broken pin requires, and what is the case. It follows the pin's URL.
pub fn broken_pin(PinCheck { pin, verdict }: &PinCheck) -> String {
    let sentence = if pin.allow { t::pin_now_blocked } else { t::pin_now_allowed };
    sentence(&crawler(&pin.agent), &deciding_line(verdict.line))
}

/// A deciding line with its text.
pub fn quoted_line(document: &Document, line: Option<usize>) -> String {
    let quote = |number| {
        let line = document.line(number);
        format!("{}: {} ({})", line.field().key(), line.value_text(), t::line(&number))
    };
    line.map_or_else(|| t::no_rule().to_owned(), quote)
}

/// What a crawler was served, or why that is unknown, beside the file that others get. Gives the copy too if it differs.
pub fn served(crawler: &str, answer: Result<Vec<u8>, String>, file: &[u8]) -> (String, Option<Vec<u8>>) {
    match answer {
        Ok(copy) if copy == file => (t::served_same(&crawler), None),
        Ok(copy) => (t::served_other(&crawler), Some(copy)),
        Err(why) => (t::served_inconclusive(&crawler, &why), None),
    }
}

/// The lines that decide an area before and after.
pub fn area_lines(area: &Area, old: &Document, new: &Document) -> String {
    format!("{} → {}", quoted_line(old, area.old_line), quoted_line(new, area.new_line))
}

/// An added or removed line.
pub fn line_change(change: &LineChange) -> String {
    let text = change.agent.as_ref().map_or_else(|| change.text.clone(), |agent| format!("{} ({agent})", change.text));
    if change.added { t::line_added(&text) } else { t::line_removed(&text) }
}

/// A status other than 200, and for a robots.txt what crawlers make of it.
pub fn answered(address: &str, code: u16) -> String {
    let answer = t::answered_with(&address, &code);
    if address.ends_with("/robots.txt") { format!("{answer} {}", status(code)) } else { answer }
}

/// What each engine makes of a robots.txt that answers with a status other than 200.
pub fn status(status: u16) -> &'static str {
    match status {
        401 | 403 => t::status_refused(),
        429 | 500.. => t::status_unavailable(),
        400.. => t::status_missing(),
        300.. => t::status_redirect(),
        _ => t::status_odd(),
    }
}
