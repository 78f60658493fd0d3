//! A model of which nothing shows.

use glam::{DVec3, DVec4};
use kurbo::Shape as _;

use super::{Review, projection};
use crate::analysis::World;
use crate::analysis::figure::point;
use crate::trace::{Bounds, Code, Diagnostic, Draw, Ink, Trace};

/// A listing with no camera of its own is always framed by the viewer's.
pub fn is_lost(trace: &Trace) -> bool {
    let mut parts = parts(trace).peekable();
    let has_window = !trace.is_3d || World::of(trace).lens.is_some();
    has_window && parts.peek().is_some() && parts.all(|draw| !shows(trace, draw))
}

pub fn report(review: &Review) -> Option<Diagnostic> {
    let trace = review.trace();
    let draw = parts(trace).next()?;
    let middle = trace.matrix(draw.node).project_point3(draw.shape.bounds().centre());
    let (message, hint) = if trace.is_3d {
        let place = point(
            review.scene.world.place_draw(trace, draw).project_point3(draw.shape.bounds().centre()),
            true,
        );
        (
            format!("Every part is outside what the camera sees. This first one is at {place}."),
            "Look at the camera, and at the near and far planes.",
        )
    } else if trace.style_of(draw).clip.is_some() {
        (
            "Every part is clipped away, or off the canvas.".into(),
            "Look at the path that was given to `clip`.",
        )
    } else {
        let (place, size) = (point(middle, false), trace.canvas);
        let message =
            format!("Every part is off the {} by {} canvas. This first one is at {place}.", size.x, size.y);
        (message, "A rotation before a translation swings the whole model round the corner.")
    };
    let span = trace[trace.steps[draw.step as usize].site].span;
    Some(Diagnostic { step: Some(draw.step), ..Diagnostic::new(Code::NothingVisible, span, message, hint) })
}

/// Without a rectangle that only clears.
fn parts(trace: &Trace) -> impl Iterator<Item = &Draw> {
    trace.visible_draws().filter(|draw| {
        draw.ink != Ink::Erase && Some(draw.step) != trace.cleared && !draw.shape.bounds().is_empty()
    })
}

fn shows(trace: &Trace, draw: &Draw) -> bool {
    let (bounds, matrix) = (trace.ink_bounds(draw), trace.matrix(draw.node));
    if trace.is_3d {
        let clip_from_local = trace.matrix(projection(trace, draw)) * matrix;
        let corners = bounds.corners().map(|corner| clip_from_local * corner.extend(1.0));
        let beyond = |axis: usize, sign: f64| {
            corners.iter().all(|corner: &DVec4| sign * corner[axis] > corner.w * 1.000_001)
        };
        return !(0..3).any(|axis| beyond(axis, 1.0) || beyond(axis, -1.0));
    }
    let flat = |rect: kurbo::Rect| {
        Bounds::of([DVec3::new(rect.x0, rect.y0, -1e30), DVec3::new(rect.x1, rect.y1, 1e30)])
    };
    let canvas = flat(kurbo::Rect::new(0.0, 0.0, trace.canvas.x, trace.canvas.y));
    let window = trace
        .style_of(draw)
        .clips()
        .fold(canvas, |window, clip| window.intersection(flat(clip.path.bounding_box())));
    let plane = crate::trace::affine_from_matrix(&matrix);
    let on_canvas =
        plane.transform_rect_bbox(kurbo::Rect::new(bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y));
    !flat(on_canvas).intersection(window).is_empty()
}
