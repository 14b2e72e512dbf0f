//! The worker that holds the user's URLs.

use robotsmith_worker::bulk::{Session, answer};

fn main() {
    let mut session = Session::default();
    robotsmith_worker::serve(move |kind, question, file| {
        session.file = file;
        answer(&mut session, kind, question)
    });
}
