//! Moving a joint changes little but the picture. So a piece of the workbench that the reader is leaving
//! alone, and that would say the same again, is not laid out: its shapes and its controls are put back.

use std::hash::{BuildHasher, Hash};

use egui::epaint::ClippedShape;
use egui::{Event, Id, Rect, Sense, Ui, UiBuilder};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::landmark::{self, Landmarks};
use super::panels::Cx;
use super::theme::Palette;
use super::{Hover, State};

/// All of egui's fades and scrolls are over after so many seconds and passes.
const SETTLING: (f64, u32) = (0.35, 3);

#[derive(Default)]
pub struct Memos {
    setting: Option<Setting>,
    /// How full the fonts' texture is. When it is emptied, older text points at the wrong glyphs.
    fill: f32,
    now: f64,
    /// Where the pointer is, and where it was pressed.
    pointers: [Option<egui::Pos2>; 2],
    pieces: FxHashMap<Id, Piece>,
}

/// What any piece may depend on, beside its own key.
#[derive(PartialEq)]
struct Setting {
    edition: u32,
    hover: Hover,
    step: Option<usize>,
    item: Option<usize>,
    palette: *const Palette,
    pixels_per_point: f32,
}

struct Piece {
    key: u64,
    /// The rectangle that it is given, and the one that it is clipped to.
    rects: [Rect; 2],
    calm_since: f64,
    calm_passes: u32,
    kept: Option<Kept>,
}

struct Kept {
    shapes: Vec<ClippedShape>,
    controls: Vec<(Rect, Id, Sense)>,
    landmarks: Landmarks,
}

impl Memos {
    pub fn begin_pass(&mut self, ui: &Ui, state: &State) {
        let (ctx, palette, pixels_per_point) = (ui.ctx(), Palette::of(ui), ui.pixels_per_point());
        let (edition, hover, step, item) =
            (state.edition, state.hover.clone(), state.stepper.step, state.focus.item);
        let setting = Some(Setting { edition, hover, step, item, palette, pixels_per_point });
        let has_input = ui.input(|input| {
            self.now = input.time;
            self.pointers = [input.pointer.latest_pos(), input.pointer.press_origin()];
            let only_moves = |event: &Event| matches!(event, Event::PointerMoved(_) | Event::MouseMoved(_));
            // After a touch, a list may coast for long.
            !input.events.iter().all(only_moves) || input.is_scrolling() || input.has_touch_screen()
        });
        let fill = ctx.fonts_mut(|fonts| fonts.font_atlas_fill_ratio());
        let is_disturbed = has_input
            || setting != self.setting
            || fill < self.fill
            || ctx.any_popup_open()
            || ctx.memory(|memory| memory.focused()).is_some_and(|id| ctx.dragged_id() != Some(id))
            // A screen reader is told only of what is laid out.
            || ctx.accesskit_node_builder(egui::accesskit_root_id(), |_| ()).is_some();
        if is_disturbed {
            self.pieces.clear();
        }
        (self.setting, self.fill) = (setting, fill);
    }
}

/// Shows a piece in a child of `ui`. `key` must cover whatever it shows that a joint or the clock can change.
pub fn show(
    ui: &mut Ui,
    cx: &mut Cx,
    name: &str,
    rect: Rect,
    key: impl Hash,
    mut contents: impl FnMut(&mut Ui, &mut Cx),
) {
    show_keyed(ui, cx, name, rect, FxBuildHasher.hash_one(key), &mut contents);
}

fn show_keyed(
    ui: &mut Ui,
    cx: &mut Cx,
    name: &str,
    rect: Rect,
    key: u64,
    contents: &mut dyn FnMut(&mut Ui, &mut Cx),
) {
    let Memos { now, pointers, pieces, .. } = &mut cx.memos;
    let (id, rects) = (ui.scope_id().with(name), [rect, ui.clip_rect()]);
    let is_touched = pointers.iter().flatten().any(|at| rect.expand(8.0).contains(*at));
    let fresh = || Piece { key, rects, calm_since: *now, calm_passes: 0, kept: None };
    let piece = pieces.entry(id).or_insert_with(fresh);
    if is_touched || (piece.key, piece.rects) != (key, rects) {
        *piece = fresh();
    }
    if let Some(kept) = &piece.kept {
        // As a child would, so that later controls keep their ids.
        ui.skip_ahead_auto_ids(1);
        return kept.put_back(ui);
    }
    piece.calm_passes += 1;
    let marks = (*now - piece.calm_since > SETTLING.0 && piece.calm_passes >= SETTLING.1).then(|| marks(ui));
    contents(&mut ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect)), cx);
    if let (Some(marks), Some(piece)) = (marks, cx.memos.pieces.get_mut(&id)) {
        piece.kept = Some(Kept::since(ui, marks));
    }
}

/// How many shapes, widgets and landmarks there are so far.
fn marks(ui: &Ui) -> [usize; 3] {
    let (ctx, layer) = (ui.ctx(), ui.layer_id());
    [
        ctx.graphics_mut(|graphics| graphics.entry(layer).next_idx().0),
        ctx.viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).count()),
        landmark::count(ctx),
    ]
}

impl Kept {
    fn since(ui: &Ui, [shapes, widgets, landmarks]: [usize; 3]) -> Self {
        let (ctx, layer) = (ui.ctx(), ui.layer_id());
        Self {
            shapes: ctx.graphics_mut(|all| all.entry(layer).all_entries().skip(shapes).cloned().collect()),
            controls: ctx.viewport(|viewport| {
                let added = viewport.this_pass.widgets.get_layer(layer).skip(widgets);
                added
                    .filter(|it| it.sense.interactive())
                    .map(|it| (it.interact_rect, it.id, it.sense))
                    .collect()
            }),
            landmarks: landmark::since(ctx, landmarks),
        }
    }

    fn put_back(&self, ui: &Ui) {
        ui.ctx().graphics_mut(|all| {
            let list = all.entry(ui.layer_id());
            self.shapes.iter().for_each(|it| _ = list.add(it.clip_rect, it.shape.clone()));
        });
        // egui finds what a press hits among the controls of the pass before.
        for &(rect, id, sense) in &self.controls {
            ui.interact(rect, id, sense);
        }
        landmark::put_back(ui.ctx(), &self.landmarks);
    }
}
