//! Notices a text that did not run to its end, so that a reload does not run it again.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::local::Local;
use super::recovery;
use crate::app::{Document, State};
use crate::workbook::work::fingerprint;

/// Followed by a text's fingerprint, for as long as that text has not run to its end.
const UNFINISHED: &str = "unfinished/";

pub struct HangGuard {
    local: Local,
    /// The marks of the texts that were unfinished when the page was loaded, and of the one that runs now.
    suspects: RefCell<BTreeSet<String>>,
    running: RefCell<Option<String>>,
}

impl HangGuard {
    pub fn new(local: Local) -> Self {
        let marks = local.names().into_iter().filter(|name| name.starts_with(UNFINISHED));
        let suspects = marks.chain(recovery::culprit().map(|text| mark(&text))).collect();
        Self { local, suspects: RefCell::new(suspects), running: RefCell::default() }
    }

    /// Returns whether the text is safe to run.
    pub fn before_run(&self, document: &Document) -> bool {
        recovery::remember_document(document);
        let mark = mark(document.source.text());
        if let Some(earlier) = self.running.replace(Some(mark.clone())) {
            self.local.remove(&earlier);
        }
        self.local.set(&mark, "");
        !self.suspects.borrow().contains(&mark)
    }

    /// The page has outlived the run.
    pub fn after_run(&self, state: &State) {
        if let Some(mark) = self.running.borrow_mut().take_if(|_| !state.live.has_overrun()) {
            self.local.remove(&mark);
            self.suspects.borrow_mut().remove(&mark);
        }
    }
}

fn mark(text: &str) -> String {
    format!("{UNFINISHED}{}", fingerprint(text))
}
