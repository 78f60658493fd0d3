//! A panic or a lost GPU reloads the page, and the workbench comes back as it was. See web/recover.js.

use eframe::egui_wgpu::RenderState;
use wasm_bindgen::prelude::*;

use super::dom;
use crate::app::{Command, Document, State};
use crate::workbook::kept;

const LOST_GPU: &str = "The browser took the graphics card away from the workbench.";

#[wasm_bindgen(module = "/web/recover.js")]
extern "C" {
    pub fn remember(name: &str, text: &str);
    pub fn recall(name: &str) -> Option<String>;
    fn recover(cause: &str);
    #[wasm_bindgen(js_name = reloadWithUnsaved)]
    pub fn reload_with_unsaved(fragment: &str);
}

/// In the site as it is shipped, a panic is a bare trap, which web/recover.js meets by itself.
#[cfg(not(site))]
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
    remember("program", &kept::store(&document.source));
    remember("origin", &serde_json::to_string(&document.origin).unwrap_or_default());
}

pub fn remember_sight(state: &State) {
    remember("sight", &kept::encode(&state.sight()));
}

/// What puts things back, after a reload that a fault brought about.
pub fn resumption() -> Option<[Command; 2]> {
    let source = kept::restore(&recall("program")?).ok()?;
    let origin = serde_json::from_str(&recall("origin")?).ok()?;
    let sight = recall("sight").and_then(|sight| kept::decode(&sight).ok()).unwrap_or_default();
    let notice = format!("{} It has started again, with your work.", recall("cause")?);
    Some([Command::Restore { source, origin, sight }, Command::Notify(Some(notice))])
}

/// The program that has brought the workbench down twice running, if there is one.
pub fn culprit() -> Option<String> {
    recall("repeated")
        .and(recall("program"))
        .and_then(|it| kept::restore(&it).ok())
        .map(|it| it.text().to_owned())
}
