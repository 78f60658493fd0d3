//! The stepping buttons, the step's sentence, and the stack's depth over the whole frame.

mod lanes;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Layout, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

pub use lanes::Lanes;

use super::Cx;
use crate::analysis::{Move, Subject};
use crate::app::widgets::{self, Emphasis};
use crate::app::{Command, landmark, theme};
use crate::trace::{Severity, Target, Trace};

const TALLEST_LANE: f32 = 24.0;

/// In a narrower panel the sentence has two rows.
const WIDE: f32 = 520.0;

pub fn height(width: f32) -> f32 {
    if width < WIDE { 120.0 } else { 106.0 }
}

pub fn show(ui: &mut Ui, cx: &mut Cx, lanes: &mut Lanes, rect: Rect) {
    widgets::frame(ui, rect);
    landmark::set(ui, "Stepping", rect);
    let inner = rect.shrink2(vec2(widgets::PADDING, 8.0));
    let corner = Rect::from_min_size(rect.right_top() + vec2(-26.0, 8.0), vec2(22.0, 23.0));
    cx.fill_button(&mut widgets::region(ui, ("timeline", "corner"), corner, *ui.layout()), "Steps");
    let mut column =
        widgets::region(ui, ("timeline", "column"), inner.expand(2.0), Layout::top_down(Align::Min));
    column.set_max_width(inner.width());
    column.spacing_mut().item_spacing.y = 4.0;
    column.allocate_ui(vec2(inner.width() - 14.0, 27.0), |ui| ui.horizontal_wrapped(|ui| buttons(ui, cx)));
    let has_two_rows = rect.width() < WIDE && inner.bottom() - column.cursor().top() > 52.0;
    sentence(&mut column, cx, if has_two_rows { 2 } else { 1 });
    strip(ui, cx, lanes, inner.with_min_y(column.cursor().top().min(inner.bottom() - 12.0)));
}

fn buttons(ui: &mut Ui, cx: &mut Cx) {
    let stepper = &cx.state.stepper;
    ui.spacing_mut().item_spacing.x = 3.0;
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
    let running = stepper.countdown.is_some();
    let auto = widgets::button(ui, if running { "Stop" } else { "Auto" }, Emphasis::Plain);
    cx.on_click(auto.on_hover_text("Step by itself (A)"), Command::AutoStep(!running));
    let unit = [" steps/s", "/s"].into_iter().find(|unit| widgets::fits(ui, &format!("0.5{unit}"), 38.0));
    if let Some(unit) = unit.or(Some("/s").filter(|_| running && !stepper.is_touring)) {
        cx.speed_menu(ui, stepper.speed, &[0.5, 1.0, 1.5, 3.0, 10.0, 50.0], unit, Command::SetStepSpeed);
    }
    if !stepper.breakpoints.is_empty() {
        cx.on_click(
            widgets::button(ui, "Continue", Emphasis::Plain).on_hover_text("To the next breakpoint (C)"),
            Command::Continue,
        );
    }
    if stepper.step.is_some() {
        const END: &str = "Whole picture";
        let end = if widgets::fits(ui, END, 0.0) {
            widgets::button(ui, END, Emphasis::Quiet)
        } else {
            widgets::cross_button(ui, END)
        };
        cx.on_click(
            end.on_hover_text("Stop stepping, and show the whole picture (Esc)"),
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

fn strip(ui: &mut Ui, cx: &mut Cx, lanes: &mut Lanes, rect: Rect) {
    let (state, palette) = (cx.state, cx.palette);
    let trace = &*state.scene().trace;
    let count = trace.steps.len();
    if count == 0 {
        ui.painter().rect_filled(rect, 4, palette.raised);
        return;
    }
    let rect = rect
        .with_min_y(rect.top().max(rect.bottom() - TALLEST_LANE * (trace.deepest(Target::Model) + 1) as f32));
    let response = ui.interact(rect, ui.scope_id().with("timeline"), Sense::CLICK | Sense::DRAG);
    landmark::set(ui, "Timeline", rect);
    let cell = rect.width() / count as f32;
    let span = |steps: std::ops::Range<usize>| {
        rect.left() + steps.start as f32 * cell..=rect.left() + steps.end as f32 * cell
    };
    ui.painter().add(lanes.mesh(ui, cx, rect));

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
