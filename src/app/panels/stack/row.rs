//! One level of the stack: who pushed it, what has been multiplied on since, and perhaps its numbers.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align2, Color32, CornerRadius, Galley, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use crate::analysis::{Entry, Space};
use crate::app::panels::Cx;
use crate::app::theme;
use crate::app::widgets::{self, MATRIX_ROW};
use crate::trace::NodeId;

const INDENT: f32 = 11.0;
const TITLE: f32 = 20.0;
const CHIP: f32 = 17.0;
const CHIP_ROW: f32 = 19.0;

/// An open level shows so many rows of factors at most, and a closed one a single row. The earliest give way.
const MAX_CHIP_ROWS: usize = 3;
const MAX_CHIPS: usize = 24;

pub struct Row<'a> {
    pub entry: &'a Entry,
    pub is_open: bool,
    title: Arc<Galley>,
    origin: Arc<Galley>,
    /// Each with its place from the row's corner.
    chips: Vec<(Vec2, Chip)>,
    chip_rows: usize,
}

struct Chip {
    text: Arc<Galley>,
    fill: Color32,
    /// The step has just multiplied it on.
    is_new: bool,
    factor: Option<NodeId>,
}

/// With one row of factors.
pub fn open_height(size: usize) -> f32 {
    TITLE + CHIP_ROW + (size + 1) as f32 * MATRIX_ROW + 4.0
}

impl<'a> Row<'a> {
    /// `status` says what has just happened to it.
    pub fn new(
        ui: &Ui,
        cx: &Cx,
        entry: &'a Entry,
        space: Space,
        is_open: bool,
        status: Option<String>,
    ) -> Self {
        let (palette, width) = (cx.palette, ui.available_width());
        let origin = match (entry.line, is_open && entry.name.is_none()) {
            (Some(line), true) => format!("pushed at line {line}"),
            (Some(line), false) => format!("line {line}"),
            (None, _) => String::new(),
        };
        let origin = ui.painter().layout_no_wrap(origin, theme::sans(11.5), palette.quiet);
        let room = width - INDENT - origin.size().x - 14.0;
        let title = title(ui, cx, entry, status, if is_open { room } else { room * 0.55 });
        let chips = chips(ui, cx, entry, space, is_open);
        let (corner, room, most) = if is_open {
            (vec2(INDENT, TITLE), width - INDENT - 6.0, MAX_CHIP_ROWS)
        } else {
            (vec2(INDENT + title.size().x + 7.0, 0.0), room - title.size().x - 7.0, 1)
        };
        let kept = usize::from(entry.source.is_some());
        let (chips, chip_rows) =
            flow(chips, kept, chip(ui, "…".into(), palette.quiet, Color32::TRANSPARENT), room, most);
        let chips = chips.into_iter().map(|(at, chip)| (corner + at, chip)).collect();
        Self { entry, is_open, title, origin, chips, chip_rows }
    }

    /// When it is open.
    pub fn height(&self) -> f32 {
        let size = self.entry.rows.0.len().max(self.entry.styles.len().saturating_sub(1));
        open_height(size) + (self.chip_rows as f32 - 1.0) * CHIP_ROW
    }

    pub fn paint(&self, painter: &Painter, cx: &Cx, rect: Rect, is_current: bool) {
        let (palette, colour) = (cx.palette, cx.palette.level(self.entry.depth));
        painter.rect_filled(rect, 6, palette.tint(colour, if is_current { 0.15 } else { 0.09 }));
        painter.rect_filled(
            rect.with_max_x(rect.left() + 4.0),
            CornerRadius { nw: 6, sw: 6, ne: 0, se: 0 },
            colour,
        );
        let middle = rect.top() + if self.is_open { TITLE / 2.0 + 1.0 } else { rect.height() / 2.0 };
        for (galley, left) in
            [(&self.title, rect.left() + INDENT), (&self.origin, rect.right() - 8.0 - self.origin.size().x)]
        {
            painter.galley(pos2(left, middle - galley.size().y / 2.0), galley.clone(), palette.text);
        }
        for (place, chip) in self.placed_chips(rect) {
            painter.rect(
                place,
                4,
                chip.fill,
                Stroke::new(if chip.is_new { 1.5 } else { 0.0 }, colour),
                StrokeKind::Inside,
            );
            painter.galley(place.center() - chip.text.size() / 2.0, chip.text.clone(), palette.text);
        }
        if self.is_open {
            let corner = self.numbers_corner(rect) - vec2(0.0, MATRIX_ROW);
            let matrix = self.paint_numbers(painter, cx, corner);
            self.paint_styles(
                &painter.with_clip_rect(rect.with_min_x(matrix.right() + 4.0)),
                cx,
                pos2(rect.right() - 9.0, corner.y),
            );
        }
    }

    /// Where its matrix starts when it is open, under the columns' names.
    pub fn numbers_corner(&self, rect: Rect) -> Pos2 {
        rect.min + vec2(INDENT + 2.0, TITLE + self.chip_rows as f32 * CHIP_ROW + MATRIX_ROW)
    }

    /// Where its factors are, when the row is in a rectangle.
    pub fn factors(&self, rect: Rect) -> impl Iterator<Item = (Rect, NodeId)> {
        self.placed_chips(rect).filter_map(|(place, chip)| Some((place, chip.factor?)))
    }

    fn placed_chips(&self, rect: Rect) -> impl Iterator<Item = (Rect, &Chip)> {
        let lowered = if self.is_open { 0.0 } else { (rect.height() - CHIP) / 2.0 };
        self.chips.iter().map(move |(at, chip)| {
            (Rect::from_min_size(rect.min + *at + vec2(0.0, lowered), vec2(chip.width(), CHIP)), chip)
        })
    }

    fn paint_numbers(&self, painter: &Painter, cx: &Cx, corner: Pos2) -> Rect {
        let (palette, rows) = (cx.palette, cx.state.veiled(&self.entry.rows));
        let axes = ["x", "y", "z"].into_iter().zip(palette.axes).take(rows.0.len() - 1);
        let mut right = corner.x;
        for (column, (label, colour)) in axes.chain([("origin", palette.quiet)]).enumerate() {
            right += widgets::column_width(&rows, column);
            painter.text(
                pos2(right, corner.y + MATRIX_ROW / 2.0),
                Align2::RIGHT_CENTER,
                label,
                theme::bold(10.5),
                colour,
            );
        }
        widgets::paint_matrix(
            painter,
            palette,
            corner + vec2(0.0, MATRIX_ROW),
            &rows,
            palette.level(self.entry.depth),
        )
    }

    fn paint_styles(&self, painter: &Painter, cx: &Cx, corner: Pos2) {
        let (font, quiet) = (theme::sans(11.5), cx.palette.quiet);
        for (index, (name, value, swatch)) in self.entry.styles.iter().enumerate() {
            let right = corner + vec2(0.0, (index as f32 + 0.5) * MATRIX_ROW);
            let Some(swatch) = swatch else {
                painter.text(right, Align2::RIGHT_CENTER, format!("{name} {value}"), font.clone(), quiet);
                continue;
            };
            let patch = Rect::from_center_size(right - vec2(5.0, 0.0), vec2(10.0, 10.0));
            painter.rect(
                patch,
                2,
                theme::to_egui(*swatch),
                Stroke::new(1.0, quiet.gamma_multiply(0.5)),
                StrokeKind::Outside,
            );
            painter.text(right - vec2(15.0, 0.0), Align2::RIGHT_CENTER, name, font.clone(), quiet);
        }
    }
}

impl Chip {
    fn width(&self) -> f32 {
        self.text.size().x + 8.0
    }
}

fn title(ui: &Ui, cx: &Cx, entry: &Entry, status: Option<String>, width: f32) -> Arc<Galley> {
    let base = if cx.state.scene().trace.is_3d { "world" } else { "canvas" };
    let name = match (&entry.name, &entry.owner) {
        (Some(name), _) => name.clone(),
        (None, Some(owner)) => format!("{}  {owner}", entry.depth),
        (None, None) if entry.depth == 0 => format!("0  {base}"),
        (None, None) => entry.depth.to_string(),
    };
    let mut job = LayoutJob::single_section(name, TextFormat::simple(theme::bold(12.5), cx.palette.text));
    let remarks: Vec<String> = status.into_iter().chain(entry.remark.map(str::to_owned)).collect();
    if !remarks.is_empty() {
        job.append(&remarks.join(", "), 6.0, TextFormat::simple(theme::sans(12.5), cx.palette.text));
    }
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

fn chips(ui: &Ui, cx: &Cx, entry: &Entry, space: Space, is_open: bool) -> Vec<Chip> {
    let (state, palette) = (cx.state, cx.palette);
    let recipe = state.scene().recipe(entry, space);
    let mut chips = Vec::new();
    if let Some((source, _)) = entry.source.as_ref().filter(|_| recipe.is_from_below) {
        chips.push(chip(ui, source.clone(), palette.surface, palette.level(0)));
    } else if recipe.is_from_below {
        // A closed row has little width, and the level that it copies is right under it.
        let below =
            chip(ui, format!("level {}", entry.depth - 1), palette.surface, palette.level(entry.depth - 1));
        chips.extend((is_open || recipe.links.is_empty()).then_some(below));
    } else if recipe.omits_camera {
        chips.push(chip(ui, "camera left out".into(), palette.quiet, palette.surface));
    } else if recipe.links.is_empty() || entry.depth > 0 {
        chips.push(chip(ui, "identity".into(), palette.quiet, palette.surface));
    }
    let pose = state.shown_pose();
    for link in &recipe.links[recipe.links.len().saturating_sub(MAX_CHIPS)..] {
        let made_by = state.scene().trace[link.node].step.map(|step| step as usize);
        let symbol = chip(ui, state.scene().named_symbol(link, &pose), palette.text, palette.surface);
        chips.push(Chip {
            is_new: made_by.is_some() && made_by == state.stepper.step,
            factor: Some(link.node),
            ..symbol
        });
    }
    if recipe.links.len() > MAX_CHIPS {
        chips[0] = chip(ui, "…".into(), palette.quiet, Color32::TRANSPARENT);
    }
    chips
}

fn chip(ui: &Ui, text: String, ink: Color32, fill: Color32) -> Chip {
    Chip {
        text: widgets::clipped(ui, &text, theme::mono(11.0), ink, ui.available_width() - 50.0),
        fill,
        is_new: false,
        factor: None,
    }
}

/// Sets chips out in rows, and counts those. If they do not fit, an ellipsis stands for the earliest after those `kept`.
fn flow(
    mut chips: Vec<Chip>,
    kept: usize,
    ellipsis: Chip,
    width: f32,
    most_rows: usize,
) -> (Vec<(Vec2, Chip)>, usize) {
    let set_out = |chips: &[Chip]| {
        let (mut at, mut places) = (Vec2::ZERO, Vec::new());
        for chip in chips {
            if at.x + chip.width() > width {
                at = vec2(0.0, at.y + CHIP_ROW);
            }
            places.push(at);
            at.x += chip.width() + 3.0;
        }
        let rows = places.last().map_or(0, |last| 1 + (last.y / CHIP_ROW).round() as usize);
        (places, rows)
    };
    if set_out(&chips).1 > most_rows {
        chips.insert(kept, ellipsis);
        while chips.len() > kept + 1 && set_out(&chips).1 > most_rows {
            chips.remove(kept + 1);
        }
    }
    let (places, rows) = set_out(&chips);
    if rows > most_rows { (Vec::new(), 0) } else { (places.into_iter().zip(chips).collect(), rows) }
}
