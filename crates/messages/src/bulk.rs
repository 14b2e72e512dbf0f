//! The bulk test's codes, and those of stored files, in words.

use crate::phrase::{number, percent};
use crate::t;
use robotsmith_bulk::{
    Columns, FileRole, Flag, Flips, Format, MAX_ROWS, Migration, Outcome, Problem, Role, Share, Skip, Summary,
};
use robotsmith_project::{FormatError, LeftOut, PinError};

/// "Allowed", "Blocked" or "Other site".
pub fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Allowed => t::allowed(),
        Outcome::Blocked => t::blocked(),
        Outcome::OtherSite => t::other_site(),
    }
}

/// A flag in words.
#[derive(Clone, Copy, Debug)]
pub struct FlagText {
    /// Its name.
    pub title: &'static str,
    /// What to do about it.
    pub advice: &'static str,
}

/// The words for a flag.
pub fn flag(flag: Flag) -> FlagText {
    let (title, advice) = match flag {
        Flag::BlockedInSitemap => (t::flag_sitemap(), t::flag_sitemap_advice()),
        Flag::BlockedResource => (t::flag_resource(), t::flag_resource_advice()),
        Flag::BlockedHit => (t::flag_hit(), t::flag_hit_advice()),
        Flag::HiddenNoindex => (t::flag_noindex(), t::flag_noindex_advice()),
        Flag::BlockedButIndexable => (t::flag_indexable(), t::flag_indexable_advice()),
        Flag::BlockedRedirect => (t::flag_redirect(), t::flag_redirect_advice()),
        Flag::BlockedRedirectTarget => (t::flag_target(), t::flag_target_advice()),
        Flag::Refused => (t::flag_refused(), t::flag_refused_advice()),
        Flag::RobotsError => (t::flag_robots(), t::flag_robots_advice()),
    };
    FlagText { title, advice }
}

/// Why rows were skipped.
pub fn skip(reason: Skip) -> &'static str {
    match reason {
        Skip::Heading => t::skip_heading(),
        Skip::NoUrl => t::skip_no_url(),
        Skip::Encoding => t::skip_encoding(),
        Skip::ExtraCells => t::skip_extra_cells(),
        Skip::Doubtful => t::skip_doubtful(),
        Skip::Unreadable => t::skip_unreadable(),
        Skip::NotCrawler => t::skip_not_crawler(),
        Skip::NoUrlColumn => t::skip_no_column(),
    }
}

/// A file's kind and how many URLs it gave.
pub fn summary(summary: &Summary) -> String {
    let kind = match summary.format {
        Format::List => t::format_list(),
        Format::Table => t::format_table(),
        Format::Sitemap => t::format_sitemap(),
        Format::Log => t::format_log(),
        Format::Redirects => t::format_redirects(),
        Format::Har => "HAR",
        Format::Page => t::format_page(),
    };
    format!("{kind}, {}", t::url_count(&number(summary.urls)))
}

/// What a file's role asks for.
pub fn file_role(role: FileRole) -> &'static str {
    match role {
        FileRole::Site => t::role_site(),
        FileRole::MustStayOpen => t::role_open(),
        FileRole::MustBeBlocked => t::role_blocked(),
    }
}

/// Go or no-go for a redirect map, if there is one. `skipped` counts the rows that could not be read.
pub fn migration(map: &Migration, skipped: u64) -> Option<String> {
    let faults = [
        (map.old_blocked > 0).then(|| t::map_old_blocked(&number(map.old_blocked))),
        (map.new_blocked > 0).then(|| t::map_new_blocked(&number(map.new_blocked))),
        (map.untested > 0).then(|| t::map_untested(&number(map.untested))),
        (skipped > 0).then(|| t::overview_skipped(&number(skipped))),
    ];
    let sentence = if map.is_go(skipped) {
        t::map_go(&number(map.urls))
    } else {
        t::map_no_go(&faults.into_iter().flatten().collect::<Vec<_>>().join(" "))
    };
    (map.urls > 0).then_some(sentence)
}

/// What is known of a folder or a parameter, beside its verdicts.
pub fn share(share: &Share) -> String {
    let facts = [
        (share.clicks > 0.0).then(|| t::click_count(&number(share.clicks.round() as u64))),
        (share.hits > 0).then(|| t::hit_count(&number(share.hits))),
        (share.protected > 0).then(|| t::protected_count(&number(share.protected))),
        (share.crawled > 0).then(|| t::indexable_share(&percent(share.indexable as f64, share.crawled as f64))),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// What a column holds.
pub fn role(role: Role) -> &'static str {
    match role {
        Role::Url => t::url_column(),
        Role::Query => t::query_column(),
        Role::Host => t::host_column(),
        Role::Agent => t::agent_column(),
        Role::Status => t::status_column(),
    }
}

/// The columns of URLs that were not taken, if there are any.
pub fn other_columns(columns: &Columns) -> Option<String> {
    let names: Vec<&str> = columns.other_urls.iter().map(|&column| columns.names[column].as_str()).collect();
    (!names.is_empty()).then(|| t::other_url_columns(&names.join(", ")))
}

/// How many URLs change verdict, and their share of all `total` rows.
pub fn flips(flips: &Flips, total: u64) -> String {
    let count = t::flips_summary(&number(flips.count));
    if flips.count == 0 || total == 0 {
        return count;
    }
    let percent = percent(flips.with_repeats as f64, total as f64);
    format!("{count} {}", t::flips_share(&number(flips.with_repeats), &number(total), &percent))
}

/// Why a file was refused.
pub fn problem(name: &str, problem: &Problem) -> String {
    let why = match problem {
        Problem::Corrupt(detail) => t::problem_corrupt(detail),
        Problem::LineTooLong => t::problem_line().into(),
        Problem::TooLarge => t::problem_large().into(),
        Problem::TooDeep => t::problem_deep().into(),
        Problem::TooManySitemaps => t::problem_sitemaps().into(),
        Problem::TooManyUrls => t::problem_urls(&number(MAX_ROWS as u64)),
        Problem::UnclosedQuote(row) => t::problem_quote(row),
        Problem::AmbiguousSeparator => t::problem_separator().into(),
        Problem::NoUrls => t::problem_no_urls().into(),
        Problem::NoSuchColumn(names) => t::problem_column(&names.join(", ")),
        Problem::NoPageAddress => t::problem_address().into(),
        Problem::SavedWithFiles => t::problem_saved().into(),
        Problem::Unsupported => t::problem_unsupported().into(),
        Problem::Stopped => t::problem_stopped().into(),
    };
    t::not_read(&name, &why)
}

/// Why a link, project file or draft was not opened.
pub fn format_error(error: FormatError) -> &'static str {
    match error {
        FormatError::Damaged => t::stored_damaged(),
        FormatError::Newer => t::stored_newer(),
        FormatError::TooLarge => t::stored_too_large(),
    }
}

/// Why a pin file was not read.
pub fn pin_error(error: &PinError) -> String {
    match error {
        PinError::NotPins => t::pins_not_pins().into(),
        PinError::Newer => t::stored_newer().into(),
        PinError::BadLine(line) => t::pins_bad_line(line),
    }
}

/// What a link or project file lacks, if anything.
pub fn left_out(parts: &[LeftOut]) -> Option<String> {
    let name = |part: &LeftOut| match part {
        LeftOut::OldFile => t::left_old_file().into(),
        LeftOut::UrlFile(name) => name.clone(),
        LeftOut::Watch => t::left_watch().into(),
    };
    (!parts.is_empty()).then(|| t::left_out(&parts.iter().map(name).collect::<Vec<String>>().join(", ")))
}
