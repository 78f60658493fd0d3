//! Trees that the names of parts decide, where the code draws them side by side.

use crate::naming::tree;
use crate::support::{scene, sketch};

/// Each shape under its comment.
fn commented(shapes: &[(&str, &str)]) -> String {
    shapes.iter().map(|(comment, shape)| format!("// {comment}\n{shape};\n")).collect()
}

#[test]
fn a_feature_goes_to_the_part_that_would_carry_it() {
    let draw = commented(&[
        ("body", "rect(0, 40, 50, 50)"),
        ("head", "circle(25, 25, 40)"),
        ("leg", "rect(0, 90, 9, 40)"),
        ("nose", "triangle(20, 20, 30, 20, 25, 30)"),
        ("shoe", "ellipse(5, 130, 20, 9)"),
    ]);
    assert_eq!(tree(&sketch("", &draw)), "body(head(nose) leg(shoe))");
}

#[test]
fn a_feature_stays_off_a_head_that_turns_without_it() {
    let draw = commented(&[
        ("body", "rect(0, 40, 50, 50)"),
        ("head", "push(); rotate(frameCount / 99); circle(25, 25, 40); pop()"),
        ("nose", "triangle(20, 30, 30, 30, 25, 45)"),
    ]);
    assert_eq!(tree(&sketch("", &draw)), "body(head nose)");
}

#[test]
fn a_limb_that_follows_the_head_in_a_push_is_the_body_s() {
    let draw = commented(&[
        ("body", "rect(0, 40, 50, 50); push()"),
        ("head", "circle(25, 25, 40)"),
        ("hat", "rect(9, 0, 30, 9)"),
        ("leg", "rect(0, 90, 9, 40); pop()"),
    ]);
    assert_eq!(tree(&sketch("", &draw)), "body(head(hat) leg)");
}

#[test]
fn each_pupil_goes_to_the_eye_that_it_lies_in() {
    let draw = commented(&[
        ("head", "rect(0, 0, 90, 90)"),
        ("eyes", "circle(20, 30, 20); circle(70, 30, 20)"),
        ("pupils", "square(19, 29, 3); square(69, 29, 3)"),
    ]);
    assert_eq!(tree(&sketch("", &draw)), "head(eyes(pupils) eyes(pupils))");
}

#[test]
fn a_creature_is_not_the_nose_that_it_draws_first() {
    let pieces = commented(&[
        ("nose", "circle(25, 25, 9)"),
        ("scarf", "rect(0, 20, 50, 30)"),
        ("bamboo", "line(25, 25, 60, 90)"),
    ]);
    let code = format!("function panda() {{\n{pieces}}}");
    assert_eq!(tree(&sketch(&code, "panda();")), "panda(nose scarf bamboo)");
}

#[test]
fn a_comment_over_a_push_names_the_parts_in_it_together() {
    let code = "function sail() { triangle(0, 0, 9, 0, 0, 30); } function keel() { rect(0, 30, 40, 9); }";
    let draw = "// boat\npush();\ntranslate(50, 50);\nsail();\nkeel();\npop();";
    assert_eq!(tree(&sketch(code, draw)), "boat(sail(keel))");
}

#[test]
fn repeats_that_fan_out_from_one_point_are_siblings() {
    let draw = "translate(200, 200);\nfor (let i = 0; i < 4; i++) {\n// spoke\nline(0, 0, 50, 0); rotate(PI / 2);\n}";
    assert_eq!(scene(&sketch("", draw)).hierarchy().outline(), "spoke ×4\n");
}

#[test]
fn legs_leave_a_head_that_finds_its_body_late() {
    let rest = "function Limb(h) { this.h = h; this.turn = 0.2; }
function drawLimb(it) { rect(0, 0, 5, it.h); }
const body = new Limb(60), arm = new Limb(30), leg = new Limb(40);
function person() {
  // head
  push(); translate(50, 50); circle(0, 0, 20);
  // body
  translate(0, 10); drawLimb(body);
  // arm
  push(); rotate(arm.turn); drawLimb(arm); pop();
  translate(0, 60);
  push(); rotate(leg.turn); drawLimb(leg); pop(); pop();
}";
    assert_eq!(tree(&sketch(rest, "person();")), "person(body(head arm leg))");
}
