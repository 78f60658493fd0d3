//! Keeps the page's editor, web/editor, in its place and up to date, and carries out what is done in it.

use std::cell::RefCell;
use std::rc::Rc;

use egui::Rect;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{Shared, dom};
use crate::analysis::Notation;
use crate::app::{CodeView, Command, Gesture, Marks, State, Switch};
use crate::program::Language;
use crate::trace::{Dialect, name_of};

#[wasm_bindgen(js_namespace = hingebookEditor)]
extern "C" {
    fn start(on_act: JsValue);
    #[wasm_bindgen(js_name = showText)]
    fn show_text(json: &str);
    #[wasm_bindgen(js_name = showMarks)]
    fn show_marks(json: &str);
    fn place(json: &str);
    fn reveal(line: u32, moves_cursor: bool);
    #[wasm_bindgen(js_name = cursorLine)]
    fn cursor_line() -> u32;
    fn locate(what: &str, line: u32) -> JsValue;
}

/// See `Text` in web/editor/types.d.ts, and the others likewise.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Text<'a> {
    opening: u32,
    names: Vec<&'a str>,
    file: usize,
    text: &'a str,
    language: &'static str,
    dialect: Dialect,
    has_tabs: bool,
    is_read_only: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Placement {
    rect: Option<[f32; 4]>,
    /// Where a menu or a tooltip of the workbench has to show through.
    hole: Option<[f32; 4]>,
    zoom: f32,
    is_in_form: bool,
}

#[derive(Deserialize)]
#[serde(tag = "act", rename_all = "kebab-case")]
enum Act {
    Type { text: String, time: f64 },
    Drag { text: String, began: f64 },
    Replace { text: String },
    Undo,
    Redo,
    Point { line: Option<u32> },
    Breakpoint { line: u32 },
    RunTo { line: u32 },
    Slider { line: u32 },
    Choose { file: usize },
    Name { file: usize, name: String },
    Delete { file: usize },
    Focus,
}

pub struct Editor {
    workbench: Shared,
    /// What the editor was last told of its text, its marks and its place, and for which state.
    told: RefCell<[String; 3]>,
    seen: RefCell<(u32, usize, Option<u32>, bool)>,
}

impl Editor {
    pub fn install(workbench: Shared) -> Rc<Self> {
        let editor = Rc::new(Self { workbench, told: RefCell::default(), seen: RefCell::default() });
        let this = editor.clone();
        let on_act =
            move |json: String| serde_json::from_str(&json).map(|act| this.act(act)).unwrap_or_default();
        start(Closure::<dyn Fn(String)>::new(on_act).into_js_value());
        editor
    }

    /// After each pass of the workbench, and before anything that needs the editor to be up to date.
    pub fn follow(&self) {
        let (news, line) = {
            let workbench = &mut *self.workbench.borrow_mut();
            let context = workbench.context().clone();
            let (view, state) = workbench.code();
            view.file = view.file.min(state.document.source.files().len() - 1);
            let seen = (state.revision, view.file, view.pointed, view.written(state).is_some());
            let is_new = self.seen.replace(seen) != seen;
            let news = [
                is_new.then(|| text(view, state)),
                (is_new && !state.has_backlog()).then(|| marks(view, state)),
                Some(place_of(&context, view, state)),
            ];
            let is_shown = view.place.is_some() || state.is_on(Switch::PictureAlone);
            (news, view.reveal.take_if(|_| is_shown))
        };
        // The editor may answer at once, so the workbench has been let go.
        let mut is_changed = false;
        for (index, (json, tell)) in news.into_iter().zip([show_text, show_marks, place]).enumerate() {
            let Some(json) =
                json.filter(|json| (is_changed && index == 1) || *json != self.told.borrow()[index])
            else {
                continue;
            };
            tell(&json);
            (self.told.borrow_mut()[index], is_changed) = (json, true);
        }
        line.inspect(|line| reveal(*line, false));
    }

    /// The row of the whole text that the cursor is on.
    pub fn cursor_row(&self) -> u32 {
        let workbench = &mut *self.workbench.borrow_mut();
        let (view, state) = workbench.code();
        state.document.source.files().get(view.file).map_or(1, |file| file.row(cursor_line()))
    }

    /// Puts the cursor at the start of a row, and gives the editor the focus.
    pub fn go_to(&self, row: u32) {
        let line = {
            let workbench = &mut *self.workbench.borrow_mut();
            let (view, state) = workbench.code();
            view.show_row(state, row);
            view.reveal.take()
        };
        self.follow();
        line.inspect(|line| reveal(*line, true));
    }

    /// For the labels of the editor's own controls, such as `line 7` or `+ slider`: a rectangle or null.
    pub fn locate(&self, label: &str) -> Option<JsValue> {
        if label == "+ slider" {
            return Some(locate("slider", 0));
        }
        let (what, row) =
            label.split_once(' ').filter(|(what, _)| ["line", "number", "breakpoint"].contains(what))?;
        let (row, workbench) = (row.parse().ok()?, &mut *self.workbench.borrow_mut());
        let (view, state) = workbench.code();
        let source = &state.document.source;
        let is_shown = source.files().get(view.file) == Some(source.file_at(row)) && state.notation.is_none();
        Some(if is_shown { locate(what, source.line_of(row)) } else { JsValue::NULL })
    }

    fn act(&self, act: Act) {
        let Ok(mut workbench) = self.workbench.try_borrow_mut() else { return };
        workbench.context().request_repaint();
        let context = workbench.context().clone();
        let (view, state) = workbench.code();
        let (source, shown) =
            (&state.document.source, view.file.min(state.document.source.files().len() - 1));
        let (file, count) = (&source.files()[shown], source.files().len());
        let edit = |text: String, gesture| Command::Edit { text, gesture };
        let is_own_text = matches!(act, Act::Type { .. } | Act::Drag { .. } | Act::Replace { .. });
        let before = matches!(act, Act::Undo | Act::Redo).then(|| source.clone());
        let command = match act {
            Act::Type { text, time } => edit(source.with_file_text(shown, &text), Gesture::Typing(time)),
            Act::Drag { text, began } => edit(source.with_file_text(shown, &text), Gesture::Dragging(began)),
            Act::Replace { text } => edit(source.with_file_text(shown, &text), Gesture::Single),
            Act::Undo => Command::Undo,
            Act::Redo => Command::Redo,
            Act::Breakpoint { line } => Command::ToggleBreakpoint(file.row(line)),
            Act::RunTo { line } => Command::RunToLine(file.row(line)),
            Act::Slider { line } => Command::AddSlider(file.row(line)),
            Act::Name { file, name } => match source.with_file_name(file, &name) {
                Ok(text) => {
                    view.file = file;
                    edit(text, Gesture::Single)
                }
                Err(why) => Command::Notify(Some(why)),
            },
            Act::Delete { file } if file < count && count > 1 => {
                edit(source.without_file(file), Gesture::Single)
            }
            Act::Delete { .. } => return,
            Act::Point { line } => return view.pointed = line,
            Act::Focus => return egui::Popup::close_all(&context),
            Act::Choose { file } => {
                view.file = file;
                drop(workbench);
                return self.follow();
            }
        };
        workbench.apply(command).ok();
        // An undo shows the file that it changes.
        let (view, state) = workbench.code();
        if let Some(before) = before.filter(|it| it.text() != state.document.source.text()) {
            let source = &state.document.source;
            let changed = source.row_at(source.text().len() - before.common_ends(source).1);
            if before.files().len() == source.files().len()
                && before.file_text(shown) == source.file_text(shown)
            {
                view.show_row(state, changed);
            }
        }
        drop(workbench);
        if is_own_text {
            self.told.borrow_mut()[0].clear();
        } else {
            self.follow();
        }
    }
}

fn text(view: &CodeView, state: &State) -> String {
    let (source, written) = (&state.document.source, view.written(state));
    let of_program = || state.live.session.as_ref().map(|session| session.program().language);
    let language = match state.notation.filter(|_| written.is_some()) {
        Some(Notation::Gl) => Language::C,
        Some(_) => Language::JavaScript,
        None if source.has_headings() => {
            Language::of_ending(&source.files()[view.file].ending()).unwrap_or(Language::JavaScript)
        }
        None => {
            of_program().or(Language::of_ending(&source.files()[0].ending())).unwrap_or(Language::JavaScript)
        }
    };
    json(&Text {
        opening: state.openings,
        names: source.files().iter().map(|file| file.name.as_str()).collect(),
        file: view.file,
        text: written.unwrap_or(source.file_text(view.file)),
        language: name_of(&Language::NAMES, language),
        dialect: state.scene().trace.dialect,
        has_tabs: written.is_none() && (source.has_headings() || state.is_on(Switch::Writing)),
        is_read_only: written.is_some(),
    })
}

fn marks(view: &CodeView, state: &State) -> String {
    if view.written(state).is_some() {
        return json(&Marks::default());
    }
    json(&Marks::of(state, &state.document.source.files()[view.file], view.pointed))
}

fn place_of(context: &egui::Context, view: &CodeView, state: &State) -> String {
    let zoom = context.zoom_factor();
    let in_pixels = |rect: Rect| {
        [rect.left(), rect.top(), rect.width(), rect.height()].map(|points| (points * zoom).round())
    };
    let floating = context.memory(|memory| {
        let layers =
            memory.areas().visible_layer_ids().into_iter().filter(|layer| layer.order > egui::Order::Middle);
        let rects = layers.filter_map(|layer| memory.area_rect(layer.id));
        rects.filter(|rect| view.place.is_some_and(|place| place.intersects(*rect))).reduce(Rect::union)
    });
    let is_covered = !dom::element("status").hidden();
    let rect = view.place.filter(|_| !is_covered).map(in_pixels);
    json(&Placement {
        rect,
        hole: floating.map(in_pixels),
        zoom,
        is_in_form: state.is_on(Switch::PictureAlone),
    })
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}
