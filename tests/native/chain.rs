use glam::{DMat4, DVec3};
use hingebook::analysis::{Reading, Scene};
use hingebook::trace::Pose;

use crate::support::{pose, posed, random_listing, read, scene};

fn random_scenes() -> impl Iterator<Item = Scene> {
    (0..60).map(|seed| {
        let camera = if seed % 4 == 1 { "gluLookAt(3, 4, 5, 0, 1, 0, 0, 1, 0);" } else { "" };
        posed(&(camera.to_owned() + &random_listing(seed, seed % 2 == 1)), &pose(&[("a", 0.7), ("b", 2.0)]))
    })
}

fn assert_close(actual: DMat4, wanted: DMat4) {
    assert!(actual.abs_diff_eq(wanted, 1e-7), "{actual}\nis not\n{wanted}");
}

#[test]
fn a_chain_multiplies_out_to_the_matrix_that_the_api_reports() {
    for scene in random_scenes() {
        for (index, part) in scene.hierarchy().parts().iter().enumerate() {
            let reported = scene.trace.matrix(scene.trace.steps[part.step as usize].state.model.current);
            let chain = scene.chain_of(index);
            let camera: DMat4 = chain.camera.iter().map(|link| link.factor.matrix()).product();
            assert_close(camera * chain.product(), reported);
        }
    }
}

#[test]
fn relative_transforms_compose_and_invert() {
    let mut random = fastrand::Rng::with_seed(7);
    for scene in random_scenes() {
        let parts = scene.hierarchy().parts();
        let between = |from, to| scene.relative_chain(from, to).unwrap().product();
        for _ in 0..5 {
            let [a, b, c] = [(); 3].map(|()| parts[random.usize(..parts.len())].node);
            assert_close(scene.trace.matrix(a) * between(a, b), scene.trace.matrix(b));
            assert_close(between(a, b) * between(b, c), between(a, c));
            assert_close(between(a, b) * between(b, a), DMat4::IDENTITY);
        }
    }
}

#[test]
fn both_readings_start_at_the_origin_and_end_at_the_part() {
    for scene in random_scenes() {
        for (index, part) in scene.hierarchy().parts().iter().enumerate() {
            let chain = scene.chain_of(index);
            for reading in [Reading::Axes, Reading::Shape] {
                assert_close(chain.place_during(reading, 0.0), chain.start);
                assert_close(
                    chain.place_during(reading, chain.links.len() as f64),
                    scene.world.place(&scene.trace, part.node),
                );
            }
        }
    }
}

#[test]
fn the_two_readings_take_different_ways() {
    let chain = scene("ctx.rotate(Math.PI / 2); ctx.translate(10, 0); ctx.fillRect(0, 0, 1, 1);").chain_of(0);
    assert_close(chain.place_during(Reading::Axes, 1.0), DMat4::from_rotation_z(90_f64.to_radians()));
    assert_close(chain.place_during(Reading::Shape, 1.0), DMat4::from_translation(DVec3::X * 10.0));
}

#[test]
fn the_robot_arm_reads_as_the_textbook_product() {
    let scene = scene(&read("web/workbook/robot-arm.c"));
    let symbols: Vec<String> =
        scene.chain_of(2).links.iter().map(|link| scene.symbol(link, &Pose::new())).collect();
    assert_eq!(symbols[..5], ["Ry(theta)", "T(0, 0.5, 0)", "Rz(phi)", "T(0, 2, 0)", "Rz(psi)"]);
}

#[test]
fn nothing_can_be_measured_from_a_flattened_part() {
    let scene = scene("ctx.fillRect(0, 0, 1, 1); ctx.scale(0, 1); ctx.fillRect(0, 0, 2, 2);");
    let [whole, flat] = scene.hierarchy().parts() else { panic!() };
    assert!(scene.relative_chain(flat.node, whole.node).is_none());
    assert!(scene.relative_chain(whole.node, flat.node).is_some());
}
