//! Rigid groups: the parts that share their last joint factor. Groups nest as those factors do.

use rustc_hash::{FxHashMap, FxHashSet};

use super::driver::{Driver, drivers, forget_aims, forget_views, motion, pace, share_pivot, undoes};
use super::name::is_any_count;
use super::part::{Part, Role};
use crate::runtime::{Effect, Influence};
use crate::trace::{Factor, Joint, NodeId, Trace};

pub struct Groups {
    /// A parent comes before its children. The first is the group that no joint moves.
    pub all: Vec<Group>,
    pub of_part: Vec<usize>,
    pub of_node: Vec<usize>,
}

#[derive(Default)]
pub struct Group {
    /// Its joint factor.
    pub node: NodeId,
    /// The name of the joint that drives that factor.
    pub joint: Option<String>,
    /// What the program itself turns that factor with. A slider that was given to its call is none.
    pub motor: Option<Motor>,
    pub parent: Option<usize>,
    /// The part that stands for it.
    pub head: Option<usize>,
    /// The kinds of part that were drawn before its head, and only stand around it.
    pub scenery: Vec<usize>,
    /// How many of its child groups have something to show.
    pub branches: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Motor {
    Joint(usize),
    Clock,
}

impl Groups {
    pub fn new(trace: &Trace, joints: &[Joint], influence: &Influence, parts: &[Part]) -> Self {
        let mut drivers = drivers(trace, joints, influence);
        forget_aims(trace, joints, influence, &mut drivers);
        forget_views(trace, joints, influence, parts, &mut drivers);
        // A number that moves things all over the program, as a frame count does, is the name of none.
        let is_particular = |effect: &Effect| {
            effect.drives.iter().map(|drive| trace[drive.node].site).collect::<FxHashSet<_>>().len() <= 2
        };
        let is_particular: Vec<bool> = influence.joints.iter().map(is_particular).collect();
        let ticks = |node| !influence.clock.drives_of(node).is_empty();
        let mut all = Vec::with_capacity(1 + drivers.iter().flatten().count());
        all.push(Group::default());
        let mut of_node = vec![0; trace.nodes.len()];
        for (index, node) in trace.nodes.iter().enumerate().skip(1) {
            let (id, parent) = (NodeId(index as u32), of_node[node.parent.index()]);
            of_node[index] = match drivers[index] {
                None => parent,
                Some(_)
                    if ticks(id) == ticks(all[parent].node)
                        && undoes(trace, &drivers, id, all[parent].node) =>
                {
                    all[parent].parent.unwrap_or(0)
                }
                Some(_) if let Some(before) = comes_round(trace, &all, id, parent) => before,
                Some(driver) => {
                    let joint = match driver {
                        Driver::Joint { index, .. } => Some(joints[index].name.clone()).filter(|name| {
                            !joints[index].is_call_slider() && is_particular[index] && !is_any_count(name)
                        }),
                        _ => None,
                    };
                    let motor = match driver {
                        Driver::Joint { index, .. } if !joints[index].is_call_slider() => {
                            Some(Motor::Joint(index))
                        }
                        _ => ticks(id).then_some(Motor::Clock),
                    };
                    all.push(Group { node: id, joint, motor, parent: Some(parent), ..Group::default() });
                    all.len() - 1
                }
            };
        }
        let mut of_part: Vec<usize> = parts.iter().map(|part| of_node[part.node.index()]).collect();
        // A program that never leaves `GL_PROJECTION` builds its model on that stack.
        if of_part.iter().all(|&group| group == 0) {
            of_part = parts
                .iter()
                .map(|part| of_node[trace.steps[part.step as usize].state.projection.current.index()])
                .collect();
        }
        let mut groups = Self { all, of_part, of_node };
        groups.lift_orbits(trace, parts);
        groups
            .join_turns(trace, parts, |node| motion(trace, joints, influence, node, drivers[node.index()]?));
        groups.join(|node| pace(trace, joints, influence, node, drivers[node.index()]?), |_, _| true);
        if !trace.is_listing {
            groups.settle_tilted_bodies(trace, parts);
            groups.follow_to_centres(trace, parts);
        }
        groups.choose_heads(parts);
        let steps = groups.make_repeats_siblings(trace, parts);
        if groups.leave_loops(trace, parts, &steps) {
            groups.all.iter_mut().for_each(|group| (group.head, group.scenery) = Default::default());
            groups.choose_heads(parts);
        }
        if !trace.is_listing {
            groups.break_false_chains(trace, parts);
        }
        for index in (1..groups.all.len()).rev() {
            let group = &groups.all[index];
            if let Some(parent) = group.parent.filter(|_| group.head.is_some() || group.branches > 0) {
                groups.all[parent].branches += 1;
            }
        }
        groups
    }

    /// A circle about the pivot looks the same however it is turned, so an orbit is no part of what turns there.
    fn lift_orbits(&mut self, trace: &Trace, parts: &[Part]) {
        for (part, group) in parts.iter().zip(&mut self.of_part).filter(|(part, _)| part.role == Role::Guide)
        {
            let bounds =
                trace.draws[part.draws.start as usize].shape.bounds().transformed(&trace.matrix(part.node));
            for _ in 0..16 {
                let Group { node, parent: Some(parent), .. } = self.all[*group] else { break };
                let is_about =
                    bounds.centre().distance(trace.matrix(node).w_axis.truncate()) < 0.01 * bounds.size().x;
                if !is_about || !matches!(trace.factor(node), Factor::Rotate { .. }) || trace.is_3d {
                    break;
                }
                *group = parent;
            }
        }
    }

    /// A body that is drawn at some place, before the axes slide to that place for its limbs, moves with them.
    fn follow_to_centres(&mut self, trace: &Trace, parts: &[Part]) {
        for (index, pair) in parts.windows(2).enumerate() {
            let (body, group) = (&pair[0], self.of_part[index + 1]);
            let node = self.all[group].node;
            let is_next = trace[node].parent == body.node && trace[node].step > Some(body.step);
            if is_next && body.owner == pair[1].owner && matches!(trace.factor(node), Factor::Translate(_)) {
                let (bounds, origin) = (body.bounds(trace), |node| trace.matrix(node).w_axis.truncate());
                let is_at =
                    |node| bounds.centre().distance(origin(node)) < 0.01 * bounds.size().max_element();
                if is_at(node) && !is_at(body.node) {
                    self.of_part[index] = group;
                }
            }
        }
    }

    /// A group's first part stands for it. A caption gives way to a shape, and a part that comes several
    /// times, as a cart's wheels do, gives way to one that the function around them draws once.
    /// Scenery that comes many times, as stars do, gives way to a part of any other function.
    fn choose_heads(&mut self, parts: &[Part]) {
        let mut counts: FxHashMap<(usize, usize), u32> = FxHashMap::default();
        for (part, &group) in parts.iter().zip(&self.of_part) {
            *counts.entry((group, part.kind)).or_default() += 1;
        }
        for (index, (part, &group)) in parts.iter().zip(&self.of_part).enumerate() {
            let is_alone = |part: &Part| counts[&(group, part.kind)] == 1;
            let is_scenery = |head: &Part| {
                group == 0 && counts[&(0, head.kind)] > 2 && is_alone(part) && part.owner != head.owner
            };
            let gives_way = |head: &Part| {
                let is_caption = head.is_text && !part.is_text;
                let is_repeat =
                    !is_alone(head) && is_alone(part) && part.owner == head.caller && part.family().is_some();
                let is_stray_line = head.is_line && head.label.word().is_none() && part.owner == head.owner;
                is_scenery(head)
                    || is_caption
                    || is_repeat
                    || part.is_body_of(head)
                    || is_stray_line && group == 0 && part.rank() > Some(0)
            };
            let is_aside = part.role != Role::Model || (part.is_text || part.is_scenery) && group == 0;
            if !is_aside && self.all[group].head.is_none_or(|head| gives_way(&parts[head])) {
                let before = self.all[group].head.replace(index).map(|head| &parts[head]);
                let scenery = before.filter(|head| is_scenery(head) && head.caller != part.owner);
                self.all[group].scenery.extend(scenery.map(|head| head.kind));
            }
        }
    }
}

/// The group that a third turn about one pivot comes back to, as when a tree turns left, right, and straight again.
fn comes_round(trace: &Trace, all: &[Group], last: NodeId, second: usize) -> Option<usize> {
    let first = all[second].parent?;
    let turn = |node: NodeId| match *trace.factor(node) {
        Factor::Rotate { radians, axis } if radians != 0.0 && share_pivot(trace, node, last) => {
            Some(radians * axis)
        }
        _ => None,
    };
    let [a, b, c] = [turn(all[first].node)?, turn(all[second].node)?, turn(last)?];
    all[first].parent.filter(|_| (a + b + c).length() <= 1e-6 * c.length())
}
