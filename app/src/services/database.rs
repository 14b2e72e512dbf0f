//! The browser's database: each site's draft, the stamp of its last save, and its earlier versions.

use idb::{Database as Connection, KeyRange, ObjectStore, Query, Transaction, TransactionMode};
use js_sys::Uint8Array;
use robotsmith_workbench::saving::{Change, Outcome, Record, StoredVersion, Write};
use robotsmith_workbench::versions::is_repeat;
use wasm_bindgen::{JsCast, JsValue};

const NAME: &str = "robotsmith";
const DRAFTS: &str = "drafts";
const STAMPS: &str = "stamps";
const VERSIONS: &str = "versions";

type Fallible<T> = Result<T, idb::Error>;

pub struct Database(Connection);

fn bytes_in(value: &JsValue) -> Vec<u8> {
    value.dyn_ref::<Uint8Array>().map_or_default(Uint8Array::to_vec)
}

fn text_in(value: &JsValue) -> String {
    String::from_utf8_lossy_owned(bytes_in(value))
}

async fn put(store: &ObjectStore, key: &str, bytes: &[u8]) -> Fallible<()> {
    store.put(&Uint8Array::from(bytes), Some(&key.into()))?.await.map(drop)
}

/// A version is stored under `SITE/VERSION`.
fn versions_range(site: &str) -> Fallible<Query> {
    KeyRange::bound(&format!("{site}/").into(), &format!("{site}/\u{FFFF}").into(), None, None).map(Query::from)
}

async fn versions_of(transaction: &Transaction, site: &str) -> Fallible<Vec<StoredVersion>> {
    let store = transaction.object_store(VERSIONS)?;
    let keys = store.get_all_keys(Some(versions_range(site)?), None)?.await?;
    let values = store.get_all(Some(versions_range(site)?), None)?.await?;
    let version = |(key, value): (JsValue, JsValue)| {
        Some(StoredVersion { key: key.as_string()?.split_once('/')?.1.to_owned(), bytes: bytes_in(&value) })
    };
    Ok(keys.into_iter().zip(values).filter_map(version).collect())
}

async fn records(transaction: &Transaction) -> Fallible<Vec<Record>> {
    let (drafts, stamps) = (transaction.object_store(DRAFTS)?, transaction.object_store(STAMPS)?);
    let keys = drafts.get_all_keys(None, None)?.await?;
    let mut records = Vec::new();
    for (key, draft) in keys.into_iter().zip(drafts.get_all(None, None)?.await?) {
        let stamp = stamps.get(key.clone())?.await?.as_ref().map_or_default(text_in);
        records.push(Record { key: key.as_string().unwrap_or_default(), stamp, draft: bytes_in(&draft) });
    }
    Ok(records)
}

async fn carry_out(transaction: &Transaction, write: &Write) -> Fallible<Outcome> {
    let [drafts, stamps, all_versions] = [DRAFTS, STAMPS, VERSIONS].map(|name| transaction.object_store(name));
    let (drafts, stamps, all_versions, key) = (drafts?, stamps?, all_versions?, JsValue::from(&write.key));
    let is_stored = drafts.get_key(key.clone())?.await?.is_some();
    let stamp = stamps.get(key.clone())?.await?.as_ref().map_or_default(text_in);
    if is_stored.then_some(stamp) != write.expected {
        return Ok(Outcome::Overtaken(records(transaction).await?));
    }
    match &write.change {
        Change::Save { record, versions, versions_from, removed_versions } => {
            if let Some(record) = record {
                put(&drafts, &write.key, &record.draft).await?;
                put(&stamps, &write.key, record.stamp.as_bytes()).await?;
            }
            let inherited = match versions_from {
                Some(site) => versions_of(transaction, site).await?,
                None => Vec::new(),
            };
            for key in removed_versions {
                all_versions.delete(JsValue::from(format!("{}/{key}", write.key)))?.await?;
            }
            let mut stored =
                if versions.is_empty() { Vec::new() } else { versions_of(transaction, &write.key).await? };
            for version in inherited.iter().chain(versions) {
                if !is_repeat(version, &stored) {
                    put(&all_versions, &format!("{}/{}", write.key, version.key), &version.bytes).await?;
                    stored.push(version.clone());
                }
            }
            Ok(Outcome::Saved)
        }
        Change::Delete => {
            let versions = versions_of(transaction, &write.key).await?;
            drafts.delete(key.clone())?.await?;
            stamps.delete(key)?.await?;
            all_versions.delete(versions_range(&write.key)?)?.await?;
            Ok(Outcome::Deleted(versions))
        }
    }
}

impl Database {
    pub async fn open() -> Fallible<Self> {
        let mut request = idb::Factory::new()?.open(NAME, None)?;
        request.on_upgrade_needed(|event| {
            if let Ok(database) = idb::DatabaseEvent::database(&event) {
                for name in [DRAFTS, STAMPS, VERSIONS] {
                    let _ = database.create_object_store(name, idb::ObjectStoreParams::new());
                }
            }
        });
        request.await.map(Self)
    }

    fn begin(&self, mode: TransactionMode) -> Fallible<Transaction> {
        self.0.transaction(&[DRAFTS, STAMPS, VERSIONS], mode)
    }

    pub async fn records(&self) -> Fallible<Vec<Record>> {
        records(&self.begin(TransactionMode::ReadOnly)?).await
    }

    /// A site's versions, the oldest first.
    pub async fn versions(&self, site: &str) -> Fallible<Vec<StoredVersion>> {
        versions_of(&self.begin(TransactionMode::ReadOnly)?, site).await
    }

    /// Makes all of a write, or none of it.
    pub async fn write(&self, write: &Write) -> Outcome {
        let Ok(transaction) = self.begin(TransactionMode::ReadWrite) else { return Outcome::Failed };
        let Ok(outcome) = carry_out(&transaction, write).await else {
            let _ = transaction.abort();
            return Outcome::Failed;
        };
        // Full storage shows only at the end, as an abort.
        if transaction.await.is_ok_and(|end| end.is_committed()) { outcome } else { Outcome::Failed }
    }
}
