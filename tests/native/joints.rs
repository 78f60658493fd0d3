use std::f64::consts::PI;

use glam::{DMat4, DVec3};
use hingebook::analysis::Scene;
use hingebook::runtime::{FRAME_BUDGET, Moment};
use hingebook::trace::{Arg, JointKind, Unit};

use crate::support::{failure, files, open, page, pose, read, scene, sketch, trace};

const RADIANS: JointKind = JointKind::Angle(Unit::Radians);
const DEGREES: JointKind = JointKind::Angle(Unit::Degrees);

fn kinds(code: &str) -> Vec<(String, JointKind)> {
    open(code).joints().iter().map(|joint| (joint.name.clone(), joint.kind)).collect()
}

fn assert_kinds(code: &str, wanted: &[(&str, JointKind)]) {
    assert_eq!(
        kinds(code).iter().map(|(name, kind)| (name.as_str(), *kind)).collect::<Vec<_>>(),
        wanted,
        "{code}"
    );
}

#[test]
fn undeclared_numbers_are_joints_in_order_of_first_use() {
    let code = "function arm() { ctx.rotate(a * Math.PI / 180); ctx.scale(b, b); }
                ctx.translate(z, 0); ctx.rotate(-m / 2 + time); arm(); ctx.fillRect(0, 0, 40, 10);";
    assert_kinds(code, &[("z", JointKind::Length), ("m", RADIANS), ("a", DEGREES), ("b", JointKind::Scale)]);
    let session = open(code);
    let [z, m, a, b] = session.joints() else { panic!() };
    assert!(z.start >= 40.0, "the parts are kept apart");
    assert_eq!([m.start, a.start, b.start], [0.0, 0.0, 1.0]);
    assert_eq!([m.min, m.max, a.min, a.max], [-PI, PI, -180.0, 180.0]);
}

#[test]
fn opengl_angles_are_in_degrees_unless_they_are_converted() {
    let code = "glRotatef(a, 0, 1, 0); glRotatef(b * 180 / Math.PI, 1, 0, 0); glRotatef(hour * 15, 0, 0, 1); glutWireCube(1);";
    assert_kinds(code, &[("a", DEGREES), ("b", RADIANS), ("hour", JointKind::Other)]);
}

#[test]
fn top_level_variables_and_their_fields_are_joints() {
    let code = "const TAU = 2 * Math.PI, unused = 3; let a = 0.5; const arm = { bend: [0.1, 0.2] }; const half = a / 2;
                ctx.rotate(half + TAU); for (const angle of arm.bend) ctx.rotate(angle); ctx.fillRect(0, 0, 9, 9);";
    assert_kinds(code, &[("a", RADIANS), ("arm.bend[0]", RADIANS), ("arm.bend[1]", RADIANS)]);
    let trace = open(code).frame(&pose(&[("a", 4.0), ("arm.bend[1]", 7.0)]), 0.0, FRAME_BUDGET);
    assert_eq!(trace.args[..3], [2.0 + 2.0 * PI, 0.1, 7.0].map(Arg::Number));
}

#[test]
fn loop_counters_and_scratch_variables_are_not_joints() {
    assert_kinds(
        "for (i = 0; i < 3; i++) { x = i * 9; ctx.rotate(a); ctx.fillRect(x, 0, 5, 5); }",
        &[("a", RADIANS)],
    );
}

#[test]
fn a_count_is_whole_and_a_speed_is_no_angle() {
    let session = open(
        "for (let i = 0; i < n; i++) { ctx.rotate(6.28 / n + speed * time); ctx.fillRect(0, 0, 5, 5); }",
    );
    let facts: Vec<_> = session.joints().iter().map(|joint| (joint.kind, joint.whole)).collect();
    assert!(
        facts.contains(&(JointKind::Other, true)) && facts.contains(&(JointKind::Other, false)),
        "{facts:?}"
    );
}

#[test]
fn comments_choose_the_joints_and_set_their_ranges() {
    let session = open("// @joint elbow -90..90 = 30\nlet elbow = 5;\nglRotatef(elbow + other, 0, 0, 1);");
    let [elbow] = session.joints() else { panic!("{:?}", session.joints()) };
    assert_eq!((elbow.kind, elbow.min, elbow.max, elbow.start), (DEGREES, -90.0, 90.0, 30.0));
    assert_eq!(trace(session.program().source.text()).args[0], Arg::Number(30.0));
    assert_eq!(failure("\n// @joint elbow 90..-90").span.line, 2);
}

#[test]
fn a_program_with_no_angle_gets_a_slider_for_each_rotation() {
    let code = "ctx.rotate(0.5);\nctx.rotate(1); ctx.rotate(2);\nctx.fillRect(0, 0, 5, 5);";
    assert_kinds(code, &[("rotate@1", RADIANS), ("rotate@2", RADIANS), ("rotate@2:2", RADIANS)]);
    let trace = open(code).frame(&pose(&[("rotate@2:2", 0.25)]), 0.0, FRAME_BUDGET);
    assert_eq!(trace.args[..3], [0.5, 1.0, 2.25].map(Arg::Number));
}

#[test]
fn a_whole_matrix_that_turns_gets_a_slider_about_its_own_axis() {
    let place = DMat4::from_translation(DVec3::new(7.0, 8.0, 0.0));
    let six = "Math.cos(0.5), Math.sin(0.5), -Math.sin(0.5), Math.cos(0.5), 7, 8";
    let sixteen = (place * DMat4::from_rotation_y(0.5)).to_cols_array();
    for (code, name, turn, axis) in [
        (format!("ctx.transform({six}); ctx.fillRect(0, 0, 5, 5);"), "transform@1", 0.25, DVec3::Z),
        (format!("ctx.setTransform({six}); ctx.fillRect(0, 0, 5, 5);"), "setTransform@1", 0.25, DVec3::Z),
        (format!("applyMatrix({six}); ellipse(0, 0, 5, 5);"), "applyMatrix@1", 0.25, DVec3::Z),
        (
            format!("glMultMatrixf({sixteen:?}); glutWireCube(1);"),
            "glMultMatrixf@1",
            0.25_f64.to_degrees(),
            DVec3::Y,
        ),
    ] {
        assert_kinds(&code, &[(name, if axis == DVec3::Z { RADIANS } else { DEGREES })]);
        let trace = open(&code).frame(&pose(&[(name, turn)]), 0.0, FRAME_BUDGET);
        let wanted = place * DMat4::from_axis_angle(axis, 0.75);
        assert!(trace.matrix(trace.draws[0].node).abs_diff_eq(wanted, 1e-6), "{code}");
    }
    assert_kinds("ctx.transform(1, 0, 0, -1, 0, 600); ctx.fillRect(0, 0, 5, 5);", &[]);
    assert_kinds("ctx.setTransform(2, 0, 0, 2, 9, 9); ctx.fillRect(0, 0, 5, 5);", &[]);
}

#[test]
fn a_frame_repeats_exactly() {
    let mut session = open(
        "count += 1; ctx.translate(Math.random(), Date.now() % 1000 + count); ctx.fillRect(0, 0, 1, 1);",
    );
    let mut at = |time| session.frame(&pose(&[]), time, FRAME_BUDGET).args.clone();
    let first = at(0.25);
    assert_ne!(at(0.5), first);
    assert_eq!(at(0.25), first);
}

#[test]
fn a_joint_that_is_dragged_gives_what_it_gives_from_the_start() {
    for file in ["robot.c", "scene-graph.c", "solar-system.c", "waving-person.js", "starter-p5.js"] {
        let code = read(format!("web/workbook/{file}"));
        let mut dragged = open(&code);
        let joint = dragged.joints()[0].clone();
        for tenths in 1..6 {
            let pose = pose(&[(&joint.name, joint.min + (joint.max - joint.min) * f64::from(tenths) / 10.0)]);
            let [got, wanted] = [&mut dragged, &mut open(&code)].map(|session| {
                let trace = session.frame(&pose, 0.1, FRAME_BUDGET);
                trace.steps.iter().map(|step| trace.matrix(step.state.model.current)).collect::<Vec<_>>()
            });
            assert_eq!(got, wanted, "{file}");
        }
    }
}

#[test]
fn an_angle_that_a_recursion_adds_up_keeps_its_unit() {
    let code = "function twig(left, angle) {
  ctx.rotate(angle * Math.PI / 180); ctx.fillRect(0, 0, 9, 1);
  if (left > 0) twig(left - 1, angle + spread); }
twig(12, 0);";
    assert_kinds(code, &[("spread", DEGREES)]);
}

#[test]
fn a_transform_that_is_skipped_while_it_does_nothing_still_tells_its_kind() {
    let code = "let turn = 0, zoom = 1;
if (turn != 0) ctx.rotate(turn * Math.PI / 180);
ctx.fillRect(0, 0, 9, 1);
if (zoom != 1) ctx.scale(zoom, zoom);
ctx.fillRect(0, 0, 9, 1);";
    assert_kinds(code, &[("turn", DEGREES), ("zoom", JointKind::Scale)]);
}

#[test]
fn a_call_s_slider_goes_by_the_line_in_its_own_file() {
    let code = "==> index.html <==\n<canvas></canvas>\n<script src=a.js></script>\n<script src=b.js></script>
==> a.js <==\nconst g = document.querySelector('canvas').getContext('2d');\ng.rotate(1);
==> b.js <==\n\ng.rotate(2); g.fillRect(0, 0, 9, 1);";
    assert_kinds(code, &[("rotate@2", RADIANS), ("rotate@2:2", RADIANS)]);
    let trace = open(code).frame(&pose(&[("rotate@2:2", 0.25)]), 0.0, FRAME_BUDGET);
    let turns = trace.steps.iter().filter(|step| step.call == "rotate");
    let angles: Vec<_> = turns.map(|step| &trace.args(step)[0]).collect();
    assert_eq!(angles, [&Arg::Number(1.0), &Arg::Number(2.25)]);
}

#[test]
fn a_page_s_slider_is_found_although_its_first_drawing_is_long() {
    let code = "<canvas></canvas><input type=range id=bend min=1 max=3 value=2><script>
const g = document.querySelector('canvas').getContext('2d');
function paint(angle) { g.reset(); g.rotate(angle); for (let i = 0; i < 21000; i++) g.fillRect(i, 0, 1, 1); }
document.getElementById('bend').oninput = (event) => paint(event.target.value);
paint(2);</script>";
    let session = open(code);
    let bend = session.joints().iter().find(|joint| joint.name == "bend").expect("the slider is a joint");
    assert_eq!([bend.min, bend.start, bend.max], [1.0, 2.0, 3.0]);
}

#[test]
fn a_page_that_draws_as_it_loads_has_joints_in_objects_that_were_filled_or_made() {
    let code = "const g = document.querySelector('canvas').getContext('2d');
const make = (angle) => ({ angle });
const boom = make(0.5), jib = {};
jib.angle = 0.25;
function paint() { g.rotate(boom.angle); g.fillRect(0, 0, 50, 4); g.rotate(jib.angle); g.fillRect(0, 0, 30, 4); }
paint();";
    assert_kinds(code, &[("boom.angle", RADIANS), ("jib.angle", RADIANS)]);
    let trace = open(code).frame(&pose(&[("jib.angle", 1.0)]), 0.0, FRAME_BUDGET);
    assert!((trace.matrix(trace.draws[1].node).x_axis.y - 1.5_f64.sin()).abs() < 1e-9);
}

#[test]
fn a_number_that_only_goes_through_sines_is_an_angle_if_a_full_turn_brings_the_picture_back() {
    let code = "const point = (r, a) => [r * Math.cos(a), r * Math.sin(a)];
        ctx.translate(...point(reach, theta));
        ctx.fillRect(50 * Math.cos(elbow * Math.PI / 180), 0, 9, 9);
        ctx.translate(9 * Math.sin(drift) + 9 * drift, 9 * Math.sin(2 * twice)); ctx.fillRect(0, 0, 9, 9);";
    let found = kinds(code);
    let kind = |name: &str| found.iter().find(|(it, _)| it == name).unwrap().1;
    assert_eq!(["theta", "elbow"].map(kind), [RADIANS, DEGREES]);
    assert_eq!(["reach", "drift", "twice"].map(kind), [JointKind::Length; 3]);
}

#[test]
fn a_rotation_s_slider_is_shown_under_the_name_of_what_it_turns() {
    let code = "glRotatef(20, 1, 0, 0);
        glutSolidCube(1); // @part base
        glTranslatef(1, 0, 0); glRotatef(30, 0, 0, 1);
        glutSolidCube(1); // @part boom";
    assert_eq!(scene(code).structure.captions, ["base @1", "boom @3"]);
    let code = "function setup() { createCanvas(400, 400, WEBGL); }
        function draw() {
          box(50); // @part tower
          rotateY(frameCount / 9); translate(40, 0, 0);
          box(20); // @part cabin
        }";
    assert_eq!(scene(code).structure.captions, ["cabin y @4"]);
    assert_eq!(scene("ctx.rotate(bend); ctx.fillRect(0, 0, 9, 1);").structure.captions, ["bend"]);
}

#[test]
fn the_mouse_a_slider_and_a_frame_count_are_angles_only_where_they_are_taken_as_they_are() {
    let turned = |rest: &str, angle: &str| {
        let found = kinds(&sketch(rest, &format!("angleMode(DEGREES); rotate({angle}); rect(0, 0, 9, 1);")));
        found[0].1
    };
    assert_eq!([turned("", "mouseX"), turned("", "mouseX / 2")], [DEGREES, JointKind::Other]);
    assert_eq!(turned("let frames = 0;", "frames++ * 0.75"), JointKind::Other);
    assert_eq!(turned("let bend = 0;", "bend * 0.75"), DEGREES);
    let dial = |angle: &str| {
        let script = page(&format!("ctx.rotate(dial.value * {angle}); ctx.fillRect(0, 0, 9, 1);"));
        format!("<canvas></canvas><input type=range id=dial><script>{script}</script>")
    };
    assert_kinds(&dial("Math.PI / 180"), &[("dial", DEGREES)]);
    assert_kinds(&dial("Math.PI / 100"), &[("dial", JointKind::Other)]);
}

#[test]
fn a_length_s_range_suits_the_units_that_the_program_draws_in() {
    let reach = |zoom: f64| {
        let (side, draw) = (100.0 / zoom, "ctx.translate(x, 0); ctx.fillRect(0, 0, side, side);");
        let session =
            open(&page(&format!("let x = 0; const side = {side}; ctx.scale({zoom}, {zoom}); {draw}")));
        session.joints().iter().find(|joint| joint.name == "x").unwrap().max
    };
    assert_eq!([reach(1.0), reach(100.0)], [200.0, 2.0], "twice the part's side");
}

#[test]
fn the_entries_of_a_matrix_and_the_copies_of_a_number_are_not_offered_as_poses() {
    let code = page(
        "const turns = [0.5], arms = [], hub = { matrix: [0, 1, -1, 0, 50, 50] };
        arms.push({ turn: turns[0] });
        function paint() {
        ctx.fillRect(0, 0, 9, 9); ctx.transform(...hub.matrix); ctx.fillRect(0, 0, 9, 1);
        ctx.rotate(arms[0].turn); ctx.fillRect(0, 0, 9, 1); }
        paint();",
    );
    let session = open(&code);
    let posing: Vec<_> = session.joints().iter().filter(|it| it.poses()).map(|it| &it.name).collect();
    assert_eq!(posing.len(), 1, "{posing:?}");
    assert!(
        session.can_set("hub.matrix[4]") && session.can_set("arms[0].turn") && session.can_set("turns[0]")
    );
}

#[test]
fn a_skipped_rotation_tells_its_kind_also_in_a_frame_too_long_to_survey() {
    let code = page(
        "let turn = 0; if (turn != 0) ctx.rotate(turn * Math.PI / 180);
        for (let i = 0; i < 21000; i++) ctx.fillRect(i, 0, 1, 1);",
    );
    assert_eq!(kinds(&code)[0], ("turn".to_owned(), DEGREES));
}

#[test]
fn a_place_that_also_turns_a_wheel_is_a_length() {
    let code = sketch("let x = 40;", "translate(x, 0); rect(0, 0, 60, 20); rotate(x / 2); rect(0, 0, 9, 9);");
    assert_eq!(kinds(&code)[0], ("x".to_owned(), JointKind::Length));
    assert!(open(&code).joints()[0].poses());
}

#[test]
fn a_key_or_a_flag_that_brings_in_a_turn_is_a_switch() {
    let tests = [("keyIsDown(68)", "keyD"), ("mouseIsPressed", "mouseIsPressed"), ("waves", "waves")];
    for (test, name) in tests {
        let code = sketch("let waves = false;", &format!("if ({test}) rotate(1); rect(0, 0, 9, 9);"));
        let mut session = open(&code);
        assert!(matches!(session.joints(), [joint] if joint.name == name && !joint.is_size), "{test}");
        let held = session.frame(&pose(&[(name, 1.0)]), 0.0, FRAME_BUDGET);
        assert!(held.matrix(held.draws[0].node).abs_diff_eq(DMat4::from_rotation_z(1.0), 1e-9));
    }
    assert_kinds(&sketch("", "if (mouseIsPressed) fill(0); rect(0, 0, 9, 9);"), &[]);
}

#[test]
fn a_turn_that_is_taken_back_by_hand_is_named_for_what_it_turns_in_later_frames_too() {
    let code = page(
        "function paint() {
          ctx.fillRect(0, 0, 9, 9); // @part dial
          ctx.rotate(1);
          ctx.fillRect(0, 0, 9, 1); // @part hand
          ctx.rotate(-1); requestAnimationFrame(paint); }
        paint();",
    );
    let (mut session, rest) = (open(&code), pose(&[]));
    let later = session.frame(&rest, 0.5, FRAME_BUDGET);
    assert_eq!(Scene::new(&mut session, later, &rest, 0.5, None).structure.captions[0], "hand @4");
}

#[test]
fn handles_and_the_fixed_places_of_copies_are_no_sliders() {
    for path in files("tests/cases/sliders") {
        let code = read(&path);
        let names: Vec<String> = kinds(&code).into_iter().map(|(name, _)| name).collect();
        assert_eq!(code.lines().next().unwrap(), format!("// sliders: {}", names.join(" ")));
    }
    let stars = "const stars = [[9, 40], [70, 3], [33, 81]];
        for (const [x, y] of stars) { ctx.save(); ctx.translate(x, y); ctx.fillRect(0, 0, 2, 2); ctx.restore(); }
        ctx.rotate(tilt); ctx.fillRect(0, 0, 50, 4);";
    assert_kinds(stars, &[("tilt", RADIANS)]);
}

#[test]
fn the_angles_of_a_chain_are_sliders_although_they_are_evenly_spaced() {
    let code = "const bends = [0.1, 0.2, 0.3];
        for (const bend of bends) { ctx.rotate(bend); ctx.fillRect(0, 0, 50, 4); ctx.translate(50, 0); }";
    assert_kinds(code, &[("bends[0]", RADIANS), ("bends[1]", RADIANS), ("bends[2]", RADIANS)]);
}

#[test]
fn an_angle_that_goes_into_a_stored_matrix_is_a_slider_and_the_entries_are_not() {
    let wanted = ["view", "bend[0]", "bend[1]", "bend[2]"].map(|name| (name, DEGREES));
    assert_kinds(&read("tests/cases/trees/stored-matrices.c"), &wanted);
}

#[test]
fn what_is_drawn_before_the_main_loop_is_no_frame() {
    let mut session = open(&read("tests/cases/trees/frame0-is-init.c"));
    let frame = session.frame_at(&pose(&[("lift", 60.0)]), Moment::Frame(0), FRAME_BUDGET);
    assert!((frame.matrix(frame.draws[2].node).x_axis.y - 60_f64.to_radians().sin()).abs() < 1e-6);
}
