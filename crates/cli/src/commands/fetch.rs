//! `robotsmith fetch`

use crate::Finding;
use crate::arguments::{Common, origin};
use crate::net::fetcher::{Fetcher, IMITATED};
use crate::output::{notice, print};
use anyhow::{Error, Result};
use robotsmith_messages::t;

pub fn run(common: &Common, site: &str) -> Result<Finding> {
    let address = format!("{}/robots.txt", origin(site).map_err(Error::msg)?);
    let fetcher = Fetcher::for_typed(&address, common.allow_private);
    let file = fetcher.file(&address, common.agent.as_deref())?;
    let mut differs = false;
    for (crawler, _) in IMITATED {
        let served = fetcher.get(&address, Some(crawler)).map_err(|error| format!("{error:#}"));
        notice(
            match served.and_then(|response| {
                if response.status == 200 { Ok(response.body) } else { Err(response.status.to_string()) }
            }) {
                Ok(body) if body == file => t::served_same(&crawler),
                Ok(_) => {
                    differs = true;
                    t::served_other(&crawler)
                }
                Err(why) => t::served_inconclusive(&crawler, &why),
            },
        );
    }
    print(&file).map(|_| Finding::failed_if(differs))
}
