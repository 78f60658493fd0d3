//! Transform lists, with each item kept apart and as it was written.

use std::ops::Range;
use std::str::FromStr;

use kurbo::{Affine, Size, Vec2};
use svgtypes::{Angle, Length, LengthUnit, NumberListParser};

pub const KINDS: [&str; 6] = ["translate", "rotate", "scale", "skewX", "skewY", "matrix"];

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// One of [`KINDS`].
    pub kind: &'static str,
    /// In user units and degrees.
    pub numbers: Vec<f64>,
    /// Its place in the list's text.
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy)]
pub enum Syntax {
    Attribute,
    /// Numbers have units, and a percentage is of this size.
    Css(Size),
}

/// A browser ignores the whole of a list that has a fault.
pub fn parse(list: &str, syntax: Syntax) -> Option<Vec<Item>> {
    let (mut items, mut rest) = (Vec::new(), list.trim_start());
    while !rest.is_empty() && rest.trim_end() != "none" {
        let (name, after) = rest.split_once('(')?;
        let (inside, after) = after.split_once(')')?;
        let item = match syntax {
            Syntax::Attribute => Item::new(name.trim_end(), numbers(inside)?),
            Syntax::Css(size) => css_item(name, inside, size),
        };
        items.push(Item { bytes: list.len() - rest.len()..list.len() - after.len(), ..item? });
        rest = after.trim_start();
        if matches!(syntax, Syntax::Attribute) {
            rest = rest.strip_prefix(',').unwrap_or(rest).trim_start();
        }
    }
    Some(items)
}

pub fn numbers(list: &str) -> Option<Vec<f64>> {
    NumberListParser::from(list.trim()).map(|number| number.ok().filter(|it| it.is_finite())).collect()
}

fn css_item(name: &str, inside: &str, size: Size) -> Option<Item> {
    let words: Vec<&str> = inside.split(',').map(str::trim).collect();
    let length = |word: &str, whole: f64| {
        let Length { number, unit } = Length::from_str(word).ok()?;
        match unit {
            LengthUnit::Percent => Some(number * whole / 100.0),
            LengthUnit::Px => Some(number),
            LengthUnit::Em => Some(16.0 * number),
            _ => (number == 0.0).then_some(0.0),
        }
    };
    let angle = |word: &str| {
        let has_unit = word == "0" || word.ends_with(char::is_alphabetic);
        Angle::from_str(word).ok().filter(|_| has_unit).map(|angle| angle.to_degrees())
    };
    let (kind, numbers) = match (&*name.to_ascii_lowercase(), &words[..]) {
        ("translate" | "translatex", [x]) => ("translate", vec![length(x, size.width)?, 0.0]),
        ("translatey", [y]) => ("translate", vec![0.0, length(y, size.height)?]),
        ("translate", [x, y]) | ("translate3d", [x, y, _]) => {
            ("translate", vec![length(x, size.width)?, length(y, size.height)?])
        }
        ("rotate" | "rotatez", [turn]) => ("rotate", vec![angle(turn)?]),
        ("skew" | "skewx", [slant]) => ("skewX", vec![angle(slant)?]),
        ("skewy", [slant]) => ("skewY", vec![angle(slant)?]),
        ("scalex", [x]) => ("scale", vec![x.parse().ok()?, 1.0]),
        ("scaley", [y]) => ("scale", vec![1.0, y.parse().ok()?]),
        ("scale", _) => ("scale", numbers(inside)?),
        ("matrix", _) => ("matrix", numbers(inside)?),
        _ => return None,
    };
    Item::new(kind, numbers)
}

impl Item {
    /// None unless the kind takes so many numbers.
    pub fn new(kind: &str, numbers: Vec<f64>) -> Option<Self> {
        let fits = match kind {
            "translate" | "scale" => matches!(numbers.len(), 1 | 2),
            "rotate" => matches!(numbers.len(), 1 | 3),
            "matrix" => numbers.len() == 6,
            _ => numbers.len() == 1,
        };
        let kind = KINDS.into_iter().find(|known| *known == kind)?;
        (fits && numbers.iter().all(|number| number.is_finite())).then_some(Self {
            kind,
            numbers,
            bytes: 0..0,
        })
    }

    /// With the numbers that may be left out.
    pub fn in_full(&self) -> Vec<f64> {
        match (self.kind, &self.numbers[..]) {
            ("translate", &[x]) => vec![x, 0.0],
            ("scale", &[both]) => vec![both, both],
            ("rotate", &[degrees]) => vec![degrees, 0.0, 0.0],
            _ => self.numbers.clone(),
        }
    }

    /// One of its kind that does nothing.
    pub fn neutral(&self) -> Self {
        let numbers = match self.kind {
            "matrix" => Affine::IDENTITY.as_coeffs().into(),
            kind => vec![f64::from(kind == "scale"); self.numbers.len()],
        };
        Self { numbers, ..self.clone() }
    }

    /// Part of the way to another of its kind.
    pub fn towards(&self, other: &Self, share: f64) -> Self {
        let mixed = self.in_full().into_iter().zip(other.in_full()).map(|(a, b)| a + (b - a) * share);
        Self { numbers: mixed.take(self.numbers.len().max(other.numbers.len())).collect(), ..self.clone() }
    }

    /// The point that a rotation turns about, unless that is the origin.
    pub fn centre(&self) -> Option<Vec2> {
        match (self.kind, &self.numbers[..]) {
            ("rotate", &[_, x, y]) if (x, y) != (0.0, 0.0) => Some(Vec2::new(x, y)),
            _ => None,
        }
    }

    pub fn affine(&self) -> Affine {
        match (self.kind, &self.in_full()[..]) {
            ("translate", &[x, y]) => Affine::translate((x, y)),
            ("scale", &[x, y]) => Affine::scale_non_uniform(x, y),
            ("rotate", &[degrees, x, y]) => Affine::rotate_about(degrees.to_radians(), (x, y)),
            ("skewX", &[degrees]) => Affine::skew(degrees.to_radians().tan(), 0.0),
            ("skewY", &[degrees]) => Affine::skew(0.0, degrees.to_radians().tan()),
            (_, entries) => entries.try_into().map_or(Affine::IDENTITY, Affine::new),
        }
    }
}
