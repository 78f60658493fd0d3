//! Keeps the workbench's HTML form and its live region up to date, and sends the form's commands.

use std::cell::Cell;

use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlTextAreaElement};
use web_time::Instant;

use super::files::Browser;
use super::{Shared, dom};
use crate::app::{Command, State, Switch, form};
use crate::workbook::work::Shelf;

/// Stored while the form is wanted.
const SETTING: &str = "form";

/// While the clock runs, the form is rewritten only this often.
const MILLISECONDS: u128 = 400;

#[wasm_bindgen(module = "/web/patch.js")]
extern "C" {
    fn patch(element: &Element, html: &str);
}

pub struct Form {
    written_at: Cell<Instant>,
}

impl Form {
    pub fn install(workbench: &Shared, shelf: Browser) -> Self {
        let bench = workbench.clone();
        let show = move |is_wanted: bool| {
            dom::element("form").set_hidden(!is_wanted);
            dom::element("as-form").set_attribute("aria-pressed", &is_wanted.to_string()).ok();
            bench.borrow_mut().apply(Command::SetOption(Switch::PictureAlone, is_wanted)).ok();
            if is_wanted {
                shelf.set(SETTING, "1");
                patch(&dom::element("form"), &form::html(&bench.borrow().state));
            } else {
                shelf.remove(SETTING);
            }
        };
        show(shelf.get(SETTING).is_some());
        for id in ["as-form", "to-form"] {
            let show = show.clone();
            dom::listen(&dom::element(id), "click", move |_| {
                show(id == "to-form" || dom::element("form").hidden());
                dom::focus(&dom::element("form"));
            });
        }
        let began = Instant::now();
        for name in ["click", "input", "change"] {
            let workbench = workbench.clone();
            dom::listen(&dom::element("form"), name, move |event| {
                _ = act(&workbench, &event, began.elapsed().as_secs_f64())
            });
        }
        Self { written_at: Cell::new(began) }
    }

    pub fn follow(&self, state: &State) {
        if state.clock.playing
            && state.is_moving()
            && self.written_at.get().elapsed().as_millis() < MILLISECONDS
        {
            return;
        }
        self.written_at.set(Instant::now());
        // A selected part that is on the move would be talked of without end.
        if !state.clock.playing || state.notice.is_some() {
            dom::set_text(&dom::element("spoken"), &form::announcement(state));
        }
        if state.is_on(Switch::PictureAlone) {
            patch(&dom::element("form"), &form::html(state));
        }
    }
}

fn act(workbench: &Shared, event: &Event, now: f64) -> Option<()> {
    let control = dom::target(event)?;
    let moment = match control.get_attribute("type").as_deref() {
        Some("button") => "click",
        Some("number") => "change",
        _ => "input",
    };
    let action = control.get_attribute("data-do").filter(|_| event.type_() == moment)?;
    // The text area counts in UTF-16.
    let code: HtmlTextAreaElement = dom::find("#form-code")?.unchecked_into();
    let text: Vec<u16> = code.value().encode_utf16().collect();
    let mut line_ends = (0..).zip(&text).filter(|(_, unit)| **unit == u16::from(b'\n')).map(|(at, _)| at);
    let cursor: u32 = code.selection_start().ok()?.unwrap_or(0);
    let row = 1 + line_ends.clone().take_while(|end| *end < cursor).count() as u32;

    let command = form::command(&workbench.borrow().state, &action, &dom::value(&control), row, now)?;
    workbench.borrow_mut().apply(command).ok();
    let row: usize = control.get_attribute("data-row")?.parse().ok()?;
    let start = row.checked_sub(2).and_then(|above| line_ends.nth(above)).map_or(0, |end| end + 1);
    dom::focus(&code);
    code.set_selection_range(start, start).ok()
}
