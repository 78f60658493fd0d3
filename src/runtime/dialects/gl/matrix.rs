//! The matrix stacks, transforms and cameras.

use glam::{DMat4, DVec3};

use super::constant;
use super::error::Error;
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply, Throw};
use crate::trace::{Code, Factor, Kind, Lens, NodeId, Refusal, SiteId, Target};

#[derive(Default)]
pub struct Mode {
    /// The latest `glMatrixMode`.
    set_at: SiteId,
    /// The load that has since thrown a lens away.
    lens_lost_at: Option<SiteId>,
}

pub const FUNCTIONS: &[Binding] = &[
    (&["glMatrixMode"], 1, matrix_mode),
    (&["glPushMatrix"], 0, |m, _| {
        outside_shape(m, Kind::Push, |m| {
            if !m.recorder.push(false) {
                m.gl.fail(Error::StackOverflow);
            }
        })
    }),
    (&["glPopMatrix"], 0, |m, _| {
        outside_shape(m, Kind::Pop, |m| {
            if !m.recorder.pop() {
                m.gl.fail(Error::StackUnderflow);
            }
        })
    }),
    (&["glLoadIdentity"], 0, |m, _| load(m, Factor::Identity)),
    (&["glLoadMatrixf", "glLoadMatrixd"], 1, |m, args| load(m, matrix(args)?)),
    (&["glMultMatrixf", "glMultMatrixd"], 1, |m, args| multiply(m, Some(matrix(args)?))),
    (&["glTranslatef", "glTranslated"], 3, |m, args| {
        multiply(m, Some(Factor::Translate(args.numbers().into())))
    }),
    (&["glScalef", "glScaled"], 3, |m, args| multiply(m, Some(Factor::Scale(args.numbers().into())))),
    (&["glRotatef", "glRotated"], 4, |m, args| {
        let [degrees, x, y, z] = args.numbers();
        let axis = Some(DVec3::new(x, y, z)).filter(|axis| *axis != DVec3::ZERO);
        multiply(m, axis.map(|axis| Factor::rotation(degrees.to_radians(), axis)))
    }),
    (&["gluLookAt"], 9, |m, args| multiply(m, Some(Factor::look_at(args.numbers())))),
    (&["glOrtho"], 6, |m, args| multiply(m, lens(Lens::orthographic(args.numbers())))),
    (&["gluOrtho2D"], 4, |m, args| {
        let [left, right, bottom, top] = args.numbers();
        multiply(m, lens(Lens::orthographic([left, right, bottom, top, -1.0, 1.0])))
    }),
    (&["glFrustum"], 6, |m, args| {
        let frustum = Lens::frustum(args.numbers());
        multiply(m, lens(frustum).filter(|_| frustum.near > 0.0 && frustum.far > 0.0))
    }),
    (&["gluPerspective"], 4, |m, args| {
        let [degrees, aspect, near, far] = args.numbers();
        multiply(m, lens(Lens::perspective(degrees.to_radians(), aspect, near, far)))
    }),
    (&["glGetFloatv"], 1, read_back),
];

/// Between `glBegin` and `glEnd`, OpenGL refuses every call but those that make vertices.
pub fn outside_shape(m: &mut Machine, kind: Kind, call: impl FnOnce(&mut Machine)) -> Reply {
    if m.gl.shape.is_none() {
        call(m);
        return DONE;
    }
    let message =
        format!("`{}` stands between `glBegin` and `glEnd`, so OpenGL ignores it.", m.recorder.call.name);
    m.recorder.report(
        Code::TransformInShape,
        message,
        "Move it before the `glBegin`, or end the shape first.",
    );
    m.gl.fail(Error::InvalidOperation);
    m.recorder.ignore(kind, Refusal::InsideShape);
    DONE
}

fn matrix_mode(m: &mut Machine, args: Args) -> Reply {
    outside_shape(m, Kind::Other, |m| {
        m.recorder.target = match constant::name(args.get(0)) {
            "GL_MODELVIEW" => Target::Model,
            "GL_PROJECTION" => Target::Projection,
            "GL_TEXTURE" => Target::Texture,
            _ => {
                m.gl.fail(Error::InvalidEnum);
                return m.recorder.ignore(Kind::Other, Refusal::BadArgument);
            }
        };
        m.gl.mode = Mode { set_at: m.recorder.call.site, lens_lost_at: None };
        m.recorder.other();
    })
}

/// No factor means arguments that OpenGL refuses.
fn multiply(m: &mut Machine, factor: Option<Factor>) -> Reply {
    outside_shape(m, Kind::Transform, |m| match factor {
        Some(factor) => {
            warn_if_not_finite(m, &factor);
            m.recorder.multiply(factor);
        }
        None => {
            // Mesa passes over a zero axis in silence, and so does GLU over an empty perspective.
            if matches!(m.recorder.call.name, "glOrtho" | "gluOrtho2D" | "glFrustum") {
                m.gl.fail(Error::InvalidValue);
            }
            m.recorder.ignore(Kind::Transform, Refusal::BadArgument);
        }
    })
}

fn load(m: &mut Machine, factor: Factor) -> Reply {
    outside_shape(m, Kind::Transform, |m| {
        warn_if_not_finite(m, &factor);
        if m.recorder.target == Target::Projection && factor == Factor::Identity && has_lens(m) {
            m.gl.mode.lens_lost_at = Some(m.recorder.call.site);
        }
        m.recorder.load(NodeId::ROOT, factor);
    })
}

/// Whether the projection holds a lens that does more to x and y than the identity does.
fn has_lens(m: &Machine) -> bool {
    let trace = &m.recorder.trace;
    trace.ancestry(m.recorder.stack(Target::Projection).current).any(|node| match trace.factor(node) {
        Factor::Lens(lens) => {
            lens.perspective || [lens.left, lens.right, lens.bottom, lens.top] != [-1.0, 1.0, -1.0, 1.0]
        }
        _ => false,
    })
}

/// Before a draw. A program that stays in projection mode often works, until it loads the identity for its model.
pub fn check_mode(m: &mut Machine) {
    let Some(load) = m.gl.mode.lens_lost_at.take() else { return };
    let (trace, projection) = (&m.recorder.trace, m.recorder.stack(Target::Projection));
    let has_new_lens = trace
        .ancestry(projection.current)
        .any(|node| matches!(trace.factor(node), Factor::Lens(_) | Factor::Matrix(_)));
    // Inside a push it is an overlay's, and the lens comes back.
    if has_new_lens
        || projection.level != crate::trace::LevelId::BASE
        || m.recorder.target != Target::Projection
    {
        return;
    }
    let message = format!(
        "The mode is still `GL_PROJECTION` when the model is drawn, so the `glLoadIdentity` on line {} throws the projection away.",
        trace[load].span.line
    );
    let hint = "Call `glMatrixMode(GL_MODELVIEW)` once the projection is set.";
    m.recorder.report_at(m.gl.mode.set_at, Code::WrongMatrixMode, message, hint);
}

fn warn_if_not_finite(m: &mut Machine, factor: &Factor) {
    if !factor.is_finite() {
        m.recorder.warn_unusable(factor);
    }
}

fn matrix(args: Args) -> Result<Factor, Throw> {
    let entries = args.spread(0);
    if entries.0.len() < 16 {
        return Err(Throw::Type("A matrix needs 16 numbers, column by column".into()));
    }
    Ok(Factor::Matrix(Box::new(DMat4::from_cols_array(&entries.numbers()))))
}

fn lens(lens: Lens) -> Option<Factor> {
    lens.has_volume().then(|| Factor::Lens(Box::new(lens)))
}

/// Returns the numbers; the glue copies them into the caller's array.
fn read_back(m: &mut Machine, args: Args) -> Reply {
    let name = constant::name(args.get(0));
    let stack =
        m.recorder.stack(if name.starts_with("GL_PROJECTION") { Target::Projection } else { Target::Model });
    let size = m.recorder.trace.canvas;
    Ok(match name {
        _ if name.ends_with("_MATRIX") => {
            Value::numbers(m.recorder.trace.matrix(stack.current).to_cols_array())
        }
        _ if name.starts_with("GL_MAX_") => Value::numbers([32.0]),
        _ if name.ends_with("_STACK_DEPTH") => {
            Value::numbers([f64::from(m.recorder.trace[stack.level].depth + 1)])
        }
        "GL_VIEWPORT" => Value::numbers(m.gl.settings.viewport.unwrap_or([0.0, 0.0, size.x, size.y])),
        "GL_DEPTH_BITS" => Value::numbers([m.gl.depth.bits()]),
        "GL_CURRENT_COLOR" => Value::numbers(m.gl.settings.colour.fractions()),
        "GL_MATRIX_MODE" => Value::numbers([f64::from(0x1700 + m.recorder.target as u32)]),
        _ => {
            m.recorder.warn_once(
                format!("This setting cannot be read back, so `{}` gives 0.", m.recorder.call.name),
                "The matrices, their stacks, the viewport and the colour can be read.",
            );
            Value::numbers([0.0])
        }
    })
}
