//! Questions about many sites, their versions, and publishing.

use crate::Bytes;
use robotsmith_analysis::{Prover, compare};
use robotsmith_matcher::Document;
use robotsmith_messages::{effect, t};
use robotsmith_project::{Backup, MAX_BACKUP_BYTES, Pin, Watch};
use robotsmith_publish::{Export, Platform, export};
use robotsmith_watch::{Assessment, assess};
use robotsmith_workbench::Millis;
use robotsmith_workbench::site::SiteId;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct WatchedHost {
    pub id: SiteId,
    pub watch: Watch,
    pub pins: Vec<Pin>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Assessed {
    pub id: SiteId,
    /// The time of the check that it is about.
    pub seen_at: Option<Millis>,
    pub assessment: Assessment,
}

#[derive(Serialize, Deserialize)]
pub struct AssessHosts(pub Vec<WatchedHost>);

impl AssessHosts {
    pub(super) fn answer(self, (): &mut ()) -> Vec<Assessed> {
        let assessed = |WatchedHost { id, watch, pins }| Assessed {
            id,
            seen_at: watch.seen.as_ref().map(|seen| seen.at),
            assessment: assess(&watch, &pins),
        };
        self.0.into_iter().map(assessed).collect()
    }
}

/// What each file changed from the one after it in the list, which is the one before it in time.
#[derive(Serialize, Deserialize)]
pub struct DescribeVersions(pub Vec<Bytes>);

impl DescribeVersions {
    pub(super) fn answer(self, (): &mut ()) -> Vec<String> {
        let files: Vec<Document> = self.0.into_iter().map(|bytes| Document::parse(bytes.into_vec())).collect();
        let describe = |pair: &[Document]| {
            let (prover, new, old) = (Prover::new(), &pair[0], &pair[1]);
            let comparison = compare(&prover, old, new, None);
            // The page takes a long silence for a crash.
            crate::post(&0.0.into());
            if comparison.same_verdicts() {
                t::watch_text_only().into()
            } else {
                effect(&prover, old, new, &comparison).sentence
            }
        };
        files.windows(2).map(describe).chain([t::first_version().into()]).collect()
    }
}

/// The backup's file; nothing if it would be too large to restore.
#[derive(Serialize, Deserialize)]
pub struct PackBackup(pub Backup);

impl PackBackup {
    pub(super) fn answer(self, (): &mut ()) -> Option<Bytes> {
        Some(self.0.to_file()).filter(|file| file.len() <= MAX_BACKUP_BYTES).map(Bytes::from)
    }
}

#[derive(Serialize, Deserialize)]
pub struct WriteCode {
    pub platform: Platform,
    pub draft: Bytes,
    pub live: Option<Bytes>,
}

impl WriteCode {
    pub(super) fn answer(self, (): &mut ()) -> Export {
        export(
            self.platform,
            &Document::parse(self.draft.into_vec()),
            self.live.map(|live| Document::parse(live.into_vec())).as_ref(),
        )
    }
}
