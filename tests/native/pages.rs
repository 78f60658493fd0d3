//! Pages that keep a path, wait for a click, or are handed in with a piece missing.

use crate::hierarchy::{outline, tree};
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
fn a_page_of_scenery_has_its_starting_button_pressed() {
    let code = "let count = 0; function spinner() { c.rotate(turn); c.fillRect(0, 0, 30, 4); }
function paint() { c.reset(); c.fillRect(0, 300, 99, 9); if (count) spinner(); }
document.querySelector('button').onclick = () => { count++; paint(); }; paint();";
    let drawn =
        |label: &str| scene(&format!("<button>{label}</button>{}", page(code))).hierarchy().parts().len();
    assert_eq!([drawn("Add one"), drawn("Quit")], [2, 1]);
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
fn an_animation_that_stays_blank_has_its_starting_button_pressed() {
    let code = "let count = 0; document.querySelector('button').onclick = () => count++;
(function loop() { c.reset(); c.rotate(turn); if (count) c.fillRect(0, 0, 9, 9); requestAnimationFrame(loop); })();";
    assert_eq!(scene(&format!("<button>ADD BALL</button>{}", page(code))).hierarchy().parts().len(), 1);
}

#[test]
fn a_sketch_starts_although_its_top_level_throws() {
    let scene = scene(&format!("Legacy.prepare();\n{}", sketch("", "circle(0, 0, 9);")));
    assert_eq!(scene.trace.draws.len(), 1);
    assert!(scene.trace.diagnostics.iter().any(|it| it.span.row == 1 && it.message.contains("Legacy")));
}

#[test]
fn a_figure_that_is_one_path_is_taken_apart_where_that_leaves_the_same_ink() {
    let figure = |style: &str| {
        let code = "function fork(size) {
  c.moveTo(0, 0); c.lineTo(size, 0);
  if (size < 20) return;
  c.translate(size, 0);
  c.rotate(0.5); fork(size / 2); c.rotate(-1); fork(size / 2); c.rotate(0.5);
  c.translate(-size, 0);
}
c.beginPath(); fork(40); c.stroke();";
        scene(&page(&format!("{style}\n{code}")))
    };
    let scene = figure("");
    let shape =
        outline(scene.hierarchy(), &scene.hierarchy().roots).replace("fork", "l").replace("path", "l");
    assert_eq!(shape, "l(l(l l) l(l l))");
    let last = scene.trace.draws.last().unwrap();
    let tip = scene.trace.matrix(last.node).transform_point3(last.shape.bounds().max);
    let wanted =
        40.0 * glam::DVec2::X + 20.0 * glam::DVec2::from_angle(-0.5) + 10.0 * glam::DVec2::from_angle(-1.0);
    assert!(tip.truncate().distance(wanted) < 1e-9, "{tip}");
    assert_eq!(figure("c.globalAlpha = 0.5;").trace.draws.len(), 1);
}

#[test]
fn an_arc_about_a_transformed_point_stands_in_that_matrix() {
    let code = "const m = mat3.create();
function ball(r) { const at = vec2.transformMat3([], [0, 0], m); ctx.beginPath(); ctx.arc(at[0], at[1], r, 0, 7); ctx.fill(); }
mat3.rotate(m, m, earth); mat3.translate(m, m, [90, 0]); ball(9);
mat3.rotate(m, m, moon); mat3.translate(m, m, [20, 0]); ball(3);";
    assert_eq!(tree(code), "earth(moon)");
}
