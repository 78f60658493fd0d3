//! A request for one frame.

use super::input::Input;
use crate::runtime::engine::work::Work;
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
    /// The work that one frame may do.
    pub budget: Work,
    /// The work that the frames on the way may do together. After it, the latest has to do.
    pub patience: Work,
    /// A frame ends quietly once it has made this many steps.
    pub enough_steps: usize,
    /// How many ticks of the clock lie between two frames, from the second frame on.
    pub stride: u32,
    /// What the user has done, each with the tick that it came after.
    pub inputs: &'a [(u32, Input)],
    /// The joint whose slider is held, and so wins over the program's own writes.
    pub held: Option<&'a str>,
    /// Where joints are posed in place, the variables for which that works.
    pub written: &'a [String],
}

impl<'a> Run<'a> {
    pub fn new(pose: &'a Pose, undeclared: &'a Pose, moment: Moment, budget: Work) -> Self {
        let patience = Work::MAX;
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
            written: &[],
        }
    }
}
