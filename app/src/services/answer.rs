//! A worker's answer to a question that follows the page.
//!
//! An answer lives as long as the view that asked. A site's views are dropped when another site opens, so an answer
//! that comes late has nowhere to land.

use super::worker::{NoAnswer, Worker};
use leptos::prelude::*;
use leptos::task::spawn_local;
use robotsmith_worker::Question;
use std::sync::Arc;

/// After this many failures in a row, a question is asked again only when the user says so.
const MOST_FAILURES: u32 = 2;

/// Whether a key was pressed so recently that questions should wait.
#[derive(Clone, Copy)]
pub struct TypingBurst(pub Memo<bool>);

#[derive(Clone, Copy, Default)]
struct Turns {
    asked: u32,
    answered: u32,
}

pub struct Answer<A: 'static> {
    value: RwSignal<Option<Arc<A>>>,
    turns: RwSignal<Turns>,
    is_stale: Memo<bool>,
    failures: RwSignal<u32>,
}

impl<A> Clone for Answer<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Copy for Answer<A> {}

impl<A: Send + Sync> Answer<A> {
    /// Asks again whenever a signal that `question` reads changes. While it gives none, the last answer is stale.
    pub fn follow<Q: Question<Answer = A> + 'static>(
        worker: Worker,
        question: impl Fn() -> Option<Q> + 'static,
    ) -> Self {
        let turns = RwSignal::new(Turns { asked: 1, answered: 0 });
        let is_stale = Memo::new(move |_| turns.read().asked != turns.read().answered);
        let answer = Self { value: RwSignal::new(None), turns, is_stale, failures: RwSignal::new(0) };
        let TypingBurst(is_bursting) = expect_context();
        let topic = worker.new_topic();
        // This kind of effect first runs at once, so the worker starts while the view is still being drawn.
        let asking = RenderEffect::new(move |_| {
            turns.write().asked += 1;
            if is_bursting.get() || answer.failures.get() >= MOST_FAILURES {
                return;
            }
            if let Some(question) = question() {
                let (turn, reply) = (turns.read_untracked().asked, worker.ask(&question, Some(topic), None));
                spawn_local(async move { answer.settle(turn, reply.await) });
            }
        });
        StoredValue::new_local(asking);
        answer
    }

    fn settle(self, turn: u32, reply: Result<A, NoAnswer>) {
        let Some(turns) = self.turns.try_get_untracked() else { return };
        match reply {
            Ok(value) => {
                self.failures.update_untracked(|failures| *failures = 0);
                self.value.set(Some(Arc::new(value)));
                self.turns.set(Turns { answered: turn, ..turns });
            }
            Err(NoAnswer::Failed) if turn == turns.asked => self.failures.update(|failures| *failures += 1),
            Err(_) => {}
        }
    }

    /// The last answer, which may be to an earlier question.
    pub fn latest(self) -> Option<Arc<A>> {
        self.value.get()
    }

    /// The answer, only if it is to the question as it stands.
    pub fn fresh(self) -> Option<Arc<A>> {
        self.value.get().filter(|_| !self.is_stale())
    }

    pub fn is_stale(self) -> bool {
        self.is_stale.get()
    }

    pub fn has_failed(self) -> bool {
        self.failures.get() >= MOST_FAILURES
    }

    pub fn try_again(self) {
        self.failures.set(0);
    }
}
