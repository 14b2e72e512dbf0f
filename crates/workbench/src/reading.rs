//! The steps that keep the worker holding exactly the open site's URL files.

use crate::url_files::{FileId, Keeping, SourceId, UrlFile, UrlFiles};
use robotsmith_project::MAX_KEPT_BYTES;

/// Something for the worker to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Read(Box<UrlFile>),
    Forget(FileId),
    /// Pack a file, to be stored with its site, if it then takes at most `room` bytes.
    Pack {
        id: FileId,
        source: SourceId,
        room: usize,
    },
}

/// What the worker holds.
#[derive(Debug, Default)]
pub(crate) struct Reader {
    held: Vec<FileId>,
    reading: Option<FileId>,
    is_packing: bool,
}

impl Reader {
    pub fn next_step(&self, wanted: &UrlFiles) -> Option<Step> {
        if self.reading.is_some() || self.is_packing {
            return None;
        }
        let unwanted = self.held.iter().find(|&&id| !wanted.has(id));
        let lacking = || wanted.files.iter().find(|file| !self.held.contains(&file.id) && !file.is_unreadable);
        let unpacked = || {
            let file = wanted.read().find(|file| file.has_role() && file.keeping == Keeping::NotYet)?;
            let room = MAX_KEPT_BYTES.saturating_sub(wanted.kept().iter().map(|kept| kept.bytes.len()).sum());
            Some(Step::Pack { id: file.id, source: file.source, room })
        };
        unwanted
            .copied()
            .map(Step::Forget)
            .or_else(|| lacking().map(|file| Step::Read(file.clone().into())))
            .or_else(unpacked)
    }

    pub fn begin(&mut self, step: &Step) {
        match step {
            Step::Read(file) => self.reading = Some(file.id),
            Step::Pack { .. } => self.is_packing = true,
            Step::Forget(id) => self.held.retain(|held| held != id),
        }
    }

    pub fn finish(&mut self, id: FileId, has_worked: bool) {
        if self.reading.take_if(|reading| *reading == id).is_some() && has_worked {
            self.held.push(id);
        }
    }

    pub fn finish_packing(&mut self) {
        self.is_packing = false;
    }

    pub fn is_reading_one_of(&self, ids: &[FileId]) -> bool {
        self.reading.is_some_and(|id| ids.contains(&id))
    }

    pub fn settled(&self, wanted: &UrlFiles) -> Option<Vec<FileId>> {
        let is_foreign = self.held.iter().chain(&self.reading).any(|&id| !wanted.has(id));
        let is_lacking = wanted.files.iter().any(|file| {
            (file.summary.is_some() || file.kept().is_some()) && !file.is_unreadable && !self.held.contains(&file.id)
        });
        (!is_foreign && !is_lacking).then(|| self.held.clone())
    }
}
