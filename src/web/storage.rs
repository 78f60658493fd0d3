//! Keeps this tab's records and the database in step, and says when that cannot be done.

use std::cell::{Cell, Ref, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;

use super::database::{self, Entries};
use super::local::{self, Local};
use super::{dom, recovery};
use crate::workbook::Workbook;
use crate::workbook::work::{self, Store, Version, Work};

const NOT_KEPT: &str = "This browser's storage is full or blocked, so your work is not being kept. Download it before you leave.";

/// Followed by an id, it holds a record in local storage until the database has it. A tab may be closed before that.
const JOURNAL: &str = "unsaved/";

/// The window is sent this event when another tab has changed the records.
pub const CHANGED: &str = "workchange";

pub struct Storage {
    local: Local,
    store: RefCell<Store>,
    journalled: RefCell<BTreeSet<String>>,
    /// The slots that another tab has written to since this one last opened or saved them.
    changed_elsewhere: RefCell<BTreeSet<String>>,
    is_failing: Cell<bool>,
}

impl Storage {
    pub async fn open(local: Local, workbook: &Workbook) -> Rc<Self> {
        let (store, journalled, changed_elsewhere, is_failing) = Default::default();
        let storage = Rc::new(Self { local, store, journalled, changed_elsewhere, is_failing });
        if !local.is_used {
            return storage;
        }
        let this = storage.clone();
        let stored =
            database::open(&local::site_name(), move |added, removed| this.follow(added, removed)).await;
        storage.learn(stored.unwrap_or_default());
        storage.take_up_unsaved();
        storage.migrate(workbook).await;
        storage
    }

    pub fn store(&self) -> Ref<'_, Store> {
        self.store.borrow()
    }

    /// Works on the records, and starts to write what that has changed.
    pub fn change<T>(self: &Rc<Self>, work: impl FnOnce(&mut Store) -> T) -> T {
        let outcome = work(&mut self.store.borrow_mut());
        let writing = self.flush();
        spawn_local(async move { _ = writing.await });
        outcome
    }

    /// Loads any of some records that are known only by their ids.
    pub async fn load(&self, mut ids: Vec<String>) {
        ids.retain(|id| self.store().record(id).is_none());
        if !ids.is_empty() {
            self.learn(database::read(&ids).await.unwrap_or_default());
        }
    }

    /// Returns whether every record of a kind is now here.
    pub async fn load_all(&self, kind: &str) -> bool {
        let ids: Vec<String> = self.store().ids(kind).cloned().collect();
        self.load(ids.clone()).await;
        ids.iter().all(|id| self.store().record(id).is_some() || !self.store().has(id))
    }

    /// Whether another tab has written to a slot since this was last asked.
    pub fn take_foreign_change(&self, slot: &str) -> bool {
        self.changed_elsewhere.borrow_mut().remove(slot)
    }

    /// Removes a slot for good. That is written alone, since it may be what makes room for the rest.
    pub async fn purge(self: &Rc<Self>, slot: &str) {
        if !self.load_all(work::PROGRAM).await {
            return;
        }
        let before = self.store().changes();
        self.store.borrow_mut().purge(slot);
        let mut removals = self.store().changes();
        removals.retain(|change| change.1.is_none() && !before.contains(change));
        database::write(&removals).await;
        self.flush().await;
    }

    fn learn(&self, entries: Entries) {
        for (id, record) in entries {
            self.store.borrow_mut().learn(id, record);
        }
    }

    fn follow(&self, added: Entries, removed: Entries) {
        let slots = added.iter().filter_map(|(id, _)| Version::parse(id)).map(|version| version.slot);
        self.changed_elsewhere.borrow_mut().extend(slots);
        self.learn(added);
        removed.iter().for_each(|(id, _)| self.store.borrow_mut().unlearn(id));
        if let Ok(event) = web_sys::Event::new(CHANGED) {
            dom::window().dispatch_event(&event).ok();
        }
    }

    /// What an earlier page had not written when it was left, or when it met a fault.
    fn take_up_unsaved(&self) {
        let mut unsaved: BTreeMap<String, String> =
            recovery::recall("unsaved").and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
        for name in self.local.names() {
            if let (Some(id), Some(record)) = (name.strip_prefix(JOURNAL), self.local.get(&name)) {
                self.journalled.borrow_mut().insert(id.to_owned());
                unsaved.insert(id.to_owned(), record);
            }
        }
        for (id, record) in unsaved {
            self.store.borrow_mut().insert(id, &record);
        }
    }

    /// Work of format 1 leaves local storage only once the database has it.
    async fn migrate(self: &Rc<Self>, workbook: &Workbook) {
        let ids = self.local.names().into_iter().filter(|id| work::is_of_format_1(id));
        let records: BTreeMap<String, String> =
            ids.filter_map(|id| Some((id.clone(), self.local.get(&id)?))).collect();
        self.store.borrow_mut().import(&Work::from_format_1(&records, workbook), work::now());
        if self.flush().await {
            for (id, record) in records {
                if self.local.get(&id) == Some(record) {
                    self.local.remove(&id);
                }
            }
        }
    }

    /// The writing starts at once, and ends by saying whether it was all stored.
    fn flush(self: &Rc<Self>) -> impl Future<Output = bool> + use<> {
        let changes = if self.local.is_used { self.store().changes() } else { Vec::new() };
        self.journal(&changes);
        let (this, writing) = (self.clone(), (!changes.is_empty()).then(|| database::write(&changes)));
        async move {
            let Some(writing) = writing else { return true };
            let is_stored = writing.await;
            if is_stored {
                this.store.borrow_mut().confirm(&changes);
            }
            this.report(is_stored);
            is_stored
        }
    }

    fn journal(&self, changes: &Entries) {
        let mut stale = self.journalled.take();
        for (id, record) in changes {
            let Some(record) = record else { continue };
            if !stale.remove(id) {
                self.local.set(&format!("{JOURNAL}{id}"), record);
            }
            self.journalled.borrow_mut().insert(id.clone());
        }
        stale.iter().for_each(|id| self.local.remove(&format!("{JOURNAL}{id}")));
    }

    fn report(&self, is_stored: bool) {
        let changes = self.store().changes();
        self.journal(&changes);
        let was_failing = self.is_failing.replace(!is_stored);
        if is_stored && !was_failing {
            return;
        }
        let unsaved: BTreeMap<&str, &str> =
            changes.iter().filter_map(|(id, record)| Some((id.as_str(), record.as_deref()?))).collect();
        recovery::remember("unsaved", &serde_json::to_string(&unsaved).unwrap_or_default());
        // It is said once, since the reader may have closed the message.
        if is_stored == was_failing {
            dom::set_alert((!is_stored).then_some(NOT_KEPT));
        }
    }
}
