//! The desktop's editor: a plain text field, with line numbers and the marks of the run.

use egui::{Align2, Event, Id, Key, Rect, Sense, Shape, TextEdit, Ui, pos2, vec2};

use super::marks::Role;
use super::{CodeView, Marks};
use crate::app::panels::Cx;
use crate::app::{Command, Gesture, landmark, theme, widgets};
use crate::program::File;
use crate::trace::Severity;

/// The widths of the breakpoints' column, and of the whole gutter.
const DOT: f32 = 16.0;
const GUTTER: f32 = 52.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, view: &mut CodeView) {
    let (state, source) = (cx.state, &cx.state.document.source);
    if source.has_headings() {
        let names: Vec<_> =
            source.files().iter().enumerate().map(|(index, file)| (file.name.as_str(), index)).collect();
        view.file =
            ui.horizontal_wrapped(|ui| widgets::tabs(ui, view.file, &names)).inner.unwrap_or(view.file);
    }
    let id = Id::unique("editor").with((state.openings, view.file));
    if ui.memory(|memory| memory.has_focus(id)) {
        take_undo_keys(ui, cx);
    }
    let (mut text, file) = (source.file_text(view.file).to_owned(), &source.files()[view.file]);
    let area = egui::ScrollArea::both().id_salt(id).auto_shrink(false).min_scrolled_height(0.0);
    area.show(ui, |ui| {
        let behind = ui.painter().add(Shape::Noop);
        let margin = egui::Margin { left: GUTTER as i8, ..Default::default() };
        let field =
            TextEdit::multiline(&mut text).id(id).code_editor().frame(egui::Frame::NONE.inner_margin(margin));
        let output = field.desired_width(f32::INFINITY).min_size(ui.available_size()).show(ui);
        let across = output.response.rect.x_range();
        let strip = |row: &egui::epaint::text::PlacedRow| {
            Rect::from_x_y_ranges(across, row.rect().translate(output.galley_pos.to_vec2()).y_range())
        };
        // A long line is wrapped onto several rows, and its first stands for it.
        let mut starts_line = true;
        let rows = output
            .galley
            .rows
            .iter()
            .filter(|row| std::mem::replace(&mut starts_line, row.ends_with_newline));
        let lines: Vec<Rect> = rows.map(strip).collect();
        if let Some(line) = view.reveal.take().and_then(|line| lines.get(line as usize - 1)) {
            ui.scroll_to_rect(line.with_max_x(line.left()).expand2(vec2(0.0, 30.0)), None);
        }
        view.pointed =
            (1..).zip(&lines).find(|(_, line)| ui.rect_contains_pointer(**line)).map(|(number, _)| number);
        let marks = Marks::of(state, file, view.pointed);
        ui.painter().set(behind, bands(cx, &marks, &lines));
        for (number, line) in (1..).zip(&lines).filter(|(_, line)| ui.is_rect_visible(**line)) {
            gutter(ui, cx, file, &marks, number, *line);
        }
    });
    if text != source.file_text(view.file) {
        let gesture = Gesture::Typing(ui.input(|input| input.time));
        cx.send(Command::Edit { text: source.with_file_text(view.file, &text), gesture });
    }
}

/// There is one history, and it is the document's.
fn take_undo_keys(ui: &Ui, cx: &mut Cx) {
    ui.input_mut(|input| {
        input.events.retain(|event| match *event {
            Event::Key { key: key @ (Key::Z | Key::Y), pressed: true, modifiers, .. }
                if modifiers.command =>
            {
                cx.send(if key == Key::Z && !modifiers.shift { Command::Undo } else { Command::Redo });
                false
            }
            _ => true,
        });
    });
}

fn bands(cx: &Cx, marks: &Marks, lines: &[Rect]) -> Shape {
    let palette = cx.palette;
    let steps = marks.bands.iter().map(|band| match band.role {
        Role::Places => (band.line, palette.tint(palette.level(band.depth), 0.12)),
        Role::Draws => (band.line, palette.tint(palette.accent, 0.1)),
        Role::Caller => (band.line, palette.tint(palette.level(band.depth), 0.07)),
        Role::Current => (band.line, palette.tint(palette.level(band.depth), 0.19)),
    });
    let problems = marks.problems.iter().filter_map(|problem| match problem.severity {
        Severity::Error => Some((problem.line, palette.tint(palette.error, 0.11))),
        Severity::Warning => Some((problem.line, palette.tint(palette.warning, 0.11))),
        Severity::Note => None,
    });
    let band = |(line, colour): (u32, _)| Some(Shape::rect_filled(*lines.get(line as usize - 1)?, 0, colour));
    Shape::Vec(steps.chain(problems).filter_map(band).collect())
}

fn gutter(ui: &Ui, cx: &mut Cx, file: &File, marks: &Marks, number: u32, line: Rect) {
    let (palette, row) = (cx.palette, file.row(number));
    let (dot, digits) = line.with_max_x(line.left() + GUTTER - 8.0).split_left_right_at_x(line.left() + DOT);
    let slider = Rect::from_min_max(
        pos2(ui.clip_rect().right() - 70.0, line.top()),
        pos2(ui.clip_rect().right() - 12.0, line.bottom()),
    );
    ui.painter().text(digits.right_center(), Align2::RIGHT_CENTER, number, theme::mono(12.0), palette.quiet);
    let mut controls = vec![
        ("breakpoint", dot, Command::ToggleBreakpoint(row)),
        ("number", digits, Command::RunToLine(row)),
    ];
    if marks.breakpoints.contains(&number) {
        ui.painter().circle_filled(dot.center(), 4.0, palette.accent);
    }
    if marks.offer == Some(number) {
        ui.painter().text(
            slider.center(),
            Align2::CENTER_CENTER,
            "+ slider",
            theme::sans(12.0),
            palette.accent,
        );
        controls.push(("slider", slider, Command::AddSlider(row)));
    }
    for (name, rect, command) in controls {
        landmark::set(ui, &format!("{name} {row}"), rect);
        cx.on_click(ui.interact(rect, ui.scope_id().with((name, row)), Sense::CLICK), command);
    }
}
