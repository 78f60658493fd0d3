//! Keeps records on a shelf that other tabs write to too, and that may be full, blocked or damaged.

use std::collections::BTreeMap;

use super::{ASIDE, PROGRESS, Progress, Work, fingerprint, home_of, is_record};
use crate::workbook::kept;

/// Texts by name, as the browser's storage holds them.
pub trait Shelf {
    fn names(&self) -> Vec<String>;
    fn get(&self, name: &str) -> Option<String>;
    /// Returns whether it was stored.
    fn set(&self, name: &str, text: &str) -> bool;
    fn remove(&self, name: &str);
}

/// One tab's way to the shelf. It never overwrites a record that it has not seen.
#[derive(Default)]
pub struct Store<S> {
    shelf: S,
    /// The fingerprint of each record as this tab last read or wrote it.
    seen: BTreeMap<String, String>,
    /// What the shelf would not take.
    pub unsaved: Work,
    /// Why a record has been set aside, until the reader is told.
    pub news: Option<String>,
}

impl<S: Shelf> Store<S> {
    pub fn new(shelf: S) -> Self {
        Self { shelf, seen: BTreeMap::new(), unsaved: Work::default(), news: None }
    }

    /// Reads a record to work on. One that cannot be read is set aside.
    pub fn open<T>(&mut self, id: &str, read: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        let record = self.peek(id)?;
        let opened = read(&record);
        match &opened {
            Ok(_) if self.unsaved.records.contains_key(id) => {}
            Ok(_) => drop(self.seen.insert(id.to_owned(), fingerprint(&record))),
            Err(why) => {
                self.news = Some(format!(
                    "Some of your stored work cannot be opened: {why}. It has been set aside, not overwritten."
                ));
                if self.set_aside(id, &record) {
                    self.delete(id);
                }
            }
        }
        opened.ok()
    }

    /// Reads a record only to show it.
    pub fn peek(&self, id: &str) -> Option<String> {
        self.unsaved.records.get(id).cloned().or_else(|| self.shelf.get(id))
    }

    pub fn write(&mut self, id: &str, record: &str) {
        if self.make_way(id, record) && self.shelf.set(id, record) {
            self.unsaved.records.remove(id);
            self.seen.insert(id.to_owned(), fingerprint(record));
        } else {
            self.unsaved.records.insert(id.to_owned(), record.to_owned());
        }
    }

    /// Takes back this tab's own record, and leaves alone one that another tab has written since.
    pub fn withdraw(&mut self, id: &str) {
        self.unsaved.records.remove(id);
        if self.shelf.get(id).map(|record| fingerprint(&record)) == self.seen.remove(id) {
            self.shelf.remove(id);
        }
    }

    pub fn delete(&mut self, id: &str) {
        self.unsaved.records.remove(id);
        self.shelf.remove(id);
    }

    /// Progress only grows, so what two tabs or two files say of it is simply joined.
    pub fn advance(&mut self, id: &str, more: Progress) {
        let known: Progress = self.open(id, kept::decode).unwrap_or_default();
        let joined = Progress {
            hints: known.hints.max(more.hints),
            solved: known.solved || more.solved,
            saw_solution: known.saw_solution || more.saw_solution,
        };
        self.write(id, &kept::encode(&joined));
    }

    pub fn export(&self) -> Work {
        let ids = self.shelf.names().into_iter().filter(|id| is_record(id));
        let stored = ids.filter_map(|id| self.shelf.get(&id).map(|record| (id, record)));
        let mut work = Work::default();
        work.records.extend(stored.chain(self.unsaved.records.clone()));
        work
    }

    /// Whatever a record takes the place of is set aside.
    pub fn import(&mut self, work: &Work) {
        for (id, record) in work.records.iter().filter(|(id, _)| is_record(id)) {
            match work.get(id).filter(|_| id.starts_with(PROGRESS)) {
                Some(progress) => self.advance(id, progress),
                None => self.replace(id, record),
            }
        }
    }

    /// Swaps a record that was set aside with the one that took its place.
    pub fn bring_back(&mut self, aside: &str) {
        let (Some(id), Some(record)) = (home_of(aside), self.peek(aside)) else { return };
        self.replace(id, &record);
        if !self.unsaved.records.contains_key(id) {
            self.delete(aside);
        }
    }

    fn replace(&mut self, id: &str, record: &str) {
        if let Some(old) = self.peek(id).filter(|old| old != record) {
            if self.set_aside(id, &old) {
                self.seen.insert(id.to_owned(), fingerprint(&old));
            } else {
                self.unsaved.records.insert(aside_id(id, &fingerprint(&old)), old);
                self.seen.remove(id);
            }
        }
        self.write(id, record);
    }

    /// Sets aside what another tab has written, and returns whether the record may now be overwritten.
    fn make_way(&mut self, id: &str, record: &str) -> bool {
        let seen = self.seen.get(id).cloned();
        let is_foreign = |old: &String| old != record && Some(fingerprint(old)) != seen;
        let Some(foreign) = self.shelf.get(id).filter(is_foreign) else { return true };
        // The other tab may have set aside this one's last version, which is now out of date.
        seen.inspect(|seen| self.shelf.remove(&aside_id(id, seen)));
        self.news =
            Some("Another tab has changed this too. Its version has been set aside, not overwritten.".into());
        self.set_aside(id, &foreign)
    }

    fn set_aside(&self, id: &str, record: &str) -> bool {
        self.shelf.set(&aside_id(id, &fingerprint(record)), record)
    }
}

fn aside_id(id: &str, fingerprint: &str) -> String {
    format!("{ASIDE}{fingerprint}/{id}")
}
