//! Which `svg` element is the picture, how large it is, and how a `viewBox` is fitted into a viewport.

use std::ops::RangeInclusive;
use std::str::FromStr;

use kurbo::{Affine, Rect, Size, Vec2};
use svgtypes::{Align, AspectRatio, Length, LengthUnit, ViewBox};

use super::styled::{Along, Styled, pixels_per};
use crate::program::drawing::{DOCUMENT, Drawing};
use crate::trace::Colour;

/// As a script finds it.
pub const WINDOW: Size = Size::new(1000.0, 700.0);
const INLINE: Size = Size::new(300.0, 150.0);

/// A drawing that takes its size from a `viewBox` outside this range is given [`USUAL_SIDE`].
const SIDES: RangeInclusive<f64> = 100.0..=2000.0;
const USUAL_SIDE: f64 = 600.0;

/// What an `svg` or a `symbol` does to the axes: it moves to its corner, and fits its `viewBox` there.
pub struct Viewport {
    pub corner: Vec2,
    pub size: Size,
    pub offset: Vec2,
    pub scale: Vec2,
    /// What percentages inside it are of.
    pub inside: Size,
}

impl Viewport {
    /// `whole` is the picture's size, if this is the outermost element.
    pub fn of(styled: &Styled, whole: Option<Size>) -> Self {
        let user = styled.outer.filter(|outer| outer.tag() == "use");
        let side = |name, along, whole: f64| {
            user.and_then(|user| user.length(name, along)).or(styled.length(name, along)).unwrap_or(whole)
        };
        let Size { width, height } = styled.viewport;
        let size = whole
            .unwrap_or_else(|| Size::new(side("width", Along::X, width), side("height", Along::Y, height)));
        let view = view_box(styled.own("viewBox").as_deref());
        let fitted = view.map(|view| fit(view, size, styled.element.word("preserveAspectRatio")));
        let (offset, scale) = fitted.unwrap_or((Vec2::ZERO, Vec2::new(1.0, 1.0)));
        let corner = if whole.is_some() { Vec2::ZERO } else { styled.point("x", "y").to_vec2() };
        Self { corner, size, offset, scale, inside: view.map_or(size, |view| view.size()) }
    }

    pub fn affine(&self) -> Affine {
        Affine::translate(self.corner + self.offset) * Affine::scale_non_uniform(self.scale.x, self.scale.y)
    }
}

/// Of the outermost `svg` elements, the one with the most in it. The others are most likely icons.
pub fn root(drawing: &Drawing) -> Option<usize> {
    roots(drawing).last().map(|(root, _)| *root)
}

/// The next largest, if it is too large for an icon.
pub fn rival(drawing: &Drawing) -> Option<usize> {
    let [.., (rival, size), (_, largest)] = roots(drawing)[..] else { return None };
    (4 * size > largest).then_some(rival)
}

/// Each with the count of its elements, or 0 if it shows none. The largest is last.
fn roots(drawing: &Drawing) -> Vec<(usize, usize)> {
    let (mut roots, mut waiting) = (Vec::new(), vec![DOCUMENT]);
    while let Some(index) = waiting.pop() {
        let element = &drawing.elements[index];
        if *element.tag == *"svg" {
            roots.push(index);
        } else {
            waiting.extend(element.child_elements());
        }
    }
    let shows = |root: usize| {
        let element = &drawing.elements[root];
        let is_hidden = element
            .declared("display")
            .or(element.attribute("display"))
            .is_some_and(|it| *it.text == *"none");
        let only_defines = |child: usize| matches!(&*drawing.elements[child].tag, "defs" | "symbol");
        !is_hidden && !element.child_elements().all(only_defines)
    };
    let size = |root| if shows(root) { drawing.within(root).len() } else { 0 };
    let mut sized: Vec<_> = roots.into_iter().map(|root| (root, size(root))).collect();
    sized.sort_by_key(|(_, size)| *size);
    sized
}

/// A size that depends on the window or on a page's layout is taken from the `viewBox`.
pub fn root_size(drawing: &Drawing, root: usize) -> Size {
    let element = &drawing.elements[root];
    let side = |name| {
        let length =
            Length::from_str(element.declared(name).or(element.attribute(name))?.text.trim()).ok()?;
        let is_fixed = length.unit != LengthUnit::Percent && length.number > 0.0;
        is_fixed.then(|| length.number * pixels_per(length.unit))
    };
    let size = match (side("width"), side("height"), view_box(element.word("viewBox"))) {
        (Some(width), Some(height), _) => Size::new(width, height),
        (Some(width), None, Some(view)) => view.size() * (width / view.width()),
        (None, Some(height), Some(view)) => view.size() * (height / view.height()),
        (None, None, Some(view)) if !SIDES.contains(&view.size().max_side()) => {
            view.size() * (USUAL_SIDE / view.size().max_side())
        }
        (None, None, Some(view)) => view.size(),
        (width, height, None) => {
            let is_stated = |name| element.declared(name).or(element.attribute(name)).is_some();
            let usual =
                |name| if element.parent == Some(DOCUMENT) || is_stated(name) { WINDOW } else { INLINE };
            Size::new(width.unwrap_or(usual("width").width), height.unwrap_or(usual("height").height))
        }
    };
    if size.is_finite() { size.clamp(Size::new(1.0, 1.0), Size::new(1e5, 1e5)) } else { WINDOW }
}

/// The colour behind the picture.
pub fn paper(drawing: &Drawing, root: usize) -> Option<Colour> {
    drawing.lineage(root).find_map(|index| {
        let element = &drawing.elements[index];
        let colour = element.declared("background-color").or(element.declared("background"))?;
        Colour::parse(&colour.text).filter(|colour| colour.is_opaque())
    })
}

pub fn view_box(text: Option<&str>) -> Option<Rect> {
    let ViewBox { x, y, w, h } = ViewBox::from_str(text?).ok()?;
    Some(Rect::new(x, y, x + w, y + h)).filter(|rect| rect.is_finite() && !rect.is_zero_area())
}

/// The translation and then the scale that take a `viewBox` to a viewport at the origin.
pub fn fit(view: Rect, viewport: Size, aspect: Option<&str>) -> (Vec2, Vec2) {
    let AspectRatio { align, slice, .. } =
        aspect.and_then(|it| AspectRatio::from_str(it).ok()).unwrap_or_default();
    let (across, down) = (viewport.width / view.width(), viewport.height / view.height());
    let even = if slice { across.max(down) } else { across.min(down) };
    let scale = if align == Align::None { Vec2::new(across, down) } else { Vec2::new(even, even) };
    let (x, y) = match align {
        Align::None | Align::XMinYMin => (0.0, 0.0),
        Align::XMidYMin => (0.5, 0.0),
        Align::XMaxYMin => (1.0, 0.0),
        Align::XMinYMid => (0.0, 0.5),
        Align::XMidYMid => (0.5, 0.5),
        Align::XMaxYMid => (1.0, 0.5),
        Align::XMinYMax => (0.0, 1.0),
        Align::XMidYMax => (0.5, 1.0),
        Align::XMaxYMax => (1.0, 1.0),
    };
    let offset = Vec2::new(
        x * (viewport.width - scale.x * view.width()) - scale.x * view.x0,
        y * (viewport.height - scale.y * view.height()) - scale.y * view.y0,
    );
    (offset, scale)
}
