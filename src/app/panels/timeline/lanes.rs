//! The timeline's chart: a lane for each level of the stack, and a glyph for each step.

use std::rc::{Rc, Weak};
use std::sync::Arc;

use egui::epaint::Tessellator;
use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, Ui, pos2};

use crate::analysis::Structure;
use crate::app::panels::Cx;
use crate::app::theme::Palette;
use crate::trace::{Action, Kind, Target, Trace};

/// The chart takes a pass over every step, and moving a joint seldom changes it, so it is kept.
#[derive(Default)]
pub struct Lanes(Option<(Weak<Structure>, Setting, Arc<Mesh>)>);

/// What the chart depends on besides the frame's calls.
#[derive(PartialEq)]
struct Setting {
    rect: Rect,
    step: Option<usize>,
    opening_depth: u32,
    palette: *const Palette,
    pixels_per_point: f32,
}

impl Lanes {
    pub fn mesh(&mut self, ui: &Ui, cx: &Cx, rect: Rect) -> Shape {
        let (scene, step, pixels_per_point) =
            (cx.state.scene(), cx.state.stepper.step, ui.pixels_per_point());
        let opening_depth = scene.trace[scene.trace.opening.model.level].depth;
        let setting = Setting { rect, step, opening_depth, palette: cx.palette, pixels_per_point };
        self.0.take_if(|(structure, was, _)| {
            structure.as_ptr() != Rc::as_ptr(&scene.structure) || *was != setting
        });
        let (.., mesh) = self.0.get_or_insert_with(|| {
            let (mut mesh, options) = (Mesh::default(), ui.ctx().tessellation_options(|it| *it));
            let shapes = Shape::Vec(chart(&scene.trace, step, cx.palette, rect));
            Tessellator::new(pixels_per_point, options, [1, 1], Vec::new())
                .tessellate_shape(shapes, &mut mesh);
            (Rc::downgrade(&scene.structure), setting, Arc::new(mesh))
        });
        Shape::Mesh(mesh.clone())
    }
}

/// What comes after the step `now` is faded.
fn chart(trace: &Trace, now: Option<usize>, palette: &Palette, rect: Rect) -> Vec<Shape> {
    let (count, lanes, mut shapes) = (trace.steps.len(), trace.deepest(Target::Model) + 1, Vec::new());
    let (cell, lane) = (rect.width() / count as f32, rect.height() / lanes as f32);
    let span = |steps: std::ops::Range<usize>| {
        rect.left() + steps.start as f32 * cell..=rect.left() + steps.end as f32 * cell
    };
    let lane_y = |depth: u32| {
        rect.bottom() - (depth + 1) as f32 * lane + if lane > 5.0 { 1.5 } else { 0.0 }
            ..=rect.bottom() - depth as f32 * lane
    };
    let is_past = |step: usize| now.is_none_or(|now| step <= now);

    // With more steps than points, a column shows the deepest of its steps.
    let per_column = (2.0 / cell).ceil().max(1.0) as usize;
    let depths: Vec<u32> = (0..count)
        .step_by(per_column)
        .map(|first| trace.deepest_of(first..count.min(first + per_column)))
        .collect();
    let stride = (2.0 / lane).ceil().max(1.0) as u32;
    for depth in (0..lanes).step_by(stride as usize) {
        // Each column is in the lane or not, and past or not. A band runs while both stay the same.
        let look = |column: usize| (*depths.get(column)? >= depth).then(|| is_past(column * per_column));
        let mut first = 0;
        for next in 1..=depths.len() {
            if look(next) == look(first) {
                continue;
            }
            let (past, steps) = (look(first), first * per_column..(next * per_column).min(count));
            first = next;
            if let Some(past) = past {
                let band = Rect::from_x_y_ranges(
                    span(steps),
                    *lane_y((depth + stride - 1).min(lanes - 1)).start()..=*lane_y(depth).end(),
                );
                let strength = if cell < 7.0 { 0.5 } else { 0.26 } * if past { 1.0 } else { 0.4 };
                shapes.push(Shape::rect_filled(
                    band,
                    if lane > 5.0 { 2 } else { 0 },
                    palette.tint(palette.level(depth), strength),
                ));
            }
        }
    }
    if cell >= 7.0 {
        let size = (cell * 0.36).min(lane * 0.36).clamp(2.5, 4.8);
        for (index, step) in trace.steps.iter().enumerate() {
            let centre = Rect::from_x_y_ranges(span(index..index + 1), lane_y(trace.depth(step))).center();
            let colour =
                palette.tint(palette.level(trace.depth(step)), if is_past(index) { 1.0 } else { 0.4 });
            shapes.push(glyph(step.action, centre, size, colour, palette.error));
        }
    }
    shapes
}

/// A shape for each kind of step, so that colour is not the only cue.
fn glyph(action: Action, centre: Pos2, size: f32, colour: Color32, fault: Color32) -> Shape {
    let at = |x: f32, y: f32| pos2(centre.x + x * size, centre.y + y * size);
    let polygon = |corners: &[(f32, f32)]| {
        Shape::convex_polygon(corners.iter().map(|&(x, y)| at(x, y)).collect(), colour, Stroke::NONE)
    };
    match (action, action.kind()) {
        (Action::Ignored(..), _) => Shape::Vec(
            [1.0, -1.0]
                .map(|way| {
                    Shape::line_segment([at(-0.8, -0.8 * way), at(0.8, 0.8 * way)], Stroke::new(1.8, fault))
                })
                .into(),
        ),
        (_, Kind::Push) => polygon(&[(0.0, -0.9), (1.0, 0.8), (-1.0, 0.8)]),
        (_, Kind::Pop) => polygon(&[(-1.0, -0.8), (1.0, -0.8), (0.0, 0.9)]),
        (_, Kind::Transform) => polygon(&[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]),
        (_, Kind::Draw) => polygon(&[(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)]),
        (_, Kind::Other) => Shape::circle_stroke(centre, size * 0.6, Stroke::new(1.3, colour)),
    }
}
