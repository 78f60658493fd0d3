//! Edits from the picture: each gives its preview, keeps the author's text, and is refused where it is not certain.

use fastrand::Rng;
use glam::{DMat4, DVec3};
use hingebook::analysis::Scene;
use hingebook::app::{Command, Handle, State, form};
use hingebook::edit::Intent;
use hingebook::program::Source;
use hingebook::trace::{NodeId, Pose};

use crate::models::{LANGUAGES, Model};
use crate::support::read;
use crate::workbench::with_program;

pub fn opened(text: &str) -> State {
    let mut state = with_program("");
    state.apply(Command::Open(Source::new(text).named("model"))).unwrap();
    assert!(!state.live.has_failed(), "{:?} in\n{text}", state.live.diagnostics);
    state
}

pub fn places(scene: &Scene) -> Vec<DMat4> {
    scene.trace.draws.iter().map(|draw| scene.world.place_draw(&scene.trace, draw)).collect()
}

pub fn part(state: &State, name: &str) -> usize {
    state.scene().hierarchy().named(name).next().unwrap_or_else(|| panic!("no {name} in\n{}", text(state)))
}

pub fn text(state: &State) -> &str {
    state.document.source.text()
}

/// The factor that a line makes first.
fn factor(state: &State, line: u32) -> NodeId {
    let trace = &state.scene().trace;
    (1..trace.nodes.len() as u32).map(NodeId).find(|node| trace[trace[*node].site].span.line == line).unwrap()
}

pub fn make(state: &mut State, intent: Intent) -> Result<(), String> {
    state.apply(Command::Handle(Handle::Make(intent)))
}

pub fn words_for(state: &mut State, intent: Intent) -> String {
    state.apply(Command::Handle(Handle::Propose(intent))).ok();
    state.handles.proposal_in_words().unwrap()
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<&str> = text
        .lines()
        .filter_map(|line| line.find("// note").or(line.find("// @part bar")).map(|at| &line[at..]))
        .collect();
    comments.sort_unstable();
    comments
}

#[test]
fn on_random_models_each_edit_gives_its_preview_and_one_undo_restores_the_bytes() {
    for language in LANGUAGES {
        let mut made = [0; 7];
        for seed in 0..5 {
            let (mut state, mut random) = (opened(&Model::new(language, seed).text()), Rng::with_seed(seed));
            state.apply(Command::SetJoint("turn1".into(), 0.9)).unwrap();
            for (kind, made) in made.iter_mut().enumerate() {
                let (before, scene) = (text(&state).to_owned(), state.scene().clone());
                let item = random.usize(..scene.hierarchy().parts().len());
                let (own, name) = (scene.own_factors(item), scene.hierarchy().items[item].name.clone());
                let depth = if scene.trace.is_3d { 20.0 } else { 0.0 };
                let (by, grain) = (DVec3::new(random.f64() * 60.0 + 10.0, random.f64() * -60.0, depth), 1.0);
                let intent = match kind {
                    0 => Intent::Swap(own[0], own[1]),
                    1 => Intent::SwitchOff(own[random.usize(..2)]),
                    2 => Intent::MovePart { item, by, grain },
                    3 => Intent::MovePivot { turn: scene.own_turn(item).unwrap(), by, grain },
                    4 => Intent::Wrap(item),
                    5 => Intent::Unwrap(item),
                    _ => Intent::AddChild { parent: Some(item), at: scene.middle(item), grain },
                };
                if let Err(why) = state.apply(Command::Handle(Handle::Propose(intent.clone()))) {
                    let is_true = why.contains("already has a push") || why.contains("no push of its own");
                    assert!(is_true, "{intent:?}: {why}\n{before}");
                    continue;
                }
                assert_eq!(text(&state), before, "a preview changes nothing");
                let preview = state.handles.preview().unwrap();
                let (ghost, changed) = (preview.scene.clone(), preview.changed.clone());
                make(&mut state, intent.clone()).unwrap();
                *made += 1;

                let (after, context) = (state.scene().clone(), format!("{intent:?} gave\n{}", text(&state)));
                let afresh = crate::support::posed(text(&state), &Pose::from([("turn1".into(), 0.9)]));
                assert_eq!(places(&after), places(&ghost), "{context}");
                assert_eq!(places(&afresh), places(&ghost), "{context}");
                assert_eq!(comments(text(&state)), comments(&before), "{context}");
                let mut unmarked = places(&after);
                let mut old = places(&scene);
                for &draw in changed.iter().rev() {
                    unmarked.remove(draw as usize);
                    if kind < 6 {
                        old.remove(draw as usize);
                    }
                }
                assert!(old.iter().zip(&unmarked).all(|(a, b)| a.abs_diff_eq(*b, 1e-2)), "{context}");
                match kind {
                    2 => assert!(after.middle(item).distance(scene.middle(item) + by) < grain, "{context}"),
                    3 => assert!(after.middle(item).distance(scene.middle(item) + by) < grain, "{context}"),
                    6 => {
                        let child = part(&state, "link1");
                        assert!(after.pivot(child).distance(scene.middle(item)) < grain, "{context}");
                        assert_eq!(
                            after.hierarchy().items[child].parent,
                            Some(part(&state, &name)),
                            "{context}"
                        );
                        assert!(state.live.joints().iter().any(|joint| joint.name == "angle1"), "{context}");
                    }
                    _ => {}
                }
                state.apply(Command::Undo).unwrap();
                assert_eq!(text(&state), before);
                // A joint that has been switched off lets go of its value.
                state.apply(Command::SetJoint("turn1".into(), 0.9)).unwrap();
            }
        }
        assert!(made.iter().all(|count| *count >= 2), "{language:?} made {made:?}");
    }
}

#[test]
fn edits_are_written_as_the_author_writes() {
    let c = "void arm(void) {\n\tglPushMatrix();\n\t\tglRotatef(a, 0, 0, 1); /* bend */\n\t\tglTranslatef(1.0f, -2.5f, 0); // along\n\t\tglutSolidCube(1);\n\tglPopMatrix();\n}\n";
    let plain = "ctx.translate(10, 20)\n// @part hand\nctx.fillRect(0, 0, 9, 9)\nctx.fillRect(30, 0, 5, 5)\n";
    let inline = "ctx.translate(10, 20); ctx.scale(2, 2); ctx.fillRect(0, 0, 9, 9);";
    type Choice = fn(&State) -> Intent;
    let cases: [(&str, Choice, String); 9] = [
        (c, |it| Intent::Swap(factor(it, 3), factor(it, 4)), c.replace("glRotatef(a, 0, 0, 1); /* bend */\n\t\tglTranslatef(1.0f, -2.5f, 0); // along", "glTranslatef(1.0f, -2.5f, 0); // along\n\t\tglRotatef(a, 0, 0, 1); /* bend */")),
        (c, |it| Intent::SwitchOff(factor(it, 3)), c.replace("glRotatef", "// glRotatef")),
        (c, |_| Intent::Unwrap(0), "void arm(void) {\n\tglRotatef(a, 0, 0, 1); /* bend */\n\tglTranslatef(1.0f, -2.5f, 0); // along\n\tglutSolidCube(1);\n}\n".into()),
        (c, |it| {
            let by = it.scene().trace.matrix(factor(it, 3)).transform_vector3(DVec3::new(1.0, 3.0, 0.52));
            Intent::MovePart { item: 0, by, grain: 0.1 }
        }, c.replace("1.0f, -2.5f, 0)", "2.0f, 0.5f, 0.5f)")),
        (plain, |_| Intent::Wrap(0), "ctx.save()\nctx.translate(10, 20)\n// @part hand\nctx.fillRect(0, 0, 9, 9)\nctx.restore()\nctx.fillRect(30, 0, 5, 5)\n".into()),
        ("ctx.fillRect(30, 0, 5, 5)", |_| Intent::MovePart { item: 0, by: DVec3::new(-41.0, 1.0, 0.0), grain: 5.0 }, "ctx.fillRect(-10, 0, 5, 5)".into()),
        (inline, |_| Intent::Swap(NodeId(1), NodeId(2)), "ctx.scale(2, 2); ctx.translate(10, 20); ctx.fillRect(0, 0, 9, 9);".into()),
        (inline, |_| Intent::SwitchOff(NodeId(2)), inline.replace("ctx.scale(2, 2);", "/* ctx.scale(2, 2); */")),
        (inline, |_| Intent::Wrap(0), format!("ctx.save();\n{inline}\nctx.restore();")),
    ];
    for (before, choose, after) in cases {
        let mut state = opened(before);
        let intent = choose(&state);
        make(&mut state, intent).unwrap();
        assert_eq!(text(&state), after);
    }
}

#[test]
fn an_edit_that_is_not_certain_is_refused_with_its_reason() {
    let box_ = "ctx.fillRect(0, 0, 9, 9);";
    let swap = Intent::Swap(NodeId(1), NodeId(2));
    let drag = Intent::MovePart { item: 0, by: DVec3::new(20.0, 0.0, 0.0), grain: 1.0 };
    let cases = [
        (
            format!("const w = 4;\nctx.translate(2 * w, 0);\n{box_}"),
            drag.clone(),
            "`2 * w` on line 2 is computed",
        ),
        (
            format!("ctx.translate(9, 0);\nif (true) {{\n  ctx.rotate(1);\n}}\n{box_}"),
            swap.clone(),
            "lines 1 and 3 are in different blocks",
        ),
        (
            format!("ctx.translate(9, 0);\nif (true) ctx.rotate(1);\n{box_}"),
            swap.clone(),
            "belongs to the `if`",
        ),
        (
            format!("for (const i of [1, 2]) {{ ctx.rotate(i); }}\n{box_}"),
            swap.clone(),
            "come from one statement",
        ),
        (
            format!("let x = 5;\nctx.translate(x, 0);\nx += 3;\nctx.rotate(x);\n{box_}"),
            swap.clone(),
            "depend on the code between",
        ),
        (format!("ctx.translate(9, 0);\nconst x = 1;\nctx.rotate(x);\n{box_}"), swap, "would then stop"),
        (
            format!("[1].forEach((x) => ctx.rotate(x));\n{box_}"),
            Intent::SwitchOff(NodeId(1)),
            "not a call that stands as a statement",
        ),
        (
            format!("function start() {{ ctx.save(); }}\nstart();\n{box_}\nctx.restore();"),
            Intent::Unwrap(0),
            "in different blocks",
        ),
        (
            "function bar(w, h) { ctx.fillRect(0, 0, w, h); }\nbar(9, 9); // @part bar".into(),
            drag,
            "is given no position",
        ),
        (box_.into(), Intent::Wrap(7), "not in this picture"),
    ];
    for (code, intent, reason) in cases {
        let mut state = opened(&code);
        let why = make(&mut state, intent).unwrap_err();
        assert!(why.contains(reason), "{why} for\n{code}");
        assert_eq!(text(&state), code);
    }
}

#[test]
fn a_line_that_runs_many_times_says_how_many_parts_change() {
    let mut state = opened(&read("web/workbook/windmill.js"));
    let (turn, cloth) = (factor(&state, 20), part(&state, "cloth"));
    // The first sail's angle is 0.
    assert_eq!(
        words_for(&mut state, Intent::SwitchOff(turn)),
        "Switch off line 20. That code runs 4 times, and it changes 6 parts."
    );
    let hub = part(&state, "hub");
    assert_eq!(
        words_for(&mut state, Intent::Unwrap(hub)),
        "Remove the push and the pop on lines 5 and 11. It changes 2 parts."
    );
    let at = state.scene().middle(cloth);
    assert!(
        words_for(&mut state, Intent::AddChild { parent: Some(cloth), at, grain: 5.0 })
            .ends_with("so it adds 4 parts.")
    );
}

#[test]
fn a_swap_takes_a_calls_slider_along() {
    let mut state = opened("ctx.translate(50, 0);\nctx.rotate(0);\nctx.fillRect(0, 0, 9, 9);");
    state.apply(Command::SetJoint("rotate@2".into(), 1.0)).unwrap();
    make(&mut state, Intent::Swap(NodeId(1), NodeId(2))).unwrap();
    let expected = DMat4::from_rotation_z(1.0) * DMat4::from_translation(DVec3::X * 50.0);
    assert!(places(state.scene())[0].abs_diff_eq(expected, 1e-9));
}

#[test]
fn an_arm_can_be_built_from_nothing_and_on_every_starter() {
    let empty = [
        "",
        "// @dialect p5\n",
        "// @language c",
        "// @language java\n",
        "function setup() { createCanvas(400, 400); }\nfunction draw() {\n  background(255);\n}\n",
    ];
    let starters = ["canvas.html", "gl.c", "p5.js", "processing.pde", "matrix.js"]
        .map(|it| read(format!("web/workbook/starter-{it}")));
    for start in empty.map(String::from).into_iter().chain(starters) {
        let mut state = opened(&start);
        let mut parent = (!state.scene().hierarchy().parts().is_empty()).then_some(0);
        let warnings = state.live.diagnostics.len();
        for number in 1..=3 {
            let at = parent.map_or(DVec3::new(100.0, 200.0, 0.0), |parent| state.scene().middle(parent));
            let above = parent.map(|parent| state.scene().hierarchy().items[parent].name.clone());
            make(&mut state, Intent::AddChild { parent, at, grain: 0.01 })
                .unwrap_or_else(|why| panic!("{why}\n{}", text(&state)));
            let (child, items) = (part(&state, &format!("link{number}")), &state.scene().hierarchy().items);
            assert_eq!(items[child].parent.map(|it| items[it].name.clone()), above, "{}", text(&state));
            assert!(state.scene().pivot(child).distance(at) < 0.02, "{}", text(&state));
            let joint = state.live.joints().iter().find(|joint| joint.name == format!("angle{number}"));
            assert!(joint.is_some_and(|joint| joint.unit().is_some()), "{}", text(&state));
            assert_eq!(state.focus.item, Some(child));
            parent = Some(child);
        }
        assert_eq!(state.live.diagnostics.len(), warnings, "{:?}\n{}", state.live.diagnostics, text(&state));
    }
}

#[test]
fn why_names_the_parent_the_pivot_and_the_lines() {
    let why = |file: &str| {
        let mut state = opened(&read(format!("web/workbook/{file}")));
        state.apply(Command::SetJoint("shoulder".into(), 0.0)).unwrap();
        state.scene().why(part(&state, "forearm"), &state.document.source)
    };
    assert_eq!(
        why("one-arm.js"),
        "forearm hangs from upperArm. Its pivot is at (310, 400), 160 from upperArm's pivot and within that part's bounds. It is placed from upperArm by lines 7 and 8, and drawn on line 9."
    );
    // The upper arm ends at 160 + 22, and the pivot is at 220.
    assert!(
        why("wrong-pivot.js")
            .contains("(370, 400), 220 from upperArm's pivot and 38 outside that part's bounds")
    );
}

#[test]
fn the_form_has_every_handle() {
    let original = read("web/workbook/one-arm.js");
    let press = |state: &mut State, action: &str, value: &str| {
        assert!(form::html(state).contains(&format!("data-do=\"{action}\"")), "no {action}");
        let command = form::command(state, action, value, 1).unwrap();
        state.apply(command).unwrap();
    };
    let cases = [
        (&["edit part"][..], "ctx.translate(120, 0);"),
        (&["edit pivot"], "ctx.translate(120, 0);"),
        (&["edit add"], "@part hand\n\n// A bar"),
        (&["edit wrap"], "@part forearm\n\nctx.translate"),
        (&["swap 4"], "ctx.translate(120, 0);\nctx.rotate(wrist)"),
        (&["off 5"], "\nctx.rotate(wrist)"),
        (&["search", "offer 0"], "ctx.translate(120, 0);"),
    ];
    for (actions, gone) in cases {
        let mut state = opened(&original);
        ["shoulder", "elbow", "wrist"]
            .into_iter()
            .for_each(|joint| state.apply(Command::SetJoint(joint.into(), 0.0)).unwrap());
        let hand = part(&state, "hand").to_string();
        press(&mut state, "select", &hand);
        press(&mut state, "point 0", "500");
        actions.iter().for_each(|action| press(&mut state, action, ""));
        assert!(text(&state) == original && original.contains(gone));
        assert!(form::announcement(&state).contains("It "), "{}", form::announcement(&state));
        press(&mut state, "accept", "");
        assert!(!text(&state).contains(gone), "{actions:?} gave\n{}", text(&state));
        assert!(form::announcement(&state).starts_with("Done"));
    }
}

#[test]
fn no_handle_panics_on_text_that_is_laid_out_oddly() {
    let odd = [
        "ctx.save()\n;ctx.rotate(\n  a /* é */\n)\nctx.translate(−5, .5e1); ctx.fillRect(0,0,9,9);ctx.restore()",
        "#define GO(x) glTranslatef(x, 0, 0)\n#define P glPushMatrix();\nP GO(1); glRotatef(a,0,0,1);\nbase();\n#if 1\nglPopMatrix();\n#endif",
        "==> a.js <==\nconst ctx = document.querySelector('canvas').getContext('2d');\nfunction f() { ctx.rotate(1); ctx.fillRect(0,0,9,9) }\n==> b.js <==\nwindow.onload = () => {\nctx.translate(4, 4)\nf()}",
        "<body onload=\"c.getContext('2d').translate(4,4);c.getContext('2d').fillRect(0,0,9,9)\"><canvas id=c></canvas><script>var c = document.getElementById('c')</script>",
        "const m = mat4.create(); mat4.translate(m, m, [1, 2, 3]); mat4.rotateZ(m, m, a); glLoadMatrixf(m); glutSolidCube(1)",
        "switch (1) { case 1: ctx.scale(0, 0); ctx.translate(1, 1); default: ctx.fillRect(0, 0, 9, 9) }",
    ];
    let mut made = 0;
    for code in odd {
        let mut state = opened(code);
        let (by, grain) = (DVec3::splat(9.0), 1.0);
        let of_parts = [
            Intent::Wrap(0),
            Intent::Unwrap(0),
            Intent::MovePart { item: 0, by, grain },
            Intent::AddChild { parent: Some(0), at: by, grain },
        ];
        let of_factors = [1, 2].map(NodeId).map(|turn| {
            [Intent::SwitchOff(turn), Intent::Swap(turn, NodeId(2)), Intent::MovePivot { turn, by, grain }]
        });
        for intent in of_parts.into_iter().chain(of_factors.into_iter().flatten()) {
            if make(&mut state, intent).is_ok() && text(&state) != code {
                assert!(!state.live.has_failed(), "{}", text(&state));
                state.apply(Command::Undo).unwrap();
                made += 1;
            }
            assert_eq!(text(&state), code);
        }
    }
    assert!(made > 10, "{made}");
}
