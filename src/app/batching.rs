//! egui makes a call to the GPU wherever the clip changes, and each call costs more than the shapes in it.

use egui::layers::ShapeIdx;
use egui::{Color32, Shape, Ui};

/// Leaves out the boxes that cannot be seen, and frees each shape that lies wholly within its clip from it.
pub fn merge(ui: &Ui) {
    let whole = ui.clip_rect();
    ui.ctx().graphics_mut(|graphics| {
        let shapes = graphics.entry(ui.layer_id());
        for index in 0..shapes.next_idx().0 {
            shapes.mutate_shape(ShapeIdx(index), |it| match &it.shape {
                Shape::Rect(rect) if rect.fill == Color32::TRANSPARENT && rect.stroke.is_empty() => {
                    (it.shape, it.clip_rect) = (Shape::Noop, whole)
                }
                Shape::Noop => it.clip_rect = whole,
                shape
                    if it.clip_rect != whole && it.clip_rect.contains_rect(shape.visual_bounding_rect()) =>
                {
                    it.clip_rect = whole
                }
                _ => {}
            });
        }
    });
}
