//! The browser's database: drafts, the stamp of each draft's last save, and earlier versions.

use super::browser::{Fallible, wait};
use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

pub const DRAFTS: &str = "drafts";
pub const STAMPS: &str = "stamps";
pub const VERSIONS: &str = "versions";

async fn result_of(request: Fallible<IdbRequest>) -> Fallible<JsValue> {
    let request = request?;
    wait(Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    }))
    .await?;
    request.result()
}

/// The keys that start with `prefix`.
fn range(prefix: &str) -> Fallible<IdbKeyRange> {
    IdbKeyRange::bound(&prefix.into(), &format!("{prefix}\u{FFFF}").into())
}

#[derive(Clone)]
pub struct Store(IdbDatabase);

impl Store {
    pub async fn open() -> Fallible<Self> {
        let request = window().indexed_db()?.ok_or(JsValue::NULL)?.open("robotsmith")?;
        let opening = request.clone();
        let create = Closure::once_into_js(move || {
            let database: IdbDatabase = opening.result().unwrap_throw().unchecked_into();
            [DRAFTS, STAMPS, VERSIONS].into_iter().for_each(|name| drop(database.create_object_store(name)));
        });
        request.set_onupgradeneeded(Some(create.unchecked_ref()));
        Ok(Self(result_of(Ok(request.into())).await?.unchecked_into()))
    }

    pub fn begin(&self) -> Fallible<Transaction> {
        let names: Array = [DRAFTS, STAMPS, VERSIONS].map(JsValue::from).iter().collect();
        self.0.transaction_with_str_sequence_and_mode(&names, IdbTransactionMode::Readwrite).map(Transaction)
    }
}

pub struct Transaction(IdbTransaction);

impl Transaction {
    fn table(&self, name: &str) -> Fallible<IdbObjectStore> {
        self.0.object_store(name)
    }

    /// The keys that start with `prefix`, in order, with their values.
    pub async fn entries(&self, table: &str, prefix: &str) -> Fallible<Vec<(String, Vec<u8>)>> {
        let (table, range) = (self.table(table)?, range(prefix)?);
        let keys: Array = result_of(table.get_all_keys_with_key(&range)).await?.unchecked_into();
        let values: Array = result_of(table.get_all_with_key(&range)).await?.unchecked_into();
        Ok(keys
            .iter()
            .zip(values)
            .map(|(key, value)| (key.as_string().unwrap_or_default(), bytes_in(&value)))
            .collect())
    }

    /// Empty if there is no such key.
    pub async fn get(&self, table: &str, key: &str) -> Fallible<Vec<u8>> {
        Ok(bytes_in(&result_of(self.table(table)?.get(&key.into())).await?))
    }

    pub fn put(&self, table: &str, key: &str, value: &[u8]) -> Fallible<()> {
        self.table(table)?.put_with_key(&Uint8Array::from(value), &key.into()).map(drop)
    }

    /// Deletes the keys that start with `prefix`.
    pub fn delete(&self, table: &str, prefix: &str) -> Fallible<()> {
        self.table(table)?.delete(&range(prefix)?.into()).map(drop)
    }

    /// Full storage shows only here, as an abort.
    pub async fn finish(self) -> Fallible<()> {
        let done = Promise::new(&mut |resolve, reject| {
            self.0.set_oncomplete(Some(&resolve));
            self.0.set_onabort(Some(&reject));
        });
        wait(done).await.map(drop)
    }
}

fn bytes_in(value: &JsValue) -> Vec<u8> {
    value.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec).unwrap_or_default()
}
