//! 3D pictures on a surface that WebGL2 paints.

use std::sync::Arc;
use std::task::Poll;

use eframe::egui_glow::CallbackFn;
use egui::{PaintCallback, PaintCallbackInfo, Rect, Ui};
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};

use crate::app::{Painter, SLOTS};
use crate::render::gpu::Readback;
use crate::render::gpu::webgl::Renderer;
use crate::render::{Picture, View};

pub struct WebGlPainter {
    gl: WebGl2RenderingContext,
    renderers: [Option<Renderer>; SLOTS],
    /// Each copies its slot's latest picture to the surface.
    copiers: [Option<Arc<CallbackFn>>; SLOTS],
}

impl WebGlPainter {
    /// This has to come before eframe asks the canvas for its context, since the first to ask chooses the
    /// settings, and a picture cannot be copied to a multisampled canvas.
    pub fn new(canvas: &HtmlCanvasElement) -> Option<Self> {
        let settings = WebGlContextAttributes::new();
        settings.set_antialias(false);
        settings.set_depth(false);
        let gl = canvas.get_context_with_context_options("webgl2", &settings).ok()??.unchecked_into();
        Some(Self { gl, renderers: Default::default(), copiers: Default::default() })
    }
}

impl Painter for WebGlPainter {
    fn show(&mut self, ui: &Ui, slot: usize, rect: Rect, fresh: Option<(&Picture, &View)>) {
        if let Some((picture, view)) = fresh {
            let renderer = &mut self.renderers[slot];
            *renderer = renderer.take().or_else(|| Renderer::new(&self.gl));
            let Some(renderer) = renderer else { return };
            let painted = renderer.paint(picture, view, ui.pixels_per_point().into());
            self.copiers[slot] = Some(Arc::new(CallbackFn::new(move |place: PaintCallbackInfo, _| {
                // Its own figures in pixels stop at the screen's edges, which would squeeze the picture.
                let Rect { min, max } = place.viewport * place.pixels_per_point;
                let height = place.screen_size_px[1] as f32;
                let [left, bottom, right, top] =
                    [min.x, height - max.y, max.x, height - min.y].map(|edge| edge.round() as i32);
                painted.show(left, bottom, right, top);
            })));
        }
        if let Some(callback) = self.copiers[slot].clone() {
            ui.painter().add(PaintCallback { rect, callback });
        }
    }

    fn read_back(&self, picture: &Picture, view: &View, pixels_per_point: f64) -> Option<Readback> {
        let mut renderer = Renderer::new(&self.gl)?;
        let mut pixels = renderer.paint(picture, view, pixels_per_point).read();
        Some(Box::new(move || Poll::Ready(pixels.take())))
    }
}
