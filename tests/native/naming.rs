//! How the habits of students' programs are read into a tree, and its parts named.

use crate::hierarchy::outline;
use crate::support::{scene, sketch};

pub fn tree(code: &str) -> String {
    let scene = scene(code);
    outline(scene.hierarchy(), &scene.hierarchy().roots)
}

#[test]
fn numerals_that_are_stepped_round_a_dial_are_siblings() {
    let numerals: String = (1..4).map(|hour| format!("rotate(0.5); text('{hour}', 0, -90);\n")).collect();
    assert_eq!(tree(&format!("circle(0, 0, 200);\n{numerals}")), "circle(text text text)");
}

#[test]
fn objects_and_comments_tell_apart_the_calls_of_one_function() {
    let by_object =
        "function Planet(size) { this.show = function () { rotate(size); circle(size, 0, size); }; }
const earth = new Planet(9), moon = new Planet(2);
earth.show(); translate(9, 0); moon.show();";
    assert_eq!(tree(by_object), "earth(moon)");
    let by_comment = "function globe(size) { rotate(size); circle(0, 0, size); line(0, 0, size, 0); }
// Sun
push(); globe(9); pop();
// Earth
translate(50, 0); globe(3);";
    assert_eq!(tree(by_comment), "sun(line) earth(line)");
}

#[test]
fn a_cart_carries_the_wheels_that_are_drawn_before_it_and_a_caption_carries_nothing() {
    let code = "function wheel(x) { circle(x, 9, 5); }
function cart() { wheel(0); wheel(30); rect(0, 0, 30, 9); }
text('A cart', 9, 9); rotate(tilt); cart();";
    assert_eq!(tree(code), "text cart(wheel wheel)");
}

#[test]
fn the_blades_of_a_rotor_all_hang_from_one_part() {
    let code = "function blade(turn) { push(); rotate(turn); rect(0, 0, 30, 2); pop(); }
function copter() { circle(0, 0, 20); rotate(spin); blade(0); blade(2); }
rect(0, 0, 300, 9); copter();";
    assert_eq!(tree(code), "rectangle(copter(blade blade))");
}

#[test]
fn the_hands_of_a_clock_are_named_after_what_turns_them() {
    let code = "function setup() { createCanvas(99, 99); }
function draw() { circle(0, 0, 90); const hours = hour() / 2;
push(); rotate(radians(hours)); line(0, 0, 9, 0); pop();
push(); rotate(PI * second() / 30); line(0, 0, 20, 0); pop(); }";
    assert_eq!(tree(code), "circle(hours second)");
}

#[test]
fn a_planet_hangs_from_its_sun_and_not_from_a_star() {
    let code = "function star(x) { point(x, 9); } function sun() { circle(0, 0, 9); }
for (const x of [1, 2, 3]) star(x);
sun(); rotate(planet); rect(30, 0, 2, 2);";
    assert_eq!(tree(code), "star star star sun(planet)");
}

#[test]
fn an_orbit_line_carries_nothing() {
    let code = "function drawOrbit() { ctx.beginPath(); ctx.arc(0, 0, 30, 0, 7); ctx.stroke(); }
function sun() { ctx.fillRect(-5, -5, 10, 10); }
drawOrbit(); sun(); ctx.rotate(earthAngle); ctx.fillRect(30, 0, 2, 2);";
    assert_eq!(tree(code), "sun(orbit earth)");
}

#[test]
fn a_part_is_named_after_what_its_joint_moves() {
    for (joint, name) in [
        ("leftArmAngle", "leftArm"),
        ("angleOfMoon", "moon"),
        ("rot_upper_arm", "upper_arm"),
        ("dayMars", "mars"),
        ("rotX", "rotX"),
        ("angle2", "angle2"),
        ("spin", "spin"),
    ] {
        assert_eq!(tree(&format!("ctx.rotate({joint}); ctx.fillRect(0, 0, 9, 1);")), name);
    }
}

#[test]
fn a_call_that_begins_with_a_detail_is_led_by_its_main_part() {
    let wheels_first = "function wheel(x) { ctx.strokeRect(x, 9, 4, 4); }
function car(x) { ctx.save(); ctx.translate(x, 0); wheel(0); wheel(20); ctx.fillRect(0, 0, 24, 9); ctx.restore(); }
car(0); car(50);";
    assert_eq!(tree(wheels_first), "car(wheel wheel) car(wheel wheel)");

    let sails_first =
        "function sail() { ctx.save(); ctx.rotate(turn); ctx.strokeRect(0, 0, 20, 2); ctx.restore(); }
function mill(x) { ctx.save(); ctx.translate(x, 0); sail(); ctx.fillRect(0, 0, 4, 30); ctx.restore(); }
mill(0); mill(50);";
    assert_eq!(tree(sails_first), "mill(sail) mill(sail)");
}

#[test]
fn a_chain_that_is_worked_out_afresh_for_each_part_is_one_chain() {
    let code = "ctx.save(); ctx.rotate(shoulder); ctx.fillRect(0, 0, 50, 9); ctx.restore();
ctx.save(); ctx.rotate(shoulder); ctx.translate(50, 0); ctx.rotate(elbow); ctx.fillRect(0, 0, 40, 7); ctx.restore();";
    assert_eq!(tree(code), "shoulder(elbow)");
}

#[test]
fn an_arc_about_a_transformed_point_stands_in_that_matrix() {
    let code = "const m = mat3.create();
function ball(r) { const at = vec2.transformMat3([], [0, 0], m); ctx.beginPath(); ctx.arc(at[0], at[1], r, 0, 7); ctx.fill(); }
mat3.rotate(m, m, earth); mat3.translate(m, m, [90, 0]); ball(9);
mat3.rotate(m, m, moon); mat3.translate(m, m, [20, 0]); ball(3);";
    assert_eq!(tree(code), "earth(moon)");
}

#[test]
fn hands_that_turn_about_one_pivot_are_siblings() {
    let hand = |length| format!("ctx.beginPath(); ctx.moveTo(0, 0); ctx.lineTo({length}, 0); ctx.stroke();");
    let code = format!(
        "ctx.fillRect(-9, -9, 18, 18); ctx.rotate(hours); {}\nctx.rotate(minutes); {}",
        hand(5),
        hand(8)
    );
    assert_eq!(tree(&code), "rectangle(hours minutes)");
}

#[test]
fn planets_that_one_number_turns_on_from_each_other_are_siblings() {
    let code = "ctx.fillRect(-9, -9, 18, 18);
ctx.rotate(turn); ctx.fillRect(30, 0, 2, 2); // @part inner
ctx.rotate(turn / 2); ctx.fillRect(60, 0, 4, 4); // @part outer";
    assert_eq!(tree(code), "rectangle(inner outer)");
}

#[test]
fn a_function_with_a_shape_s_name_that_calls_for_other_things_is_no_helper() {
    let code = "function drawPropeller(x) { ctx.strokeRect(x, 0, 2, 2); ctx.fillRect(x, 0, 6, 1); }
function drawQuad() { ctx.fillRect(0, 0, 20, 9); ctx.fillRect(0, 9, 5, 5); drawPropeller(0); drawPropeller(20); }
drawQuad();";
    assert_eq!(tree(code), "quad(rectangle propeller(rectangle) propeller(rectangle))");
}

#[test]
fn a_left_arm_does_not_hang_from_the_right_arm_that_it_turns_with() {
    let code = "circle(0, 0, 20); rotate(swing);
// right arm
line(0, 0, 9, 20);
// left arm
triangle(0, 0, -9, 20, -5, 20);";
    assert_eq!(tree(code), "circle(swing left arm)");
}

#[test]
fn fixed_turns_that_aim_the_arms_of_a_drone_are_not_its_joints() {
    let code = "function setup() { createCanvas(99, 99); }
function rotor() { rotate(frameCount / 9); rect(-5, -1, 10, 2); }
function draw() { translate(50, 50); circle(0, 0, 20);
rotate(0.5); rect(0, 0, 30, 2);
rotate(1.5); triangle(0, 0, 30, 0, 30, 2);
translate(30, 0); rotor(); }";
    assert_eq!(tree(code), "circle(rectangle triangle rotor)");
}

#[test]
fn a_slider_names_a_part_only_if_it_says_what_it_moves() {
    let sketch = |name: &str| {
        format!(
            "let {name}; function setup() {{ createCanvas(99, 99); {name} = createSlider(0, 3, 1); }}
function draw() {{ circle(0, 0, 9); rotate({name}.value()); triangle(0, 0, 9, 0, 9, 9); }}"
        )
    };
    assert_eq!(tree(&sketch("elbowSlider")), "circle(elbow)");
    assert_eq!(tree(&sketch("bSlider")), "circle(triangle)");
}

#[test]
fn a_sentence_names_the_part_that_it_is_about_and_not_a_landmark() {
    let code = "// Body of the joyfully prancing horse.
rect(0, 0, 90, 30);\n\n\n\n
// now swing the left front leg round
push(); rotate(1); rect(0, 0, 9, 30); pop();\n\n\n\n
// move to the far end of the body
translate(90, 0); rotate(2); circle(0, 0, 9);";
    assert_eq!(tree(code), "body(left front leg circle)");
}

#[test]
fn the_methods_of_an_object_literal_go_by_its_name() {
    let method =
        "{ parts: { count: 2 }, draw: function () { circle(0, 0, 9); rotate(1); line(0, 0, 9, 9); } }";
    assert_eq!(tree(&format!("const robot = {method}; robot.draw();")), "robot(line)");
    let code = format!("function Person() {{}} Person.prototype = {method}; new Person().draw();");
    assert_eq!(tree(&code), "person(line)");
}

#[test]
fn a_push_that_places_nothing_or_is_left_open_makes_no_parent() {
    let code = "function hull() { rect(0, 0, 9, 30); push(); circle(4, 9, 3); }
function flame() { triangle(0, 0, 9, 0, 4, 9); } function wing() { line(0, 0, 9, 9); }
hull(); push(); push(); translate(0, 30); flame(); pop(); rotate(1); wing();";
    assert_eq!(tree(code), "hull(circle flame wing)");
}

#[test]
fn copies_of_a_model_stand_side_by_side_also_when_one_is_turned() {
    let code = "function tree() { line(0, 0, 0, 9); translate(0, 9); rotate(1); circle(0, 0, 5); }
push(); translate(10, 0); tree(); pop();
push(); translate(50, 0); rotate(3); tree(); pop();";
    assert_eq!(tree(code), "tree(circle) tree(circle)");
}

#[test]
fn a_body_carries_the_tail_that_is_drawn_behind_it() {
    let code = "push(); translate(9, 9);
// tail
triangle(0, 0, -9, 0, -9, 9);
// torso
rect(0, 0, 90, 30);
translate(90, 0); rotate(angle); circle(0, 0, 9); pop();";
    assert_eq!(tree(code), "torso(tail circle)");
}

#[test]
fn a_comment_that_the_fonts_cannot_show_names_nothing() {
    assert_eq!(tree("// 画齿条\ncircle(0, 0, 9);\n// güneş\nrect(0, 0, 2, 2);"), "circle(güneş)");
}

#[test]
fn a_head_carries_its_ears_and_a_body_the_limbs_of_other_functions() {
    assert_eq!(tree("// ears\nrect(0, 0, 9, 2);\n// head\ncircle(0, 0, 9);"), "head(ears)");
    let code = "function drawTail() { line(0, 0, -9, 0); circle(-9, 0, 2); }
function drawBody() { rect(0, 0, 30, 9); triangle(0, 0, 3, 3, 6, 0); }
drawTail(); drawBody();";
    assert_eq!(tree(code), "body(tail(circle) triangle)");
}

#[test]
fn a_comment_on_a_pop_names_nothing_and_one_on_a_side_adds_to_its_heading() {
    assert_eq!(tree("push(); circle(0, 0, 9);\npop(); // sun done\nrect(0, 0, 2, 2);"), "circle(rectangle)");
    assert_eq!(tree("push();\n// whiskers\nline(0, 0, 9, 1); // left\npop();"), "left whisker");
}

#[test]
fn both_branches_of_a_recursive_call_go_by_its_name() {
    let code = "function twig(n) { if (!n) return;
  push(); rotate(wind); line(0, 0, 0, n); translate(0, n); twig(n - 1); pop();
  push(); rotate(-wind); line(0, 0, 0, n); translate(0, n); twig(n - 1); pop(); }
twig(2);";
    assert_eq!(tree(code), "twig(twig twig) twig(twig twig)");
}

#[test]
fn a_field_names_the_part_that_it_turns() {
    let code = "const bird = { wingAngle: 1, beak: { theta: 2 } };
circle(0, 0, 9); rotate(bird.wingAngle); rect(0, 0, 9, 2); translate(9, 0); rotate(bird.beak.theta); line(0, 0, 3, 0);";
    assert_eq!(tree(code), "circle(wing(beak))");
}

#[test]
fn the_classes_of_a_scene_graph_name_no_part() {
    let code = "class SceneNode { draw() { push(); this.doDraw(); pop(); } }
class TransformedObject extends SceneNode {
  constructor(object, turn) { super(); Object.assign(this, { object, turn }); }
  doDraw() { rotate(this.turn); this.object.draw(); } }
const disc = new SceneNode(), square = new SceneNode();
disc.doDraw = function () { circle(0, 0, 9); };
square.doDraw = function () { rect(0, 0, 9, 9); };
new TransformedObject(disc, 1).draw(); new TransformedObject(square, 2).draw();";
    assert_eq!(tree(code), "disc square");
}

#[test]
fn a_comment_on_a_coordinate_system_names_its_part() {
    let code = "// body coordinate system\nrect(0, 0, 9, 9);
rotate(1); // right arm coordinate system\ncircle(9, 0, 4);";
    assert_eq!(tree(code), "body(right arm)");
}

#[test]
fn branches_that_are_aimed_one_after_another_by_uneven_turns_are_siblings() {
    let code = "function twig(left) { box(1, 9, 1); translate(0, -9, 0);
for (let i = 0; left > 0 && i < 3; i++) { rotateY(2 + i / 9);
push(); rotateZ(0.5); twig(left - 1); pop(); } }
twig(2);";
    let fork = "twig(twig twig twig)";
    assert_eq!(tree(code), format!("twig({fork} {fork} {fork})"));
}

#[test]
fn a_comment_in_letters_that_the_fonts_lack_gives_the_part_in_english() {
    for (comment, name) in [
        ("画左手臂", "left arm"),
        ("右腕を描く", "right arm"),
        ("왼쪽 다리 그리기", "left leg"),
        ("Рисуем голову робота", "head"),
        ("绘制秒针", "second hand"),
        ("移动到手臂末端", "rectangle"),
        ("Шестерёнка", "rectangle"),
    ] {
        assert_eq!(tree(&sketch("", &format!("// {comment}\nrect(0, 0, 9, 30);"))), name, "{comment}");
    }
}

#[test]
fn a_body_is_known_in_other_languages_and_keeps_its_own_name() {
    for (tail, body) in [("cola", "cuerpo"), ("coda", "corpo"), ("schwanz", "körper"), ("ekor", "badan")] {
        let draw = format!("// {tail}\nline(0, 9, 20, 9);\n// {body}\ncircle(30, 9, 30);");
        assert_eq!(tree(&sketch("", &draw)), format!("{body}({tail})"));
    }
}

#[test]
fn a_comment_that_reports_a_state_names_nothing() {
    for comment in ["origin is moved", "saved state", "first pass", "square at"] {
        assert_eq!(tree(&sketch("", &format!("// {comment}\ncircle(0, 0, 9);"))), "circle", "{comment}");
    }
}

#[test]
fn the_calls_of_one_function_go_by_the_word_in_which_their_variables_differ() {
    let rest = "function drawHand(turn) { push(); rotate(turn); line(0, 0, 0, 50); pop(); }
function addPointer() { line(0, 0, 0, 50); }";
    let clock = |hands: &str| {
        let angles =
            "const [hourTurn, minuteTurn, speedx, speedy] = [1, 2, 3, 4].map((it) => it * frameCount);";
        tree(&sketch(rest, &format!("{angles}\ntranslate(99, 99); circle(0, 0, 150);\n{hands}")))
    };
    assert_eq!(clock("drawHand(hourTurn);\ndrawHand(minuteTurn);"), "circle(hour hand minute hand)");
    assert_eq!(clock("drawHand(speedx);\ndrawHand(speedy);"), "circle(hand hand)");
    let turned =
        ["hourTurn", "minuteTurn"].map(|turn| format!("push(); rotate({turn}); addPointer(); pop();\n"));
    assert_eq!(clock(&turned.concat()), "circle(hour pointer minute pointer)");
}

#[test]
fn a_comment_on_a_conversion_names_nothing() {
    let draw = "rect(0, 0, 90, 90);\n// needle\npush();\n// knots to degrees\nrotate(frameCount); line(0, 0, 9, 9); pop();";
    assert_eq!(tree(&sketch("", draw)), "rectangle(needle)");
}

#[test]
fn a_shape_s_name_on_a_function_of_several_shapes_does_not_hide_theirs() {
    let rest = "function disc() { circle(0, 0, 9); } function block() { rect(0, 0, 9, 50); }
function triangle3() { block(); disc(); }";
    assert_eq!(tree(&sketch(rest, "triangle3();")), "block(disc)");
}
