//! `robotsmith fetch`

use crate::Finding;
use crate::arguments::{Common, origin};
use crate::net::fetcher::Fetcher;
use crate::net::parallel::side_by_side;
use crate::output::{notice, print};
use anyhow::{Error, Result};
use robotsmith_matcher::IMITATED;
use robotsmith_messages::phrase;

pub fn run(common: &Common, site: &str) -> Result<Finding> {
    let address = format!("{}/robots.txt", origin(site).map_err(Error::msg)?);
    let fetcher = Fetcher::for_typed(&address, common.allow_private);
    let file = fetcher.file(&address, common.agent.as_deref())?.body;
    let mut differs = false;
    let answers = side_by_side(&IMITATED, |(crawler, _)| {
        fetcher.get(&address, Some(crawler)).map_err(|error| format!("{error:#}"))
    });
    for ((crawler, _), served) in IMITATED.into_iter().zip(answers) {
        let body = served.and_then(|response| {
            if (200..300).contains(&response.status) { Ok(response.body) } else { Err(response.status.to_string()) }
        });
        let (words, other) = phrase::served(crawler, body, &file);
        differs |= other.is_some();
        notice(words);
    }
    print(&file).map(|_| Finding::failed_if(differs))
}
