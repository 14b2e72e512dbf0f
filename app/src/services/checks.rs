//! Fetches many hosts' live files side by side.

use super::Bench;
use super::fetching::{Failure, fetch_robots, relay};
use crate::clock::now;
use futures::StreamExt;
use gloo_timers::future::sleep;
use leptos::task::spawn_local;
use robotsmith_matcher::Origin;
use robotsmith_messages::t;
use robotsmith_project::Sighting;
use robotsmith_watch::{PAUSE_BEFORE_RETRY, deserves_retry, no_answer, sighting};
use robotsmith_workbench::site::SiteId;

/// A browser opens six connections to the local fetcher. Any more requests would spend their time limit waiting.
const MOST_AT_ONCE: usize = 6;
const MOST_AT_ONCE_THROUGH_RELAY: usize = 24;

async fn look(address: &str) -> Result<Sighting, Failure> {
    match fetch_robots(address).await {
        Ok(fetched) => Ok(sighting(now(), fetched.status, fetched.address != address, fetched.body)),
        Err(Failure::Status(status)) => Ok(sighting(now(), status, false, Vec::new())),
        Err(Failure::Refused(why)) => Ok(no_answer(now(), t::watch_no_answer(&format!("{why}.")))),
        Err(failure) => Err(failure),
    }
}

async fn check(host: &Origin) -> Sighting {
    let address = format!("{host}/robots.txt");
    let mut outcome = look(&address).await;
    if outcome.as_ref().is_ok_and(deserves_retry) {
        sleep(PAUSE_BEFORE_RETRY).await;
        outcome = look(&address).await;
    }
    outcome.unwrap_or_else(|failure| match failure {
        Failure::Unreachable => no_answer(now(), t::watch_cannot_fetch().into()),
        failure => no_answer(now(), failure.in_words(&address)),
    })
}

/// Each answer goes to its own site, whichever page is open by then.
pub fn check_sites(bench: Bench, ids: &[SiteId]) {
    let hosts = bench.act(|bench| bench.begin_checks(ids));
    let at_once = if relay().is_some() { MOST_AT_ONCE_THROUGH_RELAY } else { MOST_AT_ONCE };
    spawn_local(futures::stream::iter(hosts).for_each_concurrent(at_once, move |(id, host)| async move {
        let seen = check(&host).await;
        bench.act(|bench| bench.finish_check(id, &host, seen));
    }));
}
