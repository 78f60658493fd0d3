//! The page around the workbench: it loads the workbook, starts eframe, and wires the two together.

mod api;
mod backlog;
mod database;
mod dom;
mod editor;
mod embed;
mod exercise;
mod files;
mod flat;
mod focus;
mod form;
mod hang;
mod keeper;
mod library;
mod library_view;
mod local;
mod marking;
mod page;
mod panes;
mod playground;
mod present;
mod reader;
mod recovery;
mod share;
mod solid;
mod storage;
mod work;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::app::{Command, Painter, Painters, Switch, WgpuPainter, Workbench};
use crate::trace::typeface;
use crate::workbook::Workbook;
use reader::Reader;

type Shared = Rc<RefCell<Workbench>>;

const NO_GPU: &str = "The workbench needs WebGPU or WebGL2, and this browser could start neither. \
    Turn on hardware acceleration, or try another browser. You can still read the lessons.";

#[wasm_bindgen(module = "/web/gpu.js")]
extern "C" {
    #[wasm_bindgen(js_name = hasWebGpu)]
    async fn has_webgpu() -> JsValue;
}

#[wasm_bindgen(module = "/web/libraries.js")]
extern "C" {
    #[wasm_bindgen(js_name = fetchLibrary)]
    fn fetch_library(path: &str) -> Option<String>;
}

struct App(Shared, Rc<Reader>);

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.borrow_mut().ui(ui);
        self.1.follow_workbench();
        backlog::attend(&self.0, &self.1);
    }
}

pub fn main() {
    recovery::watch_for_panics();
    crate::program::fetch_libraries_with(fetch_library);
    wasm_bindgen_futures::spawn_local(async {
        let requests = typeface::FILES.map(|file| dom::fetch("fonts", file));
        let (workbook, mut fonts) = (Rc::new(load_workbook().await), Vec::new());
        for (request, file) in requests.into_iter().zip(typeface::FILES) {
            match request.await {
                Ok(font) => fonts.push(font),
                Err(why) => {
                    return dom::set_status(Some(&format!(
                        "fonts/{file} cannot be read: {why}. Reload the page to try again."
                    )));
                }
            }
        }
        typeface::FETCHED.get_or_init(|| fonts);
        let reader = Reader::start(workbook.clone()).await;
        match start_workbench(workbook, reader.clone()).await {
            Ok((workbench, backend)) => {
                workbench.borrow_mut().state.defers_edits = true;
                let bench = workbench.clone();
                dom::listen(&dom::window(), "imagedecoded", move |_| bench.borrow_mut().paint_afresh());
                focus::install(workbench.clone());
                present::install(workbench.clone());
                share::install(workbench.clone());
                reader.attach(workbench.clone()).await;
                dom::set_status(None);
                reader.editor().inspect(|editor| api::install(workbench, Rc::clone(editor), backend));
            }
            Err(error) => {
                web_sys::console::error_1(&error);
                dom::set_status(Some(NO_GPU));
            }
        }
    });
}

async fn load_workbook() -> Workbook {
    let mut workbook = Workbook::default();
    loop {
        // Each round's requests are all under way before the first is awaited.
        let requests: Vec<_> =
            workbook.wanted().into_iter().map(|file| (dom::fetch("workbook", &file), file)).collect();
        if requests.is_empty() {
            return workbook;
        }
        for (request, file) in requests {
            workbook.supply(&file, request.await);
        }
    }
}

/// Returns the workbench, and the name of the GPU back end that started.
async fn start_workbench(
    workbook: Rc<Workbook>,
    reader: Rc<Reader>,
) -> Result<(Shared, &'static str), JsValue> {
    let canvas: HtmlCanvasElement = dom::element("surface").unchecked_into();
    let (renderer, backend, webgl) = if has_webgpu().await.is_truthy() {
        (eframe::Renderer::Wgpu, "webgpu", None)
    } else {
        let painter = solid::WebGlPainter::new(&canvas).ok_or("there is no WebGL2")?;
        (eframe::Renderer::Glow, "webgl2", Some(Box::new(painter) as Box<dyn Painter>))
    };
    let started = Rc::new(RefCell::new(None));
    let slot = started.clone();
    let create = move |creation: &eframe::CreationContext| {
        let gpu = creation.wgpu_render_state.clone();
        recovery::watch_gpu(gpu.as_ref());
        let solid = gpu.map(|gpu| Box::new(WgpuPainter::new(gpu)) as _).or(webgl);
        let painters = Painters::new(Box::new(flat::CanvasPainter::default()), solid);
        let workbench = Rc::new(RefCell::new(Workbench::new(&creation.egui_ctx, workbook, painters)));
        follow_settings(&creation.egui_ctx, &workbench);
        slot.replace(Some((workbench.clone(), backend)));
        Ok(Box::new(App(workbench, reader)) as _)
    };
    let options = eframe::WebOptions { renderer, dithering: false, ..Default::default() };
    // eframe takes the focus as it starts, which it cannot do while its place is inert.
    let place = dom::element("workbench");
    place.set_inert(true);
    let outcome = eframe::WebRunner::new().start(canvas, options, Box::new(create)).await;
    place.set_inert(false);
    outcome?;
    started.take().ok_or_else(|| "eframe started without the workbench".into())
}

/// Keeps the workbench to the page's theme, and to the reader's wish for less motion.
fn follow_settings(context: &egui::Context, workbench: &Shared) {
    let context = context.clone();
    let set_theme = move || {
        let theme = dom::document().document_element().and_then(|root| root.get_attribute("data-theme"));
        context.set_theme(if theme.as_deref() == Some("dark") {
            egui::Theme::Dark
        } else {
            egui::Theme::Light
        });
        context.request_repaint();
    };
    set_theme();
    dom::listen(&dom::window(), "themechange", move |_| set_theme());

    if let Ok(Some(query)) = dom::window().match_media("(prefers-reduced-motion: reduce)") {
        let (workbench, asked) = (workbench.clone(), query.clone());
        let set_motion = move || {
            drop(workbench.borrow_mut().apply(Command::SetOption(Switch::ReducedMotion, asked.matches())))
        };
        set_motion();
        dom::listen(&query, "change", move |_| set_motion());
    }
}
