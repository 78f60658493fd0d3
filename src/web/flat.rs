//! 2D pictures on canvas elements that lie under egui's surface, which has a hole cleared over each.
//!
//! They are not `egui::EmbeddedView`s, because eframe hands the pointer to those, and the picture
//! needs it in egui.

use egui::{Rect, Ui};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::dom;
use crate::app::Painter;
use crate::render::{self, Picture, View};

#[derive(Default)]
pub struct CanvasPainter(Vec<Sheet>);

struct Sheet {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    /// Where it is in CSS pixels, while it is shown.
    placed: Option<Rect>,
}

impl Painter for CanvasPainter {
    fn show(&mut self, ui: &Ui, slot: usize, rect: Rect, fresh: Option<(&Picture, &View)>) {
        self.0.resize_with(self.0.len().max(slot + 1), Sheet::new);
        let sheet = &mut self.0[slot];
        ui.painter().add(egui::Shape::Clear(rect));
        // eframe only lets WebGPU's surface be see-through once a view has been shown beneath it.
        if sheet.placed.is_none() {
            egui::EmbeddedView::new(egui::Id::unique("beneath"))
                .below()
                .show_in(ui, Rect::from_min_size(rect.min, egui::Vec2::ONE));
            ui.ctx().request_repaint();
        }
        sheet.place(Some(rect * ui.ctx().zoom_factor()));
        if let Some((picture, view)) = fresh {
            let pixels = (rect.size() * ui.pixels_per_point()).round();
            if (sheet.canvas.width(), sheet.canvas.height()) != (pixels.x as u32, pixels.y as u32) {
                sheet.canvas.set_width(pixels.x as u32);
                sheet.canvas.set_height(pixels.y as u32);
            }
            render::canvas::paint(&sheet.context, picture, view, ui.pixels_per_point().into());
        }
    }

    fn hide(&mut self, slot: usize) {
        self.0.get_mut(slot).into_iter().for_each(|sheet| sheet.place(None));
    }
}

impl Sheet {
    fn new() -> Self {
        let create = || {
            let canvas: HtmlCanvasElement = dom::document().create_element("canvas").ok()?.unchecked_into();
            canvas.set_hidden(true);
            dom::element("workbench").append_child(&canvas).ok()?;
            Some(Self { context: canvas.get_context("2d").ok()??.unchecked_into(), canvas, placed: None })
        };
        create().expect("every browser has a 2D canvas")
    }

    fn place(&mut self, rect: Option<Rect>) {
        if std::mem::replace(&mut self.placed, rect) == rect {
            return;
        }
        self.canvas.set_hidden(rect.is_none());
        if let Some(rect) = rect {
            let (Rect { min, .. }, size) = (rect, rect.size());
            self.canvas.style().set_css_text(&format!(
                "left:{}px;top:{}px;width:{}px;height:{}px",
                min.x, min.y, size.x, size.y
            ));
        }
    }
}
