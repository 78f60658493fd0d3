//! A student's work. Each thing has a *slot*, such as `figure/car.js`, which holds its versions. See docs/work.md.

mod autosave;
mod file;
mod import;
mod program;
mod store;
mod upgrade;

use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};

pub use autosave::{Autosave, Step};
pub use file::{ENDING, MAX_FILE_BYTES, Work, is_work_file};
pub use import::Imported;
pub use program::{FileCache, ProgramRecord};
pub use store::{Change, Store, Version};
pub use upgrade::is_of_format_1;

use crate::program::calculate;
use crate::trace::Pose;

/// The slot of the student's name and id.
pub const STUDENT: &str = "student";

/// These are followed by a program's id.
pub const PROGRAM: &str = "program/";
pub const TITLE: &str = "title/";

/// These are followed by a file's name. `link/` holds edits to a program that came in a link.
pub const FIGURE: &str = "figure/";
pub const LINK: &str = "link/";
pub const ANSWER: &str = "answer/";
pub const PASSED: &str = "passed/";
pub const PROGRESS: &str = "progress/";

/// Followed by a fingerprint, it is the id of a file's bytes in base 64. That is no slot, since it never changes.
pub const FILE: &str = "file/";

/// What a student has put into an exercise. Each kind of exercise uses its own fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// As they were typed.
    pub numbers: Vec<String>,
    /// The lines to put in order, ticked or not.
    pub lines: Vec<String>,
    pub ticked: Vec<String>,
    pub pose: Pose,
    /// The clock that goes with the pose. Without it, the figure's link gives the time and any other joints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    pub code: Option<String>,
    /// The code has been edited since the lines were last arranged.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_hand: bool,
    /// In an exercise with numbers of one's own, the id that they were drawn for, and how often they were drawn again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawn_for: Option<String>,
    #[serde(skip_serializing_if = "is_zero")]
    pub round: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub hints: usize,
    pub solved: bool,
    pub saw_solution: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Student {
    pub name: String,
    /// As it was typed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub id: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Title {
    pub title: String,
    /// The lesson in which the program was made as a model, if it was.
    pub lesson: Option<String>,
}

impl Reply {
    /// Whether a question has been given an answer, right or wrong.
    pub fn is_filled_in(&self) -> bool {
        let has_numbers = !self.numbers.is_empty() && self.numbers.iter().all(|it| calculate(it).is_some());
        has_numbers || !self.ticked.is_empty()
    }
}

impl Student {
    /// The id without its spaces and capitals, which a student may not type alike on two computers.
    pub fn key(&self) -> String {
        self.id.split_whitespace().collect::<String>().to_lowercase()
    }
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl Progress {
    /// Progress only grows, so what two tabs or two files say of it is simply joined.
    pub fn joined(self, other: Self) -> Self {
        Self {
            hints: self.hints.max(other.hints),
            solved: self.solved || other.solved,
            saw_solution: self.saw_solution || other.saw_solution,
        }
    }
}

pub fn is_known_slot(slot: &str) -> bool {
    let kinds = [PROGRAM, TITLE, FIGURE, LINK, ANSWER, PASSED, PROGRESS, FILE];
    slot == STUDENT || kinds.iter().any(|kind| slot.starts_with(kind))
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    web_time::SystemTime::now()
        .duration_since(web_time::UNIX_EPOCH)
        .map_or(0, |since| since.as_millis() as u64)
}

pub fn new_program_id() -> String {
    static MADE: AtomicU32 = AtomicU32::new(0);
    format!("{:x}-{}", now(), MADE.fetch_add(1, Ordering::Relaxed))
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
pub fn fingerprint(text: &str) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}
