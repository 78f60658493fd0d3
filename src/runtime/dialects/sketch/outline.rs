//! Shapes made vertex by vertex, between `beginShape` and `endShape`.

use std::rc::Rc;

use glam::{DVec2, DVec3, Vec2, Vec3};
use kurbo::BezPath;

use super::constant::word;
use super::renderer::{Renderer, ignores_depth};
use super::{put_down, vector_args};
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply};
use crate::trace::{Colour, Dialect, Kind, Mesh, NodeId, Refusal, Shape, Shared, Style, Target, Vertex};

const KINDS: [&str; 7] =
    ["POINTS", "LINES", "TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN", "QUADS", "QUAD_STRIP"];

/// A curve is kept as this many straight pieces.
const PIECES: u32 = 24;

#[derive(Clone)]
pub struct OpenShape {
    /// One of `KINDS`, or empty for one outline.
    kind: &'static str,
    points: Vec<(DVec3, Colour)>,
    /// Places on a texture, by the index of their point.
    pub uvs: Vec<(usize, Vec2)>,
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
    /// For a shape with a kind, the style and the axes in which each point was given.
    settings: Vec<(Shared<Style>, NodeId)>,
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
        if given.len() % 2 == 1 && ignores_depth(m, Kind::Other) {
            return DONE;
        }
        if given.len() == 4 && m.sketch.renderer == Renderer::Java2d {
            let message = "Processing's default renderer ignores a vertex with a place in a texture.";
            m.recorder.warn_once(message.into(), "Give `P2D` as the third argument of `size`.");
            return DONE;
        }
        let (style, node) = (m.recorder.style.clone(), m.recorder.current());
        let uv = (given.len() > 3)
            .then(|| m.sketch.modes.texture.place(DVec2::from_slice(&given[given.len() - 2..])));
        with_shape(m, 1, |shape| {
            shape.add(point, style.fill);
            shape.uvs.extend(uv.map(|uv| (shape.points.len() - 1, uv)));
            if !shape.kind.is_empty() {
                shape.settings.push((style, node));
            }
        })
    }),
    (&["bezierVertex"], 2, |m, args| {
        let given = vector_args(args);
        if given.len() == 9 && ignores_depth(m, Kind::Other) {
            return DONE;
        }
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
        if given.len() == 6 && ignores_depth(m, Kind::Other) {
            return DONE;
        }
        let [control, end] = [0, 1].map(|at| point(&given, given.len() / 2, at));
        with_shape(m, PIECES, |shape| shape.add_quadratic(control, end))
    }),
    (&["curveVertex", "splineVertex"], 2, |m, args| {
        let (given, includes_ends) = (vector_args(args), m.recorder.call.name == "splineVertex");
        if given.len() == 3 && ignores_depth(m, Kind::Other) {
            return DONE;
        }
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
            let done = draw(m, shape, !word(args.get(0), &["CLOSE"]).is_empty());
            // Processing's texture lasts for one shape.
            if m.sketch.is_processing && m.sketch.modes.texture.image.is_some() {
                m.sketch.modes.texture.image = None;
            }
            done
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
            uvs: Vec::new(),
            holes,
            controls,
            spline,
            given,
            includes_ends,
            has_curve_vertex,
            colour: Colour::WHITE,
            settings: Vec::new(),
        }
    }

    /// Processing's default renderer draws each line or face of a kind as soon as it has its last vertex.
    pub fn is_drawn_piecemeal(&self, renderer: Renderer) -> bool {
        renderer == Renderer::Java2d && !self.kind.is_empty()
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

    fn has_inside(&self) -> bool {
        !matches!(self.kind, "POINTS" | "LINES")
    }

    /// Whether the stroke of one of its faces goes back to its start.
    fn closes(&self, face: usize, is_closed: bool) -> bool {
        self.has_inside() && (is_closed || face > 0 || !self.kind.is_empty())
    }

    fn path(&self, faces: &[Vec<u32>], is_closed: bool) -> Shape {
        let mut path = BezPath::new();
        for (index, face) in faces.iter().enumerate() {
            for (count, &corner) in face.iter().enumerate() {
                let DVec3 { x, y, .. } = self.points[corner as usize].0;
                if count == 0 {
                    path.move_to((x, y));
                } else {
                    // A point needs some length before it gets its round ends.
                    path.line_to((if self.kind == "POINTS" { x + 1e-3 } else { x }, y));
                }
            }
            if self.closes(index, is_closed) {
                path.close_path();
            }
        }
        Shape::Path(Rc::new(path))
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
    let (faces, has_inside) = (shape.faces(), shape.has_inside());
    if shape.settings.len() != shape.points.len() {
        shape.settings.clear();
    }
    if !m.recorder.trace.is_3d {
        return draw_flat(m, &shape, &faces, is_closed);
    }

    let (mut mesh, mut edges, stroke) = (Mesh::default(), Mesh::default(), m.recorder.style.stroke);
    for (index, (point, colour)) in shape.points.iter().enumerate() {
        let vertex = Vertex { position: point.as_vec3(), normal: Vec3::ZERO, colour: *colour };
        mesh.push(vertex);
        edges.push(Vertex { colour: shape.settings.get(index).map_or(stroke, |it| it.0.stroke), ..vertex });
    }
    for (index, face) in faces.iter().enumerate() {
        edges.lines.extend(face.windows(2).map(|pair| [pair[0], pair[1]]));
        if shape.closes(index, is_closed) {
            edges.lines.push([face[face.len() - 1], face[0]]);
        }
    }
    let own_fill = m.recorder.style.fill;
    let is_mapped = m.sketch.modes.texture.image.is_some() && has_inside;
    if is_mapped {
        mesh.uvs = vec![Vec2::ZERO; given];
        shape.uvs.iter().filter(|(index, _)| *index < given).for_each(|(index, uv)| mesh.uvs[*index] = *uv);
        mesh.uvs.truncate(mesh.vertices.len());
        mesh.vertices.iter_mut().for_each(|vertex| vertex.colour = Colour::WHITE);
        m.recorder.style.fill = Colour::WHITE;
    }
    let fill = m.recorder.style.fill;
    let mesh = if has_inside && fill.shows() {
        if shape.kind.is_empty() {
            mesh.polygon(&faces.concat(), &shape.holes);
        } else {
            faces.iter().for_each(|face| mesh.face(face, false));
        }
        mesh.edges = m.recorder.style.stroke.shows().then(|| m.meshes.share(edges, stroke));
        m.meshes.share(mesh, fill)
    } else {
        m.meshes.share(edges, stroke)
    };
    put_down(m, Shape::Mesh { mesh, size: DVec3::ONE, solid: None }, has_inside)?;
    if is_mapped {
        m.recorder.style.fill = own_fill;
    }
    DONE
}

/// A face may have the style in which its last vertex was given. Faces that agree are one draw.
fn draw_flat(m: &mut Machine, shape: &OpenShape, faces: &[Vec<u32>], is_closed: bool) -> Reply {
    let is_blended = |face: &Vec<u32>| {
        face.windows(2).any(|pair| shape.points[pair[0] as usize].1 != shape.points[pair[1] as usize].1)
    };
    if m.sketch.renderer == Renderer::OpenGl && shape.has_inside() && faces.iter().any(is_blended) {
        m.recorder.warn_looks("A fill that changes across a flat face");
    }
    if shape.settings.is_empty() || faces.is_empty() || !m.sketch.styles_each_face {
        return put_down(m, shape.path(faces, is_closed), shape.has_inside());
    }
    let (style, node) = (m.recorder.style.clone(), m.recorder.current());
    let is_piecemeal = shape.is_drawn_piecemeal(m.sketch.renderer);
    let setting = |face: &Vec<u32>| {
        let (style, own) = &shape.settings[face.iter().copied().max().unwrap_or(0) as usize];
        (style, if is_piecemeal { *own } else { node })
    };
    for run in faces.chunk_by(|a, b| setting(a) == setting(b)) {
        let (style, node) = setting(&run[0]);
        m.recorder.style = style.clone();
        m.recorder.set_current(Target::Model, node);
        put_down(m, shape.path(run, is_closed), shape.has_inside())?;
    }
    m.recorder.style = style;
    if m.recorder.current() != node {
        m.recorder.set_current(Target::Model, node);
        m.recorder.other();
    }
    DONE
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
