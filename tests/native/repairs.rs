//! The search for the small edit that puts a part where it should be.

use fastrand::Rng;
use glam::{DMat4, DVec2, DVec3};
use hingebook::analysis::Scene;
use hingebook::app::{Command, Handle, State};
use hingebook::edit::{Edit, Intent};
use hingebook::examine::Aim;
use hingebook::program::Source;
use hingebook::render::{View, Viewpoint};
use hingebook::trace::Pose;

use crate::edits::{make, opened, part, text};
use crate::models::{LANGUAGES, Model};
use crate::support::{posed, read, scene};

/// As the picture of a laptop shows it, with no depth.
fn screen(scene: &Scene) -> DMat4 {
    let view =
        View::new(scene, scene.world.bounds(&scene.trace), &Viewpoint::default(), DVec2::new(500.0, 400.0));
    DMat4::from_scale(DVec3::new(1.0, 1.0, 0.0)) * view.screen_from_world()
}

/// Drags a part by its middle to a point of the screen.
pub fn drag(state: &mut State, item: usize, measure: DMat4, target: DVec3) -> Result<Vec<Edit>, String> {
    let scene = state.scene();
    let held = scene.trace.draws[scene.hierarchy().items[item].draws.start as usize].shape.bounds().centre();
    let aim = Aim { item, held, measure, target, tolerance: 14.0 };
    state.apply(Command::Handle(Handle::Search { aim, offset: DVec3::ZERO }))?;
    Ok(state.handles.wish.as_ref().unwrap().findings.as_ref().unwrap().offers.clone())
}

/// How far each part is on the screen from where it should be.
fn misses(scene: &Scene, right: &Scene, measure: &DMat4) -> Vec<f64> {
    let miss = |item| {
        measure.project_point3(scene.middle(item)).distance(measure.project_point3(right.middle(item)))
    };
    (0..right.hierarchy().parts().len()).map(miss).collect()
}

/// A hand drops the first misplaced part up to 3 points off. An offer is the repair if it brings every part to
/// within 6 points of its place, also in another pose. `HINGEBOOK_ROUNDS` sets the programs for each language.
#[test]
fn the_search_offers_the_repair_for_nine_slips_in_ten() {
    let rounds: u64 = std::env::var("HINGEBOOK_ROUNDS").map_or(12, |rounds| rounds.parse().unwrap());
    let (mut tried, mut mended, mut first) = (0, 0, 0);
    for language in LANGUAGES {
        for seed in 0..rounds {
            let (model, mut random) = (Model::new(language, 100 + seed), Rng::with_seed(seed));
            let right = scene(&model.text());
            let measure = screen(&right);
            let visible = (0..40).find_map(|_| {
                let text = model.with_slip(seed % 4, &mut random).text();
                let trace = crate::support::trace(&text);
                let broken = trace.failure().is_none().then(|| Scene::still(trace))?;
                let misses = misses(&broken, &right, &measure);
                let item = misses.iter().position(|miss| *miss > 1e-3)?;
                (misses[item] > 20.0).then_some((text, item))
            });
            let Some((broken, item)) = visible else { continue };
            let slip = DVec2::from_angle(random.f64() * std::f64::consts::TAU) * 3.0 * random.f64();
            let target = measure.project_point3(right.middle(item)) + slip.extend(0.0);
            let offers = drag(&mut opened(&broken), item, measure, target).unwrap();

            let turned: Pose =
                right.structure.joints.iter().map(|joint| (joint.name.clone(), -0.6 * joint.start)).collect();
            let poses = [(Pose::new(), right), (turned.clone(), posed(&model.text(), &turned))];
            let mends = |edit: &Edit| {
                let text = edit.apply(&broken).unwrap();
                poses.iter().all(|(pose, right)| {
                    misses(&posed(&text, pose), right, &measure).iter().all(|miss| *miss < 6.0)
                })
            };
            let rank = offers.iter().position(mends);
            if rank.is_none() {
                let titles: Vec<&str> = offers.iter().map(|edit| edit.title.as_str()).collect();
                println!(
                    "Not mended: {language:?} {seed}, part {item}, {titles:?}\n{broken}\nfor\n{}",
                    model.text()
                );
            }
            (tried, mended, first) =
                (tried + 1, mended + u64::from(rank.is_some()), first + u64::from(rank == Some(0)));
        }
    }
    println!("{mended} of {tried} mended, {first} by the first offer");
    assert!(tried >= 2 * rounds && 10 * mended >= 9 * tried, "{mended} of {tried}");
}

#[test]
fn slips_in_the_lessons_figures_are_mended_to_the_byte() {
    let cases = [
        (
            "one-arm.js",
            "ctx.translate(160, 0);\nctx.rotate(elbow);",
            "ctx.rotate(elbow);\nctx.translate(160, 0);",
            "forearm",
        ),
        ("two-arms.js", "ctx.translate(80, 0)", "ctx.translate(-80, 0)", "forearm"),
        ("windmill.js", "ctx.translate(50, 5)", "ctx.translate(120, 5)", "cloth"),
        ("windmill.js", "box(-7, 0, 14", "box(-7, -90, 14", "trunk"),
        (
            "windmill.js",
            "ctx.restore();\n\nctx.translate(180, 200);\n",
            "\nctx.translate(180, 200);\nctx.restore();\n",
            "trunk",
        ),
        ("robot-arm.c", "glRotatef(psi", "glRotatef(-psi", "upperArm"),
        ("starter-processing.pde", "rotate(slope - angle)", "rotate(slope + angle)", "rod"),
    ];
    for (file, good, bad, name) in cases {
        let original = read(format!("web/workbook/{file}"));
        let (right, mut state) = (scene(&original), opened(&original.replace(good, bad)));
        let (item, measure) = (part(&state, name), screen(&right));
        let offers = drag(&mut state, item, measure, measure.project_point3(right.middle(item))).unwrap();
        let code = |text: &str| text.split_whitespace().collect::<String>();
        let repair = offers.iter().find(|edit| code(&edit.apply(text(&state)).unwrap()) == code(&original));
        make(&mut state, Intent::Offer(repair.unwrap_or_else(|| panic!("{bad}: {offers:#?}")).clone()))
            .unwrap();
        assert_eq!(code(text(&state)), code(&original));
    }
}

#[test]
fn a_pop_is_moved_into_the_loop_that_it_belongs_in() {
    let right = "for (let i = 0; i < 3; i++) {\n  ctx.save();\n  ctx.translate(100, 60 * i);\n  ctx.fillRect(0, 0, 30, 30);\n  ctx.restore();\n}\n";
    let broken = right.replace("  ctx.restore();\n}\n", "}\nctx.restore();\n");
    let offers = drag(&mut opened(&broken), 1, DMat4::IDENTITY, DVec3::new(115.0, 75.0, 0.0)).unwrap();
    assert_eq!(offers[0].apply(&broken).unwrap(), right);
}

#[test]
fn no_edit_is_offered_that_moves_the_parent_or_a_sibling() {
    let code = "ctx.translate(100, 100);\nctx.rotate(a);\nbody(); // @part body\nctx.translate(w(), 0);\n\
        ctx.save(); ctx.rotate(b); left(); ctx.restore();\nctx.save(); ctx.rotate(c); right(); ctx.restore();\n\
        function w() { return 80; }\nfunction body() { ctx.fillRect(0, -9, 90, 18); }\n\
        function left() { ctx.fillRect(0, -4, 30, 8); }\nfunction right() { ctx.fillRect(0, -3, 40, 6); }";
    let mut state = opened(code);
    let item = part(&state, "right");
    // Line 1 could bring it there, but only with all the rest.
    let target = state.scene().middle(item) + DVec3::new(200.0, 150.0, 0.0);
    assert_eq!(drag(&mut state, item, DMat4::IDENTITY, target).unwrap(), []);
    assert!(state.handles.wish.as_ref().unwrap().verdict().starts_with("No single swap"));
    let along = state.scene().middle(item) + DVec3::new(0.0, 150.0, 0.0);
    for offer in drag(&mut state, item, DMat4::IDENTITY, along).unwrap() {
        let after = scene(&offer.apply(code).unwrap());
        assert_eq!(
            [0, 1].map(|it| after.middle(it)),
            [0, 1].map(|it| state.scene().middle(it)),
            "{}",
            offer.title
        );
    }
}

#[test]
fn there_is_no_search_in_an_exercise() {
    let (mut state, code) = (opened(""), read("web/workbook/swapped-order.js"));
    let starter = Source::new(&code).named("arm.js");
    state.apply(Command::OpenExercise { file: "arm-order.exercise".into(), starter, text: code }).unwrap();
    assert!(drag(&mut state, 2, DMat4::IDENTITY, DVec3::ZERO).unwrap_err().contains("switched off"));
}

#[test]
fn a_search_that_runs_out_of_budget_says_so() {
    let link = "ctx.translate(3, 1);\nctx.rotate(0.01);\n";
    let mut state = opened(&format!("{}ctx.fillRect(0, 0, 9, 9);", link.repeat(600)));
    drag(&mut state, 0, DMat4::IDENTITY, DVec3::new(9e3, 7e3, 0.0)).unwrap();
    assert!(state.handles.wish.as_ref().unwrap().findings.as_ref().unwrap().is_cut_short);
}
