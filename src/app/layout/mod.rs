//! Puts each panel in its place, with the dividers and tabs between them.

mod plan;

use egui::{Align, CursorIcon, Layout, Rect, Sense, Ui, Vec2, vec2};

use super::painters::Painters;
use super::panels::{self, Cx};
use super::{Command, Pane, landmark, widgets};
use crate::workbook::Panel;
use plan::{Node, Size, Split};

const GAP: f32 = 8.0;
const TAB_BAR: f32 = 24.0;

/// A divider leaves at least this much on each side, if there is that much.
const LEAST: Vec2 = vec2(200.0, 76.0);

/// What the panels remember between passes. None of it changes what they say.
#[derive(Default)]
pub struct Views {
    pub picture: panels::PictureView,
    pub code: panels::CodeView,
    lanes: panels::Lanes,
    stack: panels::StackPanel,
    hierarchy: panels::HierarchyView,
}

impl Views {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, painters: &mut Painters) {
        let whole = ui.max_rect();
        ui.painter().rect_filled(whole, 0, cx.palette.desk);
        self.code.begin_pass(cx);
        let mut places = Vec::new();
        place(ui, cx, &plan::plan(cx.state, whole.size()), whole.shrink(GAP - 1.0), &mut places);
        for (pane, rect) in places {
            cx.pane = pane;
            match pane {
                Pane::Picture => self.picture.show(ui, cx, painters, rect),
                Pane::Panel(Panel::Joints) => panels::joints(ui, cx, rect),
                Pane::Panel(Panel::Steps) => panels::timeline(ui, cx, &mut self.lanes, rect),
                Pane::Panel(Panel::Stack) => self.stack.show(ui, cx, rect),
                Pane::Panel(Panel::Code) => self.code.show(ui, cx, rect),
                Pane::Panel(Panel::Hierarchy) => self.hierarchy.show(ui, cx, rect),
                Pane::Panel(Panel::Chain) => panels::chain(ui, cx, rect),
            }
        }
    }
}

fn place(ui: &mut Ui, cx: &mut Cx, node: &Node, rect: Rect, places: &mut Vec<(Pane, Rect)>) {
    match node {
        Node::Pane(pane) => places.push((*pane, rect)),
        Node::Split(split) => {
            let (first, second) = divide(ui, cx, split, rect);
            place(ui, cx, &split.first, first, places);
            place(ui, cx, &split.second, second, places);
        }
        Node::Tabs(tabs) => {
            let (bar, rest) =
                rect.with_min_y(rect.top() - 3.0).split_top_bottom_at_y(rect.top() + TAB_BAR - 3.0);
            let front = tab_bar(ui, cx, tabs, bar);
            place(ui, cx, &tabs[front].1, rest.with_min_y(rest.top() + 2.0), places);
        }
    }
}

/// Returns the tab in front, which is the one that holds the panel that was last raised.
fn tab_bar(ui: &mut Ui, cx: &mut Cx, tabs: &[(&str, Node)], rect: Rect) -> usize {
    let holder = |panel: &Panel| tabs.iter().position(|(_, node)| node.holds(*panel));
    let front = cx.state.raised.iter().rev().find_map(holder).unwrap_or(0);
    let mut bar = widgets::region(ui, ("tabs", tabs[0].0), rect, Layout::left_to_right(Align::Center));
    bar.spacing_mut().item_spacing.x = 2.0;
    let options: Vec<_> = tabs.iter().enumerate().map(|(index, (label, _))| (*label, index)).collect();
    if let Some(chosen) = widgets::tabs(&mut bar, front, &options)
        && let Some((_, panel)) = Panel::NAMES.into_iter().find(|(_, panel)| tabs[chosen].1.holds(*panel))
    {
        cx.commands.push(Command::Raise(panel));
    }
    front
}

/// The two sides of a divider, which can be dragged, and goes back to its usual place on a double click.
fn divide(ui: &Ui, cx: &mut Cx, split: &Split, rect: Rect) -> (Rect, Rect) {
    let axis = usize::from(!split.is_side_by_side);
    let (start, length) = (rect.min[axis], (rect.size()[axis] - GAP).max(1.0));
    let wanted = match (cx.state.dividers.shares.get(split.name), split.size) {
        (Some(&share), _) | (None, Size::Share(share)) => share * length,
        (None, Size::First(points, most)) => points.min(most * length),
        (None, Size::Second(points, most)) => length - points.min(most * length),
    };
    let least = LEAST[axis].min(length / 2.0);
    let at = (start + wanted.max(least).min(length - least)).round();
    let (mut first, mut grip, mut second) = (rect, rect, rect);
    (first.max[axis], grip.min[axis], grip.max[axis], second.min[axis]) = (at, at, at + GAP, at + GAP);

    let cursor =
        if split.is_side_by_side { CursorIcon::ResizeHorizontal } else { CursorIcon::ResizeVertical };
    let response = ui.interact(grip, ui.scope_id().with(split.name), Sense::CLICK | Sense::DRAG);
    let response = response.on_hover_and_drag_cursor(cursor);
    landmark::set(ui, &format!("{} divider", split.name), grip);
    if response.hovered() || response.dragged() {
        let mut line = grip.size();
        line[axis] = 2.0;
        ui.painter().rect_filled(Rect::from_center_size(grip.center(), line), 1, cx.palette.accent);
    }
    if response.double_clicked() {
        cx.commands.push(Command::SetDivider(split.name, None));
    } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        let share = ((pointer[axis] - GAP / 2.0 - start) / length).clamp(0.0, 1.0);
        cx.commands.push(Command::SetDivider(split.name, Some(share)));
    }
    (first, second)
}
