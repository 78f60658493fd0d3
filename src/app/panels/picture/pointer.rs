//! What the pointer does in the picture, and the readout of where it is.

use egui::{Align2, CursorIcon, PointerButton, Pos2, Response, Sense, Ui, vec2};
use glam::DVec2;

use super::{Cx, Stage, tool};
use crate::analysis::{Hit, Subject, figure, point_under};
use crate::app::{Command, Switch, Tool, theme};

const RADIANS_PER_POINT: f64 = 0.008;

pub fn interact(ui: &Ui, cx: &mut Cx, stage: &Stage, drag: &mut Option<tool::Drag>) {
    let (state, scene) = (cx.state, cx.state.scene());
    let response = ui.interact(stage.rect, ui.scope_id().with("stage"), Sense::CLICK | Sense::DRAG);
    if state.is_on(Switch::SendInput) {
        return super::input::forward(ui, cx, stage, &response);
    }
    if tool::interact(ui, cx, stage, &response, drag) {
        return;
    }
    let screen_from_world = stage.view.screen_from_world();
    let pick = |at: Pos2| scene.pick(&screen_from_world, stage.local(at));
    let (shift, pressed_at, pinching) = ui
        .input(|input| (input.modifiers.shift, input.pointer.press_origin(), input.multi_touch().is_some()));
    let can_grab = |hit: &Hit| scene.grab(*hit, state.is_on(Switch::WholeLimb), &state.pose).is_some();

    let mut grabbing = state.focus.grab.is_some();
    if response.drag_started_by(PointerButton::Primary)
        && let Some(hit) = pressed_at.and_then(pick).filter(can_grab).filter(|_| !shift)
    {
        cx.send(Command::Grab(hit));
        grabbing = true;
    }
    if grabbing {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        if let Some(at) = response
            .interact_pointer_pos()
            .filter(|_| response.drag_motion() != egui::Vec2::ZERO || !response.dragged())
        {
            cx.send(Command::Pull { screen_from_world, target: stage.local(at) });
        }
        if !response.dragged() || pinching {
            cx.send(Command::Release);
        }
    } else {
        move_view(ui, cx, stage, &response, shift || pinching);
    }

    if response.clicked() {
        let hit = response.interact_pointer_pos().and_then(pick);
        cx.send(match hit {
            Some(hit) if shift && state.focus.item.is_some() => {
                Command::SetBase(scene.hierarchy().item_of(hit.draw))
            }
            Some(hit) => Command::Pick(hit),
            None => Command::Select(None),
        });
    }
    if let Some(at) = response.hover_pos().filter(|_| !response.dragged()) {
        let hit = pick(at);
        cx.hover.subject = hit.and_then(|hit| scene.hierarchy().item_of(hit.draw)).map(Subject::Item);
        match (hit, state.handles.tool) {
            (None, _) | (_, Some(Tool::Add)) => {}
            (_, Some(Tool::Move | Tool::Why)) => ui.ctx().set_cursor_icon(CursorIcon::Move),
            (Some(hit), _) if can_grab(&hit) => ui.ctx().set_cursor_icon(CursorIcon::Grab),
            _ => ui.ctx().set_cursor_icon(CursorIcon::PointingHand),
        }
        if !state.hides_numbers() {
            readout(ui, cx, stage, at, hit);
        }
    }
}

fn move_view(ui: &Ui, cx: &mut Cx, stage: &Stage, response: &Response, pans: bool) {
    let mut viewpoint = cx.state.viewpoint;
    let moved = DVec2::new(response.drag_delta().x.into(), response.drag_delta().y.into());
    if cx.state.scene().trace.is_3d && response.dragged_by(PointerButton::Primary) && !pans {
        viewpoint = viewpoint.orbited(moved * RADIANS_PER_POINT);
    } else {
        viewpoint.pan += moved;
    }
    if let Some(at) = response.hover_pos() {
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 400.0).exp());
        if factor != 1.0 {
            viewpoint = viewpoint.zoomed(factor.into(), stage.local(at) - stage.view.size / 2.0);
        }
    }
    if viewpoint != cx.state.viewpoint {
        cx.send(Command::SetViewpoint(viewpoint));
    }
}

/// The pointer in the selected part's own coordinates, or in those of the part under it, and in the world's.
fn readout(ui: &Ui, cx: &Cx, stage: &Stage, at: Pos2, hit: Option<Hit>) {
    let scene = cx.state.scene();
    let is_3d = scene.trace.is_3d;
    let item = cx
        .state
        .focus
        .item
        .or(hit.and_then(|hit| scene.hierarchy().item_of(hit.draw)))
        .map(|item| &scene.hierarchy().items[item]);
    let axes = item.map(|item| scene.world.place(&scene.trace, item.node));
    let on_surface =
        hit.map(|hit| scene.world.place_draw(&scene.trace, &scene.trace[hit.draw]).project_point3(hit.local));
    // In space, a pointer that is on nothing is taken to be as far away as the part.
    let level = axes.map(|axes| axes.w_axis.truncate()).or((!is_3d).then_some(glam::DVec3::ZERO));
    let Some(world) =
        on_surface.or_else(|| point_under(&stage.view.screen_from_world(), stage.local(at), level?))
    else {
        return;
    };

    let round = |point: glam::DVec3| {
        figure::point(
            if is_3d { (point * 100.0).round() / 100.0 } else { (point * 10.0).round() / 10.0 },
            is_3d,
        )
    };
    let own = item.zip(axes).map_or(String::new(), |(item, axes)| match axes.try_inverse() {
        Some(inverse) => format!("{} {}   ", item.name, round(inverse.project_point3(world))),
        None => format!("{} is flat   ", item.name),
    });
    let text = format!("{own}{} {}", if is_3d { "world" } else { "canvas" }, round(world));
    let painter = ui.painter_at(stage.rect);
    let galley = painter.layout_no_wrap(text, theme::mono(11.5), stage.palette.quiet);
    let rect = Align2::RIGHT_BOTTOM.anchor_size(stage.rect.right_bottom() + vec2(-8.0, -4.0), galley.size());
    painter.rect_filled(rect.expand2(vec2(4.0, 2.0)), 4, stage.palette.surface.gamma_multiply(0.85));
    painter.galley(rect.min, galley, stage.palette.quiet);
}
