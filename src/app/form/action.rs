//! What each control of the form does.

use glam::DVec2;

use super::SWITCHES;
use crate::analysis::{Move, Notation, Reading};
use crate::app::{Command, State, Switch};
use crate::render::Viewpoint;
use crate::runtime::Input;

/// `value` is the control's own, and `row` is where the cursor is in the code.
pub fn command(state: &State, action: &str, value: &str, row: u32) -> Option<Command> {
    let (action, subject) = action.split_once(' ').unwrap_or((action, ""));
    let (index, chosen) = (subject.parse::<usize>().ok(), value.parse::<usize>().ok());
    let viewpoint = state.viewpoint;
    let shift = |by: DVec2| {
        Command::SetViewpoint(if state.scene().trace.is_3d {
            viewpoint.orbited(by * 0.25)
        } else {
            Viewpoint { pan: viewpoint.pan + by * 40.0, ..viewpoint }
        })
    };
    Some(match action {
        "joint" => {
            let joint = state.live.joints().iter().find(|joint| joint.name == subject)?;
            Command::SetJoint(joint.name.clone(), value.parse::<f64>().ok()? / joint.shown_per_unit())
        }
        "rest" => Command::ResetJoints,
        "press" => Command::Send(Input::Action { index: index? }),
        "play" => Command::Play,
        "stop-replay" => Command::StopReplay,
        "pause" => Command::Pause,
        "time" => Command::SetTime(value.parse::<f64>().ok()?.clamp(0.0, 1e6)),

        "first" => Command::Step(Move::First),
        "back" => Command::Step(Move::Back),
        "forward" => Command::Step(Move::Forward),
        "over" => Command::Step(Move::Over),
        "out" => Command::Step(Move::Out),
        "last" => Command::Step(Move::Last),
        "seek" => Command::Seek(chosen?.checked_sub(1)),
        "whole" => Command::Seek(None),
        "auto" | "stop" => Command::AutoStep(action == "auto"),
        "continue" => Command::Continue,

        "fold" => Command::SetOption(Switch::Folded, !state.is_on(Switch::Folded)),
        "select" => Command::Select(chosen),
        "base" => Command::SetBase(chosen),
        "through" => Command::LookThrough(state.focus.item.filter(|_| state.eye() != state.focus.item)),
        "read-axes" => Command::Read(Some(Reading::Axes)),
        "read-shape" => Command::Read(Some(Reading::Shape)),

        "undo" => Command::Undo,
        "redo" => Command::Redo,
        "original" => Command::RestoreOriginal,
        "own" => Command::ShowOwnVersion(true),
        "run" => Command::RunToLine(row),
        "breakpoint" => Command::ToggleBreakpoint(row),
        "slider" => Command::AddSlider(row),
        "notation" => Command::SetNotation(chosen.and_then(|index| Notation::ALL.get(index).copied())),
        "problem" => Command::ShowProblem(index?),
        "repair" => Command::Repair(index?),
        "anyway" => Command::RunAnyway,

        "switch" => {
            let (_, switch) = SWITCHES.get(index?)?;
            Command::SetOption(*switch, !state.is_on(*switch))
        }
        "left" => shift(DVec2::NEG_X),
        "right" => shift(DVec2::X),
        "up" => shift(DVec2::NEG_Y),
        "down" => shift(DVec2::Y),
        "in" => Command::SetViewpoint(viewpoint.zoomed(1.25, DVec2::ZERO)),
        "away" => Command::SetViewpoint(viewpoint.zoomed(0.8, DVec2::ZERO)),
        "home" => Command::SetViewpoint(Viewpoint::default()),
        "lens" => {
            let is_own = state.scene().world.lens.is_none_or(|lens| lens.perspective);
            Command::SetViewpoint(Viewpoint {
                perspective: Some(!viewpoint.perspective.unwrap_or(is_own)),
                ..viewpoint
            })
        }
        "compare" => Command::Compare(chosen.and_then(|index| {
            let file = *state.workbook.figure_files().get(index)?;
            Some((file.to_owned(), state.workbook.figure(file).ok()?.text().to_owned()))
        })),
        "parting" => Command::SeekParting,
        _ => return super::edits::command(state, action, subject, value),
    })
}
