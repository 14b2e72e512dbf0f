//! The questions that the page leaves to its workers, and their answers.
//!
//! A request is the bytes of a kind, a language and a question, with a file beside it if there is one. A worker
//! posts `null` once it is ready, a number for progress, and bytes for an answer.

pub mod analysis;
pub mod bulk;

use js_sys::{Array, Uint8Array};
use robotsmith_messages::Language;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

/// Faster and smaller than the standard allocator. The page and the widget get it by using this crate.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// A file's bytes, copied in one piece.
pub type Bytes = serde_bytes::ByteBuf;

/// Something to ask a worker.
pub trait Question: Serialize {
    /// Tells the worker which question this is.
    const KIND: u8;
    type Answer: Serialize + DeserializeOwned + 'static;

    fn to_request(&self) -> Vec<u8> {
        robotsmith_project::encode_after(&[Self::KIND], &(Language::current(), self))
    }
}

/// Numbers each question, and writes the function that finds its `answer` method.
macro_rules! questions {
    ($state:ty; $($kind:literal $question:ident -> $answer:ty,)*) => {
        $(impl crate::Question for $question {
            const KIND: u8 = $kind;
            type Answer = $answer;
        })*

        /// The encoded answer to an encoded question; nothing if that is not one.
        pub fn answer(state: &mut $state, kind: u8, question: &[u8]) -> Option<Vec<u8>> {
            match kind {
                $($kind => postcard::to_vec::<$answer>(&postcard::from_bytes::<$question>(question).ok()?.answer(state)).ok(),)*
                _ => None,
            }
        }
    };
}
use questions;

fn post(message: &JsValue) {
    js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>().post_message(message).unwrap_throw();
}

/// Answers the page until it ends the worker. A failure throws, which the page takes as a crash.
pub fn serve(mut answer: impl FnMut(u8, &[u8], Option<Blob>) -> Option<Vec<u8>> + 'static) {
    console_error_panic_hook::set_once();
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let parts: Array = event.data().unchecked_into();
        let request = parts.get(0).unchecked_into::<Uint8Array>().to_vec();
        let ((kind, language), question) = postcard::take_from_bytes::<(u8, Language)>(&request).unwrap_throw();
        language.select();
        post(&Uint8Array::from(&answer(kind, question, parts.get(1).dyn_into().ok()).unwrap_throw()[..]));
    });
    js_sys::global()
        .unchecked_into::<DedicatedWorkerGlobalScope>()
        .set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(&JsValue::NULL);
}
