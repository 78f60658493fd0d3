//! A second program beside the first, in the same pose, at the same time and with the same input.

use super::{Document, Live, Origin, State};
use crate::app::Switch;
use crate::program::Source;
use crate::trace::Pose;

/// The program that this one is compared with.
pub struct Compared {
    pub document: Document,
    pub live: Live,
}

impl State {
    /// Lays a solution over the program, in a pose if one is given.
    pub(super) fn lay_ghost(&mut self, solution: Source, witness: Option<(Pose, f64)>) {
        if let Some((pose, time)) = witness {
            (self.pose, self.clock.time, self.clock.playing) = (pose, time, false);
            self.stepper.seek(&self.live.scene, None);
            self.redraw();
        }
        self.switches.insert(Switch::ComparedAsGhost);
        let mut document = Document::new(solution, Origin::new_program());
        document.name = "the solution".into();
        self.compare_with(document);
    }

    /// Anything but another figure is a copy, which has the program's images. Edited, it is a program of the user's own.
    pub(super) fn compare(&mut self, name: String, text: &str) {
        let mut document = match self.workbook.figure(&name) {
            Ok(figure) if figure.text() == text && name != self.document.name => {
                Document::new(figure.clone(), Origin::Figure)
            }
            _ => Document::new(self.document.source.edited(text).named(&name), Origin::new_program()),
        };
        document.name = name;
        self.compare_with(document);
    }

    pub(super) fn swap_compared(&mut self) {
        let Some(compared) = self.compared.take() else { return };
        let ours = self.document.clone();
        self.pose = self.shared_pose();
        self.switch_to(compared.document, self.inputs.clone());
        self.compare_with(ours);
    }

    fn compare_with(&mut self, document: Document) {
        let same = self.compared.take().filter(|it| it.document.source.text() == document.source.text());
        let live = match same {
            Some(compared) => compared.live,
            None => {
                Live::unchecked(&document.source, self.inputs.clone(), &self.shared_pose(), self.clock.time)
            }
        };
        self.compared = Some(Compared { document, live });
        self.even_out();
        self.redraw();
    }

    /// A joint that was moved on the way gave one side a past that the other has not had, so that side is replayed.
    pub(super) fn even_out(&mut self) {
        if self.compared.is_some() {
            self.sessions().filter(|session| session.was_steered()).for_each(|session| session.rewind());
        }
    }

    /// The pose with this program's starting values filled in, so that the other follows those too.
    pub fn shared_pose(&self) -> Pose {
        let starts = self.live.joints().iter().map(|joint| (joint.name.clone(), joint.start));
        starts.chain(self.pose.clone()).collect()
    }
}
