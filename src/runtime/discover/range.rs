//! From what a nudge did to a joint's kind, unit, range and starting value.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::candidate::Candidate;
use super::effect::Effect;
use crate::trace::{Factor, Joint, JointKind, Trace, Unit};

#[derive(Default)]
pub struct Evidence {
    pub effect: Effect,
    /// Only whole steps of the number matter, and they change which calls are made.
    pub counts: bool,
    /// The number stands for a display list or a quadric.
    pub is_handle: bool,
    /// It is a switch that brings in a rotation, and no further parts.
    pub adds_turn: bool,
    /// The number multiplies the clock.
    pub is_rate: bool,
    /// The number turns nothing, yet the picture repeats with each full turn of it in this unit.
    pub period: Option<Unit>,
    /// A frame away from the starting value and the effect there, if the program skips a transform that
    /// would do nothing, as in `if (angle != 0) rotate(angle)`.
    pub elsewhere: Option<(Rc<Trace>, Effect)>,
}

impl Evidence {
    /// Whether it sets a rotation's angle, and not how fast that changes.
    pub fn poses_a_turn(&self, trace: &Trace) -> bool {
        !self.is_rate && !self.counts && self.effect.turns(trace).next().is_some()
    }
}

pub fn describe(candidate: &Candidate, evidence: &Evidence, trace: &Trace, part_size: f64) -> Joint {
    let &Candidate { name, declared, note, control, is_whole, is_flag, is_stepped, .. } = candidate;
    let (trace, effect) =
        evidence.elsewhere.as_ref().map_or((trace, &evidence.effect), |(trace, effect)| (trace, effect));
    let strongest = |gains: &mut dyn Iterator<Item = f64>| {
        gains.map(f64::abs).filter(|gain| *gain > 0.0).reduce(f64::max)
    };
    let gain_on = |wanted: fn(&Factor) -> bool| {
        strongest(
            &mut effect
                .drives
                .iter()
                .filter(|drive| wanted(trace.factor(drive.node)))
                .map(|drive| drive.gain),
        )
    };
    // A loop or a recursion may add the angle up, so each call counts at its first visit.
    let mut calls = FxHashSet::default();
    let firsts = effect.turns(trace).filter(|drive| calls.insert(trace[drive.node].site));
    let gains: Vec<f64> = firsts.map(|drive| (drive.gain / trace.unit.radians()).abs()).collect();
    // An angle that one call takes as it is stays an angle, however fast it turns something else.
    let plain = gains.iter().copied().find(|gain| (gain - 1.0).abs() < 1e-6);
    let turn = plain.or_else(|| strongest(&mut gains.iter().copied()));
    let slide =
        gain_on(|factor| matches!(factor, Factor::Translate(_) | Factor::LookAt(_) | Factor::Matrix(_)));
    let stretch = gain_on(|factor| matches!(factor, Factor::Scale(_)));
    let reshape =
        strongest(&mut effect.reshapes.iter().map(|(_, gain)| *gain).filter(|gain| gain.is_finite()));
    let measures = stretch.is_some() || !effect.reshapes.is_empty();

    // Where a fish is also says which way it faces, and how far a car has gone how its wheels stand.
    let is_place =
        !trace.is_listing && plain.is_none() && slide.is_some_and(|gain| (gain - 1.0).abs() < 1e-6);

    let given = note.and_then(|note| note.start).or(declared);
    let api_unit = trace.unit;
    let around = |start: f64, reach: f64| (start, start.min(0.0) - reach, start.max(0.0) + reach);
    let from_zero = |start: f64, least: f64| {
        (start, (2.0 * start).min(0.0), if start < 0.0 { 0.0 } else { (2.0 * start).max(least) })
    };
    let whole_turns = |half_turn: f64| {
        let start = given.unwrap_or(0.0);
        let reach = half_turn * (start.abs() / half_turn).ceil().max(1.0);
        (start, -reach, reach)
    };
    let (kind, (start, min, max)) = if is_flag {
        (JointKind::Other, (given.unwrap_or(0.0), 0.0, 1.0))
    } else if evidence.counts {
        let start = given.unwrap_or(3.0);
        (JointKind::Other, (start, start.min(0.0), start + (start.abs() / 2.0).ceil().max(3.0)))
    } else if evidence.is_rate {
        let start =
            given.unwrap_or_else(|| turn.map_or(1.0, |gain| round_figure(1.0 / (gain * api_unit.radians()))));
        let reach = if start == 0.0 { 3.0 } else { 3.0 * start.abs() };
        (JointKind::Other, (start, -reach, reach))
    } else if effect.entry_of.is_some()
        && effect.turns(trace).all(|drive| Some(drive.node) == effect.entry_of)
    {
        let start = given.unwrap_or(1.0);
        (JointKind::Other, around(start, 2.0))
    } else if let Some(unit) = evidence.period {
        (JointKind::Angle(unit), whole_turns(unit.half_turn()))
    } else if let Some(gain) = turn.filter(|_| !is_place) {
        // The mouse, a slider or a frame count is an angle only where it is taken as one.
        let is_scaled = |unit: &Unit| (gain * api_unit.radians() / unit.radians() - 1.0).abs() > 0.01;
        let is_gauge = control.is_some() || candidate.is_counter;
        let unit = angle_unit(gain, api_unit).filter(|unit| !(is_gauge && is_scaled(unit)));
        let half_turn = unit.map_or_else(|| round_figure(api_unit.half_turn() / gain), Unit::half_turn);
        (unit.map_or(JointKind::Other, JointKind::Angle), whole_turns(half_turn))
    } else if let Some(gain) = slide.or(reshape) {
        let span = round_figure(part_size / (gain.clamp(0.5, 1e9) * magnification(trace, effect)));
        let start = given.unwrap_or(if measures { span } else { round_figure(1.25 * span) });
        let range = if measures { from_zero(start, 0.0) } else { around(start, start.abs().max(2.0 * span)) };
        (JointKind::Length, if range.1 < range.2 { range } else { around(start, span) })
    } else if stretch.is_some() {
        let start = given.unwrap_or(1.0);
        let reach = (2.0 * start.abs()).max(3.0);
        (JointKind::Scale, (start, if start > 0.0 { (start / 10.0).min(0.1) } else { -reach }, reach))
    } else {
        (JointKind::Other, from_zero(given.unwrap_or(1.0), 1.0))
    };

    let kind = if note.is_some_and(|note| note.is_plain) { JointKind::Other } else { kind };
    let (min, max) = note.and_then(|note| note.range).or(control.flatten()).unwrap_or((min, max));
    let fixes_size = matches!(kind, JointKind::Length | JointKind::Scale)
        && turn.is_none()
        && (measures || (declared.is_some() && !is_stepped));
    let only_looks = evidence.counts || (effect.drives.is_empty() && effect.reshapes.is_empty());
    let is_setting = !trace.is_listing && note.is_none() && only_looks && !evidence.adds_turn;
    Joint {
        name: name.to_owned(),
        kind,
        min,
        max,
        start: if given.is_some() { start } else { start.clamp(min, max) },
        whole: evidence.counts || is_whole,
        counts: evidence.counts,
        is_rate: evidence.is_rate,
        has_stated_range: note.is_some_and(|note| note.range.is_some())
            || (control.flatten().is_some() && !name.starts_with("mouse")),
        is_added: false,
        is_size: control.is_none() && (is_setting || (fixes_size && (note.is_none() || measures))),
    }
}

/// How much a whole program's view enlarges the axes in which a number first slides something.
fn magnification(trace: &Trace, effect: &Effect) -> f64 {
    let slides = effect.drives.iter().find(|drive| matches!(trace.factor(drive.node), Factor::Translate(_)));
    let length = slides.map(|drive| trace.matrix(trace[drive.node].parent).col(drive.argument).length());
    length.filter(|length| !trace.is_listing && length.is_normal()).map_or(1.0, |length| length.max(1.0))
}

/// The unit of a number that moves a rotation's argument at this rate. One that is in neither, such
/// as an hour of the day, has none.
fn angle_unit(gain: f64, api_unit: Unit) -> Option<Unit> {
    let ratio = |unit: Unit| gain * api_unit.radians() / unit.radians();
    let other = if api_unit == Unit::Radians { Unit::Degrees } else { Unit::Radians };
    // A rotation in degrees is seldom fed radians, so there the conversion has to be plain to see.
    let converted = match other {
        Unit::Degrees => (0.2..=5.0).contains(&ratio(other)),
        Unit::Radians => {
            [0.25, 0.5, 1.0, 2.0, 3.0].iter().any(|simple| (ratio(other) / simple - 1.0).abs() < 0.01)
        }
    };
    if converted { Some(other) } else { (0.09..=5.0).contains(&ratio(api_unit)).then_some(api_unit) }
}

/// Rounded to two significant digits.
fn round_figure(number: f64) -> f64 {
    format!("{number:.1e}").parse().unwrap_or(number)
}
