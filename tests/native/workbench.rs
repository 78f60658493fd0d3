//! The workbench's state, through its commands.

use std::rc::Rc;

use glam::{DMat4, DVec2, DVec3, Vec3Swizzles, Vec4Swizzles};
use hingebook::analysis::Move;
use hingebook::app::{Command, Gesture, Origin, State, Switch};
use hingebook::trace::{Code, Target};
use hingebook::workbook::{FigureLink, Workbook, kept};

use crate::support::read;

pub fn with_program(code: &str) -> State {
    let mut state = State::new(Rc::new(Workbook::built_in()));
    state.apply(open(code)).unwrap();
    state
}

pub fn open(code: &str) -> Command {
    Command::Open(hingebook::program::Source::new(code).named("test.js"))
}

fn edit(state: &mut State, text: &str, gesture: Gesture) {
    state.apply(Command::Edit { text: text.into(), gesture }).unwrap();
    if state.live.was_cut_short {
        state.apply(Command::RunAnyway).unwrap();
    }
}

pub const BLOCKS: &str = "ctx.translate(1, 0);\nctx.save();\nctx.save();\nctx.fillRect(0, 0, 9, 9);\nctx.restore();\nctx.rotate(a);\nctx.restore();\nctx.fillRect(0, 0, 5, 5);";

#[test]
fn over_and_out_go_to_the_matching_pop() {
    let mut state = with_program(BLOCKS);
    let moves = [
        (0, Move::Over, 6),
        (2, Move::Over, 4),
        (4, Move::Over, 5),
        (3, Move::Out, 4),
        (4, Move::Out, 6),
        (6, Move::Out, 7),
        (0, Move::Back, 0),
        (7, Move::Forward, 7),
    ];
    for (from, way, to) in moves {
        state.apply(Command::Seek(Some(from))).unwrap();
        state.apply(Command::Step(way)).unwrap();
        assert_eq!(state.stepper.step, Some(to), "{way:?} from {from}");
    }
}

#[test]
fn stepping_reruns_nothing_and_joints_stay_live() {
    let mut state = with_program(BLOCKS);
    let before = state.scene().trace.clone();
    state.apply(Command::Seek(Some(5))).unwrap();
    assert!(Rc::ptr_eq(&before, &state.scene().trace));
    state.apply(Command::SetJoint("a".into(), 90_f64.to_radians())).unwrap();
    assert_eq!(
        state.scene().sentence(state.stepper.step.unwrap()).rest,
        "turns the axes by 90°, driven by a."
    );
    let changed: Vec<Vec<bool>> =
        state.scene().stack_view(Some(5), Target::Model, hingebook::analysis::Space::World).entries[0]
            .rows
            .0
            .iter()
            .map(|row| row.iter().map(|cell| cell.1).collect())
            .collect();
    assert_eq!(changed, [[true, true, false], [true, true, false], [false; 3]]);
}

#[test]
fn auto_stepping_stops_at_a_breakpoint_that_follows_its_line() {
    let mut state = with_program(BLOCKS);
    state.apply(Command::ToggleBreakpoint(6)).unwrap();
    edit(&mut state, &format!("// two\n// more lines\n{BLOCKS}"), Gesture::Single);
    state.apply(Command::AutoStep(true)).unwrap();
    (0..100).for_each(|_| state.apply(Command::Tick(0.2)).unwrap());
    assert_eq!((state.stepper.step, state.is_moving()), (Some(5), false));
}

#[test]
fn an_error_keeps_the_text_and_the_last_good_picture() {
    let mut state = with_program(BLOCKS);
    for (text, code) in
        [("ctx.save(", Code::Syntax), ("null.x", Code::Runtime), ("function f() { f() } f()", Code::Limit)]
    {
        edit(&mut state, text, Gesture::Single);
        assert_eq!(
            (state.document.source.text(), state.live.diagnostics[0].code, state.scene().trace.draws.len()),
            (text, code, 2)
        );
    }
    edit(&mut state, "ctx.fillRect(0, 0, 1, 1)", Gesture::Single);
    assert_eq!((state.live.diagnostics.len(), state.scene().trace.draws.len()), (0, 1));
}

#[test]
fn a_drag_or_a_burst_of_typing_is_one_step_to_undo() {
    let mut state = with_program("0");
    let edits = [
        ("1", Gesture::Typing(0.0)),
        ("12", Gesture::Typing(0.2)),
        ("13", Gesture::Dragging(0.3)),
        ("14", Gesture::Dragging(0.3)),
    ];
    edits.into_iter().for_each(|(text, gesture)| edit(&mut state, text, gesture));
    for (command, text) in [(Command::Undo, "12"), (Command::Undo, "0"), (Command::Redo, "12")] {
        state.apply(command).unwrap();
        assert_eq!(state.document.source.text(), text);
    }
}

#[test]
fn a_link_shows_the_author_s_figure_with_the_student_s_version_beside_it() {
    let (mut state, written) = (with_program(""), read("web/workbook/two-arms.js"));
    state.apply(Command::Follow(FigureLink::to("two-arms.js"))).unwrap();
    assert!(state.own_version().is_none());
    edit(&mut state, BLOCKS, Gesture::Single);
    for route in [&["two-arms.js"][..], &["crab.js", "two-arms.js"]] {
        route.iter().for_each(|file| state.apply(Command::Follow(FigureLink::to(file))).unwrap());
        assert_eq!(state.document.source.text(), written);
        state.apply(Command::ShowOwnVersion(true)).unwrap();
        assert_eq!(state.document.source.text(), BLOCKS);
    }
    state.apply(Command::RestoreOriginal).unwrap();
    assert_eq!(
        (state.document.source.text(), state.own_version().unwrap().text()),
        (written.as_str(), BLOCKS)
    );

    edit(&mut state, &format!("x{written}"), Gesture::Single);
    state.apply(Command::Undo).unwrap();
    assert_eq!(state.own_version().unwrap().text(), BLOCKS, "a slip that is undone does not take its place");
}

#[test]
fn a_program_that_fails_on_opening_shows_nothing_of_the_one_before() {
    for broken in ["ctx.save(", "null.x"] {
        let mut state = with_program("ctx.rotate(time); ctx.fillRect(0, 0, 9, 9);");
        for command in [Command::SetTime(3.0), Command::Seek(Some(1)), open(broken)] {
            state.apply(command).unwrap();
        }
        assert_eq!((state.scene().trace.draws.len(), state.clock.time, state.stepper.step), (0, 0.0, None));
    }
}

#[test]
fn a_breakpoint_moves_to_the_next_step_of_its_file_and_messages_count_within_it() {
    let files = "==> a.js <==\n// idle\n\nctx.save();\n// idle\n==> b.js <==\n// idle\nctx.restore();\n";
    let mut state = with_program(files);
    for row in [2, 3, 7] {
        state.apply(Command::ToggleBreakpoint(row)).unwrap();
    }
    assert_eq!(state.stepper.breakpoints, [4, 8].into());
    let refusal = |state: &mut State, command| state.apply(command).unwrap_err();
    assert!(refusal(&mut state, Command::ToggleBreakpoint(5)).contains("line 4 of a.js"));
    assert!(refusal(&mut state, Command::RunToLine(7)).contains("line 1 of b.js"));
    assert!(refusal(&mut state, Command::AddSlider(8)).contains("line 2 of b.js"));
}

/// Drags the tip of a straight arm of two links, each 100 long, and returns where it ends up.
fn pull_tip(ranges: &str, whole_limb: bool, target: DVec2) -> (DVec2, State) {
    let links = "ctx.rotate(a); ctx.fillRect(0, -5, 100, 10); ctx.translate(100, 0); ctx.rotate(b); ctx.fillRect(0, -5, 105, 10);";
    let mut state = with_program(&format!("{ranges}\n{links}"));
    let hit = state.scene().pick(&DMat4::IDENTITY, DVec2::new(200.0, 0.0)).unwrap();
    state.apply(Command::SetOption(Switch::WholeLimb, whole_limb)).unwrap();
    state.apply(Command::Grab(hit)).unwrap();
    (0..12).for_each(|_| state.apply(Command::Pull { screen_from_world: DMat4::IDENTITY, target }).unwrap());
    let trace = &state.scene().trace;
    (trace.matrix(trace[hit.draw].node).transform_point3(DVec3::X * 100.0).xy(), state)
}

#[test]
fn a_part_turns_on_its_own_joint_alone() {
    let (_, state) = pull_tip("", false, DVec2::new(100.0, 300.0));
    assert!(
        !state.pose.contains_key("a") && (state.pose["b"].to_degrees() - 90.0).abs() < 0.5,
        "{:?}",
        state.pose
    );
}

#[test]
fn a_limb_reaches_what_it_can_even_from_straight() {
    for target in [DVec2::new(60.0, 120.0), DVec2::new(120.0, 0.0), DVec2::new(-50.0, -90.0)] {
        assert!(pull_tip("", true, target).0.distance(target) < 0.5, "{target}");
    }
    assert!(pull_tip("", true, DVec2::new(0.0, 900.0)).0.distance(DVec2::new(0.0, 200.0)) < 2.0);
    assert_eq!(
        pull_tip("", true, DVec2::new(500.0, 0.0)).0,
        DVec2::new(200.0, 0.0),
        "a straight arm keeps still"
    );
}

#[test]
fn a_limb_keeps_within_its_ranges() {
    let (_, state) = pull_tip("// @joint a -0.2..0.2\n// @joint b -1..1", true, DVec2::new(0.0, 200.0));
    assert_eq!((state.pose["a"], state.pose["b"]), (0.2, 1.0));
}

#[test]
fn a_link_brings_back_the_sight_and_leaves_out_what_does_not_fit() {
    let mut state = with_program(BLOCKS);
    let viewpoint = state.viewpoint.zoomed(2.0, DVec2::ONE);
    let slid = Command::SetJoint("translate@1.y".into(), 7.0);
    for command in [
        Command::AddSlider(1),
        slid,
        Command::Select(Some(1)),
        Command::Seek(Some(3)),
        Command::SetViewpoint(viewpoint),
    ] {
        state.apply(command).unwrap();
    }
    let (source, view) =
        kept::from_link(&kept::to_link(&state.document.source, Some(state.view_state()))).unwrap();
    let mut other = with_program("");
    other
        .apply(Command::Restore { source: source.clone(), origin: Origin::Link, view: view.clone() })
        .unwrap();
    assert_eq!((other.stepper.step, other.focus.item, other.viewpoint), (Some(3), Some(1), viewpoint));
    assert_eq!(other.live.joints(), state.live.joints());
    assert_eq!(
        other.scene().trace.matrix(other.scene().trace.draws[0].node).w_axis.xy(),
        DVec2::new(1.0, 7.0)
    );

    // Where a link has both, the step wins over the place in the list.
    let shifted = kept::ViewState { selected: Some(0), ..view.clone() };
    other.apply(Command::Restore { source: source.clone(), origin: Origin::Link, view: shifted }).unwrap();
    assert_eq!(other.focus.item, Some(1));

    let (selected, selected_at) = (Some(999), None);
    let view =
        kept::ViewState { step: Some(999), selected, selected_at, base: Some(999), time: -1e300, ..view };
    other.apply(Command::Restore { source, origin: Origin::Link, view }).unwrap();
    assert_eq!(
        (other.stepper.step, other.focus.item, other.focus.base, other.clock.time),
        (Some(7), None, None, 0.0)
    );
}

#[test]
fn a_text_that_is_held_back_runs_when_asked() {
    let mut state = with_program("");
    state.before_run = Box::new(|_| false);
    state.apply(Command::Open(hingebook::program::Source::new(BLOCKS).named("hung.js"))).unwrap();
    assert_eq!((state.scene().trace.steps.len(), state.live.diagnostics[0].code), (0, Code::Limit));
    state.apply(Command::RunAnyway).unwrap();
    assert_eq!((state.scene().trace.steps.len(), state.scene().trace.diagnostics.len()), (8, 0));
}

#[test]
fn an_edit_on_either_side_of_a_swap_is_handed_over_to_be_saved() {
    let (mut state, saved) = (with_program(BLOCKS), Rc::new(std::cell::RefCell::new(Vec::new())));
    let log = saved.clone();
    state.on_change = Box::new(move |document, source| {
        log.borrow_mut().push((document.origin.clone(), source.unwrap().text().to_owned()));
    });
    let own = state.document.origin.clone();
    state.apply(Command::Compare(Some(("copy of test.js".into(), BLOCKS.into())))).unwrap();
    for text in ["// the copy", "// the first"] {
        state.apply(Command::SwapCompared).unwrap();
        edit(&mut state, text, Gesture::Single);
    }
    let saved = saved.take();
    assert!(matches!(saved[0].0, Origin::Own(_)) && saved[0].0 != own && saved[0].1 == "// the copy");
    assert_eq!(saved[1], (own, "// the first".into()));
}

#[test]
fn a_link_keeps_its_comparison() {
    let mut state = with_program(BLOCKS);
    state.apply(Command::Compare(Some(("other.js".into(), "ctx.rotate(1);".into())))).unwrap();
    state.apply(Command::SetOption(Switch::ComparedAsGhost, true)).unwrap();
    let links = [
        kept::to_link(&state.document.source, Some(state.view_state())),
        read("tests/fixtures/link-format-2.txt"),
    ];
    for link in links {
        let (source, view) = kept::from_link(link.trim()).unwrap();
        let mut other = with_program("");
        other.apply(Command::Restore { source, origin: Origin::Link, view }).unwrap();
        let compared = &other.compared.as_ref().unwrap().document;
        assert_eq!((compared.name.as_str(), compared.source.text()), ("other.js", "ctx.rotate(1);"));
        assert!(other.is_on(Switch::ComparedAsGhost));
    }
}
