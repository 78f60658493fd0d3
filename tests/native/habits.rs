//! Habits of students' programs: loaders, libraries, pages and sliders.

use glam::{DMat4, DVec3};
use hingebook::runtime::{FRAME_BUDGET, Moment};
use hingebook::trace::{Code, JointKind, Pose, Severity, Shape, Unit};

use crate::hierarchy::tree;
use crate::support::{failure, matrices, open, pose, problems, trace};

/// A whole GLUT program. Its first line is the one after `globals`.
fn glut(globals: &str, set_up: &str, display: &str) -> String {
    format!(
        "#include <GL/glut.h>\n{globals}\nvoid display() {{ {display} }}\n\
        int main() {{ glutCreateWindow(\"\"); {set_up} glutDisplayFunc(display); glutMainLoop(); }}"
    )
}

fn printed(code: &str) -> String {
    let trace = trace(code);
    assert_eq!(trace.failure(), None, "{code}");
    trace.console.trim().to_owned()
}

#[test]
fn a_program_that_gives_up_for_want_of_a_texture_goes_on() {
    for loader in [
        "Image *load() { FILE *f = fopen(\"a.bmp\", \"rb\"); if (!f) { puts(\"no\"); exit(1); } return new Image; }",
        "Image *load() { FILE *f = fopen(\"a.bmp\", \"rb\"); if (!f) return NULL; return new Image; }",
        "Image *load() { ifstream in; in.open(\"a.bmp\", ifstream::binary); assert(!in.fail()); return 0; }",
        "Image *load() { FILE *f = fopen(\"a.ppm\", \"r\"); while (fgetc(f) != 10) {} return 0; }",
        "#include \"stb_image.h\"\nImage *load() { int n; stbi_image_free(stbi_load(\"a\", &n, &n, &n, STBI_rgb)); return new Image; }",
    ] {
        let globals = format!("struct Image {{ int width; }};\n{loader}\nint width;");
        let set_up = "width = load()->width; PlaySound(TEXT(\"a.wav\"), NULL, SND_ASYNC | SND_LOOP);";
        let trace = trace(&glut(&globals, set_up, "glutSolidCube(1);"));
        assert_eq!((trace.failure(), trace.draws.len(), trace.diagnostics.len()), (None, 1, 1), "{loader}");
    }
    assert!(trace(&glut("", "exit(1);", "glutSolidCube(1);")).draws.is_empty());
}

#[test]
fn what_is_unsupported_matters_only_once_it_is_reached() {
    for statement in ["float f; int i = *(int *) &f;", "union { int a; } u; u.a = 1;", "goto in; { in: ; }"] {
        let globals = format!("void odd() {{ {statement} }}");
        assert_eq!(trace(&glut(&globals, "", "glutSolidCube(1);")).draws.len(), 1);
        let reason = failure(&glut(&globals, "", "odd();"));
        assert_eq!((reason.code, reason.span.line), (Code::Unsupported, 2), "{statement}");
    }
}

#[test]
fn an_index_that_is_one_out_is_an_error_that_the_program_survives() {
    let trace = trace(&glut(
        "float at[2] = {1, 2};",
        "",
        "glLoadIdentity(); at[2] = 5; glTranslatef(at[1] + at[2], 0, 0); glutSolidCube(1);",
    ));
    assert_eq!(
        (problems(&trace), trace.failure(), matrices(&trace)[0].w_axis.x),
        (vec![(Code::Runtime, 3)], None, 2.0)
    );
    assert_eq!(trace.diagnostics[0].severity, Severity::Error);
    assert_eq!(failure(&glut("float at[2];", "", "at[3] = 5;")).code, Code::Runtime);
}

#[test]
fn clearing_inside_scissors_leaves_the_model() {
    let trace = trace("glutSolidCube(1); glEnable(GL_SCISSOR_TEST); glClear(GL_COLOR_BUFFER_BIT);");
    assert_eq!(trace.visible_draws().count(), 1);
}

#[test]
fn glm_makes_the_matrices_that_opengl_does() {
    let both = trace(
        "#include <glm/glm.hpp>
         gluPerspective(50, 2, 1, 9); glOrtho(-1, 2, -3, 4, 1, 5); gluLookAt(1, 2, 3, 0, 1, 0, 0, 1, 0);
         glTranslatef(2, 4, 6); glRotatef(40, 1, 2, 2); glScalef(1, 2, 3); glutSolidCube(1);
         glm::vec3 v(1, 2, 3), up = glm::cross(glm::vec3(0, 0, 1), glm::vec3(1, 0, 0));
         glm::mat4 m = glm::perspective(glm::radians(50.0f), 2.0f, 1.0f, 9.0f) * glm::ortho(-1.f, 2.f, -3.f, 4.f, 1.f, 5.f);
         m *= glm::lookAt(v, up, up);
         m = glm::rotate(glm::translate(m, 2.0f * v), glm::pi<float>() * 2 / 9, glm::vec3(1, 2, 2));
         glLoadMatrixf(glm::value_ptr(glm::scale(m, v))); glutSolidCube(1);",
    );
    let found = matrices(&both);
    assert!(found.len() == 2 && found[0].abs_diff_eq(found[1], 1e-4), "{found:?} {:?}", both.diagnostics);
}

#[test]
fn clocks_and_distributions_of_cpp_work() {
    let code = "#include <chrono>
        using namespace std::chrono;
        std::chrono::steady_clock::time_point start = steady_clock::now();
        auto later = start + milliseconds(1500);
        std::chrono::duration<float> passed = later - start;
        std::random_device device; std::mt19937 engine(device());
        std::uniform_int_distribution<> die(4, 4);
        printf(\"%g %d %d\", passed.count(), (int) duration_cast<seconds>(later - start).count(), die(engine));";
    assert_eq!(printed(code), "1.5 1 4");
}

#[test]
fn evaluators_follow_the_bezier_curve() {
    let trace = trace(
        "float points[3][3] = {{0, 0, 0}, {1, 2, 0}, {2, 0, 0}}, patch[2][2][3] = {{{0, 0, 0}, {0, 3, 0}}, {{2, 0, 0}, {2, 3, 4}}};
         glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 3, &points[0][0]); glMapGrid1f(2, 0, 1); glEvalMesh1(GL_LINE, 0, 2);
         glMap2f(GL_MAP2_VERTEX_3, 0, 1, 6, 2, 0, 1, 3, 2, &patch[0][0][0]);
         glBegin(GL_POINTS); glEvalCoord2f(0.5, 0.5); glEnd();",
    );
    let corners: Vec<DVec3> = trace.draws.iter().map(|draw| draw.shape.bounds().max).collect();
    assert_eq!(corners, [DVec3::new(2.0, 1.0, 0.0), DVec3::new(1.0, 1.5, 1.0)]);
}

#[test]
fn a_point_is_projected_to_the_window_and_back() {
    let code = "double model[16], lens[16], x, y, z; int port[4] = {0, 0, 200, 100};
        glTranslatef(0, 0, -2); glGetDoublev(GL_MODELVIEW_MATRIX, model);
        glLoadIdentity(); glFrustum(-1, 1, -1, 1, 1, 3); glGetDoublev(GL_MODELVIEW_MATRIX, lens);
        gluProject(1, 1, 0, model, lens, port, &x, &y, &z); printf(\"%g %g %g \", x, y, z);
        gluUnProject(x, y, z, model, lens, port, &x, &y, &z); printf(\"%g %g\", x, y);";
    assert_eq!(printed(code), "150 75 0.75 1 1");
}

#[test]
fn a_quadric_between_begin_and_end_is_drawn() {
    let trace = trace("glBegin(GL_POLYGON); gluSphere(gluNewQuadric(), 1, 8, 8); glEnd();");
    assert!(
        matches!(trace.draws[..], [ref only] if matches!(only.shape, Shape::Mesh { solid: Some(_), .. }))
    );
}

#[test]
fn a_sketch_has_the_small_classes_of_java() {
    let code = "// @language java
        import java.awt.*; import java.util.*;
        Rectangle a = new Rectangle(0, 0, 4, 4); Point p = new Point(3, 4);
        println(a.intersects(new Rectangle(p.x, 0, 1, 1)), a.contains(p.x, p.y), p.distance(new Point()));
        println(Calendar.getInstance().get(Calendar.MINUTE) == new Date().getMinutes());";
    assert_eq!(printed(code), "true false 5.0\ntrue");
}

#[test]
fn a_p5_vector_is_not_spoilt_by_an_infinite_factor() {
    let trace = trace(
        "translate(createVector(3, 4).mult(1 / 0).add(createVector(0, 0).setMag(1 / 0))); rect(0, 0, getFrameRate(), 1);",
    );
    assert_eq!((matrices(&trace)[0].w_axis.x, problems(&trace)), (3.0, vec![]));
}

#[test]
fn a_model_whose_only_angle_turns_the_view_gets_sliders_that_bend_it() {
    let display = "glLoadIdentity(); glRotatef(yaw, 0, 1, 0); glutSolidCube(1); glRotatef(30, 0, 0, 1); glutSolidCube(1);";
    let session = open(&glut("float yaw = 9;", "", display));
    let names: Vec<&str> = session.joints().iter().map(|joint| joint.name.as_str()).collect();
    assert!(matches!(names[..], ["yaw", slider] if slider.starts_with("glRotatef@")), "{names:?}");
}

#[test]
fn a_page_is_loaded_although_its_script_has_thrown() {
    let trace = trace(
        "<canvas id=c></canvas><script>\nwindow.onload = () => c.getContext('2d').fillRect(0, 0, 9, 9);\nslip();</script>",
    );
    assert_eq!((trace.draws.len(), problems(&trace)), (1, vec![(Code::Runtime, 3)]));
}

#[test]
fn a_slider_is_listed_although_the_first_frame_is_too_long_to_reach_it() {
    let session = open(
        "let bend; function setup() { createCanvas(9, 9); bend = createSlider(0, 3, 1); }
function draw() { for (let i = 0; i < 21000; i++) point(1, 1); rotate(bend.value()); point(2, 2); }",
    );
    assert!(session.joints().iter().any(|joint| joint.name == "bend"));
}

#[test]
fn a_pasted_copy_of_gl_matrix_is_run_and_its_matrices_keep_their_factors() {
    let copy = crate::support::read("node_modules/gl-matrix/gl-matrix-min.js");
    let page = format!(
        "<canvas id=c></canvas><script>{copy}</script><script>const m = mat3.create(); mat3.rotate(m, m, 1); const g = c.getContext('2d'); g.setTransform(m[0], m[1], m[3], m[4], m[6], m[7]); g.fillRect(0, 0, 9, 9);</script>"
    );
    assert!(open(&page).joints().iter().any(|joint| joint.name.starts_with("rotate@")));
}

#[test]
fn a_sketch_can_be_reached_through_this_and_start_a_thread() {
    let code =
        "class Rig { PApplet app; Rig(PApplet app) { this.app = app; app.registerMethod(\"pre\", this); }
void pre() { print(app.width); } }
void load() { print(1); }
void setup() { size(70, 9); new Rig(this); thread(\"load\"); } void draw() { rect(0, 0, 1, 1); }";
    assert_eq!(printed(code), "170");
}

#[test]
fn the_fields_of_a_global_object_are_joints_also_on_the_projection_stack() {
    let globals = "struct Arm { float hip, knee; Arm() : hip(5), knee(9) {} }; Arm *arm = new Arm();";
    let display = "glMatrixMode(GL_PROJECTION); glLoadIdentity();
glRotatef(arm->hip, 0, 0, 1); glutSolidCube(1); glTranslatef(1, 0, 0);
glRotatef(arm->knee, 0, 0, 1); glutSolidCube(2); glutSolidSphere(1, 8, 8);";
    let code = glut(globals, "", display);
    assert_eq!(
        open(&code).joints().iter().map(|joint| &*joint.name).collect::<Vec<_>>(),
        ["arm.hip", "arm.knee"]
    );
    assert_eq!(tree(&code), "arm.hip(arm.knee(sphere))");
}

#[test]
fn a_slider_outlasts_a_variable_of_its_name() {
    let page = r#"<canvas></canvas><input type="range" id="reach" min="10" max="90" value="30"><script>
const ctx = document.querySelector("canvas").getContext("2d"), slider = document.getElementById("reach");
function paint() { const reach = parseInt(slider.value); ctx.fillRect(reach, 0, 9, 9); requestAnimationFrame(paint); }
paint();</script>"#;
    assert!(open(page).joints().iter().any(|joint| joint.name == "reach" && joint.max == 90.0));
}

#[test]
fn the_canvas_with_the_model_is_shown_even_if_it_waits_for_a_frame() {
    let page = r#"<canvas id="a"></canvas><canvas id="b"></canvas><script>
const [a, b] = ["a", "b"].map((id) => document.getElementById(id).getContext("2d"));
a.fillRect(0, 0, 9, 9);
requestAnimationFrame(() => { b.translate(5, 0); b.translate(0, 7); b.fillRect(0, 0, 2, 2); });</script>"#;
    assert_eq!(matrices(&trace(page)), [DMat4::from_translation(DVec3::new(5.0, 7.0, 0.0))]);
}

#[test]
fn a_line_that_starts_before_its_turn_stands_in_the_turned_axes() {
    let code = "ctx.beginPath(); ctx.moveTo(0, 0); ctx.rotate(0.5); ctx.lineTo(9, 0); ctx.stroke();";
    assert!(matrices(&trace(code))[0].abs_diff_eq(DMat4::from_rotation_z(0.5), 1e-12));
}

#[test]
fn glut_writes_an_array_of_characters_as_its_text() {
    let display =
        "unsigned char noon[4] = \"12\"; glRasterPos2f(0, 0); glutBitmapString(GLUT_BITMAP_9_BY_15, noon);";
    let trace = trace(&glut("", "wglUseFontBitmaps(wglGetCurrentDC(), 0, 128, 1);", display));
    assert_eq!((trace.failure(), &*trace.labels[0].text), (None, "12"));
}

#[test]
fn an_angle_that_has_no_value_yet_gets_a_slider() {
    let code = "let wave; function setup() { createCanvas(99, 99); }
function draw() { rotate(wave); rect(0, 0, 9, 1); }";
    let mut session = open(code);
    assert_eq!(session.joints()[0].name, "rotate@2");
    let turned = session.frame(&pose(&[("rotate@2", 0.5)]), 0.0, FRAME_BUDGET);
    assert!(matrices(&turned)[0].abs_diff_eq(DMat4::from_rotation_z(0.5), 1e-12));
}

#[test]
fn a_blank_page_is_woken_by_its_mouse_or_else_by_a_button() {
    let page = |rest: &str| {
        let draw = "function show(size) { ctx.rotate(1); ctx.fillRect(0, 0, size, 9); }";
        format!(
            "<canvas id=c width=200></canvas><button id=help>Help</button><button id=go>Start</button>
<script>const ctx = c.getContext('2d'); {draw} help.onclick = () => {{}}; {rest}</script>"
        )
    };
    let by_mouse = page("c.onmousemove = (event) => show(Math.floor(event.clientX / 30));");
    assert_eq!(trace(&by_mouse).draws[0].shape.bounds().size().x, 3.0);
    assert_eq!(trace(&by_mouse).diagnostics, []);
    assert!(open(&by_mouse).joints().iter().any(|joint| joint.name == "mouseX"));
    let by_button = trace(&page("go.onclick = () => show(7);"));
    assert_eq!(by_button.draws.len(), 1);
    assert!(by_button.diagnostics[0].message.contains("until “Start” is pressed"));
}

#[test]
fn an_angle_that_the_program_steps_is_no_speed_and_keeps_its_unit() {
    let code = "let swing = 0, lap = 0;
function setup() { createCanvas(400, 400); angleMode(DEGREES); }
function draw() {
  translate(90 * cos(lap), 0); rotate(swing); rect(0, 0, 9, 9); rotate(10 * swing); rect(0, 0, 5, 5);
  swing += 1; lap += 2;
}";
    let kinds: Vec<_> = open(code).joints().iter().map(|joint| (joint.name.clone(), joint.kind)).collect();
    assert!(kinds.contains(&("swing".into(), JointKind::Angle(Unit::Degrees))), "{kinds:?}");
    assert!(kinds.contains(&("lap".into(), JointKind::Angle(Unit::Degrees))), "{kinds:?}");
}

#[test]
fn a_matrix_that_is_added_to_for_many_frames_keeps_its_numbers() {
    let code = "const box = addNewGeometry().cube(), spun = new Matrix(), step = new Matrix().rotateZ(0.001);
spun.set(0, 3, 5);
function update() {
  for (let i = 0; i < 300; i++) spun.rotateZ(0.001);
  for (let i = 0; i < 300; i++) spun.copy(new Matrix().copy(spun).multiply(step));
  for (let i = 0; i < 300; i++) spun.rotateZ(0.001);
  transformAndRender(box, spun);
}";
    let trace = open(code).frame_at(&Pose::new(), Moment::Frame(3), FRAME_BUDGET);
    let wanted = DMat4::from_translation(5.0 * DVec3::X) * DMat4::from_rotation_z(4.0 * 0.9);
    assert!(trace.matrix(trace.draws[0].node).abs_diff_eq(wanted, 1e-9), "{:?}", trace.diagnostics);
}

#[test]
fn a_program_that_never_turns_gets_sliders_that_slide_it() {
    let session = open(
        "function setup() { createCanvas(99, 99); }\nfunction draw() { translate(9, 0); rect(0, 0, 9, 9); }",
    );
    let names: Vec<&str> = session.joints().iter().map(|joint| joint.name.as_str()).collect();
    assert_eq!(names, ["translate@2.x", "translate@2.y"]);
}
