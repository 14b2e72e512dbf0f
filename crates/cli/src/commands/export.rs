//! `robotsmith export`

use crate::Finding;
use crate::arguments::{Common, Destination};
use crate::input::Robots;
use crate::output::{notice, print};
use anyhow::{Result, bail, ensure};
use robotsmith_messages::phrase;
use robotsmith_publish::{Platform, export};

pub fn run(common: &Common, robots: &str, to: Destination, live: Option<String>) -> Result<Finding> {
    let live = live.or_else(|| common.site.as_ref().map(ToString::to_string));
    ensure!(live.is_none() || to == Destination::Shopify, "--live and --site are only for --to shopify");
    let platform = match to {
        Destination::Wordpress => Platform::WordPress,
        Destination::Nextjs => Platform::NextJs,
        Destination::Shopify => Platform::Shopify,
    };
    let draft = Robots::load(robots, common)?.document;
    if let Some(disguise) = draft.disguise() {
        bail!("nothing was exported. {}", phrase::disguise(disguise));
    }
    let live = live.map(|live| Robots::load(&live, common)).transpose()?;
    let exported = export(platform, &draft, live.as_ref().map(|live| &live.document));
    let Some(code) = exported.code else { bail!(exported.notes.join(" ")) };
    for (step, number) in platform.steps().into_iter().zip(1..) {
        notice(format!("{number}. {step}"));
    }
    for note in exported.notes {
        notice(note);
    }
    if platform == Platform::Shopify && live.is_none() {
        notice("--live takes that file or the shop's URL.");
    }
    print(code.as_bytes())
}
