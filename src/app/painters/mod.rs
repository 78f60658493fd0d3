//! Gets a picture onto egui's surface, and paints it again only when it has changed.

mod portable;

use egui::{Color32, Rect, TextureId, Ui, pos2};

pub use portable::WgpuPainter;

use crate::render::gpu::Readback;
use crate::render::{Picture, View};

/// The program's picture, and the one beside it when two are compared.
pub const SLOTS: usize = 2;

/// Paints 2D pictures or 3D ones, in whatever way the platform has.
pub trait Painter {
    /// Shows a slot's picture in a rectangle. It is the same as last time unless `fresh` is given.
    fn show(&mut self, ui: &Ui, slot: usize, rect: Rect, fresh: Option<(&Picture, &View)>);

    /// The slot was not shown by this painter in this pass. Only the painter of 2D pictures is told.
    fn hide(&mut self, _slot: usize) {}

    /// Paints a 3D picture apart from the screen, and starts to bring it back.
    fn read_back(&self, _: &Picture, _: &View, _pixels_per_point: f64) -> Option<Readback> {
        None
    }
}

pub struct Painters {
    flat: Box<dyn Painter>,
    solid: Option<Box<dyn Painter>>,
    slots: [Slot; SLOTS],
}

#[derive(Default)]
struct Slot {
    /// What was last painted, and at how many pixels per point.
    painted: Option<(Picture, View, f32)>,
    shown_flat: bool,
}

impl Painters {
    /// With no painter for them, 3D pictures are left blank.
    pub fn new(flat: Box<dyn Painter>, solid: Option<Box<dyn Painter>>) -> Self {
        Self { flat, solid, slots: Default::default() }
    }

    pub(super) fn show(&mut self, ui: &Ui, index: usize, rect: Rect, picture: Picture, view: View) {
        let slot = &mut self.slots[index];
        let wanted = (picture, view, ui.pixels_per_point());
        // The old picture goes first, since it may be all that keeps a large trace alive.
        let fresh =
            slot.painted.take().is_none_or(|painted| painted != wanted).then_some((&wanted.0, &wanted.1));
        if !wanted.0.main.scene.trace.is_3d {
            self.flat.show(ui, index, rect, fresh);
            slot.shown_flat = true;
        } else if let Some(solid) = &mut self.solid {
            solid.show(ui, index, rect, fresh);
        }
        slot.painted = Some(wanted);
    }

    pub(super) fn painted(&self) -> Option<(Picture, View)> {
        self.slots[0].painted.as_ref().map(|(picture, view, _)| (picture.clone(), *view))
    }

    pub(super) fn forget(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.painted = None);
    }

    pub(super) fn read_back(
        &self,
        picture: &Picture,
        view: &View,
        pixels_per_point: f64,
    ) -> Option<Readback> {
        self.solid.as_ref()?.read_back(picture, view, pixels_per_point)
    }

    pub(super) fn end_pass(&mut self) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if !std::mem::take(&mut slot.shown_flat) {
                self.flat.hide(index);
            }
        }
    }
}

/// Paints on the CPU, into a texture.
#[cfg(not(target_arch = "wasm32"))]
#[derive(Default)]
pub struct RasterPainter([Option<egui::TextureHandle>; SLOTS]);

#[cfg(not(target_arch = "wasm32"))]
impl Painter for RasterPainter {
    fn show(&mut self, ui: &Ui, slot: usize, rect: Rect, fresh: Option<(&Picture, &View)>) {
        if let Some((picture, view)) = fresh {
            let image = crate::render::raster::paint(picture, view, ui.pixels_per_point().into());
            let image = egui::ColorImage::from_rgba_premultiplied(image.size, &image.rgba);
            self.0[slot] = Some(ui.ctx().load_texture("picture", image, egui::TextureOptions::LINEAR));
        }
        self.0[slot].iter().for_each(|texture| show_texture(ui, texture.id(), rect));
    }
}

fn show_texture(ui: &Ui, texture: TextureId, rect: Rect) {
    ui.painter().image(texture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
}
