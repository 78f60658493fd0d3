//! The rules of Processing and of a program's own matrices, and listings as slides print them.

use glam::{DMat4, DVec3};
use hingebook::analysis::Scene;
use hingebook::trace::{Action, Code, Colour, Kind, Pose};

use crate::support::{failure, matrices, open, problems, scene, trace};

fn symbols(scene: &Scene, part: usize) -> Vec<String> {
    scene.chain_of(part).links.iter().map(|link| scene.symbol(link, &Pose::new())).collect()
}

#[test]
fn in_processing_only_push_keeps_the_styles() {
    let sketch = trace(
        "fill(#FF0000); pushMatrix(); fill(0, 255, 0); popMatrix(); rect(0, 0, 9, 9); push(); fill(9); pop(); rect(0, 0, 9, 9);",
    );
    assert!(sketch.draws.iter().all(|draw| sketch.colour_of(draw) == Colour([0, 255, 0, 255])));
}

#[test]
fn processing_holds_32_pushes_and_then_throws() {
    let pushes = |count: u32| format!("for (int i = 0; i < {count}; i++) pushMatrix();\nrect(0, 0, 9, 9);");
    assert_eq!(trace(&pushes(32)).draws.len(), 1);
    assert_eq!((failure(&pushes(33)).code, trace(&pushes(33)).draws.len()), (Code::StackOverflow, 0));
}

#[test]
fn processing_keeps_its_camera_in_the_modelview_matrix() {
    let sketch = trace(
        "void setup() { size(200, 100, P3D); } void draw() { box(9); camera(0, 0, 50, 0, 0, 0, 0, 1, 0); box(9); resetMatrix(); box(9); }",
    );
    let eyes = [DVec3::new(100.0, 50.0, 50.0 / 30_f64.to_radians().tan()), DVec3::Z * 50.0, DVec3::ZERO];
    assert!(
        matrices(&sketch)
            .iter()
            .zip(eyes)
            .all(|(matrix, eye)| matrix.abs_diff_eq(DMat4::from_translation(-eye), 1e-6))
    );
}

const WAVE: &str = "mclear(); mpush(); m().rotateZ(bend); m().translate(2, 0, 0); transformAndRender(shape, m()); mpop(); transformAndRender(shape, m());";

#[test]
fn a_stack_in_an_array_makes_the_same_steps_whoever_defines_it() {
    let own = "const all = [new Matrix(), new Matrix()]; let top = 0;
        function m() { return all[top]; } function mclear() { top = 0; m().identity(); }
        function mpush() { if (top == 1) return false; all[++top].copy(all[top - 1]); return true; }
        function mpop() { if (top == 0) return false; top--; return true; }";
    let start = "let bend = 0.5; const shape = addNewGeometry().cube();";
    let programs = [
        format!("{start} function update(time) {{ {WAVE} }}"),
        format!("{own} {start} function update(time) {{ {WAVE} }}"),
        format!(
            "public class Wave extends Applet {{ double bend = 0.5; Geometry shape; public void initialize() {{ shape = addNewGeometry().cube(); }} public void update(double time) {{ {WAVE} }} }}"
        ),
    ];
    for code in programs {
        let scene = scene(&code);
        let calls: Vec<_> =
            scene.trace.steps.iter().map(|step| (step.call, scene.trace.depth(step))).collect();
        let wanted = [
            ("mclear", 0),
            ("mpush", 1),
            ("rotateZ", 1),
            ("translate", 1),
            ("transformAndRender", 1),
            ("mpop", 0),
            ("transformAndRender", 0),
        ];
        assert_eq!(calls, wanted, "{code}");
        assert_eq!(symbols(&scene, 0), ["Rz(bend)", "T(2, 0, 0)"]);
        assert_eq!(matrices(&scene.trace)[1], DMat4::IDENTITY);
    }
}

#[test]
fn the_array_has_a_hundred_slots_and_says_false_at_either_end() {
    let full = trace("let n = 0; while (mpush()) n++;\nconsole.log(n); while (mpop()) n--; console.log(n);");
    assert_eq!(
        (full.console.as_str(), problems(&full)),
        ("99\n0\n", vec![(Code::StackOverflow, 1), (Code::StackUnderflow, 2)])
    );
}

#[test]
fn products_remember_their_factors_and_are_counted() {
    let scene = scene(
        "let a = 30, b = 45; const [out, first, step, second] = [0, 0, 0, 0].map(matrix.create), cube = addNewGeometry().cube();
        matrix.rotate(first, a, 0, 0, 1); matrix.translate(step, 4, 0, 0); matrix.rotate(second, b, 0, 0, 1);
        cube.render(first);
        matrix.multiplySeries(out, first, step); matrix.multiplySeries(out, out, second, step);
        addNewGeometry().globe(8, 8).render(out);",
    );
    assert_eq!(symbols(&scene, 1), ["Rz(a)", "T(4, 0, 0)", "Rz(b)", "T(4, 0, 0)"]);
    assert_eq!(scene.hierarchy().items[1].parent, Some(0));
    assert!(scene.cost(None).contains("3 products, which is 192 multiplications and 144 additions"));
    let names: Vec<String> = scene
        .named_matrices(scene.trace.steps.len() - 1)
        .into_iter()
        .filter_map(|entry| entry.name)
        .collect();
    assert_eq!(names, ["out", "second", "step", "first"]);
}

#[test]
fn gl_matrix_gives_a_chain_whether_it_moves_the_points_or_the_canvas() {
    let by_points = "const at = (x, y) => vec2.transformMat3([], [x, y], top); ctx.beginPath(); ctx.moveTo(...at(0, 0)); ctx.lineTo(...at(40, 9)); ctx.stroke();";
    let by_canvas =
        "ctx.setTransform(top[0], top[1], top[3], top[4], top[6], top[7]); ctx.fillRect(0, 0, 40, 9);";
    for link in [by_points, by_canvas] {
        let scene = scene(&format!(
            "let a = 0.5, b = 0.25; function link(top) {{ {link} }}
            const stack = [mat3.fromTranslation(mat3.create(), [100, 50])];
            mat3.rotate(stack[0], stack[0], a); link(stack[0]);
            stack.unshift(mat3.clone(stack[0]));
            mat3.translate(stack[0], stack[0], [40, 0]); mat3.multiply(stack[0], stack[0], mat3.fromRotation(mat3.create(), b)); link(stack[0]);"
        ));
        assert_eq!(symbols(&scene, 1), ["T(100, 50)", "R(a)", "T(40, 0)", "R(b)"]);
        assert_eq!(scene.hierarchy().items[1].parent, Some(0));
        assert!(scene.trace.draws[1].shape.bounds().max.abs_diff_eq(DVec3::new(40.0, 9.0, 0.0), 1e-3));
    }
}

#[test]
fn a_slide_runs_as_printed_in_any_language() {
    let slides = [
        "void robot_arm() {\n  glRotatef(theta, 0.0, 1.0, 0.0);\n  base();\n  ...\n  glTranslatef(0.0, h1, 0.0);\n  glRotatef(−phi, 0.0, 0.0, 1.0);\n  lower_arm();\n}",
        "function robotArm(theta) {\n  g.rotate(theta);\n  base(“it”);\n  …\n  g.translate(0, h1);\n  g.rotate(–phi);\n  lower_arm();\n}",
        "void robotArm() {\n  rotate(theta);\n  base();\n  ...\n  translate(0, h1);\n  rotate(−phi);\n  lower_arm();\n}",
    ];
    for slide in slides {
        let joints: Vec<_> =
            open(slide).joints().iter().map(|joint| (joint.name.clone(), joint.kind.name())).collect();
        assert_eq!(
            joints,
            [("theta".into(), "angle"), ("h1".into(), "length"), ("phi".into(), "angle")],
            "{slide}"
        );
        let scene = scene(slide);
        assert_eq!(scene.hierarchy().outline(), "base\n  lower_arm\n");
        let (trace, drawn) =
            (&scene.trace, |step: &&hingebook::trace::Step| step.action.kind() == Kind::Draw);
        assert_eq!(
            trace
                .steps
                .iter()
                .filter(drawn)
                .map(|step| (trace.call_name(step), trace.line(step)))
                .collect::<Vec<_>>(),
            [("base", 3), ("lower_arm", 7)]
        );
        // Each stands clear of the other, and is not lost beside the gap between them.
        let (side, gap) =
            (trace.draws[0].shape.bounds().size().x, matrices(trace)[1].w_axis.truncate().length());
        assert!(side < gap && side > gap / 4.0);
    }
}

#[test]
fn a_display_list_plays_back_at_its_own_lines() {
    let trace = trace(
        "const list = glGenLists(1);\nglNewList(list, GL_COMPILE);\nglTranslatef(1, 0, 0);\nglutSolidCube(1);\nglEndList();\nglCallList(list);\nglCallList(list);",
    );
    let draws = trace.steps.iter().filter(|step| matches!(step.action, Action::Draw(_)));
    assert_eq!(
        draws
            .map(|step| (trace.line(step), trace.matrix(step.state.model.current).w_axis.x))
            .collect::<Vec<_>>(),
        [(4, 1.0), (4, 2.0)]
    );
}

#[test]
fn a_watched_node_shows_its_fields_and_links() {
    let scene = scene(
        "typedef struct N { const char *name; float size; struct N *next; } N;\nN b = { \"hand\", 2, 0 }, a = { \"arm\", 1, &b };
        void show(N *node) { // @watch node\n if (!node) return; glPushMatrix(); glutSolidCube(node->size); glPopMatrix(); show(node->next); }\nshow(&a);",
    );
    let fields =
        scene.trace.watched(scene.trace.steps[1].scope).map(|(name, value)| format!("{name} {value}"));
    assert_eq!(fields.collect::<Vec<_>>(), ["node arm", "size 1", "next → hand"]);
}

#[test]
fn a_bad_pointer_or_index_in_c_is_a_runtime_error_at_its_line() {
    for fault in [
        "int *p = 0;\n*p = 1;",
        "int a[2];\na[2] = 1;",
        "struct S { int x; } *s = 0;\nglRotatef(s->x, 0, 0, 1);",
    ] {
        let reason = failure(&format!("#include <GL/glut.h>\nint main() {{ {fault} }}"));
        assert!(
            reason.code == Code::Runtime && reason.span.line == 3 && !reason.message.contains('$'),
            "{reason:?}"
        );
    }
}

#[test]
fn a_canvas_has_the_background_that_its_page_gives_it() {
    let cases = [
        ("<style>canvas { margin: 0; background-color: #666 }</style>", "", Some([102, 102, 102, 255])),
        ("<style>#c { background: red } canvas { background: blue }</style>", "", Some([255, 0, 0, 255])),
        ("<style>/* x */ html, body { background: black; }</style><body>", "", Some([0, 0, 0, 255])),
        ("<body style='background: black'><div style='background: lime'>", "", Some([0, 255, 0, 255])),
        (
            "<style>canvas { background: red }</style>",
            "c.style.backgroundColor = 'blue';",
            Some([0, 0, 255, 255]),
        ),
        (
            "<style>.on { background: red }</style>",
            "c.className = 'on'; document.body.style.background = 'blue';",
            Some([255, 0, 0, 255]),
        ),
        ("<style>canvas:hover, p { background: red }</style>", "", None),
        ("<style>@import url(f?w=4;7); canvas { background: red }</style>", "", Some([255, 0, 0, 255])),
        ("<style>@media print { p { margin: 0 } canvas { background: red } }</style>", "", None),
        (
            "<style>@supports (a:b) { @media print { p { margin: 0 } canvas { background: red } } }</style>",
            "",
            None,
        ),
        (
            "<style>@layer a { @media print { p { margin: 0 } } } canvas { background: red }</style>",
            "",
            Some([255, 0, 0, 255]),
        ),
        ("<style>p { cursor: url(a@2x.png) } canvas { background: red }</style>", "", Some([255, 0, 0, 255])),
    ];
    for (markup, script, expected) in cases {
        let page = format!(
            "{markup}<canvas id=c></canvas><script>const c = document.getElementById('c');
c.getContext('2d').fillRect(0, 0, 9, 9); {script}</script>"
        );
        assert_eq!(trace(&page).background.map(|colour| colour.0), expected, "{markup}");
    }
}

/// The window is 1000 by 700, and a canvas is 300 by 150 unless it is told otherwise.
#[test]
fn a_script_measures_the_size_that_css_gives_its_canvas() {
    let cases = [
        (
            "<style>#c { width: 50%; height: 600px; border-width: 1px } canvas { height: 9px }</style>",
            [500.0, 600.0],
        ),
        ("<style>canvas { width: 80vw; height: 50vh }</style>", [800.0, 350.0]),
        ("<style>canvas { width: 600px }</style>", [600.0, 300.0]),
        (
            "<style>canvas { width: 50%; height: 50% }</style><div style='width: 400px; height: 200px'>",
            [200.0, 100.0],
        ),
        ("<style>canvas { max-width: 900px; height: 100% }</style><div>", [300.0, 150.0]),
    ];
    for (markup, expected) in cases {
        let page = format!(
            "{markup}<canvas id=c></canvas><script>const c = document.getElementById('c');
[c.width, c.height] = [c.clientWidth, c.getBoundingClientRect().height];
c.getContext('2d').fillRect(0, 0, 9, 9);</script>"
        );
        assert_eq!(trace(&page).canvas.to_array(), expected, "{markup}");
    }
}

#[test]
fn a_closed_curve_runs_on_through_its_last_point_to_its_first() {
    let corners = "vertex(0, 0); curveVertex(40, 0); curveVertex(40, 40); curveVertex(0, 40);";
    let trace = trace(&crate::support::sketch("", &format!("beginShape(); {corners} endShape(CLOSE);")));
    let hingebook::trace::Shape::Path(path) = &trace.draws[0].shape else { panic!("no path") };
    let points: Vec<_> =
        path.elements().iter().filter_map(|it| it.end_point()).map(|it| (it.x, it.y)).collect();
    assert_eq!([points[0], points[points.len() - 1]], [(40.0, 0.0), (0.0, 0.0)]);
    // Midway between two points, a Catmull-Rom spline is 9/16 of each less 1/16 of each neighbour.
    assert!(points.contains(&(20.0, 45.0)) && points.contains(&(-2.5, 20.0)));
}

#[test]
fn a_sketch_may_call_its_factories_with_new_and_goes_on_without_a_panorama() {
    let draw = "panorama(null); const at = new createVector(3, 4); fill(new color(0, 9, 0)); circle(0, 0, 2 * at.mag());";
    let trace = trace(&crate::support::sketch("", draw));
    assert_eq!(trace.draws[0].shape.bounds().size().x.round(), 10.0);
    assert_eq!(trace.colour_of(&trace.draws[0]), Colour([0, 9, 0, 255]));
    assert_eq!(trace.diagnostics.len(), 1);
}

#[test]
fn a_palette_mixes_the_stops_on_either_side() {
    let colour = |at: f64| {
        let draw = format!(
            "fill(paletteLerp([['black', 0], ['#c80000', 0.5], ['blue', 1]], {at})); circle(0, 0, 9);"
        );
        let trace = trace(&crate::support::sketch("", &draw));
        trace.colour_of(&trace.draws[0]).0
    };
    assert_eq!([-1.0, 0.25, 2.0].map(colour), [[0, 0, 0, 255], [100, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_shape_that_is_ended_at_each_vertex_keeps_growing() {
    let draw = "beginShape(); for (let i = 0; i < 4; i++) { vertex(10 * i, i * i); endShape(); }";
    let trace = trace(&crate::support::sketch("", draw));
    assert_eq!(trace.draws.last().unwrap().shape.bounds().size(), DVec3::new(30.0, 9.0, 0.0));
}
