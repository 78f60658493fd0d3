//! Each program in tests/cases/trees opens with the tree that its author means.

use hingebook::analysis::{Hierarchy, LineMark, Subject};
use hingebook::examine::find_mistakes;
use hingebook::trace::{Code, LinkKind, Pose};

use crate::cli::hingebook;
use crate::support::{files, open, page, posed, read, root, scene, sketch};

pub fn outline(hierarchy: &Hierarchy, items: &[usize]) -> String {
    let each = items.iter().map(|&item| match &hierarchy.items[item] {
        item if item.children.is_empty() => item.name.clone(),
        item => format!("{}({})", item.name, outline(hierarchy, &item.children)),
    });
    each.collect::<Vec<_>>().join(" ")
}

pub fn tree(code: &str) -> String {
    let scene = scene(code);
    outline(scene.hierarchy(), &scene.hierarchy().roots)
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

fn links(code: &str) -> Vec<Option<LinkKind>> {
    scene(code).hierarchy().items.iter().map(|item| item.link).collect()
}

#[test]
fn shapes_that_nothing_transforms_stand_side_by_side_whatever_their_comments_say() {
    let draw = "// body\nrect(0, 0, 90, 90);\n// head\nrect(9, 9, 50, 50);\n// eye\nrect(20, 20, 9, 9);";
    assert_eq!(tree(&sketch("", draw)), "body head eye");
}

#[test]
fn a_still_part_has_to_touch_what_it_hangs_from() {
    let functions = "function sun() { circle(350, 40, 50); } function wall() { rect(50, 200, 90, 90); }
        function roof() { triangle(50, 200, 140, 200, 95, 160); } function chimney() { rect(110, 150, 9, 30); }
        function house() { wall(); roof(); chimney(); } function land() { sun(); house(); }";
    assert_eq!(tree(&sketch(functions, "land(); text('noon', 9, 20);")), "sun wall(roof chimney) text");
}

#[test]
fn the_ground_carries_nothing() {
    let mill = "ctx.fillRect(0, 0, 600, 400); // @part sky
        ctx.translate(300, 200); ctx.rotate(spin);
        ctx.fillRect(0, 0, 90, 9); // @part sail";
    assert_eq!(tree(mill), "sky sail");
    let room = "glRotatef(view, 0, 1, 0);
        glBegin(GL_QUADS); for (const [x, z] of [[-9, -9], [9, -9], [9, 9], [-9, 9]]) glVertex3f(x, 0, z);
        glEnd(); // @part floor
        glPushMatrix(); glTranslatef(5, 0.5, 0);
        glutSolidCube(1); // @part crate
        glPopMatrix(); glRotatef(turn, 0, 1, 0); glTranslatef(0, 1, 0);
        glutSolidCube(2); // @part turret";
    assert_eq!(tree(room), "floor crate turret");
}

#[test]
fn a_body_hangs_from_the_part_that_its_pivot_lies_on_or_else_from_the_first() {
    let crane = |pivot: &str| {
        format!(
            "ctx.rotate(slew);
            ctx.fillRect(-9, -9, 18, 18); // @part hub
            ctx.fillRect(9, -4, 91, 8); // @part boom
            ctx.translate({pivot}); ctx.rotate(swing);
            ctx.fillRect(0, 0, 2, 30); // @part rope"
        )
    };
    assert_eq!(tree(&crane("100, 0")), "hub(boom(rope))");
    assert_eq!(tree(&crane("200, 0")), "hub(boom rope)");
    assert_eq!(tree(&crane("100 * Math.cos(time), 0")), "hub(boom rope)", "what slides has no pivot");
    assert_eq!(links(&crane("100, 0")), [None, Some(LinkKind::Code), Some(LinkKind::Joint)]);
}

#[test]
fn a_still_body_carries_a_limb_across_a_gap_that_the_limb_would_fill() {
    let figure = |shoulder: u32| {
        format!(
            "ctx.fillRect(100, 100, 50, 90); // @part torso
            ctx.translate({shoulder}, 110); ctx.rotate(swing);
            ctx.fillRect(-8, 0, 16, 60); // @part arm"
        )
    };
    assert_eq!([tree(&figure(156)), tree(&figure(190))], ["torso(arm)", "torso arm"]);
}

#[test]
fn a_turn_that_is_taken_back_past_others_carries_nothing_after_it() {
    let clock = "ctx.rotate(hours); ctx.fillRect(0, 0, 40, 4); // @part short
        ctx.rotate(0.5); ctx.rotate(minutes - hours); ctx.fillRect(0, 0, 70, 2); // @part long";
    assert_eq!(tree(clock), "short long");
}

#[test]
fn the_faces_of_a_solid_are_one_part_and_a_flat_picture_s_shapes_are_not() {
    let shapes = |depth: u32| {
        format!(
            "const corners = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, {depth}]];
            function face(x, ...at) {{
              glBegin(GL_TRIANGLES); for (const i of at) glVertex3f(corners[i][0] + x, corners[i][1], corners[i][2]); glEnd();
            }}
            for (const x of [0, 5]) {{ face(x, 0, 1, 2); face(x, 0, 1, 3); face(x, 0, 2, 3); face(x, 1, 2, 3); }}"
        )
    };
    assert_eq!([1, 0].map(|depth| scene(&shapes(depth)).hierarchy().parts().len()), [2, 8]);
}

#[test]
fn the_moon_still_hangs_from_the_planet_when_it_inherits_the_day() {
    let lines: Vec<String> = read("web/workbook/solar-system.c").lines().map(str::to_owned).collect();
    assert_eq!([lines[18].trim(), lines[23].trim()], ["glPushMatrix();", "glPopMatrix();"]);
    let edited = [&lines[..18], &lines[19..23], &lines[24..]].concat().join("\n");
    assert_eq!(tree(&edited), "sun(orbit planet(mountain moon))");
}

#[test]
fn a_watched_scene_graph_shows_its_own_nodes() {
    let code = read("web/workbook/scene-graph.c");
    assert_eq!(tree(&code), "lawn tower head(roof rotor(sailA sailB))");
    let (joint, declared) = (Some(LinkKind::Joint), Some(LinkKind::Declared));
    assert_eq!(links(&code), [None, None, declared, declared, declared, joint, None]);
}

const LAMP: &str = "ctx.save(); ctx.translate(300, 300); ctx.rotate(tilt);
    ctx.fillRect(0, 0, 90, 9); // @part arm
    ctx.fillRect(90, -9, 30, 30); // @part shade
    INSIDE
    ctx.restore();
    OUTSIDE";

#[test]
fn a_comment_sets_a_parent() {
    let code = LAMP
        .replace("INSIDE", "ctx.fillRect(99, 0, 9, 9); // @part bulb @parent shade")
        .replace("OUTSIDE", "");
    assert_eq!(tree(&code), "arm(shade(bulb))");
    assert_eq!(links(&code)[2], Some(LinkKind::Declared));
    assert_eq!(find_mistakes(&mut open(&code)), []);

    let limbs = "function limb(bend) {
          ctx.save(); ctx.rotate(bend);
          ctx.fillRect(0, 0, 50, 9); // @part bone
          ctx.fillRect(50, 0, 9, 12); // @part paw
          // @parent paw
          claws();
          ctx.restore();
        }
        function claws() { ctx.fillRect(59, 0, 4, 1); ctx.fillRect(59, 4, 3, 1); }
        limb(a); limb(b);";
    assert_eq!(tree(limbs), ["bone(paw(claws(rectangle)))"; 2].join(" "));
}

#[test]
fn a_parent_that_the_run_does_not_bear_out_is_reported() {
    let with = |parent: &str| {
        LAMP.replace("INSIDE", "")
            .replace("OUTSIDE", &format!("ctx.fillRect(0, 0, 9, 9); // @part cord @parent {parent}"))
    };
    for (parent, words) in [("shade", "does not move with it"), ("plug", "No part"), ("cord", "itself")] {
        let found = find_mistakes(&mut open(&with(parent)));
        assert_eq!(
            found.iter().map(|it| (it.code, it.span.line)).collect::<Vec<_>>(),
            [(Code::FalseParent, 6)]
        );
        assert!(found[0].message.contains(words), "{}", found[0].message);
    }
    assert_eq!(tree(&with("shade")), "arm(shade(cord))");
    assert!(scene(&with("shade")).hierarchy().reason(2).contains("does not move with it"));
}

#[test]
fn a_background_and_the_function_that_draws_a_frame_change_nothing() {
    let draw = "ctx.fillRect(0, 0, 300, 150); // @part wash
        ctx.fillRect(100, 50, 40, 40); // @part block
        ctx.fillRect(110, 60, 9, 9); // @part dot";
    assert_eq!(tree(&page(&format!("function paint() {{\n{draw}\n}}\npaint();"))), "wash block dot");
}

#[test]
fn the_json_gives_each_node_with_the_reason_for_its_link() {
    let path = root().join("tests/cases/trees/planet-joints.js");
    let parts =
        hingebook(&["trace".into(), path.display().to_string(), "--json".into()]).json()["parts"].clone();
    let wanted = serde_json::json!([
        { "name": "sun", "parent": null, "step": 0, "link": null },
        { "name": "planet", "parent": 3, "step": 5, "link": "joint" },
        { "name": "moon", "parent": 3, "step": 9, "link": "joint" },
        { "name": "year", "parent": 0, "step": 1, "link": "joint" },
    ]);
    assert_eq!(parts, wanted);
}
