//! What a teacher has decided about submissions by hand.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::workbook::kept;

/// By the submission's name and a fingerprint of its code, so that they last when the class is downloaded again, and
/// do not pass to work that has been handed in anew.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reviews {
    pub reviews: BTreeMap<String, Review>,
    /// The entry that has been chosen, by the submission's name.
    #[serde(default)]
    pub entries: BTreeMap<String, String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Review {
    /// By each line's description. They replace what was measured.
    pub marks: BTreeMap<String, f64>,
    pub comment: String,
}

impl Reviews {
    pub const ENDING: &str = ".reviews";

    pub fn from_file(bytes: &[u8]) -> Result<Self, String> {
        kept::decode(crate::program::Source::from_bytes(bytes).text())
    }

    pub fn to_file(&self) -> String {
        kept::encode(self) + "\n"
    }
}
