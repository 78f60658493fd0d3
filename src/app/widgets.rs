//! The controls that the panels are made of.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Align2, Color32, CursorIcon, FontId, Galley, Key, Layout, Pos2, Rect, Response, Sense};
use egui::{Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, pos2, vec2};

use super::landmark;
use super::theme::{self, Palette};
use crate::analysis::MatrixRows;

pub const HEADER: f32 = 30.0;
pub const PADDING: f32 = 12.0;

/// A panel's frame. The header lays out from the right.
pub struct Card {
    pub header: Ui,
    pub body: Ui,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    /// Text alone, for a header.
    Quiet,
    /// Quiet, and switched on.
    Chosen,
    Plain,
    Strong,
}

pub fn frame(ui: &Ui, rect: Rect) {
    let palette = Palette::of(ui);
    ui.painter().rect(rect, 9, palette.surface, Stroke::new(1.0, palette.border), StrokeKind::Inside);
}

pub fn card(ui: &mut Ui, rect: Rect, title: &str) -> Card {
    frame(ui, rect);
    landmark::set(ui, title, rect);
    let (top, body) = rect.split_top_bottom_at_y(rect.top() + HEADER);
    let at = top.left_center() + vec2(PADDING, 1.0);
    let title_rect =
        ui.painter().text(at, Align2::LEFT_CENTER, title, theme::bold(12.5), Palette::of(ui).quiet);
    let controls =
        Rect::from_min_max(pos2(title_rect.right() + 4.0, top.top() + 2.0), top.max - vec2(4.0, 0.0));
    let mut header = region(ui, (title, "header"), controls, Layout::right_to_left(Align::Center));
    header.spacing_mut().item_spacing.x = 1.0;
    let body = Rect::from_min_max(body.min + vec2(1.0, 0.0), body.max - vec2(1.0, 6.0));
    Card { header, body: region(ui, (title, "body"), body, Layout::top_down(Align::Min)) }
}

/// A child that keeps to a rectangle.
pub fn region(ui: &mut Ui, name: (&str, &str), rect: Rect, layout: Layout) -> Ui {
    let rect = Rect::from_min_size(rect.min, rect.size().max(egui::Vec2::ZERO));
    let mut child = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout));
    child.shrink_clip_rect(rect);
    child
}

/// A padded column that scrolls.
pub fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let area = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    area.content_margin(egui::Margin::symmetric(PADDING as i8 - 1, 1)).show(ui, contents);
}

pub fn button(ui: &mut Ui, label: &str, emphasis: Emphasis) -> Response {
    let quiet = matches!(emphasis, Emphasis::Quiet | Emphasis::Chosen);
    let galley = ui.painter().layout_no_wrap(
        label.into(),
        theme::sans(if quiet { 12.5 } else { 13.0 }),
        Color32::PLACEHOLDER,
    );
    let (response, ink) = button_base(ui, label, galley.size().x + if quiet { 13.0 } else { 16.0 }, emphasis);
    ui.painter().galley(response.rect.center() - galley.size() / 2.0, galley, ink);
    response
}

/// An arrow against a bar, for the two ends of the timeline. `way` is -1 or 1.
pub fn end_button(ui: &mut Ui, label: &str, way: f32) -> Response {
    let (response, ink) = button_base(ui, label, 26.0, Emphasis::Plain);
    let at = |x: f32, y: f32| response.rect.center() + vec2(x * way, y);
    ui.painter().add(egui::Shape::convex_polygon(
        vec![at(-4.5, -4.5), at(3.0, 0.0), at(-4.5, 4.5)],
        ink,
        Stroke::NONE,
    ));
    ui.painter().line_segment([at(4.0, -4.5), at(4.0, 4.5)], Stroke::new(1.5, ink));
    response
}

/// Four corners, which point outwards, or inwards if the button undoes that.
pub fn corners_button(ui: &mut Ui, label: &str, point_inwards: bool) -> Response {
    let (response, ink) = button_base(ui, label, 22.0, Emphasis::Quiet);
    let (tip, arm) = if point_inwards { (2.0, 3.0) } else { (5.0, -3.0) };
    for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        let corner = response.rect.center() + way * tip;
        let arms = vec![corner + vec2(way.x * arm, 0.0), corner, corner + vec2(0.0, way.y * arm)];
        ui.painter().line(arms, Stroke::new(1.2, ink));
    }
    response
}

/// A cross, for ending something.
pub fn cross_button(ui: &mut Ui, label: &str) -> Response {
    let (response, ink) = button_base(ui, label, 24.0, Emphasis::Quiet);
    for way in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
        ui.painter().line_segment(
            [response.rect.center() - way, response.rect.center() + way],
            Stroke::new(1.4, ink),
        );
    }
    response
}

/// Whether a row still has room for a quiet button or a menu with this label, and some points more.
pub fn fits(ui: &Ui, label: &str, more: f32) -> bool {
    let width = ui.painter().layout_no_wrap(label.into(), theme::sans(12.5), Color32::PLACEHOLDER).size().x;
    ui.available_size_before_wrap().x >= width + 14.0 + more
}

/// A header button that opens a menu.
pub fn menu(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    let galley = ui.painter().layout_no_wrap(label.into(), theme::sans(12.5), Color32::PLACEHOLDER);
    let (response, ink) = button_base(ui, label, galley.size().x + 24.0, Emphasis::Quiet);
    ui.painter().galley(response.rect.left_center() + vec2(6.0, -galley.size().y / 2.0), galley, ink);
    let tip = response.rect.right_center() + vec2(-10.0, 2.5);
    ui.painter().line(vec![tip + vec2(-3.2, -3.2), tip, tip + vec2(3.2, -3.2)], Stroke::new(1.2, ink));
    egui::Popup::menu(&response).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let most = ui.ctx().content_rect().height() * 0.7;
        egui::ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, contents);
    });
}

/// A row of a menu, with a tick if it is on.
pub fn menu_item(ui: &mut Ui, label: &str, on: bool) -> Response {
    let palette = Palette::of(ui);
    let galley = ui.painter().layout_no_wrap(label.into(), theme::sans(13.0), palette.text);
    let (rect, response) = ui.allocate_at_least(vec2(galley.size().x + 36.0, 26.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::CheckBox, true, on, label));
    landmark::set(ui, label, rect);
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 5, palette.raised);
    }
    if on {
        ui.painter().text(
            rect.left_center() + vec2(7.0, 0.0),
            Align2::LEFT_CENTER,
            "✓",
            theme::bold(12.0),
            palette.accent,
        );
    }
    ui.painter().galley(rect.left_center() + vec2(26.0, -galley.size().y / 2.0), galley, palette.text);
    response
}

/// One row of a menu of which only one can be on. Choosing it closes the menu.
pub fn menu_choice(ui: &mut Ui, label: &str, on: bool) -> bool {
    let chosen = menu_item(ui, label, on).clicked();
    if chosen {
        ui.close();
    }
    chosen
}

/// Header buttons of which one is on. Returns one that was clicked.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, current: T, options: &[(&str, T)]) -> Option<T> {
    let mut options = options.to_vec();
    if ui.layout().prefer_right_to_left() {
        options.reverse();
    }
    let clicked = options.into_iter().filter(|(label, value)| {
        button(ui, label, if *value == current { Emphasis::Chosen } else { Emphasis::Quiet }).clicked()
    });
    clicked.last().map(|(_, value)| value)
}

/// Returns the value that it was moved to, if it was.
pub fn slider(
    ui: &mut Ui,
    label: &str,
    rect: Rect,
    value: f64,
    range: RangeInclusive<f64>,
    notch: f64,
) -> (Response, Option<f64>) {
    const KNOB: f32 = 7.0;
    let palette = Palette::of(ui);
    let response = ui
        .interact(rect, ui.scope_id().with(label), Sense::click_and_drag())
        .on_hover_cursor(CursorIcon::PointingHand);
    response.widget_info(|| WidgetInfo::slider(true, value, label));
    let rail = Rect::from_center_size(rect.center(), vec2(rect.width() - 2.0 * KNOB, 4.0));
    landmark::set(ui, &format!("{label} slider"), rail.expand2(vec2(0.0, KNOB)));
    landmark::set_whole(ui, label, rail.expand2(vec2(0.0, KNOB)));
    let (min, max) = (*range.start(), *range.end());

    let pointed = response
        .interact_pointer_pos()
        .filter(|_| !is_scrolled_past(ui, &response))
        .map(|at| min + (max - min) * f64::from((at.x - rail.left()) / rail.width()));
    let mut wanted = pointed.map(|pointed| (pointed / notch).round() * notch);
    if response.has_focus() {
        let filter = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let presses = ui.input(|input| {
            input.num_presses(Key::ArrowRight) as f64 - input.num_presses(Key::ArrowLeft) as f64
        });
        wanted = wanted.or((presses != 0.0).then(|| value + presses * notch.max((max - min) / 100.0)));
    }
    let wanted = wanted.map(|wanted| wanted.clamp(min, max)).filter(|wanted| *wanted != value);

    let x = |value: f64| rail.left() + rail.width() * ((value - min) / (max - min)).clamp(0.0, 1.0) as f32;
    let knob = pos2(x(wanted.unwrap_or(value)), rail.center().y);
    ui.painter().rect_filled(rail, 2, palette.border);
    let from_zero = Rect::from_two_pos(pos2(x(0.0), rail.top()), pos2(knob.x, rail.bottom()));
    ui.painter().rect_filled(from_zero, 2, palette.tint(palette.accent, 0.5));
    if response.hovered() || response.has_focus() || response.dragged() {
        ui.painter().circle_filled(knob, KNOB + 3.0, palette.accent.gamma_multiply(0.18));
    }
    if response.has_focus() {
        ui.painter().circle_stroke(knob, KNOB + 3.0, Stroke::new(2.0, palette.accent));
    }
    ui.painter().circle(knob, KNOB - 1.5, palette.surface, Stroke::new(2.0, palette.accent));
    (response, wanted)
}

/// A finger moves a slider only by a tap or by going along it. Going across it scrolls the list that it is in.
fn is_scrolled_past(ui: &Ui, response: &Response) -> bool {
    const DECIDED: f32 = 8.0;
    let (is_touch, began, travel) = ui.input(|input| {
        let travel =
            input.pointer.latest_pos().zip(input.pointer.press_origin()).map(|(now, then)| now - then);
        (input.any_touches(), input.pointer.press_start_time(), travel.unwrap_or_default())
    });
    let known = ui.data(|data| data.get_temp::<(Option<f64>, bool)>(response.id));
    let is_across = match known {
        _ if response.clicked() => false,
        // A finger's press arrives before the word that it is a finger.
        _ if ui.input(|input| input.pointer.any_pressed() && input.pointer.any_down()) => {
            ui.ctx().request_repaint();
            return true;
        }
        Some((when, is_across)) if when == began || began.is_none() => is_across,
        _ if is_touch && travel.length() < DECIDED => return true,
        _ => {
            let is_across = is_touch && travel.y.abs() > travel.x.abs();
            ui.data_mut(|data| data.insert_temp(response.id, (began, is_across)));
            is_across
        }
    };
    if is_across {
        ui.scroll_with_delta_animation(
            vec2(0.0, response.drag_delta().y),
            egui::style::ScrollAnimation::none(),
        );
    }
    is_across
}

/// A number that can be typed. Returns a new one.
pub fn number_field(
    ui: &mut Ui,
    label: &str,
    rect: Rect,
    value: f64,
    decimals: usize,
    suffix: &str,
) -> Option<f64> {
    let mut typed = value;
    let field = egui::DragValue::new(&mut typed)
        .speed(10_f64.powi(-(decimals as i32)))
        .custom_formatter(|number, _| crate::analysis::figure::exact_to(number, decimals))
        .custom_parser(|text| crate::program::calculate(text.trim_end_matches(['°', 's', ' '])))
        .update_while_editing(false)
        .suffix(suffix);
    let mut cell = region(ui, (label, "value"), rect, Layout::right_to_left(Align::Center));
    cell.spacing_mut().button_padding.x = 3.0;
    cell.spacing_mut().interact_size.x = 46.0;
    let response = cell.add(field);
    landmark::set(ui, &format!("{label} value"), response.rect);
    // Leaving the field hands back the number as it was shown, which is no change.
    let shown = |number| crate::analysis::figure::exact_to(number, decimals);
    (typed != value && shown(value).parse() != Ok(typed)).then_some(typed)
}

pub fn note(ui: &mut Ui, text: &str) {
    ui.label(egui::RichText::new(text).font(theme::sans(12.5)).color(Palette::of(ui).quiet));
}

/// One line, cut with an ellipsis.
pub fn clipped(ui: &Ui, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.into(), font, colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

/// The same for a name that is told from others by its end, such as `arms[0].elbow`.
pub fn clipped_at_start(ui: &Ui, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    let whole = ui.painter().layout_no_wrap(text.into(), font.clone(), colour);
    let excess = whole.size().x - width;
    if excess <= 0.0 {
        return whole;
    }
    let glyphs = whole.rows.iter().flat_map(|row| &row.glyphs);
    let kept = glyphs.skip_while(|glyph| glyph.pos.x < excess + font.size).map(|glyph| glyph.chr);
    ui.painter().layout_no_wrap(std::iter::once('…').chain(kept).collect(), font, colour)
}

/// A message, with what stands between backticks set as code.
pub fn append_message(job: &mut LayoutJob, message: &str, colour: Color32) {
    for (index, piece) in message.split('`').enumerate() {
        let font = if index % 2 == 0 { theme::sans(12.5) } else { theme::mono(12.0) };
        job.append(piece, 0.0, TextFormat { valign: Align::Center, ..TextFormat::simple(font, colour) });
    }
}

pub const MATRIX_ROW: f32 = 15.0;

pub fn column_width(rows: &MatrixRows, column: usize) -> f32 {
    rows.0.iter().map(|row| row[column].0.chars().count()).fold(5, usize::max) as f32 * 7.2 + 9.0
}

/// Paints a matrix between brackets, in columns that keep still as the numbers change.
pub fn paint_matrix(
    painter: &egui::Painter,
    palette: &Palette,
    at: Pos2,
    rows: &MatrixRows,
    stress: Color32,
) -> Rect {
    let mut right = at.x;
    for column in 0..rows.0.len() {
        right += column_width(rows, column);
        for (row, (text, changed)) in rows.0.iter().map(|row| &row[column]).enumerate() {
            let place = pos2(right, at.y + (row as f32 + 0.5) * MATRIX_ROW);
            let plain = if row + 1 == rows.0.len() { palette.quiet } else { palette.text };
            if *changed {
                let width = text.chars().count() as f32 * 7.2;
                let behind = Rect::from_min_max(place - vec2(width + 3.0, 7.0), place + vec2(3.0, 7.0));
                painter.rect_filled(behind, 3, palette.tint(stress, 0.32));
            }
            let (font, colour) =
                if *changed { (theme::mono_bold(12.0), palette.text) } else { (theme::mono(12.0), plain) };
            painter.text(place, Align2::RIGHT_CENTER, text, font, colour);
        }
    }
    let rect = Rect::from_min_max(at, pos2(right + 8.0, at.y + rows.0.len() as f32 * MATRIX_ROW));
    for (x, inward) in [(rect.left(), 3.0), (rect.right(), -3.0)] {
        let (top, bottom) = (rect.top() + 1.0, rect.bottom() - 1.0);
        let bracket = vec![pos2(x + inward, top), pos2(x, top), pos2(x, bottom), pos2(x + inward, bottom)];
        painter.line(bracket, Stroke::new(1.0, palette.quiet.gamma_multiply(0.6)));
    }
    rect
}

pub fn matrix(ui: &mut Ui, rows: &MatrixRows) {
    let palette = Palette::of(ui);
    let rect = paint_matrix(ui.painter(), palette, ui.cursor().min + vec2(1.0, 0.0), rows, palette.accent);
    ui.allocate_rect(rect, Sense::hover());
}

/// Paints a button's shape, and returns the colour for what goes on it.
fn button_base(ui: &mut Ui, label: &str, width: f32, emphasis: Emphasis) -> (Response, Color32) {
    let palette = Palette::of(ui);
    let height = if matches!(emphasis, Emphasis::Quiet | Emphasis::Chosen) { 23.0 } else { 27.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), label));
    landmark::set(ui, label, rect);
    let (fill, edge, ink) = match (emphasis, response.hovered()) {
        (Emphasis::Quiet, false) => (Color32::TRANSPARENT, Color32::TRANSPARENT, palette.quiet),
        (Emphasis::Quiet, true) => (palette.raised, Color32::TRANSPARENT, palette.text),
        (Emphasis::Chosen, _) => (palette.tint(palette.accent, 0.12), Color32::TRANSPARENT, palette.accent),
        (Emphasis::Plain, hovered) => {
            (if hovered { palette.raised } else { palette.surface }, palette.border, palette.text)
        }
        (Emphasis::Strong, hovered) => (
            palette.tint(palette.accent, if hovered { 0.88 } else { 1.0 }),
            Color32::TRANSPARENT,
            palette.on_accent,
        ),
    };
    ui.painter().rect(rect, 6, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    if response.has_focus() {
        ui.painter().rect_stroke(rect, 6, Stroke::new(2.0, palette.accent), StrokeKind::Outside);
    }
    (response.on_hover_cursor(CursorIcon::PointingHand), ink)
}
