//! A factor as a handle, wherever it is shown: drag it past a neighbour, or open its menu.

use egui::{CursorIcon, Pos2, Response, Stroke, StrokeKind, Ui};

use super::Cx;
use crate::app::{Command, Handle, widgets};
use crate::edit::Intent;
use crate::trace::NodeId;

pub const HINT: &str = "Drag it past a neighbour to swap their lines. Right-click to switch it off.";

/// A factor that is let go further than this from all of them stays where it was.
const REACH: f32 = 40.0;

/// The factors are in the order of their chain, and sense clicks and drags.
pub fn attend(ui: &Ui, cx: &mut Cx, factors: &[(Response, NodeId)]) {
    for (index, (response, node)) in factors.iter().enumerate() {
        if response.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        if let Some(pointer) = response.interact_pointer_pos()
            && (response.dragged() || response.drag_stopped())
        {
            drag(ui, cx, factors, index, pointer);
        }
        egui::Popup::context_menu(response).show(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let swap = |other: usize| Some(Intent::Swap(*node, factors.get(other)?.1));
            let choices = [
                ("Swap with the one before", swap(index.wrapping_sub(1))),
                ("Swap with the one after", swap(index + 1)),
                ("Switch it off", Some(Intent::SwitchOff(*node))),
            ];
            for (label, intent) in choices {
                if let Some(intent) = intent {
                    let item = widgets::menu_item(ui, label, false);
                    cx.offer(&item, intent);
                }
            }
        });
    }
}

fn drag(ui: &Ui, cx: &mut Cx, factors: &[(Response, NodeId)], index: usize, pointer: Pos2) {
    let (response, node) = &factors[index];
    let distance = |other: &usize| factors[*other].0.rect.distance_to_pos(pointer);
    let nearest = (0..factors.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let passed = match nearest.filter(|nearest| distance(nearest) <= REACH) {
        Some(nearest) if nearest < index => Some(&factors[index - 1]),
        Some(nearest) if nearest > index => Some(&factors[index + 1]),
        _ => None,
    };
    let intent = passed.map(|(_, other)| Intent::Swap(*node, *other));
    if response.drag_stopped() {
        return cx.commands.extend(intent.map(|intent| Command::Handle(Handle::Make(intent))));
    }
    cx.hover.intent = intent;
    ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    let (accent, travel) =
        (cx.palette.accent, ui.input(|input| input.pointer.press_origin()).map(|from| pointer - from));
    let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, response.id));
    let carried = response.rect.translate(travel.unwrap_or_default());
    painter.rect(carried, 5, accent.gamma_multiply(0.2), Stroke::new(1.5, accent), StrokeKind::Inside);
    if let Some((neighbour, _)) = passed {
        painter.rect_stroke(neighbour.rect, 5, Stroke::new(2.0, accent), StrokeKind::Outside);
    }
}
