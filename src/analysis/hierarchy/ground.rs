//! The ground, the sky and the like, which everything lies on and nothing hangs from.

use glam::DVec3;

use super::body::{Bodies, STILL};
use super::part::Part;
use crate::analysis::visibility::has_window;
use crate::trace::Trace;

/// Ground is flat. It stands still and runs right across the picture, or it is a floor under all the other parts.
pub fn mark(trace: &Trace, bodies: &Bodies, parts: &mut [Part]) {
    if has_window(trace) {
        for part in parts.iter_mut() {
            part.is_ground = bodies.of(part.node) == STILL && is_flat(part) && spans_picture(trace, part);
        }
    }
    if let Some(floor) = floor(trace, parts) {
        parts[floor].is_ground = true;
    }
}

fn is_flat(part: &Part) -> bool {
    !part.bounds.is_empty() && part.bounds.size().min_element() == 0.0
}

fn spans_picture(trace: &Trace, part: &Part) -> bool {
    let mut matrix = trace.matrix(trace.draws[part.draws.start as usize].node);
    let mut edges = (0.0, trace.canvas.x);
    if trace.is_3d {
        matrix = trace.matrix(trace.steps[part.step as usize].state.projection.current) * matrix;
        edges = (-1.0, 1.0);
    }
    let corners = part.bounds.corners().map(|corner| matrix * corner.extend(1.0));
    let slack = 1e-6 * (edges.1 - edges.0);
    corners.iter().any(|corner| corner.x <= (edges.0 + slack) * corner.w)
        && corners.iter().any(|corner| corner.x >= (edges.1 - slack) * corner.w)
}

/// Among solids, the largest flat part, if the middle of every solid is over or under it.
fn floor(trace: &Trace, parts: &[Part]) -> Option<usize> {
    let solids = || parts.iter().filter(|part| part.bounds.size().min_element() > 0.0);
    solids().next()?;
    let span = |index: &usize| parts[*index].placed_bounds(trace).size().length();
    let flat_parts = (0..parts.len()).filter(|&index| is_flat(&parts[index]) && !parts[index].is_ground);
    let largest = flat_parts.max_by(|a, b| span(a).total_cmp(&span(b)))?;
    let (bounds, floor_from_picture) =
        (parts[largest].bounds, trace.matrix(parts[largest].node).try_inverse()?);
    let is_up = bounds.size().cmpeq(DVec3::ZERO);
    let is_over = |solid: &Part| {
        let middle = floor_from_picture.transform_point3(solid.placed_bounds(trace).centre());
        (is_up | (middle.cmpge(bounds.min) & middle.cmple(bounds.max))).all()
    };
    solids().all(is_over).then_some(largest)
}
