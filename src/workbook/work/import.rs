//! Bringing exported work in. It only adds versions, and in each slot the later one is the present one.

use super::{ANSWER, FIGURE, FILE, LINK, PROGRAM, PROGRESS, STUDENT, Store, Version, Work};
use crate::workbook::Workbook;

/// A list of things is cut after so many.
const MAX_NAMED: usize = 8;

/// What became of a file's slots, but for those that were the same here.
#[derive(Debug, Default, PartialEq)]
pub struct Imported {
    pub added: Vec<String>,
    pub replaced: Vec<String>,
    /// What was here is newer.
    pub outdated: Vec<String>,
}

impl Store {
    pub fn import(&mut self, work: &Work, now: u64) -> Imported {
        let mut imported = Imported::default();
        for (slot, record) in &work.records {
            if slot.starts_with(FILE) {
                self.insert(slot.clone(), record);
                continue;
            }
            let version = Version::dated(slot, work.saved.get(slot).copied().unwrap_or(1), record);
            let latest = self.latest(slot);
            if version.is_deletion() && latest.is_some() {
                continue;
            }
            match latest {
                Some(here) if here.fingerprint == version.fingerprint => {}
                Some(here) if !here.is_deletion() && here.time >= version.time => {
                    // At the same time, as undated work is, it could otherwise come last.
                    let time = version.time.min(here.time.saturating_sub(1));
                    self.insert(Version::new(slot, time, record).id, record);
                    imported.outdated.push(slot.clone());
                }
                here => {
                    self.put(slot, record, version.time);
                    let is_new = here.is_none_or(|here| here.is_deletion());
                    if is_new { &mut imported.added } else { &mut imported.replaced }.push(slot.clone());
                }
            }
            if let Some(file) = slot.strip_prefix(PROGRESS)
                && let Some(progress) = self.progress(file)
            {
                self.advance(file, progress, now);
            }
        }
        for (id, record) in &work.earlier {
            let Some(Version { slot, time, .. }) = Version::parse(id) else { continue };
            let time = self.latest(&slot).map_or(time, |latest| time.min(latest.time.saturating_sub(1)));
            self.insert(Version::dated(&slot, time, record).id, record);
        }
        imported
    }

    /// What a student calls the thing in a slot. The slots that only serve others have no name.
    pub fn name_of(&self, slot: &str, workbook: &Workbook) -> Option<String> {
        if let Some(id) = slot.strip_prefix(PROGRAM) {
            let title = self.title(id).title;
            Some(if title.trim().is_empty() { "Untitled".into() } else { title })
        } else if let Some(file) = slot.strip_prefix(ANSWER) {
            Some(workbook.exercise(file).map_or(file.to_owned(), |exercise| exercise.title.replace('`', "")))
        } else if slot == STUDENT {
            Some("your name".into())
        } else {
            slot.strip_prefix(FIGURE).or(slot.strip_prefix(LINK)).map(str::to_owned)
        }
    }
}

impl Imported {
    pub fn summary(&self, store: &Store, workbook: &Workbook) -> String {
        let lists = [
            (&self.added, "Added", ""),
            (&self.replaced, "Replaced", " What you had is kept among the earlier versions."),
            (
                &self.outdated,
                "Not replaced, since yours is newer:",
                " The file's is kept among the earlier versions.",
            ),
        ];
        let mut sentences = Vec::new();
        for (slots, verb, more) in lists {
            let mut names: Vec<String> = slots
                .iter()
                .filter_map(|slot| store.name_of(slot, workbook))
                .map(|name| format!("“{name:.60}”"))
                .collect();
            if names.len() > MAX_NAMED + 1 {
                let rest = names.split_off(MAX_NAMED).len();
                names.push(format!("and {rest} more"));
            }
            if !names.is_empty() {
                sentences.push(format!("{verb} {}.{more}", names.join(", ")));
            }
        }
        if sentences.is_empty() {
            "Nothing was added or replaced: all of it is here already.".into()
        } else {
            sentences.join(" ")
        }
    }
}
