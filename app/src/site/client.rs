//! Asks a worker one question at a time. While it is busy, a newer question replaces a waiting one of its kind.

use super::app::app;
use crate::ui::*;
use gloo_events::EventListener;
use js_sys::{Array, Uint8Array};
use robotsmith_messages::t;
use robotsmith_worker::Question;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{Blob, MessageEvent, Worker, WorkerOptions, WorkerType};

struct Job {
    /// The kind of question, if a newer one may replace it.
    replaceable: Option<u8>,
    request: Vec<u8>,
    file: Option<Blob>,
    done: Box<dyn FnOnce(Vec<u8>)>,
}

#[derive(Default)]
struct State {
    worker: Option<(Worker, [EventListener; 2])>,
    is_ready: bool,
    asked: Option<Job>,
    waiting: VecDeque<Job>,
}

thread_local! {
    static STATES: [RefCell<State>; 2] = Default::default();
}

#[derive(Clone, Copy, PartialEq)]
pub struct Client(usize);

pub const ANALYSIS: Client = Client(0);
pub const BULK: Client = Client(1);

impl Client {
    fn with<T>(self, work: impl FnOnce(&mut State) -> T) -> T {
        STATES.with(|states| work(&mut states[self.0].borrow_mut()))
    }

    fn launch(self) -> Option<(Worker, [EventListener; 2])> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(["analysis-worker", "bulk-worker"][self.0]);
        let assets = document().document_element()?.get_attribute("data-assets")?;
        let worker = Worker::new_with_options(&format!("{assets}worker.js"), &options).ok()?;
        let listeners = [
            EventListener::new(&worker, "message", move |event| self.receive(event.unchecked_ref())),
            EventListener::new(&worker, "error", move |_| self.crash()),
        ];
        Some((worker, listeners))
    }

    fn receive(self, event: &MessageEvent) {
        let data = event.data();
        if let Some(progress) = data.as_f64() {
            return app().bulk.progress.set(progress);
        }
        let job = self.with(|state| {
            state.is_ready = true;
            state.asked.take()
        });
        job.into_iter().for_each(|job| (job.done)(data.unchecked_ref::<Uint8Array>().to_vec()));
        self.pump();
    }

    fn crash(self) {
        let was_ready = self.with(|state| state.is_ready);
        self.stop();
        let message = if was_ready { t::worker_crashed() } else { t::worker_missing() };
        // Reading the files again after a second crash in a row would go on for ever.
        let is_first = app().notice.get_untracked() != message;
        app().notice.set(message.into());
        if self == BULK {
            app().bulk.recover(was_ready && is_first);
        }
    }

    /// Ends the worker and forgets its questions. The next question starts a new one.
    pub fn stop(self) {
        if let Some((worker, listeners)) = self.with(std::mem::take).worker {
            worker.terminate();
            // One of them may be running now.
            after_redraw(move || drop(listeners));
        }
    }

    fn pump(self) {
        self.with(|state| {
            state.worker = state.worker.take().or_else(|| self.launch());
            let Some((worker, _)) = state.worker.as_ref().filter(|_| state.is_ready && state.asked.is_none()) else {
                return;
            };
            state.asked = state.waiting.pop_front();
            if let Some(job) = &state.asked {
                let _ = worker.post_message(&Array::of2(&Uint8Array::from(&job.request[..]), &job.file.clone().into()));
            }
        });
    }

    #[inline(never)]
    fn enqueue(self, job: Job) {
        self.with(|state| {
            state.waiting.retain(|waiting| waiting.replaceable.is_none() || waiting.replaceable != job.replaceable);
            state.waiting.push_back(job);
        });
        self.pump();
    }

    fn send<Q: Question>(
        self,
        question: &Q,
        replaceable: bool,
        file: Option<Blob>,
        done: impl FnOnce(Q::Answer) + 'static,
    ) {
        let done = Box::new(move |bytes: Vec<u8>| postcard::from_bytes(&bytes).map_or_else(|_| self.crash(), done));
        self.enqueue(Job { replaceable: replaceable.then_some(Q::KIND), request: question.to_request(), file, done });
    }

    pub fn ask<Q: Question>(self, question: Q, file: Option<Blob>, done: impl FnOnce(Q::Answer) + 'static) {
        self.send(&question, false, file, done);
    }

    /// Asks a question of which only the newest matters.
    pub fn refresh<Q: Question>(self, question: Q, done: impl FnOnce(Q::Answer) + 'static) {
        self.send(&question, true, None, done);
    }
}

/// The latest answer to a question that changes, and whether a newer one is due.
pub struct Answered<A: 'static> {
    value: Signal<Option<Arc<A>>>,
    /// How many times the question was asked, and which of them the value answers.
    turns: Signal<(usize, usize)>,
}

impl<A> Clone for Answered<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Copy for Answered<A> {}

impl<A: Send + Sync> Answered<A> {
    pub fn new() -> Self {
        Self { value: Signal::new(None), turns: Signal::new((0, 0)) }
    }

    /// Asks again whenever a signal that `question` reads changes. With no question there is no answer.
    pub fn follow<Q: Question<Answer = A>>(self, client: Client, question: impl Fn() -> Option<Q> + 'static) -> Self {
        effect(move || {
            let (asked, answered) = self.turns.get_untracked();
            let turn = asked + 1;
            let settle = move |answer: Option<A>| {
                if let Some(turns) = self.turns.read_if_alive().filter(|turns| turns.1 < turn) {
                    self.value.set(answer.map(Arc::new));
                    self.turns.set((turns.0, turn));
                }
            };
            self.turns.set((turn, answered));
            if app().editor.in_burst.get() {
                return;
            }
            match question() {
                Some(question) => client.refresh(question, move |answer| settle(Some(answer))),
                None => settle(None),
            }
        });
        self
    }

    pub fn get(self) -> Option<Arc<A>> {
        self.value.get()
    }

    pub fn is_stale(self) -> bool {
        let (asked, answered) = self.turns.get();
        asked != answered
    }

    /// Draws the answer, dimmed while it is stale.
    pub fn view(self, draw: impl Fn(&A) -> View + Send + 'static) -> View {
        let content =
            live(move || self.get().map_or_else(|| para("hint working", t::working()), |answer| draw(&answer)));
        dimmed(self.turns, content)
    }
}

#[inline(never)]
fn dimmed(turns: Signal<(usize, usize)>, content: View) -> View {
    let is_busy = move || if turns.get().0 != turns.get().1 { "true" } else { "false" };
    tag("div").class("answer").follow(move |frame| set_attribute(frame, "aria-busy", Some(is_busy()))).holding(content)
}
