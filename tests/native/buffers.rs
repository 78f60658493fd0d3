//! Models that are drawn on an off-screen buffer, which is then put on the picture.

use glam::{DMat4, DVec3};
use hingebook::runtime::FRAME_BUDGET;
use hingebook::trace::{Code, Pose, Trace};

use crate::hierarchy::tree;
use crate::support::{self, failure, open, pose, problems, scene, trace};

const ARM: &str = "g.translate(20, 30);
// upper
g.RECT(0, 0, 40, 9);
g.translate(40, 0); g.rotate(elbow);
g.RECT(0, 0, 30, 6);";

/// A p5.js sketch with a buffer `g`. Its `draw` starts on line 4.
fn buffered(set_up: &str, draw: &str) -> String {
    format!(
        "let g, elbow = 0.5;\nfunction setup() {{ createCanvas(400, 400); g = createGraphics(100, 100); {set_up} }}
        function draw() {{ background(255);\n{draw}\n}}"
    )
}

/// One arm in each dialect, on a buffer that is put at (5, 6) at twice its size.
fn arms() -> [String; 3] {
    let [arm, canvas_arm] = ["rect", "fillRect"].map(|call| ARM.replace("RECT", call));
    [
        buffered("", &format!("g.clear(); g.push();\n{arm}\ng.pop(); image(g, 5, 6, 200, 200);")),
        format!(
            "PGraphics g; float elbow = 0.5;\nvoid setup() {{ size(400, 400); g = createGraphics(100, 100); }}
            void draw() {{ background(255); g.beginDraw(); g.clear();\n{arm}\ng.endDraw(); image(g, 5, 6, 200, 200); }}"
        ),
        format!(
            "<canvas id=c></canvas><script>let elbow = 0.5; const buffer = document.createElement('canvas');
            buffer.width = buffer.height = 100; const g = buffer.getContext('2d');\n{canvas_arm}
            document.getElementById('c').getContext('2d').drawImage(buffer, 5, 6, 200, 200);</script>"
        ),
    ]
}

fn shift(x: f64, y: f64) -> DMat4 {
    DMat4::from_translation(DVec3::new(x, y, 0.0))
}

fn matrices(trace: &Trace) -> Vec<DMat4> {
    assert_eq!(trace.failure(), None);
    support::matrices(trace)
}

#[test]
fn a_model_on_a_buffer_has_its_joint_its_matrices_and_its_tree() {
    for code in arms() {
        let mut session = open(&code);
        assert_eq!(session.joints().iter().map(|joint| &joint.name).collect::<Vec<_>>(), ["elbow"], "{code}");
        let trace = session.frame(&pose(&[("elbow", 0.25)]), 0.5, FRAME_BUDGET);
        let upper = shift(5.0, 6.0) * DMat4::from_scale(DVec3::new(2.0, 2.0, 1.0)) * shift(20.0, 30.0);
        let fore = upper * shift(40.0, 0.0) * DMat4::from_rotation_z(0.25);
        let [first, second] = matrices(&trace)[..] else { panic!("{} draws in {code}", trace.draws.len()) };
        assert!(first.abs_diff_eq(upper, 1e-9) && second.abs_diff_eq(fore, 1e-9), "{code}");
        assert_eq!(problems(&trace), [], "{code}");
        assert_eq!(tree(&code), "upper(elbow)", "{code}");
    }
}

#[test]
fn a_buffer_s_steps_are_on_the_lines_that_drew_on_it() {
    let trace = trace(&buffered("g.rect(0, 0, 9, 9);", "g.circle(5, 5, 5);\nimage(g, 0, 0);"));
    let lines = trace.draws.iter().map(|draw| trace[trace.steps[draw.step as usize].site].span.line);
    assert_eq!(lines.collect::<Vec<_>>(), [2, 4]);
}

#[test]
fn a_buffer_s_stack_and_identity_are_its_own() {
    let draw = "translate(7, 0); image(g, 0, 3); rect(0, 0, 9, 9);";
    let trace = trace(&buffered(
        "g.translate(50, 50); g.push(); g.resetMatrix(); g.rect(0, 0, 9, 9); g.scale(3);",
        draw,
    ));
    assert_eq!(matrices(&trace), [shift(7.0, 3.0), shift(7.0, 0.0)]);

    let trace = self::trace(&buffered("g.pop(); g.rect(0, 0, 9, 9);", &format!("push(); {draw} pop();")));
    assert_eq!(matrices(&trace), [shift(7.0, 3.0), shift(7.0, 0.0)]);
    assert_eq!(problems(&trace), [(Code::StackUnderflow, 2)]);
}

#[test]
fn a_buffer_on_another_is_no_recursion() {
    let set_up = "const h = createGraphics(9, 9); h.rect(0, 0, 9, 9); g.rotate(1); g.image(h, 5, 5);";
    assert_eq!(scene(&buffered(set_up, "image(g, 0, 0);")).hierarchy().items.len(), 1);
}

#[test]
fn a_bad_call_on_a_buffer_is_reported_on_its_own_line() {
    assert_eq!(failure(&buffered("g.rect(1);", "image(g, 0, 0);")).span.line, 2);
}

#[test]
fn a_buffer_has_an_angle_mode_of_its_own() {
    let draw = "image(g, 0, 0); rotate(1); rect(0, 0, 9, 9);";
    let degree = 1.0_f64.to_radians();
    for (mode, turns) in [
        ("g.angleMode(DEGREES)", [degree, 1.0]),
        ("g.angleMode('degrees')", [degree, 1.0]),
        ("angleMode(DEGREES)", [1.0, degree]),
    ] {
        let set_up = format!("{mode}; g.rotate(1); g.rect(0, 0, 9, 9);");
        let [on_buffer, on_canvas] = matrices(&trace(&buffered(&set_up, draw)))[..] else { panic!() };
        assert!(on_buffer.abs_diff_eq(DMat4::from_rotation_z(turns[0]), 1e-9), "{set_up}");
        assert!(on_canvas.abs_diff_eq(DMat4::from_rotation_z(turns[1]), 1e-9), "{set_up}");
    }
}

#[test]
fn clearing_a_buffer_keeps_its_matrix() {
    let code = buffered(
        "g.translate(1, 2); g.rect(0, 0, 9, 9); g.push(); g.scale(2); g.pop(); g.clear(); g.circle(0, 0, 9);",
        "image(g, 0, 0);",
    );
    assert_eq!(matrices(&trace(&code)), [shift(1.0, 2.0)]);
}

#[test]
fn a_buffer_past_a_limit_warns_and_goes_on() {
    for (set_up, draw) in [
        ("for (let i = 0; i < 21000; i++) g.point(i, 0);", "image(g, 0, 0);"),
        ("g.point(0, 0); for (let i = 0; i < 9; i++) g.image(g, 1, 0);", "image(g, 0, 0);"),
    ] {
        let trace = open(&buffered(set_up, draw)).frame(&Pose::new(), 0.0, FRAME_BUDGET);
        assert!((1..=20_000).contains(&matrices(&trace).len()), "{set_up}");
        assert_eq!(problems(&trace), [(Code::Unsupported, 2)], "{set_up}");
    }
}

#[test]
fn a_buffer_has_the_sketch_s_constants_and_mathematics() {
    let drawn = trace(&buffered(
        "",
        "console.log(g.PI, g.radians(90), g.CENTER === CENTER); g.rect(0, 0, 9, 9); image(g, 0, 0);",
    ));
    assert_eq!(drawn.console.trim(), "3.141592653589793 1.5707963267948966 true");
}
