//! A program's own matrices, from one frame to the next.

use std::rc::Rc;

use glam::{DMat4, DVec3};
use hingebook::runtime::{FRAME_BUDGET, Moment, Session};
use hingebook::trace::{Code, Pose, Trace};

use crate::support::{matrices, open, pose};

fn program(top: &str, update: &str) -> Session {
    open(&format!("const cube = addNewGeometry().cube();\n{top}\nfunction update() {{\n{update}\n}}"))
}

fn frame(session: &mut Session, number: u32) -> Rc<Trace> {
    session.frame_at(&Pose::new(), Moment::Frame(number), 10 * FRAME_BUDGET)
}

/// The lines of the factors that place a draw, the last factor first.
fn lines(trace: &Trace, draw: usize) -> Vec<u32> {
    trace.ancestry(trace.draws[draw].node).map(|node| trace[trace[node].site].span.line).collect()
}

#[test]
fn a_matrix_from_the_set_up_keeps_its_factors_and_shares_them_with_its_copy() {
    let top = "const a = new Matrix().translate(1, 2, 3);\na.rotateZ(0.5);\nconst b = new Matrix();\nlet frames = 0;";
    let update = "if (frames++ == 1) b.copy(a).scale(2);\ncube.render(a);\ncube.render(b);";
    let trace = frame(&mut program(top, update), 4);
    let a = DMat4::from_translation(DVec3::new(1.0, 2.0, 3.0)) * DMat4::from_rotation_z(0.5);
    assert!(matrices(&trace)[1].abs_diff_eq(a * DMat4::from_scale(DVec3::splat(2.0)), 1e-12));
    assert_eq!((lines(&trace, 0), lines(&trace, 1)), (vec![3, 2], vec![7, 3, 2]));
    assert_eq!(trace[trace.draws[1].node].parent, trace.draws[0].node);
}

#[test]
fn a_matrix_that_grows_at_every_frame_keeps_its_numbers_in_a_short_chain() {
    let arrays = (
        "const a = matrix.create(), turn = matrix.create(); matrix.rotate(turn, 2, 0, 0, 1);",
        "matrix.multiply(a, a, turn);",
    );
    for (top, update) in [("const a = new Matrix();", "a.rotateZ(Math.PI / 90);"), arrays] {
        let mut session = program(top, &format!("{update} cube.render(a);"));
        for number in 0..200 {
            let trace = frame(&mut session, number);
            let expected = DMat4::from_rotation_z((2.0 * f64::from(number + 1)).to_radians());
            assert!(matrices(&trace)[0].abs_diff_eq(expected, 1e-9), "{update} in frame {number}");
            assert!(lines(&trace, 0).len() <= 49, "{update} in frame {number}");
        }
    }
}

#[test]
fn entries_are_read_and_written_one_by_one() {
    let top = "const a = new Matrix().translate(1, 2, 3).scale(5);";
    let update = "const b = new Matrix(); b.set(0, 3, a.get(1, 3)); b.set(2, 2, a.get(0, 0)); cube.render(b.rotateX(1));";
    let set = DMat4::from_translation(2.0 * DVec3::X) * DMat4::from_scale(DVec3::new(1.0, 1.0, 5.0));
    assert!(
        matrices(&frame(&mut program(top, update), 2))[0]
            .abs_diff_eq(set * DMat4::from_rotation_x(1.0), 1e-12)
    );
}

#[test]
fn a_calls_slider_adds_to_its_own_number_once() {
    for (update, joint, turn) in [
        ("mclear(); m().rotateZ(0.25); cube.render(m());", "rotateZ@4", 0.75),
        (
            "const a = matrix.create(); matrix.rotate(a, 20, 0, 0, 1); cube.render(a);",
            "rotate@4",
            20.5_f64.to_radians(),
        ),
    ] {
        let trace = program("", update).frame(&pose(&[(joint, 0.5)]), 0.0, FRAME_BUDGET);
        assert!(matrices(&trace)[0].abs_diff_eq(DMat4::from_rotation_z(turn), 1e-12), "{update}");
    }
}

#[test]
fn matrices_that_pile_up_meet_the_memory_limit_and_those_that_are_let_go_do_not() {
    let update = "cube.render(m()); for (let i = 0; i < 500; i++) { const a = new Matrix(); all.push(a); for (let j = 0; j < 40; j++) a.scale(1); }";
    let hoarded = frame(&mut program("const all = [];", update), 60);
    assert!(hoarded.failure().is_some_and(|it| it.code == Code::Limit && it.message.contains("memory")));
    assert_eq!(
        frame(&mut program("const all = [];", &format!("all.length = 0; {update}")), 60).failure(),
        None
    );
}

#[test]
fn one_product_of_very_many_factors_is_refused_at_its_line() {
    let top = "const a = matrix.create(); matrix.translate(a, 1, 0, 0);";
    for (doublings, count, message) in [(0, 20_000, "10,000 matrices"), (16, 9000, "1,000,000 steps")] {
        let update = format!(
            "for (let i = 0; i < {doublings}; i++) matrix.multiply(a, a, a);\nmatrix.multiplySeries(a, ...Array({count}).fill(a));"
        );
        let trace = frame(&mut program(top, &update), 0);
        assert!(
            trace.failure().is_some_and(|it| it.span.line == 5 && it.message.contains(message)),
            "{message}"
        );
    }
}
