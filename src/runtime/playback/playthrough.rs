//! Plays a program tick by tick, apart from the frames that are shown, as someone who marks it would.

use std::rc::Rc;

use super::run::{Moment, Run};
use crate::runtime::{FRAME_BUDGET, FRAMES_PER_SECOND, Input, Session, Work};
use crate::trace::{Diagnostic, Pose, Trace};

/// One frame in so many is kept. It is no simple share of a second, so that they do not all catch one phase.
const TICKS_BETWEEN_KEPT: u32 = 23;

/// A play-through ends early once its frames have done so much together.
const BUDGET: Work = 3 * FRAME_BUDGET / 2;

/// What a program did from its start.
#[derive(Default)]
pub struct Playthrough {
    /// Some of the frames that ran to their end, each with its time in seconds.
    pub frames: Vec<(f64, Rc<Trace>)>,
    /// From all the frames, once for each line and code.
    pub diagnostics: Vec<Diagnostic>,
    /// The time at which its work reached the limit, if it did.
    pub cut_short_at: Option<f64>,
}

impl Session {
    /// A frame that nobody will see, with every tick before it played.
    pub fn played_to(&mut self, pose: &Pose, seconds: f64) -> Rc<Trace> {
        let pose = self.completed(pose);
        self.scratch.replay(Run::new(&pose, &self.found.undeclared, Moment::Time(seconds), FRAME_BUDGET))
    }

    /// Plays it at rest for some seconds, or until it stops or stands still. `inputs` follow its first tick.
    pub fn play_through(&mut self, seconds: f64, inputs: &[Input]) -> Playthrough {
        let (pose, is_listing) = (self.completed(&Pose::new()), self.program.is_listing);
        let inputs: Vec<(u32, Input)> = inputs.iter().map(|input| (1, input.clone())).collect();
        // A listing keeps no state, so the frames that are not kept need not be drawn.
        let stride = if is_listing { TICKS_BETWEEN_KEPT } else { 1 };
        let (mut played, limit) = (Playthrough::default(), self.scratch.work() + BUDGET);
        self.scratch.forget();
        for tick in (0..=(seconds * FRAMES_PER_SECOND) as u32).step_by(stride as usize) {
            let time = f64::from(tick) / FRAMES_PER_SECOND;
            let run = Run::new(&pose, &self.found.undeclared, Moment::Time(time), FRAME_BUDGET);
            let frame = self.scratch.run(Run { inputs: &inputs, ..run });
            played.note(&frame.diagnostics);
            if frame.failure().is_some() {
                // What it drew before it stopped is all that there is to mark.
                if played.frames.is_empty() {
                    played.frames.push((time, frame));
                }
                break;
            }
            let has_settled =
                if is_listing { !self.found.is_animated } else { tick > 2 && !self.scratch.is_alive() };
            let is_last = has_settled || self.scratch.work() > limit;
            if is_last || tick < 2 || tick.is_multiple_of(TICKS_BETWEEN_KEPT) {
                played.frames.push((time, frame));
            }
            if is_last {
                played.cut_short_at = Some(time).filter(|_| !has_settled);
                break;
            }
        }
        self.scratch.forget();
        played
    }

    /// The labels of the buttons and menu entries that the program starts with.
    pub fn first_actions(&mut self) -> Vec<String> {
        self.played_to(&Pose::new(), 0.0);
        self.scratch.actions()
    }
}

impl Playthrough {
    fn note(&mut self, diagnostics: &[Diagnostic]) {
        for new in diagnostics {
            if self.diagnostics.iter().all(|known| (known.code, known.span.row) != (new.code, new.span.row)) {
                self.diagnostics.push(new.clone());
            }
        }
    }
}
