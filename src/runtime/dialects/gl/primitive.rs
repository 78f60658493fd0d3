//! Shapes made vertex by vertex, between `glBegin` and `glEnd`.

use glam::{DVec3, Vec3};

use super::{constant, error::Error, matrix::outside_shape, setting::dress};
use crate::runtime::record::Recorder;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply};
use crate::trace::{Code, Colour, Ink, Kind, Mesh, Refusal, Shape, SiteId, Vertex};

pub const FUNCTIONS: &[Binding] = &[
    (&["glBegin"], 1, begin),
    (&["glEnd", "glDrawArrays", "glDrawElements"], 0, |m, _| {
        match m.gl.shape.take() {
            Some(shape) => draw(m, shape.mode, shape.mesh),
            None => {
                m.gl.fail(Error::InvalidOperation);
                m.recorder.ignore(Kind::Other, Refusal::BadArgument);
            }
        }
        DONE
    }),
    (&["glVertex2f", "glVertex2d", "glVertex2i", "glVertex2s"], 2, |m, args| vertex(m, flat(args))),
    (&["glVertex3f", "glVertex3d", "glVertex3i", "glVertex3s"], 3, |m, args| {
        vertex(m, args.numbers().into())
    }),
    (&["glVertex2fv", "glVertex2dv", "glVertex2iv", "glVertex2sv"], 1, |m, args| {
        vertex(m, flat(args.spread(0)))
    }),
    (&["glVertex3fv", "glVertex3dv", "glVertex3iv", "glVertex3sv"], 1, |m, args| {
        vertex(m, args.spread(0).numbers().into())
    }),
    (&["glVertex4f", "glVertex4d", "glVertex4fv", "glVertex4dv"], 1, |m, args| {
        let [x, y, z, w] = args.spread(0).numbers();
        vertex(m, DVec3::new(x, y, z) / w)
    }),
    (
        &[
            "glNormal3f",
            "glNormal3d",
            "glNormal3i",
            "glNormal3fv",
            "glNormal3dv",
            "glNormal3iv",
            "glNormal3s",
        ],
        1,
        |m, args| {
            m.gl.settings.normal = DVec3::from(args.spread(0).numbers()).as_vec3();
            if !m.gl.settings.normal.is_finite() {
                m.gl.settings.normal = Vec3::ZERO;
            }
            DONE
        },
    ),
    (&["glRectf", "glRectd", "glRecti", "glRects"], 4, |m, args| {
        let [x0, y0, x1, y1] = args.numbers().map(|number| number as f32);
        let mut mesh = Mesh::default();
        for (x, y) in [(x0, y0), (x1, y0), (x1, y1), (x0, y1)] {
            mesh.push(Vertex {
                position: Vec3::new(x, y, 0.0),
                normal: m.gl.settings.normal,
                colour: m.gl.settings.surface(),
            });
        }
        outside_shape(m, Kind::Draw, |m| draw(m, "GL_POLYGON", mesh))
    }),
];

pub struct OpenShape {
    mode: &'static str,
    mesh: Mesh,
    begun_at: SiteId,
}

impl OpenShape {
    pub fn report_unfinished(&self, recorder: &mut Recorder) {
        recorder.call.site = self.begun_at;
        recorder.report(
            Code::Runtime,
            "This `glBegin` has no `glEnd`.".into(),
            "Call `glEnd()` after the last vertex.",
        );
    }
}

fn flat(args: Args) -> DVec3 {
    glam::DVec2::from(args.numbers()).extend(0.0)
}

fn begin(m: &mut Machine, args: Args) -> Reply {
    if !(0.0..=9.0).contains(&args.get(0).number()) {
        let message = "`glBegin` is given no kind of shape, so OpenGL draws nothing here.".into();
        m.recorder.warn_once(message, "The kinds are plural, such as `GL_LINES` and `GL_POINTS`.");
        m.gl.fail(Error::InvalidEnum);
        return DONE;
    }
    let shape = OpenShape {
        mode: constant::name(args.get(0)),
        mesh: Mesh::default(),
        begun_at: m.recorder.call.site,
    };
    // OpenGL ignores a second `glBegin`, and goes on with the first shape.
    if m.gl.shape.is_some() {
        m.gl.fail(Error::InvalidOperation);
    }
    m.gl.shape.get_or_insert(shape);
    DONE
}

fn vertex(m: &mut Machine, position: DVec3) -> Reply {
    if let Some(shape) = &mut m.gl.shape {
        shape.mesh.push(Vertex {
            position: position.as_vec3(),
            normal: m.gl.settings.normal,
            colour: m.gl.settings.surface(),
        });
        if m.gl.settings.has_textures() {
            shape.mesh.uvs.push(m.gl.settings.uv);
        }
        m.recorder.spend(1);
    }
    DONE
}

fn draw(m: &mut Machine, mode: &str, mut mesh: Mesh) {
    connect(&mut mesh, mode, m.gl.settings.wire);
    let settings = &m.gl.settings;
    if settings.flat {
        flatten(&mut mesh, mode);
    }
    let width = if mode == "GL_POINTS" { settings.point_size } else { settings.line_width };
    if dress(m, width, !mesh.uvs.is_empty()) {
        mesh.vertices.iter_mut().for_each(|vertex| vertex.colour = Colour::WHITE);
    }
    // A colour that is set after the last vertex is not this shape's.
    m.recorder.style.fill = mesh.vertices.first().map_or(m.recorder.style.fill, |vertex| vertex.colour);
    let mesh = m.meshes.share(mesh, m.recorder.style.fill);
    m.recorder.draw(Shape::Mesh { mesh, size: DVec3::ONE, solid: None }, Ink::Fill, m.recorder.current());
}

/// Gives each face the colour and the normal of its last corner, or for a polygon of its first.
fn flatten(mesh: &mut Mesh, mode: &str) {
    for index in 0..mesh.triangles.len() {
        let corners = mesh.triangles[index];
        let last = corners.into_iter().max().unwrap_or(0);
        let leading = match mode {
            "GL_POLYGON" => 0,
            "GL_QUADS" => last | 3,
            "GL_QUAD_STRIP" => last | 1,
            _ => last,
        };
        let look = mesh.vertices[leading as usize];
        if !mesh.uvs.is_empty() {
            mesh.uvs.extend(corners.map(|corner| mesh.uvs[corner as usize]));
        }
        mesh.triangles[index] = corners
            .map(|corner| mesh.push(Vertex { position: mesh.vertices[corner as usize].position, ..look }));
    }
}

/// Joins the vertices as the mode says. Any left over are dropped, as OpenGL drops them.
fn connect(mesh: &mut Mesh, mode: &str, wire: bool) {
    let all: Vec<u32> = (0..mesh.vertices.len() as u32).collect();
    match mode {
        "GL_POINTS" => mesh.lines.extend(all.iter().map(|&i| [i, i])),
        "GL_LINES" => mesh.lines.extend(all.chunks_exact(2).map(|pair| [pair[0], pair[1]])),
        "GL_LINE_STRIP" => mesh.lines.extend(all.windows(2).map(|pair| [pair[0], pair[1]])),
        "GL_LINE_LOOP" => mesh.face(&all, true),
        "GL_TRIANGLES" => all.chunks_exact(3).for_each(|corners| mesh.face(corners, wire)),
        // Every other triangle of a strip is turned over, so that all face one way.
        "GL_TRIANGLE_STRIP" => {
            all.windows(3).for_each(|it| mesh.face(&[it[0] + it[0] % 2, it[1] - it[0] % 2, it[2]], wire))
        }
        "GL_TRIANGLE_FAN" => all.windows(2).skip(1).for_each(|pair| mesh.face(&[0, pair[0], pair[1]], wire)),
        "GL_QUADS" => all.chunks_exact(4).for_each(|corners| mesh.face(corners, wire)),
        "GL_QUAD_STRIP" => all.windows(4).step_by(2).for_each(|q| mesh.face(&[q[0], q[1], q[3], q[2]], wire)),
        _ => mesh.face(&all, wire),
    }
}
