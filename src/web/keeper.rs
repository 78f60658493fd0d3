//! Stores the student's work as it changes, and says when that cannot be done.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::files::{self, Browser};
use super::{dom, recovery};
use crate::app::{Document, Origin, State};
use crate::program::Source;
use crate::workbook::kept;
use crate::workbook::work::{self, Progress, Reply, Shelf, Store, Work, fingerprint};

const NOT_KEPT: &str = "This browser's storage is full or blocked, so your work is not being kept. Download it before you leave.";

/// Followed by a text's fingerprint, for as long as that text has not run to its end.
const UNFINISHED: &str = "unfinished/";

pub struct Keeper {
    shelf: Browser,
    store: RefCell<Store<Browser>>,
    /// This tab's replies, by their exercises' files.
    replies: RefCell<FxHashMap<String, Reply>>,
    /// The fingerprint of the user's own program as it was opened.
    own: RefCell<String>,
    /// The marks of the texts that were unfinished when the page was loaded, and of the one that runs now.
    suspects: RefCell<BTreeSet<String>>,
    running: RefCell<Option<String>>,
    /// The reader has been told that the work is not being kept, and may have closed the message.
    has_warned: Cell<bool>,
}

impl Keeper {
    pub fn new(shelf: Browser) -> Self {
        let mut store = Store::new(shelf);
        store.unsaved = recovery::recall("unsaved")
            .and_then(|it| Work::from_file(it.as_bytes()).ok())
            .unwrap_or_default();
        let marks = shelf.names().into_iter().filter(|name| name.starts_with(UNFINISHED));
        let suspects = marks.chain(recovery::culprit().map(|text| mark(&text))).collect();
        let (replies, own, running, has_warned) = Default::default();
        Self {
            shelf,
            store: RefCell::new(store),
            replies,
            own,
            suspects: RefCell::new(suspects),
            running,
            has_warned,
        }
    }

    /// Works on the store, then tells the reader of anything that went wrong.
    pub fn with<T>(&self, work: impl FnOnce(&mut Store<Browser>) -> T) -> T {
        let store = &mut *self.store.borrow_mut();
        let (was_failing, outcome) = (!store.unsaved.records.is_empty(), work(store));
        let is_failing = !store.unsaved.records.is_empty();
        if is_failing || was_failing {
            recovery::remember("unsaved", &store.unsaved.to_file());
        }
        self.has_warned.update(|has_warned| has_warned && is_failing);
        match store.news.take() {
            _ if !self.shelf.is_used => {}
            _ if is_failing && self.has_warned.replace(true) => {}
            _ if is_failing => dom::set_alert(Some(NOT_KEPT)),
            Some(news) => dom::set_alert(Some(&news)),
            None if was_failing => dom::set_alert(None),
            None => {}
        }
        outcome
    }

    /// Stores a text before it runs, since the run may never end. Returns whether it is safe to run.
    pub fn before_run(&self, document: &Document) -> bool {
        recovery::remember_document(document);
        let text = document.source.text();
        match &document.origin {
            Origin::Figure if !document.is_edited() => {
                self.with(|store| store.withdraw(&figure_id(document)))
            }
            Origin::Figure => {
                self.with(|store| store.write(&figure_id(document), &kept::store(&document.source)))
            }
            Origin::Exercise(file) => self.revise(file, |reply| reply.code = Some(text.to_owned())),
            Origin::Own => self.keep_own(document),
            Origin::Link => {}
        }
        let mark = mark(text);
        self.running.replace(Some(mark.clone())).inspect(|earlier| self.shelf.remove(earlier));
        self.shelf.set(&mark, "");
        !self.suspects.borrow().contains(&mark)
    }

    /// The page has outlived the run.
    pub fn after_run(&self, state: &State) {
        if let Some(mark) = self.running.borrow_mut().take_if(|_| !state.live.has_overrun()) {
            self.shelf.remove(&mark);
            self.suspects.borrow_mut().remove(&mark);
        }
    }

    pub fn program(&self, id: &str) -> Option<Source> {
        self.with(|store| store.open(id, kept::restore))
    }

    /// The figures that the student has edited.
    pub fn drafts(&self) -> Vec<Source> {
        let ids = self.with(|store| store.export()).records.into_keys();
        ids.filter(|id| id.starts_with(work::FIGURE)).filter_map(|id| self.program(&id)).collect()
    }

    /// Reads the stored reply, which from now on is this tab's.
    pub fn open_reply(&self, file: &str) -> Option<Reply> {
        let reply: Option<Reply> =
            self.with(|store| store.open(&format!("{}{file}", work::ANSWER), kept::decode));
        self.replies.borrow_mut().insert(file.to_owned(), reply.clone().unwrap_or_default());
        reply
    }

    pub fn reply(&self, file: &str) -> Reply {
        let known = self.replies.borrow().get(file).cloned();
        known.or_else(|| self.open_reply(file)).unwrap_or_default()
    }

    pub fn revise(&self, file: &str, change: impl FnOnce(&mut Reply)) {
        let (before, mut reply) = (self.reply(file), self.reply(file));
        change(&mut reply);
        if reply != before {
            self.with(|store| store.write(&format!("{}{file}", work::ANSWER), &kept::encode(&reply)));
            self.replies.borrow_mut().insert(file.to_owned(), reply);
        }
    }

    /// None for an exercise that has not been started.
    pub fn progress(&self, file: &str) -> Option<Progress> {
        kept::decode(&self.store.borrow().peek(&format!("{}{file}", work::PROGRESS))?).ok()
    }

    pub fn advance(&self, file: &str, progress: Progress) {
        self.with(|store| store.advance(&format!("{}{file}", work::PROGRESS), progress));
    }

    pub fn download(&self) {
        let work = self.store.borrow().export();
        let name = work.get::<work::Student>(work::STUDENT).unwrap_or_default().name;
        let words: Vec<&str> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() { "my-work".into() } else { words.join("-") };
        files::download(&format!("{stem:.60}{}", work::ENDING), work.to_file().as_bytes());
    }

    /// A program that another replaces is kept once more.
    fn keep_own(&self, document: &Document) {
        let (record, original) = (kept::store(&document.source), fingerprint(document.original.text()));
        let is_another = self.own.replace(original.clone()) != original;
        if is_another && document.source.text().is_empty() {
            return;
        }
        let is_different = |old: &Source| !old.text().is_empty() && old.text() != document.source.text();
        if let Some(old) = is_another.then(|| self.program(work::PROGRAM)).flatten().filter(is_different) {
            self.program(work::PREVIOUS_PROGRAM);
            self.with(|store| store.write(work::PREVIOUS_PROGRAM, &kept::store(&old)));
        }
        self.with(|store| store.write(work::PROGRAM, &record));
    }
}

fn figure_id(document: &Document) -> String {
    format!("{}{}", work::FIGURE, document.name)
}

fn mark(text: &str) -> String {
    format!("{UNFINISHED}{}", fingerprint(text))
}
