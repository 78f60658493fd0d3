//! One tab's copy of the records. A record never changes: saving adds a version, under an id made of its
//! slot, time and fingerprint. So two tabs, or an import, cannot overwrite each other.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::{FILE, PROGRAM, PROGRESS, Progress, TITLE, Title, fingerprint};
use crate::workbook::kept;

/// The version that says that a thing has been deleted.
const DELETED: &str = r#"{"format":2,"deleted":true}"#;

/// An id has room for this time, and for any number of versions after it.
const LATEST_TIME: u64 = 100_000_000_000_000;

/// An id, with the record to write there or none to remove it.
pub type Change = (String, Option<Rc<str>>);

#[derive(Default)]
pub struct Store {
    /// A program's text and files are known by their ids alone until they are needed.
    records: BTreeMap<String, Option<Rc<str>>>,
    /// The ids whose addition or removal the database has not confirmed.
    unsaved: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    pub id: String,
    pub slot: String,
    /// Milliseconds since 1970. It is near 0 for work from before times were kept.
    pub time: u64,
    pub fingerprint: String,
}

impl Version {
    pub(super) fn new(slot: &str, time: u64, record: &str) -> Self {
        let fingerprint = fingerprint(record);
        Self { id: format!("{slot}@{time:015}-{fingerprint}"), slot: slot.to_owned(), time, fingerprint }
    }

    /// The same for a time that comes from a file, and so may be anything.
    pub(super) fn dated(slot: &str, time: u64, record: &str) -> Self {
        Self::new(slot, time.min(LATEST_TIME), record)
    }

    pub fn parse(id: &str) -> Option<Self> {
        let (slot, stamp) = id.rsplit_once('@')?;
        let (time, fingerprint) = stamp.split_once('-')?;
        Some(Self {
            id: id.into(),
            slot: slot.into(),
            time: time.parse().ok()?,
            fingerprint: fingerprint.into(),
        })
    }

    pub fn is_deletion(&self) -> bool {
        self.fingerprint == fingerprint(DELETED)
    }
}

impl Store {
    /// The ids that begin so are large, and are loaded only on demand.
    pub const LARGE: [&str; 2] = [PROGRAM, FILE];

    /// Takes note of a record that the database has.
    pub fn learn(&mut self, id: String, record: Option<Rc<str>>) {
        let is_being_removed = self.unsaved.contains(&id) && !self.records.contains_key(&id);
        if !is_being_removed && self.record(&id).is_none() {
            self.records.insert(id, record);
        }
    }

    /// Takes note that another tab has removed a record.
    pub fn unlearn(&mut self, id: &str) {
        if !self.unsaved.contains(id) {
            self.records.remove(id);
        }
    }

    pub fn record(&self, id: &str) -> Option<&str> {
        self.records.get(id)?.as_deref()
    }

    pub fn has(&self, id: &str) -> bool {
        self.records.contains_key(id)
    }

    pub fn ids<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a String> {
        self.records.range(prefix.to_owned()..).map(|(id, _)| id).take_while(move |id| id.starts_with(prefix))
    }

    /// Oldest first.
    pub fn versions(&self, slot: &str) -> Vec<Version> {
        let prefix = format!("{slot}@");
        self.ids(&prefix).filter_map(|id| Version::parse(id)).filter(|version| version.slot == slot).collect()
    }

    pub fn latest(&self, slot: &str) -> Option<Version> {
        self.versions(slot).pop()
    }

    /// The latest version, unless the thing has been deleted.
    pub fn current(&self, slot: &str) -> Option<Version> {
        self.latest(slot).filter(|version| !version.is_deletion())
    }

    /// Each text that a slot has had before its present one, once, newest first.
    pub fn earlier(&self, slot: &str) -> Vec<Version> {
        let mut seen = BTreeSet::new();
        let mut versions = self.versions(slot);
        versions.reverse();
        versions.retain(|version| seen.insert(version.fingerprint.clone()));
        versions.into_iter().skip(1).filter(|version| !version.is_deletion()).collect()
    }

    /// The latest version of each slot of a kind, the last saved first.
    pub fn slots(&self, kind: &str) -> Vec<Version> {
        let mut latest = BTreeMap::new();
        for version in self.ids(kind).filter_map(|id| Version::parse(id)) {
            latest.insert(version.slot.clone(), version);
        }
        let mut slots: Vec<Version> = latest.into_values().collect();
        slots.sort_by_key(|version| std::cmp::Reverse(version.time));
        slots
    }

    /// Reads a small record of format 1. There is none if the slot is empty.
    pub fn get<T: DeserializeOwned>(&self, slot: &str) -> Option<Result<T, String>> {
        Some(kept::decode(self.record(&self.current(slot)?.id)?))
    }

    pub fn title(&self, program: &str) -> Title {
        let known = self.get(&format!("{TITLE}{program}")).and_then(Result::ok);
        known.unwrap_or_default()
    }

    /// None for an exercise that has not been started.
    pub fn progress(&self, file: &str) -> Option<Progress> {
        let versions = self.versions(&format!("{PROGRESS}{file}"));
        versions.iter().filter_map(|it| kept::decode(self.record(&it.id)?).ok()).reduce(Progress::joined)
    }

    pub fn advance(&mut self, file: &str, more: Progress, now: u64) {
        let joined = self.progress(file).unwrap_or_default().joined(more);
        self.put(&format!("{PROGRESS}{file}"), &kept::encode(&joined), now);
    }

    /// Adds a version and returns its id, unless the latest is the same. It comes last whatever the clock says.
    pub fn put(&mut self, slot: &str, record: &str, now: u64) -> Option<String> {
        let latest = self.latest(slot);
        let version = Version::new(slot, latest.as_ref().map_or(now, |it| now.max(it.time + 1)), record);
        if latest.is_some_and(|latest| latest.fingerprint == version.fingerprint) {
            return None;
        }
        self.insert(version.id.clone(), record);
        Some(version.id)
    }

    /// The record for a thing that is deleted. Its earlier versions stay.
    pub fn deletion() -> &'static str {
        DELETED
    }

    pub fn insert(&mut self, id: String, record: &str) {
        if !self.has(&id) {
            self.unsaved.insert(id.clone());
            self.records.insert(id, Some(record.into()));
        }
    }

    pub fn remove(&mut self, id: &str) {
        if self.records.remove(id).is_some() {
            self.unsaved.insert(id.to_owned());
        }
    }

    /// What the database has to do to catch up.
    pub fn changes(&self) -> Vec<Change> {
        self.unsaved.iter().map(|id| (id.clone(), self.records.get(id).cloned().flatten())).collect()
    }

    pub fn confirm(&mut self, changes: &[Change]) {
        for (id, record) in changes {
            if self.has(id) == record.is_some() {
                self.unsaved.remove(id);
            }
        }
    }
}
