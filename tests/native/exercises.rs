//! Choices, numbers of one's own, and exercises for marks.

use std::collections::BTreeSet;
use std::rc::Rc;

use hingebook::app::{Command, State, form};
use hingebook::class::Table;
use hingebook::workbook::work::{Reply, Student};
use hingebook::workbook::{Answer, Attempt, FigureLink, Form, Seed, Workbook, kept};
use serde_json::{Value, json};

use crate::support::read;
use crate::workbook::small;

const ARM: &str = "const length = 40;\nctx.translate(100, 50);\nctx.rotate(elbow);\nctx.translate(length, 0);\nctx.fillRect(0, 0, 9, 9); // @part hand\n";

fn book(exercise: &str) -> Workbook {
    small(&[("a.md", "[](e.exercise)"), ("e.exercise", exercise), ("arm.js", ARM)])
}

fn for_marks() -> String {
    read("tests/fixtures/exercise-for-marks.exercise")
}

fn attempt(workbook: &Workbook, id: &str, round: u32) -> Attempt {
    let student = Student { id: id.into(), ..Student::default() };
    let exercise = workbook.exercise("e.exercise").unwrap();
    let seed = exercise.seed_for(&student, &Reply { round, ..Reply::default() });
    exercise.drawn(&seed).unwrap().start(workbook).unwrap()
}

/// The length and the angle that its question quotes.
fn quoted(attempt: &Attempt) -> (f64, f64) {
    let student = Student { id: "any".into(), ..Student::default() };
    let html = attempt.exercise.html(&student, None, &Reply::default()).replace('−', "-");
    let number =
        |after: &str| html.split(after).nth(1).unwrap().split([' ', '°']).next().unwrap().parse().unwrap();
    (number("arm is "), number("turned by "))
}

fn solved(attempt: &Attempt) -> Reply {
    let (length, angle) = quoted(attempt);
    let (sin, cos) = angle.to_radians().sin_cos();
    Reply {
        numbers: [100.0 + length * cos, 50.0 + length * sin].map(|it| it.to_string()).into(),
        ..attempt.blank_reply()
    }
}

fn marked(workbook: &Workbook, files: &[(&str, &Reply)]) -> Vec<Value> {
    let mut table = Table::new(workbook);
    for (number, (id, reply)) in files.iter().enumerate() {
        let student = kept::encode(&json!({ "name": "", "id": id }));
        let records = json!({ "student": student, "answer/e.exercise": kept::encode(reply) });
        table.add(
            &number.to_string(),
            None,
            Ok(json!({ "format": 2, "records": records }).to_string().into()),
        );
    }
    while table.grade_next(workbook) {}
    serde_json::from_str::<Value>(&table.json()).unwrap()["results"].as_array().unwrap().clone()
}

#[test]
fn a_students_numbers_are_quoted_run_and_shown_in_the_code() {
    let workbook = Rc::new(book(&for_marks()));
    assert!(workbook.check().is_empty());
    let mut seen = BTreeSet::new();
    for id in (0..12).map(|number| format!("s{number}")) {
        let mut attempt = attempt(&workbook, &id, 0);
        let (length, angle) = quoted(&attempt);
        assert!(
            (50.0..=200.0).contains(&length)
                && length % 10.0 == 0.0
                && angle.abs() <= 150.0
                && angle % 15.0 == 0.0
        );
        assert!(attempt.check(&attempt.answer(&solved(&attempt)).unwrap()).passed);
        let mut state = State::new(workbook.clone());
        state.apply(Command::Follow(attempt.exercise.figure.clone())).unwrap();
        assert!(state.document.source.text().starts_with(&format!("const length = {length};")));
        seen.insert(format!("{length} {angle}"));
    }
    assert!(seen.len() >= 10, "{seen:?}");
}

/// Marks hang on these, so no release may change them. They were worked out apart, with FNV-1a and SplitMix64 in Python.
#[test]
fn an_id_draws_the_same_numbers_for_ever() {
    let workbook = book(&for_marks());
    for id in ["ab123", " AB 123"] {
        assert_eq!(quoted(&attempt(&workbook, id, 0)), (90.0, 150.0));
    }
    assert_eq!(quoted(&attempt(&workbook, "ab123", 5)), (90.0, 150.0), "there is no other round for marks");
}

#[test]
fn each_answer_is_graded_by_its_own_students_numbers() {
    let workbook = book(&for_marks());
    let [ada, bob] = ["ada", "bob"].map(|id| solved(&attempt(&workbook, id, 0)));
    let forged = Reply { drawn_for: Some("bob".into()), ..ada.clone() };
    let rows = marked(&workbook, &[("Ada", &ada), ("bob", &bob), ("cy", &ada), ("", &ada)]);
    assert_eq!(rows.iter().map(|row| row["passed"].clone()).collect::<Vec<_>>(), [1, 1, 0, 0]);
    assert!(rows[2]["problems"][0].as_str().unwrap().contains("other numbers"));
    assert!(rows[3]["problems"][0].as_str().unwrap().contains("no student id"));
    assert_eq!(marked(&workbook, &[("bob", &forged)])[0]["passed"], 0);
    let twins = marked(&workbook, &[("ada", &ada), ("ADA", &ada)]);
    assert!(twins.iter().all(|row| row["problems"][0].as_str().unwrap().contains("same id")));
}

#[test]
fn in_practice_another_draws_afresh_and_any_round_counts() {
    let workbook = book(&for_marks().replace("for: marks\n", ""));
    let (first, student) = (attempt(&workbook, "ada", 0), Student { id: "ada".into(), ..Student::default() });
    let Seed { round, .. } = first.exercise.another(&student);
    let second = attempt(&workbook, "ada", round);
    assert_ne!(quoted(&first), quoted(&second));
    let before_any_id = solved(&attempt(&workbook, "", 0));
    for (id, reply, passed) in
        [("ada", &solved(&second), 1), ("ada", &before_any_id, 1), ("bob", &solved(&second), 0)]
    {
        assert_eq!(marked(&workbook, &[(id, reply)])[0]["passed"], passed);
    }
}

#[test]
fn an_exercise_for_marks_gives_nothing_away() {
    let workbook = Rc::new(book(&for_marks()));
    let attempt = attempt(&workbook, "ada", 0);
    let html = attempt.html(&attempt.blank_reply(), &|_, _| String::new());
    assert!(!html.contains("solution") && !html.contains("another"), "{html}");
    assert!(!attempt.exercise.html(&Student::default(), None, &Reply::default()).contains("arm is"));
    let mut state = State::new(workbook);
    for conceals in [true, false] {
        let link = FigureLink { conceals, ..FigureLink::parse("arm.js?set.elbow=0&select=hand").unwrap() };
        state.apply(Command::Follow(link)).unwrap();
        assert_eq!(form::html(&state).contains("140"), !conceals);
    }
}

#[test]
fn a_slip_in_a_range_or_a_hole_is_named_at_its_line() {
    for (right, wrong, wanted) in [
        ("50..200", "200..50", "line 8: `length 200..50 by 10` cannot be read"),
        ("by 10", "by 0", "line 8:"),
        ("; angle", "; length", "line 8: `length` is given two ranges"),
        ("is {{length}}", "is {{lenght}}", "line 13: `{{lenght}}` is no sum"),
        ("const.length", "const.size", "no constant `size`"),
        ("for: marks", "for: fun", "line 7: `for` is one of"),
    ] {
        let problems = book(&for_marks().replace(right, wrong)).check();
        assert!(problems.len() == 1 && problems[0].to_string().contains(wanted), "{wrong}: {problems:?}");
    }
}

const CHOOSE: &str = "---\nkind: choose\nask: code\nfigure: arm.js?set.elbow=1\n---\n# Which?\n\
    ## Solution lines\n```\nctx.rotate(elbow);\nctx.translate(length, 0);\n```\n\
    ## Wrong choice\n```\nctx.translate(length, 0);\nctx.rotate(elbow);\n```\nSwapped.\n\
    ## Wrong choice\n```\nctx.rotate(-elbow);\nctx.translate(length, 0);\n```\nBackwards.\n";

#[test]
fn each_wrong_choice_draws_its_own_picture_and_has_its_own_feedback() {
    let workbook = book(CHOOSE);
    assert!(workbook.check().is_empty());
    let mut attempt = attempt(&workbook, "", 0);
    let (sin, cos) = 1_f64.sin_cos();
    for (start, place, words) in [
        ("ctx.rotate(elbow", [100.0 + 40.0 * cos, 50.0 + 40.0 * sin], "Right."),
        ("ctx.translate", [140.0, 50.0], "Swapped."),
        ("ctx.rotate(-", [100.0 + 40.0 * cos, 50.0 - 40.0 * sin], "Backwards."),
    ] {
        let Form::Choices(choices) = &attempt.form else { panic!("it has no choices") };
        let choice = choices.all.iter().find(|choice| choice.code.starts_with(start)).unwrap();
        let origin = choice.scene.trace.matrix(choice.scene.trace.draws[0].node).w_axis;
        assert!((origin.x - place[0]).hypot(origin.y - place[1]) < 1e-9);
        let answer =
            attempt.answer(&Reply { ticked: vec![choice.code.clone()], ..Reply::default() }).unwrap();
        let verdict = attempt.check(&answer);
        assert_eq!(verdict.passed, words == "Right.");
        assert!(attempt.verdict_html(&verdict, &answer).contains(words));
    }
    assert!(!attempt.check(&Answer::Choice(None)).passed);
}

#[test]
fn the_check_refuses_choices_that_cannot_be_told_apart_or_explained() {
    for (right, wrong, wanted) in [
        ("elbow=1", "elbow=0", "no telling wrong choice 1 from the solution"),
        ("Swapped.\n", "", "line 12: a wrong choice needs"),
        ("(-elbow)", "(-elbow", "In wrong choice 2"),
    ] {
        let problems = book(&CHOOSE.replace(right, wrong)).check();
        assert!(problems.len() == 1 && problems[0].to_string().contains(wanted), "{wrong}: {problems:?}");
    }
}
