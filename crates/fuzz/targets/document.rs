//! Any bytes are parsed, analysed and fixed without a panic.
#![no_main]

use robotsmith_analysis::{Prover, findings, grid, marks, tasks::Task};
use robotsmith_matcher::{Crawler, Document};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (document, prover) = (Document::parse(bytes), || Prover::with_budget(200_000));
    assert_eq!(document.bytes(), bytes);
    marks(&prover(), &document, &Crawler::named("YandexBot"));
    grid(&prover(), &document, &[]);
    for fix in
        findings::lint(&prover(), &document, &Default::default()).into_iter().filter_map(|finding| finding.fix).take(4)
    {
        fix.task.propose(&prover(), &document);
    }
    for task in [
        Task::Tidy,
        Task::Annotate,
        Task::Policy { tokens: vec!["bingbot".into()], allow: bytes.len().is_multiple_of(2) },
    ] {
        task.propose(&prover(), &document);
    }
});
