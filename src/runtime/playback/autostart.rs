//! Pages that show no model until their user does something.

use super::input::Input;
use crate::runtime::engine::{Engine, Host};
use crate::trace::{Factor, Trace};

/// So many of a blank page's buttons are tried.
const MAX_PRESSES: usize = 4;

/// An animation that has stayed blank for so many ticks is taken to be waiting.
pub const PATIENT_TICKS: u32 = 10;

/// How the labels of buttons that bring on a model begin.
const STARTS: [&str; 8] = ["start", "run", "play", "anim", "add", "draw", "create", "generate"];

/// Gets a page that waits for its user to draw: by the mouse and the sliders, or else by one of its buttons.
pub fn provoke_first_draw<'js>(engine: &Engine, host: &Host<'js>) -> rquickjs::Result<()> {
    let is_awake = || {
        Ok::<_, rquickjs::Error>(
            engine.machine().recorder.trace.draws_something() || host.call("isAlive", ())?,
        )
    };
    if !is_awake()? {
        host.call::<()>("stir", ())?;
        host.call::<()>("settle", ())?;
    }
    let labels: Vec<String> = if is_awake()? { Vec::new() } else { host.call("actions", ())? };
    for (index, label) in labels.iter().enumerate().take(MAX_PRESSES) {
        host.call::<()>("send", (Input::Action { index }.json(),))?;
        if is_awake()? {
            let message =
                format!("The page draws nothing until “{label:.40}” is pressed, so that has been done.");
            engine.machine().recorder.warn_once(message, "A browser would show it blank at first.");
            break;
        }
    }
    Ok(())
}

/// For a page that has drawn its scenery at most, presses the first button that sounds as if it starts things.
pub fn press_start<'js>(engine: &Engine, host: &Host<'js>) -> rquickjs::Result<()> {
    let labels: Vec<String> = host.call("actions", ())?;
    let starts = |label: &String| STARTS.iter().any(|word| label.trim().to_lowercase().starts_with(word));
    let Some(index) = labels.iter().position(starts) else { return Ok(()) };
    host.call::<()>("send", (Input::Action { index }.json(),))?;
    let message = format!(
        "The page shows nothing that turns until “{:.40}” is pressed, so that has been done.",
        labels[index].trim()
    );
    engine.machine().recorder.warn_once(message, "A browser would wait for the click.");
    Ok(())
}

/// Whether anything can be seen that a rotation or a matrix of the program's own has placed.
pub fn shows_a_turn(trace: &Trace) -> bool {
    let mut is_turned = vec![false; trace.nodes.len()];
    for (index, node) in trace.nodes.iter().enumerate().skip(1) {
        let turns = !matches!(trace[node.factor], Factor::Translate(_) | Factor::Scale(_) | Factor::Identity);
        is_turned[index] = turns || is_turned[node.parent.index()];
    }
    trace
        .draws
        .iter()
        .any(|draw| is_turned[draw.node.index()] && trace.matrix(draw.node).determinant() != 0.0)
}
