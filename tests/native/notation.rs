//! Code that is written out must run back to the same picture.

use glam::{DVec2, DVec3};
use hingebook::analysis::{Notation, Scene, first_parting};
use hingebook::render::{Picture, View, Viewpoint, raster};
use hingebook::trace::{Bounds, Colour, Pose, Shape};

use crate::support::{pose, posed, random_listing, read, scene};

fn round_trip(scene: &Scene, notation: Notation, pose: &Pose) -> Scene {
    posed(&scene.write_frame(notation, pose).unwrap(), &Pose::new())
}

/// The share of the inked pixels that differ between two 2D pictures.
fn difference(a: &Scene, b: &Scene) -> f64 {
    let view = View::new(a, a.world.bounds(&a.trace), &Viewpoint::default(), DVec2::splat(160.0));
    let [a, b] = [a, b].map(|scene| raster::paint(&Picture::plain(scene, Colour::WHITE), &view, 1.0).rgba);
    let differing = a.iter().zip(&b).filter(|(a, b)| a.abs_diff(**b) > 48).count();
    differing as f64 / a.iter().filter(|channel| **channel < 255).count() as f64
}

fn corners(scene: &Scene) -> Vec<(DVec3, Colour)> {
    let each = scene.trace.draws.iter().flat_map(|draw| {
        let Shape::Mesh { mesh, size, .. } = &draw.shape else { panic!() };
        let indices = mesh.triangles.as_flattened().iter().chain(mesh.lines.as_flattened());
        indices.map(move |&index| {
            (
                scene.trace.matrix(draw.node).transform_point3(mesh.position(index) * size),
                scene.trace.colour_of(draw),
            )
        })
    });
    each.collect()
}

#[test]
fn canvas_programs_come_back_through_canvas_and_through_opengl() {
    let pose = pose(&[("a", 0.7), ("b", 2.0)]);
    let figures = ["two-arms", "stick-figure", "crab"].map(|name| read(format!("web/workbook/{name}.js")));
    for code in (0..12).map(|seed| random_listing(seed, false)).chain(figures) {
        let original = posed(&code, &pose);
        assert!(difference(&original, &round_trip(&original, Notation::Canvas, &pose)) < 0.001, "{code}");
        // Only flat meshes can be written for a canvas, which makes them pixels to compare.
        let in_gl = round_trip(&original, Notation::Gl, &pose);
        assert!(in_gl.trace.is_3d);
        assert!(difference(&original, &round_trip(&in_gl, Notation::Canvas, &Pose::new())) < 0.01, "{code}");
    }
}

#[test]
fn opengl_programs_come_back_vertex_for_vertex() {
    let pose = pose(&[("a", 25.0), ("b", -70.0)]);
    let camera = "glMatrixMode(GL_PROJECTION); gluPerspective(40, 1, 1, 99); glMatrixMode(GL_MODELVIEW); gluLookAt(9, 9, 9, 0, 0, 0, 0, 1, 0);";
    for seed in 0..20 {
        let original = posed(&(camera.to_owned() + &random_listing(seed, true)), &pose);
        let copy = round_trip(&original, Notation::Gl, &pose);
        let (before, after) = (corners(&original), corners(&copy));
        assert_eq!(before.len(), after.len());
        assert!(
            before.iter().zip(after).all(|(a, b)| a.0.abs_diff_eq(b.0, 0.01) && a.1 == b.1),
            "seed {seed}"
        );
        assert!(original.world.lens.unwrap().matrix().abs_diff_eq(copy.world.lens.unwrap().matrix(), 1e-6));
    }
}

#[test]
fn joints_stay_variables_and_still_bend_the_copy() {
    let code = read("web/workbook/two-arms.js");
    let bent = pose(&[("leftElbow", 2.0), ("rightShoulder", 1.0)]);
    let extent = |scene: Scene| -> Bounds { scene.world.bounds(&scene.trace) };
    for notation in [Notation::Canvas, Notation::Gl] {
        let written = scene(&code).write_frame(notation, &Pose::new()).unwrap();
        let (wanted, got) = (extent(posed(&code, &bent)), extent(posed(&written, &bent)));
        assert!(wanted.min.abs_diff_eq(got.min, 0.1) && wanted.max.abs_diff_eq(got.max, 0.1), "{written}");
    }
}

#[test]
fn a_chain_is_written_in_each_api_that_can_express_it() {
    let scene = scene("glRotatef(-turn, 0, 1, 0); glTranslatef(0, 2, 0); glutSolidCube(1);");
    let write = |notation| scene.write_chain(&scene.chain_of(0).links, notation, &pose(&[]));
    assert_eq!(write(Notation::Gl).unwrap(), "glRotatef(-turn, 0, 1, 0);\nglTranslatef(0, 2, 0);\n");
    assert_eq!(write(Notation::P5).unwrap(), "rotateY(-turn * PI / 180);\ntranslate(0, 2, 0);\n");
    assert!(write(Notation::Canvas).unwrap_err().contains("third dimension"));
}

#[test]
fn programs_part_at_the_first_step_that_differs() {
    let ours = scene("ctx.translate(5, 0); ctx.fillRect(0, 0, 9, 9); ctx.rotate(1); ctx.translate(9, 0);");
    let same = scene(
        "ctx.clearRect(0, 0, 9, 9); ctx.transform(1, 0, 0, 1, 5, 0); ctx.fillRect(0, 0, 9, 9); ctx.rotate(1); ctx.translate(9, 0);",
    );
    let swapped = scene("ctx.translate(5, 0); ctx.fillRect(0, 0, 9, 9); ctx.translate(9, 0); ctx.rotate(1);");
    assert_eq!(first_parting(&ours, &same), None);
    let parting = first_parting(&same, &swapped).unwrap();
    assert_eq!((parting.ours, parting.theirs), (Some(3), Some(2)));
}

#[test]
fn an_svg_file_comes_back_through_canvas() {
    let pose = pose(&[("rotate@20", 30.0)]);
    let original = posed(&read("tests/cases/svg/crab/crab.svg"), &pose);
    assert!(difference(&original, &round_trip(&original, Notation::Canvas, &pose)) < 0.001);
}
