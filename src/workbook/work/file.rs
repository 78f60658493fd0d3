//! The file that a student exports.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::program::files_named_by;
use super::{PROGRAM, Store, TITLE, Version, upgrade};
use crate::workbook::{Workbook, kept};

pub const ENDING: &str = ".hingebook";
pub const MAX_FILE_BYTES: usize = 256 << 20;

const FORMAT: u32 = 2;

/// Each record is kept as its text, so that a damaged one is exported too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The latest version of each slot, and the files that any version names.
    pub records: BTreeMap<String, String>,
    /// When each of those versions was saved.
    #[serde(default)]
    pub saved: BTreeMap<String, u64>,
    /// The other versions, by id.
    #[serde(default)]
    pub earlier: BTreeMap<String, String>,
}

impl Work {
    /// The workbook says which edited figures in a file of format 1 are the student's own models.
    pub fn from_file(bytes: &[u8], workbook: &Workbook) -> Result<Self, String> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(format!("it is past the limit of {} MB", MAX_FILE_BYTES >> 20));
        }
        let text = String::from_utf8_lossy(bytes);
        match kept::decode_up_to::<Self>(FORMAT, text.trim_start_matches('\u{feff}'))? {
            (1, work) => Ok(Self::from_format_1(&work.records, workbook)),
            (_, work) => Ok(work),
        }
    }

    pub fn from_format_1(records: &BTreeMap<String, String>, workbook: &Workbook) -> Self {
        upgrade::upgrade(records, workbook).export(true)
    }

    pub fn to_file(&self) -> String {
        kept::encode_as(FORMAT, self) + "\n"
    }

    pub fn get<T: serde::de::DeserializeOwned>(&self, slot: &str) -> Option<Result<T, String>> {
        Some(kept::decode(self.records.get(slot)?))
    }
}

impl Store {
    /// All that has been loaded, but for the programs that have been deleted.
    pub fn export(&self, with_earlier: bool) -> Work {
        let mut work = Work::default();
        for latest in self.slots("").into_iter().filter(|it| !self.is_of_deleted_program(&it.slot)) {
            let earlier = if with_earlier { self.earlier(&latest.slot) } else { Vec::new() };
            for Version { id, slot, time, .. } in earlier.into_iter().chain([latest.clone()]) {
                let Some(record) = self.record(&id) else { continue };
                for file in files_named_by(record) {
                    if let (false, Some(bytes)) = (work.records.contains_key(&file), self.record(&file)) {
                        work.records.insert(file, bytes.to_owned());
                    }
                }
                if id == latest.id {
                    work.saved.insert(slot.clone(), time);
                    work.records.insert(slot, record.to_owned());
                } else {
                    work.earlier.insert(id, record.to_owned());
                }
            }
        }
        work
    }

    fn is_of_deleted_program(&self, slot: &str) -> bool {
        let id = slot.strip_prefix(PROGRAM).or(slot.strip_prefix(TITLE));
        id.is_some_and(|id| self.current(&format!("{PROGRAM}{id}")).is_none())
    }
}

pub fn is_work_file(name: &str) -> bool {
    name.to_lowercase().ends_with(ENDING)
}
