//! Linear and radial gradients, which may take their stops and their settings from one another.

use std::str::FromStr;

use kurbo::{Affine, Point, Rect, Vec2};
use svgtypes::Length;

use super::styled::{Along, Styled, fraction, opacity};
use crate::program::drawing::transform::{self, Syntax};
use crate::runtime::record::Recorder;
use crate::trace::{Brush, Colour, Gradient};

const MAX_TEMPLATES: usize = 8;
const MAX_STOPS: usize = 256;

pub fn from_unit_square(rect: Rect) -> Affine {
    Affine::new([rect.width(), 0.0, 0.0, rect.height(), rect.x0, rect.y0])
}

/// For a shape with these bounds. A radial gradient that is stretched unevenly comes with the axes that it is in,
/// if the caller can use them. None paints nothing.
pub fn brush(
    recorder: &mut Recorder,
    user: &Styled,
    index: usize,
    (bounds, alpha): (Rect, f64),
    takes_axes: bool,
) -> Option<(Brush, Option<Affine>)> {
    let drawing = user.moment.drawing;
    let templates = std::iter::successors(Some(index), |index| drawing.target(&drawing.elements[*index]));
    let templates: Vec<usize> = templates.take(MAX_TEMPLATES).collect();
    let setting = |name| templates.iter().find_map(|index| drawing.elements[*index].word(name));
    let stops = templates.iter().map(|index| stops(user, *index, alpha)).find(|stops| !stops.is_empty())?;
    if setting("spreadMethod").is_some_and(|method| method != "pad") {
        recorder.warn_looks("A gradient that repeats");
    }

    let is_on_bounds = setting("gradientUnits") != Some("userSpaceOnUse");
    let length = |name, along| {
        let text = setting(name)?;
        if is_on_bounds { fraction(text) } else { user.measure(Length::from_str(text).ok()?, along) }
    };
    let share = |percent: f64, along| {
        let of_viewport = user.measure(Length::new(percent, svgtypes::LengthUnit::Percent), along);
        if is_on_bounds { percent / 100.0 } else { of_viewport.unwrap_or(0.0) }
    };
    let point = |x, y, usual: Point| {
        Point::new(length(x, Along::X).unwrap_or(usual.x), length(y, Along::Y).unwrap_or(usual.y))
    };
    let own = setting("gradientTransform").and_then(|list| transform::parse(list, Syntax::Attribute));
    let units = if is_on_bounds { from_unit_square(bounds) } else { Affine::IDENTITY };
    let axes = own.unwrap_or_default().iter().fold(units, |all, item| all * item.affine());
    if !axes.is_finite() || !axes.inverse().is_finite() {
        return None;
    }

    if *drawing.elements[index].tag == *"linearGradient" {
        let (from, to) =
            (point("x1", "y1", Point::ZERO), point("x2", "y2", Point::new(share(100.0, Along::X), 0.0)));
        // Lines of one colour are square to a canvas's gradient, so its end is found from their slope.
        let ([a, b, c, d, ..], run) = (axes.inverse().as_coeffs(), (to - from) / (to - from).hypot2());
        let slope = Vec2::new(a * run.x + b * run.y, c * run.x + d * run.y);
        let (from, to) = (axes * from, axes * from + slope / slope.hypot2());
        return Some(if to.is_finite() {
            (Brush::Gradient { form: Gradient::Linear([from.x, from.y, to.x, to.y]), stops }, None)
        } else {
            (last_colour(stops), None)
        });
    }
    let centre = point("cx", "cy", Point::new(share(50.0, Along::X), share(50.0, Along::Y)));
    let radius = length("r", Along::Diagonal).unwrap_or(share(50.0, Along::Diagonal));
    let (focus, inner) = (point("fx", "fy", centre), length("fr", Along::Diagonal).unwrap_or(0.0).max(0.0));
    let scale = axes.determinant().abs().sqrt();
    let even = if takes_axes { Affine::scale(scale) } else { axes };
    let (focus, centre) = (even * focus, even * centre);
    let circles = [focus.x, focus.y, inner * scale, centre.x, centre.y, radius * scale];
    if radius <= 0.0 || !circles.iter().all(|number| number.is_finite()) {
        return Some((last_colour(stops), None));
    }
    Some((
        Brush::Gradient { form: Gradient::Radial(circles), stops },
        takes_axes.then(|| axes * even.inverse()),
    ))
}

fn last_colour(stops: Vec<(f64, Colour)>) -> Brush {
    Brush::Gradient {
        form: Gradient::Linear([0.0, 0.0, 1.0, 0.0]),
        stops: stops.last().copied().into_iter().collect(),
    }
}

fn stops(user: &Styled, gradient: usize, alpha: f64) -> Vec<(f64, Colour)> {
    Styled::in_place(user.moment, gradient, user.viewport, |gradient| {
        let mut stops: Vec<(f64, Colour)> = Vec::new();
        for stop in gradient.element.child_elements().take(MAX_STOPS).map(|child| gradient.inner(child)) {
            if stop.tag() == "stop" {
                let at = stop.own("offset").and_then(|offset| fraction(&offset)).unwrap_or(0.0);
                let colour = stop.own("stop-color").and_then(|it| stop.colour(&it)).unwrap_or(Colour::BLACK);
                let at = at.clamp(stops.last().map_or(0.0, |last| last.0), 1.0);
                stops.push((at, colour.faded(alpha * opacity(stop.own("stop-opacity")))));
            }
        }
        stops
    })
}
