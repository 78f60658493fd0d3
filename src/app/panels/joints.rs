//! A slider and a typed value for each joint.

use egui::{Rect, Sense, Ui, vec2};

use super::Cx;
use crate::analysis::Subject;
use crate::app::widgets::{self, Emphasis};
use crate::app::{Command, State, theme};
use crate::trace::{Action, Pose};

const ROW: f32 = 24.0;
/// A panel this wide has two columns.
const WIDE: f32 = 470.0;
const VALUE_WIDTH: f32 = 52.0;

/// The height that shows every joint but the sizes, and has room for some of those.
pub fn height(state: &State, width: f32) -> f32 {
    let sizes = state.live.joints().iter().filter(|joint| joint.is_size).count();
    let rows = (state.live.joints().len() - sizes).div_ceil(columns(width)) + sizes.min(2);
    widgets::HEADER + rows.max(2) as f32 * ROW + 9.0
}

fn columns(width: f32) -> usize {
    if width >= WIDE { 2 } else { 1 }
}

pub fn show(ui: &mut Ui, cx: &mut Cx, rect: Rect) {
    let mut card = cx.card(ui, rect, "Joints");
    let joints = cx.state.live.joints();
    if !joints.is_empty() {
        let reset = widgets::button(&mut card.header, "Reset", Emphasis::Quiet);
        cx.on_click(reset.on_hover_text("Back to the starting pose"), Command::ResetJoints);
        let label = if widgets::fits(&card.header, "Copy the pose", 10.0) { "Copy the pose" } else { "Copy" };
        widgets::menu(&mut card.header, label, |ui| copy_menu(ui, cx.state));
    }
    widgets::scrolled(&mut card.body, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if joints.is_empty() {
            widgets::note(ui, "Use a name that is never declared, such as elbow, and it gets a slider here.");
        }
        let width = |joint: usize| {
            let caption = cx.state.live.caption(joint).to_owned();
            ui.painter().layout_no_wrap(caption, theme::bold(13.0), cx.palette.text).size().x
        };
        let columns = columns(rect.width());
        let name_width =
            (0..joints.len()).map(width).fold(0.0, f32::max).min(ui.available_width() * 0.4 / columns as f32)
                + 4.0;
        let mut order: Vec<usize> = (0..joints.len()).collect();
        order.sort_by_key(|&index| (joints[index].is_size, joints[index].unit().is_none()));
        let (poses, sizes) = order.split_at(order.partition_point(|&index| !joints[index].is_size));
        let pose = &cx.state.shown_pose();
        rows(ui, cx, poses, columns, name_width, pose);
        if !sizes.is_empty() {
            let title = egui::RichText::new(format!(
                "{} ({})",
                if cx.state.live.is_whole() { "Sizes and settings" } else { "Sizes" },
                sizes.len()
            ))
            .color(cx.palette.quiet);
            let folded = egui::CollapsingHeader::new(title).id_salt("sizes").default_open(poses.is_empty());
            folded.show_unindented(ui, |ui| rows(ui, cx, sizes, columns, name_width, pose));
        }
    });
}

fn copy_menu(ui: &mut Ui, state: &State) {
    let Some(session) = &state.live.session else { return };
    let pose = state.shown_pose();
    if widgets::menu_choice(ui, "As statements", false) {
        ui.ctx().copy_text(session.pose_as_statements(&pose));
    }
    if widgets::menu_choice(ui, "As a keyframe", false) {
        ui.ctx().copy_text(session.pose_as_keyframe(&pose));
    }
}

fn rows(ui: &mut Ui, cx: &mut Cx, joints: &[usize], columns: usize, name_width: f32, pose: &Pose) {
    const BETWEEN: f32 = 18.0;
    for line in joints.chunks(columns) {
        let strip = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
        let stride = (strip.width() + BETWEEN) / columns as f32;
        for (column, &index) in line.iter().enumerate() {
            let rect = Rect::from_min_size(
                strip.min + vec2(column as f32 * stride, 0.0),
                vec2(stride - BETWEEN, ROW),
            );
            row(ui, cx, rect, index, name_width, pose);
        }
    }
}

fn row(ui: &mut Ui, cx: &mut Cx, rect: Rect, index: usize, name_width: f32, pose: &Pose) {
    let state = cx.state;
    let joint = &state.live.joints()[index];
    let drives = |step: usize| match state.scene().trace.steps[step].action {
        Action::Transform(node) => state.scene().structure.drivers(node).any(|(driver, ..)| driver == index),
        _ => false,
    };
    let at_work = state.stepper.step.is_some_and(drives)
        || state.focus.grab.as_ref().is_some_and(|grab| grab.joints.contains(joint));
    let value = joint.value(pose);
    let (name, rest) = rect.split_left_right_at_x(rect.left() + name_width);
    let (mut rail, field) = rest.split_left_right_at_x(rest.right() - VALUE_WIDTH);
    if ui.rect_contains_pointer(rect) {
        cx.point_at(Subject::Joint(index));
    }
    let font = if at_work { theme::bold(13.0) } else { theme::sans(13.0) };
    let caption = state.live.caption(index);
    let label = widgets::clipped_at_start(ui, caption, font, cx.palette.text, name_width);
    if label.text() != joint.name {
        let place = ui.interact(name, ui.scope_id().with((&joint.name, "name")), Sense::hover());
        place.on_hover_text(if caption == joint.name {
            caption.into()
        } else {
            format!("{caption} adds to {}", joint.name)
        });
    }
    ui.painter().galley(name.left_center() - vec2(0.0, label.size().y / 2.0), label, cx.palette.text);

    if state.live.session.as_ref().is_some_and(|session| session.added_joints().contains(joint)) {
        let place;
        (place, rail) = rail.split_left_right_at_x(rail.left() + 22.0);
        let mut cell = widgets::region(ui, (&joint.name, "remove"), place, *ui.layout());
        let remove = widgets::button(&mut cell, "×", Emphasis::Quiet).on_hover_text("Remove this slider");
        cx.on_click(remove, Command::RemoveSlider(joint.name.clone()));
    }

    if joint.counts && (joint.min, joint.max) == (0.0, 1.0) {
        let mut cell = widgets::region(
            ui,
            (&joint.name, "switch"),
            rest,
            egui::Layout::right_to_left(egui::Align::Center),
        );
        let chosen = widgets::tabs(&mut cell, value >= 0.5, &[("Off", false), ("On", true)]);
        return cx.commands.extend(chosen.map(|on| Command::SetJoint(joint.name.clone(), on.into())));
    }
    let scale = joint.shown_per_unit();
    let (shown, range) = (value * scale, joint.min * scale..=joint.max * scale);
    let decimals = joint.decimals();
    let (slider, slid) =
        widgets::slider(ui, &joint.name, rail, shown, range, 10_f64.powi(-(decimals as i32)));
    let was_held =
        state.live.session.as_ref().is_some_and(|session| session.held.as_ref() == Some(&joint.name));
    if slider.is_pointer_button_down_on() != was_held {
        cx.send(Command::Hold((!was_held).then(|| joint.name.clone())));
    }
    let suffix = if joint.unit().is_some() { "°" } else { "" };
    let typed = widgets::number_field(ui, &joint.name, field, shown, decimals, suffix);
    let slid = slid.map(|shown| (shown / scale).clamp(joint.min, joint.max));
    cx.commands.extend(
        slid.or(typed.map(|shown| shown / scale)).map(|value| Command::SetJoint(joint.name.clone(), value)),
    );
}
