//! The workers. Each answers one question at a time, and is replaced if it crashes or falls silent.

use super::{Bench, browser};
use futures::channel::oneshot;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use robotsmith_messages::t;
use robotsmith_workbench::Workbench;
use robotsmith_workbench::queue::{Queue, Topic};
use robotsmith_worker::Question;
use wasm_bindgen::JsCast;
use web_sys::{Blob, MessageEvent, WorkerOptions, WorkerType};

/// How long a worker may stay silent with a question. A browser says nothing when it ends one for lack of memory.
/// The time doubles whenever it runs out, in case the work is merely slow.
const ANALYSIS_PATIENCE_MS: u32 = 12_000;
const BULK_PATIENCE_MS: u32 = 20_000;
const LOADING_PATIENCE_MS: u32 = 90_000;

/// Why a question got no answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoAnswer {
    /// A newer question took its place, or the worker was stopped on purpose.
    Dropped,
    Failed,
}

struct Job {
    request: Vec<u8>,
    file: Option<Blob>,
    reply: oneshot::Sender<Result<Vec<u8>, NoAnswer>>,
}

/// A worker that is running. Dropping this ends it.
struct Thread {
    worker: web_sys::Worker,
    is_ready: bool,
    watchdog: Option<Timeout>,
    _listeners: [EventListener; 2],
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

struct State {
    thread: Option<Thread>,
    queue: Queue<Job>,
    patience_ms: u32,
    topics: u32,
}

#[derive(Clone, Copy)]
pub struct Worker {
    /// The program's name among the assets.
    program: &'static str,
    state: StoredValue<State, LocalStorage>,
    bench: Bench,
    /// Tells the workbench that what the worker held is gone.
    on_replaced: fn(&mut Workbench),
    /// How much of a file it has read, from 0 to 1.
    pub progress: RwSignal<f64>,
}

#[derive(Clone, Copy)]
pub struct Workers {
    pub analysis: Worker,
    pub bulk: Worker,
}

impl Workers {
    pub fn new(bench: Bench) -> Self {
        Self {
            analysis: Worker::new("analysis-worker", ANALYSIS_PATIENCE_MS, bench, |_| ()),
            bulk: Worker::new("bulk-worker", BULK_PATIENCE_MS, bench, Workbench::reader_was_replaced),
        }
    }
}

impl Worker {
    fn new(program: &'static str, patience_ms: u32, bench: Bench, on_replaced: fn(&mut Workbench)) -> Self {
        let state = StoredValue::new_local(State { thread: None, queue: Queue::default(), patience_ms, topics: 0 });
        Self { program, state, bench, on_replaced, progress: RwSignal::new(0.0) }
    }

    pub fn new_topic(self) -> Topic {
        let mut state = self.state.write_value();
        state.topics += 1;
        Topic(state.topics)
    }

    /// Puts a question in line at once. It replaces a waiting one on the same topic.
    pub fn ask<Q: Question>(
        self,
        question: &Q,
        topic: Option<Topic>,
        file: Option<Blob>,
    ) -> impl Future<Output = Result<Q::Answer, NoAnswer>> + use<Q> {
        let (reply, answer) = oneshot::channel();
        self.state.write_value().queue.push(topic, Job { request: question.to_request(), file, reply });
        self.send_next();
        async move {
            let bytes = answer.await.unwrap_or(Err(NoAnswer::Dropped))?;
            postcard::from_bytes(&bytes).map_err(|_| NoAnswer::Failed)
        }
    }

    /// Starts the worker ahead of its first question.
    pub fn start(self) {
        self.send_next();
    }

    /// Ends the worker and drops its questions. The next question starts a new one.
    pub fn stop(self) {
        self.end(NoAnswer::Dropped);
    }

    fn end(self, why: NoAnswer) {
        let mut state = self.state.write_value();
        state.thread = None;
        for job in state.queue.drain() {
            let _ = job.reply.send(Err(why));
        }
        drop(state);
        self.bench.act(self.on_replaced);
    }

    fn crash(self) {
        let was_ready = self.state.read_value().thread.as_ref().is_some_and(|thread| thread.is_ready);
        self.end(NoAnswer::Failed);
        self.bench.act(|bench| bench.alert(if was_ready { t::worker_crashed() } else { t::worker_missing() }));
    }

    fn watchdog(self, patience_ms: u32) -> Option<Timeout> {
        Some(Timeout::new(patience_ms, move || {
            self.state.update_value(|state| state.patience_ms = state.patience_ms.saturating_mul(2).min(600_000));
            self.crash();
        }))
    }

    fn launch(self) -> Option<Thread> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(self.program);
        let worker = web_sys::Worker::new_with_options(&browser::asset("worker.js"), &options).ok()?;
        let listeners = [
            EventListener::new(&worker, "message", move |event| self.receive(event.unchecked_ref())),
            EventListener::new(&worker, "error", move |_| self.crash()),
        ];
        Some(Thread { worker, is_ready: false, watchdog: self.watchdog(LOADING_PATIENCE_MS), _listeners: listeners })
    }

    fn send_next(self) {
        let mut guard = self.state.write_value();
        let state = &mut *guard;
        if state.thread.is_none() {
            state.thread = self.launch();
        }
        let Some(thread) = &mut state.thread else {
            drop(guard);
            return self.crash();
        };
        if thread.is_ready
            && let Some(job) = state.queue.start(|job| !job.reply.is_canceled())
        {
            let request = Uint8Array::from(&job.request[..]);
            let message = Array::of2(&request, &job.file.clone().into());
            let _ = thread.worker.post_message_with_transfer(&message, &Array::of1(&request.buffer()));
            thread.watchdog = self.watchdog(state.patience_ms);
        }
    }

    /// A worker posts `null` once it is ready, a number for progress, and bytes for an answer.
    fn receive(self, event: &MessageEvent) {
        let data = event.data();
        self.state.update_value(|state| {
            let Some(thread) = &mut state.thread else { return };
            thread.is_ready = true;
            thread.watchdog = None;
            if let Some(progress) = data.as_f64() {
                thread.watchdog = self.watchdog(state.patience_ms);
                self.progress.set(progress);
            } else if let Some(job) = state.queue.finish() {
                let _ = job.reply.send(Ok(data.unchecked_ref::<Uint8Array>().to_vec()));
            }
        });
        self.send_next();
    }
}
