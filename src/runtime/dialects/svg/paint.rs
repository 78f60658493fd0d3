//! Fills, strokes and images.

use std::rc::Rc;
use std::str::FromStr;

use kurbo::{Cap, Join, Rect, Size};
use svgtypes::{Length, LengthListParser};

use super::styled::{Along, Styled, opacity};
use super::{clip, gradient, shape, viewport};
use crate::runtime::dialects::canvas::{self, Destination};
use crate::runtime::record::api::Machine;
use crate::trace::{Colour, Ink, Pen, Shape, affine_from_matrix};

const MAX_DASHES: usize = 64;

/// A basic shape, a path or an image.
pub fn draw(m: &mut Machine, styled: &Styled) {
    if styled.tag() == "image" {
        return image(m, styled);
    }
    let Some(shape) = shape::of(styled) else { return };
    let has_marker = |name| styled.inherited(name).is_some_and(|marker| marker != "none");
    if ["marker", "marker-start", "marker-mid", "marker-end"].into_iter().any(has_marker) {
        m.recorder.warn_looks("Markers");
    }
    put_down(m, styled, shape);
}

pub fn put_down(m: &mut Machine, styled: &Styled, shape: Shape) {
    if !is_visible(styled) {
        return;
    }
    let fills = styled.tag() != "line" && set_paint(m, styled, &shape, 0);
    let strokes = set_paint(m, styled, &shape, 1) && set_pen(m, styled);
    let is_even_odd = styled.inherited("fill-rule").as_deref() == Some("evenodd");
    let stroke_first = styled.inherited("paint-order").is_some_and(|order| order.starts_with("stroke"));
    let (fill, node) = (if is_even_odd { Ink::EvenOddFill } else { Ink::Fill }, m.recorder.current());
    match (fills, strokes) {
        (true, true) if is_even_odd || stroke_first => {
            let [first, second] = if stroke_first { [Ink::Stroke, fill] } else { [fill, Ink::Stroke] };
            m.recorder.draw(shape.clone(), first, node);
            m.recorder.draw_more(shape, second, node);
        }
        (true, true) => m.recorder.draw(shape, Ink::Outlined, node),
        (true, false) => m.recorder.draw(shape, fill, node),
        (false, true) => m.recorder.draw(shape, Ink::Stroke, node),
        (false, false) => {}
    }
}

fn is_visible(styled: &Styled) -> bool {
    !matches!(styled.inherited("visibility").as_deref(), Some("hidden" | "collapse"))
}

/// `which` is 0 for the fill and 1 for the stroke. Returns whether there is one.
fn set_paint(m: &mut Machine, styled: &Styled, shape: &Shape, which: usize) -> bool {
    let (name, opacity_name) = [("fill", "fill-opacity"), ("stroke", "stroke-opacity")][which];
    // A value that cannot be read is as none at all, and so gives way to the parent's.
    let is_paint = |it: &str| it == "none" || it.starts_with("url(") || styled.colour(it).is_some();
    let value = styled.lineage().find_map(|it| it.own(name).filter(|value| is_paint(value)));
    let value = value.unwrap_or(["black", "none"][which].into());
    let alpha = opacity(styled.inherited(opacity_name));
    let (mut brush, mut axes) = (None, None);
    let colour = match styled.reference(&value) {
        None => styled.colour(&value).map(|colour| colour.faded(alpha)),
        Some((Some(server), _)) if styled.moment.drawing.elements[server].tag.ends_with("Gradient") => {
            let bounds = shape.bounds();
            let bounds = Rect::new(bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
            let takes_axes = which == 0 && !matches!(shape, Shape::Text { .. });
            let made = gradient::brush(&mut m.recorder, styled, server, (bounds, alpha), takes_axes);
            (brush, axes) = made.map_or((None, None), |(brush, axes)| (Some(Rc::new(brush)), axes));
            brush.as_ref().map(|brush| brush.typical())
        }
        Some((Some(server), _)) if *styled.moment.drawing.elements[server].tag == *"pattern" => {
            m.recorder.warn_looks("Patterns");
            Some(Colour::GREY.faded(alpha / 2.0))
        }
        Some((_, fallback)) => styled.colour(fallback).map(|colour| colour.faded(alpha)),
    };
    let Some(colour) = colour else { return false };
    let style = &mut *m.recorder.style;
    (*[&mut style.fill, &mut style.stroke][which], style.brushes[which]) = (colour, brush);
    if which == 0 {
        style.fill_axes = axes.map(Rc::new);
    }
    true
}

/// Returns whether it has a width.
fn set_pen(m: &mut Machine, styled: &Styled) -> bool {
    let length = |name| styled.measure(Length::from_str(&styled.inherited(name)?).ok()?, Along::Diagonal);
    let mut width = length("stroke-width").filter(|width| *width >= 0.0).unwrap_or(1.0);
    if styled.own("vector-effect").as_deref() == Some("non-scaling-stroke") {
        width /=
            affine_from_matrix(&m.recorder.trace.matrix(m.recorder.current())).determinant().abs().sqrt();
    }
    let pattern = styled.inherited("stroke-dasharray").unwrap_or_default();
    let dash =
        |dash: Result<Length, _>| styled.measure(dash.ok()?, Along::Diagonal).filter(|dash| *dash >= 0.0);
    let dashes: Option<Vec<f64>> = LengthListParser::from(&*pattern).take(MAX_DASHES).map(dash).collect();
    let dashes = dashes.filter(|dashes| dashes.iter().sum::<f64>() > 0.0).unwrap_or_default();
    let (cap, join) = (styled.inherited("stroke-linecap"), styled.inherited("stroke-linejoin"));
    m.recorder.style.pen = Pen {
        width,
        cap: Pen::CAPS.iter().find(|it| cap.as_deref() == Some(it.0)).map_or(Cap::Butt, |it| it.1),
        join: Pen::JOINS.iter().find(|it| join.as_deref() == Some(it.0)).map_or(Join::Miter, |it| it.1),
        miter_limit: length("stroke-miterlimit").filter(|limit| *limit >= 1.0).unwrap_or(4.0),
        dashes: dashes.repeat(1 + dashes.len() % 2).into(),
        dash_offset: length("stroke-dashoffset").unwrap_or(0.0),
    };
    width > 0.0 && width.is_finite()
}

fn image(m: &mut Machine, styled: &Styled) {
    let Some(path) = styled.element.href().filter(|_| is_visible(styled)) else { return };
    styled.moment.count(path.len() / 16);
    let own = m.program.image(path).map(|image| Size::new(image.width.into(), image.height.into()));
    let natural = own.unwrap_or(Size::new(100.0, 100.0));
    let size = match (styled.length("width", Along::X), styled.length("height", Along::Y)) {
        (Some(width), Some(height)) => Size::new(width, height),
        (Some(width), None) => natural * (width / natural.width),
        (None, Some(height)) => natural * (height / natural.height),
        (None, None) => natural,
    };
    if size.min_side() <= 0.0 {
        return;
    }
    let frame = Rect::from_origin_size(styled.point("x", "y"), size);
    let view = own.unwrap_or(size);
    let (offset, scale) = viewport::fit(view.to_rect(), size, styled.element.word("preserveAspectRatio"));
    let place =
        Rect::from_origin_size(frame.origin() + offset, (view.width * scale.x, view.height * scale.y));
    if offset.x < 0.0 || offset.y < 0.0 || place.area() > frame.area() * (1.0 + 1e-9) {
        clip::to_outline(m, kurbo::Shape::to_path(&frame, 0.1), false);
    }
    // An image that covers the picture hides the parts beneath it, but they are still the document's.
    let cleared = m.recorder.trace.cleared;
    canvas::draw_image(m, path, None, Destination::Within(place));
    m.recorder.trace.cleared = cleared;
}
