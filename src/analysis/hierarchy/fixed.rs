//! Turns that nothing in a whole program drives. One may be a joint that is not animated yet, or may only
//! aim a part, and the shapes have to tell which.

use glam::DVec3;

use super::Item;
use super::group::Groups;
use super::name::is_core;
use super::part::Part;
use crate::sort;
use crate::trace::{Bounds, Factor, Trace};

/// How many parts, or groups, either way are looked at.
const REACH: usize = 64;

impl Groups {
    fn is_fixed(&self, trace: &Trace, group: usize) -> bool {
        let group = &self.all[group];
        group.motor.is_none() && matches!(trace.factor(group.node), Factor::Rotate { .. })
    }

    /// A body that is tilted in a push of its own still belongs with the parts that are drawn after it.
    pub(super) fn settle_tilted_bodies(&mut self, trace: &Trace, parts: &[Part]) {
        let mut members = vec![0; self.all.len()];
        self.of_part
            .iter()
            .copied()
            .chain(self.all.iter().filter_map(|it| it.parent))
            .for_each(|it| members[it] += 1);
        for (index, part) in parts.iter().enumerate() {
            let own = self.of_part[index];
            let Some(above) = self.all[own].parent.filter(|_| members[own] == 1 && self.is_fixed(trace, own))
            else {
                continue;
            };
            let near = index.saturating_sub(REACH)..parts.len().min(index + REACH);
            let first =
                near.into_iter().find(|&it| self.of_part[it] == above && parts[it].owner == part.owner);
            let is_body = |next: &Part| match [part, next].map(|it| it.label.word().is_some_and(is_core)) {
                [true, false] => true,
                _ => {
                    part.is_body_of(next)
                        || thickness(trace, part) > 2.0 * thickness(trace, next)
                            && !next.is_line
                            && !part.is_line
                            && !next.is_body_of(part)
                }
            };
            if first.is_some_and(|first| first > index && is_body(&parts[first])) {
                self.of_part[index] = above;
            }
        }
    }

    /// Code with no push reaches each part from the last. It is a chain only where the two meet.
    pub(super) fn break_false_chains(&mut self, trace: &Trace, parts: &[Part]) {
        let mut boxes = vec![Bounds::EMPTY; self.all.len()];
        for (part, &group) in parts.iter().zip(&self.of_part) {
            boxes[group] = boxes[group].union(part.bounds(trace));
        }
        let level = |node| trace.origin(node).map(|step| step.state.model.level);
        for index in (1..self.all.len()).filter(|&index| !boxes[index].is_empty()) {
            let node = self.all[index].node;
            let pivot = Bounds::of([trace.matrix(node).w_axis.truncate()]);
            let is_false = |&above: &usize| {
                let gap = DVec3::splat(0.1 * boxes[above].size().max_element());
                let near = Bounds { min: boxes[above].min - gap, max: boxes[above].max + gap };
                self.is_fixed(trace, above)
                    && level(node) == level(self.all[above].node)
                    && (boxes[above].is_empty()
                        || [pivot, boxes[index]].iter().all(|it| near.intersection(*it).is_empty()))
            };
            let above = std::iter::successors(self.all[index].parent, |&group| self.all[group].parent);
            let last =
                above.take(REACH).take_while(is_false).filter(|&group| !boxes[group].is_empty()).last();
            if let Some(last) = last.filter(|_| self.is_fixed(trace, index)) {
                self.all[index].parent = self.all[last].parent;
            }
        }
    }
}

/// The second longest side, which is small for a limb.
fn thickness(trace: &Trace, part: &Part) -> f64 {
    let matrix = trace.matrix(part.node);
    let stretch = DVec3::new(matrix.x_axis.length(), matrix.y_axis.length(), matrix.z_axis.length());
    let mut sides = (trace.draws[part.draws.start as usize].shape.bounds().size() * stretch).to_array();
    sort::by(&mut sides, f64::total_cmp);
    sides[1]
}

/// A repeat that is reached from the one before by a slide along it and a fixed turn is the next link of
/// a chain, as a shin is.
pub fn link_repeats(trace: &Trace, parts: &[Part], groups: &Groups, items: &mut [Item]) {
    for (index, pair) in parts.windows(2).enumerate() {
        let [first, next] = [&pair[0], &pair[1]];
        let turn = &trace[next.node];
        let is_link = groups.of_part[index] == groups.of_part[index + 1]
            && next.is_repeat_of(first)
            && matches!(trace[turn.factor], Factor::Rotate { .. })
            && matches!(trace.factor(turn.parent), Factor::Translate(_))
            && trace[turn.parent].parent == first.node;
        if is_link && items[index].parent != Some(index + 1) {
            let (bounds, pivot) = (first.bounds(trace), trace.matrix(next.node).w_axis.truncate());
            if (0.3..0.6).contains(&(pivot.distance(bounds.centre()) / bounds.size().length())) {
                items[index + 1].parent = Some(index);
            }
        }
    }
}
