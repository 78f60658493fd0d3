//! Running the program again after a change, and keeping all that refers to its scene in step.

use std::rc::Rc;
use std::time::Duration;

use super::{Document, State};
use crate::analysis::Scene;
use crate::app::{Hover, Switch};
use crate::runtime::{Session, TYPING_BUDGET};
use crate::trace::Pose;

/// How long a whole program may take to catch up with a clock that has been set.
const SEEKING_PATIENCE: Duration = Duration::from_millis(1500);

impl State {
    pub(super) fn set_joint(&mut self, name: String, value: f64) -> Result<(), String> {
        if !value.is_finite() {
            return Err(format!("`{name}` needs a finite number."));
        }
        let mut sessions =
            self.live.session.iter().chain(self.rival.iter().filter_map(|rival| rival.live.session.as_ref()));
        if sessions.any(|session| session.can_set(&name)) {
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
            return Err(format!("Line {line} does not rotate, translate or scale."));
        }
        joints.into_iter().for_each(|joint| session.add_joint(joint));
        self.redraw();
        Ok(())
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Document)) {
        let before = self.document.source.clone();
        change(&mut self.document);
        let moved = |line: &u32| before.follow_row(*line, &self.document.source);
        self.stepper.breakpoints = self.stepper.breakpoints.iter().filter_map(moved).collect();
        self.rebuild(TYPING_BUDGET);
    }

    /// Whether [`Self::prepare`] has anything to do.
    pub fn can_prepare(&self) -> bool {
        self.live.session.as_ref().is_some_and(Session::can_prepare)
    }

    /// For when a change has been painted: gets ready for the next, and alters nothing that shows.
    pub fn prepare(&mut self) {
        self.live.session.iter_mut().for_each(Session::prepare);
    }

    /// Runs the document's text.
    pub(super) fn rebuild(&mut self, budget: Duration) {
        let (before, joints) = (self.scene().clone(), self.live.joints().to_vec());
        (self.before_run)(&self.document);
        self.live.rebuild(&self.document.source, &self.pose, self.clock.time, budget);
        // A joint that has gone, or whose starting value was edited, lets go of its slider's value.
        let posed = self.pose.len();
        for old in joints {
            if !self.live.joints().iter().any(|new| new.name == old.name && new.start == old.start) {
                self.pose.remove(&old.name);
            }
        }
        self.focus.trail.clear();
        self.settle(&before);
        if self.pose.len() != posed {
            self.redraw();
        }
    }

    /// Runs the same text in the present pose, at the present time.
    pub(super) fn redraw(&mut self) {
        self.redraw_within(SEEKING_PATIENCE);
    }

    pub(super) fn redraw_within(&mut self, patience: Duration) {
        let before = self.scene().clone();
        self.live.redraw(&self.pose, self.clock.time, patience);
        self.settle(&before);
    }

    /// Brings all that refers to the scene up to date with it.
    fn settle(&mut self, before: &Scene) {
        // The clock waits for a program that cannot keep up.
        if let Some(reached) = self.live.session.as_ref().and_then(|session| session.time_reached())
            && reached < self.clock.time - 1.0 / crate::runtime::FRAMES_PER_SECOND
            && !self.live.is_stale
        {
            self.clock.time = reached;
        }
        let shared_pose = self.shared_pose();
        if let Some(rival) = &mut self.rival {
            rival.live.redraw(&shared_pose, self.clock.time, SEEKING_PATIENCE);
        }
        if !Rc::ptr_eq(&before.structure, &self.live.scene.structure) {
            self.focus.carry_over(before, &self.live.scene);
            self.hover = Hover::default();
            self.structures = self.structures.wrapping_add(1);
        }
        self.stepper.fit(&self.live.scene);
        self.clock.playing &= self.live.is_stale || !self.live.has_failed();
        if self.is_on(Switch::Trail) {
            self.focus.extend_trail(&self.live.scene);
        }
    }

    /// The pose with this program's starting values filled in, so that a rival follows those too.
    pub(super) fn shared_pose(&self) -> Pose {
        let starts = self.live.joints().iter().map(|joint| (joint.name.clone(), joint.start));
        starts.chain(self.pose.clone()).collect()
    }
}
