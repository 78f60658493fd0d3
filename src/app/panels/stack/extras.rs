//! What some programs have above their stack: a watched object, or the array that the stack is kept in.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Rect, Stroke, StrokeKind, Ui, vec2};

use crate::analysis::StackView;
use crate::app::panels::Cx;
use crate::app::{landmark, theme};

/// The object that a `// @watch` comment names, and its fields.
pub fn watched(ui: &mut Ui, cx: &Cx, fields: &[(&str, &str)]) {
    let mut job = LayoutJob::default();
    for (index, (name, value)) in fields.iter().enumerate() {
        let font = if index == 0 { theme::mono_bold(11.5) } else { theme::mono(11.5) };
        let colour = if value.starts_with('→') { cx.palette.accent } else { cx.palette.text };
        // A line is broken only between two fields.
        let (name, value) = (format!("{name:.30}\u{a0}"), format!("{value:.60}").replace(' ', "\u{a0}"));
        job.append(&name, 0.0, TextFormat::simple(theme::mono(11.5), cx.palette.quiet));
        job.append(&format!("{value}  "), 0.0, TextFormat::simple(font, colour));
    }
    let frame = egui::Frame::new()
        .fill(cx.palette.raised)
        .corner_radius(6)
        .inner_margin(egui::Margin::symmetric(8, 3));
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(job);
    });
    landmark::set(ui, "Watched", shown.response.rect);
}

/// The stack as the array that it is, round the slot that its pointer is at.
pub fn slots(ui: &mut Ui, cx: &Cx, view: &StackView) {
    const SHOWN: u32 = 8;
    let (palette, capacity) = (cx.palette, view.capacity.unwrap_or(SHOWN));
    let rect = ui.allocate_space(vec2(ui.available_width(), 40.0)).1;
    landmark::set(ui, "Slots", rect);
    let (first, width) = (
        view.depth.saturating_sub(SHOWN - 2).min(capacity.saturating_sub(SHOWN)),
        rect.width() / (SHOWN + 1) as f32,
    );
    for (place, slot) in (first..first + SHOWN).enumerate() {
        let cell = Rect::from_min_size(rect.min + vec2(place as f32 * width, 2.0), vec2(width - 3.0, 20.0));
        let (fill, colour) = if slot <= view.depth {
            (palette.tint(palette.level(slot), 0.25), palette.text)
        } else {
            (palette.raised, palette.quiet)
        };
        ui.painter().rect(
            cell,
            4,
            fill,
            Stroke::new(if slot == view.depth { 1.5 } else { 0.0 }, palette.text),
            StrokeKind::Inside,
        );
        ui.painter().text(cell.center(), Align2::CENTER_CENTER, slot, theme::mono(11.5), colour);
        if slot == view.depth {
            ui.painter().text(
                cell.center_bottom() + vec2(0.0, 2.0),
                Align2::CENTER_TOP,
                "top",
                theme::mono_bold(11.5),
                palette.text,
            );
        }
    }
    let rest = if first + SHOWN < capacity { format!("…{}", capacity - 1) } else { "end".into() };
    ui.painter().text(
        rect.right_top() + vec2(0.0, 12.0),
        Align2::RIGHT_CENTER,
        rest,
        theme::mono(11.5),
        palette.quiet,
    );
}
