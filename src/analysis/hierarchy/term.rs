//! A factor together with what drives it, in a form in which neighbours can be added up.

use std::f64::consts::{PI, TAU};
use std::hash::{Hash, Hasher};

use glam::{DMat4, DVec3};
use rustc_hash::FxHasher;

use super::part::rounded_bits;
use crate::trace::{Factor, SiteId};

/// A sum this much smaller than what was added is zero. Gains come from nudges, and are the less exact.
const AMOUNT_ROUNDING: f64 = 1e-5;
const GAIN_ROUNDING: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Driver {
    /// By its place among the program's joints.
    Slider(usize),
    Clock,
}

/// How fast a driver changes one of a factor's arguments.
#[derive(Clone, Copy)]
pub struct Gain {
    pub driver: Driver,
    pub argument: usize,
    pub rate: f64,
}

#[derive(Clone, Copy)]
enum Amount {
    /// The axis points the way that is mostly positive.
    Turn {
        axis: DVec3,
        radians: f64,
    },
    Slide(DVec3),
    Scale(DVec3),
    /// A hash of a full matrix or a camera, which is never added to another.
    Other(u64),
}

#[derive(Clone)]
pub struct Term {
    amount: Amount,
    /// In the order of their drivers and arguments.
    pub gains: Vec<Gain>,
    /// The call of a fixed rotation that counts as a joint.
    pub fixed_joint: Option<SiteId>,
}

impl Term {
    pub const IDENTITY: Self =
        Self { amount: Amount::Scale(DVec3::ONE), gains: Vec::new(), fixed_joint: None };

    pub fn new(factor: &Factor, mut gains: Vec<Gain>) -> Self {
        let amount = match *factor {
            Factor::Rotate { radians, axis } => {
                let sign = axis[axis.abs().max_position()].signum();
                for gain in &mut gains {
                    gain.rate *= sign;
                }
                Amount::Turn { axis: axis * sign, radians: within_half_turn(radians * sign) }
            }
            Factor::Translate(offset) => Amount::Slide(offset),
            Factor::Scale(factors) => Amount::Scale(factors),
            _ if factor.matrix() == DMat4::IDENTITY && gains.is_empty() => Self::IDENTITY.amount,
            _ => Amount::Other(hash_of(factor.matrix().to_cols_array().map(rounded_bits))),
        };
        Self { amount, gains, fixed_joint: None }
    }

    pub fn is_joint(&self) -> bool {
        !self.gains.is_empty() || self.fixed_joint.is_some()
    }

    /// Whether a driver moves its origin, so that it has no pivot.
    pub fn slides(&self) -> bool {
        match self.amount {
            Amount::Slide(_) => true,
            Amount::Other(_) => self.gains.iter().any(|gain| (1..=3).contains(&gain.argument)),
            _ => false,
        }
    }

    /// Whether it does nothing, in any pose.
    pub fn is_identity(&self) -> bool {
        let is_neutral = match self.amount {
            Amount::Turn { radians, .. } => radians == 0.0,
            Amount::Slide(offset) => offset == DVec3::ZERO,
            Amount::Scale(factors) => factors.abs_diff_eq(DVec3::ONE, AMOUNT_ROUNDING),
            Amount::Other(_) => false,
        };
        is_neutral && self.gains.is_empty()
    }

    /// This and then another as one term, if the two are of one kind and axis.
    pub fn plus(&self, later: &Self) -> Option<Self> {
        let amount = match (self.amount, later.amount) {
            (Amount::Turn { axis, radians: a }, Amount::Turn { axis: other, radians: b })
                if axis.abs_diff_eq(other, AMOUNT_ROUNDING) =>
            {
                Amount::Turn { axis, radians: within_half_turn(a + b) }
            }
            (Amount::Slide(a), Amount::Slide(b)) => {
                Amount::Slide([0, 1, 2].map(|axis| sum(a[axis], b[axis], AMOUNT_ROUNDING)).into())
            }
            (Amount::Scale(a), Amount::Scale(b)) => Amount::Scale(a * b),
            _ => return None,
        };
        let mut gains = self.gains.clone();
        for gain in &later.gains {
            match gains.binary_search_by_key(&gain.key(), Gain::key) {
                Ok(place) => gains[place].rate = sum(gains[place].rate, gain.rate, GAIN_ROUNDING),
                Err(place) => gains.insert(place, *gain),
            }
        }
        gains.retain(|gain| gain.rate != 0.0);
        Some(Self { amount, gains, fixed_joint: self.fixed_joint })
    }

    /// Whether all that drives the other drives this, along the same axes.
    pub fn has_drivers_of(&self, other: &Self) -> bool {
        other.gains.iter().all(|gain| self.gains.binary_search_by_key(&gain.key(), Gain::key).is_ok())
    }

    /// The same for two terms that do the same now and are driven alike.
    pub fn fingerprint(&self) -> u64 {
        let bits = |vector: DVec3| vector.to_array().map(rounded_bits);
        let amount = match self.amount {
            Amount::Turn { axis, radians } => hash_of(("turn", bits(axis), rounded_bits(radians))),
            Amount::Slide(offset) => hash_of(("slide", bits(offset))),
            Amount::Scale(factors) => hash_of(("scale", bits(factors))),
            Amount::Other(hash) => hash,
        };
        let start = hash_of((amount, self.fixed_joint));
        self.gains.iter().fold(start, |hash, gain| hash_of((hash, gain.key(), rounded_bits(gain.rate))))
    }
}

impl Gain {
    fn key(&self) -> (Driver, usize) {
        (self.driver, self.argument)
    }
}

fn sum(a: f64, b: f64, rounding: f64) -> f64 {
    if (a + b).abs() <= rounding * a.abs() { 0.0 } else { a + b }
}

fn within_half_turn(radians: f64) -> f64 {
    let wrapped = (radians + PI).rem_euclid(TAU) - PI;
    if wrapped.abs() <= AMOUNT_ROUNDING { 0.0 } else { wrapped }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}
