//! The mouse, the keys and the buttons that go to the program, in place of inspecting it.

use egui::{Event, PointerButton, Response, Ui};

use super::{Cx, Stage};
use crate::app::widgets::{self, Emphasis};
use crate::app::{Command, Switch};
use crate::runtime::Input;

pub fn bar(ui: &mut Ui, cx: &mut Cx) {
    cx.switch_tabs(ui, ["Inspect", "Use the program"], Switch::SendInput);
    let actions = &cx.state.live.actions;
    let press = |index| Command::Send(Input::Action { index });
    if actions.len() == 1 {
        cx.on_click(widgets::button(ui, &format!("{:.24}", actions[0]), Emphasis::Plain), press(0));
    } else if !actions.is_empty() {
        widgets::menu(ui, "Its buttons", |ui| {
            for (index, label) in actions.iter().enumerate() {
                if widgets::menu_choice(ui, &format!("{label:.40}"), false) {
                    cx.send(press(index));
                }
            }
        });
    }
}

/// The keys come from the page or the window.
pub fn forward(ui: &Ui, cx: &mut Cx, stage: &Stage, response: &Response) {
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let place = |at| stage.view.in_window(cx.state.scene(), stage.local(at)).round().to_array();
    let input = |event: &Event| match *event {
        Event::PointerMoved(at) => Some(Input::Move { x: place(at)[0], y: place(at)[1] }),
        Event::PointerButton { pos, button, pressed, .. } => {
            let buttons = [PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary];
            let ([x, y], button) = (place(pos), buttons.iter().position(|known| *known == button)? as u8);
            Some(Input::Button { x, y, button, down: pressed })
        }
        Event::MouseWheel { delta, .. } if delta.y != 0.0 => Some(Input::Wheel {
            x: place(pointer)[0],
            y: place(pointer)[1],
            delta: -100.0 * f64::from(delta.y.signum()),
        }),
        _ => None,
    };
    let inputs: Vec<Input> = ui.input(|state| state.events.iter().filter_map(input).collect());
    cx.commands.extend(inputs.into_iter().map(Command::Send));
}
