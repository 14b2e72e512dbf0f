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

pub struct Answer<A: Send + Sync + 'static> {
    value: Signal<Option<Arc<A>>>,
    is_stale: Memo<bool>,
    failures: RwSignal<u32>,
}

impl<A: Send + Sync> Clone for Answer<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A: Send + Sync> Copy for Answer<A> {}

impl<A: Send + Sync> Answer<A> {
    /// Asks again whenever a signal that `question` reads changes. While it gives none, the last answer is stale.
    pub fn follow<Q: Question<Answer = A> + 'static>(
        worker: Worker,
        question: impl Fn() -> Option<Q> + 'static,
    ) -> Self {
        let turns = RwSignal::new(Turns { asked: 1, answered: 0 });
        let is_stale = Memo::new(move |_| turns.read().asked != turns.read().answered);
        let (value, failures) = (RwSignal::new(None), RwSignal::new(0));
        let settle = move |turn: u32, reply: Result<A, NoAnswer>| {
            let Some(so_far) = turns.try_get_untracked() else { return };
            match reply {
                Ok(answer) => {
                    failures.update_untracked(|failures| *failures = 0);
                    value.set(Some(Arc::new(answer)));
                    turns.set(Turns { answered: turn, ..so_far });
                }
                Err(NoAnswer::Failed) if turn == so_far.asked => failures.update(|failures| *failures += 1),
                Err(_) => {}
            }
        };
        let TypingBurst(is_bursting) = expect_context();
        let topic = worker.new_topic();
        // This kind of effect first runs at once, so the worker starts while the view is still being drawn.
        let asking = RenderEffect::new(move |_| {
            turns.write().asked += 1;
            if is_bursting.get() || failures.get() >= MOST_FAILURES {
                return;
            }
            if let Some(question) = question() {
                let (turn, reply) = (turns.read_untracked().asked, worker.ask(&question, Some(topic), None));
                spawn_local(async move { settle(turn, reply.await) });
            }
        });
        StoredValue::new_local(asking);
        Self { value: value.into(), is_stale, failures }
    }

    /// What follows from the answer. It wakes its readers only when it changes.
    pub fn map<B: PartialEq + Send + Sync>(self, derive: impl Fn(&A) -> B + Send + Sync + 'static) -> Answer<B> {
        let value = Memo::new(move |_| self.value.get().map(|answer| Arc::new(derive(&answer))));
        Answer { value: value.into(), is_stale: self.is_stale, failures: self.failures }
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
