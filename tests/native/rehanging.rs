//! Edits to scene graphs: another parent, and the other handles where they are certain.

use glam::{DMat4, DVec3};
use hingebook::app::{Command, State, form};
use hingebook::edit::Intent;
use hingebook::trace::NodeId;

use crate::edits::{make, opened, part, text, words_for};
use crate::repairs::drag;
use crate::support::read;

fn world(state: &State, name: &str) -> DMat4 {
    state.scene().trace.matrix(state.scene().hierarchy().items[part(state, name)].node)
}

fn parent<'a>(state: &'a State, name: &str) -> Option<&'a str> {
    let items = &state.scene().hierarchy().items;
    items[part(state, name)].parent.map(|parent| items[parent].name.as_str())
}

fn rehang(state: &State, name: &str, onto: &str, keeps_place: bool) -> Intent {
    Intent::Rehang { item: part(state, name), onto: Some(part(state, onto)), keeps_place }
}

fn turn(state: &State, name: &str) -> NodeId {
    state.scene().own_turn(part(state, name)).unwrap()
}

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">
  <g id="table" transform="translate(100 200)">
    <rect id="top" width="90" height="9"/>
    <!-- @part cup -->
    <g transform="translate(20, 0) rotate(10)">
      <circle id="rim" r="5"/>
    </g>
  </g>
  <g id="hand" transform="translate(200 100) rotate(90) scale(2)">
    <rect id="palm" width="20" height="9"/>
  </g>
</svg>
"#;

#[test]
fn an_svg_element_changes_parent_with_its_local_matrix_or_its_place() {
    let cup = |transform: &str| {
        format!(
            "    <!-- @part cup -->\n    <g transform=\"{transform}\">\n      <circle id=\"rim\" r=\"5\"/>\n    </g>\n"
        )
    };
    // From the hand, the table's origin is (−100, 100) away: (100, 100) in axes turned by 90°, at twice the size.
    for (keeps_place, before) in [(false, ""), (true, "translate(50 50) rotate(-90) scale(0.5 0.5) ")] {
        let mut state = opened(SVG);
        let (place, intent) = (world(&state, "rim"), rehang(&state, "cup", "hand", keeps_place));
        let local = world(&state, "table").inverse() * place;
        make(&mut state, intent).unwrap();
        let moved = cup(&format!("{before}translate(20, 0) rotate(10)"));
        let expected = SVG
            .replace(&cup("translate(20, 0) rotate(10)"), "")
            .replace("  </g>\n</svg>", &format!("{moved}  </g>\n</svg>"));
        assert_eq!(text(&state), expected);
        assert_eq!(parent(&state, "cup"), Some("hand"));
        let wanted = if keeps_place { place } else { world(&state, "hand") * local };
        assert!(world(&state, "rim").abs_diff_eq(wanted, 1e-9));
        state.apply(Command::Undo).unwrap();
        assert_eq!(text(&state), SVG);
    }
}

#[test]
fn the_form_shows_the_inverse_worked_out() {
    let mut state = opened(SVG);
    let [cup, hand] = ["cup", "hand"].map(|name| part(&state, name).to_string());
    for (action, value) in [("select", &*cup), ("parent", &*hand), ("hang place", "")] {
        assert!(form::html(&state).contains(&format!("data-do=\"{action}\"")));
        state.apply(form::command(&state, action, value, 1).unwrap()).unwrap();
    }
    let working = "new local = hand⁻¹ · table · local\n= S(0.5, 0.5) R(−90°) T(−200, −100) T(100, 200) · local\n= T(50, 50) R(−90°) S(0.5, 0.5) · local";
    assert!(form::html(&state).contains(working), "{}", form::html(&state));
}

#[test]
fn every_pair_of_the_lamps_nodes_keeps_its_promise_or_is_refused() {
    let (mut state, mut made) = (opened(&read("web/workbook/starter-svg.svg")), 0);
    for name in ["foot", "middle", "head", "bulb"] {
        for onto in ["lamp", "lower", "upper", "shade"] {
            let (place, intent) = (world(&state, name), rehang(&state, name, onto, true));
            match make(&mut state, intent) {
                Err(why) => {
                    let reasons = ["already hangs", "what it carries", "only an open `g`"];
                    assert!(reasons.iter().any(|reason| why.contains(reason)), "{name} on {onto}: {why}");
                }
                Ok(()) => {
                    assert!(
                        parent(&state, name) == Some(onto) && world(&state, name).abs_diff_eq(place, 1e-2)
                    );
                    state.apply(Command::Undo).unwrap();
                    made += 1;
                }
            }
        }
    }
    assert_eq!(made, 8);
}

#[test]
fn in_svg_the_items_of_a_list_are_handles() {
    type Choice = fn(&State) -> Intent;
    let list = "translate(20, 0) rotate(10)";
    let cases: [(Choice, &str); 3] = [
        (
            |it| Intent::Swap(turn(it, "cup"), it.scene().trace[turn(it, "cup")].parent),
            "rotate(10) translate(20, 0)",
        ),
        (|it| Intent::SwitchOff(turn(it, "cup")), "translate(20, 0)"),
        (
            |it| Intent::MovePart { item: part(it, "rim"), by: DVec3::new(9.0, -31.0, 0.0), grain: 5.0 },
            "translate(30, -30) rotate(10)",
        ),
    ];
    for (choose, after) in cases {
        let mut state = opened(SVG);
        let intent = choose(&state);
        make(&mut state, intent).unwrap();
        assert_eq!(text(&state), SVG.replace(list, after));
    }
    let mut state = opened(SVG);
    let (across, rim) = (Intent::Swap(NodeId(1), NodeId(2)), part(&state, "rim"));
    assert!(words_for(&mut state, across).contains("different elements"));
    assert!(words_for(&mut state, Intent::Wrap(rim)).contains("its own push and pop"));

    let broken = SVG.replace(list, "rotate(80) translate(60 0)");
    let mut state = opened(&broken);
    let offers = drag(&mut state, rim, DMat4::IDENTITY, DVec3::new(160.0, 200.0, 0.0)).unwrap();
    assert_eq!(offers[0].apply(&broken).unwrap(), SVG.replace(list, "translate(60 0) rotate(80)"));

    let mut crab = opened(&read("tests/cases/svg/crab/crab.svg"));
    let twice = rehang(&crab, "finger", "elbow", false);
    assert!(words_for(&mut crab, twice).contains("drawn 2 times"));
}

const THREE: &str = r#"import * as THREE from "three";
const renderer = new THREE.WebGLRenderer();
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(40, 1, 0.1, 100);
camera.position.z = 12;
const block = (size) => new THREE.Mesh(new THREE.BoxGeometry(size, size, size), new THREE.MeshNormalMaterial());

const table = block(2);
table.position.set(-2, 0, 0);
scene.add(table);
const cup = block(0.5);
cup.position.y = 1.5;
const fan = block(0.7);
fan.position.x = 2;
table.add(cup, fan);

const hand = block(1);
hand.position.set(3, 1, 0);
hand.rotation.z = Math.PI / 2;
scene.add(hand);

renderer.setAnimationLoop((time) => {
  fan.rotation.y = 0.4 + time / 1000;
  renderer.render(scene, camera);
});
"#;

#[test]
fn a_three_js_node_changes_parent_with_its_local_matrix_or_its_place() {
    // The cup is at (−2, 1.5, 0), which is (0.5, 5, 0) in the hand's axes.
    let cases = [
        ("cup", false, "scene.add(hand);\nhand.add(cup);\n", "hand"),
        (
            "cup",
            true,
            "cup.position.set(0.5, 5, 0);\ncup.rotation.set(0, 0, -1.5708);\nhand.add(cup);\n",
            "hand",
        ),
        (
            "fan",
            true,
            "fanMount.position.set(-1, 5, 0);\nfanMount.rotation.set(0, 0, -1.5708);\nfanMount.add(fan);\n",
            "fanMount",
        ),
    ];
    for (name, keeps_place, written, above) in cases {
        let mut state = opened(THREE);
        let (place, intent) = (world(&state, name), rehang(&state, name, "hand", keeps_place));
        let local = world(&state, "table").inverse() * place;
        make(&mut state, intent).unwrap();
        assert!(text(&state).contains(written), "{}", text(&state));
        assert_eq!(parent(&state, name), Some(above));
        let wanted = if keeps_place { place } else { world(&state, "hand") * local };
        assert!(world(&state, name).abs_diff_eq(wanted, 1e-3), "{}", text(&state));
        assert!(state.live.diagnostics.is_empty(), "{:?}", state.live.diagnostics);
        state.apply(Command::Undo).unwrap();
        assert_eq!(text(&state), THREE);
    }
    let mut state = opened(THREE);
    let to_world = Intent::Rehang { item: part(&state, "cup"), onto: None, keeps_place: true };
    make(&mut state, to_world).unwrap();
    assert!(text(&state).contains("cup.position.set(-2, 1.5, 0);\nscene.add(cup);"), "{}", text(&state));
}

#[test]
fn in_three_js_a_position_is_a_handle_and_the_order_is_not() {
    let cases = [
        ("cup", DVec3::Y, "cup.position.y = 2.5;"),
        ("cup", DVec3::X, "cup.position.set(1, 1.5, 0);"),
        ("hand", DVec3::Z, "hand.position.set(3, 1, 1);"),
    ];
    let mut state = opened(THREE);
    for (name, by, written) in cases {
        let item = part(&state, name);
        make(&mut state, Intent::MovePart { item, by, grain: 0.1 }).unwrap();
        assert!(text(&state).contains(written), "{}", text(&state));
        state.apply(Command::Undo).unwrap();
    }
    let (turn, cup) = (turn(&state, "hand"), part(&state, "cup"));
    let swap = Intent::Swap(turn, state.scene().trace[turn].parent);
    assert!(words_for(&mut state, swap).contains("whatever the order"));
    assert_eq!(words_for(&mut state, Intent::SwitchOff(turn)), "Switch off line 19. It changes only hand.");
    let offers = drag(&mut state, cup, DMat4::IDENTITY, DVec3::new(-2.0, -1.5, 0.0)).unwrap();
    assert_eq!(offers[0].title, "Write `cup.position.y = -1.5` on line 12");
}

#[test]
fn in_webgl_a_matrixs_calls_are_handles_and_there_is_no_push_to_write() {
    let page = r#"<canvas id="c"></canvas><script src="gl-matrix-min.js"></script><script>
const { mat4 } = glMatrix, gl = document.getElementById("c").getContext("webgl"), program = gl.createProgram();
for (const [kind, code] of [[gl.VERTEX_SHADER, "attribute vec3 p; uniform mat4 m; void main() { gl_Position = m * vec4(p, 1.0); }"], [gl.FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(1.0); }"]]) {
  const shader = gl.createShader(kind); gl.shaderSource(shader, code); gl.compileShader(shader); gl.attachShader(program, shader);
}
gl.linkProgram(program); gl.useProgram(program); gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 0, 0.3, 0, 0, 0, 0.1, 0]), gl.STATIC_DRAW);
gl.enableVertexAttribArray(0); gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
const m = mat4.create();
mat4.translate(m, m, [0.5, 0, 0]);
mat4.rotateZ(m, m, 1);
gl.uniformMatrix4fv(gl.getUniformLocation(program, "m"), false, m); gl.drawArrays(gl.TRIANGLES, 0, 3);
</script>"#;
    let mut state = opened(page);
    let factors = state.scene().own_factors(0);
    make(&mut state, Intent::Swap(factors[0], factors[1])).unwrap();
    let swapped = DMat4::from_rotation_z(1.0) * DMat4::from_translation(DVec3::X * 0.5);
    assert!(crate::edits::places(state.scene())[0].abs_diff_eq(swapped, 1e-6), "{}", text(&state));
    state.apply(Command::Undo).unwrap();
    make(&mut state, Intent::MovePart { item: 0, by: DVec3::Y * 0.2, grain: 0.1 }).unwrap();
    assert_eq!(text(&state), page.replace("[0.5, 0, 0]", "[0.5, 0.2, 0]"));
    assert!(words_for(&mut state, Intent::Wrap(0)).contains("no push and pop"));
}
