//! The text being edited, and its history.

use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use crate::app::Gesture;
use crate::program::Source;
use crate::workbook::work::new_program_id;

const MAX_HISTORY: usize = 200;

/// A pause in typing this long, in seconds, starts a new step to undo.
const TYPING_PAUSE: f64 = 1.0;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The workbook.
    Figure,
    /// The exercise in this file.
    Exercise(String),
    /// It is the user's program with this id.
    Own(String),
    /// It is someone else's.
    Link,
}

impl Origin {
    pub fn new_program() -> Self {
        Self::Own(new_program_id())
    }
}

#[derive(Clone)]
pub struct Document {
    pub name: String,
    pub origin: Origin,
    pub source: Source,
    pub original: Source,
    /// Changes with each new step to undo, and with each undo and redo. No two documents share one.
    pub step: u64,
    past: Vec<Source>,
    future: Vec<Source>,
    last_gesture: Gesture,
}

impl Document {
    pub fn new(source: Source, origin: Origin) -> Self {
        Self {
            name: source.name().to_owned(),
            origin,
            original: source.clone(),
            source,
            step: next_step(),
            past: Vec::new(),
            future: Vec::new(),
            last_gesture: Gesture::Single,
        }
    }

    pub fn is_edited(&self) -> bool {
        self.source.text() != self.original.text()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn is_typed(&self) -> bool {
        matches!(self.last_gesture, Gesture::Typing(_))
    }

    pub fn with_text(mut self, source: Source) -> Self {
        self.edit(source, Gesture::Single);
        self
    }

    pub fn edit(&mut self, source: Source, gesture: Gesture) {
        let before = std::mem::replace(&mut self.source, source);
        let goes_on = match (std::mem::replace(&mut self.last_gesture, gesture), gesture) {
            // Typing over a selection is a step of its own.
            (Gesture::Typing(then), Gesture::Typing(now)) => {
                now - then < TYPING_PAUSE && before.lost_in(&self.source) <= 1
            }
            (Gesture::Dragging(then), Gesture::Dragging(now)) => then == now,
            _ => false,
        };
        if !goes_on {
            self.step = next_step();
        }
        if !goes_on && before.text() != self.source.text() {
            self.past.drain(..self.past.len().saturating_sub(MAX_HISTORY));
            self.past.push(before);
        }
        self.future.clear();
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop() {
            let left = self.go_to(earlier);
            self.future.push(left);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            let left = self.go_to(later);
            self.past.push(left);
        }
    }

    /// Returns the text that was left.
    fn go_to(&mut self, source: Source) -> Source {
        (self.last_gesture, self.step) = (Gesture::Single, next_step());
        std::mem::replace(&mut self.source, source)
    }
}

fn next_step() -> u64 {
    static STEPS: AtomicU64 = AtomicU64::new(1);
    STEPS.fetch_add(1, Ordering::Relaxed)
}
