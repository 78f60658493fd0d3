//! Factors in different chains that are one joint, since they move alike.

use rustc_hash::FxHashMap;

use super::group::Groups;
use super::part::Part;
use crate::trace::{Bounds, NodeId, Trace};

impl Groups {
    /// Some programs work a part's whole chain out afresh, from the root. A factor that only repeats
    /// another's motion on the way to a further joint is that same joint. In a whole program that joint must
    /// be at the other's parts, since two planets may merely keep pace.
    pub(super) fn join_turns(
        &mut self,
        trace: &Trace,
        parts: &[Part],
        motion: impl Fn(NodeId) -> Option<u64>,
    ) {
        let mut has_parts = vec![false; self.all.len()];
        self.of_part.iter().for_each(|&group| has_parts[group] = true);
        if trace.is_listing && !has_parts[1..].contains(&false) {
            return;
        }
        let mut next = vec![None; self.all.len()];
        self.all
            .iter()
            .rev()
            .filter_map(|it| Some((it.parent?, it.node)))
            .for_each(|(above, node)| next[above] = Some(node));
        let mut boxes = vec![Bounds::EMPTY; self.all.len()];
        for (part, &group) in parts.iter().zip(&self.of_part).filter(|_| !trace.is_listing) {
            boxes[group] = boxes[group].union(part.bounds(trace));
        }
        let reaches = |empty: usize, full: Bounds| {
            let pivot =
                next[empty].filter(|_| !trace.is_listing).map(|node| trace.matrix(node).w_axis.truncate());
            pivot.is_none_or(|it| it.distance(full.centre()) <= full.size().max_element())
        };
        let pivots: Vec<_> =
            self.all.iter().map(|group| trace.matrix(group.node).w_axis.truncate()).collect();
        let off_pivot =
            |group: usize, it: Bounds| pivots[group].distance(it.centre()) / it.size().max_element();
        self.join(motion, |first, other| match (has_parts[first], has_parts[other]) {
            // A moon that keeps pace with its planet's spin is fixed to it.
            (true, true) => {
                !trace.is_listing
                    && off_pivot(first, boxes[first]) < 0.01
                    && off_pivot(other, boxes[other]) > 1.0
            }
            (true, false) => reaches(other, boxes[first]),
            (false, false) => true,
            (false, true) => {
                has_parts[first] = reaches(first, boxes[other]);
                boxes[first] = boxes[other];
                has_parts[first]
            }
        });
    }

    /// Makes one group of siblings with equal hashes of their motion, where `may_join` allows it of the
    /// first of them and a later one.
    pub(super) fn join(
        &mut self,
        motion: impl Fn(NodeId) -> Option<u64>,
        mut may_join: impl FnMut(usize, usize) -> bool,
    ) {
        let (mut joined, mut firsts) = (vec![0; self.all.len()], FxHashMap::default());
        for (index, group) in self.all.iter_mut().enumerate().skip(1) {
            group.parent = group.parent.map(|parent| joined[parent]);
            let first =
                motion(group.node).map_or(index, |it| *firsts.entry((group.parent, it)).or_insert(index));
            joined[index] = if first != index && may_join(first, index) { first } else { index };
        }
        self.of_part.iter_mut().chain(&mut self.of_node).for_each(|group| *group = joined[*group]);
    }
}
