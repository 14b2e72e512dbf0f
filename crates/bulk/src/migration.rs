//! Whether a redirect map can go live.

use crate::judge::Outcome;
use crate::record::Source;
use serde::{Deserialize, Serialize};

/// The verdicts for both sides of a redirect map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Migration {
    /// The URLs on both sides; none if there is no map.
    pub urls: u64,
    /// Old URLs whose redirect no crawler will see.
    pub old_blocked: u64,
    /// New URLs that are blocked.
    pub new_blocked: u64,
    /// URLs of a host whose robots.txt is not at hand.
    pub untested: u64,
}

impl Migration {
    /// Counts a URL, if it is from a map.
    pub fn count(&mut self, source: Source, outcome: Outcome) {
        if !matches!(source, Source::OldUrl | Source::NewUrl) {
            return;
        }
        self.urls += 1;
        match outcome {
            Outcome::Blocked if source == Source::OldUrl => self.old_blocked += 1,
            Outcome::Blocked => self.new_blocked += 1,
            Outcome::OtherSite => self.untested += 1,
            Outcome::Allowed => {}
        }
    }

    /// Whether every URL was tested, and is open. `skipped` counts the rows that could not be read.
    pub fn is_go(&self, skipped: u64) -> bool {
        self.old_blocked + self.new_blocked + self.untested + skipped == 0
    }
}
