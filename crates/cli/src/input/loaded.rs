//! The files' URLs in memory, for a command that has to see them together.

use super::{Robots, Tested, for_each_url};
use crate::arguments::{Common, Lists};
use anyhow::{Result, anyhow};
use robotsmith_bulk::{Collection, FileRole, Judge, Record, Source};
use robotsmith_matcher::Url;

pub struct Loaded {
    pub urls: Collection,
    pub judge: Judge,
    pub untested: u64,
}

impl Loaded {
    /// `roles` are those of the first files.
    pub fn all(common: &Common, robots: &Robots, lists: &Lists, roles: &[FileRole]) -> Result<Self> {
        Self::read(common, robots, lists, roles, |_, _| true)
    }

    /// Leaves out the allowed URLs, which are most and raise no finding, except those of a redirect map.
    pub fn without_allowed(common: &Common, robots: &Robots, lists: &Lists) -> Result<Self> {
        Self::read(common, robots, lists, &[], |judge, record| {
            matches!(record.source, Source::OldUrl | Source::NewUrl)
                || judge.verdict(&Url::prepare(record.url), record.source).is_none_or(|verdict| !verdict.allowed)
        })
    }

    fn read(
        common: &Common,
        robots: &Robots,
        lists: &Lists,
        roles: &[FileRole],
        is_wanted: fn(&mut Judge, &Record) -> bool,
    ) -> Result<Self> {
        let mut urls = Collection::large();
        let Tested { judges: [judge], untested, likely_roles } =
            for_each_url(common, [robots], &[], lists, |[judge], record| {
                if is_wanted(judge, &record) {
                    urls.push(record).map_err(|_| anyhow!("the URLs are over 4 GiB"))?;
                }
                Ok(())
            })?;
        for (file, role) in (1..).zip(roles.iter().chain(&likely_roles[roles.len()..])) {
            urls.set_role(file, *role);
        }
        Ok(Self { urls, judge, untested })
    }
}
