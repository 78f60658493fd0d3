//! A part as a camera. The view is the inverse of the part's own place in the world.

use glam::DMat4;

use super::Scene;
use crate::trace::Bounds;

impl Scene {
    /// It keeps the part's origin and directions, but not its size or skew. A flattened part has none.
    pub fn eye_from_world(&self, item: usize) -> Option<DMat4> {
        let axes = self.world.place(&self.trace, self.hierarchy().items.get(item)?.node);
        let z = axes.z_axis.truncate().try_normalize()?;
        let x = axes.x_axis.truncate().reject_from_normalized(z).try_normalize()?;
        let y = axes.y_axis.truncate().reject_from_normalized(z).reject_from_normalized(x).try_normalize()?;
        let world_from_eye = DMat4::from_cols(x.extend(0.0), y.extend(0.0), z.extend(0.0), axes.w_axis);
        world_from_eye.try_inverse().filter(DMat4::is_finite)
    }

    /// How far ahead of that eye the part's own shape reaches, with any lens or nose that is fixed to it.
    pub fn reach_ahead(&self, item: usize, eye_from_world: &DMat4) -> f64 {
        let (trace, items) = (&*self.trace, &self.hierarchy().items);
        let seen = |item: usize| {
            let draws = items[item].draws.clone().map(|draw| &trace.draws[draw as usize]);
            let boxes = draws.map(|draw| {
                draw.shape.bounds().transformed(&(*eye_from_world * self.world.place_draw(trace, draw)))
            });
            boxes.fold(Bounds::EMPTY, Bounds::union)
        };
        let own = seen(item);
        let fixed = items[item].children.iter().filter(|&&child| items[child].joint == items[item].joint);
        let touching = fixed.map(|&child| seen(child)).filter(|child| !child.intersection(own).is_empty());
        (-touching.fold(own, Bounds::union).min.z).max(0.0)
    }
}
