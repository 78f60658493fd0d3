//! A chain or a whole frame, written out as code for another API.

mod mesh;
mod outline;
mod shape;
mod style;
mod three;
mod transform;

use std::collections::BTreeSet;

use glam::{DMat4, DVec3};

use super::figure::exact_to;
use super::{Link, Scene};
use crate::trace::{Action, Dialect, Factor, NodeId, Pose, Target};

/// A longer frame is of no use to read.
const MAX_STEPS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Canvas,
    Gl,
    P5,
    Three,
}

/// Code, or why the API cannot express it.
pub type Written = Result<String, String>;

impl Notation {
    /// The nearest to a program's own API.
    pub fn of(dialect: Dialect) -> Self {
        match dialect.facts().written_as {
            Dialect::Gl => Self::Gl,
            Dialect::P5 => Self::P5,
            Dialect::Three => Self::Three,
            _ => Self::Canvas,
        }
    }

    pub const ALL: [Self; 4] = [Self::Canvas, Self::Gl, Self::P5, Self::Three];

    pub fn title(self) -> &'static str {
        if self == Self::Three { "three.js" } else { self.choose("Canvas2D", "OpenGL", "p5.js") }
    }

    /// three.js makes no calls like theirs, and shares only JavaScript's words with the canvas.
    fn choose<T>(self, canvas: T, gl: T, p5: T) -> T {
        match self {
            Self::Canvas | Self::Three => canvas,
            Self::Gl => gl,
            Self::P5 => p5,
        }
    }
}

impl Scene {
    /// A line for each link.
    pub fn write_chain(&self, links: &[Link], notation: Notation, pose: &Pose) -> Written {
        let mut writer = Writer::new(self, notation, pose);
        if notation == Notation::Three {
            writer.chain_of_groups(links);
        } else {
            links.iter().try_for_each(|link| writer.transform(link))?;
        }
        Ok(writer.code)
    }

    /// A program that makes the frame's pushes, pops, transforms and draws, one after another.
    pub fn write_frame(&self, notation: Notation, pose: &Pose) -> Written {
        let trace = &*self.trace;
        if trace.steps.len() > MAX_STEPS {
            return Err(format!(
                "The frame has more than {MAX_STEPS} steps, which is too many to write out."
            ));
        }
        if notation == Notation::Gl && trace.deepest(Target::Model) >= 32 {
            return Err("The frame needs a deeper stack than the 32 matrices that OpenGL promises.".into());
        }
        let mut writer = Writer::new(self, notation, pose);
        if notation == Notation::Three {
            return writer.scene_graph().map(|()| writer.finish());
        }
        writer.margin = usize::from(notation == Notation::P5);
        writer.open_view()?;
        (0..trace.steps.len()).try_for_each(|step| writer.step(step))?;
        Ok(writer.finish())
    }
}

struct Writer<'a> {
    scene: &'a Scene,
    notation: Notation,
    pose: &'a Pose,
    code: String,
    margin: usize,
    /// The model matrix of the code so far, and those that it has saved.
    current: NodeId,
    saved: Vec<NodeId>,
    mode: Target,
    /// The style calls in force, by what they set.
    styles: Vec<(&'static str, String)>,
    /// Functions that make paths, which would otherwise bury the traversal: names and bodies.
    functions: Vec<(String, String)>,
    joints: BTreeSet<usize>,
}

impl<'a> Writer<'a> {
    fn new(scene: &'a Scene, notation: Notation, pose: &'a Pose) -> Self {
        Self {
            scene,
            notation,
            pose,
            code: String::new(),
            margin: 0,
            current: NodeId::ROOT,
            saved: Vec::new(),
            mode: Target::Model,
            styles: Vec::new(),
            functions: Vec::new(),
            joints: BTreeSet::new(),
        }
    }

    fn line(&mut self, text: &str) {
        self.code.extend(["  ".repeat((self.margin + self.saved.len()).min(20)).as_str(), text, "\n"]);
    }

    /// Whether the code keeps the program's own cameras.
    fn keeps_camera(&self) -> bool {
        self.notation == Notation::Gl
    }

    /// Sets up a view like the one that the program has, where the two APIs differ.
    fn open_view(&mut self) -> Result<(), String> {
        let trace = &*self.scene.trace;
        if self.notation == Notation::Gl && !trace.is_3d {
            self.line("glMatrixMode(GL_PROJECTION);");
            self.line(&format!("gluOrtho2D({});", numbers(&[0.0, trace.canvas.x, trace.canvas.y, 0.0])));
            self.line("glMatrixMode(GL_MODELVIEW);");
        }
        if self.keeps_camera() && trace.opening.projection.current != NodeId::ROOT {
            self.set_mode(Target::Projection);
            self.go_to(trace.opening.projection.current, NodeId::ROOT)?;
            self.set_mode(Target::Model);
        }
        match trace.opening.model.current {
            NodeId::ROOT => self.fit_world(),
            inherited => self.go_to(inherited, inherited),
        }
    }

    /// A canvas and a sketch count in pixels with y down. OpenGL's world has y up, at any size.
    fn fit_world(&mut self) -> Result<(), String> {
        let (trace, world) = (&*self.scene.trace, &self.scene.world);
        if self.keeps_camera() || !trace.is_3d {
            return Ok(());
        }
        if self.notation == Notation::P5 && trace.dialect == Dialect::P5 && world.lens.is_some() {
            return Ok(());
        }
        let middle =
            if self.notation == Notation::Canvas { trace.canvas.extend(0.0) / 2.0 } else { DVec3::ZERO };
        let (offset, scale) = match world
            .lens
            .filter(|lens| !lens.perspective && world.eye_from_world == Some(DMat4::IDENTITY))
        {
            Some(lens) => {
                let scale = DVec3::new(
                    trace.canvas.x / (lens.right - lens.left),
                    trace.canvas.y / (lens.bottom - lens.top),
                    1.0,
                );
                (DVec3::new(lens.left + lens.right, lens.bottom + lens.top, 0.0) / 2.0, scale)
            }
            None => {
                let bounds = world.bounds(trace);
                let pixels = 0.7 * trace.canvas.y / bounds.size().length().max(1e-6);
                (
                    bounds.centre().with_z(0.0),
                    DVec3::new(pixels, if trace.dialect.is_sketch() { pixels } else { -pixels }, pixels),
                )
            }
        };
        self.factor(&Factor::Translate(middle - offset * scale), None)?;
        self.factor(&Factor::Scale(scale), None)
    }

    fn step(&mut self, index: usize) -> Result<(), String> {
        let trace = &*self.scene.trace;
        let step = &trace.steps[index];
        let on_model = step.target == Target::Model;
        if matches!(step.action, Action::Push | Action::Pop | Action::Transform(_)) {
            if matches!(step.target, Target::Texture | Target::Named) || !(on_model || self.keeps_camera()) {
                return Ok(());
            }
            self.set_mode(step.target);
        }
        match step.action {
            Action::Push => {
                self.line(self.notation.choose("ctx.save();", "glPushMatrix();", "push();"));
                self.saved.extend(on_model.then_some(self.current));
            }
            // It undoes a push of an earlier frame.
            Action::Pop if on_model && self.saved.is_empty() => {}
            Action::Pop => {
                if on_model {
                    self.current = self.saved.pop().unwrap_or_default();
                }
                self.line(self.notation.choose("ctx.restore();", "glPopMatrix();", "pop();"));
                self.styles.retain(|_| self.notation == Notation::Gl);
            }
            Action::Transform(node) => {
                let held = if on_model { self.current } else { trace.state_before(index).projection.current };
                self.go_to(node, held)?;
            }
            Action::Draw(id) | Action::Erase(id) if Some(index as u32) >= trace.cleared => {
                self.set_mode(Target::Model);
                if self.current != step.state.model.current {
                    self.go_to(step.state.model.current, self.current)?;
                }
                (id.0..)
                    .take(trace.draws_with(id).len())
                    .try_for_each(|id| self.draw(crate::trace::DrawId(id)))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn set_mode(&mut self, target: Target) {
        if std::mem::replace(&mut self.mode, target) != target {
            self.line(if target == Target::Model {
                "glMatrixMode(GL_MODELVIEW);"
            } else {
                "glMatrixMode(GL_PROJECTION);"
            });
        }
    }

    /// Makes a node's matrix the current one, given the one that is held now.
    fn go_to(&mut self, node: NodeId, held: NodeId) -> Result<(), String> {
        let trace = &*self.scene.trace;
        let own_camera = !self.keeps_camera() && trace.factor(node).is_viewing();
        let links = if node != NodeId::ROOT
            && trace[node].parent == held
            && *trace.factor(node) != Factor::Identity
            && !own_camera
        {
            vec![Link { factor: trace.factor(node).clone(), node, inverted: false }]
        } else {
            self.line(self.notation.choose("ctx.resetTransform();", "glLoadIdentity();", "resetMatrix();"));
            self.fit_world()?;
            let chain = self.scene.chain(node, NodeId::ROOT);
            chain
                .projection
                .into_iter()
                .chain(chain.camera)
                .filter(|_| self.keeps_camera())
                .chain(chain.links)
                .collect()
        };
        if self.mode == Target::Model {
            self.current = node;
        }
        links.iter().try_for_each(|link| self.transform(link))
    }

    fn finish(self) -> String {
        let trace = &*self.scene.trace;
        let size = numbers(&trace.canvas.to_array());
        let mut program = String::new();
        if self.notation == Notation::Canvas && trace.canvas != crate::program::DEFAULT_CANVAS {
            program += &format!("// @canvas {}\n", size.replace(',', ""));
        }
        for joint in self.joints.iter().map(|&index| &self.scene.structure.joints[index]) {
            let (name, value) = (identifier(&joint.name), number(joint.value(self.pose)));
            let note = format!("// @joint {name} {}..{}", number(joint.min), number(joint.max));
            // A comment is the one form that C and JavaScript share.
            program += &match self.notation {
                Notation::Gl => format!("{note} = {value}\n"),
                _ => format!("let {name} = {value}; {note}\n"),
            };
        }
        if !program.is_empty() {
            program.push('\n');
        }
        if self.notation == Notation::P5 {
            let (renderer, lights) = if trace.is_3d { (", WEBGL", "  lights();\n") } else { ("", "") };
            program += &format!("function setup() {{\n  createCanvas({size}{renderer});\n}}\n\n");
            program += &format!("function draw() {{\n  background(255);\n{lights}{}}}\n", self.code);
        } else {
            program += &self.code;
        }
        for (name, body) in &self.functions {
            program += &format!("\nfunction {name}() {{\n{body}}}\n");
        }
        program
    }
}

fn number(value: f64) -> String {
    match value.abs() {
        0.0 | 0.01..1e15 => exact_to(value, 6),
        ..1e-12 => "0".into(),
        size if size.is_finite() => format!("{value:.5e}"),
        _ => "NaN".into(),
    }
}

fn numbers(values: &[f64]) -> String {
    values.iter().map(|value| number(*value)).collect::<Vec<_>>().join(", ")
}

/// A shape's numbers need fewer digits than a transform's, whose errors add up.
fn lengths(values: &[f64]) -> String {
    let each =
        values.iter().map(|&value| if value.abs() < 0.01 { number(value) } else { exact_to(value, 4) });
    each.collect::<Vec<_>>().join(", ")
}

/// `angles[2]` and `upper arm` become `angles_2` and `upper_arm`.
fn identifier(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    if joined.starts_with(char::is_alphabetic) { joined } else { format!("_{joined}") }
}
