//! The dialog that shares what is in the workbench: as a link, as an iframe, or as a file.

use std::task::Poll;

use wasm_bindgen::{Clamped, JsCast};
use wasm_bindgen_futures::spawn_local;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlDialogElement, ImageData};

use super::{Shared, dom, embed, files, page};
use crate::app::{State, Switch};
use crate::render::{self, Picture, View};
use crate::workbook::{escape, kept, stem};

/// An exported picture has this many pixels for each point on the screen.
const SHARPNESS: f64 = 2.0;

/// The fragment of a link to the program as it is being looked at, without the `#/`.
pub fn fragment(state: &State) -> String {
    format!("{}/{}", page::OPEN, kept::to_link(&state.document.source, Some(state.view_state())))
}

pub fn install(workbench: Shared) {
    let dialog: HtmlDialogElement = dom::element("sharing").unchecked_into();
    let (shown, bench) = (dialog.clone(), workbench.clone());
    dom::listen(&dom::element("share"), "click", move |_| {
        fill(&bench.borrow().state);
        shown.show_modal().ok();
    });
    dom::listen(&dialog, "click", move |event| {
        let Some(act) = dom::target(&event).and_then(|control| control.get_attribute("data-act")) else {
            return;
        };
        let workbench = workbench.clone();
        spawn_local(async move {
            let outcome = carry_out(&act, &workbench).await;
            dom::element("shared").set_text_content(Some(
                &outcome.unwrap_or_else(|why| format!("That cannot be done: {why}.")),
            ));
        });
    });
}

fn fill(state: &State) {
    let (site, fragment) = (dom::site(), fragment(state));
    let ticked: Vec<String> =
        dom::all(&dom::element("sharing"), "[data-act=panel]:checked").iter().map(dom::value).collect();
    let panels = if ticked.is_empty() { "picture".into() } else { ticked.join(",") };
    let address = escape(&format!("{site}#/{}/{panels}/{fragment}", embed::PAGE));
    let title = escape(&format!("Hingebook: {}", stem(&state.document.name)));
    let frame = format!(
        "<iframe src=\"{address}\" title=\"{title}\" width=\"100%\" height=\"540\" loading=\"lazy\"></iframe>"
    );
    dom::set_value(&dom::element("link"), &format!("{site}#/{fragment}"));
    dom::set_value(&dom::element("frame"), &frame);
    dom::element("svg").set_hidden(state.scene().trace.is_3d);
    let caveat =
        (!state.document.source.images.is_empty()).then_some("A link does not carry the program's images.");
    dom::element("shared").set_text_content(caveat);
}

/// Returns what to tell the reader.
async fn carry_out(act: &str, workbench: &Shared) -> Result<String, String> {
    let with_axes = dom::find("#axes:checked").is_some();
    let (picture, view) = workbench.borrow().shown().ok_or("there is no picture yet")?;
    let picture = picture.for_export(with_axes);
    let (ending, bytes) = match act {
        "link" | "frame" if files::copy(&dom::element(act)).await => return Ok("Copied.".into()),
        "link" | "frame" => return Ok("It is selected. Press Ctrl+C to copy it.".into()),
        "png" => ("png", png(workbench, &picture, &view).await.ok_or("the browser would not paint it")?),
        "svg" => ("svg", render::svg::write(&picture, &view)?.into_bytes()),
        "tree" => {
            let state = &workbench.borrow().state;
            (
                "tree.svg",
                render::tree::write(state.scene().hierarchy(), state.is_on(Switch::Folded))?.into_bytes(),
            )
        }
        _ => {
            fill(&workbench.borrow().state);
            return Ok(String::new());
        }
    };
    let name = format!("{}.{ending}", stem(&workbench.borrow().state.document.name));
    files::download(&name, &bytes);
    Ok(format!("Downloaded {name}."))
}

async fn png(workbench: &Shared, picture: &Picture, view: &View) -> Option<Vec<u8>> {
    let canvas: HtmlCanvasElement = dom::document().create_element("canvas").ok()?.unchecked_into();
    let size = (view.size * SHARPNESS).round();
    canvas.set_width(size.x as u32);
    canvas.set_height(size.y as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    if picture.main.scene.trace.is_3d {
        let mut readback = workbench.borrow().read_back(picture, view, SHARPNESS)?;
        let pixels = loop {
            match readback() {
                Poll::Ready(pixels) => break pixels?,
                Poll::Pending => files::pause(10).await,
            }
        };
        let model = ImageData::new_with_u8_clamped_array(Clamped(&pixels.rgba), pixels.width).ok()?;
        context.put_image_data(&model, 0.0, 0.0).ok()?;
    }
    render::canvas::paint(&context, picture, view, SHARPNESS);
    let pixels = context.get_image_data(0.0, 0.0, size.x, size.y).ok()?;
    Some(render::thumbnail::png(&pixels.data(), size))
}
