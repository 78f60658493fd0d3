//! The matrix stack, with a row for each level.

mod extras;
mod row;

use egui::{Align, Align2, CursorIcon, Layout, Rect, Sense, Shape, Stroke, Ui, vec2};

use super::{Cx, factor};
use crate::analysis::{Entry, Space, StackView, Subject};
use crate::app::{Command, State, Switch, landmark, theme, widgets};
use crate::trace::Target;
use row::Row;

const GAP: f32 = 3.0;

/// The place above the top, where a push goes and a pop leaves from.
const SLOT: f32 = 21.0;

/// A closed level's height, and the least that it shrinks to before the middle of the stack is folded.
const CLOSED: (f32, f32) = (25.0, 19.0);

#[derive(Default)]
pub struct StackPanel {
    /// The step that was shown, and the document that it was of.
    shown: (Option<usize>, u32),
    /// The depth of the level that has been clicked open, in place of the current one.
    opened: Option<u32>,
    is_unfolded: bool,
    /// The step of the part that was last pointed at.
    pointed: Option<usize>,
}

/// The height that shows the stack at its deepest.
pub fn height(state: &State) -> f32 {
    let trace = &state.scene().trace;
    let open = row::open_height(if trace.is_3d { 4 } else { 3 }) + 19.0;
    let closed = trace.deepest(Target::Model).max(if trace.products.is_empty() { 1 } else { 6 }) as f32;
    let watched = if trace.watches.is_empty() { 0.0 } else { 56.0 };
    let slots = if trace.dialect.facts().has_own_stack { 43.0 } else { 0.0 };
    widgets::HEADER + watched + slots + SLOT + GAP + open + closed * (CLOSED.0 + GAP) + 9.0
}

impl StackPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, rect: Rect) {
        let (state, scene) = (cx.state, cx.state.scene());
        let moment = self.moment(state);
        if std::mem::replace(&mut self.shown, (moment, state.openings)) != self.shown {
            self.opened = None;
        }
        let end = state.moment().or(scene.trace.steps.len().checked_sub(1));
        let named = end.map(|step| scene.named_matrices(step)).unwrap_or_default();
        if !named.is_empty() {
            return self.show_named(ui, cx, rect, &named);
        }
        let follows_step =
            state.stepper.step.is_some_and(|step| scene.trace.steps[step].target == Target::Projection);
        let is_projection = scene.uses_projection() && (follows_step || state.is_on(Switch::ProjectionStack));
        let space = if is_projection { Space::WithCamera } else { state.space() };
        let mut view =
            scene.stack_view(moment, if is_projection { Target::Projection } else { Target::Model }, space);
        if state.stepper.step.is_none() {
            (view.discarded, view.just_copied) = (None, false);
        }

        let mut card = cx.card(ui, rect, "Stack");
        header(&mut card.header, cx, &view, scene.has_camera_at(moment) && !is_projection);
        let bottom = card.body.max_rect().bottom() - 2.0;
        widgets::scrolled(&mut card.body, |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            let top = ui.cursor().top();
            let watched =
                moment.into_iter().flat_map(|step| scene.trace.watched(scene.trace.steps[step].scope));
            let fields: Vec<_> = watched.collect();
            if !fields.is_empty() {
                extras::watched(ui, cx, &fields);
            }
            if scene.trace.dialect.facts().has_own_stack {
                extras::slots(ui, cx, &view);
            }
            slot(ui, cx, &view, moment, is_projection);
            let room = bottom - ui.clip_rect().top() - (ui.cursor().top() - top);
            self.levels(ui, cx, &view, space, room, is_projection);
        });
    }

    /// The step, or else the part that is pointed at, is selected or was last pointed at, or else the deepest part.
    fn moment(&mut self, state: &State) -> Option<usize> {
        let (scene, trace) = (state.scene(), &state.scene().trace);
        if self.shown.1 != state.openings {
            *self = Self::default();
        }
        let hovered = match state.hover.subject {
            Some(Subject::Item(item)) if item < scene.hierarchy().items.len() => {
                Some(scene.step_showing(item))
            }
            _ => None,
        };
        self.pointed = hovered.or(self.pointed).filter(|step| *step < trace.steps.len());
        let deepest = || {
            let steps = trace.visible_draws().take(2000).map(|draw| draw.step as usize);
            steps.max_by_key(|&step| trace.depth(&trace.steps[step]))
        };
        let chosen = state.stepper.step.or(hovered).or(state.moment()).or(self.pointed);
        chosen.or_else(deepest).or(trace.steps.len().checked_sub(1))
    }

    fn levels(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        view: &StackView,
        space: Space,
        room: f32,
        is_projection: bool,
    ) {
        let is_apart = cx.state.is_on(Switch::SavedCopies);
        let open = view.entries.iter().position(|entry| Some(entry.depth) == self.opened).unwrap_or(0);
        let row = |ui: &Ui, cx: &Cx, index: usize| {
            Row::new(ui, cx, &view.entries[index], space, index == open, status(view, index, is_apart))
        };
        let open_height = row(ui, cx, open).height();
        let room = room - open_height - if is_apart { SLOT + GAP } else { 0.0 };
        let lines = if self.is_unfolded { usize::MAX } else { (room / (CLOSED.1 + GAP)) as usize };
        let shown = shown_levels(view, open, lines);
        let closed_height = (room / (shown.len() - 1).max(1) as f32 - GAP).clamp(CLOSED.1, CLOSED.0);

        let mut placed = Vec::new();
        for (place, line) in shown.into_iter().enumerate() {
            if is_apart && place == 1 {
                label(ui, cx, "Saved copies, latest first");
            }
            match line {
                Line::Level(index) => {
                    let height = if index == open { open_height } else { closed_height };
                    placed.push((
                        index,
                        row(ui, cx, index),
                        ui.allocate_space(vec2(ui.available_width(), height)).1,
                    ));
                }
                Line::Folded(high, low) => self.is_unfolded |= folded(ui, cx, high, low, closed_height),
            }
        }
        // A fresh copy slides out of the level that it copies, and after a pop the level beneath comes up.
        let left = 1.0 - glide(cx.state);
        let moves = match (view.just_copied, placed.get(1)) {
            (true, Some((.., second))) => Some((usize::from(is_apart), second.top() - placed[0].2.top())),
            _ => view.discarded.as_ref().map(|_| (0, closed_height)),
        };
        for (place, (index, row, rect)) in placed.iter().enumerate().rev() {
            let way = if place == 0 { 1.0 } else { -1.0 };
            let offset = moves.filter(|(moved, _)| *moved == place).map_or(0.0, |(_, by)| way * by * left);
            row.paint(ui.painter(), cx, rect.translate(vec2(0.0, offset)), *index == 0);
            offer_working(ui, cx, row, *rect, space);
            if self.respond(ui, cx, row, *rect, &format!("Level {}", row.entry.depth), row.entry.depth) {
                cx.point_at(Subject::Level(row.entry.level));
                cx.hover.axes.take_if(|_| is_projection);
            }
        }
    }

    /// For a program that keeps its own matrices, and no stack.
    fn show_named(&mut self, ui: &mut Ui, cx: &mut Cx, rect: Rect, entries: &[Entry]) {
        let mut card = cx.card(ui, rect, "Matrices");
        widgets::scrolled(&mut card.body, |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            widgets::note(ui, &cx.state.scene().cost(cx.state.stepper.step));
            for (index, entry) in (0..).zip(entries) {
                let row = Row::new(ui, cx, entry, Space::WithCamera, index == self.opened.unwrap_or(0), None);
                let height = if row.is_open { row.height() } else { CLOSED.1 + 2.0 };
                let rect = ui.allocate_space(vec2(ui.available_width(), height)).1;
                row.paint(ui.painter(), cx, rect, index == 0);
                offer_working(ui, cx, &row, rect, Space::WithCamera);
                self.respond(
                    ui,
                    cx,
                    &row,
                    rect,
                    &format!("Matrix {}", entry.name.as_deref().unwrap_or_default()),
                    index,
                );
            }
        });
    }

    /// A click opens a row, and pointing at it shows its axes. Returns whether it is pointed at.
    fn respond(&mut self, ui: &Ui, cx: &mut Cx, row: &Row, rect: Rect, label: &str, number: u32) -> bool {
        let response = ui.interact(rect, ui.scope_id().with(label), Sense::CLICK);
        landmark::set_whole(ui, label, rect);
        let mut factors = Vec::new();
        for (index, (place, node)) in row.factors(rect).enumerate() {
            landmark::set(ui, &format!("{label} factor {index}"), place);
            let chip = ui.interact(place, response.id.with(index), Sense::CLICK | Sense::DRAG);
            factors.push((chip.on_hover_text(factor::HINT), node));
        }
        let is_hovered = response.hovered() || factors.iter().any(|(chip, _)| chip.hovered());
        if response.clicked() || factors.iter().any(|(chip, _)| chip.clicked()) {
            self.opened = Some(number).filter(|_| !row.is_open);
            ui.ctx().request_repaint();
        }
        if is_hovered {
            let scene = cx.state.scene();
            cx.hover.axes = Some(scene.world.place(&scene.trace, row.entry.node));
            if !row.is_open {
                ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            }
        }
        factor::attend(ui, cx, &factors);
        is_hovered
    }
}

fn offer_working(ui: &Ui, cx: &Cx, row: &Row, rect: Rect, space: Space) {
    if row.is_open {
        let working = || cx.state.scene().working_of(row.entry.node, space);
        super::working::offer(ui, cx, "Stack numbers", row.numbers_corner(rect), &row.entry.rows, working);
    }
}

enum Line {
    /// By its place among the entries.
    Level(usize),
    /// From one depth down to another.
    Folded(u32, u32),
}

/// The open level, and as many others from the two ends as fit in some lines.
fn shown_levels(view: &StackView, open: usize, lines: usize) -> Vec<Line> {
    let (count, lines) = (view.entries.len(), lines.max(3));
    let is_whole = count > view.depth as usize;
    let (from_top, from_bottom) = match (is_whole, count - 1 <= lines) {
        (true, true) => (count, 0),
        (true, false) => (lines - (lines - 1) / 2, (lines - 1) / 2),
        (false, _) => (lines, 0),
    };
    let mut shown = Vec::new();
    for (index, entry) in view.entries.iter().enumerate() {
        match shown.last_mut() {
            _ if index < from_top || index >= count - from_bottom || index == open => {
                shown.push(Line::Level(index))
            }
            Some(Line::Folded(_, low)) => *low = entry.depth,
            _ => shown.push(Line::Folded(entry.depth, entry.depth)),
        }
    }
    match shown.last_mut() {
        _ if is_whole => {}
        Some(Line::Folded(_, low)) => *low = 0,
        _ => shown.push(Line::Folded(view.depth - count as u32, 0)),
    }
    shown
}

fn status(view: &StackView, index: usize, is_apart: bool) -> Option<String> {
    match (index, is_apart) {
        (0, false) if view.just_copied => Some(format!("a copy of level {}", view.depth - 1)),
        (0, true) if view.discarded.is_some() => Some("current, restored from the top copy".into()),
        (0, true) => Some("current".into()),
        (1, true) if view.just_copied => Some("just saved".into()),
        _ => None,
    }
}

/// How much of the step has happened.
fn glide(state: &State) -> f32 {
    state.stepper.glide.filter(|glide| glide.forward).map_or(1.0, |glide| glide.fraction()) as f32
}

/// The controls lay out from the right, and the least needed give way.
fn header(ui: &mut Ui, cx: &mut Cx, view: &StackView, has_camera: bool) {
    let capacity = view.capacity.map_or("no limit".into(), |capacity| format!("holds {capacity}"));
    let (depth, deepest) = (view.depth, view.deepest);
    widgets::menu(ui, "View", |ui| {
        for (label, apart) in [("The top entry is current", false), ("Current beside saved copies", true)] {
            if widgets::menu_choice(ui, label, cx.state.is_on(Switch::SavedCopies) == apart) {
                cx.send(Command::SetOption(Switch::SavedCopies, apart));
            }
        }
        ui.separator();
        cx.switch_item(ui, "Numbers with the camera in them", Switch::WithCamera);
        widgets::note(ui, &format!("Depth {depth}, deepest {deepest}, {capacity}."));
        if depth > 0 && !cx.state.scene().trace[view.entries[0].level].keeps_style {
            widgets::note(ui, "A push keeps only the matrix, not the colour.");
        }
    });
    if has_camera && widgets::fits(ui, "World With camera", 14.0) {
        cx.switch_tabs(ui, ["World", "With camera"], Switch::WithCamera);
    }
    let figures = [
        format!("depth {depth} · deepest {deepest} · {capacity}"),
        format!("depth {depth} · deepest {deepest}"),
        format!("depth {depth}"),
    ];
    if let Some(text) = figures.into_iter().find(|text| widgets::fits(ui, text, -8.0)) {
        ui.add_space(4.0);
        ui.label(egui::RichText::new(text).font(theme::sans(12.0)).color(cx.palette.quiet));
    }
}

/// Above the top: what a pop has thrown away, or which part this stack is under, or room for a push.
fn slot(ui: &mut Ui, cx: &mut Cx, view: &StackView, moment: Option<usize>, is_projection: bool) {
    let (state, scene) = (cx.state, cx.state.scene());
    let mut rect = ui.allocate_space(vec2(ui.available_width(), SLOT)).1;
    if scene.uses_projection() {
        let mut tabs = widgets::region(ui, ("stack", "which"), rect, Layout::right_to_left(Align::Center));
        tabs.spacing_mut().item_spacing.x = 0.0;
        let chosen = widgets::tabs(&mut tabs, is_projection, &[("Modelview", false), ("Projection", true)]);
        cx.commands.extend(chosen.map(|on| Command::SetOption(Switch::ProjectionStack, on)));
        rect.max.x = tabs.min_rect().left() - 4.0;
    }
    let part = || {
        let (step, items) = (moment?, &scene.hierarchy().items);
        match scene.trace.steps[step].action {
            crate::trace::Action::Draw(draw) => {
                Some(format!("as {} is drawn", items[scene.hierarchy().item_of(draw)?].name))
            }
            _ => state
                .focus
                .item
                .filter(|item| scene.step_showing(*item) == step)
                .map(|item| format!("at {}", items[item].name)),
        }
    };
    let (text, colour) = match (&view.discarded, state.stepper.step) {
        (Some(gone), _) => (format!("level {} is thrown away", gone.depth), cx.palette.level(gone.depth)),
        (None, None) => (part().unwrap_or("at the end of the frame".into()), cx.palette.quiet),
        (None, Some(_)) => ("the next push goes here".into(), cx.palette.quiet),
    };
    let outline =
        [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
    ui.painter().extend(Shape::dashed_line(&outline, Stroke::new(1.0, colour.gamma_multiply(0.6)), 4.0, 3.0));
    let text = widgets::clipped(ui, &text, theme::sans(11.5), colour, rect.width() - 8.0);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, colour);
    if let (Some(gone), t @ ..1.0) = (&view.discarded, glide(state)) {
        let mut painter = ui.painter().clone();
        painter.set_opacity(1.0 - t);
        let place = rect.translate(vec2(t * t * rect.width(), (1.0 - 2.0 * t).max(0.0) * (SLOT + GAP)));
        Row::new(ui, cx, gone, state.space(), false, None).paint(&painter, cx, place, true);
    }
}

/// Returns whether it was clicked.
fn folded(ui: &mut Ui, cx: &Cx, high: u32, low: u32, height: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
    let text = if high == low { format!("level {low}") } else { format!("levels {low} to {high}") };
    landmark::set_whole(ui, "Folded levels", rect);
    ui.painter().rect_filled(rect, 6, cx.palette.raised);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        format!("… {text} …"),
        theme::sans(11.5),
        cx.palette.quiet,
    );
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

fn label(ui: &mut Ui, cx: &Cx, text: &str) {
    let rect = ui.allocate_space(vec2(ui.available_width(), SLOT)).1;
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, text, theme::sans(12.0), cx.palette.quiet);
}
