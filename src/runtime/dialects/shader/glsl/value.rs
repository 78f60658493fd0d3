//! A shader's values. Each knows which inputs it depends on, and what product of uniforms it seems to be.

use glam::DVec4;

use super::syntax::{Fields, Operator};

const MAX_TERMS: usize = 6;

/// One bit for each attribute, and then for the uniforms, which share them if there are many.
pub type Inputs = u128;

#[derive(Clone)]
pub enum Value {
    Numbers(Numbers),
    /// A struct, with its fields, or an array.
    Group(Option<Fields>, Vec<Value>),
}

#[derive(Clone, Copy)]
pub struct Numbers {
    /// Column by column, with no gaps.
    pub items: [f64; 16],
    pub rows: u8,
    pub columns: u8,
    pub is_whole: bool,
    pub inputs: Inputs,
    pub origin: Origin,
}

/// A guess, which whoever uses it must check: that a value is some uniform matrices times an attribute.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    pub attribute: Option<u8>,
    terms: [Term; MAX_TERMS],
    count: u8,
    /// Something else has been done to it since the first product.
    pub is_changed_since: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Term {
    pub uniform: u16,
    pub is_transposed: bool,
}

impl Origin {
    const NONE: Self = Self {
        attribute: None,
        terms: [Term { uniform: 0, is_transposed: false }; MAX_TERMS],
        count: 0,
        is_changed_since: false,
    };

    pub fn of_attribute(location: u8) -> Self {
        Self { attribute: Some(location), ..Self::NONE }
    }

    pub fn of_uniform(uniform: u16) -> Self {
        Self { terms: [Term { uniform, is_transposed: false }; MAX_TERMS], count: 1, ..Self::NONE }
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms[..self.count.into()]
    }

    pub fn transposed(mut self) -> Self {
        let terms = &mut self.terms[..self.count.into()];
        terms.reverse();
        terms.iter_mut().for_each(|term| term.is_transposed = !term.is_transposed);
        self
    }

    fn times(mut self, right: Self) -> Self {
        self.is_changed_since |= right.is_changed_since || (self.count == 0 && right.count > 0);
        for &term in right.terms().iter().take(MAX_TERMS - usize::from(self.count)) {
            self.terms[usize::from(self.count)] = term;
            self.count += 1;
        }
        Self { attribute: right.attribute, ..self }
    }

    /// Of something that is made of several values in any other way.
    pub fn of_mixture(parts: &[Numbers], is_changed: bool) -> Self {
        let from_attribute = parts.iter().map(|part| part.origin).filter(|origin| origin.attribute.is_some());
        let origin = from_attribute.rev().max_by_key(|origin| origin.count).unwrap_or(Self::NONE);
        Self { is_changed_since: origin.is_changed_since || (is_changed && origin.count > 0), ..origin }
    }
}

impl Value {
    pub fn numbers(&self) -> Numbers {
        match self {
            Self::Numbers(numbers) => *numbers,
            Self::Group(..) => Numbers::ZERO,
        }
    }
}

impl Numbers {
    pub const ZERO: Self =
        Self { items: [0.0; 16], rows: 1, columns: 1, is_whole: false, inputs: 0, origin: Origin::NONE };

    pub fn scalar(number: f64, is_whole: bool) -> Self {
        let mut scalar = Self { is_whole, ..Self::ZERO };
        scalar.items[0] = number;
        scalar
    }

    pub fn len(&self) -> usize {
        usize::from(self.rows * self.columns)
    }

    pub fn as_slice(&self) -> &[f64] {
        &self.items[..self.len()]
    }

    pub fn vector(&self) -> DVec4 {
        DVec4::from_slice(&self.items)
    }

    /// A scalar stands for all of its places.
    pub fn at(&self, index: usize) -> f64 {
        self.items[if self.len() == 1 { 0 } else { index }]
    }

    /// Works place by place. The result has the shape of the largest.
    pub fn each(parts: &[Self], work: impl Fn(usize) -> f64) -> Self {
        let mut result = parts.iter().rev().max_by_key(|part| part.len()).copied().unwrap_or(Self::ZERO);
        result.inputs = parts.iter().fold(0, |inputs, part| inputs | part.inputs);
        (result.is_whole, result.origin) =
            (parts.iter().all(|part| part.is_whole), Origin::of_mixture(parts, true));
        for index in 0..result.len() {
            result.items[index] = work(index);
        }
        result
    }

    /// Some of its numbers, as a vector.
    pub fn pick(&self, places: impl Iterator<Item = usize>) -> Self {
        let origin = if self.columns > 1 { Origin::NONE } else { self.origin };
        let mut picked = Self { rows: 0, columns: 1, items: [0.0; 16], origin, ..*self };
        for place in places.take(4) {
            picked.items[usize::from(picked.rows)] = self.at(place.min(15));
            picked.rows += 1;
        }
        Self { rows: picked.rows.max(1), ..picked }
    }

    pub fn construct(rows: u8, columns: u8, is_whole: bool, parts: &[Self]) -> Self {
        let inputs = parts.iter().fold(0, |inputs, part| inputs | part.inputs);
        let mut made =
            Self { rows, columns, is_whole, inputs, origin: Origin::of_mixture(parts, false), ..Self::ZERO };
        let mut given = parts.iter().flat_map(Self::as_slice).copied();
        for index in 0..made.len() {
            let (column, row) = (index as u8 / rows, index as u8 % rows);
            let number = match parts {
                [only] if only.len() == 1 && columns > 1 && row != column => 0.0,
                [only] if only.len() == 1 => only.items[0],
                [only] if only.columns > 1 && columns > 1 && (row >= only.rows || column >= only.columns) => {
                    f64::from(row == column)
                }
                [only] if only.columns > 1 && columns > 1 => {
                    only.items[usize::from(column * only.rows + row)]
                }
                _ => given.next().unwrap_or(0.0),
            };
            made.items[index] = if is_whole { number.trunc() } else { number };
        }
        made
    }

    pub fn transposed(&self) -> Self {
        let mut turned =
            Self { rows: self.columns, columns: self.rows, origin: self.origin.transposed(), ..*self };
        for index in 0..self.len() as u8 {
            turned.items[usize::from(index % self.rows * self.columns + index / self.rows)] =
                self.items[usize::from(index)];
        }
        turned
    }

    fn product(&self, right: &Self) -> Self {
        if self.columns == 1 {
            return right.transposed().product(self);
        }
        let (rows, inner) = (usize::from(self.rows), usize::from(self.columns));
        let inputs = self.inputs | right.inputs;
        let mut product = Self {
            rows: self.rows,
            columns: right.columns,
            inputs,
            origin: self.origin.times(right.origin),
            ..Self::ZERO
        };
        for index in 0..product.len() {
            let (column, row) = (index / rows, index % rows);
            product.items[index] =
                (0..inner).map(|at| self.items[at * rows + row] * right.items[column * inner + at]).sum();
        }
        product
    }

    pub fn combine(self, operator: Operator, right: Self) -> Self {
        let is_product = self.len() > 1 && right.len() > 1 && self.columns.max(right.columns) > 1;
        match operator {
            Operator::Comma => right,
            Operator::Multiply if is_product => self.product(&right),
            Operator::Equal | Operator::NotEqual => {
                let is_true = (self.as_slice() == right.as_slice()) == (operator == Operator::Equal);
                Self { inputs: self.inputs | right.inputs, ..Self::scalar(is_true.into(), true) }
            }
            _ => {
                let is_whole = self.is_whole && right.is_whole;
                let number = |index| operator.apply(self.at(index), right.at(index));
                Self::each(
                    &[self, right],
                    |index| if is_whole { number(index).trunc() } else { number(index) },
                )
            }
        }
    }
}

impl Operator {
    pub fn apply(self, a: f64, b: f64) -> f64 {
        let (x, y) = (a as i32, b as i32);
        match self {
            Self::Comma => b,
            Self::Or => (a != 0.0 || b != 0.0).into(),
            Self::Xor => ((a != 0.0) != (b != 0.0)).into(),
            Self::And => (a != 0.0 && b != 0.0).into(),
            Self::BitOr => (x | y).into(),
            Self::BitXor => (x ^ y).into(),
            Self::BitAnd => (x & y).into(),
            Self::Equal => (a == b).into(),
            Self::NotEqual => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::Greater => (a > b).into(),
            Self::AtMost => (a <= b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::ShiftLeft => x.wrapping_shl(y as u32).into(),
            Self::ShiftRight => x.wrapping_shr(y as u32).into(),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => a % b,
        }
    }
}
