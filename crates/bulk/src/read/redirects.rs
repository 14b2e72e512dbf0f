//! Tells a redirect map from a list of links, which also has two columns of URLs.

use csv::ByteRecord;
use robotsmith_matcher::Url;
use std::collections::HashSet;

const OLD_WORDS: [&str; 9] = ["old", "legacy", "original", "previous", "existing", "current", "before", "eski", "alt"];
const NEW_WORDS: [&str; 5] = ["new", "after", "yeni", "neu", "neue"];
const FROM_WORDS: [&str; 6] = ["from", "source", "origin", "request", "kaynak", "quelle"];
const TO_WORDS: [&str; 6] = ["to", "target", "destination", "redirect", "hedef", "ziel"];
/// Only a list of links has these columns.
const LINK_WORDS: [&str; 7] = ["anchor", "follow", "nofollow", "rel", "link", "referring", "title"];
/// A map that does not say "old" and "new" has hardly more than its two sides, a status and a remark.
const MOST_COLUMNS: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct RedirectColumns {
    pub old: usize,
    pub new: usize,
}

fn has_word(header: &str, words: &[&str]) -> bool {
    header.split(|c: char| !c.is_alphanumeric()).any(|word| words.contains(&word.trim_end_matches("url")))
}

impl RedirectColumns {
    /// `headers` are in lower case; where a file has none, they are the columns' numbers.
    pub fn find(headers: &[String], url_columns: &[usize], rows: &[&ByteRecord]) -> Option<Self> {
        let named = |words: &[&str], other: Option<usize>| {
            url_columns.iter().copied().find(|&column| Some(column) != other && has_word(&headers[column], words))
        };
        let old = named(&OLD_WORDS, None);
        if let Some(old) = old
            && let Some(new) = named(&NEW_WORDS, Some(old)).or_else(|| named(&TO_WORDS, Some(old)))
        {
            return Some(Self { old, new });
        }

        let &[first, second] = url_columns else { return None };
        if let Some(new) = named(&NEW_WORDS, None) {
            return Some(Self { old: first + second - new, new });
        }
        let has_no_header = headers.iter().all(|header| header.parse::<usize>().is_ok());
        let old = named(&FROM_WORDS, None).unwrap_or(first);
        let new = first + second - old;
        let is_of_links = headers.len() > MOST_COLUMNS || headers.iter().any(|header| has_word(header, &LINK_WORDS));
        let says_redirect = headers.iter().any(|header| header.contains("redirect"));
        // A page has many links, but redirects to one place only.
        let sources: HashSet<_> = rows.iter().map(|row| row.get(old)).collect();
        // Links come from many sites, and redirects from one or two.
        let hosts: HashSet<_> =
            sources.iter().filter_map(|cell| Url::prepare(str::from_utf8((*cell)?).ok()?).origin()).collect();
        let is_one_to_one =
            says_redirect || (sources.len() * 10 >= rows.len() * 9 && hosts.len() <= 1 + rows.len() / 20);
        ((has_no_header || has_word(&headers[new], &TO_WORDS)) && !is_of_links && is_one_to_one)
            .then_some(Self { old, new })
    }
}
