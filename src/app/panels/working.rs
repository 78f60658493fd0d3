//! Pointing at an entry of a matrix shows the row and the column that it is the product of.

use egui::{Pos2, Rect, RichText, Sense, Ui, vec2};

use super::Cx;
use crate::analysis::{MatrixRows, Working};
use crate::app::widgets::{self, MATRIX_ROW};
use crate::app::{landmark, theme};

/// `corner` is where `rows` has been painted. `name` tells its landmarks from those of other matrices.
pub fn offer(
    ui: &Ui,
    cx: &Cx,
    name: &str,
    corner: Pos2,
    rows: &MatrixRows,
    working: impl FnOnce() -> Option<Working>,
) {
    let (mut left, mut pointed) = (corner.x, None);
    for column in 0..rows.0.len() {
        let size = vec2(widgets::column_width(rows, column), MATRIX_ROW);
        for row in 0..rows.0.len() {
            let cell = Rect::from_min_size(Pos2::new(left + 4.0, corner.y + row as f32 * MATRIX_ROW), size);
            if ui.rect_contains_pointer(cell) {
                pointed = Some((row, column, cell));
            }
        }
        left += size.x;
    }
    let whole = Rect::from_x_y_ranges(
        corner.x + 4.0..=left + 4.0,
        corner.y..=corner.y + rows.0.len() as f32 * MATRIX_ROW,
    );
    landmark::set(ui, name, whole);
    let Some((row, column, cell)) = pointed.filter(|_| !cx.state.hides_numbers()) else { return };
    let Some(working) = working() else { return };
    ui.painter().rect_stroke(cell, 3, (1.2, cx.palette.accent), egui::StrokeKind::Inside);
    let anchor = ui.interact(whole, ui.scope_id().with(name), Sense::hover());
    egui::Tooltip::for_widget(&anchor).width(900.0).show(|ui| contents(ui, cx, &working, row, column));
}

fn contents(ui: &mut Ui, cx: &Cx, working: &Working, row: usize, column: usize) {
    let symbol = cx.state.scene().symbol(&working.last, &cx.state.pose);
    let titles = ["the matrix before".into(), format!("× {symbol:.28}"), "= this matrix".into()];
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.horizontal_top(|ui| {
        for (title, rows) in titles.iter().zip(working.matrices(row, column)) {
            ui.vertical(|ui| {
                widgets::note(ui, title);
                widgets::matrix(ui, &rows);
            });
        }
    });
    widgets::note(ui, &format!("Row {} times column {}", row + 1, column + 1));
    let sum =
        ui.label(RichText::new(working.sum(row, column)).font(theme::mono(12.0)).color(cx.palette.text));
    landmark::set(ui, "Worked entry", sum.rect);
}
