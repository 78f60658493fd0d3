//! Shapes made vertex by vertex, between `beginShape` and `endShape`.

use std::rc::Rc;

use glam::{DVec3, Vec3};
use kurbo::BezPath;

use super::constant::word;
use super::{put_down, vector_args};
use crate::runtime::api::{Args, Binding, DONE, Machine, Reply};
use crate::trace::{Colour, Dialect, Kind, Mesh, Refusal, Shape, Vertex};

const KINDS: [&str; 7] =
    ["POINTS", "LINES", "TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN", "QUADS", "QUAD_STRIP"];

/// A curve is kept as this many straight pieces.
const PIECES: u32 = 24;

#[derive(Clone)]
pub struct OpenShape {
    /// One of `KINDS`, or empty for one outline.
    kind: &'static str,
    points: Vec<(DVec3, Colour)>,
    /// Where inner outlines start.
    holes: Vec<u32>,
    /// Control points that wait for the rest of their curve.
    controls: Vec<DVec3>,
    spline: Vec<DVec3>,
    /// The spline goes through its first and last points too.
    includes_ends: bool,
    /// The points of `vertex` and `curveVertex`, in order.
    given: Vec<DVec3>,
    has_curve_vertex: bool,
    colour: Colour,
}

pub const FUNCTIONS: &[Binding] = &[
    (&["beginShape"], 0, |m, args| {
        m.sketch.shape =
            Some(OpenShape { colour: m.recorder.style.fill, ..OpenShape::new(word(args.get(0), &KINDS)) });
        DONE
    }),
    (&["vertex"], 1, |m, args| {
        // Four numbers are a flat point and its place in a texture.
        let given = vector_args(args);
        let point = point(&given, if matches!(given.len(), 3 | 5) { 3 } else { 2 }, 0);
        let colour = m.recorder.style.fill;
        with_shape(m, 1, |shape| shape.add(point, colour))
    }),
    (&["bezierVertex"], 2, |m, args| {
        let given = vector_args(args);
        let order = if given.len() < 6 { m.sketch.modes.bezier_order } else { 3 };
        let axes = if given.len().is_multiple_of(2) { 2 } else { 3 };
        with_shape(m, PIECES, |shape| {
            for at in 0..if given.len() < 6 { 1 } else { 3 } {
                shape.add_control(point(&given, axes, at), order);
            }
        })
    }),
    (&["bezierOrder"], 1, |m, args| {
        m.sketch.modes.bezier_order = args.get(0).number() as usize;
        DONE
    }),
    (&["quadraticVertex"], 4, |m, args| {
        let given = vector_args(args);
        let [control, end] = [0, 1].map(|at| point(&given, given.len() / 2, at));
        with_shape(m, PIECES, |shape| shape.add_quadratic(control, end))
    }),
    (&["curveVertex", "splineVertex"], 2, |m, args| {
        let (given, includes_ends) = (vector_args(args), m.recorder.call.name == "splineVertex");
        with_shape(m, PIECES, |shape| shape.add_spline(point(&given, given.len().min(3), 0), includes_ends))
    }),
    (&["beginContour"], 0, |m, _| {
        with_shape(m, 1, |shape| {
            shape.end_spline();
            shape.holes.push(shape.points.len() as u32);
        })
    }),
    (&["endContour"], 0, |m, _| with_shape(m, 0, OpenShape::end_spline)),
    (&["endShape"], 0, |m, args: Args| match m.sketch.shape.take() {
        Some(shape) => {
            m.sketch.ended = (!m.sketch.is_processing && !m.recorder.trace.is_3d).then(|| shape.clone());
            draw(m, shape, !word(args.get(0), &["CLOSE"]).is_empty())
        }
        None => DONE,
    }),
];

impl OpenShape {
    pub fn new(kind: &'static str) -> Self {
        let (points, holes, controls, spline, given, includes_ends, has_curve_vertex) = Default::default();
        Self {
            kind,
            points,
            holes,
            controls,
            spline,
            given,
            includes_ends,
            has_curve_vertex,
            colour: Colour::WHITE,
        }
    }

    pub fn add(&mut self, point: DVec3, colour: Colour) {
        self.end_spline();
        self.colour = colour;
        self.points.push((point, colour));
        self.given.push(point);
    }

    pub fn add_bezier(&mut self, [b, c, d]: [DVec3; 3]) {
        let a = self.points.last().map_or(b, |last| last.0);
        self.points.extend((1..=PIECES).map(|piece| {
            let t = f64::from(piece) / f64::from(PIECES);
            let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
            (ab.lerp(bc, t).lerp(bc.lerp(cd, t), t), self.colour)
        }));
    }

    pub fn add_spline(&mut self, point: DVec3, includes_ends: bool) {
        self.spline.push(point);
        self.given.push(point);
        (self.includes_ends, self.has_curve_vertex) = (includes_ends, !includes_ends);
    }

    fn add_control(&mut self, point: DVec3, order: usize) {
        if self.points.is_empty() {
            return self.add(point, self.colour);
        }
        self.controls.push(point);
        match self.controls[..] {
            [control, end] if order == 2 => self.add_quadratic(control, end),
            [b, c, d] => self.add_bezier([b, c, d]),
            _ => return,
        }
        self.controls.clear();
    }

    fn add_quadratic(&mut self, control: DVec3, end: DVec3) {
        let start = self.points.last().map_or(control, |last| last.0);
        self.add_bezier([start.lerp(control, 2.0 / 3.0), end.lerp(control, 2.0 / 3.0), end]);
    }

    /// A Catmull-Rom spline.
    fn end_spline(&mut self) {
        let mut spline = std::mem::take(&mut self.spline);
        if let (true, Some(&first), Some(&last)) = (self.includes_ends, spline.first(), spline.last()) {
            spline.insert(0, first);
            spline.push(last);
        }
        self.points.extend(spline.get(1).filter(|_| spline.len() > 3).map(|start| (*start, self.colour)));
        for four in spline.windows(4) {
            self.add_bezier([
                four[1] + (four[2] - four[0]) / 6.0,
                four[2] - (four[3] - four[1]) / 6.0,
                four[2],
            ]);
        }
    }

    /// The outlines that its kind makes of the points, as their indices.
    fn faces(&self) -> Vec<Vec<u32>> {
        let all: Vec<u32> = (0..self.points.len() as u32).collect();
        let chunks = |size: usize| all.chunks_exact(size).map(<[u32]>::to_vec).collect();
        match self.kind {
            "POINTS" => all.iter().map(|&index| vec![index; 2]).collect(),
            "LINES" => chunks(2),
            "TRIANGLES" => chunks(3),
            "QUADS" => chunks(4),
            "TRIANGLE_STRIP" => all.windows(3).map(<[u32]>::to_vec).collect(),
            "TRIANGLE_FAN" => all.windows(2).skip(1).map(|pair| vec![0, pair[0], pair[1]]).collect(),
            "QUAD_STRIP" => all.windows(4).step_by(2).map(|q| vec![q[0], q[1], q[3], q[2]]).collect(),
            _ => {
                all.chunk_by(|_, next| self.holes.binary_search(next).is_err()).map(<[u32]>::to_vec).collect()
            }
        }
    }
}

/// `is_closed` says that the stroke of a single outline goes back to its start.
pub fn draw(m: &mut Machine, mut shape: OpenShape, is_closed: bool) -> Reply {
    // A spline that is the whole outline closes smoothly.
    if let (&[first, second, .., last], true) =
        (&shape.spline[..], is_closed && shape.includes_ends && shape.points.is_empty())
    {
        shape.spline.insert(0, last);
        shape.spline.extend([first, second]);
        shape.includes_ends = false;
    }
    // With `curveVertex`, every point of a flat p5.js outline is the spline's, and the first comes twice more to close it.
    if shape.has_curve_vertex
        && shape.kind.is_empty()
        && shape.holes.is_empty()
        && !m.recorder.trace.is_3d
        && m.recorder.trace.dialect == Dialect::P5
    {
        shape.points.clear();
        shape.spline = std::mem::take(&mut shape.given);
        shape.spline.extend(
            shape.spline.first().copied().filter(|_| is_closed).map(|it| [it; 2]).into_iter().flatten(),
        );
    }
    shape.end_spline();
    let given = shape.points.len();
    shape.points.retain(|(point, _)| point.is_finite());
    if shape.points.len() < given && given <= 4 {
        m.recorder.ignore(Kind::Draw, Refusal::NotFinite);
        return DONE;
    }
    shape.holes.retain(|&start| start > 0 && (start as usize) < shape.points.len());
    shape.holes.dedup();
    let (faces, has_inside) = (shape.faces(), !matches!(shape.kind, "POINTS" | "LINES"));
    let closes = |face: usize| has_inside && (is_closed || face > 0 || !shape.kind.is_empty());
    if !m.recorder.trace.is_3d {
        let mut path = BezPath::new();
        for (index, face) in faces.iter().enumerate() {
            let mut corners =
                face.iter().map(|&corner| shape.points[corner as usize].0).map(|it| (it.x, it.y));
            corners.next().into_iter().for_each(|first| path.move_to(first));
            // A point needs some length before it gets its round ends.
            corners.for_each(|(x, y)| path.line_to((if shape.kind == "POINTS" { x + 1e-3 } else { x }, y)));
            if closes(index) {
                path.close_path();
            }
        }
        return put_down(m, Shape::Path(Rc::new(path)), has_inside);
    }

    let (mut mesh, mut edges) = (Mesh::default(), Mesh::default());
    for (point, colour) in &shape.points {
        mesh.push(Vertex { position: point.as_vec3(), normal: Vec3::ZERO, colour: *colour });
        edges.add(point.as_vec3(), Vec3::ZERO);
    }
    for (index, face) in faces.iter().enumerate() {
        edges.lines.extend(face.windows(2).map(|pair| [pair[0], pair[1]]));
        edges.lines.extend(closes(index).then(|| [face[face.len() - 1], face[0]]));
    }
    let fill = m.recorder.style.fill;
    let mesh = if has_inside && fill.shows() {
        if shape.kind.is_empty() {
            mesh.polygon(&faces.concat(), &shape.holes);
        } else {
            faces.iter().for_each(|face| mesh.face(face, false));
        }
        mesh.edges = m.recorder.style.stroke.shows().then(|| m.meshes.share(edges, Colour::WHITE));
        m.meshes.share(mesh, fill)
    } else {
        m.meshes.share(edges, Colour::WHITE)
    };
    put_down(m, Shape::Mesh { mesh, size: DVec3::ONE, solid: None }, has_inside)
}

fn point(given: &[f64], axes: usize, at: usize) -> DVec3 {
    let number = |axis: usize| given.get(axes * at + axis).copied().unwrap_or(f64::NAN);
    DVec3::new(number(0), number(1), if axes == 3 { number(2) } else { 0.0 })
}

fn with_shape(m: &mut Machine, cost: u32, add: impl FnOnce(&mut OpenShape)) -> Reply {
    m.recorder.spend(cost as usize);
    if m.sketch.shape.is_none() {
        m.sketch.shape = m.sketch.ended.take();
        m.recorder.spend(m.sketch.shape.as_ref().map_or(0, |shape| shape.given.len() * cost as usize));
    }
    m.sketch.shape.as_mut().map(add);
    DONE
}
