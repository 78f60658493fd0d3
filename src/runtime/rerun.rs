//! One frame of an edited text, run as a session would run it, without finding its joints again.

use std::rc::Rc;

use super::discover::learn;
use super::playback::Sandbox;
use super::playback::run::{Moment, Run};
use super::{FRAME_BUDGET, Input, Session, Work, finish};
use crate::program::Program;
use crate::trace::{Pose, Trace};

/// For the frame, and again for the frames before it.
const BUDGET: Work = FRAME_BUDGET / 12;

/// What the session has found out and been sent, which a small edit leaves true.
#[derive(Clone)]
pub struct Rerun {
    original: Rc<Program>,
    noted: Pose,
    undeclared: Pose,
    inputs: Vec<(u32, Input)>,
}

impl Session {
    pub fn rerun(&self) -> Rerun {
        Rerun {
            original: self.program.clone(),
            noted: self.found.noted.clone(),
            undeclared: self.found.undeclared.clone(),
            inputs: self.inputs.entries().to_vec(),
        }
    }
}

impl Rerun {
    pub fn original(&self) -> &Rc<Program> {
        &self.original
    }

    /// The frame, unless the time is too far on to reach, and the work done.
    pub fn frame(&self, program: Rc<Program>, pose: &Pose, time: f64) -> (Option<Rc<Trace>>, Work) {
        program.canvas_choice.set(self.original.canvas_choice.get());
        // What is learnt of a program's own matrices goes by the numbers of its sites, which an edit may change.
        let runs = if program.tracks_matrices {
            finish(learn(&program, &self.noted, &self.undeclared));
            2
        } else {
            program.learned.replace(self.original.learned.borrow().clone());
            1
        };
        let typed = |name: &str, value: f64| if program.is_whole(name) { value.round() } else { value };
        let pose =
            self.noted.iter().chain(pose).map(|(name, value)| (name.clone(), typed(name, *value))).collect();
        let run = Run::new(&pose, &self.undeclared, Moment::Time(time), BUDGET);
        let mut sandbox = Sandbox::new(program);
        let trace = sandbox.run(Run { inputs: &self.inputs, patience: BUDGET, ..run });
        (Some(trace).filter(|_| !sandbox.is_behind(time)), runs * sandbox.work())
    }
}
