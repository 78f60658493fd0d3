//! Habits of whole programs that would give a misleading tree.

use crate::naming::tree;
use crate::support::{failure, scene, sketch};

fn page(draw: &str) -> String {
    format!(
        "<canvas width=400 height=400></canvas><script>
const c = document.querySelector('canvas').getContext('2d');\nlet turn = 0.5;\n{draw}\n</script>"
    )
}

#[test]
fn a_shape_that_is_added_to_a_painted_path_is_in_its_own_axes() {
    let code = "function hull() { c.rect(0, 0, 90, 20); c.fill(); }
function mast() { c.rect(0, 0, 4, 50); c.fill(); }
c.translate(30, 40); hull(); c.translate(45, 0); c.rotate(turn); mast();";
    let scene = scene(&page(code));
    let mast = &scene.hierarchy().items[scene.hierarchy().named("mast").next().unwrap()];
    assert_eq!(scene.trace.matrix(mast.node).w_axis.truncate().to_array(), [75.0, 40.0, 0.0]);
    assert_eq!(tree(&page(code)), "hull(mast)");
}

#[test]
fn a_fill_that_follows_a_rectangle_is_no_part() {
    let code = "function hub() { c.beginPath(); c.arc(0, 0, 9, 0, 7); c.fill(); }
function vane() { c.fillRect(0, 0, 50, 4); c.fill(); c.stroke(); }
c.translate(99, 99); hub(); c.rotate(turn); vane();";
    assert_eq!(tree(&page(code)), "hub(vane)");
}

#[test]
fn a_dial_that_fills_the_canvas_is_not_scenery() {
    let code = "function dial() { c.beginPath(); c.arc(0, 0, 195, 0, 7); c.fill(); }
function hand() { c.fillRect(0, 0, 150, 4); }
c.translate(200, 200); dial(); c.rotate(turn); hand();";
    assert_eq!(tree(&page(code)), "dial(hand)");
}

#[test]
fn a_clock_hangs_from_neither_its_arcs_nor_its_last_dot() {
    let hand = |unit: &str| {
        format!(
            "const {unit}Angle = {unit}() / 10; arc(0, 0, 99, 99, 0, 2);
push(); rotate({unit}Angle); line(0, 0, 90, 0); pop();\n"
        )
    };
    let hands = ["second", "minute", "hour"].map(hand).concat();
    let draw = format!("noFill(); translate(200, 200); rotate(-PI / 2);\n{hands}point(0, 0);");
    assert_eq!(tree(&sketch("", &draw)), "arc second arc minute arc hour point");
}

#[test]
fn a_repeat_at_the_bent_end_of_the_last_is_its_link() {
    let code = "let swing = 0.3; function leg() { rect(0, 0, 6, 40); }";
    let draw = |step: u32| {
        format!("circle(0, 0, 30); rotate(swing); leg(); translate(0, {step}); rotate(0.2); leg();")
    };
    assert_eq!(tree(&sketch(code, &draw(40))), "circle(leg(leg))");
    assert_eq!(tree(&sketch(code, &draw(200))), "circle(leg leg)");
}

#[test]
fn a_body_that_the_axes_then_slide_to_carries_what_follows() {
    let code = "let t = 0;
function bug(x) { circle(x, 50, 20); translate(x, 50);\n// feeler 1\nline(0, 0, 9, 9);\n// feeler 2\nline(0, 0, 20, 9); }";
    let draw = "t += 1; push(); bug(40 + t); pop(); push(); bug(300 - t); pop();";
    assert_eq!(tree(&sketch(code, draw)), "bug(feeler 1 feeler 2) bug(feeler 1 feeler 2)");
}

#[test]
fn a_part_that_is_turned_back_in_its_own_push_stays_on_its_carrier() {
    let draw = "rotate(frameCount / 9);\n// head\nrect(0, 0, 50, 50);
push(); rotate(-frameCount / 9);\n// visor\ncircle(9, 9, 9); pop();";
    assert_eq!(tree(&sketch("", draw)), "head(visor)");
}

#[test]
fn strewn_repeats_stand_alone_even_where_one_touches_something() {
    let code = "function pond() { circle(0, 0, 60); } function leaf(x) { triangle(x, 0, x + 9, 0, x, 9); }";
    let draw = "pond(); for (let i = 0; i < 6; i++) leaf(60 * i);";
    assert_eq!(scene(&sketch(code, draw)).hierarchy().outline(), "pond\nleaf ×6\n");
}

#[test]
fn a_body_takes_the_place_of_the_neck_that_is_drawn_before_it() {
    let draw = "// house\nrect(0, 0, 9, 9);\npush(); translate(200, 200);
// neck\nrect(0, 0, 9, 20);\n// torso\nrect(0, 20, 30, 50);\n// leg\nrect(0, 70, 8, 40); pop();";
    assert_eq!(tree(&sketch("", draw)), "house torso(neck leg)");
}

#[test]
fn one_angle_that_swings_two_limbs_names_only_its_own() {
    let limb = |name: &str| format!("// {name}\npush(); rotate(legAngle); line(0, 0, 0, 40); pop();\n");
    let draw = format!("// body\nrect(0, 0, 30, 50);\n{}{}", limb("legs"), limb("arm"));
    assert_eq!(tree(&sketch("let legAngle = 0.3;", &draw)), "body(leg arm)");
}

#[test]
fn a_module_with_a_missing_import_is_passed_over_only_if_another_script_draws() {
    let module =
        |code: &str| format!("<script type=module>import {{ save }} from './gone.js'; {code}</script>");
    let drawing = page("c.rotate(turn); c.fillRect(0, 0, 9, 9);");
    let passed = scene(&format!("{drawing}{}", module("window.save = save;")));
    assert_eq!(passed.trace.draws.len(), 1);
    assert!(passed.trace.diagnostics.iter().any(|it| it.message.contains("gone.js") && !it.is_fatal));
    assert!(failure(&format!("{drawing}{}", module("c.rotate(1);"))).message.contains("gone.js"));
}

#[test]
fn a_head_that_is_drawn_first_does_not_carry_the_limbs() {
    let code = "function head() { circle(0, 0, 9); } function paw() { rect(0, 9, 4, 9); }
function shell() { circle(0, 20, 30); } function eye() { circle(2, 0, 2); }
function tortoise() { head(); paw(); shell(); } function portrait() { head(); eye(); }";
    assert_eq!(tree(&sketch(code, "tortoise();")), "tortoise(head paw shell)");
    assert_eq!(tree(&sketch(code, "portrait();")), "head(eye)");
}

#[test]
fn comments_on_the_strands_of_one_path_do_not_name_it() {
    let code = "function drawFrame() {\nc.beginPath();\n// strut\nc.moveTo(0, 0);\nc.lineTo(9, 90);
// brace\nc.moveTo(9, 0);\nc.lineTo(0, 90);\nc.stroke();\n}
function sail() { c.fillRect(0, 0, 50, 4); }
drawFrame(); c.rotate(turn); sail(); c.rotate(3); sail();";
    assert_eq!(tree(&page(code)), "frame(sail sail)");
}

#[test]
fn a_moon_that_turns_about_its_planet_is_not_the_next_spoke() {
    let code = "function globe(size) { circle(0, 0, size); line(0, 0, size, 0); }";
    let draw = "translate(99, 99);\n// Earth\nrotate(frameCount / 9); globe(40);
// Moon\nrotate(frameCount / 4); translate(70, 0); globe(9);";
    assert_eq!(tree(&sketch(code, draw)), "earth(line moon(line))");
}

#[test]
fn a_page_of_scenery_has_its_starting_button_pressed() {
    let code = "let count = 0; function spinner() { c.rotate(turn); c.fillRect(0, 0, 30, 4); }
function paint() { c.reset(); c.fillRect(0, 300, 99, 9); if (count) spinner(); }
document.querySelector('button').onclick = () => { count++; paint(); }; paint();";
    let drawn =
        |label: &str| scene(&format!("<button>{label}</button>{}", page(code))).hierarchy().parts().len();
    assert_eq!([drawn("Add one"), drawn("Quit")], [2, 1]);
}

#[test]
fn a_thing_that_travels_past_another_does_not_hang_from_it() {
    let code = "let x = 0; function cake() { circle(0, 0, 90); } function fly() { circle(0, 0, 9); }";
    assert_eq!(tree(&sketch(code, "x += 1; cake(); translate(x, 0); fly();")), "cake fly");
}

#[test]
fn the_second_of_a_pair_is_not_named_for_a_heading_outside_its_function() {
    let side =
        |name: &str, x: i32| format!("// {name}\npush(); translate({x}, 0); ellipse(0, 0, 9, 30); pop();\n");
    let arms = format!(
        "// Body\nfunction drawArm() {{\nnoStroke();\nfill(9);\n{}{}}}",
        side("left", -30),
        side("right", 30)
    );
    let draw = "rotate(frameCount);\n// trunk\nrect(-30, -9, 60, 60);\n// limbs\ndrawArm();";
    assert_eq!(tree(&sketch(&arms, draw)), "trunk(arm(left right))");
}

#[test]
fn half_of_a_commented_push_does_not_carry_what_is_outside_it() {
    let draw =
        "rotate(frameCount);\n// flap\npush(); translate(0, 9);\n// top\nrect(0, 0, 30, 9);\n// bottom\nrect(0, 9, 30, 7); pop();
// hub\ncircle(9, 9, 9);";
    assert_eq!(tree(&sketch("", draw)), "flap(top flap(bottom flap)) hub");
}

#[test]
fn a_page_whose_only_script_was_renamed_runs_it_with_a_warning() {
    let script = "document.querySelector('canvas').getContext('2d').fillRect(0, 0, 9, 9);";
    let scene = scene(&format!(
        "==> index.html <==\n<canvas></canvas><script src=arm.js></script>\n==> arm (1).js <==\n{script}"
    ));
    assert_eq!(scene.trace.draws.len(), 1);
    assert!(scene.trace.diagnostics.iter().any(|it| it.hint.contains("`arm (1).js` is run in its place")));
}

#[test]
fn things_with_functions_of_their_own_need_more_than_an_overlap() {
    let code = "function bird() { circle(0, 0, 90); } function fish() { circle(9, 0, 30); }
function wing() { circle(0, 9, 20); }";
    assert_eq!(tree(&sketch(code, "bird(); wing(); fish();")), "bird(wing) fish");
}

#[test]
fn equal_hands_with_different_angles_keep_their_names() {
    let hand = |unit: &str| {
        format!("const {unit}Angle = frameCount; push(); rotate({unit}Angle); line(0, 0, 90, 0); pop();\n")
    };
    let draw = format!("circle(0, 0, 200);\n{}", ["week", "month"].map(hand).concat());
    assert_eq!(scene(&sketch("", &draw)).hierarchy().outline(), "circle\n  week\n  month\n");
}

#[test]
fn an_animation_that_stays_blank_has_its_starting_button_pressed() {
    let code = "let count = 0; document.querySelector('button').onclick = () => count++;
(function loop() { c.reset(); c.rotate(turn); if (count) c.fillRect(0, 0, 9, 9); requestAnimationFrame(loop); })();";
    assert_eq!(scene(&format!("<button>ADD BALL</button>{}", page(code))).hierarchy().parts().len(), 1);
}

#[test]
fn planets_that_keep_pace_do_not_carry_each_other() {
    let draw = |distance: u32| {
        format!(
            "// venus\npush(); rotate(frameCount / 9); translate(90, 0); circle(0, 0, 20); pop();
push(); rotate(frameCount / 9); translate({distance}, 0); rotate(frameCount / 4);\n// mars\ncircle(30, 0, 9); pop();"
        )
    };
    assert_eq!(tree(&sketch("", &draw(190))), "venus mars");
    assert_eq!(tree(&sketch("", &draw(90))), "venus(mars)");
}

#[test]
fn a_sketch_starts_although_its_top_level_throws() {
    let scene = scene(&format!("Legacy.prepare();\n{}", sketch("", "circle(0, 0, 9);")));
    assert_eq!(scene.trace.draws.len(), 1);
    assert!(scene.trace.diagnostics.iter().any(|it| it.span.row == 1 && it.message.contains("Legacy")));
}

#[test]
fn a_comment_does_not_reach_out_of_its_block() {
    let draw = "circle(0, 0, 50);\nif (frameCount < 0) {\n// legs\nline(0, 0, 9, 9);\n}\nrect(0, 0, 9, 9);";
    assert_eq!(tree(&sketch("", draw)), "circle(rectangle)");
}
