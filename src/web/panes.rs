//! Remembers where the reader has put the workbench's dividers, and lets a panel have the whole window.

use std::cell::RefCell;

use super::local::Local;
use super::{Shared, dom};
use crate::app::{Dividers, State};
use crate::workbook::kept;

const SETTING: &str = "dividers";

pub struct Panes {
    local: Local,
    stored: RefCell<Dividers>,
}

impl Panes {
    pub fn install(workbench: &Shared, local: Local) -> Self {
        let stored: Dividers =
            local.get(SETTING).and_then(|record| kept::decode(&record).ok()).unwrap_or_default();
        workbench.borrow_mut().state.dividers = stored.clone();
        Self { local, stored: RefCell::new(stored) }
    }

    pub fn follow(&self, state: &State) {
        if *self.stored.borrow() != state.dividers {
            self.local.set(SETTING, &kept::encode(&state.dividers));
            self.stored.replace(state.dividers.clone());
        }
        dom::set_mode("data-filled", state.filled.is_some());
    }
}
