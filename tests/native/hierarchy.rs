//! Each program in tests/cases/trees opens with the tree that its author means.

use hingebook::analysis::{Hierarchy, LineMark, Subject};
use hingebook::trace::Pose;

use crate::support::{files, open, posed, read, scene};

pub fn outline(hierarchy: &Hierarchy, items: &[usize]) -> String {
    let each = items.iter().map(|&item| match &hierarchy.items[item] {
        item if item.children.is_empty() => item.name.clone(),
        item => format!("{}({})", item.name, outline(hierarchy, &item.children)),
    });
    each.collect::<Vec<_>>().join(" ")
}

#[test]
fn trees_are_the_ones_meant_at_rest_and_in_another_pose() {
    let mut wrong = Vec::new();
    for path in files("tests/cases/trees") {
        let code = read(&path);
        let stated = |key: &str| code.lines().find_map(|line| line.strip_prefix(key)).unwrap().to_owned();
        let session = open(&code);
        let own_joints = session.joints().iter().filter(|joint| !joint.name.contains('@') && !joint.whole);
        let bent: Pose = own_joints.map(|joint| (joint.name.clone(), joint.start + 0.3)).collect();
        for pose in [Pose::new(), bent] {
            let scene = posed(&code, &pose);
            let found = (
                outline(scene.hierarchy(), &scene.hierarchy().roots),
                scene.hierarchy().classes.len().to_string(),
            );
            if found != (stated("// tree: "), stated("// folded: ")) {
                wrong.push(format!("{:?} {pose:?}: {found:?}", path.file_name().unwrap()));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_folded_car_counts_its_wheels_and_bolts() {
    let scene = scene(&read("tests/cases/trees/car-pushes.js"));
    let hierarchy = scene.hierarchy();
    let rows: Vec<_> =
        hierarchy.rows(true).iter().map(|row| (hierarchy.items[row.item].name.as_str(), row.count)).collect();
    assert_eq!(rows, [("body", 1), ("wheel", 4), ("bolt", 5)]);
}

#[test]
fn ten_thousand_parts_make_a_tree_whether_deep_or_wide() {
    let chain = scene(
        "for (let i = 0; i < 1e4; i++) { ctx.rotate(bend); ctx.fillRect(0, 0, 2, 1); ctx.translate(2, 0); }",
    );
    assert_eq!(chain.hierarchy().rows(false).last().unwrap().depth, 9_999);
    let bush = scene(
        "function twig(n) { glutSolidCube(1); for (let i = 0; n && i < 3; i++) {
           glPushMatrix(); glTranslatef(0, 1, 0); glRotatef(bend + 120 * i, 0, 1, 0); twig(n - 1); glPopMatrix(); } }
         twig(8);",
    );
    assert_eq!((bush.hierarchy().parts().len(), bush.hierarchy().classes.len()), (9_841, 9));
}

#[test]
fn the_walk_goes_down_to_each_part_and_back_up_at_a_pop() {
    let scene = scene(&read("tests/cases/trees/mirrored-arms.js"));
    let walk: Vec<usize> = (0..scene.trace.steps.len())
        .map(|step| scene.hierarchy().item_at(&scene.trace, step).unwrap())
        .collect();
    assert_eq!(walk.chunk_by(|a, b| a == b).map(|run| run[0]).collect::<Vec<_>>(), [0, 1, 2, 0, 3, 4, 0]);
}

#[test]
fn lines_and_joints_lead_to_parts_and_parts_to_lines() {
    let scene = scene(
        "ctx.translate(300, 300);
         ctx.save();
         ctx.rotate(a);
         ctx.fillRect(0, 0, 50, 5);
         ctx.restore();
         ctx.rotate(b);
         ctx.fillRect(0, 0, 40, 5);",
    );
    assert_eq!(scene.concerned(Subject::Line(1)), [true, true]);
    assert_eq!(scene.concerned(Subject::Line(5)), [true, false]);
    assert_eq!(scene.concerned(Subject::Joint(1)), [false, true]);
    assert_eq!(scene.concerned(Subject::Step(2)), [true, false]);
    let wanted =
        [(1, LineMark::Places(0)), (3, LineMark::Undone), (6, LineMark::Places(0)), (7, LineMark::Draws)];
    assert_eq!(scene.line_marks(1), wanted.into_iter().collect());
}

#[test]
fn every_part_of_the_programs_that_are_compared_with_real_apis_is_in_the_tree_once() {
    let is_program =
        |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "js" || it == "html");
    for path in crate::support::files("tests/cases/real").into_iter().filter(is_program) {
        let scene = crate::support::scene(&crate::support::read(&path));
        let hierarchy = scene.hierarchy();
        let mut reached: Vec<usize> = hierarchy.walk(&hierarchy.roots).collect();
        reached.sort_unstable();
        assert_eq!(reached, Vec::from_iter(0..hierarchy.items.len()), "{path:?}");
    }
}
