//! Which program a folder or a zip holds, and which of its files that reaches.

use std::io::{Cursor, Write};
use std::sync::Arc;

use hingebook::program::Folder;
use hingebook::runtime::{FRAME_BUDGET, Session};
use hingebook::trace::Pose;

use crate::cli::hingebook;
use crate::support::folder;

const DRAW: &str = "document.querySelector('canvas').getContext('2d').fillRect(0, 0, size, 9);";
const GL_MAIN: &str = "#include <GL/glut.h>\nvoid arm(void);\nvoid show(void) { arm(); }\n\
    int main(int c, char **v) { glutInit(&c, v); glutCreateWindow(\"a\"); glutDisplayFunc(show); glutMainLoop(); }";
const GL_ARM: &str = "#include <GL/glut.h>\nvoid arm(void) { glutSolidCube(7); }";

pub fn zipped<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn of<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Folder {
    Folder::of(files.iter().map(|(path, bytes)| ((*path).to_owned(), bytes.as_ref().to_vec()))).unzipped()
}

/// The width of the first shape.
fn drawn(folder: &Folder) -> f64 {
    let mut session = Session::open(folder.likeliest_program().unwrap()).unwrap();
    let trace = session.frame(&Pose::new(), 0.0, FRAME_BUDGET);
    assert_eq!(trace.failure(), None);
    trace.draws[0].shape.bounds().size().x
}

#[test]
fn paths_are_kept_so_two_files_of_one_name_are_two() {
    let folder = of(&[
        ("C# 1/site/index.html", "<canvas></canvas><script type=module src=js/Main.js></script>"),
        (
            "C# 1/site/js/main.js",
            &format!(
                "import {{a}} from './x.js'; import {{b}} from '../../lib/x'; const size = a + b; {DRAW}"
            ),
        ),
        ("C# 1/site/js/x.js", "export const a = 3;"),
        ("C# 1/lib/x.js", "export const b = 4;"),
    ]);
    assert_eq!(drawn(&folder), 7.0);
}

#[test]
fn what_lies_beside_a_program_changes_nothing_and_is_no_rival() {
    let page = [
        ("index.html", "<canvas></canvas><script src='arm.js'></script>".into()),
        ("arm.js", format!("let size = 7; {DRAW}")),
    ];
    let glut = [("p5.c", GL_MAIN.to_owned()), ("parts/arm.c", GL_ARM.into())];
    let sketch = [
        ("Arm/Arm.pde", "void setup() { size(99, 99); }\nvoid draw() { limb(); }".to_owned()),
        ("Arm/Limb.pde", "void limb() { rect(0, 0, 7, 9); }".into()),
    ];
    let scripts = [
        ("main.js", format!("const size = seven(); {DRAW}")),
        ("sums.js", "function seven() { return 7; }".into()),
    ];
    let litter = [
        ("Screenshot 1.png", "not even an image"),
        ("about.html", "<h1>About</h1><p>Its arms rotate.</p>"),
        ("build/CMakeFiles/3.1/CompilerIdC/CMakeCCompilerId.c", "int main() { glBegin(0); }"),
        ("__MACOSX/._index.html", "\0\0\0"),
        ("server.js", "require('http').createServer().listen(80);"),
        ("test/sums_test.c", "int main() { return 0; }"),
        ("README.md", "# Mine"),
    ];
    for program in [page, glut, sketch, scripts] {
        let folder = of(&[&program[..], &litter.map(|(path, text)| (path, text.to_owned()))].concat());
        assert_eq!((folder.entries(), drawn(&folder)), (vec![program[0].0.to_owned()], 7.0));
    }
}

#[test]
fn an_old_copy_is_a_second_entry_and_comes_second() {
    let page = |size: u8| format!("<canvas></canvas><script>let size = {size}; {DRAW}</script>");
    assert_eq!(
        of(&[("a old/index.html", page(1)), ("index.html", page(7))]).entries(),
        ["index.html", "a old/index.html"]
    );
    let in_c = of(&[
        ("main.c", GL_MAIN),
        ("backup/main.c", GL_MAIN),
        ("arm.c", GL_ARM),
        ("backup/arm.c", &GL_ARM.replace('7', "1")),
    ]);
    assert_eq!((in_c.entries(), drawn(&in_c)), (vec!["main.c".to_owned(), "backup/main.c".into()], 7.0));
}

#[test]
fn a_file_that_is_not_reached_is_never_read() {
    let mut folder = of(&[("arm.js", format!("let size = 7; {DRAW}")), ("notes.txt", String::new())]);
    for unused in ["photo.png", "lib/p5.min.js", "film.mp4"] {
        folder.files.insert(unused.into(), Arc::new(move |_| panic!("{unused} was read")));
    }
    assert_eq!(drawn(&folder), 7.0);
}

#[test]
fn zips_open_three_deep_and_a_damaged_or_deeper_one_is_named() {
    let mut bytes = zipped(&[("hw\\arm.js", format!("let size = 7; {DRAW}"))]);
    for _ in 0..2 {
        bytes = zipped(&[("in.zip", bytes)]);
    }
    assert_eq!(drawn(&of(&[("a.zip", &bytes)])), 7.0);
    let deeper = of(&[("a.zip", zipped(&[("in.zip", bytes)]))]);
    assert!(deeper.likeliest_program().unwrap_err().contains("3 deep"));
    assert!(of(&[("a.zip", "PK")]).likeliest_program().unwrap_err().contains("a.zip is damaged"));
    let bomb = of(&[("a.zip", zipped(&[("a.js", " ".repeat(20 << 20))]))]).likeliest_program().unwrap();
    assert!(bomb.text().len() < 5 << 20 && Session::open(bomb).is_err());
}

#[test]
fn utf_16_with_its_mark_is_text_in_either_order() {
    let units: Vec<u16> = format!("\u{feff}// é\r\nlet size = 7; {DRAW}").encode_utf16().collect();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(drawn(&of(&[("a.js", units.iter().copied().flat_map(order).collect::<Vec<u8>>())])), 7.0);
    }
}

#[test]
fn the_command_line_takes_a_file_a_folder_or_a_zip_and_says_each_steps_file() {
    let files = [
        ("site/index.html", "<canvas></canvas><script src='../lib/arm.js'></script>"),
        ("lib/arm.js", &format!("let size = 7; {DRAW}")),
    ];
    let home = folder("folders", &files);
    std::fs::write(home.with_extension("zip"), zipped(&files)).unwrap();
    for path in [home.join("site/index.html"), home.clone(), home.with_extension("zip")] {
        let step =
            hingebook(&["trace".as_ref(), path.as_os_str(), "--json".as_ref()]).json()["steps"][0].clone();
        assert!(
            step["call"] == "fillRect" && step["file"].as_str().unwrap().ends_with("lib/arm.js"),
            "{path:?}: {step}"
        );
    }
}
