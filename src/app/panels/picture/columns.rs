//! A matrix's columns as arrows in the picture, with a handle on each tip and one on the origin.

use egui::{Align2, CursorIcon, Id, Rect, Sense, Ui, vec2};
use glam::{DMat4, DVec3};

use super::grid::round_up;
use super::{Cx, Stage};
use crate::analysis::point_under;
use crate::app::{Command, landmark, theme};

const NAMES: [&str; 4] = ["x", "y", "z", "origin"];

/// The longest arrow is drawn at least this long, in points, and drawn afresh once it leaves the range.
const LENGTH: f64 = 64.0;
const KEPT: std::ops::Range<f64> = 24.0..320.0;

pub fn is_held(ui: &Ui) -> bool {
    (0..4).any(|column| ui.ctx().is_being_dragged(handle(column)))
}

pub fn show(ui: &Ui, cx: &mut Cx, stage: &Stage) {
    let (state, scene) = (cx.state, cx.state.scene());
    let Some(node) = state.column_node() else { return };
    let axes = scene.world.place(&scene.trace, node);
    let origin = axes.w_axis.truncate();
    let Some(from) = stage.project(origin) else { return };
    let (painter, scale) = (ui.painter_at(stage.rect), stage.view.scale_at(origin));
    let shape = scene.trace.draws.iter().find(|draw| draw.node == node).map(|draw| draw.shape.bounds());
    let extent = shape.map(|shape| shape.max.max(-shape.min).max_element());
    let reach =
        reach(ui, Id::unique(("columns", state.openings, node)), &axes, extent, scale, scene.trace.is_3d);

    for column in [3, 0, 1, 2].into_iter().take(3 + usize::from(scene.trace.is_3d)) {
        let is_axis = column < 3;
        let tip = if is_axis { origin + axes.col(column).truncate() * reach } else { origin };
        let Some(at) = stage.project(tip) else { continue };
        let colour = if is_axis { stage.palette.axes[column] } else { stage.palette.text };
        let place = Rect::from_center_size(at, vec2(22.0, 22.0)).intersect(stage.rect);
        let response = ui.interact(place, handle(column), Sense::DRAG).on_hover_cursor(CursorIcon::Grab);
        landmark::set(ui, &format!("{} column", NAMES[column]), place);
        if is_axis {
            let way = (at - from).normalized();
            painter.line_segment([from + way * 6.0, at], (2.6, colour));
            painter.text(at + way * 17.0, Align2::CENTER_CENTER, NAMES[column], theme::bold(13.0), colour);
        }
        let is_lit = response.hovered() || response.dragged();
        painter.circle(at, if is_lit { 8.0 } else { 6.5 }, stage.palette.surface, (2.6, colour));

        let pointer = response.interact_pointer_pos().filter(|_| response.drag_motion() != egui::Vec2::ZERO);
        let pointed = pointer.and_then(|at| {
            point_under(&stage.view.screen_from_world(), stage.local(stage.rect.clamp(at)), tip)
        });
        if let Some(pointed) = pointed {
            let (start, per_unit) = if is_axis { (origin, reach) } else { (DVec3::ZERO, 1.0) };
            cx.send(Command::DragColumn {
                column,
                to: (pointed - start) / per_unit,
                notch: 6.0 / scale / per_unit,
            });
        }
    }
}

fn handle(column: usize) -> Id {
    Id::unique(("column", column))
}

/// What a column is multiplied by to be seen: if it will do, the `extent` of the shape that is drawn there. It stays the
/// same from one drag to the next, so that lengths compare.
fn reach(ui: &Ui, id: Id, axes: &DMat4, extent: Option<f64>, scale: f64, is_3d: bool) -> f64 {
    let lengths = (0..2 + usize::from(is_3d)).map(|column| axes.col(column).length() * scale);
    let longest = lengths.fold(1e-9, f64::max);
    let known = ui.data(|data| data.get_temp::<f64>(id)).or(extent);
    let reach = known
        .filter(|reach| is_held(ui) || KEPT.contains(&(reach * longest)))
        .unwrap_or(round_up(LENGTH / longest));
    ui.data_mut(|data| data.insert_temp(id, reach));
    reach
}
