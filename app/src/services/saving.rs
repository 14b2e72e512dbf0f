//! Carries out the workbench's writes, tells it what other tabs did, and puts unsaved work aside as the page closes.

use super::Bench;
use super::browser::Memory;
use super::database::Database;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use futures::lock::Mutex;
use gloo_timers::future::TimeoutFuture;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_use_event_listener::use_event_listener;
use robotsmith_project::{Backup, FormatError, Version};
use robotsmith_workbench::Workbench;
use robotsmith_workbench::saving::{Change, Outcome, Rescue, StoredVersion};
use robotsmith_workbench::versions::{self, ListedVersion};
use std::rc::Rc;
use wasm_bindgen_futures::JsFuture;

/// The key of the site that this tab has open.
const OPEN_SITE_KEY: &str = "robotsmith.draft";

/// Work that a closing page could not write to the database in time.
const RESCUE_PREFIX: &str = "robotsmith.unsaved.1.";

/// A key is painted before its change is saved.
const PAINT_MS: u32 = 30;
const RETRY_AFTER_MS: u32 = 2_000;

/// After saving a draft, saving rests for a millisecond for each so many bytes, which leaves typing its time.
const BYTES_PER_MS_OF_REST: usize = 2_000;

#[derive(Clone, Copy)]
pub struct Storage {
    bench: Bench,
    /// The lock keeps reads and writes in order. There is no database until one could be opened.
    database: StoredValue<Rc<Mutex<Option<Database>>>, LocalStorage>,
    /// Where this page puts its unsaved work, and where earlier pages put what this one took up.
    rescue_keys: StoredValue<Vec<String>>,
    /// Whether the browser refused to keep the database for good.
    pub may_be_cleared: RwSignal<bool>,
}

fn rescues_under(key: &str) -> Option<Vec<Rescue>> {
    postcard::from_bytes(&BASE64_STANDARD.decode(Memory::ThisBrowser.get(key)?).ok()?).ok()
}

impl Storage {
    pub fn new(bench: Bench) -> Self {
        Self {
            bench,
            database: StoredValue::new_local(Rc::default()),
            rescue_keys: StoredValue::new(vec![format!("{RESCUE_PREFIX}{}", js_sys::Math::random())]),
            may_be_cleared: RwSignal::new(false),
        }
    }

    /// Reads what is stored, and opens this tab's site or else the newest.
    pub async fn resume(self) {
        let lock = self.database.get_value();
        let mut database = lock.lock().await;
        *database = Database::open().await.ok();
        let Some(Ok(stored)) = futures::future::OptionFuture::from(database.as_ref().map(Database::records)).await
        else {
            return;
        };
        let keys: Vec<String> =
            Memory::ThisBrowser.keys().into_iter().filter(|key| key.starts_with(RESCUE_PREFIX)).collect();
        let rescues = keys.iter().filter_map(|key| rescues_under(key)).flatten().collect();
        self.rescue_keys.update_value(|known| known.extend(keys));
        self.bench.act(|bench| bench.resume(&stored, rescues, Memory::ThisTab.get(OPEN_SITE_KEY).as_deref()));
    }

    /// Takes in what other tabs have done.
    pub async fn sync(self) {
        let lock = self.database.get_value();
        let database = lock.lock().await;
        if let Some(database) = &*database
            && let Ok(stored) = database.records().await
        {
            self.bench.act(|bench| bench.sync(&stored));
        }
    }

    async fn stored_versions(self, key: &str) -> Option<Vec<StoredVersion>> {
        self.database.get_value().lock().await.as_ref()?.versions(key).await.ok()
    }

    /// The open site's versions, the newest first.
    pub async fn versions(self) -> Vec<Result<ListedVersion, FormatError>> {
        while self.write_next().await.is_some() && !self.bench.peek(Workbench::is_saving_failed) {}
        let key = self.bench.peek(|bench| bench.open_key().to_owned());
        versions::listed(&self.stored_versions(&key).await.unwrap_or_default())
    }

    /// Every site with its versions. Nothing if stored versions could not be read, since the backup would not be whole.
    pub async fn backup(self) -> Option<Backup> {
        self.sync().await;
        let has_database = self.database.get_value().lock().await.is_some();
        let mut backup = self.bench.peek(Workbench::backup);
        for site in backup.sites.iter_mut().filter(|_| has_database) {
            let stored = self.stored_versions(&site.key).await?;
            site.versions.splice(..0, stored.iter().filter_map(|version| Version::from_bytes(&version.bytes).ok()));
        }
        Some(backup)
    }

    /// Gives how long to rest before the next write, or nothing if all is saved.
    async fn write_next(self) -> Option<u32> {
        let lock = self.database.get_value();
        let mut database = lock.lock().await;
        let write = self.bench.next_write()?;
        if database.is_none() {
            *database = Database::open().await.ok();
        }
        let outcome = match &*database {
            Some(database) => database.write(&write).await,
            None => Outcome::Failed,
        };
        let rest = match (&outcome, &write.change) {
            (Outcome::Failed, _) => {
                // A connection can be closed under the page, so the next try opens a new one.
                *database = None;
                RETRY_AFTER_MS
            }
            (_, Change::Save { record: Some(record), .. }) => (record.draft.len() / BYTES_PER_MS_OF_REST) as u32,
            _ => 0,
        };
        self.bench.act(|bench| bench.finish_write(&write, outcome));
        Some(rest)
    }

    /// Puts unsaved work where the next page finds it. Gives false if some of it could be lost.
    fn put_aside(self) -> bool {
        let rescues = self.bench.act(Workbench::rescue);
        let own_key = self.rescue_keys.read_value()[0].clone();
        let text = BASE64_STANDARD.encode(postcard::to_vec(&rescues).unwrap_or_default());
        rescues.is_empty()
            || (Memory::ThisBrowser.set(&own_key, &text) && !self.bench.peek(Workbench::is_saving_failed))
    }

    async fn ask_to_be_kept(self) {
        // Outside a secure context there is no storage manager.
        let manager = window().navigator().storage();
        let request = if manager.is_undefined() { None } else { manager.persist().ok() };
        let is_granted = match request {
            Some(request) => JsFuture::from(request).await.is_ok_and(|answer| answer.is_truthy()),
            None => false,
        };
        self.may_be_cleared.set(!is_granted);
    }

    /// Saves each change from now on.
    pub fn keep_saving(self) {
        let is_running = StoredValue::new(false);
        let save_all = move || async move {
            TimeoutFuture::new(PAINT_MS).await;
            while let Some(rest) = self.write_next().await {
                TimeoutFuture::new(rest).await;
            }
            is_running.set_value(false);
        };
        let has_unsaved_work = self.bench.select(Workbench::has_unsaved_work);
        Effect::new(move || {
            if has_unsaved_work.get() && !is_running.get_value() {
                is_running.set_value(true);
                spawn_local(save_all());
            } else if !has_unsaved_work.get() {
                for key in self.rescue_keys.get_value() {
                    Memory::ThisBrowser.remove(&key);
                }
            }
        });

        let open_key = self.bench.select(|bench| bench.open_key().to_owned());
        Effect::new(move || {
            Memory::ThisTab.set(OPEN_SITE_KEY, &open_key.read());
        });
        let has_sites = self.bench.select(|bench| bench.sites().any(|site| site.saved_at().is_some()));
        Effect::new(move || {
            if has_sites.get() {
                spawn_local(self.ask_to_be_kept());
            }
        });

        let _ = use_event_listener(window(), ev::focus, move |_| spawn_local(self.sync()));
        // A phone may close a hidden page without any further event.
        let _ = use_event_listener(document(), ev::visibilitychange, move |_| {
            if document().hidden() {
                self.put_aside();
            }
        });
        let _ = use_event_listener(window(), ev::beforeunload, move |event| {
            if !self.put_aside() {
                event.prevent_default();
            }
        });
    }
}
