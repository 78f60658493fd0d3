//! Arithmetic on constants, with the results that the running program would get.

use super::types::Type;

/// A number as a type holds it.
pub fn narrow(value: f64, ty: &Type) -> f64 {
    match *ty {
        Type::Bool => f64::from(value != 0.0),
        Type::Int(64, _) => value.trunc() + 0.0,
        Type::Int(bits, signed) => {
            let spare = 64 - bits;
            let high = (value as i64) << spare;
            if signed { (high >> spare) as f64 } else { (high as u64 >> spare) as f64 }
        }
        Type::Float => f64::from(value as f32),
        _ => value,
    }
}

/// Whether an `f64` holds a whole number and its neighbours.
pub fn is_exact(whole: i64) -> bool {
    whole.unsigned_abs() < 1 << 53
}

pub fn unary(operator: &str, (value, ty): (f64, &Type)) -> Option<(f64, Type)> {
    let (result, ty) = match operator {
        "!" => (f64::from(value == 0.0), Type::Bool),
        "+" => (value, ty.promoted()),
        "-" => (-value, ty.promoted()),
        "~" if ty.is_whole() => (-value - 1.0, ty.promoted()),
        _ => return None,
    };
    Some((narrow(result, &ty), ty))
}

/// Gives nothing for what has to fail at run time, such as a division by zero.
pub fn binary(operator: &str, left: (f64, &Type), right: (f64, &Type)) -> Option<(f64, Type)> {
    let is_shift = matches!(operator, "<<" | ">>" | ">>>");
    let ty = if is_shift { left.1.promoted() } else { left.1.common(right.1) };
    let (a, b) = (narrow(left.0, &ty), narrow(right.0, &ty));
    // An `unsigned long` with its top bit set is kept negative, which only the running program allows for.
    if ty == Type::SIZE && (a < 0.0 || b < 0.0) {
        return None;
    }
    let truth = match operator {
        "<" => a < b,
        ">" => a > b,
        "<=" => a <= b,
        ">=" => a >= b,
        "==" => a == b,
        "!=" => a != b,
        "&&" => a != 0.0 && b != 0.0,
        "||" => a != 0.0 || b != 0.0,
        _ => {
            let result = match (&ty, operator) {
                (&Type::Int(bits, _), _) => whole(operator, a as i64, b as i64, bits)?,
                (_, "+") => a + b,
                (_, "-") => a - b,
                (_, "*") => a * b,
                (_, "/") => a / b,
                _ => return None,
            };
            return Some((narrow(result, &ty), ty));
        }
    };
    Some((f64::from(truth), Type::Bool))
}

fn whole(operator: &str, a: i64, b: i64, bits: u8) -> Option<f64> {
    let count = b & i64::from(bits - 1);
    let result = match operator {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b)?,
        "%" => a.checked_rem(b)?,
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "<<" => a << count,
        ">>" => a >> count,
        _ => return None,
    };
    if bits == 64 { is_exact(result).then_some(result as f64) } else { Some(f64::from(result as i32)) }
}
