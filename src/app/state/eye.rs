//! The part that the picture looks through. It is kept by name, so that it outlasts an edit.

use super::State;
use crate::render::Viewpoint;

impl State {
    /// Its index among the items, if the frame has it and it is not flat.
    pub fn eye(&self) -> Option<usize> {
        let ((name, nth), scene) = (self.through.as_ref()?, self.scene());
        scene
            .hierarchy()
            .named(name)
            .nth(nth.checked_sub(1)?)
            .filter(|&item| scene.eye_from_world(item).is_some())
    }

    pub(super) fn look_through(&mut self, item: Option<usize>) -> Result<(), String> {
        self.through = match item {
            None => None,
            Some(item) => {
                self.scene().eye_from_world(item).ok_or("That part is flat, so it cannot be a camera.")?;
                let (hierarchy, name) =
                    (self.scene().hierarchy(), &self.scene().hierarchy().items[item].name);
                hierarchy
                    .named(name)
                    .position(|other| other == item)
                    .map(|earlier| (name.clone(), earlier + 1))
            }
        };
        self.viewpoint = Viewpoint::default();
        Ok(())
    }
}
