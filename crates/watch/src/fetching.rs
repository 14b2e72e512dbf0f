//! What an HTTP answer says about a host's file.

use robotsmith_matcher::MAX_FILE_BYTES;
use robotsmith_messages::t;
use robotsmith_project::{LiveFile, Sighting};

/// Only a 2xx answer is a file, and only 404 and 410 say that there is none. A 403 is more often a firewall's doing.
pub fn sighting(at: u64, status: u16, was_redirected: bool, body: Vec<u8>) -> Sighting {
    let file = match status {
        200..300 if body.len() > MAX_FILE_BYTES => Err(t::too_large(&"robots.txt")),
        200..300 => Ok(LiveFile::Text(body)),
        404 | 410 => Ok(LiveFile::Missing),
        429 | 500.. => Err(t::watch_unavailable(&status)),
        300..400 => Err(t::watch_redirects().into()),
        _ => Err(t::watch_refused(&status)),
    };
    Sighting { at, status: Some(status), was_redirected, file }
}

/// A check that got no answer, for this reason.
pub fn no_answer(at: u64, why: String) -> Sighting {
    Sighting { at, status: None, was_redirected: false, file: Err(why) }
}

/// How long to wait before the one further try.
pub const PAUSE_BEFORE_RETRY: std::time::Duration = std::time::Duration::from_secs(1);

/// Whether the failure may be a passing one.
pub fn deserves_retry(sighting: &Sighting) -> bool {
    sighting.file.is_err() && matches!(sighting.status, None | Some(429 | 500..))
}
