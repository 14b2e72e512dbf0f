//! `robotsmith report`

use crate::Finding;
use crate::arguments::{Common, ReportOptions};
use crate::input::{Loaded, PinFile, Robots};
use anyhow::Result;
use robotsmith_matcher::{Origin, Site};
use robotsmith_messages::Report;
use std::time::SystemTime;

pub fn run(common: &Common, options: &ReportOptions) -> Result<Finding> {
    let robots = Robots::load(&options.robots, common)?;
    let old = options.old.as_ref().map(|old| Robots::load(old, common)).transpose()?;
    let pin_file = options.pins.as_deref().map(PinFile::load).transpose()?.unwrap_or_default();
    let Loaded { urls, mut judge, untested } = Loaded::all(common, &robots, &options.lists, &[])?;
    let totals = (!options.lists.files.is_empty()).then(|| urls.judge(&mut judge).totals(&urls, &mut judge));
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let old_name = options.old.as_deref().unwrap_or_default();
    let of_arguments = Site::choose(None, options.urls.iter().map(String::as_str));
    let report = Report {
        name: judge.site().origin().or(of_arguments.origin()).map_or("", Origin::as_str),
        baseline: old.as_ref().map(|old| &old.document),
        // A client has no use for the folders of this machine.
        baseline_name: if old_name.contains("://") {
            old_name
        } else {
            old_name.rsplit(['/', '\\']).next().unwrap_or_default()
        },
        site: robots.site.clone(),
        date: now.split('T').next().unwrap_or_default(),
        note: options.note.as_deref().unwrap_or_default(),
        paths: &super::paths_on_site(robots.site.as_ref(), &options.urls)?,
        pins: &pin_file.pins,
        totals: totals.as_ref(),
        skipped: untested,
        ..Report::of(&robots.document)
    };
    crate::output::print(report.html().as_bytes())
}
