//! GLUT's bitmap and stroke text, set in the bundled typeface.

use glam::{DVec3, Vec3};
use kurbo::{PathEl, Point};

use super::setting::dress;
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply};
use crate::trace::{Factor, Font, Ink, Mesh, Shape, Style, typeface};

/// By the font's constant: the size of its em, in pixels or in the stroke fonts' own units.
const SIZES: [f64; 9] = [137.0, 174.6, 15.0, 13.0, 10.0, 22.0, 10.0, 12.0, 17.0];

pub const FUNCTIONS: &[Binding] = &[
    (
        &[
            "glRasterPos2f",
            "glRasterPos2d",
            "glRasterPos2i",
            "glRasterPos2fv",
            "glRasterPos2s",
            "glRasterPos2iv",
        ],
        1,
        |m, args| raster(m, args, 2),
    ),
    (
        &[
            "glRasterPos3f",
            "glRasterPos3d",
            "glRasterPos3i",
            "glRasterPos3fv",
            "glRasterPos3dv",
            "glRasterPos4f",
        ],
        1,
        |m, args| raster(m, args, 3),
    ),
    (&["glutBitmapCharacter", "glutBitmapString"], 2, bitmap),
    (&["glutBitmapHeight", "glutStrokeHeight"], 1, |_, args| Ok(Value::Number(font(args).pixels))),
    (&["glutStrokeCharacter", "glutStrokeString"], 2, stroke),
    (&["glutBitmapWidth", "glutBitmapLength", "glutStrokeWidth", "glutStrokeLength"], 2, |_, args| {
        Ok(Value::Number(typeface::width(&text(args), &font(args)).round()))
    }),
];

fn font(args: Args) -> Font {
    let index = args.get(0).number() as usize;
    let pixels = SIZES.get(index).copied().unwrap_or(12.0);
    Font { css: String::new(), pixels, bold: false, monospace: (1..=3).contains(&index) }
}

fn text(args: Args) -> String {
    match args.get(1) {
        Value::Number(code) => char::from_u32(*code as u32).into_iter().collect(),
        other => other.text(),
    }
}

fn raster(m: &mut Machine, args: Args, axes: usize) -> Reply {
    let at = DVec3::from_array(
        [0, 1, 2].map(|axis| if axis < axes { args.spread(0).get(axis).number() } else { 0.0 }),
    );
    m.gl.raster = Some((at, m.recorder.current(), m.gl.settings.colour.opaque()));
    DONE
}

/// A run of characters is one label, and one step.
fn bitmap(m: &mut Machine, args: Args) -> Reply {
    m.recorder.spend(1);
    if let Some((at, node, colour)) = m.gl.raster.take() {
        dress(m, 1.0, false);
        m.recorder.label(String::new(), at, font(args).pixels);
        m.recorder
            .trace
            .labels
            .last_mut()
            .into_iter()
            .for_each(|label| (label.node, label.colour) = (node, colour));
        m.recorder.other();
    }
    m.recorder
        .trace
        .labels
        .last_mut()
        .into_iter()
        .filter(|label| label.text.len() < 1000)
        .for_each(|label| label.text += &text(args));
    DONE
}

/// Like the real call, it moves the axes past what it writes.
fn stroke(m: &mut Machine, args: Args) -> Reply {
    let (text, style) =
        (text(args), Style { font: font(args).into(), ..Style::clone(&m.recorder.trace.styles[0]) });
    let extent = typeface::text_box(&text, Point::ZERO, None, &style);
    let (mut mesh, mut loops) = (Mesh::default(), Vec::<Vec<u32>>::new());
    kurbo::flatten(typeface::outline(&text, extent, &style.font), 1.0, |element| {
        if let PathEl::MoveTo(point) | PathEl::LineTo(point) = element {
            loops.extend(matches!(element, PathEl::MoveTo(_)).then(Vec::new));
            let corner = mesh.add(Vec3::new(point.x as f32, -point.y as f32, 0.0), Vec3::Z);
            loops.last_mut().into_iter().for_each(|open| open.push(corner));
        }
    });
    loops.iter().for_each(|corners| mesh.face(corners, true));
    m.recorder.spend(mesh.vertices.len());
    if !loops.is_empty() {
        dress(m, m.gl.settings.line_width, false);
        let mesh = m.meshes.share(mesh, crate::trace::Colour::WHITE);
        m.recorder.draw(Shape::Mesh { mesh, size: DVec3::ONE, solid: None }, Ink::Fill, m.recorder.current());
    }
    m.recorder.multiply(Factor::Translate(DVec3::X * extent.width()));
    DONE
}
