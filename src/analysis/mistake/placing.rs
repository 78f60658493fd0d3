//! Parts that are skewed, cut off from their parents, hinged in the wrong place, or mirrored.

use glam::{DMat3, DMat4, DVec3};
use rustc_hash::FxHashSet;

use super::{Review, projection};
use crate::analysis::world::camera_node;
use crate::trace::{
    Action, Bounds, Code, Diagnostic, Draw, Factor, Ink, NodeId, Shape, Solid, Target, Trace,
};

/// So many draws, and so many factors of each, are looked at.
const MAX_DRAWS: usize = 2000;
const MAX_FACTORS: usize = 64;

/// The cosine of the angle between two axes, from which a skew is plain to see.
const SKEW: f64 = 0.06;

fn draws(trace: &Trace) -> impl Iterator<Item = (usize, &Draw)> + Clone {
    let shown = trace
        .draws
        .iter()
        .enumerate()
        .filter(|(_, draw)| draw.ink != Ink::Erase && Some(draw.step) >= trace.cleared);
    shown.take(MAX_DRAWS)
}

/// A node's own factors, first one first, without the camera's.
fn factors(trace: &Trace, node: NodeId) -> Vec<NodeId> {
    let camera = camera_node(trace, node);
    let mut factors: Vec<NodeId> =
        trace.ancestry(node).take_while(|&id| id != camera).take(MAX_FACTORS).collect();
    factors.reverse();
    factors
}

fn product(trace: &Trace, factors: &[NodeId]) -> DMat4 {
    factors.iter().fold(DMat4::IDENTITY, |product, &node| product * trace.factor(node).matrix())
}

pub fn shears(review: &Review) -> Vec<Diagnostic> {
    let trace = review.trace();
    let axes = if trace.is_3d { 3 } else { 2 };
    let is_uneven = |node: &NodeId| match *trace.factor(*node) {
        Factor::Scale(scale) => (1..axes).any(|axis| !(0.95..1.05).contains(&(scale[axis] / scale.x).abs())),
        _ => false,
    };
    let mut found: Vec<(NodeId, Diagnostic)> = Vec::new();
    for (index, draw) in draws(trace) {
        let chain = factors(trace, draw.node);
        let Some(from) = chain.iter().position(is_uneven) else { continue };
        let turned = |by: f64| {
            let factor = |node: NodeId| trace.factor(node).clone();
            let swung = |node| {
                if review.has_named_joint(node) && matches!(factor(node), Factor::Rotate { .. }) {
                    factor(node).nudged(0, by)
                } else {
                    factor(node)
                }
            };
            chain[from..].iter().fold(DMat4::IDENTITY, |product, &node| product * swung(node).matrix())
        };
        let Some(at) = chain
            .iter()
            .rposition(|&node| matches!(trace.factor(node), Factor::Rotate { .. }))
            .filter(|at| *at > from)
        else {
            continue;
        };
        if ![0.0, 0.6].into_iter().any(|by| is_skewed(&turned(by), draw)) {
            continue;
        }
        // The last uneven scale that is not taken back before the rotation.
        let scale = chain[from..at].iter().rev().copied().find(is_uneven).unwrap_or(chain[from]);
        let under = |other: &Draw| trace.ancestry(other.node).take(MAX_FACTORS).any(|node| node == scale);
        if found.iter().any(|(known, _)| *known == scale) || found.len() > 20 {
            continue;
        }
        let sized =
            draws(trace).find(|(_, other)| other.node == scale && Some(other.step) < trace[chain[at]].step);
        // A scale that sizes no part of its own, over a whole model, squashes that model on purpose.
        if sized.is_none() && draws(trace).filter(|(_, other)| under(other)).nth(2).is_some() {
            continue;
        }
        let (line, part) = (trace[trace[chain[at]].site].span.line, review.part_name(index));
        let message = format!(
            "This scale is uneven and still in force at the rotation on line {line}, so {part} is skewed as it turns."
        );
        let hint = if sized.is_some() {
            "Put the scale, and the one shape that it sizes, inside a push of their own."
        } else {
            "Rotate first, and scale last."
        };
        found.push((scale, review.blame(Code::Shear, scale, message, hint)));
    }
    found.into_iter().map(|(_, diagnostic)| diagnostic).collect()
}

/// Only the axes that the shape extends along count, and a ball has no corners to skew.
fn is_skewed(matrix: &DMat4, draw: &Draw) -> bool {
    if is_ball(draw) {
        return false;
    }
    let (size, linear) = (draw.shape.bounds().size(), DMat3::from_mat4(*matrix));
    let cosine =
        |a: usize, b: usize| linear.col(a).normalize_or_zero().dot(linear.col(b).normalize_or_zero()).abs();
    [(0, 1), (0, 2), (1, 2)].into_iter().any(|(a, b)| size[a] > 0.0 && size[b] > 0.0 && cosine(a, b) > SKEW)
}

/// An absolute matrix is a mistake when, without it, the next part would have hung on the last.
pub fn discarded_parents(review: &Review) -> Vec<Diagnostic> {
    let trace = review.trace();
    let all: Vec<(usize, &Draw)> = draws(trace).collect();
    let cut = |pair: &[(usize, &Draw)]| {
        let [(parent_index, parent), (child_index, child)] = *pair else { return None };
        let (index, load) = (parent.step as usize..child.step as usize).find_map(|index| {
            match trace.steps[index].action {
                Action::Transform(node)
                    if trace.steps[index].target == Target::Model && trace[node].parent == NodeId::ROOT =>
                {
                    (trace.state_before(index).model.current != NodeId::ROOT
                        && trace.dialect != crate::trace::Dialect::Matrix)
                        .then_some((index, node))
                }
                _ => None,
            }
        })?;
        let lost = trace.state_before(index).model.current;
        let projections = [parent, child].map(|draw| trace.matrix(projection(trace, draw)));
        let carried = factors(trace, lost).iter().any(|&node| *trace.factor(node) != Factor::Identity);
        if !carried
            || projections[0] != projections[1]
            || matches!(child.shape, Shape::Text { .. })
            || !trace.ancestry(child.node).any(|node| node == load)
        {
            return None;
        }
        let (after, parent_from_eye) = (factors(trace, child.node), trace.matrix(parent.node).try_inverse()?);
        let meant = parent_from_eye * trace.matrix(lost) * product(trace, &after);
        let (bounds, pivot) = (parent.shape.bounds(), meant.w_axis.truncate());
        let reach = pivot.length() / bounds.size().max_element();
        let turns =
            after.iter().any(|&node| matches!(trace.factor(node), Factor::Rotate { .. } | Factor::Matrix(_)));
        let would_hang =
            touch(grown(bounds, 0.15), Bounds::of([pivot])) && reach > if turns { 0.1 } else { 0.35 };
        let hangs = touch(
            grown(bounds, 0.15),
            Bounds::of([(parent_from_eye * trace.matrix(child.node)).w_axis.truncate()]),
        );
        let (call, parent, child) =
            (trace.steps[index].call, review.part_name(parent_index), review.part_name(child_index));
        let message = format!(
            "`{call}` throws away the transforms that placed {parent}, so {child} no longer hangs from it."
        );
        let hint = "Go on from the parent's axes with a relative transform, or go back to them with a pop.";
        (would_hang && !hangs).then(|| review.blame(Code::ParentDiscarded, load, message, hint))
    };
    all.windows(2).filter_map(cut).collect()
}

pub fn detached(review: &Review) -> Vec<Diagnostic> {
    let (trace, structure, hierarchy) = (review.trace(), &review.scene.structure, review.scene.hierarchy());
    let comes_off = |item: &crate::analysis::Item| {
        let above = &hierarchy.items[item.parent?];
        let [child, parent] =
            [item, above].map(|it| it.draws.clone().next().map(|draw| &trace.draws[draw as usize]));
        let (child, parent, chain) = (child?, parent?, factors(trace, item.node));
        let shared: FxHashSet<NodeId> = trace.ancestry(parent.node).take(MAX_FACTORS).collect();
        let (at, joint, gain) =
            chain.iter().enumerate().rev().take_while(|(_, node)| !shared.contains(node)).find_map(
                |(at, &node)| {
                    let (joint, _, gain) = structure
                        .drivers(node)
                        .find(|_| matches!(trace.factor(node), Factor::Rotate { .. }))?;
                    Some((at, &structure.joints[joint], gain))
                },
            )?;
        // A fixed turn only aims its part, and one that is turned back moves nothing.
        let is_fixed = joint.is_call_slider() && structure.influence.clock.drives_of(chain[at]).is_empty();
        let turns_back = |&node: &NodeId| {
            structure
                .drivers(node)
                .any(|(other, _, back)| structure.joints[other].name == joint.name && back == -gain)
        };
        if is_fixed || chain[..at].iter().filter(|node| !shared.contains(node)).any(turns_back) {
            return None;
        }
        let hinge = &trace[chain[at]];
        let parent_from_hinge = trace.matrix(parent.node).try_inverse()? * trace.matrix(hinge.parent);
        // What turns about the middle of a ball keeps its distance, whatever their boxes say.
        if is_ball(parent)
            && parent_from_hinge.w_axis.truncate().length() < 0.01 * parent.shape.bounds().size().x
        {
            return None;
        }
        let touches = |by: f64, slack: f64| {
            let matrix = parent_from_hinge
                * trace[hinge.factor].clone().nudged(0, by).matrix()
                * product(trace, &chain[at + 1..]);
            let (ours, theirs) =
                (grown(trace.ink_bounds(child), slack), grown(trace.ink_bounds(parent), slack));
            touch(ours.transformed(&matrix), theirs) && touch(theirs.transformed(&matrix.inverse()), ours)
        };
        let swings = [joint.min, joint.max].map(|end| (gain * (end - joint.start)).clamp(-1.5, 1.5));
        let is_parted =
            touches(0.0, 0.01) && swings.into_iter().any(|by| !touches(by, 0.04) || !touches(by / 2.0, 0.04));
        let message = format!(
            "As this turns, `{}` comes away from `{}`, which it touches at rest.",
            item.name, above.name
        );
        is_parted.then(|| {
            review.blame(
                Code::Detached,
                chain[at],
                message,
                "Translate to the joint first, rotate there, and draw the part from that point.",
            )
        })
    };
    hierarchy.parts().iter().take(MAX_DRAWS).filter_map(comes_off).collect()
}

pub fn mirrors(review: &Review) -> Vec<Diagnostic> {
    let trace = review.trace();
    let flips =
        |node: &NodeId| matches!(*trace.factor(*node), Factor::Scale(scale) if scale.element_product() < 0.0);
    let mut seen = FxHashSet::default();
    let mirrors = draws(trace)
        .flat_map(|(_, draw)| factors(trace, draw.node))
        .filter(flips)
        .filter(|node| seen.insert(trace[*node].site));
    let message = "This scale mirrors the axes, so every rotation under it turns the other way.";
    let hint = "That is right for a mirror image, such as a second arm, or to make y point up.";
    mirrors.map(|node| review.blame(Code::Mirrored, node, message.into(), hint)).collect()
}

fn is_ball(draw: &Draw) -> bool {
    matches!(draw.shape, Shape::Mesh { solid: Some(Solid::Sphere { .. }), .. })
}

fn grown(bounds: Bounds, share: f64) -> Bounds {
    let margin = DVec3::splat(share * bounds.size().max_element());
    Bounds { min: bounds.min - margin, max: bounds.max + margin }
}

fn touch(a: Bounds, b: Bounds) -> bool {
    !a.intersection(b).is_empty()
}
