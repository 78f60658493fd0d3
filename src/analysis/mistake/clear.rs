//! A clear that a transform has moved off the canvas.

use kurbo::{Point, Rect};

use super::Review;
use crate::trace::{Code, Diagnostic, Draw, Ink, Shape, Trace, affine_from_matrix};

pub fn find(review: &Review) -> Vec<Diagnostic> {
    let trace = review.trace();
    if review.frames < 2 || trace.cleared.is_some() || trace.is_3d {
        return Vec::new();
    }
    let canvas = Rect::new(0.0, 0.0, trace.canvas.x, trace.canvas.y);
    let mut erasers = trace.draws.iter().filter(|draw| draw.ink == Ink::Erase);
    // Several clears may cover the canvas between them.
    let (Some(clear), None) = (erasers.next(), erasers.next()) else { return Vec::new() };
    if clear.shape != Shape::Rect(canvas) || trace.style_of(clear).clip.is_some() {
        return Vec::new();
    }
    let Some(missed) = trace.draws.iter().take(2000).position(|draw| is_missed(trace, draw, clear, canvas))
    else {
        return Vec::new();
    };
    let step = &trace.steps[clear.step as usize];
    let message = format!(
        "The transforms in force move this `{}` off a part of the canvas, so {} leaves a trail there.",
        step.call,
        review.part_name(missed)
    );
    let hint = "Clear between `save()` and `restore()`, just after a `resetTransform()`.";
    vec![Diagnostic {
        step: Some(clear.step),
        ..Diagnostic::new(Code::ClearMisses, trace[step.site].span, message, hint)
    }]
}

/// Whether a corner of a shape is on the canvas and outside what is cleared.
fn is_missed(trace: &Trace, draw: &Draw, clear: &Draw, canvas: Rect) -> bool {
    let Some(outline) = draw.shape.outline().filter(|_| draw.ink != Ink::Erase) else { return false };
    let canvas_from_local = affine_from_matrix(&trace.matrix(draw.node));
    let clear_from_canvas = affine_from_matrix(&trace.matrix(clear.node)).inverse();
    let is_left = |point: Point| {
        canvas.contains(point) && !canvas.inflate(1.0, 1.0).contains(clear_from_canvas * point)
    };
    outline.iter().filter_map(|element| element.end_point()).any(|point| is_left(canvas_from_local * point))
}
