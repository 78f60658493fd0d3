//! The keys that work while nothing is being typed.

use egui::{Event, Key, Ui};

use super::{Command, Handle, State, Switch};
use crate::analysis::Move;
use crate::program::Source;

/// The name of a program that came with none.
pub const PASTED: &str = "pasted";

/// Whether the keys are the program's. The page or the window sends them, since egui does not keep their values.
pub fn sends_keys(context: &egui::Context, state: &State) -> bool {
    state.is_on(Switch::SendInput) && context.memory(|memory| memory.focused().is_none())
}

pub fn read(ui: &Ui, state: &State) -> Vec<Command> {
    // Escape has taken the focus away by now, and that is all that it should do.
    let has_focus = ui.memory(|memory| memory.focused().is_some());
    let had_focus = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(egui::Id::unique("typing")), has_focus)
    });
    let has_escaped = had_focus && ui.input(|input| input.key_pressed(Key::Escape));
    if has_focus || has_escaped || egui::Popup::is_any_open(ui.ctx()) {
        return Vec::new();
    }
    let sends = state.is_on(Switch::SendInput);
    // In a page, Tab goes past the workbench, and Enter goes in among its controls.
    if !sends && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter)) {
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next));
    }
    let command = |event: &Event| match *event {
        Event::Paste(ref text) => Some(Command::Open(Source::new(text).named(PASTED))),
        Event::Key { key: Key::Escape, pressed: true, .. } if sends => {
            Some(Command::SetOption(Switch::SendInput, false))
        }
        Event::Key { .. } if sends => None,
        Event::Key { key: Key::Z, pressed: true, modifiers, .. } if modifiers.command => {
            Some(if modifiers.shift { Command::Redo } else { Command::Undo })
        }
        Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command && !modifiers.alt => {
            command_for(key, state)
        }
        _ => None,
    };
    ui.input(|input| input.events.iter().filter_map(command).collect())
}

fn command_for(key: Key, state: &State) -> Option<Command> {
    Some(match key {
        Key::ArrowRight | Key::PageDown => Command::Step(Move::Forward),
        Key::ArrowLeft | Key::PageUp => Command::Step(Move::Back),
        Key::ArrowDown => Command::Step(Move::Over),
        Key::ArrowUp => Command::Step(Move::Out),
        Key::Home => Command::Step(Move::First),
        Key::End => Command::Step(Move::Last),
        Key::Space if state.live.reads_clock() => {
            if state.clock.playing {
                Command::Pause
            } else {
                Command::Play
            }
        }
        Key::A | Key::Space => Command::AutoStep(state.stepper.countdown.is_none()),
        Key::C => Command::Continue,
        Key::R => Command::SetViewpoint(Default::default()),
        Key::Escape if state.handles.tool.is_some() => Command::Handle(Handle::Open(None)),
        Key::Escape if state.filled.is_some() => Command::Fill(None),
        Key::Escape if state.stepper.step.is_some() => Command::Seek(None),
        Key::Escape => Command::Select(None),
        _ => return None,
    })
}
