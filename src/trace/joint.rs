//! The numbers that a reader can drive.

use std::collections::BTreeMap;

use serde::Serialize;

/// Values for joints, by name and in the program's own units. A joint left out has its starting value.
pub type Pose = BTreeMap<String, f64>;

#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    pub name: String,
    pub kind: JointKind,
    pub min: f64,
    pub max: f64,
    pub start: f64,
    /// It takes whole numbers only.
    pub whole: bool,
    /// It changes which calls are made, as a count or a flag does.
    pub counts: bool,
    /// It multiplies the clock, as a speed does.
    pub is_rate: bool,
    /// Its range comes from a comment or from the page.
    pub has_stated_range: bool,
    /// It gives the model its measurements, and does not pose it.
    pub is_size: bool,
    /// It is no number of the program's: a call has been given it, as `rotate@12`, or a node, as `arm.rotation.z`.
    pub is_added: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointKind {
    Angle(Unit),
    Length,
    Scale,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Radians,
    Degrees,
}

impl Joint {
    pub fn value(&self, pose: &Pose) -> f64 {
        pose.get(&self.name).copied().unwrap_or(self.start)
    }

    /// Whether it moves parts of the model about.
    pub fn poses(&self) -> bool {
        !self.is_size && !self.counts
    }

    pub fn unit(&self) -> Option<Unit> {
        match self.kind {
            JointKind::Angle(unit) => Some(unit),
            _ => None,
        }
    }

    /// How many decimals to show it with.
    pub fn decimals(&self) -> usize {
        let span = (self.max - self.min) * self.shown_per_unit();
        let is_coarse = self.whole || (self.unit().is_some() && span >= 30.0);
        if is_coarse { 0 } else { (2.0 - span.log10().floor()).clamp(0.0, 6.0) as usize }
    }

    /// What to multiply a value by to show it: angles are always shown in degrees.
    pub fn shown_per_unit(&self) -> f64 {
        self.unit().map_or(1.0, |unit| unit.radians().to_degrees())
    }
}

impl JointKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Angle(_) => "angle",
            Self::Length => "length",
            Self::Scale => "scale",
            Self::Other => "other",
        }
    }
}

impl Unit {
    /// One of this unit, in radians.
    pub fn radians(self) -> f64 {
        match self {
            Self::Radians => 1.0,
            Self::Degrees => 1_f64.to_radians(),
        }
    }

    pub fn half_turn(self) -> f64 {
        match self {
            Self::Radians => std::f64::consts::PI,
            Self::Degrees => 180.0,
        }
    }
}
