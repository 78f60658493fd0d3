//! What a dialect is made of: a table of functions over one machine.

use std::rc::Rc;

use super::Recorder;
use super::meshes::Meshes;
use super::placeholder;
use crate::program::Program;
use crate::runtime::dialects::canvas::{self, CanvasState};
use crate::runtime::dialects::gl::{self, GlState};
use crate::runtime::dialects::shader::{self, ShaderState};
use crate::runtime::dialects::sketch::{self, SketchState};
use crate::runtime::dialects::svg::{self, SvgState};
use crate::runtime::dialects::three::{self, ThreeState};
use crate::runtime::dialects::user_matrix;
use crate::runtime::engine::value::Value;
use crate::trace::{Bitmap, Dialect, Trace};

/// A drawing API.
pub struct Api {
    /// Each function's names, the fewest arguments that it takes, and what it does.
    pub functions: &'static [&'static [Binding]],
    pub properties: &'static [Property],
    /// The scripts that hand all of the above to a program. Each is a function of the host.
    pub glue: fn(&Program) -> Vec<&'static str>,
    /// The value of a named constant.
    pub constant: fn(&str) -> Option<f64>,
}

pub type Binding = (&'static [&'static str], usize, Native);

pub type Native = fn(&mut Machine, Args) -> Reply;

/// A name, a getter and a setter.
pub type Property = (&'static str, fn(&Machine) -> Value, fn(&mut Machine, &Value));

/// What a function returns to the script, or throws at it.
pub type Reply = Result<Value, Throw>;

pub const DONE: Reply = Ok(Value::Undefined);

pub enum Throw {
    Type(String),
    Range(String),
    /// The recorder knows why the run ends.
    Halt,
}

/// The recorder, and the state that each API keeps beside it.
pub struct Machine {
    pub recorder: Recorder,
    pub canvas: CanvasState,
    pub gl: GlState,
    pub sketch: SketchState,
    pub svg: SvgState,
    pub three: ThreeState,
    pub shader: ShaderState,
    pub named: user_matrix::NamedState,
    pub meshes: Meshes,
    pub program: Rc<Program>,
}

/// What every dialect has.
const COMMON: &[Binding] = &[
    (&["placeholder"], 0, placeholder::draw),
    (&["$warn"], 1, |m, args| {
        m.recorder.warn_missing(&args.get(0).text());
        DONE
    }),
    (&["$warnLooks"], 1, |m, args| {
        m.recorder.warn_looks(&args.get(0).text());
        DONE
    }),
    (&["$caution"], 2, |m, args| {
        m.recorder.warn_once(args.get(0).text(), &args.get(1).text());
        DONE
    }),
    (&["$cautionAt"], 3, |m, args| {
        let span = crate::runtime::engine::failure::span_in(&args.get(2).text(), &m.program);
        m.recorder.warn_once_at(span, args.get(0).text(), &args.get(1).text());
        DONE
    }),
    (&["$invert"], 1, |_, args| {
        let inverse = glam::DMat4::from_cols_array(&args.spread(0).numbers()).try_inverse();
        Ok(inverse.map_or(Value::Null, |inverse| Value::numbers(inverse.to_cols_array())))
    }),
    (&["$watch"], 1, |m, args| {
        let fields = args.get(0).text();
        m.recorder.spend(16 + fields.len() / 32);
        m.recorder.trace.watches.push((m.recorder.call.scope, fields.into()));
        DONE
    }),
    (&["$readFile"], 1, |m, args| {
        let text = m.program.source.read(&args.get(0).text());
        m.recorder.spend(text.as_ref().map_or(0, |text| text.len() / 256));
        Ok(text.map_or(Value::Null, Value::Text))
    }),
    (&["$hasDrawn"], 0, |m, _| Ok(Value::Bool(!m.recorder.trace.draws.is_empty()))),
    (&["$startOver"], 0, |m, _| {
        m.start_over();
        DONE
    }),
    (&["$imageSize"], 1, |m, args| {
        let image = m.program.image(&args.get(0).text());
        Ok(image.map_or(Value::Null, |image| Value::numbers([image.width.into(), image.height.into()])))
    }),
];

impl Machine {
    pub fn new(program: Rc<Program>) -> Self {
        let mut trace = Trace::new(program.dialect, program.canvas, program.sites.clone());
        trace.is_listing = program.is_listing;
        trace.diagnostics.clone_from(&program.warnings);
        let mut recorder = Recorder::new(trace);
        Self {
            sketch: SketchState::new(&program, &mut recorder),
            gl: GlState::new(&program),
            svg: SvgState::new(&program),
            canvas: CanvasState::default(),
            three: ThreeState::default(),
            shader: ShaderState::default(),
            named: Default::default(),
            recorder,
            meshes: Meshes::default(),
            program,
        }
    }

    /// The image at a path, or else one warning.
    pub fn find_colour_map(&mut self, path: &str) -> Option<Rc<Bitmap>> {
        let image = self.program.image(path).cloned();
        if image.is_none() {
            let name = crate::program::base_name(path);
            let message = format!("The image `{name:.40}` is not here, so its shapes have a plain colour.");
            self.recorder
                .warn_once(message, "Open or drop it, as a PNG or a JPEG, together with the program.");
        }
        image
    }

    /// Takes over what only saves time and memory.
    pub fn inherit(&mut self, old: &mut Self) {
        self.meshes = std::mem::take(&mut old.meshes);
        self.shader.inherit(&mut old.shader);
        self.recorder.template = std::mem::take(&mut old.recorder.template);
    }

    /// Forgets all that a listing's last frame left.
    pub fn start_afresh(&mut self) {
        self.named.end_frame(&mut self.recorder);
        let mut old = std::mem::replace(self, Self::new(self.program.clone()));
        self.inherit(&mut old);
        self.named = old.named;
    }

    /// For a program that draws its whole picture a second time in one frame.
    pub fn start_over(&mut self) {
        self.named.end_frame(&mut self.recorder);
        self.recorder.start_over();
        self.shader.end_frame(&mut self.recorder);
    }

    /// Makes ready to draw a frame again, from the stacks and the style that it started with.
    pub fn reopen_as(&mut self, earlier: &Trace) {
        self.named.end_frame(&mut self.recorder);
        self.sketch.restore_style(&mut self.recorder);
        self.recorder.reopen_as(earlier);
    }

    #[inline(always)]
    pub fn call(&mut self, function: Native, args: &[Value]) -> Reply {
        if self.gl.compiles_only(&self.recorder, function, args) {
            self.recorder.spend(1);
            return DONE;
        }
        self.recorder.call.set_args(args);
        function(self, Args(args))
    }

    /// Hands over what has been recorded, and starts a trace that opens with what that left.
    /// `complete` says that the code ran to its end.
    pub fn end_frame(&mut self, complete: bool) -> Trace {
        self.canvas.end_frame(&self.recorder);
        self.gl.end_frame(&mut self.recorder, complete);
        self.named.end_frame(&mut self.recorder);
        self.sketch.end_frame(&self.recorder);
        self.shader.end_frame(&mut self.recorder);
        self.meshes.end_frame();
        let mut trace = self.recorder.next_frame();
        placeholder::size_to_model(&mut trace);
        trace
    }
}

#[derive(Clone, Copy)]
pub struct Args<'a>(pub &'a [Value]);

impl Api {
    pub fn of(dialect: Dialect) -> &'static Self {
        match dialect {
            Dialect::Canvas => &canvas::API,
            Dialect::Svg => &svg::API,
            Dialect::Gl => &gl::API,
            Dialect::P5 | Dialect::Processing => &sketch::API,
            Dialect::Matrix => &user_matrix::API,
            Dialect::Three => &three::API,
            Dialect::Shader => &shader::API,
        }
    }

    pub fn bindings(&self) -> impl Iterator<Item = (&'static str, &'static Binding)> {
        let all = self.functions.iter().copied().flatten().chain(COMMON);
        all.flat_map(|binding| binding.0.iter().map(move |name| (*name, binding)))
    }
}

impl<'a> Args<'a> {
    #[inline]
    pub fn get(self, index: usize) -> &'a Value {
        self.0.get(index).unwrap_or(&Value::Undefined)
    }

    #[inline]
    pub fn numbers<const N: usize>(self) -> [f64; N] {
        std::array::from_fn(|index| self.get(index).number())
    }

    /// An argument as a number, unless it is left out.
    pub fn or(self, index: usize, default: f64) -> f64 {
        if *self.get(index) == Value::Undefined { default } else { self.get(index).number() }
    }

    #[inline]
    pub fn from(self, index: usize) -> Self {
        Self(self.0.get(index..).unwrap_or_default())
    }

    /// The first arguments as numbers, unless one of them is not finite.
    pub fn finite<const N: usize>(self) -> Option<[f64; N]> {
        Some(self.numbers()).filter(|numbers| numbers.iter().all(|number| number.is_finite()))
    }

    /// The arguments from an index on, or the items of the list that stands there.
    pub fn spread(self, from: usize) -> Self {
        match self.get(from) {
            Value::List(items) => Self(items),
            _ => self.from(from),
        }
    }
}
