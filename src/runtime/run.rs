//! A request for one frame.

use std::time::Duration;

use super::input::Input;
use crate::trace::Pose;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    /// Counting only the frames that draw.
    Frame(u32),
    /// The latest frame, so many seconds after the first.
    Time(f64),
}

/// Everything that decides one frame.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub pose: &'a Pose,
    /// Values for the numbers that the program gives none, where the pose leaves them out.
    pub undeclared: &'a Pose,
    pub moment: Moment,
    /// The time that one frame may take.
    pub budget: Duration,
    /// The time that the frames on the way may take together. After it, the latest has to do.
    pub patience: Duration,
    /// A frame ends quietly once it has made this many steps.
    pub enough_steps: usize,
    /// How many ticks of the clock lie between two frames, from the second frame on.
    pub stride: u32,
    /// What the user has done, each with the tick that it came after.
    pub inputs: &'a [(u32, Input)],
    /// The joint whose slider is held, and so wins over the program's own writes.
    pub held: Option<&'a str>,
}

impl<'a> Run<'a> {
    pub fn new(pose: &'a Pose, undeclared: &'a Pose, moment: Moment, budget: Duration) -> Self {
        let patience = Duration::MAX;
        Self {
            pose,
            undeclared,
            moment,
            budget,
            patience,
            enough_steps: usize::MAX,
            stride: 1,
            inputs: &[],
            held: None,
        }
    }
}
