//! An angle in the wrong unit.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use super::Review;
use crate::analysis::figure::{degrees, short};
use crate::program::{TokenKind, tokens};
use crate::trace::{Code, Diagnostic, Dialect, Factor, NodeId, Repair, SiteId, Trace, Unit};

pub fn find(review: &Review) -> Vec<Diagnostic> {
    let (trace, structure) = (review.trace(), &review.scene.structure);
    // Each call's angles over all the frames, as the program gave them.
    let mut calls: BTreeMap<SiteId, Vec<f64>> = BTreeMap::new();
    for &(site, angle) in &review.angles {
        calls.entry(site).or_default().push(f64::from_bits(angle));
    }
    let mut found = Vec::new();
    for (node, site, radians) in rotations(trace) {
        let unit = unit_of(trace, node, radians);
        let given = radians / unit.radians();
        // The clock may drive it, but only by way of a joint that the program adds to.
        let is_chosen = structure.influence.clock.drives_of(node).is_empty() || review.has_named_joint(node);
        let Some(all) = calls.remove(&site).filter(|_| is_chosen) else {
            continue;
        };
        let joint = structure
            .drivers(node)
            .map(|(joint, _, gain)| (&structure.joints[joint], gain.abs() / unit.radians()))
            .next();
        let stated = joint
            .filter(|(joint, gain)| joint.has_stated_range && is_near(*gain, 1.0))
            .map(|(joint, _)| joint.max - joint.min);
        let largest = all.iter().fold(0.0, |largest: f64, angle| largest.max(angle.abs()));
        let is_wrong = match unit {
            Unit::Radians => {
                let step =
                    if all.iter().all(|angle| angle.abs() == largest) && largest >= 15.0 { 1.0 } else { 5.0 };
                (largest >= 10.0 && all.iter().all(|angle| is_multiple(*angle, step, 1e-9)))
                    || stated.is_some_and(|span| span >= 45.0 && is_multiple(span, 5.0, 1e-9))
            }
            Unit::Degrees => {
                let is_share_of_pi =
                    |angle: &f64| is_multiple(*angle, PI / 36.0, 2e-6) || is_multiple(*angle, PI / 4.0, 6e-4);
                let is_converted = joint.is_some_and(|(_, gain)| is_near(gain, PI / 180.0));
                (largest > 0.2 && largest < TAU + 1e-3 && all.iter().all(is_share_of_pi))
                    || is_converted
                    || stated.is_some_and(|span| span < 13.0 && is_multiple(span, PI, 1e-3))
            }
        };
        if is_wrong {
            found.push(explain(review, node, unit, if given == 0.0 { largest } else { given }));
        }
    }
    found
}

/// Each rotation's call, and the bits of its angle in the call's own unit.
pub fn given(trace: &Trace) -> impl Iterator<Item = (SiteId, u64)> {
    rotations(trace)
        .map(|(node, site, radians)| (site, (radians / unit_of(trace, node, radians).radians()).to_bits()))
}

/// A sketch can change its unit in mid-frame, and each of its buffers has its own.
fn unit_of(trace: &Trace, node: NodeId, radians: f64) -> Unit {
    let first = trace.origin(node).and_then(|step| trace.args(step).first()?.number());
    match first {
        Some(angle) if trace.dialect.is_sketch() && angle != 0.0 => {
            if is_near(radians, angle) {
                Unit::Radians
            } else {
                Unit::Degrees
            }
        }
        _ => trace.unit,
    }
}

fn rotations(trace: &Trace) -> impl Iterator<Item = (NodeId, SiteId, f64)> {
    (0..).zip(&trace.nodes).filter_map(|(id, node)| match trace[node.factor] {
        Factor::Rotate { radians, .. } if node.step.is_some() => Some((NodeId(id), node.site, radians)),
        _ => None,
    })
}

fn is_near(a: f64, b: f64) -> bool {
    (a / b - 1.0).abs() < 2e-3
}

fn is_multiple(number: f64, step: f64, slack: f64) -> bool {
    let steps = (number / step).round();
    (number - steps * step).abs() <= slack * number.abs().max(1.0)
}

fn explain(review: &Review, node: NodeId, unit: Unit, given: f64) -> Diagnostic {
    let (trace, site) = (review.trace(), review.trace()[node].site);
    let of_node = trace.origin(node).map(|step| step.call).filter(|_| trace.dialect == Dialect::Three);
    let call = of_node.unwrap_or(review.call(site));
    let pi = if trace.dialect.is_sketch() {
        "PI"
    } else if review.source.text().contains("#include") {
        "3.14159265"
    } else {
        "Math.PI"
    };
    let (code, message, conversion) = match unit {
        Unit::Radians if given == 0.0 => (
            Code::DegreesAsRadians,
            format!("`{call}` takes radians, but this angle's range is one of degrees."),
            format!(" * {pi} / 180"),
        ),
        Unit::Radians => {
            let message = format!(
                "`{call}` takes radians, so {} turns by {}, not by {0}°.",
                short(given),
                degrees(given)
            );
            (Code::DegreesAsRadians, message, format!(" * {pi} / 180"))
        }
        Unit::Degrees if given == 0.0 => (
            Code::RadiansAsDegrees,
            format!("`{call}` takes degrees, but this angle is in radians, so it hardly turns."),
            format!(" * 180 / {pi}"),
        ),
        Unit::Degrees => {
            let message = format!(
                "`{call}` takes degrees, so {} turns by only {0}°, not by {}.",
                short(given),
                degrees(given)
            );
            (Code::RadiansAsDegrees, message, format!(" * 180 / {pi}"))
        }
    };
    // An attribute holds no arithmetic.
    if trace.dialect == crate::trace::Dialect::Svg {
        return review.blame(code, node, message, "Give it in degrees: the radians times 180 / π.");
    }
    let span = trace[site].span;
    // A library of the program's own may take its angle anywhere.
    let takes_angle_first = trace[site].subject.is_none() && trace[site].holders.is_none();
    let text = &review.source.text()[span.bytes()];
    let repair = if trace.graph.is_empty() || call.starts_with("rotate") {
        first_argument(text)
    } else {
        assigned_value(text)
    };
    let repair = repair.filter(|_| takes_angle_first).map(|(bytes, is_one_word)| {
        let bytes = span.start as usize + bytes.start..span.start as usize + bytes.end;
        let angle = &review.source.text()[bytes.clone()];
        let text =
            if is_one_word { format!("{angle}{conversion}") } else { format!("({angle}){conversion}") };
        Repair { label: "Convert the angle".into(), bytes, text }.into()
    });
    let mut hint = format!("Write `{}` after the angle.", conversion.trim());
    if unit != trace.unit && trace.steps.iter().any(|step| step.call == "buffer: push") {
        hint += " A buffer from `createGraphics` has an `angleMode` of its own.";
    }
    Diagnostic { repair, ..review.blame(code, node, message, hint) }
}

/// The same for what an assignment sets.
fn assigned_value(assignment: &str) -> Option<(std::ops::Range<usize>, bool)> {
    let value = assignment.split_once('=')?.1.trim_start();
    let is_one_word = value.trim_start_matches('-').chars().all(|it| it.is_alphanumeric() || it == '.');
    Some((assignment.len() - value.len()..assignment.len(), is_one_word))
}

/// Where it stands in a call, and whether it needs no brackets.
fn first_argument(call: &str) -> Option<(std::ops::Range<usize>, bool)> {
    let start = call.find('(')? + 1;
    let (mut depth, mut is_one_word) = (0, true);
    for token in tokens(&call[start..]).filter(|token| token.kind == TokenKind::Punctuation) {
        match &call[start..][token.bytes.clone()] {
            "," | ")" if depth == 0 => return Some((start..start + token.bytes.start, is_one_word)),
            "(" | "[" => depth += 1,
            ")" | "]" => depth -= 1,
            sign => is_one_word &= depth > 0 || sign == "." || token.bytes.start == 0,
        }
    }
    None
}
