//! The analysis that follows every edit, on whichever page: the marks on rules, the findings and the summary.

use crate::editor::EditorHandle;
use crate::services::{Answer, Workers};
use leptos::prelude::*;
use robotsmith_matcher::Document;
use robotsmith_worker::Bytes;
use robotsmith_worker::analysis::{ReviewFile, Reviewed, Subject};

pub fn bytes_of(document: &Document) -> Bytes {
    document.bytes().to_vec().into()
}

#[derive(Clone, Copy)]
pub struct Analysis {
    editor: EditorHandle,
    site: Memo<String>,
    paths: Memo<Vec<String>>,
    pub review: Answer<Reviewed>,
}

fn subject(editor: EditorHandle, site: Memo<String>, paths: Memo<Vec<String>>) -> Subject {
    Subject {
        robots: bytes_of(&editor.file.read().document),
        agent: editor.agent.get(),
        site: site.get(),
        paths: paths.get(),
    }
}

impl Analysis {
    pub fn new(editor: EditorHandle, workers: Workers) -> Self {
        let site = Memo::new(move |_| editor.tester.read().site.clone());
        let paths = Memo::new(move |_| editor.urls.read().paths.clone());
        let review = Answer::follow(workers.analysis, move || {
            Some(ReviewFile { subject: subject(editor, site, paths), in_full: editor.line_in_full.get() })
        });
        Effect::new(move || {
            if review.has_failed() {
                // Without an analysis, no badges are better than those of an earlier file.
                editor.annotations.write().set(editor.file.get(), editor.agent.get(), Vec::new(), &[]);
            } else if let Some(found) = review.fresh() {
                let (file, agent) = (editor.file.get_untracked(), editor.agent.get_untracked());
                editor.annotations.write().set(file, agent, found.marks.clone(), &found.findings.groups);
            }
        });
        Self { editor, site, paths, review }
    }

    /// What most questions are about. Reading it follows the file, the crawler, the site and the tester's URLs.
    pub fn subject(self) -> Subject {
        subject(self.editor, self.site, self.paths)
    }
}
