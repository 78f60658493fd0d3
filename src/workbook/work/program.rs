//! A program as it is stored. Its images and original files are records of their own, which its versions share.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::{FIGURE, FILE, LINK, PROGRAM, Store, TITLE, fingerprint};
use crate::program::Source;
use crate::trace::Bitmap;
use crate::workbook::kept;

const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct ProgramRecord {
    pub name: String,
    pub text: String,
    /// The ids of the files' records, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    images: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    originals: BTreeMap<String, String>,
}

/// The last program that was stored, so that a keystroke does not encode its files again.
#[derive(Default)]
pub struct FileCache(Option<(Source, ProgramRecord)>);

impl ProgramRecord {
    pub fn decode(record: &str) -> Result<Self, String> {
        kept::decode_up_to(FORMAT, record).map(|(_, decoded)| decoded)
    }

    pub fn file_ids(&self) -> impl Iterator<Item = &String> {
        self.images.values().chain(self.originals.values())
    }

    /// Its files must have been loaded.
    pub fn source(&self, store: &Store) -> Result<Source, String> {
        let bytes = |name: &str, id: &str| {
            let decoded = store.record(id).and_then(|encoded| BASE64_STANDARD.decode(encoded).ok());
            decoded.ok_or_else(|| format!("its file {name} is missing or damaged"))
        };
        let mut source = Source::new(&self.text).named(&self.name);
        for (name, id) in &self.images {
            source.images.insert(name.clone(), Rc::new(Bitmap::decode(bytes(name, id)?)?));
        }
        for (path, id) in &self.originals {
            source.originals.insert(path.clone(), bytes(path, id)?.into());
        }
        Ok(source)
    }
}

impl Store {
    /// Adds a program's files, and returns the record that names them.
    pub fn encode_program(&mut self, source: &Source, cache: &mut FileCache) -> String {
        let is_usable = |(last, record): &(Source, ProgramRecord)| {
            has_same_files(last, source) && record.file_ids().all(|id| self.has(id))
        };
        let (images, originals) = match cache.0.take().filter(is_usable) {
            Some((_, last)) => (last.images, last.originals),
            None => (
                source.images.iter().map(|(name, it)| (name.clone(), self.add_file(&it.encoded))).collect(),
                source.originals.iter().map(|(path, bytes)| (path.clone(), self.add_file(bytes))).collect(),
            ),
        };
        let record = ProgramRecord {
            name: source.name().to_owned(),
            text: source.text().to_owned(),
            images,
            originals,
        };
        let encoded = kept::encode_as(FORMAT, &record);
        cache.0 = Some((source.clone(), record));
        encoded
    }

    /// Removes every version of a slot, and the files that nothing else needs. All programs must have been loaded.
    pub fn purge(&mut self, slot: &str) {
        let title = slot.strip_prefix(PROGRAM).map(|id| format!("{TITLE}{id}"));
        let mut files = self.files_named_under(&format!("{slot}@"));
        for version in [self.versions(slot), self.versions(&title.unwrap_or_default())].concat() {
            self.remove(&version.id);
        }
        for kind in [PROGRAM, FIGURE, LINK] {
            files = &files - &self.files_named_under(kind);
        }
        files.iter().for_each(|id| self.remove(id));
    }

    fn files_named_under(&self, prefix: &str) -> BTreeSet<String> {
        self.ids(prefix).filter_map(|id| self.record(id)).flat_map(files_named_by).collect()
    }

    fn add_file(&mut self, bytes: &[u8]) -> String {
        let encoded = BASE64_STANDARD.encode(bytes);
        let id = format!("{FILE}{}", fingerprint(&encoded));
        self.insert(id.clone(), &encoded);
        id
    }
}

pub(super) fn files_named_by(record: &str) -> Vec<String> {
    ProgramRecord::decode(record).map(|program| program.file_ids().cloned().collect()).unwrap_or_default()
}

fn has_same_files(a: &Source, b: &Source) -> bool {
    fn same<T: ?Sized>(a: &BTreeMap<String, Rc<T>>, b: &BTreeMap<String, Rc<T>>) -> bool {
        a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| Rc::ptr_eq(a, b))
    }
    same(&a.images, &b.images) && same(&a.originals, &b.originals)
}
