//! Groups whose factors form a chain although neither carries the other.

use rustc_hash::FxHashMap;

use super::driver::share_pivot;
use super::group::{Group, Groups};
use super::part::Part;
use crate::trace::{Factor, NodeId, ScopeId, SiteId, SiteKind, Trace};

impl Groups {
    /// Code that steps from one spoke to the next, with no push, chains their factors although no
    /// spoke carries another. Links of a real chain differ in that each turns about a new pivot.
    /// Returns which groups were such steps.
    pub(super) fn make_repeats_siblings(&mut self, trace: &Trace, parts: &[Part]) -> Vec<bool> {
        let parents: Vec<_> = self.all.iter().map(|group| group.parent).collect();
        let last_below = self.last_descendants();
        let mut latest: FxHashMap<(usize, ScopeId), usize> = FxHashMap::default();
        let mut is_step = vec![false; self.all.len()];
        for index in 1..self.all.len() {
            if let Some(before) = self.all[index].parent.filter(|&before| is_step[before])
                && share_pivot(trace, self.all[index].node, self.all[before].node)
            {
                self.all[index].parent = self.all[before].parent;
                is_step[index] = true;
                continue;
            }
            let head = self.all[index].head.map(|head| &parts[head]);
            let Group { node, parent, .. } = self.all[index];
            if let Some(before) = parent
                .map(|parent| &self.all[parent])
                .filter(|before| before.joint.is_none() && self.all[index].joint.is_none())
                && before.head.zip(head).map_or(before.head.is_none() && head.is_none(), |(other, head)| {
                    parts[other].is_namesake_of(head)
                })
                && *trace.factor(node) == *trace.factor(before.node)
                && share_pivot(trace, node, before.node)
            {
                self.all[index].parent = before.parent;
                is_step[index] = true;
            }
            if let Some(before) = self.all[index].parent.map(|parent| &self.all[parent])
                && (turns_on_from(trace, parts, before, &self.all[index])
                    || aims_again(trace, before, &self.all[index]))
            {
                self.all[index].parent = before.parent;
            }
            let Some(earlier) = head.and_then(|head| latest.insert((head.kind, head.caller), index)) else {
                continue;
            };
            let slides = !matches!(trace.factor(node), Factor::Rotate { .. });
            // A moon turns about the middle of its planet, and is no next spoke.
            let is_orbit = || {
                !trace.is_listing
                    && !is_off_pivot(trace, parts, &self.all[earlier])
                    && is_off_pivot(trace, parts, &self.all[index])
            };
            if index <= last_below[earlier]
                && (slides || share_pivot(trace, node, self.all[earlier].node) && !is_orbit())
            {
                self.all[index].parent = self.all[earlier].parent;
            }
        }
        self.all.iter().zip(parents).map(|(group, parent)| group.parent != parent).collect()
    }

    /// What is drawn after a loop that steps from spoke to spoke is in the last spoke's axes, but is no
    /// part of that spoke. Returns whether any part has changed its group.
    pub(super) fn leave_loops(&mut self, trace: &Trace, parts: &[Part], is_step: &[bool]) -> bool {
        let scope_of = |step: Option<u32>| step.map_or(ScopeId::TOP, |step| trace.steps[step as usize].scope);
        let ring = |(index, group): (usize, &Group)| {
            let border = trace[scope_of(trace[group.node].step)].border;
            let follows_on = || {
                group.parent.is_some()
                    && self.of_node[trace[group.node].parent.index()] == index - 1
                    && trace[self.all[index - 1].node].site == trace[group.node].site
                    && is_step[index - 1]
            };
            Some(border).filter(|it| trace[*it].kind == SiteKind::Loop && (is_step[index] || follows_on()))
        };
        let rings: Vec<Option<SiteId>> = self.all.iter().enumerate().map(ring).collect();
        let has_left = |group: usize, step| {
            rings[group].is_some_and(|ring| {
                trace.enclosing(scope_of(step)).take(32).all(|it| trace[it].border != ring)
            })
        };
        let mut hubs: Vec<usize> = Vec::with_capacity(self.all.len());
        for (index, group) in self.all.iter_mut().enumerate() {
            let hub =
                group.parent.filter(|&parent| has_left(parent, trace[group.node].step)).map(|it| hubs[it]);
            group.parent = hub.or(group.parent);
            let is_next = |parent: usize| rings[parent].is_some() && rings[parent] == rings[index];
            hubs.push(group.parent.map_or(0, |parent| if is_next(parent) { hubs[parent] } else { parent }));
        }
        let mut has_moved = false;
        for (part, group) in parts.iter().zip(&mut self.of_part) {
            if has_left(*group, Some(part.step)) {
                (*group, has_moved) = (hubs[*group], true);
            }
        }
        has_moved
    }

    /// Groups are made in the order of a depth-first walk, so a subtree ends at one index.
    fn last_descendants(&self) -> Vec<usize> {
        let mut last: Vec<usize> = (0..self.all.len()).collect();
        for (index, group) in self.all.iter().enumerate().rev() {
            if let Some(parent) = group.parent {
                last[parent] = last[parent].max(last[index]);
            }
        }
        last
    }
}

/// Whether a group goes on turning about the pivot of the one before, with no push between, as the
/// hands of a clock or a row of planets may. They are lines, or one thing drives them round the pivot.
fn turns_on_from(trace: &Trace, parts: &[Part], before: &Group, next: &Group) -> bool {
    let (Some(first), Some(second)) = (before.head, next.head) else { return false };
    if before.motor.is_none() && parts[first].step != parts[second].step {
        return false;
    }
    let turn = |node: NodeId| match *trace.factor(node) {
        Factor::Rotate { axis, .. } => {
            Some((axis, trace.steps[trace[node].step? as usize].state.model.level))
        }
        _ => None,
    };
    turn(before.node).is_some_and(|it| Some(it) == turn(next.node))
        && share_pivot(trace, before.node, next.node)
        && (parts[first].is_line && parts[second].is_line || before.motor == next.motor)
        && is_off_pivot(trace, parts, before)
}

/// Whether the middle of a group's first part is away from the point that the group turns about.
fn is_off_pivot(trace: &Trace, parts: &[Part], group: &Group) -> bool {
    group.head.is_some_and(|head| {
        let (part, pivot) = (&parts[head], trace.matrix(group.node).w_axis.truncate());
        let bounds =
            trace.draws[part.draws.start as usize].shape.bounds().transformed(&trace.matrix(part.node));
        bounds.centre().distance(pivot) > 0.1 * bounds.size().max_element()
    })
}

/// Whether one call turns on about its pivot by any amount, to aim the next branch, and draws nothing itself.
fn aims_again(trace: &Trace, before: &Group, next: &Group) -> bool {
    before.head.or(next.head).is_none()
        && matches!(trace.factor(next.node), Factor::Rotate { .. })
        && trace[before.node].site == trace[next.node].site
        && share_pivot(trace, before.node, next.node)
}
