//! `robotsmith report`

use crate::Finding;
use crate::arguments::Common;
use crate::input::Robots;
use anyhow::Result;
use robotsmith_messages::Report;

pub fn run(common: &Common, robots: &str, old: Option<&str>, urls: &[String]) -> Result<Finding> {
    let (robots, old) = (Robots::load(robots, common)?, old.map(|old| Robots::load(old, common)).transpose()?);
    let paths = super::paths_on_site(robots.site.as_ref(), urls)?;
    let report = Report {
        document: &robots.document,
        baseline: old.as_ref().map(|old| &old.document),
        site: robots.site.clone(),
        paths: &paths,
    };
    crate::output::print(report.html().as_bytes())
}
