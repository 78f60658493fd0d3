//! Presentation mode: large type, and a clicker that goes through the steps and the lesson's links.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use super::{Shared, dom};
use crate::analysis::Move;
use crate::app::{Command, Switch};
use crate::workbook::Panel;

/// The workbench is magnified as far as its panels still fit, within these bounds.
const ZOOM: [f32; 2] = [1.2, 3.0];

/// The room in points that its panels need.
const ROOM: egui::Vec2 = egui::vec2(820.0, 365.0);

/// Where the clicker stops in a lesson: each link, and a question or an answer that has none.
const STOPS: &str =
    "[data-figure], blockquote:has(+ .answer):not(:has([data-figure])), .answer:not(:has([data-figure]))";

struct Presenter(Shared);

pub fn install(workbench: Shared) {
    let presenter = Rc::new(Presenter(workbench));
    for id in ["present", "presenter"] {
        let this = presenter.clone();
        dom::listen(&dom::element(id), "click", move |event| {
            dom::target(&event)
                .and_then(|control| control.get_attribute("data-act"))
                .inspect(|act| this.act(act));
        });
    }
    let this = presenter.clone();
    dom::listen(&dom::window(), "resize", move |_| this.magnify());
    dom::intercept("keydown", move |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>().filter(|_| is_on()) else { return };
        let is_typing = dom::target(&event)
            .is_some_and(|it| it.matches("input:not([type=checkbox]), textarea, #editor *").unwrap_or(false));
        let act = match key.key().as_str() {
            _ if key.ctrl_key() || key.meta_key() => return,
            "PageDown" => "forward",
            "PageUp" => "back",
            _ if is_typing => return,
            "Escape" if !presenter.needs_escape() => "leave",
            "]" => "next",
            "[" => "previous",
            // What a clicker's third button sends.
            "." | "b" | "B" => "reveal",
            _ => return,
        };
        event.prevent_default();
        event.stop_propagation();
        presenter.act(act);
    });
}

fn is_on() -> bool {
    !dom::element("presenter").hidden()
}

impl Presenter {
    fn act(&self, act: &str) {
        match act {
            "enter" | "leave" => {
                dom::element("presenter").set_hidden(act == "leave");
                self.apply(Command::SetOption(Switch::Presenting, is_on()));
                if is_on() {
                    self.apply(Command::Raise(Panel::Steps));
                }
                dom::focus(&dom::element("surface"));
                self.magnify();
                self.act("guess");
            }
            "guess" => {
                let is_guessing = is_on() && dom::find("#guessing:checked").is_some();
                self.apply(Command::SetOption(Switch::Guessing, is_guessing));
                if is_guessing {
                    self.apply(Command::Raise(Panel::Stack));
                }
            }
            "strip" => self.magnify(),
            "reveal" => self.apply(Command::Reveal),
            "next" | "previous" => drop(turn(act == "next")),
            "forward" | "back" => {
                let (is_forward, by_links) = (act == "forward", dom::find("#by-links:checked").is_some());
                let has_no_step = {
                    let state = &self.0.borrow().state;
                    state.stepper.step == state.scene().step_after(None, Move::Last).filter(|_| is_forward)
                };
                match () {
                    () if by_links || has_no_step => drop(turn(is_forward)),
                    () if is_forward => self.apply(Command::Step(Move::Forward)),
                    () => {
                        let is_first = self.0.borrow().state.stepper.step == Some(0);
                        self.apply(if is_first { Command::Seek(None) } else { Command::Step(Move::Back) });
                    }
                }
            }
            _ => {}
        }
    }

    /// Whether Escape has something in the workbench to close first.
    fn needs_escape(&self) -> bool {
        let workbench = self.0.borrow();
        let has_control = workbench.context().memory(|memory| memory.focused().is_some());
        let state = &workbench.state;
        has_control
            || egui::Popup::is_any_open(workbench.context())
            || state.filled.is_some()
            || state.is_on(Switch::SendInput)
    }

    fn magnify(&self) {
        let place = dom::element("workbench").get_bounding_client_rect();
        let fit = (egui::vec2(place.width() as f32, place.height() as f32) / ROOM).min_elem();
        self.0.borrow().context().set_zoom_factor(if is_on() { fit.clamp(ZOOM[0], ZOOM[1]) } else { 1.0 });
    }

    fn apply(&self, command: Command) {
        self.0.borrow_mut().apply(command).ok();
    }
}

/// Goes to the next or the last stop of the lesson, or in the playground to a program, in the order of their names.
fn turn(is_forward: bool) -> Option<()> {
    let is_playground = dom::find("[data-writing]").is_some();
    let mut stops = dom::all(
        &dom::element("lesson"),
        if is_playground { "#programs > :first-child .name" } else { STOPS },
    );
    if is_playground {
        stops.sort_by_cached_key(|button| name_order(&button.text_content().unwrap_or_default()));
    }
    // A lesson opens with its first link.
    let now = stops
        .iter()
        .position(|stop| stop.matches("[data-followed], .name[aria-current=true]").unwrap_or(false));
    let now = now.or(stops.iter().position(|stop| stop.has_attribute("data-figure"))).unwrap_or(0);
    let stop: &Element = stops.get(if is_forward { now + 1 } else { now.checked_sub(1)? })?;
    let question = stop.closest("blockquote").ok()?;
    // Going back to a question hides its answer again.
    question.as_ref().and_then(Element::next_element_sibling).map(|answer| answer.remove_attribute("open"));
    stop.closest("details").ok()?.map(|answer| answer.set_attribute("open", ""));
    if is_playground || stop.has_attribute("data-figure") {
        stop.unchecked_ref::<HtmlElement>().click();
    } else {
        dom::find("[data-followed]").map(|last| last.remove_attribute("data-followed"));
        stop.set_attribute("data-followed", "").ok();
    }
    dom::scroll_to(question.as_ref().unwrap_or(stop), web_sys::ScrollLogicalPosition::Center);
    dom::scroll_to(stop, web_sys::ScrollLogicalPosition::Nearest);
    Some(())
}

/// Each run of digits counts as a number, so that `10 car` comes after `9 arm`.
fn name_order(name: &str) -> Vec<(u64, String)> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter);
    runs.map(|run| (run.parse().unwrap_or(u64::MAX), run)).collect()
}
