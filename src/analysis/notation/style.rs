//! The calls that set a draw's colour, pen and font.

use super::{Notation, Writer, lengths};
use crate::program::quoted;
use crate::trace::{Align, Baseline, Colour, Draw, Ink, Pen, Shape, name_of};

impl Writer<'_> {
    pub(super) fn set_styles(&mut self, draw: &Draw) {
        let trace = &*self.scene.trace;
        let (style, colour) = (trace.style_of(draw), trace.colour_of(draw));
        let is_wire = matches!(&draw.shape, Shape::Mesh { mesh, .. } if mesh.triangles.is_empty());
        let strokes = draw.ink == Ink::Stroke || is_wire;
        let (pen, css) = (&style.pen, quoted(&colour.css()));
        let (cap, join) = (name_of(&Pen::CAPS, pen.cap), name_of(&Pen::JOINS, pen.join));
        let mut wanted: Vec<(&'static str, String)> = match (self.notation, strokes) {
            (Notation::Gl, false) => vec![("colour", gl_colour(colour))],
            (Notation::Gl, true) => {
                let zoom = if is_wire { 1.0 } else { trace.matrix(self.current).determinant().abs().sqrt() };
                vec![
                    ("colour", gl_colour(colour)),
                    ("width", format!("glLineWidth({});", lengths(&[pen.width * zoom]))),
                ]
            }
            (Notation::Canvas | Notation::Three, false) => vec![("fill", format!("ctx.fillStyle = {css};"))],
            (Notation::Canvas | Notation::Three, true) => vec![
                ("stroke", format!("ctx.strokeStyle = {css};")),
                ("width", format!("ctx.lineWidth = {};", lengths(&[pen.width]))),
                ("cap", format!("ctx.lineCap = {cap:?};")),
                ("join", format!("ctx.lineJoin = {join:?};")),
                ("dashes", format!("ctx.setLineDash([{}]);", lengths(&pen.dashes))),
            ],
            (Notation::P5, false) => {
                vec![("stroke", "noStroke();".into()), ("fill", format!("fill({css});"))]
            }
            (Notation::P5, true) => vec![
                ("fill", "noFill();".into()),
                ("stroke", format!("stroke({css});")),
                ("width", format!("strokeWeight({});", lengths(&[pen.width]))),
            ],
        };
        if matches!(draw.shape, Shape::Text { .. }) {
            let (align, baseline) =
                (name_of(&Align::NAMES, style.align), name_of(&Baseline::NAMES, style.baseline));
            wanted.extend(match self.notation {
                Notation::P5 => vec![
                    ("font", format!("textSize({});", style.font.pixels)),
                    ("align", format!("textAlign({align:?}, {baseline:?});")),
                ],
                _ => vec![
                    ("font", format!("ctx.font = {};", quoted(&style.font.css))),
                    ("align", format!("ctx.textAlign = {align:?};")),
                    ("baseline", format!("ctx.textBaseline = {baseline:?};")),
                ],
            });
        }
        for (what, call) in wanted {
            if !self.styles.contains(&(what, call.clone())) {
                self.line(&call);
                self.styles.retain(|(set, _)| *set != what);
                self.styles.push((what, call));
            }
        }
    }
}

pub fn gl_colour(colour: Colour) -> String {
    match colour.0 {
        [r, g, b, 255] => format!("glColor3ub({r}, {g}, {b});"),
        [r, g, b, a] => format!("glColor4ub({r}, {g}, {b}, {a});"),
    }
}
