//! The fields of format version 1, and how they become today's.

use crate::pins::Pin;
use crate::stored;
use serde::Deserialize;
use serde_bytes::ByteBuf;

#[derive(Deserialize)]
pub(crate) struct Project {
    robots: ByteBuf,
    baseline: Option<ByteBuf>,
    urls: String,
    agent: String,
    site: String,
    any_site: bool,
    pins: Vec<Pin>,
}

#[derive(Deserialize)]
pub(crate) struct Draft {
    name: String,
    saved_at: u64,
    project: Project,
}

#[derive(Deserialize)]
pub(crate) struct Version {
    saved_at: u64,
    robots: ByteBuf,
}

impl From<Project> for stored::Project {
    fn from(Project { robots, baseline, urls, agent, site, any_site, pins }: Project) -> Self {
        Self {
            robots: robots.into_vec(),
            baseline: baseline.map(ByteBuf::into_vec),
            urls,
            agent,
            site,
            any_site,
            pins,
            ..Self::default()
        }
    }
}

impl From<Draft> for stored::Draft {
    fn from(Draft { name, saved_at, project }: Draft) -> Self {
        Self { name, saved_at, project: project.into(), ..Self::default() }
    }
}

impl From<Version> for stored::Version {
    fn from(Version { saved_at, robots }: Version) -> Self {
        Self { saved_at, robots: robots.into_vec(), name: String::new() }
    }
}
