//! The stepping buttons, the step's sentence, and the stack's depth over the whole frame.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, Layout, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::Cx;
use crate::analysis::{Move, Subject};
use crate::app::widgets::{self, Emphasis};
use crate::app::{Command, theme};
use crate::trace::{Action, Kind, Severity, Target, Trace};

pub const HEIGHT: f32 = 128.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, rect: Rect) {
    widgets::frame(ui, rect);
    let inner = rect.shrink2(vec2(widgets::PADDING, 9.0));
    let mut column =
        widgets::region(ui, ("timeline", "column"), inner.expand(2.0), Layout::top_down(Align::Min));
    column.set_max_width(inner.width());
    column.horizontal_wrapped(|ui| buttons(ui, cx));
    sentence(&mut column, cx, if rect.height() > HEIGHT + 30.0 { 2 } else { 1 });
    strip(ui, cx, inner.with_min_y(column.cursor().top().min(inner.bottom() - 12.0)));
}

fn buttons(ui: &mut Ui, cx: &mut Cx) {
    let stepper = &cx.state.stepper;
    ui.spacing_mut().item_spacing.x = 5.0;
    cx.on_click(
        widgets::end_button(ui, "First", -1.0).on_hover_text("To the first step (Home)"),
        Command::Step(Move::First),
    );
    let moves = [
        ("Back", Move::Back, "One step back (←)"),
        ("Step", Move::Forward, "One step forward (→)"),
        ("Over", Move::Over, "Past the next push and its pop (↓)"),
        ("Out", Move::Out, "On to the pop that ends this block (↑)"),
    ];
    for (label, way, hint) in moves {
        let emphasis = if way == Move::Forward { Emphasis::Strong } else { Emphasis::Plain };
        cx.on_click(widgets::button(ui, label, emphasis).on_hover_text(hint), Command::Step(way));
    }
    cx.on_click(
        widgets::end_button(ui, "Last", 1.0).on_hover_text("To the last step (End)"),
        Command::Step(Move::Last),
    );
    ui.add_space(6.0);
    let running = stepper.countdown.is_some();
    let auto = widgets::button(ui, if running { "Stop" } else { "Auto" }, Emphasis::Plain);
    cx.on_click(auto.on_hover_text("Step by itself (A)"), Command::AutoStep(!running));
    cx.speed_menu(ui, stepper.speed, &[0.5, 1.0, 1.5, 3.0, 10.0, 50.0], " steps/s", Command::SetStepSpeed);
    if !stepper.breakpoints.is_empty() {
        cx.on_click(
            widgets::button(ui, "Continue", Emphasis::Plain).on_hover_text("To the next breakpoint (C)"),
            Command::Continue,
        );
    }
    if stepper.step.is_some() {
        cx.on_click(
            widgets::button(ui, "Whole picture", Emphasis::Quiet).on_hover_text("Stop stepping (Esc)"),
            Command::Seek(None),
        );
    }
}

fn sentence(ui: &mut Ui, cx: &Cx, rows: usize) {
    let (scene, palette) = (cx.state.scene(), cx.palette);
    let mut job = LayoutJob::default();
    let mut add = |text: &str, font, colour| job.append(text, 0.0, TextFormat::simple(font, colour));
    match cx.state.stepper.step {
        Some(step) => {
            let sentence = scene.sentence(step);
            add(
                &format!("Step {} of {}: ", step + 1, scene.trace.steps.len()),
                theme::sans(13.0),
                palette.quiet,
            );
            add(&sentence.call, theme::bold(13.0), palette.text);
            add(&format!(" {}", sentence.rest), theme::sans(13.0), palette.text);
        }
        None if scene.trace.steps.is_empty() => add(&scene.summary(), theme::sans(13.0), palette.quiet),
        None => add(
            &format!("{} Press Step to go through them.", scene.summary()),
            theme::sans(13.0),
            palette.quiet,
        ),
    }
    let whole = job.text.clone();
    job.wrap =
        egui::text::TextWrapping { max_rows: rows, max_width: ui.available_width(), ..Default::default() };
    let galley = ui.painter().layout_job(job);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 17.0 * rows as f32), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &whole));
    if galley.elided {
        response.on_hover_text(whole);
    }
    ui.painter().galley(rect.min + vec2(2.0, 0.0), galley, palette.text);
}

fn strip(ui: &mut Ui, cx: &mut Cx, rect: Rect) {
    let (state, palette) = (cx.state, cx.palette);
    let trace = &*state.scene().trace;
    let count = trace.steps.len();
    if count == 0 {
        ui.painter().rect_filled(rect, 4, palette.raised);
        return;
    }
    let lanes = trace.deepest(Target::Model) + 1;
    let lane = (rect.height() / lanes as f32).min(24.0);
    let rect = rect.with_min_y(rect.bottom() - lane * lanes as f32);
    let response = ui.interact(rect, ui.scope_id().with("timeline"), Sense::CLICK | Sense::DRAG);
    widgets::set_landmark(ui, "Timeline", rect);
    let cell = rect.width() / count as f32;
    let span = |steps: std::ops::Range<usize>| {
        rect.left() + steps.start as f32 * cell..=rect.left() + steps.end as f32 * cell
    };
    let lane_y = |depth: u32| {
        rect.bottom() - (depth + 1) as f32 * lane + if lane > 5.0 { 1.5 } else { 0.0 }
            ..=rect.bottom() - depth as f32 * lane
    };
    let is_past = |step: usize| state.stepper.step.is_none_or(|now| step <= now);

    // With more steps than points, a column shows the deepest of its steps.
    let per_column = (2.0 / cell).ceil().max(1.0) as usize;
    let depths: Vec<u32> = (0..count)
        .step_by(per_column)
        .map(|first| trace.deepest_of(first..count.min(first + per_column)))
        .collect();
    let stride = (2.0 / lane).ceil().max(1.0) as u32;
    for depth in (0..lanes).step_by(stride as usize) {
        let keys: Vec<(bool, bool)> = depths
            .iter()
            .enumerate()
            .map(|(column, top)| (*top >= depth, is_past(column * per_column)))
            .collect();
        let mut first = 0;
        for run in keys.chunk_by(|a, b| a == b) {
            let steps = first * per_column..((first + run.len()) * per_column).min(count);
            first += run.len();
            if let (true, past) = run[0] {
                let band = Rect::from_x_y_ranges(
                    span(steps),
                    *lane_y((depth + stride - 1).min(lanes - 1)).start()..=*lane_y(depth).end(),
                );
                let strength = if cell < 7.0 { 0.5 } else { 0.26 } * if past { 1.0 } else { 0.4 };
                ui.painter().rect_filled(band, 2, palette.tint(palette.level(depth), strength));
            }
        }
    }
    if cell >= 7.0 {
        let size = (cell * 0.36).min(lane * 0.36).clamp(2.5, 4.8);
        for (index, step) in trace.steps.iter().enumerate() {
            let centre = Rect::from_x_y_ranges(span(index..index + 1), lane_y(trace.depth(step))).center();
            let colour =
                palette.tint(palette.level(trace.depth(step)), if is_past(index) { 1.0 } else { 0.4 });
            ui.painter().add(glyph(step.action, centre, size, colour, palette.error));
        }
    }

    let problems =
        state.live.diagnostics.iter().filter(|it| it.severity != Severity::Note && !state.live.is_stale);
    for (step, severity) in
        problems.filter_map(|it| Some((it.step? as usize, it.severity))).filter(|(step, _)| *step < count)
    {
        let centre = pos2(rect.left() + (step as f32 + 0.5) * cell, rect.top() - 1.0);
        ui.painter().circle_filled(
            centre,
            6.0,
            if severity == Severity::Error { palette.error } else { palette.warning },
        );
        ui.painter().text(centre, egui::Align2::CENTER_CENTER, "!", theme::bold(10.5), palette.surface);
    }

    let column = |step: usize| {
        let middle = Rect::from_x_y_ranges(span(step..step + 1), rect.y_range());
        Rect::from_center_size(middle.center(), vec2(middle.width().max(4.0), middle.height() + 3.0))
    };
    if let Some(step) = state.moment() {
        let colour = if state.stepper.step.is_some() { palette.text } else { palette.accent };
        ui.painter().rect_stroke(column(step), 4, Stroke::new(1.6, colour), StrokeKind::Middle);
    }
    let step_at = |at: Pos2| (((at.x - rect.left()) / cell).max(0.0) as usize).min(count - 1);
    if let Some(step) = response.interact_pointer_pos().map(step_at) {
        cx.commands.extend((state.stepper.step != Some(step)).then_some(Command::Seek(Some(step))));
    } else if let Some(step) = response.hover_pos().map(step_at) {
        ui.painter().rect_filled(column(step), 4, palette.text.gamma_multiply(0.07));
        cx.point_at(Subject::Step(step));
        let problem = state.live.diagnostics.iter().find(|it| it.step == Some(step as u32));
        let problem = problem.map_or(String::new(), |it| format!("\n{}", it.message.replace('`', "")));
        response
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .on_hover_text_at_pointer(caption(trace, step) + &problem);
    }
}

fn caption(trace: &Trace, index: usize) -> String {
    let step = &trace.steps[index];
    format!("Step {}: {} on line {}", index + 1, step.call, trace.line(step))
}

/// A shape for each kind of step, so that colour is not the only cue.
fn glyph(action: Action, centre: Pos2, size: f32, colour: Color32, fault: Color32) -> Shape {
    let at = |x: f32, y: f32| pos2(centre.x + x * size, centre.y + y * size);
    let polygon = |corners: &[(f32, f32)]| {
        Shape::convex_polygon(corners.iter().map(|&(x, y)| at(x, y)).collect(), colour, Stroke::NONE)
    };
    match (action, action.kind()) {
        (Action::Ignored(..), _) => Shape::Vec(
            [1.0, -1.0]
                .map(|way| {
                    Shape::line_segment([at(-0.8, -0.8 * way), at(0.8, 0.8 * way)], Stroke::new(1.8, fault))
                })
                .into(),
        ),
        (_, Kind::Push) => polygon(&[(0.0, -0.9), (1.0, 0.8), (-1.0, 0.8)]),
        (_, Kind::Pop) => polygon(&[(-1.0, -0.8), (1.0, -0.8), (0.0, 0.9)]),
        (_, Kind::Transform) => polygon(&[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]),
        (_, Kind::Draw) => polygon(&[(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)]),
        (_, Kind::Other) => Shape::circle_stroke(centre, size * 0.6, Stroke::new(1.3, colour)),
    }
}
