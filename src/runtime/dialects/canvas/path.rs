//! The current path. Its points are transformed as they are added, and painting does not empty it.

use std::f64::consts::{PI, TAU};
use std::rc::Rc;

use kurbo::{Affine, Arc, BezPath, PathEl, Point, Shape as _, Vec2};

use super::segment::{curves, rounded};
use super::strand::Strands;
use crate::runtime::dialects::user_matrix;
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply, Throw};
use crate::trace::{Clip, Code, Colour, Factor, Ink, NodeId, Shape, Trace, affine_from_matrix, closed};

const MAX_CLIPS: usize = 256;

pub const FUNCTIONS: &[Binding] = &[
    (&["beginPath"], 0, |m, _| {
        m.canvas.path = Path::default();
        DONE
    }),
    (&["closePath"], 0, |m, _| {
        if m.canvas.path.outline.elements().last().is_some_and(|last| *last != PathEl::ClosePath) {
            add(m, [PathEl::ClosePath])?;
        }
        DONE
    }),
    (&["moveTo"], 2, |m, args| add(m, args.finite().map(|[x, y]| PathEl::MoveTo((x, y).into())))),
    (&["lineTo"], 2, |m, args| add(m, args.finite().map(|[x, y]| PathEl::LineTo((x, y).into())))),
    (&["quadraticCurveTo"], 4, |m, args| {
        add(m, args.finite().map(|[a, b, x, y]| PathEl::QuadTo((a, b).into(), (x, y).into())))
    }),
    (&["bezierCurveTo"], 6, |m, args| {
        add(
            m,
            args.finite()
                .map(|[a, b, c, d, x, y]| PathEl::CurveTo((a, b).into(), (c, d).into(), (x, y).into())),
        )
    }),
    (&["rect"], 4, rect),
    (&["roundRect"], 4, round_rect),
    (&["arc"], 5, |m, args| {
        let numbers = args.finite().map(|[x, y, radius, from, to]| [x, y, radius, radius, 0.0, from, to]);
        ellipse(m, numbers, args.get(5).is_truthy())
    }),
    (&["ellipse"], 7, |m, args| ellipse(m, args.finite(), args.get(7).is_truthy())),
    (&["arcTo"], 5, arc_to),
    (&["fill"], 0, |m, args| paint(m, if is_even_odd(args.get(0)) { Ink::EvenOddFill } else { Ink::Fill })),
    (&["stroke"], 0, |m, _| paint(m, Ink::Stroke)),
    (&["clip"], 0, clip),
    (&["$setPathAside"], 0, |m, _| {
        m.canvas.set_aside.push(std::mem::take(&mut m.canvas.path));
        DONE
    }),
    (&["$takePathBack"], 0, |m, _| {
        m.canvas.path = m.canvas.set_aside.pop().unwrap_or_default();
        DONE
    }),
    (&["$svg"], 1, |m, args| add(m, BezPath::from_svg(&args.get(0).text()).unwrap_or_default())),
    (&["$within"], 6, |m, args| {
        m.canvas.path.within = args.finite().map(Affine::new).unwrap_or_default();
        DONE
    }),
    (&["isPointInPath"], 2, |m, args| {
        let [x, y] = args.numbers();
        let winding = closed(&on_canvas(m)).winding(Point::new(x, y));
        Ok(Value::Bool(if is_even_odd(args.get(2)) { winding % 2 != 0 } else { winding != 0 }))
    }),
];

#[derive(Default)]
pub struct Path {
    /// In the coordinates of `node`.
    outline: Rc<BezPath>,
    node: NodeId,
    /// How much of the outline has been painted before.
    painted: usize,
    /// How it was last filled and last stroked: its length then, the colour and the pen's width.
    coats: [Option<(usize, Colour, f64)>; 2],
    /// It was painted in an earlier frame.
    is_old: bool,
    /// The matrix that a `Path2D` was added to another with.
    within: Affine,
    strands: Strands,
}

impl Path {
    pub fn end_frame(&mut self, trace: &Trace) {
        let node = std::mem::take(&mut self.node);
        if node != NodeId::ROOT {
            self.outline = Rc::new(affine_from_matrix(&trace.matrix(node)) * &*self.outline);
        }
        self.strands = Strands::default();
        self.is_old = self.painted > 0;
    }
}

fn canvas_from(m: &Machine, node: NodeId) -> Affine {
    affine_from_matrix(&m.recorder.trace.matrix(node))
}

fn on_canvas(m: &Machine) -> BezPath {
    canvas_from(m, m.canvas.path.node) * &*m.canvas.path.outline
}

/// With no `beginPath`, a painted path goes on as the next shape, which belongs in axes of its own.
fn move_into(m: &mut Machine, node: NodeId) {
    let from_canvas = canvas_from(m, node).inverse();
    if node != m.canvas.path.node && from_canvas.is_finite() {
        (m.canvas.path.outline, m.canvas.path.node) = (Rc::new(from_canvas * on_canvas(m)), node);
    }
}

/// Adds segments that are given in the current axes.
fn add(m: &mut Machine, elements: impl IntoIterator<Item = PathEl>) -> Reply {
    let mut elements = elements.into_iter().peekable();
    let first = elements.peek().and_then(PathEl::end_point);
    add_about(m, first, elements)
}

/// If `point` has just been through one of the program's own matrices, a new path belongs in its axes.
fn add_about(m: &mut Machine, point: Option<Point>, elements: impl Iterator<Item = PathEl>) -> Reply {
    let current = m.recorder.current();
    let given_in =
        |m: &mut Machine| point.and_then(|point| user_matrix::axes_of_point(m, point)).unwrap_or(current);
    match *m.canvas.path.outline.elements() {
        [] => m.canvas.path.node = given_in(m),
        ref all if all.len() == m.canvas.path.painted && !m.recorder.trace.is_listing => {
            let node = given_in(m);
            move_into(m, node);
        }
        [ref earlier @ .., PathEl::MoveTo(_)] => {
            let (start, node) = (earlier.len(), given_in(m));
            m.canvas.path.strands.begin(start, node);
        }
        _ => {}
    }
    // A line that starts at a pivot and is drawn after the turn, as a clock's hand often is, belongs in the turned axes.
    if let [PathEl::MoveTo(start)] = *m.canvas.path.outline.elements()
        && current != m.canvas.path.node
        && m.recorder.trace[current].parent == m.canvas.path.node
        && matches!(m.recorder.trace.factor(current), Factor::Rotate { .. })
        && start == Point::ZERO
    {
        m.canvas.path.node = current;
    }
    let mut path_from_current = m.canvas.path.within;
    if m.canvas.path.node != current {
        if !canvas_from(m, m.canvas.path.node).inverse().is_finite() {
            (m.canvas.path.outline, m.canvas.path.node) = (Rc::new(on_canvas(m)), NodeId::ROOT);
        }
        path_from_current =
            canvas_from(m, m.canvas.path.node).inverse() * canvas_from(m, current) * path_from_current;
    }
    let outline = Rc::make_mut(&mut m.canvas.path.outline);
    for element in elements {
        let element = path_from_current * element;
        // A segment needs a point to start from: its own first, or the start of the subpath just closed.
        match (outline.elements().last(), element) {
            (_, PathEl::MoveTo(_)) | (None, PathEl::ClosePath) => {}
            (None, PathEl::LineTo(first) | PathEl::QuadTo(first, _) | PathEl::CurveTo(first, ..)) => {
                outline.move_to(first);
            }
            (Some(PathEl::ClosePath), _) => outline.move_to(outline.current_position().unwrap_or_default()),
            _ => {}
        }
        outline.push(element);
        m.recorder.spend(1);
    }
    DONE
}

fn rect(m: &mut Machine, args: Args) -> Reply {
    let Some([x, y, w, h]) = args.finite() else { return DONE };
    let sides = [(x + w, y), (x + w, y + h), (x, y + h)].map(|corner| PathEl::LineTo(corner.into()));
    add(m, [PathEl::MoveTo((x, y).into())].into_iter().chain(sides).chain([PathEl::ClosePath]))
}

fn round_rect(m: &mut Machine, args: Args) -> Reply {
    let Some([x, y, w, h]) = args.finite() else { return DONE };
    let radius = |value: &Value| match value {
        Value::Undefined => Vec2::ZERO,
        Value::Record { .. } => Vec2::new(value.field("x").unwrap_or(0.0), value.field("y").unwrap_or(0.0)),
        _ => Vec2::splat(value.number()),
    };
    // Clockwise, from the corner at (x, y).
    let radii = match args.get(4).items().iter().map(radius).collect::<Vec<_>>()[..] {
        [all] => [all; 4],
        [a, b] => [a, b, a, b],
        [a, b, c] => [a, b, c, b],
        [a, b, c, d] => [a, b, c, d],
        _ => return Err(Throw::Range("`roundRect` takes from one to four radii".into())),
    };
    if !radii.iter().all(|radius| radius.is_finite()) {
        return DONE;
    }
    refuse_negative(radii.iter().flat_map(|radius| [radius.x, radius.y]))?;
    add(m, rounded([x, y, w, h], radii))
}

fn ellipse(m: &mut Machine, numbers: Option<[f64; 7]>, anticlockwise: bool) -> Reply {
    let Some([x, y, rx, ry, tilt, from, to]) = numbers else { return DONE };
    refuse_negative([rx, ry])?;
    let direction = if anticlockwise { -1.0 } else { 1.0 };
    let ahead = (to - from) * direction;
    // A browser also takes a whole turn the other way as the whole circle.
    let whole = ahead >= TAU || (ahead != 0.0 && ahead.rem_euclid(TAU) == 0.0);
    let sweep = if whole || !ahead.is_finite() { TAU } else { ahead.rem_euclid(TAU) };
    let arc = Arc::new((x, y), (rx, ry), from % TAU, sweep * direction, tilt);
    add_about(m, Some(arc.center), curves(arc))
}

fn arc_to(m: &mut Machine, args: Args) -> Reply {
    let Some([x1, y1, x2, y2, radius]) = args.finite() else { return DONE };
    refuse_negative([radius])?;
    let corner = Point::new(x1, y1);
    let current_from_path =
        canvas_from(m, m.recorder.current()).inverse() * canvas_from(m, m.canvas.path.node);
    let start = m.canvas.path.outline.current_position().map_or(corner, |point| current_from_path * point);
    let (back, on) = ((start - corner).normalize(), (Point::new(x2, y2) - corner).normalize());
    let bend = back.cross(on);
    if !bend.is_finite() || bend.abs() < 1e-9 {
        return add(m, [PathEl::LineTo(corner)]);
    }
    let opening = back.dot(on).clamp(-1.0, 1.0).acos();
    let centre = corner + (back + on).normalize() * (radius / (opening / 2.0).sin());
    let touch = corner + back * (radius / (opening / 2.0).tan());
    let sweep = (opening - PI) * bend.signum();
    add(m, curves(Arc::new(centre, (radius, radius), (touch - centre).angle(), sweep, 0.0)))
}

fn refuse_negative(radii: impl IntoIterator<Item = f64>) -> Result<(), Throw> {
    match radii.into_iter().find(|radius| *radius < 0.0) {
        Some(radius) => Err(Throw::Range(format!("A radius cannot be negative, and this one is {radius}"))),
        None => Ok(()),
    }
}

fn is_even_odd(rule: &Value) -> bool {
    matches!(rule, Value::Text(text) if text == "evenodd")
}

fn paint(m: &mut Machine, ink: Ink) -> Reply {
    let path = &mut m.canvas.path;
    let length = path.outline.elements().len();
    let node = if length == 0 { m.recorder.current() } else { path.node };
    let is_figure = ink == Ink::Stroke && path.painted == 0 && !m.recorder.trace.is_listing;
    // A path that has grown since it was last painted is kept twice.
    if length > path.painted {
        m.recorder.spend(std::mem::replace(&mut path.painted, length));
    }
    let (style, is_stroke) = (&m.recorder.style, ink == Ink::Stroke);
    let coat = if is_stroke { (length, style.stroke, style.pen.width) } else { (length, style.fill, 0.0) };
    // Going over old ink in the same style does no harm, unless that ink has been cleared.
    let was_cleared = path.is_old && m.recorder.trace.cleared.is_some();
    if let Some(last) = path.coats[usize::from(is_stroke)].replace(coat)
        && last.0 < length
        && (was_cleared || (last.1, last.2) != (coat.1, coat.2))
    {
        let earlier = if was_cleared {
            "the shapes of earlier frames, so they never go away"
        } else {
            "an earlier shape, and paints it again in the new style"
        };
        let message = format!("`{}` works on a path that still holds {earlier}.", m.recorder.call.name);
        m.recorder.report(Code::StalePath, message, "Call `beginPath()` before each new shape.");
    }
    let strands =
        is_figure.then(|| path.strands.cut(&m.recorder.trace, &m.recorder.style, &path.outline, node));
    let mut shapes =
        strands.flatten().unwrap_or_else(|| vec![(Shape::Path(path.outline.clone()), node)]).into_iter();
    shapes.next().into_iter().for_each(|(shape, node)| m.recorder.draw(shape, ink, node));
    shapes.for_each(|(shape, node)| m.recorder.draw_more(shape, ink, node));
    DONE
}

fn clip(m: &mut Machine, args: Args) -> Reply {
    if m.recorder.style.clips().count() >= MAX_CLIPS {
        let message = format!("Clipping goes past the limit of {MAX_CLIPS} regions at once.");
        m.recorder.stop(&message, "Put each `clip` between a `save` and a `restore`.");
        return DONE;
    }
    let clip =
        Clip { path: on_canvas(m), even_odd: is_even_odd(args.get(0)), outer: m.recorder.style.clip.take() };
    m.recorder.spend(clip.path.elements().len());
    m.recorder.style.clip = Some(Rc::new(clip));
    m.recorder.other();
    DONE
}
