//! Whole programs: their files, their frames, their joints and their input.

use std::rc::Rc;

use hingebook::app::{Command, State};
use hingebook::program::{Folder, Language, Source, recognise, with_choice};
use hingebook::runtime::{FRAME_BUDGET, Input, Moment, Session};
use hingebook::trace::{Code, Dialect, Factor, JointKind, Pose, Severity, Trace, Unit};
use hingebook::workbook::Workbook;

use crate::cli::hingebook;
use crate::support::{failure, folder, open, pose, trace};

const CONTEXT: &str = "const g = document.getElementById('c').getContext('2d');\n";

fn angles(trace: &Trace) -> Vec<f64> {
    let made = trace.nodes.iter().filter(|node| node.step.is_some());
    made.filter_map(|node| {
        if let Factor::Rotate { radians, .. } = trace[node.factor] {
            Some((radians * 1e6).round() / 1e6)
        } else {
            None
        }
    })
    .collect()
}

fn frame(session: &mut Session, number: u32) -> Rc<Trace> {
    session.frame_at(&Pose::new(), Moment::Frame(number), FRAME_BUDGET)
}

fn names(session: &Session) -> Vec<&str> {
    session.joints().iter().map(|joint| joint.name.as_str()).collect()
}

fn spinner(schedule: &str) -> String {
    format!("{CONTEXT}let turn = 0, bend = 0.5;
        function draw() {{ g.reset(); g.rotate(turn); g.rotate(bend); g.fillRect(0, 0, 9, 9); turn += 0.25; {schedule} }} draw();")
}

fn opened(code: &str) -> State {
    let mut state = State::new(Rc::new(Workbook::default()));
    state.apply(Command::Open(Source::new(code))).unwrap();
    state
}

#[test]
fn language_and_dialect_are_recognised_and_can_be_overridden() {
    use {Dialect::*, Language::*};
    let texts = [
        ("ctx.save();", JavaScript, Canvas),
        ("\n<!doctype html><script>createCanvas(9, 9)</script>", Html, P5),
        ("new p5((p) => {})", JavaScript, P5),
        ("push(); rotate(a);", JavaScript, P5),
        ("function rect() {} rect(); c.getContext('2d')", JavaScript, Canvas),
        ("void setup() { size(9, 9); }", Java, Processing),
        ("size(9, 9); pushMatrix();", Java, Processing),
        ("glRotatef(1.0f, 0, 0, 1);", C, Gl),
        ("#include <GL/glut.h>\nint main() {}", C, Gl),
        ("const a = 1; glPushMatrix();", JavaScript, Gl),
        ("glutWireSphere(2.0, 12, 12);\nglRotatef ((GLfloat) lap, 0.0, 0.0, 1.0);", C, Gl),
        ("glRotatef((GLfloat) lap, 0, 0, 1);\nglutWireCube(1);\nglTranslatef(1, 2 3);", C, Gl),
        ("pushMatrix();\nrotate((float) turn);", Java, Processing),
        ("ctx.save();\nctx.rotate(a b);", JavaScript, Canvas),
        ("void update(double t) { mpush(); }", Java, Matrix),
    ];
    for (text, language, dialect) in texts {
        assert_eq!(recognise(&Source::new(text)), (language, dialect), "{text}");
    }
    let chosen = Source::new(&with_choice(&Source::new("rotate(7 / 2);"), Some(Java), Some(Processing)));
    assert_eq!(angles(&trace(chosen.text())), [3.0]);
    assert_eq!(with_choice(&chosen, None, None), "rotate(7 / 2);\n");
}

#[test]
fn only_what_draws_counts_as_a_frame() {
    let timed = format!(
        "{CONTEXT}setInterval(() => {{ g.rotate(performance.now() / 1000); g.fillRect(0, 0, 9, 9); }}, 100);"
    );
    assert_eq!([0, 2].map(|number| angles(&frame(&mut open(&timed), number))), [[0.1], [0.3]]);
    let animated = "function setup() { createCanvas(9, 9); } function draw() { rotate(frameCount); rotate(millis()); point(0, 0); }";
    assert_eq!([0, 3].map(|number| angles(&frame(&mut open(animated), number))), [[1.0, 0.0], [4.0, 50.0]]);
    assert_eq!(angles(&trace(&format!("{CONTEXT}g.rotate(2); setInterval(() => {{}}, 1);"))), [2.0]);
}

#[test]
fn a_frame_opens_with_what_earlier_code_left() {
    let leaky =
        format!("{CONTEXT}setInterval(() => {{ g.save(); g.translate(1, 0); g.fillRect(0, 0, 9, 9); }}, 0);");
    let late = frame(&mut open(&leaky), 399);
    let last = late.steps.last().unwrap();
    assert_eq!(
        (late.steps.len(), late.depth(last), late.matrix(last.state.model.current).w_axis.x),
        (3, 400, 400.0)
    );
    assert_eq!(late.backdrop.len(), 399);
    assert!(frame(&mut open(&spinner("requestAnimationFrame(draw)")), 5).backdrop.is_empty());
}

#[test]
fn a_paused_animation_stays_put_while_another_joint_moves() {
    for schedule in ["requestAnimationFrame(draw)", "setTimeout(draw, 16)"] {
        let mut state = opened(&spinner(schedule));
        state.apply(Command::SetTime(0.1)).unwrap();
        for bend in [1.0, -1.0] {
            state.apply(Command::SetJoint("bend".into(), bend)).unwrap();
            assert_eq!(angles(&state.scene().trace), [6.0 * 0.25, bend]);
        }
        // The joint that the program moves shows where it has got to, and goes on from where it is put.
        assert_eq!(state.shown_pose()["turn"], 1.5);
        state.apply(Command::SetJoint("turn".into(), -1.0)).unwrap();
        assert_eq!(angles(&state.scene().trace), [-1.0, -1.0]);
        state.apply(Command::SetTime(0.1 + 2.0 / 60.0)).unwrap();
        assert_eq!(angles(&state.scene().trace), [-0.5, -1.0]);
    }
}

#[test]
fn a_held_slider_wins_over_the_program_until_it_is_let_go() {
    let mut state = opened(&spinner("requestAnimationFrame(draw)"));
    for command in
        [Command::Hold(Some("turn".into())), Command::SetJoint("turn".into(), 1.0), Command::SetTime(0.1)]
    {
        state.apply(command).unwrap();
    }
    assert_eq!(angles(&state.scene().trace)[0], 1.0);
    state.apply(Command::Hold(None)).unwrap();
    state.apply(Command::SetTime(0.1 + 1.0 / 60.0)).unwrap();
    assert_eq!(angles(&state.scene().trace)[0], 1.25);
}

#[test]
fn joints_are_found_by_every_route() {
    let draw = |angle: &str| format!("g.reset(); g.rotate({angle}); g.fillRect(0, 0, 9, 9);");
    let routes = [
        (format!("{CONTEXT}const s = document.getElementById('knob'); s.value = 0; {}", draw("s.value * Math.PI / 180")), "knob", 90.0, std::f64::consts::FRAC_PI_2),
        (format!("<canvas id=c></canvas><label>Elbow: <input type=range min=-2 max=2></label><script>{CONTEXT}{}</script>", draw("document.querySelector('input').value")), "Elbow", 1.5, 1.5),
        (format!("{CONTEXT}let a = 0; document.getElementById('told').oninput = (e) => {{ const a = e.target.value; {} }}; {}", draw("a"), draw("0")), "told", 2.0, 2.0),
        (format!("window.onload = () => {{ {CONTEXT}var inner = 0.5; function paint() {{ {} }} paint(); }};", draw("inner")), "inner", 2.0, 2.0),
        (format!("{CONTEXT}g.canvas.onmousemove = (e) => {{ {} }}; {}", draw("e.offsetX / 100"), draw("0")), "mouseX", 150.0, 1.5),
        ("let s; function setup() { s = createSlider(0, 3, 1); } function draw() { rotate(s.value()); point(0, 0); }".into(), "s", 2.0, 2.0),
        ("let arm; function setup() { arm = new (class { bend = 0.3; })(); } function draw() { rotate(arm.bend); point(0, 0); }".into(), "arm.bend", 2.0, 2.0),
        ("float[] a = new float[2]; void setup() { a[1] = 0.3; } void draw() { rotate(a[1]); point(0, 0); }".into(), "a[1]", 2.0, 2.0),
        ("function setup() {} function draw() { rotate(mouseY / 100); point(0, 0); }".into(), "mouseY", 50.0, 0.5),
        ("function setup() {} function draw() { rotate(millis() / 1000); point(0, 0); }".into(), "rotate@1", 0.5, 0.5),
    ];
    for (code, name, value, angle) in routes {
        let mut session = open(&code);
        assert!(names(&session).contains(&name), "{code}: {:?}", names(&session));
        let found = angles(&session.frame(&pose(&[(name, value)]), 0.0, FRAME_BUDGET));
        assert!((found[0] - angle).abs() < 1e-6, "{code}: {found:?}");
    }
}

#[test]
fn a_slider_with_no_page_gets_a_range_from_what_the_script_does() {
    let session = open(&format!(
        "{CONTEXT}g.rotate(document.getElementById('s').value * Math.PI / 180); g.fillRect(0, 0, 9, 9);"
    ));
    let joint = &session.joints()[0];
    assert_eq!(
        (joint.kind, joint.min, joint.max, joint.start),
        (JointKind::Angle(Unit::Degrees), -180.0, 180.0, 0.0)
    );
}

#[test]
fn keys_and_buttons_reach_the_program_and_are_replayed() {
    let glut = "#include <GL/glut.h>\nint a;
        void show() { glLoadIdentity(); glRotatef(a * 57.29578, 0, 0, 1); glutWireCube(1); }
        void key(unsigned char k, int x, int y) { if (k == 'a') a += 1; glutPostRedisplay(); }
        void pick(int by) { a += by; glutPostRedisplay(); }
        int main() { glutCreateWindow(\"\"); glutDisplayFunc(show); glutKeyboardFunc(key); glutCreateMenu(pick); glutAddMenuEntry(\"Two\", 2); glutMainLoop(); }";
    let p5 = "let a = 0; function setup() { createButton('Two').mousePressed(() => (a += 2)); }
        function draw() { rotate(a); point(0, 0); } function keyPressed() { if (key === 'a') a += 1; }";
    let page = format!(
        "<canvas id=c></canvas><button onclick='a += 2; paint()'>Two</button><script>{CONTEXT}var a = 0;
        function paint() {{ g.reset(); g.rotate(a); g.fillRect(0, 0, 9, 9); }} paint();
        document.addEventListener('keydown', (e) => {{ if (e.keyCode == 65) a += 1; paint(); }});</script>"
    );
    for code in [glut, p5, &page] {
        let mut state = opened(code);
        assert_eq!(state.live.actions, ["Two"]);
        for (input, time) in
            [(crate::playback::key("a", "KeyA", 65, true), 0.1), (Input::Action { index: 0 }, 0.2)]
        {
            state.apply(Command::Send(input)).unwrap();
            state.apply(Command::SetTime(time)).unwrap();
        }
        for (time, angle) in [(0.2, 3.0), (0.05, 1.0), (0.0, 0.0), (0.3, 3.0)] {
            state.apply(Command::SetTime(time)).unwrap();
            assert!((angles(&state.scene().trace)[0] - angle).abs() < 1e-4, "{code} at {time}");
        }
    }
}

#[test]
fn several_files_keep_their_own_line_numbers() {
    let files = [
        ("site/index.html", "<canvas id=c></canvas>\n<script type=module src='./main.js'></script>"),
        (
            "site/main.js",
            "import arm, { LENGTH } from './lib/arm.js';\nconst g = c.getContext('2d');\narm(g, LENGTH);\nmissing();",
        ),
        (
            "site/lib/arm.js",
            "export const LENGTH = 80;\nexport default function (g, length) {\n\n\n  g.fillRect(0, 0, length, 9);\n}",
        ),
    ];
    let home = folder("modules", &files).join("site");
    for path in [home.clone(), home.join("index.html")] {
        let json = hingebook(&["trace".as_ref(), path.as_os_str(), "--json".as_ref()]).json();
        assert_eq!((&json["steps"][0]["line"], &json["steps"][0]["args"][2]), (&5.into(), &80.0.into()));
        let found =
            &hingebook(&["check".as_ref(), path.as_os_str(), "--json".as_ref()]).json()["diagnostics"][0];
        assert!(found["line"] == 4 && found["file"].as_str().unwrap().ends_with("main.js"), "{found}");
    }
}

#[test]
fn a_file_as_people_save_it_runs_or_names_the_cause() {
    let gather = |files: Vec<(String, Vec<u8>)>| Folder::of(files).likeliest_program();
    let saved = b"\xef\xbb\xbf// caf\xe9\r\nvoid setup() {}\r\nvoid draw() {\r\n  rect(0, 0, 9, 9);\r\n}\r\n";
    let source = gather(vec![("ARM.PDE".into(), saved.into()), ("notes.txt".into(), b"x(".into())]).unwrap();
    let drawn = frame(&mut Session::open(source).unwrap(), 0);
    assert_eq!(drawn.line(&drawn.steps[0]), 4);
    let wide = "ctx.fillRect(0, 0, 9, 9);".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(gather(vec![("a.js".into(), wide)]).unwrap_err().contains("UTF-8"));
    assert!(
        gather(vec![("a.js".into(), b"load('b.png')".into()), ("b.png".into(), b"no".into())])
            .unwrap_err()
            .contains("b.png")
    );
}

#[test]
fn what_is_not_supported_is_named_at_its_line() {
    let refused = [
        ("\nwindow.onload = () => fetch('model.json');", "`fetch`"),
        ("\nimport { arm } from './arm.js';", "arm.js"),
        ("function setup() {\n  createCanvas(9, 9); loadJSON('a'); }", "`loadJSON`"),
        ("function setup() {\n  createCanvas(9, 9); new p5.Table(); }", "p5.Table"),
    ];
    for (code, named) in refused {
        let reason = failure(code);
        assert!(
            reason.code == Code::Unsupported && reason.span.line == 2 && reason.message.contains(named),
            "{code}: {reason:?}"
        );
    }
}

#[test]
fn what_only_affects_looks_gets_one_warning_and_the_program_goes_on() {
    let sketch = "function setup() { createCanvas(9, 9, WEBGL); } function draw() { for (const i of [1, 2]) { texture(0); box(i); } }";
    let page = format!(
        "{CONTEXT}const it = new Image(); it.onload = () => [0, 9].forEach((x) => g.drawImage(it, x, 0)); it.src = 'gone.png';"
    );
    for code in [sketch, &page] {
        let later = frame(&mut open(code), 3);
        let found: Vec<_> = later.diagnostics.iter().map(|it| (it.code, it.severity)).collect();
        assert_eq!((later.draws.len(), &found[..]), (2, &[(Code::Unsupported, Severity::Warning)][..]));
    }
}

#[test]
fn a_fault_in_an_async_callback_is_not_lost() {
    assert_eq!(
        failure("async function setup() {\n createCanvas(9, 9);\n await loadImage('a.png');\n null.x;\n}")
            .span
            .line,
        4
    );
}

#[test]
fn of_two_canvases_the_one_with_the_model_is_shown() {
    let two = "const [a, b] = ['a', 'b'].map((id) => document.getElementById(id).getContext('2d'));
        a.fillRect(0, 0, 9, 9); b.translate(9, 9); b.rotate(0.5); b.fillRect(0, 0, 5, 5);";
    assert_eq!(angles(&trace(two)), [0.5]);
}

#[test]
fn moving_a_joint_again_and_again_gives_what_starting_with_it_gives() {
    let derivations = ["", "let b = 2 * a;", "let b = 0; setTimeout(() => b = a, 0);", "let b = 0; b += a;"];
    for derivation in derivations {
        let turn = if derivation.is_empty() { "a" } else { "a + b" };
        let code = format!(
            "let a = 0.5; {derivation}\nfunction setup() {{ createCanvas(99, 99); }}\n\
             function draw() {{ background(0); rotate({turn}); rect(0, 0, 9, 9); }}"
        );
        let mut session = open(&code);
        for (turn, time) in (1..12).map(|turn| (f64::from(turn) / 16.0, f64::from(turn / 6) / 10.0)) {
            let frame = |session: &mut hingebook::runtime::Session| {
                session.frame(&pose(&[("a", turn)]), time, hingebook::runtime::FRAME_BUDGET).args.clone()
            };
            session.frame(&pose(&[("a", turn - 1.0 / 16.0)]), time, hingebook::runtime::FRAME_BUDGET);
            assert_eq!(frame(&mut session), frame(&mut open(&code)), "{derivation} at {turn}");
        }
    }
}

#[test]
fn an_opaque_image_over_the_whole_canvas_leaves_nothing_of_earlier_frames() {
    use image::{DynamicImage, ImageFormat};
    let earlier_frames = |image: DynamicImage, format, draw: &str| {
        let mut file = std::io::Cursor::new(Vec::new());
        image.write_to(&mut file, format).unwrap();
        let code =
            crate::support::sketch("let sky; function preload() { sky = loadImage('sky.png'); }", draw);
        let source = Folder::of([("a.js".into(), code.into()), ("sky.png".into(), file.into_inner())])
            .likeliest_program();
        frame(&mut Session::open(source.unwrap()).unwrap(), 3).backdrop.len()
    };
    let (solid, whole) = (|| DynamicImage::new_rgb8(2, 2), "image(sky, 0, 0, 400, 400);");
    assert_eq!(
        [ImageFormat::Png, ImageFormat::Jpeg].map(|format| earlier_frames(solid(), format, whole)),
        [0, 0]
    );
    assert_eq!(earlier_frames(DynamicImage::new_rgba8(2, 2), ImageFormat::Png, whole), 3);
    for draw in [
        "image(sky, 0, 0, 400, 390);",
        "image(sky, 0, 0, 400, 400, 0, 0, 4, 4);",
        &format!("blendMode(ADD); {whole}"),
    ] {
        assert_eq!(earlier_frames(solid(), ImageFormat::Png, draw), 3, "{draw}");
    }
}

#[test]
fn strict_code_may_assign_to_what_a_window_already_has() {
    let code = format!(
        "{CONTEXT}class Bar {{ draw() {{ length = 40; name = 'bar'; g.fillRect(0, 0, length, 9); }} }} new Bar().draw();"
    );
    let drawn = trace(&code);
    assert_eq!((drawn.failure(), drawn.draws[0].shape.bounds().size().x), (None, 40.0));
}

#[test]
fn a_joint_s_comment_may_declare_a_name_that_a_window_has() {
    let drawn = trace(&format!("// @joint length 0..99 = 40\n{CONTEXT}g.fillRect(0, 0, length, 9);"));
    assert_eq!(drawn.draws[0].shape.bounds().size().x, 40.0);
    let mut session = open(&format!("// @joint length\n{CONTEXT}g.fillRect(0, 0, length, 9);"));
    let drawn = session.frame(&pose(&[("length", 25.0)]), 0.0, FRAME_BUDGET);
    assert_eq!(drawn.draws[0].shape.bounds().size().x, 25.0);
}
