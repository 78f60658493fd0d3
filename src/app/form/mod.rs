//! The workbench as an HTML form, for screen readers and the keyboard. It reads the same state as the
//! panels, and each control names in `data-do` the command that it sends.

mod action;
mod controls;
mod edits;
mod model;

pub use action::command;

use super::{State, Switch};
use crate::analysis::figure::exact_to;
use crate::analysis::{Notation, mistake};
use crate::trace::{Joint, Severity};
use crate::workbook::{escape, with_code};
use controls::{button, buttons, menu, number, range, tick};

/// The switches that the form offers, by their number in it.
const SWITCHES: [(&str, Switch); 9] = [
    ("Current axes", Switch::Axes),
    ("Axes of every stack level", Switch::LevelAxes),
    ("Grid", Switch::Grid),
    ("Pivots and their arcs", Switch::Pivots),
    ("Ghost of what is still to come", Switch::Ghost),
    ("Trail of the selected part", Switch::Trail),
    ("The stack's numbers with the camera", Switch::WithCamera),
    ("Reduce motion", Switch::ReducedMotion),
    ("Keys in the picture go to the program", Switch::SendInput),
];

/// The form always has the same sections, so that a change keeps the reader's place.
pub fn html(state: &State) -> String {
    let sections = [
        ("Joints", joints(state)),
        ("Steps", steps(state)),
        ("Stack", model::stack(state)),
        ("Hierarchy", model::tree(state)),
        ("How it got here", model::chain(state)),
        ("Why is it here?", edits::html(state)),
        ("Code", code(state)),
        ("Problems", problems(state)),
        ("View", view(state)),
    ];
    sections.map(|(title, body)| format!("<section><h2>{title}</h2>{body}</section>")).concat()
}

/// What a screen reader is told when it changes: a refusal, an error, the step or the selection.
pub fn announcement(state: &State) -> String {
    let failure = state.live.diagnostics.iter().find(|it| it.is_fatal);
    let failure =
        failure.map(|it| format!("Error on {}: {}", state.document.source.place(it.span.row), it.message));
    let selection =
        state.focus.item.filter(|_| state.stepper.step.is_none()).map(|item| model::place(state, item));
    let step = || {
        state
            .stepper
            .step
            .map_or_else(|| format!("{}: the whole picture.", state.document.name), |_| sentence(state))
    };
    state
        .notice
        .clone()
        .or(failure)
        .or(edits::announcement(state))
        .or(selection)
        .unwrap_or_else(step)
        .replace('`', "")
}

fn sentence(state: &State) -> String {
    let (scene, trace) = (state.scene(), &state.scene().trace);
    let Some(step) = state.stepper.step else { return scene.summary() };
    let (sentence, line) = (scene.sentence(step), state.document.source.place(trace.row(&trace.steps[step])));
    format!("Step {} of {}, {line}: {} {}", step + 1, trace.steps.len(), sentence.call, sentence.rest)
}

fn joints(state: &State) -> String {
    let pose = state.shown_pose();
    let row = |(index, joint): (usize, &Joint)| {
        let (scale, decimals) = (joint.shown_per_unit(), joint.decimals());
        let label = format!(
            "{}{}",
            state.live.caption(index),
            if joint.unit().is_some() { ", in degrees" } else { "" }
        );
        let (action, value) =
            (format!("joint {}", joint.name), exact_to(joint.value(&pose) * scale, decimals));
        let ends = [joint.min, joint.max].map(|end| exact_to(end * scale, decimals));
        let slider = range(&action, &label, &value, ends, 10_f64.powi(-(decimals as i32)));
        format!(
            "<div class=\"joint\">{slider}{}</div>",
            number(&action, &format!("Value of {label}"), &value)
        )
    };
    let rows: String = state.live.joints().iter().enumerate().map(row).collect();
    let clock = if state.live.reads_clock() {
        let time = number("time", "Time, in seconds", &exact_to(state.clock.time, 2));
        let run = if state.clock.playing { button("pause", "Pause") } else { button("play", "Play") };
        let stop = state.replay().map_or(String::new(), |_| button("stop-replay", "Stop the replay"));
        format!("<div class=\"buttons\">{run}{time}{stop}</div>")
    } else {
        String::new()
    };
    let own =
        state.live.actions.iter().enumerate().map(|(index, label)| button(&format!("press {index}"), label));
    let code = state.live.session.as_ref().map(|it| it.pose_as_keyframe(&pose));
    let code = format!(
        "<details><summary>The pose as a keyframe</summary><p><code>{}</code></p></details>",
        escape(&code.unwrap_or_default())
    );
    format!(
        "<div>{rows}</div><div class=\"buttons\">{}{}</div>{clock}{code}",
        button("rest", "Reset the joints"),
        own.collect::<String>()
    )
}

fn steps(state: &State) -> String {
    let auto = if state.stepper.countdown.is_some() { ("stop", "Stop") } else { ("auto", "Step by itself") };
    let moves = [
        ("first", "First"),
        ("back", "Back"),
        ("forward", "Step"),
        ("over", "Over"),
        ("out", "Out"),
        ("last", "Last"),
    ];
    let (count, now) = (state.scene().trace.steps.len(), state.stepper.step.map_or(0, |step| step + 1));
    let timeline = range("seek", "Timeline", &now.to_string(), [0, count].map(|end| end.to_string()), 1.0);
    format!(
        "{}<p class=\"sentence\">{}</p><div class=\"joint\">{timeline}</div>{}",
        buttons(&moves),
        escape(&sentence(state)),
        buttons(&[("whole", "Whole picture"), auto, ("continue", "Continue to a breakpoint")])
    )
}

fn code(state: &State) -> String {
    let (scene, document) = (state.scene(), &state.document);
    let by_row = [
        ("run", "Run to this line"),
        ("breakpoint", "Set or clear a breakpoint"),
        ("slider", "Give it a slider"),
    ];
    let other_text = match state.own_version() {
        Some(_) if !document.is_edited() => ("own", "Show your version"),
        _ => ("original", "Restore the original"),
    };
    let breakpoints: Vec<String> =
        state.stepper.breakpoints.iter().map(|row| document.source.place(*row)).collect();
    let notations =
        Notation::ALL.map(|notation| (notation.title().to_owned(), state.notation == Some(notation)));
    let written = state.notation.map_or(String::new(), |notation| {
        let code = scene.write_frame(notation, &state.pose).unwrap_or_else(|why| why);
        format!("<pre tabindex=\"0\">{}</pre>", escape(&code))
    });
    format!(
        "<p>{}</p><div id=\"form-code\" data-kept></div>{}<p class=\"quiet\">At the cursor's line{}</p>{}{}<div>{written}</div>\
         <h3>Console</h3><pre tabindex=\"0\">{}</pre>",
        escape(&document.name),
        buttons(&[("undo", "Undo"), ("redo", "Redo"), other_text]),
        if breakpoints.is_empty() {
            ":".into()
        } else {
            format!(" (breakpoints: {}):", breakpoints.join(", "))
        },
        buttons(&by_row),
        menu("notation", "Write this frame as", "Nothing", notations),
        escape(if state.live.console.is_empty() { "Nothing is printed." } else { &state.live.console })
    )
}

fn problems(state: &State) -> String {
    let item = |(index, it): (usize, &crate::trace::Diagnostic)| {
        let kind = match it.severity {
            Severity::Error => "Error",
            Severity::Warning => "Warning",
            Severity::Note => "Note",
        };
        let show = format!(
            "<button type=\"button\" data-do=\"problem {index}\" data-row=\"{}\">Go to line {}</button>",
            it.span.row, it.span.line
        );
        let repair = it
            .repair
            .as_ref()
            .map_or(String::new(), |repair| button(&format!("repair {index}"), &repair.label));
        let lesson = mistake::lesson(it.code).filter(|id| state.workbook.page(id).is_ok());
        let lesson = lesson.map_or(String::new(), |id| {
            format!("<a href=\"#/{id}\" target=\"_blank\">Read why, in a new tab</a>")
        });
        let words = with_code(&format!("{} {}", it.message, it.hint));
        format!(
            "<li><b>{kind} on {}:</b> {words}<div class=\"buttons\">{show}{repair}{lesson}</div></li>",
            escape(&state.document.source.place(it.span.row))
        )
    };
    let items: String = state.live.diagnostics.iter().enumerate().take(50).map(item).collect();
    let rerun = if state.live.was_cut_short { button("anyway", "Run anyway") } else { String::new() };
    if items.is_empty() { "<p>None found.</p>".into() } else { format!("<ul>{items}</ul>{rerun}") }
}

fn view(state: &State) -> String {
    let switch = |(index, (label, switch)): (usize, &(&str, Switch))| {
        tick(&format!("switch {index}"), label, state.is_on(*switch))
    };
    let is_3d = state.scene().trace.is_3d;
    let moves = [
        ("left", "Left"),
        ("right", "Right"),
        ("up", "Up"),
        ("down", "Down"),
        ("in", "Zoom in"),
        ("away", "Zoom out"),
    ];
    let lens = [("home", "Reset the view"), ("lens", "Switch the lens")];
    let is_rival =
        |file: &str| state.compared.as_ref().is_some_and(|compared| compared.document.name == file);
    let figures = state.workbook.figure_files().into_iter().map(|file| (file.to_owned(), is_rival(file)));
    format!(
        "<div class=\"switches\">{}</div>{}{}{}{}",
        SWITCHES.iter().enumerate().map(switch).collect::<String>(),
        buttons(&moves),
        buttons(&lens[..1 + usize::from(is_3d)]),
        menu("compare", "Compare with", "Nothing", figures),
        if state.compared.is_some() {
            button("parting", "Go to the first difference")
        } else {
            String::new()
        }
    )
}
