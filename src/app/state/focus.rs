//! The part that the reader has chosen, and what is being done with it.

use std::collections::VecDeque;

use glam::DVec3;

use super::stepper::ease;
use crate::analysis::{Chain, Hit, Reading, Scene};
use crate::examine::Grab;

const SECONDS_PER_FACTOR: f64 = 1.2;
const TRAIL_POINTS: usize = 900;

#[derive(Default)]
pub struct Focus {
    pub item: Option<usize>,
    /// The part that the chain starts from, in place of the world.
    pub base: Option<usize>,
    /// The point of the selected part that leaves a trail.
    pub point: Option<Hit>,
    pub trail: VecDeque<DVec3>,
    /// A reading of the chain, and how many factors it has got through.
    pub reading: Option<(Reading, f64)>,
    pub grab: Option<Grab>,
    /// A mistake's step, and the draws that suffer from it. They stand out while that step is shown.
    pub affected: Option<(usize, std::rc::Rc<[bool]>)>,
}

impl Focus {
    pub fn select(&mut self, scene: &Scene, item: Option<usize>) {
        let item = item.filter(|&item| item < scene.hierarchy().items.len());
        // Until a point is clicked, the trail follows the middle of the part.
        let draw = item
            .and_then(|item| scene.hierarchy().items[item].draws.clone().next())
            .map(crate::trace::DrawId);
        let point = draw.map(|draw| Hit { draw, local: scene.trace[draw].shape.bounds().centre() });
        *self = Self { item, point, base: self.base.filter(|_| item.is_some()), ..Self::default() };
    }

    /// Finds the same parts, by name and number, in a frame that is put together differently.
    pub fn carry_over(&mut self, from: &Scene, to: &Scene) {
        let find = |item: Option<usize>| {
            let item = item?;
            let name = &from.hierarchy().items[item].name;
            to.hierarchy().named(name).nth(from.hierarchy().named(name).position(|other| other == item)?)
        };
        if from.trace.has_structure_of(&to.trace)
            && find(self.item) == self.item
            && find(self.base) == self.base
        {
            return;
        }
        self.base = find(self.base);
        self.select(to, find(self.item));
    }

    pub fn extend_trail(&mut self, scene: &Scene) {
        let Some(hit) = self.point else { return };
        self.trail.push_back(
            scene.world.place_draw(&scene.trace, &scene.trace[hit.draw]).project_point3(hit.local),
        );
        if self.trail.len() > TRAIL_POINTS {
            self.trail.pop_front();
        }
    }

    /// The selected part's chain, from the base if there is one. A flattened base has none.
    pub fn chain(&self, scene: &Scene) -> Option<Chain> {
        let items = &scene.hierarchy().items;
        match self.base {
            Some(base) => scene.relative_chain(items[base].node, items[self.item?].node),
            None => Some(scene.chain_of(self.item?)),
        }
    }

    pub fn tick(&mut self, scene: &Scene, seconds: f64) {
        let Some((reading, progress)) = self.reading else { return };
        let progress = progress + seconds / SECONDS_PER_FACTOR;
        let links = self.chain(scene).map_or(0, |chain| chain.links.len());
        self.reading = (progress < links as f64 + 0.5).then_some((reading, progress));
    }

    /// The reading as it should be shown: each factor waits a moment, then moves, or jumps.
    pub fn shown_reading(&self, glides: bool) -> Option<(Reading, f64)> {
        self.reading.map(|(reading, progress)| {
            let t = ((progress.fract() - 0.2) / 0.7).clamp(0.0, 1.0);
            (reading, progress.trunc() + if glides { ease(t) } else { t.round() }.min(1.0 - 1e-9))
        })
    }
}
