//! Names for the parts that the code calls nothing, from how they look: `blue circle`, `“Score”`.

use std::f64::consts::FRAC_PI_4;

use color::{AlphaColor, Hsl};
use kurbo::{BezPath, PathEl, Point, Shape as _};
use rustc_hash::FxHashMap;

use super::Item;
use super::part::Part;
use crate::trace::{Colour, Draw, Ink, Shading, Shape, Trace};

/// More short texts than this, such as a dial's numerals, read better as one row.
const MAX_WORDINGS: usize = 7;

/// Adds its colour to the name of each part that goes by its shape, unless those are all of one colour.
/// Returns each part's kind for folding, where kinds that the tree would show by one name are one.
pub fn describe(trace: &Trace, parts: &[Part], items: &mut [Item]) -> Vec<usize> {
    let first_draw = |part: &Part| &trace.draws[part.draws.start as usize];
    let colour = |(part, item): (&Part, &Item)| {
        (item.name == part.label.shape && !part.label.is_helped)
            .then(|| colour_of(trace, first_draw(part)))
            .flatten()
    };
    let colours: Vec<Option<&str>> = parts.iter().zip(&*items).map(colour).collect();
    let is_varied = colours.iter().flatten().min() != colours.iter().flatten().max();
    let has_few_words = parts.iter().filter_map(|part| wording(first_draw(part))).nth(MAX_WORDINGS).is_none();
    for (index, (part, item)) in parts.iter().zip(&mut *items).enumerate() {
        if let Some(words) = wording(first_draw(part)).filter(|_| item.name == "text" && has_few_words) {
            item.name = format!("“{words}”");
        } else if let Some(colour) = colours[index].filter(|_| is_varied) {
            item.name = format!("{colour} {}", item.name);
        }
    }
    for index in parts.len()..items.len() {
        if let Some(name) = plural_of_children(items, index).filter(|_| items[index].name == "joint") {
            items[index].name = name;
        }
    }
    let mut names: FxHashMap<usize, Option<String>> = FxHashMap::default();
    for (part, item) in parts.iter().zip(&*items) {
        names.entry(part.kind).or_insert_with(|| Some(item.name.clone())).take_if(|name| *name != item.name);
    }
    let plain = parts.iter().zip(&mut *items).filter(|(part, _)| names[&part.kind].is_some());
    plain.for_each(|(_, item)| item.is_instance = false);
    let mut kinds = FxHashMap::default();
    let kind = |part: &Part| {
        names[&part.kind].as_ref().map_or(part.kind, |it| *kinds.entry(it).or_insert(part.kind))
    };
    parts.iter().map(kind).collect()
}

/// `stars`, for what carries only parts that are each a `star`.
fn plural_of_children(items: &[Item], parent: usize) -> Option<String> {
    let mut names = items[parent].children.iter().map(|&child| &items[child].name);
    let first = names.next().filter(|first| first.ends_with(char::is_alphabetic))?;
    let ending = if first.ends_with('s') {
        ""
    } else if first.ends_with(['x', 'h']) {
        "es"
    } else {
        "s"
    };
    names.all(|name| name == first).then(|| format!("{first}{ending}"))
}

/// What a text says, if that is short, and has no number in it that might change.
fn wording(draw: &Draw) -> Option<&str> {
    let Shape::Text { text, .. } = &draw.shape else { return None };
    let is_plain = |letter: char| matches!(letter, ' '..='~' | 'À'..='ž') && !letter.is_ascii_digit();
    Some(text.trim()).filter(|text| (1..=20).contains(&text.len()) && text.chars().all(is_plain))
}

fn colour_of(trace: &Trace, draw: &Draw) -> Option<&'static str> {
    let has_one = match &draw.shape {
        Shape::Mesh { mesh, .. } => !mesh.coloured && trace.style_of(draw).finish.shading != Shading::Normals,
        Shape::Image { .. } | Shape::Text { .. } => false,
        Shape::Rect(_) | Shape::Path(_) => true,
    };
    Some(trace.colour_of(draw)).filter(|colour| has_one && colour.0[3] > 0).map(colour_word)
}

fn colour_word(Colour([red, green, blue, _]): Colour) -> &'static str {
    let [hue, _, lightness, _] = AlphaColor::from_rgb8(red, green, blue).convert::<Hsl>().components;
    let (hue, lightness) = (hue.round() as u32, lightness.round() as u32);
    let chroma = red.max(green).max(blue) - red.min(green).min(blue);
    match (hue, lightness) {
        (_, ..15) if chroma < 40 => "black",
        (_, 90..) if chroma < 30 => "white",
        _ if chroma < 24 => "grey",
        (..12 | 290.., 72..) | (315..345, 50..) => "pink",
        (..14 | 335.., _) => "red",
        (..48, _) if lightness < 44 || chroma < 110 && lightness < 75 => "brown",
        (..44, _) => "orange",
        (..70, _) => "yellow",
        (..170, _) => "green",
        (..258, _) => "blue",
        _ => "purple",
    }
}

/// What a path is a picture of.
pub fn form(path: &BezPath, ink: Ink) -> &'static str {
    let (mut corners, mut strands, mut is_curved) = (Vec::<Point>::new(), 0, false);
    let mut has_moved = true;
    for element in path.elements() {
        match element {
            PathEl::MoveTo(_) if strands == 0 => corners.clear(),
            PathEl::MoveTo(_) | PathEl::ClosePath => {}
            _ if has_moved => strands += 1,
            _ => {}
        }
        has_moved = matches!(element, PathEl::MoveTo(_));
        is_curved |= matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..));
        corners.extend(element.end_point());
    }
    let size = path.control_box().size();
    let is_same = |a: &Point, b: &Point| a.distance(*b) <= 1e-3 * size.max_side();
    corners.dedup_by(|a, b| is_same(a, b));
    let returns = corners.len() > 1 && is_same(&corners[0], &corners[corners.len() - 1]);
    let is_closed = returns || ink != Ink::Stroke || path.elements().last() == Some(&PathEl::ClosePath);
    corners.truncate(corners.len() - usize::from(returns));
    match corners[..] {
        _ if strands != 1 => "path",
        _ if is_curved && returns && is_oval(path) => {
            let size = path.bounding_box().size();
            if size.min_side() > 0.98 * size.max_side() { "circle" } else { "ellipse" }
        }
        _ if is_curved && is_closed => "shape",
        _ if is_curved => "curve",
        [_, _] => "line",
        _ if !is_closed => "line",
        [_, _, _] => "triangle",
        [a, b, c, d]
            if is_same(&a.midpoint(c), &b.midpoint(d))
                && (a - b).normalize().dot((c - b).normalize()).abs() < 1e-3 =>
        {
            "rectangle"
        }
        _ => "polygon",
    }
}

/// Whether it fills as much of its box as a circle does.
fn is_oval(path: &BezPath) -> bool {
    let is_straight = |segment| matches!(segment, kurbo::PathSeg::Line(line) if line.length() > 1e-2 * path.control_box().width());
    path.elements().len() < 32
        && !path.segments().any(is_straight)
        && (path.area().abs() / path.bounding_box().area() - FRAC_PI_4).abs() < 0.005
}
