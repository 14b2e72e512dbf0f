//! The analysis that follows every edit, on whichever page: the marks on rules, the findings and the summary.

use crate::editor::EditorHandle;
use crate::services::{Answer, Workers};
use leptos::prelude::*;
use robotsmith_matcher::Document;
use robotsmith_messages::Tile;
use robotsmith_worker::Bytes;
use robotsmith_worker::analysis::{Findings, Lint, MarkRules, Subject, Summarise};

pub fn bytes_of(document: &Document) -> Bytes {
    document.bytes().to_vec().into()
}

#[derive(Clone, Copy)]
pub struct Analysis {
    editor: EditorHandle,
    site: Memo<String>,
    paths: Memo<Vec<String>>,
    pub findings: Answer<Findings>,
    pub summary: Answer<Vec<Tile>>,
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
        let marks = Answer::follow(workers.analysis, move || {
            Some(MarkRules { subject: subject(editor, site, paths), in_full: editor.line_in_full.get() })
        });
        let findings = Answer::follow(workers.findings, move || Some(Lint(subject(editor, site, paths))));
        let summary = Answer::follow(workers.analysis, move || Some(Summarise(subject(editor, site, paths))));
        Effect::new(move || {
            // Without an analysis, no badges are better than those of an earlier file.
            let found = if marks.has_failed() { Some(Vec::new()) } else { marks.fresh().map(|found| found.to_vec()) };
            if let Some(found) = found {
                let (file, agent) = (editor.file.get_untracked(), editor.agent.get_untracked());
                editor.annotations.write().set_marks(file, agent, found);
            }
        });
        Effect::new(move || {
            if let Some(found) = findings.fresh() {
                editor.annotations.write().set_findings(&editor.file.get_untracked(), &found.groups);
            }
        });
        Effect::new(move || {
            // Only the findings have a button to try again.
            if !findings.has_failed() && untrack(|| marks.has_failed() || summary.has_failed()) {
                marks.try_again();
                summary.try_again();
            }
        });
        Self { editor, site, paths, findings, summary }
    }

    /// What most questions are about. Reading it follows the file, the crawler, the site and the tester's URLs.
    pub fn subject(self) -> Subject {
        subject(self.editor, self.site, self.paths)
    }
}
