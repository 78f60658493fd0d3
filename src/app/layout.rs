//! Where the panels go.

use std::collections::BTreeSet;

use egui::{Align, CursorIcon, Layout, Rect, Sense, Ui, vec2};

use super::painters::Painters;
use super::panels::{self, Cx};
use super::{State, Switch, memo, widgets};
use crate::workbook::Panel;

const GAP: f32 = 10.0;
const SIDE_COLUMN: f32 = 304.0;

/// The least room for the picture and the code side by side, which suits a low, wide screen.
pub const WIDE: egui::Vec2 = vec2(1040.0, 440.0);

/// What the panels remember between passes. None of it changes what they say.
#[derive(Default)]
pub struct Views {
    pub picture: panels::PictureView,
    lanes: panels::Lanes,
    code: panels::CodeView,
    hierarchy: panels::HierarchyView,
    /// The panel in front, where they share one place, and the last that a command asked for.
    tab: Option<Panel>,
    asked: Option<(u32, Panel)>,
    /// How far the reader has dragged the line above the code, in points.
    split: f32,
}

impl Views {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, painters: &mut Painters) {
        let (whole, state) = (ui.max_rect(), cx.state);
        ui.painter().rect_filled(whole, 0, cx.palette.desk);
        let open = if state.is_on(Switch::PictureAlone) { &BTreeSet::new() } else { &state.panels };
        let room = |points: f32, panels: &[Panel]| {
            if panels.iter().any(|it| open.contains(it)) { points } else { 0.0 }
        };
        let (side, lower) = ([Panel::Joints, Panel::Stack, Panel::Chain], [Panel::Code, Panel::Hierarchy]);
        let least = vec2(
            300.0 + room(SIDE_COLUMN + 30.0, &side) + room(146.0, &[Panel::Steps, Panel::Code]),
            240.0 + room(140.0, &[Panel::Steps]) + room(250.0, &lower),
        );
        let fits = |least: egui::Vec2| whole.width() >= least.x && whole.height() >= least.y;
        let is_wide = fits(WIDE) && whole.aspect_ratio() > 1.75;
        let (picture, places) = match () {
            () if open.is_empty() => (whole.shrink(6.0), Vec::new()),
            () if is_wide || fits(least) => self.arrange(ui, state, whole.shrink(12.0), is_wide),
            () => self.arrange_in_tabs(ui, state, whole.shrink(6.0)),
        };
        self.picture.show(ui, cx, painters, picture);
        // What is said of a step changes with its numbers.
        let (live, numbers) = (&state.live, state.moment().map(|_| state.revision));
        let problems: Vec<_> =
            live.diagnostics.iter().map(|it| (&it.message, &it.hint, it.span.bytes(), it.step)).collect();
        let calls = (state.structures, live.scene.trace[live.scene.trace.opening.model.level].depth);
        for (panel, rect) in places {
            match panel {
                Panel::Joints => panels::joints(ui, cx, rect),
                Panel::Stack => panels::stack(ui, cx, rect),
                Panel::Steps => {
                    let key =
                        (numbers, calls, &problems, state.stepper.countdown.is_some(), live.scene.summary());
                    memo::show(ui, cx, "steps", rect, key, |ui, cx| {
                        panels::timeline(ui, cx, &mut self.lanes, rect)
                    })
                }
                Panel::Code => {
                    let key = (numbers, state.notation.map(|_| state.revision), &problems, &live.console);
                    memo::show(ui, cx, "code", rect, key, |ui, cx| self.code.show(ui, cx, rect))
                }
                Panel::Hierarchy => {
                    memo::show(ui, cx, "tree", rect, calls, |ui, cx| self.hierarchy.show(ui, cx, rect))
                }
                Panel::Chain => {
                    memo::show(ui, cx, "chain", rect, numbers, |ui, cx| panels::chain(ui, cx, rect))
                }
            }
        }
    }

    /// Returns the picture's place, and each open panel's.
    fn arrange(&mut self, ui: &Ui, state: &State, space: Rect, is_wide: bool) -> (Rect, Vec<(Panel, Rect)>) {
        let has = |panel| state.panels.contains(&panel);
        let mut places = Vec::new();
        let mut main = space;
        if has(Panel::Joints) || has(Panel::Stack) || has(Panel::Chain) {
            let side;
            (main, side) = beside(space, space.width() - SIDE_COLUMN - GAP);
            places = side_column(
                state,
                side,
                if has(Panel::Chain) { space.height() * 0.645 } else { space.height() },
            );
        }
        if is_wide {
            main = take_timeline(state, main, &mut places);
        }
        if has(Panel::Code) || has(Panel::Hierarchy) {
            let rest;
            (main, rest) = if is_wide { beside(main, main.width() * 0.54) } else { self.split(ui, main) };
            let (code, tree) = match (has(Panel::Code) && has(Panel::Hierarchy), is_wide) {
                (false, _) => (rest, rest),
                (true, true) => above(rest, rest.height() * 0.6),
                (true, false) => beside(rest, rest.width() * 0.65),
            };
            places.extend([(Panel::Code, code), (Panel::Hierarchy, tree)].into_iter().filter(|it| has(it.0)));
        }
        if !is_wide {
            main = take_timeline(state, main, &mut places);
        }
        (main, places)
    }

    /// Parts the picture from the code, at a line that can be dragged.
    fn split(&mut self, ui: &Ui, space: Rect) -> (Rect, Rect) {
        let usual = space.height() * 0.645;
        self.split =
            self.split.max(panels::TIMELINE_HEIGHT + 150.0 - usual).min(space.height() - 130.0 - usual);
        let (upper, lower) = above(space, usual + self.split);
        let grip = Rect::from_x_y_ranges(space.x_range(), upper.bottom()..=lower.top());
        let grip = ui.interact(grip, ui.scope_id().with("split"), Sense::DRAG);
        self.split += grip.on_hover_cursor(CursorIcon::ResizeVertical).drag_delta().y;
        (upper, lower)
    }

    fn arrange_in_tabs(&mut self, ui: &mut Ui, state: &State, space: Rect) -> (Rect, Vec<(Panel, Rect)>) {
        let (picture, rest) = if space.width() > 1.4 * space.height() {
            beside(space, space.width() * 0.48)
        } else {
            above(space, space.height() * 0.52)
        };
        // A tab costs no room, so only an embedded figure goes without some.
        let labels = ["Joints", "Steps", "Stack", "Code", "Tree", "Chain"];
        let tabs = labels.into_iter().zip(Panel::NAMES.map(|(_, panel)| panel));
        let tabs: Vec<_> =
            tabs.filter(|(_, it)| state.panels.contains(it) || !state.is_on(Switch::Embedded)).collect();
        if std::mem::replace(&mut self.asked, state.asked_for) != state.asked_for {
            self.tab = state.asked_for.map(|(_, panel)| panel);
        }
        let is_there = |panel: &Panel| tabs.iter().any(|(_, tab)| tab == panel);
        let tab = self.tab.filter(is_there).or(Some(Panel::Steps).filter(is_there)).unwrap_or(tabs[0].1);
        if tabs.len() == 1 {
            return (picture, vec![(tab, rest)]);
        }
        let (bar, panel) = rest.with_min_y(rest.top() - 6.0).split_top_bottom_at_y(rest.top() + 22.0);
        let mut bar = widgets::region(ui, ("tabs", "bar"), bar, Layout::left_to_right(Align::Center));
        bar.spacing_mut().item_spacing.x = if bar.available_width() < 330.0 { -3.0 } else { 4.0 };
        let tab = *self.tab.insert(widgets::tabs(&mut bar, tab, &tabs).unwrap_or(tab));
        (picture, vec![(tab, panel.with_min_y(panel.top() + 2.0))])
    }
}

/// Puts the timeline along the bottom, if it is open, and returns what is left.
fn take_timeline(state: &State, space: Rect, places: &mut Vec<(Panel, Rect)>) -> Rect {
    if !state.panels.contains(&Panel::Steps) {
        return space;
    }
    // In a narrow place its buttons and its sentence take two rows each.
    let height = panels::TIMELINE_HEIGHT + if space.width() < 540.0 { 32.0 } else { 0.0 };
    let (rest, timeline) = above(space, space.height() - height - GAP);
    places.push((Panel::Steps, timeline));
    rest
}

/// The joints and the stack share `room` at most, and the last panel takes what is left.
fn side_column(state: &State, mut space: Rect, room: f32) -> Vec<(Panel, Rect)> {
    let joints = if state.panels.contains(&Panel::Joints) {
        panels::joints_height(state).min(room * 0.44)
    } else {
        -GAP
    };
    let stack = panels::stack_height(state).min(room - joints - GAP);
    let wanted = [(Panel::Joints, joints), (Panel::Stack, stack), (Panel::Chain, 0.0)];
    let mut wanted = wanted.into_iter().filter(|(panel, _)| state.panels.contains(panel)).peekable();
    let mut places = Vec::new();
    while let Some((panel, height)) = wanted.next() {
        let place;
        (place, space) = if wanted.peek().is_some() { above(space, height) } else { (space, space) };
        places.push((panel, place));
    }
    places
}

fn above(rect: Rect, height: f32) -> (Rect, Rect) {
    let y = (rect.top() + height).round();
    (rect.with_max_y(y), rect.with_min_y(y + GAP))
}

fn beside(rect: Rect, width: f32) -> (Rect, Rect) {
    let x = (rect.left() + width).round();
    (rect.with_max_x(x), rect.with_min_x(x + GAP))
}
