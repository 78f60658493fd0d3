//! Saves the student's texts and answers as they change, and reads them back.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::storage::Storage;
use super::{dom, files};
use crate::app::{Document, Origin};
use crate::program::Source;
use crate::workbook::kept;
use crate::workbook::work::{self, Autosave, FileCache, ProgramRecord, Progress, Reply, Step, Store, Title};

const OTHER_TAB: &str =
    "Another tab has changed this too. Its text is kept among the earlier versions, in My work.";

pub struct Keeper {
    pub storage: Rc<Storage>,
    autosave: RefCell<Autosave>,
    files: RefCell<FileCache>,
    /// This tab's replies, by their exercises' files.
    replies: RefCell<FxHashMap<String, Reply>>,
    /// The lesson that is open, if it asks for a model. New programs belong to it.
    pub lesson: RefCell<Option<String>>,
}

/// Where the user's text of a document is kept.
pub fn slot_of(document: &Document) -> String {
    match &document.origin {
        Origin::Figure => format!("{}{}", work::FIGURE, document.name),
        Origin::Exercise(file) => format!("{}{file}", work::ANSWER),
        Origin::Own(id) => format!("{}{id}", work::PROGRAM),
        Origin::Link => format!("{}{}", work::LINK, document.name),
    }
}

impl Keeper {
    pub fn new(storage: Rc<Storage>) -> Self {
        let (autosave, files, replies, lesson) = Default::default();
        Self { storage, autosave, files, replies, lesson }
    }

    pub fn store(&self) -> Ref<'_, Store> {
        self.storage.store()
    }

    /// `source` is none for a figure of which the student no longer has a version.
    pub fn save(&self, document: &Document, source: Option<&Source>) {
        let slot = slot_of(document);
        let step = Step { number: document.step, is_typed: document.is_typed() };
        let text = source.map_or("", Source::text);
        match &document.origin {
            Origin::Exercise(file) => {
                return self.save_reply(
                    file,
                    Reply { code: Some(text.to_owned()), by_hand: true, ..self.reply(file) },
                    step,
                );
            }
            Origin::Own(id) if self.store().latest(&slot).is_none() => {
                if text.is_empty() {
                    return;
                }
                self.name_program(id, &document.name);
            }
            _ => {}
        }
        self.warn_of_other_tab(&slot);
        self.storage.change(|store| {
            let encoded = source.map(|source| store.encode_program(source, &mut self.files.borrow_mut()));
            let record = encoded.as_deref().unwrap_or(Store::deletion());
            self.autosave.borrow_mut().save(store, &slot, record, text, step, work::now());
        });
    }

    /// Adds a program without opening it, and returns its slot.
    pub fn add_program(&self, title: &str, source: &Source) -> String {
        let id = work::new_program_id();
        self.name_program(&id, title);
        let (slot, cache) = (format!("{}{id}", work::PROGRAM), &mut self.files.borrow_mut());
        self.storage.change(|store| {
            let record = store.encode_program(source, cache);
            store.put(&slot, &record, work::now());
        });
        slot
    }

    /// For what needs no history: only the last that this tab writes is kept.
    pub fn set(&self, slot: &str, record: &impl Serialize) {
        let record = kept::encode(record);
        self.storage.change(|store| {
            self.autosave.borrow_mut().save(store, slot, &record, "", Step::default(), work::now())
        });
    }

    /// Adds a version, and keeps all that were there.
    pub fn put(&self, slot: &str, record: &str) {
        self.reopen(slot);
        self.storage.change(|store| store.put(slot, record, work::now()));
    }

    /// Forgets what this tab has done to a slot, since it is about to start from what is stored.
    pub fn reopen(&self, slot: &str) {
        self.autosave.borrow_mut().seal(slot);
        self.storage.take_foreign_change(slot);
        self.replies.borrow_mut().remove(slot.strip_prefix(work::ANSWER).unwrap_or_default());
    }

    /// Loads a version of a program, with its files.
    pub async fn source(&self, id: &str) -> Result<Source, String> {
        self.storage.load(vec![id.to_owned()]).await;
        let record =
            ProgramRecord::decode(self.store().record(id).ok_or("the browser's storage does not give it")?)?;
        self.storage.load(record.file_ids().cloned().collect()).await;
        record.source(&self.store())
    }

    /// The student's versions of figures.
    pub fn own_versions(&self) -> Vec<Source> {
        let store = self.store();
        let read =
            |id: &str| ProgramRecord::decode(store.record(id)?).map_err(|why| report_unreadable(&why)).ok();
        let versions = store.slots(work::FIGURE).into_iter().filter(|version| !version.is_deletion());
        versions
            .filter_map(|version| read(&version.id))
            .map(|it| Source::new(&it.text).named(&it.name))
            .collect()
    }

    /// Reads the stored reply, which from now on is this tab's.
    pub fn open_reply(&self, file: &str) -> Option<Reply> {
        let slot = format!("{}{file}", work::ANSWER);
        self.reopen(&slot);
        let reply: Option<Reply> =
            self.store().get(&slot).and_then(|read| read.map_err(|why| report_unreadable(&why)).ok());
        self.replies.borrow_mut().insert(file.to_owned(), reply.clone().unwrap_or_default());
        reply
    }

    /// For showing, and not for working on.
    pub fn stored_reply(&self, file: &str) -> Reply {
        self.store().get(&format!("{}{file}", work::ANSWER)).and_then(Result::ok).unwrap_or_default()
    }

    pub fn student(&self) -> work::Student {
        self.store().get(work::STUDENT).and_then(Result::ok).unwrap_or_default()
    }

    pub fn reply(&self, file: &str) -> Reply {
        let known = self.replies.borrow().get(file).cloned();
        known.or_else(|| self.open_reply(file)).unwrap_or_default()
    }

    /// For a change made in the exercise's own form, which keeps no history of its own.
    pub fn revise(&self, file: &str, change: impl FnOnce(&mut Reply)) {
        let mut reply = self.reply(file);
        change(&mut reply);
        if reply != self.reply(file) {
            self.save_reply(file, reply, Step::default());
        }
    }

    /// The answer as it now stands is kept as a version, and if it has passed, also as the one that did.
    pub fn keep_reply(&self, file: &str, has_passed: bool) {
        let (reply, slot) = (self.reply(file), format!("{}{file}", work::ANSWER));
        if has_passed {
            self.set(&format!("{}{file}", work::PASSED), &reply);
        }
        self.save_reply(file, reply, Step::default());
        self.autosave.borrow_mut().seal(&slot);
    }

    pub fn progress(&self, file: &str) -> Option<Progress> {
        self.store().progress(file)
    }

    pub fn advance(&self, file: &str, progress: Progress) {
        self.storage.change(|store| store.advance(file, progress, work::now()));
    }

    pub async fn export(&self) {
        let is_whole = self.storage.load_all("").await;
        let store = self.store();
        let name = self.student().name;
        let words: Vec<&str> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() { "my-work".into() } else { words.join("-") };
        let mut text = store.export(true).to_file();
        if text.len() > work::MAX_FILE_BYTES {
            text = store.export(false).to_file();
            dom::set_alert(Some(if text.len() > work::MAX_FILE_BYTES {
                "This file is past the limit of 256 MB, so it cannot be imported. Download your largest programs, delete them, and export again."
            } else {
                "The earlier versions have been left out of the file, to keep it within the limit of 256 MB."
            }));
        }
        if !is_whole {
            dom::set_alert(Some(
                "The browser's storage did not give every program, so the file is not complete. Reload and try again.",
            ));
        }
        files::download(&format!("{stem:.60}{}", work::ENDING), text.as_bytes());
    }

    fn save_reply(&self, file: &str, reply: Reply, step: Step) {
        let (slot, record) = (format!("{}{file}", work::ANSWER), kept::encode(&reply));
        let text = reply.code.as_deref().unwrap_or_default();
        self.warn_of_other_tab(&slot);
        self.storage
            .change(|store| self.autosave.borrow_mut().save(store, &slot, &record, text, step, work::now()));
        self.replies.borrow_mut().insert(file.to_owned(), reply);
    }

    /// A name that another program has gets a number.
    fn name_program(&self, id: &str, name: &str) {
        let taken: Vec<String> = {
            let store = self.store();
            let programs = store.slots(work::PROGRAM).into_iter().filter(|version| !version.is_deletion());
            programs.map(|version| store.title(&version.slot[work::PROGRAM.len()..]).title).collect()
        };
        let mut titles =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
        let title = titles.find(|title| !taken.contains(title)).unwrap_or_default();
        self.set(&format!("{}{id}", work::TITLE), &Title { title, lesson: self.lesson.borrow().clone() });
    }

    fn warn_of_other_tab(&self, slot: &str) {
        if self.storage.take_foreign_change(slot) {
            dom::set_alert(Some(OTHER_TAB));
        }
    }
}

pub fn report_unreadable(why: &str) {
    dom::set_alert(Some(&format!(
        "Some of your stored work cannot be opened: {why}. It is kept as it is, in My work."
    )));
}
