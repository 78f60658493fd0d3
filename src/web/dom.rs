//! Short ways to say the few things that the page needs from the browser.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Document, Element, Event, EventTarget, HtmlElement, RequestCache, Response, Window};

use crate::workbook::Fetched;

#[wasm_bindgen(module = "/web/patch.js")]
extern "C" {
    /// Gives an element new HTML in place, so that the focus stays where it is.
    pub fn patch(element: &Element, html: &str);
}

pub fn window() -> Window {
    web_sys::window().expect("the workbench runs in a page")
}

pub fn document() -> Document {
    window().document().expect("the workbench runs in a page")
}

/// An element of index.html.
pub fn element(id: &str) -> HtmlElement {
    document().get_element_by_id(id).unwrap_or_else(|| panic!("the page has no #{id}")).unchecked_into()
}

/// Listens for as long as the page lives.
pub fn listen(target: &EventTarget, event: &str, handler: impl FnMut(Event) + 'static) {
    let handler = Closure::<dyn FnMut(Event)>::new(handler).into_js_value();
    target
        .add_event_listener_with_callback(event, handler.unchecked_ref())
        .expect("any target takes a listener");
}

/// Covers the workbench with a message, or uncovers it.
pub fn set_status(message: Option<&str>) {
    let status = element("status");
    status.set_text_content(message);
    status.set_hidden(message.is_none());
}

/// Starts fetching a file at once. A teacher's change to the workbook shows on the next reload.
pub fn fetch(folder: &str, file: &str) -> impl Future<Output = Fetched> + use<> {
    let options = web_sys::RequestInit::new();
    options.set_cache(if folder == "workbook" { RequestCache::NoCache } else { RequestCache::Default });
    let address = format!("{folder}/{}", js_sys::encode_uri_component(file)).replace("%2F", "/");
    let request = JsFuture::from(window().fetch_with_str_and_init(&address, &options));
    async move {
        let lost = |_| "the connection failed".to_owned();
        let response: Response = request.await.map_err(lost)?.unchecked_into();
        if !response.ok() {
            return Err(format!("the server answered {}", response.status()));
        }
        let bytes = JsFuture::from(response.array_buffer().map_err(lost)?).await.map_err(lost)?;
        Ok(js_sys::Uint8Array::new(&bytes).to_vec())
    }
}

/// Hears an event before anything in the page does.
pub fn intercept(event: &str, handler: impl FnMut(Event) + 'static) {
    let handler = Closure::<dyn FnMut(Event)>::new(handler).into_js_value();
    window()
        .add_event_listener_with_callback_and_bool(event, handler.unchecked_ref(), true)
        .expect("the window takes a listener");
}

pub fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

pub fn all(within: &Element, selector: &str) -> Vec<Element> {
    let Ok(found) = within.query_selector_all(selector) else { return Vec::new() };
    (0..found.length()).filter_map(|index| found.get(index)?.dyn_into().ok()).collect()
}

/// Of an input, a menu or a text area.
pub fn value(control: &Element) -> String {
    js_sys::Reflect::get(control, &"value".into())
        .ok()
        .and_then(|value| value.as_string())
        .unwrap_or_default()
}

pub fn set_value(control: &Element, value: &str) {
    js_sys::Reflect::set(control, &"value".into(), &value.into()).ok();
}

pub fn focus(element: &Element) {
    element.dyn_ref::<HtmlElement>().map(HtmlElement::focus);
}

/// Puts the focus in a text field, if there is one, with its text selected.
pub fn select_text(selector: &str) {
    if let Some(field) = find(selector).and_then(|it| it.dyn_into::<web_sys::HtmlInputElement>().ok()) {
        field.focus().ok();
        field.select();
    }
}

pub fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

/// The same text again would be read aloud again.
pub fn set_text(element: &Element, text: &str) {
    if element.text_content().as_deref() != Some(text) {
        element.set_text_content(Some(text));
    }
}

/// Shows a message about the student's work above the page, or takes it away.
pub fn set_alert(message: Option<&str>) {
    element("alert").set_hidden(message.is_none());
    set_text(&element("alarm"), message.unwrap_or_default());
}

pub fn scroll_to(element: &Element, place: web_sys::ScrollLogicalPosition) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(place);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// The site's address, without a fragment.
pub fn site() -> String {
    window().location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

/// Sets an attribute of the root, by which the style sheets arrange the page.
pub fn set_mode(attribute: &str, is_on: bool) {
    document().document_element().map(|root| root.toggle_attribute_with_force(attribute, is_on));
}
