//! The lines behind the model: the grid of the current axes, and the edge of the canvas.

use glam::{DMat4, DVec2, DVec3, Vec2Swizzles, Vec3Swizzles};

use super::Stage;
use crate::app::{State, Switch, theme};
use crate::render::{Guide, Layer};
use crate::trace::{Bounds, Colour, affine_from_matrix};

const MAX_LINES: f64 = 160.0;

/// With no current axes, it is the grid of the world.
pub fn guides(state: &State, stage: &Stage, layer: &Layer, frame: Bounds, axes: Option<DMat4>) -> Vec<Guide> {
    let trace = &*layer.scene.trace;
    let depth = layer
        .step
        .or(state.moment())
        .and_then(|step| trace.steps.get(step))
        .map_or(0, |step| trace.depth(step));
    let colour = theme::from_egui(stage.palette.level(depth)).faded(if axes.is_some() { 0.2 } else { 0.1 });
    let mut guides = Vec::new();
    // A whole program is shown as it is at home, until there are axes to show.
    if state.is_on(Switch::Grid) && !frame.is_empty() && (trace.is_listing || axes.is_some()) {
        if trace.is_3d {
            // A tilted grid alone would leave no sense of which way is up. A listing with a sky needs no floor.
            guides.extend(
                floor(frame, None, theme::from_egui(stage.palette.level(0)).faded(0.1))
                    .into_iter()
                    .filter(|_| trace.is_listing && trace.background.is_none_or(|sky| sky == Colour::WHITE)),
            );
            guides.extend(
                axes.filter(|_| layer.step.is_some())
                    .into_iter()
                    .flat_map(|axes| floor(frame, Some(axes), colour.faded(0.8))),
            );
        } else {
            guides = squares(stage, axes.unwrap_or(DMat4::IDENTITY), colour);
        }
    }
    if !trace.is_3d {
        let corner = |index: usize| {
            (trace.canvas * [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y][index % 4]).extend(0.0)
        };
        let colour = theme::from_egui(stage.palette.quiet).faded(0.5);
        guides.extend((0..4).map(|side| Guide { ends: [corner(side), corner(side + 1)], colour }));
    }
    guides
}

/// Lines that cover the whole panel.
fn squares(stage: &Stage, world_from_local: DMat4, colour: Colour) -> Vec<Guide> {
    let screen_from_local = affine_from_matrix(&(stage.view.screen_from_world() * world_from_local));
    let panel = kurbo::Rect::new(0.0, 0.0, stage.view.size.x, stage.view.size.y);
    let seen = screen_from_local.inverse().transform_rect_bbox(panel);
    // The spacing comes from the world, so that a scale is seen to stretch the grid.
    let mut spacing = round_up(26.0 / stage.view.scale_at(DVec3::ZERO));
    let stretch = world_from_local.x_axis.length().max(world_from_local.y_axis.length());
    spacing /= 10_f64.powf(stretch.log10().round());
    let mut guides = Vec::new();
    let (min, max) = (DVec2::new(seen.x0, seen.y0), DVec2::new(seen.x1, seen.y1));
    for axis in [0, 1] {
        let (first, last) = ((min[axis] / spacing).ceil(), (max[axis] / spacing).floor());
        if !(last - first < MAX_LINES && first.abs() < 1e12) {
            continue;
        }
        for line in first as i64..=last as i64 {
            let ends = [min, max].map(|mut end| {
                end[axis] = line as f64 * spacing;
                world_from_local.transform_point3(end.extend(0.0))
            });
            guides.push(Guide { ends, colour });
        }
    }
    guides
}

/// A patch of the xz plane that fades out towards its rim.
fn floor(frame: Bounds, axes: Option<DMat4>, colour: Colour) -> Vec<Guide> {
    let radius = frame.size().length() * 0.55;
    let beneath = DVec3::Y * (frame.min.y - 2e-3 * radius);
    let world_from_local = axes.unwrap_or(DMat4::from_translation(beneath));
    let spacing = round_up(radius / 12.0);
    let middle = if axes.is_some() { DVec2::ZERO } else { (frame.centre().xz() / spacing).round() };
    let stretch = world_from_local.x_axis.length().max(world_from_local.z_axis.length());
    let spacing = spacing / 10_f64.powf(stretch.log10().round());
    let cells =
        (radius / (spacing * stretch)).clamp(3.0, if axes.is_some() { 4.0 } else { 14.0 }).round() as i32;
    if !(spacing.is_finite() && world_from_local.is_finite()) || frame.size().z == 0.0 {
        return Vec::new();
    }
    let mut guides = Vec::with_capacity((8 * cells * cells) as usize);
    let (origin, [x, z]) = (
        world_from_local.w_axis,
        [world_from_local.x_axis, world_from_local.z_axis].map(|axis| axis * spacing),
    );
    let at = |cell: DVec2| (origin + x * (middle.x + cell.x) + z * (middle.y + cell.y)).project();
    for across in (-cells..=cells).map(f64::from) {
        for along in (-cells..cells).map(f64::from) {
            let strength =
                2.6 * (1.0 - DVec2::new(across, along + 0.5).length_squared() / f64::from(cells * cells));
            if strength > 0.0 {
                let (from, to, colour) =
                    (DVec2::new(across, along), DVec2::new(across, along + 1.0), colour.faded(strength));
                guides.push(Guide { ends: [at(from), at(to)], colour });
                guides.push(Guide { ends: [at(from.yx()), at(to.yx())], colour });
            }
        }
    }
    guides
}

/// The next 1, 2 or 5 times a power of ten.
pub fn round_up(length: f64) -> f64 {
    let power = 10_f64.powf(length.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|figure| figure * power >= length).unwrap_or(10.0)
}
