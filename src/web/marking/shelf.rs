//! Keeps the files that the marking page has been given. See web/shelf.js.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::web::files::{self, Files};
use crate::web::local::site_name;

#[wasm_bindgen(module = "/web/shelf.js")]
extern "C" {
    #[wasm_bindgen(js_name = take)]
    fn start_take(name: &str, key: &str) -> Promise;
    #[wasm_bindgen(js_name = keep)]
    fn start_keep(name: &str, key: &str, value: JsValue) -> Promise;
}

fn database() -> String {
    format!("{}:marking.1", site_name())
}

pub async fn take(key: &str) -> Files {
    let found = JsFuture::from(start_take(&database(), key)).await.ok().filter(Array::is_array);
    found.map(|pairs| files::from_pairs(&pairs)).unwrap_or_default()
}

/// Returns whether there was room.
pub async fn keep(key: &str, files: &Files) -> bool {
    let pairs: Array =
        files.iter().map(|(path, bytes)| Array::of2(&path.into(), &Uint8Array::from(&bytes[..]))).collect();
    JsFuture::from(start_keep(&database(), key, pairs.into())).await.is_ok()
}
