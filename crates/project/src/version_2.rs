//! The fields of a draft and a backup in format version 2, and how they become today's.

use crate::stored::{self, Project, Version};
use crate::watch::Watch;
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Draft {
    name: String,
    saved_at: u64,
    project: Project,
    watch: Watch,
}

#[derive(Deserialize)]
struct BackedUpSite {
    key: String,
    draft: Draft,
    versions: Vec<Version>,
}

#[derive(Deserialize)]
pub(crate) struct Backup {
    sites: Vec<BackedUpSite>,
}

impl From<Draft> for stored::Draft {
    fn from(Draft { name, saved_at, project, watch }: Draft) -> Self {
        Self { name, saved_at, project, watch, note: String::new() }
    }
}

impl From<Backup> for stored::Backup {
    fn from(Backup { sites }: Backup) -> Self {
        let site = |BackedUpSite { key, draft, versions }| stored::BackedUpSite { key, draft: draft.into(), versions };
        Self { sites: sites.into_iter().map(site).collect() }
    }
}
