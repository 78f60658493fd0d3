use std::path::{Path, PathBuf};

use glam::DMat4;
use hingebook::analysis::Scene;
use hingebook::program::Source;
use hingebook::runtime::{FRAME_BUDGET, Session};
use hingebook::trace::{Code, Diagnostic, Pose, Trace};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The files under a folder of the repository, in order.
pub fn files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        root().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files(path) } else { vec![path] }).collect()
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(path)).unwrap()
}

pub fn try_open(code: &str) -> Result<Session, Diagnostic> {
    Session::open(Source::new(code))
}

pub fn open(code: &str) -> Session {
    try_open(code).unwrap_or_else(|error| panic!("{error:?} in\n{code}"))
}

pub fn pose(values: &[(&str, f64)]) -> Pose {
    values.iter().map(|(name, value)| ((*name).to_owned(), *value)).collect()
}

pub fn trace(code: &str) -> std::rc::Rc<Trace> {
    open(code).frame(&Pose::new(), 0.0, FRAME_BUDGET)
}

pub fn scene(code: &str) -> Scene {
    posed(code, &Pose::new())
}

pub fn posed(code: &str, pose: &Pose) -> Scene {
    let mut session = open(code);
    let trace = session.frame(pose, 0.0, FRAME_BUDGET);
    assert_eq!(trace.failure(), None, "in\n{code}");
    let scene = Scene::new(&mut session, trace, pose, 0.0, None);
    assert_eq!(scene.structure.part_count, scene.hierarchy().parts().len(), "in\n{code}");
    scene
}

pub fn sketch(rest: &str, draw: &str) -> String {
    format!("function setup() {{ createCanvas(400, 400); }}\n{rest}\nfunction draw() {{\n{draw}\n}}")
}

pub fn page(script: &str) -> String {
    format!("const ctx = document.querySelector('canvas').getContext('2d');\n{script}")
}

/// What stops a program, in compiling or in running.
pub fn failure(code: &str) -> Diagnostic {
    match try_open(code) {
        Ok(_) => trace(code).failure().cloned().unwrap_or_else(|| panic!("nothing stops {code:.200}")),
        Err(error) => error,
    }
}

pub fn matrices(trace: &Trace) -> Vec<DMat4> {
    trace.draws.iter().map(|draw| trace.matrix(draw.node)).collect()
}

pub fn problems(trace: &Trace) -> Vec<(Code, u32)> {
    trace.diagnostics.iter().map(|diagnostic| (diagnostic.code, diagnostic.span.line)).collect()
}

/// A listing of random pushes, pops, transforms and shapes. Some arguments are the joints `a` and `b`.
pub fn random_listing(seed: u64, is_3d: bool) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut code = String::from(if is_3d { "" } else { "ctx.translate(300, 300);\n" });
    for _ in 0..40 {
        let [x, y, z] =
            [(); 3].map(|()| f64::from(random.i32(1..30)) * if random.bool() { 1.0 } else { -1.0 });
        let [sx, sy, sz] = [x, y, z].map(|it| (0.7 + it.abs() / 50.0).copysign(it));
        let [r, g, b] = [(); 3].map(|()| random.u8(..200));
        let joint = ["a", "-b", "2 * a"][random.usize(..3)];
        let (canvas, gl) = match random.u32(..10) {
            0 | 1 => ("ctx.save()".into(), "glPushMatrix()".into()),
            2 => ("ctx.restore()".into(), "glPopMatrix()".into()),
            3 => (format!("ctx.translate({x}, {y})"), format!("glTranslatef({x}, {y}, {z})")),
            4 => (format!("ctx.rotate({x} / 7)"), format!("glRotatef({x} * 9, {y}, {z}, 3)")),
            5 => (format!("ctx.rotate({joint})"), format!("glRotatef({joint}, 0, 1, 0)")),
            6 => (format!("ctx.scale({sx}, {sy})"), format!("glScalef({sx}, {sy}, {sz})")),
            7 if x > 20.0 => ("ctx.setTransform(1, 0.2, 0, 1, 280, 310)".into(), "glLoadIdentity()".into()),
            7 => (
                format!("ctx.transform(1, {x} / 60, 0, 1, {y}, 0)"),
                format!("glMultMatrixf([1,{x}/60,0,0, 0,1,0,0, 0,0,1,0, {y},0,{z},1])"),
            ),
            8 => (
                format!("ctx.fillStyle = 'rgb({r},{g},{b})'; ctx.fillRect({x}, {y}, 40, 12)"),
                format!("glColor3ub({r}, {g}, {b}); glutWireCone(3, 9, 8, 2)"),
            ),
            _ => (
                format!("ctx.beginPath(); ctx.moveTo({x}, {y}); ctx.arc(0, 0, 30, 1, 5); ctx.fill()"),
                format!(
                    "glBegin(GL_QUADS); for (const v of [[0,0],[{x},0],[{x},{y}],[0,{y}]]) glVertex2fv(v); glEnd()"
                ),
            ),
        };
        code += &format!("{};\n", if is_3d { gl } else { canvas });
    }
    code + if is_3d { "glutSolidCube(4);\n" } else { "ctx.fillRect(0, 0, 9, 9);\n" }
}

/// A fresh folder of files, under the build's own.
pub fn folder(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::remove_dir_all(&home).ok();
    for (file, text) in files {
        std::fs::create_dir_all(home.join(file).parent().unwrap()).unwrap();
        std::fs::write(home.join(file), text).unwrap();
    }
    home
}
