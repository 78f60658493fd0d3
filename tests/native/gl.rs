//! OpenGL's rules, with matrices from the formulas of its reference pages.

use glam::{DMat4, DVec3, dvec3};
use hingebook::trace::{Code, Shape, Trace};

use crate::support::{problems, scene, trace};

fn last_matrix(trace: &Trace) -> DMat4 {
    trace.matrix(trace.steps.last().unwrap().state.model.current)
}

#[test]
fn a_third_of_a_turn_about_the_diagonal_takes_x_to_y() {
    let matrix = last_matrix(&trace("glRotatef(120, 5, 5, 5);"));
    assert!(matrix.transform_vector3(DVec3::X).abs_diff_eq(DVec3::Y, 1e-12));
}

#[test]
fn a_zero_axis_is_ignored_and_nan_enters_the_matrix() {
    assert_eq!(last_matrix(&trace("glRotatef(30, 0, 0, 0);")), DMat4::IDENTITY);
    let spoilt = trace("glTranslatef(0 / 0, 0, 0);");
    assert!(last_matrix(&spoilt).is_nan());
    assert_eq!(problems(&spoilt), [(Code::NotFinite, 1)]);
}

#[test]
fn cameras_multiply_the_current_matrix() {
    let looked = last_matrix(&trace("glTranslatef(1, 0, 0); gluLookAt(5, 0, 0, 0, 0, 0, 0, 1, 0);"));
    assert!(looked.transform_point3(dvec3(0.0, 0.0, -2.0)).abs_diff_eq(dvec3(3.0, 0.0, -5.0), 1e-12));
    for lens in ["gluPerspective(90, 2, 1, 3)", "glFrustum(-2, 2, -1, 1, 1, 3)"] {
        let matrix = last_matrix(&trace(lens));
        assert!(matrix.project_point3(dvec3(2.0, 1.0, -1.0)).abs_diff_eq(dvec3(1.0, 1.0, -1.0), 1e-12));
        assert!(matrix.project_point3(dvec3(-6.0, 0.0, -3.0)).abs_diff_eq(dvec3(-1.0, 0.0, 1.0), 1e-12));
    }
    let ortho = last_matrix(&trace("glOrtho(0, 4, 0, 2, 1, 5);"));
    assert!(ortho.project_point3(dvec3(4.0, 0.0, -5.0)).abs_diff_eq(dvec3(1.0, -1.0, 1.0), 1e-12));
}

#[test]
fn the_thirty_second_push_is_ignored_and_its_pop_still_runs() {
    let trace = trace("for (let i = 0; i < 32; i++) glPushMatrix();\nglPopMatrix();");
    assert_eq!(problems(&trace), [(Code::StackOverflow, 1)]);
    assert_eq!(trace.steps.iter().skip(30).map(|step| trace.depth(step)).collect::<Vec<_>>(), [31, 31, 30]);
}

#[test]
fn each_mode_has_its_own_stack() {
    let trace = trace(
        "glMatrixMode(GL_PROJECTION); glPushMatrix(); glScalef(2, 2, 2);\nglMatrixMode(GL_MODELVIEW); glPopMatrix();",
    );
    assert_eq!(problems(&trace), [(Code::WrongMatrixMode, 2)]);
    assert!(trace.steps.iter().all(|step| trace.depth(step) == 0));
    assert_eq!(last_matrix(&trace), DMat4::IDENTITY);
}

#[test]
fn a_pop_does_not_bring_the_colour_back() {
    let trace =
        trace("glColor3f(1, 0, 0); glPushMatrix(); glColor3f(0, 0, 1); glPopMatrix(); glutSolidCube(1);");
    assert_eq!(trace.colour_of(&trace.draws[0]).0, [0, 0, 255, 255]);
}

#[test]
fn a_transform_inside_a_shape_is_ignored() {
    let trace =
        trace("glBegin(GL_LINES); glVertex2f(0, 0);\nglTranslatef(1, 0, 0); glVertex2f(0, 1); glEnd();");
    assert_eq!(problems(&trace), [(Code::TransformInShape, 2)]);
    assert_eq!(last_matrix(&trace), DMat4::IDENTITY);
}

#[test]
fn each_mode_joins_six_vertices_in_its_own_way() {
    let modes = [
        ("POINTS", 0, 6),
        ("LINES", 0, 3),
        ("LINE_STRIP", 0, 5),
        ("LINE_LOOP", 0, 6),
        ("TRIANGLES", 2, 0),
        ("TRIANGLE_STRIP", 4, 0),
        ("TRIANGLE_FAN", 4, 0),
        ("QUADS", 2, 0),
        ("QUAD_STRIP", 4, 0),
        ("POLYGON", 4, 0),
    ];
    for (mode, triangles, lines) in modes {
        let trace =
            trace(&format!("glBegin(GL_{mode}); for (let i = 0; i < 6; i++) glVertex2f(i, i * i); glEnd();"));
        let Shape::Mesh { mesh, .. } = &trace.draws[0].shape else { panic!() };
        assert_eq!((mesh.triangles.len(), mesh.lines.len()), (triangles, lines), "{mode}");
    }
}

#[test]
fn solids_stand_where_glut_and_glu_put_them() {
    let solids = [
        ("glutWireCube(2)", [-1.0, -1.0, -1.0], [1.0, 1.0, 1.0]),
        ("glutSolidSphere(2, 1e6, 8)", [-2.0, -2.0, -2.0], [2.0, 2.0, 2.0]),
        ("glutSolidCylinder(1, 5, 8, 1)", [-1.0, -1.0, 0.0], [1.0, 1.0, 5.0]),
        ("gluCylinder(gluNewQuadric(), 1, 3, 5, 8, 1)", [-3.0, -3.0, 0.0], [3.0, 3.0, 5.0]),
        ("glutSolidTorus(0.5, 2, 8, 8)", [-2.5, -2.5, -0.5], [2.5, 2.5, 0.5]),
        ("gluPartialDisk(gluNewQuadric(), 0, 2, 8, 1, 0, 90)", [0.0, 0.0, 0.0], [2.0, 2.0, 0.0]),
    ];
    for (call, min, max) in solids {
        let bounds = trace(call).draws[0].shape.bounds();
        assert!(
            bounds.min.abs_diff_eq(min.into(), 1e-5) && bounds.max.abs_diff_eq(max.into(), 1e-5),
            "{call}: {bounds:?}"
        );
    }
}

#[test]
fn the_world_has_the_camera_taken_out() {
    let scene = scene("gluLookAt(3, 4, 5, 0, 0, 0, 0, 1, 0); glTranslatef(1, 2, 3); glutSolidCube(1);");
    let place = scene.world.place_draw(&scene.trace, &scene.trace.draws[0]);
    assert!(place.abs_diff_eq(DMat4::from_translation(dvec3(1.0, 2.0, 3.0)), 1e-12));
}
