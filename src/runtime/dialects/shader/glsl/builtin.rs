//! GLSL's own functions.

use glam::{DMat4, DVec4};

use super::{Mode, Numbers, Origin, Run, Sample};

#[derive(Clone, Copy)]
pub enum Builtin {
    /// It works place by place, on up to three arguments.
    Each(fn(f64, f64, f64) -> f64),
    Power,
    Dot,
    Length,
    Distance,
    Normalize,
    Cross,
    Reflect,
    Transpose,
    Inverse,
    Determinant,
    Any,
    All,
    /// It gives its first argument, which is near enough for a colour.
    Same,
    Texture,
}

impl Builtin {
    pub fn named(name: &str) -> Option<Self> {
        let each: fn(f64, f64, f64) -> f64 = match name {
            "radians" => |x, _, _| x.to_radians(),
            "degrees" => |x, _, _| x.to_degrees(),
            "sin" => |x, _, _| x.sin(),
            "cos" => |x, _, _| x.cos(),
            "tan" => |x, _, _| x.tan(),
            "asin" => |x, _, _| x.asin(),
            "acos" => |x, _, _| x.acos(),
            "atan" => |y, x, _| if x.is_nan() { y.atan() } else { y.atan2(x) },
            "tanh" => |x, _, _| x.tanh(),
            "exp" => |x, _, _| x.exp(),
            "log" => |x, _, _| x.ln(),
            "exp2" => |x, _, _| x.exp2(),
            "log2" => |x, _, _| x.log2(),
            "sqrt" => |x, _, _| x.sqrt(),
            "inversesqrt" => |x, _, _| x.sqrt().recip(),
            "abs" => |x, _, _| x.abs(),
            "sign" => |x, _, _| f64::from(x > 0.0) - f64::from(x < 0.0),
            "floor" => |x, _, _| x.floor(),
            "ceil" => |x, _, _| x.ceil(),
            "trunc" => |x, _, _| x.trunc(),
            "round" | "roundEven" => |x, _, _| x.round_ties_even(),
            "fract" => |x, _, _| x - x.floor(),
            "mod" => |x, y, _| x - y * (x / y).floor(),
            "min" => |x, y, _| x.min(y),
            "max" => |x, y, _| x.max(y),
            "clamp" => |x, low, high| x.max(low).min(high),
            "mix" => |x, y, share| x + (y - x) * share,
            "step" => |edge, x, _| (x >= edge).into(),
            "smoothstep" => |low, high, x| {
                let share = ((x - low) / (high - low)).clamp(0.0, 1.0);
                share * share * (3.0 - 2.0 * share)
            },
            "matrixCompMult" => |x, y, _| x * y,
            "lessThan" => |x, y, _| (x < y).into(),
            "lessThanEqual" => |x, y, _| (x <= y).into(),
            "greaterThan" => |x, y, _| (x > y).into(),
            "greaterThanEqual" => |x, y, _| (x >= y).into(),
            "equal" => |x, y, _| (x == y).into(),
            "notEqual" => |x, y, _| (x != y).into(),
            "not" => |x, _, _| (x == 0.0).into(),
            "isnan" => |x, _, _| x.is_nan().into(),
            "isinf" => |x, _, _| x.is_infinite().into(),
            _ => return Self::of_vectors(name),
        };
        Some(Self::Each(each))
    }

    fn of_vectors(name: &str) -> Option<Self> {
        Some(match name {
            "pow" => Self::Power,
            "dot" => Self::Dot,
            "length" => Self::Length,
            "distance" => Self::Distance,
            "normalize" => Self::Normalize,
            "cross" => Self::Cross,
            "reflect" => Self::Reflect,
            "transpose" => Self::Transpose,
            "inverse" => Self::Inverse,
            "determinant" => Self::Determinant,
            "any" => Self::Any,
            "all" => Self::All,
            "refract" | "faceforward" | "dFdx" | "dFdy" | "fwidth" => Self::Same,
            _ if name.starts_with("texture") || name == "texelFetch" => Self::Texture,
            _ => return None,
        })
    }

    pub fn call(self, run: &mut Run, given: &[Numbers]) -> Numbers {
        let [a, b] = [0, 1].map(|index| given.get(index).copied().unwrap_or(Numbers::ZERO));
        let scalar = |number: f64| Numbers { inputs: a.inputs | b.inputs, ..Numbers::scalar(number, false) };
        let vector = |vector: DVec4| Numbers::each(given, |index| vector[index.min(3)]);
        let square = || DMat4::from_cols_array(&Numbers::construct(4, 4, false, &[a]).items);
        if let Mode::Colour { highlights } = run.mode {
            // Every light shines straight at the surface, from one unit away.
            match self {
                Self::Dot | Self::Length | Self::Distance if a.len() >= 3 => {
                    run.is_lit |= matches!(self, Self::Dot);
                    run.lighting_inputs |= a.inputs | b.inputs;
                    return Numbers::scalar(1.0, false);
                }
                Self::Power if a.len() == 1 && run.is_lit => return Numbers::scalar(highlights, false),
                _ => {}
            }
        }
        match self {
            Self::Each(work) => {
                let at = |argument: usize, index| {
                    given.get(argument).map_or(f64::NAN, |it: &Numbers| it.at(index))
                };
                Numbers::each(given, |index| work(at(0, index), at(1, index), at(2, index)))
            }
            Self::Power => Numbers::each(given, |index| a.at(index).powf(b.at(index))),
            Self::Dot => scalar(a.vector().dot(b.vector())),
            Self::Length => scalar(a.vector().length()),
            Self::Distance => scalar(a.vector().distance(b.vector())),
            Self::Normalize => vector(a.vector().normalize_or_zero()),
            Self::Cross => vector(a.vector().truncate().cross(b.vector().truncate()).extend(0.0)),
            Self::Reflect => vector(a.vector() - 2.0 * a.vector().dot(b.vector()) * b.vector()),
            Self::Transpose => a.transposed(),
            Self::Inverse => {
                let whole = Numbers {
                    items: square().inverse().to_cols_array(),
                    rows: 4,
                    columns: 4,
                    origin: Origin::default(),
                    ..a
                };
                Numbers::construct(a.rows, a.columns, false, &[whole])
            }
            Self::Determinant => scalar(square().determinant()),
            Self::Any => scalar(a.as_slice().iter().any(|it| *it != 0.0).into()),
            Self::All => scalar(a.as_slice().iter().all(|it| *it != 0.0).into()),
            Self::Same => a,
            Self::Texture => {
                run.samples.push(Sample { sampler: a, place: b });
                let texel = run.texels.get(a.items[0] as usize).copied().unwrap_or(DVec4::ONE);
                Numbers::each(&[Numbers { rows: 4, inputs: a.inputs, ..Numbers::ZERO }], |index| texel[index])
            }
        }
    }
}
