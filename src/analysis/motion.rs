//! Where things are partway through a step, or partway through a reading of a chain.

use glam::DMat4;

use super::Scene;
use super::chain::{Chain, product};
use crate::trace::{Action, Target, blend};

/// The two ways to read a product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Left to right: each factor moves the axes, in the axes that the last one left.
    Axes,
    /// Right to left: each factor moves the shape, in the fixed axes.
    Shape,
}

impl Scene {
    /// The current axes in the world, a fraction `t` of the way through a step.
    pub fn axes_during(&self, step: usize, t: f64) -> DMat4 {
        let trace = &*self.trace;
        let before = trace.state_before(step).model.current;
        let from = self.world.place(trace, before);
        match trace.steps[step].action {
            Action::Transform(node)
                if trace.steps[step].target == Target::Model && trace[node].parent == before && t < 1.0 =>
            {
                from * trace.factor(node).partway(t)
            }
            _ => blend(&from, &self.world.place(trace, trace.steps[step].state.model.current), t),
        }
    }
}

impl Chain {
    /// The link at work when `progress` links have been read, and how far it has got.
    pub fn link_at(&self, reading: Reading, progress: f64) -> Option<(usize, f64)> {
        let last = self.links.len().checked_sub(1)?;
        let done = (progress as usize).min(last);
        let index = if reading == Reading::Axes { done } else { last - done };
        Some((index, (progress - done as f64).clamp(0.0, 1.0)))
    }

    /// Where the shape's own axes stand in the world when `progress` links have been read.
    pub fn place_during(&self, reading: Reading, progress: f64) -> DMat4 {
        let Some((index, t)) = self.link_at(reading, progress) else { return self.start };
        let moving = self.links[index].factor.partway(t);
        match reading {
            Reading::Axes => self.start * product(&self.links[..index]) * moving,
            Reading::Shape => self.start * moving * product(&self.links[index + 1..]),
        }
    }
}
