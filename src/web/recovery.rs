//! A panic or a lost GPU reloads the page, and the workbench comes back as it was. See web/recover.js.

use eframe::egui_wgpu::RenderState;
use wasm_bindgen::prelude::*;

use super::dom;
use super::keeper::{Keeper, slot_of};
use crate::app::{Command, Document, Origin, State};
use crate::program::Source;
use crate::workbook::kept;

const LOST_GPU: &str = "The browser took the graphics card away from the workbench.";

#[wasm_bindgen(module = "/web/recover.js")]
extern "C" {
    pub fn remember(name: &str, text: &str);
    pub fn recall(name: &str) -> Option<String>;
    fn recover(cause: &str);
}

pub fn watch_for_panics() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        recover("The workbench met a fault of its own.");
    }));
}

pub fn watch_gpu(webgpu: Option<&RenderState>) {
    webgpu.iter().for_each(|gpu| gpu.device.set_device_lost_callback(|_, _| recover(LOST_GPU)));
    dom::listen(&dom::element("surface"), "webglcontextlost", |_| recover(LOST_GPU));
}

pub fn remember_document(document: &Document) {
    remember("name", document.source.name());
    remember("text", document.source.text());
    remember("slot", &slot_of(document));
    remember("origin", &serde_json::to_string(&document.origin).unwrap_or_default());
}

pub fn remember_view(state: &State) {
    remember("view", &kept::encode(&state.view_state()));
}

/// What puts things back, after a reload that a fault brought about or that let a frame go.
pub async fn resumption(keeper: &Keeper) -> Option<[Command; 2]> {
    let origin = serde_json::from_str(&recall("origin")?).ok()?;
    let stored = keeper.store().current(&recall("slot")?).filter(|_| matches!(origin, Origin::Own(_)));
    let with_files = match stored {
        Some(version) => keeper.source(&version.id).await.ok(),
        None => None,
    };
    let source = with_files.unwrap_or(Source::new("").named(&recall("name")?)).edited(&recall("text")?);
    let view = recall("view").and_then(|view| kept::decode(&view).ok()).unwrap_or_default();
    let notice = recall("cause").map(|cause| format!("{cause} It has started again, with your work."));
    Some([Command::Restore { source, origin, view }, Command::Notify(notice)])
}

/// The program that has brought the workbench down twice running, if there is one.
pub fn culprit() -> Option<String> {
    recall("repeated").and(recall("text"))
}
