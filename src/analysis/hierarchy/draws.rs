//! Which draws make one part, and what they look like.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use kurbo::BezPath;

use crate::trace::{Dialect, Draw, Factor, Ink, NodeId, Shape, Solid, Trace};

pub fn is_line(draw: &Draw) -> bool {
    match &draw.shape {
        Shape::Mesh { mesh, solid, .. } => {
            mesh.triangles.is_empty() && solid.is_none() || matches!(solid, Some(Solid::Torus { .. }))
        }
        _ => draw.ink == Ink::Stroke,
    }
}

/// Draws in a row of one shape in one place, such as a fill and its outline, are one part.
pub fn draw_ranges(trace: &Trace, most: usize) -> Vec<Range<u32>> {
    let mut ranges: Vec<Range<u32>> = Vec::new();
    let shown = |(_, draw): &(u32, &Draw)| draw.ink != Ink::Erase && Some(draw.step) >= trace.cleared;
    let mut last_path = None;
    for (index, draw) in (0..).zip(&trace.draws).filter(shown) {
        let path = painted_path(trace, draw);
        let is_repaint = path.is_some() && path == last_path;
        last_path = path.or(last_path);
        let goes_over = |under: &Draw| {
            let same_form = match (&under.shape, &draw.shape) {
                (Shape::Mesh { solid: a, size: s, mesh: m }, Shape::Mesh { solid: b, size: t, mesh: n }) => {
                    a.is_some() && a == b && s == t && m.lines.is_empty() != n.lines.is_empty()
                }
                (a, b) => under.ink != draw.ink && a == b,
            };
            under.node == draw.node
                && (is_repaint && painted_path(trace, under) == path
                    || under.step == draw.step
                    || same_form
                    || are_faces(trace, under, draw))
        };
        let room = ranges.len() < most;
        match ranges.last_mut() {
            Some(last) if last.end == index && goes_over(&trace.draws[last.start as usize]) => last.end += 1,
            _ if is_repaint || path.is_some() && is_meant_for_rect(trace, index) => {}
            _ if room => ranges.push(index..index + 1),
            _ => break,
        }
    }
    ranges
}

/// The path that a whole Canvas2D program paints. It stays the same until it is begun again or added to.
fn painted_path(trace: &Trace, draw: &Draw) -> Option<(*const BezPath, NodeId)> {
    let Shape::Path(path) = &draw.shape else { return None };
    (trace.dialect == Dialect::Canvas && !trace.is_listing).then_some((Rc::as_ptr(path), draw.node))
}

/// Whether a `fill` follows a `fillRect`, and so only paints some path from elsewhere once more.
fn is_meant_for_rect(trace: &Trace, draw: u32) -> bool {
    let [.., rect, fill] = &trace.draws[..=draw as usize] else { return false };
    let axes = trace.steps[fill.step as usize].state.model.current;
    matches!(rect.shape, Shape::Rect(_))
        && rect.ink != Ink::Erase
        && rect.node == axes
        && fill.node != axes
        && rect.step + 1 == fill.step
}

/// Whether two shapes that one call makes vertex by vertex are faces of one solid, and not a flat picture.
fn are_faces(trace: &Trace, first: &Draw, next: &Draw) -> bool {
    let is_raw = |draw: &Draw| matches!(draw.shape, Shape::Mesh { solid: None, .. });
    if !is_raw(first) || !is_raw(next) {
        return false;
    }
    let [a, b] = [first, next].map(|draw| &trace.steps[draw.step as usize]);
    let call = trace
        .calls(a.scope)
        .next()
        .filter(|&call| trace.calls(b.scope).next() == Some(call) && trace[b.site].part.is_none());
    let (a, b) = (first.shape.bounds(), next.shape.bounds());
    call.is_some()
        && a.max.z.max(b.max.z) - a.min.z.min(b.min.z) > 0.05 * a.size().max(b.size()).max_element()
        && !(a.size().z == 0.0 && b.size().z == 0.0 && a.size() != b.size())
}

/// A hash of a shape, its own sizing and its colour.
pub fn look(trace: &Trace, draw: &Draw) -> u64 {
    let bounds = draw.shape.bounds();
    let sizing =
        if let Factor::Scale(scale) = *trace.factor(draw.node) { scale.abs() } else { glam::DVec3::ONE };
    let mut hasher = DefaultHasher::new();
    (bounds.size() * sizing).to_array().map(|side| (side as f32).to_bits()).hash(&mut hasher);
    (draw.shape.noun(), draw.ink, trace.colour_of(draw)).hash(&mut hasher);
    hasher.finish()
}
