//! Shares the keys between page and canvas. The browser gets back those that eframe would keep, so
//! that the keyboard can always leave.

use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

use super::{Shared, dom};
use crate::analysis::Move;
use crate::app::{Command, sends_keys};
use crate::runtime::{Input, KeyStroke};

pub fn install(workbench: Shared) {
    let context = workbench.borrow().context().clone();
    send_keys(&workbench);
    cross_over(&workbench);
    // The sideways arrows do nothing in the lesson's text, so they step from there too.
    dom::listen(&dom::window(), "keydown", move |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
        let way = match key.key().as_str() {
            _ if key.alt_key() || key.ctrl_key() || key.meta_key() || key.shift_key() => return,
            "ArrowRight" => Move::Forward,
            "ArrowLeft" => Move::Back,
            _ => return,
        };
        if dom::target(&event).is_some_and(|it| it.matches("body, #lesson, #lesson a").unwrap_or(false)) {
            workbench.borrow_mut().apply(Command::Step(way)).ok();
        }
    });
    // eframe types through an input of its own.
    if let Some(agent) = dom::find("#surface + input") {
        agent.set_attribute("tabindex", "-1").ok();
        agent.set_attribute("aria-label", "Typing in the workbench. Escape ends that.").ok();
    }
    let egui = context.clone();
    dom::intercept("keydown", move |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>().filter(|_| is_in_workbench(&event)) else { return };
        let is_shortcut = (key.ctrl_key() || key.meta_key()) && ["o", "p", "s"].contains(&key.key().as_str());
        let has_control = egui.memory(|memory| memory.focused().is_some());
        if is_shortcut || (key.key() == "Tab" && !has_control) {
            event.stop_propagation();
        }
    });
    let egui = context.clone();
    dom::intercept("focusin", move |event| {
        if !is_in_workbench(&event) {
            egui.memory_mut(egui::Memory::stop_text_input);
        }
    });
    // A reader who comes by Tab is shown where they are, and the way out.
    for name in ["keyup", "pointerdown"] {
        dom::intercept(name, move |event| {
            let key = event.dyn_ref::<KeyboardEvent>().map(KeyboardEvent::key);
            if key.as_deref().is_none_or(|key| key == "Tab") {
                let has_tabbed = key.is_some() && is_in_workbench(&event);
                dom::element("workbench").toggle_attribute_with_force("data-tabbed", has_tabbed).ok();
            }
        });
    }
}

/// One key goes from the text to the workbench, and back to the same link.
fn cross_over(workbench: &Shared) {
    let (workbench, mut left) = (workbench.clone(), None::<web_sys::Element>);
    dom::intercept("keydown", move |event| {
        let (Some(key), Some(target)) = (event.dyn_ref::<KeyboardEvent>(), dom::target(&event)) else {
            return;
        };
        let is_typing = target
            .closest("input:not([type=checkbox], [type=radio], [type=range]), textarea, select, #editor")
            .is_ok_and(|it| it.is_some());
        let is_taken = sends_keys(workbench.borrow().context(), &workbench.borrow().state);
        if !key.key().eq_ignore_ascii_case("w")
            || key.ctrl_key()
            || key.meta_key()
            || key.alt_key()
            || is_typing
        {
            return;
        }
        if dom::element("lesson").contains(Some(&target)) {
            left = Some(target);
            dom::focus(&dom::element(if dom::element("form").hidden() { "surface" } else { "form" }));
            dom::element("workbench").toggle_attribute_with_force("data-tabbed", true).ok();
            event.stop_propagation();
        } else if dom::element("desk").contains(Some(&target)) && !is_taken {
            // A click on a link has moved the focus too.
            let link = left.take().filter(|it| it.is_connected()).or(dom::find("[data-followed]"));
            dom::focus(&link.unwrap_or(dom::element("lesson").into()));
        }
    });
}

/// A program that is in use gets the browser's own values. Escape and Tab stay the ways out.
fn send_keys(workbench: &Shared) {
    for name in ["keydown", "keyup"] {
        let workbench = workbench.clone();
        dom::intercept(name, move |event| {
            let Some(key) = event.dyn_ref::<KeyboardEvent>().filter(|_| is_in_workbench(&event)) else {
                return;
            };
            let workbench = &mut *workbench.borrow_mut();
            let is_not_for_it = ["Escape", "Tab", "Meta"].contains(&key.key().as_str()) || key.meta_key();
            if is_not_for_it || !sends_keys(workbench.context(), &workbench.state) {
                return;
            }
            let stroke = KeyStroke {
                key: key.key(),
                code: key.code(),
                key_code: key.key_code(),
                down: name == "keydown",
                repeat: key.repeat(),
                shift_key: key.shift_key(),
                ctrl_key: key.ctrl_key(),
                alt_key: key.alt_key(),
            };
            workbench.apply(Command::Send(Input::Key(stroke))).ok();
        });
    }
}

fn is_in_workbench(event: &Event) -> bool {
    dom::target(event).is_some_and(|target| dom::element("workbench").contains(Some(&target)))
}
