//! Whether a draw can be seen. What other shapes cover is taken to be visible.

use glam::{DMat4, DVec3, DVec4};
use kurbo::Shape as _;

use super::World;
use crate::trace::{Bounds, Draw, Ink, Shape, Trace, affine_from_matrix};

/// For each draw, whether it puts ink in the window. A picture that is all in its background's colour has none.
pub fn visible_draws(trace: &Trace) -> Vec<bool> {
    let has_window = has_window(trace);
    let is_visible = |draw: &Draw| {
        let has_size = draw.shape.bounds().transformed(&trace.matrix(draw.node)).size().length() > 0.0;
        Some(draw.step) > trace.cleared
            && has_size
            && has_ink(trace, draw)
            && (!has_window || is_in_window(trace, draw))
    };
    let mut visible: Vec<bool> = trace.draws.iter().map(is_visible).collect();
    if trace.draws.iter().zip(&visible).all(|(draw, &is_visible)| !is_visible || blends_in(trace, draw)) {
        visible.fill(false);
    }
    visible
}

/// A listing with no camera of its own is always framed by the viewer's.
pub fn has_window(trace: &Trace) -> bool {
    !trace.is_3d || World::of(trace).lens.is_some()
}

fn has_ink(trace: &Trace, draw: &Draw) -> bool {
    let style = trace.style_of(draw);
    let fills = style.fill.shows() || style.brushes[0].is_some();
    let strokes = style.stroke.shows() || style.brushes[1].is_some();
    let has_colour = match (&draw.shape, draw.ink) {
        (_, Ink::Erase) => false,
        (Shape::Image { .. }, _) => true,
        // OpenGL ignores alpha unless it blends.
        (Shape::Mesh { mesh, .. }, _) if mesh.coloured || !trace.dialect.facts().always_blends => true,
        (_, Ink::Fill | Ink::EvenOddFill) => fills,
        (_, Ink::Stroke) => strokes,
        (_, Ink::Outlined) => fills || strokes,
    };
    has_colour && style.alpha > 0.0
}

/// In 3D, the lights decide a shape's colour.
fn blends_in(trace: &Trace, draw: &Draw) -> bool {
    let style = trace.style_of(draw);
    let is_plain = !trace.is_3d
        && !matches!(draw.shape, Shape::Image { .. })
        && style.brushes.iter().all(Option::is_none)
        && !style.shadow.shows();
    let has_outline = draw.ink == Ink::Outlined && Some(style.stroke) != trace.background;
    is_plain && !has_outline && Some(trace.colour_of(draw)) == trace.background
}

pub fn is_in_window(trace: &Trace, draw: &Draw) -> bool {
    let (bounds, matrix) = (trace.ink_bounds(draw), trace.matrix(draw.node));
    if trace.is_3d {
        let clip_from_local = trace.matrix(trace.steps[draw.step as usize].state.projection.current) * matrix;
        let corners = bounds.corners().map(|corner| clip_from_local * corner.extend(1.0));
        let beyond = |axis: usize, sign: f64| {
            corners.iter().all(|corner: &DVec4| sign * corner[axis] > corner.w * 1.000_001)
        };
        return !(0..3).any(|axis| beyond(axis, 1.0) || beyond(axis, -1.0));
    }
    is_on_canvas(trace, draw, matrix, true)
}

/// Whether a flat draw would be on the canvas, if a matrix placed it.
pub fn is_on_canvas(trace: &Trace, draw: &Draw, matrix: DMat4, minds_clips: bool) -> bool {
    let bounds = trace.ink_bounds(draw);
    let flat = |rect: kurbo::Rect| {
        Bounds::of([DVec3::new(rect.x0, rect.y0, -1e30), DVec3::new(rect.x1, rect.y1, 1e30)])
    };
    let canvas = flat(kurbo::Rect::new(0.0, 0.0, trace.canvas.x, trace.canvas.y));
    let window = trace
        .style_of(draw)
        .clips()
        .filter(|_| minds_clips)
        .fold(canvas, |window, clip| window.intersection(flat(clip.path.bounding_box())));
    let plane = affine_from_matrix(&matrix);
    let on_canvas =
        plane.transform_rect_bbox(kurbo::Rect::new(bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y));
    !flat(on_canvas).intersection(window).is_empty()
}
