//! The real three.js, with its graph as the tree.

use std::f64::consts::FRAC_PI_2;

use glam::{DMat4, DVec3};
use hingebook::analysis::Notation;
use hingebook::examine::find_mistakes;
use hingebook::program::{Folder, Source};
use hingebook::runtime::{FRAME_BUDGET, Session};
use hingebook::trace::{Code, LinkKind, Pose, Severity, Shape, Trace};

use crate::support::{failure, matrices, open, pose, problems, read, scene, trace};

/// `code` starts on line 2.
fn program(code: &str, each_frame: &str) -> String {
    format!(
        "import * as THREE from 'three'; const scene = new THREE.Scene(), renderer = new THREE.WebGLRenderer(), \
        camera = new THREE.PerspectiveCamera(); camera.position.z = 20; \
        const box = (...sides) => new THREE.Mesh(new THREE.BoxGeometry(...sides), new THREE.MeshBasicMaterial());
{code}
renderer.setAnimationLoop((now) => {{ {each_frame}
renderer.render(scene, camera); }});"
    )
}

const ARM: &str = "const arm = new THREE.Group();
arm.position.x = 2;
const bar = box(1, 4, 1); bar.position.y = 2; arm.add(bar);
const hand = box(1, 1, 1); hand.name = 'grip'; hand.position.y = 4; arm.add(hand); scene.add(arm);";

fn names(session: &Session) -> Vec<&str> {
    session.joints().iter().filter(|joint| joint.poses()).map(|joint| joint.name.as_str()).collect()
}

fn steps(trace: &Trace) -> Vec<(&str, u32)> {
    trace.steps.iter().map(|step| (step.call, trace.line(step))).collect()
}

fn mistakes(code: &str) -> Vec<(Code, u32)> {
    find_mistakes(&mut open(code)).iter().map(|it| (it.code, it.span.line)).collect()
}

fn folder(files: &[(&str, &str)]) -> Source {
    Folder::of(files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec())))
        .likeliest_program()
        .unwrap()
}

#[test]
fn each_step_is_at_the_line_that_last_set_its_number() {
    let code = "const a = box(1, 1, 1);\na.position.set(1, 2, 3);\na.rotation.order = 'ZXY';\na.rotation.x = 0.2;\n\
        a.rotation.z = 0.1;\na.scale.setScalar(2);\nscene.add(a);\nconst b = a.clone();\nb.rotateY(0.3);\nscene.add(b);";
    let of_a = [("position", 3), ("rotation.z", 6), ("rotation.x", 5), ("scale", 7), ("draw", 1)];
    let of_b = [("position", 3), ("rotateZ", 6), ("rotateX", 5), ("rotateY", 10), ("scale", 7), ("draw", 1)];
    let expected = [&[("push", 8)], &of_a[..], &[("pop", 8), ("push", 11)], &of_b, &[("pop", 11)]].concat();
    assert_eq!(steps(&trace(&program(code, ""))), expected);
}

#[test]
fn the_tree_is_the_graph_with_its_groups_and_names() {
    let scene = scene(&program(&format!("{ARM} let bend = 0.5;"), "arm.rotation.z = bend;"));
    let items = &scene.hierarchy().items;
    let links: Vec<_> =
        items.iter().map(|it| (&*it.name, it.parent.map(|parent| &*items[parent].name), it.link)).collect();
    let declared = Some(LinkKind::Declared);
    assert_eq!(links, [("bar", Some("arm"), declared), ("grip", Some("arm"), declared), ("arm", None, None)]);
    assert_eq!(scene.local_matrix(1), Some(DMat4::from_translation(4.0 * DVec3::Y)));
}

#[test]
fn a_joint_is_a_control_a_variable_or_else_the_rotation_of_a_node() {
    let gui = "import GUI from 'lil-gui'; const pose = { bend: 0 };";
    for (set_up, each_frame, joint) in [
        ("let bend = 0;", "arm.rotation.set(0, 0, bend);", "bend"),
        ("const bend = 0; arm.rotation.z = bend;", "", "bend"),
        (&format!("{gui} new GUI().add(pose, 'bend', -2, 2);"), "arm.rotation.z = pose.bend;", "bend"),
        (
            &format!("{gui} new GUI().add(pose, 'bend', -2, 2).onChange((to) => (arm.rotation.z = to));"),
            "",
            "bend",
        ),
        ("onkeydown = () => (arm.rotation.z += 0.1);", "", "arm.rotation.z"),
        ("", "arm.rotation.z = Math.sin(now / 1000);", "arm.rotation.z"),
    ] {
        let mut session = open(&program(&format!("{ARM} {set_up}"), each_frame));
        assert_eq!(names(&session), [joint], "{set_up} {each_frame}");
        // From the start, and then in the running program.
        for angle in [FRAC_PI_2, 0.25] {
            let expected = DMat4::from_translation(2.0 * DVec3::X)
                * DMat4::from_rotation_z(angle)
                * DMat4::from_translation(2.0 * DVec3::Y);
            let trace = session.frame(&pose(&[(joint, angle)]), 0.0, FRAME_BUDGET);
            assert!(matrices(&trace)[0].abs_diff_eq(expected, 1e-12), "{set_up} {each_frame} at {angle}");
        }
    }
}

#[test]
fn a_slider_builds_nothing_again_and_leaves_the_animation_where_it_is() {
    let set_up = format!(
        "{ARM} let bend = 0; const clock = new THREE.Clock(); for (let i = 0; i < 5; i++) new THREE.SphereGeometry();"
    );
    let mut session = open(&program(
        &set_up,
        "arm.rotation.z = bend; hand.rotation.y += clock.getDelta(); hand.rotateX(0.01);",
    ));
    let before = session.frame(&Pose::new(), 0.5, FRAME_BUDGET);
    for angle in [0.3, 0.6, 0.0] {
        let work = session.work();
        let after = session.frame(&pose(&[("bend", angle)]), 0.5, FRAME_BUDGET);
        assert!(session.work() - work < 50_000);
        assert_eq!(matrices(&after)[1].abs_diff_eq(matrices(&before)[1], 1e-9), angle == 0.0);
    }
}

#[test]
fn a_node_that_is_attached_keeps_its_place_and_a_camera_rides_on_its_parent() {
    let code = format!(
        "{ARM} arm.rotation.z = 1; const cup = box(1, 1, 1); cup.position.set(5, 6, 7); scene.add(cup); hand.attach(cup); hand.add(camera);"
    );
    let scene = scene(&program(&code, ""));
    assert!(matrices(&scene.trace)[2].abs_diff_eq(DMat4::from_translation(DVec3::new(5.0, 6.0, 7.0)), 1e-9));
    let camera = matrices(&scene.trace)[1] * DMat4::from_translation(20.0 * DVec3::Z);
    assert!(scene.world.eye_from_world.unwrap().abs_diff_eq(camera.inverse(), 1e-9));
    assert_eq!(scene.trace.diagnostics, []);
}

#[test]
fn a_flat_scene_with_matrices_of_its_own_has_their_chains_and_their_tree() {
    let set_up =
        "let a = 0.2, b = 0.4; const upper = box(1, 2, 1), lower = box(1, 2, 1); scene.add(upper, lower);
        upper.matrixAutoUpdate = lower.matrixAutoUpdate = false;";
    let each_frame = "upper.matrix.makeRotationZ(a); lower.matrix.copy(upper.matrix)
        .multiply(new THREE.Matrix4().makeTranslation(0, 1, 0)).multiply(new THREE.Matrix4().makeRotationX(b));";
    let scene = scene(&program(set_up, each_frame));
    let chain: Vec<String> =
        scene.chain_of(1).links.iter().map(|link| scene.symbol(link, &Pose::new())).collect();
    assert_eq!(chain, ["Rz(a)", "T(0, 1, 0)", "Rx(b)"]);
    assert_eq!(scene.hierarchy().items[1].parent, Some(0));
}

#[test]
fn every_way_of_loading_the_library_gives_the_same_mesh() {
    let body = "const scene = new THREE.Scene(), mesh = new THREE.Mesh(new THREE.BoxGeometry(1, 2, 3)); mesh.position.x = 4; scene.add(mesh);
        console.log(THREE.REVISION); new THREE.WebGLRenderer().render(scene, new THREE.PerspectiveCamera());";
    let module = |from: &str| format!("<script type=module>import * as THREE from '{from}'; {body}</script>");
    let script = |from: &str| format!("<script src='{from}'></script><script>{body}</script>");
    let (old, core) = (
        read("node_modules/three-r124/build/three.module.js"),
        read("node_modules/three/build/three.core.js"),
    );
    let (own_old, own_core) = (
        old.replace("REVISION = '124'", "REVISION = '123'"),
        core.replace("REVISION = '188'", "REVISION = '187'"),
    );
    let map = "<script type=importmap>{ \"imports\": { \"3d\": \"./lib/three.module.js\" } }</script>";
    let outer = read("node_modules/three/build/three.module.js");
    for (page, beside, revision) in [
        (module("three"), vec![], "188"),
        (module("https://example.org/three@0.160.0/build/three.module.js"), vec![], "188"),
        (script("https://example.org/three.js/r100/three.min.js"), vec![], "124"),
        (script("js/three.js") + "<script>new THREE.Geometry();</script>", vec![], "124"),
        (module("./Three.Module.js"), vec![("three.module.js", &*own_old)], "123"),
        (
            map.to_owned() + &module("3d"),
            vec![("lib/three.module.js", &*outer), ("lib/three.core.js", &*own_core)],
            "187",
        ),
    ] {
        let mut session = Session::open(folder(&[&[("index.html", &*page)], &beside[..]].concat())).unwrap();
        let trace = session.frame(&Pose::new(), 0.0, FRAME_BUDGET);
        assert_eq!((trace.console.trim(), problems(&trace)), (revision, vec![]), "{page}");
        assert_eq!(
            trace.draws[0].shape.bounds().transformed(&matrices(&trace)[0]).max,
            DVec3::new(4.5, 1.0, 1.5)
        );
    }
}

#[test]
fn an_import_follows_the_variable_that_it_names() {
    let main = "import { count, step, count as same } from './count.js'; step(); step();
        console.log(count, JSON.stringify({ same })); document.querySelector('canvas').getContext('2d').fillRect(0, 0, 9, 9);";
    let source = folder(&[
        ("main.js", main),
        ("count.js", "export let count = 0; export function step() { count++; }"),
    ]);
    assert_eq!(
        Session::open(source).unwrap().frame(&Pose::new(), 0.0, FRAME_BUDGET).console,
        "2 {\"same\":2}\n"
    );
}

#[test]
fn an_obj_file_is_in_the_first_frame_and_nothing_else_can_be_read() {
    let load = "import { OBJLoader } from 'three/addons/loaders/OBJLoader.js'; const loader = new OBJLoader();
        for (const path of ['models/fin.obj', 'https://example.org/fin.obj']) loader.load(path, (fin) => scene.add(fin));";
    let source = folder(&[
        ("main.js", &program(load, "")),
        ("models/fin.obj", "v 0 0 0\r\nv 2 0 0\r\nv 2 3 0\r\nv 0 3 0\r\nf 1 2 3 -1\r\n"),
    ]);
    let trace = Session::open(source).unwrap().frame(&Pose::new(), 0.0, FRAME_BUDGET);
    let [draw] = &trace.draws[..] else { panic!("{} draws", trace.draws.len()) };
    assert!(
        matches!(&draw.shape, Shape::Mesh { mesh, .. } if mesh.triangles.len() == 2 && mesh.bounds.max == DVec3::new(2.0, 3.0, 0.0))
    );
    assert!(matches!(&trace.diagnostics[..], [only] if only.hint.contains("no network")));
}

#[test]
fn what_only_changes_looks_costs_one_warning() {
    let code = "import { FlyControls } from 'three/addons/controls/FlyControls.js'; new FlyControls(camera); renderer.shadowMap.enabled = true;
        for (let i = 0; i < 3; i++) for (const look of [new THREE.ShaderMaterial(), new THREE.MeshPhongMaterial({ map: new THREE.TextureLoader().load('a.png') })])
        scene.add(new THREE.Mesh(new THREE.BoxGeometry(), look));";
    let trace = open(&program(code, "")).frame(&Pose::new(), 0.1, FRAME_BUDGET);
    assert_eq!(trace.draws.len(), 6);
    assert_eq!(trace.diagnostics.iter().map(|it| it.severity).collect::<Vec<_>>(), [Severity::Warning; 4]);
}

#[test]
fn its_own_mistakes_are_named_at_their_lines() {
    let body = "const body = box(2, 2, 2); scene.add(body); let bend = 0;";
    for (code, each_frame, expected) in [
        (
            "\nbody.scale.set(3, 1, 1);\nconst arm = box(1, 1, 1); arm.rotation.z = 0.7; body.add(arm);",
            "",
            Some((Code::Shear, 3)),
        ),
        (
            "const arm = box(4, 1, 1); arm.position.x = 3; body.add(arm);",
            "arm.rotation.z = bend;",
            Some((Code::Detached, 3)),
        ),
        (
            "const rotor = box(4, 0.1, 0.2); rotor.position.y = 1; body.add(rotor);",
            "rotor.rotation.y = bend;",
            None,
        ),
        (
            "const a = new THREE.Group(), b = new THREE.Group(), eye = box(1, 1, 1); body.add(a, b); a.add(eye);\nb.add(eye);",
            "",
            Some((Code::TwoParents, 3)),
        ),
        ("const eye = box(1, 1, 1); scene.add(eye); body.add(eye);", "", None),
        ("\nbody.rotation.y = 45;", "", Some((Code::DegreesAsRadians, 3))),
        ("\nbody.rotateX(90);", "", Some((Code::DegreesAsRadians, 3))),
        ("\nbody.matrix.makeTranslation(1, 0, 0);", "", Some((Code::MatrixOverwritten, 3))),
        (
            "body.matrix.makeTranslation(1, 0, 0); body.matrix.decompose(body.position, body.quaternion, body.scale);",
            "",
            None,
        ),
        ("body.matrixAutoUpdate = false; body.matrix.makeTranslation(1, 0, 0);", "", None),
    ] {
        assert_eq!(
            mistakes(&program(&format!("{body} {code}"), each_frame)),
            Vec::from_iter(expected),
            "{code}"
        );
    }
    assert_eq!(mistakes(&program("", "")), [(Code::Unsupported, 1)]);
}

#[test]
fn what_cannot_run_is_told_so() {
    for (code, cause) in [
        ("==> arm.ts <==\nconst a: number = 1;", "TypeScript"),
        ("==> arm.jsx <==\nconst a = <mesh />;", "JSX"),
        ("==> arm.py <==\nimport sys", "Python"),
        ("<script type=module src='/src/main.ts'></script>", "TypeScript"),
        ("import * as CANNON from 'cannon-es';", "physics engine"),
        ("import * as THREE from 'three'; new THREE.WebGPURenderer();", "WebGPU"),
        ("navigator.gpu.requestAdapter();", "WebGPU"),
        ("import javax.swing.*;\nclass Arm extends JPanel {}", "Swing"),
    ] {
        let reason = failure(code);
        assert!(reason.code == Code::Unsupported && reason.message.contains(cause), "{code}: {reason:?}");
    }
}

#[test]
fn a_chain_is_written_as_few_groups_as_its_order_allows() {
    let scene =
        scene("glTranslatef(1, 0, 0); glRotatef(a, 0, 0, 1); glTranslatef(0, 2, 0); glutSolidCube(1);");
    let group = "node.add((node = new THREE.Group()));";
    let expected = format!(
        "{group} node.position.set(1, 0, 0);\nnode.rotation.z = a * Math.PI / 180;\n{group} node.position.set(0, 2, 0);\n"
    );
    assert_eq!(scene.write_chain(&scene.chain_of(0).links, Notation::Three, &Pose::new()), Ok(expected));
}

#[test]
fn meshes_that_one_helper_makes_are_folded_only_if_they_share_a_name() {
    let code = "for (const [name, width] of [['drum', 1], ['boom', 2], ['hook', 3], ['hook', 3]]) { \
        const mesh = box(width, 1, 1); mesh.name = name; scene.add(mesh); }";
    let file = crate::support::folder("helper", &[("main.js", &program(code, ""))]).join("main.js");
    let outcome = crate::cli::hingebook(&["trace", file.to_str().unwrap(), "--tree"]);
    assert!(outcome.out.ends_with("drum\nboom\nhook ×2\n"), "{}{}", outcome.out, outcome.err);
}

#[test]
fn a_change_of_parent_is_no_joint() {
    let set_up =
        format!("{ARM} const cup = box(1, 1, 1); cup.name = 'cup'; cup.position.x = 5; arm.add(cup);");
    let each = "arm.rotation.z = now / 1000; if (now > 500 && cup.parent === arm) hand.attach(cup);";
    let scene = scene(&program(&set_up, each));
    let cup = scene.hierarchy().items.iter().find(|it| it.name == "cup").unwrap();
    assert_eq!(cup.link, Some(LinkKind::Declared));
}

#[test]
fn of_two_views_the_larger_is_shown_whichever_comes_first() {
    let set_up = format!("{ARM} renderer.autoClear = false; const map = camera.clone(); map.position.z = 7;");
    let [small, large] =
        ["50, 50); renderer.render(scene, map);", "300, 150); renderer.render(scene, camera);"]
            .map(|rest| format!("renderer.setViewport(0, 0, {rest}"));
    for each in [format!("{small} {large}"), format!("{large} {small}")] {
        let scene = scene(&program(&set_up, &each).replace("\nrenderer.render(scene, camera);", ""));
        assert_eq!((scene.trace.draws.len(), scene.world.eye_from_world.unwrap().w_axis.z), (2, -20.0));
    }
}

#[test]
fn placing_a_light_on_a_part_is_no_mistake() {
    let code =
        format!("{ARM} const lamp = new THREE.PointLight();\nlamp.position.set(0, 1, 0);\nhand.add(lamp);");
    assert_eq!(mistakes(&program(&code, "")), []);
}
