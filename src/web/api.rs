//! `window.hingebook`. See docs/interfaces.md.

use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::editor::Editor;
use super::{Shared, dom, reader};
use crate::app::{Command, Origin};
use crate::trace::{PartJson, TraceJson};
use crate::workbook::kept::Camera;
use crate::workbook::{FigureLink, stem};

/// A call waits for so many slices of a replay. Any more are left to the repaints.
const REPLAY_SLICES: usize = 1000;

#[wasm_bindgen]
pub struct Hingebook {
    workbench: Shared,
    editor: Rc<Editor>,
    backend: &'static str,
}

#[derive(Serialize)]
struct StateJson<'a> {
    figure: Option<&'a str>,
    backend: &'static str,
    step: Option<usize>,
    trace: TraceJson<'a>,
    code: &'a str,
    console: &'a str,
    time: f64,
    playing: bool,
    parts: Vec<PartJson<'a>>,
    selected: Option<usize>,
    base: Option<usize>,
    camera: Option<Camera>,
    proposal: Option<String>,
    offers: Option<Vec<&'a str>>,
}

#[derive(Serialize)]
struct ScreenBox {
    x: f64,
    y: f64,
    width: f32,
    height: f32,
}

pub fn install(workbench: Shared, editor: Rc<Editor>, backend: &'static str) {
    let api = Hingebook { workbench, editor, backend };
    js_sys::Reflect::set(&dom::window(), &"hingebook".into(), &api.into())
        .expect("the window takes a property");
}

#[wasm_bindgen]
impl Hingebook {
    pub fn figures(&self) -> Vec<String> {
        self.workbench
            .borrow()
            .state
            .workbook
            .figure_files()
            .into_iter()
            .map(|file| stem(file).to_owned())
            .collect()
    }

    #[wasm_bindgen(js_name = openFigure)]
    pub fn open_figure(&self, id: &str) -> Result<(), JsError> {
        let workbook = self.workbench.borrow().state.workbook.clone();
        let file = workbook.figure_files().into_iter().find(|file| stem(file) == id);
        self.apply(Command::Follow(FigureLink::to(
            file.ok_or_else(|| JsError::new(&format!("There is no figure “{id}”.")))?,
        )))
    }

    #[wasm_bindgen(js_name = openProgram)]
    pub fn open_program(&self, name: String, text: String) -> Result<(), JsError> {
        let source = crate::program::Source::new(&text).named(&name);
        // A script that opens one name again and again makes versions of one program.
        let command = match &self.workbench.borrow().state.document {
            crate::app::Document { origin: Origin::Own(id), name: open, .. } if *open == name => {
                Command::OpenOwn(id.clone(), source)
            }
            _ => Command::Open(source),
        };
        self.apply(command)
    }

    #[wasm_bindgen(js_name = setJoint)]
    pub fn set_joint(&self, name: String, value: f64) -> Result<(), JsError> {
        self.apply(Command::SetJoint(name, value))
    }

    pub fn seek(&self, step: Option<f64>) -> Result<(), JsError> {
        self.apply(Command::Seek(step.map(|step| step as usize)))
    }

    pub fn play(&self) -> Result<(), JsError> {
        self.apply(Command::Play)
    }

    pub fn pause(&self) -> Result<(), JsError> {
        self.apply(Command::Pause)
    }

    pub fn select(&self, part: Option<usize>) -> Result<(), JsError> {
        self.apply(Command::Select(part))
    }

    pub fn compare(&self, name: Option<String>, text: Option<String>) -> Result<(), JsError> {
        self.apply(Command::Compare(name.zip(text)))
    }

    pub fn state(&self) -> Result<JsValue, JsError> {
        let workbench = &mut *self.workbench.borrow_mut();
        if workbench.state.has_backlog() {
            workbench.state.finish_backlog();
            workbench.context().request_repaint();
        }
        let state = &workbench.state;
        let findings = state.handles.wish.as_ref().and_then(|wish| wish.findings.as_ref());
        to_js(&StateJson {
            figure: state.figure(),
            backend: self.backend,
            step: state.stepper.step,
            trace: state.trace_json(),
            code: state.document.source.text(),
            console: &state.live.console,
            time: state.clock.time,
            playing: state.clock.playing,
            parts: state.scene().hierarchy().json(),
            selected: state.focus.item,
            base: state.focus.base,
            camera: state.view_state().camera,
            proposal: state.handles.proposal_in_words(),
            offers: findings.map(|found| found.offers.iter().map(|edit| edit.title.as_str()).collect()),
        })
    }

    /// Where a control is in the window, by its label, or the middle of a part, by its number.
    pub fn locate(&self, what: &JsValue) -> Result<JsValue, JsError> {
        if let Some(place) = what.as_string().and_then(|label| self.editor.locate(&label)) {
            return Ok(place);
        }
        let workbench = self.workbench.borrow();
        let rect = match what.as_f64() {
            Some(part) => workbench.locate_part(part as usize).map(egui::Rect::from_pos),
            None => workbench.locate(&what.as_string().unwrap_or_default()),
        };
        let rect = rect.map(|rect| rect * workbench.context().zoom_factor());
        let origin = dom::element("surface").get_bounding_client_rect();
        to_js(&rect.map(|rect| ScreenBox {
            x: origin.x() + f64::from(rect.left()),
            y: origin.y() + f64::from(rect.top()),
            width: rect.width(),
            height: rect.height(),
        }))
    }

    fn apply(&self, command: Command) -> Result<(), JsError> {
        let opens = matches!(command, Command::Follow(_) | Command::Open(_) | Command::OpenOwn(..));
        let outcome = self.workbench.borrow_mut().apply(command);
        self.workbench.borrow_mut().state.finish_replay(REPLAY_SLICES);
        self.editor.follow();
        if opens {
            reader::mark_open_card(&self.workbench.borrow().state.document.name);
        }
        outcome.map_err(|why| JsError::new(&why))
    }
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    js_sys::JSON::parse(&serde_json::to_string(value)?)
        .map_err(|_| JsError::new("The state is too large to hand over."))
}
