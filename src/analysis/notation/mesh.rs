//! A mesh as the call of a solid, where the API has one, and else as its vertices.

use glam::DVec3;
use kurbo::{BezPath, Point};

use super::style::gl_colour;
use super::transform::NOT_FLAT;
use super::{Notation, Writer, lengths};
use crate::program::quoted;
use crate::trace::{Arg, Draw, Ink, Mesh, Polyhedron, Solid};

impl Writer<'_> {
    pub(super) fn mesh(
        &self,
        draw: &Draw,
        mesh: &Mesh,
        size: DVec3,
        solid: Option<Solid>,
    ) -> Result<Vec<String>, String> {
        let trace = &*self.scene.trace;
        let step = &trace.steps[draw.step as usize];
        let args: Vec<f64> = trace.args(step).iter().filter_map(Arg::number).collect();
        let is_wire = mesh.triangles.is_empty();
        let along_z = |call: &str, radius: f32| {
            let place = format!("rotateX(HALF_PI); translate(0, {}, 0);", lengths(&[size.z / 2.0]));
            vec![format!(
                "push(); {place} {call}({}); pop();",
                lengths(&[size.x * f64::from(radius), size.z])
            )]
        };
        Ok(match (self.notation, solid) {
            (Notation::Canvas, _) if mesh.bounds.min.z != 0.0 || mesh.bounds.max.z != 0.0 => {
                return Err(NOT_FLAT.into());
            }
            (Notation::Canvas, _) => {
                let mut path = BezPath::new();
                let corner =
                    |index: u32| Point::from(<(f64, f64)>::from((mesh.position(index) * size).truncate()));
                for corners in
                    mesh.triangles.iter().map(|it| &it[..]).chain(mesh.lines.iter().map(|it| &it[..]))
                {
                    let mut points: Vec<Point> = corners.iter().map(|&index| corner(index)).collect();
                    // Wound alike, triangles that overlap do not cancel.
                    if matches!(points[..], [a, b, c] if (b - a).cross(c - a) < 0.0) {
                        points.reverse();
                    }
                    path.move_to(points[0]);
                    points[1..].iter().for_each(|point| path.line_to(*point));
                }
                let mut code = self.path(path, if is_wire { Ink::Stroke } else { Ink::Fill })?;
                if is_wire {
                    // OpenGL measures a line's width in pixels.
                    code.insert(code.len() - 1, "ctx.save(); ctx.resetTransform();".into());
                    code.push("ctx.restore();".into());
                }
                code
            }
            (Notation::Gl, Some(_)) if step.call.starts_with("glut") => {
                let call = if is_wire { step.call.replace("Solid", "Wire") } else { step.call.into() };
                vec![format!("{call}({});", lengths(&args))]
            }
            (Notation::Gl, Some(Solid::Polyhedron(Polyhedron::Cube))) => {
                vec![format!(
                    "glPushMatrix(); glScalef({}); glutSolidCube(1); glPopMatrix();",
                    lengths(&size.to_array())
                )]
            }
            (Notation::P5, Some(_))
                if trace.dialect.is_sketch() && step.call != crate::trace::PLACEHOLDER =>
            {
                vec![format!("{}({});", step.call, lengths(&args))]
            }
            (Notation::Gl, Some(_)) if !is_wire && step.call.starts_with("glu") => {
                vec![format!("{}(gluNewQuadric(), {});", step.call, lengths(&args[1..]))]
            }
            (Notation::P5, Some(Solid::Polyhedron(Polyhedron::Cube))) => {
                vec![format!(
                    "box({});",
                    lengths(&size.to_array()[..if size == DVec3::splat(size.x) { 1 } else { 3 }])
                )]
            }
            (Notation::P5, Some(Solid::Sphere { .. })) => vec![format!("sphere({});", lengths(&[size.x]))],
            (Notation::P5, Some(Solid::Torus { tube, ring, .. })) => {
                vec![format!("torus({});", lengths(&[ring, tube].map(|radius| f64::from(radius) * size.x)))]
            }
            (Notation::P5, Some(Solid::Tube { .. })) if !step.call.starts_with("glu") => {
                self.vertices(mesh, size)
            }
            (Notation::P5, Some(Solid::Tube { base, top: 0.0, .. })) => along_z("cone", base),
            (Notation::P5, Some(Solid::Tube { base, top, .. })) if base == top => along_z("cylinder", base),
            _ => self.vertices(mesh, size),
        })
    }

    fn vertices(&self, mesh: &Mesh, size: DVec3) -> Vec<String> {
        let (mode, indices) = match mesh.lines.first() {
            None => ("TRIANGLES", mesh.triangles.as_flattened().to_vec()),
            Some([a, b]) if a == b => ("POINTS", mesh.lines.iter().map(|ends| ends[0]).collect()),
            Some(_) => ("LINES", mesh.lines.as_flattened().to_vec()),
        };
        let is_gl = self.notation == Notation::Gl;
        let mut code =
            vec![if is_gl { format!("glBegin(GL_{mode});") } else { format!("beginShape({mode});") }];
        for vertex in indices.into_iter().map(|index| &mesh.vertices[index as usize]) {
            let colour = match (mesh.coloured, is_gl) {
                (false, _) => String::new(),
                (true, true) => gl_colour(vertex.colour) + " ",
                (true, false) => format!("fill({}); ", quoted(&vertex.colour.css())),
            };
            let normal = Some(vertex.normal.as_dvec3()).filter(|normal| is_gl && *normal != DVec3::ZERO);
            let normal = normal
                .map_or(String::new(), |normal| format!("glNormal3f({}); ", lengths(&normal.to_array())));
            let place = lengths(&(vertex.position.as_dvec3() * size).to_array());
            code.push(format!("  {colour}{normal}{}({place});", if is_gl { "glVertex3f" } else { "vertex" }));
        }
        code.push(if is_gl { "glEnd();" } else { "endShape();" }.into());
        code
    }
}
