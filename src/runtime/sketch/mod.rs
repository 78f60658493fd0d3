//! The `p5` and `processing` dialects, which share their names and differ in a few rules.

mod colour;
mod constant;
mod flat;
mod light;
mod matrix;
mod outline;
mod space;
mod text;

use glam::DVec2;
use kurbo::{Cap, Join};

use super::api::{Api, Args, Binding, DONE, Machine, Reply};
use super::recorder::Recorder;
use super::value::Value;
use super::{buffer, canvas};
use crate::program::Program;
use crate::trace::{Colour, Dialect, Ink, Rig, Shape, Shared, Style, Unit};
use constant::word;

pub static API: Api = Api {
    functions: &[
        FUNCTIONS,
        colour::FUNCTIONS,
        matrix::FUNCTIONS,
        flat::FUNCTIONS,
        outline::FUNCTIONS,
        space::FUNCTIONS,
        light::FUNCTIONS,
        text::FUNCTIONS,
        super::gl::list::FUNCTIONS,
    ],
    properties: &[],
    glue: |program| {
        let has_page = program.dialect == Dialect::P5 && !program.is_listing;
        let page = canvas::DOM.into_iter().chain([script!("runtime/sketch/widget.js")]).filter(|_| has_page);
        let library = [
            script!("runtime/sketch/math.js"),
            script!("runtime/sketch/vector.js"),
            script!("runtime/sketch/asset.js"),
            script!("runtime/sketch/geometry.js"),
            script!("runtime/sketch/pmatrix.js"),
            buffer::TAPE,
            script!("runtime/sketch/graphics.js"),
        ];
        let cameras = program.source.text().contains("Cam").then_some(script!("runtime/sketch/camera.js"));
        library.into_iter().chain(cameras).chain(page).chain([script!("runtime/sketch/glue.js")]).collect()
    },
    constant: |_| None,
};

/// A listing that uses any of these is in three dimensions.
const SPACE_NAMES: &[&str] =
    &["rotateX", "rotateY", "box", "sphere", "cylinder", "cone", "torus", "ellipsoid", "plane"];

pub struct SketchState {
    is_processing: bool,
    modes: Shared<Modes>,
    /// What `push` and `pushStyle` have saved beside the matrix.
    saved: Saved,
    /// The modes, saved styles and angle unit of whatever a buffer is being put on.
    outer: Vec<(Shared<Modes>, Saved, Unit)>,
    shape: Option<outline::OpenShape>,
    /// p5.js keeps a flat shape's vertices until the next `beginShape`, and more may be added to them.
    ended: Option<outline::OpenShape>,
    /// The style that the latest `draw` began with, and the one that the latest frame left.
    style_at_draw: Option<Shared<Style>>,
    style_left: Option<Shared<Style>>,
}

type Saved = Vec<(Shared<Style>, Shared<Modes>)>;

/// The settings that are no part of a [`Style`].
#[derive(Clone)]
struct Modes {
    colours: colour::Mode,
    rect: &'static str,
    ellipse: &'static str,
    image: &'static str,
    /// Whether the program has chosen a fill, and a stroke. Until it has, p5.js sets text in plain black.
    chosen: [bool; 2],
    leading: Option<f64>,
    bezier_order: usize,
    camera: Option<space::Camera>,
    rig: Option<std::rc::Rc<Rig>>,
    shows_normals: bool,
    sphere_detail: [f64; 2],
}

impl Modes {
    fn new(is_processing: bool) -> Self {
        Self {
            colours: Default::default(),
            rect: "CORNER",
            ellipse: "CENTER",
            image: "CORNER",
            chosen: [false; 2],
            leading: None,
            bezier_order: 3,
            camera: None,
            rig: None,
            shows_normals: false,
            sphere_detail: if is_processing { [30.0; 2] } else { [24.0, 16.0] },
        }
    }
}

impl SketchState {
    pub fn end_frame(&mut self, recorder: &Recorder) {
        if recorder.trace.draws_something() {
            self.style_left = Some(recorder.style.clone());
        }
    }

    /// Goes back to the style that `draw` began with, unless a handler has set another since.
    pub fn restore_style(&self, recorder: &mut Recorder) {
        if let Some(style) = &self.style_at_draw
            && self.style_left.as_ref() == Some(&recorder.style)
        {
            recorder.style = style.clone();
        }
    }

    pub fn new(program: &Program, recorder: &mut Recorder) -> Self {
        let is_processing = program.dialect == Dialect::Processing;
        if program.dialect.is_sketch() {
            let trace = &mut recorder.trace;
            trace.is_3d = program.is_listing && program.reads(SPACE_NAMES);
            if !program.is_listing {
                trace.canvas = DVec2::splat(100.0);
                trace.background = is_processing.then_some(Colour([204, 204, 204, 255]));
            }
        }
        Self {
            is_processing,
            modes: Modes::new(is_processing).into(),
            saved: Vec::new(),
            outer: Vec::new(),
            shape: None,
            ended: None,
            style_at_draw: None,
            style_left: None,
        }
    }
}

const FUNCTIONS: &[Binding] = &[
    (&["$constants"], 0, |_, _| Ok(constant::all())),
    (&["$open"], 3, |m, args| {
        let trace = &mut m.recorder.trace;
        trace.canvas =
            DVec2::new(args.or(0, 100.0), args.or(1, 100.0)).floor().max(DVec2::ONE).min(DVec2::splat(1e5));
        trace.is_3d |= !word(args.get(2), &["WEBGL", "WEBGL2"]).is_empty();
        m.sketch.modes.camera =
            trace.is_3d.then(|| space::Camera::usual(trace.canvas, m.sketch.is_processing));
        space::start_frame(m);
        DONE
    }),
    (&["$startFrame"], 0, |m, _| {
        (m.sketch.modes.rig, m.sketch.shape, m.sketch.ended) = (None, None, None);
        m.sketch.style_at_draw = Some(m.recorder.style.clone());
        space::start_frame(m);
        DONE
    }),
    (&["$isFlat"], 1, |m, args| {
        Ok(Value::Bool(!m.recorder.trace.is_3d && word(args.get(0), &["WEBGL", "WEBGL2"]).is_empty()))
    }),
    (&["$enterBuffer"], 1, |m, args| {
        let ((size, source, place), sketch) = (flat::placing(m, args), &mut m.sketch);
        let has_entered = !m.recorder.trace.is_3d && buffer::enter(&mut m.recorder, size, source, place);
        if has_entered {
            let modes = std::mem::replace(&mut sketch.modes, Modes::new(sketch.is_processing).into());
            let unit = std::mem::replace(&mut m.recorder.trace.unit, Unit::Radians);
            sketch.outer.push((modes, std::mem::take(&mut sketch.saved), unit));
        }
        Ok(Value::Bool(has_entered))
    }),
    (&["$leaveBuffer"], 0, |m, _| {
        if let Some(outer) = m.sketch.outer.pop() {
            (m.sketch.modes, m.sketch.saved, m.recorder.trace.unit) = outer;
        }
        buffer::leave(&mut m.recorder);
        DONE
    }),
    (&["$size"], 0, |m, _| Ok(Value::numbers(m.recorder.trace.canvas.to_array()))),
    (&["$degrees"], 1, |m, args| {
        m.recorder.trace.unit = if args.get(0).is_truthy() { Unit::Degrees } else { Unit::Radians };
        DONE
    }),
    (&["rectMode", "ellipseMode", "imageMode"], 1, |m, args| {
        let modes = &mut m.sketch.modes;
        let mode = match m.recorder.call.name {
            "rectMode" => &mut modes.rect,
            "ellipseMode" => &mut modes.ellipse,
            _ => &mut modes.image,
        };
        *mode = Some(word(args.get(0), &["CORNER", "CORNERS", "RADIUS", "CENTER"]))
            .filter(|it| !it.is_empty())
            .unwrap_or(mode);
        DONE
    }),
    (&["strokeWeight"], 0, |m, args| {
        let pen = &mut m.recorder.style.pen;
        pen.width = args.finite().map_or(pen.width, |[width]| width.max(1e-4));
        DONE
    }),
    (&["strokeCap"], 1, |m, args| {
        m.recorder.style.pen.cap = match word(args.get(0), &["SQUARE", "PROJECT"]) {
            "SQUARE" => Cap::Butt,
            "PROJECT" => Cap::Square,
            _ => Cap::Round,
        };
        DONE
    }),
    (&["strokeJoin"], 1, |m, args| {
        m.recorder.style.pen.join = match word(args.get(0), &["ROUND", "BEVEL"]) {
            "ROUND" => Join::Round,
            "BEVEL" => Join::Bevel,
            _ => Join::Miter,
        };
        DONE
    }),
    (&["blendMode"], 1, |m, args| {
        let blends = constant::BLENDS.iter().find(|(name, _)| word(args.get(0), &[name]) == *name);
        canvas::set_blend(m, blends.map_or("source-over", |(_, blend)| blend));
        DONE
    }),
    (&["erase", "noErase"], 0, |m, _| {
        canvas::set_blend(m, if m.recorder.call.name == "erase" { "destination-out" } else { "source-over" });
        DONE
    }),
];

/// An angle of the program's, in radians.
fn radians(m: &Machine, angle: f64) -> f64 {
    angle * m.recorder.trace.unit.radians()
}

/// Draws a shape with whichever of the fill and the stroke are on. A line has no inside to fill.
fn put_down(m: &mut Machine, shape: Shape, has_inside: bool) -> Reply {
    let style = &m.recorder.style;
    let ink = match (has_inside && style.fill.shows(), style.stroke.shows()) {
        (true, true) => Ink::Outlined,
        (true, false) => Ink::Fill,
        (false, _) => Ink::Stroke,
    };
    if m.recorder.trace.is_3d {
        light::dress(m);
    }
    m.recorder.draw(shape, ink, m.recorder.current());
    DONE
}

/// The numbers of a vector, of an array, or of the arguments themselves.
fn vector_args(args: Args) -> Vec<f64> {
    let each =
        args.0.iter().filter(|value| **value != Value::Undefined).flat_map(|value| match value.field("x") {
            Some(x) => vec![x, value.field("y").unwrap_or(0.0), value.field("z").unwrap_or(0.0)],
            None => value.items().iter().map(Value::number).collect(),
        });
    each.collect()
}
