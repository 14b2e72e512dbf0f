//! The worker that analyses files.

fn main() {
    robotsmith_worker::serve(|kind, question, _| robotsmith_worker::analysis::answer(&mut (), kind, question));
}
