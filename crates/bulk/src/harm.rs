//! The rules that block URLs which the user's own files show to matter.

use crate::collection::Collection;
use crate::judge::{Flag, Outcome};
use crate::record::FileRole;
use crate::results::Results;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Why a blocked URL matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stake {
    /// It has clicks.
    Clicks,
    /// Its file must stay open, and it is in no sitemap and has no clicks.
    Role,
    /// It has one of the flags that a block causes.
    Flag(Flag),
}

/// What one rule blocks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Harm {
    /// Why it matters.
    pub stake: Stake,
    /// The rule's line.
    pub line: usize,
    /// The host whose file holds the rule, if that is not the site.
    pub other_host: Option<String>,
    /// How many URLs.
    pub count: u64,
    /// Their clicks.
    pub weight: f64,
    /// The path of the heaviest.
    pub example: String,
    /// The crawler that it was judged for.
    pub agent: String,
}

impl Results {
    /// By stake, and then with the most clicks or URLs first.
    pub(crate) fn harms(&self, urls: &Collection) -> Vec<Harm> {
        let flags = [
            Flag::BlockedInSitemap,
            Flag::BlockedRedirect,
            Flag::BlockedRedirectTarget,
            Flag::BlockedResource,
            Flag::HiddenNoindex,
        ];
        let mut harms = Vec::new();
        let has_clicks = |position: usize| urls.entries[position].weight().is_some_and(|weight| weight > 0.0);
        let is_at_stake = |position: usize, stake| match stake {
            Stake::Clicks => has_clicks(position) && self.judged[position].is_own(),
            Stake::Role => {
                urls.entries[position].role == FileRole::MustStayOpen
                    && !has_clicks(position)
                    && self.judged[position].flag.is_none_or(|flag| !flags.contains(&flag))
            }
            Stake::Flag(flag) => self.judged[position].flag == Some(flag),
        };
        let is_lost = |&position: &usize| {
            let (judged, role) = (&self.judged[position], urls.entries[position].role);
            let may_matter = judged.flag.is_some() || role == FileRole::MustStayOpen || has_clicks(position);
            // Another host's URL counts only as one end of a redirect.
            let is_of_site =
                judged.is_own() || matches!(judged.flag, Some(Flag::BlockedRedirect | Flag::BlockedRedirectTarget));
            judged.outcome == Outcome::Blocked && is_of_site && role != FileRole::MustBeBlocked && may_matter
        };
        let lost: Vec<usize> = (0..urls.len()).filter(is_lost).collect();
        for stake in [Stake::Clicks, Stake::Role].into_iter().chain(flags.map(Stake::Flag)) {
            let mut blocked =
                self.distinct(urls, lost.iter().copied().filter(|&position| is_at_stake(position, stake)));
            blocked.sort_by(|a, b| b.weight.unwrap_or(0.0).total_cmp(&a.weight.unwrap_or(0.0)));
            let mut by_line = BTreeMap::new();
            for url in blocked {
                let position = url.position as usize;
                let judged = self.judged[position];
                let line = judged.line().unwrap_or_default();
                let harm = by_line.entry((judged.file, line)).or_insert_with(|| {
                    let other_host = (!judged.is_own()).then(|| urls.authority(position).into());
                    let (example, agent) =
                        (urls.path_text(position).into(), self.agent(urls.entries[position].source).into());
                    Harm { stake, line, other_host, count: 0, weight: 0.0, example, agent }
                });
                harm.count += 1;
                harm.weight += f64::from(url.weight.unwrap_or(0.0));
            }
            let first = harms.len();
            harms.extend(by_line.into_values());
            harms[first..].sort_by(|a: &Harm, b| b.weight.total_cmp(&a.weight).then(b.count.cmp(&a.count)));
        }
        harms
    }
}
