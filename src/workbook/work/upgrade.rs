//! Work of format 1, which had one program and the one before it, no times, and records that were set aside.

use std::collections::BTreeMap;

use super::{
    ANSWER, FIGURE, FileCache, PASSED, PROGRAM, PROGRESS, STUDENT, Store, TITLE, Title, Version, fingerprint,
};
use crate::workbook::{Workbook, kept};

/// In the order of their age.
const PROGRAMS: [&str; 2] = ["previous-program", "program"];

/// It was followed by a fingerprint, a slash, and the id that the record had.
const ASIDE: &str = "aside/";

/// Whether a key of local storage is such a record's id, and not one of the page's settings.
pub fn is_of_format_1(id: &str) -> bool {
    PROGRAMS.contains(&id)
        || id == STUDENT
        || [FIGURE, ANSWER, PROGRESS, ASIDE].iter().any(|kind| id.starts_with(kind))
}

/// The ids depend on the records alone, so doing this twice adds nothing.
pub fn upgrade(records: &BTreeMap<String, String>, workbook: &Workbook) -> Store {
    let mut store = Store::default();
    for (id, record) in records {
        let home = id.strip_prefix(ASIDE).and_then(|rest| rest.split_once('/')).map(|(_, home)| home);
        let mut slot = home.unwrap_or(id).to_owned();
        let time = if home.is_some() { 1 } else { 2 + u64::from(id == PROGRAMS[1]) };
        let is_program = PROGRAMS.contains(&slot.as_str());
        let source = if is_program || slot.starts_with(FIGURE) { kept::restore(record).ok() } else { None };
        let lesson = slot.strip_prefix(FIGURE).and_then(|file| workbook.lesson_starting_from(file));
        if is_program || lesson.is_some() {
            let id = fingerprint(record);
            let name = source.as_ref().map_or("A program that cannot be read", |source| source.name());
            let title = kept::encode(&Title { title: name.to_owned(), lesson: lesson.map(str::to_owned) });
            store.put(&format!("{TITLE}{id}"), &title, time);
            slot = format!("{PROGRAM}{id}");
        }
        let record =
            source.map_or(record.clone(), |source| store.encode_program(&source, &mut FileCache::default()));
        store.insert(Version::new(&slot, time, &record).id, &record);
    }
    // The answer that passed was not kept, and the latest is the best guess at it.
    for (id, record) in records {
        if let Some(file) = id.strip_prefix(ANSWER)
            && store.progress(file).is_some_and(|progress| progress.solved)
        {
            store.put(&format!("{PASSED}{file}"), record, 2);
        }
    }
    store
}
