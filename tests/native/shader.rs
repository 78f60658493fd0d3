//! WebGL, and the matrices that a program computes for itself.

use glam::{DMat4, DVec3};
use hingebook::analysis::{Scene, Space};
use hingebook::examine::find_mistakes;
use hingebook::program::Folder;
use hingebook::render::View;
use hingebook::runtime::{FRAME_BUDGET, Session};
use hingebook::trace::{Code, Colour, Pose, Shading, Shape, Trace};

use crate::support::{failure, matrices, open, pose, posed, problems, scene, trace};

/// Its names say nothing of what its functions do.
const LIBRARY: &str = "const f1 = (x, y, z) => [1,0,0,0, 0,1,0,0, 0,0,1,0, x,y,z,1], f2 = (x, y, z) => [x,0,0,0, 0,y,0,0, 0,0,z,0, 0,0,0,1]; \
    function f3(a) { const c = Math.cos(a), s = Math.sin(a); return [c,s,0,0, -s,c,0,0, 0,0,1,0, 0,0,0,1]; } \
    function f4(a, b) { return a.map((_, i) => [0,1,2,3].reduce((sum, k) => sum + a[4 * k + i % 4] * b[(i & 12) + k], 0)); } \
    function f5(m, a) { f4(m, f3(a)).forEach((it, i) => (m[i] = it)); } \
    function f6(t, r, n, f) { const c = 1 / Math.tan(t / 2); return [c/r,0,0,0, 0,c,0,0, 0,0,(n+f)/(n-f),-1, 0,0,2*n*f/(n-f),0]; }";
const PLAIN: &str = "attribute vec3 p; uniform mat4 m; void main() { gl_Position = m * vec4(p, 1.0); }";
const WHITE: &str = "void main() { gl_FragColor = vec4(1); }";

/// A page whose own `code` starts on line 2. `draw` takes the uniform `m`, and draws a triangle.
fn page_with(vertex: &str, fragment: &str, code: &str) -> String {
    format!(
        "<canvas></canvas><script>{LIBRARY} const gl = document.querySelector('canvas').getContext('webgl2'), program = gl.createProgram(); \
        [[gl.VERTEX_SHADER, `{vertex}`], [gl.FRAGMENT_SHADER, `{fragment}`]].forEach(([type, text]) => {{ const it = gl.createShader(type); \
        gl.shaderSource(it, text); gl.compileShader(it); gl.attachShader(program, it); }}); gl.linkProgram(program); gl.useProgram(program); \
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer()); gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0,0,0, .2,0,0, 0,.1,0]), gl.STATIC_DRAW); \
        gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0); gl.enableVertexAttribArray(0); const at = (name) => gl.getUniformLocation(program, name); \
        function draw(m) {{ gl.uniformMatrix4fv(at('m'), false, new Float32Array(m)); gl.drawArrays(gl.TRIANGLES, 0, 3); }}
{code}</script>"
    )
}

fn page(code: &str) -> String {
    page_with(PLAIN, WHITE, code)
}

fn chain(scene: &Scene, part: usize) -> String {
    scene
        .chain_of(part)
        .links
        .iter()
        .map(|link| scene.symbol(link, &Pose::new()))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Where the first draw's corners are in clip space.
fn corners(trace: &Trace) -> Vec<DVec3> {
    let draw = &trace.draws[0];
    let whole =
        trace.matrix(trace.steps[draw.step as usize].state.projection.current) * trace.matrix(draw.node);
    let Shape::Mesh { mesh, .. } = &draw.shape else { panic!() };
    (0..3).map(|index| whole.project_point3(mesh.position(index))).collect()
}

#[test]
fn a_chain_outlasts_every_kind_of_copy_even_with_its_joint_at_zero() {
    for copy in [
        "child",
        "child.slice()",
        "[...child]",
        "Array.from(child)",
        "child.map((it) => it)",
        "JSON.parse(JSON.stringify(child))",
    ] {
        let scene = scene(&page(&format!(
            "let a = 0; const parent = f1(0.5, 0, 0), child = f4(parent, f3(a)); draw(parent); draw({copy});"
        )));
        assert_eq!([chain(&scene, 0), chain(&scene, 1)], ["T(0.5, 0, 0)", "T(0.5, 0, 0) Rz(a)"], "{copy}");
    }
}

#[test]
fn a_function_that_turns_by_a_variable_is_not_taken_for_a_copy() {
    let scene =
        scene(&page("let a = 0; function bent(m) { return f4(m, f3(a)); } draw(bent(f1(0.5, 0, 0)));"));
    assert_eq!(chain(&scene, 0), "T(0.5, 0, 0) Rz(a)");
}

#[test]
fn a_wrong_function_and_a_changed_entry_are_drawn_as_they_are() {
    let skewed =
        "function turn(a) { const m = f3(a); m[4] *= 0.9; return m; } draw(f4(f1(0.5, 0, 0), turn(1)));";
    let mut expected = DMat4::from_rotation_z(1.0);
    expected.y_axis.x *= 0.9;
    let scene = scene(&page(skewed));
    assert!(matrices(&scene.trace)[0].abs_diff_eq(DMat4::from_translation(0.5 * DVec3::X) * expected, 1e-6));
    assert_eq!(chain(&scene, 0), "T(0.5, 0, 0) M2");

    // It is a rotation for the values that are tried, and not for these.
    let fickle = "function turn(a) { return f3(a < 0 ? 2 * a : a); } draw(turn(-0.3)); const m = f1(1, 0, 0); m[13] = 0.25; draw(m);";
    let found = matrices(&trace(&page(fickle)));
    assert!(found[0].abs_diff_eq(DMat4::from_rotation_z(-0.6), 1e-6));
    assert_eq!(found[1], DMat4::from_translation(DVec3::new(1.0, 0.25, 0.0)));
}

#[test]
fn an_array_is_a_stack_and_without_one_the_matrices_go_by_their_names() {
    let stacked = trace(&page(
        "const saved = []; let m = f1(0.1, 0, 0); saved.push(m); m = f4(m, f3(1)); draw(m); m = saved.pop(); draw(m);",
    ));
    assert_eq!(
        stacked
            .draws
            .iter()
            .map(|draw| stacked.depth(&stacked.steps[draw.step as usize]))
            .collect::<Vec<_>>(),
        [1, 0]
    );

    let scene = scene(&page(
        "const all = []; const body = f1(0.1, 0, 0); all.push(body); const arm = body.slice(); f5(arm, 1); draw(arm);",
    ));
    let entries = scene.named_matrices(scene.trace.steps.len() - 1);
    let made: Vec<_> =
        entries.iter().map(|it| (it.name.as_deref(), it.source.as_ref().map(|it| &*it.0))).collect();
    assert_eq!(made, [(Some("arm"), Some("body")), (Some("body"), None)]);
    assert_eq!(scene.recipe(&entries[0], Space::WithCamera).links.len(), 1);
}

#[test]
fn steps_are_at_the_programs_lines_and_a_fixed_turn_gets_a_slider() {
    let library = format!(
        "{}\nfunction rotateThenMove(m, a) {{ return f4(f4(m, f3(a)), f1(0.5, 0, 0)); }}",
        LIBRARY.replace("} ", "}\n")
    );
    let code = "const rotate = f3;\ndraw(rotateThenMove(f2(1, 1, 1), 1));\ndraw(rotate(0.25));";
    let html = page(code).replace(&format!("<script>{LIBRARY}"), "<script src=lib.js></script><script>");
    let source = Folder::of([("index.html".into(), html.into()), ("lib.js".into(), library.into())])
        .likeliest_program()
        .unwrap();
    let mut session = Session::open(source.clone()).unwrap();
    let trace = session.frame(&pose(&[("rotate@4", 0.5)]), 0.0, FRAME_BUDGET);
    assert!(
        trace.steps.len() > 5
            && trace.steps.iter().all(|step| source.file_at(trace.row(step)).name == "index.html")
    );
    assert!(session.joints().iter().any(|joint| joint.name == "rotate@4"));
    assert!(matrices(&trace)[1].abs_diff_eq(DMat4::from_rotation_z(0.75), 1e-6));
}

#[test]
fn the_camera_is_told_from_the_model_in_one_matrix() {
    let look = "function f7(ex, ey, ez, x, y, z, ux, uy, uz) { return glMatrix.mat4.lookAt([], [ex, ey, ez], [x, y, z], [ux, uy, uz]); }";
    let scene = scene(&page(&format!(
        "{look} draw(f4(f4(f6(1, 2, 1, 9), f7(1, 2, 5, 0, 0, 0, 0, 1, 0)), f1(0.5, 0, 0)));"
    )));
    assert_eq!(chain(&scene, 0), "T(0.5, 0, 0)");
    assert!(
        scene
            .world
            .eye_from_world
            .unwrap()
            .inverse()
            .w_axis
            .truncate()
            .abs_diff_eq(DVec3::new(1.0, 2.0, 5.0), 1e-9)
    );
}

#[test]
fn vertices_go_where_the_shader_puts_them() {
    let turned = |point: DVec3| DMat4::from_rotation_z(0.5).transform_point3(point);
    type Placing<'a> = &'a dyn Fn(DVec3) -> DVec3;
    let cases: [(&str, Placing, bool); 7] = [
        ("gl_Position = (other * m) * vec4(p, 1);", &|p| turned(p) + DVec3::X, false),
        (
            "vec3 q = (m * vec4(p, 1.)).xyz; gl_Position = other * vec4(q, 1.0);",
            &|p| turned(p) + DVec3::X,
            false,
        ),
        ("gl_Position = vec4(p, 1) * m;", &|p| DMat4::from_rotation_z(-0.5).transform_point3(p), false),
        ("gl_Position = m * vec4(TWICE(p) + shift, 1);", &|p| turned(2.0 * p + 0.25 * DVec3::Y), false),
        (
            "gl_Position = m * vec4(p, 1); gl_Position.y = -gl_Position.y;",
            &|p| turned(p) * DVec3::new(1.0, -1.0, 1.0),
            false,
        ),
        (
            "vec4 q = vec4(p, 1); for (int i = 0; i < 2; i++) if (i > 0) place(q); gl_Position = q;",
            &turned,
            false,
        ),
        (
            "gl_Position = m * vec4(p.x, sin(p.x * 9.0), 0, 1);",
            &|p| turned(DVec3::new(p.x, (9.0 * p.x).sin(), 0.0)),
            true,
        ),
    ];
    for (body, expected, bends) in cases {
        let vertex = format!(
            "#version 300 es\n#define TWICE(x) (2.0 * x)\nlayout(location = 0) in vec3 p; uniform mat4 other, m; uniform vec3 shift; \
            void place(inout vec4 q) {{ q = m * q; }} /* a comment */ void main() {{ {body} }}"
        );
        let code = "gl.uniformMatrix4fv(at('other'), false, f1(1, 0, 0)); gl.uniform3f(at('shift'), 0, 0.25, 0); draw(f3(0.5));";
        let trace = trace(&page_with(&vertex, WHITE, code));
        for (ours, given) in corners(&trace).into_iter().zip([DVec3::ZERO, 0.2 * DVec3::X, 0.1 * DVec3::Y]) {
            assert!(ours.abs_diff_eq(expected(given), 1e-6), "{body}: {ours}");
        }
        assert_eq!(trace.diagnostics.len(), usize::from(bends), "{body}");
    }
}

#[test]
fn a_colour_is_what_reaches_the_output_without_its_lighting() {
    for (body, expected, is_lit) in [
        ("gl_FragColor = vec4(b * 0.5, 1);", [128, 64, 0], false),
        ("if (mode == 1) gl_FragColor = vec4(a, 1); else gl_FragColor = vec4(b, 1);", [0, 0, 255], false),
        (
            "float d = max(dot(normalize(a), vec3(1, 0, 0)), 0.0); gl_FragColor = vec4(b * d + pow(d, 20.0), 1);",
            [255, 128, 0],
            true,
        ),
    ] {
        let fragment =
            format!("precision mediump float; uniform vec3 a, b; uniform int mode; void main() {{ {body} }}");
        let code = "gl.uniform3f(at('a'), 0, 0, 1); gl.uniform3fv(at('b'), [1, 0.5, 0]); gl.uniform1i(at('mode'), 1); draw(f3(0));";
        let trace = trace(&page_with(PLAIN, &fragment, code));
        let [r, g, b] = expected;
        assert_eq!(trace.colour_of(&trace.draws[0]), Colour([r, g, b, 255]), "{body}");
        assert_eq!(trace.style_of(&trace.draws[0]).finish.shading == Shading::Studio, is_lit, "{body}");
    }
}

#[test]
fn a_shaders_fault_is_shown_at_its_own_line() {
    for (vertex, message) in [
        ("attribute vec4 p;\nvoid main() {\ngl_Position = p\n}", "needs a `;`"),
        ("attribute vec4 p;\nvoid main() {\ngl_Position = model * p;\n}", "`model` is not declared"),
        ("\n\n#define A A A\nvoid main() { A }", "macro"),
    ] {
        let reason = failure(&page_with(vertex, WHITE, ""));
        assert!(reason.code == Code::Syntax && reason.message.contains(message), "{reason:?}");
        assert_eq!(reason.span.line, if message == "macro" { 4 } else { 3 });
    }
    assert_eq!(
        failure(&page_with(
            "attribute vec4 p; void main() { for (;;) gl_Position = p; }",
            WHITE,
            "draw(f3(0));"
        ))
        .code,
        Code::Limit
    );
}

#[test]
fn a_page_reads_its_own_files_and_no_others() {
    let code = "(async () => { const ask = new XMLHttpRequest(); ask.open('GET', 'data/Pose.JSON', false); ask.send();
        const { x } = await (await fetch('./data/pose.json')).json(), { status } = await fetch('https://example.org/data/pose.json');
        draw(f1(x, JSON.parse(ask.responseText).x, status)); })();";
    let source = Folder::of([
        ("index.html".into(), page(code).into()),
        ("data/pose.json".into(), "\u{feff}{\"x\": 0.5}".into()),
    ]);
    let trace =
        Session::open(source.likeliest_program().unwrap()).unwrap().frame(&Pose::new(), 0.0, FRAME_BUDGET);
    assert_eq!(matrices(&trace), [DMat4::from_translation(DVec3::new(0.5, 0.5, 404.0))]);
}

#[test]
fn a_slider_that_is_heard_through_jquery_poses_the_first_frame() {
    let code = "let a = 0; $('#bend').on('input', function () { a = +$(this).val(); }).css('color', 'red');
        (function frame() { gl.clear(gl.COLOR_BUFFER_BIT); draw(f3(a)); requestAnimationFrame(frame); })();";
    let html = format!("<input type=range id=bend min=-1 max=1 value=0>{}", page(code));
    assert!(
        matrices(&posed(&html, &pose(&[("bend", 0.5)])).trace)[0]
            .abs_diff_eq(DMat4::from_rotation_z(0.5), 1e-6)
    );
}

#[test]
fn a_pass_off_screen_is_left_out_with_a_warning() {
    let trace = trace(&page(
        "gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer()); draw(f3(1)); gl.bindFramebuffer(gl.FRAMEBUFFER, null); draw(f3(0));",
    ));
    assert_eq!((trace.draws.len(), problems(&trace)), (1, vec![(Code::Unsupported, 1)]));
}

#[test]
fn its_own_mistakes_are_named_at_their_lines() {
    let each_frame = |code: &str| {
        format!(
            "const saved = []; let a = 0.3;\n(function frame() {{ gl.clear(gl.COLOR_BUFFER_BIT); {code}\nrequestAnimationFrame(frame); }})();"
        )
    };
    for (code, expected) in [
        (
            "const body = f1(0.1, 0, 0);\nconst left = body; f5(left, a); draw(left);\nconst right = body; draw(right);",
            Some((Code::SharedMatrix, 4)),
        ),
        (
            "const body = f1(0.1, 0, 0); const left = body.slice(); f5(left, a); draw(left); const right = body; draw(right);",
            None,
        ),
        (
            "let m = f1(0.1, 0, 0);\nsaved.push(m); f5(m, a); draw(m); m = saved.pop(); draw(m);",
            Some((Code::SharedMatrix, 4)),
        ),
        ("let m = f1(0.1, 0, 0); saved.push(m.slice()); f5(m, a); draw(m); m = saved.pop(); draw(m);", None),
        ("\nlet m = f2(2, 0.5, 1); draw(m);\nm = f4(m, f3(a)); draw(m);", Some((Code::Shear, 4))),
        (
            "let m = f1(0.1, 0, 0); draw(m); m = f4(m, f1(0.3, 0, 0));\ngl.drawArrays(gl.TRIANGLES, 0, 3);",
            Some((Code::StaleUniform, 4)),
        ),
        ("draw(f4(f1(0, 0, -5), f6(1, 1, 1, 9)));", Some((Code::BadProduct, 1))),
        (
            "const m = f4(f1(0.5, 0, 0), f3(a));\ngl.uniformMatrix4fv(at('m'), true, m); gl.drawArrays(gl.TRIANGLES, 0, 3);",
            Some((Code::BadProduct, 4)),
        ),
        (
            "let m = f1(0.1, 0, 0); saved.push(m); m = f4(m, f3(a)); draw(m); m = saved.pop();\nsaved.push(m); draw(m);",
            Some((Code::UnmatchedPush, 4)),
        ),
        (
            "let m = f1(0.1, 0, 0); saved.push(m); draw(m); m = saved.pop();\nsaved.pop();",
            Some((Code::StackUnderflow, 4)),
        ),
    ] {
        let found: Vec<_> = find_mistakes(&mut open(&page(&each_frame(code))))
            .iter()
            .map(|it| (it.code, it.span.line))
            .collect();
        assert_eq!(found, Vec::from_iter(expected), "{code}");
    }
}

#[test]
fn a_canvas_program_with_matrices_of_its_own_has_their_chains() {
    let library = "const moveMatrix = (x, y) => [1, 0, 0, 1, x, y], turnMatrix = (a) => [Math.cos(a), Math.sin(a), -Math.sin(a), Math.cos(a), 0, 0];
        const both = (m, n) => [0, 2, 4].flatMap((i) => [0, 1].map((k) => m[k] * n[i] + m[k + 2] * n[i + 1] + (i == 4 ? m[k + 4] : 0)));
        const placed = (m, x, y) => [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]]; let a = 0.5; const m = both(moveMatrix(90, 20), turnMatrix(a));";
    for drawing in [
        "ctx.setTransform(...m); ctx.fillRect(0, 0, 40, 9);",
        "ctx.beginPath(); ctx.moveTo(...placed(m, 0, 0)); ctx.lineTo(...placed(m, 40, 0)); ctx.lineTo(...placed(m, 0, 9)); ctx.fill();",
    ] {
        assert_eq!(chain(&scene(&format!("{library}\n{drawing}")), 0), "T(90, 20) R(a)", "{drawing}");
    }
}

#[test]
fn a_location_that_is_undefined_is_the_first() {
    let code = "gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0); let lost; \
        gl.vertexAttribPointer(lost, 3, gl.FLOAT, false, 0, 0); if (document.location.protocol) draw(f1(0, 0, 0));";
    assert!(corners(&trace(&page(code)))[1].abs_diff_eq(0.2 * DVec3::X, 1e-6));
}

#[test]
fn the_view_cuts_no_more_of_a_model_than_the_programs_lens_does() {
    for (near, far, sky) in [(0.25, 100.0, 20000.0), (1.0, 0.0, 1.0), (0.0, 1.0, 1.0)] {
        let vertex =
            "attribute vec3 p; uniform mat4 l, m; void main() { gl_Position = l * m * vec4(p, 1.0); }";
        let code = format!(
            "gl.uniformMatrix4fv(at('l'), false, f6(0.8, 1, {near}, {far})); \
            draw(f1(0, 0, -5)); draw(f4(f1(0, 0, -5), f2({sky}, {sky}, 1)));"
        );
        let scene = scene(&page_with(vertex, WHITE, &code));
        let depth = View::at_home(&scene).screen_from_eye.project_point3(-5.0 * DVec3::Z).z;
        assert!((0.0..1.0).contains(&depth), "{depth} between {near} and {far}");
    }
}

#[test]
fn a_push_that_a_wrapper_makes_is_blamed_on_its_caller() {
    let code = "const saved = []; let m = f1(0.1, 0, 0);
        function pushMatrix() { saved.push(m.slice()); } function popMatrix() { m = saved.pop(); }
        function arm() { pushMatrix(); m = f4(m, f3(1)); draw(m); }
        function body() { pushMatrix(); draw(m); arm(); popMatrix(); }
        body();";
    let found = find_mistakes(&mut open(&page(code)));
    assert_eq!(
        found.iter().map(|it| (it.code, it.span.line)).collect::<Vec<_>>(),
        [(Code::UnmatchedPush, 4)]
    );
    assert!(
        found[0].message.starts_with("`arm` ends without popping the `pushMatrix`"),
        "{}",
        found[0].message
    );
}

#[test]
fn a_part_that_is_drawn_face_by_face_is_judged_whole() {
    let code = |pivot: f64| {
        page(&format!(
            "gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1,0,1, 1,0,1, 0,1,1, -1,0,-1, 1,0,-1, 0,1,-1]), gl.STATIC_DRAW);
            function link(m) {{ draw(m); gl.drawArrays(gl.TRIANGLES, 3, 3); }}
            function tip(a) {{ const c = Math.cos(a), s = Math.sin(a); return [1,0,0,0, 0,c,s,0, 0,-s,c,0, 0,0,0,1]; }}
            let hip = 0, knee = 0; const upper = tip(hip); link(upper);
            link(f4(f4(f4(upper, f1(0, 1 - {pivot}, 0)), tip(knee)), f1(0, {pivot}, 0)));"
        ))
    };
    let mistakes =
        |pivot| find_mistakes(&mut open(&code(pivot))).iter().map(|it| it.code).collect::<Vec<_>>();
    assert_eq!((mistakes(0.0), mistakes(9.0)), (vec![], vec![Code::Detached]));
}
