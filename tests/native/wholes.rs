//! Functions, objects and comments that hold several parts together.

use crate::hierarchy::outline;
use crate::naming::tree;
use crate::support::{page, scene, sketch};

#[test]
fn a_function_that_only_calls_for_its_pieces_is_a_node_unless_one_is_its_body() {
    let pieces = "function door() { rect(9, 9, 5, 20); } function mirror() { circle(0, 9, 4); }";
    let bus = |first| {
        format!(
            "{pieces} function {first}() {{ rect(0, 0, 80, 9); }} function bus() {{ {first}(); door(); mirror(); }}"
        )
    };
    assert_eq!(tree(&sketch(&bus("roof"), "bus();")), "bus(roof door mirror)");
    assert_eq!(tree(&sketch(&bus("chassis"), "bus();")), "chassis(door mirror)");
}

#[test]
fn a_whole_leaves_a_chain_of_joints_as_it_is() {
    let code = "let lift = 0.4, tip = 0.2;
function mast() { rect(0, 0, 9, 90); } function flag() { circle(0, 0, 7); }
function jib() { rect(0, 0, 50, 4); } function grab() { triangle(0, 0, 4, 9, 9, 0); }
function crane() { mast(); flag(); rotate(lift); jib(); translate(50, 0); rotate(tip); grab(); }";
    assert_eq!(tree(&sketch(code, "crane();")), "crane(mast flag jib(grab))");
}

#[test]
fn parts_that_share_only_a_function_hang_from_it_under_their_own_names() {
    let hand = |name: &str, turn: f64| {
        format!("// {name}\npush(); rotate({turn} * frameCount); line(0, 0, 90 * {turn}, 0); pop();\n")
    };
    let code = format!("function clock() {{\n{}{}}}", hand("long hand", 1.0), hand("short hand", 0.5));
    assert_eq!(tree(&sketch(&code, "clock();")), "clock(long hand short hand)");
}

#[test]
fn a_function_named_in_the_plural_names_each_of_its_repeats() {
    let row = |name| {
        sketch(
            &format!("function {name}() {{ for (let x = 0; x < 3; x++) rect(9 * x, 0, 4, 9); }}"),
            &format!("{name}();"),
        )
    };
    assert_eq!(tree(&row("posts")), "posts posts posts");
    assert_eq!(tree(&row("fence")), "fence(rectangle rectangle rectangle)");
}

const GRAPH: &str = "class Group {
  constructor(...members) { this.members = members; }
  paint() { for (const member of this.members) member.paint(); }
}
class Transformed {
  constructor(member, x) { this.member = member; this.x = x; this.turn = 0; }
  paint() {
    ctx.save(); ctx.translate(this.x, 0);
    if (this.turn !== 0) ctx.rotate(this.turn);
    this.member.paint(); ctx.restore();
  }
}
const square = { paint() { ctx.fillRect(0, 0, 9, 9); } };
const disc = { paint() { ctx.beginPath(); ctx.arc(0, 0, 9, 0, 7); ctx.fill(); } };";

#[test]
fn a_scene_graph_of_objects_gives_the_tree_that_it_was_built_as() {
    let build = "function build() {
  const spoke = new Transformed(square, 2);
  const tempWheel = new Group(disc, spoke);
  const cart = new Group(new Transformed(tempWheel, 0), new Transformed(tempWheel, 40), new Transformed(square, 20));
  return new Group(new Transformed(cart, 50), new Transformed(cart, 200));
}
build().paint();";
    let scene = scene(&page(&format!("{GRAPH}\n{build}")));
    assert_eq!(scene.hierarchy().outline(), "cart ×2\n  wheel ×2\n    disc\n    spoke\n  square\n");
}

#[test]
fn a_recursion_over_plain_objects_goes_by_their_name_fields() {
    let code = "const bone = (name, ...bones) => ({ name, bones });
function render(it) {
  ctx.save(); ctx.rotate(0.3); ctx.fillRect(0, 0, 30, 4); ctx.translate(30, 0);
  for (const next of it.bones) render(next);
  ctx.restore();
}
render(bone('spine', bone('skull'), bone('femur', bone('tibia'))));";
    assert_eq!(tree(&page(code)), "spine(skull femur(tibia))");
}

#[test]
fn instances_fold_together_only_if_they_are_one_kind_of_thing() {
    let folded = |first: &str, second: &str| {
        let draw = format!("// {first}\nglobe(50);\n// {second}\nglobe(300);");
        scene(&sketch("function globe(x) { circle(x, 9, 9); line(x, 9, x, 0); }", &draw))
            .hierarchy()
            .classes
            .len()
    };
    assert_eq!((folded("earth", "mars"), folded("left eye", "right eye")), (3, 2));
}

#[test]
fn a_comment_heads_the_shapes_below_it_until_the_next_one() {
    let draw = "// body\ncircle(50, 50, 90);\n// eyes\ncircle(30, 30, 9);\ncircle(70, 30, 12);
// mouth\nrect(30, 60, 40, 9);\nline(30, 64, 70, 64);\n// and now for a little something more\npoint(50, 50);";
    assert_eq!(tree(&sketch("", draw)), "body(eyes eyes mouth(line) point)");
}

#[test]
fn a_part_is_named_after_its_image_or_its_size() {
    let rest = "const cabinWidth = 40, canvasWidth = 9; let imgTopHat; function preload() { imgTopHat = loadImage('a.png'); }";
    let scene = scene(&sketch(
        rest,
        "rect(0, 0, cabinWidth, 30); circle(9, 9, canvasWidth); image(imgTopHat, 0, 0, 9, 9);",
    ));
    let names: Vec<&str> = scene.hierarchy().parts().iter().map(|part| part.name.as_str()).collect();
    assert_eq!(names, ["cabin", "circle", "top hat"]);
}

#[test]
fn what_is_drawn_after_a_ring_of_steps_is_no_part_of_the_last() {
    let draw = "rect(0, 0, 4, 60);\nfor (let i = 0; i < 3; i++) { rotate(2); ellipse(0, 9, 5, 20); }\ncircle(0, 0, 7);";
    assert_eq!(tree(&sketch("", draw)), "rectangle(ellipse ellipse ellipse circle)");
}

#[test]
fn the_first_of_several_legs_does_not_carry_the_seat() {
    let legs: String = (0..3).map(|x| format!("rect({x} * 20, 9, 4, 30);\n")).collect();
    assert_eq!(
        tree(&sketch("", &format!("{legs}ellipse(20, 9, 60, 9);"))),
        "rectangle rectangle rectangle ellipse"
    );
}

#[test]
fn a_recursive_function_with_no_name_of_its_own_draws_branches() {
    let code = "let spread = 0.4;
function draw(size, turn) {
  ctx.save(); ctx.rotate(turn); ctx.fillRect(0, 0, 2, size); ctx.translate(0, size);
  if (size > 30) { draw(size / 2, spread); draw(size / 2, -spread); }
  ctx.restore();
}
draw(40, 0);";
    assert_eq!(tree(&page(code)), "branch(branch branch)");
}

#[test]
fn a_figure_that_is_one_path_is_taken_apart_where_that_leaves_the_same_ink() {
    let figure = |style: &str| {
        let code = "function fork(size) {
  ctx.moveTo(0, 0); ctx.lineTo(size, 0);
  if (size < 20) return;
  ctx.translate(size, 0);
  ctx.rotate(0.5); fork(size / 2); ctx.rotate(-1); fork(size / 2); ctx.rotate(0.5);
  ctx.translate(-size, 0);
}
ctx.beginPath(); fork(40); ctx.stroke();";
        scene(&page(&format!("{style}\n{code}")))
    };
    let scene = figure("");
    let shape = outline(scene.hierarchy(), &scene.hierarchy().roots).replace("line", "l");
    assert_eq!(shape, "l(l(l l) l(l l))");
    let last = scene.trace.draws.last().unwrap();
    let tip = scene.trace.matrix(last.node).transform_point3(last.shape.bounds().max);
    let wanted =
        40.0 * glam::DVec2::X + 20.0 * glam::DVec2::from_angle(-0.5) + 10.0 * glam::DVec2::from_angle(-1.0);
    assert!(tip.truncate().distance(wanted) < 1e-9, "{tip}");
    assert_eq!(figure("ctx.globalAlpha = 0.5;").trace.draws.len(), 1);
}

#[test]
fn a_tilted_body_carries_the_parts_after_it() {
    let tilted =
        |shape| format!("push(); translate(50, 50); rotate(0.2); {shape}; pop();\nrect(45, 20, 9, 30);");
    assert_eq!(tree(&sketch("", &tilted("ellipse(0, 0, 70, 40)"))), "ellipse(rectangle)");
    assert_eq!(tree(&sketch("", &tilted("ellipse(0, 0, 70, 4)"))), "rectangle(ellipse)");
}

#[test]
fn fixed_turns_with_no_push_make_a_chain_only_where_the_parts_meet() {
    let reach = |gap| {
        let draw = format!(
            "circle(0, 0, 300); rotate(0.3); rect(0, 0, 30, 9); translate({gap}, 0); rotate(0.4); ellipse(9, 0, 20, 5);"
        );
        tree(&sketch("", &draw))
    };
    assert_eq!([30, 90].map(reach), ["circle(rectangle(ellipse))", "circle(rectangle ellipse)"]);
}

#[test]
fn a_shake_that_is_taken_back_carries_nothing_after_it() {
    let draw = "const by = sin(frameCount); translate(by, 0); rect(0, 0, 9, 9); translate(-by, 0); circle(300, 9, 9);";
    assert_eq!(tree(&sketch("", draw)), "rectangle circle");
}

#[test]
fn a_frame_that_a_bicycle_calls_for_is_a_part() {
    let code = "function drawWheel() { circle(0, 0, 30); } function drawFrame() { rect(0, 0, 50, 4); line(0, 0, 9, 9); }
function drawBicycle() { drawWheel(); drawFrame(); }";
    assert_eq!(tree(&sketch(code, "drawBicycle();")), "bicycle(wheel frame(line))");
}

#[test]
fn a_long_heading_is_kept_if_it_is_a_name_and_cut_if_it_begins_with_one() {
    let named = |comment| tree(&sketch("", &format!("// {comment}\nrect(0, 0, 9, 9);")));
    let comments = ["top part of beak", "big body spot on the left", "this is done only once"];
    assert_eq!(comments.map(named), ["top part of beak", "big body spot", "rectangle"]);
}

#[test]
fn an_object_s_name_drops_the_word_node() {
    let build = "const hubNode = new Transformed(disc, 0), triangleNode = new Transformed(square, 9);
const rotationNode = new Group(hubNode, triangleNode), millNode = new Group(rotationNode);
new Group(millNode, new Transformed(square, 300)).paint();";
    assert_eq!(tree(&page(&format!("{GRAPH}\n{build}"))), "mill(hub triangle) square");
}

#[test]
fn a_head_that_floats_above_its_body_is_still_that_body_s() {
    let draw = |upper: &str| format!("// body\nrect(0, 90, 50, 50);\n// {upper}\ncircle(25, 9, 20);");
    assert_eq!(tree(&sketch("", &draw("head"))), "body(head)");
    assert_eq!(tree(&sketch("", &draw("balloon"))), "body balloon");
}

#[test]
fn a_leg_carries_no_arm() {
    let draw = |second: &str| {
        format!(
            "// body\nrect(0, 0, 50, 50);\npush();\n// leg\nrect(0, 40, 9, 50);\n// {second}\nrect(0, 40, 30, 9);\npop();"
        )
    };
    assert_eq!(tree(&sketch("", &draw("shoe"))), "body(leg(shoe))");
    assert_eq!(tree(&sketch("", &draw("arm"))), "body(leg arm)");
}

#[test]
fn parts_that_one_number_slides_at_one_pace_move_together() {
    let draw = |gain: u32| {
        format!(
            "travel += 1; push(); translate(travel, 0);\n// hull\nrect(0, 0, 50, 9); pop();
push(); translate({gain} * travel + 9, 9);\n// wheel\ncircle(0, 0, 9); pop();"
        )
    };
    assert_eq!(tree(&sketch("let travel = 5;", &draw(1))), "hull(wheel)");
    assert_eq!(tree(&sketch("let travel = 5;", &draw(2))), "hull wheel");
}

#[test]
fn a_class_with_a_shape_s_name_is_a_whole_if_it_is_made_of_other_objects() {
    let script = "class Spike { draw(x) { ctx.setTransform(1, 0, 0, 1, x, 9); ctx.fillRect(0, 0, 9, 2); } }
class Core { draw(x) { ctx.setTransform(1, 0, 0, 1, x, 9); ctx.strokeRect(0, 0, 20, 20); } }
class Ball { draw(x) { new Spike().draw(x - 9); new Spike().draw(x + 20); new Core().draw(x); } }
requestAnimationFrame(function frame(now) { new Ball().draw(20 + now); requestAnimationFrame(frame); });";
    assert_eq!(tree(&page(script)), "ball(spike spike core)");
}

#[test]
fn a_scene_graph_s_transform_nodes_go_by_what_they_move_or_by_the_class_that_made_them() {
    let script = "class SceneNode {
  constructor(x, ...children) { this.x = x; this.children = children; }
  draw() { ctx.save(); ctx.translate(this.x, 0); for (const child of this.children) child.draw(); ctx.restore(); }
}
class Polygon { draw() { ctx.fillRect(0, 0, this.size ?? 9, 9); } }
class Boat {
  graph() {
    const hullTranslationNode = new SceneNode(0, new Polygon()), flagRotation = new SceneNode(9, new Polygon());
    const localTranslationNode = new SceneNode(50, hullTranslationNode, flagRotation);
    return localTranslationNode;
  }
}
new Boat().graph().draw();";
    assert_eq!(tree(&page(script)), "boat(hull flag)");
}

#[test]
fn a_banner_over_a_push_names_a_creature_that_begins_with_its_head() {
    let draw = "// cart body\nrect(0, 60, 99, 50);\n// ********\n// PERSON SANDBOX\n// ********\npush();
// head\ncircle(50, 20, 20);\n// body\nrect(45, 30, 9, 40);\n// leg\nline(50, 70, 50, 99);\npop();";
    assert_eq!(tree(&sketch("", draw)), "cart body(person(body(head leg)))");
}

#[test]
fn neither_a_pivot_s_dot_nor_a_caption_carries_a_model() {
    let rest = "function sail() { rect(0, 0, 80, 80); }";
    assert_eq!(tree(&sketch(rest, "translate(50, 50); circle(0, 0, 9); sail();")), "sail(circle)");
    let draw = "rect(300, 300, 9, 9); text('x is ' + mouseX, 0, 9); translate(mouseX, 0);\n// truck\nrect(0, 0, 80, 30);";
    assert_eq!(tree(&sketch("", draw)), "rectangle text truck");
}

#[test]
fn the_draws_of_a_nameless_callback_are_parts_of_different_kinds() {
    let script = "function stage(paint) { paint(); }
stage(function () { ctx.translate(99, 99); ctx.fillRect(-50, -50, 100, 100); ctx.rotate(1); ctx.strokeRect(0, 0, 40, 2); });";
    assert_eq!(tree(&page(script)), "stage(rectangle)");
}

#[test]
fn a_named_thing_is_no_detail_of_a_smaller_shape_that_it_overlaps() {
    let scene =
        |side: u32| tree(&sketch("", &format!("rect(0, 0, 50, 50);\n// apple\ncircle(50, 50, {side});")));
    assert_eq!([scene(20), scene(120)], ["rectangle(apple)", "rectangle apple"]);
}

#[test]
fn things_far_apart_stay_apart_in_an_animation_s_callback_of_any_name() {
    let script = "function person() { ctx.fillRect(0, 0, 9, 9); }
function copter(now) { ctx.save(); ctx.translate(200 + now, 99); ctx.fillRect(0, 0, 20, 9); ctx.restore(); }
function rescue(now) { ctx.clearRect(0, 0, 999, 999); person(); copter(now); requestAnimationFrame(rescue); }
requestAnimationFrame(rescue);";
    assert_eq!(tree(&page(script)), "rescue(person copter)");
}
