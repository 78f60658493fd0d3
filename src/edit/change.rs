//! An edit as a list of changes to a text.

use std::ops::Range;

use glam::{DMat4, DVec3};

use crate::trace::SiteId;

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// What it does, as an order: "Swap lines 7 and 8". Code stands between backticks.
    pub title: String,
    /// The reasoning behind its numbers, in lines.
    pub working: Vec<String>,
    /// In the order of the text. None overlap.
    pub changes: Vec<Change>,
    /// A call that it changes or goes next to, which may run many times.
    pub site: Option<SiteId>,
    pub promise: Promise,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub bytes: Range<usize>,
    pub text: String,
    /// Where the new text stood before, if it has been moved here.
    pub from: Option<Range<usize>>,
}

/// What a run of the edited program must bear out, beyond running at all.
#[derive(Clone, Debug, PartialEq)]
pub enum Promise {
    /// It draws as many shapes.
    SameDraws,
    /// It makes the same calls with the same numbers, in whatever order.
    SameCalls,
    /// A draw moves by an offset in the world, and keeps its size.
    Shifts { draw: usize, by: DVec3 },
    /// It draws a new part with this name, and leaves the rest where it was.
    Adds(String),
    /// Some draws are multiplied by a matrix in the world and may come elsewhere in the order. The rest stay.
    Rehangs { draws: Range<usize>, change: Box<DMat4> },
}

impl Change {
    pub fn replace(bytes: Range<usize>, text: impl Into<String>) -> Self {
        Self { bytes, text: text.into(), from: None }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }
}

impl Edit {
    pub fn new(title: String, mut changes: Vec<Change>, site: Option<SiteId>, promise: Promise) -> Self {
        changes.sort_by_key(|change| (change.bytes.start, change.bytes.end));
        Self { title, working: Vec::new(), changes, site, promise }
    }

    /// None if it was made for another text.
    pub fn apply(&self, text: &str) -> Option<String> {
        let (mut edited, mut from) = (String::new(), 0);
        for change in &self.changes {
            edited += text.get(from..change.bytes.start)?;
            edited += &change.text;
            from = change.bytes.end;
        }
        Some(edited + text.get(from..)?)
    }

    /// Where each change's text stands once the edit is made.
    pub fn new_ranges(&self) -> Vec<Range<usize>> {
        let (mut added, mut removed, mut ranges) = (0, 0, Vec::new());
        for change in &self.changes {
            let start = change.bytes.start + added - removed;
            ranges.push(start..start + change.text.len());
            added += change.text.len();
            removed += change.bytes.len();
        }
        ranges
    }

    /// Where a byte of the old text is once the edit is made. One that is replaced goes to the start of its change.
    pub fn follow(&self, byte: usize) -> usize {
        let mut followed = byte;
        for (change, range) in self.changes.iter().zip(self.new_ranges()) {
            if change.from.as_ref().is_some_and(|from| from.contains(&byte)) {
                return range.start;
            } else if change.bytes.end <= byte {
                followed = range.end + (byte - change.bytes.end);
            } else if change.bytes.start <= byte {
                followed = range.start;
            }
        }
        followed
    }
}
