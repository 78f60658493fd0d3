//! The tree of a picture that holds more than its model.

use crate::naming::tree;

const CRANE: &str = "function drawCrane() {
  rect(40, 200, 20, 150); push(); translate(50, 200); rotate(jibAngle); rect(0, 0, 90, 9); pop(); }";

fn sketch(functions: &str, draw: &str) -> String {
    tree(&format!(
        "let jibAngle = 0.3;\nfunction setup() {{ createCanvas(400, 400); }}\n{functions}\nfunction draw() {{\n{draw}\n}}"
    ))
}

#[test]
fn a_model_does_not_hang_from_the_ground_that_it_stands_on() {
    let ground = format!("{CRANE}\nfunction drawGround() {{ rect(0, 350, 200, 50); circle(9, 370, 5); }}");
    assert_eq!(sketch(&ground, "drawGround(); drawCrane();"), "ground(circle) crane(jib)");
    assert_eq!(sketch(CRANE, "rect(0, 350, width, 50); drawCrane();"), "rectangle crane(jib)");
}

#[test]
fn scenery_that_moves_carries_what_moves_with_it() {
    let sea = format!("{CRANE}\nfunction drawSea() {{ rect(0, 350, width, 50); }}");
    assert_eq!(sketch(&sea, "translate(0, frameCount); drawSea(); drawCrane();"), "sea(crane(jib))");
}

#[test]
fn things_that_only_share_a_canvas_stand_apart() {
    let hut = |x: u32| format!("{CRANE}\nfunction drawHut() {{ rect({x}, 340, 60, 20); }}");
    assert_eq!(sketch(&hut(300), "drawHut(); drawCrane();"), "hut crane(jib)");
    assert_eq!(sketch(&hut(20), "drawHut(); drawCrane();"), "hut crane(jib)");
    assert_eq!(sketch(CRANE, "// hut\nrect(20, 340, 60, 20); drawCrane();"), "hut(crane(jib))");
    assert_eq!(sketch(&hut(300), "translate(5, 5); drawHut(); drawCrane();"), "hut(crane(jib))");
    assert_eq!(
        sketch("", "circle(380, 20, 30); rect(50, 300, 90, 30); ellipse(60, 330, 20, 18);"),
        "circle rectangle(ellipse)"
    );
}

#[test]
fn a_moon_that_touches_nothing_hangs_from_what_it_turns_about() {
    let orbit = "circle(200, 200, 50); translate(200, 200); rotate(frameCount / 50); rect(150, 0, 9, 9);";
    assert_eq!(sketch("", orbit), "circle(rectangle)");
}

#[test]
fn a_link_that_is_placed_by_sine_and_cosine_hangs_from_the_one_that_it_is_pinned_to() {
    let rest =
        "function link(x, y, turn) { push(); translate(x, y); rotate(turn); rect(0, -5, 80, 10); pop(); }";
    let leg = |gap: f64| {
        let draw = format!(
            "const turn = 0.4 + frameCount / 99;
// thigh
link(50, 50, turn);
// calf
link(50 + 80 * cos(turn), 50 + {gap} + 80 * sin(turn), 2 * turn);"
        );
        crate::naming::tree(&crate::support::sketch(rest, &draw))
    };
    assert_eq!([leg(0.0), leg(3.0)], ["thigh(calf)", "thigh calf"]);
}
