//! Links between bodies: each hangs from the part of the body above on which its pivot lies.

use glam::DVec3;

use super::block::Block;
use super::body::{Body, STILL};
use super::declared::Graph;
use super::part::distance;
use super::{Evidence, Item, lineage, name};
use crate::trace::{Bounds, Joint};

/// A pivot is looked for on so many parts of the body above, before and after what it carries.
const NEIGHBOURS: usize = 256;

/// Gives a parent to the parts that have none within their body, and adds the bare joints.
pub fn bodies(evidence: &Evidence, joints: &[Joint], graph: &Graph, items: &mut Vec<Item>) {
    let all = &evidence.bodies.all;
    let mut branches = vec![0; all.len()];
    for body in all.iter().skip(1).filter(|body| body.first_carried.is_some()) {
        branches[body.parent] += 1;
    }
    let boxes: Vec<Bounds> = evidence.parts.iter().map(|part| part.placed_bounds(evidence.trace)).collect();

    // By body: the item that it hangs from, or its own if it is a bare joint.
    let mut anchors: Vec<Option<usize>> = vec![None; all.len()];
    for (index, body) in all.iter().enumerate().skip(1) {
        let (Some(first), Some(joint)) = (body.first_carried, body.joint) else { continue };
        let above = &all[body.parent];
        let mut anchor = anchors[body.parent];
        if !above.parts.is_empty() {
            let mut carrier = None;
            if !body.slides {
                let pivot = evidence.trace.matrix(joint).project_point3(DVec3::ZERO);
                carrier = Pivot { evidence, boxes: &boxes, at: pivot, carried: first }.carrier(above, items);
            }
            anchor = carrier.or(if above.is_world { anchor } else { Some(above.parts[0]) });
        }
        let is_bare = body.parts.is_empty() && branches[index] > 1 && !body.is_world;
        if is_bare && !graph.draws(first) {
            let step = evidence.trace[joint].step.unwrap_or(evidence.parts[first].step);
            let bare = Item::bare(evidence, name::of_joint(evidence.trace, joints, body), joint, step);
            items.push(Item { parent: anchor, site: evidence.trace[joint].site, is_joint: true, ..bare });
            anchor = Some(items.len() - 1);
        }
        anchors[index] = anchor;
    }
    for (item, part) in items.iter_mut().zip(&evidence.parts) {
        if item.parent.is_none() && item.body != STILL && !part.is_ground {
            item.parent = anchors[item.body];
        }
    }
}

struct Pivot<'a> {
    evidence: &'a Evidence<'a>,
    /// By part, in the picture.
    boxes: &'a [Bounds],
    at: DVec3,
    /// The first part that turns about it.
    carried: usize,
}

impl Pivot<'_> {
    /// Of several parts that it lies on, the nearest in the code wins. The world has no first part to fall back
    /// on, so there the pivot is as thick as the part that it carries, which bridges the gap at a shoulder.
    fn carrier(&self, above: &Body, items: &[Item]) -> Option<usize> {
        let Evidence { trace, parts, blocks, .. } = self.evidence;
        if !above.is_world && above.parts.len() == 1 {
            return Some(above.parts[0]);
        }
        let radius = if above.is_world { parts[self.carried].thickness(trace) / 2.0 } else { 0.0 };
        let around: Vec<Block> = blocks.around(trace, parts[self.carried].step).collect();
        let blocks_out = |part: usize| around.iter().take_while(|it| !it.contains(parts[part].step)).count();

        let middle = above.parts.partition_point(|&part| part < self.carried);
        let near =
            &above.parts[middle.saturating_sub(NEIGHBOURS)..above.parts.len().min(middle + NEIGHBOURS)];
        let mut best = None;
        for &part in near {
            let Some(gap) = self.gap(part, radius) else { continue };
            let is_later = part > self.carried;
            let rank =
                (gap > 0.0, blocks_out(part), parts[part].is_hollow, is_later, part.abs_diff(self.carried));
            if best.is_none_or(|(best_rank, _)| rank < best_rank) {
                best = Some((rank, part));
            }
        }
        // A detail gives way to the part that it is a detail of, and a ring to the part in its middle.
        let (_, part) = best?;
        let holds_too = |&other: &usize| {
            let is_smaller = self.boxes[other].size().max_element() < self.boxes[part].size().max_element();
            let is_ringed = parts[part].is_hollow && is_smaller;
            (is_ringed || blocks_out(other) == blocks_out(part)) && self.gap(other, 0.0).is_some()
        };
        Some(lineage(items, part).skip(1).take_while(holds_too).last().unwrap_or(part))
    }

    /// How far it is from a part, if that is within a radius. A part of unknown size may reach any distance.
    fn gap(&self, part: usize, radius: f64) -> Option<f64> {
        let own = &self.evidence.parts[part];
        if !own.is_placeholder && distance(self.boxes[part], self.at) > radius {
            return None;
        }
        let gap = own.distance_to(self.evidence.trace, self.at);
        (own.is_placeholder || gap <= radius * (1.0 + 1e-5)).then_some(gap)
    }
}
