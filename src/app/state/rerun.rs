//! Running the program again after a change, and keeping all that refers to its scene in step.

use std::rc::Rc;

use super::{Backlog, Document, Live, Origin, State};
use crate::analysis::Scene;
use crate::app::{Hover, Switch};
use crate::runtime::{FRAME_BUDGET, TYPING_BUDGET, Work};
use crate::trace::Pose;

/// What a whole program may do to catch up with a clock that has been set, before the rest is left to slices.
const SEEKING_PATIENCE: Work = FRAME_BUDGET / 12;

impl State {
    pub(super) fn set_joint(&mut self, name: String, value: f64) -> Result<(), String> {
        if !value.is_finite() {
            return Err(format!("`{name}` needs a finite number."));
        }
        if self.sessions().any(|session| session.can_set(&name)) {
            self.pose.insert(name, value);
        } else if name == "time" {
            self.clock.time = value;
        } else {
            return Err(self
                .live
                .session
                .as_ref()
                .map_or("The program does not run.".into(), |session| session.no_such_joint(&name)));
        }
        self.redraw();
        Ok(())
    }

    pub(super) fn add_slider(&mut self, line: u32) -> Result<(), String> {
        let (scene, session) =
            (&self.live.scene, self.live.session.as_mut().ok_or("The program does not run.")?);
        let joints =
            scene.transform_on(line).map(|step| session.call_joints(&scene.trace, step)).unwrap_or_default();
        if joints.is_empty() {
            return Err(format!(
                "Nothing on {} rotates, translates or scales.",
                self.document.source.place(line)
            ));
        }
        joints.into_iter().for_each(|joint| session.add_joint(joint));
        self.redraw();
        Ok(())
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Document)) {
        let before = self.document.source.clone();
        let replaces_own = !self.document.is_edited() && self.own_version().is_some();
        change(&mut self.document);
        if self.document.source.text() == before.text() {
            return;
        }
        if self.document.origin == Origin::Figure {
            // The target was for the figure as it was written.
            self.target = None;
            if self.is_on(Switch::Starters) {
                self.document.origin = Origin::new_program();
            } else if replaces_own
                && self.own_versions[&self.document.name].source.text() != self.document.source.text()
            {
                self.notice =
                    Some("This is now your version. The one that you had is kept in My work.".into());
            }
        }
        self.tell_change();
        let moved = |line: &u32| before.follow_row(*line, &self.document.source);
        self.stepper.breakpoints = self.stepper.breakpoints.iter().filter_map(moved).collect();
        if self.defers_edits {
            self.backlog = Some(Backlog::Text);
        } else {
            self.rebuild(TYPING_BUDGET);
        }
    }

    /// Runs the document's text.
    pub(super) fn rebuild(&mut self, budget: Work) {
        (self.before_run)(&self.document);
        let source = self.document.source.clone();
        self.change_live(budget, |live, pose, time| live.rebuild(&source, pose, time, budget));
    }

    /// Lets a new text into the scene, in the present pose and at the present time.
    pub(super) fn change_live(&mut self, budget: Work, change: impl FnOnce(&mut Live, &Pose, f64)) {
        let (before, joints) = (self.scene().clone(), self.live.joints().to_vec());
        change(&mut self.live, &self.pose, self.clock.time);
        self.revision = self.revision.wrapping_add(1);
        // A joint that has gone, or whose starting value was edited, lets go of its slider's value.
        let posed = self.pose.len();
        for old in joints {
            if !self.live.joints().iter().any(|new| new.name == old.name && new.start == old.start) {
                self.pose.remove(&old.name);
            }
        }
        self.focus.trail.clear();
        // While it plays and has been sent nothing, nobody is waiting for one time more than another.
        if self.clock.playing && self.inputs.is_empty() && self.compared.is_none() {
            self.wait_for_program();
        }
        if !self.live.is_stale {
            self.even_out();
        }
        self.settle(&before, budget / 4);
        if self.pose.len() != posed {
            self.redraw();
        }
    }

    /// Runs the same text in the present pose, at the present time.
    pub(super) fn redraw(&mut self) {
        self.redraw_within(SEEKING_PATIENCE);
    }

    pub(super) fn redraw_within(&mut self, patience: Work) {
        let before = self.scene().clone();
        self.live.redraw(&self.pose, self.clock.time, patience);
        self.settle(&before, patience);
    }

    /// Brings all that refers to the scene up to date with it.
    fn settle(&mut self, before: &Scene, patience: Work) {
        // A program that has stopped, or has yet to draw, takes the clock no further.
        if let Some(session) = &self.live.session
            && let Some(reached) = session.time_reached()
            && reached < self.clock.time - 1.0 / crate::runtime::FRAMES_PER_SECOND
            && !session.is_behind(self.clock.time)
            && !self.live.is_stale
        {
            self.clock.time = reached;
        }
        let shared_pose = self.shared_pose();
        if let Some(compared) = &mut self.compared {
            compared.live.redraw(&shared_pose, self.clock.time, patience);
        }
        if !Rc::ptr_eq(&before.structure, &self.live.scene.structure) {
            self.focus.carry_over(before, &self.live.scene);
            self.hover = Hover::default();
        }
        self.stepper.fit(&self.live.scene);
        self.clock.playing &= self.live.is_stale || !self.live.has_failed();
        if self.is_on(Switch::Trail) {
            self.focus.extend_trail(&self.live.scene);
        }
    }
}
