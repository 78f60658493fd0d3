//! What a user does to a running program.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use serde::Serialize;

const MAX_INPUTS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Input {
    /// A place is in the pixels of the program's canvas, from its top left corner.
    Move {
        x: f64,
        y: f64,
    },
    /// Buttons count as in a browser: left, middle, right.
    Button {
        x: f64,
        y: f64,
        button: u8,
        down: bool,
    },
    Wheel {
        x: f64,
        y: f64,
        delta: f64,
    },
    Key(KeyStroke),
    /// One of the page's buttons or the window's menu entries, by its place in the list.
    Action {
        index: usize,
    },
}

/// A key going down or up, with the fields of a browser's event. Each dialect derives its own from these.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct KeyStroke {
    /// The character, or a name such as `ArrowLeft` or `Shift`.
    pub key: String,
    /// Where it is on the keyboard, such as `Digit8` or `ShiftLeft`.
    pub code: String,
    pub key_code: u32,
    pub down: bool,
    pub repeat: bool,
    pub shift_key: bool,
    pub ctrl_key: bool,
    pub alt_key: bool,
}

impl KeyStroke {
    /// The key that types a character. Only a letter, a digit and the space have the same place on every keyboard.
    pub fn typing(character: char, down: bool) -> Self {
        let capital = character.to_ascii_uppercase();
        let (code, key_code) = match character {
            ' ' => ("Space".into(), 32),
            '0'..='9' => (format!("Digit{capital}"), capital.into()),
            'a'..='z' | 'A'..='Z' => (format!("Key{capital}"), capital.into()),
            _ => (String::new(), 0),
        };
        let shift_key = character.is_ascii_uppercase();
        Self { key: character.into(), code, key_code, down, shift_key, ..Self::default() }
    }
}

/// What the user has sent, each with the tick that it came after. A clone is the same log, so that an edited
/// program, and one that is compared with it, hear the same.
#[derive(Clone, Default)]
pub struct InputLog(Rc<RefCell<Vec<(u32, Input)>>>);

impl InputLog {
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    pub fn has_any_after(&self, tick: u32) -> bool {
        self.0.borrow().last().is_some_and(|(sent, _)| *sent > tick)
    }

    /// It takes the place of whatever was sent at a later tick.
    pub fn record(&self, tick: u32, input: Input) {
        let mut entries = self.0.borrow_mut();
        entries.retain(|(sent, _)| *sent <= tick);
        if entries.len() < MAX_INPUTS {
            entries.push((tick, input));
        }
    }

    pub fn clear(&self) {
        self.0.take();
    }

    pub(crate) fn entries(&self) -> Ref<'_, Vec<(u32, Input)>> {
        self.0.borrow()
    }
}

impl Input {
    pub(crate) fn json(&self) -> String {
        serde_json::to_string(self).expect("an input is plain data")
    }
}
