//! What the pointer does in the picture while the sheet is open.

use egui::{Color32, CursorIcon, PointerButton, Pos2, Response, Ui};
use glam::{DMat4, DVec3};

use super::{Cx, Stage};
use crate::analysis::{Hit, Scene, point_under};
use crate::app::{Command, Handle, Tool, landmark};
use crate::edit::Intent;
use crate::examine::Aim;
use crate::trace::NodeId;

/// In points: how near a ghost must come, and how far rounding may move a dragged thing and a new pivot.
const TOLERANCE: f64 = 14.0;
const DRAG_GRAIN: f64 = 5.0;
const CLICK_GRAIN: f64 = 12.0;

/// A pivot is taken hold of from so many points away.
const RING: f32 = 7.0;

/// A bigger model has a ring only for the selected part.
const MAX_RINGS: usize = 60;

/// What is being dragged, and from which point of the world to which.
#[derive(Clone, Copy)]
pub struct Drag {
    pub held: Held,
    from: DVec3,
    to: DVec3,
}

#[derive(Clone, Copy)]
pub enum Held {
    Part(usize, Hit),
    Pivot(NodeId),
}

impl Drag {
    pub fn offset(&self) -> DVec3 {
        self.to - self.from
    }
}

/// Returns whether the tool has used the pointer's buttons.
pub fn interact(ui: &Ui, cx: &mut Cx, stage: &Stage, response: &Response, drag: &mut Option<Drag>) -> bool {
    let Some(tool) = cx.state.handles.tool else { return drag.take().is_some() };
    let rings = rings(ui, cx, stage, tool == Tool::Move);
    match tool {
        Tool::Add => add(ui, cx, stage, response),
        Tool::Move => carry(ui, cx, stage, response, drag, &rings),
        Tool::Why if cx.state.can_search() => carry(ui, cx, stage, response, drag, &[]),
        _ => drag.take().is_some(),
    }
}

/// The parts' pivots, which are painted as rings if they can be dragged.
fn rings(ui: &Ui, cx: &Cx, stage: &Stage, can_be_dragged: bool) -> Vec<(Pos2, NodeId)> {
    let scene = cx.state.scene();
    let count = scene.hierarchy().items.len();
    let mut rings = Vec::new();
    for item in (0..count).filter(|item| count <= MAX_RINGS || cx.state.focus.item == Some(*item)) {
        let Some(turn) = scene.own_turn(item) else { continue };
        let Some(at) = stage.project(pivot(scene, turn)) else { continue };
        if can_be_dragged {
            ui.painter_at(stage.rect).circle(at, RING - 1.0, Color32::WHITE, (2.5, stage.palette.accent));
        }
        landmark::set(ui, &format!("pivot {item}"), egui::Rect::from_pos(at));
        rings.push((at, turn));
    }
    rings
}

fn pivot(scene: &Scene, turn: NodeId) -> DVec3 {
    scene.world.place(&scene.trace, scene.trace[turn].parent).w_axis.truncate()
}

fn surface_point(scene: &Scene, hit: Hit) -> DVec3 {
    scene.world.place_draw(&scene.trace, &scene.trace[hit.draw]).project_point3(hit.local)
}

fn carry(
    ui: &Ui,
    cx: &mut Cx,
    stage: &Stage,
    response: &Response,
    drag: &mut Option<Drag>,
    rings: &[(Pos2, NodeId)],
) -> bool {
    let (scene, screen_from_world) = (cx.state.scene(), stage.view.screen_from_world());
    let take_hold = |at: Pos2| {
        let ring = rings.iter().rfind(|(ring, _)| ring.distance(at) <= RING + 2.0);
        let (held, from) = match ring {
            Some((_, turn)) => {
                (Held::Pivot(*turn), point_under(&screen_from_world, stage.local(at), pivot(scene, *turn))?)
            }
            None => {
                let hit = scene.pick(&screen_from_world, stage.local(at))?;
                (Held::Part(scene.hierarchy().item_of(hit.draw)?, hit), surface_point(scene, hit))
            }
        };
        Some(Drag { held, from, to: from })
    };
    if response.drag_started_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
        *drag = ui.input(|input| input.pointer.press_origin()).and_then(take_hold);
        if let Some(Drag { held: Held::Part(_, hit), .. }) = drag {
            cx.send(Command::Pick(*hit));
        }
    }
    let Some(current) = drag else { return false };
    let pointer = response.interact_pointer_pos().filter(|at| stage.rect.expand(40.0).contains(*at));
    let to = pointer.and_then(|at| point_under(&screen_from_world, stage.local(at), current.from));
    // Far outside the picture, letting go does nothing.
    current.to = to.unwrap_or(current.from);
    let (by, grain) = (current.offset(), DRAG_GRAIN / stage.view.scale_at(current.from));
    let is_moved = by.length() >= grain / 2.0;
    let intent = match current.held {
        _ if !is_moved || cx.state.handles.tool == Some(Tool::Why) => None,
        Held::Part(item, _) => Some(Intent::MovePart { item, by, grain }),
        Held::Pivot(turn) => Some(Intent::MovePivot { turn, by, grain }),
    };
    if response.dragged() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        ui.ctx().request_repaint();
        cx.hover.intent = intent;
        return true;
    }
    match (intent, current.held) {
        _ if !response.drag_stopped() => {}
        (Some(intent), _) => cx.send(Command::Handle(Handle::Make(intent))),
        (None, Held::Part(item, hit)) if is_moved => {
            let measure = DMat4::from_scale(DVec3::new(1.0, 1.0, 0.0)) * screen_from_world;
            let target = measure.project_point3(current.to);
            let aim = Aim { item, held: hit.local, measure, target, tolerance: TOLERANCE };
            cx.send(Command::Handle(Handle::Search { aim, offset: by }));
        }
        _ => {}
    }
    *drag = None;
    true
}

/// The parent is the part under the pointer, or else the selected one.
fn add(ui: &Ui, cx: &mut Cx, stage: &Stage, response: &Response) -> bool {
    let (scene, screen_from_world) = (cx.state.scene(), stage.view.screen_from_world());
    let pointer = response.hover_pos().or(response.interact_pointer_pos());
    let Some(at) = pointer.filter(|_| !response.dragged()).map(|at| stage.local(at)) else { return false };
    let hit = scene.pick(&screen_from_world, at);
    let under = hit.and_then(|hit| scene.hierarchy().item_of(hit.draw));
    let is_ground = |item: &usize| scene.hierarchy().items[*item].is_ground && cx.state.focus.item.is_some();
    let under = under.filter(|item| !is_ground(item));
    let parent = under.or(cx.state.focus.item);
    if parent.is_none() && !scene.hierarchy().parts().is_empty() {
        return false;
    }
    let level = parent.map_or(DVec3::ZERO, |parent| scene.middle(parent));
    let on_surface = hit.filter(|_| under.is_some()).map(|hit| surface_point(scene, hit));
    let Some(at) = on_surface.or_else(|| point_under(&screen_from_world, at, level)) else { return false };
    ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    cx.offer(response, Intent::AddChild { parent, at, grain: CLICK_GRAIN / stage.view.scale_at(at) });
    response.clicked()
}
