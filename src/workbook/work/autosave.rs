//! Saving at every keystroke without keeping a version of each. A version is given up only for a later
//! state of the same step to undo, or for a typed text that has all of it.

use rustc_hash::FxHashMap;

use super::Store;

/// The step to undo that a change belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    /// It only has to differ from that of the step before.
    pub number: u64,
    pub is_typed: bool,
}

/// For each slot, what this tab has last written there.
#[derive(Default)]
pub struct Autosave(FxHashMap<String, Trail>);

struct Trail {
    step: Step,
    latest: Saved,
    /// How the step before ended, if both are typed.
    before: Option<Saved>,
}

struct Saved {
    id: String,
    text: String,
}

impl Autosave {
    /// `text` is what the student sees of the record.
    pub fn save(&mut self, store: &mut Store, slot: &str, record: &str, text: &str, step: Step, now: u64) {
        let Some(id) = store.put(slot, record, now) else { return };
        let before = match self.0.remove(slot) {
            None => None,
            Some(trail) if trail.step == step => {
                store.remove(&trail.latest.id);
                trail.before
            }
            Some(trail) => {
                if let Some(before) = trail.before.filter(|it| only_adds(&it.text, &trail.latest.text)) {
                    store.remove(&before.id);
                }
                (trail.step.is_typed && step.is_typed).then_some(trail.latest)
            }
        };
        self.0.insert(slot.to_owned(), Trail { step, latest: Saved { id, text: text.to_owned() }, before });
    }

    /// Keeps what has been written to a slot, whatever comes next.
    pub fn seal(&mut self, slot: &str) {
        self.0.remove(slot);
    }
}

/// Whether the later text is the earlier with something put in at one place.
fn only_adds(earlier: &str, later: &str) -> bool {
    let same = earlier.bytes().zip(later.bytes()).take_while(|(a, b)| a == b).count();
    later.as_bytes()[same..].ends_with(&earlier.as_bytes()[same..])
}
