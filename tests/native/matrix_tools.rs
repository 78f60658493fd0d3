//! Dragging a matrix's columns, working a product out, looking through a part, and copying a pose.

use glam::{DMat4, DVec2, DVec3};
use hingebook::analysis::Space;
use hingebook::app::Command;
use hingebook::render::{View, Viewpoint};

use crate::support::{matrices, open, page, pose, posed, random_listing, scene, sketch, trace};
use crate::workbench::with_program;

fn drag(column: usize, x: f64, y: f64) -> Command {
    Command::DragColumn { column, to: DVec3::new(x, y, 0.0), notch: 0.01 }
}

#[test]
fn a_dragged_column_carries_all_that_hangs_from_it_and_nothing_else() {
    let code = |turn: &str| {
        let links = "ctx.translate(10, 0); ctx.fillRect(0, 0, 9, 9);\n".repeat(20);
        format!(
            "ctx.scale(2, 2);\nctx.save();\n{turn}\nctx.fillRect(0, 0, 9, 9);\n{links}ctx.restore();\nctx.fillRect(0, 0, 5, 5);"
        )
    };
    let mut state = with_program(&code("ctx.rotate(0);"));
    let drawn = matrices(&state.scene().trace);
    for command in [Command::Select(Some(0)), drag(0, 1.0, 3.0), drag(3, 40.0, 60.0)] {
        state.apply(command).unwrap();
    }
    let call = state.dragged_code().unwrap();
    assert_eq!(call.trim(), "ctx.transform(0.5, 1.5, 0, 1, 20, 30);");
    let (shown, wanted) = (matrices(&state.scene().trace), matrices(&trace(&code(&call))));
    assert!(shown.len() == 22 && shown.iter().zip(&wanted).all(|(a, b)| a.abs_diff_eq(*b, 1e-9)));
    state.apply(Command::PutColumnsBack).unwrap();
    assert_eq!((matrices(&state.scene().trace), state.dragged_node()), (drawn, None));
}

#[test]
fn a_column_whose_entries_are_joints_sets_them() {
    let mut state = with_program(
        "ctx.transform(1, 0, p, q, 0, 0); ctx.fillRect(0, 0, 9, 9);\n// @joint p -2..2\n// @joint q -2..2 = 1",
    );
    state.apply(drag(1, -0.5, 7.0)).unwrap();
    assert_eq!((&state.pose, state.dragged_node()), (&pose(&[("p", -0.5), ("q", 2.0)]), None));
}

#[test]
fn a_number_that_is_one_entry_of_a_matrix_is_no_angle() {
    let session = open(
        "ctx.transform(1, b, c, 1, 0, 0);\nctx.transform(Math.cos(t), Math.sin(t), -Math.sin(t), Math.cos(t), 0, 0);\nctx.fillRect(0, 0, 9, 9);",
    );
    let kinds: Vec<_> =
        session.joints().iter().map(|joint| (joint.name.as_str(), joint.unit().is_some())).collect();
    assert_eq!(kinds, [("b", false), ("c", false), ("t", true)]);
}

#[test]
fn a_plain_joint_is_not_shown_in_degrees() {
    for (note, is_angle) in [("t 0..1 = 0.5", true), ("t 0..1 = 0.5 plain", false), ("t plain", false)] {
        let session = open(&format!("ctx.rotate(2 * t); ctx.fillRect(0, 0, 9, 9); // @joint {note}"));
        assert_eq!(session.joints()[0].unit().is_some(), is_angle, "{note}");
    }
}

#[test]
fn an_entry_is_its_row_times_its_column() {
    let flat = scene(
        "ctx.translate(200, 100); ctx.transform(0, 2, -1, 0, 0, 0); ctx.translate(100, 50); ctx.fillRect(0, 0, 9, 9);",
    );
    let working = flat.working_of(flat.trace.draws[0].node, Space::World).unwrap();
    assert_eq!(working.sum(0, 2), "0 × 100 + (−1) × 50 + 200 × 1 = 150");
    let marked = working.matrices(0, 2).map(|rows| {
        rows.0.concat().into_iter().filter(|it| it.1).map(|it| it.0).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(marked, ["0 −1 200", "100 50 1", "150"]);
    for seed in 0..10 {
        let scene = scene(&random_listing(seed, seed % 2 == 0));
        for draw in &scene.trace.draws {
            let Some(working) = scene.working_of(draw.node, Space::WithCamera) else { continue };
            assert!(
                (working.before * working.last.factor.matrix())
                    .abs_diff_eq(scene.trace.matrix(draw.node), 1e-6)
            );
        }
    }
}

#[test]
fn a_part_sees_what_a_camera_in_its_place_would() {
    let code = "glutSolidSphere(1, 8, 8);\nglTranslatef(6, 0, 0);\nglRotatef(aim, 0, 1, 0);\nglScalef(0.2, 3, 0.5);\nglutSolidCube(1); // @part eye\n// @joint aim 0..180 = 90";
    let mut state = with_program(code);
    state.apply(Command::LookThrough(Some(1))).unwrap();
    let (scene, size) = (state.scene(), DVec2::new(400.0, 300.0));
    let view =
        View::through(scene, state.eye().unwrap(), state.live.frame, &Viewpoint::default(), size).unwrap();
    let wanted: DMat4 = glam::dcamera::rh::view::look_at_mat4(DVec3::X * 6.0, DVec3::ZERO, DVec3::Y);
    assert!(view.eye_from_world.abs_diff_eq(wanted, 1e-9));
    assert!(view.project(DVec3::ZERO).unwrap().distance(size / 2.0) < 1e-9);
    let depth = |x: f64| view.screen_from_world().project_point3(DVec3::X * x).z;
    assert!((0.0..1.0).contains(&depth(1.0)) && depth(5.75) < 0.0, "its own face is cut away");
    state.apply(Command::SetJoint("aim".into(), 10.0)).unwrap();
    assert_eq!((state.eye(), state.view_state().through), (Some(1), Some(("eye".into(), 1))));

    let lens = crate::support::scene(
        "glRotatef(aim, 0, 1, 0); glutSolidCube(1); glTranslatef(0, 0, -0.75); glutSolidCube(1.0); // @part lens\nglTranslatef(0, 0, -5); glutSolidSphere(1, 8, 8);",
    );
    assert!(
        (lens.reach_ahead(0, &lens.eye_from_world(0).unwrap()) - 1.25).abs() < 1e-6,
        "its lens is cut away too"
    );

    let mut flat = with_program("ctx.scale(0, 1); ctx.fillRect(0, 0, 9, 9);");
    assert!(flat.apply(Command::LookThrough(Some(0))).unwrap_err().contains("flat"));
}

/// Each program has `POSE` where the statements can go.
#[test]
fn a_copied_pose_gives_that_pose_when_it_is_pasted() {
    let arm = "ctx.rotate(bend); ctx.fillRect(0, 0, 50, 9);";
    let gl = "#include <GL/glut.h>\nfloat bend = 5;\nvoid display() { glLoadIdentity(); glRotatef(bend, 0, 0, 1); glutWireCube(1); glFlush(); }\n\
        int main(int n, char **a) { POSE glutInit(&n, a); glutCreateWindow(\"\"); glutDisplayFunc(display); glutMainLoop(); }";
    let slider = page("POSE\nctx.rotate(+document.getElementById('bend').value); ctx.fillRect(0, 0, 50, 9);");
    let three = |tree: &str| {
        format!(
            "import * as THREE from 'three';\nconst scene = new THREE.Scene(), box = new THREE.Mesh(new THREE.BoxGeometry());\n\
            {tree}\nPOSE\nnew THREE.WebGLRenderer().render(scene, new THREE.PerspectiveCamera());"
        )
    };
    let programs = [
        ("bend", format!("POSE\n{arm}")),
        ("arm.bend", page(&format!("let arm = {{ bend: 0.1 }};\nPOSE\n{}", arm.replace("bend", "arm.bend")))),
        ("bend", format!("<input type=range id=bend min=-2 max=2 step=0.01 value=0><canvas></canvas><script>{slider}</script>")),
        ("bend", sketch("let bend = 0.1;\nPOSE", "rotate(bend); rect(0, 0, 50, 9);")),
        ("bend", "float bend = 0.1;\nvoid setup() { size(99, 99); POSE }\nvoid draw() { rotate(bend); rect(0, 0, 50, 9); }".into()),
        ("bend", gl.into()),
        ("arm.rotation.z", three("const arm = new THREE.Group(); arm.rotation.z = 0.1; arm.add(box); scene.add(arm);")),
        ("arm.rotation.z", three("scene.add(Object.assign(new THREE.Group(), { name: 'arm' }).add(box).rotateZ(0.1));")),
    ];
    for (joint, code) in programs {
        let (plain, wanted) = (code.replace("POSE", ""), pose(&[(joint, -1.25)]));
        let session = open(&plain);
        let statements = session.pose_as_statements(&wanted);
        let (pasted, set) = (trace(&code.replace("POSE", &statements)), posed(&plain, &wanted));
        assert_ne!(matrices(&pasted), matrices(&trace(&plain)), "{statements}");
        assert!(matrices(&pasted)[0].abs_diff_eq(matrices(&set.trace)[0], 1e-6), "{statements}");
    }
}

#[test]
fn a_call_with_its_own_slider_is_written_out_again() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg'>\n<rect width='9' height='9' transform='translate(4 5) rotate(-20 3,4)'/></svg>";
    for (code, joint, wanted) in [
        ("ctx.rotate(0.25); ctx.fillRect(0, 0, 9, 9);", "rotate@1", "ctx.rotate(1.75); // line 1\n"),
        (
            "ctx.rotate(Math.max(1, 2) / 8); ctx.fillRect(0, 0, 9, 9);",
            "rotate@1",
            "ctx.rotate((Math.max(1, 2) / 8) + 1.5); // line 1\n",
        ),
        (
            "glRotatef(-30.0f, 0, 0, 1); glutWireCube(1);",
            "glRotatef@1",
            "glRotatef(-28.5f, 0, 0, 1); // line 1\n",
        ),
        (svg, "rotate@2", "rotate(-18.5 3,4) <!-- line 2 -->\n"),
    ] {
        assert_eq!(open(code).pose_as_statements(&pose(&[(joint, 1.5)])), wanted);
    }
}

#[test]
fn a_keyframe_is_written_in_the_programs_language() {
    let keyframe = |code: &str| {
        let session = open(code);
        session.pose_as_keyframe(&pose(&[("hip", 12.5), ("knee", -30.0)]))
    };
    let leg = "glRotatef(hip, 0, 0, 1); glTranslatef(1, 0, 0); glRotatef(knee, 0, 0, 1); glutWireCube(1);";
    assert_eq!(keyframe(leg), "{ hip: 12.5, knee: -30 },\n");
    assert_eq!(keyframe(&format!("{leg}\n// @language c")), "{12.5f, -30}, // hip, knee\n");
}
