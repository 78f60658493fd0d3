//! The database that holds the student's records. See web/database.js.

use std::rc::Rc;

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::workbook::work::Store;

#[wasm_bindgen(module = "/web/database.js")]
extern "C" {
    #[wasm_bindgen(js_name = open)]
    fn start_open(name: &str, large: Array, on_change: JsValue) -> Promise;
    #[wasm_bindgen(js_name = read)]
    fn start_read(ids: Array) -> Promise;
    #[wasm_bindgen(js_name = write)]
    fn start_write(changes: Array) -> Promise;
}

/// Ids, each with its record or with none.
pub type Entries = Vec<(String, Option<Rc<str>>)>;

/// `on_change` is given what another tab has added, and what it has removed.
pub async fn open(name: &str, on_change: impl Fn(Entries, Entries) + 'static) -> Option<Entries> {
    let on_change = Closure::<dyn Fn(JsValue, JsValue)>::new(move |added, removed| {
        on_change(entries(added), entries(removed))
    });
    let large = Store::LARGE.into_iter().map(JsValue::from).collect();
    JsFuture::from(start_open(name, large, on_change.into_js_value())).await.ok().map(entries)
}

pub async fn read(ids: &[String]) -> Option<Entries> {
    JsFuture::from(start_read(ids.iter().map(JsValue::from).collect())).await.ok().map(entries)
}

/// The writing starts at once. It ends by saying whether all of it was stored.
pub fn write(changes: &Entries) -> impl Future<Output = bool> + use<> {
    let pair = |(id, record): &(String, Option<Rc<str>>)| {
        Array::of2(&id.into(), &record.as_deref().map_or(JsValue::NULL, JsValue::from))
    };
    let writing = JsFuture::from(start_write(changes.iter().map(pair).collect()));
    async move { writing.await.is_ok() }
}

fn entries(pairs: JsValue) -> Entries {
    let entry =
        |pair: Array| (pair.get(0).as_string().unwrap_or_default(), pair.get(1).as_string().map(Rc::from));
    Array::from(&pairs).iter().map(|pair| entry(pair.unchecked_into())).collect()
}
