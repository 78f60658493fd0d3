//! Links within a body, where no joint decides and the code does.

use super::block::Block;
use super::body::Body;
use super::part::is_unmoved;
use super::{Evidence, Item, lineage};
use crate::trace::Bounds;

/// A still part looks no further up the tree than this for one that it touches.
const MAX_CLIMB: usize = 16;

pub fn within_bodies(evidence: &Evidence, items: &mut [Item]) {
    let mut world = WorldParts::new(evidence);
    for body in &evidence.bodies.all {
        for &part in body.parts.iter().skip(1) {
            items[part].parent = if body.is_world {
                world.attach(body, part, items)
            } else {
                let heads = evidence.blocks.around(evidence.trace, evidence.parts[part].step);
                let heads = heads.map(|block| first_in(evidence, body, block));
                heads.chain([body.parts[0]]).find(|&head| may_carry(evidence, head, part))
            };
        }
    }
}

/// A body's first part in a block that holds one.
fn first_in(evidence: &Evidence, body: &Body, block: Block) -> usize {
    body.parts[body.parts.partition_point(|&part| evidence.parts[part].step < block.first_step)]
}

/// A part goes under an earlier one, unless that is one of several repeats and the part is none of its own.
fn may_carry(evidence: &Evidence, head: usize, part: usize) -> bool {
    let (head_part, own) = (&evidence.parts[head], &evidence.parts[part]);
    head < part
        && !own.is_copy_of(head_part)
        && !evidence.blocks.is_in_other_pass(evidence.trace, head_part.step, own.step)
}

/// In the world, things that have nothing to do with each other share blocks and axes. So a part has
/// to touch what it hangs from.
struct WorldParts<'a> {
    evidence: &'a Evidence<'a>,
    /// The steps of the first and the last part. A block around both is the whole picture.
    whole: (u32, u32),
    /// By part, the box around it and all that has been attached to it.
    extents: Vec<Bounds>,
    /// By node, the first part that is drawn about its origin, or else about the nearest origin before it.
    centred: Vec<Option<usize>>,
}

impl<'a> WorldParts<'a> {
    fn new(evidence: &'a Evidence) -> Self {
        let Evidence { trace, parts, bodies, .. } = evidence;
        let steps = || parts.iter().filter(|part| !part.is_ground).map(|part| part.step);
        let whole = (steps().next().unwrap_or(0), steps().next_back().unwrap_or(0));
        let mut extents = vec![Bounds::EMPTY; parts.len()];
        let mut centred = vec![None; trace.nodes.len()];
        for &index in bodies.all.iter().filter(|body| body.is_world).flat_map(|body| &body.parts) {
            extents[index] = parts[index].placed_bounds(trace);
            if parts[index].surrounds_origin() {
                centred[parts[index].node.index()].get_or_insert(index);
            }
        }
        for (index, node) in trace.nodes.iter().enumerate().skip(1) {
            centred[index] = centred[index].or(centred[node.parent.index()]);
        }
        Self { evidence, whole, extents, centred }
    }

    /// The first part of a block around it, or else the part that its axes have been moved on from.
    fn attach(&mut self, body: &Body, part: usize, items: &[Item]) -> Option<usize> {
        let (evidence, own) = (self.evidence, &self.evidence.parts[part]);
        let is_whole = |block: &Block| block.contains(self.whole.0) && block.contains(self.whole.1);
        let blocks = evidence.blocks.around(evidence.trace, own.step).take_while(|block| !is_whole(block));
        let heads = blocks.map(|block| first_in(evidence, body, block));
        let moved_from = self.moved_from(part).into_iter().flat_map(|it| lineage(items, it).take(MAX_CLIMB));
        let parent = heads.chain(moved_from).find(|&head| {
            items[head].body == items[part].body && may_carry(evidence, head, part) && self.touch(head, part)
        })?;
        self.extents[parent] = self.extents[parent].union(self.extents[part]);
        Some(parent)
    }

    fn moved_from(&self, part: usize) -> Option<usize> {
        let (trace, node) = (self.evidence.trace, self.evidence.parts[part].node);
        if is_unmoved(trace, node) {
            return None;
        }
        [node, trace[node].parent].into_iter().filter_map(|it| self.centred[it.index()]).find(|&it| it < part)
    }

    fn touch(&self, head: usize, part: usize) -> bool {
        let parts = &self.evidence.parts;
        parts[head].is_placeholder
            || parts[part].is_placeholder
            || !self.extents[head].intersection(self.extents[part]).is_empty()
    }
}
