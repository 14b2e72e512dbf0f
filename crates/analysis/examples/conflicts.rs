//! Prints each conflict that Googlebot meets in a file: its example URL, the verdict there, and the winning line.

use robotsmith_analysis::{Prover, marks};
use robotsmith_matcher::{Crawler, Document, verdict_name};

fn main() -> std::io::Result<()> {
    let document = Document::parse(std::fs::read(std::env::args().nth(1).unwrap_or_default())?);
    for (_, marks) in marks(&Prover::new(), &document, &Crawler::named("Googlebot")) {
        for conflict in marks.conflicts.iter().filter(|_| marks.agent == "Googlebot") {
            println!("{} {} {}", conflict.example, verdict_name(conflict.allow_wins), conflict.winner);
        }
    }
    Ok(())
}
