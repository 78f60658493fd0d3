//! What is painted beside and behind the text: numbers, breakpoints, levels, the current line, problems.

use egui::layers::ShapeIdx;
use egui::text::LayoutJob;
use egui::{Align, Align2, CursorIcon, Layout, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use rustc_hash::FxHashMap;

use super::editor::Sheet;
use crate::analysis::{LineMark, Subject};
use crate::app::panels::Cx;
use crate::app::widgets::{self, Emphasis};
use crate::app::{Command, landmark, theme};
use crate::program::Source;
use crate::trace::Severity;

const DOT: f32 = 18.0;
const BARS: f32 = 18.0;
const MAX_BARS: usize = 3;

pub fn width(source: &Source) -> f32 {
    DOT + source.row_count().max(10).to_string().len() as f32 * 7.2 + BARS
}

/// `behind` is a place in the painter's list that lies under the text.
pub fn show(ui: &mut Ui, cx: &mut Cx, sheet: &Sheet, marks: &FxHashMap<u32, LineMark>, behind: ShapeIdx) {
    let (state, palette) = (cx.state, cx.palette);
    let (scene, trace) = (state.scene(), &*state.scene().trace);
    let text_left = sheet.window.left() + width(sheet.source);
    let over_text = ui.painter_at(sheet.window.with_min_x(text_left));
    let mut bands = Vec::new();
    let mut band = |line: u32, colour, strength| {
        bands.push(Shape::rect_filled(sheet.row(line), 0, palette.tint(colour, strength)))
    };

    for (&line, mark) in marks {
        match *mark {
            LineMark::Places(depth) => band(line, palette.level(depth), 0.12),
            LineMark::Draws => band(line, palette.accent, 0.1),
            LineMark::Undone => {}
        }
    }
    let step = state.stepper.step.filter(|_| !state.live.is_stale).map(|step| &trace.steps[step]);
    if let Some(step) = step {
        let (line, colour) = (trace.row(step), palette.level(trace.depth(step)));
        scene.call_stack(step).iter().for_each(|frame| band(frame.span.row, colour, 0.07));
        band(line, colour, 0.19);
        let end = sheet.text_rect(line, sheet.source.row_bytes(line)).right_center() + vec2(22.0, 0.0);
        over_text.text(
            end,
            Align2::LEFT_CENTER,
            scene.gloss(step).unwrap_or_default(),
            theme::mono(11.5),
            colour,
        );
        // A bar runs from each open push to its pop.
        for (place, level) in
            trace.open_levels(step.state.model.level).take(MAX_BARS).map(|id| &trace[id]).enumerate()
        {
            let [from, to] = [
                trace[level.site].span.row,
                level.pop.map_or(line, |pop| trace.row(&trace.steps[pop as usize])),
            ];
            let x = text_left - 6.0 - 4.0 * place as f32;
            let bar = Rect::from_x_y_ranges(
                x - 1.25..=x + 1.25,
                sheet.row(from).union(sheet.row(to)).shrink(3.0).y_range(),
            );
            ui.painter().rect_filled(bar, 1, palette.level(level.depth));
        }
    }
    for diagnostic in state.live.diagnostics.iter().filter(|it| sheet.visible_lines().contains(&it.span.row))
    {
        let colour = if diagnostic.severity == Severity::Error { palette.error } else { palette.warning };
        let under = sheet.text_rect(diagnostic.span.row, diagnostic.span.bytes());
        if diagnostic.severity == Severity::Note {
            over_text.extend(Shape::dotted_line(
                &[under.left_bottom(), under.right_bottom()],
                palette.quiet,
                4.0,
                0.7,
            ));
            continue;
        }
        band(diagnostic.span.row, colour, 0.11);
        let waves = (0..=(under.width().clamp(8.0, 2000.0) / 2.5) as u32)
            .map(|i| under.left_bottom() + vec2(2.5 * i as f32, -1.0 - 2.0 * (i % 2) as f32));
        over_text.line(waves.collect(), Stroke::new(1.0, colour));
    }
    ui.painter().set(behind, Shape::Vec(bands));

    let [toggled, run] = columns(ui, cx, sheet);
    for line in sheet.visible_lines() {
        let stressed = step.is_some_and(|step| trace.row(step) == line)
            || marks.get(&line).is_some_and(|mark| *mark != LineMark::Undone);
        number(ui, cx, sheet, line, stressed || run == Some(line), toggled == Some(line));
    }
    if let Some(line) = ui
        .ctx()
        .pointer_hover_pos()
        .filter(|_| ui.rect_contains_pointer(sheet.window))
        .map(|at| sheet.line_at(at.y))
    {
        hover(ui, cx, sheet, line);
    }
}

/// The places of the breakpoints and of the numbers, beside some rows.
fn split(sheet: &Sheet, rows: Rect) -> [Rect; 2] {
    rows.with_max_x(rows.left() + width(sheet.source) - BARS).split_left_right_at_x(rows.left() + DOT).into()
}

/// A line's number runs to it, and the space before the number holds its breakpoint. Returns the line
/// whose breakpoint the pointer is over, and the one whose number.
fn columns(ui: &Ui, cx: &mut Cx, sheet: &Sheet) -> [Option<u32>; 2] {
    let [dots, numbers] = split(sheet, sheet.row(1).union(sheet.row(u32::MAX)).intersect(sheet.window));
    let line_at = |at: Pos2| sheet.line_at(at.y).min(sheet.source.row_count());
    let mut column = |rect: Rect, hint: &str, command: fn(u32) -> Command| {
        let response = ui.interact(rect, sheet.id.with(hint), Sense::CLICK);
        let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(hint);
        cx.commands
            .extend(response.interact_pointer_pos().filter(|_| response.clicked()).map(line_at).map(command));
        response.hover_pos().map(line_at)
    };
    [
        column(dots, "Set or clear a breakpoint", Command::ToggleBreakpoint),
        column(numbers, "Run to this line", Command::RunToLine),
    ]
}

fn number(ui: &Ui, cx: &Cx, sheet: &Sheet, line: u32, stressed: bool, offers_breakpoint: bool) {
    let (palette, row) = (cx.palette, sheet.row(line));
    let [dot, number] = split(sheet, row);
    let text = sheet.text_rect(line, sheet.source.row_bytes(line)).intersect(row);
    landmark::set_several(ui, Some(line), &[("breakpoint", dot), ("number", number), ("line", text)]);
    let is_set = cx.state.stepper.breakpoints.contains(&line);
    if is_set || offers_breakpoint {
        ui.painter().circle_filled(
            dot.center() + vec2(1.0, 0.0),
            4.0,
            palette.tint(palette.accent, if is_set { 1.0 } else { 0.35 }),
        );
    }
    let (font, colour) = if stressed {
        (theme::mono_bold(12.0), palette.text)
    } else {
        (theme::mono(12.0), palette.tint(palette.quiet, 0.85))
    };
    // The heading of a file has no number.
    match sheet.source.line_of(line) {
        0 => drop(ui.painter().hline(row.x_range(), row.top(), (1.0, palette.border))),
        own => drop(ui.painter().text(number.right_center(), Align2::RIGHT_CENTER, own, font, colour)),
    }
}

fn hover(ui: &mut Ui, cx: &mut Cx, sheet: &Sheet, line: u32) {
    let live = &cx.state.live;
    if let Some(diagnostic) = live.diagnostics.iter().find(|diagnostic| diagnostic.span.row == line) {
        let mut job = LayoutJob::default();
        widgets::append_message(
            &mut job,
            &format!("{} {}", diagnostic.message, diagnostic.hint),
            cx.palette.text,
        );
        ui.interact(sheet.row(line), sheet.id.with("problem"), Sense::hover()).on_hover_text_at_pointer(job);
    }
    if live.is_stale || line > sheet.source.row_count() {
        return;
    }
    cx.point_at(Subject::Line(line));
    let offered = live
        .session
        .as_ref()
        .zip(live.scene.transform_on(line))
        .map(|(session, step)| session.call_joints(&live.scene.trace, step));
    if offered.is_some_and(|joints| {
        joints.iter().any(|joint| live.joints().iter().all(|has| has.name != joint.name))
    }) {
        let row = sheet.row(line).expand2(vec2(0.0, 2.0));
        let place = Rect::from_min_max(pos2(row.right() - 90.0, row.top()), row.max - vec2(12.0, 0.0));
        let mut corner =
            widgets::region(ui, ("editor", "slider"), place, Layout::right_to_left(Align::Center));
        let add = widgets::button(&mut corner, "+ slider", Emphasis::Chosen)
            .on_hover_text("Give this call a slider of its own");
        cx.on_click(add, Command::AddSlider(line));
    }
}
