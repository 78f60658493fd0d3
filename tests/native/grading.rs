use std::collections::BTreeSet;

use hingebook::examine::grade::{Model, Rubric, Verdict};
use hingebook::program::Source;
use hingebook::runtime::FRAME_BUDGET;
use hingebook::workbook::{Answer, Form, Workbook};

use crate::cli::hingebook;
use crate::support::{open, pose, read, root, sketch};

fn grade(solution: &str, answer: &str) -> Verdict {
    Model::new(open(solution)).unwrap().grade(&mut open(answer))
}

const JOINTS: &str = "// @joint a -1..1 = 0\n// @joint b -2..1 = 0.4\n";

const FLAT: &str = "ctx.translate(300, 300)
ctx.fillRect(-20, -30, 40, 60)
ctx.save()
ctx.translate(20, 0)
ctx.rotate(a)
ctx.fillRect(0, -10, 80, 20)
ctx.translate(80, 0)
ctx.translate(0, 6)
ctx.rotate(b)
ctx.save()
ctx.scale(3, 1)
ctx.fillRect(0, -5, 20, 10)
ctx.restore()
ctx.fillRect(50, -8, 16, 16)
ctx.restore()
ctx.save()
ctx.scale(-1, 1)
ctx.rotate(b)
ctx.fillRect(20, -10, 60, 20)
ctx.restore()";

const SOLID: &str = "glRotatef(40 * a, 0, 1, 0)
glPushMatrix()
glScalef(2, 0.5, 3)
glutSolidCube(1)
glPopMatrix()
glTranslatef(0, 0.5, 0)
glRotatef(50 * b, 0, 0, 1)
glPushMatrix()
glTranslatef(0, 1, 0)
glScalef(0.3, 2, 0.4)
glutSolidCube(1)
glPopMatrix()
glTranslatef(0, 2, 0)
glRotatef(30 * time, 1, 0, 0)
glPushMatrix()
glTranslatef(0, 0.4, 0)
glutSolidCube(0.6)
glPopMatrix()";

/// The corners of every box, in some poses of this test's own. It knows nothing of the grader.
fn corners(code: &str) -> Vec<BTreeSet<BTreeSet<[i64; 3]>>> {
    let mut session = open(code);
    let at = |(a, b, time): (f64, f64, f64)| {
        let trace = session.frame(&pose(&[("a", a), ("b", b)]), time, FRAME_BUDGET);
        let rounded = |draw: &hingebook::trace::Draw| {
            let place = |corner| {
                trace
                    .matrix(draw.node)
                    .transform_point3(corner)
                    .to_array()
                    .map(|it: f64| (it * 1e3).round() as i64)
            };
            draw.shape.bounds().corners().into_iter().map(place).collect()
        };
        trace.draws.iter().map(rounded).collect()
    };
    [(0.0, 0.4, 0.0), (0.71, -1.3, 0.9), (-0.33, 0.87, 2.2)].map(at).into()
}

fn is_balanced(code: &str) -> bool {
    let mut depth = 0;
    for line in code.lines() {
        depth += i32::from(line.contains("save") || line.contains("Push"));
        depth -= i32::from(line.contains("restore") || line.contains("Pop"));
        if depth < 0 {
            return false;
        }
    }
    depth == 0
}

fn mutants(program: &str) -> Vec<String> {
    let lines: Vec<String> = program.lines().map(str::to_owned).collect();
    let mut all = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let changed = |change: &dyn Fn(&mut Vec<String>)| {
            let mut lines = lines.clone();
            change(&mut lines);
            lines.join(";\n")
        };
        all.push(changed(&|lines| drop(lines.remove(index))));
        all.extend((index > 0).then(|| changed(&|lines| lines.swap(index - 1, index))));
        for (at, _) in line.match_indices(['(', ',']).filter(|(at, _)| !line[at + 1..].starts_with(')')) {
            all.push(changed(&|lines| lines[index].insert_str(at + 1, "-1 * ")));
        }
    }
    all
}

#[test]
fn the_grader_rejects_just_the_mutants_that_change_a_shape_or_unbalance_the_stack() {
    for program in [FLAT, SOLID] {
        let whole = |body: &str| format!("{JOINTS}{body}");
        let (mut model, right) = (Model::new(open(&whole(program))).unwrap(), corners(&whole(program)));
        let mut tally = [0, 0];
        for mutant in mutants(program).iter().map(|mutant| whole(mutant)) {
            let is_same = corners(&mutant) == right && is_balanced(&mutant);
            let verdict = model.grade(&mut open(&mutant));
            assert_eq!(verdict.passed, is_same, "{}\n{mutant}", verdict.message);
            tally[usize::from(is_same)] += 1;
        }
        assert!(tally[0] > 30 && tally[1] > 8, "{tally:?}");
    }
}

#[test]
fn how_a_shape_is_made_does_not_matter() {
    let same = [
        (
            "ctx.fillRect(10, 20, 80, 20)",
            "ctx.translate(10, 20); ctx.scale(80, 20); ctx.fillStyle = 'red'; ctx.fillRect(0, 0, 1, 1)",
        ),
        (
            "ctx.fillRect(0, 0, 80, 20)",
            "ctx.moveTo(80, 20); ctx.lineTo(80, 0); ctx.lineTo(0, 0); ctx.lineTo(0, 20); ctx.fill(); ctx.stroke()",
        ),
        ("ctx.fillRect(0, 0, 9, 9); ctx.fillRect(20, 0, 5, 5)", "rect(20, 0, 5, 5); rect(0, 0, 9, 9)"),
        (
            "ctx.arc(50, 50, 20, 0, 7); ctx.fill()",
            "ctx.translate(50, 50); ctx.rotate(1); ctx.scale(2, 2); ctx.arc(0, 0, 10, 0, 7); ctx.fill()",
        ),
        (
            "glutSolidCube(2)",
            "gluLookAt(3, 4, 5, 0, 0, 0, 0, 1, 0); glRotatef(90, 0, 1, 0); glScalef(2, 2, 2); glutSolidCube(1)",
        ),
        ("glutSolidSphere(2, 8, 8)", "glRotatef(31, 1, 2, 3); gluSphere(gluNewQuadric(), 2, 40, 20)"),
    ];
    same.iter().for_each(|(solution, answer)| {
        assert!(grade(solution, answer).passed, "{answer}: {}", grade(solution, answer).message)
    });
    assert!(!grade("glutSolidCube(2)", "glutSolidSphere(1, 20, 20)").passed);
    assert!(!grade("ctx.fillRect(0, 0, 40, 40)", "ctx.arc(20, 20, 20, 0, 7); ctx.fill()").passed);
}

#[test]
fn a_failure_gives_a_pose_that_differs_and_names_the_first_wrong_part() {
    let arm = |hinge: &str| {
        format!(
            "ctx.fillRect(0, 0, 80, 9);\n{hinge}\nctx.fillRect(0, 0, 60, 9); // @part forearm\n// @joint elbow -1..2 = 0"
        )
    };
    let verdict = grade(
        &arm("ctx.translate(80, 0); ctx.rotate(elbow);"),
        &arm("ctx.rotate(elbow); ctx.translate(80, 0);"),
    );
    assert_eq!(verdict.message, "With `elbow` at −57.3°, `forearm` is not where it should be.");
    assert_eq!(verdict.witness, Some((pose(&[("elbow", -1.0)]), 0.0)));
}

#[test]
fn rubric_format_1_gives_partial_marks() {
    let rubric = Rubric::parse(&Source::new(&read("tests/fixtures/rubric-format-1.rubric"))).unwrap();
    let model =
        "function arm(bend) { ctx.save(); ctx.rotate(bend); ctx.fillRect(0, 0, 50, 9); ctx.restore(); }
        ctx.save(); ctx.translate(200, 200); ctx.fillRect(-9, -9, 18, 18); arm(left); arm(right + 2);";
    let verdict = rubric.grade(Some(&mut open(model)));
    let marks: Vec<(usize, f64)> = verdict.marks.iter().map(|mark| (mark.found, mark.marks)).collect();
    assert_eq!(marks, [(3, 1.0), (2, 1.0), (2, 1.0), (2, 2.0), (0, 0.0), (0, 0.0), (0, 0.0)]);
    assert!(!verdict.passed && verdict.message.starts_with("5 of 9 marks."));
    assert!(rubric.grade(Some(&mut open(""))).marks.iter().all(|mark| mark.marks == 0.0));
    assert_eq!(Rubric::parse(&Source::new("format: 1\n\nbeauty 3: 2")).unwrap_err().0, 3);
}

fn case(name: &str) -> String {
    read(format!("tests/cases/marks/{name}"))
}

#[test]
fn an_answer_may_keep_its_angles_in_the_other_unit() {
    let arm = |declaration: &str, angle: &str| {
        format!("{declaration}\nctx.translate(200, 200); ctx.rotate({angle}); ctx.fillRect(0, 0, 90, 9);")
    };
    let (radians, degrees) = (arm("let bend = 0.5;", "bend"), arm("let bend = 10;", "bend * Math.PI / 180"));
    assert!(grade(&radians, &degrees).passed && grade(&degrees, &radians).passed);
    assert!(!grade(&radians, &arm("let bend = 10;", "bend * Math.PI / 90")).passed);

    let boom = |declaration: &str, angle: &str| {
        format!(
            "#include <GL/glut.h>\n{declaration}
            void display() {{ glLoadIdentity(); glRotatef({angle}, 0, 0, 1); glRectf(0, 0, 0.9, 0.1); }}
            int main() {{ glutCreateWindow(\"b\"); glutDisplayFunc(display); glutMainLoop(); }}"
        )
    };
    let solution = boom("float bend = 0.5;", "bend * 180 / 3.14159265");
    assert!(grade(&solution, &boom("int bend = 0;", "bend")).passed, "whole degrees cannot be 0.5 radians");
    assert!(!grade(&solution, &boom("int bend = 0;", "-bend")).passed);
}

#[test]
fn an_equal_animation_needs_no_equal_counter() {
    let mill = |rest: &str, angle: &str| {
        sketch(rest, &format!("background(255); translate(200, 200); rotate({angle}); rect(0, 0, 90, 9);"))
    };
    let equals = [
        mill("let a = 0;", "a += 0.02"),
        mill("let a = 0;", "++a / 50"),
        mill("let a = 0, speed = 0.02;", "a += speed"),
        mill("", "frameCount * 0.02"),
        mill("", "0.02 + millis() * 0.0012"),
    ];
    for solution in &equals {
        let solution = Model::new(open(solution)).unwrap().into_solution();
        for answer in &equals {
            let verdict = solution.grade(&mut open(answer));
            assert!(verdict.passed, "{}\n{answer}", verdict.message);
        }
        assert!(!solution.grade(&mut open(&mill("", "0.02 + (frameCount - 1) * 0.021"))).passed);
    }
    assert!(grade(&case("solution-mill.js"), &case("answer-framecount.js")).passed);
}

#[test]
fn the_right_shapes_fail_in_a_blank_window_or_over_a_leaking_stack() {
    let solution = Model::new(open(&case("solution-arm.c"))).unwrap().into_solution();
    assert!(solution.grade(&mut open(&case("solution-arm.c"))).passed);
    for (answer, words) in [("answer-looks-away.c", "can be seen"), ("answer-leaks-push.c", "pops")] {
        let verdict = solution.grade(&mut open(&case(answer)));
        assert!(!verdict.passed && verdict.message.contains(words), "{}", verdict.message);
    }
    let leaking = case("answer-leaks-push.c");
    assert!(grade(&leaking, &leaking).passed, "an answer need be no tidier than the solution");
}

#[test]
fn plain_output_shows_the_warnings() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_hingebook"))
        .args(["grade", "solution-arm.c", "answer-looks-away.c"])
        .current_dir(root().join("tests/cases/marks"))
        .output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(text.lines().nth(1).unwrap().trim().starts_with("line 4: Every part is outside"), "{text}");
}

#[test]
fn an_exercise_s_own_wrong_answers_fail_it() {
    for (exercise, answer) in [("stack-stray-pop", "extra-restore"), ("arms-fold", "no-arm-function")] {
        let files =
            [format!("web/workbook/{exercise}.exercise"), format!("tests/cases/marks/answer-{answer}.js")];
        let outcome = hingebook(&["grade", &files[0], &files[1], "--json"]);
        let message = outcome.json()["results"][0]["message"].to_string();
        assert!(outcome.status == 1 && message.contains("The picture is right, but"), "{message}");
    }

    let workbook = Workbook::load(|file| {
        std::fs::read(root().join("web/workbook").join(file)).map_err(|it| it.to_string())
    });
    let mut attempt = workbook.exercise("stack-order.exercise").unwrap().start(&workbook).unwrap();
    let Form::Lines(offered) = &attempt.form else { panic!("it is an ordering") };
    let (solution, stray) = (attempt.solution.text(), "ctx.rotate(-angle);");
    assert!(offered.iter().any(|line| line == stray));
    let cloth = "// @part cloth\n";
    let answer = attempt.solution.edited(&solution.replace(cloth, &format!("{cloth}{stray}\n")));
    assert!(attempt.check(&Answer::Program(answer)).message.ends_with("does not belong."));
}
