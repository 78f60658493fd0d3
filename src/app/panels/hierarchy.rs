//! The model's tree: a diagram while it fits, and an outline that scrolls when it does not.

use std::rc::Rc;

use egui::epaint::CubicBezierShape;
use egui::{Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use rustc_hash::FxHashSet;

use super::Cx;
use crate::analysis::figure::count;
use crate::analysis::{Row, Structure, Subject};
use crate::app::{Command, Handle, Switch, landmark, theme, widgets};
use crate::edit::has_graph;
use crate::trace::LinkKind;

const ROW: f32 = 22.0;
const INDENT: f32 = 13.0;
/// The radius of the dot that marks a joint.
const DOT: f32 = 3.0;

#[derive(Default)]
pub struct HierarchyView {
    /// What the rows were made from, and whether they are folded.
    made_from: Option<(Rc<Structure>, bool)>,
    rows: Vec<Row>,
    /// Rows of the outline whose children are hidden.
    closed: FxHashSet<usize>,
    /// The row that the outline last scrolled to.
    followed: Option<usize>,
}

/// The rows that stand out in this pass.
struct Marks {
    /// Where the walk has got to, or else the selection, and the rows above it.
    path: Vec<usize>,
    selected: Option<usize>,
}

impl HierarchyView {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, rect: Rect) {
        let (state, scene) = (cx.state, cx.state.scene());
        let (hierarchy, folded) = (scene.hierarchy(), state.is_on(Switch::Folded));
        if !self
            .made_from
            .as_ref()
            .is_some_and(|(structure, was)| Rc::ptr_eq(structure, &scene.structure) && *was == folded)
        {
            *self = Self {
                made_from: Some((scene.structure.clone(), folded)),
                rows: hierarchy.rows(folded),
                ..Self::default()
            };
        }
        let mut card = cx.card(ui, rect, "Hierarchy");
        cx.switch_tabs(&mut card.header, ["Tree", "Shared parts"], Switch::Folded);
        if self.rows.is_empty() {
            return widgets::scrolled(&mut card.body, |ui| {
                widgets::note(ui, "Parts appear here once the program draws them.")
            });
        }

        let row_of = |item: usize| {
            let shown = if folded { hierarchy.classes[hierarchy.items[item].class].members[0] } else { item };
            self.rows.iter().position(|row| row.item == shown)
        };
        let walked =
            state.stepper.step.map_or(state.focus.item, |step| hierarchy.item_at(&scene.trace, step));
        let path = std::iter::successors(walked.and_then(row_of), |&row| self.rows[row].parent).collect();
        let marks = Marks { path, selected: state.focus.item.and_then(row_of) };

        let mut space = card.body.max_rect();
        if folded {
            let tally = format!(
                "{} from {}",
                count(hierarchy.parts().len(), "part", "parts"),
                count(hierarchy.classes.len(), "node", "nodes")
            );
            card.body.painter().text(
                space.center_bottom(),
                Align2::CENTER_BOTTOM,
                tally,
                theme::sans(12.0),
                cx.palette.quiet,
            );
            space.max.y -= 18.0;
        }
        if let Some(item) = state.focus.item {
            let (font, width) = (theme::sans(12.0), space.width() - 12.0);
            let reason = card.body.painter().layout(hierarchy.reason(item), font, cx.palette.quiet, width);
            space.max.y -= reason.size().y + 4.0;
            let corner = pos2(space.center().x - reason.size().x / 2.0, space.max.y + 2.0);
            card.body.painter().galley(corner, reason, cx.palette.quiet);
        }
        let mut body = widgets::region(&mut card.body, ("hierarchy", "rows"), space, *ui.layout());
        match self.arrange(&body, cx, space.shrink2(vec2(6.0, 2.0))) {
            Some((places, down)) => self.diagram(&mut body, cx, &marks, &places, down),
            None => self.outline(&mut body, cx, &marks),
        }
    }

    /// A box for each row, from the top down or else from left to right, if either fits.
    fn arrange(&self, ui: &Ui, cx: &Cx, space: Rect) -> Option<(Vec<Rect>, bool)> {
        let rows = Some(&self.rows).filter(|rows| rows.len() <= 80)?;
        let mut slots: Vec<Option<(f32, f32)>> = vec![None; rows.len()];
        let mut leaves = 0.0;
        for (index, _) in rows.iter().enumerate().filter(|(_, row)| row.same_as.is_none()) {
            if !rows.iter().any(|row| row.parent == Some(index) && row.same_as.is_none()) {
                for above in std::iter::successors(Some(index), |&row| rows[row].parent) {
                    slots[above] = Some((slots[above].map_or(leaves, |slot| slot.0), leaves + 1.0));
                }
                leaves += 1.0;
            }
        }
        let levels = rows.iter().map(|row| row.depth).max()? as f32 + 1.0;
        let width = |row: &Row| {
            ui.painter().layout_no_wrap(label(cx, row), theme::sans(12.0), Color32::WHITE).size().x + 16.0
        };
        let widths: Vec<f32> = rows.iter().map(width).collect();
        let column = |depth: usize| {
            rows.iter()
                .zip(&widths)
                .filter(|(row, _)| row.depth == depth)
                .map(|(_, width)| *width)
                .fold(0.0, f32::max)
        };
        let columns: Vec<f32> = (0..levels as usize).map(column).collect();

        let cell = (space.size() / vec2(leaves, levels)).min(vec2(120.0, 58.0));
        let fits =
            |index: usize| slots[index].is_none_or(|(from, to)| widths[index] + 4.0 <= cell.x * (to - from));
        let down = cell.y >= 32.0 && (0..rows.len()).all(fits);
        let pitch = (space.height() / leaves).min(36.0);
        let gap = ((space.width() - columns.iter().sum::<f32>()) / (levels - 1.0).max(1.0)).min(40.0);
        if !down && (pitch < 23.0 || gap < 10.0) {
            return None;
        }
        let place = |index: usize| {
            let index = rows[index].same_as.unwrap_or(index);
            let (depth, across) =
                (rows[index].depth, slots[index].map_or(0.0, |(from, to)| (from + to - leaves) / 2.0));
            let offset = if down {
                vec2(across, depth as f32 + 0.5 - levels / 2.0) * cell
            } else {
                let (before, after): (f32, f32) =
                    (columns[..depth].iter().sum(), columns[depth + 1..].iter().sum());
                vec2((before - after + gap * (2.0 * depth as f32 + 1.0 - levels)) / 2.0, across * pitch)
            };
            Rect::from_center_size(
                space.center() + offset,
                vec2(widths[index], if down { 24.0 } else { 21.0 }),
            )
        };
        Some(((0..rows.len()).map(place).collect(), down))
    }

    fn diagram(&self, ui: &mut Ui, cx: &mut Cx, marks: &Marks, places: &[Rect], down: bool) {
        for (index, row) in self.rows.iter().enumerate() {
            let Some(parent) = row.parent.map(|parent| places[parent]) else { continue };
            let (from, to) = if down {
                (parent.center_bottom(), places[index].center_top())
            } else {
                (parent.right_center(), places[index].left_center())
            };
            let bend = (to - from) * if down { Vec2::Y } else { Vec2::X } * 0.55;
            let stroke = if marks.path.contains(&index) {
                Stroke::new(2.2, colour(cx, row))
            } else {
                Stroke::new(1.3, cx.palette.tint(cx.palette.quiet, 0.4))
            };
            let points = [from, from + bend, to - bend, to];
            let curve = CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke);
            paint_link(ui, cx, row, curve.flatten(Some(0.1)), stroke);
            if row.same_as.is_some() && row.count > 1 {
                ui.painter().text(
                    from.lerp(to, 0.5),
                    Align2::LEFT_BOTTOM,
                    format!("×{}", row.count),
                    theme::sans(11.0),
                    cx.palette.quiet,
                );
            }
        }
        for index in (0..self.rows.len()).filter(|&index| self.rows[index].same_as.is_none()) {
            self.node(ui, cx, marks, index, places[index]);
        }
    }

    fn outline(&mut self, ui: &mut Ui, cx: &mut Cx, marks: &Marks) {
        let leading = marks.path.first().copied();
        let follow = leading.filter(|_| std::mem::replace(&mut self.followed, leading) != leading);
        if follow.is_some() {
            self.closed.retain(|row| !marks.path[1..].contains(row));
        }
        let mut hidden_below = usize::MAX;
        let mut shown = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if row.depth <= hidden_below {
                hidden_below = if self.closed.contains(&index) { row.depth } else { usize::MAX };
                shown.push(index);
            }
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        if let Some(place) = follow.and_then(|row| shown.binary_search(&row).ok()) {
            area = area
                .vertical_scroll_offset(((place as f32 + 0.5) * ROW - ui.available_height() / 2.0).max(0.0));
        }
        area.show_rows(ui, ROW, shown.len(), |ui, visible| {
            // A deep stretch of the tree moves left, so that it stays in the panel.
            let shallowest =
                shown[visible.clone()].iter().map(|&index| self.rows[index].depth).min().unwrap_or(0);
            for &index in &shown[visible] {
                let line = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
                let row = &self.rows[index];
                let indent = row.depth - shallowest.saturating_sub(3);
                let x =
                    |indent: usize| line.left() + 16.0 + (indent as f32 * INDENT).min(line.width() - 110.0);
                for guide in 0..indent.min(32) {
                    ui.painter().vline(x(guide), line.y_range(), Stroke::new(1.0, cx.palette.border));
                }
                let width =
                    ui.painter().layout_no_wrap(label(cx, row), theme::sans(12.0), Color32::WHITE).size().x
                        + 16.0;
                self.node(
                    ui,
                    cx,
                    marks,
                    index,
                    Rect::from_min_size(pos2(x(indent) + 9.0, line.top() + 1.5), vec2(width, ROW - 3.0)),
                );
                if indent > 0 {
                    let (y, stroke) = (line.center().y, Stroke::new(1.3, cx.palette.quiet));
                    paint_link(ui, cx, row, vec![pos2(x(indent - 1), y), pos2(x(indent) + 9.0, y)], stroke);
                }
                if self.rows.get(index + 1).is_some_and(|next| next.parent == Some(index)) {
                    self.toggle(ui, cx, index, pos2(x(indent), line.center().y));
                }
            }
        });
    }

    fn toggle(&mut self, ui: &Ui, cx: &Cx, index: usize, centre: Pos2) {
        let response = ui.interact(
            Rect::from_center_size(centre, vec2(16.0, ROW)),
            ui.scope_id().with(("toggle", index)),
            Sense::CLICK,
        );
        if response.clicked() && !self.closed.remove(&index) {
            self.closed.insert(index);
        }
        let turn = egui::emath::Rot2::from_angle(if self.closed.contains(&index) {
            0.0
        } else {
            std::f32::consts::FRAC_PI_2
        });
        let corners =
            [vec2(-2.5, -4.0), vec2(3.5, 0.0), vec2(-2.5, 4.0)].map(|corner| centre + turn * corner);
        ui.painter().add(Shape::convex_polygon(corners.into(), cx.palette.quiet, Stroke::NONE));
    }

    fn node(&self, ui: &Ui, cx: &mut Cx, marks: &Marks, index: usize, rect: Rect) {
        let (state, palette, row) = (cx.state, cx.palette, &self.rows[index]);
        let item = &state.scene().hierarchy().items[row.item];
        let subject =
            if state.is_on(Switch::Folded) { Subject::Class(item.class) } else { Subject::Item(row.item) };
        let can_rehang = has_graph(state.scene()) && !state.is_on(Switch::Folded);
        let sense = if can_rehang { Sense::click_and_drag() } else { Sense::click() };
        let response = ui
            .interact(rect, ui.scope_id().with(("node", index)), sense)
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .on_hover_ui(|ui| drop(ui.label(state.scene().hierarchy().reason(row.item))));
        landmark::set(ui, &format!("node {index}"), rect);
        if response.hovered() {
            cx.point_at(subject);
        }
        if can_rehang {
            drag_onto_another(ui, cx, &response, row.item);
        }
        if response.clicked() {
            let second = ui.input(|input| input.modifiers.shift) && state.focus.item.is_some();
            cx.send(if second {
                Command::SetBase(Some(row.item))
            } else {
                Command::Select(Some(row.item).filter(|_| marks.selected != Some(index)))
            });
        }

        let (colour, on_path) = (colour(cx, row), marks.path.contains(&index));
        let to_come = state.stepper.step.is_some_and(|step| item.step as usize > step) && !on_path;
        let stands_out = marks.path.first() == Some(&index) || state.hover.subject == Some(subject);
        let edge = Stroke::new(
            if on_path { 2.0 } else { 1.2 },
            palette.tint(
                colour,
                if on_path {
                    1.0
                } else if to_come {
                    0.2
                } else {
                    0.6
                },
            ),
        );
        let radius = if item.draws.is_empty() { 3 } else { 12 };
        ui.painter().rect(
            rect,
            radius,
            palette.tint(colour, if stands_out { 0.16 } else { 0.0 }),
            edge,
            StrokeKind::Inside,
        );
        if marks.selected == Some(index) {
            ui.painter().rect_stroke(
                rect.expand(1.0),
                radius,
                Stroke::new(1.5, palette.accent),
                StrokeKind::Outside,
            );
        }
        let ink = if to_come { palette.tint(palette.quiet, 0.75) } else { palette.text };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, label(cx, row), theme::sans(12.0), ink);
    }
}

/// A node that is dropped on another opens the choice of what it is to keep.
fn drag_onto_another(ui: &Ui, cx: &mut Cx, response: &egui::Response, item: usize) {
    response.dnd_set_drag_payload(item);
    let stroke = Stroke::new(2.0, cx.palette.accent);
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        ui.painter().extend(Shape::dashed_line(&[response.rect.center(), pointer], stroke, 4.0, 3.0));
    }
    if response.dnd_hover_payload::<usize>().is_some_and(|dragged| *dragged != item) {
        ui.painter().rect_stroke(response.rect.expand(2.0), 6, stroke, StrokeKind::Outside);
    }
    if let Some(dragged) = response.dnd_release_payload::<usize>().filter(|dragged| **dragged != item) {
        cx.send(Command::Handle(Handle::ChooseParent { item: *dragged, onto: Some(item) }));
    }
}

/// A joint is a line that ends in a dot, a declared link a plain line, and one from the code a dashed line.
fn paint_link(ui: &Ui, cx: &Cx, row: &Row, points: Vec<Pos2>, stroke: Stroke) {
    let link = cx.state.scene().hierarchy().items[row.item].link;
    if let (Some(LinkKind::Joint), &[.., before, end]) = (link, &points[..]) {
        ui.painter().circle_filled(end - DOT * (end - before).normalized(), DOT, stroke.color);
    }
    if link == Some(LinkKind::Code) {
        ui.painter().extend(Shape::dashed_line(&points, stroke, 3.0, 3.0));
    } else {
        ui.painter().line(points, stroke);
    }
}

fn label(cx: &Cx, row: &Row) -> String {
    cx.state.scene().hierarchy().label(row, cx.state.is_on(Switch::Folded))
}

/// The colour of the stack level that the row's axes were made at.
fn colour(cx: &Cx, row: &Row) -> Color32 {
    let scene = cx.state.scene();
    cx.palette.level(scene.trace.depth(&scene.trace.steps[scene.hierarchy().items[row.item].step as usize]))
}
