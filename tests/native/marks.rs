//! What a rubric finds in a model.

use hingebook::examine::grade::{Rubric, Verdict};
use hingebook::program::Source;

use crate::support::{files, open, read, sketch};

fn marked(code: &str) -> Verdict {
    let rubric =
        Rubric::parse(&Source::new(&(read("web/workbook/own-model.rubric") + "parts 1: 1"))).unwrap();
    rubric.grade(Some(&mut open(code)))
}

fn found<const N: usize>(code: &str, criteria: [&str; N]) -> [usize; N] {
    let marks = marked(code).marks;
    criteria.map(|criterion| marks.iter().find(|mark| mark.criterion == criterion).unwrap().found)
}

/// A sketch with a still base and a link for each angle.
fn arm(rest: &str, angles: &[&str]) -> String {
    let links: String =
        angles.iter().map(|it| format!("rotate({it}); rect(0, 0, 40, 9); translate(40, 0);\n")).collect();
    sketch(rest, &format!("background(240); translate(200, 200); circle(0, 0, 30);\n{links}"))
}

/// Each opens with the criteria of the last lesson's rubric that it does not meet.
#[test]
fn each_model_is_short_on_just_what_it_lacks() {
    let is_model =
        |path: &std::path::PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("model-");
    let models: Vec<_> = files("tests/cases/marks").into_iter().filter(is_model).collect();
    assert!(!models.is_empty());
    for path in models {
        let code = read(&path);
        let marks = marked(&code).marks;
        let short = marks.iter().filter(|mark| mark.found < mark.wanted && mark.criterion != "parts");
        let short: String = short.map(|mark| format!(" {}", mark.criterion)).collect();
        assert_eq!(code.lines().next().unwrap(), format!("// short on:{short}"), "{path:?}");
    }
}

#[test]
fn depth_counts_the_levels_that_joints_link() {
    assert_eq!(found(&read("tests/cases/marks/model-flat.js"), ["depth"]), [0]);
    assert_eq!(
        found(&read("tests/cases/trees/car-pushes.js"), ["depth", "joints"]),
        [2, 5],
        "bolts are fixed"
    );
    assert_eq!(found(&read("tests/cases/marks/model-good.js"), ["depth", "joints", "parts"]), [4, 7, 7]);
    assert_eq!(found(&read("tests/cases/marks/model-one-box.js"), ["depth", "joints"]), [0, 1]);
}

#[test]
fn joints_count_alike_whatever_drives_them() {
    let programs = [
        arm("let a = 0.1, b = 0.2, c = 0.3;", &["a", "b", "c"]),
        arm("let a = 0.1;", &["a"; 3]),
        arm("", &["frameCount / 99"; 3]),
        arm("let t = 0;", &["sin(t += 0.01)", "sin(2 * t)", "sin(3 * t)"]),
        arm("const from = (s) => max(0, millis() / 1000 - s);", &["from(0)", "from(4)", "from(8)"]),
    ];
    for code in programs {
        assert_eq!(found(&code, ["depth", "joints"]), [4, 3], "{code}");
    }
    assert_eq!(found(&arm("", &["0.1"; 3]), ["joints", "animation"]), [0, 0]);
}

#[test]
fn only_visible_parts_count() {
    for hiding in ["noFill(); noStroke();", "translate(5000, 0);", "scale(0);"] {
        let code = arm("", &["frameCount / 99", "frameCount / 50", "frameCount / 70"]);
        let code = code.replace("rotate(frameCount / 50)", &format!("{hiding} rotate(frameCount / 50)"));
        let code = code.replace("frameCount / 99", "0.1 * sin(frameCount / 9)");
        assert_eq!(found(&code, ["parts", "depth", "joints"]), [2, 2, 1], "{hiding}");
    }
    let camouflaged = arm("", &["frameCount / 99"]).replace("circle(", "noStroke(); fill(240); circle(");
    assert_eq!(found(&camouflaged, ["parts"]), [0]);
}

#[test]
fn a_false_parent_earns_no_depth() {
    let spinner = |x: u32, comment: &str| {
        format!(
            "push(); translate({x}, 99); rotate(frameCount / 9);\nrect(0, 0, 20, 9); // {comment}\npop();\n"
        )
    };
    let draw = spinner(50, "@part a") + &spinner(150, "@part b @parent a") + &spinner(250, "@parent b");
    assert_eq!(found(&sketch("", &draw), ["depth", "no-warnings"]), [0, 0]);
}

#[test]
fn what_goes_wrong_within_ten_seconds_counts() {
    let code = arm("", &["frameCount / 99"]);
    let with =
        |line: &str| found(&code.replace("circle(", &format!("{line} circle(")), ["balanced", "joints"]);
    assert_eq!(with("if (frameCount == 590) missing();"), [0, 1]);
    assert_eq!(with("if (frameCount == 300) pop();"), [0, 1]);
    assert_eq!(with("if (frameCount > 120) push();"), [0, 1]);
    assert_eq!(with("if (frameCount == 700) missing();"), [1, 1]);
}

#[test]
fn the_marks_say_what_starts_an_animation() {
    assert!(marked(&read("tests/cases/marks/model-key-starts.c")).message.contains("the space bar"));
    let rest = "let t = 0, going = false; function keyPressed() { if (key == 'g') going = true; }";
    let verdict = marked(&arm(rest, &["going ? (t += 0.01) : t"]));
    assert!(verdict.message.contains("the key `g`"), "{}", verdict.message);
    let nudged = arm("let t = 0; function keyPressed() { t += 0.1; }", &["t"]);
    assert_eq!(found(&nudged, ["animation", "joints"]), [0, 1]);
}
