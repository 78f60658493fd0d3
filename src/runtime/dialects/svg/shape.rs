//! The outlines of the basic shapes and of paths, and the box around an element.

use std::f64::consts::TAU;
use std::rc::Rc;

use kurbo::{Affine, Arc, BezPath, PathEl, Point, Rect, Shape as _, Vec2};
use svgtypes::{PointsParser, SimplePathSegment, SimplifyingPathParser};

use super::placing::Placing;
use super::styled::{Along, Styled};
use super::viewport::Viewport;
use super::{text, walk};
use crate::program::drawing::MAX_DEPTH;
use crate::runtime::dialects::canvas::segment;
use crate::trace::Shape;

/// Any number that a float cannot place spoils a path.
const FARTHEST: f64 = 1e12;

/// None for an element that is no shape, or has no size.
pub fn of(styled: &Styled) -> Option<Shape> {
    let positive = |name, along| styled.length(name, along).filter(|length| *length > 0.0);
    let radii = || {
        let (x, y) = (styled.length("rx", Along::X), styled.length("ry", Along::Y));
        Some(Vec2::new(x.or(y)?, y.or(x)?)).filter(|radii| radii.x > 0.0 && radii.y > 0.0)
    };
    let path = match styled.tag() {
        "rect" | "image" => {
            let (corner, width, height) =
                (styled.point("x", "y"), positive("width", Along::X)?, positive("height", Along::Y)?);
            let Some(radii) = radii() else {
                return Some(Shape::Rect(Rect::from_origin_size(corner, (width, height))));
            };
            let radii = Vec2::new(radii.x.min(width / 2.0), radii.y.min(height / 2.0));
            BezPath::from_vec(segment::rounded([corner.x, corner.y, width, height], [radii; 4]))
        }
        "circle" => ellipse(styled.point("cx", "cy"), Vec2::splat(positive("r", Along::Diagonal)?)),
        "ellipse" => ellipse(styled.point("cx", "cy"), radii()?),
        "line" => through([styled.point("x1", "y1"), styled.point("x2", "y2")], false),
        "polyline" | "polygon" => {
            through(PointsParser::from(&*styled.own("points")?).map(Point::from), styled.tag() == "polygon")
        }
        "path" if styled.is_animated("d") => path(&styled.own("d")?),
        "path" => {
            let kept = styled
                .element
                .path
                .get_or_init(|| Rc::new(path(styled.element.word("d").unwrap_or_default())));
            styled.moment.count(16 * kept.elements().len());
            return (kept.elements().len() > 1).then(|| Shape::Path(kept.clone()));
        }
        _ => return None,
    };
    (path.elements().len() > 1 && path.is_finite()).then(|| Shape::Path(Rc::new(path)))
}

/// As a browser does, it keeps what comes before the first fault.
pub fn path(data: &str) -> BezPath {
    // An arc is cut into more pieces the larger it is.
    let numbers =
        data.split(|letter: char| !letter.is_ascii_digit() && !matches!(letter, '.' | 'e' | 'E' | '+'));
    if numbers.filter_map(|number| number.parse::<f64>().ok()).any(|number| number > FARTHEST) {
        return BezPath::new();
    }
    let element = |segment| match segment {
        SimplePathSegment::MoveTo { x, y } => PathEl::MoveTo((x, y).into()),
        SimplePathSegment::LineTo { x, y } => PathEl::LineTo((x, y).into()),
        SimplePathSegment::Quadratic { x1, y1, x, y } => PathEl::QuadTo((x1, y1).into(), (x, y).into()),
        SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
            PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into())
        }
        SimplePathSegment::ClosePath => PathEl::ClosePath,
    };
    let elements = SimplifyingPathParser::from(data).map_while(Result::ok).map(element);
    elements.take_while(PathEl::is_finite).take(crate::runtime::record::MAX_STEPS).collect()
}

/// The box around an element's geometry and the boxes of all that is in it, in its own axes.
pub fn bounds(styled: &Styled) -> Option<Rect> {
    if styled.depth > 2 * MAX_DEPTH || styled.moment.is_overdrawn() {
        return None;
    }
    let (inner, viewport, own) = match styled.tag() {
        "g" | "a" | "switch" => (walk::children(styled), styled.viewport, Affine::IDENTITY),
        "svg" | "symbol" => {
            let viewport = Viewport::of(styled, None);
            (walk::children(styled), viewport.inside, viewport.affine())
        }
        "use" => {
            let shift = Affine::translate(styled.point("x", "y").to_vec2());
            (vec![styled.moment.drawing.target(styled.element)?], styled.viewport, shift)
        }
        "text" => return text::bounds(styled),
        _ => return Some(of(styled)?.outline()?.bounding_box()),
    };
    let placed = |index: usize| {
        let inner = Styled::new(styled.moment, index, Some(styled), viewport);
        if inner.is_hidden() || (inner.tag() == "symbol" && styled.tag() != "use") {
            return None;
        }
        Some((own * Placing::of(&inner).affine()).transform_rect_bbox(bounds(&inner)?))
    };
    inner.into_iter().filter_map(placed).reduce(|a, b| a.union(b))
}

fn ellipse(centre: Point, radii: Vec2) -> BezPath {
    let start = PathEl::MoveTo(centre + Vec2::new(radii.x, 0.0));
    let curves = segment::curves(Arc::new(centre, radii, 0.0, TAU, 0.0)).skip(1);
    [start].into_iter().chain(curves).chain([PathEl::ClosePath]).collect()
}

fn through(points: impl IntoIterator<Item = Point>, is_closed: bool) -> BezPath {
    let mut path = BezPath::new();
    for point in points {
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    }
    if is_closed && path.elements().len() > 1 {
        path.close_path();
    }
    path
}
