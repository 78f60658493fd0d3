//! Sliders that hold a scene graph's node at a rotation, such as `elbow.rotation.z`.

use std::f64::consts::PI;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::effect::{Drive, Effect};
use crate::runtime::playback::{NodeTurn, Start};
use crate::trace::{Factor, GraphNode, Joint, JointKind, NodeId, Trace, Unit};

const MAX_SLIDERS: usize = 48;

/// The node's key and the axis.
fn parse(joint: &str) -> Option<(&str, DVec3)> {
    let (key, axis) = joint.rsplit_once(".rotation.")?;
    Some((key, DVec3::AXES[["x", "y", "z"].iter().position(|name| *name == axis)?]))
}

fn turns<'a>(trace: &'a Trace, node: &GraphNode) -> impl Iterator<Item = (NodeId, DVec3)> + 'a {
    let turns = trace.local_factors(node).filter_map(|factor| match trace.factor(factor) {
        Factor::Rotate { axis, .. } => Some((factor, *axis)),
        _ => None,
    });
    turns.collect::<Vec<_>>().into_iter()
}

/// What such a joint does to a frame, which needs no nudge to tell.
pub fn effect(trace: &Trace, joint: &str) -> Option<Effect> {
    let (key, wanted) = parse(joint)?;
    let node = trace.graph.iter().find(|node| node.key.as_deref() == Some(key))?;
    let drives = turns(trace, node).filter(|(_, axis)| *axis == wanted).take(1);
    Some(Effect {
        drives: drives.map(|(node, _)| Drive { node, argument: 0, gain: 1.0 }).collect(),
        ..Effect::default()
    })
}

/// For each rotation that none of `angles` turns, with the step that opens its node. The axes that the program uses come first.
pub fn sliders(trace: &Trace, starts: &[Start], angles: &[&Effect]) -> Vec<(u32, Joint)> {
    let by_key: FxHashMap<&str, &GraphNode> =
        trace.graph.iter().filter_map(|node| Some((node.key.as_deref()?, node))).collect();
    let has_better = !angles.is_empty() || starts.iter().any(|start| start.turn == Some(NodeTurn::Used));
    let slider = |start: &Start| {
        let (key, wanted) = parse(&start.path)?;
        let node = by_key.get(key)?;
        let is_driven = |factor| angles.iter().any(|angle| !angle.drives_of(factor).is_empty());
        let is_taken = |(factor, axis): (NodeId, DVec3)| {
            is_driven(factor) && (axis == wanted || start.turn == Some(NodeTurn::Open))
        };
        if turns(trace, node).any(is_taken) {
            return None;
        }
        let value = start.value?;
        let reach = PI * (value.abs() / PI).ceil().max(1.0);
        let joint = Joint {
            name: start.path.clone(),
            kind: JointKind::Angle(Unit::Radians),
            min: -reach,
            max: reach,
            start: value,
            whole: false,
            counts: false,
            is_rate: false,
            has_stated_range: false,
            // It is one of three guesses, and so is listed with the settings if there are better.
            is_size: start.turn == Some(NodeTurn::Open) && has_better,
            is_added: true,
        };
        Some((trace[node.level].push?, joint))
    };
    let of_kind = |kind: NodeTurn| starts.iter().filter(move |start| start.turn == Some(kind));
    of_kind(NodeTurn::Used).chain(of_kind(NodeTurn::Open)).filter_map(slider).take(MAX_SLIDERS).collect()
}
