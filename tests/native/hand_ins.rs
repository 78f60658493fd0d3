//! Whole folders, against what the real library gave for them.

use glam::DMat4;
use hingebook::analysis::Scene;
use hingebook::program::Folder;
use hingebook::runtime::{FRAME_BUDGET, Moment, Session};
use hingebook::trace::{Factor, Pose};
use serde_json::Value;

use crate::support::{files, read, root};

#[test]
fn each_has_the_real_matrices_and_a_joint_on_each_line_that_turns() {
    for case in ["three/desk-lamp", "three/scorpion", "webgl/giraffe", "webgl/excavator", "glfw/crane"] {
        let home = root().join("tests/cases").join(case);
        let expected: Value = serde_json::from_str(&read(home.join("expect.json"))).unwrap();
        let named = |path: std::path::PathBuf| {
            (path.strip_prefix(&home).unwrap().display().to_string(), std::fs::read(path).unwrap())
        };
        let source = Folder::of(files(&home).into_iter().map(named)).likeliest_program().unwrap();
        let mut session = Session::open(source.clone()).unwrap();
        let pose: Pose = serde_json::from_value(expected["set"].clone()).unwrap();
        let trace =
            session.frame_at(&pose, Moment::Frame(expected["frame"].as_u64().unwrap() as u32), FRAME_BUDGET);
        assert_eq!(trace.diagnostics, [], "{case}");
        let scene = Scene::new(&mut session, trace.clone(), &pose, 0.0, None);

        let real: Vec<[f64; 16]> = serde_json::from_value(expected["matrices"].clone()).unwrap();
        assert_eq!(scene.hierarchy().parts().len(), real.len(), "{case}");
        for (part, real) in scene.hierarchy().parts().iter().zip(real) {
            let projection = trace.matrix(trace.steps[part.step as usize].state.projection.current);
            let ours = if expected["space"] == "clip" { projection } else { DMat4::IDENTITY }
                * trace.matrix(part.node);
            assert!(ours.abs_diff_eq(DMat4::from_cols_array(&real), 1e-4), "{} of {case}", part.name);
            assert!(
                trace.ancestry(part.node).all(|node| !matches!(trace.factor(node), Factor::Matrix(_))),
                "{case}"
            );
        }

        let joints =
            session.joints().iter().zip(&scene.structure.influence.joints).filter(|(joint, _)| joint.poses());
        let (mut count, mut turns) = (0, Vec::new());
        for (_, effect) in joints {
            count += 1;
            for drive in effect.turns(&trace) {
                let span = trace[trace[drive.node].site].span;
                turns.push(serde_json::json!({ "file": source.file_at(span.row).name, "line": span.line }));
            }
        }
        assert_eq!(count, expected["joints"], "{case}: {:?}", session.joints());
        for turn in expected["turns"].as_array().unwrap() {
            assert!(turns.contains(turn), "{case} has no joint at {turn}, but {turns:?}");
        }
    }
}
