//! `hingebook grade` and `hingebook render`.

use std::path::PathBuf;

use crate::cli::hingebook;
use crate::support::folder;

const ARM: &str = "ctx.translate(200, 200);\nctx.rotate(elbow);\nctx.fillRect(0, 0, 80, 10);\n";
const ODD_NAME: &str = "=1+1,\"<b>.js";

fn class(name: &str) -> (PathBuf, Vec<String>) {
    let page = "<canvas width=400 height=400></canvas><script src='js/arm.js'></script>";
    let script =
        format!("let elbow = 0; const ctx = document.querySelector('canvas').getContext('2d');\n{ARM}");
    let wrong = ARM.replace("rotate(", "rotate(-");
    let files = [
        ("solution.js", ARM),
        ("ann/index.html", page),
        ("ann/js/arm.js", &script),
        ("broken.js", "ctx.fillRect(("),
        ("endless.js", "for (;;) {}"),
        (ODD_NAME, &wrong),
    ];
    let home = folder(name, &files);
    let paths = ["solution.js", "ann", "broken.js", "endless.js", ODD_NAME]
        .map(|file| home.join(file).display().to_string());
    (home, [vec!["grade".to_owned()], paths.into()].concat())
}

#[test]
fn a_broken_or_endless_submission_costs_only_its_own_row() {
    let outcome = hingebook(&[class("rows").1, vec!["--json".into()]].concat());
    let rows = outcome.json()["results"].as_array().unwrap().clone();
    assert_eq!(rows.iter().map(|row| row["passed"] == true).collect::<Vec<_>>(), [true, false, false, false]);
    for (row, words) in rows.iter().zip(["same shapes", "line 1", "limit on work", "`elbow`"]) {
        assert!(row["message"].as_str().unwrap().contains(words), "{row}");
    }
    assert_eq!(outcome.status, 1);
}

#[test]
fn a_file_name_stays_text_in_a_table_and_in_the_contact_sheet() {
    let (home, _) = class("names");
    let run = |form: &str| {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_hingebook"))
            .args(["grade", "solution.js", ODD_NAME, form])
            .current_dir(&home)
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert!(run("--csv").lines().nth(1).unwrap().starts_with("\"'=1+1,\"\"<b>.js\",\"false\""));
    let sheet = run("--html");
    assert!(
        sheet.contains("=1+1,&quot;&lt;b&gt;.js")
            && sheet.contains("data:image/svg+xml")
            && !sheet.contains("<b>.js")
    );
    let link = sheet.split_once("#/open/").unwrap().1.split('"').next().unwrap();
    assert_eq!(
        hingebook::workbook::kept::from_link(link).unwrap().0.text(),
        ARM.replace("rotate(", "rotate(-")
    );
}

#[test]
fn an_exercise_or_a_rubric_can_be_the_standard() {
    let grade = |standard: &str, answer: &str| hingebook(&["grade", standard, answer]).status;
    assert_eq!(grade("tests/fixtures/rubric-format-1.rubric", "web/workbook/tree.js"), 0);
    assert_eq!(grade("web/workbook/own-model.rubric", "tests/cases/mistakes/degrees.js"), 1);
    let exercise = "---\nkind: build\nfigure: arm.js\nstarter: arm.js\ndraw-calls: 1\n---\n# One call\n";
    let twice = format!("{ARM}ctx.fillRect(0, 0, 80, 10);");
    let home = folder(
        "standards",
        &[("one.exercise", exercise), ("arm.js", ARM), ("twice.js", &twice), ("bad.js", "x(")],
    );
    let status = |files: [&str; 2]| {
        grade(home.join(files[0]).to_str().unwrap(), home.join(files[1]).to_str().unwrap())
    };
    let pairs = [
        ["one.exercise", "arm.js"],
        ["one.exercise", "twice.js"],
        ["bad.js", "arm.js"],
        ["arm.js", "gone.js"],
    ];
    assert_eq!(pairs.map(status), [0, 1, 2, 2]);
}

#[test]
fn a_picture_is_written_as_png_or_as_svg() {
    let flat =
        "// @canvas 40 20\nctx.fillStyle = 'blue'; ctx.fillRect(20, 0, 20, 20); ctx.fillText('<b>', 0, 90);";
    let home =
        folder("pictures", &[("flat.js", flat), ("solid.js", "glColor3f(1, 0, 0); glutSolidCube(1);")]);
    let render = |program: &str, picture: &str| {
        let status = hingebook(&[
            "render".as_ref(),
            home.join(program).as_os_str(),
            "-o".as_ref(),
            home.join(picture).as_os_str(),
        ])
        .status;
        (status, std::fs::read(home.join(picture)).unwrap_or_default())
    };
    let pixel = |png: Vec<u8>, x, y| image::load_from_memory(&png).unwrap().into_rgba8().get_pixel(x, y).0;
    assert_eq!([10, 30].map(|x| pixel(render("flat.js", "flat.PNG").1, x, 10)), [[255; 4], [0, 0, 255, 255]]);
    assert!(matches!(pixel(render("solid.js", "solid.png").1, 300, 300), [100..=255, 0..=39, 0..=39, 255]));
    let svg = String::from_utf8(render("flat.js", "flat.svg").1).unwrap();
    assert!(svg.contains("#0000ff") && !svg.contains("<b>"));
    assert_eq!([render("solid.js", "solid.svg").0, render("flat.js", "flat.gif").0], [2, 2]);
}

#[test]
fn a_png_says_which_character_the_fonts_lack() {
    let home = folder(
        "lacking",
        &[("plain.js", "ctx.fillText('é\\t', 9, 9);"), ("face.js", "\nctx.fillText('a 😇', 9, 9);")],
    );
    let render = |program: &str| {
        hingebook(&[
            "render".as_ref(),
            home.join(program).as_os_str(),
            "-o".as_ref(),
            home.join("a.png").as_os_str(),
        ])
        .err
    };
    assert_eq!(render("plain.js"), "");
    assert!(render("face.js").contains("lack '😇', so the text of line 2"));
}
