//! From a platform's download to its gradebook.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::cli::{Outcome, hingebook};
use crate::folders::zipped;
use crate::support::{folder, read};

const RUBRIC: &str = "depth 3: 3\nattached: 1\n";

/// Three links of lengths that no other student has.
fn arm(length: u32) -> String {
    let link = |joint: &str, length: u32| {
        format!("rotate({joint}); rect(0, -5, {length}, 10); translate({length}, 0);\n")
    };
    let links = [link("a", length), link("b", length + 7), link("c", length + 11)].concat();
    format!(
        "let a = 0.2, b = 0.3, c = 0.4;\nfunction setup() {{ createCanvas(400, 400); }}\nfunction draw() {{\ntranslate(99, 99);\n{links}}}\n"
    )
}

fn grade(home: &Path, args: &str) -> Outcome {
    let is_path = |word: &str| home.join(word).exists();
    let words = args.split(' ').map(|word| if is_path(word) { home.join(word) } else { word.into() });
    hingebook(&["grade".into(), home.join("marks.rubric")].into_iter().chain(words).collect::<Vec<PathBuf>>())
}

fn columns(outcome: &Outcome, fields: &[&str]) -> Value {
    let row = |row: &Value| fields.iter().map(|field| row[field].clone()).collect::<Value>();
    outcome.json()["results"].as_array().unwrap().iter().map(row).collect()
}

fn class(name: &str, files: &[(&str, Vec<u8>)], gradebook: &str) -> PathBuf {
    let home = folder(name, &[("marks.rubric", RUBRIC), ("book.csv", gradebook)]);
    std::fs::write(home.join("class.zip"), zipped(files)).unwrap();
    for (path, bytes) in files {
        let path = home.join("class").join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    home
}

#[test]
fn a_canvas_download_gives_a_row_for_each_student_and_fills_their_gradebook() {
    let files = [
        (
            "müllerzoë_11_501_index.html",
            b"<script src='p5.js'></script><script src='sketch.js'></script>".to_vec(),
        ),
        ("müllerzoë_11_502_sketch-2.js", arm(30).into()),
        ("müllerzoë_11_503_shot.png", b"junk".to_vec()),
        ("müllerzoë_11_504_mine.hingebook", b"{}".to_vec()),
        (
            "ngben_LATE_12_505_hw_1.zip",
            zipped(&[("hw/sketch.js", arm(50).replace("rotate(c);", "").replace("rotate(b);", ""))]),
        ),
        ("okaforada_13_text.html", b"<p>I was ill.</p>".to_vec()),
        ("roeray_14_506_two.zip", zipped(&[("new/sketch.js", arm(60)), ("old/sketch.js", arm(80))])),
        ("__MACOSX/._x", Vec::new()),
        ("Thumbs.db", Vec::new()),
    ];
    let gradebook = "\u{feff}Student,ID,Quiz (7),Robot (8),Final Score\r\n    Points Possible,,5.00,20.00,(read only)\r\n\
        \"Müller, Zoë\",11,4.50,,90\r\n\"Okafor, Ada\",13,5.00,1.00,100\r\n\"Poe, Pat\",15,,,\r\n";
    let home = class("canvas", &files, gradebook);
    let wanted = json!([
        ["müllerzoë", "11", "marked", "index.html", true],
        ["ngben", "12", "marked", "hw_1.zip/hw/sketch.js", false],
        ["okaforada", "13", "review", "text.html", false],
        ["roeray", "14", "review", null, false],
    ]);
    let [zip, unpacked] = ["class.zip", "class"].map(|it| grade(&home, &format!("--class {it} --json")));
    assert_eq!(columns(&zip, &["student", "id", "status", "entry", "passed"]), wanted);
    assert_eq!(zip.out, unpacked.out);
    assert_eq!(columns(&zip, &["marks"])[3], json!([null]), "one for review has no marks, not even zeros");
    assert_eq!(
        columns(&grade(&home, "--class class --entry new/sketch.js --json"), &["passed"])[3],
        json!([true])
    );
    assert!(grade(&home, "--class class --csv").out.starts_with("\u{feff}\"file\""));

    let unsure = grade(&home, "--class class --gradebook book.csv");
    assert!(unsure.status == 2 && unsure.err.contains("Quiz (7), Robot (8)"));
    let filled = grade(&home, "--class class --gradebook book.csv --assignment robot");
    assert_eq!(filled.out, gradebook.replace("4.50,,90", "4.50,20,90"));
    for words in
        ["okaforada has yet to be marked", "Poe, Pat has no submission", "ngben is not in the gradebook"]
    {
        assert!(filled.err.contains(words), "{}", filled.err);
    }
}

#[test]
fn a_moodle_download_fills_the_worksheet_with_marks_and_feedback() {
    let files = [
        ("Zoë Müller_201_assignsubmission_file/sketch.js", arm(30).into_bytes()),
        ("Zoë Müller_201_assignsubmission_onlinetext/onlinetext.html", b"<p>Hello</p>".to_vec()),
        ("Ben Ng_202_assignsubmission_file_/src/sketch.js", arm(50).replace("rotate(c);", "").into()),
        ("Ray Roe_203_assignsubmission_file_sketch.js", arm(70).into()),
    ];
    let heading = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\r\n";
    let lines = "Participant 201,Zoë Müller,,100.00,Mine\r\nParticipant 202,Ben Ng,,100.00,\r\nParticipant 203,Ray Roe,,100.00,Mine\r\n";
    let home = class("moodle", &files, &format!("{heading}{lines}"));
    let filled = grade(&home, "--class class.zip --gradebook book.csv");
    let lines: Vec<&str> = filled.out.lines().collect();
    assert_eq!(
        [lines[1], lines[3]],
        ["Participant 201,Zoë Müller,100,100.00,Mine", "Participant 203,Ray Roe,100,100.00,Mine"]
    );
    assert!(
        lines[2].starts_with("Participant 202,Ben Ng,75,100.00,") && lines[2].contains("3 of 4 marks"),
        "{}",
        lines[2]
    );
    assert_eq!(filled.err, "");
}

#[test]
fn github_classrooms_clones_go_by_login_and_copies_are_flagged_but_not_docked() {
    let disguised =
        arm(30).replace("rotate(b)", "fill('red'); /* mine */ rotate(knee)").replace("b = 0.3", "knee = 1");
    let files = [
        ("robot-submissions/robot-ada/sketch.js", arm(30).into_bytes()),
        ("robot-submissions/robot-ada/.git/hooks/x.js", arm(90).into()),
        ("robot-submissions/robot-ben-ng/main.js", disguised.into()),
        ("robot-submissions/robot-cy/sketch.js", arm(50).into()),
        ("robot-submissions/robot-di/main.c", read("web/workbook/starter-gl.c").into()),
        ("robot-submissions/robot-ed/sketch.js", arm(70).into()),
    ];
    let home = class("github", &files, "");
    std::fs::write(home.join("given.js"), arm(70)).unwrap();
    let outcome = grade(&home, "--class class --starter given.js --json");
    let wanted = json!([
        ["ada", ["ben-ng"]],
        ["ben-ng", ["ada"]],
        ["cy", []],
        ["di", ["starter-gl.c"]],
        ["ed", ["given.js"]]
    ]);
    assert_eq!(columns(&outcome, &["student", "similar"]), wanted);
    assert_eq!(columns(&outcome, &["passed"])[1], json!([true]));
    let as_one = grade(&home, "class --json");
    assert!(columns(&as_one, &["status"]) == json!([["review"]]) && as_one.out.contains("as the class"));
}

#[cfg(unix)]
#[test]
fn marking_reads_nothing_outside_a_submission() {
    let loads = |path: &str| format!("<script src='{path}'></script>");
    let files = [
        ("marks.rubric", RUBRIC),
        ("secret.js", &arm(30)),
        ("class/ann.js", &arm(50)),
        ("class/bob.html", &loads("ann.js")),
        ("class/cy/index.html", &loads("../../secret.js")),
        ("class/di/index.html", &loads("sketch.js")),
        ("class/ed.html", &loads("../secret.js")),
    ];
    let home = folder("outside", &files);
    for link in ["class/di/sketch.js", "class/fay.js"] {
        std::os::unix::fs::symlink(home.join("secret.js"), home.join(link)).unwrap();
    }
    let each = "class/ann.js class/bob.html class/cy class/di class/ed.html class/fay.js";
    for args in ["--class class", each] {
        let outcome = grade(&home, &format!("{args} --json"));
        assert_eq!(
            columns(&outcome, &["status"]),
            json!([["marked"], ["review"], ["review"], ["review"], ["review"], ["review"]]),
            "{args}"
        );
        assert!(outcome.out.contains("fay.js is a link"));
    }
}

#[test]
fn each_mark_has_its_evidence_and_a_part_that_comes_away_is_not_attached() {
    let slides_off = arm(30).replace("rotate(c);", "translate(frameCount / 4, 0); rotate(c);");
    let home =
        folder("evidence", &[("marks.rubric", RUBRIC), ("good.js", &arm(30)), ("loose.js", &slides_off)]);
    let rows = columns(&grade(&home, "good.js loose.js --json"), &["marks"]);
    let chain = rows[0][0][0]["evidence"].as_str().unwrap();
    assert!(["(line 5) →", "(line 6) →", "(line 7)."].iter().all(|link| chain.contains(link)), "{chain}");
    assert_eq!([&rows[0][0][1]["marks"], &rows[1][0][1]["marks"]], [1.0, 0.0]);
    assert!(rows[1][0][1]["evidence"].as_str().unwrap().contains("(line 7) is apart from"));

    let results = grade(&home, "loose.js --gradescope").json();
    assert_eq!(
        [&results["score"], &results["tests"][1]["score"], &results["tests"][1]["max_score"]],
        [3.0, 0.0, 1.0]
    );
}

#[test]
fn a_total_waits_for_the_lines_that_are_marked_by_hand() {
    let files = [
        ("marks.rubric", "depth 3: 3\nby-hand Looks: is it a robot?: 2\n"),
        ("class/ann.js", "ctx.fillRect(0, 0, 9, 9);\n"),
        ("class/bob.js", "ctx.(\n"),
        ("class/cy.js", "ctx.fillRect(0, 0, 8, 8);\n"),
        ("mine.reviews", &read("tests/fixtures/reviews-format-1.reviews")),
    ];
    let csv = grade(&folder("by-hand", &files), "--class class --reviews mine.reviews --csv").out;
    let ends: Vec<&str> = csv.lines().collect();
    assert!(ends[0].contains(r#""marks","out of","depth","Looks: is it a robot?","student""#));
    assert!(ends[1].ends_with(r#",1.5,5,0,1.5,"","","marked","ann.js","","Tidy.""#), "{}", ends[1]);
    assert!(ends[2].ends_with(r#",3,5,1,2,"","","marked","bob.js","","""#), "{}", ends[2]);
    assert!(
        ends[3].ends_with(r#",,,0,,"","","marked","cy.js","","""#),
        "a review of other code does not count: {}",
        ends[3]
    );
}

#[test]
fn exported_exercises_in_a_download_get_their_table() {
    let export = json!({ "format": 2, "records": {} }).to_string().into_bytes();
    let files = [("Zoë Müller_201_assignsubmission_file/work.zip", zipped(&[("mine.hingebook", export)]))];
    let outcome =
        hingebook(&["progress".into(), class("exports", &files, "").join("class.zip"), "--json".into()]);
    assert_eq!(columns(&outcome, &["student", "passed"]), json!([["Zoë Müller", 0]]));
}
