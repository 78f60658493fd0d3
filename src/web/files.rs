//! Files in and out of the page.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, Event};

#[wasm_bindgen(module = "/web/files.js")]
extern "C" {
    #[wasm_bindgen(js_name = readFiles)]
    fn read_files(event: &Event) -> js_sys::Promise;
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = dateAndTime)]
    pub fn date_and_time(milliseconds: f64) -> String;
    #[wasm_bindgen(js_name = copy)]
    fn start_copy(field: &Element) -> js_sys::Promise;
    #[wasm_bindgen(js_name = pause)]
    fn start_pause(milliseconds: u32) -> js_sys::Promise;
}

/// Paths, each with its bytes.
pub type Files = Vec<(String, Vec<u8>)>;

/// The files of a drop, or of a file input's change. The reading starts at once, as it must.
pub fn read(event: &Event) -> impl Future<Output = Result<Files, String>> + use<> {
    let reading = JsFuture::from(read_files(event));
    async move {
        reading.await.map(|pairs| from_pairs(&pairs)).map_err(|error| {
            let message = error.dyn_ref::<js_sys::Error>().map(|error| String::from(error.message()));
            format!("The files cannot be read. {}", message.unwrap_or_default())
        })
    }
}

pub fn from_pairs(pairs: &JsValue) -> Files {
    let file = |pair: JsValue| {
        let pair = js_sys::Array::from(&pair);
        (pair.get(0).as_string().unwrap_or_default(), js_sys::Uint8Array::new(&pair.get(1)).to_vec())
    };
    js_sys::Array::from(pairs).iter().map(file).collect()
}

pub async fn pause(milliseconds: u32) {
    JsFuture::from(start_pause(milliseconds)).await.ok();
}

/// Selects a field's text, and returns whether the browser has let it be copied.
pub async fn copy(field: &Element) -> bool {
    JsFuture::from(start_copy(field)).await.is_ok()
}
