//! Keeps the workbench's HTML form and its live region up to date, and sends the form's commands.

use std::cell::Cell;
use std::rc::Rc;

use web_sys::Event;
use web_time::Instant;

use super::editor::Editor;
use super::local::Local;
use super::{Shared, dom};
use crate::app::{Command, State, Switch, form};

/// Stored while the form is wanted.
const SETTING: &str = "form";

/// While the clock runs, the form is rewritten only this often.
const MILLISECONDS: u128 = 400;

pub struct Form {
    written_at: Cell<Instant>,
}

impl Form {
    pub fn install(workbench: &Shared, editor: &Rc<Editor>, local: Local) -> Self {
        let bench = workbench.clone();
        let show = move |is_wanted: bool| {
            dom::element("form").set_hidden(!is_wanted);
            dom::element("as-form").set_attribute("aria-pressed", &is_wanted.to_string()).ok();
            bench.borrow_mut().apply(Command::SetOption(Switch::PictureAlone, is_wanted)).ok();
            if is_wanted {
                local.set(SETTING, "1");
                dom::patch(&dom::element("form"), &form::html(&bench.borrow().state));
            } else {
                local.remove(SETTING);
            }
        };
        show(local.get(SETTING).is_some());
        for id in ["as-form", "to-form"] {
            let show = show.clone();
            dom::listen(&dom::element(id), "click", move |_| {
                show(id == "to-form" || dom::element("form").hidden());
                dom::focus(&dom::element("form"));
            });
        }
        for name in ["click", "input", "change"] {
            let (workbench, editor) = (workbench.clone(), editor.clone());
            dom::listen(&dom::element("form"), name, move |event| _ = act(&workbench, &editor, &event));
        }
        Self { written_at: Cell::new(Instant::now()) }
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
        if !(state.clock.playing || state.stepper.is_touring) || state.notice.is_some() {
            dom::set_text(&dom::element("spoken"), &form::announcement(state));
        }
        if state.is_on(Switch::PictureAlone) {
            dom::patch(&dom::element("form"), &form::html(state));
        }
    }
}

fn act(workbench: &Shared, editor: &Editor, event: &Event) -> Option<()> {
    let control = dom::target(event)?;
    let moment = match control.get_attribute("type").as_deref() {
        Some("button") => "click",
        Some("number") => "change",
        _ => "input",
    };
    let action = control.get_attribute("data-do").filter(|_| event.type_() == moment)?;
    let row = editor.cursor_row();
    let command = form::command(&workbench.borrow().state, &action, &dom::value(&control), row)?;
    workbench.borrow_mut().apply(command).ok();
    editor.go_to(control.get_attribute("data-row")?.parse().ok()?);
    Some(())
}
