//! Pushes, pops and transforms.

use glam::{DMat4, DVec3};

use super::{radians, space, vector_args};
use crate::runtime::api::{Args, Binding, DONE, Machine, Reply, Throw};
use crate::runtime::value::Value;
use crate::trace::{Code, Factor, Kind, Refusal, Target};

pub const FUNCTIONS: &[Binding] = &[
    (&["push", "pushMatrix"], 0, |m, _| {
        let keeps_style = m.recorder.call.name == "push";
        if keeps_style {
            save_style(m);
        }
        let done = m.recorder.push(keeps_style);
        go_on(m, done)
    }),
    (&["pop", "popMatrix"], 0, |m, _| {
        let style = m.recorder.style.clone();
        let done = m.recorder.pop();
        m.recorder.style = style;
        if done && m.recorder.call.name == "pop" {
            restore_style(m);
        }
        go_on(m, done)
    }),
    (&["pushStyle"], 0, |m, _| {
        save_style(m);
        DONE
    }),
    (&["popStyle"], 0, |m, _| {
        restore_style(m);
        DONE
    }),
    (&["translate"], 0, |m, args| {
        let offset = three(args, 0.0);
        multiply(m, Factor::Translate(if m.recorder.trace.is_3d { offset } else { offset.with_z(0.0) }))
    }),
    (&["scale"], 0, |m, args| {
        let scale = match args.0 {
            [Value::Number(all)] => DVec3::splat(*all),
            [only] if vector_args(args).len() == 1 => DVec3::splat(only.items()[0].number()),
            _ => three(args, 1.0),
        };
        multiply(m, Factor::Scale(if m.recorder.trace.is_3d { scale } else { scale.with_z(1.0) }))
    }),
    (&["rotate"], 0, |m, args| {
        let axis =
            if args.0.len() > 1 && m.recorder.trace.is_3d { three(args.from(1), 0.0) } else { DVec3::Z };
        if axis == DVec3::ZERO && m.sketch.is_processing {
            m.recorder.ignore(Kind::Transform, Refusal::BadArgument);
            return DONE;
        }
        multiply(m, Factor::rotation(radians(m, args.get(0).number()), axis))
    }),
    (&["rotateX", "rotateY", "rotateZ"], 0, |m, args| {
        space::need_space(m)?;
        let axis = DVec3::AXES[usize::from(m.recorder.call.name.as_bytes()[6] - b'X')];
        multiply(m, Factor::Rotate { radians: radians(m, args.get(0).number()), axis })
    }),
    (&["shearX", "shearY"], 0, |m, args| {
        let slope = radians(m, args.get(0).number()).tan();
        let [b, c] = if m.recorder.call.name == "shearX" { [0.0, slope] } else { [slope, 0.0] };
        multiply(m, Factor::affine([1.0, b, c, 1.0, 0.0, 0.0]))
    }),
    (&["applyMatrix"], 1, |m, args| {
        let (given, by_rows) = (args.spread(0), m.sketch.is_processing);
        let (whole, [a, b, c, d, e, f]) = (DMat4::from_cols_array(&given.numbers()), given.numbers());
        multiply(
            m,
            match given.0.len() {
                16.. => Factor::Matrix(Box::new(if by_rows { whole.transpose() } else { whole })),
                _ => Factor::affine(if by_rows { [a, d, b, e, c, f] } else { [a, b, c, d, e, f] }),
            },
        )
    }),
    (&["resetMatrix"], 0, |m, _| {
        m.recorder.load(m.recorder.origin(), Factor::Identity);
        DONE
    }),
    (&["$matrix"], 0, |m, _| {
        Ok(Value::numbers(m.recorder.trace.matrix(m.recorder.current()).transpose().to_cols_array()))
    }),
    (&["modelX", "modelY", "modelZ", "screenX", "screenY", "screenZ"], 2, |m, args| {
        let (trace, name) = (&m.recorder.trace, m.recorder.call.name);
        let eye = trace.matrix(m.recorder.current()).project_point3(DVec3::new(
            args.or(0, 0.0),
            args.or(1, 0.0),
            args.or(2, 0.0),
        ));
        let point = match &m.sketch.modes.camera {
            Some(camera) if name.starts_with("model") => camera.view.matrix().inverse().project_point3(eye),
            Some(_) => {
                let clip = trace.matrix(m.recorder.stack(Target::Projection).current).project_point3(eye);
                (clip * DVec3::new(1.0, -1.0, 1.0) + 1.0) / 2.0 * trace.canvas.extend(1.0)
            }
            None => eye,
        };
        Ok(Value::Number(point[usize::from(name.as_bytes()[name.len() - 1] - b'X')]))
    }),
];

/// `flat` is the z of a call that gives none.
#[cfg_attr(site, optimize(speed))]
fn three(args: Args, flat: f64) -> DVec3 {
    match *args.0 {
        [Value::Number(x), Value::Number(y)] => DVec3::new(x, y, flat),
        [Value::Number(x), Value::Number(y), Value::Number(z)] => DVec3::new(x, y, z),
        _ => {
            let given = vector_args(args);
            let at = |index: usize, missing: f64| given.get(index).copied().unwrap_or(missing);
            DVec3::new(at(0, f64::NAN), at(1, f64::NAN), at(2, flat))
        }
    }
}

/// Processing throws where a push or a pop cannot be carried out.
fn go_on(m: &mut Machine, done: bool) -> Reply {
    if done || !m.sketch.is_processing {
        return DONE;
    }
    let diagnostics = &mut m.recorder.trace.diagnostics;
    let at = diagnostics.iter().rposition(|it| matches!(it.code, Code::StackOverflow | Code::StackUnderflow));
    m.recorder.halt = at.map(|at| crate::trace::Diagnostic { is_fatal: true, ..diagnostics.remove(at) });
    Err(Throw::Halt)
}

#[cfg_attr(site, optimize(speed))]
fn save_style(m: &mut Machine) {
    // A sketch that never pops would otherwise fill the memory.
    if m.sketch.saved.len() >= 100_000 {
        m.sketch.saved.drain(..50_000);
    }
    m.sketch.saved.push((m.recorder.style.clone(), m.sketch.modes.clone()));
}

fn restore_style(m: &mut Machine) {
    let Some((style, modes)) = m.sketch.saved.pop() else { return };
    let left = std::mem::replace(&mut m.sketch.modes, modes);
    m.recorder.style = style;
    if left.is(&m.sketch.modes) {
        return;
    }
    if m.sketch.is_processing {
        (m.sketch.modes.camera, m.sketch.modes.rig) = (left.camera.clone(), left.rig.clone());
    } else if left.camera != m.sketch.modes.camera {
        space::restore_camera(m);
    }
}

#[cfg_attr(site, optimize(speed))]
fn multiply(m: &mut Machine, factor: Factor) -> Reply {
    if m.sketch.shape.is_some() {
        let message = format!(
            "`{}` stands between `beginShape` and `endShape`, so it moves every vertex of the shape, also the earlier ones.",
            m.recorder.call.name
        );
        m.recorder.report(
            Code::TransformInShape,
            message,
            "Move it before the `beginShape`, or end the shape first.",
        );
    }
    if factor.is_finite() {
        m.recorder.multiply(factor);
    } else if m.recorder.trace.is_3d || m.sketch.is_processing {
        m.recorder.warn_not_finite("whatever is drawn under this matrix disappears");
        m.recorder.multiply(factor);
    } else {
        m.recorder.warn_not_finite("the canvas ignores the call");
        m.recorder.ignore(Kind::Transform, Refusal::NotFinite);
    }
    DONE
}
