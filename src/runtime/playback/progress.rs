//! How far a whole program has got: its clock, and its latest frame over the ink of those before.

use std::rc::Rc;

use crate::runtime::FRAMES_PER_SECOND;
use crate::runtime::engine::work::Work;
use crate::trace::{Pose, Trace};

/// The ink of earlier frames is kept up to this many draws and frames.
const BACKDROP: (usize, usize) = (20_000, 600);

pub struct Progress {
    pub pose: Pose,
    pub frame: Rc<Trace>,
    /// A callback drew the frame, and not the code that starts the program.
    pub is_from_tick: bool,
    pub frames_drawn: u32,
    /// The clock, the ticks run, and the clock at the first frame.
    pub now: u32,
    pub ticks: u32,
    pub first_at: u32,
    pub blank_ticks: u32,
    pub inputs_sent: usize,
    /// Code that drew nothing has wiped the picture.
    pub wiped: bool,
    /// A joint has been written since the start.
    pub was_written: bool,
    pub has_ended: bool,
    /// What a replay to here would take.
    pub cost: Work,
}

impl Progress {
    /// The clock at a time since the first frame.
    pub fn due(&self, seconds: f64) -> u32 {
        self.first_at.saturating_add((seconds * FRAMES_PER_SECOND + 1e-6) as u32)
    }

    pub fn take(&mut self, mut trace: Trace) {
        if !trace.draws_something() && trace.failure().is_none() {
            self.blank_ticks += 1;
            self.wiped |= trace.cleared.is_some();
            if self.frames_drawn == 0 {
                self.first_at = self.now;
            }
            if self.frames_drawn == 0 && !trace.steps.is_empty() {
                self.frame = Rc::new(trace);
            } else if trace.console != self.frame.console {
                Rc::make_mut(&mut self.frame).console = trace.console;
            }
            return;
        }
        if self.frames_drawn == 0 {
            self.first_at = self.now;
        } else if trace.cleared.is_none() && !self.wiped && !trace.is_3d {
            let mut last = Trace { console: String::new(), ..Trace::clone(&self.frame) };
            trace.backdrop = std::mem::take(&mut last.backdrop);
            trace.backdrop.push(Rc::new(last));
            // The oldest stays, since it is often scenery that was drawn once.
            let size = |frames: &[Rc<Trace>]| frames.iter().map(|frame| frame.draws.len()).sum::<usize>();
            while trace.backdrop.len() > 1
                && (size(&trace.backdrop) > BACKDROP.0 || trace.backdrop.len() > BACKDROP.1)
            {
                trace.backdrop.remove(1);
            }
        }
        (self.frame, self.is_from_tick) = (Rc::new(trace), true);
        (self.frames_drawn, self.blank_ticks, self.wiped) = (self.frames_drawn + 1, 0, false);
    }
}
