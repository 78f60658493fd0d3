//! 3D pictures on a surface that wgpu paints: the desktop's, or WebGPU's.

use std::sync::Arc;

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState, ScreenDescriptor};
use egui::mutex::Mutex;
use egui::{Rect, TextureId, Ui};

use super::{Painter, SLOTS, show_texture};
use crate::render::gpu::{Readback, Renderer};
use crate::render::{Picture, View};

pub struct WgpuPainter {
    gpu: RenderState,
    slots: [Slot; SLOTS],
}

#[derive(Default)]
struct Slot {
    renderer: Option<Renderer>,
    texture: Option<(TextureId, wgpu::TextureView)>,
    pending: Pending,
}

/// A picture's commands wait to be submitted with egui's own, since each submission costs a flush.
/// They outlast a pass that is never painted.
#[derive(Clone, Default)]
struct Pending(Arc<Mutex<Option<wgpu::CommandBuffer>>>);

impl WgpuPainter {
    pub fn new(gpu: RenderState) -> Self {
        Self { gpu, slots: Default::default() }
    }
}

impl Painter for WgpuPainter {
    fn show(&mut self, ui: &Ui, slot: usize, rect: Rect, fresh: Option<(&Picture, &View)>) {
        let (gpu, slot) = (&self.gpu, &mut self.slots[slot]);
        if let Some((picture, view)) = fresh {
            let renderer = slot.renderer.get_or_insert_with(|| Renderer::new(&gpu.device, &gpu.queue));
            let (commands, texture) = renderer.encode(picture, view, ui.pixels_per_point().into());
            *slot.pending.0.lock() = Some(commands);
            let (mut egui, filter) = (gpu.renderer.write(), wgpu::FilterMode::Linear);
            if slot.texture.as_ref().is_none_or(|(_, known)| *known != texture) {
                slot.texture.iter().for_each(|(id, _)| egui.free_texture(id));
                slot.texture = Some((egui.register_native_texture(&gpu.device, &texture, filter), texture));
            }
        }
        ui.painter().add(Callback::new_paint_callback(rect, slot.pending.clone()));
        slot.texture.iter().for_each(|(id, _)| show_texture(ui, *id, rect));
    }

    fn read_back(&self, picture: &Picture, view: &View, pixels_per_point: f64) -> Option<Readback> {
        Some(Renderer::new(&self.gpu.device, &self.gpu.queue).read(picture, view, pixels_per_point))
    }
}

impl CallbackTrait for Pending {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        _: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        self.0.lock().take().into_iter().collect()
    }

    fn paint(&self, _: egui::PaintCallbackInfo, _: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {}
}
