//! Draws as calls.

use kurbo::{BezPath, PathEl, Point, Shape as _};

use super::{Notation, Writer, identifier, lengths, outline};
use crate::program::quoted;
use crate::trace::{Draw, DrawId, Ink, Shape, affine_from_matrix};

/// Filling a longer path with convex pieces would take too long.
pub const MAX_CORNERS: usize = 2000;

impl Writer<'_> {
    pub(super) fn draw(&mut self, id: DrawId) -> Result<(), String> {
        let draw = &self.scene.trace[id];
        match draw.ink {
            Ink::Outlined if self.scene.trace.is_3d => {
                self.inked(id, &Draw { ink: Ink::Fill, ..draw.clone() })
            }
            Ink::Outlined => [Ink::Fill, Ink::Stroke]
                .into_iter()
                .try_for_each(|ink| self.inked(id, &Draw { ink, ..draw.clone() })),
            _ => self.inked(id, draw),
        }
    }

    fn inked(&mut self, id: DrawId, draw: &Draw) -> Result<(), String> {
        let (trace, hierarchy) = (&*self.scene.trace, self.scene.hierarchy());
        if matches!(draw.shape, Shape::Image { .. }) {
            return Err("A frame with images cannot be written out.".into());
        }
        if trace.style_of(draw).clip.is_some() {
            return Err("A frame that clips cannot be written out.".into());
        }
        if draw.ink == Ink::Erase {
            // Before anything is drawn, there is nothing to erase.
            let blank =
                trace.visible_draws().take_while(|it| it.step < draw.step).all(|it| it.ink == Ink::Erase);
            return match &draw.shape {
                _ if blank => Ok(()),
                Shape::Rect(r) if self.notation == Notation::Canvas => {
                    self.line(&format!("ctx.clearRect({});", lengths(&[r.x0, r.y0, r.width(), r.height()])));
                    Ok(())
                }
                _ => Err(format!("{} cannot wipe a part of the picture.", self.notation.title())),
            };
        }
        let name = hierarchy.item_of(id).map_or("shape", |item| &hierarchy.items[item].name);
        self.set_styles(draw);
        let mut lines = match (&draw.shape, self.notation) {
            (Shape::Mesh { mesh, size, solid }, _) => self.mesh(draw, mesh, *size, *solid)?,
            (Shape::Text { .. }, Notation::Gl) => return Err("OpenGL has no text of its own.".into()),
            (Shape::Text { text, at, max_width, .. }, notation) => {
                let call = notation.choose(
                    if draw.ink == Ink::Stroke { "ctx.strokeText" } else { "ctx.fillText" },
                    "",
                    "text",
                );
                let place: Vec<f64> = [at.x, at.y]
                    .into_iter()
                    .chain(max_width.filter(|_| notation == Notation::Canvas))
                    .collect();
                vec![format!("{call}({}, {});", quoted(text), lengths(&place))]
            }
            (Shape::Rect(r), Notation::Gl) if draw.ink == Ink::Fill => {
                vec![format!("glRectf({});", lengths(&[r.x0, r.y0, r.x1, r.y1]))]
            }
            (Shape::Rect(r), notation @ (Notation::Canvas | Notation::P5)) => {
                let call = notation.choose(
                    if draw.ink == Ink::Stroke { "ctx.strokeRect" } else { "ctx.fillRect" },
                    "",
                    "rect",
                );
                vec![format!("{call}({});", lengths(&[r.x0, r.y0, r.width(), r.height()]))]
            }
            (shape, _) => {
                let mut path: BezPath = shape.outline().unwrap_or_default().into_owned();
                if draw.node != self.current {
                    let place = |node: crate::trace::NodeId| affine_from_matrix(&trace.matrix(node));
                    path.apply_affine(place(self.current).inverse() * place(draw.node));
                }
                self.path(if path.is_finite() { path } else { BezPath::new() }, draw.ink)?
            }
        };
        if lines.len() > 4 && self.notation != Notation::Gl {
            lines = vec![format!("{}();", self.function(name, lines))];
        }
        if let Some(last) = lines.last_mut() {
            *last += &format!(" // @part {name}");
        }
        lines.iter().for_each(|line| self.line(line));
        Ok(())
    }

    pub(super) fn path(&self, path: BezPath, ink: Ink) -> Result<Vec<String>, String> {
        let at = |points: &[Point]| {
            lengths(&points.iter().flat_map(|point| [point.x, point.y]).collect::<Vec<_>>())
        };
        let mut code = Vec::new();
        if self.notation == Notation::Canvas {
            code.push("ctx.beginPath();".into());
            code.extend(path.path_elements(0.0).map(|element| match element {
                PathEl::MoveTo(p) => format!("ctx.moveTo({});", at(&[p])),
                PathEl::LineTo(p) => format!("ctx.lineTo({});", at(&[p])),
                PathEl::QuadTo(a, p) => format!("ctx.quadraticCurveTo({});", at(&[a, p])),
                PathEl::CurveTo(a, b, p) => format!("ctx.bezierCurveTo({});", at(&[a, b, p])),
                PathEl::ClosePath => "ctx.closePath();".into(),
            }));
            code.push(
                match ink {
                    Ink::Stroke => "ctx.stroke();",
                    Ink::EvenOddFill => "ctx.fill(\"evenodd\");",
                    _ => "ctx.fill();",
                }
                .into(),
            );
            return Ok(code);
        }
        let lines = outline::flatten(&path);
        let mut shape = |mode: &str, end: &str, points: &[Point]| {
            let (begin, vertex) = self.notation.choose(
                Default::default(),
                (format!("glBegin({mode});"), "glVertex2f"),
                ("beginShape();".into(), "vertex"),
            );
            code.push(begin);
            code.extend(points.iter().map(|point| format!("  {vertex}({});", at(&[*point]))));
            code.push(self.notation.choose("", "glEnd();", end).into());
        };
        if ink == Ink::Stroke {
            for line in &lines {
                let (mode, end) = if line.closed {
                    ("GL_LINE_LOOP", "endShape(CLOSE);")
                } else {
                    ("GL_LINE_STRIP", "endShape();")
                };
                shape(mode, end, &line.points);
            }
        } else if lines.iter().map(|line| line.points.len()).sum::<usize>() > MAX_CORNERS {
            return Err("A path has too many corners to write out.".into());
        } else if let ([only], Notation::P5, Ink::Fill) = (&lines[..], self.notation, ink) {
            shape("", "endShape(CLOSE);", &only.points);
        } else {
            match &outline::convex_pieces(&lines, ink == Ink::EvenOddFill)[..] {
                pieces @ [_, _, ..] if self.notation == Notation::Gl => {
                    shape("GL_QUADS", "", &pieces.concat())
                }
                pieces => pieces.iter().for_each(|piece| shape("GL_POLYGON", "endShape(CLOSE);", piece)),
            }
        }
        Ok(code)
    }

    /// The name of a function with these lines, which is added if it is new.
    fn function(&mut self, part: &str, lines: Vec<String>) -> String {
        let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
        if let Some((name, _)) = self.functions.iter().find(|(_, known)| *known == body) {
            return name.clone();
        }
        let plain = format!("{}Shape", identifier(part));
        let taken = self.functions.iter().any(|(name, _)| *name == plain);
        let name = if taken { format!("{plain}{}", self.functions.len() + 1) } else { plain };
        self.functions.push((name.clone(), body));
        name
    }
}
