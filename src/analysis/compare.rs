//! Where two programs stop doing the same thing.

use glam::DMat4;

use super::Scene;
use crate::trace::{Action, Kind, Target};

/// The first steps of two frames that differ. A frame that has already ended has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parting {
    pub ours: Option<usize>,
    pub theirs: Option<usize>,
}

/// Compares what the steps do to the model, not how they are spelt. Cameras and clearing are left out.
pub fn first_parting(ours: &Scene, theirs: &Scene) -> Option<Parting> {
    let (mut our_steps, mut their_steps) = (ours.model_steps(), theirs.model_steps());
    loop {
        match (our_steps.next(), their_steps.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if agree(ours, a, theirs, b) => {}
            (ours, theirs) => return Some(Parting { ours, theirs }),
        }
    }
}

impl Scene {
    /// The step of another frame that is as far along as one of this frame's.
    pub fn matching_step(&self, step: usize, other: &Self) -> Option<usize> {
        let done = self.model_steps().take_while(|&index| index <= step).count();
        other.model_steps().take(done).last().or((!other.trace.steps.is_empty()).then_some(0))
    }

    fn model_steps(&self) -> impl Iterator<Item = usize> + '_ {
        let trace = &*self.trace;
        let counts = |action: Action, target: Target| match action {
            Action::Draw(_) => true,
            Action::Transform(node) => target == Target::Model && !trace.factor(node).is_viewing(),
            _ => target == Target::Model && action.kind() != Kind::Other,
        };
        trace
            .steps
            .iter()
            .enumerate()
            .filter(move |(_, step)| counts(step.action, step.target))
            .map(|(index, _)| index)
    }
}

fn agree(ours: &Scene, a: usize, theirs: &Scene, b: usize) -> bool {
    let (step_a, step_b) = (&ours.trace.steps[a], &theirs.trace.steps[b]);
    let same_shape = match (step_a.action, step_b.action) {
        (Action::Draw(a), Action::Draw(b)) => {
            let (a, b) = (ours.trace[a].shape.bounds(), theirs.trace[b].shape.bounds());
            let slack = 1e-3 * a.size().max_element();
            a == b || (a.min.abs_diff_eq(b.min, slack) && a.max.abs_diff_eq(b.max, slack))
        }
        (a, b) => a.kind() == b.kind(),
    };
    same_shape && close(&ours.axes_during(a, 1.0), &theirs.axes_during(b, 1.0))
}

fn close(a: &DMat4, b: &DMat4) -> bool {
    let mut pairs = a.to_cols_array().into_iter().zip(b.to_cols_array());
    pairs.all(|(a, b)| (a - b).abs() <= 1e-5 * a.abs().max(1.0) || (!a.is_finite() && !b.is_finite()))
}
